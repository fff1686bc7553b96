"""Which automatic rules a proof may use: the earlier ones of its module, of the base library and of its imports.

So a proof does not depend on what else happens to be loaded, and automatic rules cannot form a cycle.
"""

from __future__ import annotations

import linecache
import re
import sys
from functools import cache
from itertools import takewhile

from derivations.tactics.claims import Claim
from derivations.tactics.registry import CLAIMS

_BASE = "derivations.library"
_IMPORT = re.compile(r"^(?:from|import) ([\w.]+)", re.MULTILINE)


@cache
def _imported(module: str) -> frozenset[str]:
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return frozenset(_IMPORT.findall("".join(linecache.getlines(file))))


def _reached(module: str, stating: set[str]) -> set[str]:
    found, waiting = set(), [module, _BASE]
    while waiting:
        current = waiting.pop()
        if current not in found:
            found.add(current)
            followed = current == module or current in stating or current.startswith("derivations.")
            waiting.extend(_imported(current) if followed else ())
    return found


def visible(claim: Claim) -> tuple[Claim, ...]:
    earlier = [other for other in takewhile(lambda other: other is not claim, CLAIMS) if other.use]
    if not claim.module.startswith("derivations."):  # a user's file may be imported before the library is
        earlier += [other for other in CLAIMS if other.use and other.module.startswith(_BASE) and other not in earlier]
    modules = _reached(claim.module, {other.module for other in earlier})
    found = [other for other in earlier if other.use in ("auto", "monotone") and other.module in modules]
    return tuple(sorted(found, key=lambda other: other.module))
