"""Section 5, on a process that depends on two random signs."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import Generator

import numeric
from derivations.paper.statements import symbols
from derivations.paper.statements.section_5 import constants, dependence
from derivations.paper.ties.suprema import over_sparse_ball, within
from derivations.paper.ties.tie import at, tie, value


class Process:
    """(X, Y) at time 1, a table of the innovations at times 1 and 0. An outcome's bits are those and their copies."""

    def __init__(self, rng: Generator) -> None:
        table = rng.normal(size=(2, 2, 3))
        self.r, self.nu, self.lag, self.k = (
            rng.uniform(2, 5),
            rng.uniform(0.2, 2),
            int(rng.integers(2)),
            int(rng.integers(1, 3)),
        )
        self.theta = rng.normal(size=2)

        def process(part: Any) -> numeric.FiniteProcess:
            return numeric.FiniteProcess(lambda past: part[*past.astype(int).T], numeric.FiniteLaw([0, 1]), 2)

        self.numeric, self.response = process(table), process(table[..., 2])

        def swapped(time: int, outcome: int) -> int:
            bits = outcome - 1
            differ = time in (0, 1) and (bits >> time ^ bits >> time + 2) & 1
            return 1 + (bits ^ 0b101 << time if differ else bits)

        def row(outcome: int) -> Any:
            return table[(outcome - 1) >> 1 & 1, (outcome - 1) & 1]

        self.named: dict[str, Any] = {"Omega": 16, "P": [Fraction(1, 16)] * 16, "n": 1, "p": 2}
        self.named |= {"r": self.r, "nu": self.nu, "s": self.lag, "m": self.lag, "k": self.k, "theta": self.theta}
        maps = [{"at": [[w, swapped(time, w)] for w in range(1, 17)], "else": 1} for time in range(3)]
        self.named["T"] = {"at": [[0, maps[0]], [1, maps[1]]], "else": maps[2]}
        self.named["X"] = lambda _: lambda outcome: row(outcome)[:2]
        self.named["Y"] = self.named["Z"] = lambda _: lambda outcome: row(outcome)[2]

    def value(self, definition: Any) -> Any:
        return value(definition(*definition.params), self.named)


@tie(dependence.dependence_measure, "FiniteProcess.delta")
def _delta(delta: Any, rng: Generator) -> tuple[Any, Any]:
    process = Process(rng)
    return process.value(dependence.dependence_measure), delta(process.numeric, process.r)[process.lag, -1]


@tie(dependence.cumulative_measure, "FiniteProcess.cumulative")
def _cumulative(cumulative: Any, rng: Generator) -> tuple[Any, Any]:
    process = Process(rng)
    return process.value(dependence.cumulative_measure), cumulative(process.numeric, process.r)[process.lag, -1]


@tie(dependence.adjusted_norm, "FiniteProcess.coordinate_norms")
def _adjusted(norms: Any, rng: Generator) -> tuple[Any, Any]:
    process = Process(rng)
    return process.value(dependence.adjusted_norm), norms(process.numeric, process.r, process.nu)[-1]


@tie(dependence.vector_adjusted_norm, "FiniteProcess.norm")
def _vector(norm: Any, rng: Generator) -> tuple[Any, Any]:
    process = Process(rng)
    whole = max(process.value(dependence.vector_adjusted_norm), process.value(dependence.adjusted_norm))
    return whole, norm(process.numeric, process.r, process.nu)


@tie(dependence.adjusted_psi_norm, "FiniteProcess.psi_norm", tolerance=1e-3, trials=4)
def _psi(psi_norm: Any, rng: Generator) -> tuple[Any, Any]:
    """The function under the supremum, over a grid of orders, for the response alone."""
    process, alpha = Process(rng), rng.uniform(0.5, 6)
    height = dependence.adjusted_psi_norm.body.args[1](symbols.r)
    largest = max(value(height, process.named | {"alpha": alpha, "r": r}) for r in np.geomspace(2, 20, 30))
    return within(largest, psi_norm(process.response, alpha, process.nu))


@tie(dependence.vartheta_Gamma, "FiniteProcess.thetas")
def _theta_gamma(thetas: Any, rng: Generator) -> tuple[Any, Any]:
    process = Process(rng)
    return process.value(dependence.vartheta_Gamma), thetas(process.numeric, process.theta, process.nu).gamma


@tie(dependence.vartheta_Sigma, "FiniteProcess.thetas")
def _theta_sigma(thetas: Any, rng: Generator) -> tuple[Any, Any]:
    process = Process(rng)
    return process.value(dependence.vartheta_Sigma), thetas(process.numeric, process.theta, process.nu).sigma


def _upsilon(definition: Any, field: str) -> None:
    @tie(definition, "FiniteProcess.upsilons", tolerance=1e-2, trials=4)
    def trial(upsilons: Any, rng: Generator) -> tuple[Any, Any]:
        process, (supremum, power) = Process(rng), definition.body.args
        bounds = getattr(upsilons(process.numeric, process.k, process.nu), field)
        return within(over_sparse_ball(supremum, process.named) ** power.data, bounds)


_upsilon(dependence.dependent_Upsilon_Gamma, "gamma")
_upsilon(dependence.dependent_Upsilon_Sigma, "sigma")


@tie(dependence.B_nu, "b_nu")
def _b_nu(b_nu: Any, rng: Generator) -> tuple[Any, Any]:
    nu = rng.uniform(0.1, 4)
    return at(dependence.B_nu, nu), b_nu(nu)


@tie(constants.B_star, "b_star")
def _b_star(b_star: Any, rng: Generator) -> tuple[Any, Any]:
    nu = rng.uniform(0.1, 4)
    return at(constants.B_star, nu), b_star(nu)
