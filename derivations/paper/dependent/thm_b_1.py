"""Theorem B.1: moments and tails of the sum of a centred causal process.

Both bounds fail at n = 1, where log n = 0 removes the second term. The moment bound (30) also fails for large n: its
first term has the ψ_α norm where the proof, and the tail bound, have the 2-norm, which can be 2^(1/α) times larger.
With the 2-norm and n ≥ 2 both hold, with the printed B_ν and an explicit C_α.
"""

from derivations.library.events import Pr
from derivations.library.expectation import P
from derivations.library.lebesgue import lp_at_most, minkowski, tail_from_moment
from derivations.library.measurability import w
from derivations.library.powers import exp_le_exp, exponent_le_exponent
from derivations.paper.counting.omega import omega_at_least_one
from derivations.paper.dependent.constants import C_alpha, b_star_small
from derivations.paper.dependent.definitions import (
    CAUSAL,
    B_nu,
    B_star,
    K,
    Z,
    adjusted,
    alpha,
    centred,
    heavy_term,
    is_causal,
    is_finite,
    n,
    nu,
    partial_sum,
    psi,
    t,
    total,
)
from derivations.paper.dependent.increments import lags_beyond
from derivations.paper.dependent.levels import (
    L,
    bounded,
    dyadic,
    first_term,
    heavy,
    heavy_terms_collected,
    last_term_small,
    middle_terms,
    omega,
    p,
    v,
)
from derivations.paper.dependent.norms import adjusted_le_psi, psi_nonnegative
from derivations.tactics import Proof, lemma, theorem
from derivations.terms import EULER, And, Lambda, Term, Var, exp, number, sqrt

C = Var("C")
assumptions = [is_causal(), centred(P, n, Z), alpha > 0, nu > 0, is_finite(psi())]


def sharp_bound(level: Term) -> Term:
    return B_star(nu) * sqrt(level * n) * v + C_alpha * K * heavy_term(alpha, level)


@lemma(assuming=[n >= 2, *bounded, p >= 2], claim=lp_at_most(p, total, sharp_bound(p)))
def sharp_moment(proof: Proof) -> None:
    first, last = partial_sum(1), partial_sum(dyadic(L))
    proof.use(psi_nonnegative)
    proof.use(first_term)
    proof.use(middle_terms)
    proof.use(last_term_small)
    proof.use(lags_beyond(r=p, low=0, high=n, a=dyadic(L)))
    proof.use(minkowski(r=p, X=Lambda(w, first), Y=Lambda(w, last - first)))
    proof.use(minkowski(r=p, X=Lambda(w, last), Y=Lambda(w, total - last)))
    proof.use(heavy_terms_collected)
    proof.have(heavy * 1 <= heavy * omega, by=omega_at_least_one)
    proof.conclude(by=B_star)


threshold = EULER * B_star(nu) * sqrt(t * n) * v + EULER * C_alpha * K * heavy_term(alpha, t)


@lemma(assuming=[n >= 2, *bounded, t >= 0], claim=Pr(abs(total) > threshold) <= 8 * exp(-t))
def sharp_tail(proof: Proof) -> None:
    with proof.case(t <= 2):
        proof.use(exp_le_exp(-2, -t))
    with proof.case(t > 2):
        proof.use(sharp_moment(p=t))
        proof.use(tail_from_moment(r=t, X=Lambda(w, total), c=sharp_bound(t)))


def moment_bound(leading: Term) -> Term:
    """The right side of (30), with this norm in its first term."""
    return sqrt(p * n) * leading * B_nu(nu) + C * psi() * heavy_term(alpha, p)


tail_threshold = EULER * sqrt(t * n) * adjusted(2) * B_nu(nu) + C * psi() * heavy_term(alpha, t)


@lemma(
    assuming=[*assumptions, t >= 0],
    claim=And(
        is_finite(adjusted(2)), B_star(nu) * sqrt(t * n) * adjusted(2) <= sqrt(t * n) * adjusted(2) * B_nu(nu) / 20
    ),
)
def printed_constant_suffices(proof: Proof) -> None:
    proof.use(psi_nonnegative)
    proof.have(sqrt(t * n) * adjusted(2) * B_star(nu) <= sqrt(t * n) * adjusted(2) * (B_nu(nu) / 20), by=b_star_small)


@theorem(
    "thm-b.1-moment-repaired",
    assuming=[n >= 2, *assumptions, p >= 2],
    claim=lp_at_most(p, total, moment_bound(adjusted(2))),
    constants={C: [alpha]},
    values={C: C_alpha},
    title="Moments of a dependent sum, for n ≥ 2 and with the 2-norm in the first term",
    reading=CAUSAL,
    note="The first term of (31) is S_{n,1}, and the levels end at 2^L. They are added by Minkowski's inequality, "
    "which needs no weights λ. A moment bound for independent sums is proved in place of Theorem A.1.",
)
def moment_repaired(proof: Proof) -> None:
    proof.use(psi_nonnegative)
    proof.use(sharp_moment(K=psi(), v=adjusted(2)))
    proof.use(printed_constant_suffices(t=p))


@theorem(
    "thm-b.1-moment-as-printed",
    assuming=[n >= 2, *assumptions, alpha >= number(1, 4), p >= 2],
    claim=lp_at_most(p, total, moment_bound(psi())),
    constants={C: [alpha]},
    values={C: C_alpha},
    title="The printed (30), for n ≥ 2 and α ≥ 1/4",
    reading=CAUSAL,
    note="The slack in B_ν pays for the factor 2^(1/α) between the two norms.",
)
def moment_as_printed(proof: Proof) -> None:
    proof.use(psi_nonnegative)
    proof.use(adjusted_le_psi(K=psi(), r=2))
    proof.have(1 / alpha <= 4, 2 ** (1 / alpha) <= 16, by=exponent_le_exponent(x=2, a=1 / alpha, b=4))
    proof.have(psi() * 2 ** (1 / alpha) <= psi() * 16)
    proof.use(sharp_moment(K=psi(), v=adjusted(2)))
    proof.use(printed_constant_suffices(t=p))
    proof.have(sqrt(p * n) * B_nu(nu) * adjusted(2) <= sqrt(p * n) * B_nu(nu) * (20 * psi()))


@theorem(
    "thm-b.1-tail-repaired",
    assuming=[n >= 2, *assumptions, t >= 0],
    claim=Pr(abs(total) > tail_threshold) <= 8 * exp(-t),
    constants={C: [alpha]},
    values={C: EULER * C_alpha},
    title="The tail of a dependent sum, for n ≥ 2",
    reading=CAUSAL,
    note="The event has > for ≥, which matters only for a process that is 0.",
    nontrivial=[t >= 3],
)
def tail_repaired(proof: Proof) -> None:
    proof.use(psi_nonnegative)
    proof.use(printed_constant_suffices)
    sharp = proof.use(sharp_tail(K=psi(), v=adjusted(2))).formula.args[0]
    leading = sqrt(t * n) * adjusted(2)
    proof.have(EULER * (B_star(nu) * leading) <= EULER * (leading * B_nu(nu)))
    proof.have(proof.goal.args[0] <= sharp)
