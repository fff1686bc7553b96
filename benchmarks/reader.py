"""How fast formulas are read: python benchmarks/reader.py

Times are processor time, the least of several runs. If Lark is installed, its Earley parser is timed beside the reader
on a grammar of arithmetic alone. (Its faster LALR parser cannot tell whether a bar opens or closes.)
"""

import importlib.util
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from derivations.tactics import inputs

FORMULAS = [
    ("x/y + y/x >= 2", ["x > 0", "y > 0"]),
    (r"\frac{1}{1-x} \le 1 + 2x", [r"0 \le x < 1"]),
    (r"\left(\sum_{i=1}^n a_i b_i\right)^2 \le \sum_{i=1}^n a_i^2 \sum_{i=1}^n b_i^2", [r"n \in \mathbb{N}"]),
    (r"(X^\top X)^{-1} X^\top X b = b", [r"X \in \mathbb{R}^{n \times p}", r"b \in \mathbb{R}^p"]),
    (r"\mathbb{P}(|X - \mu| \ge t) \le \operatorname{Var}(X)/t^2", [r"\mu = \mathbb{E}[X]", "t > 0"]),
]
ARITHMETIC = r"""
start: sum "<=" sum
sum: product (("+" | "-") product)*
product: power (("*" | "/")? power)*
power: atom ("^" atom)?
atom: /[0-9]+/ | /[a-z]/ | "(" sum ")" | "|" sum "|"
%ignore " "
"""


def seconds(job: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = time.process_time()
        job()
        return time.process_time() - start

    return min(once() for _ in range(runs))


def long_formula(terms: int) -> str:
    """A sum of sums, so that its depth stays within the limit."""
    parts = [f"|x - {k}| (y + {k})^2/(1 + |z|)" for k in range(terms)]
    return " + ".join(f"({' + '.join(parts[at : at + 20])})" for at in range(0, terms, 20)) + " <= 1"


def in_a_shell(claim: str, *assuming: str) -> float:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = spent()
    command = [sys.executable, "-m", "derivations", "check", "--claim", claim, "--assuming", *assuming]
    subprocess.run(command, check=False, capture_output=True)
    return spent() - start


def main() -> None:
    print("One claim with its hypotheses")
    for claim, assuming in FORMULAS:
        print(f"{1000 * seconds(partial(inputs.read, [claim], assuming), 20):8.2f} ms  {claim}")
    earley = None
    if importlib.util.find_spec("lark"):
        earley = importlib.import_module("lark").Lark(ARITHMETIC, parser="earley", lexer="basic")
    print("\nCharacters   reader, ms   µs each   Lark's Earley parser, ms")
    for terms in (2, 20, 200, 1400):
        text = long_formula(terms)
        ours = seconds(partial(inputs.read, [text], []), 3)
        theirs = f"{1000 * seconds(partial(earley.parse, text), 1):.0f}" if earley and terms <= 200 else "-"
        print(f"{len(text):10,} {1000 * ours:12.1f} {1e6 * ours / len(text):9.1f} {theirs:>12}")
    print("\nFrom a shell, to the verdict")
    for claim, assuming in FORMULAS[:2]:
        print(f"{min(in_a_shell(claim, *assuming) for _ in range(3)):8.2f} s   {claim}")


if __name__ == "__main__":
    main()
