"""Remark 4.2 repaired: conditions under (MExp) for the error to have the rate √(k log(ep/k)/n).

The second term of the rate in Theorem 4.2 must be of no larger order than that, and the Υ must be bounded, which (MExp)
does not ensure when k grows.
"""

from derivations.library.asymptotics import (
    Eventually,
    eventually,
    for_large,
    log_over_n,
    order_one,
    order_one_if_bounded,
    vanishes,
    vanishes_if_dominated,
    vanishes_like_root,
)
from derivations.library.expectation import E
from derivations.library.measurability import w
from derivations.library.orlicz import psi_second_moment, second_moment_factor
from derivations.library.stochastic_order import order_weakened
from derivations.library.sums import sum_le_constant
from derivations.paper.counting.definitions import T1
from derivations.paper.independent.arrays import Kn, for_row, in_row
from derivations.paper.independent.assumptions import MARGINAL, Tails, marginal, marginal_moments
from derivations.paper.independent.cor_4_1 import (
    U,
    V,
    ell,
    in_this_row,
    rate,
    rates,
    rates_defined,
    rows,
)
from derivations.paper.independent.definitions import (
    K,
    Y,
    alpha,
    error,
    estimators_exist,
    i,
    k,
    lambda_n,
    n,
    sizes,
    strength,
)
from derivations.paper.independent.examples import at_example, four_faces, on_tetrahedron, tetrahedron
from derivations.paper.independent.moments import h
from derivations.paper.independent.rem_3_1 import strength_l2
from derivations.paper.independent.thm_4_1 import complexity
from derivations.paper.independent.thm_4_2_repaired import ERRORS, RATES, common_rate, upsilon
from derivations.paper.independent.transfer import bounded_strength, estimation_order, nonsingular, targets_exist
from derivations.tactics import Proof, lemma, theorem
from derivations.tactics.claims import Claim
from derivations.terms import HALF, And, Exists, Lambda, Sum, Term, between, log, sqrt, variables

C, C1, C2, C3, epsilon = variables("C C1 C2 C3 epsilon")
minimax = sqrt(complexity / n)
standing = [rows(MARGINAL), *nonsingular, order_one(Kn)]
has_minimax_rate = estimation_order(error, minimax)
READING = f"{RATES} The hypothesis of Theorem 4.2 on Λₙ(k) holds, and K is bounded."


def sequence(value: Term) -> Term:
    return Lambda(n, in_row(value))


def tail_ratio(size: Term) -> Term:
    """The second term of the rate in Theorem 4.2 over √(size/n), without K."""
    return k * log(n) ** (2 / alpha) * size ** (1 / T1(alpha / 2) - HALF) / sqrt(n)


most_strength = sqrt(C1 * (2 * second_moment_factor * C2**2))


@lemma(assuming=[*sizes, marginal, lambda_n > 0, 1 / lambda_n <= C1, K <= C2], claim=strength <= most_strength)
def strength_by_norm(proof: Proof) -> None:
    total, each = Sum(i, 1, n, E(Y(i, w) ** 2)), 2 * second_moment_factor * K**2
    proof.use(marginal_moments)
    proof.use(targets_exist)
    proof.use(strength_l2)
    with proof.show(between(0, E(Y(h, w) ** 2), each), for_all=[h], assuming=[between(1, h, n)]):
        proof.use(psi_second_moment(X=Y(h)))
    proof.use(sum_le_constant(f=Lambda(i, E(Y(i, w) ** 2)), m=1, c=each))
    proof.have(total >= 0, total / n <= n * each / n, K**2 <= C2**2, each <= 2 * second_moment_factor * C2**2)
    proof.have(1 / lambda_n * (total / n) <= C1 * (2 * second_moment_factor * C2**2))
    proof.have(sqrt(1 / lambda_n * (total / n)) <= most_strength)


@lemma(assuming=standing, claim=bounded_strength)
def strength_is_bounded(proof: Proof) -> None:
    proof.use(proof.have(standing[0])(1))
    bounds = [
        proof.obtain(constant, source).formula.args[1] for constant, source in zip((C1, C2), standing[2:], strict=True)
    ]
    proof.witness(most_strength)
    with proof.show(proof.goal.args[1]):
        for_large(proof, n, *bounds)
        for each_row in standing[:2]:
            proof.use(proof.have(each_row)(n))
        proof.use(for_row(strength_by_norm))


multiple = sqrt(C1) + C2**2 * C3


@lemma(
    assuming=[n >= 1, k >= 1, alpha > 0, ell >= 1, V >= 0, V <= U, U <= C1, K > 0, K <= C2, tail_ratio(ell) <= C3],
    claim=between(0, rate(V, K**2 * k, ell), multiple * sqrt(ell / n)),
)
def rate_is_minimax(proof: Proof) -> None:
    proof.have(
        log(n) >= 0, tail_ratio(ell) >= 0, K**2 <= C2**2, K**2 * tail_ratio(ell) <= C2**2 * C3, sqrt(V) <= sqrt(C1)
    )
    proof.have((sqrt(V) + K**2 * tail_ratio(ell)) * sqrt(ell / n) <= multiple * sqrt(ell / n))


growth = [order_one(sequence(upsilon)), order_one(sequence(tail_ratio(complexity))), vanishes(sequence(complexity / n))]


def dominated(tails: Tails, factor: Term) -> tuple[Term, Term]:
    """The rates of the error and of RIPₙ(k) are at most this multiple of the minimax rate."""
    return common_rate(tails) <= factor * minimax, abs(rates(tails)[1]) <= factor * minimax


def at_minimax_rate(tails: Tails) -> Term:
    return Exists(C, C > 0, *(Eventually(n, in_row(bound)) for bound in dominated(tails, C)))


@lemma(assuming=[standing[0], standing[-1], *growth[:2]], claim=at_minimax_rate(MARGINAL))
def rates_are_minimax(proof: Proof) -> None:
    sources = zip((C1, C2, C3), (growth[0], standing[-1], growth[1]), strict=True)
    bounds = [proof.obtain(constant, source).formula.args[1] for constant, source in sources]
    proof.witness(multiple)
    for bound, spread in zip(dominated(MARGINAL, multiple), (upsilon, upsilon.args[1]), strict=True):
        with eventually(proof, n, in_row(bound), *bounds):
            in_this_row(proof, MARGINAL)
            proof.use(for_row(rate_is_minimax, V=spread, U=upsilon, ell=complexity))
            proof.conclude(by=in_row(rates(MARGINAL)[1] >= 0) if spread is not upsilon else ())


def show_minimax_rate(proof: Proof, tails: Tails, comparison: Claim) -> None:
    """Apply the repaired Theorem 4.2, given a lemma that compares its rates with the minimax rate."""
    with proof.show(in_row(complexity / n >= 0), for_all=[n], assuming=[n >= 1]):
        in_this_row(proof, tails)
    proof.obtain(C, comparison)
    proof.use(vanishes_if_dominated(a=sequence(rates(tails)[1]), b=sequence(complexity / n), C=C))
    proof.use(strength_is_bounded)
    proof.use(ERRORS[tails])
    valid, Z = (Lambda([n, w], in_row(part)) for part in (estimators_exist, error))
    proof.use(order_weakened(valid=valid, Z=Z, a=sequence(common_rate(tails)), b=sequence(minimax), c=C))


@theorem(
    "rem-4.2-repaired",
    assuming=[*standing, *growth],
    claim=has_minimax_rate,
    title="Remark 4.2 under (MExp), with bounded Υ and a stronger growth condition",
    reading=READING,
)
def minimax_rate(proof: Proof) -> None:
    show_minimax_rate(proof, MARGINAL, rates_are_minimax)


_SEQUENCES = [Lambda(n, at_example(value)) for value in (upsilon, tail_ratio(complexity), complexity / n)]


@lemma(assuming=[four_faces], claim=And(order_one(_SEQUENCES[0]), order_one(_SEQUENCES[1]), vanishes(_SEQUENCES[2])))
def example_grows_slowly(proof: Proof) -> None:
    spread, ratio, share = _SEQUENCES
    with proof.show(abs(spread(n)) <= 400, for_all=[n], assuming=[n >= 1]):
        proof.use(tetrahedron)
    with proof.show(abs(ratio(n)) <= 8, for_all=[n], assuming=[n >= 1]):
        proof.use(log_over_n)
        proof.have(log(n) >= 0, sqrt(n) * (log(n) / n) <= sqrt(n) * (2 / sqrt(n)))
        proof.have(sqrt(at_example(complexity)) * (log(n) / sqrt(n)) <= 2 * 2)
        proof.conclude(by=T1)
    with proof.show(abs(share(n)) <= 3 / sqrt(n), for_all=[n], assuming=[n >= 1]):
        proof.have(sqrt(n) * 1 <= sqrt(n) * sqrt(n), at_example(complexity) / n <= 3 / sqrt(n))
    proof.use(order_one_if_bounded(a=spread, C=400))
    proof.use(order_one_if_bounded(a=ratio, C=8))
    proof.use(vanishes_like_root(a=share, C=3))


minimax_rate.well_defined(rates_defined(MARGINAL))
on_tetrahedron(minimax_rate, also=example_grows_slowly)
