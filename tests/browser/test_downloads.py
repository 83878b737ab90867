"""Each button that fetches something, against the imitations of the services."""

import re

from playwright.sync_api import expect

from tests.browser.actions import button, choose, enter, go_to, metric, settle
from tests.waiting import wait_until

AROUND = "?example=human-string&data.around=PSMA1&data.size=120"


def fetched(services, part):
    return sum(part in request.path for request in services.requests)


def test_go_is_downloaded_chosen_left_and_downloaded_again(page, dashboard, services):
    page.goto(f"{dashboard}/enrichment{AROUND}")
    caption = page.get_by_text("Tested against")
    page.get_by_text("Current GO", exact=True).click()
    button(page, "Download from GO").click()
    expect(caption).not_to_contain_text("GO 2026-01-23")
    expect(page.get_by_role("radio", name="Current GO: Human")).to_be_checked()
    before = fetched(services, "go-basic")
    settle(page)
    if not button(page, "Download again").is_visible():
        page.get_by_text("Current GO", exact=True).click()
    button(page, "Download again").click()
    wait_until(lambda: fetched(services, "go-basic") == before + 1)
    settle(page)
    page.get_by_text("Bundled GO").click()
    expect(caption).to_contain_text("GO 2026-01-23")


def test_complex_portal_after_a_failure_and_again(page, dashboard, services):
    page.goto(f"{dashboard}/cluster{AROUND}")
    services.fail("complextab", 404)
    for outcome in (page.get_by_test_id("stAlert"), page.get_by_text("Complex Portal, Homo")):
        settle(page)
        button(page, "Choose the reference").click()
        button(page, "Download Complex Portal").click()
        expect(outcome).to_be_visible()
        page.keyboard.press("Escape")
    before = fetched(services, "complextab")
    settle(page)
    button(page, "Choose the reference").click()
    button(page, "Download it again").click()
    wait_until(lambda: fetched(services, "complextab") == before + 1)
    settle(page)


def test_whole_string_for_one_protein_of_another_organism(page, dashboard, services):
    page.goto(dashboard)
    page.get_by_text("One protein", exact=True).click()
    page.get_by_text("Whole STRING").click()
    choose(page, "taxon", "Mouse")
    enter(page, "centre", "Gen1")
    expect(page.get_by_text("Not built yet")).to_be_visible()
    assert not fetched(services, "10090.protein.links")
    button(page, "Build the network").click()
    expect(metric(page, "Organism")).to_have_text("Mouse")
    go_to(page, "Enrichment")
    page.get_by_text("Current GO", exact=True).click()
    button(page, "Download from GO").click()
    expect(page.get_by_role("radio", name="Current GO: Mouse")).to_be_checked()


def test_a_yeast_network_is_fetched_only_when_chosen_and_checked(page, dashboard, services):
    page.goto(f"{dashboard}/?example=collins")
    expect(button(page, "Download what this view needs")).to_be_visible()
    assert not fetched(services, "collins")
    button(page, "Download what this view needs").click()
    # The imitation cannot have the real file, whose hash is known.
    expect(page.get_by_test_id("stAlert")).to_contain_text("Collins")
    expect(page.get_by_role("heading", name="Human network")).to_be_visible()
    page.get_by_text("Krogan core yeast network").click()
    # As a list, so that it waits for the earlier alert to go.
    expect(page.get_by_test_id("stAlert")).to_have_text([re.compile("Krogan")])
    expect(page.get_by_role("radio", name="Human network")).to_be_checked()
