"""The tail bound of Section 4 for a variable with a finite ψ_α norm. X stands for the paper's W.

The printed bound divides by the norm, so it has no value for the variable 0. Any positive bound on the norm serves.
"""

from derivations.library.events import Pr
from derivations.library.expectation import P, random
from derivations.library.measurability import X, w
from derivations.library.orlicz import K, alpha, positive, psi_at_most, psi_norm, sub_weibull_tail, t
from derivations.tactics import Proof, statement, theorem
from derivations.terms import exp

statement(
    "psi-tail",
    assuming=[alpha > 0, random(X(w)), psi_norm.defined(P, alpha, X), t >= 0],
    claim=Pr(abs(X(w)) >= t) <= 2 * exp(-(t**alpha) / psi_norm(P, alpha, X) ** alpha),
    title="The tail bound from a finite ψ_α norm",
    reading="X stands for W.",
    expect="ill-defined",
    weight="edge",
    erratum="The bound divides by the norm, which is 0 for the variable 0. It holds whenever the norm is positive.",
    repair="psi-tail-repaired",
)


@theorem(
    "psi-tail-repaired",
    assuming=[*positive, psi_at_most(X(w), K), t >= 0],
    claim=Pr(abs(X(w)) >= t) <= 2 * exp(-(t**alpha) / K**alpha),
    title="The tail bound, for any positive K that is at least the norm",
)
def tail_from_norm(proof: Proof) -> None:
    proof.use(sub_weibull_tail)
