"""Rules of logic that follow from the kernel's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from derivations.trusted import kernel
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import BOOL, INT, REAL, TYPE, Fun, Lambda, Term, Var, fresh
from derivations.trusted.terms.logic import EXISTS, Eq, ForAll, Implies, Not, common_type

_T, _GOAL, _NUMBER = Var("T", TYPE), Var("goal", BOOL), Var("number")
_HOLDS, _POINT = Var("holds", Fun(_T, BOOL)), Var("point", _T)
_ITSELF = Lambda(_GOAL, _GOAL)


def unused(prefix: str, type_: Term, *avoid: Term) -> Term:
    """A variable whose name occurs in none of the terms."""
    taken = {variable.data for term in avoid for variable in term.free}
    return Var(next(name for n in range(1, len(taken) + 2) if (name := f"{prefix}{n}") not in taken), type_)


def reflexive(term: Term) -> Theorem:
    return kernel.unfold(term, deep=False)


@cache
def unabbreviated(term: Term) -> Theorem:
    """⊢ term = the body of its outermost definition."""
    return kernel.unfold(term, [term.op], deep=False)


def _replaced(predicate: Callable[[Term], Term], equation: Theorem, theorem: Theorem) -> Theorem:
    hole = fresh(common_type("an equation", *equation.conclusion.args), equation.conclusion, theorem.conclusion)
    return kernel.congruence(Lambda(hole, predicate(hole)), equation, theorem)


def flipped(equation: Theorem) -> Theorem:
    """From a = b infer b = a."""
    left = equation.conclusion.args[0]
    return _replaced(lambda hole: Eq(hole, left), equation, reflexive(left))


def chained(first: Theorem, second: Theorem) -> Theorem:
    """From a = b and b = c infer a = c."""
    return _replaced(lambda hole: Eq(first.conclusion.args[0], hole), second, first)


def applied(context: Callable[[Term], Term], equation: Theorem) -> Theorem:
    """From a = b infer context(a) = context(b)."""
    left = context(equation.conclusion.args[0])
    return _replaced(lambda hole: Eq(left, context(hole)), equation, reflexive(left))


def forward(equivalence: Theorem, theorem: Theorem) -> Theorem:
    """From a = b and a infer b."""
    left, right = equivalence.conclusion.args
    return theorem if left is right else kernel.congruence(_ITSELF, equivalence, theorem)


def backward(equivalence: Theorem, theorem: Theorem) -> Theorem:
    """From a = b and b infer a."""
    left, right = equivalence.conclusion.args
    return theorem if left is right else forward(flipped(equivalence), theorem)


def closed(theorem: Theorem, variables: Sequence[Term] = (), premises: Sequence[Term] = ()) -> Theorem:
    """Discharge the premises, then generalise the variables."""
    for premise in reversed(premises):
        theorem = kernel.discharge(premise, theorem)
    for variable in reversed(variables):
        theorem = kernel.generalise(variable, theorem)
    return theorem


def everywhere(variable: Term, equation: Theorem) -> Theorem:
    """From f(x) = g(x) infer f = g."""
    left, right = (Lambda(variable, side) for side in equation.conclusion.args)
    return kernel.extensionality(left, right, kernel.generalise(variable, equation))


@cache
def _introduction() -> Theorem:
    nowhere = ForAll(_POINT, Not(_HOLDS(_POINT)))
    denial = kernel.discharge(nowhere, kernel.specialise(kernel.assume(nowhere), _POINT))
    return kernel.arithmetic(Implies(_HOLDS(_POINT), EXISTS(_HOLDS)), [denial, kernel.unfold(EXISTS(_HOLDS), [EXISTS])])


@cache
def _elimination() -> Theorem:
    cases = ForAll(_POINT, _HOLDS(_POINT), _GOAL)
    denial = kernel.arithmetic(
        Not(_HOLDS(_POINT)), [kernel.specialise(kernel.assume(cases), _POINT), kernel.assume(Not(_GOAL))]
    )
    nowhere = closed(kernel.generalise(_POINT, denial), premises=[cases, Not(_GOAL)])
    return kernel.arithmetic(
        Implies([EXISTS(_HOLDS), cases], _GOAL), [nowhere, kernel.unfold(EXISTS(_HOLDS), [EXISTS])]
    )


def witnessed(existence: Term, witness: Term, theorem: Theorem) -> Theorem:
    """From P(t) infer ∃x. P(x)."""
    holds = existence.args[0]
    rule = kernel.instantiate(_introduction(), {_T: holds.type.args[0], _HOLDS: holds, _POINT: witness})
    return kernel.modus_ponens(rule, theorem)


def without_witness(existence: Theorem, variable: Term, theorem: Theorem) -> Theorem:
    """From ∃x. P(x), and a theorem that assumes P(x) but says nothing else of x, infer that theorem."""
    holds = existence.conclusion.args[0]
    rule = kernel.instantiate(_elimination(), {_T: holds.type.args[0], _HOLDS: holds, _GOAL: theorem.conclusion})
    return kernel.modus_ponens(kernel.modus_ponens(rule, existence), closed(theorem, [variable], [holds(variable)]))


@cache
def _reflexive_order() -> Theorem:
    return kernel.arithmetic(_NUMBER <= _NUMBER)


def at_most_itself(term: Term) -> Theorem:
    return kernel.instantiate(_reflexive_order(), {_NUMBER: term})


def is_number(term: Term) -> bool:
    return term.type is REAL or term.type is INT
