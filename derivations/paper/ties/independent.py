"""Section 4, on finite probability spaces, and Section 6."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import Generator

import numeric
from derivations.library import lebesgue, orlicz
from derivations.paper.statements import section_2, section_6, symbols
from derivations.paper.statements.section_3 import given_sample
from derivations.paper.statements.section_4 import remarks, sub_weibull, theorem_4_1
from derivations.paper.ties.suprema import least, over_sparse_ball, round_the_circle, within
from derivations.paper.ties.tie import definition_named, rewritten, sequence, sides, tie, value
from derivations.terms import Lambda, Term, Var, exp, substitute


class Data:
    """n observations on a space of equally likely outcomes, and the outcome 1 as the sample."""

    def __init__(self, rng: Generator, *, n: int = 4, p: int = 3, outcomes: int = 3, noise: float = 1) -> None:
        self.k, self.alpha = int(rng.integers(1, 3)), rng.uniform(0.5, 2.5)
        X = rng.normal(size=(n, 1, p)) + noise * rng.normal(size=(n, outcomes, p))
        y = rng.normal(size=(n, outcomes))
        self.X, self.y = X.reshape(-1, p), y.ravel()  # a row for each observation and outcome
        self.observations = np.repeat(np.arange(n), outcomes)
        self.sample = X[:, 0], y[:, 0]
        self.named = {"n": n, "p": p, "k": self.k, "alpha": self.alpha, "w": 1, "omega": 1}
        self.named |= {"Omega": outcomes, "P": [Fraction(1, outcomes)] * outcomes}  # type: ignore[dict-item]
        self.named |= {"X": lambda i: sequence(X[i - 1]), "Y": lambda i: sequence(y[i - 1])}  # type: ignore[dict-item]

    def value(self, term: Term, **others: Any) -> Any:
        return value(term, self.named | others)

    def pairs(self) -> tuple[Any, ...]:
        sample, population = numeric.moments(*self.sample), numeric.moments(self.X, self.y)
        return sample.sigma, sample.gamma, population.sigma, population.gamma


@tie(section_2.Sigma_n, "moments")
def _sigma(moments: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng)
    return data.value(section_2.true_Sigma), moments(data.X, data.y).sigma


@tie(section_2.Gamma_n, "moments")
def _gamma(moments: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng)
    return data.value(section_2.true_Gamma), moments(data.X, data.y).gamma


@tie(given_sample.D_n, "sparse_norm")
def _d(sparse_norm: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng)
    return data.value(sub_weibull.d_n), sparse_norm(data.pairs()[1] - data.pairs()[3], data.k).value


@tie(given_sample.RIP_n, "rip")
def _rip(rip: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng)
    return data.value(sub_weibull.rip_n), rip(data.pairs()[0] - data.pairs()[2], data.k).value


@tie(given_sample.uniform_error, "worst_representation")
def _error(worst: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng)
    return data.value(sub_weibull.error), worst(*data.pairs(), data.k).error.value


@tie(given_sample.uniform_remainder, "worst_representation")
def _remainder(worst: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng)
    return data.value(sub_weibull.remainder), worst(*data.pairs(), data.k).remainder.value


@tie(theorem_4_1.Upsilon_Gamma, "upsilon_gamma", tolerance=1e-6)
def _upsilon_gamma(upsilon: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng, n=2, p=2)
    bounds = upsilon(data.X, data.y, data.k, observations=data.observations)
    return [over_sparse_ball(theorem_4_1.Upsilon_Gamma.body, data.named)] * 2, bounds


@tie(theorem_4_1.Upsilon_Sigma, "upsilon_sigma", tolerance=1e-3)
def _upsilon_sigma(upsilon: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng, n=2, p=2)
    bounds = upsilon(data.X, data.k, observations=data.observations)
    return within(over_sparse_ball(theorem_4_1.Upsilon_Sigma.body, data.named), bounds)


def _centred(definition: Any, field: str, *, population: bool) -> None:
    @tie(definition, "moments")
    def trial(moments: Any, rng: Generator) -> tuple[Any, Any]:
        data = Data(rng)
        symbolic = data.value(definition(*definition.params), x=sequence(data.sample[0]), y=sequence(data.sample[1]))
        return symbolic, getattr(moments(*((data.X, data.y) if population else data.sample), centred=True), field)


_centred(remarks.Sigma_hat_star, "sigma", population=False)
_centred(remarks.Gamma_hat_star, "gamma", population=False)
_centred(remarks.Sigma_n_star, "sigma", population=True)
_centred(remarks.Gamma_n_star, "gamma", population=True)


@tie("rem-4.5", "centred_remainder_bound", trials=4)
def _centred_remainder(bound: Any, rng: Generator) -> tuple[Any, Any]:
    data = Data(rng, n=6, p=2, noise=0.05)
    whole, means = numeric.moments(data.X, data.y, centred=True), {"mean_x": data.X.mean(0), "mean_y": data.y.mean()}
    return data.value(sides("rem-4.5")[1]), bound(*data.sample, whole.sigma, whole.gamma, data.k, **means)


def _strength(id_: str, r: int) -> None:
    @tie(id_, "strength_bound")
    def trial(bound: Any, rng: Generator) -> tuple[Any, Any]:
        data = Data(rng)
        return data.value(sides(id_)[1]), bound(data.pairs()[2], np.mean(data.y**2), data.k, r)


_strength("rem-3.1-s2", 2)
_strength("rem-3.1-s1", 1)


def _law(rng: Generator) -> tuple[Any, Any, dict[str, Any]]:
    """The values and probabilities of a random variable, and the same as the X of a term."""
    values, counts = rng.normal(size=4), rng.integers(1, 6, 4)
    weights = [Fraction(int(count), int(counts.sum())) for count in counts]
    return values, counts / counts.sum(), {"Omega": 4, "P": weights, "X": sequence(values)}


def _psi_norm(named: dict[str, Any]) -> float:
    """The least scale that meets the condition under the infimum."""
    condition = orlicz.psi_norm.body.args[0](Var("scale"))
    return least(lambda scale: value(condition, named | {"scale": scale}, numbers="rigorous"))


@tie(orlicz.psi_norm, "psi_norm")
def _psi(psi_norm: Any, rng: Generator) -> tuple[Any, Any]:
    (values, probabilities, named), alpha = _law(rng), rng.uniform(0.5, 2.5)
    return _psi_norm(named | {"alpha": alpha}), psi_norm(values, alpha, probabilities)


@tie(lebesgue.lp_norm, "lr_norm")
def _lr(lr_norm: Any, rng: Generator) -> tuple[Any, Any]:
    (values, probabilities, named), r = _law(rng), rng.uniform(1, 6)
    return value(lebesgue.lp_norm(*lebesgue.lp_norm.params), named | {"r": r}), lr_norm(values, r, probabilities)


@tie(sub_weibull.MExp, "marginal_psi_norm")
def _marginal(norm: Any, rng: Generator) -> tuple[Any, Any]:
    data, holds = Data(rng, n=1, p=2), sub_weibull.MExp(*sub_weibull.MExp.params)
    return least(lambda K: value(holds, data.named | {"K": K}, numbers="rigorous")), norm(data.X, data.y, data.alpha)


@tie(sub_weibull.JExp, "joint_psi_norm", tolerance=1e-6)
def _joint(norm: Any, rng: Generator) -> tuple[Any, Any]:
    """The largest norm of a projection, by the function that is tied to the ψ_α norm above."""
    data = Data(rng, n=1, p=2)
    largest = round_the_circle(lambda direction: numeric.psi_norm(data.X @ direction, data.alpha))
    return within(max(largest, numeric.psi_norm(data.y, data.alpha)), norm(data.X, data.y, data.alpha))


class Counts:
    """A Poisson regression, and a point near its estimator."""

    def __init__(self, rng: Generator) -> None:
        self.X, self.y = rng.uniform(-1, 1, (8, 2)), rng.integers(1, 4, 8)
        self.theta = numeric.m_fit(self.X, self.y, loss="poisson").coef + rng.uniform(-0.02, 0.02, 2)
        self.named = {"n": 8, "d": 2, "X": sequence(self.X), "Y": sequence(self.y), "h": lambda _: 1}
        self.named |= {"theta": self.theta, "beta": self.theta}

    def value(self, term: Term, **others: Any) -> Any:
        poisson = {
            section_6.L1: Lambda([section_6.y, symbols.t], exp(symbols.t) - section_6.y),
            section_6.L2: section_6.poisson,
        }
        rules = dict.fromkeys(["eta_M", "C_H"], lambda use: use.op.unfolded(*use.args))
        rules["C_plus"] = lambda use: exp(use.args[-1])  # by the lemma poisson_curvature
        return value(rewritten(substitute(term, poisson), rules), self.named | others)


@tie(section_6.score, "m_score")
def _score(score: Any, rng: Generator) -> tuple[Any, Any]:
    data = Counts(rng)
    return data.value(section_6.score(*section_6.score.params)), score(data.X, data.y, data.theta, loss="poisson")


@tie(section_6.hessian, "m_hessian")
def _hessian(hessian: Any, rng: Generator) -> tuple[Any, Any]:
    data = Counts(rng)
    return data.value(section_6.hessian(*section_6.hessian.params)), hessian(data.X, data.y, data.theta, loss="poisson")


def _m_bounds(id_: str, norm: str) -> None:
    @tie(id_, "m_bounds")
    def trial(bounds: Any, rng: Generator) -> tuple[Any, Any]:
        data, J = Counts(rng), np.diag(rng.uniform(0.5, 1.5, 2))
        terms = sides(id_, 0)[0], sides(id_, 1)[1], sides(id_, 2)[1]
        found = bounds(data.X, data.y, data.theta, loss="poisson", population_hessian=J, norm=norm)
        return [data.value(term, J=J) for term in terms], found


_m_bounds("thm-6.1-repaired", "euclidean")
_m_bounds("thm-6.1-hessian", "hessian")


@tie("delta_M", "m_terms")
def _delta(m_terms: Any, rng: Generator) -> tuple[Any, Any]:
    data, delta = Counts(rng), definition_named("delta_M")
    return data.value(delta(*delta.params)), m_terms(data.X, data.y, data.theta, loss="poisson").delta


@tie(section_6.C_plus, "c_plus", tolerance=1e-6)
def _c_plus(c_plus: Any, rng: Generator) -> tuple[Any, Any]:
    """The ratio under the supremum, at pairs of points u apart."""
    name, u = str(rng.choice(["poisson", "logistic"])), rng.uniform(0.1, 2)
    curvature = getattr(section_6, name)(section_6.y)
    ratio = curvature(section_6.s) / curvature(symbols.t)
    pairs = [{"t": t, "s": t + step} for t in range(-20, 21, 5) for step in (-u, u)]
    return max(value(ratio, pair) for pair in pairs), c_plus(1, u, name)
