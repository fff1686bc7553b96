"""`Proof.split` proves the parts of a conjunction apart from each other."""

import pytest

from derivations.tactics import ProofError
from derivations.tactics.claims import Claim
from derivations.tactics.establish import prove
from derivations.terms import And, variables

x, y = variables("x y")


def split(goal, script=lambda proof: None):
    return Claim("split", goal, assuming=[x > 2, y > x], kind="lemma", proof=lambda proof: proof.split(script))


def test_no_part_is_a_fact_for_the_next():
    known = []
    claim = split(And(x > 1, y > 1), lambda proof: known.append([f.written.conclusion for f in proof.scope.facts]))
    assert prove(claim).theorem.conclusion is claim.statement
    assert known == [[x > 2, y > x]] * 2


def test_a_false_part_fails():
    with pytest.raises(ProofError, match="does not follow"):
        prove(split(And(x > 1, y < 1)))


def test_the_goal_must_be_a_conjunction():
    with pytest.raises(ProofError, match="not a conjunction"):
        prove(split(x > 1))
