"""What a text may name: its variables, the operators, and the standing notation of a section."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property

from derivations.trusted.notation.errors import NotationError
from derivations.trusted.notation.lexer import Token
from derivations.trusted.notation.names import spelled
from derivations.trusted.notation.templates import Template, rendered, vocabulary
from derivations.trusted.notation.tokens import tokenised
from derivations.trusted.terms.core import TYPE, VAR, Measure, Operator, Term, Var, free_variables

OMEGA = Var("Omega", TYPE)
OUTCOME = Var("omega", OMEGA)
MEASURE = Var("P", Measure(OMEGA))
"""The probability space that E and P refer to. Within them a random variable X stands for X(ω)."""


@cache
def symbol_of(written: str) -> str:
    """One spelling for all the ways to write a name: `beta_hat_n`, `β̂ₙ` and `\\hat\\beta_n` have the same."""
    with suppress(NotationError):
        return "".join(token.text for token in tokenised(written))
    return written


def abbreviation(written: str, term: Term) -> Template:
    """A symbol for a term. Each variable of the term that the symbol shows, as n in S_n, becomes its argument."""
    free = {symbol_of(spelled(str(variable.data))): variable for variable in term.free}
    first, *rest = tokenised(written) or [None]
    if first is None or first.kind == "number":
        raise NotationError(f"an abbreviation needs a symbol, such as S_n, and not {written!r}")
    params = list(dict.fromkeys(free[token.text] for token in rest if token.text in free))
    tokens = [first] + [
        Token(f"#{params.index(free[token.text]) + 1}", "hole", token.place, token.spaced) if token.text in free else token
        for token in rest
    ]
    return Template(rendered(tokens, latex=False), rendered(tokens, latex=True), None, tuple(params), term)


class Standing:
    """The variables, hypotheses and abbreviations that a section takes as standing."""

    def __init__(
        self,
        name: str = "",
        variables: Iterable[Term] = (),
        assuming: Iterable[Term] = (),
        abbreviations: Mapping[str, Term] | None = None,
    ) -> None:
        self.name, self.assuming, self.abbreviations = name, tuple(assuming), dict(abbreviations or {})
        found = free_variables(*variables, *self.assuming, *self.abbreviations.values())
        self.variables = tuple(variable for variable in found if variable is not OUTCOME)

    @cached_property
    def templates(self) -> tuple[Template, ...]:
        return tuple(abbreviation(written, term) for written, term in self.abbreviations.items())

    @cached_property
    def symbols(self) -> dict[str, Term]:
        return symbols(self.variables)

    @cached_property
    def own(self) -> dict[str, Term]:
        """What an argument stands for when it is left out, by the symbol of the operator's parameter."""
        return {"P": MEASURE} | self.symbols | vocabulary((), self.templates).constants

    def value_of(self, param: Term) -> Term | None:
        return self.own.get(symbol_of(spelled(str(param.data))))

    def __repr__(self) -> str:
        return self.name


NO_SETTING = Standing()


def symbols(variables: Iterable[Term]) -> dict[str, Term]:
    return {symbol_of(spelled(x.data)): x for x in variables if x.op is VAR and type(x.data) is str}


class Scope:
    """All that a text may name. Reading adds to `names` the variables that the text brings in."""

    def __init__(
        self, operators: Iterable[Operator], variables: Mapping[str, Term] | None = None, setting: Standing | None = None
    ) -> None:
        self.setting = setting or NO_SETTING
        self.vocabulary = vocabulary(tuple(operators), self.setting.templates)
        self.names = self.setting.symbols | self.vocabulary.constants | dict(variables or {})
        self.doubtful: set[str] = set()  # names that may be functions: nothing shows that they are numbers
