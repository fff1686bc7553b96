"""The symbols and standing assumptions that the results of Section 3 share."""

from derivations.paper.deterministic.definitions import RIP, S2, D, Lam, beta, blocks_invertible, in_models, linear_term
from derivations.terms import INT, Mat, Set, Sup, Term, Var, Vec, between, symmetric, variables

k, p = variables("k p", INT)
M = Var("M", Set(p))
Sigma1, Sigma2 = variables("Sigma1 Sigma2", Mat(p, p))
Gamma1, Gamma2 = variables("Gamma1 Gamma2", Vec(p))

rip, d, lam = RIP(k, Sigma1 - Sigma2), D(k, Gamma1 - Gamma2), Lam(k, Sigma2)
strength = S2(k, Sigma2, Gamma2)
beta1, beta2 = beta(M, Sigma1, Gamma1), beta(M, Sigma2, Gamma2)
error = beta1 - beta2
linear = linear_term(M, Sigma1, Gamma1, Sigma2, Gamma2)
remainder = error - linear

model = in_models(M, k)
standing = [between(1, k, p), symmetric(Sigma1), symmetric(Sigma2)]
inverses = [blocks_invertible(k, Sigma1), blocks_invertible(k, Sigma2)]

STANDING = "1 ≤ k ≤ p, and the matrices are symmetric."
INVERSES = f"{STANDING} The inverses in (8) exist for every model of size at most k."
STRICT = f"{INVERSES} The boundary RIP = Λ, where Theorem 3.1 has no value, is excluded."
BOUNDARY = "The hypothesis allows RIP = Λ, where the bound divides by zero. With RIP < Λ the result holds."


def worst(value: Term) -> Term:
    """The supremum over all models M of size at most k."""
    return Sup(M, model, value)
