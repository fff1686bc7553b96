"""Imports run one way, `numeric` stands alone, and only the kernel makes theorems."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LAYERS = ["trusted", "terms", "tactics", "library", "evaluate", "search", "audit", "report", "paper"]


@cache
def imports(path):
    found = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return [name.split(".") for name in found]


def sources(*folder):
    found = sorted(ROOT.joinpath(*folder).rglob("*.py"))
    assert found
    return found


def test_a_layer_imports_only_those_below_it():
    for rank, layer in enumerate(LAYERS):
        for path in sources("derivations", layer):
            used = {name[1] for name in imports(path) if name[0] == "derivations" and len(name) > 1}
            cites_lemmas = path.is_relative_to(ROOT / "derivations" / "tactics" / "automatic")
            assert used <= set(LAYERS[: rank + 1 + cites_lemmas]), path


def test_nothing_below_the_paper_knows_it():
    for layer in [*LAYERS[: LAYERS.index("paper")], "commands"]:
        for path in sources("derivations", layer):
            assert layer == "commands" or "numeric" not in {name[0] for name in imports(path)}, path
            assert "derivations.paper" not in path.read_text(encoding="utf-8"), path


def test_statements_come_before_proofs_and_proofs_before_counterexamples():
    for part, allowed in (("statements", {"statements"}), ("proofs", {"statements", "proofs"})):
        for path in sources("derivations", "paper", part):
            assert {name[2] for name in imports(path) if name[:2] == ["derivations", "paper"]} <= allowed, path


def test_the_statements_hold_no_proof():
    for path in sources("derivations", "paper", "statements"):
        assert {name[-1] for name in imports(path)}.isdisjoint({"Proof", "lemma", "evident", "theorem"}), path


def test_numeric_is_independent_of_the_symbolic_side():
    for path in sources("numeric"):
        assert {name[0] for name in imports(path)}.isdisjoint({"derivations", "sympy", "z3"}), path


def test_nothing_reaches_into_the_kernel():
    kernel = ["derivations", "trusted", "kernel"]
    for path in sources("derivations"):
        if path.parent.name != "kernel":
            assert not [name for name in imports(path) if name[:3] == kernel and name[-1][0] == "_"], path
            assert "object.__new__" not in path.read_text(encoding="utf-8") or path.name == "core.py", path
