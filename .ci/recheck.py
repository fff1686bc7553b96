"""Run the audit, then have cvc5 confirm every query that z3 closed, from the same SMT-LIB text."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import cvc5

from derivations.audit.verdict import Settings
from derivations.audit.workers import cores
from derivations.kernel.solver import OBSERVERS
from derivations.paper.auditing import audit_paper

STRATEGIES = ({}, {"nl-cov": "true", "nl-ext": "none"}, {"nl-cov": "true", "nl-ext": "full", "nl-ext-tplanes": "true"})


def answer(query: str, options: dict[str, str]) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in {"tlimit-per": "30000", **options}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, query, "query")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    return output.strip()


def verdict(query: str) -> str:
    answers = (answer(query, options) for options in STRATEGIES)
    return next((found for found in answers if found in ("sat", "unsat")), "unknown")


def closed_queries() -> list[str]:
    """Each process of the audit writes its queries to a file of its own."""
    with TemporaryDirectory() as folder:

        def record(query: str) -> None:
            with Path(folder, str(os.getpid())).open("a") as file:
                print(query, file=file)

        OBSERVERS.append(record)
        audit_paper(sys.argv[1:], Settings(jobs=cores()))
        return [query for file in Path(folder).iterdir() for query in file.read_text().splitlines()]


def main() -> int:
    queries = closed_queries()
    with ProcessPoolExecutor() as pool:
        verdicts = list(pool.map(verdict, queries, chunksize=100))
    for query, found in zip(queries, verdicts, strict=True):
        if found != "unsat":
            print(f"cvc5 says {found}: {query}")
    print(f"cvc5 confirms {verdicts.count('unsat')} of the {len(queries)} queries that z3 closed")
    return int(set(verdicts) != {"unsat"})


if __name__ == "__main__":
    sys.exit(main())
