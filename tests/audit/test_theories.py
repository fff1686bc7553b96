"""Claims, definitions and automatic rules belong to theories, and a folder is a paper."""

import json
import subprocess
import sys

import pytest

from derivations import check, statement
from derivations.tactics.establish import prove
from derivations.terms import Eq, TermError, define, exp, variables

x, y = variables("x y")
RULE = """
from derivations.tactics import evident
double = define("double", [x], 2 * x)
shown = double(x) >= x
evident("double_grows", assuming=[x >= 0], claim=double(x) >= x, by=double, use="auto")
"""
CELL = """
from derivations import check, theorem
from derivations.tactics import evident
from derivations.terms import Var, define
t = Var("t")
variance = define("variance", [t], {factor} * t**2)
evident("variance_sign", claim=variance(t) >= 0, by=variance, use="auto")
verdict = check(theorem("above", claim=variance(t) + 1 > 0)(lambda proof: None)).verdict
"""


@pytest.mark.parametrize("name", ["exp", "norm", "variance", "add"])
def test_a_definition_may_take_any_name_and_keeps_its_own_meaning(name):
    mine = define(name, [x], x - 1)
    assert check(mine(y) > y).verdict == "refuted"
    assert str(mine(y)) == (
        "variance(y)" if name == "variance" else f"`{name}`(y)"
    )  # quoted where the name is built in


def test_one_statement_cannot_use_two_definitions_of_one_name():
    with pytest.raises(TermError, match="two different definitions of exp"):
        check(define("exp", [x], x - 1)(y) <= exp(y))


def test_a_cell_can_be_run_again_and_the_last_run_counts():
    notebook = {"__name__": "notebook"}
    verdicts = []
    for factor in (-1, 2, 2):
        exec(CELL.format(factor=factor), notebook)
        verdicts.append(notebook["verdict"])
    assert verdicts == ["refuted", "proved", "proved"]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("from rules import shown", "shown"),
        ("import rules", "rules.shown"),
        ("import os, rules as r", "r.shown"),
        ("if True:\n    from rules import *", "shown"),
    ],
)
def test_a_proof_sees_the_rules_of_a_module_however_it_is_imported(claims_file, command, line, shown):
    claims_file(RULE, "rules.py")
    path = claims_file(f"{line}\ntheorem('grows', assuming=[x >= 0], claim={shown})(lambda proof: None)")
    assert command("prove", "grows", "--file", path).status == 0


def test_a_proof_does_not_see_the_rules_of_a_module_that_happens_to_be_loaded(claims_file, command):
    assert command("prove", "double_grows", "--file", claims_file(RULE, "rules.py")).status == 0
    body = "theorem('grows', assuming=[x >= 0], claim=define('double', [x], 2 * x)(x) >= x)(lambda proof: None)"
    done = command("prove", "grows", "--file", claims_file(body))
    assert done.status == 1 and "does not follow" in done.out


def test_a_rehearsal_gives_no_verdict_and_leaves_none_behind(claims_file, command):
    path = claims_file(
        """
        @lemma(claim=x < x)
        def absurd(proof): ...
        @theorem("rests-on-it", claim=exp(x) > x)
        def _(proof):
            proof.use(absurd)
        """
    )
    done = command("prove", "rests-on-it", "--file", path)
    assert done.status == 0 and "Taken on trust: absurd" in done.out and "no verdict" in done.out
    verdicts = {one["id"]: one["verdict"] for one in json.loads(command("check", path, "--json").out)["claims"]}
    assert verdicts == {"absurd": "refuted", "rests-on-it": "open"}


def test_a_proof_attaches_to_a_statement():
    claim = statement("attached", claim=x < x + 1)

    @claim.proved_by(note="By inspection.")
    def proof_of_it(proof):
        proof.have(x < x + 2)

    assert proof_of_it is claim and prove(claim).steps[0].formula is (x < x + 2)
    with pytest.raises(TypeError, match="not assuming"):
        claim.proved_by(assuming=[x > 0])


def test_a_chain_is_not_proved_through_a_term_with_no_value():
    result = check([Eq(0 * x, 0 * (1 / x)), Eq(0 * (1 / x), 0)])
    assert [one.verdict for one in (*result.steps, result)] == ["ill-defined", "ill-defined", "open"]


def test_a_folder_is_a_paper_with_stored_points_and_ties(claims_file, command, tmp_path):
    claims_file(
        "from derivations import Paper\nPaper('On halves', 'Nobody, 2001')\nhalf = define('half', [x], x / 2)", "a.py"
    )
    claims_file("from a import half\nstatement('small', claim=half(x) <= x, expect='refuted')", "b.py")
    claims_file(
        """
        from a import half
        from derivations import tie
        from derivations.evaluate import evaluate
        def halve(t): return t / 2
        @tie(half, halve)
        def _(function, rng):
            t = rng.normal()
            return evaluate(half(x), {x: t}), function(t)
        """,
        "ties.py",
    )
    audit = json.loads(command("check", tmp_path, "--store", "--json").out)
    assert audit["passed"] and [tie["id"] for tie in audit["ties"]] == ["tie-half-halve"]
    assert json.loads((tmp_path / "stored" / "small.json").read_text())["witnesses"][0]["kind"] == "counterexample"
    assert command("report", tmp_path, "-o", tmp_path / "report.html").status == 0
    assert "On halves" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_importing_changes_no_setting_and_the_deepest_term_still_works():
    script = """
import gc, sys
before = sys.getrecursionlimit(), gc.get_threshold(), sys.get_int_max_str_digits(), list(sys.path)
from derivations import check, latex, text
from derivations.paper import PAPER
from derivations.terms import Var
term = x = Var("x")
for _ in range(390):
    term = term + 1
assert check(x < term).verdict == "proved" and text(term) and latex(term) and PAPER.claims
assert before == (sys.getrecursionlimit(), gc.get_threshold(), sys.get_int_max_str_digits(), sys.path)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
