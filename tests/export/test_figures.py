import itertools
import sys

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core.details import NodeMap
from moduscape.core.errors import InputError, ModuscapeError
from moduscape.export import gallery
from moduscape.export.figures import figure_bytes, for_print, labels_left_out
from moduscape.plots.lettering import place_labels, text_size
from moduscape.plots.style import plane

DOTS = go.Figure(go.Scattergl(x=[1, 2], y=[3, 4]))


@pytest.mark.parametrize(("width_mm", "pixels"), [(89, 336), (183, 692)])
def test_every_figure_of_a_run_prints_at_the_columns_width(hits, width_mm, pixels):
    run, findings = hits
    places = np.random.default_rng(0).normal(size=(run.dataset.size, 2))
    found = gallery.exhibits(run.attach("pca", NodeMap("pca", places)), findings, 0)
    assert list(found) == ["PCA map", "Enrichment bars", "Bubble map", "Dot plot", "Degree plot"]
    for exhibit, by_value in itertools.product(found.values(), (None, "fold")):
        layout = exhibit.printed(width_mm, by_value).layout
        assert layout.width == pixels
        assert layout.template.layout.font.size * 72 / 96 == pytest.approx(7)


def test_webgl_becomes_vector_and_the_original_is_left_alone():
    before = DOTS.to_json()
    assert for_print(DOTS).data[0].type == "scatter"
    assert DOTS.to_json() == before


def test_labels_without_room_are_counted():
    crowd = go.Scatter(
        x=[0] * 30 + [1], y=[0] * 31, text=["GENE"] * 31, mode="markers+text", marker={"size": 5}
    )
    printed = for_print(plane([crowd], 400))
    assert labels_left_out(printed) == 31 - len(printed.layout.annotations) > 20


@given(st.lists(st.tuples(st.text("iWm-1", min_size=1, max_size=20), *[st.floats(0, 200)] * 2)))
def test_placed_labels_stay_inside_and_apart(rows):
    labels, points = [row[0] for row in rows], np.array([complex(*row[1:]) for row in rows])
    centres = place_labels(labels, points, np.full(len(rows), 4.0), 200 + 200j)
    assert 0 in centres or not rows
    for point, centre in centres.items():
        half = text_size(labels[point]) / 2
        assert half.real - 1 <= centre.real <= 201 - half.real
        assert half.imag - 1 <= centre.imag <= 201 - half.imag
    for a, b in itertools.combinations(centres, 2):
        apart, reach = centres[a] - centres[b], (text_size(labels[a]) + text_size(labels[b])) / 2
        assert abs(apart.real) >= reach.real or abs(apart.imag) >= reach.imag - 1.001


def test_without_kaleido_only_html_is_saved(monkeypatch):
    monkeypatch.setitem(sys.modules, "kaleido", None)
    with pytest.raises(ModuscapeError, match="figures extra"):
        figure_bytes(DOTS, ".svg")
    with pytest.raises(InputError, match=r"\.gif"):
        figure_bytes(DOTS, ".gif")
    assert b"Plotly.newPlot" in figure_bytes(DOTS, ".html")
