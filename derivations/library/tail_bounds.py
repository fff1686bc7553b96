"""Small steps with tail bounds: a union over a net, an average, a shift, and what is not O_p."""

from derivations.library import events
from derivations.library.asymptotics import constant_from
from derivations.library.events import Pr
from derivations.library.expectation import E, integrable, random
from derivations.library.measurability import Omega, w
from derivations.library.stochastic_order import O_p, Pn, with_probability
from derivations.tactics import Proof, lemma
from derivations.terms import And, Eq, Exists, ForAll, Max, Sum, between, ceil, exp, log
from derivations.trusted.terms.core import BOOL, HALF, INT, REAL, Fun, Function, Term, Var, variables

i, j, k, N, n = variables("i j k N n", INT)
c, C, G, t, size = variables("c C G t size")
a = Var("a", Fun(INT, REAL))
A = Var("A", Fun(Omega, BOOL))
S, X = variables("S X", Fun(Omega, REAL))
exceeded, valid = variables("exceeded valid", Function(INT, Omega, BOOL))
Z = Var("Z", Function(INT, Omega, REAL))


def centred_sum(value: Term) -> Term:
    """The sum over the observations of a term in i and ω, less its expectation."""
    return Sum(i, 1, n, value - E(value))


@lemma(
    assuming=[
        c >= 0,
        N >= 1,
        size > 0,
        size**k >= N,
        ForAll(j, between(1, j, N), Pr(exceeded(j, w)) <= c * exp(-(t + k * log(size)))),
        ForAll(w, ~A(w), Exists(j, between(1, j, N), exceeded(j, w))),
    ],
    claim=with_probability(1 - c * exp(-t), A(w)),
)
def union_over_net(proof: Proof) -> None:
    each = c * exp(-(t + k * log(size)))
    proof.have(Pr(~A(w)) <= Pr(Exists(j, between(1, j, N), exceeded(j, w))))
    proof.use(events.uniform_union_bound(m=1, n=N, c=each))


@lemma(assuming=[n >= 1, Eq(C, 0)], claim=Pr(abs(S(w) / n) > G) <= Pr(abs(S(w) - C) > n * G))
def tail_of_average(proof: Proof) -> None:
    proof.have(abs(S(w) - C) > n * G, for_all=[w], assuming=[abs(S(w) / n) > G])


exceeds_somewhere = Exists(n, n >= 1, n >= N, ForAll(w, valid(n, w), Z(n, w) > C * a(n)))


@lemma(assuming=[ForAll([C, N], C > 0, exceeds_somewhere)], claim=~O_p(Z(n, w), a(n), where=valid(n, w)))
def beyond_every_multiple(proof: Proof) -> None:
    """What exceeds each multiple of a(n) infinitely often, wherever it exists, is not O_p(a)."""
    often, supposed = proof.have(ForAll([C, N], C > 0, exceeds_somewhere)), proof.suppose_not()
    proof.obtain(N, constant_from(proof, C, supposed(HALF)))
    proof.obtain(n, often(C, N))
    proof.use(events.certain(P=Pn(n), A=~(valid(n, w) & (abs(Z(n, w)) <= C * a(n)))))


@lemma(
    assuming=[ForAll([n, w], n >= 1, valid(n, w), Z(n, w) > n * abs(a(n)))],
    claim=~O_p(Z(n, w), a(n), where=valid(n, w)),
)
def beyond_every_order(proof: Proof) -> None:
    """What exceeds n |a(n)| wherever it exists is not O_p(a)."""
    with proof.show(exceeds_somewhere, for_all=[C, N], assuming=[C > 0]):
        proof.let("n", Max(Max(1, N), ceil(C)))
        proof.have(C * abs(a(n)) <= n * abs(a(n)))
        proof.witness(n)
    proof.use(beyond_every_multiple)


@lemma(assuming=[random(X(w)), integrable(X(w) ** 2)], claim=And(random(X(w) - c), integrable((X(w) - c) ** 2)))
def shifted_square_integrable(proof: Proof) -> None:
    proof.have(integrable(X(w)))
