"""The peers of benchmarks/problems.py, each at its defaults. Each answers "proved", "refuted" or "open"."""

from __future__ import annotations

from typing import Any

import sympy
from problem_files import Problem
from sympy.core.function import AppliedUndef

_PLAIN = {sympy.Add: "+", sympy.Mul: "*", sympy.And: "and", sympy.Or: "or", sympy.Not: "not", sympy.Ne: "distinct"}
_PLAIN |= {sympy.Lt: "<", sympy.Le: "<=", sympy.Gt: ">", sympy.Ge: ">=", sympy.Eq: "="}
_TRANSCENDENTAL = {sympy.exp: "exp", sympy.sin: "sin", sympy.cos: "cos", sympy.tan: "tan"}


def _signs(problem: Problem) -> list[Any]:
    """The hypotheses, and the signs that the symbols carry."""
    symbols = sorted(sympy.Tuple(problem.claim, *problem.assuming).atoms(sympy.Symbol), key=str)
    signs = [(sympy.Gt if x.is_positive else sympy.Ge)(x, 0, evaluate=False) for x in symbols if x.is_nonnegative]
    return [*signs, *problem.assuming]


class _Query:
    """SMT-LIB text. A root or a logarithm is a new constant with its equation.

    Without `transcendental`, exp is an unknown positive function, and a model is then no counterexample.
    """

    def __init__(self, problem: Problem, *, transcendental: bool) -> None:
        self.transcendental, self.exact = transcendental, True
        self.names: dict[Any, str] = {}
        self.lines: list[str] = []
        for formula in (*_signs(problem), sympy.Not(problem.claim, evaluate=False)):
            text = self.text(formula)
            self.lines.append(f"(assert {text})")

    def name(self, thing: Any, signature: str = "() Real", known: str = "true") -> str:
        if thing not in self.names:
            name = self.names[thing] = f"v{len(self.names)}"
            self.lines += [f"(declare-fun {name} {signature})", f"(assert {known.replace('@', name)})"]
        return self.names[thing]

    def exp(self, text: str) -> str:
        if self.transcendental:
            return f"(exp {text})"
        self.exact, value = False, f"({self.name('exp', '(Real) Real')} {text})"
        self.lines.append(f"(assert (> {value} 0.0))")
        return value

    def power(self, e: Any) -> str:
        base = self.text(e.base)
        if not e.exp.is_Rational:
            self.exact = False  # the base may be 0 or negative
            known = f"(=> (> {base} 0.0) (= @ {self.exp(self.text(e.exp * sympy.log(e.base, evaluate=False)))}))"
            return self.name(e, known=known)
        if e.exp.q > 1:
            base = self.name((e.base, e.exp.q), known=f"(and (>= @ 0.0) (= (*{' @' * e.exp.q}) {base}))")
        whole = f"(* 1.0{f' {base}' * abs(e.exp.p)})"
        return whole if e.exp > 0 else f"(/ 1.0 {whole})"

    def text(self, e: Any) -> str:
        if e.is_Rational:
            return f"(/ {e.p}.0 {e.q}.0)" if e >= 0 else f"(- {self.text(-e)})"
        if isinstance(e, sympy.Symbol):
            return f"(to_real {self.name(e, '() Int')})" if e.is_integer else self.name(e)
        if isinstance(e, sympy.Pow):
            return self.power(e)
        if e is sympy.E or (e is sympy.pi and self.transcendental):
            return self.exp("1.0") if e is sympy.E else "real.pi"
        if isinstance(e, sympy.cosh | sympy.sinh | sympy.tanh):
            return self.text(e.rewrite(sympy.exp))
        args = list(map(self.text, e.args))
        if e.func is sympy.exp:
            return self.exp(args[0])
        if e.func is sympy.log:
            name = self.name(e)
            self.lines.append(f"(assert (=> (> {args[0]} 0.0) (= {self.exp(name)} {args[0]})))")
            return name
        if e.func is sympy.Abs:
            return f"(ite (< {args[0]} 0.0) (- {args[0]}) {args[0]})"
        if e.func in (sympy.Min, sympy.Max):
            order = "<=" if e.func is sympy.Min else ">="
            bounds, equal = (" ".join(f"({op} @ {arg})" for arg in args) for op in (order, "="))
            return self.name(e, known=f"(and {bounds} (or {equal}))")
        if isinstance(e, AppliedUndef):
            return f"({self.name(e.func, '(' + ' Real' * len(args) + ') Real')} {' '.join(args)})"
        return f"({(_PLAIN | _TRANSCENDENTAL if self.transcendental else _PLAIN)[e.func]} {' '.join(args)})"

    @property
    def logic(self) -> str:
        """The narrowest, since cvc5 chooses its methods by it."""
        text = "".join(self.lines)
        functions, integers = "( Real" in text, "() Int" in text
        transcendental = any(word in text for word in ("(exp ", "(sin ", "(cos ", "(tan ", "real.pi"))
        return f"QF_{'UF' * functions}N{'I' * integers}RA{'T' * transcendental}"

    def verdict(self, answer: str) -> str:
        return "proved" if answer == "unsat" else "refuted" if answer == "sat" and self.exact else "open"


def by_z3(problem: Problem) -> str:
    import z3

    z3.reset_params()
    query, solver = _Query(problem, transcendental=False), z3.Solver()
    solver.from_string("".join(query.lines))
    return query.verdict(str(solver.check()))


def by_cvc5(problem: Problem) -> str:
    import cvc5

    query, solver = _Query(problem, transcendental=True), cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    parser.setStringInput(
        cvc5.InputLanguage.SMT_LIB_2_6, "".join([f"(set-logic {query.logic})", *query.lines]), problem.id
    )
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    return query.verdict(str(solver.checkSat()))


def by_sympy(problem: Problem) -> str:
    """Simplification, then `ask`, then solving the denial of an inequality in one variable."""
    claim = problem.claim
    if isinstance(claim, sympy.Eq):
        gap = (claim.lhs - claim.rhs).doit()
        if any(one.is_ZeroMatrix if gap.is_Matrix else one == 0 for one in map(sympy.simplify, (gap, gap.expand()))):
            return "proved"
        return "open"
    answer = sympy.simplify(claim.doit())
    if answer not in (sympy.true, sympy.false):
        answer = sympy.ask(claim, sympy.And(*problem.assuming))
    if answer is None and len(claim.free_symbols) == 1 and not claim.has(sympy.Sum, sympy.Product):
        (x,) = claim.free_symbols
        sets = (sympy.solveset(one, x, sympy.Reals) for one in (*_signs(problem), ~claim))
        answer = True if sympy.Intersection(*sets) is sympy.EmptySet else None
    return "open" if answer is None else "proved" if answer else "refuted"


def by_triples(problem: Problem) -> str:
    """It shows that a gap is at least 0, which is counted for a strict inequality too."""
    from triples import sum_of_squares

    given, claim = _signs(problem), problem.claim
    signs = [one.gts - one.lts for one in given if hasattr(one, "gts")]
    zeros = [one.lhs - one.rhs for one in given if isinstance(one, sympy.Eq)]
    gaps = [claim.lhs - claim.rhs, claim.rhs - claim.lhs] if isinstance(claim, sympy.Eq) else [claim.gts - claim.lts]
    plain = {x: sympy.Symbol(x.name) for x in sympy.Tuple(claim, *given).atoms(sympy.Symbol)}
    gaps, signs, zeros = ([one.xreplace(plain) for one in part] for part in (gaps, signs, zeros))
    return "proved" if all(sum_of_squares(gap, signs, zeros) is not None for gap in gaps) else "open"
