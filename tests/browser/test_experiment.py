import io

import pandas as pd
from playwright.sync_api import expect

import moduscape
from tests.browser.actions import button, chart, choose, enter, go_to, metric, settle, upload
from tests.browser.test_export import save
from tests.ui.driving import EXAMPLES

MARKUP = "<img src=//example.org/a> ![a](//example.org/b)"
PREYS = {
    "orf6": ["NUP98", "RAE1", "TP53"],
    "nsp1": ["POLA1", "POLA2", "PRIM1", "PRIM2"],
    MARKUP: ["EXOSC2", "EXOSC3", "EXOSC5"],
}


def heading(page, name):
    return page.get_by_role("heading", name=name)


def test_from_the_first_screen_to_a_baits_module_and_back(page, dashboard):
    rows = "".join(f"{bait}\t{prey}\n" for bait, preys in PREYS.items() for prey in preys)
    page.goto(dashboard)
    upload(page, "experiment_file", "screen.tsv", f"Bait\tPrey\n{rows}")
    expect(heading(page, "3 of 3 baits point to 3 modules")).to_be_visible()
    expect(page.locator("dt", has_text=MARKUP)).to_be_visible()
    finding = page.locator("dt:text-is('orf6') + dd button")
    expect(finding).to_have_text("NUP98, RAE1")
    expect(finding).to_be_in_viewport()

    finding.click()
    module = page.locator(".st-key-module")
    expect(module).to_contain_text("hits: NUP98, RAE1")
    expect(chart(page, "values")).to_be_in_viewport()
    settle(page)
    page.reload()
    expect(module).to_contain_text("hits: NUP98, RAE1")
    button(page, "EXOSC2").click()
    expect(module).to_contain_text(MARKUP)
    settle(page)
    page.go_back()
    expect(module).to_contain_text("hits: NUP98, RAE1")


def test_a_dot_a_cut_off_and_the_downloads_agree_with_python(page, dashboard):
    page.goto(f"{dashboard}/experiment")
    button(page, "Invented contrasts").click()
    expected = moduscape.hits(EXAMPLES / "experiment.tsv")
    expect(heading(page, expected.headline)).to_be_visible()
    settle(page)
    dot = chart(page, "findings").locator(".scatterlayer .point").first
    dot.hover(force=True)
    expect(chart(page, "findings").locator(".hovertext")).to_be_visible()
    dot.click(force=True)
    first = expected.to_frame().query("direction == 'down'").iloc[0]
    expect(page.locator(".st-key-module")).to_contain_text(f"go down: {first['genes']}")
    expect(chart(page, "volcano")).to_be_in_viewport()

    page.get_by_role("radio", name="One against another").click()
    choose(page, "comparison", "24 h")
    settle(page)
    shared = expected.versus("24 h", "8 h").query("relation == 'shared'")
    expect(metric(page, "Shared")).to_have_text(str(len(shared)))
    settle(page)
    page.locator('[class*="st-key-rows-versus"] .dvn-scroller').click(position={"x": 250, "y": 50})
    expect(page.locator(".st-key-module h2")).to_have_text(shared["name"].iloc[0])

    page.get_by_text("Change how it is read").click()
    enter(page, "guess-cutoffs", "p < 0.001")
    expected = moduscape.hits(EXAMPLES / "experiment.tsv", cutoffs=["p < 0.001"])
    expect(page.get_by_text("tested by their overlap")).to_be_visible()
    go_to(page, "Export")
    table = pd.read_csv(io.BytesIO(save(page, "Findings TSV").path().read_bytes()), sep="\t")
    assert table["genes"].tolist() == expected.to_frame()["genes"].tolist()


def test_a_pasted_list(page, dashboard):
    page.goto(f"{dashboard}/experiment")
    button(page, "Paste a list").click()
    page.get_by_label("Names of any kind").fill(", ".join(PREYS["nsp1"]))
    button(page, "Test the list").click()
    expect(heading(page, "The list points to 1 module")).to_be_visible()
