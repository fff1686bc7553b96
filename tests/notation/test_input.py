"""Text, LaTeX and SymPy wherever a claim or a step is taken, and settings."""

import pickle
import re

import pytest
import sympy

from derivations import Setting, chain, check, cited, lemma, statement, theorem
from derivations.cli import main
from derivations.paper import PAPER
from derivations.report import terminal
from derivations.report.statement import glossary, laid_out
from derivations.tactics import ProofError, equals, le, lt
from derivations.tactics.establish import prove
from derivations.terms import Var, define
from derivations.trusted.notation.errors import NotationError

MATRIX = r"X \in \mathbb{R}^{n \times p}"
u = Var("u")
softplus = define("softplus", [u], u**2 + 1, text="ζ(#1)")


@pytest.mark.parametrize(
    ("claim", "assuming", "verdict"),
    [
        ("x/y + y/x >= 2", ["x > 0", "y > 0"], "proved"),
        ("x^2 + 0.25 ≥ x", [], "proved"),
        (r"\frac{1}{1-x} \le 1 + 2x", [r"0 \le x < 1"], "refuted"),
        ("x/x = 1", [], "ill-defined"),
        (r"\sum_{i=1}^n i = \frac{n(n+1)}{2}", [r"n \in \mathbb{N}"], "proved"),
        (r"\|Xv\|_2 \le \|X\|_{op} \|v\|_2", [MATRIX, r"v \in \mathbb{R}^p"], "proved"),
        (r"(X^\top X)^{-1} X^\top X b = b", [MATRIX, r"b \in \mathbb{R}^p"], "ill-defined"),
        (r"a + b \le 2\max(a, b) \le 2\left(|a| + |b|\right)", [], "proved"),
        ("0 <= x^2 <= 1", [], "refuted"),  # its ends are in order, but a text asserts each link
    ],
)
def test_verdicts(claim, assuming, verdict):
    assert check(claim, assuming).verdict == verdict


def test_a_counterexample_has_the_writers_names_in_any_spelling():
    found = check(r"\hat\sigma_1 \le lam").counterexample
    assert found[r"\hat\sigma_1"] == found["sigma_hat_1"] > found["lam"] == found["λ"]


def test_a_new_definition_is_read_by_its_name_and_by_its_template():
    for written in ("softplus(x + 1) > 0", r"\zeta(x + 1) > 0"):
        assert statement("new", claim=written).claim is (softplus(Var("x") + 1) > 0)


def test_a_proof_in_text():
    @lemma(claim="1/(1 - t) <= 1 + 2t", assuming=["0 <= t <= 1/2"])
    def one_term(proof):
        proof.have("1 - t > 0")
        proof.suffices("1 <= (1 + 2t)(1 - t)")

    @theorem(
        "all",
        claim="sum_{i=1}^n 1/(1 - a_i) <= n + 2 sum_{i=1}^n a_i",
        assuming=["n in N", "0 <= a_i <= 1/2 for i = 1..n"],
    )
    def all_terms(proof):
        proof.use(one_term(t="1/4"))
        with proof.show("1/(1 - a_j) <= 1 + 2 a_j", for_all=["j in Z"], assuming=["1 <= j <= n"]):
            proof.conclude(by=one_term)
        proof.calc("sum_{i=1}^n 1/(1 - a_i)", le("sum_{i=1}^n (1 + 2a_i)"), equals("n + 2 sum_{i=1}^n a_i"))

    @theorem("bound", claim="∃ c: ∀ y ∈ ℝ: 2 x y <= c + y^2")
    def bound(proof):
        proof.witness("x^2")
        proof.fix("z")
        proof.calc("2 x z <= 2 x z + (x - z)^2 = x^2 + z^2")

    assert prove(all_terms).theorem.conclusion is all_terms.statement
    assert prove(bound).theorem.conclusion is bound.statement


def test_a_step_cannot_bring_in_a_variable():
    @theorem("slip", claim="x^2 >= 0")
    def slip(proof):
        proof.have("y^2 >= 0")

    with pytest.raises(ProofError, match=r"test_input.py:\d+: y is not a variable"):
        prove(slip)


def test_a_sympy_claim_takes_a_proof():
    x = sympy.Symbol("x", positive=True)
    given = cited("given", claim=sympy.exp(x) >= 1 + 2 * sympy.log(x), source="a test")

    @theorem("sympy", claim=sympy.exp(x) > 2 * sympy.log(x))
    def strict(proof):
        proof.calc(2 * sympy.log(x), le(sympy.exp(x) - 1, by=given))
        proof.have("exp(x) - 1 < exp(x)")

    assert list(prove(strict).uses) == [given]


def test_a_chain_in_one_text_or_in_several():
    one, other = chain("one", "a <= a + b^2 < a + b^2 + 1"), chain("other", "a", le("a + b^2"), lt("a + b^2 + 1"))
    assert [link.claim for link in one.links] == [link.claim for link in other.links]


def test_the_shell(capsys):
    assert main(["check", "--claim", "x/y + y/x >= 2", "--assuming", "x > 0", "--assuming", "y > 0", "-j", "1"]) == 0
    assert capsys.readouterr().out.startswith("proved\n  for all x, y ∈ ℝ\n  if   x > 0\n  and  y > 0\n")
    assert main(["check", "--claim", "1/2x < 1"]) == 2
    assert "(1/2) x, or 1/(2 x)" in capsys.readouterr().err


def test_a_term_is_typeset_in_a_notebook():
    assert (u / 2)._repr_latex_() == r"$\displaystyle \frac{u}{2}$"


SAMPLE = Setting(
    "the sample",
    ["n ∈ ℕ", "x̄ > 0"],
    abbreviations={"S_n": r"\sum_{i=1}^n x_i", r"\bar x": "S_n / n"},
)


def test_a_setting_gives_its_hypotheses_and_symbols_and_leaves_them_out_in_print():
    claim = statement("in-setting", claim=r"S_{n+1} > n \bar x", assuming=["x_{n+1} > 0"], setting=SAMPLE)
    assert list(map(str, claim.assuming)) == ["n ≥ 1", "(∑[i = 1..n] xᵢ)/n > 0", "x_{n + 1} > 0"]
    assert list(terminal.statement(claim)) == [
        "In the setting of the sample",
        "if   x_{n + 1} > 0",
        "then n x̄ < S_{n + 1}",
    ]
    assert laid_out(claim, latex=True).conclusion == r"n\,\bar{x} \lt S_{n + 1}"
    assert laid_out(claim, full=True).hypotheses == ["n ≥ 1", "x̄ > 0", "x_{n + 1} > 0"]
    assert sorted(glossary(claim)) == ["Sₙ := ∑[i = 1..n] xᵢ", "x̄ := Sₙ/n"]
    assert pickle.loads(pickle.dumps(SAMPLE)).templates == SAMPLE.templates


def test_a_near_miss_of_an_abbreviation_is_not_a_new_variable():
    with pytest.raises(NotationError, match="abbreviation"):
        statement("miss", claim="S > 0", setting=SAMPLE)


def test_the_numbered_results_print_as_mathematics():
    numbered = [claim for claim in PAPER.claims if re.match(r"(thm|cor|prop|lem)-", claim.id) and PAPER.prints(claim)]
    assert len(numbered) > 40
    for claim in numbered:
        printed = "\n".join(terminal.statement(claim))
        assert not re.search(r"↦|`|[a-z]{2}_[a-z]|\b[A-Za-z]n\(", printed), printed
    assert len(laid_out(PAPER["thm-4.2a-error"]).conclusion) < 220
