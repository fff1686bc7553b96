"""One interpreter of terms, over batched floats, mpmath and rigorous numbers.

Floats and mpmath only nominate. `TRUSTED` names the modules on which a certificate rests.
"""

from derivations.evaluate import forms  # noqa: F401  (it fills the interpreter's table)
from derivations.evaluate.direct import evaluate
from derivations.evaluate.points import BadPoint
from derivations.evaluate.values import Undecided, Undefined

TRUSTED = (
    "values",
    "scopes",
    "numbers",
    "single",
    "rigorous",
    "tails",
    "ranges",
    "probability",
    "computable",
    "interpreter",
    "forms",
    "points",
    "problems",
    "certificates",
)

__all__ = ["TRUSTED", "BadPoint", "Undecided", "Undefined", "evaluate"]
