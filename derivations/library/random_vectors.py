"""Random vectors and matrices. They are measurable, integrable and averaged entry by entry."""

from derivations.library.coordinates import dot_coordinates, matrix_entry, vector_coordinate
from derivations.library.expectation import LINEARITY, E, P, integrable, integrable_if_equal
from derivations.library.measurability import Omega, measurable, measurable_if_equal, w
from derivations.tactics import Proof, equals, lemma
from derivations.terms import (
    INT,
    Eq,
    ForAll,
    Fun,
    Lambda,
    Mat,
    Matrix,
    Sum,
    Term,
    Var,
    Vec,
    Vector,
    between,
    define,
    dot,
    unit,
    variables,
)

i, j, r, p, q = variables("i j r p q", INT)
V, A = Var("V", Fun(Omega, Vec(p))), Var("A", Fun(Omega, Mat(p, q)))
(u, g), v = variables("u g", Vec(p)), Var("v", Vec(q))
expanded = Sum(j, 1, p, u[j] * V(w)[j])

mean_vector = define(
    "mean_vector",
    [P, V],
    Vector(j, p, E(V(w)[j])),
    text="E_#1[#2]",
    latex=r"\mathbb{E}_{#1}[#2]",
    doc="The expectation of a random vector.",
)
mean_matrix = define(
    "mean_matrix",
    [P, A],
    Matrix(i, j, p, q, E(A(w)[i, j])),
    text="E_#1[#2]",
    latex=r"\mathbb{E}_{#1}[#2]",
    doc="The expectation of a random matrix.",
)


def each(holds: Term) -> Term:
    return ForAll(j, between(1, j, p), holds)


@lemma(assuming=[each(measurable(V(w)[j]))], claim=measurable(dot(u, V(w))))
def measurable_dot(proof: Proof) -> None:
    proof.have(ForAll(w, Eq(dot(u, V(w)), expanded)), by=dot_coordinates(u=u))
    proof.use(measurable_if_equal(X=Lambda(w, dot(u, V(w))), Y=Lambda(w, expanded)))


@lemma(
    assuming=[each(integrable(V(w)[j])), each(Eq(g[j], E(V(w)[j])))],
    claim=integrable(dot(u, V(w))) & Eq(dot(u, g), E(dot(u, V(w)))),
)
def mean_dot(proof: Proof) -> None:
    with proof.show(Eq(dot(u, V(w)), expanded), for_all=[w]):
        proof.use(dot_coordinates(u=u, v=V(w)))
    proof.use(integrable_if_equal(X=Lambda(w, dot(u, V(w))), Y=Lambda(w, expanded)))
    proof.calc(
        dot(u, g),
        equals(Sum(j, 1, p, u[j] * g[j]), by=dot_coordinates(u=u, v=g)),
        equals(Sum(j, 1, p, u[j] * E(V(w)[j]))),
        equals(E(expanded), by=LINEARITY),
        equals(E(dot(u, V(w)))),
    )


@lemma(
    assuming=[each(integrable(V(w)[j]))],
    claim=integrable(dot(u, V(w))) & Eq(dot(u, mean_vector(P, V)), E(dot(u, V(w)))),
)
def mean_linear_form(proof: Proof) -> None:
    proof.have(each(Eq(mean_vector(P, V)[j], E(V(w)[j]))), by=[mean_vector, vector_coordinate])
    proof.use(mean_dot(g=mean_vector(P, V)))


@lemma(
    assuming=[ForAll([i, j], between(1, i, p), between(1, j, q), integrable(A(w)[i, j]))],
    claim=integrable(dot(u, A(w) @ v)) & Eq(dot(u, mean_matrix(P, A) @ v), E(dot(u, A(w) @ v))),
)
def mean_bilinear_form(proof: Proof) -> None:
    mean = mean_matrix(P, A)
    row = integrable((A(w) @ v)[r]) & Eq((mean @ v)[r], E((A(w) @ v)[r]))
    with proof.show(row, for_all=[r], assuming=[between(1, r, p)]):
        entry = (A(w).T @ unit(p, r))[j]
        averaged = integrable(entry) & Eq((mean.T @ unit(p, r))[j], E(entry))
        with proof.show(averaged, for_all=[j], assuming=[between(1, j, q)]):
            proof.have(integrable(A(w)[r, j]))
            proof.conclude(by=[mean_matrix, matrix_entry(r=r, s=j, p=p, q=q, h=Lambda([i, j], E(A(w)[i, j])))])
        proof.use(mean_dot(u=v, V=Lambda(w, A(w).T @ unit(p, r)), g=mean.T @ unit(p, r)))
    proof.use(mean_dot(u=u, V=Lambda(w, A(w) @ v), g=mean @ v))
