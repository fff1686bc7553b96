"""The same seed gives the same numbers on threads and on a real Dask cluster, even one that loses a worker."""

import os
import signal

import numpy as np
import pytest

import numeric
from derivations.cli import main
from numeric._core.progress import Progress
from numeric.generators import reg

X, Y = reg(24).sample(100, seed=1)


def numbers(seed=0, **where):
    study = numeric.study(n=[300, 3000], k=2, p=6, repeats=2, seed=seed, **where)
    return np.concatenate(
        [
            numeric.simultaneous_intervals(X, Y, 3, seed=seed, **where).maxima,
            numeric.simultaneous_intervals(X, Y, 1, seed=seed, **where).maxima,
            [numeric.posi_constant(X, 3, seed=seed, **where)],
            np.ravel(list(study.samples.values())),
        ]
    )


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        cluster.get_client() as made,
    ):
        yield made


def test_any_number_of_threads():
    one = numbers(threads=1)
    assert (one == numbers(threads=3)).all()
    assert (one != numbers(seed=1))[np.isfinite(one)].all()


def test_a_cluster(client):
    assert (numbers(client=client) == numbers(threads=1)).all()


def test_an_error_on_a_worker_reaches_the_caller(client):
    with pytest.raises(numeric.SingularModelError, match=r"columns \(0, 3\) are collinear"):
        numeric.simultaneous_intervals(X[:, [0, 1, 2, 0]], Y, 2, client=client)


def test_the_command_on_a_cluster(client, capsys):
    command = ["study", "--no-plot", "-n", "200", "-k", "2", "-p", "4", "--repeats", "2"]
    assert main(command) == 0
    local = capsys.readouterr().out
    assert main([*command, "--scheduler", client.scheduler.address]) == 0
    assert capsys.readouterr().out == local


def test_a_worker_lost_in_mid_run(client, monkeypatch):
    expected = numeric.simultaneous_intervals(X, Y, 6, draws=200, threads=1).maxima
    pids, killed = client.run(os.getpid), []

    def kill_the_holder_of_the_data(meter, models):
        meter.done += models
        if not killed and meter.done > meter.total / 4:
            held = client.who_has()
            holder = next(workers[0] for key, workers in held.items() if "identity" in key and workers)
            killed.append(pids[holder])
            os.kill(pids[holder], signal.SIGTERM)

    monkeypatch.setattr(Progress, "advance", kill_the_holder_of_the_data)
    found = numeric.simultaneous_intervals(X, Y, 6, draws=200, client=client).maxima
    assert len(killed) == 1
    assert killed[0] not in client.run(os.getpid).values()
    assert (found == expected).all()
