"""Theorem B.1 and (32) as printed. Each has a constant C_α, so it takes a proof to refute it.

The tail bound and (32) fail for one observation of a rare event. The moment bound (30) fails for many tosses of a fair
coin when α is small.
"""

from derivations.library.coins import coin, coin_norm, excess_variance, one_coin, tosses
from derivations.library.counterexamples import ON_TOSSES, Values, contradict, evaluated, failure, toss_coins
from derivations.library.coupling import recent_of_one_innovation
from derivations.library.decay import logarithms_fall_behind
from derivations.library.events import Pr
from derivations.library.expectation import LINEARITY, P, integrable
from derivations.library.lebesgue import (
    lp,
    lp_at_most,
    lp_difference,
    lp_two_from_square,
    minkowski,
)
from derivations.library.measurability import w
from derivations.library.order import le_of_square_le
from derivations.paper.counting.definitions import T1, Omega_n, s_exponent
from derivations.paper.dependent.definitions import (
    CAUSAL,
    B_nu,
    Z,
    adjusted,
    alpha,
    centred,
    change,
    each_time,
    heavy_term,
    i,
    is_finite,
    n,
    nu,
    partial_sum,
    process,
    psi,
    t,
    total,
)
from derivations.paper.dependent.delayed import bounded_delayed, change_le_twice, delayed_norm
from derivations.paper.dependent.levels import p
from derivations.paper.dependent.norms import psi_nonnegative
from derivations.paper.dependent.prop_b_1 import moment_le_adjusted
from derivations.paper.dependent.thm_b_1 import C, assumptions, moment_bound, tail_threshold
from derivations.paper.dependent.thm_b_1_terms import first_bound
from derivations.tactics import Proof, equals, le, lemma, refutation
from derivations.tactics.reasons import Step
from derivations.terms import (
    EULER,
    HALF,
    REAL,
    And,
    Eq,
    ForAll,
    Fun,
    Lambda,
    Term,
    Var,
    between,
    exp,
    log,
    number,
    sqrt,
)
from derivations.trusted.terms.core import Like

q = Var("q")
WITH_CONSTANT = {"constants": {C: [alpha]}, "types": ON_TOSSES, "reading": CAUSAL}


def supposed_constant(proof: Proof, tail: Like) -> tuple[Step, Term]:
    """Name the function C_α that is supposed to exist, and take it at this α."""
    function = Var("C_of", Fun(REAL, REAL))
    return proof.obtain(function, proof.supposed), function(tail)


def at(values: Values, *formulas: Term) -> Term:
    return evaluated(values, And(*formulas))


centred_coin = process(coin(i, w) - q)


@lemma(
    assuming=[tosses(q), between(0, q, 1), n >= 1, alpha > 0, nu > 0],
    claim=at(
        {Z: centred_coin},
        *assumptions,
        psi() >= 0,
        is_finite(adjusted(2)),
        adjusted(2) >= 0,
        psi() <= 2 * 2 ** (-1 / alpha),
    ),
)
def coin_process(proof: Proof) -> None:
    with proof.show(centred(P, n, centred_coin)):
        proof.fix(i)
        proof.use(one_coin)
        proof.conclude(by=LINEARITY)
    proof.use(bounded_delayed(Z=centred_coin, lag=0, c=1))
    proof.use(psi_nonnegative(Z=centred_coin))


# One observation of a rare event

RARE = number(1, 10**12)
rare_coin = evaluated({q: RARE}, centred_coin)
ONE_TOSS: Values = {Z: rare_coin, n: 1, alpha: 1, nu: 1}


@lemma(assuming=[tosses(RARE)], claim=at(ONE_TOSS, adjusted(2) <= number(4, 10**6)))
def rare_coin_small(proof: Proof) -> None:
    proof.use(coin_process(q=RARE, n=1, alpha=1, nu=1))
    with proof.show(at(ONE_TOSS, each_time(lp_at_most(2, change(i, 0), number(4, 10**6))))):
        proof.fix(i)
        proof.use(coin_norm(q=RARE, r=2))
        proof.use(lp_difference(r=2, X=coin(i), Y=Lambda(w, RARE)))
        proof.use(change_le_twice(Z=rare_coin, r=2, s=0, c=number(2, 10**6)))
    proof.use(delayed_norm(Z=rare_coin, n=1, lag=0, r=2, nu=1, c=number(4, 10**6)))


def _one_toss(proof: Proof) -> None:
    proof.use(coin_process(q=RARE, n=1, alpha=1, nu=1))
    proof.use(rare_coin_small)
    proof.use(one_coin(i=1, q=RARE))


tail_claim = Pr(abs(total) >= tail_threshold) <= 8 * exp(-t)
TAIL: Values = {**ONE_TOSS, t: 36}


@lemma(assuming=[tosses(RARE)], claim=at(ONE_TOSS, adjusted(2) > 0))
def rare_coin_varies(proof: Proof) -> None:
    _one_toss(proof)
    proof.use(moment_le_adjusted(Z=rare_coin, n=1, i=1, r=2, nu=1))
    proof.use(coin_norm(i=1, q=RARE, r=2))
    proof.use(minkowski(r=2, X=rare_coin(1), Y=Lambda(w, RARE)))


@lemma(assuming=[tosses(RARE)], claim=failure([*assumptions, t >= 0], tail_claim, TAIL) & rare_coin_varies.claim)
def rare_tail_fails(proof: Proof) -> None:
    _one_toss(proof)
    proof.use(rare_coin_varies)
    size, threshold = evaluated(TAIL, adjusted(2)), evaluated(TAIL, tail_threshold)
    proof.have(B_nu(1) <= 600, by=B_nu)
    proof.have(size * B_nu(1) <= number(4, 10**6) * 600, EULER * (size * B_nu(1)) <= 3 * (size * B_nu(1)))
    proof.have(threshold <= HALF)
    proof.have(Pr(Eq(coin(1, w), 1)) <= evaluated(TAIL, tail_claim.args[0]))


@refutation(
    "thm-b.1-tail",
    assuming=[*assumptions, t >= 0],
    claim=tail_claim,
    title="The tail of a dependent sum",
    weight="edge",
    erratum="At n = 1 the factor log n removes the second term, and one rare observation breaks the Gaussian tail that "
    "is left. For n ≥ 2 the bound holds, with > for ≥ in case the process is 0.",
    repair="thm-b.1-tail-repaired",
    nontrivial=[adjusted(2) > 0],
    **WITH_CONSTANT,
)
def tail_printed(proof: Proof) -> None:
    supposed, constant = supposed_constant(proof, 1)
    toss_coins(proof, RARE)
    contradict(proof, supposed, tail_printed, TAIL, rare_tail_fails, C=constant)


first_claim = lp(p, partial_sum(0)) <= first_bound
FIRST: Values = {**ONE_TOSS, p: 4}


@lemma(assuming=[tosses(RARE)], claim=failure([*assumptions, p >= 1], first_claim, FIRST))
def rare_moment_fails(proof: Proof) -> None:
    _one_toss(proof)
    toss, seen = rare_coin(1, w), evaluated(FIRST, partial_sum(0))
    proof.use(recent_of_one_innovation(X=rare_coin(1), i=1, m=0, l=1, r=4))
    proof.have(Eq(Lambda(w, seen - toss), proof.steps[-1].formula.args[0].args[2]))
    proof.use(coin_norm(i=1, q=RARE, r=4))
    proof.use(lp_difference(r=4, X=coin(1), Y=Lambda(w, RARE)))
    proof.use(minkowski(r=4, X=Lambda(w, seen - toss), Y=rare_coin(1)))
    proof.use(lp_difference(r=4, X=Lambda(w, seen), Y=Lambda(w, seen - toss)))
    proof.use(minkowski(r=4, X=rare_coin(1), Y=Lambda(w, RARE)))
    size = evaluated(FIRST, adjusted(2))
    proof.have(sqrt(24) * size <= 5 * size)


@refutation(
    "eq-32",
    assuming=[*assumptions, p >= 1],
    claim=first_claim,
    title="The bound on the term I",
    weight="edge",
    erratum="At n = 1 the factor log n removes the second term, and the first does not bound the higher moments of a "
    "rare event. The bound holds for n ≥ 2.",
    repair="eq-32-repaired",
    **WITH_CONSTANT,
)
def first_printed(proof: Proof) -> None:
    supposed, constant = supposed_constant(proof, 1)
    toss_coins(proof, RARE)
    contradict(proof, supposed, first_printed, FIRST, rare_moment_fails, C=constant)


# Many tosses of a fair coin

SMALL = number(1, 10)
fair_coin = evaluated({q: HALF}, centred_coin)
MANY: Values = {Z: fair_coin, alpha: SMALL, nu: 4, p: 2}
moment_claim = lp(p, total) <= moment_bound(psi())
second_factor = abs(C) * 2 ** (1 / T1(s_exponent(SMALL)))
large = [n >= 2, second_factor * log(n) ** (1 / s_exponent(SMALL)) <= sqrt(n)]


@lemma(assuming=[tosses(HALF), *large], claim=failure([*assumptions, p >= 2], moment_claim, MANY))
def fair_moment_fails(proof: Proof) -> None:
    proof.use(coin_process(q=HALF, alpha=SMALL, nu=4))
    excess, norm, heavy = (evaluated(MANY, term) for term in (total, psi(), heavy_term(alpha, p)))
    proof.use(excess_variance)
    proof.have(ForAll(i, integrable(coin(i, w))), integrable(excess))
    proof.use(lp_two_from_square(X=Lambda(w, excess)))
    proof.have(lp(2, excess) >= sqrt(n) / 2, by=le_of_square_le(a=sqrt(n) / 2, b=lp(2, excess)))
    proof.have(B_nu(4) <= 80, by=B_nu)
    proof.have(Omega_n(n, 4) <= 2, by=Omega_n)
    proof.have(sqrt(n) * (sqrt(2) * norm * B_nu(4)) <= sqrt(n) * (2 * number(1, 512) * 80))
    proof.calc(
        C * (norm * heavy),
        le(abs(C) * (norm * heavy)),
        equals(norm * Omega_n(n, 4) * large[1].args[0]),
        le(number(1, 512) * 2 * sqrt(n)),
    )
    proof.have(sqrt(n) > 0)


@refutation(
    "thm-b.1-moment",
    assuming=[*assumptions, p >= 2],
    claim=moment_claim,
    title="Moments of a dependent sum",
    weight="substantive",
    erratum="The first term has the ψ_α norm, which can be 2^(1/α) times smaller than the 2-norm that the proof gives, "
    "so for α = 1/10 and ν = 4 the bound fails for fair coins and all large n. For n ≥ 2 it holds with the 2-norm, and "
    "also as printed if α ≥ 1/4.",
    repair="thm-b.1-moment-repaired",
    nontrivial=[n >= 2],
    **WITH_CONSTANT,
)
def moment_printed(proof: Proof) -> None:
    supposed, constant = supposed_constant(proof, SMALL)
    proof.obtain(n, logarithms_fall_behind(c=evaluated({C: constant}, second_factor), q=1 / s_exponent(SMALL)))
    toss_coins(proof, HALF)
    contradict(proof, supposed, moment_printed, MANY, fair_moment_fails, C=constant)
