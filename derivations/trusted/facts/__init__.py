"""Everything that is believed without proof: textbook facts and cited results, with the definitions that they mention.

Each module is a list of `Fact`s on one topic. The library adopts them, so that proofs can cite them.
"""

from derivations.trusted.facts import (
    analysis,
    calculus,
    conditioning,
    covering,
    determinants,
    laws,
    linear_algebra,
    measure,
    numbers,
    products,
)
from derivations.trusted.statements import Fact

TOPICS = (numbers, products, linear_algebra, determinants, analysis, calculus, covering, measure, laws, conditioning)
FACTS = tuple(dict.fromkeys(value for topic in TOPICS for value in vars(topic).values() if isinstance(value, Fact)))
BELIEVED = frozenset(fact.holds for fact in FACTS)
"""The formulas that a verdict may rest on."""
