"""Reading a claim and its hypotheses from plain text or LaTeX. Nothing is simplified, and nothing is run as code."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from derivations.trusted.notation.binders import Binders, subscripts
from derivations.trusted.notation.errors import MAX_NESTING, AmbiguityError, NotationError, ambiguous
from derivations.trusted.notation.formulas import existence, measurable
from derivations.trusted.notation.grammar import Parser
from derivations.trusted.notation.lexer import Token
from derivations.trusted.notation.names import usual_type
from derivations.trusted.notation.ranges import Site, is_nonnegative, sites
from derivations.trusted.notation.setting import MEASURE, OUTCOME, Scope
from derivations.trusted.notation.survey import Survey, free_index
from derivations.trusted.notation.syntax import Node, about, is_relation, joined, mentions, plain, subject, symbol
from derivations.trusted.notation.tokens import tokenised
from derivations.trusted.notation.words import with_words
from derivations.trusted.terms.core import APPLY, BOOL, INT, NUMBER, VAR, ZERO, Fun, Set, Term, fresh, subterms
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import AND, TRUE, And, ForAll, conjuncts
from derivations.trusted.terms.scalars import LE, LT, PRODUCT, SUM


@dataclass(frozen=True)
class Reading:
    """`links` has, for each claim, the relations of the chain that it is, or the claim alone."""

    claims: list[Term]
    links: list[list[Term]]
    assuming: list[Term]
    notes: list[str]  # what was added to the hypotheses, in words


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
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
        meaning = Binders(scope)
        [nodes] = parsed([text], scope)
        terms = [meaning.term(_spread(_unwrapped(node))) for node in _only_asserted(nodes)]
        return _closed(And(*terms) if terms[1:] else terms[0], scope)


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


def _spread(node: Node) -> Node:
    """`a_1, ..., a_n > 0` as a formula for all i."""
    if not is_relation(node) or subject(node).kind != "span":
        return node
    first, last = (plain(end) for end in subject(node).args)
    if not (first.kind == "sub" == last.kind and symbol(first.args[0]) == symbol(last.args[0])) or first.args[2:] + last.args[2:]:
        raise NotationError("expected the first and last terms of one sequence, as in a_1, ..., a_n", subject(node).place)
    letter = next(letter for letter in ("i", "j", "l", "i″") if not mentions(node, letter))
    index = Node("name", (), first.place, Token(letter, "name", first.place))
    binder = joined("binder", index, joined("in", index, joined("span", first.args[1], last.args[1])))
    return Node("bind", (binder, about(node, replace(first, args=(first.args[0], index)))), node.place, "∀")


def _peeled(claim: Node, hypotheses: list[Node], scope: Scope) -> Node:
    """`for all x > 0` around a claim gives a variable and a hypothesis, so that a counterexample can name it."""
    while claim.kind == "bind" and claim.data == "∀":
        binder, *rest = claim.args
        name = symbol(binder.args[0]) or ""
        typed = any(plain(part).kind in ("in", "within", "typed", "is") for part in binder.args[1:2])
        taken = name in scope.names or any(mentions(node, name.partition("_")[0]) for node in hypotheses)
        ranged = any(plain(part).kind == "chain" and part.args[2:] and any(map(symbol, part.args[::2])) for part in binder.args[1:])
        if taken or name == "ω" or (not typed and (usual_type(name) is INT or ranged or subscripts(claim, name))):
            break
        hypotheses += binder.args[1:]
        claim = replace(claim, args=tuple(rest)) if rest[1:] else rest[0]
    return claim


def read_claims(claims: Sequence[str], assuming: Sequence[str | Term], scope: Scope) -> Reading:
    """Claims under common hypotheses, which declare the variables. A name that nothing declares is real."""
    with _within_limits():
        trees = parsed([*claims, *(text for text in assuming if isinstance(text, str))], scope)
        stated, rest = trees[: len(claims)], iter(trees[len(claims) :])
        hypotheses = [_unwrapped(node) for nodes in rest for node in nodes]
        hypotheses += [node.args[0] for nodes in stated for node in nodes if node.kind == "given"]
        stated = [_only_asserted([node for node in nodes if node.kind != "given"]) for nodes in stated]
        if len(stated) == 1 == len(stated[0]):
            stated = [[_peeled(stated[0][0], hypotheses, scope)]]
        hypotheses, stated = list(map(_spread, hypotheses)), [list(map(_spread, nodes)) for nodes in stated]
        given = set(scope.names.values())
        survey = Survey(scope)
        survey.run([node for nodes in stated for node in nodes], hypotheses)
        meaning = Binders(scope)
        meaning.standing.update(hypotheses)
        said = {node: _closed(meaning.truth(node), scope) for node in hypotheses}
        links = [[link for node in nodes for link in _links(node, meaning)] for nodes in stated]
        whole = [And(*parts) for parts in links]
        native = [*scope.setting.assuming, *(term for term in assuming if isinstance(term, Term))]
        # x > 0, which always has a value, goes before log(x) > 1, which has one only then.
        written = sorted((term for term in said.values() if term is not TRUE), key=lambda term: defined(term) is not TRUE)
        known = [*native, *written]
        _refuse_doubtful(said, whole, given)
        known, notes = _completed(survey, known, whole)
        for term in (*known, *whole):
            _refuse_reversed(term, known)
        return Reading(whole, links, known, notes)


def _links(node: Node, meaning: Binders) -> list[Term]:
    term = meaning.truth(node)
    chained = plain(node).kind == "chain" and term.op is AND
    return [_closed(link, meaning.scope) for link in (term.args if chained else [term])]


def _refuse_doubtful(said: dict[Node, Term], claims: list[Term], given: set[Term]) -> None:
    claimed = frozenset().union(*(claim.free for claim in claims))
    facts = [part for term in said.values() for part in conjuncts(term)]
    for node, term in said.items():
        for name in ("e", "π"):
            if not term.free and term is not TRUE and mentions(node, name):
                raise ambiguous(node.place, f"another letter, or {name}_0, for a variable", f"no hypothesis on the constant {name}")
        for part in subterms(term) if claims else ():
            if part.op is APPLY or part.op.name in ("coordinate", "entry"):
                for index in part.args[1:]:
                    if index.op is VAR and index.type is INT and index not in claimed | given:
                        raise free_index(node, str(index))
        natural = plain(node).kind == "in" and plain(node).args[1].place.written in ("N", "ℕ", "\\mathbb{N}", "\\N")
        if natural and term.op is LE and LE(ZERO, term.args[1]) in facts:
            name = term.args[1]
            raise ambiguous(node.place, f"{name} ∈ ℤ if {name} may be 0", f"{name} ≥ 1 in place of {name} ≥ 0")


def _completed(survey: Survey, known: list[Term], claims: list[Term]) -> tuple[list[Term], list[str]]:
    """The hypotheses, with those that go without saying, and a sentence on each kind that was added."""
    sizes = [size for size in dict.fromkeys(survey.sizes) if size.op is not NUMBER and not is_nonnegative(size - 1, known)]
    random = []
    for name in (name for name, is_random in survey.random.items() if is_random):
        variable = survey.names.get(name, survey.names.get(name.rstrip("_")))
        if variable is not None and variable.type.op is Fun:
            points: list[Term] = []
            while variable.type.args[0] is INT:
                points.append(fresh(INT, *points))
                variable = variable(points[-1])
            random.append(ForAll(points, measurable(variable(OUTCOME))))
    ordered = [formula for term in known for formula in (*_finite(term), term)]
    ordered += [formula for claim in claims for side in _bounding(claim) for formula in _finite(side)]
    notes = ["Each dimension is at least 1."] * bool(sizes)
    notes += ["A random variable or an event is measurable."] * bool({*random} - {*known})
    notes += ["An expectation is finite, unless it is on the smaller side of the claim."] * bool({*ordered} - {*known})
    return list(dict.fromkeys([*(size >= 1 for size in sizes), *random, *ordered])), notes


def _bounding(claim: Term) -> Iterator[Term]:
    """The parts of a claim that are assumed to be finite: an upper bound, and both sides of an equation."""
    if claim.op is AND:
        for part in claim.args:
            yield from _bounding(part)
    elif claim.op in (LE, LT):
        yield claim.args[1]
    elif claim.op.name == "eq" and claim.args[0].type is not BOOL:
        yield claim


def _finite(term: Term) -> Iterator[Term]:
    for site in reversed(list(sites(Site(term)))) if MEASURE in term.free else ():
        if MEASURE in site.term.args and site.term.type is not BOOL and (found := existence(site.term)) not in (None, TRUE):
            yield site.closed(found)


def _refuse_reversed(term: Term, known: list[Term]) -> None:
    """Some take a sum from 5 to 2 to be empty, and others to be minus the sum from 3 to 4."""
    if not any(part.op in (SUM, PRODUCT) for part in subterms(term)):
        return
    for site in sites(Site(term)):
        if site.term.op in (SUM, PRODUCT):
            low, high, _ = site.term.args
            facts = [*known, *site.given]
            if not is_nonnegative(high - low + 1, facts) and not is_nonnegative(low - high - 1, facts):
                raise AmbiguityError(
                    f"the limits of {site.term} may be reversed, and some read that as empty, others as a negative range. "
                    f"Add `{low} ≤ {high}` to the hypotheses, or `{low} ≤ {high + 1}` to allow no terms"
                )
