"""A seeded walk of clicks on whatever the pages offer, in a real browser on a real server."""

import contextlib
import math
import random
import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
from playwright.sync_api import TimeoutError

from moduscape.core.codec import digest
from moduscape.ui.server.access import VISITOR_COOKIE
from moduscape.ui.state.changes import work_of
from moduscape.ui.state.choices import Choices
from moduscape.ui.state.links import followed
from moduscape.ui.state.uploads import Uploads
from tests.browser.actions import control, enter, go_to, settle, upload
from tests.browser.serving import free_port, serve
from tests.ui.driving import EXAMPLES
from tests.waiting import wait_until
from tests.walks.on_the_state import PROTEASOME
from tests.walks.python_side import PythonSide

PAGES = (
    "Data",
    "Experiment",
    "Cluster",
    "Explore",
    "Enrichment",
    "Compare",
    "Tune",
    "Learn",
    "Export",
)
# They take minutes, reach for the internet, or bring data too large for a step of a walk.
AVOIDED = re.compile(
    "Train|Run all|Compute|Suggest|Start the|Rerun on|Download|Send the|STRING|UMAP|Full"
    "|Cora|Citeseer|Pubmed|MNIST|hu.MAP|yeast|Baselines|Excel|HTML|SV$|GMT$|Terms|Run file|CX2|ML$"
)
CLICKABLE = (
    "[data-testid=stButton] button:enabled, [data-testid=stButtonGroup] button,"
    "[data-testid=stRadioOption]:not([data-selected]), [data-testid=stCheckbox] label, summary,"
    "dd button"
)
FILES = {
    "interactions.csv": (EXAMPLES / "interactions.csv").read_bytes(),
    "hits.csv": (EXAMPLES / "hits.csv").read_bytes(),
    "baits.tsv": (EXAMPLES / "baits.tsv").read_bytes(),
    "experiment.tsv": (EXAMPLES / "experiment.tsv").read_bytes(),
    "sets.gmt": "\t".join(["Mine", "", *PROTEASOME]).encode(),
    "bad.tsv": b"a\tb\t-3\nb\tc\t1\n",
}
STARTS = (
    ("Examples", "experiment_file", "baits.tsv"),
    ("Your file", "data_file", "interactions.csv"),
    ("Protein list", "hit_file", "hits.csv"),
    ("Protein list", "pasted", "\n".join(PROTEASOME)),
    ("One protein", "centre", "TP53"),
)
TEXTS = ("PSMA1", "TP53", "30", "2", "", "proteasome", "BFDR < 0.01")
# In milliseconds, for a control that a rerun may have taken away.
PATIENCE = 5000
VIEW = """() => [...document.querySelectorAll(`h1, h2, [data-testid=stMetricValue],
        [data-testid=stRadioOption][data-selected], [data-testid=stSliderThumbValue],
        [data-testid=stButtonGroup] [aria-checked=true], [role=combobox]`)]
    .filter(e => !e.closest('[data-testid=stExpander], [data-testid=stPopoverBody]'))
    .map(e => e.value || e.textContent).filter(text => !/ s$/.test(text))"""


def look(page):
    return page.url.partition("#")[0], tuple(page.evaluate(VIEW))


class BrowserWalk:
    """The twin is a tab that opens each address anew."""

    def __init__(self, seed, folder, browser):
        self.dice, self.folder, self.port = random.Random(seed), folder, free_port()
        self.python, self.done, self.trail = PythonSide(folder / "python"), Counter(), []
        self.context = browser.new_context(
            viewport={"width": 1440, "height": 1000}, reduced_motion="reduce"
        )
        self.context.set_default_timeout(120_000)
        self.twin, self.page, self.other = self.context.new_page(), self.context.new_page(), None
        self.server, self.compared = contextlib.ExitStack(), set()

    def run(self, steps, results=math.inf):
        """It ends early once this many results are compared with Python's."""
        weights = {
            self.click: 9, self.choose: 3, self.type: 4, self.upload: 3, self.slide: 3,
            self.change_page: 5, self.bring_data: 1.5, self.change_the_method: 1.5,
            self.go_back: 2, self.refresh: 1, self.use_the_other_tab: 1, self.restart: 0.3,
        }  # fmt: skip
        with self.context, self.server:
            self.address = self.server.enter_context(serve(self.folder, port=self.port))
            self.page.goto(f"{self.address}/?example=human-string&data.around=PSMA1")
            self.rest(self.page)
            while len(self.trail) < steps and self.done["results compared"] < results:
                [action] = self.dice.choices(list(weights), list(weights.values()))
                try:
                    self.step(action)
                except Exception as error:
                    self.page.screenshot(path=self.folder / "failed.png")
                    error.add_note(f"Step {len(self.trail)} at {self.page.url}: {self.trail[-6:]}")
                    raise
            self.check()
        return self.done

    def step(self, action):
        try:
            self.trail.append((action.__name__, action()))
        except TimeoutError:
            # What it aimed at was not on the page, or left it. That is no step.
            self.done["missed"] += 1
            self.rest(self.page)
            return
        self.done[action.__name__] += 1
        # Now and then the next action comes before the page has answered.
        if self.dice.random() < 0.7:
            self.check()

    def rest(self, page):
        page.wait_for_selector("h1")
        settle(page)
        assert not page.get_by_test_id("stException").count()

    def check(self):
        """A page load is slow, so each view and each result is compared once."""
        self.page.keyboard.press("Escape")
        self.rest(self.page)
        if look(self.page) in self.compared:
            return
        opened = None

        def agree():
            nonlocal opened
            link, view = look(self.page)
            # On a busy machine a page can seem to rest before the last action has reached it.
            if link != opened:
                self.twin.goto(opened := link)
                self.rest(self.twin)
            # A link leaves slow methods to a click.
            return self.twin.locator(".st-key-start-run").count() or look(self.twin)[1] == view

        try:
            wait_until(agree, pause=0.3)
        except AssertionError as error:
            error.add_note(f"The page: {look(self.page)}\nIts link: {look(self.twin)}")
            raise
        self.compared.add(look(self.page))
        self.done["links compared"] += 1
        self.compare_with_python(self.twin)

    def compare_with_python(self, page):
        [owner] = [c["value"] for c in self.context.cookies() if c["name"] == VISITOR_COOKIE]
        uploads = Uploads(self.folder / "home" / "uploads" / digest(owner))
        choices, _ = followed(dict(parse_qsl(urlsplit(page.url).query)), Choices(), uploads)
        if "/learn" in page.url or (work := repr(work_of(choices))) in self.compared:
            return
        go_to(page, "Export")
        offer = page.get_by_role("button", name="TSV", exact=True)
        offer.or_(page.locator(".st-key-start-run")).first.wait_for()
        self.rest(page)
        if not offer.count():
            return
        with page.expect_download() as download:
            offer.click()
        expected = self.python.result(choices, uploads).to_frame()[["node", "cluster"]]
        shown = pd.read_csv(
            download.value.path(), sep="\t", dtype={"node": str, "cluster": "Int64"}
        )
        assert shown[["node", "cluster"]].to_csv() == expected.to_csv()
        self.compared.add(work)
        self.done["results compared"] += 1

    def any_of(self, selector, within=None):
        found = (within or self.page).locator(selector).filter(visible=True)
        texts = enumerate(found.all_inner_texts())
        offered = [(number, text) for number, text in texts if not AVOIDED.search(text)]
        if not offered:
            raise TimeoutError("Nothing of that kind is on this page")
        number, text = self.dice.choice(offered)
        return found.nth(number), text

    def click(self):
        target, text = self.any_of(CLICKABLE)
        target.click(timeout=PATIENCE)
        return text

    def choose(self, within=None):
        self.any_of("[role=combobox]", within)[0].click(timeout=PATIENCE)
        self.page.get_by_role("option").first.wait_for(timeout=PATIENCE)
        option, text = self.any_of("[role=option]")
        option.click(timeout=PATIENCE)
        return text

    def type(self):
        box, _ = self.any_of("[data-testid=stTextInput] input, [data-testid=stTextArea] textarea")
        box.fill(text := self.dice.choice(TEXTS), timeout=PATIENCE)
        box.blur(timeout=PATIENCE)
        return text

    def upload(self):
        box, label = self.any_of("[data-testid=stFileUploader]")
        name = self.dice.choice(list(FILES))
        file = {"name": name, "mimeType": "text/plain", "buffer": FILES[name]}
        box.locator("input").set_input_files(file, timeout=PATIENCE)
        return label, name

    def slide(self):
        slider, text = self.any_of("[data-testid=stSlider]")
        key = self.dice.choice(("ArrowLeft", "ArrowRight"))
        slider.locator("input").press(key, timeout=PATIENCE)
        return text, key

    def change_page(self, title=None):
        self.page.keyboard.press("Escape")
        go_to(self.page, title := title or self.dice.choice(PAGES))
        return title

    # Clicks at random would seldom get as far as these two.
    def bring_data(self):
        self.change_page("Data")
        start, key, content = self.dice.choice(STARTS)
        self.page.get_by_role("radio", name=start, exact=True).first.click()
        if content in FILES:
            upload(self.page, key, content, FILES[content].decode())
        else:
            enter(self.page, key, content)
        return start, content

    def change_the_method(self):
        self.change_page("Cluster")
        control(self.page, "method").wait_for()
        return self.choose(control(self.page, "method"))

    def go_back(self):
        self.page.go_back()
        if not self.page.url.startswith("http"):
            self.page.go_forward()

    def refresh(self):
        self.page.reload()

    def use_the_other_tab(self):
        self.page, self.other = self.other or self.context.new_page(), self.page
        # What the other tab has done shows at the next look.
        self.page.reload() if self.page.url.startswith("http") else self.page.goto(self.address)

    def restart(self):
        self.twin.goto("about:blank")
        self.server.close()
        self.server.enter_context(serve(self.folder, port=self.port))
        self.refresh()
