"""The shell commands of the tutorial run as printed."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"
BLOCKS = re.findall(r"```sh\n(.*?)```", (DOCS / "tutorial.md").read_text(encoding="utf-8"), re.DOTALL)
COMMANDS = [line for block in BLOCKS for line in block.splitlines() if "lasso" not in line]  # it has its own test


@pytest.mark.parametrize("line", COMMANDS)
def test_command(line, tmp_path):
    shutil.copytree(DOCS / "examples", tmp_path / "docs" / "examples")
    command = [sys.executable, "-m", *shlex.split(line)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, check=False)
    status, verdict = (1, "refuted") if "--claim" in line else (0, "proved")
    assert done.returncode == status and verdict in done.stdout, done.stdout + done.stderr
