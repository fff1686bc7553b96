"""Triangular arrays, in which the rates of Sections 4 and 5 are stated.

Row n has its own measure Pn(n), dimension pn(n), model size kn(n), bound Kn(n) and data; Xn(n, i, j, ω) is covariate
j of observation i. `in_row` turns a term about one sample into the term about row n.
"""

from collections.abc import Mapping

from derivations.library.expectation import P
from derivations.library.measurability import Omega, w
from derivations.library.stochastic_order import Pn
from derivations.paper.independent.definitions import F, K, X, Y, i, j, k, n, p
from derivations.tactics import Proof
from derivations.tactics.claims import Claim, Instance, Script
from derivations.terms import (
    INT,
    REAL,
    And,
    Events,
    ForAll,
    Fun,
    Function,
    Lambda,
    Term,
    Var,
    Vector,
    substitute,
    variables,
)
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.logic import AND, FORALL, IMPLIES

pn, kn = variables("pn kn", Fun(INT, INT))
Kn, Fn = Var("Kn", Fun(INT, REAL)), Var("Fn", Function(INT, INT, Events(Omega)))
Xn, Yn = Var("Xn", Function(INT, INT, INT, Omega, REAL)), Var("Yn", Function(INT, INT, Omega, REAL))

ROW = {P: Pn(n), p: pn(n), k: kn(n), K: Kn(n), F: Fn(n), X: Lambda([i, w], Vector(j, pn(n), Xn(n, i, j, w))), Y: Yn(n)}


def in_row(term: Term) -> Term:
    """A term about one sample, for row n."""
    return substitute(term, ROW)


def in_every_row(*formulas: Term) -> Term:
    """The formulas about one sample hold in each row."""
    return ForAll(n, n >= 1, in_row(And(*formulas)))


def given(claim: Claim, data: Mapping[Term, Like], **values: Like) -> Instance:
    """A claim as a reason, for these data as far as it mentions them, and at these values of its other variables."""
    return claim(**{variable.data: value for variable, value in data.items() if variable in claim.variables}, **values)


def for_row(claim: Claim, **values: Like) -> Instance:
    """A claim about one sample as a reason for row n. The `values` of its other variables are put in that row too."""
    return given(claim, ROW, **{name: in_row(v) if isinstance(v, Term) else v for name, v in values.items()})


def row_by_row(proof: Proof, in_this_row: Script) -> None:
    """Show that the terms of a statement about an array have values. The script gives what is known of row n."""
    goal = proof.goal
    if goal.op is AND:
        proof.split(lambda part: row_by_row(part, in_this_row))
    elif goal.op is IMPLIES:
        proof.fix()
        row_by_row(proof, in_this_row)
    elif goal.op is FORALL:
        source = goal.args[0].type.args[0]
        if source is INT and (body := goal.args[0](n)).op is IMPLIES and body.args[0] is (n >= 1):
            proof.fix(n)
            in_this_row(proof)
        else:
            proof.fix(Var(f"x{len(proof.steps)}", source))
            row_by_row(proof, in_this_row)
