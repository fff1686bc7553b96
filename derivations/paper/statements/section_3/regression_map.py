"""Section 3, from Proposition 3.1 to Remark 3.4: the regression map is Lipschitz and nearly linear, over small models.

Theorems 3.1 and 3.2, Corollary 3.1 and (15) allow RIP = Λ, where their bounds divide by zero. Each repair asks for
RIP < Λ, and then need not assume that the inverses exist. The steps of the printed proofs are read with RIP < Λ.
"""

from itertools import pairwise

from derivations.library.expectation import E
from derivations.paper.statements.indexing import average
from derivations.paper.statements.section_2 import (
    RIP,
    D,
    Lam,
    beta,
    blocks_invertible,
    in_models,
    in_sparse_ball,
    model,
    moments,
    risk,
    target,
    true_Gamma,
    true_Sigma,
)
from derivations.paper.statements.symbols import A, Gamma, M, N, Sigma, Y, c, g, i, k, n, p, theta, w
from derivations.tactics import statement
from derivations.terms import And, Eq, Inf, Sum, Sup, between, card, define, invertible, lambda_min, matrix_sqrt, sqrt
from derivations.trusted.terms.core import Mat, Term, Var, Vec, variables
from derivations.trusted.terms.matrices import dot, identity, inv, norm, norm1, norm_inf, norm_max, norm_op, symmetric

Sigma1, Sigma2 = variables("Sigma1 Sigma2", Mat(p, p))
Gamma1, Gamma2 = variables("Gamma1 Gamma2", Vec(p))

rip, d, lam = RIP(k, Sigma1 - Sigma2), D(k, Gamma1 - Gamma2), Lam(k, Sigma2)
beta1, beta2 = beta(M, Sigma1, Gamma1), beta(M, Sigma2, Gamma2)
error = beta1 - beta2

standing = [between(1, k, p), symmetric(Sigma1), symmetric(Sigma2)]
inverses = [blocks_invertible(k, Sigma1), blocks_invertible(k, Sigma2)]

STANDING = r"$1 \le k \le p$, and the matrices are symmetric."
INVERSES = f"{STANDING} The inverses in (8) exist for every model of size at most k."
STRICT = rf"{INVERSES} The boundary $\mathrm{{RIP}} = \Lambda$, where Theorem 3.1 has no value, is excluded."
BOUNDARY = (
    r"The hypothesis allows $\mathrm{RIP} = \Lambda$, where the bound divides by zero. With $\mathrm{RIP} < \Lambda$ "
    "the result holds."
)


def worst(value: Term) -> Term:
    """The supremum over all models M of size at most k."""
    return Sup(M, model, value)


# Proposition 3.1

largest_entry = norm_max(Sigma1 - Sigma2)
prop_3_1a = statement(
    "prop-3.1a",
    title="Proposition 3.1, matrices",
    assuming=standing,
    claim=worst(norm_op(Sigma1[M] - Sigma2[M])) <= k * largest_entry,
    reading=STANDING,
)
prop_3_1b = statement(
    "prop-3.1b",
    title="Proposition 3.1, vectors",
    assuming=[between(1, k, p)],
    claim=worst(norm(Gamma1[M] - Gamma2[M])) <= sqrt(k) * norm_inf(Gamma1 - Gamma2),
    reading=r"$1 \le k \le p$.",
)

largest_form = Sup(theta, in_sparse_ball(theta, k), abs(dot(theta, (Sigma1 - Sigma2) @ theta)))
largest_by_entries = Sup(theta, in_sparse_ball(theta, k), norm1(theta) ** 2 * largest_entry)
prop_3_1_quadratic = statement(
    "prop-3.1-quadratic",
    title="Proof of Proposition 3.1: RIP as a supremum of quadratic forms",
    assuming=standing,
    claim=And(Eq(rip, largest_form), largest_form <= largest_by_entries, largest_by_entries <= k * largest_entry),
    reading=STANDING,
)

# The strength of regression, (11)

S2 = define(
    "S2",
    [k, Sigma, Gamma],
    Sup(M, in_models(M, k), norm(beta(M, Sigma, Gamma))),
    text="S_{2,#1}(#2, #3)",
    doc="The strength of regression (11) in the Euclidean norm.",
)
S1 = define(
    "S1",
    [k, Sigma, Gamma],
    Sup(M, in_models(M, k), norm1(beta(M, Sigma, Gamma))),
    text="S_{1,#1}(#2, #3)",
    doc=r"The strength of regression (11) in the norm $\|\cdot\|_1$.",
)
strength = S2(k, Sigma2, Gamma2)

# Theorem 3.1

l2_bound = (d + rip * norm(beta2)) / (lam - rip)
thm_3_1 = statement(
    "thm-3.1",
    title="Theorem 3.1 (uniform L₂-consistency)",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=norm(error) <= l2_bound,
    reading=INVERSES,
    expect="ill-defined",
    erratum=BOUNDARY,
    repair="thm-3.1-repaired",
)
thm_3_1_repaired = statement(
    "thm-3.1-repaired",
    title=r"Theorem 3.1, with $\mathrm{RIP} < \Lambda$",
    assuming=[*standing, rip < lam, model],
    claim=norm(error) <= l2_bound,
    reading=STANDING,
)

# The steps of its proof

in_proof = [*standing, *inverses, rip < lam, model]
inverse1, inverse2 = inv(Sigma1[M]), inv(Sigma2[M])
from_sigma, from_gamma = (inverse1 - inverse2) @ Gamma1[M], inverse2 @ (Gamma1[M] - Gamma2[M])
Delta1, Delta2 = norm(from_sigma), norm(from_gamma)
thm_3_1_split = statement(
    "thm-3.1-split",
    title=r"Proof of Theorem 3.1: the split into $\Delta_1 + \Delta_2$",
    assuming=in_proof,
    claim=And(Eq(norm(error), norm(inverse1 @ Gamma1[M] - inverse2 @ Gamma2[M])), norm(error) <= Delta1 + Delta2),
    reading=STRICT,
)
thm_3_1_delta2 = statement(
    "thm-3.1-delta2",
    title="Proof of Theorem 3.1: the bound on Δ₂",
    assuming=in_proof,
    claim=And(Delta2 <= norm(Gamma1[M] - Gamma2[M]) / lam, norm(Gamma1[M] - Gamma2[M]) / lam <= d / lam),
    reading=STRICT,
)

defect = identity(card(M)) - inverse2 @ Sigma1[M]
Delta1_chain = [
    Delta1,
    norm(defect @ inverse1 @ Gamma1[M]),
    norm_op(defect) * norm(beta1),
    norm_op(Sigma1[M] - Sigma2[M]) / lam * norm(beta1),
    rip / lam * norm(beta1),
]
thm_3_1_delta1 = statement(
    "thm-3.1-delta1",
    title="Proof of Theorem 3.1: the bound on Δ₁",
    assuming=in_proof,
    claim=And(*(left <= right for left, right in pairwise(Delta1_chain))),
    reading=STRICT,
)
thm_3_1_combined = statement(
    "thm-3.1-combined",
    title="Proof of Theorem 3.1: the two bounds combined",
    assuming=in_proof,
    claim=norm(error) <= (d + rip * norm(beta1)) / lam,
    reading=STRICT,
)
thm_3_1_last = statement(
    "thm-3.1-last",
    title="Proof of Theorem 3.1: the last display",
    assuming=in_proof,
    claim=norm(error) <= (d + rip * norm(beta2)) / (lam - RIP(k, Sigma2)),
    reading=STRICT,
    expect="refuted",
    erratum=r"The denominator has $\mathrm{RIP}(k; \Sigma_2)$, which is never below $\Lambda(k; \Sigma_2)$. The "
    r"theorem itself has $\mathrm{RIP}(k, \Sigma_1 - \Sigma_2)$, which is clearly meant.",
    repair="thm-3.1-repaired",
)

# Corollary 3.1

entrywise = k * largest_entry
entrywise_bound = (sqrt(k) * norm_inf(Gamma1 - Gamma2) + entrywise * strength) / (lam - entrywise)
cor_3_1 = statement(
    "cor-3.1",
    title="Corollary 3.1",
    assuming=[*standing, *inverses, entrywise <= lam],
    claim=worst(norm(error)) <= entrywise_bound,
    reading=INVERSES,
    expect="ill-defined",
    erratum="The hypothesis allows equality, where the bound divides by zero. With < the result holds.",
    repair="cor-3.1-repaired",
)
cor_3_1_repaired = statement(
    "cor-3.1-repaired",
    title="Corollary 3.1, with a strict inequality",
    assuming=[*standing, entrywise < lam],
    claim=worst(norm(error)) <= entrywise_bound,
    reading=STANDING,
)

# Remark 3.1, which Remark 3.7 repeats. It speaks of random data, with the Σₙ and Γₙ of (6).

sizes = [n >= 1, k >= 1, k <= p]
lambda_n, strength_n = Lam(k, true_Sigma), S2(k, true_Sigma, true_Gamma)
explained = dot(target, true_Sigma[M] @ target)
response_size, total_response = average(E(Y(i, w) ** 2)), Sum(i, 1, n, E(Y(i, w) ** 2))
regular = [*sizes, moments, blocks_invertible(k, true_Sigma)]
REGULAR = r"The data have second moments, $1 \le k \le p$, and the targets exist for every model of size at most k."
rem_3_1_risk = statement(
    "rem-3.1-risk",
    title="Remark 3.1: the risk of the target, and its size",
    assuming=[n >= 1, card(M) >= 1, moments, invertible(true_Sigma[M])],
    claim=And(
        between(0, risk(target), response_size - explained),
        between(norm(target) ** 2 * lambda_min(true_Sigma[M]), explained, response_size),
    ),
    reading=r"The data have second moments and $\Sigma_n(M)$ is invertible. We supply a missing transpose.",
)
rem_3_1_s2 = statement(
    "rem-3.1-s2",
    title="Remarks 3.1 and 3.7: the bound on S₂",
    assuming=regular,
    claim=strength_n <= sqrt(1 / (n * lambda_n) * total_response),
    reading=REGULAR,
)
rem_3_1_s1 = statement(
    "rem-3.1-s1",
    title="Remark 3.1: the bound on S₁",
    assuming=regular,
    claim=S1(k, true_Sigma, true_Gamma) <= sqrt(k / (n * lambda_n) * total_response),
    reading=REGULAR,
)

# Theorem 3.2

thm_3_2 = statement(
    "thm-3.2",
    title="Theorem 3.2 (uniform L₁-consistency)",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=norm1(error) <= sqrt(card(M)) * l2_bound,
    reading=INVERSES,
    expect="ill-defined",
    erratum=BOUNDARY,
    repair="thm-3.2-repaired",
)
thm_3_2_repaired = statement(
    "thm-3.2-repaired",
    title=r"Theorem 3.2, with $\mathrm{RIP} < \Lambda$",
    assuming=[*standing, rip < lam, model],
    claim=norm1(error) <= sqrt(card(M)) * l2_bound,
    reading=STANDING,
)

# Theorem 3.3, with the linear term of (13)

linear_term = define(
    "linear_term",
    [M, A, g, Sigma, Gamma],
    inv(Sigma[M]) @ (g[M] - A[M] @ beta(M, Sigma, Gamma)),
    text="lin_#1(#2, #3; #4, #5)",
    doc=r"The linear approximation in (13) and (14) to $\beta(M; A, g) - \beta(M; \Sigma, \Gamma)$.",
)
linear = linear_term(M, Sigma1, Gamma1, Sigma2, Gamma2)
remainder = error - linear
uniform_bound = (d + rip * strength) / (lam - rip)

thm_3_3a = statement(
    "thm-3.3a",
    title="Theorem 3.3 (uniform linear representation), inequality (14)",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=norm(remainder) <= rip / lam * norm(error),
    reading=INVERSES,
)
thm_3_3b = statement(
    "thm-3.3b",
    title="Theorem 3.3 (uniform linear representation), inequality (15)",
    assuming=[*standing, *inverses, rip <= lam],
    claim=worst(norm(remainder)) <= rip / lam * uniform_bound,
    reading=INVERSES,
    expect="ill-defined",
    erratum=BOUNDARY,
    repair="thm-3.3b-repaired",
)
thm_3_3b_repaired = statement(
    "thm-3.3b-repaired",
    title=r"Inequality (15), with $\mathrm{RIP} < \Lambda$",
    assuming=[*standing, rip < lam],
    claim=worst(norm(remainder)) <= rip / lam * uniform_bound,
    reading=STANDING,
)
eq_17 = statement(
    "eq-17",
    title="Proof of Theorem 3.3: identity (17)",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=Eq((Sigma2[M] - Sigma1[M]) @ error, Sigma2[M] @ error - (Gamma1[M] - Sigma1[M] @ beta2)),
    reading=INVERSES,
)

# Remark 3.2

C_star = Inf(N, in_models(N, k), lambda_min(inv(Sigma2[N])))
exact_remainder = inv(Sigma2[M]) @ (Sigma1[M] - Sigma2[M]) @ error
rem_3_2 = statement(
    "rem-3.2",
    title="Remark 3.2 (matching lower bounds)",
    assuming=[*standing, *inverses, rip <= lam, model],
    claim=And(
        Eq(norm(remainder), norm(exact_remainder)),
        norm(exact_remainder) >= C_star * Lam(k, Sigma1 - Sigma2) * norm(error),
        Eq(C_star, 1 / RIP(k, Sigma2)),
    ),
    reading=f"{INVERSES} The remark is read under the hypothesis of Theorem 3.3.",
)

# Remark 3.3

u, v = variables("u v", Vec(p))
delta = Var("delta")
rem_3_3 = statement(
    "rem-3.3",
    title="Remark 3.3: a small relative distance gives comparable norms",
    assuming=[norm(u - v) <= delta * norm(u)],
    claim=between((1 - delta) * norm(u), norm(v), (1 + delta) * norm(u)),
)

half_gap = [*standing, *inverses, rip <= lam / 2, model]
eq_18 = statement(
    "eq-18",
    title="Inequality (18): the error is the linear term, up to a factor of 2",
    assuming=half_gap,
    claim=between(norm(linear) / 2, norm(error), 2 * norm(linear)),
    reading=INVERSES,
    note="The constant 1/2 can be raised to 2/3: see eq-18-sharp.",
)
eq_18_sharp = statement(
    "eq-18-sharp",
    title="Inequality (18), with the best constants 2/3 and 2",
    assuming=half_gap,
    claim=between(2 * norm(linear) / 3, norm(error), 2 * norm(linear)),
    reading=INVERSES,
    note="The paper prints 1/2 for 2/3. That neither constant can be improved is eq-18-attained.",
)
eq_18_attained = statement(
    "eq-18-attained",
    title=r"The constants 2/3 and 2 in (18) are attained, by $\Sigma_1 = (3/2) I$ and $\Sigma_1 = (1/2) I$",
    assuming=[
        between(1, k, p),
        model,
        Eq(Sigma2, identity(p)),
        Eq(Sigma1, c * identity(p)),
        Eq(2 * c, 1) | Eq(2 * c, 3),
    ],
    claim=And(rip <= lam / 2, Eq(norm(error), norm(linear) / c)),
)

# Remark 3.4 prints no formula. With the whitened error for RIP/Λ, (14) fails in the Euclidean norm. It holds in the
# norm ‖Σ₂(M)^(1/2) ·‖₂, and so does the counterpart of Theorem 3.1.

whitener = inv(matrix_sqrt(Sigma[M]))
whitened_error = define(
    "whitened_error",
    [k, A, Sigma],
    Sup(M, in_models(M, k), norm_op(whitener @ A[M] @ whitener - identity(card(M)))),
    text="ρ(#1; #2, #3)",
    doc="The alternative to RIP in Remark 3.4: how far the blocks of A are from I, once those of Σ are made I.",
)
rho, root = whitened_error(k, Sigma1, Sigma2), matrix_sqrt(Sigma2[M])
whitenable = [*standing, blocks_invertible(k, Sigma1), lam > 0]
WHITENABLE = (
    rf"{STANDING} The inverses in (8) exist for Σ₁. $\Lambda > 0$ gives those of Σ₂, and the roots of its blocks."
)

rem_3_4 = statement(
    "rem-3.4",
    title="Remark 3.4 (an alternative to RIP), read in the Euclidean norm",
    assuming=[*standing, *inverses, rip < lam, model],
    claim=norm(remainder) <= rho * norm(error),
    reading=f"{INVERSES} The remark gives no formula. We read it as (14), with the whitened error in place of "
    r"$\mathrm{RIP}/\Lambda$ and with $\mathrm{RIP} < \Lambda$.",
    expect="refuted",
    erratum=r"The whitened error can replace $\mathrm{RIP}/\Lambda$ once lengths are whitened too, by "
    r"$\Sigma_2(M)^{1/2}$, and in that sense the remark is right. Euclidean lengths cost the root of a condition "
    "number (rem-3.4-euclidean).",
    repair="rem-3.4-repaired",
)
rem_3_4_repaired = statement(
    "rem-3.4-repaired",
    title="Remark 3.4: inequality (14) in the whitened norm",
    assuming=[*whitenable, model],
    claim=norm(root @ remainder) <= rho * norm(root @ error),
    reading=WHITENABLE,
    note=r"Only $\Lambda > 0$ is needed, not $\mathrm{RIP} < \Lambda$.",
)
rem_3_4_euclidean = statement(
    "rem-3.4-euclidean",
    title="Remark 3.4: inequality (14) in the Euclidean norm, with the root of a condition number",
    assuming=[*whitenable, model],
    claim=norm(remainder) <= sqrt(RIP(k, Sigma2) / lam) * rho * norm(error),
    reading=WHITENABLE,
)
rem_3_4_error = statement(
    "rem-3.4-error",
    title="Remark 3.4: Theorem 3.1 in the whitened norm",
    assuming=[*whitenable, rho < 1, model],
    claim=norm(root @ error) <= (norm(inv(root) @ (Gamma1 - Gamma2)[M]) + rho * norm(root @ beta2)) / (1 - rho),
    reading=rf"{WHITENABLE} The condition $\rho < 1$ takes the place of $\mathrm{{RIP}} < \Lambda$.",
)
