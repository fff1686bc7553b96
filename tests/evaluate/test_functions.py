"""Each row of the table of scalar functions agrees with itself, in every reader and evaluator."""

from fractions import Fraction

import pytest
import sympy

from derivations.evaluate import evaluate
from derivations.tactics import inputs
from derivations.terms import INT, PI, Var, number, tan
from derivations.terms.to_sympy import to_sympy
from derivations.trusted import kernel
from derivations.trusted.notation.printing import latex, text
from derivations.trusted.terms.functions import TABLE, binomial, gamma, log


@pytest.mark.parametrize("op", TABLE, ids=str)
def test_all_evaluations_agree(op):
    term = op(*(number(7 - 4 * k) if one.type is INT else number(7, 5) for k, one in enumerate(op.params)))
    wanted = float(sympy.N(to_sympy(term).doit(), 30))
    for numbers in ("rigorous", "float", "mpmath"):
        assert float(evaluate(term, numbers=numbers)) == pytest.approx(wanted, rel=1e-13)
    low, high = (Fraction(part.args[k].data) for k, part in enumerate(kernel.interval(term).conclusion.args))
    assert float(low) <= wanted <= float(high) < low + 1e-9


@pytest.mark.parametrize("op", [op for op in TABLE if [one.data for one in op.params] == ["x"]], ids=str)
def test_all_readers_agree(op):
    claim = op(Var("x")) <= 2
    for written in (text(claim), latex(claim), *[to_sympy(claim)] * bool(TABLE[op].sympy)):
        assert inputs.read([written], [], None).claims[0] is claim


@pytest.mark.parametrize("term", [log(0), gamma(-2), tan(PI / 2), binomial(3, -1)], ids=str)
def test_no_enclosure_outside_the_domain(term):
    with pytest.raises(kernel.KernelError):
        kernel.interval(term)
