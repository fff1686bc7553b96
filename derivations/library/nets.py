"""Nets of the unit ball and the unit sphere, and the norms that can be read off them."""

from derivations.library.norms import (
    bilinear_bound,
    cauchy_schwarz,
    norm_op_le_of_quadratic,
    norm_squared,
    quadratic_bound,
    triangle,
)
from derivations.tactics import Proof, adopted, equals, le, lemma
from derivations.terms import (
    BOOL,
    HALF,
    INT,
    And,
    Eq,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Mat,
    Or,
    Term,
    Var,
    Vec,
    between,
    dot,
    norm,
    norm_op,
    number,
    symmetric,
    variables,
)
from derivations.trusted import facts
from derivations.trusted.facts.covering import covers as covers
from derivations.trusted.facts.covering import is_net

d = Var("d", INT)
x, y, v, g = variables("x y v g", Vec(d))
net = Var("net", Fun(Vec(d), BOOL))
S = Var("S", Mat(d, d))
eps, r, c = variables("epsilon r c")


def ball(dimension: Term | int) -> Term:
    """The closed unit ball."""
    point = Var("x", Vec(dimension))
    return Lambda(point, norm(point) <= 1)


def shell(dimension: Term, inner: Term | int) -> Term:
    """The points of the unit ball with norm at least `inner`: the ball for 0, and the sphere for 1."""
    point = Var("x", Vec(dimension))
    return Lambda(point, between(inner, norm(point), 1))


volume_bound = adopted(facts.covering.volume_bound)
disc_covering_density = adopted(facts.covering.disc_covering_density)


def _form(point: Term) -> Term:
    return dot(point, S @ point)


@lemma(assuming=[Eq(norm(x), 1), Eq(norm(y), 1), norm(x - y) <= eps], claim=between(1 - eps**2 / 2, dot(x, y), 1))
def close_directions(proof: Proof) -> None:
    proof.have(norm(x - y) ** 2 <= eps**2, Eq(norm(x) ** 2, 1), Eq(norm(y) ** 2, 1))
    proof.conclude(by=[norm_squared(x - y), norm_squared(x), norm_squared(y)])


for_vectors = Or(And(Eq(r, 0), Eq(eps, HALF)), And(Eq(r, 1), Eq(eps, 1)))
for_matrices = Or(And(Eq(r, 0), Eq(eps, number(1, 4))), And(Eq(r, 1), Eq(eps, HALF)))


@lemma(
    assuming=[for_vectors, is_net(net, eps, shell(d, r)), c >= 0, ForAll(y, net(y), abs(dot(y, g)) <= c)],
    claim=norm(g) <= 2 * c,
)
def norm_from_net(proof: Proof) -> None:
    """A 1/2-net of the ball, or a 1-net of the sphere, gives the norm of a vector up to a factor 2."""
    with proof.case(norm(g) > 0):
        u = g / norm(g)
        proof.have(Eq(norm(u), 1))
        proof.obtain(y, Exists(y, net(y), norm(u - y) <= eps))
        proof.have(between(r, norm(y), 1), dot(y, g) <= c)
        with proof.show(dot(u, y) >= HALF):
            with proof.case(Eq(r, 1)):
                proof.use(close_directions(x=u, y=y, epsilon=1))
            with proof.case(Eq(r, 0)):
                proof.calc(dot(u, u - y), le(norm(u) * norm(u - y), by=cauchy_schwarz(u, u - y)), le(1 * HALF))
                proof.have(Eq(dot(u, u), 1), by=norm_squared(u))
        proof.calc(norm(g) * HALF, le(norm(g) * dot(u, y)), equals(dot(y, g)))


@lemma(assuming=[symmetric(S), c >= 0, ForAll(x, Eq(norm(x), 1), abs(_form(x)) <= c)], claim=norm_op(S) <= c)
def norm_op_le_on_sphere(proof: Proof) -> None:
    with proof.show(abs(_form(v)) <= c * norm(v) ** 2, for_all=[v]):
        with proof.case(norm(v) > 0):
            proof.have(Eq(norm(v / norm(v)), 1))
            proof.have(abs(_form(v / norm(v))) <= c)
        with proof.case(Eq(norm(v), 0)):
            proof.use(quadratic_bound(v=v, S=S))
    proof.use(norm_op_le_of_quadratic(S=S, c=c))


@lemma(
    assuming=[symmetric(S), norm(x) <= 1, norm(y) <= 1, norm(x - y) <= eps],
    claim=abs(_form(x) - _form(y)) <= 2 * eps * norm_op(S),
)
def form_lipschitz(proof: Proof) -> None:
    proof.use(triangle(x, y))
    proof.calc(
        abs(_form(x) - _form(y)),
        equals(abs(dot(x - y, S @ (x + y)))),
        le(norm_op(S) * norm(x - y) * norm(x + y), by=bilinear_bound(u=x - y, A=S, x=x + y)),
        le(norm_op(S) * eps * 2),
    )


@lemma(
    assuming=[symmetric(S), Eq(norm(x), 1), Eq(norm(y), 1), norm(x - y) <= HALF],
    claim=32 * _form(x) <= 31 * norm_op(S) + 2 * _form(y),
)
def form_on_sphere(proof: Proof) -> None:
    """Split y along and across x, and use that ‖S‖ ‖v‖² - v'Sv lies between 0 and 2 ‖S‖ ‖v‖²."""
    m, cosine = norm_op(S), dot(x, y)
    along, across = cosine * x, y - cosine * x

    def slack(point: Term) -> Term:
        return m * dot(point, point) - _form(point)

    with proof.show(between(0, slack(v), 2 * m * dot(v, v)), for_all=[v]) as bounds:
        proof.use(quadratic_bound(v=v, S=S))
        proof.have(Eq(m * norm(v) ** 2, m * dot(v, v)), by=norm_squared(v))
    proof.use(close_directions(x=x, y=y, epsilon=HALF))
    proof.have(Eq(dot(x, x), 1), Eq(dot(y, y), 1), by=[norm_squared(x), norm_squared(y)])
    proof.have(Eq(dot(across, across), 1 - cosine**2))
    proof.have(between(number(49, 64), cosine**2, 1))
    proof.calc(slack(across), le(2 * m * dot(across, across), by=bounds(across)), le(2 * m * number(15, 64)))
    proof.use(bounds(x))
    proof.calc(slack(along), equals(cosine**2 * slack(x)), le(1 * slack(x)))
    proof.have(slack(y) <= number(16, 15) * slack(across) + 16 * slack(along), by=bounds(across - 15 * along))
    proof.have(Eq(m * dot(x, x), m), Eq(m * dot(y, y), m))


@lemma(
    assuming=[symmetric(S), for_matrices, is_net(net, eps, shell(d, r)), c >= 0, ForAll(y, net(y), abs(_form(y)) <= c)],
    claim=norm_op(S) <= 2 * c,
)
def norm_op_from_net(proof: Proof) -> None:
    """A 1/4-net of the ball, or a 1/2-net of the sphere, gives the norm of a symmetric matrix up to a factor 2."""
    bound = (31 * norm_op(S) + 2 * c) / 32
    with proof.case(norm_op(S) > 2 * c):
        with proof.show(abs(_form(x)) <= bound, for_all=[x], assuming=[Eq(norm(x), 1)]):
            proof.obtain(y, Exists(y, net(y), norm(x - y) <= eps))
            proof.have(between(r, norm(y), 1), abs(_form(y)) <= c)
            with proof.case(Eq(r, 0)):
                proof.use(form_lipschitz(S=S, x=x, y=y, epsilon=number(1, 4)))
            with proof.case(Eq(r, 1)):
                proof.use(form_on_sphere(S=S, x=x, y=y))
                proof.use(form_on_sphere(S=-S, x=x, y=y))
        proof.use(norm_op_le_on_sphere(S=S, c=bound))
