"""The sets of a sigma-algebra, and the level sets of measurable functions. The automation follows a formula's shape."""

from derivations.library.logic import choice
from derivations.tactics import Proof, adopted, evident, lemma
from derivations.terms import (
    BOOL,
    FALSE,
    INT,
    REAL,
    TRUE,
    Choose,
    Eq,
    Exists,
    ForAll,
    Function,
    If,
    Implies,
    Lambda,
    Ne,
    Term,
    Var,
    ceil,
    substitute,
    variables,
)
from derivations.trusted import facts
from derivations.trusted.facts.measure import A, C, F, Omega, X, Y, sets, w, where
from derivations.trusted.terms.probability import MEASURABLE, has_set

B, b = Var("B", A.type), Var("b", BOOL)
i, j, n, N = variables("i j n N", INT)
c, t, x, y = variables("c t x y")
level = Var("level", Function(REAL, Omega, BOOL))


def is_set(holds: Term) -> Term:
    """The outcomes `w` at which a formula holds are a set of the sigma-algebra `F`."""
    return has_set(F, Lambda(w, holds))


set_complement = adopted(facts.measure.set_complement, use="auto")
set_union = adopted(facts.measure.set_union, use="auto")
sigma_algebra_exists = adopted(facts.measure.sigma_algebra_exists)


@lemma(assuming=[is_set(B(w)), ForAll(w, Eq(A(w), B(w)))], claim=is_set(A(w)))
def set_if_same(proof: Proof) -> None:
    proof.have(Eq(A, B))


@lemma(assuming=[ForAll(i, where(i), is_set(C(i, w)))], claim=is_set(ForAll(i, where(i), C(i, w))))
def set_intersection(proof: Proof) -> None:
    every, some_not = ForAll(i, where(i), C(i, w)), Exists(i, where(i), ~C(i, w))
    with proof.show(Eq(every, ~some_not), for_all=[w]):
        with proof.case(some_not):
            proof.obtain(j, some_not)
            proof.have(Implies(every, C(j, w)))
        with proof.show(every, assuming=[~some_not]):
            proof.fix(j)
            proof.have(Implies(~C(j, w), some_not))
    proof.use(set_if_same(A=Lambda(w, every), B=Lambda(w, ~some_not)))


@lemma(claim=is_set(b), use="auto")
def set_constant(proof: Proof) -> None:
    whole = ForAll(i, FALSE, b)
    proof.use(set_intersection(F=F, where=Lambda(i, FALSE), C=Lambda([i, w], b)))
    proof.have(ForAll(w, whole))
    for case, same in ((b, whole), (~b, ~whole)):
        with proof.case(case):
            proof.use(set_if_same(A=Lambda(w, b), B=Lambda(w, same)))


@lemma(assuming=[is_set(A(w)), is_set(B(w))], claim=is_set(A(w) & B(w)), use="auto")
def set_and(proof: Proof) -> None:
    pair = Lambda([i, w], If(Eq(i, 0), A(w), B(w)))
    every = ForAll(i, TRUE, pair(i, w))
    with proof.show(is_set(pair(j, w)), for_all=[j]):
        for case, same in ((Eq(j, 0), A), (Ne(j, 0), B)):
            with proof.case(case):
                proof.use(set_if_same(A=pair(j), B=same))
    proof.use(set_intersection(where=Lambda(i, TRUE), C=pair))
    with proof.show(Eq(A(w) & B(w), every), for_all=[w]):
        proof.have(Implies(A(w) & B(w), every))
        with proof.case(every):
            proof.conclude(by=[proof.have(every)(index) for index in (0, 1)])
    proof.use(set_if_same(A=Lambda(w, A(w) & B(w)), B=Lambda(w, every)))


def _fraction_between(low: Term, high: Term) -> Term:
    return Exists(n, n >= 1, Exists(i, TRUE, (low <= i / n) & ~(high <= i / n)))


@lemma(claim=Eq(x <= y, ~_fraction_between(y, x)))
def fractions_separate(proof: Proof) -> None:
    with proof.case(_fraction_between(y, x)):
        proof.obtain(N, _fraction_between(y, x))
        proof.obtain(j, _fraction_between(y, x).args[0](N).args[1])
    with proof.show(_fraction_between(y, x), assuming=[y < x]):
        fine = proof.let("fine", ceil(1 / (x - y)))
        proof.have(fine >= 1, 1 / (x - y) * (x - y) <= fine * (x - y))
        proof.witness(fine)
        with proof.show(proof.goal.args[1]):
            proof.witness(ceil(fine * y))
            proof.have(fine * y / fine <= ceil(fine * y) / fine, ceil(fine * y) < fine * x)
            proof.have(ceil(fine * y) / fine < fine * x / fine)


level_set = evident("level_set", assuming=[MEASURABLE(F, X)], claim=is_set(X(w) <= t), by=MEASURABLE)


@lemma(assuming=[MEASURABLE(F, X), MEASURABLE(F, Y)], claim=is_set(X(w) <= Y(w)), use="auto")
def set_le(proof: Proof) -> None:
    separated = _fraction_between(Y(w), X(w))
    proof.have(is_set(separated), by=level_set)
    proof.use(set_if_same(A=Lambda(w, X(w) <= Y(w)), B=Lambda(w, ~separated)), by=fractions_separate)


@lemma(assuming=[ForAll(t, is_set(level(t, w))), ForAll([t, w], Eq(X(w) <= t, level(t, w)))], claim=MEASURABLE(F, X))
def measurable_if_levels(proof: Proof) -> None:
    with proof.show(is_set(X(w) <= c), for_all=[c]):
        proof.have(Eq(Lambda(w, X(w) <= c), level(c)), is_set(level(c, w)))
    proof.conclude(by=MEASURABLE)


def closure(family: Term) -> list[Term]:
    """A family of sets is closed under complements, and under countable unions."""
    return [substitute(part, {sets: family}) for part in sigma_algebra_exists.assuming]


chosen = Choose(F, ForAll(A, Eq(has_set(F, A), sets(A))))


@lemma(assuming=closure(sets), claim=Eq(has_set(chosen, B), sets(B)))
def sets_of_chosen(proof: Proof) -> None:
    proof.use(sigma_algebra_exists)
    proof.use(proof.use(choice(wanted=chosen.args[0]))(B))
