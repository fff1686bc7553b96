"""What is common to numbers that are taken one at a time, with True, False and None for "not known"."""

from __future__ import annotations

from abc import abstractmethod
from functools import reduce

from derivations.trusted.evaluate.numbers import Numbers
from derivations.trusted.evaluate.values import Truth, Undecided, Undefined, Value


class Single(Numbers):
    """An operation outside its domain raises `Undefined`."""

    @abstractmethod
    def spectrum(self, S: Value) -> list[Value]:
        """The eigenvalues, largest first, of a matrix that is known to be symmetric."""

    @abstractmethod
    def root(self, x: Value) -> Value:
        """The square root of a number that is known not to be negative."""

    @abstractmethod
    def invertible(self, S: Value) -> Truth:
        """The matrix has an inverse."""

    def decided(self, truth: Truth) -> bool | None:
        return truth

    def negate(self, truth: Truth) -> Truth:
        return None if truth is None else not truth

    def both(self, first: Truth, second: Truth) -> Truth:
        return False if first is False or second is False else first and second

    def require(self, condition: Truth, value: Value, reason: str) -> Value:
        if condition is None:
            raise Undecided(f"it could not be decided whether {reason}")
        if not condition:
            raise Undefined(reason)
        return value

    def entry(self, A: Value, i: Value, j: Value) -> Value:
        i, j = self.definite(i), self.definite(j)
        self.require(1 <= i <= A.shape[0] and 1 <= j <= A.shape[1], None, "an index is out of range")
        return A[i - 1, j - 1]

    def scale(self, c: Value, A: Value) -> Value:
        return self.build([self.mul(c, x) for x in A.flat], *A.shape)

    def dot(self, u: Value, v: Value) -> Value:
        return sum(map(self.mul, u.flat, v.flat))

    def norm(self, v: Value) -> Value:
        return self.root(self.dot(v, v))

    def eigenvalue(self, S: Value, j: Value) -> Value:
        self.require(self.symmetric(S), None, "an eigenvalue is taken of a matrix that is not symmetric")
        return self.coordinate(self.build(self.spectrum(S), len(S), 1), j)

    def norm_op(self, A: Value) -> Value:
        if A.shape[0] == A.shape[1] and self.symmetric(A):
            return reduce(self.max, map(abs, self.spectrum(A)), 0)
        return self.root(reduce(self.max, self.spectrum(A.T @ A), 0))

    def positive_semidefinite(self, S: Value) -> Truth:
        shape = self.symmetric(S)  # if it is not known, a negative eigenvalue still settles the matter
        return shape is not False and reduce(self.both, [self.le(0, x) for x in self.spectrum(S)], shape)

    def positive_definite(self, S: Value) -> Truth:
        return self.both(self.positive_semidefinite(S), self.invertible(S))
