"""Independent work on a real Dask scheduler with two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexfield import jobs
from tests.support import refused, toy_documents, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    from distributed import Client

    folder = tmp_path_factory.mktemp("dask")
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", folder / "scheduler.json"]

    def start(*arguments):
        with (folder / "log").open("ab") as log:
            return subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *common], cwd=folder, stdout=log, stderr=log
            )

    scheduler = start("scheduler", "--port", "0")
    workers = {name: start("worker", "--name", name, "--nthreads", "1", "--no-nanny") for name in ("one", "two")}
    try:
        with Client(scheduler_file=folder / "scheduler.json", set_as_default=False, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield json.loads((folder / "scheduler.json").read_text())["address"], client, workers
    finally:
        for process in [*workers.values(), scheduler]:
            process.kill()
            process.wait()


def jobs_done(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_periods_of_a_series_come_out_as_they_do_locally(cluster, scratch, tmp_path):
    address, client, _ = cluster
    for period in range(3):
        (tmp_path / f"{period}.txt").write_text("\n\n".join(toy_documents(period)))
    options, before = {"corpus": tmp_path, "dimensions": 10, "neighbours": 8}, jobs_done(client)
    far, near = scratch.load(series="far", cluster=address, **options), scratch.load(series="near", **options)
    assert jobs_done(client) >= before + 3
    assert [space.record.fingerprint for space in far.spaces] == [space.record.fingerprint for space in near.spaces]
    assert scratch.timeline("dog", series="far", top=10, unit="document", cluster=address).change.equals(
        scratch.timeline("dog", series="near", top=10, unit="document").change
    )


def test_fields_of_transfer_come_out_as_they_do_locally(cluster, graph, tmp_path):
    address, client, _ = cluster
    (tmp_path / "study.toml").write_text("[[transfer]]\nfields = 40")
    before = jobs_done(client)
    (step,) = graph.run(tmp_path / "study.toml", out=tmp_path / "out", cluster=address).steps
    assert jobs_done(client) == before + 3
    assert step.result.fields.equals(graph.transfer(fields=40).fields)


def test_classes_of_a_benchmark_come_out_the_same_even_when_a_worker_is_killed(cluster, graph):
    address, client, workers = cluster
    options = {"models": "cent gm svm-linear", "limit": 8}
    expected = graph.classes.benchmark(**options)

    def second_is_busy():
        return any(
            client.run(lambda dask_worker: dask_worker.name == "two" and dask_worker.state.executing_count).values()
        )

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(graph.classes.benchmark, cluster=address, **options)
        wait_for(lambda: running.done() or second_is_busy())
        assert not running.done()
        workers["two"].kill()
        found = running.result(timeout=300)
    assert found.classes.equals(expected.classes)
    assert found.settings == expected.settings


def test_a_scheduler_that_does_not_answer_is_named(graph, monkeypatch):
    monkeypatch.setattr(jobs, "CONNECT_SECONDS", 1)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        assert "No Dask scheduler answers" in refused(
            "transfer", "--cluster", f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        )
