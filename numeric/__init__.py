"""Every quantity that the paper defines, computed on data. See docs/numeric.md.

Names load on first use, so importing this package imports and compiles nothing else.
"""

from importlib import import_module
from typing import Any

# Module -> the public names that it defines. No module may have the name of an export.
_EXPORTS: dict[str, tuple[str, ...]] = {
    "_errors": ("HypothesisError", "InexactError", "SingularModelError", "TooManyModelsError"),
    "_extremum": ("Extremum",),
    "_family": ("ModelFamily",),
    "_moments": ("Moments", "beta", "moments", "risk"),
    "_sparse": ("rip", "sparse_min_eigenvalue", "sparse_norm"),
    "_strength": ("strength",),
    "_representation": (
        "Representation",
        "WorstRepresentation",
        "influence",
        "representation",
        "whitened_error",
        "worst_representation",
    ),
    "_bounds": (
        "centred_remainder_bound",
        "entrywise_error_bound",
        "error_bracket",
        "l1_error_bound",
        "l2_error_bound",
        "max_norm",
        "model_remainder_bound",
        "remainder_bound",
        "remainder_lower_bound",
        "rip_bound",
        "sparse_norm_bound",
        "strength_bound",
    ),
}

_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
    return value


def __dir__() -> list[str]:
    return __all__
