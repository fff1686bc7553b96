"""The value of a term at a point, in batched floats, mpmath or rigorous numbers. The first two only nominate."""

from derivations.evaluate.direct import evaluate
from derivations.trusted.evaluate.points import BadPoint
from derivations.trusted.evaluate.values import Undecided, Undefined

__all__ = ["BadPoint", "Undecided", "Undefined", "evaluate"]
