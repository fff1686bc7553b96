"""A pytest plugin: each claim of a test module, or of a folder that is named, is a test named by its id.

A run with no claims imports nothing beyond this file.
"""

from __future__ import annotations

import ast
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from derivations.audit.papers import Paper
    from derivations.audit.runner import Audit
    from derivations.audit.ties import Tie
    from derivations.tactics.claims import Claim


class ClaimItem(pytest.Item):
    """Passes when the claim's verdict is the one that it expects."""

    def __init__(self, *, claim: Claim, paper: Paper | None = None, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.claim, self.paper = claim, paper

    def runtest(self) -> None:
        from derivations.audit import loading, runner
        from derivations.audit.auditing import audit_paper
        from derivations.audit.gathering import Settings
        from derivations.audit.papers import Collection

        if self.paper is None:
            audit = runner.audit(Collection(loading.with_repairs([self.claim])), Settings())
        else:
            audit = audit_paper(self.paper, [self.claim.id], Settings(), exact=True)
        require_expected(self, audit, self.claim)
        if not all(audit[base].passed for base in audit.base) or audit.errors:
            from derivations.report.terminal import failures

            pytest.fail("\n\n".join(failures(audit, audit.claims)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(self.claim.file), self.claim.line - 1, self.name


class TieItem(pytest.Item):
    """Passes when a term and the function that is tied to it agree."""

    def __init__(self, *, tie: Tie, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.tie = tie

    def runtest(self) -> None:
        if fault := self.tie.disagreement():
            pytest.fail(fault, pytrace=False)


class Folder(pytest.File):
    """The paper in a folder. It stands at the first of its files that states a claim."""

    def collect(self) -> Iterator[pytest.Item]:
        from derivations.audit.errors import UnusableInput
        from derivations.audit.papers import load

        try:
            paper = load([str(self.path.parent)])
        except UnusableInput as error:
            raise self.CollectError(str(error)) from None
        ties = paper.ties
        if paper.errors:
            raise self.CollectError("\n".join(paper.errors))
        for claim in paper.claims:
            if not _is_test_file(Path(claim.file)):  # pytest collects those itself
                yield ClaimItem.from_parent(self, name=f"claim[{claim.id}]", claim=claim, paper=paper)
        yield from (TieItem.from_parent(self, name=tie.id, tie=tie) for tie in ties)


def _is_test_file(path: Path) -> bool:
    return path.name.startswith("test_") or path.name.endswith("_test.py") or path.name == "conftest.py"


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Folder | None:
    """A folder is a paper when it is named on the command line."""
    given = parent.config.invocation_params
    named = {(given.dir / str(argument)).resolve() for argument in parent.config.getoption("file_or_dir") or ()}
    if file_path.suffix != ".py" or _is_test_file(file_path) or file_path.parent.resolve() not in named:
        return None
    if b"derivations" not in file_path.read_bytes():
        return None
    from derivations.audit import folders

    own = (path for path in folders.files_in(file_path.parent) if b"derivations" in path.read_bytes())
    first = next((path for path in own if not _is_test_file(path) and folders.states_claims(path)), None)
    return Folder.from_parent(parent, path=file_path) if first == file_path else None


def require_expected(item: pytest.Item, audit: Audit, claim: Claim) -> None:
    """Record a verdict for the summary, and fail the test unless it is the expected one."""
    from derivations.report.terminal import failure

    finding = audit[claim]
    item.user_properties.append(("derivations.verdict", finding.verdict + " with cited results" * bool(finding.cited)))
    if not finding.passed:
        pytest.fail(failure(audit, claim), pytrace=False)


def _taken_whole(module: ModuleType) -> list[ModuleType]:
    """A module, and the user's modules that it imports as modules or with a star, and so on."""
    from derivations.tactics.theories import may_state

    found = [module]
    for current in found:
        nodes = ast.walk(ast.parse(Path(current.__file__).read_bytes())) if current.__file__ else ()
        stars = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"]
        names = [resolve_name("." * node.level + (node.module or ""), current.__package__) for node in stars]
        starred = [sys.modules[name] for name in names if name in sys.modules]
        named = [value for value in vars(current).values() if isinstance(value, ModuleType) and may_state(value)]
        for other in [*starred, *named]:
            ours = other.__name__.partition(".")[0] == "derivations"
            found += (
                [other]
                if other not in found and not ours and str(getattr(other, "__file__", "")).endswith(".py")
                else []
            )
    return found


def _claims_of(module: ModuleType) -> list[Claim]:
    from derivations.tactics.claims import Claim

    stated = [claim for one in _taken_whole(module) if "__theory__" in vars(one) for claim in one.__theory__.claims]
    imported = [one for value in vars(module).values() if type(value) is Claim for one in (*value.links, value)]
    return list(dict.fromkeys(stated + [claim for claim in imported if not claim.module.startswith("derivations.")]))


@pytest.hookimpl(hookwrapper=True)  # `wrapper=True` would crash every project that has pluggy 1.0
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if outcome.excinfo is None:
        outcome.force_result(_with_claims(collector, outcome.get_result()))


def _with_claims(collector: pytest.Collector, report: pytest.CollectReport) -> pytest.CollectReport:
    if type(collector) is not pytest.Module or not report.passed or "derivations.tactics.registry" not in sys.modules:
        return report
    from derivations.audit.loading import repeated_ids

    claims = _claims_of(collector.obj)
    repeated = repeated_ids(claims)
    if repeated:
        return pytest.CollectReport(collector.nodeid, "failed", "\n".join(repeated), [])
    report.result += [ClaimItem.from_parent(collector, name=f"claim[{claim.id}]", claim=claim) for claim in claims]
    return report


def pytest_terminal_summary(terminalreporter: Any) -> None:
    verdicts = Counter(
        value
        for outcome in ("passed", "failed")
        for report in terminalreporter.stats.get(outcome, [])
        for name, value in getattr(report, "user_properties", ())
        if name == "derivations.verdict"
    )
    if verdicts:
        terminalreporter.write_sep("-", "verdicts")
        terminalreporter.write_line(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
