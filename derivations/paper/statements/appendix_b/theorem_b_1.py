"""Theorem B.1: moments and tails of the sum of a centred causal process, and the steps (31) to (40) of its proof.

Both bounds fail at n = 1, where log n = 0 removes the second term. The moment bound (30) also fails for large n: its
first term has the ψ_α norm where the proof, and the tail bound, have the 2-norm, which can be 2^(1/α) times larger.
With the 2-norm and n ≥ 2 both hold, with the printed B_ν.
"""

from derivations.library.conditioning import version
from derivations.library.coupling import future, past, recent
from derivations.library.events import Pr
from derivations.library.expectation import integrable
from derivations.library.lebesgue import lp, lp_at_most
from derivations.library.measurability import Measurable
from derivations.paper.statements.appendix_b.lemma_b_2 import L, level_count, weight
from derivations.paper.statements.section_4.theorem_4_1 import T1
from derivations.paper.statements.section_5.constants import B_star
from derivations.paper.statements.section_5.dependence import (
    CAUSAL,
    B_nu,
    Omega_n,
    adjusted,
    centred,
    change,
    delta,
    heavy_term,
    is_causal,
    is_finite,
    psi,
    s_exponent,
)
from derivations.paper.statements.symbols import C, F, P, Z, alpha, ell, i, j, k, m, n, nu, t, w
from derivations.tactics import statement
from derivations.terms import EULER, PI, And, Eq, ForAll, If, Min, Ne, Sum, between, define, exp, floor, log, sqrt
from derivations.trusted.terms.core import HALF, INT, REAL, Fun, Lambda, Like, Term, Var, number
from derivations.trusted.terms.probability import coarser

p = Var("p")

centred_process = [is_causal(), centred(P, n, Z), alpha > 0, nu > 0, is_finite(psi())]
total = Sum(i, 1, n, Z(i, w))


def moment_bound(leading: Term) -> Term:
    """The right side of (30), with this norm in its first term."""
    return sqrt(p * n) * leading * B_nu(nu) + C * psi() * heavy_term(alpha, p)


tail_threshold = EULER * sqrt(t * n) * adjusted(2) * B_nu(nu) + C * psi() * heavy_term(alpha, t)

thm_b_1_moment = statement(
    "thm-b.1-moment",
    title="Moments of a dependent sum",
    assuming=[*centred_process, p >= 2],
    claim=lp(p, total) <= moment_bound(psi()),
    constants={C: [alpha]},
    reading=CAUSAL,
    expect="refuted",
    erratum=r"The first term has the $\psi_\alpha$ norm, which can be $2^{1/\alpha}$ times smaller than the 2-norm "
    r"that the proof gives, so for $\alpha = 1/10$ and $\nu = 4$ the bound fails for fair coins and all large n. For "
    r"$n \ge 2$ it holds with the 2-norm, and also as printed if $\alpha \ge 1/4$.",
    repair="thm-b.1-moment-repaired",
)
thm_b_1_moment_repaired = statement(
    "thm-b.1-moment-repaired",
    title=r"Moments of a dependent sum, for $n \ge 2$ and with the 2-norm in the first term",
    assuming=[n >= 2, *centred_process, p >= 2],
    claim=lp_at_most(p, total, moment_bound(adjusted(2))),
    constants={C: [alpha]},
    reading=CAUSAL,
)
thm_b_1_moment_as_printed = statement(
    "thm-b.1-moment-as-printed",
    title=r"The printed (30), for $n \ge 2$ and $\alpha \ge 1/4$",
    assuming=[n >= 2, *centred_process, alpha >= number(1, 4), p >= 2],
    claim=lp_at_most(p, total, moment_bound(psi())),
    constants={C: [alpha]},
    reading=CAUSAL,
)
thm_b_1_tail = statement(
    "thm-b.1-tail",
    title="The tail of a dependent sum",
    assuming=[*centred_process, t >= 0],
    claim=Pr(abs(total) >= tail_threshold) <= 8 * exp(-t),
    constants={C: [alpha]},
    reading=CAUSAL,
    expect="refuted",
    erratum=r"At $n = 1$ the factor $\log n$ removes the second term, and one rare observation breaks the Gaussian "
    r"tail that is left. For $n \ge 2$ the bound holds, with > for ≥ in case the process is 0.",
    repair="thm-b.1-tail-repaired",
)
thm_b_1_tail_repaired = statement(
    "thm-b.1-tail-repaired",
    title=r"The tail of a dependent sum, for $n \ge 2$",
    assuming=[n >= 2, *centred_process, t >= 0],
    claim=Pr(abs(total) > tail_threshold) <= 8 * exp(-t),
    constants={C: [alpha]},
    reading=CAUSAL,
    note=r"The event has > for $\ge$, which matters only for a process that is 0.",
)
thm_b_1_constant = statement(
    "thm-b.1-constant",
    title=r"The printed $B_\nu$ is at least 20 times the constant that Theorem B.1 needs",
    assuming=[nu > 0],
    claim=20 * B_star(nu) <= B_nu(nu),
)

# The decomposition (31). The levels start at ξ₀ = 1, so its first term must be S_{n,1}.

block_length = define(
    "block_length",
    [n, ell],
    If(ell < level_count(n), 2**ell, n),
    text="ξ_#2^{(#1)}",
    doc=r"$\xi_\ell$, the length of the blocks at level ℓ in the proof of Theorem B.1.",
)


def xi(level: Like) -> Term:
    """ξ_ℓ, as an integer."""
    return floor(block_length(n, level))


def approximation(time: Like, lag: Like) -> Term:
    """Z_i^(m), the conditional expectation of Z_i given the innovations from i - m to i."""
    return recent(P, F, Z(time), time, lag)(w)


def partial_sum(lag: Like) -> Term:
    """S_{n,m}, the sum of the Z_i^(m)."""
    return Sum(i, 1, n, approximation(i, lag))


third_term = Sum(ell, 1, L, partial_sum(xi(ell)) - partial_sum(xi(ell - 1)))
ALMOST_SURELY = f"The equation is asked to hold almost surely. {CAUSAL}"


def decomposition(first_lag: int) -> Term:
    return Eq(Pr(Ne(total, partial_sum(first_lag) + (total - partial_sum(n)) + third_term)), 0)


eq_31 = statement(
    "eq-31",
    title="The decomposition of the sum into three terms",
    assuming=centred_process,
    claim=decomposition(0),
    reading=ALMOST_SURELY,
    expect="refuted",
    erratum=r"Since $\xi_0 = 1$, the third term is $S_{n,n} - S_{n,1}$, and the three terms leave out "
    "$S_{n,1} - S_{n,0}$. The first term should be $S_{n,1}$, whose summands are not independent but 1-dependent.",
    repair="eq-31-repaired",
)
eq_31_repaired = statement(
    "eq-31-repaired",
    title="The decomposition of the sum, with $S_{n,1}$ as its first term",
    assuming=centred_process,
    claim=decomposition(1),
    reading=ALMOST_SURELY,
)

# The term I, (32)

first_bound = sqrt(6 * p * n) * adjusted(2) + C * psi() * p ** (1 / T1(alpha)) * log(n) ** (1 / alpha)
eq_32 = statement(
    "eq-32",
    title="The bound on the term I",
    assuming=[*centred_process, p >= 1],
    claim=lp(p, partial_sum(0)) <= first_bound,
    constants={C: [alpha]},
    reading=CAUSAL,
    expect="refuted",
    erratum=r"At $n = 1$ the factor $\log n$ removes the second term, and the first does not bound the higher moments "
    r"of a rare event. The bound holds for $n \ge 2$.",
    repair="eq-32-repaired",
)
eq_32_repaired = statement(
    "eq-32-repaired",
    title=r"The bound on the term I, for $n \ge 2$",
    assuming=[n >= 2, *centred_process, p >= 1],
    claim=lp_at_most(p, partial_sum(0), first_bound),
    constants={C: [alpha]},
    reading=CAUSAL,
)

# The term II, (33) to (35). The filtration in (33) must run backwards in time.


def increment(time: Like, lag: Term) -> Term:
    """Z_i^(m) - Z_i^(m-1)."""
    return approximation(time, lag) - approximation(time, lag - 1)


one_step = [*centred_process, m >= 0, between(1, k, n)]
reversed_difference = increment(n - k + 1, m + 1)
conditioned_change = recent(P, F, Lambda(w, change(k, m + 1)), k, m + 1)(w)
FACTOR = "The factors that the two sides share are left out."

eq_33 = statement(
    "eq-33",
    title="The increments at one lag are martingale differences",
    assuming=one_step,
    claim=version(past(k - 1 - m - 1), reversed_difference, 0),
    reading=r"The printed $\mathcal{G}_{k,m+1}$ repeats its first innovation. Since it is called non-decreasing in k, "
    r"it is read as $\sigma(\varepsilon_{k-m-1}, \varepsilon_{k-m-2}, \dots)$. "
    f"{CAUSAL}",
    expect="refuted",
    erratum="The differences are taken in reversed time, so the filtration must be reversed too: "
    r"$\mathcal{G}_{k,m+1} = \sigma(\varepsilon_j : j \ge n - k - m)$.",
    repair="eq-33-repaired",
)
eq_33_repaired = statement(
    "eq-33-repaired",
    title="The increments at one lag are martingale differences in reversed time",
    assuming=one_step,
    claim=And(
        coarser(future(n - (k - 1) - m), future(n - k - m)),
        Measurable(w, future(n - k - m), reversed_difference),
        version(future(n - (k - 1) - m), reversed_difference, 0),
    ),
    reading=CAUSAL,
)
eq_34 = statement(
    "eq-34",
    title="The norm of one increment",
    assuming=[*one_step, p >= 2],
    claim=And(Eq(lp(p, increment(k, m + 1)), lp(p, conditioned_change)), lp(p, conditioned_change) <= delta(m + 1, p)),
    reading=CAUSAL,
)
eq_35 = statement(
    "eq-35",
    title="The bound on the term II",
    assuming=[*centred_process, p >= 2],
    claim=lp_at_most(p, total - partial_sum(n), psi() * sqrt(n) * p ** (HALF + 1 / alpha) / (n + 2) ** nu),
    reading=f"This is the inequality in (35), without the equation that follows it. {CAUSAL}",
)
eq_35_last = statement(
    "eq-35-last",
    title="The last equality of (35)",
    assuming=[n >= 1, nu > 0],
    claim=Eq(sqrt(n) / (n + 2) ** nu, n ** (HALF - nu)),
    reading=FACTOR,
    expect="refuted",
    erratum=r"The sign = stands for $\le$, which is all that the proof needs.",
    repair="eq-35-last-repaired",
)
eq_35_last_repaired = statement(
    "eq-35-last-repaired",
    title="The last step of (35), as an inequality",
    assuming=[n >= 1, nu > 0],
    claim=sqrt(n) / (n + 2) ** nu <= n ** (HALF - nu),
)

# The term III, (36) to (40). (38) and (39) use ξ_(ℓ-1) ≥ ξ_ℓ/2, but at the last level ξ_L = n can be nearly
# 4 ξ_(L-1), so they need 4^ν for 2^ν. (37) and the conclusion (40) hold as printed.

lag = Var("t", INT)
one_level = [*centred_process, between(1, ell, L)]
one_stretch = [*one_level, i >= 1, i < j, j <= n, p >= 2]
length, before = xi(ell), xi(ell - 1)
summand = approximation(k, length) - approximation(k, before)
LAST_LEVEL = (
    r"The step uses $\xi_{\ell-1} \ge \xi_\ell/2$, but at the last level $\xi_L = n$ can be nearly four times "
    r"$\xi_{L-1}$. "
)


def M(last: Like) -> Term:
    """M_{last,ℓ}."""
    return Sum(k, 1, last, summand)


in_odd_block = k - 2 * length * floor((k - 1) / (2 * length)) <= length
odd_blocks = Sum(k, 1, n, If(in_odd_block, summand, 0))
last_block, block_start = floor(n / (2 * length)), 2 * length * i
eq_36 = statement(
    "eq-36",
    title=r"$A_{n,\ell}$ as a sum of blocks",
    assuming=[*one_level, ForAll(i, integrable(Z(i, w)))],
    claim=Eq(Pr(Ne(odd_blocks, Sum(i, 1, last_block, M(block_start + length) - M(block_start)))), 0),
    reading=f"The process goes on beyond n, where the right side may need it. {ALMOST_SURELY}",
    expect="refuted",
    erratum="The first block has $i = 0$ and is left out, and the last one may run past n. With i from 0 and the "
    "blocks cut off at n, the equation holds.",
    repair="eq-36-repaired",
)
repaired_block = M(Min(block_start + length, n)) - M(block_start)
eq_36_repaired = statement(
    "eq-36-repaired",
    title=r"$A_{n,\ell}$ as a sum of blocks, from $i = 0$ and cut off at n",
    assuming=one_level,
    claim=Eq(Pr(Ne(odd_blocks, Sum(i, 0, last_block, repaired_block))), 0),
    reading=ALMOST_SURELY,
)

one_lag = Sum(k, i + 1, j, increment(k, lag))
eq_37 = statement(
    "eq-37",
    title="The triangle inequality over the lags of one level",
    assuming=one_stretch,
    claim=lp_at_most(p, M(j) - M(i), Sum(lag, 1 + before, length, lp(p, one_lag))),
    reading=CAUSAL,
)

this_block, previous_block = block_length(n, ell), block_length(n, ell - 1)
xi_halving = statement(
    "xi-halving",
    title="Each block is at least half as long as the next",
    assuming=[n >= 1, between(1, ell, L)],
    claim=previous_block >= this_block / 2,
    expect="refuted",
    erratum=r"At the top level $\xi_L = n$ and $\xi_{L-1} = 2^{L-1}$, so this fails there whenever n is not a power "
    "of 2, and the proof needs that level. It holds with 4 for 2, which changes only constants.",
    repair="xi-halving-repaired",
)
xi_halving_repaired = statement(
    "xi-halving-repaired",
    title="Each block is at least a quarter as long as the next",
    assuming=[n >= 1, between(1, ell, L)],
    claim=previous_block >= this_block / 4,
)


def stretch_bound(base: int) -> Term:
    return base**nu * adjusted(p) * sqrt(p) * sqrt(j - i) * length**-nu


eq_38 = statement(
    "eq-38",
    title="The moments of a stretch of one level",
    assuming=one_stretch,
    claim=lp(p, M(j) - M(i)) <= stretch_bound(2),
    reading=CAUSAL,
    expect="refuted",
    erratum=rf"{LAST_LEVEL}The bound holds with $4^\nu$ for $2^\nu$, and the conclusion (40) is not affected.",
    repair="eq-38-repaired",
)
eq_38_repaired = statement(
    "eq-38-repaired",
    title=r"The moments of a stretch of one level, with $4^\nu$",
    assuming=one_stretch,
    claim=lp_at_most(p, M(j) - M(i), stretch_bound(4)),
    reading=CAUSAL,
)
eq_38_last = statement(
    "eq-38-last",
    title="The last inequality of (38)",
    assuming=[n >= 1, between(1, ell, L), nu > 0],
    claim=(2 + previous_block) ** -nu <= 2**nu * this_block**-nu,
    reading=FACTOR,
    expect="refuted",
    erratum=r"It fails at the top level once $n > 2^L + 4$, since $\xi_L = n$. It holds with $4^\nu$ for $2^\nu$.",
    repair="eq-38-last-repaired",
)
eq_38_last_repaired = statement(
    "eq-38-last-repaired",
    title=r"The last inequality of (38), with $4^\nu$",
    assuming=[n >= 1, between(1, ell, L), nu > 0],
    claim=(2 + previous_block) ** -nu <= 4**nu * this_block**-nu,
)


def level_bound(base: int, constant: Term = C) -> Term:
    second = constant * psi() * p ** (1 / T1(s_exponent(alpha))) * log(n) ** (1 / s_exponent(alpha)) * sqrt(length)
    return 2 * base**nu / length**nu * (adjusted(2) * sqrt(6 * p * n) + second)


eq_39 = statement(
    "eq-39",
    title="The moments of one level",
    assuming=[*one_level, p >= 2],
    claim=lp(p, M(n)) <= level_bound(2),
    constants={C: [alpha]},
    reading=CAUSAL,
    expect="refuted",
    erratum=r"The bound inherits the factor $2^\nu$ of (38), which is too small at the last level, and no $C_\alpha$ "
    r"makes up for it when ν is large. It holds with $4^\nu$, and the conclusion (40) is not affected.",
    repair="eq-39-repaired",
)
eq_39_repaired = statement(
    "eq-39-repaired",
    title=r"The moments of one level, with $4^\nu$",
    assuming=[*one_level, p >= 2],
    claim=lp_at_most(p, M(n), level_bound(4)),
    constants={C: [alpha]},
    reading=CAUSAL,
)

a = Var("a", Fun(INT, REAL))
lambda_sum = statement(
    "lambda-sum",
    title="The weights are positive and sum to less than 1",
    assuming=[n >= 1],
    claim=And(ForAll(j, between(1, j, L), weight(j) > 0), Sum(ell, 1, L, weight(ell)) < 1),
)
weighted_power = statement(
    "weighted-power",
    title="A power of a sum, by weighted powers of its terms",
    assuming=[n >= 1, p >= 2],
    claim=abs(Sum(ell, 1, L, a(ell))) ** p <= Sum(ell, 1, L, abs(a(ell)) ** p / weight(ell) ** p),
)

third_factor = 5 * PI**3 * 2**2 / (3 * sqrt(3))
eq_40 = statement(
    "eq-40",
    title="The bound on the term III",
    assuming=[*centred_process, p >= 2],
    claim=lp_at_most(
        p,
        Sum(ell, 1, L, M(n)),
        third_factor * (2**nu * adjusted(2) * sqrt(6 * p * n) / nu**3 + C * psi() * heavy_term(alpha, p)),
    ),
    constants={C: [alpha]},
    reading=CAUSAL,
)

# The end of the proof

s_compare = statement(
    "s-compare",
    title=r"The exponents $s(\alpha)$ and T₁ compared",
    assuming=[alpha > 0, p >= 2],
    claim=And(
        s_exponent(alpha) <= alpha,
        T1(s_exponent(alpha)) <= T1(alpha),
        p ** (1 / s_exponent(alpha)) <= p ** (1 / T1(s_exponent(alpha))),
    ),
)
omega_lower = statement(
    "omega-lower",
    title=r"A lower bound on $\Omega_n(\nu)$",
    assuming=[n >= 1, nu > 0],
    claim=Omega_n(n, nu) >= n ** (HALF - nu),
    expect="refuted",
    erratum=r"At $n = 1$ and $\nu = 1/2$ the factor $\log_2 n$ makes $\Omega_n(\nu)$ zero. The bound holds for "
    r"$n \ge 2$.",
    repair="omega-lower-repaired",
)
omega_lower_repaired = statement(
    "omega-lower-repaired",
    title=r"A lower bound on $\Omega_n(\nu)$, for $n \ge 2$",
    assuming=[n >= 2, nu > 0],
    claim=Omega_n(n, nu) >= n ** (HALF - nu),
)
