"""The result of a supremum or infimum over models."""

import math
from dataclasses import dataclass

from .._core.bracket import Bracket
from .._core.input import Model, Names, finite, select_names
from .._core.labels import positions
from .._errors import InexactError


@dataclass(frozen=True, repr=False)
class Extremum:
    """A supremum or infimum over models: its `value`, and the `model` that attains it, with its column `names`.

    If a time limit stopped the search, `exact` is false and `value` is an error. The answer then lies between `lower`
    and `upper` (None if no finite upper bound is known), and `model` is the best that was found.

    >>> Extremum(1.0, 1.5, (0, 2), exact=False)
    Extremum(stopped at the time limit: between 1 and 1.5, best model (0, 2))
    """

    lower: float
    upper: float | None
    model: Model
    names: Names = None
    exact: bool = True

    @property
    def value(self) -> float:
        """The exact value, up to rounding."""
        if not self.exact:
            raise InexactError(f"the search {self._range()}; use .lower and .upper, or raise time_limit")
        return self.lower

    @property
    def bracket(self) -> Bracket:
        """`lower` and `upper`, which is infinite if none is known."""
        return Bracket(self.lower, math.inf if self.upper is None else self.upper)

    def __float__(self) -> float:
        return self.value

    def _range(self) -> str:
        if self.upper is None:
            return f"stopped at the time limit: at least {self.lower:.6g}, with no upper bound known"
        return f"stopped at the time limit: between {self.lower:.6g} and {self.upper:.6g}"

    def __repr__(self) -> str:
        model = self.names or self.model
        if self.exact:
            return f"Extremum(value={self.lower:.6g}, model={model})"
        return f"Extremum({self._range()}, best model {model})"


def attained(value: float, model: Model, names: Names) -> Extremum:
    """An exact extremum; `names` are those of all columns."""
    number = finite(float(value), "the value") + 0.0
    return Extremum(number, number, positions(model, names), select_names(model, names))
