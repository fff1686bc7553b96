"""Moments of a sum whose k-th term depends only on the independent innovations from k - x to k.

Time is cut into blocks of length x. The blocks of each parity are independent.
"""

from collections.abc import Callable

from derivations.library.coupling import F, window
from derivations.library.expectation import E, P, integrable, mean_sum
from derivations.library.lebesgue import lp, lp_at_most, minkowski
from derivations.library.measurability import Measurable, Z, measurable_if_coarser, w
from derivations.library.moment_growth import A, a, moments_grow, v
from derivations.library.order import le_of_square_le, two_products
from derivations.library.powers import power_le_power
from derivations.library.sigma_algebras import everywhere, generated_monotone, grouping
from derivations.library.sums import sum_empty, sum_split, sum_telescope, sum_zero
from derivations.paper.dependent.independent_sums import heavy_part, independent_sum_moment, p, ranges
from derivations.tactics import Proof, equals, le, lemma
from derivations.terms import INT, And, Eq, ForAll, Implies, Lambda, Min, Sum, Term, between, sqrt, variables
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import INDEPENDENT, coarser

i, j, k, n, x, e, other, low, high = variables("i j k n x e other low high", INT)
stretch = Sum(k, low + 1, high, Z(k, w))


def short_memory(of: Term, length: Like) -> Term:
    """Each term is centred, and a function of the innovations at most `length` steps back."""
    term = of(k, w)
    return ForAll(
        k, between(1, k, n), And(Measurable(w, window(k - length, k), term), integrable(term), Eq(E(term), 0))
    )


def short_stretches(of: Term, length: Like, deviation: Term, scale: Term, exponent: Term) -> Term:
    """Bounds on the moments of the sum over each stretch of at most `length` times."""
    total = Sum(k, low + 1, high, of(k, w))
    bounds = lp(2, total) <= sqrt(high - low) * deviation, moments_grow(total, scale, exponent)
    return ForAll([low, high], And(low >= 0, low <= high, high <= n, high - low <= length), And(*bounds))


def edge(number: Like) -> Term:
    return Min(number * x, n)


def block(number: Term) -> Term:
    return Sum(k, edge(number - 1) + 1, edge(number), Z(k, w))


def width(number: Term) -> Term:
    return edge(number) - edge(number - 1)


def reach(number: Term) -> Term:
    """The innovations that a block depends on."""
    return window((number - 2) * x + 1, number * x)


stretches = short_stretches(Z, x, v, A, a)
setting = [*ranges, x >= 1, INDEPENDENT(P, everywhere, F), short_memory(Z, x), stretches]


@lemma(assuming=[n >= 1, x >= 1, j >= 1], claim=And(edge(j - 1) >= 0, between(0, width(j), x)))
def edges_ordered(proof: Proof) -> None:
    proof.have((j - 1) * x >= 0)


@lemma(
    assuming=[*setting, j >= 1],
    claim=And(
        Measurable(w, reach(j), block(j)),
        Eq(E(block(j)), 0),
        moments_grow(block(j), A),
        lp(2, block(j)) ** 2 <= v**2 * width(j),
    ),
)
def one_block(proof: Proof) -> None:
    proof.use(edges_ordered)
    first, last = edge(j - 1) + 1, edge(j)
    with proof.show(Measurable(w, reach(j), Z(k, w)), for_all=[k], assuming=[between(first, k, last)]):
        proof.have(coarser(window(k - x, k), reach(j)), by=generated_monotone)
        proof.use(measurable_if_coarser(G=window(k - x, k), F=reach(j), X=Z(k)))
    proof.use(mean_sum(m=first, n=last))
    proof.use(sum_zero(m=first, n=last, f=Lambda(k, E(Z(k, w)))))
    moments = proof.use(proof.have(stretches)(edge(j - 1), last))
    proof.use(proof.have(moments.formula.args[1])(2))
    proof.use(power_le_power(x=lp(2, block(j)), y=sqrt(width(j)) * v, a=2))


def parity_class(value: Callable[[Term], Term], parity: Like) -> Term:
    return Sum(i, 1, n, value(2 * i - parity))


@lemma(
    assuming=[*setting, between(0, e, 1)],
    claim=And(
        parity_class(width, e) >= 0,
        lp_at_most(p, parity_class(block, e), sqrt(p) * (v * sqrt(parity_class(width, e))) + heavy_part),
    ),
)
def one_parity(proof: Proof) -> None:
    own = 2 * i - e
    times = Lambda([i, k], between((own - 2) * x + 1, k, own * x))
    with proof.show(Eq(i, other), for_all=[i, other, k], assuming=[times(i, k), times(other, k)]):
        proof.have(Implies(i < other, (other - i - 1) * x >= 0), Implies(other < i, (i - other - 1) * x >= 0))
    reaches = Lambda(i, reach(own))
    proof.use(grouping(where=everywhere, family=F, among=Lambda(i, between(1, i, n)), groups=reaches, block=times))
    with proof.show(Lambda(j, one_block.claim & (width(j) >= 0))(own), for_all=[i], assuming=[i >= 1]):
        proof.use(one_block(j=own))
        proof.use(edges_ordered(j=own))
    length = parity_class(width, e)
    proof.have(length >= 0)
    proof.calc(
        Sum(i, 1, n, lp(2, block(own)) ** 2), le(Sum(i, 1, n, v**2 * width(own))), equals((v * sqrt(length)) ** 2)
    )
    proof.use(independent_sum_moment(Z=Lambda([i, w], block(own)), family=reaches, v=v * sqrt(length)))


@lemma(
    assuming=[n >= 1, x >= 1],
    claim=And(
        Eq(parity_class(width, 0) + parity_class(width, 1), n),
        ForAll(w, Eq(parity_class(block, 0) + parity_class(block, 1), Sum(k, 1, n, Z(k, w)))),
    ),
)
def blocks_cover(proof: Proof) -> None:
    proof.have(n * (x - 1) >= 0, Eq(edge(2 * n), n), Eq(edge(0), 0))
    proof.use(sum_telescope(f=Lambda(i, edge(2 * i)), m=1))
    up_to = Lambda(j, Sum(k, 1, edge(j), Z(k, w)))
    with proof.show(proof.goal.args[1]):
        proof.fix(w)
        with proof.show(Eq(block(j), up_to(j) - up_to(j - 1)), for_all=[j], assuming=[j >= 1]) as split:
            proof.use(edges_ordered)
            proof.use(sum_split(f=Lambda(k, Z(k, w)), m=1, k=edge(j - 1), n=edge(j)))
        with proof.show(
            Eq(block(2 * i) + block(2 * i - 1), up_to(2 * i) - up_to(2 * i - 2)), for_all=[i], assuming=[i >= 1]
        ):
            proof.conclude(by=[split(2 * i), split(2 * i - 1)])
        proof.calc(
            parity_class(block, 0) + parity_class(block, 1),
            equals(Sum(i, 1, n, block(2 * i) + block(2 * i - 1))),
            equals(Sum(i, 1, n, up_to(2 * i) - up_to(2 * i - 2))),
            equals(up_to(2 * n) - up_to(0), by=sum_telescope(f=Lambda(i, up_to(2 * i)), m=1, n=n)),
            equals(Sum(k, 1, n, Z(k, w)), by=sum_empty),
        )


y, z = variables("y z")


@lemma(assuming=[y >= 0, z >= 0], claim=sqrt(y) + sqrt(z) <= sqrt(2 * (y + z)))
def two_roots(proof: Proof) -> None:
    proof.use(two_products(a=sqrt(y), b=sqrt(z)))
    proof.use(le_of_square_le(a=sqrt(y) + sqrt(z), b=sqrt(2 * (y + z))))


@lemma(assuming=setting, claim=lp_at_most(p, Sum(k, 1, n, Z(k, w)), sqrt(2 * p * n) * v + 2 * heavy_part))
def blocked_sum_moment(proof: Proof) -> None:
    for parity in (0, 1):
        proof.use(one_parity(e=parity))
    proof.use(blocks_cover)
    even, odd = (parity_class(block, parity) for parity in (0, 1))
    proof.use(minkowski(r=p, X=Lambda(w, even), Y=Lambda(w, odd)))
    proof.have(Eq(Lambda(w, even + odd), Lambda(w, Sum(k, 1, n, Z(k, w)))))
    lengths = [parity_class(width, parity) for parity in (0, 1)]
    roots = sqrt(lengths[0]) + sqrt(lengths[1])
    proof.calc(roots, le(sqrt(2 * (lengths[0] + lengths[1])), by=two_roots(*lengths)), le(sqrt(2 * n)))
    proof.have(sqrt(p) * v * roots <= sqrt(p) * v * sqrt(2 * n))
