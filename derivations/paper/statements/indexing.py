"""Quantifying and averaging over the observations and the covariates."""

from derivations.paper.statements.symbols import i, j, n, p
from derivations.terms import And, ForAll, Sum, Term, between


def each_observation(*parts: Term) -> Term:
    """For i = 1, ..., n."""
    return ForAll(i, between(1, i, n), And(*parts))


def each_coordinate(*parts: Term) -> Term:
    """For j = 1, ..., p."""
    return ForAll(j, between(1, j, p), And(*parts))


def average(value: Term) -> Term:
    """The mean over the observations i = 1, ..., n."""
    return Sum(i, 1, n, value) / n
