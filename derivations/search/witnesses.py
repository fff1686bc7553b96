"""A certified point, as it is shown and stored."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import arb, ctx

from derivations.tactics.claims import Claim
from derivations.trusted.evaluate.certificates import PRECISIONS, Certificate, Kind, judge
from derivations.trusted.evaluate.interpreter import MAX_WORK
from derivations.trusted.evaluate.points import BadPoint, Json, Point
from derivations.trusted.evaluate.problems import Problem, can_unfold, pose
from derivations.trusted.evaluate.rigorous import is_exact
from derivations.trusted.evaluate.values import Value
from derivations.trusted.terms.core import REAL, TYPE, Events, Fun, Mat, Measure, Set, Term, fits
from derivations.trusted.terms.logic import AND, IMPLIES, OR, Eq, Not
from derivations.trusted.terms.scalars import LE, LT
from derivations.trusted.terms.stack import roomy

FORMAT = 1


@dataclass(frozen=True)
class Witness:
    """An exact point at which the hypotheses hold and the conclusion fails, has no value, or is exemplified."""

    kind: Kind
    point: Point
    engine: str
    problem: Problem = field(repr=False, compare=False)
    uses: tuple[Claim, ...] = ()
    relation: Term | None = None
    left: str = ""
    right: str = ""
    ratio: float | None = None
    term: Term | None = None
    reason: str = ""
    in_hypothesis: bool = False
    steps: int = field(default=0, repr=False, compare=False)  # that the certificate took

    @property
    def assignments(self) -> list[tuple[str, str]]:
        """The symbol and the value of each variable. One that a hypothesis defines may be left out."""
        return [(str(x), shown(self.point[x.data], x.type)) for x in self.problem.variables if x.data in self.point]

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "kind": self.kind, "engine": self.engine, "point": self.point}

    def __str__(self) -> str:
        values = ", ".join(f"{symbol} = {value}" for symbol, value in self.assignments) or "the statement"
        if self.kind == "undefined":
            return f"{values} leaves {self.term} without a value: {self.reason}"
        if self.relation is None:
            return values
        return f"{values} gives {self.left} {_SIGNS[self.relation.op]} {self.right}"


_SIGNS = {LE: "≤", LT: "<", Eq: "="}


def shown(data: Json, type_: Term) -> str:
    """A value of a point, for reading."""
    op = type_.op
    if type_ is TYPE:
        return _braces(range(1, data + 1)) if data < 4 else f"{{1, …, {data}}}"
    if op is Set:
        return _braces(data)
    if op is Events:
        return f"σ({', '.join(map(_braces, data))})"
    if op is Measure:
        coarse = (
            "" if len(data["events"]) == len(data["weights"]) else f" on {shown(data['events'], Events(*type_.args))}"
        )
        return f"weights {_plain(data['weights'])}{coarse}"
    if op is Fun:
        pairs = [f"{shown(key, type_.args[0])} ↦ {shown(value, type_.args[1])}" for key, value in data["at"]]
        rest = data["else"]
        while isinstance(rest, dict) and rest.get("at") == []:
            rest, type_ = rest["else"], type_.args[1]
        return f"({', '.join([*pairs, ('else ' if pairs else 'always ') + shown(rest, type_.args[1])])})"
    return _plain(data)


def _braces(items: Any) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def _plain(data: Json) -> str:
    if isinstance(data, list):
        return "[" + ", ".join(map(_plain, data)) + "]"
    return str(data).lower() if isinstance(data, bool) else _short(Fraction(data))


def _short(x: Fraction) -> str:
    """The shortest exact spelling: a fraction, a decimal, or a multiple of a power of ten."""
    places = x.denominator.bit_length()
    scaled = x * 10**places
    if scaled.denominator > 1 or places > 2000 or abs(x) > 10**2000 or len(str(x)) <= 6:
        return str(x)
    digits = str(scaled).rstrip("0")
    decimal = Decimal(f"{digits}e{len(str(scaled)) - len(digits) - places}")
    return min(str(x), f"{decimal:f}", f"{decimal:e}".replace("+", ""), key=len)


def _number(x: Value, digits: int) -> str:
    if (
        is_exact(x)
        and arb(x).abs_upper() < 1e30
        and (type(x) is int or x.height_bits() < 100)
        and len(str(x)) <= digits + 6
    ):
        return str(x)
    ball = arb(x)
    if not ball.is_finite():
        return "(a value that depends on the constant)"
    return "≈" + (
        f"{float(ball):.{digits}g}"
        if 1e-300 < abs(ball) < 1e300 and digits < 16
        else ball.str(digits, radius=False)
        if ball != 0
        else "0"
    )


def _side(value: Value, type_: Term, digits: int) -> str:
    if type_.op is not Mat:
        return _number(value, digits)
    rows = [
        "[" + ", ".join(_number(x, digits) for x in row) + "]" for row in (value.T if value.shape[1] == 1 else value)
    ]
    return rows[0] if value.shape[1] == 1 else "[" + ", ".join(rows) + "]"


def comparisons(formula: Term) -> list[Term]:
    """The comparisons of numbers or matrices that a conclusion asserts."""
    op, args = formula.op, formula.args
    if op in _SIGNS:
        return [formula] if fits(args[0].type, REAL) or args[0].type.op is Mat else []
    if op in (AND, OR, IMPLIES):
        return [found for arg in args[op is IMPLIES :] for found in comparisons(arg)]
    if op is Not and args[0].op in (LE, LT):
        return [(LT if args[0].op is LE else LE)(*args[0].args[::-1])]
    return comparisons(op.unfolded(*args)) if can_unfold(op) else []  # type: ignore[attr-defined]


def _ratio(left: Value, right: Value) -> float | None:
    """How close left <= right comes to failing: above 1 it does."""
    if left < 0 and right < 0:
        left, right = -right, -left
    if not (right > 0 and arb(right).is_finite()):
        return None
    ratio = float(arb(left) / arb(right))
    return ratio if math.isfinite(ratio) else None


def _sides(problem: Problem, certificate: Certificate) -> dict[str, Any]:
    """The comparison that fails, or else the tightest, with its two sides."""
    run, scope, rows = certificate.run, certificate.scope, []
    for relation in comparisons(problem.conclusion):
        with suppress(ArithmeticError):
            left, right = (run.value(arg, scope) for arg in relation.args)
            fails = run.value(relation, scope) is False
            ratio = None if relation.op is Eq else _ratio(left, right)
            if fails == (certificate.kind == "counterexample"):
                rows.append((-math.inf if ratio is None else ratio, relation, left, right, ratio))
    if not rows:
        return {}
    _, relation, left, right, ratio = max(rows, key=lambda row: row[0])
    for digits in (6, 12, 30):
        texts = [_side(value, relation.args[0].type, digits) for value in (left, right)]
        if texts[0].lstrip("≈") != texts[1].lstrip("≈") or certificate.kind == "example":
            break
    else:
        if relation.args[0].type.op is not Mat and left > right:
            texts[0] = f"{texts[1]} + {_number(left - right, 6).lstrip('≈')}"
    return {"relation": relation, "left": texts[0], "right": texts[1], "ratio": ratio}


def witness(problem: Problem, point: Point, engine: str, *, work: int = MAX_WORK) -> Witness | None:
    """What a point certainly shows, if anything."""
    certificate = judge(problem, point, work=work)
    if certificate is None:
        return None
    error, uses = certificate.error, tuple(form.source for form in certificate.run.uses)
    if error is not None:
        details = {"term": error.term, "reason": error.reason, "in_hypothesis": certificate.in_hypothesis}
    else:
        with ctx.workprec(PRECISIONS[0]):
            details = _sides(problem, certificate)
    return Witness(certificate.kind, point, engine, problem, uses, steps=work - certificate.run.work, **details)  # type: ignore[arg-type]


def restore(problem: Problem, data: Mapping[str, Any]) -> Witness | None:
    """A stored witness, if its point still shows what it was stored for."""
    if not isinstance(data, Mapping) or data.get("format") != FORMAT or not isinstance(data.get("point"), dict):
        raise ValueError(f'{problem.claim.id}: a stored point must be an object with "format": {FORMAT} and a "point"')
    try:
        found = witness(problem, data["point"], str(data.get("engine", "stored")))
    except BadPoint:
        return None
    return found if found is not None and found.kind in (data.get("kind", found.kind), "counterexample") else None


@roomy
def certify(claim: Claim, data: Mapping[str, Any]) -> Witness | None:
    """Check the JSON of a witness afresh, with no search. None if it does not fit the claim or no longer holds."""
    return restore(pose(claim.frozen), data)
