"""Run the audit, then have cvc5 confirm every query that z3 closed, from the same SMT-LIB text."""

import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cvc5

from derivations.audit.auditing import audit_paper
from derivations.audit.gathering import Settings
from derivations.audit.workers import cores, run
from derivations.paper import PAPER
from derivations.trusted.kernel.solver import OBSERVERS

SECONDS = 10
STRATEGIES = ({}, {"nl-cov": "true", "nl-ext": "none"}, {"nl-cov": "true", "nl-ext": "full", "nl-ext-tplanes": "true"})


def answer(query: str, options: dict[str, str]) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in options.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, query, "query")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    return output.strip()


def closed_queries() -> list[str]:
    """Each process of the audit writes its queries to a file of its own."""
    with TemporaryDirectory() as folder:

        def record(query: str) -> None:
            with Path(folder, str(os.getpid())).open("a") as file:
                print(query, file=file)

        OBSERVERS.append(record)
        audit_paper(PAPER, sys.argv[1:], Settings(jobs=cores()))
        return [query for file in Path(folder).iterdir() for query in file.read_text().splitlines()]


def unconfirmed(queries: list[str]) -> list[str]:
    """Each strategy gets what the earlier ones left. cvc5 overruns its own limit, so it runs in limited processes."""
    for options in STRATEGIES:
        tasks = [partial(answer, query, options) for query in queries]
        answers = dict(run(tasks, jobs=cores(), seconds=SECONDS))
        if denied := [query for index, query in enumerate(queries) if answers[index] == "sat"]:
            return denied
        queries = [query for index, query in enumerate(queries) if answers[index] != "unsat"]
    return queries


def main() -> int:
    queries = closed_queries()
    left = unconfirmed(queries)
    for query in left:
        print(f"cvc5 does not confirm: {query}")
    print(f"cvc5 confirms {len(queries) - len(left)} of the {len(queries)} queries that z3 closed")
    return int(bool(left) or not queries)


if __name__ == "__main__":
    sys.exit(main())
