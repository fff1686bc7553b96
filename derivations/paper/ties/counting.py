"""The number of models, the sizes of nets, and the sums of Lemma B.2."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numpy.random import Generator

from derivations.paper.statements.appendix_b import lemma_b_2
from derivations.paper.statements.section_2 import in_models
from derivations.paper.statements.section_4 import theorem_4_1
from derivations.paper.statements.section_5 import dependence
from derivations.paper.statements.symbols import M, k
from derivations.paper.ties.tie import at, sides, tie, value
from derivations.terms import Lambda, Term, count


def _sizes(rng: Generator) -> dict[str, Any]:
    p = int(rng.integers(2, 8))
    size = int(rng.integers(1, p + 1))
    return {"p": p, "k": size, "s": size, "epsilon": rng.uniform(0.1, 1)}


def _decay(rng: Generator, *, zero: bool = False) -> float:
    """Each case of the lemma is drawn."""
    return float(rng.choice([0.5, rng.uniform(0.05, 0.45), rng.uniform(0.55, 2), *[0] * zero]))


def _levels(rng: Generator, *, zero: bool = False) -> dict[str, Any]:
    return {"n": int(rng.integers(2, 3000)), "p": rng.uniform(2, 5), "beta": _decay(rng, zero=zero)}


def _tie(
    id_: str, name: str, term: Callable[[], Term], draw: Callable[[Generator], Any], arguments: str, **options: Any
) -> None:
    @tie(id_, name)
    def trial(function: Any, rng: Generator) -> tuple[Any, Any]:
        named = draw(rng)
        return value(term(), named), function(*(named[argument] for argument in arguments.split()), **options)


def _side(id_: str, which: int, side: int, name: str, *rest: Any, **options: Any) -> None:
    _tie(id_, name, lambda: sides(id_, which)[side], *rest, **options)


def _from_zero(rng: Generator) -> dict[str, Any]:
    return _levels(rng, zero=True)


_tie("count-models", "model_count", lambda: count(Lambda(M, in_models(M, k))), _sizes, "p k")
_side("count-models", -1, 1, "model_count_bound", _sizes, "p k")
_side("cover-sum-bound", 0, 0, "sparse_covering_sum", _sizes, "p k epsilon", printed=True)
_side("cover-sum-bound", 0, 1, "sparse_covering_bound", _sizes, "p k epsilon", printed=True)
_side("cover-ball-repaired", -1, 1, "covering_bound", _sizes, "s epsilon")
_side("cover-sparse-sum-repaired", 0, 1, "sparse_covering_sum", _sizes, "p k epsilon")
_side("cover-sparse-sum-repaired", 1, 1, "sparse_covering_bound", _sizes, "p k epsilon")
_side("lem-b.2a", 0, 0, "level_sum", _from_zero, "n p beta")
_side("lem-b.2a", 0, 1, "level_sum_bound", _from_zero, "n p beta")
_side("lem-b.2a-left", 0, 1, "half_level_sum", _from_zero, "n p beta", printed=True)
_side("lem-b.2a-left-repaired", 0, 1, "half_level_sum", _from_zero, "n p beta")
_side("lem-b.2b", 0, 0, "block_level_sum", _levels, "n p beta")
_side("lem-b.2b", 0, 1, "block_level_sum_bound", _levels, "n p beta")


def _definition(definition: Any, name: str, draw: Callable[[Generator], tuple[Any, ...]]) -> None:
    @tie(definition, name)
    def trial(function: Any, rng: Generator) -> tuple[Any, Any]:
        arguments = draw(rng)
        return at(definition, *arguments), function(*arguments)


_definition(dependence.s_exponent, "s_exponent", lambda rng: (rng.uniform(0.1, 3),))
_definition(theorem_4_1.T1, "t1", lambda rng: (rng.uniform(0.1, 2),))
_definition(dependence.Omega_n, "omega", lambda rng: (int(rng.integers(2, 3000)), _decay(rng)))
_definition(lemma_b_2.level_count, "level_count", lambda rng: (int(rng.integers(2, 3000)),))


@tie(lemma_b_2.level_weight, "level_weights")
def _weights(weights: Any, rng: Generator) -> tuple[Any, Any]:
    levels = int(rng.integers(1, 12))
    return [at(lemma_b_2.level_weight, levels, level) for level in range(1, levels + 1)], weights(2**levels + 1)
