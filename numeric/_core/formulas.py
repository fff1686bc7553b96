"""Formulas such as "y ~ a + g + a:g", through formulaic.

formulaic hands each term to Python's `eval`. A formula may come from a file or a form, so it is checked first: it can
name the data's columns and the functions listed here, and nothing else.
"""

import ast
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas
from formulaic import Formula, ModelSpec
from formulaic.errors import DataMismatchWarning, FormulaicError
from formulaic.parser import DefaultFormulaParser
from formulaic.parser.types import ASTNode, Term

from .coding import Coded
from .input import INTERCEPT, Array, Model, frame_of, refuse_gaps
from .labels import Labels, listing, numbered
from .tables import MAX_INDICATOR_ENTRIES, Frame

MAX_TERMS = 20_000
MAX_ORDER = 100

_MATHEMATICS = (
    "abs arcsin arcsinh arctan ceil cos exp expm1 floor log log10 log1p log2 maximum minimum power sign sin sqrt "
    "square tanh where"
)
_CONTEXT = {name: getattr(np, name) for name in _MATHEMATICS.split()}
_BASES = ("poly", "bs", "cr", "cc")
_CONTRASTS = ("Treatment", "Sum", "Helmert", "contr.treatment", "contr.sum", "contr.helmert", "contr.poly")
FUNCTIONS = (*_CONTEXT, "I", "C", "center", "scale", "standardize", *_BASES, *_CONTRASTS)
_SYNTAX = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.keyword, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context)
_PARSER = DefaultFormulaParser(feature_flags=DefaultFormulaParser.FeatureFlags.TWOSIDED)


@contextmanager
def _explained() -> Iterator[None]:
    """formulaic's faults as `ValueError`. It only warns of a level that it does not know, and codes it as the first."""
    try:
        # A comparison would turn the NaN of log(-1) into False, so that is an error at once.
        with warnings.catch_warnings(), np.errstate(all="ignore", invalid="raise"):
            warnings.simplefilter("error", DataMismatchWarning)
            yield
    except DataMismatchWarning as error:
        levels = re.search(r"\{.*\}", re.sub(r"np\.\w+\((.*?)\)", r"\1", str(error)))
        raise ValueError(f"the data have levels that the formula does not know: {levels and levels[0]}") from None
    except (FormulaicError, SyntaxError, RecursionError, MemoryError) as error:
        cause = re.sub(r"\x1b\[[\d;]*m", "", str(error)) or "it is too large, or nested too deeply"
        cause += "; a name that is not plain goes in `backticks`" * ("syntax" in cause or "Missing operator" in cause)
        fault = (
            "has a value that is not finite" if isinstance(error.__cause__, FloatingPointError) else "cannot be used"
        )
        raise ValueError(f"the formula {fault}: {cause}") from None


def _nodes(tree: ASTNode) -> list[Any]:
    """Every operator and token, each before its parts. A long sum is too deep for recursion."""
    nodes: list[Any] = [tree]
    for node in nodes:
        nodes.extend(node.args if isinstance(node, ASTNode) else ())
    return nodes


def _refuse_expansion(nodes: list[Any], columns: int) -> None:
    """Bound the number of terms before they are multiplied out."""
    counts: dict[int, int] = {}
    for node in reversed(nodes):
        symbol = node.operator.symbol if isinstance(node, ASTNode) else None
        sizes = [counts[id(part)] for part in node.args] if symbol else [1]
        count = columns if symbol == "." else sum(sizes)
        if symbol in (":", "*"):
            count = sizes[0] * sizes[1] + (count if symbol == "*" else 0)
        elif symbol in ("**", "^"):
            if not isinstance(base := node.args[0], ASTNode):
                raise ValueError(f"in a formula, {symbol} crosses terms; for a power write I({base}**{node.args[1]})")
            if not (power := str(node.args[1])).isdigit():
                raise ValueError(f"in a formula, {symbol} crosses terms, and needs a whole number after it")
            count = max(sizes[0], 2) ** min(int(power), MAX_ORDER)
        if count > MAX_TERMS:
            raise ValueError(f"the formula multiplies out to more than {MAX_TERMS:,} terms")
        counts[id(node)] = count


class _Reading:
    """The `columns` that some terms use, and those that they `declare` to be factors with C()."""

    def __init__(self, terms: Iterable[Term], frame: Frame) -> None:
        self.frame = frame
        self.columns: dict[str, None] = {}
        self.declared: set[str] = set()
        self.compared: list[tuple[str, object]] = []
        for factor in dict.fromkeys(factor for term in terms for factor in term.factors):
            self.text = factor.expr
            if factor.eval_method.value == "lookup":
                self._column(factor.expr)
            elif factor.eval_method.value == "python":
                self._expression(factor.expr)

    def _column(self, name: str) -> None:
        if name not in self.frame:
            raise ValueError(f"the formula names {name!r}, but the columns are {listing(self.frame.names)}")
        self.columns[name] = None

    def _expression(self, text: str) -> None:
        pieces = re.split(r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`)""", text)
        self.quoted = {f"quoted_{at}_": piece[1:-1] for at, piece in enumerate(pieces) if piece.startswith("`")}
        if any(re.search(r"""[`'"\\]""" if piece[0] == "`" else r"[`\\]", piece[1:-1]) for piece in pieces[1::2]):
            raise self._refusal("backticks and quotes cannot hold each other, or a backslash; rename the column")
        code = "".join(f" quoted_{at}_ " if piece.startswith("`") else piece for at, piece in enumerate(pieces))
        self._check(ast.parse(code.strip(), mode="eval").body)

    def _refusal(self, cause: str) -> ValueError:
        return ValueError(f"the formula cannot have {self.text:.80}: {cause}")

    def _check(self, node: ast.AST, argument: bool = False) -> None:
        """Text and lists may only be arguments or be compared, so that they cannot be multiplied."""
        if isinstance(node, ast.Name):
            self._column(self.quoted.get(node.id, node.id))
        elif isinstance(node, ast.Call):
            self._call(node)
        elif (isinstance(node, ast.Attribute) and argument and ast.unparse(node) in _CONTRASTS) or (
            isinstance(node, ast.Constant) and (argument or isinstance(node.value, int | float))
        ):
            pass
        elif isinstance(node, ast.Attribute) and (name := ast.unparse(node)) in self.frame:
            raise self._refusal(f"write `{name}` in backticks")
        elif isinstance(node, ast.BinOp) and (fault := _fault(node)):
            raise self._refusal(fault)
        elif isinstance(node, _SYNTAX) or (argument and isinstance(node, ast.List | ast.Tuple)):
            if isinstance(node, ast.Compare) and isinstance(node.left, ast.Name):
                texts = [part.value for part in node.comparators if isinstance(part, ast.Constant)]
                self.compared += [(self.quoted.get(node.left.id, node.left.id), text) for text in texts]
            for part in ast.iter_child_nodes(node):
                self._check(part, isinstance(node, ast.Compare | ast.keyword | ast.List | ast.Tuple))
        else:
            raise self._refusal("it may hold only columns, numbers, arithmetic, comparisons and the listed functions")

    def _call(self, node: ast.Call) -> None:
        function = ast.unparse(node.func)
        if function not in FUNCTIONS and not (function.startswith("np.") and function[3:] in _CONTEXT):
            raise self._refusal(f"its functions are {', '.join(FUNCTIONS)}; compute anything else as a column")
        if function not in _CONTRASTS and not any(map(_has_column, node.args)) and function not in _CONTEXT:
            raise self._refusal(f"{function} needs a column")
        if function == "C" and node.args and isinstance(first := node.args[0], ast.Name):
            self.declared.add(self.quoted.get(first.id, first.id))
        if function in _BASES:
            for order in node.args[1:] + [option.value for option in node.keywords if option.arg in ("df", "degree")]:
                if not (isinstance(order, ast.Constant) and type(order.value) is int and order.value <= MAX_ORDER):
                    raise self._refusal(f"a degree or df is a whole number of at most {MAX_ORDER}; name other options")
        if (mathematical := function.removeprefix("np.") in _CONTEXT) and (
            node.keywords or len(node.args) != getattr(_CONTEXT[function.removeprefix("np.")], "nin", 3)
        ):
            raise self._refusal(f"{function} has the wrong number of arguments")
        for part in (*node.args, *node.keywords):
            self._check(part, not mathematical and function != "I")

    def table(self, levels: dict[str, list[Any]], *, new: bool, gaps: Collection[str] = ()) -> pandas.DataFrame:
        """The columns for formulaic, with factors as every table has them. Unless the rows are `new`, sets `levels`."""
        frame, columns = self.frame, {}
        text = frame.factors(self.columns)
        factors = [name for name in self.columns if name in levels] if new else text
        for name in factors:
            if new:
                codes = frame.recoded(name, levels[name])
            else:
                levels[name], codes = frame.factor(name, declared=name in self.declared)
                if unknown := [
                    level for column, level in self.compared if column == name and level not in levels[name]
                ]:
                    raise ValueError(f"column {name!r} has no level {unknown[0]!r}; it has {listing(levels[name])}")
            columns[name] = pandas.Categorical.from_codes(codes, levels[name])
        plain = [name for name in self.columns if name not in columns]
        numbers = frame.numbers(plain)
        for name, values in zip(plain, numbers.T, strict=True):
            refuse_gaps(values[:, None], frame.name, frame, [name], name in gaps)
            # Integers are floats, whose powers cannot wrap around, unless they name the levels of a factor.
            columns[name] = frame.column(name).to_numpy() if name in self.declared else values
        return pandas.DataFrame(columns, index=range(frame.rows), copy=False)

    def refuse_size(self, terms: Iterable[Term]) -> None:
        """Refuse interactions of factors that have too many cells, before any is built."""
        counts = {name: len(self.frame.codes(name)[0]) for name in {*self.frame.factors(self.columns), *self.declared}}
        for term in terms if counts else ():
            cells = np.prod([float(counts.get(name, 1)) for name in _Reading([term], self.frame).columns])
            if cells * self.frame.rows > MAX_INDICATOR_ENTRIES:
                raise ValueError(f"the term {term} has {cells:,.0f} levels in {self.frame.rows:,} rows; merge levels")


def _is_logical(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr | ast.Mult):
        return _is_logical(node.left) and _is_logical(node.right)
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "I" and node.args:
        return _is_logical(node.args[0])
    return isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Invert))


def _fault(node: ast.BinOp) -> str | None:
    """What is wrong with arithmetic that Python would read otherwise than its writer, or would never finish."""
    if isinstance(node.op, ast.BitXor):
        return "write a power with **"
    if isinstance(node.op, ast.Add) and _is_logical(node.left) and _is_logical(node.right):
        return "to count conditions write 1*(a > 0) + 1*(b > 0), and for either of them (a > 0) | (b > 0)"
    if isinstance(node.op, ast.Pow | ast.LShift) and not _has_column(node):
        power = getattr(node.right, "value", None) if isinstance(node.left, ast.Constant) else None
        if not (isinstance(power, int | float) and power <= MAX_ORDER):
            return "write a constant as a number, such as 1e-3"
    return None


def _has_column(node: ast.AST) -> bool:
    functions = {id(name) for call in ast.walk(node) if isinstance(call, ast.Call) for name in ast.walk(call.func)}
    return any(isinstance(part, ast.Name) and id(part) not in functions for part in ast.walk(node))


def _evaluate(spec: Any, table: pandas.DataFrame, frame: Frame, gaps: Collection[str] = ()) -> tuple[Array, ModelSpec]:
    """No row is dropped. What is not finite is an error, except in the columns `gaps`."""
    with _explained():
        matrix = ModelSpec.from_spec(spec, output="numpy", na_action="ignore").get_model_matrix(table, context=_CONTEXT)
    values = np.asarray(matrix, np.float64)
    bad = ~np.isfinite(values) & np.array([name not in gaps for name in matrix.model_spec.column_names], bool)
    if bad.any():
        row, column = np.argwhere(bad)[0].tolist()
        raise ValueError(
            f"the formula's {matrix.model_spec.column_names[column]} is not finite at {frame.row_text(row)}"
        )
    return values, matrix.model_spec


@dataclass(frozen=True)
class FormulaCoder:
    """`columns` has formulaic's name for each column; "Intercept" if there is a column of ones."""

    spec: ModelSpec
    levels: dict[str, list[Any]]
    columns: tuple[str, ...]
    model: Model

    def __call__(self, X: object, model: Model | None = None) -> Array:
        frame, wanted = as_formula_data(X), [self.columns[at] for at in (self.model if model is None else model)]
        terms = [part.term for part in self.spec.structure or () if not set(wanted).isdisjoint(part.columns)]
        if not terms:
            return np.empty((frame.rows, 0))
        table = _Reading(terms, frame).table(self.levels, new=True)
        values, spec = _evaluate(self.spec.subset(terms), table, frame)
        return values[:, [spec.column_indices[name] for name in wanted]]


def as_formula_data(data: object) -> Frame:
    frame = frame_of(data, "the data")
    if frame is None or frame.vector:
        raise ValueError(f"a formula needs a data frame, as in fit('y ~ a + b', data), not {type(data).__name__}")
    if not frame.rows:
        raise ValueError("the data have no rows")
    return frame


def code_formula(text: str, frame: Frame, aside: Collection[str], ones: bool, gaps: bool) -> tuple[Coded, Array, bool]:
    """Every column of the formula, its response, and whether it has an intercept, which is a column only if `ones`.

    With `gaps`, a term that is simply a numeric column may have missing entries.
    """
    available = [name for name in frame.names if name not in aside]
    with _explained():
        context = {"__formulaic_variables_available__": available}
        tree = _PARSER.get_ast(text, context=dict(context)) if "~" in text else None
        if not (isinstance(tree, ASTNode) and tree.operator.symbol == "~" and len(tree.args) == 2):
            raise ValueError(f"a formula has the response, then ~, then the terms, as in 'y ~ a + b', not {text!r:.60}")
        _refuse_expansion(nodes := _nodes(tree), len(available))
        # Even to list a term's variables formulaic may evaluate parts of it, so the tokens are checked first.
        _Reading((Term([node.to_factor()]) for node in nodes if not isinstance(node, ASTNode)), frame)
        formula: Any = Formula(text, _parser=_PARSER, _context=context)
        reading = _Reading([*formula.lhs, *formula.rhs], frame)
    if repeated := [term for term in formula.lhs if term in list(formula.rhs)]:
        raise ValueError(f"the formula has {repeated[0]} on both sides")
    reading.refuse_size(formula.rhs)
    levels: dict[str, list[Any]] = {}
    # A function or a comparison could hide a missing entry, so only columns that stand alone may have one.
    others = _Reading([*formula.lhs, *(term for term in formula.rhs if str(term) not in frame)], frame).columns
    holed = reading.columns.keys() - others.keys() if gaps else set()
    table = reading.table(levels, new=False, gaps=holed)
    response, left = _evaluate(formula.lhs, table, frame)
    if response.shape[1] != 1:
        raise ValueError(
            f"the response must be one column of numbers, but it is {listing(left.column_names)}; "
            "for a sum write I(a + b), and for a level I(g == 'level')"
        )
    values, spec = _evaluate(formula.rhs, table, frame, holed)
    parts = list(spec.structure or ())
    intercept = bool(parts) and parts[0].term.degree == 0
    if intercept and not ones:
        values, parts = values[:, 1:], parts[1:]
    columns, terms, full, dependants = [], {}, (), []  # type: ignore[var-annotated]
    for part in parts:
        span = tuple(range(len(columns), len(columns) + len(part.columns)))
        name = INTERCEPT if part.term.degree == 0 else ":".join(factor.expr for factor in part.term.factors)
        if not span:
            raise ValueError(f"the term {name} is constant, or adds nothing to the terms before it")
        columns += part.columns
        terms[name] = span
        kinds = [spec.encoder_state.get(factor.expr, [factor.kind])[0].value for factor in part.term.factors]
        if not intercept and set(kinds) == {"categorical"}:
            full, dependants = (full, [*dependants, name]) if full else (span, [])  # type: ignore[assignment]
    shown = [name.replace("[T.", "[") for name in columns]
    names = Labels([INTERCEPT, *shown[1:]] if intercept and ones else shown, terms)
    model = numbered(range(len(names)), names)
    coder = FormulaCoder(spec, levels, tuple(columns), model)
    return Coded(values, model, len(names), names, coder, full, tuple(dependants)), response[:, 0], intercept
