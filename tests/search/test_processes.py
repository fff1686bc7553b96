"""Processes of finitely many innovations, with their coupled copies."""

from derivations.library.coupling import F, T, past, setting
from derivations.library.expectation import E
from derivations.library.measurability import Measurable, X, w
from derivations.search import attack, certify
from derivations.tactics import Claim
from derivations.terms import INT, Eq, Series, number, variables

i, s = variables("i s", INT)
causal = [setting, Measurable(w, past(i), X(w))]
variance = E(X(w) ** 2) - E(X(w)) ** 2
changes = Series(s, 0, E((X(w) - X(T(i - s, w))) ** 2))


def test_the_efron_stein_inequality_is_tight():
    found = attack(Claim("true", variance <= changes / 2, causal))
    assert (found.counterexample, found.undefined) == (None, None)
    assert found.effort.valid >= 1000
    assert found.example.left != "0"
    smaller = Claim("false", variance <= changes * number(49, 100), causal)
    assert certify(smaller, attack(smaller, shrink=False).counterexample.to_json())


def test_a_counterexample_may_need_two_innovations():
    found = attack(Claim("additive", Eq(variance, changes / 2), causal, expect="refuted"), shrink=False)
    assert len(found.counterexample.point[F.data]["at"]) >= 2
