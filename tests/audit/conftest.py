import itertools
import sys
import textwrap
from types import SimpleNamespace

import pytest

from derivations.cli import main
from derivations.tactics.registry import CLAIMS

PREAMBLE = """from derivations import chain, cited, lemma, statement, theorem
from derivations.tactics import le
from derivations.terms import Eq, Inf, Var, define, exp, gamma, variables
x, y = variables("x y")
"""
NUMBERS = itertools.count()


@pytest.fixture
def claims_file(tmp_path, monkeypatch):
    """Writes a user's file. Its claims are forgotten after the test."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(body, name=None):
        path = tmp_path / (name or f"claims{next(NUMBERS)}.py")
        path.write_text(PREAMBLE + textwrap.dedent(body), encoding="utf-8")
        return str(path)

    yield write
    CLAIMS[:] = [claim for claim in CLAIMS if not claim.file.startswith(str(tmp_path))]


@pytest.fixture
def command(capsys):
    def run(*argv):
        status = main([str(arg) for arg in argv])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
