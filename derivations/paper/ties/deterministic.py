"""Sections 2 and 3. A model counts its columns from 1 in a term, and from 0 in `numeric`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from derivations.paper.statements import section_2, section_6, symbols
from derivations.paper.statements.section_3 import given_sample, regression_map
from derivations.paper.ties.tie import at, sequence, sides, tie, value
from derivations.terms import Term, norm, norm_max


class Case:
    """A sample, a model, a well-conditioned pair (Σ₂, Γ₂), and a pair near it that meets every hypothesis."""

    def __init__(self, rng: Generator, *, definite_difference: bool = False) -> None:
        self.n, self.p = int(rng.integers(6, 10)), int(rng.integers(2, 5))
        self.k = int(rng.integers(1, self.p + 1))
        self.model = sorted(rng.choice(self.p, rng.integers(1, self.k + 1), replace=False).tolist())
        self.M = {column + 1 for column in self.model}
        self.X, self.y = rng.normal(size=(self.n, self.p)), rng.normal(size=self.n)
        root, noise = rng.normal(size=(self.p, self.p)), rng.uniform(-1, 1, (self.p, self.p))
        self.A, self.g = noise + noise.T, rng.normal(size=self.p)
        self.sigma2, self.gamma2 = np.eye(self.p) + root @ root.T, rng.normal(size=self.p)
        change = noise @ noise.T / self.p if definite_difference else self.A / 2
        self.sigma1, self.gamma1 = self.sigma2 + change / (2 * self.p), self.gamma2 + self.g / 3
        self.pairs = self.sigma1, self.gamma1, self.sigma2, self.gamma2
        self.sample = self.n, sequence(self.X), sequence(self.y)

    def value(self, term: Term) -> Any:
        names = dict(zip(("Sigma1", "Gamma1", "Sigma2", "Gamma2"), self.pairs, strict=True))
        return value(term, names | {"k": self.k, "p": self.p, "M": self.M})


def _tie(subject: Any, name: str, compare: Callable[[Any, Case], tuple[Any, Any]]) -> None:
    tie(subject, name)(lambda function, rng: compare(function, Case(rng)))


def _bound(id_: str, name: str, arguments: Callable[[Case], tuple[Any, ...]]) -> None:
    _tie(id_, name, lambda f, c: (c.value(sides(id_)[1]), f(*arguments(c))))


_tie(section_2.Sigma_hat, "moments", lambda f, c: (at(section_2.Sigma_hat, *c.sample[:2], p=c.p), f(c.X, c.y).sigma))
_tie(section_2.Gamma_hat, "moments", lambda f, c: (at(section_2.Gamma_hat, *c.sample, p=c.p), f(c.X, c.y).gamma))
_tie(
    section_2.empirical_risk,
    "risk",
    lambda f, c: (
        at(section_2.empirical_risk, *c.sample, c.M, c.g[c.model], p=c.p),
        f(c.X, c.y, c.g[c.model], c.model),
    ),
)
_tie(section_2.beta, "beta", lambda f, c: (at(section_2.beta, c.M, c.A, c.g), f(c.A, c.g, c.model)))
_tie(section_2.RIP, "rip", lambda f, c: (at(section_2.RIP, c.k, c.A), f(c.A, c.k).value))
_tie(section_2.D, "sparse_norm", lambda f, c: (at(section_2.D, c.k, c.g), f(c.g, c.k).value))
_tie(section_2.Lam, "sparse_min_eigenvalue", lambda f, c: (at(section_2.Lam, c.k, c.A), f(c.A, c.k).value))
_tie(
    regression_map.S2, "strength", lambda f, c: (at(regression_map.S2, c.k, c.sigma2, c.g), f(c.sigma2, c.g, c.k).value)
)
_tie(
    regression_map.S1,
    "strength",
    lambda f, c: (at(regression_map.S1, c.k, c.sigma2, c.g), f(c.sigma2, c.g, c.k, r=1).value),
)
_tie(
    regression_map.linear_term,
    "representation",
    lambda f, c: (at(regression_map.linear_term, c.M, *c.pairs), f(*c.pairs, c.model).linear),
)
_tie(
    given_sample.average_influence,
    "influence",
    lambda f, c: (
        at(given_sample.average_influence, *c.sample, c.M, c.sigma2, c.gamma2),
        f(c.X, c.y, c.sigma2, c.gamma2, c.model).mean(axis=0),
    ),
)
_tie(
    regression_map.whitened_error,
    "whitened_error",
    lambda f, c: (at(regression_map.whitened_error, c.k, c.sigma1, c.sigma2), f(c.sigma1, c.sigma2, c.k).value),
)
_tie("eq-1b", "max_norm", lambda f, c: (c.value(norm_max(regression_map.Sigma1)), f(c.sigma1)))

_bound("prop-3.1a", "rip_bound", lambda c: (c.sigma1 - c.sigma2, c.k))
_bound("prop-3.1b", "sparse_norm_bound", lambda c: (c.gamma1 - c.gamma2, c.k))
_bound("thm-3.1-repaired", "l2_error_bound", lambda c: (*c.pairs, c.k, c.model))
_bound("cor-3.1-repaired", "entrywise_error_bound", lambda c: (*c.pairs, c.k))
_bound("thm-3.2-repaired", "l1_error_bound", lambda c: (*c.pairs, c.k, c.model))
_bound("thm-3.3a", "model_remainder_bound", lambda c: (*c.pairs, c.k, c.model))
_bound("thm-3.3b-repaired", "remainder_bound", lambda c: (*c.pairs, c.k))
_tie(
    "thm-3.3b-repaired",
    "worst_representation",
    lambda f, c: (c.value(sides("thm-3.3b-repaired")[0]), f(*c.pairs, c.k).remainder.value),
)


@tie("eq-5", "fit")
def _least_squares(fit: Any, rng: Generator) -> tuple[Any, Any]:
    c = Case(rng)
    estimator = section_2.beta(
        symbols.M, section_2.Sigma_hat(symbols.n, section_2.x), section_2.Gamma_hat(symbols.n, section_2.x, section_6.Y)
    )
    return value(estimator, dict(zip("nXY", c.sample, strict=True), p=c.p, M=c.M)), fit(c.X, c.y, c.model).coef


@tie("rem-3.2", "remainder_lower_bound")
def _remainder_from_below(bound: Any, rng: Generator) -> tuple[Any, Any]:
    c = Case(rng, definite_difference=True)
    return c.value(sides("rem-3.2")[0]), bound(*c.pairs, c.k, c.model)


@tie("rem-3.3", "error_bracket")
def _error_from_linear_term(bracket: Any, rng: Generator) -> tuple[Any, Any]:
    """The two bounds of the remark on ‖v‖, at δ = RIP/Λ, are met with equality by the two ends of the bracket."""
    c = Case(rng)
    delta, size = c.value(regression_map.rip / regression_map.lam), c.value(norm(regression_map.linear))
    low, high = bracket(*c.pairs, c.k, c.model)
    ends = ((sides("rem-3.3", 0)[0], high), (sides("rem-3.3", 1)[1], low))
    return [value(term, {"delta": delta, "u": [end], "p": 1}) for term, end in ends], [size, size]
