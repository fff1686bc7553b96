"""How many small balls it takes to cover a ball."""

from derivations.trusted.facts import books
from derivations.trusted.statements import Fact
from derivations.trusted.terms.core import BOOL, INT, TYPE, Fun, Lambda, Var, Vec, variables
from derivations.trusted.terms.functions import PI
from derivations.trusted.terms.logic import And, Exists, ForAll
from derivations.trusted.terms.matrices import norm
from derivations.trusted.terms.scalars import count, finite, sqrt
from derivations.trusted.terms.signatures import define

d, c, eps = Var("d", INT), Var("c"), Var("epsilon")
A = Var("A", Fun(Var("T", TYPE), BOOL))
x, y = variables("x y", Vec(d))
net, region = variables("net region", Fun(Vec(d), BOOL))
centres, point = Var("centres", Fun(Vec(2), BOOL)), Var("x", Vec(2))

at_most = define(
    "at_most",
    [A, c],
    And(finite(A), count(A) <= c),
    text="#1 has at most #2 members",
    latex=r"#1\text{ has at most }#2\text{ members}",
    doc="The set is finite, and its size is at most this number.",
)
covers = define(
    "covers",
    [net, eps, region],
    ForAll(x, region(x), Exists(y, net(y), norm(x - y) <= eps)),
    text="#1 is within #2 of all of #3",
    latex=r"#1\text{ is within }#2\text{ of all of }#3",
    doc="Every point of the region is within ε of a point of the first set, which need not lie in the region.",
)
is_net = define(
    "is_net",
    [net, eps, region],
    And(ForAll(y, net(y), region(y)), covers(net, eps, region)),
    text="#1 is an (#2)-net of #3",
    latex=r"#1\text{ is a }(#2)\text{-net of }#3",
    doc="A subset of the region that is within ε of each of its points.",
)

volume_bound = Fact(
    "volume_bound",
    assuming=[d >= 1, eps > 0, ForAll(x, region(x), norm(x) <= 1)],
    claim=Exists(net, is_net(net, eps, region), at_most(net, (1 + 2 / eps) ** d)),
    source="the volume bound on covering numbers: a maximal ε-separated subset of a part of the unit ball is a net",
    book=books.VERSHYNIN,
)
disc_covering_density = Fact(
    "disc_covering_density",
    assuming=[eps > 0, eps < 1, finite(centres), covers(centres, eps, Lambda(point, norm(point) <= 1))],
    claim=count(centres) * eps**2 >= 2 * PI / sqrt(27),
    source="L. Fejes Tóth's finite form of Kershner's covering theorem: two or more equal discs that cover a disc have "
    "a total area of at least 2π/√27 times its own",
    book=books.FEJES_TOTH,
    cited=True,
)
