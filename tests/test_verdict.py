"""The function that names a verdict believes nothing that it is handed."""

from types import SimpleNamespace

import pytest

from derivations.terms import TRUE, Eq, Sup, define, variables
from derivations.trusted import kernel
from derivations.trusted.evaluate.computable import as_form
from derivations.trusted.statements import Statement
from derivations.trusted.verdict import Evidence, decide

x, y = variables("x y")
TRUTH = Statement("truth", x + 1 > 1, [x > 0])
FALSEHOOD = Statement("falsehood", x > 1, [x > 0])
EXAMPLE = [("example", {"x": "2"})]


def proofs(statement):
    return [kernel.arithmetic(statement.holds), kernel.arithmetic(statement.has_values)]


def verdict(statement, *args, **named):
    return decide(statement, Evidence(*args, **named)).verdict


def test_proved_needs_the_theorem_its_definedness_and_an_example():
    holds, has_values = proofs(TRUTH)
    assert verdict(TRUTH, [holds, has_values], EXAMPLE) == "proved"
    assert verdict(TRUTH, [holds], EXAMPLE) == verdict(TRUTH, [has_values], EXAMPLE) == "open"
    assert verdict(TRUTH, [holds, has_values], [("example", {"x": "-2"})]) == "open"


@pytest.mark.parametrize(
    "theorem",
    [
        kernel.assume(FALSEHOOD.holds),
        kernel.axiom(FALSEHOOD.holds, "my word"),
        kernel.arithmetic(TRUTH.holds),
        SimpleNamespace(conclusion=FALSEHOOD.holds, hypotheses=frozenset(), axioms=frozenset()),
    ],
    ids=["hypothesis", "axiom", "another statement", "imitation"],
)
def test_what_is_not_a_theorem_of_the_statement_does_not_count(theorem):
    assert verdict(FALSEHOOD, [theorem, kernel.arithmetic(FALSEHOOD.has_values)], EXAMPLE) == "open"


def test_a_point_is_certified_again():
    assert verdict(FALSEHOOD, points=[("counterexample", {"x": "1/2"})]) == "refuted"
    for point in ({"x": "2"}, {"x": "-1"}):
        assert verdict(FALSEHOOD, points=[("counterexample", point), ("undefined", point)]) == "open"


def test_an_assumption_serves_only_while_it_stands_and_is_listed():
    theorems = [kernel.axiom(FALSEHOOD.holds, "my word"), kernel.arithmetic(FALSEHOOD.has_values)]
    standing = Evidence(theorems[1:], is_assumption=True)
    ruling = decide(FALSEHOOD, Evidence(theorems, EXAMPLE, [(FALSEHOOD, standing)]))
    assert ruling.verdict == "proved" and [axiom.source for axiom in ruling.axioms] == ["my word"]
    fallen = Evidence(theorems[1:], [("counterexample", {"x": "1/2"})], is_assumption=True)
    assert verdict(FALSEHOOD, theorems, EXAMPLE, [(FALSEHOOD, fallen)]) == "open"


def test_a_certificate_needs_a_proof_of_the_equation_that_computed_it():
    peak = define("peak_of_a_verdict", [y], Sup(x, abs(x) <= y, x))
    peak.equations.append(as_form(Statement("wrong", Eq(peak(y), y + 1), [TRUE]))[1])
    assert verdict(Statement("peak", peak(y) <= y, [y > 0]), points=[("counterexample", {"y": "1"})]) == "open"
