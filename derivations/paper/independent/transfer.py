"""From bounds on 𝒟ₙ(k) and RIPₙ(k) to bounds on the estimators: the step from Theorem 3.4 to Theorems 4.2 and 5.3.

Nothing here needs independence. A sample on which some estimator does not exist counts against each bound.
"""

from derivations.library.asymptotics import Eventually, for_large, order_one, vanishes
from derivations.library.expectation import P
from derivations.library.measurability import w
from derivations.library.stochastic_order import (
    O_p,
    Pn,
    likely_both,
    likely_consequence,
    order_weakened,
    with_probability,
)
from derivations.library.suprema import le_sup, sup_le
from derivations.paper.deterministic.definitions import blocks_invertible, in_models, models_exist
from derivations.paper.deterministic.eq_13 import influence_is_linear_term
from derivations.paper.deterministic.uniform import block_invertible, half_gap_bounds
from derivations.paper.deterministic.uniform import estimators_exist as all_blocks_invertible
from derivations.paper.independent.arrays import for_row, in_every_row, in_row
from derivations.paper.independent.definitions import (
    D_n,
    Gamma,
    M,
    RIP_n,
    Sigma,
    X,
    Y,
    covariates,
    d_n,
    error,
    estimator,
    estimators_exist,
    influence,
    k,
    lambda_n,
    n,
    p,
    remainder,
    responses,
    rip_n,
    sample_Gamma,
    sample_Sigma,
    sizes,
    strength,
    target,
    uniform_error,
    uniform_remainder,
)
from derivations.paper.independent.moments import moments
from derivations.tactics import Proof, lemma, rewriting
from derivations.terms import INT, REAL, And, Eq, Fun, Lambda, Term, norm, variables

d, r, s, L, level, epsilon, C, C1, C2, C3 = variables("d r s L level epsilon C C1 C2 C3")
a, b, rate = variables("a b rate", Fun(INT, REAL))
pairs = {"Sigma1": sample_Sigma, "Sigma2": Sigma}


@lemma(assuming=[p >= 1, lambda_n > 0], claim=blocks_invertible(k, Sigma), use="auto")
def targets_exist(proof: Proof) -> None:
    proof.fix(M)
    proof.use(block_invertible(A=Sigma))


@lemma(
    assuming=[moments, *sizes, lambda_n > 0, estimators_exist],
    claim=uniform_error.defined(P, n, k, X, Y, w) & uniform_remainder.defined(P, n, k, X, Y, w),
    use="auto",
)
def errors_defined(proof: Proof) -> None:
    proof.use(targets_exist)


def estimation_bounds(d: Term, r: Term, s: Term = strength, L: Term = lambda_n) -> Term:
    """What follows from 𝒟ₙ ≤ d and RIPₙ ≤ r ≤ L/2, if S₂ ≤ s and Λₙ ≥ L."""
    return And(estimators_exist, error <= 2 * (d + r * s) / L, remainder <= 2 * r * (d + r * s) / L**2)


estimates = [*sizes, L > 0, lambda_n >= L, strength <= s, r <= L / 2]


@lemma(assuming=[*estimates, d_n <= d, rip_n <= r], claim=estimation_bounds(d, r, s, L))
def errors_from_deviations(proof: Proof) -> None:
    proof.have(D_n.unfolded(*d_n.args) <= d, RIP_n.unfolded(*rip_n.args) <= r, by=[D_n, RIP_n])
    proof.use(all_blocks_invertible(**pairs))
    _, by_error, by_remainder = (part.args[-1] for part in estimation_bounds(d, r, s, L).args)
    both = (norm(estimator - target) <= by_error) & (norm(estimator - target - influence) <= by_remainder)
    with proof.show(both, for_all=[M], assuming=[in_models(M, k)]):
        proof.use(half_gap_bounds(**pairs, Gamma1=sample_Gamma, Gamma2=Gamma))
        linear = proof.use(influence_is_linear_term(X=covariates, Y=responses, Sigma=Sigma, Gamma=Gamma))
        proof.have(
            Eq(norm(estimator - target - influence), norm(estimator - target - linear.formula.args[0])),
            by=rewriting(linear),
        )
    proof.have(error <= by_error, by=[uniform_error, sup_le])
    proof.have(remainder <= by_remainder, by=[uniform_remainder, sup_le])


@lemma(
    assuming=[*estimates, with_probability(level, (d_n <= d) & (rip_n <= r))],
    claim=with_probability(level, estimation_bounds(d, r, s, L)),
)
def finite_sample_errors(proof: Proof) -> None:
    with proof.show(estimation_bounds(d, r, s, L), for_all=[w], assuming=[(d_n <= d) & (rip_n <= r)]):
        proof.use(errors_from_deviations)
    before, after = Lambda(w, (d_n <= d) & (rip_n <= r)), Lambda(w, estimation_bounds(d, r, s, L))
    proof.use(likely_consequence(A=before, B=after, other=level))


@lemma(assuming=sizes, claim=And(error >= 0, remainder >= 0, d_n >= 0, rip_n >= 0), use="auto")
def errors_nonnegative(proof: Proof) -> None:
    proof.obtain(M, models_exist)
    proof.have(error >= 0, by=[uniform_error, le_sup(t=M)])
    proof.have(remainder >= 0, by=[uniform_remainder, le_sup(t=M)])
    proof.conclude(by=[D_n, RIP_n])


x, y = variables("x y")
scaled_error, scaled_remainder = 2 * C * C3, 2 * C**2 * C3**2


@lemma(
    assuming=[
        *sizes,
        C1 > 0,
        C2 > 0,
        C3 > 0,
        C1 <= C,
        C2 <= C,
        lambda_n > 0,
        1 / lambda_n <= C3,
        y <= 1 / (2 * C * C3),
        abs(d_n) <= C1 * x,
        abs(rip_n) <= C2 * y,
    ],
    claim=And(
        estimators_exist,
        abs(error) <= scaled_error * (x + strength * y),
        abs(remainder) <= scaled_remainder * (y * (x + strength * y)),
    ),
)
def errors_from_orders(proof: Proof) -> None:
    proof.have(x >= 0, y >= 0, C1 * x <= C * x, C2 * y <= C * y, C * y <= C * (1 / (2 * C * C3)), lambda_n >= 1 / C3)
    proof.use(errors_from_deviations(d=C * x, r=C * y, s=strength, L=1 / C3))


# The assumptions of Theorems 4.2 and 5.3 on the population, and the orders that their proofs start from.
nonsingular = [in_every_row(lambda_n > 0), order_one(Lambda(n, in_row(1 / lambda_n)))]
bounded_strength = order_one(Lambda(n, in_row(strength)))
orders = [in_every_row(*sizes[1:]), *nonsingular, O_p(in_row(d_n), a(n)), O_p(in_row(rip_n), b(n)), vanishes(b)]
first_order = a(n) + in_row(strength) * b(n)


def estimation_order(value: Term, order: Term) -> Term:
    """All the estimators of row n exist, and a quantity built from them is O_p(order)."""
    return O_p(in_row(value), in_row(order), where=in_row(estimators_exist))


@lemma(assuming=orders, claim=estimation_order(error, first_order) & estimation_order(remainder, b(n) * first_order))
def errors_in_probability(proof: Proof) -> None:
    """If 𝒟ₙ = O_p(a) and RIPₙ = O_p(b) with b → 0, the error is O_p(a + S₂ b), and the remainder b times that."""
    rows, positive, inverse, of_d, of_rip, small = map(proof.have, orders)
    for value, order, constant in (
        (error, first_order, scaled_error),
        (remainder, b(n) * first_order, scaled_remainder),
    ):
        with proof.show(estimation_order(value, order)):
            proof.fix(epsilon)
            eventually = [
                proof.obtain(*each).formula.args[1]
                for each in ((C1, of_d(epsilon / 2)), (C2, of_rip(epsilon / 2)), (C3, inverse))
            ]
            proof.let("C", C1 + C2)
            proof.witness(constant)
            with proof.show(proof.goal.args[1]):
                on_d, on_rip, *_ = (step.formula for step in for_large(proof, n, *eventually, small(1 / (2 * C * C3))))
                proof.use(rows(n))
                proof.use(positive(n))
                half = 1 - epsilon / 2
                both = proof.use(
                    likely_both(P=Pn(n), A=on_d.args[2], B=on_rip.args[2], c=half, other=half, level=1 - epsilon)
                )
                before, after = both.formula.args[2], proof.goal.args[2]
                with proof.show(after(w), for_all=[w], assuming=[before(w)]):
                    proof.use(for_row(errors_from_orders, x=a(n), y=b(n)))
                proof.use(likely_consequence(P=Pn(n), A=before, B=after, other=1 - epsilon, level=1 - epsilon))


dominated = Eventually(n, And(a(n) >= 0, b(n) >= 0, a(n) <= rate(n), b(n) <= rate(n)))


@lemma(
    assuming=[*orders, bounded_strength, dominated],
    claim=estimation_order(error, rate(n)) & estimation_order(remainder, rate(n) ** 2),
)
def errors_at_common_rate(proof: Proof) -> None:
    """With S₂ bounded too, the error has the slower of the two rates, and the remainder its square."""
    proof.use(errors_in_probability)
    bounded = proof.obtain(C, bounded_strength).formula.args[1]
    for value, order, simpler in ((error, first_order, rate(n)), (remainder, b(n) * first_order, rate(n) ** 2)):
        with proof.show(Eventually(n, order <= (1 + C) * simpler)):
            for_large(proof, n, bounded, dominated)
            proof.have(in_row(strength) * b(n) <= C * b(n), C * b(n) <= C * rate(n), first_order <= (1 + C) * rate(n))
            proof.have(
                b(n) * first_order <= b(n) * ((1 + C) * rate(n)),
                b(n) * ((1 + C) * rate(n)) <= rate(n) * ((1 + C) * rate(n)),
            )
        valid, Z = (Lambda([n, w], in_row(part)) for part in (estimators_exist, value))
        proof.use(order_weakened(valid=valid, Z=Z, a=Lambda(n, order), b=Lambda(n, simpler), c=1 + C))
