"""A claim as something to evaluate at a point: variables, hypotheses and a conclusion.

A quantifier that one point can refute becomes a variable: "for all" in the conclusion, and "there is" in a
hypothesis. The claim is false as soon as the hypotheses hold and the conclusion fails for some values of them all.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from derivations.trusted.evaluate.interpreter import METHODS
from derivations.trusted.notation.names import letters, spelled, unused
from derivations.trusted.statements import Statement
from derivations.trusted.terms.core import BOOL, BOUND, INT, LAMBDA, VAR, Set, Term, Var, free_variables, subterms
from derivations.trusted.terms.definedness import DOMAIN_OF
from derivations.trusted.terms.logic import AND, EXISTS, FORALL, IMPLIES, OR, And, Not, conjuncts
from derivations.trusted.terms.scalars import LE, LT
from derivations.trusted.terms.signatures import Definition


@dataclass(frozen=True)
class Problem:
    """A witness must also meet the `nontrivial` conditions, and do for every value of the `constants`."""

    claim: Statement
    variables: tuple[Term, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term
    constants: tuple[Term, ...] = ()
    nontrivial: tuple[Term, ...] = ()
    guarded: frozenset[Term] = frozenset()  # terms that the claim may not reach, though the problem does


def is_listed(function: Term) -> bool:
    """Whether a quantifier over this predicate looks like one that can be enumerated."""
    source = function.type.args[0]
    if source is INT and function.op is LAMBDA:
        return any(part.op in (LE, LT) and part.args[0] is function.args[0] for part in subterms(function))
    return source is BOOL or source.op in (Set, VAR, BOUND)


def can_unfold(op: object) -> bool:
    """Whether an operator is a definition that is evaluated by its body."""
    return isinstance(op, Definition) and op.tag not in METHODS and op is not EXISTS and not op.equations


def _hides_quantifier(op: object) -> bool:
    return can_unfold(op) and op not in DOMAIN_OF and has_quantifier(op.body)  # type: ignore[attr-defined]


@cache
def has_quantifier(term: Term) -> bool:
    """Whether a term holds a quantifier that cannot be enumerated."""
    return any(
        (part.op in (FORALL, EXISTS) and not is_listed(part.args[0]))
        or (part.type is BOOL and _hides_quantifier(part.op))
        for part in subterms(term)
    )


class _Opener:
    def __init__(self, taken: list[Term]) -> None:
        self.variables = taken
        self.guarded: set[Term] = set()

    def body(self, quantified: Term) -> Term:
        """The quantified formula at a new variable."""
        function = quantified.args[0]
        source = function.type.args[0]
        variable = Var(unused(letters(source), {spelled(str(other.data)) for other in self.variables}), source)
        self.variables.append(variable)
        return function(variable)

    def opened(self, term: Term, wanted: bool) -> Term:
        """A formula that has the wanted truth value only if `term` has it."""
        op, args = term.op, term.args
        if not has_quantifier(term):
            return term
        if op is (EXISTS if wanted else FORALL) and not is_listed(args[0]):
            return self.opened(self.body(term), wanted)
        if op in (AND, OR, IMPLIES):
            signs = [not wanted, wanted] if op is IMPLIES else [wanted] * len(args)
            parts = [self.opened(arg, sign) for arg, sign in zip(args, signs, strict=True)]
            if wanted is not (op is AND):  # a part that lets one point pass may stop the reading at another
                later = [part for count, part in enumerate(parts) if tuple(parts[:count]) != args[:count]]
                self.guarded.update(*map(subterms, later))
            return op(*parts)
        if op is Not:
            return op(self.opened(args[0], not wanted))
        if isinstance(op, Definition) and _hides_quantifier(op):
            count, inner = len(self.variables), self.opened(op.unfolded(*args), wanted)
            return inner if len(self.variables) > count else term
        return term


def pose(claim: Statement) -> Problem:
    """The problem of refuting a claim."""
    constants = tuple(claim.constants)
    opener = _Opener(free_variables(claim.claim, *claim.assuming, *claim.nontrivial))
    hypotheses, conclusion = list(claim.assuming), claim.claim
    while True:
        op, args = conclusion.op, conclusion.args
        if op is FORALL:
            conclusion = opener.body(conclusion)
        elif op is IMPLIES:
            hypotheses.append(args[0])
            conclusion = args[1]
        elif op is AND and constants and args[0].free and args[0].free <= set(constants):
            conclusion = And(*args[1:])  # as in "C > 0 and ...": what follows is refuted for every C
        elif (inner := opener.opened(conclusion, False)) is not conclusion:
            conclusion = inner
        else:
            break
    parts = [part for hypothesis in hypotheses for part in conjuncts(opener.opened(hypothesis, True))]
    variables = tuple(variable for variable in opener.variables if variable not in constants)
    unique = tuple(dict.fromkeys(parts))
    return Problem(claim, variables, unique, conclusion, constants, tuple(claim.nontrivial), frozenset(opener.guarded))
