"""Selecting the paper's claims, storing their points, and the ties' power to fail."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from derivations.audit import evidence
from derivations.audit.selection import select
from derivations.audit.store import Store
from derivations.audit.ties import Tie
from derivations.paper import PAPER


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(PAPER, "store", Store(tmp_path))
    return PAPER.store


def test_a_repair_comes_with_its_claim():
    assert [claim.id for claim in select(PAPER, ["thm-3.2"], exact=True).claims] == ["thm-3.2", "thm-3.2-repaired"]


def test_a_claim_loads_neither_sympy_nor_numeric():
    script = "import sys; from derivations.paper import PAPER; PAPER['eq-1a']; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "derivations.library.norms" in loaded and not {"numeric", "sympy"} & set(loaded)


def test_points_are_stored_only_on_request_and_never_believed(store, command):
    audit, path = ("audit", "xi-halving", "--no-facts"), store.path("xi-halving")
    assert command(*audit).status == 0 and not path.exists()
    assert command(*audit, "--store").status == 0
    content = json.loads(path.read_text())
    content["witnesses"][0]["point"]["n"] = 2**20
    path.write_text(json.dumps(content))
    stale = command(*audit)
    assert stale.status == 1 and "no longer certifies" in stale.out
    assert command(*audit, "--fresh").status == 0
    assert command(*audit, "--store").status == 0 and command(*audit).status == 0


def test_storing_a_claim_keeps_its_probe(store, command):
    assert command("audit", "eq-1b", "--no-facts", "--store").status == 0
    probe = evidence.probed(select(PAPER, ["eq-1b"]).claims[0], seed=0, budget=500, stored=None).data
    store.path("eq-1b").write_text(json.dumps(json.loads(store.path("eq-1b").read_text()) | {"probe": probe}))
    assert command("audit", "eq-1b", "--no-facts", "--store").status == 0
    assert store.read("eq-1b").probe == probe


def test_a_damaged_store_is_named(store, command):
    store.path("eq-1b").write_text("{")
    done = command("audit", "eq-1b", "--no-facts")
    assert done.status == 1 and "eq-1b.json cannot be read" in done.out


def test_a_tie_fails_when_the_function_is_slightly_wrong():
    (tie,) = [one for one in PAPER.ties if one.subject == "thm-3.1-repaired"]
    wrong = replace(tie, trial=lambda function, rng: tie.trial(lambda *args: 1.000001 * function(*args), rng))
    assert tie.disagreement() == "" and "numeric.l2_error_bound gives" in wrong.disagreement()


def test_a_tie_between_zeros_shows_nothing():
    assert "zero on every input" in Tie("nothing", "numeric.rip", lambda *_: (0, 0)).disagreement()


def test_storing_afresh_names_a_damaged_file_and_leaves_it(store, command):
    store.path("eq-1b").write_text("{")
    done = command("audit", "eq-1b", "--no-facts", "--fresh", "--store")
    assert done.status == 2 and "eq-1b.json cannot be read" in done.err
    assert store.path("eq-1b").read_text() == "{"
