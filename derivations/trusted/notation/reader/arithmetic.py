"""The grammar of terms: sums, products, powers, brackets and functions.

It is a recursive descent, since templates extend it at run time and a general parser would not take linear time.
"""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from derivations.trusted.notation.errors import MAX_NESTING, NotationError, ambiguous
from derivations.trusted.notation.lexer import Token
from derivations.trusted.notation.reader.cursor import Cursor, TooDeepError
from derivations.trusted.notation.reader.syntax import Node, bare, binders, joined, plain
from derivations.trusted.notation.spellings import ADJECTIVES, CLOSERS, KEYWORDS, RELATIONS, SYNONYMS
from derivations.trusted.notation.tokens import closing

_BIG = {"∑", "∏", "max", "min", "sup", "inf"}
_OPENING = {*CLOSERS, "∑", "∏", "√", "frac", "binom", "𝟙", "ℝ", "ℤ", "ℕ"}
_RANGES = {*RELATIONS, "∈", "⊆", ":"}
_HEADS = {"name", "sub", "call", "prime", "either", "form", "operator"}
_TYPES = {
    ("subsets", "of"): "Set",
    ("probability", "measures", "on"): "Measure",
    ("σ", "-", "algebras", "on"): "Events",
}


class Arithmetic(Cursor):
    def formula(self) -> Node:
        raise NotImplementedError

    def listed(self) -> list[Node]:
        items = [self.formula()]
        while self.take(","):
            items.append(self.formula())
        return items

    def hole(self, level: str) -> Node:
        if level == "events":  # P(A, B) is the probability of both
            events = self.listed()
            return joined("∧", *events) if events[1:] else events[0]
        return self.formula() if level == "formula" else self.sum() if level == "sum" else self.factor()

    def is_prose(self, token: Token) -> bool:
        text, words = token.text, self.vocabulary
        if token.kind != "word" or text in self.known:
            return False
        begins = text in words.prefix or text in words.operators or text in SYNONYMS or text in (*_BIG, "lim")
        called = self.tokens[self.at + 1].text in (*CLOSERS, "_", "^") or text in words.functions or text in SYNONYMS
        return (text in KEYWORDS or text in ADJECTIVES or text in words.words) and not (begins and called)

    def starts_factor(self) -> bool:
        token = self.next
        if token.kind == "sign":
            return token.text in _OPENING or token.text in self.vocabulary.prefix
        if (
            token.text == "a"
            and (after := self.tokens[self.at + 1].text) in (*ADJECTIVES, "set")
            and after not in self.known
        ):
            return False
        return token.kind != "end" and token.text not in ("if", "with") and not self.is_prose(token)

    def sum(self) -> Node:
        return self.once("sum", self._sum)

    def _sum(self) -> Node:
        terms, signs = [self.product()], []
        while sign := self.take("+", "-"):
            if sign.text == "-" and self.is_prose(self.next):  # a hyphen, as in F-measurable
                self.at -= 1
                break
            signs.append(sign.text)
            terms.append(self.product())
        return joined("sum", *terms, data=signs) if signs else terms[0]

    def product(self) -> Node:
        factors, signs = [self.factor()], list[str]()
        while (sign := self.take("·", "×", "/", "@")) or self.starts_factor():
            first = self.next
            factor = self.factor()
            if sign is None:
                self.check_side_by_side(factors, signs, factor, first)
            signs.append(sign.text if sign else " ")
            factors.append(Node("single", (factor,), factor.place, "/") if signs[-1] == "/" else factor)
        for factor in factors if signs else ():
            if factor.kind == "group" and factor.data == "" and factor.args[0].kind == "sum":
                raise ambiguous(factor.place, "brackets that can be seen", "no braces")
        return joined("product", *factors, data=signs) if signs else factors[0]

    def check_side_by_side(self, factors: list[Node], signs: list[str], factor: Node, first: Token) -> None:
        last, right = factors[-1], factor.place.written
        if signs[-1:] == ["/"]:
            top, bottom = factors[0].place.to(factors[-2].place).written, last.place.written
            raise ambiguous(factors[0].place.to(factor.place), f"({top}/{bottom}) {right}", f"{top}/({bottom} {right})")
        left = last.args[0] if last.kind == "neg" else last
        if first.kind == "number" and (factor.kind == "number" or left.kind == "number"):
            raise NotationError("expected an operator, such as * or +, before this number", first.place)
        if left.kind == "number" and factor.kind == "frac" and all(bare(arg).kind == "number" for arg in factor.args):
            whole = last.place.written
            raise ambiguous(last.place.to(factor.place), f"{whole} + {right}", f"{whole} \\cdot {right}")
        if left.kind == "root" and left.args[0].kind == "single" and not first.spaced:
            under = left.args[0].place.written
            raise ambiguous(left.place.to(factor.place), f"√({under} {right})", f"√({under}) {right}")

    def factor(self) -> Node:
        return self.once("factor", self._factor)

    def _factor(self) -> Node:
        if sign := self.take("-", "+"):
            inner = self.factor()
            return self.node("neg", sign, inner) if sign.text == "-" else inner
        node = self.primary()
        for _ in range(MAX_NESTING):
            longer = self.postfix(node)
            if longer is None:
                return node
            node = longer
        raise TooDeepError(f"a formula may be nested at most {MAX_NESTING} deep", self.next.place)

    def script(self) -> list[Node]:
        self.expect("{")
        first = self.next
        for mark in ("> 0", "≥ 0", "≥ 1", "+ +"):
            if self.phrase(*mark.split(), "}"):
                return [self.node("sign", first, data=replace(first, text=mark.replace(" ", "")))]
        if self.take("⊤", "+", "-", "∞", "max", "min", "op") and self.next.text == "}":
            items = [self.node("name" if first.text.isalpha() else "sign", first, data=first)]
        else:
            self.at -= first is not self.next
            items = self.listed()
        self.expect("}")
        return items

    def postfix(self, node: Node) -> Node | None:
        token = self.next
        if token.text in self.vocabulary.postfix:
            found, end = self.longest(self.vocabulary.postfix[token.text], node)
            if found:
                self.at = end
                return self.node("either", node, *found)
        if token.text in ("^", "!") and node.kind == ("power" if token.text == "^" else "factorial"):
            readings = ("(x^y)^z", "x^(y^z)") if token.text == "^" else ("(n!)!", "the double factorial as a product")
            raise ambiguous(node.place.to(token.place), *readings)
        if token.text in ("^", "!") and node.kind == "root" and node.args[0].kind == "single":
            raise ambiguous(node.place.to(token.place), "√(x^2)", "(√x)^2")
        if self.take("^"):
            exponent, *more = self.script()
            if more:
                raise NotationError("expected one exponent", more[0].place)
            return self.node("power", node, node, exponent)
        if self.take("!", "′"):
            return self.node("factorial" if token.text == "!" else "prime", node, node)
        if token.text == "_" and node.kind == "power":  # LaTeX sets x^2_i as it sets x_i^2
            if plain(node.args[0]).kind == "sub":
                raise NotationError("this is a second subscript; put an exponent that has one in braces", token.place)
            self.at += 1
            return self.node("power", node, self.node("sub", node, node.args[0], *self.script()), node.args[1])
        return self.applied(node)

    def applied(self, node: Node) -> Node | None:
        """A subscript, or a bracket that holds arguments or a factor; only types tell which."""
        token = self.next
        if self.take("_"):
            return self.node("sub", node, node, *self.script())
        head = node.kind in _HEADS or (node.kind == "group" and node.args[0].kind not in ("sum", "product", "number"))
        if (token.text == "(" and head) or (token.text == "[" and not token.spaced and node.kind != "number"):
            inside = self.bracketed()
            return self.node("call", node, node, inside, data=token)
        return None

    def primary(self) -> Node:
        """A template if one fits, together with the grammar's own reading of the same tokens."""
        first, start = self.next, self.at
        if first.kind == "word" and first.text not in self.known:
            first.text = SYNONYMS.get(first.text, first.text)
        found, end = self.longest(self.vocabulary.prefix.get(first.text, ()))
        if not found:
            return self.function() or self.atom()
        named = self.vocabulary.operators.get(first.text)
        other = named is not None and all(reading.data.template.op is not named for reading in found)
        node = self.attempt(self.atom) if first.kind != "word" or first.text in self.known or other else None
        while node is not None and self.at < end:
            node = self.attempt(lambda: self.applied(node) if self.next.text != "^" else self.postfix(node))  # type: ignore[arg-type]  # noqa: B023
        found += [node] if node is not None and self.at == end else []
        self.at = end
        doubtful = first.text == "E" or (first.latex and first.text == "log")
        if doubtful and self.next.text == "^" and self.tokens[start + 1].text in ("(", "{"):
            whole = first.place.to(self.tokens[end - 1].place).written
            raise ambiguous(first.place.to(self.next.place), f"({whole})^2", "the power inside the brackets")
        return self.node("either", first, *found)

    def function(self) -> Node | None:
        """A function with a power, a base or no brackets: log^2 x, log_2(x) or det A."""
        first = self.next
        forms = self.vocabulary.functions.get(first.text, [])
        builtin = first.kind == "word" and first.text in SYNONYMS.values() and first.text not in _BIG
        if not (forms or builtin) or first.text in self.known or (first.kind == "name" and first.place.written == "E"):
            return None
        self.at += 1
        base = self.script()[0] if first.text == "log" and self.take("_") else None
        power = self.script()[0] if self.take("^") else None
        if power is not None and power.kind == "neg":
            raise ambiguous(first.place.to(power.place), "the inverse function by its name", "1 over the function")
        if self.next.text in ("(", "[", "{"):
            argument = self.bracketed()
        else:
            argument = self.node("single", self.next, self.factor(), data=first.place.written)
            again = self.next.text in self.vocabulary.functions or self.next.text in _BIG
            after = self.tokens[self.at + 1]  # a constant divides a mean to the same effect inside it and outside
            linear = first.text == "E" and (after.kind == "number" or (after.kind == "name" and after.text.islower()))
            if (self.next.text == "/" and not linear) or (self.starts_factor() and not again):
                name, inner = first.place.written, argument.place.written
                slash = "/" if self.take("/") else " "
                rest = slash + self.factor().place.written
                place = first.place.to(self.tokens[self.at - 1].place)
                raise ambiguous(place, f"{name}({inner}{rest})", f"{name}({inner}){rest}")

        def of(inner: Node) -> Node:
            args = inner.args if inner.kind == "tuple" else (inner,)
            readings = [self.node("form", first, inner, data=form) for form in forms if inner.kind != "tuple"]
            return self.node("either", first, *readings or [self.node("operator", first, *args, data=first.text)])

        node = of(argument) if base is None else self.node("frac", first, of(argument), of(base))
        return node if power is None else self.node("power", first, node, power)

    def atom(self) -> Node:
        first = self.next
        text, after = first.text, self.tokens[self.at + 1]
        if text in CLOSERS:
            return self.bracketed()
        for words, former in _TYPES.items():
            if text == words[0] and self.phrase(*words):
                return self.node("type", first, self.factor(), data=former)
        if text in _BIG and text not in self.known and (after.text == "_" or first.kind == "sign" or self.has_range()):
            return self.big()
        keyword = first.kind == "word" and text in ("if", "then", "else", "where", "with") and text not in self.known
        if first.kind == "end" or keyword or (first.kind == "sign" and text not in (*_OPENING, "∞", "⊤")):
            self.fail("a number, a name or a bracket")
        self.at += 1
        indicator = text == "𝟙" or (text in ("1", "I") and after.text == "{" and after.place.written != "{")
        if indicator or (text == "1" and after.text == "{" and not first.latex):
            return self.node("indicator", first, self.script()[0] if self.take("_") else self.bracketed())
        if first.kind == "number":
            if re.match("0[0-9]", text):
                raise NotationError("write a number with no leading zero and no separator of thousands", first.place)
            return self.node("number", first, data=Fraction(text))
        if text in ("frac", "binom") and first.kind == "sign":
            parts = self.bracketed(), self.bracketed()
            return self.node("frac" if text == "frac" else "operator", first, *parts, data="binomial")
        if text == "√":
            return self.root(first)
        if first.kind == "sign" or text == "Bool":
            return self.node("sign", first, data=first)
        named = first.kind == "word" and (text in self.vocabulary.operators or text in _BIG) and text not in self.known
        if first.kind == "operator" or (named and after.text in ("(", "{", "[")):
            inside = (
                self.bracketed()
                if after.text in ("(", "{", "[") and not (first.kind == "operator" and after.spaced)
                else self.node("tuple", first)
            )
            return self.node("operator", first, *(inside.args if inside.kind == "tuple" else [inside]), data=text)
        return self.node("name", first, data=first)

    def has_range(self) -> bool:
        """Whether the bracket after max holds the range of an index, and not a list of numbers."""
        inside = self.tokens[self.at + 1 : closing(self.tokens, self.at + 1)]
        return bool(inside) and inside[0].text == "[" and any(token.text in _RANGES for token in inside)

    def root(self, first: Token) -> Node:
        degree = [self.bracketed()] if self.next.text == "[" and first.place.written != "√" else []
        if self.next.text in ("(", "{"):
            return self.node("root", first, self.bracketed(), *degree)
        under = self.once("root", self.primary)
        while (self.next.text == "_" or not self.next.spaced) and (
            longer := self.postfix(under) if self.next.text == "′" else self.applied(under)
        ):
            under = longer
        return self.node("root", first, Node("single", (under,), under.place, "√"))

    def big(self) -> Node:
        """A sum, product, supremum or infimum, which takes in the factors to its right."""
        first = self.next
        self.at += 1
        high = self.script()[0] if self.take("^") else None
        if not self.take("_") and self.next.text not in ("[", "("):
            self.fail("the index and its limits, as in sum_{i=1}^n a_i")
        closer = CLOSERS[self.expect("{", "[", "(").text]
        items = self.listed()
        conditions = self.listed() if self.take(":") else []
        self.expect(closer)
        high = high or (self.script()[0] if self.take("^") else None)
        if high is not None:
            last = plain(items[-1])
            if last.kind != "chain" or last.data != ["="] or conditions:
                raise NotationError("expected the index and its first value, as in i = 1", last.place)
            items[-1] = joined("in", last.args[0], joined("span", last.args[1], high))
        *outer, inner = binders(items)
        inner = joined("binder", *inner.args, *conditions)
        body = self.once("body", self.product)
        return self.node("bind", first, *outer, inner, body, data=first.text)

    def bracketed(self) -> Node:
        raise NotImplementedError
