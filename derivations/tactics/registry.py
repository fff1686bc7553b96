"""Stating claims. Each one joins the theory of the module in which it is written."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from derivations.tactics import inputs
from derivations.tactics.claims import Claim, Script
from derivations.tactics.theories import caller
from derivations.trusted.evaluate.computable import as_form
from derivations.trusted.statements import Fact

if TYPE_CHECKING:
    from derivations.tactics.proof import Proof

_OPTIONS = list(inspect.signature(Claim).parameters)


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Case = TypeVar("Case", bound=_Named)


def _record(id_: str, script: Callable[..., None] | None, **fields: Any) -> Claim:
    theory, file, line = caller()
    for name in sorted(fields.keys() - _OPTIONS):
        nearest = get_close_matches(name, _OPTIONS, n=1)
        raise TypeError(f"a claim has no option {name!r}" + "".join(f"; did you mean {one!r}?" for one in nearest))
    fields["assuming"], names = inputs.named(fields.get("assuming", ()))
    fields.setdefault("named", names)
    if "translation" not in fields:  # or else it has been read
        given = inputs.read([fields["claim"]], fields["assuming"], fields.get("setting"))
        fields = given.fields(fields) | {"claim": given.claims[0]}
    if script is not None:
        fields.setdefault("title", inspect.getdoc(script) or "")
    claim = Claim(id_, **fields, theory=theory, views={theory: len(theory.claims)}, file=file, line=line)
    theory.claims.append(claim)
    offer_equation(claim)
    return claim


def offer_equation(claim: Claim) -> None:
    """Let the evaluator compute a definition by this claim, if it is marked so. It replaces one of the same id."""
    if claim.use == "computable" and (found := as_form(claim.frozen, claim)):
        place = claim.id, claim.theory
        others = [form for form in found[0].equations if (form.source.id, form.source.theory) != place]
        found[0].equations[:] = [*others, found[1]]


def adopted(trusted: Fact, /, **fields: Any) -> Claim:
    """One of the trusted facts, as a claim that proofs can cite and the automation can `use`."""
    stated = {"claim": trusted.claim, "assuming": trusted.assuming, "constants": trusted.constants}
    source = f"{trusted.source} ({trusted.book})" if trusted.book else trusted.source
    return (cited if trusted.cited else fact)(trusted.id, **stated, source=source, **fields)  # type: ignore[arg-type]


def fact(id_: str, /, *, claim: Any, source: str, **fields: Any) -> Claim:
    """A textbook fact, trusted without proof. `source` gives its usual name."""
    return _record(id_, None, claim=claim, source=source, kind="fact", expect="assumed", **fields)


def cited(id_: str, /, *, claim: Any, source: str, **fields: Any) -> Claim:
    """A research result or a user's own axiom. Whatever uses it shows that it does."""
    return _record(id_, None, claim=claim, source=source, kind="cited", expect="assumed", **fields)


def statement(id_: str, /, *, claim: Any, **fields: Any) -> Claim:
    """A claim with no script: the search may refute it, and the automation may prove it."""
    return _record(id_, None, claim=claim, **fields)


def lemma(*, claim: Any, **fields: Any) -> Callable[[Script], Claim]:
    """Decorate the proof of an auxiliary result, which takes the name of the function."""
    return lambda script: _record(script.__name__, script, claim=claim, kind="lemma", proof=script, **fields)


def lemmas(
    cases: Iterable[Case],
    *,
    claim: Callable[[Case], Any],
    assuming: Callable[[Case], Any] = lambda _: (),
    **fields: Any,
) -> Callable[[Callable[[Proof, Case], None]], dict[Case, Claim]]:
    """Decorate one proof of a lemma for several cases, each with a `name`. The result maps a case to its lemma."""

    def one(script: Callable[[Proof, Case], None], case: Case) -> Claim:
        stated = {"claim": claim(case), "assuming": assuming(case), "proof": lambda proof: script(proof, case)}
        return _record(f"{script.__name__}_{case.name}", script, kind="lemma", **stated, **fields)

    return lambda script: {case: one(script, case) for case in cases}


def evident(id_: str, /, *, claim: Any, by: object = (), **fields: Any) -> Claim:
    """An auxiliary result that follows in one step."""
    stated = _record(id_, None, claim=claim, kind="lemma", **fields)
    stated.proof = lambda proof: proof.conclude(by=by, place=(stated.file, stated.line))
    return stated


def theorem(id_: str, /, *, claim: Any, **fields: Any) -> Callable[[Script], Claim]:
    """Decorate the proof of a claim that gets a verdict."""
    return lambda script: _record(id_, script, claim=claim, proof=script, **fields)


def refutation(id_: str, /, *, claim: Any, **fields: Any) -> Callable[[Script], Claim]:
    """Decorate a script that derives a contradiction from the claim, which it gets as `proof.supposed`."""
    return lambda script: _record(id_, script, claim=claim, refutation=script, expect="refuted", **fields)
