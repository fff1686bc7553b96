"""The mathematics in the paper's sentences is typeset on a page, and plain in a terminal."""

import re

import pytest

from derivations.paper import PAPER
from derivations.report.prose import in_terminal, pieces


def sentences():
    for claim in PAPER.claims:
        if claim.kind != "lemma":
            yield from (claim.title, claim.reading, claim.erratum, claim.note)
    for one in PAPER.errata:
        yield from (one.error, one.consequence, one.repair)
    yield from (entry.about for entry in PAPER.catalogue.values())
    yield from (one.doc for one in PAPER.definitions if one.module.startswith("derivations.paper"))


def test_no_latex_reaches_a_terminal():
    assert [plain for plain in map(in_terminal, sentences()) if re.search(r"[\\${}]", plain)] == []


def test_no_mathematics_is_left_as_raw_text():
    words = [part for sentence in sentences() for part, is_math in pieces(sentence) if not is_math]
    assert [part for part in words if re.search(r"[_^√]", part)] == []


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\hat{\Sigma}_n - \Sigma_n", "Σ̂_n - Σ_n"),
        (r"(\theta^\top X)^2", "(θᵀX)^2"),
        (r"\binom{p}{s} \le \max(\sqrt{k \log(p)}, \|v\|)", "C(p, s) ≤ max(√(k log(p)), ‖v‖)"),
        (r"\lfloor n^{1/8}\rfloor \to \mathbb{R}^s", "⌊n^(1/8)⌋ → R^s"),
    ],
)
def test_plain_characters(latex, plain):
    assert in_terminal(f"${latex}$") == plain
