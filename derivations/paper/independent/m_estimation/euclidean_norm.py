"""Theorem 6.1 repaired in the Euclidean norm: C₊ - 1 is multiplied by the root of the Hessian's condition number."""

from derivations.library.eigenvalues import (
    lambda_min_positive,
    least_eigenvector,
    rayleigh_lower,
    rayleigh_upper,
)
from derivations.library.inverses import coercive_inverse_bound, inverse_left, inverse_right
from derivations.library.norms import operator_bound, reverse_triangle, triangle
from derivations.paper.independent.m_estimation.contraction import H, root_near_newton_step
from derivations.paper.independent.m_estimation.definitions import (
    L1,
    L2,
    J,
    X,
    Y,
    beta,
    h,
    n,
    theta,
    x,
)
from derivations.paper.independent.m_estimation.roots import is_root
from derivations.paper.independent.m_estimation.setting import (
    SETTING,
    C,
    Z,
    curvature_is_stable,
    delta,
    least_squares_example,
    printed_reach,
    setting,
    step,
)
from derivations.tactics import Proof, equals, le, theorem
from derivations.terms import (
    Exists,
    Var,
    between,
    define,
    inv,
    lambda_max,
    lambda_min,
    norm,
    norm_op,
    number,
    positive_definite,
    sqrt,
)

data = [n, X, Y, h, L1, L2, beta]
delta_M = define("delta_M", data, delta, text="δ", latex=r"\delta", doc="The length of Newton's step from the target.")
eta = sqrt(lambda_max(H) / lambda_min(H)) * (C - 1)
eta_M = define(
    "eta_M",
    data,
    eta,
    text="η",
    latex=r"\eta",
    doc="The largest C₊, less 1, times the root of the condition number of Ĵ.",
)
size, slack = delta_M(*data), eta_M(*data)


@theorem(
    "thm-6.1-repaired",
    assuming=[*setting, positive_definite(J), slack <= number(1, 2)],
    claim=Exists(
        theta,
        is_root(theta),
        between((1 - slack) * size, norm(theta - beta), (1 + slack) * size),
        norm(theta - beta + inv(J) @ Z) <= (norm_op(H - J) / lambda_min(J) + slack) * size,
    ),
    title="Theorem 6.1, with C₊ - 1 multiplied by the root of the condition number of Ĵ",
    reading=f"{SETTING} J may be any positive definite matrix. The event is η ≤ 1/2, in place of C₊ - 1 ≤ 1/2.",
    note="For one column the condition number is 1, and this gives the printed theorem. In the norm of the Hessian no "
    "condition number is needed: see thm-6.1-hessian.",
)
def repaired(proof: Proof) -> None:
    u = Var("u", beta.type)
    proof.have(eta <= number(1, 2), by=eta_M)
    proof.use(lambda_min_positive(J))
    spectrum_in_order(proof)
    proof.use(curvature_is_stable(reach=printed_reach))
    spectrum = {"low": lambda_min(H), "high": lambda_max(H)}
    proof.obtain(
        u,
        root_near_newton_step(C=C, reach=printed_reach, r=2 * delta, eta=eta, **spectrum),
        by=[rayleigh_lower, rayleigh_upper],
    )
    proof.use(reverse_triangle(u, -step))
    proof.calc(
        norm(inv(J) @ Z - step),
        equals(norm(inv(J) @ ((H - J) @ step)), by=[inverse_right(H), inverse_left(J)]),
        le(norm((H - J) @ step) / lambda_min(J), by=[coercive_inverse_bound(S=J, c=lambda_min(J)), rayleigh_lower]),
        le(norm_op(H - J) * delta / lambda_min(J), by=operator_bound(H - J, step)),
    )
    proof.use(triangle(u + step, inv(J) @ Z - step))
    proof.witness(beta + u)
    proof.conclude(by=[delta_M, eta_M])


@repaired.well_defined
def spectrum_in_order(proof: Proof) -> None:
    proof.use(lambda_min_positive(H))
    with proof.show(lambda_max(H) >= lambda_min(H)):
        proof.obtain(x, least_eigenvector(H))
        proof.conclude(by=[rayleigh_lower(S=H, v=x), rayleigh_upper(S=H, v=x)])


least_squares_example(repaired, C, eta_M)
