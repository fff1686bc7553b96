"""The explicit constants, moment bounds and tail bounds of Sections 4 and 5 and of the appendices.

`numeric` takes each quantity of the law, such as an Upsilon, as a number. So here it is a variable.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

import numeric
from derivations.paper.ties.tie import at, claim_named, definition_named, rewritten, sides, tie, value
from derivations.trusted.terms.core import REAL, Var

_QUANTITIES = {
    "Upsilon_Gamma": "upsilon_gamma",
    "Upsilon_Sigma": "upsilon_sigma",
    "dependent_Upsilon_Gamma": "upsilon_gamma",
    "dependent_Upsilon_Sigma": "upsilon_sigma",
    "vector_adjusted_norm": "v",
    "psi_norm": "K",
    "sup": "v",
}


def _draw(rng: Generator) -> dict[str, Any]:
    p = int(rng.integers(2, 50))
    sizes = {"n": int(rng.integers(2, 10 ** rng.integers(1, 13))), "p": p, "k": int(rng.integers(1, p + 1))}
    reals = {name: rng.uniform(0.4, 3) for name in ("alpha", "t", "K", "v", "upsilon_gamma", "upsilon_sigma")}
    return sizes | reals | {"nu": float(rng.choice([0.5, rng.uniform(0.1, 2)]))}


def _right(id_: str, named: Mapping[str, Any], which: int = -1) -> float:
    rules = dict.fromkeys(_QUANTITIES, lambda term: Var(_QUANTITIES[term.op.name]))
    return value(rewritten(sides(id_, which)[1], rules), named)


def _some(named: Mapping[str, Any], names: str) -> dict[str, Any]:
    return {name: named[name] for name in names.split()}


def _constant(definition: str, name: str) -> None:
    @tie(definition, name)
    def trial(function: Any, rng: Generator) -> tuple[Any, Any]:
        alpha = rng.uniform(0.3, 3)
        return at(definition_named(definition), alpha), function(alpha)


_constant("psi_sum_constant", "psi_sum_constant")
_constant("sub_weibull_constant", "max_mean_constant")
_constant("moment_constant", "moment_constant")
_constant("dependent_sum_constant", "dependent_sum_constant")
_constant("dependent_constant", "dependent_constant")


@tie("psi-tail", "psi_tail_bound")
def _psi_tail(bound: Any, rng: Generator) -> tuple[Any, Any]:
    x = _draw(rng)
    return _right("psi-tail", x), bound(x["t"], x["K"], x["alpha"])


@tie("thm-a.1-explicit", "max_mean_bound")
def _largest_mean(bound: Any, rng: Generator) -> tuple[Any, Any]:
    x = _draw(rng)
    return _right("thm-a.1-explicit", x), bound(**_some(x, "n p t alpha K"), variance=x["v"])


@tie("independent_sum_moment", "independent_moment_bound")
def _independent_moment(bound: Any, rng: Generator) -> tuple[Any, Any]:
    x = _draw(rng)
    symbolic = _right("independent_sum_moment", x | {"a": x["alpha"], "A": x["K"]})
    return symbolic, bound(r=x["p"], **_some(x, "n alpha K"), variance=x["v"] ** 2 / x["n"])


@tie("sharp_moment", "dependent_moment_bound")
def _dependent_moment(bound: Any, rng: Generator) -> tuple[Any, Any]:
    x = _draw(rng)
    return _right("sharp_moment", x), bound(r=x["p"], **_some(x, "n alpha nu K"), norm2=x["v"])


@tie("thm-5.1-sharp", "dependent_sum_bound")
def _largest_sum(bound: Any, rng: Generator) -> tuple[Any, Any]:
    x = _draw(rng)
    return _right("thm-5.1-sharp", x), bound(q=x["p"], **_some(x, "n t alpha nu K"), norm2=x["v"])


def _assumption(id_: str, x: Mapping[str, Any]) -> Any:
    shared = _some(x, "alpha K upsilon_gamma upsilon_sigma")
    if id_ == "thm-5.2-sharp":
        return numeric.Dependent(**shared, nu=x["nu"])
    return numeric.Independent(**shared, joint=id_ == "thm-4.1b-explicit")


def _deviations(id_: str, x: Mapping[str, Any]) -> list[float]:
    """The bounds on D and on RIP, and their probability."""
    level = next(arg for arg in claim_named(id_).claim.args if arg.type is REAL)
    return [_right(id_, x, 0), _right(id_, x, 1), max(0, value(level, x))]


def _tie_deviations(id_: str) -> None:
    @tie(id_, "deviation_bounds")
    def trial(bounds: Any, rng: Generator) -> tuple[Any, Any]:
        x = _draw(rng) | {"t": rng.uniform(1, 9)}
        return _deviations(id_, x), bounds(_assumption(id_, x), **_some(x, "n p k t"))


_THEOREMS = ("thm-4.1a-explicit", "thm-4.1b-explicit", "thm-5.2-sharp")
for _id in _THEOREMS:
    _tie_deviations(_id)


def _levels(x: Mapping[str, Any]) -> np.ndarray:
    """The u of the bounds on D and on RIP."""
    return x["t"] + x["k"] * np.log(np.array([3, 5]) * math.e * x["p"] / x["k"])


def _variance_constants(id_: str, x: Mapping[str, Any]) -> np.ndarray:
    """With K = 0 each of the two bounds is a constant times sqrt(Upsilon u / n)."""
    upsilons = np.array([x["upsilon_gamma"], x["upsilon_sigma"]])
    return _deviations(id_, {**x, "K": 0})[:2] / np.sqrt(upsilons * _levels(x) / x["n"])


@tie("thm-4.1a-explicit", "independent_variance_constant")
def _independent_variance(constant: Any, rng: Generator) -> tuple[Any, Any]:
    return _variance_constants("thm-4.1a-explicit", _draw(rng)), [constant()] * 2


@tie("thm-5.2-sharp", "dependent_variance_constant")
def _dependent_variance(constant: Any, rng: Generator) -> tuple[Any, Any]:
    x = _draw(rng)
    return _variance_constants("thm-5.2-sharp", x), [constant(x["nu"])] * 2


@tie("thm-4.1b-explicit", "independent_constant")
def _independent_tail(constant: Any, rng: Generator) -> tuple[Any, Any]:
    """With no variance each bound is C_alpha K^2 (log 2n)^(2/alpha) u^(1/T_1(alpha/2)) / n."""
    x = _draw(rng) | {"upsilon_gamma": 0, "upsilon_sigma": 0}
    rate = x["K"] ** 2 * np.log(2 * x["n"]) ** (2 / x["alpha"]) * _levels(x) ** max(2 / x["alpha"], 1) / x["n"]
    return _deviations("thm-4.1b-explicit", x)[:2] / rate, [constant(x["alpha"])] * 2


def _errors(id_: str, x: Mapping[str, Any]) -> list[float]:
    """The bounds on the error and the remainder that follow from those on D and RIP."""
    d, r, _ = _deviations(id_, x)
    return [_right("finite_sample_errors", {"d": d, "r": r, "s": x["v"], "L": x["L"]}, which) for which in (0, 1)]


@tie("finite_sample_errors", "estimation_bounds")
def _estimation(bounds: Any, rng: Generator) -> tuple[Any, Any]:
    id_, x = str(rng.choice(_THEOREMS)), _draw(rng)
    x["L"] = _deviations(id_, x)[1] * rng.uniform(2, 9)
    found = bounds(_assumption(id_, x), **_some(x, "n p k t"), min_eigenvalue=x["L"], strength=x["v"])
    return _errors(id_, x), found[:2]


@tie("finite_sample_errors", "sample_size", tolerance=1e-4)
def _sample_size(size: Any, rng: Generator) -> tuple[Any, Any]:
    """At the size that is returned, which is large, the error bound has only just reached the accuracy."""
    id_, x, accuracy = str(rng.choice(_THEOREMS)), _draw(rng) | {"L": 1, "t": 5}, rng.uniform(0.01, 0.1)
    level = _deviations(id_, x)[2]
    x["n"] = size(_assumption(id_, x), x["p"], x["k"], accuracy, min_eigenvalue=1, strength=x["v"], level=level)
    return _errors(id_, x)[0], accuracy
