"""What comes before any work: the dashboard's first page, `--help`, and the very first run."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.common import options, print_table, timed
from tests.browser.actions import go_to
from tests.browser.serving import serve, serve_empty_app

_REPEATS = 5
_EMPTY = {"An empty Streamlit app's title": "h1"}
_CHART = {"That app's plot, given one of a single point": ".point"}
_serve_chart = partial(serve_empty_app, more="st.plotly_chart({'data': [{'y': [1]}]})")
_OURS = {
    "The Data page's title and choices": "[data-testid=stRadio]",
    "The whole page, with its plot": ".st-key-chart-degrees .point",
    "Named GO bars, after one click": ".st-key-chart-bars .ytick",
}


def visit(browser, start_server, steps):
    """Seconds from the command to each step, with an empty home folder and browser cache."""
    page, reached = browser.new_context().new_page(), {}
    time.sleep(1)  # The new tab's own start.
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, start_server(Path(folder)) as address:
        page.goto(address, wait_until="commit")
        for step, selector in steps.items():
            if "click" in step:
                go_to(page, "Enrichment")
            page.wait_for_function("s => !!document.querySelector(s)", arg=selector, polling=25)
            reached[step] = time.perf_counter() - start
        page.context.close()
    return reached


def first_pages():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        visits = [
            visit(browser, serve_empty_app, _EMPTY)
            | visit(browser, _serve_chart, _CHART)
            | visit(browser, serve, _OURS)
            for _ in range(_REPEATS)
        ]
    medians = {step: statistics.median(seen[step] for seen in visits) for step in visits[0]}
    empty = medians[next(iter(_EMPTY))]
    return [
        {"From the command to": k, "Seconds": s, "× empty": s / empty} for k, s in medians.items()
    ]


def commands():
    def seconds(*arguments, repeats=_REPEATS, **environment):
        command, environment = [sys.executable, *arguments], os.environ | environment
        run = partial(subprocess.run, command, env=environment, check=True, capture_output=True)
        return timed(run, repeats)[1]

    cluster = ("-m", "moduscape", "cluster", "human-string")
    with tempfile.TemporaryDirectory() as no_kernels:
        times = {
            "`python -c pass`": seconds("-c", "pass"),
            "`moduscape --help`": seconds("-m", "moduscape", "--help"),
            "`moduscape cluster human-string`": seconds(*cluster),
            "The same, compiling its kernels": seconds(
                *cluster, repeats=1, NUMBA_CACHE_DIR=no_kernels
            ),
        }
    return [{"Command": name, "Seconds": value} for name, value in times.items()]


if __name__ == "__main__":
    options(__doc__).parse_args()
    print_table(commands())
    print_table(first_pages())
