"""Which files of a user's folder belong to its paper. The others, such as a simulation, are never run."""

from __future__ import annotations

import ast
from pathlib import Path

_STATING = {"statement", "theorem", "lemma", "chain", "cited", "refutation", "Paper"}


def _tree(path: Path) -> ast.Module | None:
    try:
        return ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return None


def _imports(tree: ast.Module) -> set[str]:
    nodes = list(ast.walk(tree))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def files_in(folder: Path) -> list[Path]:
    """Those that import `derivations`, or import one that does. One that cannot be read is kept, to be reported."""
    paths = sorted([*folder.glob("*.py"), *folder.glob("ties/*.py")])
    trees = {
        path: _tree(path) for path in paths if path.name not in ("setup.py", "conftest.py") and path.name[0] != "."
    }
    imports = {path: _imports(tree) if tree else {"derivations"} for path, tree in trees.items()}
    reached = {"derivations"}
    while more := {path.stem for path, names in imports.items() if names & reached} - reached:
        reached |= more
    return [path for path, names in imports.items() if names & reached]


def states_claims(path: Path) -> bool:
    """Whether a file calls one of the functions that state a claim or declare a paper."""
    calls = [node.func for node in ast.walk(_tree(path) or ast.Pass()) if isinstance(node, ast.Call)]
    return any(getattr(call, "id", None) in _STATING or getattr(call, "attr", None) in _STATING for call in calls)
