"""The ψ_α quasi-norms, for every α > 0. A bound K on the norm says exactly that E exp((|X|/K)^α) ≤ 2."""

from derivations.library.expectation import E, P, integrable, random
from derivations.library.measurability import X, w
from derivations.terms import And, Inf, Lambda, Term, define, exp, variables
from derivations.terms.core import Like

alpha, K, C = variables("alpha K C")


def _growth(scale: Term) -> Term:
    return exp(abs(X(w)) ** alpha / scale**alpha)


psi_norm = define(
    "psi_norm",
    [P, alpha, X],
    Inf(C, And(C > 0, integrable(_growth(C)), E(_growth(C)) <= 2), C),
    text="‖#3‖ψ(#2; #1)",
    latex=r"\lVert #3\rVert_{\psi_{#2},#1}",
    doc="The least C > 0 with E exp(|X|^α/C^α) ≤ 2. It has a value when it is finite.",
)
PSI_AT_MOST = define(
    "psi_at_most",
    [P, alpha, X, K],
    And(random(X(w)), psi_norm.defined(P, alpha, X), psi_norm(P, alpha, X) <= K),
    text="‖#3‖ψ(#2; #1) ≤ #4",
    latex=r"\lVert #3\rVert_{\psi_{#2},#1}\le #4",
    doc="X is a random variable whose ψ_α norm is finite and at most K.",
)


def psi_at_most(value: Like, bound: Like, order: Like = alpha) -> Term:
    """A term in the outcome `w` has a ψ norm of this order, under the measure `P`, of at most `bound`."""
    return PSI_AT_MOST(P, order, Lambda(w, value), bound)
