"""The proof of Theorem B.1 from (31) to (35): the decomposition, and the terms I and II.

The levels start at ξ₀ = 1, so the first term of (31) must be S_{n,1}. The bound (32) fails at n = 1 only. The
filtration in (33) must run backwards in time. (34) and (35) hold as printed.
"""

from derivations.library.conditioning import version, versions_agree
from derivations.library.coupling import (
    F,
    future,
    increment_is_difference,
    increment_is_version,
    past,
    recent,
    recent_is_version,
    window,
)
from derivations.library.events import Pr, impossible
from derivations.library.expectation import E, P
from derivations.library.lebesgue import lp, lp_at_most, lyapunov, minkowski
from derivations.library.measurability import Measurable, w
from derivations.library.moment_growth import moments_grow
from derivations.library.powers import power_le_power
from derivations.library.sigma_algebras import everywhere, generated_monotone, grouping
from derivations.library.sums import sum_le_constant, sum_telescope
from derivations.paper.counting.definitions import T1, block_length
from derivations.paper.counting.levels import level_count_bounds
from derivations.paper.dependent.definitions import (
    CAUSAL,
    Z,
    adjusted,
    alpha,
    approximation,
    change,
    delta,
    each_time,
    i,
    k,
    m,
    n,
    nu,
    partial_sum,
    psi,
    total,
)
from derivations.paper.dependent.increments import increment, increment_le_delta, lags_beyond
from derivations.paper.dependent.independent_sums import independent_sum_moment, moment_constant
from derivations.paper.dependent.levels import (
    L,
    approximation_moments,
    ell,
    logarithms_compared,
    p,
)
from derivations.paper.dependent.norms import (
    adjusted_le_psi,
    adjusted_nonnegative,
    delta_finite,
    psi_nonnegative,
)
from derivations.paper.dependent.thm_b_1 import C, assumptions
from derivations.tactics import Proof, equals, evident, lemma, rewriting, statement, theorem
from derivations.terms import HALF, And, Eq, ForAll, Lambda, Max, Ne, Sum, Term, between, floor, log, sqrt
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import coarser


def xi(level: Like) -> Term:
    """ξ_ℓ, as an integer."""
    return floor(block_length(n, level))


level_has_value = evident("level_has_value", assuming=[n >= 1], claim=block_length.defined(n, ell), use="auto")


@lemma(assuming=[n >= 1], claim=And(Eq(xi(0), 1), Eq(xi(L), n)))
def end_levels(proof: Proof) -> None:
    proof.use(level_count_bounds)
    proof.have(Eq(block_length(n, 0), 1), Eq(block_length(n, L), n), by=block_length)


third_term = Sum(ell, 1, L, partial_sum(xi(ell)) - partial_sum(xi(ell - 1)))


@lemma(assuming=[n >= 1], claim=ForAll(w, Eq(third_term, partial_sum(n) - partial_sum(1))))
def levels_telescope(proof: Proof) -> None:
    proof.fix(w)
    proof.use(level_count_bounds)
    ends = proof.use(end_levels)
    proof.calc(
        third_term,
        equals(
            partial_sum(xi(L)) - partial_sum(xi(0)), by=sum_telescope(f=Lambda(ell, partial_sum(xi(ell))), m=1, n=L)
        ),
        equals(partial_sum(n) - partial_sum(1), by=rewriting(ends)),
    )


def decomposition(first_lag: int) -> Term:
    return Eq(Pr(Ne(total, partial_sum(first_lag) + (total - partial_sum(n)) + third_term)), 0)


ALMOST_SURELY = f"The equation is asked to hold almost surely. {CAUSAL}"
statement(
    "eq-31",
    assuming=assumptions,
    claim=decomposition(0),
    title="The decomposition of the sum into three terms",
    reading=ALMOST_SURELY,
    expect="refuted",
    weight="slip",
    erratum="Since ξ₀ = 1, the third term is S_{n,n} - S_{n,1}, and the three terms leave out S_{n,1} - S_{n,0}. "
    "The first term should be S_{n,1}, whose summands are not independent but 1-dependent.",
    repair="eq-31-repaired",
    nontrivial=[n >= 2],
)


@theorem(
    "eq-31-repaired",
    assuming=assumptions,
    claim=decomposition(1),
    title="The decomposition of the sum, with S_{n,1} as its first term",
    reading=ALMOST_SURELY,
)
def three_terms(proof: Proof) -> None:
    telescoped = proof.use(levels_telescope)
    with proof.show(~proof.goal.args[0].args[1](w), for_all=[w]):
        proof.use(telescoped(w))
    proof.conclude(by=impossible)


first_bound = sqrt(6 * p * n) * adjusted(2) + C * psi() * p ** (1 / T1(alpha)) * log(n) ** (1 / alpha)


@theorem(
    "eq-32-repaired",
    assuming=[n >= 2, *assumptions, p >= 1],
    claim=lp_at_most(p, partial_sum(0), first_bound),
    constants={C: [alpha]},
    values={C: moment_constant(alpha) * 2 ** (1 / alpha) * 2 ** (1 / T1(alpha))},
    title="The bound on the term I, for n ≥ 2",
    reading=CAUSAL,
)
def independent_term(proof: Proof) -> None:
    order, own = proof.let("order", Max(p, 2)), Lambda(k, window(k - 0, k))
    proof.have(order >= 2, order >= p, order <= 2 * p)
    proof.use(psi_nonnegative)
    among, block = Lambda(i, between(1, i, n)), Lambda([k, i], between(k - 0, i, k))
    proof.use(grouping(where=everywhere, family=F, among=among, groups=own, block=block))
    term = approximation(i, 0)
    parts = Measurable(w, own(i), term), Eq(E(term), 0), moments_grow(term, psi(), alpha)
    with proof.show(each_time(*parts, lp(2, term) ** 2 <= adjusted(2) ** 2)):
        proof.fix(i)
        proof.use(recent_is_version(X=Z(i), m=0))
        proof.use(approximation_moments(m=0, K=psi(), v=adjusted(2)))
        proof.use(proof.have(parts[2])(2))
        proof.use(power_le_power(x=lp(2, term), y=adjusted(2), a=2))
    proof.use(sum_le_constant(f=Lambda(i, lp(2, term) ** 2), m=1, c=adjusted(2) ** 2))
    deviation = sqrt(n) * adjusted(2)
    proof.use(independent_sum_moment(Z=Lambda([i, w], term), family=own, p=order, a=alpha, A=psi(), v=deviation))
    proof.use(lyapunov(X=Lambda(w, partial_sum(0)), q=p, r=order))
    proof.use(logarithms_compared(r=alpha))
    proof.have(sqrt(order) * deviation <= sqrt(6 * p) * deviation)
    factor, power = moment_constant(alpha) * psi(), 1 / T1(alpha)
    proof.have(
        factor * log(2 * n) ** (1 / alpha) * order**power
        <= factor * (2 ** (1 / alpha) * log(n) ** (1 / alpha)) * (2 * p) ** power
    )


step = [*assumptions, m >= 0, between(1, k, n)]
reversed_difference = increment(n - k + 1, m + 1)

statement(
    "eq-33",
    assuming=step,
    claim=version(past(k - 1 - m - 1), reversed_difference, 0),
    title="The increments at one lag are martingale differences",
    reading="The printed 𝒢_{k,m+1} repeats its first innovation. Since it is called non-decreasing in k, it is read as "
    f"σ(ε_{{k-m-1}}, ε_{{k-m-2}}, ...). {CAUSAL}",
    expect="refuted",
    weight="slip",
    erratum="The differences are taken in reversed time, so the filtration must be reversed too: "
    "𝒢_{k,m+1} = σ(ε_j : j ≥ n - k - m).",
    repair="eq-33-repaired",
    nontrivial=[k >= 2],
)


@theorem(
    "eq-33-repaired",
    assuming=step,
    claim=And(
        coarser(future(n - (k - 1) - m), future(n - k - m)),
        Measurable(w, future(n - k - m), reversed_difference),
        version(future(n - (k - 1) - m), reversed_difference, 0),
    ),
    title="The increments at one lag are martingale differences in reversed time",
    reading=CAUSAL,
)
def reversed_martingale(proof: Proof) -> None:
    proof.have(proof.goal.args[0], by=generated_monotone)
    proof.use(increment_is_difference(X=Z(n - k + 1), i=n - k + 1, m=m + 1))


conditioned_change = recent(P, F, Lambda(w, change(k, m + 1)), k, m + 1)(w)


@theorem(
    "eq-34",
    assuming=[*step, p >= 2],
    claim=And(Eq(lp(p, increment(k, m + 1)), lp(p, conditioned_change)), lp(p, conditioned_change) <= delta(m + 1, p)),
    title="The norm of one increment",
    reading=CAUSAL,
)
def one_increment(proof: Proof) -> None:
    given, changed = window(k - (m + 1), k), Lambda(w, change(k, m + 1))
    one, other = Lambda(w, increment(k, m + 1)), Lambda(w, conditioned_change)
    proof.use(adjusted_le_psi(K=psi(), r=p))
    proof.use(delta_finite(r=p, s=m + 1))
    proof.use(increment_le_delta(i=k, m=m + 1, r=p))
    proof.use(increment_is_version(X=Z(k), i=k, m=m + 1))
    proof.use(recent_is_version(X=changed, i=k, m=m + 1))
    for first, second in ((other, one), (one, other)):
        proof.use(versions_agree(G=given, X=changed, Y=first, V=second, r=p))
        proof.use(minkowski(r=p, X=Lambda(w, first(w) - second(w)), Y=second))


@theorem(
    "eq-35",
    assuming=[*assumptions, p >= 2],
    claim=lp_at_most(p, total - partial_sum(n), psi() * sqrt(n) * p ** (HALF + 1 / alpha) / (n + 2) ** nu),
    title="The bound on the term II",
    reading=f"This is the inequality in (35), without the equation that follows it. {CAUSAL}",
)
def second_term(proof: Proof) -> None:
    proof.use(adjusted_le_psi(K=psi(), r=p))
    proof.use(adjusted_nonnegative(r=p))
    proof.use(lags_beyond(r=p, low=0, high=n, a=n))
    factor = sqrt(n) * (n + 2) ** -nu
    proof.have(factor * sqrt(p - 1) * adjusted(p) <= factor * sqrt(p) * (psi() * p ** (1 / alpha)))
