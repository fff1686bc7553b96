"""What a point is allowed to show."""

import pytest

from derivations import terms as T
from derivations.evaluate import BadPoint
from derivations.tactics import Claim
from derivations.terms import And, Eq, Exists, ForAll, Implies, Not, Var, number
from derivations.trusted.evaluate import computable
from derivations.trusted.evaluate.certificates import judge
from derivations.trusted.evaluate.problems import pose
from derivations.trusted.terms.scalars import SERIES

a, b, x, C = T.variables("a b x C")
n = Var("n", T.INT)
M, v = Var("M", T.Set(n)), Var("v", T.Vec(n))


def kind(claim, **point):
    certificate = judge(pose(claim.frozen), point)
    return certificate and certificate.kind


def test_the_three_kinds():
    claim = Claim("c", 1 / x <= 1, [x >= 0])
    assert [kind(claim, x=value) for value in ("2", "1/2", "0", "-1")] == [
        "example",
        "counterexample",
        "undefined",
        None,
    ]


def test_an_undefined_hypothesis_gives_no_example():
    certificate = judge(pose(Claim("c", a > 0, [Eq(a / (b - 1), 4)]).frozen), {"a": "1", "b": "1"})
    assert (certificate.kind, certificate.in_hypothesis, certificate.error.term) == ("undefined", True, a / (b - 1))


def test_an_undecided_comparison_certifies_nothing():
    tie = T.sqrt(x) * T.sqrt(x) <= x
    assert kind(Claim("c", Not(tie)), x="2") == "example"
    assert kind(Claim("c", T.FALSE, [tie]), x="2") is None


def test_a_narrow_gap_is_decided_at_higher_precision():
    assert kind(Claim("c", T.exp(x) <= 1 + x), x=f"1/{10**60}") == "counterexample"


def test_a_constant_is_refuted_only_for_all_its_values():
    claim = Claim("c", And(C > 0, x <= C * T.log(n)), [n >= 1], constants={C: []})
    assert kind(claim, x=str(10**90), n=2) == "example"
    assert kind(claim, x="1", n=1) == "counterexample"


def test_a_degenerate_counterexample_is_not_accepted():
    claim = Claim("c", x < 0, nontrivial=[x > 1])
    assert (kind(claim, x="0"), kind(claim, x="2")) == (None, "counterexample")


def test_a_variable_that_a_hypothesis_defines_may_be_irrational():
    assert kind(Claim("c", a > 2, [Eq(a, T.sqrt(x))]), x="2") == "counterexample"


@pytest.mark.parametrize(
    ("claim", "opened"),
    [
        (Claim("c", ForAll(x, x > a)), True),
        (Claim("c", And(a > 0, ForAll(x, x > a))), True),
        (Claim("c", Not(Exists(x, x > a))), True),
        (Claim("c", a > 0, [Exists(x, x > a)]), True),
        (Claim("c", Exists(x, x > a)), False),
        (Claim("c", a > 0, [ForAll(x, x > a)]), False),
        (Claim("c", Implies(ForAll(x, x > a), a > 0)), False),
        (Claim("c", Eq(ForAll(x, x > a), T.TRUE)), False),
        (Claim("c", Exists(b, ForAll(x, x > a + b))), False),
    ],
)
def test_only_quantifiers_that_one_point_settles_become_variables(claim, opened):
    assert len(pose(claim).variables) == 1 + opened


@pytest.mark.parametrize(
    "wrong",
    [
        {"n": "2"},
        {"n": 2.0},
        {"M": [3]},
        {"v": ["1"]},
        {"v": [0.5, "1"]},
        {"v": ["1/0", "1"]},
        {"v": ["1e999999999", "1"]},
    ],
)
def test_a_point_must_fit_the_types(wrong):
    with pytest.raises(BadPoint):
        judge(pose(Claim("c", T.norm(v[M]) < 0).frozen), {"n": 2, "M": [1], "v": ["1", "1"]} | wrong)


peak = T.define("test_peak", [a], T.Sup(x, abs(x) <= a, x))


def test_a_computable_form_is_used_under_its_hypotheses_and_reported(monkeypatch):
    form = Claim("peak", Eq(peak(b), b), [b >= 1], use="computable")
    found = computable.as_form(form.frozen)[1]
    monkeypatch.setitem(vars(peak), "equations", [found])
    problem = pose(Claim("c", peak(a) < 1).frozen)
    certificate = judge(problem, {"a": "2"})
    assert (certificate.kind, list(certificate.run.uses)) == ("counterexample", [found])
    assert judge(problem, {"a": "-1"}).run.uses == {}
    assert judge(pose(form.frozen), {"b": "2"}).run.uses == {}


@pytest.mark.parametrize(
    "claim",
    [
        Claim("special", Eq(peak(number(1)), 1)),
        Claim("stray", Eq(peak(a), b), [Eq(a, b)]),
        Claim("integers", Eq(peak(n), n)),
        Claim("whole terms", Eq(SERIES(n, Var("f", T.Fun(T.INT, T.INT))), 0)),
        Claim("square", Eq(T.norm_op(Var("S", T.Mat(n, n))), 0)),
    ],
    ids=str,
)
def test_an_equation_that_is_not_general_is_no_computable_form(claim):
    assert computable.as_form(claim) is None


def test_a_term_behind_a_quantifier_is_not_reached_by_trying_one_point():
    behind_all = T.Or(And(ForAll(x, x**2 + a > 0), 1 / a > 0), a <= 0)
    behind_some = Implies(T.Or(Exists(x, x > a), 1 / a > 0), a <= a)
    for true, at in ((behind_all, "1"), (behind_some, "-1")):
        claim = Claim("c", true)
        assert kind(claim, a="0", **{pose(claim).variables[-1].data: at}) is None
    claim = Claim("c", And(ForAll(x, x / a > 0), 1 / b > 0))
    assert kind(claim, a="0", b="1", **{pose(claim).variables[-1].data: "1"}) == "undefined"


def test_a_series_with_a_negative_term_has_no_value():
    claim = Claim("c", Eq(T.Series(n, 1, T.If(n <= 2, a, 0)), 2 * a))
    assert [kind(claim, a=value) for value in ("1", "-1")] == ["example", "undefined"]
