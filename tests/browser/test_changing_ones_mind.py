"""Going back, undoing, clicking quickly, second tabs and restarts."""

import re
import signal
import sys

import pytest
from playwright.sync_api import expect

import moduscape
from tests.browser.actions import (
    AROUND,
    button,
    chart,
    choose,
    choose_method,
    click_point,
    control,
    enter,
    go_to,
    metric,
    search,
    settle,
    upload,
)
from tests.browser.serving import free_port, serve
from tests.go_files import gaf, gaf_row
from tests.ui.driving import EXAMPLES
from tests.waiting import wait_until

PROTEASOME = [f"PSMA{number}" for number in range(1, 8)]
ENDLESS = f"{AROUND}&method=tgae&set.epochs=10000"


def test_annotations_and_backgrounds_are_what_their_controls_say(page, dashboard):
    page.goto(f"{dashboard}/enrichment{AROUND}")
    caption = page.get_by_text("Tested against")
    page.get_by_text("Cellular component").click()
    choose(page, "evidence", "Experiments only")
    page.get_by_text("The genome", exact=True).click()
    expect(caption).to_contain_text(re.compile("genes of the genome.*experiments only"))
    page.reload()
    expect(caption).to_contain_text(re.compile("genes of the genome.*experiments only"))
    expect(control(page, "evidence").get_by_role("combobox")).to_have_value("Experiments only")

    page.get_by_text("Your own annotations").click()
    upload(page, "gmt", "mine.gmt", "\t".join(["My set", "", *PROTEASOME]))
    expect(caption).to_contain_text(re.compile(r"\d\d,\d\d\d genes of the genome, using mine.gmt"))
    rows = (gaf_row(gene, "GO:0005839", taxon="taxon:9606") for gene in PROTEASOME)
    upload(page, "gaf", "mine.gaf", gaf(*rows).content.decode())
    expect(caption).to_contain_text("mine.gaf")
    expect(page.get_by_text("mine.gmt")).to_have_count(0)
    button(page, "Remove").click()
    expect(page.get_by_role("radio", name="Bundled GO")).to_be_checked()

    upload(page, "background_file", "seen.txt", "\n".join([*PROTEASOME, "TP53", "MYC"]))
    expect(caption).to_contain_text("9 proteins of your background list")
    button(page, "Remove").click()
    expect(page.get_by_role("radio", name="This network")).to_be_checked()
    expect(caption).to_contain_text("proteins of the network")


def test_the_form_the_filters_and_the_network_move_together(page, dashboard):
    page.goto(f"{dashboard}/?method=leiden")
    page.get_by_text("Protein list", exact=True).click()
    button(page, "Try an example").click()
    expect(metric(page, "Proteins")).to_have_text("80")
    go_to(page, "Cluster")
    choose_method(page, "MCL")
    go_to(page, "Data")
    page.get_by_text("Filters", exact=True).click()
    enter(page, "read-max_degree", "30")
    expected = moduscape.load("human", proteins=EXAMPLES / "hits.csv", max_degree=30)
    expect(metric(page, "Edges")).to_have_text(str(expected.edge_count))
    enter(page, "hits-cutoffs", "log2 fold change >= 4")
    expect(metric(page, "Proteins")).not_to_have_text("80")
    assert "method=mcl" in page.url

    page.get_by_text("Your file", exact=True).click()
    upload(page, "data_file", "bad.tsv", "a\tb\t-3\nb\tc\t1\n")
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(1)
    expect(control(page, "read-max_degree").locator("input")).to_have_value("30")
    enter(page, "read-max_degree", "")
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)


def test_quick_clicks_leave_the_controls_and_the_address_in_step(page, dashboard):
    page.goto(f"{dashboard}/cluster?example=cora&method=tgae")
    paper = page.get_by_role("radio", name="Paper")
    for _ in range(3):
        paper.click()
        page.get_by_role("radio", name="Recommended").click()
    for _ in range(2):
        paper.click()
        settle(page)
    expect(paper).to_be_checked()
    expect(control(page, "tgae-clusters").locator("input")).to_have_value("7")
    assert "set." in page.url


def test_back_undoes_one_step_at_a_time(page, dashboard):
    page.goto(f"{dashboard}/explore?example=humap")
    title = page.locator("h2").first
    search(page, "EXOSC3")
    expect(title).to_contain_text(re.compile("exosome", re.IGNORECASE))
    scroller = control(page, "clusters").locator(".dvn-scroller")
    expect(scroller).not_to_have_js_property("scrollTop", 0)
    search(page, "mediator complex")
    expect(title).to_contain_text("Mediator")
    go_to(page, "Learn")
    button(page, "Next").click()
    expect(title).to_contain_text("2 of 6")
    for text in ("1 of 6", "Mediator", "xosome"):
        page.go_back()
        expect(title).to_contain_text(text)
    page.go_forward()
    expect(title).to_contain_text("Mediator")


def test_a_training_goes_on_through_other_tabs_and_methods_until_it_is_cancelled(page, dashboard):
    page.goto(f"{dashboard}/cluster{ENDLESS}")
    button(page, "Train").click()
    expect(chart(page, "losses")).to_be_visible()
    other = page.context.new_page()
    other.goto(f"{dashboard}/?example=mnist")
    other.get_by_text("hu.MAP 2.0", exact=True).click()
    expect(other.get_by_text(re.compile("TGAE.* on Around PSMA1"))).to_be_visible()
    page.reload()
    expect(page.locator("h1")).to_contain_text("Around PSMA1")
    expect(chart(page, "losses")).to_be_visible()
    choose_method(page, "Leiden")
    expect(page.get_by_text(re.compile("TGAE.* on Around PSMA1"))).to_be_visible()
    button(other, "Cancel").click()
    expect(page.get_by_text(re.compile("TGAE.* on Around PSMA1"))).to_have_count(0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_restart_keeps_sweeps_and_tells_of_the_broken_training(page, tmp_path, stop):
    port = free_port()
    with serve(tmp_path, port=port, stop=stop) as address:
        page.goto(f"{address}/tune{AROUND}&method=leiden&vary=resolution&seeds=2")
        enter(page, "vary_values", "2,5 3,5")
        expect(page.get_by_test_id("stAlert")).to_contain_text("one number or two")
        for values, runs in (("0.5, 1", 4), ("0.2, 0.4, 0.8", 6)):
            enter(page, "vary_values", values)
            expect(page.get_by_text(re.compile(f"^{runs} runs"))).to_be_visible()
            button(page, "Start the sweep").click()
            expect(chart(page, "sweep").locator(".point")).to_have_count(runs)
        page.goto(f"{address}/cluster{ENDLESS}")
        button(page, "Train").click()
        expect(chart(page, "losses")).to_be_visible()
    with serve(tmp_path, port=port):
        page.goto(f"{address}/tune")
        expect(chart(page, "sweep").locator(".point")).to_have_count(6)
        notice = page.get_by_text("The server stopped during")
        expect(notice).to_contain_text("TGAE")
        control(page, "sweep").get_by_role("combobox").click()
        page.get_by_role("option").last.click()
        expect(chart(page, "sweep").locator(".point")).to_have_count(4)
        settle(page)
        click_point(page, "sweep", 0)
        expect(page.get_by_test_id("stCode").first).to_contain_text("--method leiden")
        expect(metric(page, "Time")).not_to_have_text("0.00 s")
        expect(notice).to_be_visible()
        button(page, "Dismiss").click()
        expect(notice).to_have_count(0)


def test_an_answer_that_arrives_after_back_does_not_keep_the_address(page, dashboard):
    late = []

    def relay(socket):
        def pass_on(message):
            is_late = late or b"step=2" in message
            (late.append if is_late and not released else socket.send)(message)

        socket.connect_to_server().on_message(pass_on)
        sockets.append(socket)

    sockets, released = [], False
    page.route_web_socket(re.compile("stream"), relay)
    page.goto(f"{dashboard}/learn?lesson=tgae")
    button(page, "Next").click()
    expect(page.locator("h2")).to_contain_text("2 of 6")
    settle(page)
    button(page, "Next").click()
    # Playwright relays only while it is being called.
    wait_until(lambda: page.title() and late)
    page.go_back()
    while late:
        sockets[0].send(late.pop(0))
    released = True
    expect(page.locator("h2")).to_contain_text("1 of 6")
    expect(page).not_to_have_url(re.compile("step=2"))
