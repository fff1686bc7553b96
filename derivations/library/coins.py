"""Independent coins: their moments, the spread of their sum, and the patterns that they can show."""

from derivations.library.coupling import F, T
from derivations.library.events import Pr, is_event, probability_is_mean
from derivations.library.expectation import LINEARITY, E, P, integrable, integrable_if_equal, mean_le_mean
from derivations.library.independence import independent_of_partial_sum, independent_subfamily, mean_of_product
from derivations.library.innovations import coins
from derivations.library.lebesgue import MOMENT, has_moment, lp
from derivations.library.logic import by_induction
from derivations.library.measurability import Measurable, Omega, indicator, w
from derivations.library.order import square_le_square
from derivations.library.sigma_algebras import everywhere, generated
from derivations.library.sums import abs_sum, sum_empty, sum_last, sum_le_sum
from derivations.tactics import Proof, equals, le, lemma, rewriting
from derivations.terms import (
    BOOL,
    HALF,
    INT,
    REAL,
    TRUE,
    And,
    Eq,
    Exists,
    ForAll,
    Fun,
    Function,
    If,
    Implies,
    Lambda,
    Sum,
    Term,
    Var,
    between,
    floor,
    variables,
)

i, j, n, N, count = variables("i j n N count", INT)
q, r, x, largest, small = variables("q r x largest small")
coin = Var("coin", Function(INT, Omega, REAL))


def tosses(heads: Term) -> Term:
    """The coins are 1 with this probability, and otherwise 0."""
    return coins(P, F, T, coin, heads)


toss = coin(i, w)


@lemma(
    assuming=[tosses(q)],
    claim=And(
        Measurable(w, F(i), toss),
        integrable(toss),
        Eq(E(toss), q),
        ForAll(w, Eq(toss, 0) | Eq(toss, 1)),
        Eq(Pr(Eq(toss, 1)), q),
    ),
)
def one_coin(proof: Proof) -> None:
    proof.have(integrable(toss), Eq(E(toss), q), ForAll(w, Eq(toss, 0) | Eq(toss, 1)))
    proof.use(probability_is_mean(A=Lambda(w, Eq(toss, 1))))
    proof.have(Eq(E(indicator(Eq(toss, 1))), E(toss)))


@lemma(assuming=[tosses(q), r >= 1], claim=And(has_moment(r, toss), Eq(lp(r, toss), q ** (1 / r))))
def coin_norm(proof: Proof) -> None:
    proof.use(one_coin)
    with proof.show(Eq(abs(toss) ** r, toss), for_all=[w]):
        proof.have(Eq(toss, 0) | Eq(toss, 1))
    proof.have(Eq(Lambda(w, abs(toss) ** r), coin(i)))
    proof.have(integrable(abs(toss) ** r), Eq(E(abs(toss) ** r), q))
    proof.conclude(by=MOMENT)


def excess(last: Term, heads: Term = HALF) -> Term:
    """The number of heads in the first tosses of a coin, by default a fair one, less its mean."""
    return Sum(i, 1, last, toss - heads)


def _spread(last: Term) -> Term:
    return And(integrable(excess(last, q) ** 2), Eq(E(excess(last, q) ** 2), last * q * (1 - q)))


@lemma(assuming=[tosses(q), n >= 0], claim=_spread(n))
def binomial_variance(proof: Proof) -> None:
    so_far, step = excess(N, q), coin(N + 1, w) - q
    with by_induction(proof, N, 0, integrable(so_far) & _spread(N), base=rewriting(sum_empty)) as up_to:
        proof.use(one_coin(i=N + 1))
        proof.have(Eq(E(step), 0), by=LINEARITY)
        proof.use(independent_subfamily(where=everywhere, family=F, among=Lambda(i, between(1, i, N + 1)), groups=F))
        proof.use(independent_of_partial_sum(Z=Lambda([i, w], toss - q), family=F, m=1, n=N + 1, k=N + 1))
        earlier = generated(Lambda(i, between(1, i, N + 1 - 1)), F)
        proof.use(mean_of_product(G=earlier, H=F(N + 1), X=Lambda(w, so_far), Y=Lambda(w, step)))
        square, cross = Lambda(w, so_far**2), Lambda(w, so_far * step)
        before, mixed = (proof.let(name, value) for name, value in (("before", square), ("mixed", cross)))
        after, expanded = excess(N + 1, q), before(w) + 2 * mixed(w) + q**2 + (1 - 2 * q) * coin(N + 1, w)
        with proof.show(Eq(after, so_far + step) & Eq(after**2, expanded), for_all=[w]):
            grown = proof.use(sum_last(f=Lambda(i, toss - q), m=1, n=N + 1))
            proof.have(Eq(coin(N + 1, w), 0) | Eq(coin(N + 1, w), 1))
            proof.have(Eq(coin(N + 1, w) ** 2, coin(N + 1, w)))
            proof.have(
                Eq(before(w), square(w)), Eq(mixed(w), cross(w)), by=rewriting(Eq(before, square), Eq(mixed, cross))
            )
            proof.have(Eq(after**2, (so_far + step) ** 2), by=rewriting(grown))
        proof.have(integrable(before(w)), integrable(mixed(w)), Eq(E(before(w)), N * q * (1 - q)), Eq(E(mixed(w)), 0))
        proof.use(integrable_if_equal(X=Lambda(w, after), Y=Lambda(w, so_far + step)))
        proof.use(integrable_if_equal(X=Lambda(w, after**2), Y=Lambda(w, expanded)))
        proof.calc(E(after**2), equals(E(expanded)), equals((N + 1) * q * (1 - q), by=LINEARITY))
    proof.use(up_to(n))


@lemma(assuming=[tosses(HALF), n >= 0], claim=And(integrable(excess(n) ** 2), Eq(E(excess(n) ** 2), n / 4)))
def excess_variance(proof: Proof) -> None:
    proof.use(binomial_variance(q=HALF))


@lemma(assuming=[tosses(HALF), n >= 1, x**2 < n / 8], claim=Pr(abs(excess(n)) > x) > 1 / (8 * n))
def excess_not_small(proof: Proof) -> None:
    """The variance of the excess is n/4, and the excess is at most n."""
    far = abs(excess(n)) > x
    proof.use(excess_variance)
    proof.have(ForAll(i, integrable(toss)), integrable(excess(n)), is_event(far))
    with proof.show(excess(n) ** 2 <= x**2 + n**2 * indicator(far), for_all=[w]):
        proof.calc(
            abs(excess(n)),
            le(Sum(i, 1, n, abs(toss - HALF)), by=abs_sum(f=Lambda(i, toss - HALF), m=1, n=n)),
            le(Sum(i, 1, n, 1), by=sum_le_sum(f=Lambda(i, abs(toss - HALF)), g=Lambda(i, 1), m=1, n=n)),
            equals(n),
        )
        proof.conclude(by=[square_le_square(a=excess(n), b=n), square_le_square(a=excess(n), b=x)])
    proof.calc(
        n / 4,
        le(
            E(x**2 + n**2 * indicator(far)),
            by=mean_le_mean(X=Lambda(w, excess(n) ** 2), Y=Lambda(w, x**2 + n**2 * indicator(far))),
        ),
        equals(x**2 + n**2 * Pr(far), by=[LINEARITY, probability_is_mean(A=Lambda(w, far))]),
    )
    proof.have(n**2 * Pr(far) > n / 8)


pattern, wanted = Var("pattern", Function(INT, INT, BOOL)), Var("wanted", Fun(INT, BOOL))


def lists_patterns(table: Term, rows: Term, length: Term) -> Term:
    """Each sequence of this many truth values is one of the first rows of the table."""
    return ForAll(wanted, Exists(j, between(1, j, rows), ForAll(i, between(1, i, length), Eq(table(j, i), wanted(i)))))


@lemma(assuming=[n >= 0], claim=Exists(pattern, lists_patterns(pattern, floor(2**n), n)))
def patterns_exist(proof: Proof) -> None:
    listed = Exists([count, pattern], Eq(count, 2**N), lists_patterns(pattern, count, N))
    row = Var("row", INT)
    with proof.show(Lambda(N, listed)(0)):
        proof.witness(1, Lambda([j, i], TRUE))
    with by_induction(proof, N, 0, listed) as up_to:
        proof.obtain([count, pattern], listed)
        shorter = proof.have(lists_patterns(pattern, count, N))
        longer = Lambda([j, i], If(i <= N, pattern(If(j <= count, j, j - count), i), j > count))
        proof.witness(2 * count, longer)
        with proof.show(lists_patterns(longer, 2 * count, N + 1)):
            proof.fix(wanted)
            proof.obtain(row, shorter(wanted))
            proof.witness(If(wanted(N + 1), row + count, row))
            with proof.show(proof.goal.args[1]):
                proof.fix(i)
                proof.have(Implies(i <= N, Eq(pattern(row, i), wanted(i))))
    proof.obtain([count, pattern], up_to(n))
    proof.witness(pattern)
    proof.conclude(by=rewriting(Eq(floor(2**n), count)))
