import re

from playwright.sync_api import expect

import moduscape
from tests.browser.actions import (
    button,
    chart,
    choose_example,
    choose_method,
    control,
    drag,
    go_to,
    metric,
    settle,
)


def test_tgae_trains_in_view_survives_a_refresh_and_is_left_for_other_settings(page, dashboard):
    choose_example(page, dashboard, "Cora")
    go_to(page, "Cluster")
    choose_method(page, "TGAE")
    # Long enough to be watched.
    drag(page, "tgae-epochs", 0.98)
    settle(page)
    button(page, "Train").click()
    epoch = page.get_by_text(re.compile(r"nodes at epoch \d+"))
    first = epoch.inner_text()
    expect(chart(page, "losses").locator(".js-line").first).to_be_attached()
    page.reload()
    expect(epoch).not_to_have_text(first)
    assert float(metric(page, "ACC").inner_text()) > 0.55
    expect(page.get_by_text(re.compile("^on (the CPU|cuda)"))).to_be_visible()
    expect(chart(page, "losses").locator(".annotation", has_text=re.compile("^2"))).to_be_visible()
    expect(chart(page, "accuracy").locator(".legendtext", has_text="Untrained")).to_be_visible()

    score = metric(page, "ACC").inner_text()
    drag(page, "tgae-pretrain_epochs", 0.95)
    expect(page.get_by_text("has not run with these settings")).to_be_visible()
    button(page, "Train").click()
    expect(metric(page, "ACC")).to_have_count(0)
    button(page, "Cancel").first.click()
    expect(page.get_by_text("has not run with these settings")).to_be_visible()
    button(page, "Back to the last result").click()
    expect(metric(page, "ACC")).to_have_text(score)


def test_hdhpa_follows_its_thresholds_and_agrees_with_python(page, dashboard):
    choose_example(page, dashboard, "MNIST digits")
    go_to(page, "Cluster")
    choose_method(page, "HDHPA")
    legend = chart(page, "density-order").locator(".legendtext", has_text="merged")
    merged = legend.text_content()
    covered = metric(page, "Nodes in them").inner_text()
    drag(page, "hdhpa-conformance", 0.2)
    expect(legend).not_to_have_text(merged)
    drag(page, "hdhpa-aggregation", 0.9)
    expect(metric(page, "Nodes in them")).not_to_have_text(covered)
    settle(page)
    expect(button(page, "Run")).to_have_count(0)

    settings = {
        name: control(page, f"hdhpa-{name}").get_by_test_id("stSliderThumbValue").inner_text()
        for name in ("conformance", "aggregation")
    }
    expected = moduscape.cluster("mnist", "hdhpa", **settings).scores()["ARI"]
    expect(metric(page, "ARI")).to_have_text(f"{expected:.3f}")
    page.get_by_text("True class", exact=True).click()
    expect(chart(page, "map").locator(".legendtext")).to_have_count(10)
