"""Choice, and induction, which follows from the completeness of the real numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

from derivations.tactics import Proof, adopted, lemma
from derivations.tactics.reasons import Step
from derivations.terms import (
    BOOL,
    INT,
    TYPE,
    And,
    Bounded,
    Choose,
    Exists,
    ForAll,
    Fun,
    Function,
    Lambda,
    Sup,
    Term,
    Var,
    between,
    variables,
)
from derivations.trusted import facts

j, k, m, n, N = variables("j k m n N", INT)
holds = Var("holds", Fun(INT, BOOL))
T = Var("T", TYPE)
t = Var("t", T)

choice = adopted(facts.numbers.choice)
le_sup = adopted(facts.numbers.le_sup)
sup_le = adopted(facts.numbers.sup_le)


@lemma(assuming=[holds(m), ForAll(k, k >= m, holds(k), holds(k + 1))], claim=ForAll(n, n >= m, holds(n)))
def induction(proof: Proof) -> None:
    """If it failed at n, the earlier cases that hold would have a supremum, and a smaller bound too."""
    step = proof.have(ForAll(k, k >= m, holds(k), holds(k + 1)))
    proof.fix(n)
    proof.suppose_not()
    good, itself = Lambda(k, And(between(m, k, n), holds(k))), Lambda(k, k)
    top = Sup(k, good(k), k)
    with proof.show(Bounded(k, good(k), k)):
        proof.witness(n)
    with proof.show(Exists(k, good(k))):
        proof.witness(m)
    with proof.show(j <= top - 1, for_all=[j], assuming=[good(j)]):
        proof.use(step(j))
        proof.use(le_sup(where=good, f=itself, t=j + 1))
    proof.use(sup_le(where=good, f=itself, y=top - 1))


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


where, fits_at, pick = Var("where", Fun(INT, BOOL)), Var("fits", Function(INT, T, BOOL)), Var("pick", Fun(INT, T))


@lemma(
    assuming=[ForAll(k, where(k), Exists(t, fits_at(k, t)))],
    claim=Exists(pick, ForAll(k, where(k), fits_at(k, pick(k)))),
)
def countable_choice(proof: Proof) -> None:
    proof.witness(Lambda(k, Choose(t, fits_at(k, t))))
    proof.fix(j)
    proof.use(choice(wanted=fits_at(j)))
