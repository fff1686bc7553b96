"""The function that names a verdict believes nothing that it is handed."""

from types import SimpleNamespace

import pytest

from derivations.terms import REAL, TRUE, Eq, Fun, Lambda, Sup, Var, define, variables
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


def special_verdict(statement, values, conditions, point, *, suffice=True):
    """With the theorem that the conditions suffice, if arithmetic gives it, and else with that on trust."""
    formula = statement.special_case(values, conditions)[1].holds
    try:
        theorem = kernel.arithmetic(formula)
    except kernel.KernelError:
        theorem = kernel.axiom(formula, "my word")
    special_case = values, conditions, Evidence(points=[("counterexample", point)])
    return verdict(statement, [theorem] * suffice, special_cases=[special_case])


def test_a_special_case_refutes_only_with_its_point_and_the_proof_that_it_is_one():
    assert special_verdict(FALSEHOOD, {x: y + 1}, [y >= 0], {"y": "0"}) == "refuted"
    assert special_verdict(FALSEHOOD, {x: y + 1}, [y >= 0], {"y": "0"}, suffice=False) == "open"
    assert special_verdict(FALSEHOOD, {x: y + 1}, [y >= 0], {"y": "1"}) == "open"
    assert special_verdict(FALSEHOOD, {x: y + 1}, [y >= 0], {"y": "-1/2"}) == "open"
    assert special_verdict(TRUTH, {x: y + 1}, [y <= 0], {"y": "-2"}) == "open"


def test_a_special_case_respects_nontrivial_conditions_and_constants():
    narrow = Statement("narrow", x > 1, [x > 0], nontrivial=[x < 1])
    assert special_verdict(narrow, {x: y / 2}, [Eq(y, 1)], {"y": "1"}) == "refuted"
    assert special_verdict(narrow, {x: y / 2}, [Eq(y, 2)], {"y": "2"}) == "open"
    bounded = Statement("bounded", x <= y, [x <= 1], constants={y: []})
    assert special_verdict(bounded, {}, [x <= 1], {"x": "1", "y": "0"}) == "open"


def test_in_a_special_case_every_term_needs_a_value_even_one_that_the_substitution_drops():
    f, t = Var("f", Fun(REAL, REAL)), Var("t")
    flat, zero = {f: Lambda(t, 0)}, [Eq(x, 0)]
    for statement in (Statement("claim", f(1 / x) > x), Statement("hypothesis", x > 1, [f(1 / x) >= 0])):
        assert special_verdict(statement, flat, [Eq(x, 1)], {"x": "1"}) == "refuted"
        assert special_verdict(statement, flat, zero, {"x": "0"}) == "open"
    unused = Statement("value", f(y) > x)
    assert special_verdict(unused, {**flat, y: 1 / x}, [Eq(x, 1)], {"x": "1"}) == "refuted"
    assert special_verdict(unused, {**flat, y: 1 / x}, zero, {"x": "0"}) == "open"
