"""Induction and choice."""

from collections.abc import Iterator
from contextlib import contextmanager

from derivations.tactics import Proof, fact, lemma
from derivations.tactics.reasons import Step
from derivations.terms import BOOL, INT, TYPE, Choose, Exists, ForAll, Fun, Lambda, Term, Var, variables

j, k, m, n, N = variables("j k m n N", INT)
holds = Var("holds", Fun(INT, BOOL))
T = Var("T", TYPE)
t, wanted = Var("t", T), Var("wanted", Fun(T, BOOL))

induction = fact(
    "induction",
    assuming=[holds(m), ForAll(k, k >= m, holds(k), holds(k + 1))],
    claim=ForAll(n, n >= m, holds(n)),
    source="the principle of mathematical induction",
)
choice = fact(
    "choice",
    assuming=[Exists(t, wanted(t))],
    claim=wanted(Choose(t, wanted(t))),
    source="the axiom of choice",
)


@contextmanager
def by_induction(proof: Proof, index: Term, start: int | Term, claim: Term, *, base: object = ()) -> Iterator[Step]:
    """Prove a claim for every index from `start` on. The block assumes it at the index, and shows it at the next.

    `base` gives the reasons for the first case.
    """
    at = Lambda(index, claim)
    with proof.show(ForAll(index, index >= start, claim)) as result:
        proof.have(at(start), by=base)
        with proof.show(at(index + 1), for_all=[index], assuming=[index >= start, claim]):
            yield result
        proof.use(induction(holds=at, m=start))


@lemma(assuming=[holds(n), ForAll(k, holds(k), k >= m)], claim=Exists(k, holds(k), ForAll(j, holds(j), k <= j)))
def least_integer(proof: Proof) -> None:
    least = proof.goal
    proof.suppose_not()
    with by_induction(proof, N, m, ForAll(j, holds(j), j >= N)) as beyond, proof.show(least, assuming=[holds(N)]):
        proof.witness(N)
    proof.use(proof.have(ForAll(k, holds(k), k >= m))(n))
    proof.use(beyond(n + 1, n))
