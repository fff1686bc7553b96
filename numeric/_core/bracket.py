"""Two bounds on one number."""

from typing import NamedTuple

from .input import finite


class Bracket(NamedTuple):
    """A `lower` and an `upper` bound on a number, valid up to rounding."""

    lower: float
    upper: float


def bracket(lower: float, upper: float) -> Bracket:
    """Two finite bounds, kept in order where they meet and rounding would swap them."""
    return Bracket(finite(float(lower), "the lower bound"), finite(float(max(upper, lower)), "the upper bound"))
