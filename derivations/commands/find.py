"""derivations find: the lemmas and facts of the library that fit some words or the shape of a formula."""

from __future__ import annotations

import argparse
import textwrap

from derivations.audit.errors import UnusableInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help="words, or a formula such as 'log(t) <= t - 1'")


def run(args: argparse.Namespace) -> int:
    from derivations.report import lemma_search, terminal
    from derivations.trusted.terms.core import TermError

    query = " ".join(args.query)
    try:
        found = lemma_search.find(query)
    except TermError as error:
        raise UnusableInput(str(error)) from None
    for claim in found:
        print(f"from {claim.module} import {claim.id}")
        lines = [" ".join((claim.title or claim.source).split()), *terminal.statement(claim)]
        print(textwrap.indent("\n".join(filter(None, lines)), "    "), end="\n\n")
    if not found:
        print(f"Nothing in the library fits {query!r}.")
    return 0 if found else 1
