"""The shell commands of the tutorial run as printed."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
COMMANDS = re.search(r"```sh\n(.*?)```", (DOCS / "tutorial.md").read_text(encoding="utf-8"), re.DOTALL)[1].splitlines()


@pytest.mark.parametrize("line", COMMANDS)
def test_command(line, tmp_path):
    shutil.copytree(DOCS / "examples", tmp_path / "docs" / "examples")
    command = [sys.executable, "-m", *shlex.split(line)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "proved" in done.stdout
