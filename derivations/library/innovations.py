"""Innovations with their copies exist: the even coordinates of a product space, each with the next as its copy."""

from derivations.library.coupling import innovations, replaces
from derivations.library.expectation import Integrable, Mean
from derivations.library.measurability import Measurable, coarser_transitive
from derivations.library.products import finite_distribution, law, path, product, product_measure
from derivations.library.sigma_algebras import (
    Q,
    State,
    change_of_variables,
    everywhere,
    generated,
    generated_contains,
    grouping,
    has_law,
    independent_parts,
    invariant,
    measurable_composition,
    measurable_on_generators,
    preimage,
    preimage_composed,
    preimage_invariant,
)
from derivations.library.sums import sum_last
from derivations.tactics import Proof, lemma
from derivations.terms import (
    INT,
    REAL,
    And,
    Eq,
    Events,
    Exists,
    ForAll,
    Fun,
    Function,
    If,
    Lambda,
    Measure,
    Ne,
    Term,
    Var,
    between,
    variables,
)
from derivations.trusted.terms.probability import INDEPENDENT, coarser, events

i, j, k, l = variables("i j k l", INT)
q = Var("q")


def _entry(index: Term) -> Term:
    return Lambda(path, path(index))


_entries = Lambda(j, preimage(_entry(j), events(Q)))
_even = Lambda(j, _entries(2 * j))
_swapped = Lambda(j, If(Eq(j, 2 * l), 2 * l + 1, If(Eq(j, 2 * l + 1), 2 * l, j)))
_swap = Lambda([l, path, j], path(_swapped(j)))
_independent = INDEPENDENT(product, everywhere, _entries)


@lemma(assuming=[_independent, has_law(product, _swap(l), product)], claim=replaces(product, _even, _swap, l))
def swap_replaces(proof: Proof) -> None:
    others, own = Lambda(i, Ne(i, 2 * l)), Lambda(i, Eq(i, 2 * l))
    with proof.show(coarser(_even(j), invariant(_swap(l))), for_all=[j], assuming=[Ne(j, l)]):
        proof.have(Eq(_swapped(2 * j), 2 * j))
        proof.use(preimage_invariant(V=_entry(2 * j), B=events(Q), T=_swap(l)))
    moved, rest = preimage(_swap(l), _even(j)), generated(others, _entries)
    with proof.show(coarser(moved, rest), for_all=[j]):
        proof.use(preimage_composed(V=_entry(2 * j), B=events(Q), T=_swap(l)))
        proof.use(generated_contains(where=others, family=_entries, i=_swapped(2 * j)))
        proof.use(coarser_transitive(F=moved, G=_entries(_swapped(2 * j)), H=rest))
    proof.use(measurable_on_generators(V=_swap(l), where=everywhere, family=_even, G=rest))
    proof.use(generated_contains(where=own, family=_entries, i=2 * l))
    coupled = preimage(_swap(l), generated(everywhere, _even))
    proof.use(independent_parts(P=product, family=_entries, first=others, second=own, G=coupled, H=_even(l)))


_Paths = path.type
F, T = Var("F", Fun(INT, Events(_Paths))), Var("T", Function(INT, _Paths, _Paths))
eps = Var("eps", Function(INT, _Paths, State))


@lemma(
    claim=Exists(
        [product, F, T, eps],
        innovations(product, F, T),
        ForAll(j, And(has_law(product, eps(j), Q), coarser(preimage(eps(j), events(Q)), F(j)))),
    )
)
def innovations_exist(proof: Proof) -> None:
    """For any law there are independent innovations `eps` with that law."""
    measure = Var("measure", product.type)
    facts = proof.obtain(measure, product_measure)
    proof.have(ForAll(k, coarser(_even(k), generated(Lambda(i, Eq(i, 2 * k)), _entries))), by=generated_contains)
    blocks = Lambda([k, i], Eq(i, 2 * k))
    proof.use(grouping(P=measure, where=everywhere, among=everywhere, family=_entries, groups=_even, block=blocks))
    with proof.show(replaces(measure, _even, _swap, l), for_all=[l]):
        proof.use(proof.have(facts.formula.args[2])(_swapped))
        proof.use(swap_replaces(product=measure))
    proof.witness(measure, _even, _swap, Lambda(j, _entry(2 * j)))


Tosses = Fun(INT, INT)
"""The sample space of `coins_exist`."""
outcome, P = Var("omega", Tosses), Var("P", Measure(Tosses))
coin_F, coin_T = Var("F", Fun(INT, Events(Tosses))), Var("T", Function(INT, Tosses, Tosses))
coin = Var("coin", Function(INT, Tosses, REAL))


def coins(P: Term, F: Term, T: Term, coin: Term, heads: Term) -> Term:
    """coin(j) is a function of the j-th innovation, and is 1 with probability `heads` and 0 otherwise."""
    w = Var("omega", P.type.args[0])
    toss = coin(j, w)
    each = And(Measurable(w, F(j), toss), Integrable(w, P, toss), Eq(Mean(w, P, toss), heads))
    return And(innovations(P, F, T), ForAll(j, each), ForAll([j, w], Eq(toss, 0) | Eq(toss, 1)))


@lemma(assuming=[between(0, q, 1)], claim=Exists([P, coin_F, coin_T, coin], coins(P, coin_F, coin_T, coin, q)))
def coins_exist(proof: Proof) -> None:
    weights, heads = Lambda(i, If(Eq(i, 1), q, 1 - q)), Lambda(i, If(Eq(i, 1), 1, 0))
    proof.use(sum_last(f=weights, m=1, n=2))
    means = proof.obtain(law, finite_distribution(weight=weights, m=2))
    proof.use(means(heads))
    proof.use(sum_last(f=Lambda(i, weights(i) * heads(i)), m=1, n=2))
    draw = Var("draw", Function(INT, Tosses, INT))
    proof.obtain([P, coin_F, coin_T, draw], innovations_exist(Q=law))
    proof.witness(P, coin_F, coin_T, Lambda([j, outcome], heads(draw(j, outcome))))
    with proof.show(proof.goal.args[1]):
        proof.fix(j)
        proof.use(change_of_variables(P=P, V=draw(j), Q=law, f=heads))
        proof.use(measurable_composition(V=draw(j), B=events(law), f=heads))
        proof.have(coarser(preimage(draw(j), events(law)), coin_F(j)))
