"""Which hypotheses are needed, how tight a bound is, and how large a constant must be."""

import json
from dataclasses import replace

import pytest

from derivations import terms as T
from derivations.search import probe
from derivations.tactics import Claim
from derivations.terms import Var

x, y, C = T.variables("x y C")
p = Var("p", T.INT)
v = Var("v", T.Vec(p))


def means():
    return Claim("means", T.sqrt(x) * T.sqrt(y) <= (x + y) / 2, [x >= 0, y >= 0, x <= 100])


def test_needed_and_idle_hypotheses():
    first, second, idle = probe(means(), budget=5000).hypotheses
    assert (first.witness.kind, second.witness.kind, idle.witness) == ("undefined", "undefined", None)
    assert first.witness.point["x"].startswith("-")
    assert idle.effort.valid >= 1000


def test_the_ratio_by_dimension():
    found = probe(Claim("c", T.norm1(v) <= p * T.norm(v), [p >= 1]), budget=5000).tightness
    assert [one.dimension for one in found] == ["p = 1", "p = 2", "p = 3", "p = 4"]
    assert [one.witness.ratio for one in found] == pytest.approx([size**-0.5 for size in (1, 2, 3, 4)])


def test_the_ratio_of_a_false_bound_passes_one():
    (found,) = probe(Claim("c", x * (4 - x) <= 1, [x > 0]), budget=5000).tightness
    assert found.witness.ratio == pytest.approx(4)


def test_how_large_a_constant_must_be():
    (found,) = probe(Claim("c", x * (6 - x) <= C, constants={C: []}), budget=5000).constants
    assert 8 < found.value < 9


def test_a_stored_probe_is_certified_again():
    data = json.loads(json.dumps(probe(means(), budget=5000).to_json()))
    assert probe(means(), stored=data).to_json() == data
    data["hypotheses"][0]["without"] = "as an earlier release printed it"
    assert len(probe(means(), stored=data).hypotheses) == len(data["hypotheses"])
    for changed in (replace(means(), claim=x * y <= x * x + y * y), replace(means(), assuming=[x >= 0])):
        with pytest.raises(ValueError, match="does not fit"):
            probe(changed, stored=data)
