"""Triangular arrays built from one sequence of coins, and the rows of an array of causal samples."""

from collections.abc import Iterable

from derivations.library.asymptotics import for_large, order_one
from derivations.library.counterexamples import Values
from derivations.library.coupling import F, T
from derivations.library.expectation import P
from derivations.library.stochastic_order import Pn
from derivations.paper.dependent.coin_processes import entry
from derivations.paper.dependent.definitions import K, Y, alpha, k, n, nu, p
from derivations.paper.independent.arrays import Fn, Kn, Xn, Yn, in_row, kn, pn
from derivations.tactics import Proof
from derivations.tactics.claims import Claim
from derivations.terms import INT, Fun, Lambda, Term, Var
from derivations.trusted.terms.core import as_term, substitute

Tn = Var("Tn", Fun(INT, T.type))


def coupled(term: Term) -> Term:
    """Give row n its own coupling."""
    return substitute(term, {T: Tn(n)})


def row(term: Term) -> Term:
    """A term about one causal sample, for row n."""
    return in_row(coupled(term))


def array_of(values: Values) -> dict[Term, Term]:
    """The array whose row n has these values, on the usual P, F and T."""
    rows = {Pn: P, Fn: F, Tn: T, pn: values[p], kn: values[k], Kn: values[K], Xn: values[entry], Yn: values[Y]}
    return {sequence: Lambda(n, value) for sequence, value in rows.items()} | {
        x: as_term(values[x]) for x in (alpha, nu)
    }


def meet_assumptions(proof: Proof, assumptions: Iterable[Term], each_row: Claim, most: int) -> None:
    """Show assumptions that hold in every row, or say that a sequence is O(1), from a lemma about row n."""
    for assumption in assumptions:
        with proof.show(assumption):
            if assumption.op is order_one:
                proof.witness(most)
                with proof.show(proof.goal.args[1]):
                    for_large(proof, n)
                    proof.use(each_row)
            else:
                proof.fix(n)
                proof.use(each_row)
