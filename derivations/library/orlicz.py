"""The ψ_α quasi-norms, for every α > 0. A bound K on the norm says exactly that E exp((|X|/K)^α) ≤ 2."""

from derivations.library.decay import power_below_exp
from derivations.library.events import Pr, markov
from derivations.library.expectation import LINEARITY, E, P, integrable, integrable_if_dominated, mean_le_mean, random
from derivations.library.measurability import X, Y, m, measurable_if_equal, w
from derivations.library.monotone_limits import monotone_convergence
from derivations.library.order import two_products
from derivations.library.powers import exp_above_tangent, exp_le_exp, exp_lt_exp
from derivations.library.suprema import bounded_by, inf_le, le_inf, le_sup, sup_le
from derivations.tactics import Proof, equals, evident, le, lemma, rewriting
from derivations.terms import (
    EULER,
    INT,
    TRUE,
    And,
    Bounded,
    Eq,
    Exists,
    ForAll,
    Implies,
    Inf,
    Lambda,
    Sup,
    Term,
    Var,
    ceil,
    define,
    exp,
    log,
    variables,
)
from derivations.trusted.terms.core import Like

alpha, K, L, C, B, r, t, x = variables("alpha K L C B r t x")
N = Var("N", INT)


def growth(value: Term, scale: Term, order: Term = alpha) -> Term:
    return exp(abs(value) ** order / scale**order)


def moderate(value: Term, scale: Term, order: Term = alpha) -> Term:
    """The condition under the infimum that defines the norm."""
    return And(integrable(growth(value, scale, order)), E(growth(value, scale, order)) <= 2)


psi_norm = define(
    "psi_norm",
    [P, alpha, X],
    Inf(C, (C > 0) & moderate(X(w), C), C),
    text="‖#3‖_{ψ_#2«, #1»}",
    latex=r"\lVert #3\rVert_{\psi_{#2}«,#1»}",
    doc="The least C > 0 with E exp(|X|^α/C^α) ≤ 2. It has a value when it is finite.",
)
PSI_AT_MOST = define(
    "psi_at_most",
    [P, alpha, X, K],
    And(alpha > 0, random(X(w)), Exists(C, (C > 0) & moderate(X(w), C)), psi_norm(P, alpha, X) <= K),
    text="‖#3‖_{ψ_#2«, #1»} is at most #4",
    latex=r"\lVert #3\rVert_{\psi_{#2}«,#1»}\text{ is at most }#4",
    doc="X is a random variable whose ψ_α norm is finite and at most K.",
)


def psi_at_most(value: Like, bound: Like, order: Like = alpha) -> Term:
    """A term in the outcome `w` has a ψ norm of this order, under the measure `P`, of at most `bound`."""
    return PSI_AT_MOST(P, order, Lambda(w, value), bound)


positive, admitted = [alpha > 0, K > 0], Lambda(C, (C > 0) & moderate(X(w), C))


@lemma(assuming=[alpha > 0, Exists(C, admitted(C))], claim=psi_norm.defined(P, alpha, X))
def psi_norm_defined_if_finite(proof: Proof) -> None:
    proof.use(bounded_by(where=admitted, f=Lambda(C, -C), y=0))


psi_bound_has_value = evident(
    "psi_bound_has_value", claim=PSI_AT_MOST.defined(P, alpha, X, K), by=psi_norm_defined_if_finite, use="auto"
)


@lemma(
    assuming=[*positive, random(X(w)), integrable(Y(w)), E(Y(w)) <= 2, ForAll(w, growth(X(w), K) <= Y(w))],
    claim=moderate(X(w), K),
)
def moderate_if_dominated(proof: Proof) -> None:
    proof.use(integrable_if_dominated(X=Lambda(w, growth(X(w), K)), Y=Y))
    proof.use(mean_le_mean(X=Lambda(w, growth(X(w), K)), Y=Y))


@lemma(assuming=[*positive, random(X(w)), moderate(X(w), K)], claim=psi_at_most(X(w), K))
def psi_if_moderate(proof: Proof) -> None:
    with proof.show(Exists(C, admitted(C))):
        proof.witness(K)
    proof.use(bounded_by(where=admitted, f=Lambda(C, -C), y=0))
    proof.have(psi_norm(P, alpha, X) <= K, by=[psi_norm, inf_le(where=admitted, f=Lambda(C, C), t=K)])


psi_if_dominated = evident(
    "psi_if_dominated",
    assuming=moderate_if_dominated.assuming,
    claim=psi_at_most(X(w), K),
    by=[moderate_if_dominated(X=X, Y=Y, K=K), psi_if_moderate(X=X, K=K)],
)


@lemma(
    assuming=[*positive, B >= 0, B**alpha / K**alpha <= log(2), random(X(w)), ForAll(w, abs(X(w)) <= B)],
    claim=psi_at_most(X(w), K),
)
def psi_if_bounded(proof: Proof) -> None:
    with proof.show(growth(X(w), K) <= 2, for_all=[w]):
        proof.have(abs(X(w)) ** alpha <= B**alpha, abs(X(w)) ** alpha / K**alpha <= B**alpha / K**alpha)
        proof.use(exp_le_exp(abs(X(w)) ** alpha / K**alpha, log(2)))
    proof.use(psi_if_dominated(Y=Lambda(w, 2)))


@lemma(assuming=[*positive, psi_at_most(X(w), K), L > K], claim=moderate(X(w), L))
def moderate_above_norm(proof: Proof) -> None:
    with proof.show(Exists(C, admitted(C), C <= L)) as smaller:
        proof.suppose_not()
        with proof.show(L <= B, for_all=[B], assuming=[admitted(B)]):
            proof.have(Implies(B <= L, smaller.formula))
        proof.have(psi_norm(P, alpha, X) >= L, by=[psi_norm, le_inf(where=admitted, f=Lambda(C, C), y=L)])
    proof.obtain(C, smaller)
    with proof.show(growth(X(w), L) <= growth(X(w), C), for_all=[w]):
        proof.have(C**alpha <= L**alpha, abs(X(w)) ** alpha / L**alpha <= abs(X(w)) ** alpha / C**alpha)
    proof.use(moderate_if_dominated(K=L, Y=Lambda(w, growth(X(w), C))))


def _short_of(value: Term, index: Term) -> Term:
    return exp(value - value / (index + 1))


@lemma(
    assuming=[x >= 0],
    claim=And(
        ForAll(m, m >= 1, _short_of(x, m) <= _short_of(x, m + 1)),
        Bounded(m, m >= 1, _short_of(x, m)),
        Eq(exp(x), Sup(m, m >= 1, _short_of(x, m))),
    ),
)
def exp_from_below(proof: Proof) -> None:
    terms = {"where": Lambda(m, m >= 1), "f": Lambda(m, _short_of(x, m))}
    with proof.show(
        (_short_of(x, m) <= _short_of(x, m + 1)) & (_short_of(x, m) <= exp(x)), for_all=[m], assuming=[m >= 1]
    ):
        proof.have(x / (m + 2) <= x / (m + 1))
        proof.use(exp_le_exp(x - x / (m + 1), x - x / (m + 2)))
        proof.use(exp_le_exp(x - x / (m + 1), x))
    proof.use(bounded_by(**terms, y=exp(x)))
    proof.use(sup_le(**terms, y=exp(x)))
    gap = proof.let("gap", exp(x) - Sup(m, m >= 1, _short_of(x, m)))
    with proof.show(gap <= 0):
        proof.suppose_not()
        far = proof.let("far", ceil(x * exp(x) / gap) + 1)
        proof.have(far >= 1, x * exp(x) / gap < far + 1, x * exp(x) < gap * (far + 1), x * exp(x) / (far + 1) < gap)
        proof.use(le_sup(**terms, t=far))
        proof.have(exp(x) * (1 - x / (far + 1)) <= exp(x) * exp(-x / (far + 1)), by=exp_above_tangent(-x / (far + 1)))


@lemma(assuming=[*positive, psi_at_most(X(w), K)], claim=moderate(X(w), K))
def moderate_at_norm(proof: Proof) -> None:
    """The infimum that defines the norm is attained."""
    size = abs(X(w)) ** alpha / K**alpha
    nearly = _short_of(size, N)
    with proof.show(integrable(nearly) & (E(nearly) <= 2), for_all=[N], assuming=[N >= 1]):
        share = proof.let("share", 1 - 1 / (N + 1))
        proof.have(share > 0, share < 1, -1 / alpha < 0, log(share) < 0, -log(share) / alpha > 0)
        proof.use(exp_lt_exp(0, -log(share) / alpha))
        proof.have(share ** (-1 / alpha) > 1)
        proof.use(moderate_above_norm(L=K * share ** (-1 / alpha)))
        proof.have(Eq(Lambda(w, nearly), Lambda(w, growth(X(w), K * share ** (-1 / alpha)))))
    with proof.show(Lambda(x, exp_from_below.claim)(size), for_all=[w]):
        proof.use(exp_from_below(x=size))
    proof.use(monotone_convergence(X=Lambda(w, growth(X(w), K)), Z=Lambda([N, w], nearly), c=2))


@lemma(assuming=positive, claim=Eq(PSI_AT_MOST(P, alpha, X, K), random(X(w)) & moderate(X(w), K)), use="computable")
def psi_at_most_form(proof: Proof) -> None:
    with proof.case(psi_at_most(X(w), K)):
        proof.use(moderate_at_norm)
    with proof.case(random(X(w)), moderate(X(w), K)):
        proof.use(psi_if_moderate)


@lemma(assuming=[*positive, psi_at_most(X(w), K), t >= 0], claim=Pr(abs(X(w)) >= t) <= 2 * exp(-(t**alpha) / K**alpha))
def sub_weibull_tail(proof: Proof) -> None:
    proof.use(moderate_at_norm)
    level = exp(t**alpha / K**alpha)
    with proof.show(growth(X(w), K) >= level, for_all=[w], assuming=[abs(X(w)) >= t]):
        proof.have(t**alpha <= abs(X(w)) ** alpha, t**alpha / K**alpha <= abs(X(w)) ** alpha / K**alpha)
    proof.use(markov(X=Lambda(w, growth(X(w), K)), t=level, A=Lambda(w, abs(X(w)) >= t)))
    proof.have(E(growth(X(w), K)) / level <= 2 / level)


second_moment_factor = (2 / (EULER * alpha)) ** (2 / alpha)


@lemma(
    assuming=[*positive, psi_at_most(X(w), K)],
    claim=And(integrable(X(w) ** 2), E(X(w) ** 2) <= 2 * second_moment_factor * K**2),
    use="forward",
)
def psi_second_moment(proof: Proof) -> None:
    proof.use(moderate_at_norm)
    above = second_moment_factor * K**2 * growth(X(w), K)
    with proof.show(X(w) ** 2 <= above, for_all=[w]):
        proof.use(power_below_exp(x=abs(X(w)) ** alpha / K**alpha, q=2 / alpha))
        proof.have(K**2 * (abs(X(w)) ** 2 / K**2) <= K**2 * (second_moment_factor * growth(X(w), K)))
    proof.use(integrable_if_dominated(X=Lambda(w, X(w) ** 2), Y=Lambda(w, above)))
    proof.calc(
        E(X(w) ** 2),
        le(E(above)),
        equals(second_moment_factor * K**2 * E(growth(X(w), K)), by=LINEARITY),
        le(second_moment_factor * K**2 * 2),
    )


@lemma(
    assuming=[*positive, psi_at_most(Y(w), K), random(X(w)), ForAll(w, abs(X(w)) <= abs(Y(w)))],
    claim=psi_at_most(X(w), K),
)
def psi_if_smaller(proof: Proof) -> None:
    proof.use(moderate_at_norm(X=Y))
    with proof.show(growth(X(w), K) <= growth(Y(w), K), for_all=[w]):
        proof.have(abs(X(w)) ** alpha <= abs(Y(w)) ** alpha)
        proof.have(abs(X(w)) ** alpha / K**alpha <= abs(Y(w)) ** alpha / K**alpha)
    proof.use(psi_if_dominated(Y=Lambda(w, growth(Y(w), K))))


@lemma(
    assuming=[*positive, L > 0, psi_at_most(X(w), K), psi_at_most(Y(w), L)],
    claim=psi_at_most(X(w) * Y(w), K * L, alpha / 2),
)
def psi_product(proof: Proof) -> None:
    proof.use(moderate_at_norm(X=X))
    proof.use(moderate_at_norm(X=Y, K=L))
    mean = growth(X(w), K) / 2 + growth(Y(w), L) / 2
    with proof.show(growth(X(w) * Y(w), K * L, alpha / 2) <= mean, for_all=[w]):
        first, second = (abs(X(w)) / K) ** (alpha / 2), (abs(Y(w)) / L) ** (alpha / 2)
        proof.use(two_products(a=first, b=second))
        proof.use(exp_le_exp(first * second, first**2 / 2 + second**2 / 2))
        proof.use(two_products(a=exp(first**2 / 2), b=exp(second**2 / 2)))
    proof.have(E(mean) <= 2, by=LINEARITY)
    proof.use(psi_if_dominated(X=Lambda(w, X(w) * Y(w)), Y=Lambda(w, mean), K=K * L, alpha=alpha / 2))


@lemma(
    assuming=[alpha > 0, ForAll(w, Eq(X(w), 0))],
    claim=psi_norm.defined(P, alpha, X) & Eq(psi_norm(P, alpha, X), 0),
)
def psi_norm_of_zero(proof: Proof) -> None:
    proof.have(Eq(X, Lambda(w, 0)))
    with proof.show(moderate(X(w), L), for_all=[L], assuming=[L > 0]):
        proof.have(ForAll(w, Eq(growth(X(w), L), 1)), by=rewriting(ForAll(w, Eq(X(w), 0))))
        proof.use(moderate_if_dominated(K=L, Y=Lambda(w, 1)), by=measurable_if_equal(Y=Lambda(w, 0)))
    with proof.show(Exists(C, admitted(C))):
        proof.witness(1)
    proof.use(psi_norm_defined_if_finite)
    size = psi_norm(P, alpha, X)
    proof.have(size >= 0, by=[psi_norm, le_inf(where=admitted, f=Lambda(C, C), y=0)])
    with proof.show(size <= 0):
        proof.suppose_not()
        proof.have(admitted(size / 2))
        proof.have(size <= size / 2, by=[psi_norm, inf_le(where=admitted, f=Lambda(C, C), t=size / 2)])


_at_zero = {"assuming": psi_norm_of_zero.assuming, "by": psi_norm_of_zero(X=X, alpha=alpha, P=P), "use": "computable"}
zero_norm_exists = evident("zero_norm_exists", claim=Eq(psi_norm.defined(P, alpha, X), TRUE), **_at_zero)
zero_norm_form = evident("zero_norm_form", claim=Eq(psi_norm(P, alpha, X), 0), **_at_zero)


@zero_norm_form.well_defined
def _zero_norm_defined(proof: Proof) -> None:
    proof.use(psi_norm_of_zero)
