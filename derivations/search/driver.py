"""Running a search as a Hypothesis test: seeded, silent, and leaving no files behind."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

Choose = Callable[[int, int], int]


class _Found(Exception):
    """The test of a search fails when the search succeeds."""


class Enough(BaseException):
    """Raised by a search to end it at once. Hypothesis lets it pass, as it does an interrupt."""


@contextmanager
def _scratch_home() -> Iterator[None]:
    from hypothesis.configuration import set_hypothesis_home_dir

    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)  # back to its default


def minimise(succeeds: Callable[[Choose], bool], *, examples: int, seed: int) -> None:
    """Look for choices on which `succeeds` is true, and shrink them. It keeps its own record of what it sees."""
    import hypothesis
    from hypothesis import strategies

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        report_multiple_bugs=False,
    )
    @hypothesis.given(strategies.data())
    def test(data: strategies.DataObject) -> None:
        if succeeds(lambda low, high: data.draw(strategies.integers(low, high))):
            raise _Found

    endings = hypothesis.errors.Unsatisfiable, hypothesis.errors.Flaky  # it may call a search that was cut short flaky
    with _scratch_home(), suppress(_Found, Enough, *endings):
        test()
