"""Approximating, from a definition's own body, a supremum or an infimum that cannot be evaluated as written."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar

from derivations.paper.ties.tie import value
from derivations.trusted.terms.core import Term, Var


def least(holds: Callable[[float], bool]) -> float:
    """The point between 1/64 and 1024 from which on a condition holds, by bisection."""
    low, high = 1 / 64, 1024.0
    for _ in range(33):
        middle = math.sqrt(low * high)
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def round_the_circle(function: Callable[[Any], float]) -> float:
    """The largest value of an even function of a unit vector in the plane."""
    angles = np.arange(12) * np.pi / 12

    def cost(angle: float) -> float:
        return -function([math.cos(angle), math.sin(angle)])

    start = min(angles, key=cost)
    return -minimize_scalar(cost, bounds=(start - np.pi / 12, start + np.pi / 12), options={"xatol": 1e-5}).fun


def over_sparse_ball(supremum: Term, named: Mapping[str, Any]) -> float:
    """A supremum over Θ_k, for p = 2, of an even function that grows along each ray."""
    where, function = supremum.args
    point = Var("point", where.type.args[0])

    def height(direction: Any) -> float:
        values = {**named, "point": np.multiply(direction, 1 - 1e-12)}
        return value(function(point), values) if value(where(point), values) else -math.inf

    return round_the_circle(height) if named["k"] > 1 else max(height([1, 0]), height([0, 1]))


def within(estimate: float, bracket: Any) -> tuple[float, float]:
    """An estimate, and the nearest number between the two bounds that `numeric` gives."""
    return estimate, min(max(estimate, bracket.lower), bracket.upper)
