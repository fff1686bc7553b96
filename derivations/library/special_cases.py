"""What a special case needs in order to meet a hypothesis that says "for all"."""

from derivations.library import entrywise, events
from derivations.library.events import Pr
from derivations.library.measurability import A, X, w
from derivations.tactics import Proof, lemma
from derivations.terms import (
    INT,
    ForAll,
    Vec,
    between,
    dot,
    norm1,
    norm_inf,
    variables,
)

c, mu, s, t = variables("c mu s t")
j, n = variables("j n", INT)

g, v = variables("g v", Vec(n))


@lemma(assuming=[n >= 1, norm_inf(g) <= c], claim=dot(g, v) + c * norm1(v) >= 0)
def below_penalty(proof: Proof) -> None:
    proof.use(entrywise.coordinate_le_norm_inf(v=g, j=j), for_all=[j], assuming=[between(1, j, n)])
    proof.use(entrywise.hoelder_l1(u=g, v=v, c=c))


@lemma(
    assuming=[ForAll(w, X(w) <= s), ForAll(w, A(w), X(w) >= t), t > 0, c >= 0, (t > s) | (Pr(X(w) > 0) <= c)],
    claim=Pr(A(w)) <= c,
)
def tail_if_bounded(proof: Proof) -> None:
    with proof.case(t > s):
        with proof.show(~A(w), for_all=[w]):
            proof.suppose_not()
            proof.have(X(w) >= t, X(w) <= s)
        proof.use(events.impossible(A=A))
    proof.use(events.probability_monotone(A=A, B=X(w) > 0))
