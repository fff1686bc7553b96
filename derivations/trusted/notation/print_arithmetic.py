"""How numbers, arithmetic, vectors, matrices and types are printed. None leaves the operator's name."""

from __future__ import annotations

import re
from collections.abc import Callable

from derivations.trusted.notation.layout import Level, Piece
from derivations.trusted.notation.printer import Printer
from derivations.trusted.notation.setting import symbol_of
from derivations.trusted.terms.core import APPLY, BOOL, HALF, INT, NUMBER, ONE, VAR, Fun, Term
from derivations.trusted.terms.functions import EULER
from derivations.trusted.terms.scalars import ADD, DIV, SUB

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_TYPES = {
    "Bool": ("Bool", r"\mathrm{Bool}"),
    "Int": ("ℤ", r"\mathbb{Z}"),
    "Real": ("ℝ", r"\mathbb{R}"),
    "Type": ("sets", r"\text{sets}"),
    "Set": ("subsets of {1..#1}", r"\text{subsets of }\lbrace 1,\dots,#1\rbrace"),
    "Measure": ("probability measures on #1", r"\text{probability measures on }#1"),
    "Events": ("σ-algebras on #1", r"\sigma\text{-algebras on }#1"),
}


def _type(out: Printer, term: Term) -> Piece:
    parts = (out.at(arg, Level.SUM if arg.type is INT else Level.POWER) for arg in term.args)
    return Piece(out.fill(*_TYPES[term.op.tag], *parts), Level.POWER)


def _function_type(out: Printer, term: Term) -> Piece:
    sources = []
    while term.op is Fun:
        sources.append(out.at(term.args[0], Level.POWER))
        term = term.args[1]
    return Piece(out.fill("#1 → #2", r"#1\to #2", out.pick(" × ", r"\times ").join(sources), out.at(term)), Level.SUM)


def _sizes(out: Printer, term: Term) -> str:
    return out.pick("×", r"\times ").join(out.at(size, Level.POWER) for size in term.args)


def _matrix_type(out: Printer, term: Term) -> Piece:
    sizes = out.at(term.args[0], Level.POWER) if term.args[1] is ONE else _sizes(out, term)
    return Piece(out.pick("ℝ", r"\mathbb{R}") + _raised(out, sizes), Level.POWER)


def _raised(out: Printer, exponent: str) -> str:
    return f"^{{{exponent}}}" if out.latex else f"^{exponent}" if len(exponent) == 1 else f"^({exponent})"


def _variable(out: Printer, term: Term) -> Piece:
    return Piece(out.symbol(term), Level.ATOM)


def _number(out: Printer, term: Term) -> Piece:
    size, sign = abs(term.data), out.pick("−", "-") * (term.data < 0)
    top, bottom = (_digits(out, part) for part in (size.numerator, size.denominator))
    if size.denominator == 1:
        return Piece(sign + top, Level.ATOM if top.isascii() and top.isdigit() else Level.POWER, bool(sign))
    return Piece(
        sign + out.fill("#1/#2", r"\frac{#1}{#2}", top, bottom),
        Level.POWER if out.latex else Level.QUOTIENT,
        bool(sign),
    )


def _digits(out: Printer, value: int) -> str:
    if value.bit_length() > 10_000:
        return out.fill("(a number of #1 bits)", r"(\text{a number of #1 bits})", str(value.bit_length()))
    digits = str(value)
    if re.fullmatch("10{6,1000}", digits):
        zeros = str(len(digits) - 1)
        return out.pick("10" + zeros.translate(_RAISED), f"10^{{{zeros}}}")
    return digits


def _is_short(index: Term) -> bool:
    return not index.args or (index.op in (ADD, SUB) and not any(part.args for part in index.args))


def _application(out: Printer, term: Term, *, whole: bool = False) -> Piece:
    """A sequence takes a subscript, and a random variable within E or P leaves out ω."""
    head, point = term.args
    implied = out.implicit and not whole and point is out.outcome and out.is_random(head.type)
    if implied and out.outcome not in head.free:
        return out.piece(head)
    if term.type is BOOL and head.op is not APPLY:
        member = out.bracketed(out.argument(point, head.type.args[0]), Level.SUM)
        return Piece(out.fill("#1 ∈ #2", r"#1\in #2", member, out.at(head, Level.SUM)), Level.RELATION)
    steps = [term]
    while head.op is APPLY and not out.is_abbreviated(head):
        steps.insert(0, head)
        head = head.args[0]
    name, count = out.at(head, Level.ATOM), 0
    symbol, stem = symbol_of(name), re.sub(r"_(•|\{\\bullet\})$", "", name)
    args = [out.argument(step.args[1], step.args[0].type.args[0]).text for step in steps]
    if head.op is VAR and (stem != name or ("_" not in symbol and not symbol[1:2].isalpha() and symbol not in "fgh")):
        while count < len(steps) and steps[count].args[0].type.args[0] is INT and _is_short(steps[count].args[1]):
            count += 1
    if count:
        subscripted = out.fill("#1_{#2}", "#1_{#2}", stem, ",".join(args[:count]))
        other = symbol_of(out.fill("#1_{#2}", "#1_{#2}", stem.rstrip("′'"), ",".join(args[:count])))
        taken = out.meaning(other + "′" * symbol.count("′")) is not None or (symbol, count) in out.setting.subscripted
        name, args = (name, args) if taken else (subscripted, args[count:])
    return Piece(out.call(name, args) if args else name, Level.ATOM)


def _sum(out: Printer, term: Term) -> Piece:
    sign = " + " if term.op is ADD else out.pick(" − ", " - ")
    pieces = [out.piece(arg) for arg in term.args]
    parts = []
    for index, piece in enumerate(pieces):
        # In "∑ a(i) + 1" a reader could take the 1 to be summed. A second big operator leaves no such doubt.
        doubtful = piece.level is Level.BIG and any(later.level is not Level.BIG for later in pieces[index + 1 :][:1])
        parts.append(out.bracketed(piece, Level.ATOM if doubtful else Level.BIG if index else Level.SUM))
    return Piece(sign.join(parts), Level.SUM)


def _last_factor(out: Printer, piece: Piece, level: Level) -> tuple[str, Level]:
    """A big operator needs no brackets at the end of a product, which then takes in what follows as it does."""
    if piece.level is Level.BIG and not piece.signed and not piece.joint:
        return piece.text, Level.BIG
    return out.bracketed(piece, Level.POWER), level


def _negative(out: Printer, term: Term) -> Piece:
    piece = out.piece(term.args[0])
    text, level = _last_factor(
        out, piece._replace(level=Level.SUM) if term.args[0].op is NUMBER else piece, Level.POWER
    )
    return Piece(out.pick("−", "-") + text, level, signed=True)


def _product(out: Printer, term: Term) -> Piece:
    """Factors side by side hold together after a dot, so a (b c) is written a · b c."""
    first, *rest = (out.piece(arg) for arg in term.args)
    result, level = out.bracketed(first, Level.PRODUCT, first=True), Level.PRODUCT
    dotted = first.joint == "·" and first.level >= Level.PRODUCT
    for piece in rest:
        run = piece is rest[-1] and piece.joint == " " and not piece.signed
        if run:
            factor, level = piece.text, piece.level
        else:
            factor, level = (
                _last_factor(out, piece, level) if piece is rest[-1] else (out.bracketed(piece, Level.POWER), level)
            )
        dotted |= run or bool(re.match(r"[0-9]|\\frac\{[0-9]", factor))
        result += (out.pick(" · ", r"\cdot ") if dotted else out.pick(" ", r"\,")) + factor
    return Piece(result, level, first.signed and first.level >= Level.PRODUCT, "·" if dotted else " ")


def _quotient(out: Printer, term: Term, *, inline: bool = False) -> Piece:
    top, bottom = term.args
    above = out.piece(top)
    whole = top.op is NUMBER is bottom.op and top.type is INT is bottom.type and bottom.data > 1
    if whole and (top.data / bottom.data).denominator == bottom.data:  # with a slash it would be read as one number
        return Piece(out.fill("#1 ÷ #2", r"#1\div #2", above.text, out.at(bottom)), Level.QUOTIENT, above.signed)
    if out.latex and not inline:
        return Piece(rf"\frac{{{above.text}}}{{{out.at(bottom)}}}", Level.POWER)
    text = f"{out.bracketed(above, Level.PRODUCT, first=True)}/{out.at(bottom, Level.POWER)}"
    return Piece(text, Level.QUOTIENT, above.signed and above.level >= Level.PRODUCT)


def _power(out: Printer, term: Term) -> Piece:
    base, exponent = term.args
    under = out.piece(base)
    if exponent is HALF:
        plain = under.level is Level.ATOM and not under.signed and not re.search(r"[ (]", under.text)
        return Piece(out.fill("√#1" if plain else "√(#1)", r"\sqrt{#1}", under.text), Level.POWER)
    if base.op.tag == "log":
        simple = out.piece(base.args[0]).text.isalnum()
        under = Piece(out.fill("log #1", r"\log #1", out.at(base.args[0])) if simple else under.text, Level.POWER)
    elif base is EULER or (
        base.op is NUMBER and base.data == 10 and exponent.op is NUMBER and 6 <= exponent.data <= 1000
    ):
        under = under._replace(level=Level.POWER)
    if not out.latex and exponent.op is NUMBER and exponent.type is INT and abs(exponent.data) < 10**6:
        return Piece(out.bracketed(under, Level.ATOM) + str(exponent.data).translate(_RAISED), Level.POWER)
    return Piece(out.bracketed(under, Level.ATOM) + _raised(out, _inline(out, exponent)), Level.POWER)


def _inline(out: Printer, term: Term) -> str:
    """An exponent. In LaTeX a slash is easier to read there than a stacked fraction."""
    if out.latex and term.op is NUMBER and term.type is not INT:
        return "-" * (term.data < 0) + "/".join(_digits(out, part) for part in abs(term.data).as_integer_ratio())
    return _quotient(out, term, inline=True).text if term.op is DIV and not out.is_abbreviated(term) else out.at(term)


def _exponential(out: Printer, term: Term) -> Piece:
    return Piece("e", Level.ATOM) if term is EULER and out.meaning("e") is None else out.by_template(term)


def _fenced(out: Printer, term: Term) -> Piece:
    inner = out.whole(term.args[0]) if term.op.tag == "count" else out.piece(term.args[0])
    doubled = term.args[0].op.tag in ("abs", "card", "count") and not out.latex
    return Piece(out.fill("|(#1)|" if doubled else "|#1|", r"\lvert #1\rvert", inner.text), Level.ATOM)


def _extreme(out: Printer, term: Term) -> Piece:
    return Piece(out.call(out.pick("", "\\") + term.op.tag, [out.at(arg) for arg in term.args]), Level.ATOM)


_POSTFIX = {
    "factorial": ("#1!", "#1!"),
    "transpose": ("#1ᵀ", r"#1^{\top}"),
    "inverse": ("#1⁻¹", "#1^{-1}"),
    "matrix_sqrt": ("#1^(1/2)", "#1^{1/2}"),
}


def _postfix(out: Printer, term: Term) -> Piece | None:
    if term.op.tag == "matrix_sqrt" and term.rows is ONE:
        return None
    return Piece(out.fill(*_POSTFIX[term.op.tag], out.at(term.args[0], Level.ATOM)), Level.POWER)


def _indexed(out: Printer, term: Term) -> Piece | None:
    whole, *indices = term.args
    if term.op.tag == "submatrix" and whole.cols is ONE:
        return None
    return Piece(out.at(whole, Level.ATOM) + out.fill("[#1]", "[#1]", ", ".join(map(out.at, indices))), Level.ATOM)


def _zeros(out: Printer, term: Term) -> Piece:
    return Piece(f"0_{{{_sizes(out, term)}}}", Level.ATOM)


def _identity(out: Printer, term: Term) -> Piece | None:
    text = out.fill("I_{#1}", "I_{#1}", out.at(term.args[0], Level.SUM))
    return Piece(text, Level.ATOM) if out.meaning("I") is None is out.meaning(symbol_of(text)) else None


RULES: dict[str, Callable[..., Piece | None]] = {
    **dict.fromkeys(_TYPES, _type),
    **dict.fromkeys(_POSTFIX, _postfix),
    **dict.fromkeys(["add", "sub"], _sum),
    **dict.fromkeys(["mul", "scale", "matmul"], _product),
    **dict.fromkeys(["abs", "card", "count"], _fenced),
    **dict.fromkeys(["min", "max"], _extreme),
    **dict.fromkeys(["coordinate", "entry", "subvector", "submatrix"], _indexed),
    "Fun": _function_type,
    "Mat": _matrix_type,
    "var": _variable,
    "number": _number,
    "apply": _application,
    "neg": _negative,
    "div": _quotient,
    "pow": _power,
    "exp": _exponential,
    "zeros": _zeros,
    "identity": _identity,
}
