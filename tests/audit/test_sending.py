"""Claims and results in other processes: from a program with threads, from a pool, and printed without Unicode."""

import io
import os
import pickle
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

from derivations import check
from derivations.audit import pickling, processes
from derivations.audit.errors import UnusableInput
from derivations.library.powers import log_below_tangent
from derivations.tactics.theories import claims_of, library
from derivations.terms import REAL, declare, define, variables

x, y = variables("x y")

CELL = """
    import threading
    from derivations import cited, lemma, theorem
    from derivations.library.powers import log_below_tangent
    from derivations.terms import REAL, Eq, declare, define, exp, log, variables

    x, y = variables("x y")
    square = define("square", [x], x * x)
    tangent = cited("tangent", claim=exp(x) >= x + 1, source="a friend")
    lock = threading.Lock()

    @lemma(claim=square(x) >= 0, use="auto")
    def square_nonnegative(proof):
        proof.conclude(by=square)

    @theorem("locked", claim=x <= x + 1)
    def locked(proof):
        with lock:
            proof.conclude()

    @theorem("right", claim=log(y) <= square(y) + exp(y), assuming=[y > 0])
    def right(proof):
        proof.conclude(by=[tangent(y), log_below_tangent(y)])

    @theorem("wrong", claim=x <= x + 2)
    def wrong(proof):
        proof.have(x > 5)

    unknown = declare("unknown", [x], REAL)
    masked = define("masked", [x], x + unknown(x) - unknown(x))

    @lemma(claim=Eq(masked(x), x), use="computable")
    def unmasked(proof):
        proof.conclude(by=masked)
"""


@pytest.fixture
def notebook(monkeypatch):
    """The names that a cell has defined, in a program that may not fork."""
    if not hasattr(os, "fork"):
        pytest.skip("claims are sent only where there is fork")
    monkeypatch.setattr(processes, "has_threads", lambda: True)
    monkeypatch.setattr(os, "fork", lambda: pytest.fail("a fork after threads"))
    names = {"__name__": "__main__"}
    exec(compile(textwrap.dedent(CELL), "cell.py", "exec"), names)
    return names


def test_a_script_takes_its_definitions_rules_and_citations_along(notebook):
    with ThreadPoolExecutor(3) as threads:
        right, wrong, computed = threads.map(check, [notebook["right"], notebook["wrong"], notebook["masked"](x) > 0])
    assert (right.verdict, right.cited) == ("proved", ["tangent"])
    assert wrong.verdict == "open" and "cell.py:27: this step does not follow" in wrong.reason
    assert computed.verdict == "refuted"


def test_a_script_that_cannot_be_sent_is_refused(notebook):
    with pytest.raises(UnusableInput, match=r"cannot be sent to another process .*lock"):
        check(notebook["locked"])


def test_every_statement_of_the_library_comes_back_as_the_same_term():
    statements = [claim.statement for claim in claims_of(library())]
    assert all(one is other for one, other in zip(pickle.loads(pickle.dumps(statements)), statements, strict=True))


def test_the_deepest_term_can_be_pickled():
    term = x
    for _ in range(390):
        term = abs(term)
    assert pickle.loads(pickle.dumps(term)) is term


def test_an_operator_of_the_user_does_not_come_back_built_in():
    named_alike = [declare("exp", [x], REAL), define("log", [x], 1 / x)]
    primitive, definition = pickling.loads(pickling.dumps(named_alike))
    assert primitive.tag == "" and definition is named_alike[1]
    assert pickle.loads(pickle.dumps(definition.defined(y))) is definition.defined(y)


def test_a_claim_of_the_library_that_has_changed_is_not_taken_for_the_original(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(log_below_tangent, "claim", x < 0)
        sent = pickling.dumps(log_below_tangent)
    with pytest.raises(pickle.UnpicklingError, match="no longer states log_below_tangent"):
        pickling.loads(sent)


def test_a_result_can_be_pickled():
    a = sympy.Symbol("a", real=True)
    result = check([sympy.Ge(a**2 + 1, 0, evaluate=False), sympy.Ge(0, a)], budget=200)
    back = pickle.loads(pickle.dumps(result))
    assert [step.verdict for step in back.steps] == ["proved", "refuted"]
    assert back.steps[1].counterexample[a] == result.steps[1].counterexample[a] > 0
    assert (repr(back), back.received, back._repr_html_()) == (repr(result), result.received, result._repr_html_())


def test_a_result_is_spelled_out_where_the_output_lacks_its_symbols(monkeypatch):
    (alpha,) = variables("α")
    result = check(alpha**4 <= alpha)
    assert "α⁴ ≤ α" in repr(result)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    print(result, flush=True)
    assert b"alpha^4 <= alpha" in sys.stdout.buffer.getvalue()


def test_a_command_writes_utf_8_whatever_the_locale(claims_file, monkeypatch):
    from derivations.cli import main

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert main(["check", claims_file("statement('false', claim=x**4 <= x)")]) == 1
    assert "x⁴ ≤ x" in sys.stdout.buffer.getvalue().decode()
