"""Every feature on five networks: warm in Python beside a peer, and cold as a command.

Each measurement has a process of its own. Memory is read from /proc, so this needs Linux.
"""

import ctypes
import functools
import multiprocessing
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import options, print_table, timed
from benchmarks.features import BASELINES, FEATURES
from benchmarks.inputs import LARGE, SMALL, write_inputs
from benchmarks.rivals import Seconds

_ALL = FEATURES | BASELINES
# Work is repeated, up to five times, until this long has gone on it.
_REPEAT_SECONDS = 3


def megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure_ours(name, file, smallest):
    """Median seconds, the memory that the first call added, and its longest silence."""
    _ALL[name].ours(smallest)(99, lambda step: None)
    work, heard = _ALL[name].ours(file), []
    # Or the call would first use up what the preparation had freed.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before, start = megabytes("VmRSS"), time.perf_counter()
    work(0, lambda step: heard.append(time.perf_counter()))
    end, memory = time.perf_counter(), megabytes("VmHWM") - before
    seconds = [end - start]
    while len(seconds) < 5 and sum(seconds) < _REPEAT_SECONDS:
        seconds.append(timed(lambda: work(len(seconds), lambda step: None))[1])
    silence = np.diff([start, *sorted(heard), end]).max()
    return statistics.median(seconds), memory, silence


def measure_theirs(name, file, smallest):
    _ALL[name].theirs(smallest)()
    work, seconds, spent = _ALL[name].theirs(file), [], 0
    while len(seconds) < 5 and spent < _REPEAT_SECONDS:
        result, taken = timed(work)
        seconds.append(result if isinstance(result, Seconds) else taken)
        spent += taken
    return float(statistics.median(seconds))


def apart(limit, measure, *arguments):
    """In a new process. None if it is not done within the limit."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(measure, arguments).get(limit)
        except multiprocessing.TimeoutError:
            for child in psutil.Process().children(recursive=True):
                if child.name() == "mcl":
                    child.kill()
            return None


def command_seconds(arguments, folder):
    command = [sys.executable, "-m", "moduscape", *arguments]
    return timed(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))[1]


def shown(seconds):
    return f"{seconds:.2g}" if seconds < 10 else f"{seconds:.0f}"


def rows_of(names, files, limit, peer_limit):
    """A cell has the warm seconds, (× as fast as the peer), and the command's seconds."""
    smallest = files["50"]

    @functools.cache
    def peer_seconds(name, file):
        return apart(peer_limit, measure_theirs, name, file, smallest)

    for name in names:
        feature, cells, measured = _ALL[name], {}, {}
        for title, file in files.items():
            if not (ours := apart(limit, measure_ours, name, file, smallest)):
                cells[title] = f"over {limit}"
                continue
            seconds, measured[title] = ours[0], ours
            theirs = peer_seconds("mcl" if feature.peer == "mcl" else name, file)
            ratio = shown(theirs / seconds) if theirs else "—"
            cells[title] = f"{shown(seconds)} ({ratio})"
            # A long run's command adds nothing but the same start-up.
            if feature.command and seconds < peer_limit / 2:
                cells[title] += f" {shown(command_seconds(feature.command(file), file.parent))}"
        growth = "—"
        if measured.keys() >= {SMALL, LARGE}:
            times, memory, _ = np.divide(measured[LARGE], np.maximum(measured[SMALL], 1e-3))
            growth = f"{times:.1f}, {memory:.1f} ({measured[LARGE][1]:,.0f} MB)"
        silence = shown(max((figures[2] for figures in measured.values()), default=0))
        yield {"": name, "Peer": feature.peer, **cells, "10 × the input": growth, "Silent": silence}


def main():
    parser = options(__doc__, needs_data=True)
    parser.add_argument("features", nargs="*", help=f"of {', '.join(_ALL)}; by default all")
    parser.add_argument("--limit", type=int, default=900, help="seconds for one measurement")
    parser.add_argument("--peer-limit", type=int, default=60, help="the same for a peer")
    chosen = parser.parse_args()
    names = chosen.features or list(_ALL)
    with tempfile.TemporaryDirectory() as folder:
        files = write_inputs(chosen.data, Path(folder))
        limits = chosen.limit, chosen.peer_limit
        print_table(rows_of([name for name in names if name in FEATURES], files, *limits))
        real = {title: file for title, file in files.items() if title not in (SMALL, LARGE)}
        print_table(rows_of([name for name in names if name in BASELINES], real, *limits))


if __name__ == "__main__":
    main()
