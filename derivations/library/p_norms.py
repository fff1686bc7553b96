"""The ℓ_r norms of a vector, for real r ≥ 1: the inequalities of Hölder and Minkowski, and how they fall with r."""

from derivations.library import convexity, coordinates, entrywise, norms, powers, sums
from derivations.tactics import Proof, evident, lemma, rewriting
from derivations.terms import (
    INT,
    ZERO,
    And,
    Eq,
    Lambda,
    Sum,
    Term,
    Vec,
    between,
    define,
    dot,
    norm,
    norm1,
    norm_inf,
    variables,
)

j, k, p = variables("j k p", INT)
u, v = variables("u v", Vec(p))
a, b, r, s, x, y = variables("a b r s x y")
in_range = between(1, j, p)


def _powers(order: Term, vector: Term) -> Term:
    return Sum(k, 1, p, abs(vector[k]) ** order)


norm_p = define(
    "norm_p",
    [r, v],
    _powers(r, v) ** (1 / r),
    text="lnorm(#1; #2)",
    latex=r"\mathrm{lnorm}(#1; #2)",
    doc="The ℓ_r norm of a vector.",
)


@lemma(assuming=[r > 0], claim=And(norm_p.defined(r, v), norm_p(r, v) >= 0, Eq(norm_p(r, v) ** r, _powers(r, v))))
def norm_p_power(proof: Proof) -> None:
    proof.have(_powers(r, v) >= 0)
    proof.conclude(by=norm_p)


norm_p_nonnegative = evident(
    "norm_p_nonnegative", assuming=[r > 0], claim=norm_p(r, v) >= 0, by=norm_p_power, use="auto"
)
norm_p_one = evident("norm_p_one", claim=Eq(norm_p(1, v), norm1(v)), by=[norm_p, norm1])


@lemma(claim=Eq(norm_p(2, v), norm(v)))
def norm_p_two(proof: Proof) -> None:
    proof.use(norm_p_power(r=2, v=v))
    proof.use(sums.sum_congruence(m=1, n=p, f=Lambda(j, abs(v[j]) ** 2), g=Lambda(j, v[j] * v[j])))
    proof.have(Eq(norm_p(2, v) ** 2, norm(v) ** 2), by=[norms.norm_squared(v), coordinates.dot_coordinates(v, v)])


@lemma(assuming=[r > 0, in_range], claim=abs(v[j]) <= norm_p(r, v))
def coordinate_le_norm_p(proof: Proof) -> None:
    proof.use(norm_p_power(r=r, v=v))
    proof.use(sums.term_le_sum(m=1, n=p, k=j, f=Lambda(k, abs(v[k]) ** r)))
    proof.use(powers.le_of_power_le(x=abs(v[j]), y=norm_p(r, v), a=r))


@lemma(assuming=[r > 0, p >= 1], claim=norm_inf(v) <= norm_p(r, v))
def norm_inf_le_norm_p(proof: Proof) -> None:
    proof.use(coordinate_le_norm_p(r=r, v=v, j=j), for_all=[j], assuming=[in_range])
    proof.use(entrywise.norm_inf_le(v=v, c=norm_p(r, v)))


def _termwise(proof: Proof, smaller: Term, larger: Term) -> None:
    proof.use(sums.sum_le_sum(m=1, n=p, f=Lambda(j, smaller), g=Lambda(j, larger)))


@lemma(assuming=[r > 0, a > 0, norm_p(r, v) <= a], claim=_powers(r, v) / a**r <= 1)
def normalised_powers(proof: Proof) -> None:
    proof.use(norm_p_power(r=r, v=v))
    proof.use(powers.power_le_power(x=norm_p(r, v), y=a, a=r))
    proof.have(_powers(r, v) <= a**r)


@lemma(assuming=[r > 0, r <= s], claim=norm_p(s, v) <= norm_p(r, v))
def norm_p_decreases(proof: Proof) -> None:
    proof.suppose_not()
    size = proof.let("size", (norm_p(s, v) + norm_p(r, v)) / 2)
    proof.have(size > 0)
    with proof.show(abs(v[j]) ** s <= abs(v[j]) ** r * size ** (s - r), for_all=[j], assuming=[in_range]):
        proof.use(coordinate_le_norm_p(r=r, v=v, j=j))
        with proof.case(abs(v[j]) > 0):
            proof.use(powers.power_le_power(x=abs(v[j]), y=size, a=s - r))
            proof.have(abs(v[j]) ** r * abs(v[j]) ** (s - r) <= abs(v[j]) ** r * size ** (s - r))
    _termwise(proof, abs(v[j]) ** s, abs(v[j]) ** r * size ** (s - r))
    proof.use(normalised_powers(r=r, v=v, a=size))
    proof.have(_powers(r, v) / size**r * size**s <= size**s)
    proof.use(norm_p_power(r=s, v=v))
    proof.use(powers.le_of_power_le(x=norm_p(s, v), y=size, a=s))


@lemma(assuming=[r > 1, s > 1, Eq(1 / r + 1 / s, 1), a >= 0, b >= 0], claim=a * b <= a**r / r + b**s / s)
def young(proof: Proof) -> None:
    """Young's inequality."""
    proof.have(between(0, 1 / r, 1), Eq(1 - 1 / r, 1 / s))
    proof.use(convexity.weighted_means(x=a**r, y=b**s, t=1 / r))
    proof.have(Eq((b**s) ** (1 - 1 / r), (b**s) ** (1 / s)), by=Eq(s * (1 - 1 / r), 1))
    proof.have(Eq(a * (b**s) ** (1 - 1 / r), a * b), Eq((1 - 1 / r) * b**s, b**s / s))


@lemma(assuming=[r > 1, s > 1, Eq(1 / r + 1 / s, 1)], claim=abs(dot(u, v)) <= norm_p(r, u) * norm_p(s, v))
def hoelder_for_vectors(proof: Proof) -> None:
    """Hölder's inequality."""
    first, second = proof.let("first", norm_p(r, u)), proof.let("second", norm_p(s, v))
    proof.have(
        abs(dot(u, v)) <= Sum(j, 1, p, abs(u[j] * v[j])),
        by=[coordinates.dot_coordinates(u, v), sums.abs_sum(m=1, n=p, f=Lambda(j, u[j] * v[j]))],
    )
    with proof.case(first > 0, second > 0):
        terms = proof.use(young(r=r, s=s, a=abs(u[j]) / first, b=abs(v[j]) / second), for_all=[j]).formula.args[0](j)
        _termwise(proof, *terms.args)
        for order, vector, size in ((r, u, first), (s, v, second)):
            proof.use(normalised_powers(r=order, v=vector, a=size))
            proof.have(_powers(order, vector) / size**order / order <= 1 / order)
        proof.have(
            Sum(j, 1, p, abs(u[j] * v[j])) / (first * second) <= 1, Sum(j, 1, p, abs(u[j] * v[j])) <= first * second
        )
    for order, vector, size in ((r, u, first), (s, v, second)):
        with proof.case(Eq(size, 0)):
            proof.have(
                Eq(vector[j], 0),
                abs(u[j] * v[j]) <= 0,
                for_all=[j],
                assuming=[in_range],
                by=coordinate_le_norm_p(r=order, v=vector, j=j),
            )
            _termwise(proof, abs(u[j] * v[j]), ZERO)


@lemma(
    assuming=[x >= 0, y >= 0, r >= 1, a > 0, b > 0, Eq(s, a + b)],
    claim=(x + y) ** r <= s**r / s * (a * (x / a) ** r + b * (y / b) ** r),
)
def weighted_by_whole(proof: Proof) -> None:
    proof.conclude(by=[rewriting(Eq(s, a + b)), convexity.power_of_sum_weighted(x=x, y=y, a=r, s=a, t=b)])


@lemma(assuming=[r >= 1], claim=norm_p(r, u + v) <= norm_p(r, u) + norm_p(r, v))
def minkowski_for_vectors(proof: Proof) -> None:
    """Minkowski's inequality, by convexity, for any a and b a little above the two norms."""
    proof.suppose_not()
    slack = (norm_p(r, u + v) - norm_p(r, u) - norm_p(r, v)) / 4
    first, second = proof.let("first", norm_p(r, u) + slack), proof.let("second", norm_p(r, v) + slack)
    whole = proof.let("whole", first + second)
    proof.have(first > 0, second > 0, whole > 0)
    weighted = whole**r / whole * (first * (abs(u[j]) / first) ** r + second * (abs(v[j]) / second) ** r)
    with proof.show(abs((u + v)[j]) ** r <= weighted, for_all=[j]):
        proof.use(powers.power_le_power(x=abs((u + v)[j]), y=abs(u[j]) + abs(v[j]), a=r))
        proof.use(weighted_by_whole(x=abs(u[j]), y=abs(v[j]), r=r, a=first, b=second, s=whole))
    _termwise(proof, abs((u + v)[j]) ** r, weighted)
    for vector, size in ((u, first), (v, second)):
        proof.use(normalised_powers(r=r, v=vector, a=size))
        proof.have(whole**r / whole * size * (_powers(r, vector) / size**r) <= whole**r / whole * size)
    proof.have(Eq(whole**r / whole * (first + second), whole**r))
    proof.use(norm_p_power(r=r, v=u + v))
    proof.use(powers.le_of_power_le(x=norm_p(r, u + v), y=whole, a=r))
