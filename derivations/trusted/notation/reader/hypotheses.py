"""The hypotheses that go without saying, and those that may not say what their writer meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from derivations.trusted.notation.algebra import existence, is_vector
from derivations.trusted.notation.errors import AmbiguityError, NotationError, ambiguous
from derivations.trusted.notation.reader.formulas import measurable
from derivations.trusted.notation.reader.ranges import Site, instances, is_nonnegative, sites
from derivations.trusted.notation.reader.survey import Survey, free_index
from derivations.trusted.notation.reader.syntax import (
    Node,
    mentions,
    plain,
)
from derivations.trusted.notation.setting import MEASURE, OUTCOME
from derivations.trusted.terms.core import (
    APPLY,
    BOOL,
    INT,
    NUMBER,
    VAR,
    ZERO,
    Fun,
    Term,
    free_variables,
    fresh,
    subterms,
)
from derivations.trusted.terms.logic import AND, TRUE, Eq, ForAll, conjuncts
from derivations.trusted.terms.scalars import LE, LT, PRODUCT, SUM, SUMMAND


def refuse_doubtful(said: dict[Node, Term], claims: list[Term], given: set[Term]) -> None:
    claimed = frozenset().union(*(claim.free for claim in claims))
    facts = [part for term in said.values() for part in conjuncts(term)]
    for node, term in said.items():
        for name in ("e", "π"):
            if any(not part.free and part is not TRUE for part in conjuncts(term)) and mentions(node, name):
                raise ambiguous(
                    node.place, f"another letter, or {name}_0, for a variable", f"no hypothesis on the constant {name}"
                )
        for part in subterms(term) if claims else ():
            if part.op is APPLY or part.op.tag in ("coordinate", "entry"):
                for index in part.args[1:]:
                    if index.op is VAR and index.type is INT and index not in claimed | given:
                        raise free_index(node, str(index))
        others = chain(claims, (other for other in said.values() if other is not term))
        if claims and (lone := _meant_for_all(term, others)) is not None and lone not in given:
            raise ambiguous(node.place, f"`for all {lone}` after it", f"state the claim for this one {lone}")
        natural = plain(node).kind == "in" and plain(node).args[1].place.written in ("N", "ℕ", "\\mathbb{N}", "\\N")
        if natural and term.op is LE and LE(ZERO, term.args[1]) in facts:
            n = term.args[1]
            raise ambiguous(node.place, f"{n} ∈ ℤ if {n} may be 0", f"{n} ≥ 1 in place of {n} ≥ 0")


def _meant_for_all(hypothesis: Term, rest: Iterable[Term]) -> Term | None:
    """A variable for all of whose values the writer may have meant a hypothesis, such as x in f(x) = x²."""
    calls = [part for part in subterms(hypothesis) if part.op is APPLY and part.args[1].op is VAR]
    if not calls and not any(map(is_vector, hypothesis.free)):
        return None
    others = list(rest)
    elsewhere = frozenset().union(*(term.free for term in others))
    for variable in free_variables(hypothesis):
        bounded = is_vector(variable) and hypothesis.op in (LE, LT)
        if variable not in elsewhere and (bounded or any(call.args[1] is variable for call in calls)):
            return variable
    if hypothesis.op is Eq and (value := hypothesis.args[0]) in calls and value.args[1] in hypothesis.args[1].free:
        used = {
            part for term in others for part in subterms(term) if part.op is APPLY and part.args[0] is value.args[0]
        }
        return value.args[1] if used - {*subterms(hypothesis)} else None
    return None


def completed(survey: Survey, known: list[Term], claims: list[Term]) -> tuple[list[Term], list[str]]:
    """The hypotheses, with those that go without saying, and a sentence on each kind that was added."""
    sizes = [
        size for size in dict.fromkeys(survey.sizes) if size.op is not NUMBER and not is_nonnegative(size - 1, known)
    ]
    random = []
    for name in (name for name, is_random in survey.random.items() if is_random):
        variable = survey.names.get(f"{name}{{•}}", survey.names.get(name.rstrip("_")))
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
    elif claim.op.tag == "eq" and claim.args[0].type is not BOOL:
        yield claim


def _finite(term: Term) -> Iterator[Term]:
    for site in reversed(list(sites(Site(term)))) if MEASURE in term.free else ():
        found = existence(site.term) if MEASURE in site.term.args and site.term.type is not BOOL else None
        if found is not None and found is not TRUE:
            yield site.closed(found)


def refuse_reversed(term: Term, known: list[Term]) -> None:
    """Some take a sum from 5 to 2 to be empty, and others to be minus the sum from 3 to 4.

    A series has a value here only if no term is negative, where the writer may have meant any that converges.
    """
    if not any(part.op in (SUM, PRODUCT, SUMMAND) for part in subterms(term)):
        return
    for site in sites(Site(term)):
        facts = [*known, *site.given]
        if site.term.op is SUMMAND and not is_nonnegative(site.term.args[0], facts + instances(facts, site.bound)):
            raise NotationError(
                "a sum to ∞ is read only if no term is negative, and the hypotheses do not plainly show that. "
                "Give the signs of its variables, or sum absolute values"
            )
        if site.term.op in (SUM, PRODUCT):
            low, high, _ = site.term.args
            if not is_nonnegative(high - low + 1, facts) and not is_nonnegative(low - high - 1, facts):
                raise AmbiguityError(
                    f"the limits of {site.term} may be reversed, which can be read in two ways: as no terms, "
                    "or as a negative range. "
                    f"Add `{low} ≤ {high}` to the hypotheses, or `{low} ≤ {high + 1}` to allow no terms"
                )
