"""The interpreter of terms, and the rigorous numbers on which every certificate rests."""

from derivations.trusted.evaluate import calculus, forms  # noqa: F401  (it fills the interpreter's table)
