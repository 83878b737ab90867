from moduscape.plots.drawing.layout import lay_out
from moduscape.plots.drawing.svg import svg_of
from tests.figure_builders import random_subject
from tests.figure_checks import label_faults


def test_no_text_touches_another_or_leaves_the_paper(browser):
    with browser.new_page() as page:
        faults = {
            seed: label_faults(page, svg_of(lay_out(random_subject(seed), (80, 183)[seed % 2])))
            for seed in range(24)
        }
    assert {seed: found for seed, found in faults.items() if any(found)} == {}
