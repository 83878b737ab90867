"""What a person does in the dashboard."""

import contextlib

from playwright.sync_api import TimeoutError, expect

from tests.waiting import wait_until

# A link to a small network of real proteins.
AROUND = "?example=human-string&data.around=PSMA1&data.size=150"


def settle(page):
    """Wait until the script has run and no job shows its Cancel button."""
    for _ in range(2):
        page.wait_for_timeout(400)
        page.wait_for_selector('[data-test-script-state="notRunning"]')
        expect(button(page, "Cancel")).to_have_count(0)


def go_to(page, title):
    page.get_by_test_id("stTopNavLink").filter(has_text=title).last.click()
    expect(page).to_have_title(f"{title} · Moduscape")


def button(page, name):
    # A control's help is a button too, with the control's label in its name.
    not_help = page.locator(':not([aria-label^="Help for"])')
    return page.get_by_role("button", name=name).and_(not_help)


def control(page, key):
    return page.locator(f'[class*="st-key-{key}--"]:not([data-stale=true])')


def chart(page, key):
    # The chart that it replaces stays on the page until the new one is drawn.
    return page.locator(f".st-key-chart-{key}:not([data-retained])")


def drawing(page, key):
    return page.locator(f".st-key-figure-{key}:not([data-retained]) .viewer")


def module(page, key, number):
    return drawing(page, key).locator(f'.module[data-cluster="{number}"]')


def drag_part(page, part, right, down):
    """By so many pixels."""
    part.hover()
    box = part.bounding_box()
    page.mouse.down()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x + right, y + down, steps=4)
    page.mouse.up()


def choose_example(page, address, title):
    page.goto(address)
    page.get_by_test_id("stRadio").get_by_text(title, exact=True).click()
    expect(page.get_by_role("heading", name=title)).to_be_visible()


def choose_method(page, title):
    choose(page, "method", title)


def choose(page, key, title):
    """From a list. A rerun can close it, so it is opened again until the option is clicked."""

    def clicked():
        box = control(page, key).get_by_role("combobox")
        box.click()
        box.fill(title)
        with contextlib.suppress(TimeoutError):
            page.get_by_role("option", name=title).first.click(timeout=5000)
            return True

    wait_until(clicked)


def drag(page, key, share):
    """Drag a slider's handle to this share of its length."""
    slider = control(page, key)
    handle, track = (
        slider.get_by_test_id("stSliderThumbValue").bounding_box(),
        slider.bounding_box(),
    )
    height = handle["y"] + handle["height"] + 4
    page.mouse.move(handle["x"] + handle["width"] / 2, height)
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], height, steps=5)
    page.mouse.up()


def upload(page, key, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    control(page, key).locator("input[type=file]").set_input_files(file)


def search(page, name):
    control(page, "search").locator("input").fill(name)
    page.keyboard.press("Enter")


def enter(page, key, text):
    box = control(page, key).locator("input, textarea").first
    box.fill(text)
    box.blur()


def metric(page, label):
    found = page.get_by_test_id("stMetric").filter(has=page.get_by_text(label, exact=True))
    return found.get_by_test_id("stMetricValue")


def click_point(page, key, index):
    """Click a point of a chart's last trace."""
    point = chart(page, key).locator(".scatterlayer .trace").last.locator(".point").nth(index)
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y, steps=2)
    expect(chart(page, key).locator(".hovertext")).to_be_visible()
    page.mouse.click(x, y)
