"""The only code that can make a theorem. The whole interface is in rules.py."""

from derivations.trusted.kernel.errors import KernelError
from derivations.trusted.kernel.rules import (
    Axiom,
    Theorem,
    arithmetic,
    assume,
    axiom,
    congruence,
    conjoin,
    conjunct,
    discharge,
    extensionality,
    generalise,
    instantiate,
    interval,
    modus_ponens,
    ring,
    specialise,
    unfold,
)

__all__ = [
    "Axiom",
    "KernelError",
    "Theorem",
    "arithmetic",
    "assume",
    "axiom",
    "congruence",
    "conjoin",
    "conjunct",
    "discharge",
    "extensionality",
    "generalise",
    "instantiate",
    "interval",
    "modus_ponens",
    "ring",
    "specialise",
    "unfold",
]
