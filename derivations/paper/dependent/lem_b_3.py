"""Lemma B.3: under (DEP), the dependence adjusted norm of θ'X for a sparse θ, with the steps of its proof.

(DEP) bounds the r-norm of a coordinate by r^(1/α) K, and the printed bound leaves out r^(1/α). The first line of the
proof has an equality where Minkowski's inequality gives ≤.
"""

from derivations.library.coordinates import dot_coordinates
from derivations.library.coupling import F, T, past
from derivations.library.expectation import P
from derivations.library.lebesgue import has_moment, lp, lp_at_most, lp_scale, lp_sum, moment_integrable
from derivations.library.measurability import Measurable, w
from derivations.library.random_vectors import measurable_dot
from derivations.library.sums import sum_swap
from derivations.library.suprema import le_max
from derivations.paper.dependent.definitions import (
    CAUSAL,
    Delta,
    K,
    X,
    adjusted,
    alpha,
    at_most,
    change,
    combination,
    coordinate,
    delta,
    dep,
    dep_coordinate,
    each_coordinate,
    each_time,
    i,
    is_causal,
    j,
    k,
    m,
    n,
    nu,
    p,
    r,
    s,
    theta,
)
from derivations.paper.dependent.norms import (
    adjusted_le_by_tails,
    adjusted_le_psi,
    adjusted_monotone,
    below_adjusted,
    below_cumulative,
    cumulative_le,
    cumulative_le_adjusted,
    delta_le,
    in_sample,
)
from derivations.paper.deterministic.definitions import in_sparse_ball
from derivations.paper.deterministic.eq_1 import sparse_l1
from derivations.tactics import Proof, equals, le, lemma, statement, theorem
from derivations.terms import INT, And, Eq, ForAll, Lambda, Max, MaxOver, Sum, Var, between, norm1, sqrt

b, c = Var("b", INT), Var("c")
sparse = [between(1, k, p), in_sparse_ball(theta, k)]
READING = f"The bound is stated for each θ in Θ_k, which is what the supremum says. {CAUSAL}"
each_causal = [p >= 1, each_coordinate(is_causal(coordinate))]

statement(
    "lem-b.3",
    assuming=[dep, *sparse, r >= 1],
    claim=adjusted(r, nu, combination) <= sqrt(k) * K,
    title="The dependence adjusted norm of a sparse linear combination",
    reading=f"The order r is any r ≥ 1, as at the end of the proof. {READING}",
    expect="refuted",
    weight="substantive",
    erratum="(DEP) bounds the r-norm of a coordinate by r^(1/α) K, not by K, so the bound needs the factor r^(1/α), "
    "or the ψ_α norm on its left. Theorem 5.2 is not affected, since it divides by that power of r.",
    repair="lem-b.3-repaired",
    nontrivial=[r >= 2, n >= 2],
)

by_coordinates = Sum(j, 1, p, abs(theta[j]) * lp(r, change(i, s, coordinate)))

statement(
    "lem-b.3-first",
    assuming=[dep, *sparse, r >= 1, s >= 0],
    claim=Eq(delta(s, r, combination), MaxOver(i, 1, n, by_coordinates)),
    title="The dependence measure of a linear combination",
    reading=CAUSAL,
    expect="refuted",
    weight="slip",
    erratum="The triangle inequality gives ≤ here, not =. The proof needs no more.",
    repair="lem-b.3-first-repaired",
)


@lemma(assuming=each_causal, claim=is_causal(combination))
def combination_causal(proof: Proof) -> None:
    proof.use(proof.have(each_causal[1])(1))
    with proof.show(Measurable(w, past(i), combination(i, w)), for_all=[i], assuming=[in_sample]):
        proof.use(measurable_dot(F=past(i), u=theta, V=X(i)))


@lemma(
    assuming=[r >= 1, each_coordinate(has_moment(r, change(i, s, coordinate)))],
    claim=lp_at_most(r, change(i, s, combination), by_coordinates),
)
def combination_change(proof: Proof) -> None:
    part = theta[j] * change(i, s, coordinate)
    with proof.show(
        each_coordinate(has_moment(r, part), Eq(lp(r, part), abs(theta[j]) * lp(r, change(i, s, coordinate))))
    ):
        proof.fix(j)
        proof.use(lp_scale(c=theta[j], X=Lambda(w, change(i, s, coordinate))))
    proof.use(lp_sum(Z=Lambda([j, w], part), m=1, n=p))
    proof.have(Eq(Sum(j, 1, p, lp(r, part)), by_coordinates))
    with proof.show(Eq(change(i, s, combination), Sum(j, 1, p, part)), for_all=[w]):
        proof.use(dot_coordinates(u=theta, v=change(i, s, X)))
    proof.have(Eq(Lambda(w, change(i, s, combination)), Lambda(w, Sum(j, 1, p, part))))


@lemma(
    assuming=[*each_causal, r >= 1, each_coordinate(at_most(Delta(m, r, coordinate), c))],
    claim=at_most(Delta(m, r, combination), norm1(theta) * c),
)
def combination_cumulative(proof: Proof) -> None:
    one = delta(s, r, coordinate)
    bounds = Sum(j, 1, p, abs(theta[j]) * one)
    within = ForAll(s, s >= m, each_time(lp_at_most(r, change(i, s, coordinate), one)))
    with proof.show(each_coordinate(within, ForAll(b, Sum(s, m, b, one) <= c))):
        proof.fix(j)
        proof.have(is_causal(coordinate), at_most(Delta(m, r, coordinate), c))
        proof.use(below_cumulative(Z=coordinate))
    with proof.show(ForAll(s, s >= m, each_time(lp_at_most(r, change(i, s, combination), bounds)))):
        proof.fix(s, i)
        proof.use(combination_change)
        proof.have(by_coordinates <= bounds)
    with proof.show(Sum(s, m, b, bounds) <= norm1(theta) * c, for_all=[b]):
        proof.calc(
            Sum(s, m, b, bounds),
            equals(
                Sum(j, 1, p, abs(theta[j]) * Sum(s, m, b, one)),
                by=sum_swap(h=Lambda([s, j], abs(theta[j]) * one), m=m, n=b, r=1, s=p),
            ),
            le(Sum(j, 1, p, abs(theta[j]) * c)),
            equals(norm1(theta) * c, by=norm1),
        )
    proof.use(combination_causal)
    proof.use(cumulative_le(Z=combination, d=Lambda(s, bounds), c=norm1(theta) * c))


@lemma(
    assuming=[*each_causal, *sparse, r >= 1, each_coordinate(at_most(Delta(m, r, coordinate), c))],
    claim=at_most(Delta(m, r, combination), sqrt(k) * c),
)
def sparse_cumulative(proof: Proof) -> None:
    proof.use(combination_cumulative)
    first = Lambda(j, coordinate)(1)
    proof.have(is_causal(first), at_most(Delta(m, r, first), c))
    proof.use(below_cumulative(Z=first))
    proof.use(sparse_l1)
    proof.have(norm1(theta) * c <= sqrt(k) * c)


@lemma(
    assuming=[dep, between(1, j, p), r >= 1], claim=at_most(adjusted(r, nu, coordinate), K * Max(r, 2) ** (1 / alpha))
)
def coordinate_norm(proof: Proof) -> None:
    proof.have(dep_coordinate(P, F, T, n, coordinate, alpha, nu, K))
    proof.use(adjusted_le_psi(Z=coordinate, r=Max(r, 2)))
    proof.use(adjusted_monotone(Z=coordinate, q=r, r=Max(r, 2), slower=nu))


@theorem(
    "lem-b.3-first-repaired",
    assuming=[dep, *sparse, r >= 1, s >= 0],
    claim=at_most(delta(s, r, combination), MaxOver(i, 1, n, by_coordinates)),
    title="The dependence measure of a linear combination, with ≤",
    reading=CAUSAL,
)
def first_inequality(proof: Proof) -> None:
    with proof.show(each_coordinate(each_time(has_moment(r, change(i, s, coordinate))))):
        proof.fix(j)
        proof.use(coordinate_norm)
        proof.have(is_causal(coordinate))
        proof.use(below_adjusted(Z=coordinate))
    largest = MaxOver(i, 1, n, by_coordinates)
    with proof.show(each_time(lp_at_most(r, change(i, s, combination), largest))):
        proof.fix(i)
        proof.use(combination_change)
        proof.use(le_max(a=Lambda(i, by_coordinates), k=i, m=1, n=n))
    proof.use(delta_le(Z=combination, c=largest))


@first_inequality.well_defined
def changes_have_norms(proof: Proof) -> None:
    proof.conclude(by=moment_integrable)


largest_cumulative = MaxOver(j, 1, p, Delta(m, r, coordinate))


@theorem(
    "lem-b.3-l1",
    assuming=[dep, *sparse, r >= 1, m >= 0],
    claim=And(
        at_most(Delta(m, r, combination), norm1(theta) * largest_cumulative),
        norm1(theta) * largest_cumulative <= sqrt(k) * largest_cumulative,
    ),
    title="The cumulative dependence measure of a sparse linear combination",
    reading=CAUSAL,
)
def cumulative_bound(proof: Proof) -> None:
    one = Delta(m, r, coordinate)
    with proof.show(each_coordinate(at_most(one, largest_cumulative), one >= 0)):
        proof.fix(j)
        proof.use(coordinate_norm)
        proof.use(cumulative_le_adjusted(Z=coordinate))
        proof.have(is_causal(coordinate))
        proof.use(below_cumulative(Z=coordinate))
        proof.use(le_max(a=Lambda(j, one), k=j, m=1, n=p))
    proof.use(combination_cumulative(c=largest_cumulative))
    proof.use(sparse_l1)
    proof.have(Lambda(j, And(one >= 0, one <= largest_cumulative))(1), largest_cumulative >= 0)


@theorem(
    "lem-b.3-repaired",
    assuming=[dep, *sparse, r >= 1],
    claim=at_most(adjusted(r, nu, combination), sqrt(k) * Max(r, 2) ** (1 / alpha) * K),
    title="The dependence adjusted norm of a sparse linear combination, with the factor r^(1/α)",
    reading=READING,
)
def combination_bound(proof: Proof) -> None:
    bound, decay = K * Max(r, 2) ** (1 / alpha), (m + 1) ** -nu
    with proof.show(at_most(Delta(m, r, combination), sqrt(k) * bound * decay), for_all=[m], assuming=[m >= 0]):
        with proof.show(each_coordinate(at_most(Delta(m, r, coordinate), bound * decay))):
            proof.fix(j)
            proof.use(coordinate_norm)
            proof.use(cumulative_le_adjusted(Z=coordinate))
            proof.have(adjusted(r, nu, coordinate) * decay <= bound * decay)
        proof.use(sparse_cumulative(c=bound * decay))
    proof.use(adjusted_le_by_tails(Z=combination, c=sqrt(k) * bound))
