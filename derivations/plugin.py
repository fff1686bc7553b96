"""A pytest plugin: each claim stated in a test module, or imported into one, is a test named by its id.

A run with no claims imports nothing beyond this file.
"""

from __future__ import annotations

import ast
import sys
from collections import Counter
from collections.abc import Generator
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from derivations.audit.runner import Audit
    from derivations.tactics.claims import Claim


class ClaimItem(pytest.Item):
    """Passes when the claim's verdict is the one that it expects."""

    def __init__(self, *, claim: Claim, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.claim = claim

    def runtest(self) -> None:
        from derivations.audit import loading, runner
        from derivations.audit.gathering import Settings
        from derivations.audit.papers import Collection

        audit = runner.audit(Collection(loading.with_repairs([self.claim])), Settings())
        require_expected(self, audit, self.claim)
        if not all(audit[base].passed for base in audit.base) or audit.errors:
            from derivations.report.terminal import failures

            pytest.fail("\n\n".join(failures(audit, audit.claims)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(self.claim.file), self.claim.line - 1, self.name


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
