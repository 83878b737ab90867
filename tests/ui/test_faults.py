"""Servers that die, and servers that share a home folder."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import moduscape
from moduscape.cli import main
from moduscape.data.examples import load_example
from moduscape.runs import store
from moduscape.runs.cache import SharedCache
from moduscape.runs.interruptions import note_start, take_interrupted
from moduscape.runs.run import Request
from moduscape.studies.attachments import finished_run
from tests.builders import planted

KILLED_MID_RUN = """
import os
from moduscape.runs.store import history
from moduscape.ui.running import start_run
from moduscape.ui.server import Server
from tests.builders import planted
from tests.waiting import wait_until
workspace = Server().fresh("owner")
workspace.load_dataset(planted())
workspace.method_name = "leiden"
start_run(workspace)
wait_until(lambda: history("owner"))
workspace.method_name = "tgae"
workspace.choose({"epochs": 10_000})
start_run(workspace)
wait_until(lambda: "epoch" in workspace.errands.job("clustering").progress.text)
os._exit(9)
"""


def test_after_a_killed_server_finished_runs_open_and_the_broken_one_says_so(server):
    # Workers inherit the output pipe, so reading it to its end shows that none is left.
    command, root = [sys.executable, "-c", KILLED_MID_RUN], Path(__file__).parents[2]
    assert subprocess.run(command, capture_output=True, timeout=240, cwd=root).returncode == 9
    assert server.resume("owner").run.clustering.count == 4
    assert take_interrupted("owner") == ["The server stopped during your run of tgae on test."]
    assert take_interrupted("owner") == []


def test_two_servers_on_one_home_lose_nothing(home):
    runs = [moduscape.cluster(planted(), "leiden", seed=seed).run for seed in range(4)]
    note_start("owner", runs[0].request)

    def serve(_):
        cache = SharedCache(home)
        for run in runs * 3:
            store.save_run("owner", run)
            cache[run.id] = run
            cache.trim(0)
            assert store.saved_run("owner", run.id).clustering.count == 4

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(serve, range(2)))
    assert {summary.id for summary in store.history("owner")} == {run.id for run in runs}
    assert take_interrupted("owner") == [], "its server is alive"


def test_prepared_examples_need_no_work(home):
    main(["prepare", "mnist"])
    request = Request.of(load_example("mnist"))
    assert finished_run(SharedCache(home / "cache"), request).clustering.count > 5
