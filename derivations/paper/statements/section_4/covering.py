"""Section 4, from (20) to (22): nets of Θ_k, and 𝒟 and RIP as maxima over a net.

The paper gives the unit ball of R^s an ε-net of (1 + 1/ε)^s points, and so Θ_k one of Σ C(p, s) (1 + 1/ε)^s points.
Both fail, because discs cannot tile the plane, and both hold with 2/ε for 1/ε. The sizes (3ep/k)^k and (5ep/k)^k that
the theorems use survive, because on the unit *sphere* of each support a net of twice the radius is enough.
"""

from derivations.library.counting import at_most
from derivations.library.nets import ball, covers, is_net
from derivations.library.sparse_nets import net_on, nets, united
from derivations.paper.statements.section_2 import RIP, D, in_models, in_sparse_ball
from derivations.paper.statements.symbols import A, M, g, j, k, p, s, theta
from derivations.tactics import statement
from derivations.terms import EULER, And, Exists, ForAll, Sum, Sup, between, binomial, card, dot, symmetric
from derivations.trusted.terms.core import BOOL, HALF, INT, REAL, Fun, Lambda, Term, Var, Vec, number

eps, size = Var("epsilon"), Var("size", Fun(INT, REAL))
net, ball_net = Var("net", Fun(Vec(p), BOOL)), Var("net", Fun(Vec(s), BOOL))

Theta = Lambda(theta, in_sparse_ball(theta, k))
small_radius = And(eps > 0, eps <= 1)
ANYWHERE = (
    r"The bound is printed for a general radius ε. We take $\varepsilon \le 1$ and let the points of the net lie "
    "anywhere, both of which favour the claim."
)


def ball_nets(radius: Term) -> Term:
    """nets(M) is a net of the unit ball of the coordinates M, for each model."""
    return ForAll(M, in_models(M, k), net_on(nets(M), radius, 0, M))


def by_supports(base: Term) -> Term:
    return Sum(s, 1, k, binomial(p, s) * base**s)


def closed_form(base: Term) -> Term:
    return (base * EULER * p / k) ** k


# The covering numbers. `united` is the union of the nets(M).

cover_union = statement(
    "cover-union",
    title=r"Nets of the supports unite to a net of $\Theta_k$",
    assuming=[between(1, k, p), eps > 0, ball_nets(eps), ForAll(M, in_models(M, k), at_most(nets(M), size(card(M))))],
    claim=And(is_net(united, eps, Theta), at_most(united, Sum(s, 1, k, binomial(p, s) * size(s)))),
    reading='The radius is ε throughout, where the text says "a 1/4-net" once. Each support may have its own net, and '
    r"$\mathrm{size}(s)$ bounds those of the supports of size s.",
)
cover_ball = statement(
    "cover-ball",
    title=r"The unit ball of $\mathbb{R}^s$ has an ε-net of $(1 + 1/\varepsilon)^s$ points",
    assuming=[s >= 1, small_radius],
    claim=Exists(ball_net, covers(ball_net, eps, ball(s)), at_most(ball_net, (1 + 1 / eps) ** s)),
    reading=ANYWHERE,
    expect="refuted",
    erratum=r"The volume argument gives $(1 + 2/\varepsilon)^s$. The printed bound fails in the plane: discs of "
    "radius 1/11 must overlap so much that it takes at least 147 to cover the unit disc, and $(1 + 11)^2 = 144$. That "
    "radius is smaller than the 1/2 and 1/4 which the paper goes on to use.",
    repair="cover-ball-repaired",
)
cover_ball_repaired = statement(
    "cover-ball-repaired",
    title=r"The textbook fact itself, taken on trust: the unit ball of $\mathbb{R}^s$ has an ε-net of "
    r"$(1 + 2/\varepsilon)^s$ points",
    assuming=[s >= 1, eps > 0],
    claim=Exists(ball_net, is_net(ball_net, eps, ball(s)), at_most(ball_net, (1 + 2 / eps) ** s)),
)
cover_sparse_sum = statement(
    "cover-sparse-sum",
    title=r"$\Theta_k$ has an ε-net of $\sum_s \binom{p}{s} (1 + 1/\varepsilon)^s$ points",
    assuming=[between(1, k, p), small_radius],
    claim=Exists(net, covers(net, eps, Theta), at_most(net, by_supports(1 + 1 / eps))),
    reading=ANYWHERE,
    expect="refuted",
    erratum=r"This inherits the bound for the ball. For $p = k = 2$ and $\varepsilon = 1/20$ the sum is 483, and it "
    "takes at least 484 discs. The sizes $(3ep/k)^k$ and $(5ep/k)^k$ that the theorems use survive, with nets of "
    "spheres.",
    repair="cover-sparse-sum-repaired",
)
cover_sparse_sum_repaired = statement(
    "cover-sparse-sum-repaired",
    title=r"$\Theta_k$ has an ε-net of $\sum_s \binom{p}{s} (1 + 2/\varepsilon)^s \le ((1 + 2/\varepsilon) ep/k)^k$ "
    "points",
    assuming=[between(1, k, p), eps > 0],
    claim=Exists(
        net, is_net(net, eps, Theta), at_most(net, by_supports(1 + 2 / eps)), at_most(net, closed_form(1 + 2 / eps))
    ),
)
cover_sum_bound = statement(
    "cover-sum-bound",
    title="The sum over supports, in closed form",
    assuming=[between(1, k, p), eps > 0],
    claim=by_supports(1 + 1 / eps) <= closed_form(1 + 1 / eps),
)
cover_sparse = statement(
    "cover-sparse",
    title=r"$\Theta_k$ has an ε-net of $((1 + 1/\varepsilon) ep/k)^k$ points",
    assuming=[between(1, k, p), small_radius],
    claim=Exists(net, covers(net, eps, Theta), at_most(net, closed_form(1 + 1 / eps))),
    reading=ANYWHERE,
    expect="open",
    note=r"It is probably false, by an argument that the kernel has not checked. As $\varepsilon \to 0$ a cover needs "
    r"about $\binom{p}{k} \theta_k / \varepsilon^k$ points, where $\theta_k$ is the covering density of "
    r"$\mathbb{R}^k$. For large $p$ the claim then needs $\theta_k \le k! (e/k)^k$, which is about $\sqrt{2 \pi k}$, "
    r"but the lower bound of Coxeter, Few and Rogers (1959) grows like $k / e^{3/2}$ and passes that near $k = 120$. "
    r"The printed route goes through cover-sparse-sum, which fails. With $2/\varepsilon$ the bound is proved, in "
    "cover-sparse-sum-repaired.",
)

# Inequalities (21) and (22)

WHOLE_UNION = (
    r"The net of $\Theta_k$ is the whole union of nets of the unit balls of the supports, from which the paper builds "
    "it."
)

eq_21 = statement(
    "eq-21",
    title="𝒟 from a 1/2-net, inequality (21)",
    assuming=[between(1, k, p), ball_nets(HALF)],
    claim=D(k, g) <= 2 * Sup(theta, united(theta), abs(dot(theta, g))),
    reading=r"Any vector g stands for $\hat{\Gamma}_n - \Gamma_n$, so $\theta^\top g$ is the printed average. "
    f"{WHOLE_UNION}",
)
eq_22 = statement(
    "eq-22",
    title="RIP from a 1/4-net, inequality (22)",
    assuming=[between(1, k, p), symmetric(A), ball_nets(number(1, 4))],
    claim=RIP(k, A) <= 2 * Sup(theta, united(theta), abs(dot(theta, A @ theta))),
    reading=r"Any symmetric matrix A stands for $\hat{\Sigma}_n - \Sigma_n$, so $\theta^\top A\theta$ is the printed "
    f"average. {WHOLE_UNION}",
)

# The same with nets of the printed sizes: lists a(1), ..., a(N) of points of Θ_k

N, a = Var("N", INT), Var("a", Fun(INT, Vec(p)))
sparse_points = ForAll(j, between(1, j, N), in_sparse_ball(a(j), k))
bounds_d = ForAll(g, Exists(j, between(1, j, N), D(k, g) <= 2 * abs(dot(a(j), g))))
bounds_rip = ForAll(A, symmetric(A), Exists(j, between(1, j, N), RIP(k, A) <= 2 * abs(dot(a(j), A @ a(j)))))

eq_21_sphere = statement(
    "eq-21-sphere",
    title=r"𝒟 from at most $(3ep/k)^k$ points of $\Theta_k$",
    assuming=[between(1, k, p)],
    claim=Exists([N, a], N >= 1, (3 * EULER * p / k) ** k >= N, sparse_points, bounds_d),
)
eq_22_sphere = statement(
    "eq-22-sphere",
    title=r"RIP from at most $(5ep/k)^k$ points of $\Theta_k$",
    assuming=[between(1, k, p)],
    claim=Exists([N, a], N >= 1, (5 * EULER * p / k) ** k >= N, sparse_points, bounds_rip),
)
