"""Reading a claim that is written in SymPy.

`translation` is the way in. It has `hypotheses` say which indices a hypothesis is about, `expressions` turn each part
into a term in its `scope`, and `symbols` give the variables and what was declared of them.
"""

from derivations.trusted.from_sympy import calculus, matrices  # noqa: F401 (they add rules to `expressions`)
