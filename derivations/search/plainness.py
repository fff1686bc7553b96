"""Which rows of a batch would read best."""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from derivations.evaluate.floats import Floats
from derivations.search.samples import Sample
from derivations.search.scoring import MAX_STEPS
from derivations.trusted.evaluate.interpreter import Interpreter
from derivations.trusted.terms.core import INT, REAL, Mat, Set


def plainness(sample: Sample) -> tuple[np.ndarray, np.ndarray]:
    """For each row, how far its numbers are from small integers, and how trivial it is. Lower is better in both.

    Zeros count as trivial, as do integers below 2 or equal to a dimension, and sets of fewer than 2 members.
    """
    plan, numbers, triviality = sample.plan, [sample.genome().values], np.zeros(sample.rows)
    run = Interpreter(Floats(), without=[plan.problem.claim], work=MAX_STEPS)
    with np.errstate(all="ignore"):
        with suppress(ArithmeticError):
            known = sample.scope(run, lambda: 1).known
            dimensions = [known[x] for x in plan.dimensions]
            for x in plan.problem.variables:
                if x.type is INT:
                    triviality += known[x] < 2
                    triviality += x not in plan.dimensions and np.isin(known[x], dimensions)
                elif x.type.op is Set:
                    triviality += len(known[x]) < 2
                if x.type in (INT, REAL) or x.type.op is Mat:
                    shape = np.shape(known[x])[-2:] if x.type.op is Mat else ()
                    numbers.append(np.broadcast_to(known[x], (sample.rows, *shape)).reshape(sample.rows, -1))
        values = np.hstack(numbers)
        cost = np.abs(np.log2(np.abs(values) + (values == 0))) + 8 * (values * 4 % 1 != 0) + (values % 1 != 0)
    width = max(values.shape[1], 1)
    return np.nan_to_num(cost.sum(axis=1) / width, nan=1e9), triviality + (values == 0).sum(axis=1) / width
