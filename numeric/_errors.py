"""The errors that `numeric` raises, beyond `ValueError` for unusable input."""


class SingularModelError(ValueError):
    """A model has no unique coefficients. `model` holds its columns and `columns` the dependent ones among them."""

    def __init__(self, message: str, model: tuple[int, ...] = (), columns: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.model = model
        self.columns = columns


class HypothesisError(ValueError):
    """The hypothesis of a bound fails, so the paper gives no bound."""


class TooManyModelsError(ValueError):
    """An enumeration would need more time or memory than its limit allows."""


class InexactError(ValueError):
    """An exact value was asked of a search that stopped at its time limit."""
