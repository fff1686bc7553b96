"""A claim laid out for a reader: its variables, constants, hypotheses and conclusion."""

from __future__ import annotations

from dataclasses import dataclass

from derivations.tactics.claims import Claim
from derivations.trusted.notation.printing import Printer


@dataclass(frozen=True)
class Statement:
    """The printed parts of a claim, all as text or all as LaTeX."""

    variables: list[str]
    constants: list[tuple[str, list[str]]]  # each with what it may depend on
    hypotheses: list[str]
    conclusion: str
    nontrivial: list[str]


def laid_out(claim: Claim, *, latex: bool = False) -> Statement:
    out = Printer([*claim.variables, claim.claim, *claim.assuming, *claim.nontrivial], latex=latex)
    declared = []
    for type_ in dict.fromkeys(variable.type for variable in claim.variables):
        *first, last = sorted((variable for variable in claim.variables if variable.type is type_), key=out.print)
        declared.append(", ".join([*map(out.print, first), out.declaration(last)]))
    return Statement(
        declared,
        [(out.print(constant), list(map(out.print, depends))) for constant, depends in claim.constants.items()],
        list(map(out.print, claim.assuming)),
        out.print(claim.claim),
        list(map(out.print, claim.nontrivial)),
    )


def dependence(depends: list[str]) -> str:
    """The words that follow a constant."""
    return f"depending only on {', '.join(depends)}" if depends else "depending on nothing"
