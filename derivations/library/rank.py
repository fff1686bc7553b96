"""The rank of a matrix: how many of its singular values are not 0."""

from derivations.library import eigenvalues, perturbation, spectral, sums
from derivations.tactics import Proof, lemma
from derivations.terms import INT, Eq, If, Mat, Sum, Var, between, define, eigenvalue, invertible, lambda_min, variables

j, k, n, p = variables("j k n p", INT)
X = Var("X", Mat(n, p))
gram = X.T @ X
counts = If(eigenvalue(gram, j) > 0, 1, 0)

rank = define(
    "rank",
    [X],
    Sum(j, 1, p, counts),
    text="rank(#1)",
    latex=r"\operatorname{rank}(#1)",
    doc="The number of positive eigenvalues of X'X, with multiplicity.",
)


@lemma(claim=rank.defined(X), use="auto")
def rank_defined(proof: Proof) -> None:
    proof.fix(j)


@lemma(assuming=[p >= 0], claim=between(0, rank(X), p), use="auto")
def rank_at_most_columns(proof: Proof) -> None:
    proof.have(Sum(j, 1, p, counts) >= 0, by=sums.sum_nonnegative)
    proof.have(Sum(j, 1, p, counts) <= p, by=sums.sum_le_constant(c=1))
    proof.conclude(by=rank)


@lemma(assuming=[p >= 1, Eq(rank(X), p)], claim=invertible(gram), use="auto")
def full_rank_gram(proof: Proof) -> None:
    """A design of full column rank has an invertible Gram matrix."""
    proof.have(Eq(Sum(j, 1, p, counts), p), by=rank)
    proof.have(Eq(Sum(j, 1, p, counts), Sum(j, 1, p - 1, counts) + If(eigenvalue(gram, p) > 0, 1, 0)), by=sums.sum_last)
    proof.have(Sum(j, 1, p - 1, counts) <= p - 1, by=sums.sum_le_constant(c=1))
    proof.have(lambda_min(gram) > 0, by=lambda_min)
    proof.use(perturbation.norm_of_inverse(S=gram))


@lemma(assuming=[p >= 1, invertible(gram)], claim=Eq(rank(X), p), use="auto")
def rank_of_invertible_gram(proof: Proof) -> None:
    """A design whose Gram matrix is invertible has full column rank."""
    proof.use(eigenvalues.invertible_semidefinite(S=gram))
    proof.have(eigenvalue(gram, p) > 0, by=lambda_min)
    proof.have(
        Eq(counts, 1), for_all=[j], assuming=[between(1, j, p)], by=spectral.eigenvalues_decrease(S=gram, i=j, j=p)
    )
    proof.have(Eq(Sum(k, 1, p, If(eigenvalue(gram, k) > 0, 1, 0)), Sum(k, 1, p, 1)), by=sums.sum_congruence)
    proof.conclude(by=rank)
