"""The display after (13): on a sample, the linear term is an average over the observations."""

from derivations.library.coordinates import vector_extensionality
from derivations.paper.deterministic.definitions import Gamma_hat, Sigma_hat, average_influence, linear_term
from derivations.tactics import Proof, lemma, theorem
from derivations.terms import INT, REAL, Eq, Fun, Mat, Set, Var, Vec, card, invertible, symmetric, variables

j, n, p = variables("j n p", INT)
M = Var("M", Set(p))
X, Y = Var("X", Fun(INT, Vec(p))), Var("Y", Fun(INT, REAL))
Sigma, Gamma = Var("Sigma", Mat(p, p)), Var("Gamma", Vec(p))
is_average = Eq(
    linear_term(M, Sigma_hat(n, X), Gamma_hat(n, X, Y), Sigma, Gamma), average_influence(n, X, Y, M, Sigma, Gamma)
)


@lemma(claim=is_average)
def influence_is_linear_term(proof: Proof) -> None:
    linear, average = is_average.args
    with proof.show(Eq(linear[j], average[j]), for_all=[j]):
        proof.conclude(by=[linear_term, average_influence, Sigma_hat, Gamma_hat])
    proof.conclude(by=vector_extensionality)


@theorem(
    "eq-13-average",
    assuming=[n >= 1, card(M) >= 1, symmetric(Sigma), invertible(Sigma[M])],
    claim=is_average,
    title="After (13): the linear term is an average",
    reading="Σ and Γ stand for Σₙ and Γₙ. They may be any symmetric matrix with Σ(M) invertible, and any vector.",
)
def linear_term_is_average(proof: Proof) -> None:
    proof.use(influence_is_linear_term)
