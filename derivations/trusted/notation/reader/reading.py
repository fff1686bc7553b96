"""Reading a claim and its hypotheses from plain text or LaTeX. Nothing is simplified, and nothing is run as code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from derivations.trusted.notation.errors import MAX_NESTING, NotationError, ambiguous
from derivations.trusted.notation.names import usual_type
from derivations.trusted.notation.reader.binders import subscripts
from derivations.trusted.notation.reader.calculus import Calculus
from derivations.trusted.notation.reader.grammar import Parser
from derivations.trusted.notation.reader.hypotheses import completed, refuse_doubtful, refuse_reversed
from derivations.trusted.notation.reader.indices import NOTE, quantified, spread
from derivations.trusted.notation.reader.survey import Survey
from derivations.trusted.notation.reader.syntax import (
    Node,
    mentions,
    plain,
    subject,
    symbol,
)
from derivations.trusted.notation.reader.words import with_words
from derivations.trusted.notation.setting import OUTCOME, Scope, Standing
from derivations.trusted.notation.tokens import tokenised
from derivations.trusted.terms.core import (
    BOOL,
    INT,
    REAL,
    Fun,
    Set,
    Term,
    Var,
)
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import AND, TRUE, And, ForAll
from derivations.trusted.terms.stack import roomy


@dataclass(frozen=True)
class Reading:
    """`links` has the claims in turn, with each chain taken apart into its relations."""

    claims: list[Term]
    links: list[Term]
    assuming: list[Term]
    notes: list[str]  # what was added to the hypotheses, in words


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        with roomy:
            yield
    except RecursionError:
        raise NotationError(f"a formula may be nested at most {MAX_NESTING} deep") from None


def parsed(texts: Sequence[str], scope: Scope) -> list[list[Node]]:
    """The clauses of each text."""
    vocabulary = scope.vocabulary
    known = {
        name.partition("_")[0].rstrip("′"): term.type.op in (Set, Fun) and "_" not in name
        for name, term in scope.names.items()
    }
    lexed = with_words([tokenised(text, vocabulary.operators) for text in texts], known, vocabulary)
    return [Parser(tokens, text, vocabulary, known).clauses() for text, tokens in zip(texts, lexed, strict=True)]


def read_term(text: str, scope: Scope) -> Term:
    """One term or formula, all of whose variables are in the scope."""
    with _within_limits():
        return _closed(_value(text, scope), scope)


def _value(text: str, scope: Scope) -> Term:
    meaning = Calculus(scope)
    [nodes] = parsed([text], scope)
    terms = [meaning.term(spread(node)) for node in _only_asserted(nodes)]
    return And(*terms) if terms[1:] else terms[0]


def _closed(term: Term, scope: Scope) -> Term:
    """What is said of a random variable outside E and P is said of every outcome."""
    loose = OUTCOME in term.free and term.type is BOOL and scope.names.get("ω") is not OUTCOME
    return ForAll(OUTCOME, term) if loose else term


def _unwrapped(node: Node) -> Node:
    return node.args[0] if node.kind in ("given", "aside") else node


def _only_asserted(nodes: list[Node]) -> list[Node]:
    for node in nodes:
        if node.kind in ("aside", "given"):
            written = node.place.written
            raise ambiguous(node.place, f"`and {written}` to assert it too", "put it among the hypotheses")
    return nodes


def _peeled(claim: Node, hypotheses: list[Node], scope: Scope) -> Node:
    """`for all x > 0` around a claim gives a variable and a hypothesis, so that a counterexample can name it."""
    while claim.kind == "bind" and claim.data == "∀":
        binder, *rest = claim.args
        name = symbol(binder.args[0]) or ""
        typed = any(plain(part).kind in ("in", "within", "typed", "is") for part in binder.args[1:2])
        taken = name in scope.names or any(mentions(node, name.partition("_")[0]) for node in hypotheses)
        ranged = any(
            plain(part).kind == "chain" and part.args[2:] and any(map(symbol, part.args[::2]))
            for part in binder.args[1:]
        )
        if taken or name == "ω" or (not typed and (usual_type(name) is INT or ranged or subscripts(claim, name))):
            break
        hypotheses += binder.args[1:]
        claim = replace(claim, args=tuple(rest)) if rest[1:] else rest[0]
    return claim


def read_claims(claims: Sequence[str | Term], assuming: Sequence[str | Term], scope: Scope) -> Reading:
    """Claims under common hypotheses, which declare the variables. A name that nothing declares is real."""
    with _within_limits():
        trees = iter(parsed([text for text in (*claims, *assuming) if isinstance(text, str)], scope))
        stated = [next(trees) if isinstance(claim, str) else [] for claim in claims]
        hypotheses = [_unwrapped(node) for nodes in trees for node in nodes]
        hypotheses += [node.args[0] for nodes in stated for node in nodes if node.kind == "given"]
        stated = [_only_asserted([node for node in nodes if node.kind != "given"]) for nodes in stated]
        if len(stated) == 1 == len(stated[0]):
            stated = [[_peeled(stated[0][0], hypotheses, scope)]]
        hypotheses, stated = list(map(spread, hypotheses)), [list(map(spread, nodes)) for nodes in stated]
        given, written = set(scope.names.values()), hypotheses
        hypotheses = quantified(hypotheses, [node for nodes in stated for node in nodes], set(scope.names))
        survey = Survey(scope)
        survey.run([node for nodes in stated for node in nodes], hypotheses)
        said = _said(hypotheses, scope)
        meaning = Calculus(scope)
        links = [
            [claim] if isinstance(claim, Term) else [link for node in nodes for link in _links(node, meaning)]
            for claim, nodes in zip(claims, stated, strict=True)
        ]
        whole = [And(*parts) for parts in links]
        refuse_doubtful(said, whole, given)
        known, notes = completed(survey, _ordered(said, assuming, scope), whole)
        for term in (*said.values(), *(term for claim, term in zip(claims, whole, strict=True) if claim is not term)):
            refuse_reversed(term, known)
        return Reading(
            whole, [link for parts in links for link in parts], known, [NOTE] * (hypotheses != written) + notes
        )


def read_setting(assuming: Sequence[str | Term], abbreviations: Mapping[str, str | Term], scope: Scope) -> Standing:
    """The setting of the scope with more hypotheses and abbreviations. Each may use the abbreviations before it."""
    with _within_limits():
        outer, texts = scope.setting, [text for text in (*abbreviations.values(), *assuming) if isinstance(text, str)]
        heads = {tokenised(written)[0].text for written in abbreviations if tokenised(written)}
        trees = parsed(texts, scope)
        count = len(texts) - sum(isinstance(text, str) for text in assuming)
        hypotheses = [spread(_unwrapped(node)) for nodes in trees[count:] for node in nodes]
        early = [node for node in hypotheses if not any(mentions(node, head) for head in heads)]
        survey = Survey(scope)
        survey.run([], early, values=[node for nodes in trees[:count] for node in nodes], later=heads)
        known, _ = completed(survey, _ordered(_said(early, scope), assuming, scope), [])
        found = Standing("", scope.names.values(), known, outer.abbreviations)
        for written, value in abbreviations.items():
            inner = Scope(scope.vocabulary.operators.values(), scope.names, found)
            term = value if isinstance(value, Term) else _value(value, inner)
            refuse_reversed(term, known)
            found = Standing("", found.variables, known, found.abbreviations | {written: term})
        late = [node.place.written for node in hypotheses if node not in early]
        known = read_claims([], late, Scope(scope.vocabulary.operators.values(), scope.names, found)).assuming
        return Standing("", found.variables, known, found.abbreviations)


def read_variable(text: str, type_: Term | None, scope: Scope) -> Term:
    """A new variable of this type, or of the type that the text declares. Otherwise it is real."""
    with _within_limits():
        [[node, *more]] = parsed([text], scope)
        domain = Calculus(scope).declared(plain(node))
        name = symbol(node if domain is None else subject(node))
        if (
            more
            or name is None
            or (domain and (domain.type is None or domain.condition(Var("x", domain.type)) is not TRUE))
        ):
            raise NotationError("expected a name such as t, or a name and a type such as i ∈ ℤ", node.place)
        type_ = domain.type if domain else type_
        return Calculus(scope).variable(name, REAL if type_ is None else type_)


def _said(hypotheses: list[Node], scope: Scope) -> dict[Node, Term]:
    meaning = Calculus(scope)
    meaning.standing.update(hypotheses)
    return {node: _closed(meaning.truth(node), scope) for node in hypotheses}


def _ordered(said: dict[Node, Term], assuming: Sequence[str | Term], scope: Scope) -> list[Term]:
    """x > 0, which always has a value, goes before log(x) > 1, which has one only then."""
    given = [
        *(term for term in assuming if isinstance(term, Term)),
        *(term for term in said.values() if term is not TRUE),
    ]
    return [*scope.setting.assuming, *sorted(given, key=lambda term: defined(term) is not TRUE)]


def _links(node: Node, meaning: Calculus) -> list[Term]:
    term = meaning.truth(node)
    chained = plain(node).kind == "chain" and term.op is AND
    return [_closed(link, meaning.scope) for link in (term.args if chained else [term])]
