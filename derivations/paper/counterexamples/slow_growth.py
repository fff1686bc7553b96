"""What the arrays with about n^r columns share, whose error exceeds the printed rate by a factor of order n^r."""

from collections.abc import Mapping

from derivations.library import anticoncentration
from derivations.library.asymptotics import vanishes
from derivations.library.counterexamples import evaluated
from derivations.paper.statements.section_4.arrays import N, p_grows, pn
from derivations.paper.statements.symbols import C, n, r
from derivations.tactics import Proof, lemma
from derivations.terms import INT, REAL, ForAll, Fun, Lambda, Term, Var, between, ceil, floor

a, epsilon = Var("a", Fun(INT, REAL)), Var("epsilon")


def _from(proof: Proof, least: Term) -> None:
    """Show a goal about all large n, from where n^r reaches a positive number."""
    proof.witness(ceil(least ** (1 / r)))
    proof.fix(n)
    proof.have(least ** (1 / r) > 0, n >= 1, (least ** (1 / r)) ** r <= n**r)


@lemma(assuming=[C > 0, r > 0, ForAll(n, n >= 1, between(0, a(n), C / n**r))], claim=vanishes(a))
def vanishes_like_power(proof: Proof) -> None:
    proof.fix(epsilon)
    _from(proof, C / epsilon)
    proof.have(C / n**r <= C / (C / epsilon))


@lemma(assuming=[r > 0], claim=evaluated({pn: Lambda(n, floor(n**r))}, p_grows))
def columns_grow(proof: Proof) -> None:
    proof.fix(N)
    _from(proof, abs(N) + 1)


def often_exceeds(
    proof: Proof, sequences: Mapping[str, Term], least: Term, chance: Term, slowly: Mapping[str, Term], each_row: object
) -> None:
    """Show that an error is not O_p(a): in row n it exceeds `least` with this chance, and a ≤ least C/n^r."""
    ratio = Lambda(n, slowly["C"] / n ** slowly["r"])
    instance = {**sequences, "b": Lambda(n, least), "c": chance, "ratio": ratio}
    smaller = anticoncentration.not_of_smaller_order
    proof.use(vanishes_like_power(a=ratio, **slowly))
    with proof.show(evaluated({one: instance[one.data] for one in smaller.bound}, smaller.assuming[-1])):
        proof.fix(n)
        proof.use(each_row)
    proof.use(smaller(**instance))
