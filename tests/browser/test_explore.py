import re

from playwright.sync_api import expect

from tests.browser.actions import (
    button,
    chart,
    control,
    drawing,
    go_to,
    module,
    search,
    settle,
    upload,
)
from tests.builders import clique

HOSTILE = "![x](http://example.org/x.png)<img/src=//example.org/y>"


def title(page):
    return page.locator("h2").first


def test_a_newcomer_reaches_named_bars_in_one_click(page, dashboard):
    page.goto(dashboard)
    go_to(page, "Enrichment")
    expect(chart(page, "bars").locator(".ytick").first).to_contain_text(re.compile("[a-z]{6}"))
    expect(page.get_by_text(re.compile(r"17,\d{3} proteins of the network"))).to_be_visible()
    expect(page.get_by_text("Partly circular")).to_be_visible()
    for view, key in (("Bubble map", "bubbles"), ("Across clusters", "dots")):
        page.get_by_text(view).click()
        expect(chart(page, key).locator(".point").first).to_be_visible()


def test_searching_and_clicking_move_every_part(page, dashboard):
    page.goto(f"{dashboard}/explore")
    search(page, "P25786")
    expect(title(page)).to_contain_text(re.compile("proteasome", re.IGNORECASE))
    expect(drawing(page, "subnetwork")).to_contain_text("PSMA1")
    expect(chart(page, "terms")).to_contain_text("proteasom")

    search(page, "TP53")
    expect(page.get_by_role("heading", name="Partners of TP53")).to_be_visible()
    expect(drawing(page, "partners")).to_contain_text("ATM")
    search(page, "TP35")
    expect(page.get_by_text("Did you mean TP53")).to_be_visible()

    settle(page)
    module(page, "overview", 1).locator("circle").last.click()
    expect(page.get_by_text("Cluster 1", exact=True)).to_be_visible()
    page.get_by_text("Flat list").click()
    settle(page)
    table = control(page, "clusters")
    table.scroll_into_view_if_needed()
    table.click(position={"x": 150, "y": 85})
    expect(page.get_by_text("Cluster 2", exact=True)).to_be_visible()
    page.reload()
    expect(page.get_by_text("Cluster 2", exact=True)).to_be_visible()


def test_a_click_does_not_send_the_overview_again_and_a_second_unfolds_a_disc(page, dashboard):
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    page.goto(f"{dashboard}/explore")
    number = drawing(page, "overview").locator(".module").nth(30).get_attribute("data-cluster")
    disc = module(page, "overview", number)
    settle(page)
    button(drawing(page, "overview"), "Zoom in").click()
    button(drawing(page, "overview"), "Fit").click()
    assert any(b'"key": "overview"' in frame for frame in received)
    received.clear()
    disc.locator("circle").last.click()
    expect(page.get_by_text(f"Cluster {number}", exact=True)).to_be_visible()
    settle(page)
    assert not any(b'"key": "overview"' in frame for frame in received)
    disc.locator("circle").last.click()
    expect(disc.locator(".protein").first).to_be_visible()
    drawing(page, "overview").locator(".folded > circle:last-of-type").nth(50).click(
        modifiers=["Shift"]
    )
    expect(drawing(page, "subnetwork").locator(".module")).to_have_count(2)


def test_a_family_opens_closes_and_follows_the_chosen_cluster(page, dashboard):
    def click(row, x):
        settle(page)
        control(page, "clusters").click(position={"x": x, "y": 52 + 35 * row})

    page.goto(f"{dashboard}/explore")
    control(page, "clusters").scroll_into_view_if_needed()
    click(0, 55)
    expect(page).to_have_url(re.compile("opened="))
    click(1, 250)
    expect(page.get_by_text("Inside:")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Inside:")).to_be_visible()
    control(page, "clusters").scroll_into_view_if_needed()
    click(0, 55)
    expect(page.get_by_text("Cluster 1", exact=True)).to_be_visible()
    expect(page).to_have_url(re.compile("opened=%5B%5D"))


def test_an_upload_with_odd_names_a_lasso_and_values(page, dashboard):
    groups = [[HOSTILE, "**b**", "nan", "d", "e"], list("vwxyz")]
    edges = "\n".join(f"{a}\t{b}\t0.9" for group in groups for a, b in clique(group))
    page.goto(dashboard)
    page.get_by_text("Your file", exact=True).click()
    upload(page, "data_file", "mine.tsv", f"from\tto\tscore\n{edges}\nv\tv\t1\n")
    expect(page.get_by_role("heading", name="mine")).to_be_visible()
    upload(page, "data_file", "bad.tsv", "a\tb\t-3\nb\tc\t1\n")
    expect(page.get_by_test_id("stAlert")).to_contain_text("negative")
    expect(page.get_by_role("heading", name="mine")).to_be_visible()

    go_to(page, "Explore")
    search(page, HOSTILE)
    expect(drawing(page, "subnetwork")).to_contain_text("**b**")
    button(page, "Add your values").click()
    upload(page, "values_file", "fold.csv", "name,Fold change\nd,-2\nv,3\nw,1\n")
    expect(drawing(page, "subnetwork")).to_contain_text("Fold change")
    page.keyboard.press("Escape")

    page.get_by_text("Map of all nodes").click()
    settle(page)
    chart(page, "map").hover()
    chart(page, "map").get_by_label("Lasso Select").click()
    box = chart(page, "map").locator(".nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 3, box["y"] + 30)
    page.mouse.down()
    for x, y in ((0, 0), (1, 0), (1, 1), (0, 1)):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=4)
    page.mouse.up()
    expect(page.get_by_text("The lasso holds 10 nodes in 2 clusters")).to_be_visible()


def test_the_address_opens_the_same_view_for_someone_else(page, browser, dashboard):
    page.goto(f"{dashboard}/explore?example=humap&set.granularity=1")
    search(page, "EXOSC3")
    expect(page).to_have_url(re.compile("granularity=1.*node=EXOSC3"))
    expect(drawing(page, "subnetwork")).to_contain_text("EXOSC3")
    with browser.new_context() as other:
        other.set_default_timeout(120_000)
        student = other.new_page()
        student.goto(page.url)
        expect(title(student)).to_have_text(title(page).inner_text())
        student.goto(f"{dashboard}/compare?example=humap&seed=x")
        expect(student.get_by_test_id("stAlert").first).to_contain_text("valid integer")
