import io
from xml.etree import ElementTree

import openpyxl
import plotly.graph_objects as go
import pytest
from PIL import Image
from playwright.sync_api import expect

from moduscape.export.figures import figure_bytes, for_print
from tests.browser.actions import choose, drawing

# The text of an SVG file that leaves its frame or runs into other text, as a browser draws it.
MISPLACED_TEXT = """svg => {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.innerHTML = svg;
    const frame = holder.firstChild.getBoundingClientRect();
    const texts = [...holder.querySelectorAll("text")].filter(text => text.textContent);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    // Slanted texts are compared as their reader sees them, with the head tilted.
    const boxes = tilt => {
        holder.style.rotate = `${tilt}deg`;
        return texts.map(text => text.getBoundingClientRect());
    };
    const slant = /rotate\\(-([1-8]\\d)/;
    const tilts = texts.map(text => slant.exec(text.getAttribute("transform"))?.[1] ?? 0);
    const misplaced = texts.filter((text, i) => {
        const a = boxes(0)[i], seen = boxes(tilts[i]);
        return a.left < frame.left - 1 || a.right > frame.right + 1
            || a.top < frame.top - 1 || a.bottom > frame.bottom + 1
            || seen.some((b, j) => j != i && tilts[j] == tilts[i] && overlap(seen[i], b));
    });
    holder.remove();
    return misplaced.map(text => text.textContent);
}"""


def save(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value


def assert_vector(content, width):
    svg = ElementTree.fromstring(content)
    assert svg.get("width") == width
    assert svg.find(".//{*}image") is None
    assert svg.find(".//{*}text") is not None


def assert_printable(content, width_mm):
    png = Image.open(io.BytesIO(content))
    assert png.info["dpi"][0] == pytest.approx(600, abs=0.1)
    assert png.width / 600 * 25.4 == pytest.approx(width_mm, abs=0.2)


def test_the_workbook_and_a_report_that_works_offline(dashboard, page, tmp_path):
    page.goto(f"{dashboard}/export")
    expect(page.get_by_text("Clusters were found with")).to_be_visible()
    workbook = save(page, "Excel workbook")
    assert workbook.suggested_filename == "human-network-clusters.xlsx"
    sheets = openpyxl.load_workbook(io.BytesIO(workbook.path().read_bytes()), read_only=True)
    assert sheets["Clusters"].max_row > 100

    report = tmp_path / "report.html"
    save(page, "HTML report").save_as(report)
    # In a context of its own, since the page fixture allows no file address.
    with page.context.browser.new_context(offline=True) as offline:
        requests = []
        offline.on("request", lambda request: requests.append(request.url))
        reader = offline.new_page()
        reader.goto(report.as_uri())
        expect(reader.locator("figure img:not([src])")).to_have_count(0)
        assert reader.locator("figure img").count() >= 6
        overview = reader.locator(".viewer").first
        overview.locator(".folded > circle:last-of-type").first.click()
        expect(overview.locator(".module.chosen")).to_have_count(1)
        assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]


def test_figures_are_saved_at_the_columns_width_with_all_text_legible(dashboard, page):
    page.goto(f"{dashboard}/export")
    for title, caption in {
        "Enrichment bars": "Bars are",
        "Bubble map": "Terms that share",
        "Dot plot": "best terms",
        "Degree plot": "How many nodes",
        "PCA map": "Every node by PCA",
    }.items():
        choose(page, "figure", title)
        expect(page.get_by_alt_text(caption)).to_be_visible()
        svg = save(page, "Save SVG").path().read_bytes()
        assert_vector(svg, "88.9mm")
        assert page.evaluate(MISPLACED_TEXT, svg.decode()) == []

    page.get_by_text("Double, 183 mm").click()
    expect(page.get_by_text("183 ×")).to_be_visible()
    assert_vector(save(page, "Save SVG").path().read_bytes(), "183.1mm")
    png = save(page, "Save PNG")
    assert png.suggested_filename.endswith("-pca-map.png")
    assert_printable(png.path().read_bytes(), 183)


def test_chosen_clusters_are_saved_as_they_are_shown(dashboard, page):
    page.goto(f"{dashboard}/export?example=humap&figure=Subnetwork&cluster=40&together=[50]")
    expect(drawing(page, "export").locator(".module")).to_have_count(2)
    page.get_by_text("Double, 183 mm").click()
    expect(drawing(page, "export").locator("svg")).to_have_attribute("width", "183mm")
    svg = save(page, "SVG").path().read_bytes()
    assert_vector(svg, "183mm")
    saved = [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]
    assert saved == drawing(page, "export").locator("text").all_text_contents()
    assert_printable(save(page, "PNG").path().read_bytes(), 183)


def test_scripts_save_the_same_files_with_kaleido():
    printed = for_print(go.Figure(go.Scattergl(x=[1, 2], y=[3, 4])))
    assert_vector(figure_bytes(printed, ".svg"), "88.9mm")
    assert_printable(figure_bytes(printed, ".png"), 89)
    assert figure_bytes(printed, ".pdf").startswith(b"%PDF")
