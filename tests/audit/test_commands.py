"""The command line, on files such as a user would write."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from derivations.audit.loading import matches
from derivations.cli import main
from derivations.paper.catalogue import CATALOGUE


def verdicts(done):
    return {claim["id"]: claim["verdict"] for claim in json.loads(done.out)["claims"]}


def test_expected_verdicts_pass(claims_file, command):
    file = claims_file(
        """
        print("this must not spoil the JSON")
        statement("square", claim=2 * x <= x**2 + 1)
        statement("wrong", claim=x <= x**2, expect="refuted", repair="right")
        statement("right", claim=x <= x**2, assuming=[x >= 1])
        """
    )
    done = command("check", file, "--json")
    assert (done.status, verdicts(done)) == (0, {"square": "proved", "wrong": "refuted", "right": "proved"})
    wrong = json.loads(done.out)["claims"][1]
    assert (wrong["expected"], wrong["repair"], wrong["cited"]) == ("refuted", "right", [])
    assert set(wrong["counterexample"]["point"]) == {"x"}
    assert "Repair: right, proved" in command("explain", "wrong", "--file", file).out


def test_nobody_can_type_a_verdict(claims_file, command):
    done = command("check", claims_file('statement("true", claim=x <= x + 1, expect="refuted")'))
    assert done.status == 1
    assert "true is proved, expected refuted" in done.out


def test_an_assumption_is_shown_with_the_verdict(claims_file, command):
    file = claims_file(
        """
        axiom = cited("my_axiom", claim=gamma(x) > 0, assuming=[x > 0], source="a book")

        @theorem("uses-it", claim=gamma(x) + 1 > 1, assuming=[x > 0])
        def uses_it(proof):
            proof.conclude(by=axiom(x=x))
        """
    )
    assert "assuming my_axiom" in command("check", file).out
    assert "uses-it: proved, assuming my_axiom" in command("explain", "uses-it", "--file", file).out


@pytest.mark.parametrize("axiom", ["x <= 100", "Eq(y * (x / y), x)"], ids=["false", "unguarded"])
def test_nothing_is_proved_from_a_bad_axiom(claims_file, command, axiom):
    file = claims_file(
        f"""
        axiom = cited("bad", claim={axiom}, source="nowhere")

        @theorem("uses-it", claim={axiom}, assuming=[exp(x) < 3, y > 1])
        def uses_it(proof):
            proof.have(axiom.claim, by=axiom)
            proof.conclude()
        """
    )
    done = command("check", file, "--json")
    found = json.loads(done.out)["claims"]
    assert done.status == 1 and "SOUNDNESS FAILURE" in found[0]["problems"][0]
    assert found[1]["verdict"] == "open" or found[1]["cited"] == []


def test_a_counterexample_to_a_proved_claim_is_loud(claims_file, command):
    file = claims_file(
        """
        axiom = cited("bad", claim=x <= 100, source="nowhere")

        @theorem("uses-it", claim=x <= 101)
        def uses_it(proof):
            proof.conclude(by=axiom(x=x))
        """
    )
    done = command("check", file)
    assert done.status == 1
    assert "the kernel accepts what this certified point contradicts" in done.out


def test_a_certificate_needs_its_computable_form_proved(claims_file, command):
    file = claims_file(
        """
        least = define("least_square", [x], Inf(y, y >= x, y**2))
        statement("form", claim=Eq(least(x), -1), use="computable", expect="open")
        statement("true", claim=least(x) >= 0, expect="open")
        """
    )
    done = command("check", file, "--json")
    assert (done.status, verdicts(done)["true"]) == (1, "open")
    assert "unproved equation" in done.out


def test_a_wrong_step_is_named_with_a_counterexample(claims_file, command):
    file = claims_file(
        """
        @theorem("long", claim=x <= x + 8)
        def long(proof):
            proof.calc(
                x,
                le(x + 1),
                le(x + 2),
                le(x + 3),
                le(x + 4),
                le(2 * x + 5),
                le(2 * x + 6),
                le(2 * x + 7),
                le(x + 8),
            )
        """
    )
    line = 1 + Path(file).read_text().splitlines().index("        le(2 * x + 5),")
    done = command("check", file)
    assert done.status == 1
    assert f"{Path(file).name}:{line}: step 5 of 8" in done.out
    assert "counterexample to this step" in done.out


def test_a_chain_in_a_file(claims_file, command):
    file = claims_file('chain("c", x, le(x + 1), le(2 * x + 1), le(2 * x + 2), assuming=[x >= 0])')
    assert verdicts(command("check", file, "--json")) == dict.fromkeys(["c.1", "c.2", "c.3", "c"], "proved")


def test_one_claim_does_not_lose_the_others(claims_file, command):
    file = claims_file(
        """
        @theorem("crashes", claim=x <= x + 1)
        def crashes(proof):
            raise RuntimeError("oops")

        @theorem("hangs", claim=x <= x + 1)
        def hangs(proof):
            sum(range(10**13))

        statement("fine", claim=x <= x + 1)
        """
    )
    done = command("check", file, "--json", "--timeout", "2")
    assert (done.status, verdicts(done)) == (1, {"crashes": "open", "hangs": "open", "fine": "proved"})
    assert "oops" in done.out and "time limit" in done.out


def test_a_broken_file_does_not_lose_the_others(claims_file, command):
    done = command(
        "check", claims_file("statement('a', claim=x <= 0.5)"), claims_file("statement('b', claim=x < x + 1)")
    )
    assert done.status == 2
    assert "b  proved" in done.out and ".py:5: TermError: the float 0.5" in done.out


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("statement(", ".py:5: SyntaxError"),
        ("", "states no claim"),
        ("statement('a', claim=x <= x)\nstatement('a', claim=y <= y)", ".py:6: the id 'a' is already taken at"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("t = x\nfor _ in range(1000): t = exp(t)", "nested at most"),
    ],
)
def test_an_unusable_file_is_a_clear_error(claims_file, command, body, words):
    done = command("check", claims_file(body))
    assert (done.status, done.out) == (2, "")
    assert words in done.err and "Traceback" not in done.err


def test_a_missing_file(command, tmp_path):
    assert command("check", tmp_path / "absent.py").err.endswith("absent.py: no such file\n")


def test_probe_tells_needed_hypotheses_from_idle_ones(claims_file, command):
    file = claims_file(
        """
        statement("c", claim=x * y <= x**2 + y**2, assuming=[x > 0])
        statement("d", claim=x <= x**2, assuming=[x >= 1, y > 0])
        """
    )
    hypotheses = json.loads(command("probe", "d", "--file", file, "--json").out)["claims"][0]["probe"]["hypotheses"]
    assert [one["counterexample"] is not None for one in hypotheses] == [True, False]
    tightness = json.loads(command("probe", "c", "--file", file, "--json").out)["claims"][0]["probe"]["tightness"]
    assert max(one["point"]["ratio"] for one in tightness) == pytest.approx(0.5, rel=1e-3)


def test_an_unknown_id_gets_the_nearest(command):
    done = command("explain", "thm3.1")
    assert done.status == 2 and "thm-3.1" in done.err


def test_patterns():
    assert [id_ for id_ in CATALOGUE if matches("eq-1", id_)] == ["eq-1a", "eq-1b", "eq-1c"]
    assert [id_ for id_ in CATALOGUE if matches("thm-*.3?", id_)] == ["thm-3.3a", "thm-3.3b"]


def test_bad_options_are_refused():
    with pytest.raises(SystemExit) as stopped:
        main(["audit", "--jobs", "0"])
    assert stopped.value.code == 2


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "derivations", "audit", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "--fresh" in done.stdout
    assert not any(name in done.stderr for name in ("numpy", "sympy", "z3", "derivations.terms"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it looks for the child process")
def test_ctrl_c_ends_a_stuck_run_and_its_children(claims_file):
    file = claims_file(
        """
        import os

        @theorem("hangs", claim=x <= x + 1)
        def hangs(proof):
            print(os.getpid(), flush=True)
            sum(range(10**13))
        """
    )
    with subprocess.Popen(
        [sys.executable, "-m", "derivations", "check", file],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        child = int(process.stderr.readline())
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "derivations: interrupted\n")
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


@pytest.mark.parametrize(
    ("query", "lemma"),
    [
        ("mean value", "mean_value"),
        (r"\|a\|_2 + \|b\|_2 \ge \|a + b\|_2", "triangle"),
        ("exp(t) >= 1 + t", "exp_above_tangent"),
    ],
)
def test_find_names_the_lemma_first(command, query, lemma):
    assert command("find", query).out.splitlines()[0].endswith(f" import {lemma}")


def test_find_says_when_nothing_fits(command):
    assert command("find", "zebra").status == 1 and command("find", "x <= y_").status == 2
