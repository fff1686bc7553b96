"""The search, through its public interface."""

import json
import runpy
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from derivations import terms as T
from derivations.search import attack, certify
from derivations.tactics import Claim
from derivations.terms import INT, REAL, And, Eq, ForAll, Lambda, Sum, Var, between, number
from derivations.trusted.terms.probability import EXPECTATION, INDEPENDENT, INTEGRABLE, MEASURABLE, PROBABILITY
from derivations.trusted.terms.scalars import SERIES

LITERATURE = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "inequalities_known.py"))
x, y, C = T.variables("x y C")
i, m, n, p = T.variables("i m n p", INT)
A, B = T.variables("A B", T.Mat(p, p))
v, M, a = Var("v", T.Vec(p)), Var("M", T.Set(p)), Var("a", T.Fun(INT, REAL))
Omega = Var("Omega", T.TYPE)
w, P, F = Var("w", Omega), Var("P", T.Measure(Omega)), Var("F", T.Fun(INT, T.Events(Omega)))
X = Var("X", T.Function(INT, Omega, REAL))


def root(S):
    return T.matrix_sqrt(S @ S)


def mean(value):
    return EXPECTATION(P, Lambda(w, value))


independent = INDEPENDENT(P, Lambda(i, between(1, i, n)), F)
centred = ForAll(i, between(1, i, n), And(MEASURABLE(F(i), X(i)), INTEGRABLE(P, X(i)), Eq(mean(X(i, w)), 0)))
variances_add = Eq(mean(Sum(i, 1, n, X(i, w)) ** 2), Sum(i, 1, n, mean(X(i, w) ** 2)))
summable = [ForAll(i, a(i) >= 0), SERIES.defined(0, a)]


@pytest.mark.parametrize("claim", [c for c in LITERATURE["KNOWN"] if c.id not in LITERATURE["VERY_HARD"]], ids=str)
def test_inequalities_from_the_literature(claim):
    found = attack(claim, shrink=False)
    assert (found.counterexample is not None) == (claim.expect == "refuted")
    assert found.counterexample or (found.example and found.effort.valid >= 1000 and not found.undefined)


@pytest.mark.parametrize("engine", ["numpy", "mpmath", "hypothesis"])
def test_each_engine_refutes_alone(engine):
    found = attack(Claim("c", x * y <= x + y + 20, [x > 0, y > 0]), engines=[engine]).counterexample
    assert found.engine == engine
    assert Fraction(found.left) > Fraction(found.right)


def test_the_optimiser_finds_a_small_hole():
    claim = Claim("c", (x - number(317, 100)) ** 2 + (y + number(71, 10)) ** 2 >= number(1, 10**4), expect="refuted")
    assert attack(claim, engines=["numpy"], budget=20_000).counterexample is None
    assert attack(claim).counterexample.engine == "optimiser"


def test_mpmath_reaches_beyond_floats():
    found = attack(Claim("c", T.log(n) <= 800, [n >= 1], expect="refuted"), shrink=False).counterexample
    assert found.engine == "mpmath"
    assert found.point["n"] > 10**347


@pytest.mark.parametrize(
    "claim",
    [
        Claim("commute", Eq(A @ B, B @ A)),
        Claim("block", Eq(T.inv(A[M]), T.inv(A)[M]), [T.invertible(A), T.invertible(A[M])]),
        Claim("below zero", T.card(M) <= p),
        Claim("empty sum", Eq(Sum(i, m, n + 1, a(i)), Sum(i, m, n, a(i)) + a(n + 1))),
        Claim("guard", Sum(i, 1, n + 1, a(i)) >= 0, [n >= 0, ForAll(i, between(1, i, n), a(i) >= 0)]),
        Claim("series", T.Series(i, 0, a(i)) <= T.Series(i, 1, a(i)), summable),
        Claim("dependent", variances_add, [centred]),
        Claim("outer", PROBABILITY(P, Lambda(w, X(1, w) > 0)) + PROBABILITY(P, Lambda(w, X(1, w) <= 0)) <= 1),
        Claim("universal", And(x >= 0, ForAll(y, x * y * y >= y)), [x >= 1]),
        Claim("any constant", x <= C * T.log(n), [n >= 1], constants={C: []}),
        Claim("support", T.card(T.IndexSet(i, p, v[i] > 0)) <= 2),
        Claim("large", T.norm1(v) <= 4 * T.norm(v), [p >= 17]),
        Claim("irrational", y <= 1, [Eq(y, T.sqrt(2) + x * x)]),
        Claim("sphere", T.norm1(v) <= number(3, 2), [Eq(T.norm(v), 1)]),
        Claim("circle", x**3 + y**3 >= number(71, 100), [x > 0, y > 0, Eq(x**2 + y**2, 1)]),
        Claim("plane", x + y + C >= 4, [x > 1, y > 1, C > 0, Eq(x * y + y * C + C * x, 4)]),
        Claim("rotation", T.trace(A) >= -2, [Eq(A.T @ A, T.identity(p)), T.norm_max(A) < 1]),
        Claim("roots", T.positive_semidefinite(root(A) + root(B) - root(A + B)), [T.symmetric(A), T.symmetric(B)]),
        Claim("closed", T.PI <= 3),
    ],
    ids=str,
)
def test_false_claims_are_refuted_and_stored_exactly(claim):
    found = attack(claim, shrink=False).counterexample
    assert certify(claim, json.loads(json.dumps(found.to_json()))) == found


@pytest.mark.parametrize(
    "claim",
    [
        Claim("rare", abs(x * x - y * y) <= abs(x + y), [abs(x - y) < number(1, 10**9)]),
        Claim("harmless", x * y <= 1, [x > 0, y > 0, Eq(x + y, 2), x < 5]),
        Claim("sphere", T.norm1(v) >= 1, [Eq(T.norm(v), 1), p >= 3]),
        Claim("near", T.invertible(A), [T.positive_definite(B), p >= 1, T.norm_op(A - B) < T.lambda_min(B) / 1000]),
        Claim(
            "simplex", Sum(i, 1, n, a(i) ** 2) <= 1, [ForAll(i, between(1, i, n), a(i) >= 0), Eq(Sum(i, 1, n, a(i)), 1)]
        ),
        Claim("independent", variances_add, [independent, centred]),
        Claim("series", T.Series(i, 1, a(i)) <= T.Series(i, 0, a(i)), summable),
        Claim("sets", T.card(M) <= p, [p >= 0]),
        Claim("cancels", (x + y) ** 2 - x**2 - 2 * x * y >= 0),
        Claim("grows", x * n**2 <= C * n, [x > 0, n >= 1], constants={C: []}),
    ],
    ids=str,
)
def test_hypotheses_are_met_by_construction_and_nothing_true_is_refuted(claim):
    found = attack(claim)
    assert (found.counterexample, found.undefined) == (None, None)
    assert found.effort.valid >= 1000
    assert found.effort.share > 0.3
    assert certify(claim, found.example.to_json()).kind == "example"


@pytest.mark.parametrize(
    ("claim", "term"),
    [(Eq(x / x, 1), x / x), (Eq(0 * (1 / x), 0), 1 / x), (Eq(T.inv(A) @ A, T.identity(p)), T.inv(A))],
    ids=str,
)
def test_undefined_terms_are_named(claim, term):
    found = attack(Claim("c", claim))
    assert found.counterexample is None
    assert (found.undefined.term, found.undefined.in_hypothesis) == (term, False)


@pytest.mark.parametrize("hypotheses", [[x > 1, x < 0], [x > 2, x**2 < 4]])
def test_contradictory_hypotheses_give_no_point(hypotheses):
    found = attack(Claim("c", Eq(x, 7), hypotheses))
    assert (found.counterexample, found.example, found.effort.valid) == (None, None, 0)
    assert found.effort.evaluations > 1000


def test_sampling_never_establishes_a_for_all():
    found = attack(Claim("c", x > 1, [ForAll(y, y * y * x >= 0)]))
    assert (found.counterexample, found.example) == (None, None)
    assert "infinitely many real numbers" in found.effort.obstacle


def test_an_example_needs_only_the_hypotheses():
    found = attack(Claim("c", T.Exists(y, y * y > x), [x > 3]))
    assert found.effort.obstacle
    assert Fraction(found.example.point["x"]) > 3


def test_an_example_is_not_trivial():
    example = attack(Claim("c", T.norm(v[M]) <= n * T.norm_inf(v), [between(1, n, p), T.card(M) <= n])).example
    assert example.point["p"] > example.point["n"] >= 2
    assert example.left != "0"


def test_a_counterexample_meets_the_further_conditions():
    found = attack(Claim("c", T.norm1(v) <= T.norm(v), nontrivial=[T.norm0(v) >= 4])).counterexample
    assert len([entry for entry in found.point["v"] if entry != "0"]) >= 4


def test_an_example_meets_them_too():
    claim = Claim("c", T.log(n) <= n, [n >= 1], nontrivial=[n >= 40])
    example = attack(claim).example
    assert example.point["n"] >= 40
    assert certify(claim, example.to_json() | {"point": {"n": 2}}) is None


def test_a_counterexample_is_shrunk_and_no_file_is_left(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    claim = Claim("c", Eq(x * y * C, 0), [x > 100 * T.PI, y > T.sqrt(2) * x, y < C])
    raw, shrunk = (attack(claim, shrink=shrink).counterexample for shrink in (False, True))
    assert len(str(shrunk.point)) <= len(str(raw.point))
    assert all(Fraction(value).denominator == 1 for value in shrunk.point.values())
    assert not list(tmp_path.iterdir())


def test_the_same_seed_gives_the_same_findings():
    claim = Claim("c", T.norm(A @ v) <= T.norm_op(A) * T.norm(v))
    assert attack(claim, seed=3) == attack(claim, seed=3)


def test_stored_points_are_certified_again():
    claim = Claim("c", x <= 5)
    stored = {"format": 1, "kind": "counterexample", "engine": "mpmath", "point": {"x": "123/7"}}
    assert attack(claim, stored=[stored]).counterexample.to_json() == stored
    assert attack(replace(claim, claim=x <= abs(x)), stored=[stored]).counterexample is None
    assert certify(claim, stored | {"point": {"y": "6"}}) is None
    with pytest.raises(ValueError, match="format"):
        certify(claim, stored | {"format": 2})


@pytest.mark.parametrize(
    "claim",
    [
        Claim("dimension", T.norm(v) >= 0, [p >= 10**6]),
        Claim("literal", T.norm(Var("u", T.Vec(10**6))) >= 0),
        Claim("matrix", T.norm_op(x * T.zeros(250, 250)) >= 0, [T.norm_op(y * T.identity(250)) >= 0]),
        Claim("sum", Sum(i, 1, 10**12, x * x / i) >= 0),
    ],
    ids=str,
)
def test_what_is_too_large_says_so(claim):
    found = attack(claim)
    assert (found.counterexample, found.effort.valid) == (None, 0)
    assert found.effort.obstacle


def test_shared_subterms_are_evaluated_once():
    term = x
    for _ in range(100):
        term = term * term + term
    assert attack(Claim("c", term <= 5), shrink=False).counterexample


@pytest.mark.parametrize("options", [{"seed": -1}, {"budget": 0}, {"budget": 1.5}, {"engines": ["z3"]}])
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options)).rstrip("s")):
        attack(Claim("c", x <= x), **options)
