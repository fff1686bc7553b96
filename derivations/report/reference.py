"""The manual's reference of operators and facts, generated from the tables that the checker itself uses."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterator
from itertools import groupby

from derivations import terms
from derivations.audit.errors import shortened
from derivations.report import definitions, terminal
from derivations.report.markdown import code, document, plain, table
from derivations.tactics.claims import Claim
from derivations.tactics.theories import claims_of, library
from derivations.trusted.notation.printing import text
from derivations.trusted.terms.core import Operator, Term

_GENERATED = "`derivations map` writes this page; do not edit it."
_SYNTAX = [
    ("a + b, a - b, a * b, a / b, a ** b, abs(a)", "Arithmetic. A number may scale a matrix."),
    ("a <= b, a < b, a >= b, a > b", "Comparisons of numbers. Write Eq(a, b) and Ne(a, b), never == or !=."),
    ("p & q, p | q, ~p", "And, Or and Not."),
    ("A @ B, A.T, A.rows, A.cols", "Matrix product, transpose and dimensions. A vector has one column."),
    ("v[j], A[i, j]", "Coordinates, counted from 1."),
    ("v[M], A[M]", "The subvector and the principal submatrix on a set of indices."),
    ("f(x, y)", "The value of a function."),
]
_UNSIGNED = {
    "Eq": ("a, b", "Two terms of one type are equal."),
    "If": ("condition, a, b", "a where the condition holds, else b. Only the one that is taken needs a value."),
    "Min": ("a, b", "The smaller number."),
    "Max": ("a, b", "The larger number."),
    "Fun": ("source, target", "The type of functions."),
    "Mat": ("rows, cols", "The type of real matrices."),
    "Set": ("p", "The type of subsets of 1, ..., p."),
    "Measure": ("Omega", "The type of probability measures on a type, each with its sigma-algebra."),
    "Events": ("Omega", "The type of sigma-algebras on a type."),
}


def _operator(name: str, operator: Operator) -> list[str]:
    if name in _UNSIGNED:
        return [code(f"{name}({_UNSIGNED[name][0]})"), "", plain(_UNSIGNED[name][1])]
    params = operator.params
    formula = definitions.equation(operator, latex=False)[1] if operator.body is not None else text(operator(*params))
    needs = f" It has a value where {code(text(operator.domain(*params)))}." if operator.domain else ""
    return [
        code(f"{name}({', '.join(param.data for param in params)})"),
        code(formula),
        (plain(operator.doc) + needs).strip(),
    ]


def _row(name: str, thing: object) -> list[str] | None:
    if isinstance(thing, Operator):
        return _operator(name, thing)
    if isinstance(thing, Term):
        return [code(name), code(text(thing)), ""]
    if not inspect.isfunction(thing):
        return None
    params = inspect.signature(thing).parameters.values()
    listed = ", ".join("*" * (p.kind is p.VAR_POSITIONAL) + p.name for p in params if p.kind is not p.KEYWORD_ONLY)
    return [code(f"{name}({listed})"), "", plain((inspect.getdoc(thing) or "").partition("\n\n")[0].replace("`", ""))]


def _library_rows(module: str) -> list[list[str]]:
    def made_here(thing: object) -> bool:
        if isinstance(thing, Operator):
            return bool(thing.params) and thing.module == module
        returns_term = inspect.isfunction(thing) and thing.__annotations__.get("return") in ("Term", Term)
        return returns_term and thing.__module__ == module

    members = vars(sys.modules[module]).items() if module in sys.modules else {}.items()
    return [row for name, thing in members if name[0] != "_" and made_here(thing) and (row := _row(name, thing))]


def operators() -> str:
    """Everything that a statement can be written with."""
    header = ["Write", "Prints as", "Meaning"]
    built_in = [
        _row(name, getattr(terms, name)) for name in sorted(terms.__all__, key=lambda name: (name.lower(), name))
    ]
    blocks = ["# Operators", _GENERATED, "## Python syntax"]
    blocks += [table(["Write", "Meaning"], ([code(form), plain(meaning)] for form, meaning in _SYNTAX))]
    blocks += ["## `derivations.terms`", table(header, filter(None, built_in))]
    for module in (theory.name for theory in library()):
        rows = _library_rows(module)
        blocks += [f"## `{module}`", table(header, rows)] if rows else []
    return document(blocks)


def _listed(claim: Claim) -> Iterator[str]:
    about = " ".join((claim.source or claim.title).split())
    yield f"{claim.id}{'' if claim.kind == 'fact' else f' [{claim.kind}]'}{f': {about}' if about else ''}"
    yield from (f"    {line}" for line in terminal.statement(claim))


def facts() -> str:
    """Every statement of the library, module by module."""
    blocks = [
        "# Facts and lemmas",
        f"{_GENERATED} A fact is trusted: it is searched on every audit, but not proved. So is a cited result, which "
        "each verdict that uses it names. A lemma is proved from the facts. Any of them can follow `by=` in a proof.",
    ]
    for module, group in groupby(claims_of(library()), key=lambda claim: claim.module):
        claims = list(group)
        blocks.append(f"## [`{module}`](../{shortened(claims[0].file)})")
        blocks.append("```text\n" + "\n\n".join("\n".join(_listed(claim)) for claim in claims) + "\n```")
    return document(blocks)
