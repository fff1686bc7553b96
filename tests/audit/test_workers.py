"""A task that crashes, hangs or fills the memory ends in a message, and the others still finish."""

import os
import time
from functools import partial

import pytest

from derivations.audit import workers

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="tasks are isolated only where there is fork")


def outcomes(*tasks, jobs=2, seconds=20):
    found = dict(workers.run(tasks, jobs=jobs, seconds=seconds))
    return [getattr(found[index], "reason", found[index]) for index in range(len(tasks))]


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_each_task_runs_once(jobs):
    tasks = [partial(pow, number, 2) for number in range(23)]
    assert sorted(workers.run(tasks, jobs=jobs, seconds=20)) == [(number, number**2) for number in range(23)]


def test_two_jobs_use_two_processes():
    assert len(set(outcomes(os.getpid, os.getpid)) - {os.getpid()}) == 2


def test_an_exception_and_a_dead_process_lose_nothing_else():
    divided, ended, fine = outcomes(lambda: 1 / 0, lambda: os._exit(3), lambda: "fine", jobs=1)
    assert "ZeroDivisionError" in divided
    assert (ended, fine) == ("its process ended (status 3)", "fine")


@pytest.mark.parametrize("stuck", [lambda: sum(range(10**12)), lambda: time.sleep(1000)], ids=["computing", "waiting"])
def test_a_stuck_task_is_stopped(stuck):
    assert outcomes(stuck, lambda: "fine", jobs=1, seconds=0.15) == ["stopped at the time limit of 0.15 s", "fine"]


@pytest.mark.skipif(not os.path.exists("/proc/self/statm"), reason="memory is limited only on Linux")
def test_a_greedy_task_is_stopped():
    assert outcomes(lambda: len(bytes(2 * workers.MEMORY)), lambda: 1) == ["stopped at the memory limit of 3 GB", 1]
