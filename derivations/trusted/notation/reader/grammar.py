"""The grammar of formulas: relations, connectives, quantifiers, and what may stand between brackets."""

from __future__ import annotations

from dataclasses import replace

from derivations.trusted.notation.errors import NotationError, ambiguous
from derivations.trusted.notation.reader.calculus import CalculusGrammar
from derivations.trusted.notation.reader.syntax import (
    Node,
    binders,
    distributed,
    is_free_in,
    is_relation,
    joined,
    plain,
    symbol,
    walk,
)
from derivations.trusted.notation.spellings import ADJECTIVES, CLOSERS, RELATIONS

_FENCED = {"|(": "abs", "‖(": "norm", "⌊": "floor", "⌈": "ceil"}


class Parser(CalculusGrammar):
    def clauses(self) -> list[Node]:
        """A whole text. What follows `where` is a "given", and a formula after a comma is an "aside"."""
        found: list[Node] = []
        given = False
        while True:
            self.take("let", "Let")
            items = [self.formula()]
            while self.tokens[self.at + 1].text not in ("∀", "where", "with") and self.take(","):
                before, comma, after = self.tokens[self.at - 2 : self.at + 1]
                if before.kind == "number" == after.kind and comma.place.end == after.place.start:
                    raise NotationError("write a decimal with a point, and no separator of thousands", comma.place)
                self.take("∧")
                items.append(self.formula())
            ranges: list[Node] = []
            while items[1:] and _is_range(items[-1]):
                ranges.insert(0, items.pop())
            several = sum(symbol(item) is None and item.kind != "span" for item in items) > 1
            items = distributed(items)
            self.take(",")
            if self.take("∀"):
                ranges += self.heads()
                ranges += self.heads() if self.take(":", "with") else []
            for number, item in enumerate(_quantified(binders(ranges), items) if ranges else items):
                found.append(joined("given" if given else "aside", item) if given or (several and number) else item)
            given |= self.next.text in ("where", "with", "if")
            if not self.take(";", "where", "with", "if"):
                break
        if self.next.kind != "end":
            self.fail("an operator, a relation or the end of the formula")
        return found

    def heads(self) -> list[Node]:
        items = [self.relation()]
        while self.take(",", "∧"):
            self.take("∀")
            items.append(self.relation())
        return items

    def formula(self) -> Node:
        return self.once("formula", self._formula)

    def _formula(self) -> Node:
        first = self.next
        if self.take("if"):
            premise = self.connected()
            self.take(",")
            self.expect("then")
            return self.node("⇒", first, premise, self.formula())
        left = self.connected()
        if self.take("↦"):
            points = left.args if left.kind in ("tuple", "group") else (left,)
            return self.node("bind", first, *binders(list(points)), self.formula(), data="↦")
        if self.next.text == "→" and not is_relation(left):
            return self.arrow(left)
        if sign := self.take("⇒", "⇔", "→"):
            right = self.connected()
            if self.next.text in ("⇒", "⇔", "→"):
                raise ambiguous(self.next.place, "a ⇒ (b ⇒ c)", "(a ⇒ b) ∧ (b ⇒ c)")
            return self.node("⇔" if sign.text == "⇔" else "⇒", first, left, right)
        return left

    def connected(self) -> Node:
        parts, signs = [self.negated()], []
        while sign := self.take("∧", "∨"):
            signs.append(sign.text)
            if signs[0] != sign.text:
                raise ambiguous(sign.place, "(a and b) or c", "a and (b or c)")
            parts.append(self.negated())
        if not signs:
            return parts[0]
        if signs[0] == "∧" and plain(parts[-1]).kind == "is" and plain(parts[-1]).place.written.split()[1:2] == ["are"]:
            parts = distributed(parts)
        return joined(signs[0], *parts)

    def negated(self) -> Node:
        first = self.next
        if self.take("¬"):
            return self.node("¬", first, self.once("negated", self.negated))
        if self.take("∀", "∃"):
            return self.quantifier(first.text)
        node = self.relation()
        return self.node("surely", node, node) if self.take("a.s.") else node

    def quantifier(self, sign: str) -> Node:
        """The variables end at a colon. Without one, the last thing in the list is the body."""
        first, start = self.tokens[self.at - 1], self.at
        starts, items = [start], [self.relation()]
        while self.take(",") and self.next.text not in ("∀", "∃", "¬", "if"):
            starts.append(self.at)
            items.append(self.relation())
        if not self.take(":", "with") and self.tokens[self.at - 1].text != "," and self.next.text not in ("∀", "∃"):
            if len(items) == 1:
                self.fail("a colon after the variable")
            self.at = starts[-1]
            items.pop()
            if items[1:] and plain(items[-1]).kind == "chain":
                raise ambiguous(
                    items[-1].place, "a colon before it, if it is asserted", "after it, if it is a condition"
                )
        return self.node("bind", first, *binders(items), self.formula(), data=sign)

    def side(self) -> Node:
        node = self.sum()
        if self.take(".."):
            return self.node("span", node, node, self.sum())
        while sign := self.take("∩", "∪"):
            if node.kind in ("∩", "∪") and node.kind != sign.text:
                raise ambiguous(sign.place, "(A ∩ B) ∪ C", "A ∩ (B ∪ C)")
            node = self.node(sign.text, node, *(node.args if node.kind == sign.text else [node]), self.sum())
        return node

    def relation(self) -> Node:
        left = self.side()
        found, end = self.longest(self.vocabulary.infix.get(self.next.text, ()), left)
        if not found:
            return self.related(left) or left
        own = self.attempt(lambda: self.related(left))
        if own is not None and self.at > end:
            return own
        found += [own] if own is not None and self.at == end else []
        self.at = end
        return self.node("either", left, *found)

    def related(self, left: Node) -> Node | None:
        sides, signs = [left], []
        while sign := self.take(*RELATIONS):
            signs.append(sign.text)
            sides.append(self.side())
        if signs:
            node = joined("chain", *sides, data=signs)
            if self.next.text == "as":
                return self.order(node)
            more = self.described(left) if self.next.text == "is" and symbol(left) else None  # n ≥ 1 is an integer
            return node if more is None else joined("∧", node, more)
        if sign := self.take("⊂"):
            raise ambiguous(sign.place, "⊆", "⊆ and ≠ for a proper subset")
        if sign := self.take("∈", "∉", "⊆"):
            node = self.node("within" if sign.text == "⊆" else "in", left, left, self.side())
            if sign.text == "∉":
                return self.node("¬", left, node)
            more = self.described(left)
            return node if more is None else joined("∧", node, more)
        if self.next.text == ":" and symbol(left):
            return self.attempt(lambda: self.typed(left))
        return self.described(left)

    def typed(self, left: Node) -> Node | None:
        self.expect(":")
        return self.node("typed", left, left, self.arrow(self.product()))

    def arrow(self, sources: Node) -> Node:
        self.expect("→")
        parts = sources.args if sources.kind == "product" and set(sources.data) == {"×"} else (sources,)
        return self.node("type", sources, *parts, self.factor(), data="Fun")

    def described(self, left: Node) -> Node | None:
        """Adjectives, as in `A is a symmetric positive definite matrix` or `n integer`."""
        verb = self.take("is")
        if verb and self.take("¬"):
            return self.node("¬", left, self.adjectives(left) or self.fail("a property, such as symmetric"))
        found = self.adjectives(left)
        return found if found or not verb else self.fail("a property, such as positive, integer or symmetric")

    def adjectives(self, left: Node) -> Node | None:
        start, words, shape = self.at, list[tuple[str, ...]](), list[Node]()
        if self.next.kind in ("sign", "end"):
            return None
        self.take("a", "an")
        if self.next.kind in ("name", "number") and self.tokens[self.at + 1].text == "×":
            shape.append(self.factor())
            self.expect("×")
            shape.append(self.factor())
        phrases = [*self.vocabulary.adjectives, *((word,) for word in ("defined", "finite", "set"))]
        while True:
            joins = bool(words) and self.next.text == "∧" and self.is_prose(self.tokens[self.at + 1])
            self.at += joins
            word = self.next.text
            if phrase := next((one for one in phrases if one[0] == word and self.phrase(*one)), None):
                words.append(phrase)
            elif word in ADJECTIVES and self.take(word):
                words.append((word.replace("matrices", "matrix").removesuffix("s"),))
            else:
                self.at -= joins
                break
        if not words:
            self.at = start
            return None
        node = self.node("is", left, left, *shape, data=words)
        if words == [("defined",)] and self.phrase("∧", "at", "most"):
            return joined("∧", node, self.node("chain", left, left, self.sum(), data=["≤"]))
        return joined("∧", self.node("in", left, left, self.side()), node) if self.take("∈") else node

    def family(self) -> list[Node]:
        """`body : i = 1..n`, as the function and as the set of its points."""
        body = self.formula()
        self.expect(":")
        heads = self.listed()
        if heads[1:]:
            self.fail("one index")
        [first] = binders(heads)
        first = joined("binder", *first.args, *(self.listed() if self.take(":") else []))
        return [self.node("bind", body, first, body, data="family"), self.node("bind", body, first, body, data="range")]

    def bracketed(self) -> Node:
        first = self.expect(*CLOSERS)
        visible = (
            first.text != "{" or not first.latex or first.place.written == "\\{" or "lbrace" in first.place.written
        )
        items = self.listed()
        kind, data = "group" if len(items) == 1 else "tuple", first.text * visible
        if sign := self.take("over", "choose"):
            kind, data, items = "frac" if sign.text == "over" else "operator", "binomial", [*items, self.formula()]
        elif self.next.text == "if":
            kind, items = "cases", self.cases(items)
        elif first.text == "{" and self.take(":", "∣"):
            kind, data, items = "bind", "set", [*binders(items), joined("∧", *self.listed())]
        elif first.text == "(" and self.take(":"):
            bounds = [plain(bound) for bound in self.listed()]
            if (
                len(items) > 1
                or len(bounds) > 2
                or any(bound.kind != "chain" or bound.data != ["≤"] for bound in bounds)
            ):
                raise NotationError("expected the length of a vector, as in (a_j : j ≤ p)", bounds[0].place)
            kind, data, items = "bind", "array", [*(joined("binder", *bound.args) for bound in bounds), *items]
        last = self.expect(CLOSERS[first.text], *[")", "]"] * (first.text in "([" and len(items) == 2))
        if first.text in _FENCED and kind == "group":
            return self.node(_FENCED[first.text], first, *items)
        if first.text not in "([{" or (kind == "tuple" and not visible):
            raise NotationError(f"expected one term between these brackets, not {len(items)}", first.place)
        if kind == "group" and (items[0].kind == "span" or (not visible and symbol(items[0]))):
            return replace(items[0], place=first.place.to(last.place))
        return self.node(kind, first, *items, data=data + last.text if kind == "tuple" else data)

    def cases(self, items: list[Node]) -> list[Node]:
        """Values and conditions in turn. The last value has none if it holds otherwise."""
        if items[1:]:
            self.fail("a closing bracket")
        while self.take("if"):
            self.take("∀")
            if self.take("otherwise", "else"):
                break
            items.append(self.formula())
            if not self.take(",", "else"):
                break
            self.take("else")
            items.append(self.formula())
        return items


def _is_range(item: Node) -> bool:
    """Whether a clause such as `i = 1, ..., n` gives the range of an index in the clauses before it."""
    item = plain(item)
    return item.kind == "chain" and item.data == ["="] and item.args[1].kind == "span"


def _quantified(bound: list[Node], items: list[Node]) -> list[Node]:
    names = [symbol(binder.args[0]) for binder in bound]
    found = []
    for item in items:
        if any(part.kind == "bind" and part.data == "∃" for part in walk(item)):
            raise ambiguous(bound[0].place, "∀ x: ∃ y: …", "∃ y: ∀ x: …")
        wanted = len(items) == 1 or any(is_free_in(item, name) for name in names)
        found.append(Node("bind", (*bound, item), item.place.to(bound[-1].place), "∀") if wanted else item)
    return found
