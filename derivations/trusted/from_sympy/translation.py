"""A SymPy statement as terms. What was declared becomes a hypothesis, and each choice a note that is shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sympy
from sympy.assumptions import AppliedBinaryRelation
from sympy.logic.boolalg import BooleanAtom

from derivations.trusted.from_sympy import expressions, syntax
from derivations.trusted.from_sympy.hypotheses import Hypotheses
from derivations.trusted.from_sympy.scope import Gathered, Scope
from derivations.trusted.from_sympy.symbols import Symbols
from derivations.trusted.from_sympy.syntax import shown
from derivations.trusted.terms.core import Term, TermError
from derivations.trusted.terms.definedness import defined
from derivations.trusted.terms.logic import IMPLIES, TRUE, And, Eq, Or, conjuncts, formula
from derivations.trusted.terms.stack import roomy

_AS_TYPED = (
    "SymPy simplifies as you type, even under evaluate=False, and may have cancelled a quotient or an inverse. "
    "Write the claim as text or with derivations.terms, which simplify nothing"
)


def _require_whole(what: str, value: Any) -> None:
    """Refuse what is not SymPy, and what SymPy has plainly changed before we could see it."""
    if isinstance(value, bool | BooleanAtom):
        raise TermError(
            f"{what} arrived as {value}, so there is nothing to check: it was decided while it was being written. "
            "Write Eq(a, b) and Ne(a, b) for a == b and a != b. Ge(x**2, 0, evaluate=False) keeps a comparison open, "
            "but only text and derivations.terms keep its sides as typed"
        )
    if not isinstance(value, sympy.Basic):
        raise TermError(f"{what} must be a SymPy relation such as x <= y, not {value!r}")
    for part, _ in syntax.parts(value):
        is_relation = isinstance(part, sympy.Rel | AppliedBinaryRelation)
        if is_relation and part.lhs == part.rhs:
            raise TermError(f"{what} arrived with identical sides, in {shown(part)}. {_AS_TYPED}")


def _is_among(claim: Term, hypotheses: Sequence[Term]) -> bool:
    if claim.op is IMPLIES:
        return _is_among(claim.args[1], [*hypotheses, *conjuncts(claim.args[0])])
    return all(
        part in hypotheses or (part.op is Eq and Eq(*part.args[::-1]) in hypotheses) for part in conjuncts(claim)
    )


class Translation:
    """SymPy claims and the hypotheses that they share, as the terms `claims` and `assuming`.

    `symbols` gives the SymPy object of each variable, and `readings` each choice made on the way. Where the input has
    a second reading, a counterexample must hold under both: a point counts only if it meets `nontrivial`, and `advice`
    says what to write to remove the doubt.
    """

    @roomy
    def __init__(self, claims: Sequence[Any], assuming: Sequence[Any] = ()) -> None:
        self.expressions = [*claims, *assuming]
        given = [hypothesis for hypothesis in assuming if hypothesis is not sympy.true]
        for what, values in (("the claim", claims), ("a hypothesis", given)):
            for value in values:
                _require_whole(what, value)
        parts = [part for hypothesis in given for part in syntax.conjuncts(hypothesis)]
        gathered = Gathered(Symbols(claims, parts))
        if len(given) < len(assuming):
            gathered.readings.append("SymPy found a hypothesis true as it was written, so it is not listed.")
        self._top = Scope(gathered, (), {})

        hypotheses = Hypotheses(parts, claims, self._top)
        hypotheses.read_plain()
        self.claims = [formula(expressions.read(claim, self._top)) for claim in claims]
        hypotheses.read_running()
        gathered.symbols.closed = True

        stated = [term for terms in hypotheses.terms.values() for term in terms]
        if len(claims) == 1 and _is_among(self.claims[0], stated):  # a link of a chain may well be a hypothesis
            raise TermError(f"the claim arrived as its own hypothesis, {shown(claims[0])}. {_AS_TYPED}")
        declared = sorted(gathered.declared, key=lambda one: sorted(str(variable.data) for variable in one.free))
        self.assuming = [one for one in dict.fromkeys([*declared, *stated]) if one is not TRUE]
        self.assuming.sort(key=lambda one: defined(one) is not TRUE)  # x > 0 gives log(x) a value, wherever it stands

        doubts = [
            (everywhere, advice)
            for scope, agreed, advice in gathered.doubts
            if not scope.known.shows(agreed) and (everywhere := scope.wherever_defined(agreed)) not in self.assuming
        ]
        agreed = And(*dict.fromkeys(agreed for agreed, _ in doubts))
        self.nontrivial = [Or(agreed, And(*self.claims))] if doubts else []  # any point will do as an example
        self.advice = list(dict.fromkeys(advice for _, advice in doubts))
        self.readings = [*dict.fromkeys(gathered.readings), *self.advice]
        self.symbols = gathered.symbols.objects

    @property
    @roomy
    def received(self) -> str:
        """What SymPy handed over, which it may already have simplified."""
        claims, assuming = self.expressions[: len(self.claims)], self.expressions[len(self.claims) :]
        return ", ".join(map(shown, claims)) + (f", assuming {shown(assuming)}" if assuming else "")

    @roomy
    def term(self, expr: Any) -> Term:
        """A further formula, number or matrix, such as a step of a proof, in the variables of this statement.

        Nothing is assumed for its sake, and a free symbol that the statement lacks is an error.
        """
        if isinstance(expr, bool | BooleanAtom) or not isinstance(expr, sympy.Basic):
            _require_whole("a step", expr)
        self._top.gathered.symbols.check_names(expr)
        return expressions.read(expr, self._top)
