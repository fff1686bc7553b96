"""Processes in which Z_i is a function of the one innovation a fixed number of steps back."""

from derivations.library.coupling import F, T, coupled_norm, innovations, past, replaces
from derivations.library.expectation import P
from derivations.library.lebesgue import lp_at_most, lp_constant, lp_difference, lp_dominated
from derivations.library.measurability import Measurable, w
from derivations.library.powers import power_le_power
from derivations.library.sigma_algebras import generated_contains, unchanged_if_invariant
from derivations.library.sums import sum_one_term, sum_zero
from derivations.paper.dependent.definitions import (
    Z,
    adjusted,
    alpha,
    at_most,
    change,
    each_time,
    i,
    is_causal,
    m,
    n,
    nu,
    psi,
    r,
    s,
)
from derivations.paper.dependent.norms import adjusted_le, causal_measurable, changes_within, psi_le, tails_within
from derivations.tactics import Proof, lemma
from derivations.terms import INT, And, Eq, ForAll, If, Lambda, Sum, Term, Var, between, variables
from derivations.trusted.terms.core import Like
from derivations.trusted.terms.probability import coarser

b, lag = variables("b lag", INT)
c = Var("c")
at_lag, amplified = If(Eq(s, lag), c, 0), (lag + 1) ** nu * c


def delayed(steps: Like, of: Term = Z) -> Term:
    return each_time(Measurable(w, F(i - steps), of(i, w)))


setting = [n >= 1, innovations(P, F, T), lag >= 0, delayed(lag)]


@lemma(assuming=[c >= 0, lag >= 0, Eq(lag, 0) | (nu >= 0)], claim=tails_within(at_lag, amplified))
def one_lag_tails(proof: Proof) -> None:
    proof.fix(m, b)
    with proof.case(between(m, lag, b)):
        proof.use(sum_one_term(f=Lambda(s, at_lag), k=lag, n=b))
        proof.have((m + 1) ** nu <= (lag + 1) ** nu, by=power_le_power(x=m + 1, y=lag + 1, a=nu))
        proof.have(c * (m + 1) ** -nu * (m + 1) ** nu <= c * (m + 1) ** -nu * (lag + 1) ** nu)
    with proof.case(~between(m, lag, b)):
        proof.have(Eq(Sum(s, m, b, at_lag), 0), by=sum_zero)


@lemma(
    assuming=[*setting, Eq(lag, 0) | (nu >= 0), each_time(lp_at_most(r, change(i, lag), c))],
    claim=at_most(adjusted(r), amplified),
)
def delayed_norm(proof: Proof) -> None:
    proof.have(lp_at_most(r, change(1, lag), c))
    with proof.show(changes_within(at_lag)):
        proof.fix(s, i)
        with proof.case(Eq(s, lag)):
            proof.have(Eq(Lambda(w, change(i, s)), Lambda(w, change(i, lag))), lp_at_most(r, change(i, lag), c))
        with proof.case(~Eq(s, lag)):
            proof.have(replaces(P, F, T, i - s))
            proof.use(unchanged_if_invariant(G=F(i - lag), T=T(i - s), X=Z(i)))
            proof.have(Eq(Lambda(w, change(i, s)), Lambda(w, 0)), lp_at_most(r, 0, 0))
    proof.use(one_lag_tails)
    proof.use(adjusted_le(d=Lambda(s, at_lag), c=amplified))


@lemma(assuming=setting, claim=is_causal())
def delayed_causal(proof: Proof) -> None:
    with proof.show(each_time(Measurable(w, past(i), Z(i, w)))):
        proof.fix(i)
        proof.have(coarser(F(i - lag), past(i)), by=generated_contains)


@lemma(assuming=[innovations(P, F, T), lp_at_most(r, Z(i, w), c)], claim=lp_at_most(r, change(i, s), 2 * c))
def change_le_twice(proof: Proof) -> None:
    proof.use(coupled_norm(X=Z(i), l=i - s))
    proof.use(lp_difference(X=Z(i), Y=Lambda(w, Z(i, T(i - s, w)))))


@lemma(
    assuming=[*setting, alpha > 0, nu >= 0, c >= 0, each_time(ForAll(w, abs(Z(i, w)) <= c))],
    claim=And(is_causal(), at_most(adjusted(2), 2 * amplified), at_most(psi(), 2 ** (-1 / alpha) * 2 * amplified)),
)
def bounded_delayed(proof: Proof) -> None:
    proof.use(delayed_causal)
    scale = 2 ** (-1 / alpha) * 2 * amplified
    claim = at_most(adjusted(r), 2 * amplified) & (2 * amplified <= scale * r ** (1 / alpha))
    with proof.show(claim, for_all=[r], assuming=[r >= 2]) as at_order:
        with proof.show(each_time(lp_at_most(r, change(i, lag), 2 * c))):
            proof.fix(i)
            proof.use(causal_measurable(s=0))
            proof.use(lp_constant(r=r, c=c))
            proof.use(lp_dominated(X=Z(i), Y=Lambda(w, c)))
            proof.use(change_le_twice(s=lag))
        proof.use(delayed_norm(c=2 * c))
        proof.have(scale * 2 ** (1 / alpha) <= scale * r ** (1 / alpha))
    proof.use(at_order(2))
    with proof.show(at_most(adjusted(r), scale * r ** (1 / alpha)), for_all=[r], assuming=[r >= 2]):
        proof.use(at_order(r))
    proof.use(psi_le(K=scale))
