"""A pytest plugin that lists, in the file $SKIPS, the tests and modules that were skipped for want of a package."""

import os
from pathlib import Path
from typing import Any


def pytest_terminal_summary(terminalreporter: Any) -> None:
    if hasattr(terminalreporter.config, "workerinput"):  # the process that started this one has every report
        return
    skipped = terminalreporter.stats.get("skipped", [])
    wanting = [report.nodeid for report in skipped if "could not import" in str(report.longrepr)]
    Path(os.environ["SKIPS"]).write_text("".join(f"{name}\n" for name in wanting), encoding="utf-8")
