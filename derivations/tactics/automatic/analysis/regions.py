"""The set of values that meet some assumptions, and what plainly holds on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product

from derivations.tactics.automatic.analysis import knowledge
from derivations.tactics.automatic.analysis.expressions import atoms, cut, in_use
from derivations.tactics.automatic.analysis.samples import Point, sample
from derivations.tactics.automatic.toolkit import replaced
from derivations.tactics.clock import tick
from derivations.tactics.derived import chained, reflexive, unused
from derivations.trusted import kernel
from derivations.trusted.kernel import KernelError, Theorem
from derivations.trusted.kernel.normaliser import Normaliser
from derivations.trusted.kernel.polynomials import Polynomial
from derivations.trusted.terms.core import NUMBER, REAL, Term, substitute, subterms
from derivations.trusted.terms.logic import conjuncts
from derivations.trusted.terms.scalars import ADD, DIV, LE, LT, MUL, POW


def follows(goal: Term, premises: Iterable[Theorem], *, nonlinear: bool = False) -> Theorem | None:
    with suppress(KernelError):
        return kernel.arithmetic(goal, list(premises), nonlinear=nonlinear)
    return None


class Region:
    """Each theorem that it gives has hypotheses among `assumed`."""

    def __init__(self, variables: Iterable[Term], assumed: Iterable[Term]) -> None:
        self.assumed = tuple(dict.fromkeys(part for formula in assumed for part in conjuncts(formula)))
        self.variables = in_use(*variables, *self.assumed)
        self._answers: dict[Term, Theorem | None] = {formula: kernel.assume(formula) for formula in self.assumed}
        self._links: dict[Term, Theorem] = {}
        self._tried: set[tuple[object, Term]] = set()
        self._family: dict[frozenset[Term], Region] = {}

    def like(self, variables: Iterable[Term], assumed: Iterable[Term]) -> Region:
        """Another region. Asking for it twice gives the same one, which remembers what was found of it."""
        other = Region(variables, assumed)
        other._family = self._family
        return self._family.setdefault(frozenset([*other.variables, *other.assumed]), other)

    def given(self, *formulas: Term) -> Region:
        inner = self.like(self.variables, [*self.assumed, *formulas])
        inner._answers |= {formula: theorem for formula, theorem in self._answers.items() if theorem}
        return inner

    @cached_property
    def points(self) -> list[Point]:
        return sample(self.variables, self.assumed)

    def signs(self, term: Term) -> set[int | None]:
        """The signs that a term takes at the sample points."""
        return {sign for point in self.points if (sign := point.sign(term)) != 0 or not point.is_far} or {0}

    def seems(self, formula: Term) -> bool:
        return all(point.truth(formula) for point in self.points)

    def related(self, formula: Term) -> list[Term]:
        """The assumptions that are linked to a formula by their variables."""
        variables = formula.free
        for _ in self.variables:
            variables = variables.union(*(one.free for one in self.assumed if one.free & variables))
        return [one for one in self.assumed if one.free <= variables or not self.points]

    def linearly(self, formula: Term) -> Theorem | None:
        """By linear arithmetic and the signs of products."""
        formulas = [formula, *self.related(formula)]
        return follows(formula, [*map(kernel.assume, formulas[1:]), *knowledge.signs(self, formulas)])

    def with_bounds(self, formula: Term, bounds: Iterable[Theorem]) -> Theorem | None:
        """By nonlinear arithmetic, in which each transcendental part is an unknown."""
        tick()
        formulas = [formula, *self.related(formula)]
        premises = [*map(kernel.assume, formulas[1:]), *bounds]
        if self._has_slack(formula, [one.conclusion for one in premises]):
            return None
        constants = knowledge.constants([formula, *(one.conclusion for one in premises)])
        return follows(formula, [*premises, *constants], nonlinear=True)

    def _has_slack(self, formula: Term, premises: list[Term]) -> bool:
        """Whether a wrong value of one function meets the premises but not the formula. z3 is slow to see that."""
        moving = [atom for atom in atoms(formula) if atom.free]
        for point, atom, change in product(self.points[1::4], moving, (0.2, -0.2, 0.01, -0.01)):
            trial = point.moved(atom, point[atom] * (1 + change))
            if not trial.truth(formula) and all(map(trial.truth, premises)):
                return True
        return False

    def shows(self, formula: Term) -> Theorem | None:
        """By arithmetic, from the first things that are known of each function."""
        if formula not in self._answers:
            self._answers[formula] = None
            if self.seems(formula):
                formulas = [formula, *self.related(formula)]
                found = self.linearly(formula) or self.with_bounds(formula, knowledge.relations(self, formulas))
                self._answers[formula] = found
        return self._answers[formula]

    def projected(self, x: Term, value: Term, formulas: Iterable[Term]) -> dict[Term, Theorem]:
        """The strongest form of each formula that holds here with a value for x, and the proof of that."""
        found = {}
        for formula in formulas:
            settle = self.shows if _is_curved(substitute(formula, {x: value})) else self.linearly
            for variant in [LT(*formula.args), LE(*formula.args)] if formula.op in (LE, LT) else [formula]:
                if proof := settle(substitute(variant, {x: value})):
                    found[variant] = proof
                    break
        return found

    def once(self, method: Callable[[Region, Term], Theorem | None], formula: Term) -> Theorem | None:
        """The outcome of a costly method, unless it has failed here before."""
        if (method, formula) in self._tried:
            return None
        self._tried.add((method, formula))
        return method(self, formula)

    def known(self, formula: Term) -> Theorem | None:
        return self._answers.get(formula)

    def learn(self, theorem: Theorem) -> Theorem:
        if self._answers.get(theorem.conclusion) is None:
            self._answers[theorem.conclusion], self._links = theorem, {}
        return theorem

    def link(self, term: Term) -> Theorem:
        """⊢ term = its normal form."""
        if term not in self._links:
            self._links[term] = kernel.ring(term, self.shows)
        return self._links[term]

    def normal(self, term: Term) -> Term:
        return self.link(term).conclusion.args[1]

    def polynomial(self, term: Term) -> Polynomial:
        return Normaliser(lambda condition: self.shows(condition) is not None).polynomial(term)

    def cancelled(self, term: Term) -> Theorem:
        """Like `link`, but a sum that stands under a power is kept whole until its powers have been added up."""
        names: dict[Term, Term] = {}
        for base in dict.fromkeys(_compound_bases(term)):
            names[base] = unused("_base", REAL, term, *names.values())
        meanings, proofs = {name: base for base, name in names.items()}, list[Theorem]()

        def oracle(condition: Term) -> Theorem | None:
            proof = self.shows(substitute(condition, meanings))
            proofs.extend([proof] if proof else [])
            return proof and kernel.assume(condition)

        general = kernel.ring(replaced(term, names), oracle) if names else reflexive(term)
        special = cut(kernel.instantiate(general, meanings), *proofs)
        return chained(special, self.link(special.conclusion.args[1]))


def _is_curved(formula: Term) -> bool:
    parts = [part for part in subterms(formula) if part.free]
    return any(p.op is POW or (p.op in (MUL, DIV) and NUMBER not in (arg.op for arg in p.args)) for p in parts)


def _compound_bases(term: Term) -> Iterator[Term]:
    return (part.args[0] for part in subterms(term) if part.op is POW and part.args[0].op is ADD)
