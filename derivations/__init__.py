"""A verified derivation checker. Names load on first use, so importing this package costs nothing."""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from derivations.api import chain, check, statement
    from derivations.audit.errata import erratum
    from derivations.audit.papers import Paper
    from derivations.audit.ties import tie
    from derivations.report.result import Result
    from derivations.tactics import Setting, cited, lemma, refutation, theorem
    from derivations.terms.to_sympy import to_sympy
    from derivations.trusted.notation.printing import latex, text
    from derivations.trusted.terms.core import TermError

_HOMES = {
    "api": ("chain", "check", "statement"),
    "audit.errata": ("erratum",),
    "audit.papers": ("Paper",),
    "audit.ties": ("tie",),
    "report.result": ("Result",),
    "tactics": ("Setting", "cited", "lemma", "refutation", "theorem"),
    "trusted.terms.core": ("TermError",),
    "trusted.notation.printing": ("latex", "text"),
    "terms.to_sympy": ("to_sympy",),
}
__all__ = [
    "Paper",
    "Result",
    "Setting",
    "TermError",
    "chain",
    "check",
    "cited",
    "erratum",
    "latex",
    "lemma",
    "refutation",
    "statement",
    "text",
    "theorem",
    "tie",
    "to_sympy",
]


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
