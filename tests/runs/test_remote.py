"""A real Dask scheduler and two worker processes, on loopback."""

import pytest
from distributed import Client

import moduscape
from moduscape.analysis.knowledge import Knowledge
from moduscape.core.errors import SettingsError
from moduscape.runs import remote
from moduscape.runs.run import Request
from moduscape.studies.batch import Batch
from moduscape.studies.sweeps import sweep_entries
from tests.builders import planted
from tests.dask_cluster import dask_cluster
from tests.waiting import wait_until

DATASET = planted(inside=0.5, between=0.1)
VARY = {"resolution": [0.2, 0.4, 0.6, 0.8, 1, 1.5, 2, 3]}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("dask")) as started:
        yield started


@pytest.fixture(scope="module")
def local_rows():
    return moduscape.sweep(DATASET, "leiden", VARY, seeds=4).to_frame().drop(columns="seconds")


def test_the_same_rows_as_locally_with_the_data_moved_once(cluster, local_rows):
    address, _ = cluster
    with Client(address, set_as_default=False) as client:
        # It drops the copy of a worker that is idle for a moment, as on a busy machine.
        client.amm.stop()
        swept = moduscape.sweep(DATASET, "leiden", VARY, seeds=4, scheduler=address)
        assert swept.to_frame().drop(columns="seconds").equals(local_rows)
        logs = client.run(lambda dask_worker: list(dask_worker.transfer_incoming_log))
    assert sum(len(log) for log in logs.values()) == 1


def test_the_same_rows_when_a_worker_is_killed_halfway(cluster, local_rows):
    address, workers = cluster
    executor = remote.DaskExecutor(address)
    entries = sweep_entries(Request.of(DATASET, "leiden"), Knowledge(DATASET), VARY, 4)
    submit, submitted = executor.submit, []

    def submit_and_kill(owner, task):
        submitted.append(submit(owner, task))
        if len(submitted) == len(entries) // 2:
            workers[0].kill()
        return submitted[-1]

    executor.submit = submit_and_kill
    batch = Batch("owner", entries)
    batch.start(executor)
    wait_until(lambda: not batch.is_running)
    executor.close()
    assert batch.table().drop(columns="seconds").equals(local_rows)


def test_an_address_that_is_none_says_so():
    with pytest.raises(SettingsError, match="No Dask scheduler answers at nonsense://"):
        moduscape.sweep(DATASET, "leiden", VARY, scheduler="nonsense://127.0.0.1:1")
