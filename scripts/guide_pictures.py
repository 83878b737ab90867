"""Takes the guides' screenshots, of bundled and invented data: python -m scripts.guide_pictures

Name guides to take only theirs.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page

from tests.browser.actions import button, chart, drawing, metric, settle
from tests.browser.chromium import chromium
from tests.browser.serving import serve

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
_WIDTH, _HEIGHT, _MENU = 1200, 800, 84


def biologist(page: Page, address: str) -> None:
    page.goto(address)
    button(page, "Try an invented example").wait_for()
    _save(page, "drop", 380)
    page.goto(f"{address}/experiment")
    button(page, "Invented pull-downs").click()
    drawing(page, "experiment").wait_for()
    _save(page, "findings", 600)
    _save(page, "editing", 670, below=page.get_by_role("heading", name="The figure"))


def lecturer(page: Page, address: str) -> None:
    page.goto(f"{address}/learn?lesson=hdhpa&step=2")
    chart(page, "lesson").locator(".main-svg").first.wait_for()
    _save(page, "lesson", 800)
    page.goto(f"{address}/explore?example=humap&node=PSMA1")
    page.locator(".viewer").first.wait_for()
    _save(page, "link", 800)


def tinkerer(page: Page, address: str) -> None:
    page.goto(f"{address}/cluster?example=cora&method=tgae")
    button(page, "Train").last.click()
    metric(page, "ACC").wait_for()
    _save(page, "training", 620, below=page.get_by_text("Losses", exact=True))
    page.goto(f"{address}/tune?example=mnist&method=hdhpa")
    button(page, "Start the sweep").click()
    page.locator(".scatterlayer .point").first.wait_for()
    _save(page, "sweep", 680, below=page.get_by_text("hdhpa on MNIST digits", exact=True))


def _save(page: Page, name: str, height: int, below: Locator | None = None) -> None:
    settle(page)
    if below:
        below.evaluate(f"it => {{ it.style.scrollMarginTop = '{_MENU}px'; it.scrollIntoView() }}")
    page.mouse.move(0, 0)
    # Charts are drawn after the script has ended.
    page.wait_for_timeout(3000)
    shot = page.screenshot(clip={"x": 0, "y": 0, "width": _WIDTH, "height": height})
    # A palette makes the file a third of the size.
    picture = Image.open(io.BytesIO(shot)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    picture.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    guides = {guide.__name__: guide for guide in (biologist, lecturer, tinkerer)}
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as address, chromium() as browser:
        for name in sys.argv[1:] or guides:
            page = browser.new_page(viewport={"width": _WIDTH, "height": _HEIGHT})
            page.set_default_timeout(300_000)
            guides[name](page, address)
            page.close()
