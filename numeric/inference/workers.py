"""Independent jobs on local threads or on a Dask cluster, with the results in the order of the jobs."""

import math
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from .._core.input import as_real
from .._core.progress import count_text
from .._core.threads import Job, Outcome, as_threads, in_threads, one_blas_thread
from .._errors import TooManyModelsError

if TYPE_CHECKING:
    from distributed import Client, Future


def _identity(value: Job) -> Job:
    return value


def _apply(work: Callable[[Job], Outcome], job: Job) -> Outcome:
    with one_blas_thread():
        return work(job)


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.3g} seconds"


class Workers:
    """Where jobs run. A job uses one thread of BLAS wherever it runs, so its rounding is the same everywhere."""

    def __init__(self, threads: int | None, client: "Client | None") -> None:
        if client is not None and not (hasattr(client, "submit") and hasattr(client, "nthreads")):
            raise ValueError(f"client must be a dask.distributed.Client, not {client!r:.60}")
        if client is not None and threads is not None:
            raise ValueError("give threads or client, not both")
        self.client = client
        self.count = as_threads(threads) if client is None else max(1, sum(client.nthreads().values()))

    def refuse_slow(self, job: str, models: int, seconds_each: float, max_seconds: float | None) -> None:
        """Refuse at once a job whose estimated time is above the limit."""
        limit = math.inf if max_seconds is None else as_real(max_seconds, "max_seconds", 0)
        seconds = min(models, 10**300) * seconds_each / self.count
        if seconds > limit:
            raise TooManyModelsError(
                f"{job} would visit {count_text(models)} models, in an estimated {_duration(seconds)} on "
                f"{self.count} thread{'s' * (self.count > 1)}; lower k, use a cluster, or raise max_seconds"
            )

    def map(self, work: Callable[[Job], Outcome], jobs: Iterable[Job]) -> Iterator[Outcome]:
        """`map`, with only a few jobs in flight."""
        with one_blas_thread():
            yield from in_threads(work, jobs, self.count) if self.client is None else self._on_cluster(work, jobs)

    def _on_cluster(self, work: Callable[[Job], Outcome], jobs: Iterable[Job]) -> Iterator[Outcome]:
        assert self.client is not None
        # Scattered data dies with its worker. As a task, the scheduler keeps it and can send it again.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = self.client.submit(_identity, work, pure=False)
        running: deque[Future] = deque()
        try:
            for job in jobs:
                running.append(self.client.submit(_apply, shared, job, pure=False))
                if len(running) > 8 * self.count:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            self.client.cancel([*running, shared])
