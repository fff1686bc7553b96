"""Sequences a(1), a(2), ...: what holds for all large n, O(1) and o(1)."""

from collections.abc import Iterator
from contextlib import contextmanager

from derivations.library.powers import le_sqrt, log_below_tangent, sqrt_le
from derivations.tactics import Proof, lemma
from derivations.tactics.reasons import Step
from derivations.terms import (
    BOOL,
    INT,
    ONE,
    REAL,
    Exists,
    ForAll,
    Fun,
    Lambda,
    Max,
    Term,
    Var,
    ceil,
    define,
    log,
    sqrt,
    variables,
)
from derivations.trusted.facts.conditioning import EVENTUALLY, vanishes

n, N = variables("n N", INT)
holds, also = variables("holds also", Fun(INT, BOOL))
a, b = variables("a b", Fun(INT, REAL))
C, epsilon = variables("C epsilon")


def Eventually(index: Term, condition: Term) -> Term:
    """The condition holds for all large values of the index."""
    return EVENTUALLY(Lambda(index, condition))


order_one = define(
    "order_one",
    [a],
    Exists(C, C > 0, Eventually(n, abs(a(n)) <= C)),
    text="#1@n = O(1)",
    latex=r"#1@n=O(1)",
    doc="The sequence is bounded for large n.",
)


def _thresholds(proof: Proof, sources: tuple[object, ...], least: int) -> tuple[Term, list[Step]]:
    threshold, steps = least * ONE, []
    for source in sources:
        start = Var(f"N{len(proof.steps)}", INT)
        steps.append(proof.obtain(start, source))
        threshold = Max(threshold, start)
    return threshold, steps


def for_large(proof: Proof, index: Term, *sources: object, least: int = 1) -> list[Step]:
    """Show a goal "for all large n": fix an index of at least `least` at which each of the `sources` applies.

    Each source is a formula, claim or step that says "for all large n". The steps returned say it at the index.
    """
    threshold, steps = _thresholds(proof, sources, least)
    proof.witness(threshold)
    proof.fix(index)
    return [proof.use(step(index)) for step in steps]


def constant_from(proof: Proof, constant: Term, source: object) -> Term:
    """Name the C > 0 of an O(1) or an O_p, and return what then holds for all large n."""
    return proof.obtain(constant, source).parts[-1]


def with_constant(proof: Proof, constant: Term | int, index: Term, *sources: object, least: int = 1) -> list[Step]:
    """Show a goal "there is a C > 0 such that, for all large n" with this C, and go on as `for_large` does."""
    proof.witness(constant)
    proof.suffices(proof.parts[-1])
    return for_large(proof, index, *sources, least=least)


@lemma(assuming=[EVENTUALLY(holds), EVENTUALLY(also)], claim=Eventually(n, holds(n) & also(n)))
def eventually_both(proof: Proof) -> None:
    for_large(proof, n, EVENTUALLY(holds), EVENTUALLY(also))


@lemma(assuming=[EVENTUALLY(holds), ForAll(n, n >= 1, holds(n), also(n))], claim=EVENTUALLY(also))
def eventual_consequence(proof: Proof) -> None:
    for_large(proof, n, EVENTUALLY(holds))


@contextmanager
def eventually(proof: Proof, index: Term, claim: Term, first: Term, *others: Term) -> Iterator[None]:
    """Prove a claim for all large values of the index, from known formulas that say "for all large n".

    The block assumes them at the index. Unlike `for_large`, it does not know them at any other.
    """
    with proof.show(Eventually(index, claim)):
        known = first.args[0]
        for other in others:
            known = proof.use(eventually_both(holds=known, also=other.args[0])).formula.args[0]
        with proof.show(claim, for_all=[index], assuming=[index >= 1, known(index)]):
            yield
        proof.use(eventual_consequence(holds=known, also=Lambda(index, claim)))


@lemma(assuming=[C > 0, ForAll(n, n >= 1, abs(a(n)) <= C)], claim=order_one(a))
def order_one_if_bounded(proof: Proof) -> None:
    proof.witness(C)
    with proof.show(proof.goal.args[1]):
        for_large(proof, n)


@lemma(assuming=[C > 0, ForAll(n, n >= 1, abs(a(n)) <= C / sqrt(n))], claim=vanishes(a))
def vanishes_like_root(proof: Proof) -> None:
    proof.fix(epsilon)
    proof.witness(ceil((C / epsilon) ** 2))
    proof.fix(n)
    proof.use(le_sqrt(y=C / epsilon, x=n))
    proof.have(abs(a(n)) <= C / sqrt(n), C / sqrt(n) <= C / (C / epsilon))


@lemma(assuming=[n >= 1], claim=log(n) / n <= 2 / sqrt(n))
def log_over_n(proof: Proof) -> None:
    proof.use(log_below_tangent(sqrt(n)))
    proof.have(log(n) / n <= 2 * sqrt(n) / n)


@lemma(
    assuming=[C > 0, vanishes(b), Eventually(n, abs(a(n)) <= C * sqrt(b(n))), ForAll(n, n >= 1, b(n) >= 0)],
    claim=vanishes(a),
)
def vanishes_if_dominated(proof: Proof) -> None:
    small = proof.have(vanishes(b))
    proof.fix(epsilon)
    for_large(proof, n, Eventually(n, abs(a(n)) <= C * sqrt(b(n))), small((epsilon / C) ** 2))
    proof.use(sqrt_le(x=b(n), y=epsilon / C))
    proof.have(C * sqrt(b(n)) <= C * (epsilon / C))
