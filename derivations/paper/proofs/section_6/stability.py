"""On the event of Theorem 6.1 the curvature of each observation is stable. Least squares is an example."""

from derivations.library import calculus, coordinates, eigenvalues, norms, suprema
from derivations.paper.proofs.section_6 import curvature_ratios
from derivations.paper.proofs.section_6.contraction import curvature, stable_at
from derivations.paper.statements import section_6
from derivations.paper.statements.section_6 import L1, L2, C_plus, H, J, L, X, Y, beta, d, h, hessian, standing, x, y
from derivations.paper.statements.symbols import i, j, n, t
from derivations.tactics import Claim, Proof, evident, lemma
from derivations.terms import And, Definition, Eq, ForAll, between
from derivations.trusted.terms.core import INT, REAL, Fun, Lambda, Term, Var, number, substitute
from derivations.trusted.terms.matrices import dot, invertible, norm, positive_definite, unit, zeros

reach = Var("reach", Fun(INT, REAL))
evident(
    "definite_has_inverse",
    assuming=[d >= 1, positive_definite(J)],
    claim=invertible(J),
    by=eigenvalues.definite_invertible,
    use="auto",
)

_largest = section_6.largest_c_plus(reach)


@lemma(
    assuming=[*standing, section_6.c_plus_finite(reach), ForAll(i, reach(i) >= 0)],
    claim=And(_largest >= 1, ForAll(i, between(1, i, n), stable_at(i, reach(i), _largest))),
)
def curvature_is_stable(proof: Proof) -> None:
    centre = dot(X(j), beta)
    stable = And(_largest >= 1, stable_at(j, reach(j), _largest))
    with proof.show(stable, for_all=[j], assuming=[between(1, j, n)]):
        proof.use(suprema.le_max(a=C_plus(L2, Y(i), reach(i)), k=j, m=1))
        proof.have(curvature(j) > 0)
        within = And(L2(Y(j), t) <= _largest * curvature(j), curvature(j) <= _largest * L2(Y(j), t))
        with proof.show(within, for_all=[t], assuming=[abs(t - centre) <= reach(j)]):
            proof.have(L2(Y(j), t) <= C_plus(L2, Y(j), reach(j)) * L2(Y(j), centre), by=curvature_ratios.within_c_plus)
            proof.have(L2(Y(j), centre) <= C_plus(L2, Y(j), reach(j)) * L2(Y(j), t), by=curvature_ratios.within_c_plus)


# Least squares on two orthogonal observations.

_SQUARES = {d: number(2), n: number(2), X: Lambda(i, unit(2, i)), Y: Lambda(i, 1), beta: zeros(2, 1)}
_SQUARES |= {L: Lambda([y, t], (t - y) ** 2 / 2), L1: Lambda([y, t], t - y), L2: Lambda([y, t], 1)}
_SQUARES[h] = Lambda(substitute(x, {d: 2}), 1)


def at_example(term: Term) -> Term:
    return substitute(term, _SQUARES)


def least_squares_example(claim: Claim, largest: Term, *definitions: Definition) -> None:
    """Show that the claim's hypotheses hold for the squared loss, where C₊ = 1."""

    @claim.exemplified
    def script(proof: Proof) -> None:
        gram, v, u = at_example(H), at_example(x), Var("u")
        with proof.show(norm(v) ** 2 / 2 <= dot(v, gram @ v), for_all=[v]):
            proof.conclude(by=[hessian, norms.norm_squared(v), coordinates.dot_coordinates(v, v)])
        proof.use(eigenvalues.coercive_definite(S=gram, c=number(1, 2)), by=hessian)
        proof.have(
            at_example(section_6.smooth_convex(L, L1, L2)),
            by=[calculus.square_derivative, calculus.linear_derivative(a=1)],
        )
        flat = at_example(L2)
        with proof.show(And(C_plus.defined(flat, 1, u), Eq(C_plus(flat, 1, u), 1)), for_all=[u], assuming=[u >= 0]):
            proof.use(curvature_ratios.c_plus_at_most(L2=flat, y=1, c=1))
            proof.use(curvature_ratios.within_c_plus(L2=flat, y=1, s=0, t=0))
        proof.have(at_example(largest) <= 1, by=suprema.max_le)
        proof.have(at_example(largest) >= 1, by=suprema.le_max(k=1))
        proof.witness(*(gram if variable is J else at_example(variable) for variable in claim.bound))
        proof.conclude(by=definitions)
