"""Probability on a finite space, where a sigma-algebra is a partition into atoms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from derivations.trusted.evaluate.numbers import Numbers
from derivations.trusted.evaluate.values import Atoms, FiniteMeasure, Space, Truth, Undecided, Value, atoms_by
from derivations.trusted.terms.core import REAL

Variable = Callable[[int], Value]
_NOT_MEASURABLE = "a variable that is averaged is not measurable"


def every(numbers: Numbers, truths: Iterable[Truth]) -> Truth:
    """All of the formulas hold."""
    return reduce(numbers.both, truths, True)


def _mass(numbers: Numbers, P: FiniteMeasure, points: Iterable[int]) -> Value:
    return numbers.add(0, *[P.weights[point - 1] for point in points])


def _atom_of(F: Atoms) -> dict[int, tuple[int, ...]]:
    return {point: atom for atom in F for point in atom}


def same_measure(numbers: Numbers, P: FiniteMeasure, Q: FiniteMeasure) -> Truth:
    masses = (numbers.equal(_mass(numbers, P, atom), _mass(numbers, Q, atom)) for atom in P.atoms)
    return P.atoms == Q.atoms and every(numbers, masses)


def coarser(numbers: Numbers, F: Atoms, G: Atoms) -> Truth:
    """Each atom of G lies within one of F."""
    atom_of = _atom_of(F)
    return all(atom_of[point] is atom_of[atom[0]] for atom in G for point in atom)


def _is_constant(numbers: Numbers, F: Atoms, values: Sequence[Value]) -> Truth:
    return every(numbers, (numbers.equal(values[atom[0] - 1], values[point - 1]) for atom in F for point in atom[1:]))


def measurable(numbers: Numbers, F: Atoms, X: Variable) -> Truth:
    """X is constant on each atom."""
    return _is_constant(numbers, F, numbers.tabulate(X, sum(map(len, F))))


def has_set(numbers: Numbers, F: Atoms, A: Callable[[int], Truth]) -> Truth:
    """A is a union of atoms."""
    inside = numbers.tabulate(A, sum(map(len, F)))
    pairs = ((inside[atom[0] - 1], inside[point - 1]) for atom in F for point in atom[1:])
    return every(numbers, (numbers.either(numbers.both(x, y), numbers.negate(numbers.either(x, y))) for x, y in pairs))


def expectation(numbers: Numbers, P: FiniteMeasure, X: Variable) -> Value:
    values = numbers.tabulate(X, len(P.weights))
    return numbers.require(_is_constant(numbers, P.atoms, values), numbers.average(P.weights, values), _NOT_MEASURABLE)


def probability(numbers: Numbers, P: FiniteMeasure, A: Callable[[int], Truth]) -> Value:
    """Outer probability: the mass of the atoms that meet the event."""
    total, inside = 0, numbers.tabulate(A, len(P.weights))
    for atom in P.atoms:
        meets = reduce(numbers.either, [inside[point - 1] for point in atom])
        case, mass = numbers.decided(meets), _mass(numbers, P, atom)
        if case is not False:
            total = numbers.add(total, mass if case else numbers.select(meets, mass, 0))
    return total


def conditional(numbers: Numbers, P: FiniteMeasure, F: Atoms, X: Variable) -> Variable:
    """The mean over each atom. On an atom without mass no value is known, as the version is not specified."""
    numbers.require(coarser(numbers, F, P.atoms), None, "a condition is not made of events")
    values = numbers.tabulate(X, len(P.weights))
    integrable, means = _is_constant(numbers, P.atoms, values), {}
    for atom in F:
        mass = _mass(numbers, P, atom)
        if numbers.decided(numbers.le(mass, 0)):
            raise Undecided("a conditional expectation is taken on an atom without mass")
        total = numbers.average([P.weights[point - 1] for point in atom], [values[point - 1] for point in atom])
        means.update(dict.fromkeys(atom, numbers.require(integrable, numbers.div(total, mass), _NOT_MEASURABLE)))
    return lambda point: numbers.lookup(means.__getitem__, point, lambda: Space(REAL.op))


def independent(numbers: Numbers, P: FiniteMeasure, algebras: Sequence[Atoms]) -> Truth:
    """Each algebra is independent of the one that those before it generate."""
    if not all(coarser(numbers, F, P.atoms) for F in algebras):
        return False
    everything = range(1, len(P.weights) + 1)
    past, result = atoms_by(everything, lambda _: 0), True
    for F in (F for F in algebras if len(F) > 1):
        masses = [_mass(numbers, P, atom) for atom in F]
        for before in past[1:]:  # the rest follows, as the masses add up
            weight = _mass(numbers, P, before)
            for atom, mass in zip(F[1:], masses[1:], strict=True):
                joint = _mass(numbers, P, sorted(set(before).intersection(atom)))
                result = numbers.both(result, numbers.equal(joint, numbers.mul(weight, mass)))
        past = join([past, F], everything)
    return result


def join(algebras: Sequence[Atoms], points: Iterable[int]) -> Atoms:
    """The least sigma-algebra that contains all of these."""
    lookups = [_atom_of(F) for F in algebras]
    return atoms_by(points, lambda point: tuple(lookup[point][0] for lookup in lookups))


def preimage(V: Callable[[int], int], B: Atoms, points: Iterable[int]) -> Atoms:
    atom_of = _atom_of(B)
    return atoms_by(points, lambda point: atom_of[V(point)])


def invariant(T: Callable[[int], int], points: Sequence[int]) -> Atoms:
    """Two points lie in the same invariant sets when their orbits end in the same cycle."""

    def cycle(point: int) -> int:
        orbit = [point]
        while (point := T(point)) not in orbit:
            orbit.append(point)
        return min(orbit[orbit.index(point) :])

    return atoms_by(points, cycle)


def has_law(numbers: Numbers, P: FiniteMeasure, V: Callable[[int], int], Q: FiniteMeasure) -> Truth:
    points = range(1, len(P.weights) + 1)
    if not coarser(numbers, preimage(V, Q.atoms, points), P.atoms):
        return False
    sources = {atom: [point for point in points if V(point) in atom] for atom in Q.atoms}
    return every(numbers, (numbers.equal(_mass(numbers, P, sources[a]), _mass(numbers, Q, a)) for a in Q.atoms))


OPERATIONS: dict[str, Callable[..., Value]] = {
    "events": lambda numbers, P: P.atoms,
    "has_set": has_set,
    "coarser": coarser,
    "measurable": measurable,
    "integrable": lambda numbers, P, X: measurable(numbers, P.atoms, X),
    "expectation": expectation,
    "probability": probability,
    "conditional": conditional,
    "has_law": has_law,
}
