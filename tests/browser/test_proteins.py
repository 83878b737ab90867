import io
import random
import re
from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

from moduscape.data.examples import load_example
from moduscape.data.names.genes import bundled_genes
from tests.browser.actions import button, chart, drawing, go_to, metric, settle, upload
from tests.browser.test_export import save

EXAMPLES = Path(__file__).parents[2] / "assets" / "examples"
MISSPELT = ["PSAM1", "EXSOC3", "NUP1O7"]


def three_hundred_hits():
    """Whole families among random proteins, with accessions and slips."""
    nodes, genes = load_example("human-string").nodes, bundled_genes("human")
    families = [n for n in nodes if re.fullmatch(r"(PSM[ABCD]|EXOSC|MED|NUP|COPS|ARPC|MCM)\d+", n)]
    others = random.Random(0).sample(sorted(set(nodes) - set(families)), 297 - len(families))
    names = families + others
    for place in range(0, len(names), 10):
        known = genes.names_of(genes.resolve([names[place]])[0].gene)
        names[place] = next((n for n in known if re.fullmatch(r"[OPQ]\d\w{3}\d", n)), names[place])
    return names + MISSPELT


def paste(page, address, names):
    page.goto(address)
    page.get_by_text("Protein list", exact=True).click()
    page.get_by_label("Paste your proteins").fill("\n".join(names))
    button(page, "Build the network").click()


def test_from_a_pasted_list_to_the_workbook_and_the_report(page, dashboard, services):
    hits, asked = three_hundred_hits(), len(services.requests)
    paste(page, dashboard, hits)
    expect(page.get_by_text("of your 300 names")).to_be_visible()
    button(page, "See the clusters").click()
    expect(page.get_by_text(re.compile(r"Every name in your list: .*in cluster"))).to_be_visible()
    expect(drawing(page, "subnetwork")).to_be_visible()

    go_to(page, "Export")
    workbook = io.BytesIO(save(page, "Excel workbook").path().read_bytes())
    sheets = pd.read_excel(workbook, sheet_name=None, keep_default_na=False, engine="openpyxl")
    fates = sheets["Hits"].rename(columns=str.lower).set_index("name")
    assert list(fates.index) == hits
    assert set(fates["fate"][MISSPELT]) == {"unknown"}
    assert "PSMA1" in fates["remark"]["PSAM1"]
    assert set(fates["fate"][fates["node"].str.match(r"PSMA[1-7]$")]) == {"in cluster"}
    assert sheets["Clusters"].rename(columns=str.lower)["name"].str.contains("Proteasome").any()
    report = save(page, "HTML report").path().read_text(encoding="utf-8")
    assert "Of 300 names" in report
    assert "PSAM1" in report
    assert len(services.requests) == asked


def test_a_thin_list_gets_offers_and_names_leave_only_when_sent(page, dashboard, services):
    asked = len(services.requests)
    paste(page, dashboard, random.Random(1).sample(load_example("human-string").nodes, 80))
    expect(page.get_by_text("Under half of the list connects")).to_be_visible()
    expect(metric(page, "Proteins")).to_have_text("80")
    button(page, "Add linker proteins").click()
    expect(metric(page, "Proteins")).not_to_have_text("80")
    page.get_by_text("Add linker proteins that join the hits").click()
    expect(metric(page, "Proteins")).to_have_text("80")

    paste(page, dashboard, random.Random(2).sample(load_example("human-string").nodes, 12))
    button(page, "Use STRING at 0.4").click()
    send = button(page, "Send the names to STRING")
    expect(send).to_be_visible()
    assert len(services.requests) == asked
    send.click()
    expect(page.get_by_text(re.compile("^Source: .*STRING")).first).not_to_contain_text("efaar")
    assert len(services.requests) > asked


def test_a_hit_table_is_enriched_whole_with_downloaded_annotations(page, dashboard):
    page.goto(dashboard)
    page.get_by_text("Protein list", exact=True).click()
    upload(page, "hit_file", "hits.csv", (EXAMPLES / "hits.csv").read_text(encoding="utf-8"))
    expect(page.get_by_label("Cut-offs, one a line")).to_have_value(re.compile("<= 0.05"))
    button(page, "Build the network").click()
    expect(page.get_by_text("have a partner in this network")).to_be_visible()
    go_to(page, "Enrichment")
    page.get_by_text("Test the whole list").click()
    expect(page.get_by_text("genes of the genome")).to_contain_text("GO 2026-01-23")
    expect(chart(page, "bars")).to_be_visible()
    page.get_by_text("Current GO", exact=True).click()
    button(page, "Download from GO").click()
    settle(page)
    expect(page.get_by_text("genes of the genome")).not_to_contain_text("GO 2026-01-23")


def test_a_list_is_compared_with_random_lists_of_what_was_measured(page, dashboard, tmp_path):
    hits, measured = three_hundred_hits(), tmp_path / "measured.txt"
    measured.write_text("\n".join(load_example("human-string").nodes[::2]))
    paste(page, dashboard, hits)
    expect(page.get_by_text("of your 300 names")).to_be_visible()
    uploader = page.get_by_test_id("stFileUploader").filter(has_text="that you measured")
    uploader.locator("input").set_input_files(measured)
    settle(page)
    go_to(page, "Cluster")
    expect(page.get_by_text(re.compile(r"random lists .* measured proteins"))).to_be_visible()
    go_to(page, "Enrichment")
    expect(page.get_by_text("All that you measured")).to_be_visible()
