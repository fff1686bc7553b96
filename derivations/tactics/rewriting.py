"""Rewriting a goal with equations, from left to right, under binders too."""

from __future__ import annotations

from derivations.tactics import instances
from derivations.tactics.derived import chained, closed, everywhere, reflexive
from derivations.tactics.effort import Effort, ExhaustedError
from derivations.tactics.monotonicity import at_argument, descend
from derivations.tactics.prover import Prover
from derivations.tactics.schemas import Schema
from derivations.tactics.shapes import operators
from derivations.trusted.kernel import Theorem
from derivations.trusted.terms.core import APPLY, LAMBDA, Lambda, Term, TermError, rebuild
from derivations.trusted.terms.logic import IMPLIES, Eq

_MAX_REWRITES = 300


class Rewriter:
    """Applies the first equation that matches and whose premises can be proved, outermost first, until none does."""

    def __init__(self, equations: list[Schema]) -> None:
        self.equations = [schema for schema in equations if schema.conclusion.op is Eq]
        self.heads = {schema.conclusion.args[0].op for schema in self.equations}
        self.count = 0
        self.needs: list[tuple[str, Term]] = []  # each equation that matched, with the premise that failed

    def rewrite(self, prover: Prover, term: Term) -> Theorem:
        """⊢ term = its rewritten form."""
        theorem = reflexive(term)
        while APPLY in self.heads or not self.heads.isdisjoint(operators(term)):  # f may stand for x -> f(x)
            step = self._at_top(prover, term) or self._inside(prover, term)
            if step is None:
                break
            theorem, term = chained(theorem, step), step.conclusion.args[1]
        return theorem

    def _at_top(self, prover: Prover, term: Term) -> Theorem | None:
        scope = prover.scope
        for schema in self.equations:
            for binding in instances.matches(scope, schema.conclusion.args[0], [term], {}):
                for instance in instances.completed(scope, schema, binding, term.free):
                    theorem = prover.without_premises(instance, Effort.USUAL)
                    if theorem.conclusion.op is IMPLIES:
                        self.needs.append((schema.name, theorem.conclusion.args[0]))
                    if theorem.conclusion.op is IMPLIES or theorem.conclusion.args[1] is term:
                        continue
                    left = theorem.conclusion.args[0]
                    equal = reflexive(term) if left is term else prover.solve(Eq(term, left), Effort.SIDE)
                    if equal is not None:
                        self.count += 1
                        if self.count > _MAX_REWRITES:
                            raise ExhaustedError
                        return chained(equal, theorem)
        return None

    def _inside(self, prover: Prover, term: Term) -> Theorem | None:
        if term.op is LAMBDA:
            point = prover.local(term.type.args[0], term)
            inner = prover.within(prover.scope.child())
            inner.scope.variables |= {point}
            equation = self.rewrite(inner, term(point))
            return None if equation.conclusion.args[1] is term(point) else everywhere(point, equation)
        theorem, args = reflexive(term), list(term.args)
        for index, arg in enumerate(term.args):
            try:
                if index == len(args) - 1 and term.op.scope and term.op in prover.scope.rules.monotone:
                    step = self._in_range(prover, rebuild(term, args))
                else:
                    equation = self.rewrite(prover, arg)
                    step = None if equation.conclusion.args[1] is arg else at_argument(term, args, index, equation)
                    args[index] = equation.conclusion.args[1]
            except TermError:  # a dimension cannot be rewritten
                args[index], step = arg, None
            theorem = theorem if step is None else chained(theorem, step)
        return None if theorem.conclusion.args[1] is term else theorem

    def _in_range(self, prover: Prover, term: Term) -> Theorem | None:
        """Rewrite a summand, or the like, knowing that its index is in range."""
        assert term.op.scope is not None
        function = term.args[-1]
        point = prover.local(function.type.args[0], term)
        where = term.op.scope(*term.args)(point)
        equation = self.rewrite(prover.within(prover.scope.assuming([where])), function(point))
        if equation.conclusion.args[1] is function(point):
            return None
        new = rebuild(term, [*term.args[:-1], Lambda(point, equation.conclusion.args[1])])
        pointwise = prover.within(prover.scope.child(closed(equation, [point], [where])))
        return next(filter(None, descend(pointwise, Eq(term, new), Effort.USUAL)), None)
