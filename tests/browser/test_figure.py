import json

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, drag_part, drawing, settle, upload
from tests.browser.serving import free_port, serve
from tests.browser.test_export import save

NAME = "<img src=//example.org/a> & mine"
PREYS = {"orf6": ["NUP98", "RAE1"], "nsp1": ["POLA1", "POLA2", "PRIM1", "PRIM2"]}


def protein(page, symbol):
    return drawing(page, "experiment").locator(".protein", has_text=symbol).locator("circle")


def place_of(page, symbol):
    return complex(*(float(protein(page, symbol).get_attribute(a)) for a in ("cx", "cy")))


def in_cytoscape(page):
    """The file's text, and where it has NUP98 as seen from POLA1."""
    text = save(page, "CX2 for Cytoscape").path().read_text("utf-8")
    [nodes] = [aspect["nodes"] for aspect in json.loads(text) if "nodes" in aspect]
    at = {node["v"]["name"]: complex(node["x"], node["y"]) for node in nodes}
    return text, at["NUP98"] - at["POLA1"]


def test_a_renamed_and_moved_module_stays_so_after_a_restart_and_in_cytoscape(page, tmp_path):
    port, figure = free_port(), drawing(page, "experiment")
    pore = figure.locator(".module", has_text="NUP98")
    with serve(tmp_path, port=port) as address:
        page.goto(f"{address}/experiment")
        rows = "".join(f"{bait}\t{prey}\n" for bait, preys in PREYS.items() for prey in preys)
        upload(page, "experiment_file", "screen.tsv", f"Bait\tPrey\n{rows}")
        expect(figure.locator(".module")).to_have_count(2)
        settle(page)
        protein(page, "NUP98").click()
        expect(page.locator(".st-key-module")).to_contain_text("hits: NUP98, RAE1")
        settle(page)
        page.get_by_label("The module's name").fill(NAME)
        page.keyboard.press("Enter")
        expect(page.locator(".st-key-module h2")).to_have_text(NAME)
        expect(pore).to_contain_text(NAME)
        settle(page)

        button(figure, "Zoom in").click()
        zoomed = figure.locator("svg").evaluate("svg => svg.viewBox.baseVal.width")
        before, apart = place_of(page, "NUP98"), in_cytoscape(page)[1]
        figure.locator(".frame").press("Shift+ArrowDown")
        expect(page.get_by_text("Your edits (2)")).to_be_visible()
        assert figure.locator("svg").evaluate("svg => svg.viewBox.baseVal.width") == zoomed
        button(figure, "Fit").click()
        scale = figure.locator("svg").evaluate("svg => svg.getScreenCTM().a")
        drag_part(page, pore.locator("> text").first, 0, 20 * scale)
        expect(page.get_by_text("Your edits (3)")).to_be_visible()
        settle(page)
        assert place_of(page, "NUP98") - before == pytest.approx(25j, abs=1)
        link = page.url

    with serve(tmp_path, port=port):
        page.goto(link)
        expect(pore).to_contain_text(NAME)
        expect(page.get_by_text("Your edits (3)")).to_be_visible()
        assert place_of(page, "NUP98") - before == pytest.approx(25j, abs=1)
        text, moved_apart = in_cytoscape(page)
        assert NAME in text
        assert moved_apart - apart == pytest.approx(4 * 25j, abs=4)
        with page.context.browser.new_context() as other:
            other.set_default_timeout(120_000)
            stranger = other.new_page()
            stranger.goto(f"{address}/experiment")
            upload(stranger, "experiment_file", "screen.tsv", f"Bait\tPrey\n{rows}")
            expect(drawing(stranger, "experiment").locator(".module")).to_have_count(2)
            assert "mine" not in drawing(stranger, "experiment").text_content()
