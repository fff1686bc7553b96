import itertools
import sys
import textwrap
from types import SimpleNamespace

import pytest

from derivations.cli import main

PREAMBLE = """from derivations import chain, cited, lemma, statement, theorem
from derivations.tactics import le
from derivations.terms import Eq, Inf, Var, define, exp, gamma, variables
x, y = variables("x y")
"""
NUMBERS = itertools.count()


@pytest.fixture
def claims_file(tmp_path, monkeypatch):
    """Writes a user's file. Its module is forgotten after the test."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(body, name=None):
        path = tmp_path / (name or f"claims{next(NUMBERS)}.py")
        path.write_text(PREAMBLE + textwrap.dedent(body), encoding="utf-8")
        return str(path)

    yield write
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def command(capsys):
    def run(*argv):
        status = main([str(arg) for arg in argv])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
