"""Data that meet the assumptions of Section 4, for the claims that have no finite example.

The covariates are a random corner of a regular tetrahedron in [-1, 1]³ and the response is 1, with k = 2. So Σₙ = I,
and 𝒟ₙ, RIPₙ and the estimation error are all random.
"""

from collections.abc import Mapping

from derivations.library.asymptotics import order_one, order_one_if_bounded
from derivations.library.coordinates import dot_coordinates, vector_coordinate
from derivations.library.dice import (
    Paths,
    algebras,
    coordinates,
    dice_exist,
    die,
    fair_dice,
    first_rolls_independent,
    measure,
    roll,
    rolls,
)
from derivations.library.expectation import E, P
from derivations.library.measurability import Measurable, Omega, w
from derivations.library.norms import cauchy_schwarz, norm_squared
from derivations.library.order import le_of_square_le
from derivations.library.orlicz import psi_at_most, psi_if_bounded
from derivations.library.random_vectors import measurable_dot
from derivations.library.sigma_algebras import independent_events
from derivations.library.stochastic_order import Pn
from derivations.library.sums import sum_last
from derivations.paper.independent.arrays import Fn, Kn, Xn, Yn, given, kn, pn
from derivations.paper.independent.assumptions import B, joint, joint_finite, joint_is_marginal, marginal
from derivations.paper.independent.definitions import (
    F,
    JExp,
    K,
    X,
    Y,
    alpha,
    i,
    independent_data,
    j,
    k,
    lambda_n,
    n,
    p,
    strength,
    t,
    theta,
    upsilon_gamma,
    upsilon_sigma,
)
from derivations.paper.independent.moments import h, s
from derivations.paper.independent.tiny_column import bounded_response, lambda_by_observations
from derivations.tactics import Claim, Proof, lemma, rewriting
from derivations.terms import (
    INT,
    REAL,
    And,
    Eq,
    ForAll,
    Function,
    If,
    Lambda,
    Term,
    Var,
    Vec,
    Vector,
    between,
    dot,
    log,
    norm,
    substitute,
    variables,
)
from derivations.trusted.terms.core import Like, as_term

V, face = Var("V"), Var("face", INT)
design, response = Var("design", Function(INT, INT, Vec(p))), Var("response", Function(INT, INT, REAL))
independent = independent_data(P, F, n, X, Y)
ROLLED = {X: Lambda([i, w], design(i, die(i, w))), Y: Lambda([i, w], response(i, die(i, w)))}


@lemma(assuming=[rolls], claim=substitute(independent, ROLLED))
def rolled_data_independent(proof: Proof) -> None:
    """Observation i is a function of the i-th roll of a die."""
    proof.use(first_rolls_independent)
    with proof.show(Measurable(w, F(h), design(h, die(h, w))[s]), for_all=[h, s]):
        proof.use(roll(i=h, f=Lambda(face, design(h, face)[s])))
    with proof.show(Measurable(w, F(h), response(h, die(h, w))), for_all=[h]):
        proof.use(roll(i=h, f=response(h)))


@lemma(
    assuming=[
        alpha > 0,
        K > 0,
        B >= 0,
        B**alpha / K**alpha <= log(2),
        independent,
        ForAll([i, w], norm(X(i, w)) <= B),
        ForAll([i, w], abs(Y(i, w)) <= B),
    ],
    claim=joint,
)
def joint_if_bounded(proof: Proof) -> None:
    with proof.show(JExp.unfolded(*joint.args).args[2]):
        proof.fix(h)
        proof.use(independent_events(where=Lambda(i, between(1, i, n)), family=F, i=h))
        proof.have(Measurable(w, F(h), Y(h, w)))
        proof.use(psi_if_bounded(X=Y(h)))
        with proof.show(psi_at_most(dot(theta, X(h, w)), K), for_all=[theta], assuming=[norm(theta) <= 1]):
            proof.use(measurable_dot(F=F(h), u=theta, V=X(h)))
            with proof.show(abs(dot(theta, X(h, w))) <= B, for_all=[w]):
                proof.use(cauchy_schwarz(u=theta, v=X(h, w)))
                proof.have(norm(theta) * norm(X(h, w)) <= 1 * B)
            proof.use(psi_if_bounded(X=Lambda(w, dot(theta, X(h, w)))))


def sign(index: Like, shown: Like) -> Term:
    return If(Eq(shown, index) | Eq(shown, 4), 1, -1)


def corner(shown: Like) -> Term:
    return Vector(j, 3, sign(j, shown))


four_faces = fair_dice(P, F, die, 4)
DATA: dict[Term, Like] = {p: 3, k: 2, alpha: 2, K: 3, X: Lambda([i, w], corner(die(i, w))), Y: Lambda([i, w], 1)}
LARGE = {n: 10**10, t: 3}
ARRAY = {
    Pn: Lambda(n, P),
    Fn: Lambda(n, F),
    Xn: Lambda([n, i, j, w], sign(j, die(i, w))),
    **{row: Lambda(n, DATA[one]) for row, one in ((pn, p), (kn, k), (Kn, K), (Yn, Y))},
}
u, v = variables("u v", Vec(3))


def at_example(term: Term) -> Term:
    return substitute(term, DATA)


@lemma(claim=Eq(dot(u, v), u[1] * v[1] + u[2] * v[2] + u[3] * v[3]))
def dot_in_space(proof: Proof) -> None:
    proof.use(dot_coordinates(u=u, v=v))
    for last in (3, 2):
        proof.use(sum_last(f=Lambda(j, u[j] * v[j]), m=1, n=last))


@lemma(claim=Eq(dot(u, corner(face)), u[1] * sign(1, face) + u[2] * sign(2, face) + u[3] * sign(3, face)))
def dot_corner(proof: Proof) -> None:
    for index in (1, 2, 3):
        proof.use(vector_coordinate(p=3, f=Lambda(j, sign(j, face)), j=index))
    proof.use(dot_in_space(u=u, v=corner(face)))


@lemma(claim=norm(corner(face)) <= 2)
def corner_norm(proof: Proof) -> None:
    proof.use(norm_squared(corner(face)))
    proof.use(dot_in_space(u=corner(face), v=corner(face)))
    for index in (1, 2, 3):
        proof.use(vector_coordinate(p=3, f=Lambda(j, sign(j, face)), j=index))
        proof.have(corner(face)[index] ** 2 <= 1)
    proof.use(le_of_square_le(a=norm(corner(face)), b=2))


@lemma(assuming=[four_faces], claim=Eq(E(dot(u, corner(die(i, w))) * dot(u, corner(die(i, w)))), norm(u) ** 2))
def corners_isotropic(proof: Proof) -> None:
    square = Lambda(face, dot(u, corner(face)) * dot(u, corner(face)))
    proof.use(roll(f=square, m=4))
    for shown in (1, 2, 3, 4):
        first, second, third = (u[index] if shown in (index, 4) else -u[index] for index in (1, 2, 3))
        value = proof.have(Eq(dot(u, corner(shown)), first + second + third), by=dot_corner(u=u, face=shown))
        proof.have(Eq(square(shown), (first + second + third) ** 2), by=rewriting(value))
        proof.use(sum_last(f=square, m=1, n=shown))
    proof.use(norm_squared(u))
    proof.use(dot_in_space(u=u, v=u))


_FACTS = And(independent, joint, marginal, lambda_n >= 1, 1 / lambda_n <= 1, between(0, strength, 1))


@lemma(
    assuming=[four_faces, n >= 1],
    claim=at_example(And(*_FACTS.args, between(0, upsilon_gamma, 400), between(0, upsilon_sigma, 400))),
)
def tetrahedron(proof: Proof) -> None:
    proof.use(rolled_data_independent(m=4, design=Lambda([i, face], corner(face)), response=Lambda([i, face], 1)))
    with proof.show(norm(corner(die(h, w))) <= 2, for_all=[h, w]):
        proof.use(corner_norm(face=die(h, w)))
    proof.use(given(joint_if_bounded, DATA, B=2))
    proof.use(given(joint_is_marginal, DATA))
    proof.use(given(joint_finite, DATA))
    with proof.show(at_example(lambda_n >= 1)):
        with proof.show(norm(u) ** 2 <= corners_isotropic.claim.args[0], for_all=[u, i]):
            proof.use(corners_isotropic)
        proof.use(given(lambda_by_observations, DATA, c=1))
    proof.use(given(bounded_response, DATA, c=1))


_BOUNDED = [order_one(Lambda(n, at_example(value))) for value in (K, 1 / lambda_n, strength)]
_EACH_ROW = ForAll(n, n >= 1, tetrahedron.claim)


@lemma(assuming=[four_faces], claim=And(_EACH_ROW, *_BOUNDED))
def tetrahedron_array(proof: Proof) -> None:
    with proof.show(_EACH_ROW):
        proof.fix(n)
        proof.use(tetrahedron)
    for bounded in _BOUNDED:
        proof.use(order_one_if_bounded(a=bounded.args[0], C=3))


def on_paths(term: Like) -> Term:
    """A term about dice, on the space where `dice_exist` puts them."""
    return substitute(as_term(term), {Omega: Paths, P: measure, F: algebras, die: coordinates})


def arguments(claim: Claim, values: Mapping[Term, Like]) -> list[Term]:
    """These values, on that space, in the order in which an example or a refutation takes the claim's variables."""
    return [on_paths(values.get(one, one)) for one in claim.bound]


def on_tetrahedron(*claims: Claim, also: Claim | None = None) -> None:
    """Give each claim this example. A lemma `also` meets any further hypotheses."""
    dice = {"P": measure, "F": algebras, "die": coordinates}
    for claim in claims:

        def script(proof: Proof, claim: Claim = claim) -> None:
            proof.obtain([measure, algebras], dice_exist(m=4))
            proof.witness(*arguments(claim, {**DATA, **LARGE, **ARRAY}))
            proof.use(tetrahedron_array(**dice) if Pn in claim.variables else tetrahedron(**dice, n=LARGE[n]))
            if also is not None:
                proof.use(also(**dice))

        claim.types = {Omega: Paths}
        claim.exemplified(script)
