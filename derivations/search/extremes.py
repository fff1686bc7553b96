"""The mpmath engine: single points with numbers so large or so small that floats overflow or cancel."""

from __future__ import annotations

from fractions import Fraction

from derivations.evaluate.precise import Precise
from derivations.search.hunt import LARGE_CONSTANT, Hunt
from derivations.search.sources import Extremes
from derivations.trusted.evaluate.interpreter import Interpreter
from derivations.trusted.evaluate.values import Undecided, Undefined

DIGITS = (3, 10, 25, 45, 45, 80, 400)
STEP_COST = 700
"""The work in one step with mpmath."""


def extremes(hunt: Hunt, points: int, share: float) -> None:
    """Try so many points, within a share of the budget."""
    numbers, problem = Precise(), hunt.problem
    refusals = 0
    for turn in range(points):
        if not hunt.may_go_on(share) or refusals > 3 + turn // 20:
            return
        source = Extremes(int(hunt.rng.integers(2**62)), DIGITS[turn % len(DIGITS)])
        sample = hunt.draw(source, 1 + turn % 3)
        if sample is None:
            return
        run = Interpreter(numbers, without=[problem.claim], work=5000)
        suspect = False
        try:
            scope = sample.scope(run, lambda: numbers.number(Fraction(LARGE_CONSTANT) ** 40))
            if all(run.value(condition, scope) for condition in hunt.plan.conditions):
                suspect = not run.value(problem.conclusion, scope)
                hunt.valid += 1
        except Undefined:
            suspect = "undefined" not in hunt.found
        except (Undecided, ZeroDivisionError):
            pass
        hunt.evaluations += 1
        hunt.work += STEP_COST * (5000 - run.work) * (1 if hunt.scalar else 10)
        if suspect and not hunt.offer(sample, "mpmath"):
            refusals += 1
