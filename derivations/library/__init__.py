"""Textbook facts, cited results, and general lemmas proved from them.

The automatic rules of the modules imported here apply in every proof. Those of another module apply where it is
imported, directly or not.
"""

# isort: off
import derivations.library.order
import derivations.library.logic
import derivations.library.powers
import derivations.library.sums
import derivations.library.suprema  # noqa: F401
