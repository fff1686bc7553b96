"""Sequences a(1), a(2), ...: what holds for all large n, O(1) and o(1)."""

from derivations.tactics import Proof
from derivations.tactics.reasons import Step
from derivations.terms import BOOL, INT, ONE, REAL, Exists, ForAll, Fun, Lambda, Max, Term, Var, define, variables

n, N = variables("n N", INT)
holds, a = Var("holds", Fun(INT, BOOL)), Var("a", Fun(INT, REAL))
C, epsilon = variables("C epsilon")

EVENTUALLY = define(
    "eventually",
    [holds],
    Exists(N, ForAll(n, n >= 1, n >= N, holds(n))),
    text="eventually(#1)",
    latex=r"\mathrm{eventually}(#1)",
    doc="The predicate holds for all large n.",
)


def Eventually(index: Term, condition: Term) -> Term:
    """The condition holds for all large values of the index."""
    return EVENTUALLY(Lambda(index, condition))


order_one = define(
    "order_one",
    [a],
    Exists(C, C > 0, Eventually(n, abs(a(n)) <= C)),
    text="(#1) = O(1)",
    latex="(#1)=O(1)",
    doc="The sequence is bounded for large n.",
)
vanishes = define(
    "vanishes",
    [a],
    ForAll(epsilon, epsilon > 0, Eventually(n, abs(a(n)) <= epsilon)),
    text="(#1) = o(1)",
    latex="(#1)=o(1)",
    doc="The sequence tends to 0.",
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
