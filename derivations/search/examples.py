"""A certified point that meets the hypotheses, and is as far from trivial as they allow."""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from derivations.evaluate.floats import Floats
from derivations.evaluate.interpreter import Interpreter
from derivations.search.hunt import Hunt, complexity
from derivations.search.samples import Sample
from derivations.search.scoring import MAX_STEPS
from derivations.search.sweep import visit
from derivations.search.witnesses import Witness
from derivations.terms.core import INT, NUMBER, Set


def flaws(found: Witness) -> int:
    """How trivial an example is: a left side of 0, integers below 2 or equal to a dimension, sets below 2 members."""
    problem = found.problem
    values = {x: found.point[x.data] for x in problem.variables if x.data in found.point}
    sizes = {x for y in problem.variables for x in y.type.free}
    integers = {x: value for x, value in values.items() if x.type is INT}
    dimensions = {value for x, value in integers.items() if x in sizes}
    count = sum((value < 2) + (x not in sizes and value in dimensions) for x, value in integers.items())
    count += sum(len(value) < 2 for x, value in values.items() if x.type.op is Set)
    if found.relation is not None:
        side = found.right if found.relation.args[0].op is NUMBER else found.left
        count += 10 * (not side.strip("[]0, ≈"))
    return count


def _ranked_rows(hunt: Hunt, sample: Sample, cost: np.ndarray) -> list[tuple[float, int]]:
    """The rows that meet the hypotheses, plain ones with few zeros first."""
    values, rows = sample.genome().values, np.flatnonzero(cost < 2.5)
    width = max(values.shape[1], 1)
    rank = (complexity(values[rows]) + 3 * (values[rows] == 0).sum(axis=1)) / width + 3 * (abs(cost[rows]) > 0.999)
    rank = rank + 2 * small_integers(hunt, sample)[rows]
    return [(rank[index], rows[index]) for index in np.argsort(rank, kind="stable")[:6]]


def small_integers(hunt: Hunt, sample: Sample) -> np.ndarray:
    """For each row, how many of its integers and sets would count as flaws."""
    run = Interpreter(Floats(), without=[hunt.problem.claim], work=MAX_STEPS)
    count = np.zeros(sample.rows)
    with np.errstate(all="ignore"), suppress(ArithmeticError):
        known = sample.scope(run, lambda: 1).known
        dimensions = [known[x] for x in hunt.plan.dimensions]
        for x in hunt.problem.variables:
            if x.type is INT:
                count += known[x] < 2
                count += x not in hunt.plan.dimensions and np.isin(known[x], dimensions)
            elif x.type.op is Set:
                count += len(known[x]) < 2
    return count


def find_example(hunt: Hunt) -> Witness | None:
    """The least trivial example among the rows that the search has seen, or among some more."""
    best: Witness | None = None
    tries = 0
    for turn in range(4):
        if turn:
            hunt.elites.clear()
            for size in (3, 3, 4, 2) if turn < 3 else (1, 1, 2, 5):
                visit(hunt, size, 120)
        usable = sorted((e for e in hunt.elites if e.best < 2.5), key=lambda e: abs(e.sample.size - 3.2))[:4]
        rows = [(rank, row, e.sample) for e in usable for rank, row in _ranked_rows(hunt, e.sample, e.cost)]
        for _, row, sample in sorted(rows, key=lambda entry: entry[0])[: 3 if best else 8]:
            found, tries = hunt.certified(sample.part(np.array([row])), None, "numpy"), tries + 1
            if found is not None and found.kind == "example" and (best is None or flaws(found) < flaws(best)):
                best = found
            if best is not None and (flaws(best) == 0 or (tries >= 2 and flaws(best) < 10)):
                break
        if best is not None and flaws(best) < (1 if turn == 0 else 10 if turn == 1 else 100):
            break
    return best
