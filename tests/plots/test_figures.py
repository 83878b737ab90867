import numpy as np
import pytest

import moduscape
from moduscape.core.details import Curves, DensityOrder, NodeMap
from moduscape.plots.density import density_order
from moduscape.plots.drawing.figure import draw_clusters
from moduscape.plots.enrichment import power_of_ten
from moduscape.plots.labels import name_labels
from moduscape.plots.maps import cluster_map
from moduscape.plots.style import PALETTE, cluster_colour, view_of
from moduscape.plots.training import loss_curves
from tests.builders import clique, network, planted

TAG = '<a href="https://example.org">x</a>'


def test_a_cluster_has_one_colour_in_every_figure():
    findings = moduscape.cluster(planted(), "leiden").findings
    node_map = NodeMap("pca", np.random.default_rng(0).normal(size=(40, 2)))
    on_map = {trace.name: trace for trace in cluster_map(findings, node_map).data}
    shapes = {shape.module.cluster: shape for shape in draw_clusters(findings).layout.shapes}
    for cluster, name in enumerate(findings.names):
        members = list(findings.clustering.members(cluster))
        assert list(on_map[name].customdata) == members
        assert on_map[name].marker.color == shapes[cluster].module.colour == cluster_colour(cluster)


def test_classes_take_the_colours_of_their_clusters():
    findings = moduscape.cluster(planted(), "leiden").findings
    node_map = NodeMap("pca", np.zeros((40, 2)))
    colours = [
        {trace.marker.color: list(trace.customdata) for trace in figure.data}
        for figure in (cluster_map(findings, node_map, by_class=flag) for flag in (False, True))
    ]
    assert colours[0] == colours[1]


def test_names_stay_text():
    dataset = network(clique([TAG, "<b>", "$x$", "d"]), values={TAG: np.arange(4.0)})
    findings = moduscape.cluster(dataset, "leiden").findings
    node_map = NodeMap("pca", np.zeros((4, 2)))
    for value in (None, TAG):
        text = str(cluster_map(findings, node_map, by_value=value, chosen=0).to_dict())
        assert "&lt;" in text
        assert "<a " not in text
        assert "$x$" not in text


def test_a_name_goes_on_a_disc_that_holds_it_and_else_beside_it():
    places, radii = np.array([0, 12 + 0j]), np.array([5, 0.3])
    names, view = ["Proteasome (PSMA1, PSMA2)", "Exosome"], view_of(places, radii, 0.2)
    on, beside = name_labels(names, places, radii, view, PALETTE[:2])
    assert (on["x"], on["y"], on["text"]) == (0, 0, '<span style="color:white">Proteasome</span>')
    assert abs(complex(beside["x"], beside["y"]) - 12) == pytest.approx(0.3)


def test_each_loss_has_a_panel_and_each_stage_a_title():
    losses = {"Fit": np.array([3.0, 2, 1]), "KL": np.array([np.nan, np.nan, 0.5])}
    figure = loss_curves(Curves(losses, {"First": 0, "Second": 2}, 10))
    assert [(trace.name, trace.yaxis) for trace in figure.data] == [("Fit", "y"), ("KL", "y2")]
    assert {"1. First", "2. Second"} < {note.text for note in figure.layout.annotations}
    assert (figure.layout.shapes[0].x0, figure.layout.xaxis.range) == (2.5, (0, 10))


def test_the_density_order_counts_fates_and_outliers():
    order = DensityOrder(
        np.array([3.0, 2, 1]),
        np.array([0.9, 0.05, 0.0]),
        np.array([0, 1, 1]),
        np.array([0, 0, 1, 2, -1]),
        np.ones(5),
        0.1,
        0.2,
        7,
    )
    figure = density_order(order)
    assert [t.name for t in figure.data if t.name] == ["1 kept", "2 merged", "0 dropped"]
    conformance, aggregation, tail = figure.layout.shapes
    assert (conformance.y0, aggregation.y0, tail.x0, tail.x1) == (0.1, 0.2, 4, 5)


@pytest.mark.parametrize(("value", "text"), [(0, "1"), (1.30103, "0.05"), (484.88, "1.3e-485")])
def test_probabilities_below_the_smallest_float_are_still_written(value, text):
    assert power_of_ten(value) == text
