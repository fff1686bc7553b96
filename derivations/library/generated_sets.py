"""Which sets belong to a generated sigma-algebra, to one that a map induces, and to an invariant one."""

from derivations.library.logic import countable_choice
from derivations.library.measurability import G, Omega, w
from derivations.library.measurable_sets import A, C, closure, set_union, sets_of_chosen, sigma_algebra_exists, where
from derivations.tactics import Proof, lemma, rewriting
from derivations.terms import BOOL, INT, TYPE, And, Eq, Events, Exists, ForAll, Fun, Function, Lambda, Term, Var
from derivations.trusted.terms.probability import coarser, generated, has_set, invariant, preimage

State = Var("State", TYPE)
i, among = Var("i", INT), Var("among", where.type)
family = Var("family", Fun(INT, Events(Omega)))
V, B, T = Var("V", Fun(Omega, State)), Var("B", Events(State)), Var("T", Fun(Omega, Omega))
S, images = Var("S", Fun(State, BOOL)), Var("images", Function(INT, State, BOOL))
D = Var("D", A.type)

contains_all = ForAll(i, where(i), coarser(family(i), G))
in_every = Lambda(A, ForAll(G, contains_all, has_set(G, A)))


@lemma(claim=Eq(has_set(generated(where, family), A), in_every(A)))
def sets_of_generated(proof: Proof) -> None:
    complements, unions = closure(in_every)
    with proof.show(complements):
        proof.fix(D, G)
        proof.use(proof.have(in_every(D))(G))
    with proof.show(unions):
        proof.fix(among, C, G)
        proof.use(set_union(F=G, where=among), by=proof.have(ForAll(i, among(i), in_every(C(i)))))
    proof.conclude(by=[generated, sets_of_chosen(sets=in_every, B=A)])


def pulled_back(image: Term) -> Term:
    """The preimage of a set under the map `V`."""
    return Lambda(w, image(V(w)))


is_preimage = Lambda(A, Exists(S, has_set(B, S), Eq(A, pulled_back(S))))


@lemma(claim=Eq(has_set(preimage(V, B), A), is_preimage(A)))
def sets_of_preimage(proof: Proof) -> None:
    complements, unions = closure(is_preimage)
    state = Var("state", State)
    with proof.show(complements):
        proof.fix(D)
        proof.obtain(S, is_preimage(D))
        proof.witness(Lambda(state, ~S(state)))
        proof.conclude(by=rewriting(proof.have(Eq(D, pulled_back(S)))))
    with proof.show(unions):
        proof.fix(among, C)
        fits = Lambda([i, S], And(has_set(B, S), Eq(C(i), pulled_back(S))))
        chosen = proof.obtain(images, countable_choice(where=among, fits=fits))
        proof.witness(Lambda(state, Exists(i, among(i), images(i, state))))
        proof.use(set_union(F=B, where=among, C=images), by=chosen)
        with proof.show(Eq(among(i) & C(i, w), among(i) & images(i, V(w))), for_all=[w, i]), proof.case(among(i)):
            proof.conclude(by=rewriting(proof.use(chosen(i))))
    proof.conclude(by=[preimage, sets_of_chosen(sets=is_preimage, B=A)])


@lemma(assuming=[has_set(B, S)], claim=has_set(preimage(V, B), pulled_back(S)))
def preimage_has_set(proof: Proof) -> None:
    with proof.show(is_preimage(pulled_back(S))):
        proof.witness(S)
    proof.use(sets_of_preimage(A=pulled_back(S)))


@lemma(assuming=[has_set(preimage(V, B), A)], claim=is_preimage(A))
def set_is_preimage(proof: Proof) -> None:
    proof.use(sets_of_preimage)


@lemma(assuming=[ForAll(S, has_set(B, S), has_set(G, pulled_back(S)))], claim=coarser(preimage(V, B), G))
def preimage_coarser(proof: Proof) -> None:
    with proof.show(has_set(G, A), for_all=[A], assuming=[has_set(preimage(V, B), A)]):
        proof.obtain(S, set_is_preimage)
        proof.have(has_set(G, pulled_back(S)))
    proof.conclude(by=coarser)


pushed = Var("pushed", B.type)


@lemma(claim=Exists(pushed, ForAll(S, Eq(has_set(pushed, S), has_set(G, pulled_back(S))))))
def pushed_forward(proof: Proof) -> None:
    """The sets whose preimages lie in G are a sigma-algebra."""
    proof.use(sigma_algebra_exists(sets=Lambda(S, has_set(G, pulled_back(S)))))


is_invariant = Lambda(A, ForAll(w, Eq(A(T(w)), A(w))))


@lemma(claim=Eq(has_set(invariant(T), A), is_invariant(A)))
def sets_of_invariant(proof: Proof) -> None:
    complements, unions = closure(is_invariant)
    with proof.show(complements):
        proof.fix(D, w)
        proof.use(proof.have(is_invariant(D))(w))
    with proof.show(unions):
        proof.fix(among, C, w)
        with proof.show(Eq(among(i) & C(i, T(w)), among(i) & C(i, w)), for_all=[i]):
            proof.conclude(by=proof.have(ForAll(i, among(i), is_invariant(C(i))))(i, w))
    proof.conclude(by=[invariant, sets_of_chosen(sets=is_invariant, B=A)])
