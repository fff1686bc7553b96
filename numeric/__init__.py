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
    "_fit": ("Fit", "StandardErrorsError", "fit"),
    "_fit_all": ("FitBatch", "Fits", "fit_all", "fit_stream"),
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
    "robust": (
        "additive_noise_moments",
        "median_of_means_moments",
        "missing_data_moments",
        "multiplicative_noise_moments",
        "trimmed_moments",
    ),
    "counting": (
        "covering_bound",
        "model_count",
        "model_count_bound",
        "sparse_covering_bound",
        "sparse_covering_sum",
    ),
    "levels": (
        "block_level_sum",
        "block_level_sum_bound",
        "half_level_sum",
        "level_count",
        "level_sum",
        "level_sum_bound",
        "level_weights",
        "omega",
        "s_exponent",
        "t1",
    ),
    "laws": ("FiniteLaw", "Gaussian", "Law", "SymmetricWeibull"),
    "psi": ("Bracket", "joint_psi_norm", "lr_norm", "marginal_psi_norm", "psi_norm", "psi_tail_bound"),
    "upsilons": ("upsilon_gamma", "upsilon_sigma"),
    "dependence": ("FiniteProcess", "LinearProcess", "Process", "Thetas", "Upsilons"),
    "coupling": ("CoupledProcess", "Estimate"),
    "generators": ("Population", "Sample", "fixed_design", "linear_process", "reg", "sub_weibull"),
    "constants": (
        "b_nu",
        "b_star",
        "dependent_constant",
        "dependent_sum_constant",
        "dependent_variance_constant",
        "independent_constant",
        "independent_variance_constant",
        "max_mean_constant",
        "moment_constant",
        "psi_sum_constant",
    ),
    "tails": ("dependent_moment_bound", "dependent_sum_bound", "independent_moment_bound", "max_mean_bound"),
    "finite_sample": (
        "Dependent",
        "DeviationBounds",
        "EstimationBounds",
        "Independent",
        "deviation_bounds",
        "estimation_bounds",
        "sample_size",
    ),
    "losses": ("Loss", "c_plus"),
    "m_estimation": (
        "ConvergenceError",
        "MFit",
        "SeparationError",
        "m_fit",
        "m_fit_all",
        "m_hessian",
        "m_risk",
        "m_score",
    ),
    "m_theorem": ("MBounds", "MTerms", "m_bounds", "m_event", "m_terms"),
    "inference.simultaneous": ("SimultaneousIntervals", "simultaneous_intervals"),
    "inference.posi": ("posi_constant",),
    "studies.simulation": ("study",),
    "studies.results": ("Study",),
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
