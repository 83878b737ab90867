"""Every page with every input in a real browser: how long until it is drawn, and what it weighs.

Each input gets a new server and a new visitor, who uploads it and goes through the pages twice.
The first Data row includes the upload, and the first Cluster row the clustering.
"""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from benchmarks.common import options, print_table
from benchmarks.inputs import write_inputs
from tests.browser.actions import button, chart, control, go_to
from tests.browser.serving import serve, serve_empty_app

_PATIENCE_MS = 600_000
_MAP, _TERMS = "Cluster, until the map is final", "Enrichment, uploading the gene sets"
# What is drawn last on each page.
_LAST = {
    "Data": ".st-key-chart-degrees .point",
    "Cluster": "text=Repeat this run",
    "Enrichment": "text=/One-sided hypergeometric|are not those of genes/",
    "Explore": '[class*="st-key-clusters--"] canvas',
    "Compare": "text=Your runs",
    "Tune": "text=Suggest settings",
    "Learn": ".st-key-chart-lesson .point",
    "Export": ".st-key-figure-export .frame",
}
_WATCH_FREEZES = """
window.freezes = [];
new PerformanceObserver(tasks => freezes.push(...tasks.getEntries().map(task => task.duration)))
    .observe({type: "longtask"});
"""


class Visitor:
    """A tab that counts what it is sent. Streamlit's own scripts and fonts are counted apart."""

    def __init__(self, browser):
        self.page = browser.new_page(viewport={"width": 1440, "height": 900})
        self.page.set_default_timeout(_PATIENCE_MS)
        self.page.add_init_script(_WATCH_FREEZES)
        self.sent = self.static = 0
        self._fetched = []
        self.page.on("requestfinished", lambda request: self._fetched.append(request))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._count_frame))

    def _count_frame(self, payload):
        self.sent += len(payload)

    def measure(self, act, last):
        """The seconds until `last` is there, the megabytes, and the longest freeze in seconds."""
        before, start = self.sent, time.perf_counter()
        act()
        self.page.locator(last).first.wait_for(state="attached")
        self.page.wait_for_selector('[data-test-script-state="notRunning"]')
        seconds = time.perf_counter() - start
        while self._fetched:
            address = urlsplit((request := self._fetched.pop()).url)
            if address.scheme == "http":
                size = request.sizes()["responseBodySize"]
                self.static += size * address.path.startswith("/static/")
                self.sent += size * (not address.path.startswith("/static/"))
        assert not self.page.get_by_test_id("stException").count()
        freeze = self.page.evaluate("Math.max(0, ...freezes.splice(0))") / 1000
        return seconds, (self.sent - before) / 1e6, freeze

    def upload(self, key, path):
        control(self.page, key).locator("input[type=file]").set_input_files(path)


def empty_app(browser, folder):
    with serve_empty_app(folder) as address:
        visitor = Visitor(browser)
        visits = [visitor.measure(partial(visitor.page.goto, address), "h1") for _ in range(2)]
        visitor.page.close()
    return visits, visitor.static


def tour(visitor, address, path):
    """The first and the second visit of each page."""
    page, visits = visitor.page, {}

    def upload_network():
        visitor.upload("data_file", path)
        page.get_by_role("heading", name=path.stem, exact=True).wait_for()

    def await_map():
        chart(page, "map").wait_for()
        expect(button(page, "Cancel")).to_have_count(0)

    def upload_terms():
        page.get_by_text("Your own annotations").click()
        visitor.upload("gmt", path.with_suffix(".gmt"))

    visitor.measure(partial(page.goto, address), _LAST["Data"])
    page.get_by_text("Your file", exact=True).click()
    visits["Data"] = [visitor.measure(upload_network, _LAST["Data"])]
    for title in [*list(_LAST)[1:], *_LAST]:
        visit = visitor.measure(partial(go_to, page, title), _LAST[title])
        visits.setdefault(title, []).append(visit)
        if title == "Cluster" and _MAP not in visits:
            seconds, megabytes, freeze = visitor.measure(await_map, ".st-key-chart-map .main-svg")
            visits[_MAP] = [(visit[0] + seconds, visit[1] + megabytes, freeze)]
        if title == "Enrichment" and _TERMS not in visits and path.with_suffix(".gmt").exists():
            visits[_TERMS] = [visitor.measure(upload_terms, "text=One-sided hypergeometric")]
    return visits


def row(title, page, visits, empty_seconds):
    seconds, megabytes, freezes = zip(*visits, strict=True)
    again = len(visits) > 1
    return {
        "Input": title,
        "Page": page,
        "First s": f"{seconds[0]:.1f}",
        "Second s": f"{seconds[1]:.1f}" if again else "",
        "Second × empty": f"{seconds[1] / empty_seconds:.1f}" if again else "",
        "MB": f"{max(megabytes):.2f}",
        "Longest freeze s": f"{max(freezes):.1f}",
    }


def rows(browser, folder, inputs, bundles):
    empty, bundles["An empty Streamlit app"] = empty_app(browser, folder)
    yield row("", "An empty Streamlit app", empty, empty[1][0])
    for title, path in inputs.items():
        (folder / path.stem).mkdir()
        with serve(folder / path.stem) as address:
            visitor = Visitor(browser)
            visits = tour(visitor, address, path)
            visitor.page.close()
        bundles["All of Moduscape's pages"] = visitor.static
        yield from (row(title, page, each, empty[1][0]) for page, each in visits.items())


if __name__ == "__main__":
    parser = options(__doc__, needs_data=True)
    parser.add_argument("--only", nargs="+", metavar="INPUT", help="such as HuRI or 20,000")
    given = parser.parse_args()
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        files = write_inputs(given.data, Path(scratch))
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        static = {}
        chosen = {title: files[title] for title in given.only or files}
        print_table(rows(chromium, Path(scratch), chosen, static))
    print_table({"Scripts and fonts, once, for": name, "MB": n / 1e6} for name, n in static.items())
