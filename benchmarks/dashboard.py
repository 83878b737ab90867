"""The server's time for each click and slider."""

import contextlib
import os
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest import mock

from streamlit.testing.v1 import AppTest

from benchmarks.common import options, print_table, timed
from moduscape.ui.pages.cluster import parts
from moduscape.ui.server.visitors import Visitors
from moduscape.ui.state import changes
from moduscape.ui.state.running import result_of
from moduscape.ui.state.selection import Selection
from moduscape.ui.state.tab import Tab
from moduscape.ui.widgets.frame import page_file
from tests.ui.driving import widget
from tests.waiting import wait_until

ROOT = Path(__file__).parents[1]


def clicks(tab):
    """A whole script run, as Streamlit's test driver times it, beside a page with a title alone."""
    app = AppTest.from_file(ROOT / "tests/ui/dashboard.py", default_timeout=120)
    app.session_state.tab = tab
    empty = AppTest.from_string("import streamlit as st; st.title('Empty')").run()
    _, floor = timed(empty.run, 9)
    rows = []

    def open_page(name):
        app.run().switch_page(str(page_file(name)))
        wait_until(lambda: all(button.label != "Cancel" for button in app.run().button))

    def measure(action, change, values):
        seconds, early = [], []
        for value in values:
            start = time.perf_counter()
            with mock.patch.object(parts, "show_density_order", noting_when(early, start)):
                change(value)
                app.run()
            seconds.append(time.perf_counter() - start)
            assert not (app.exception or app.error)
            assert result_of(tab.scene, start=False), "The page was drawn without its result"
        median, worst = statistics.median(seconds), max(seconds)
        times = {"Median s": median, "Worst s": worst, "× empty": median / floor}
        order = statistics.median(early) if early else ""
        rows.append({"Action": action, **times, "To the density order s": order})

    def noting_when(seconds, start, show=parts.show_density_order):
        def show_and_note(*arguments):
            show(*arguments)
            seconds.append(time.perf_counter() - start)

        return show_and_note

    def pick(**selection):
        shown.select(Selection(**selection))

    def search(name):
        widget(app.text_input, "search").set_value(name)

    def slider(name):
        return partial(tab.change, changes.with_setting, name)

    open_page("explore")
    shown = result_of(tab.scene)
    measure("Explore: a cluster", lambda c: pick(cluster=c), (1, 2, 5, 20, 100, 500, 1000))
    names = ("PSMA1", "TP53", "P38398", "MYC", "mediator", "UBC", "EGFR")
    measure("Explore: a search", search, names)
    tab.view(overview="map")
    open_page("explore")
    measure("Explore: a point of the map", lambda node: pick(node=node), range(0, 10_000, 1500))
    measure("Explore: a lasso", lambda n: pick(region=tuple(range(n))), (20, 200, 2000))
    open_page("enrichment")
    measure("Enrichment: a cluster", lambda c: pick(cluster=c), (1, 2, 5, 20, 100))
    # The first view is ready-made, so the first move computes the stages in a job.
    slider("granularity")(0.5)
    open_page("cluster")
    measure("Coarser or finer", slider("granularity"), (-2, -1, 1, 2, 3))
    for example in ("human", "mnist"):
        tab.follow({"example": example})
        tab.change(changes.with_method, tab.scene.dataset, "hdhpa")
        open_page("cluster")
        for name, values in (("conformance", (0.2, 0.3, 0.4, 0.5, 0.6)), ("support", (4, 5, 6))):
            measure(f"HDHPA {name}, {example}", slider(name), values)
    return rows


if __name__ == "__main__":
    options(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["MODUSCAPE_HOME"] = home
        with contextlib.closing(Visitors()) as visitors:
            print_table(clicks(Tab(visitors["benchmark"])))
