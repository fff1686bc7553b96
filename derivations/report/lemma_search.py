"""Finding statements of the library, by the words that describe them or by the shape of a formula."""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from derivations.report.statement import laid_out
from derivations.tactics.claims import Claim
from derivations.tactics.theories import claims_of, library
from derivations.trusted.notation.errors import NotationError
from derivations.trusted.notation.tokens import tokenised

_SPELLINGS = {"norm": "‖(", "abs": "|(", "sqrt": "√", "frac": "/", "trace": "tr", "sum": "∑", "dot": "⟨", "Pr": "P"}
_UNSEEN = {"{", "}", "(", ")", "[", "]", ",", "*", "·", ")‖", ")|", "⟩"}
_TURNED = {"≥": "≤", ">": "<"}
_IDLE = {"the", "of", "a", "an", "and", "for", "in", "is", "inequality", "lemma", "theorem", "s"}


def _shape(formula: str) -> list[str]:
    """The signs of a formula, smaller side first, with its variables numbered as they appear."""
    tokens = list(tokenised(formula))
    signs = [at for at, token in enumerate(tokens) if token.text in _TURNED]
    if signs and not {"≤", "=", "⇒"} & {token.text for token in tokens[signs[-1] :]}:
        tokens = [*tokens[signs[-1] + 1 :], tokens[signs[-1]], *tokens[: signs[-1]]]
    names = list(dict.fromkeys(token.text for token in tokens if token.kind == "name" and token.text not in "EP"))
    texts = [f"#{names.index(one.text)}" if one.text in names else one.text for one in tokens]
    joined = " ".join(_TURNED.get(text, _SPELLINGS.get(text, text)) for text in texts).replace(")‖ _ { 2 }", ")‖")
    return [text for text in joined.split() if text not in _UNSEEN]


def _likeness(wanted: list[str], formula: str) -> float:
    """Mostly by the signs alone, and partly by where each variable recurs."""
    try:
        shapes = wanted, _shape(formula)
    except NotationError:
        return 0
    blind = [[text[0] if text[0] == "#" else text for text in shape] for shape in shapes]
    signs, exact = (SequenceMatcher(None, ours, theirs, False).ratio() for ours, theirs in (blind, shapes))
    named = {text for text in blind[0] if text not in "#+-=≤<^_/" and not text.isdigit()}
    return (2 * signs + exact) / 3 * (1 + len(named & set(blind[1]))) / (1 + len(named))


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in _IDLE]


def _relevance(wanted: list[str], claim: Claim) -> float:
    """A word counts most in the name, then in the description, then in the module's name or the statement."""
    parts = laid_out(claim)
    fields = claim.id, f"{claim.title} {claim.source}", " ".join([claim.module, parts.conclusion, *parts.hypotheses])
    known = [(weight, _words(field)) for weight, field in zip((1.0, 0.9, 0.6), fields, strict=True)]
    found = [
        max([w for w, words in known if any(one.startswith(word[:6]) for one in words)], default=0) for word in wanted
    ]
    return sum(found) / len(wanted) - len(claim.id) / 1000 if wanted else 0


def find(query: str, *, most: int = 10) -> list[Claim]:
    """The lemmas and facts of the library that fit a query best.

    The query is some words, or a formula in text or LaTeX, whose variables may have any names.

    >>> find("log(t) <= t - 1")[0], find("norm(a + b) <= norm(a) + norm(b)")[0]
    (log_below_tangent, triangle)
    """
    claims = claims_of(library())
    if re.search(r"[=<>≤≥\\(|‖^+/]", query):
        wanted = _shape(query)
        scores = [max(_likeness(wanted, part) for part in laid_out(claim).conclusions) for claim in claims]
    else:
        scores = [_relevance(_words(query), claim) for claim in claims]
    ranked = sorted(zip(scores, claims, strict=True), key=lambda pair: (-pair[0], len(pair[1].assuming), pair[1].id))
    return [claim for score, claim in ranked[:most] if score >= max(0.3, 0.6 * ranked[0][0])]
