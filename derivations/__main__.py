"""`python -m derivations` is the command `derivations`."""

import sys

from derivations.cli import program

if __name__ == "__main__":
    sys.exit(program())
