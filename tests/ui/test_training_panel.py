import base64
import json

import numpy as np

from moduscape.core.details import Trajectory
from moduscape.export.repeat import command_for
from moduscape.plots.training import moving_embedding
from moduscape.ui.state import changes
from tests.builders import clique, network
from tests.ui.driving import (
    choose,
    load,
    scene_of,
    settle,
    train,
    widget,
)
from tests.ui.test_pages import DATASETS


def trained(tab, dataset, **chosen):
    load(tab, dataset)
    choose(tab, "tgae")
    tab.view(technique="pca")
    tab.change(
        changes.with_settings, {"pretrain_epochs": 3, "epochs": 2, "hidden_width": 16, **chosen}
    )
    train(tab)
    assert settle(tab)


def traces(app):
    charts = (json.loads(chart.proto.spec) for chart in app.get("plotly_chart"))
    return {trace.get("name"): trace for chart in charts for trace in chart["data"]}


def heights(trace):
    return np.frombuffer(base64.b64decode(trace["y"]["bdata"]), trace["y"]["dtype"])


def test_a_labelled_run_shows_accuracy_attention_and_downloads(tab, visit):
    trained(tab, DATASETS["labelled"], epsilon=1)
    app = visit("cluster")
    assert {"k-means on the embedding", "The method's clusters", "Layer 2"} <= set(traces(app))
    assert {m.label: m.value for m in app.metric}["Columns that ε clamps"] == "100.0%"
    assert set(heights(traces(app)["Untrained"])) == {
        heights(traces(app)["k-means on the embedding"])[0]
    }
    assert len(app.get("download_button")) == 2
    first, *_, last = moving_embedding(
        settle(tab).run.clustering.detail(Trajectory), replay=True
    ).frames
    assert first.data[0].marker.color.tolist() == last.data[0].marker.color.tolist()


def test_the_search_picks_whose_attention_is_drawn(tab, visit):
    trained(tab, network([*clique("abcd"), ("x", "y")], ["alone"]))
    app = visit("cluster")
    assert "The method's clusters" not in traces(app)
    for name, even in (("A", 1 / 4), ("x", 1 / 2)):
        widget(app.text_input, "search").set_value(name).run()
        assert traces(app)["Even attention"]["y"] == [even, even]
    assert "no neighbour" in widget(app.text_input, "search").set_value("alone").run().info[0].value
    assert "No node" in widget(app.text_input, "search").set_value("zzz").run().warning[0].value


def test_a_protein_network_is_scored_before_training_too(tab, visit):
    trained(tab, DATASETS["proteins"])
    scored = [
        table.value["scored"].tolist()
        for table in visit("cluster").dataframe
        if "scored" in table.value
    ]
    assert "Before training" in scored[0]


def test_the_device_is_chosen_for_methods_that_train_and_shown_with_the_result(tab, visit):
    trained(tab, DATASETS["labelled"])
    widget(visit("cluster").button_group, "device").set_value("cpu").run()
    assert scene_of(tab).request.device == "cpu"
    train(tab)
    assert "--device cpu" in command_for(settle(tab).run)
    assert "on the CPU" in [metric.delta for metric in visit("cluster").metric]
    choose(tab, "leiden")
    assert scene_of(tab).request.device == "auto"


def test_a_slider_tells_tiny_stops_apart(tab, visit):
    load(tab, DATASETS["labelled"])
    choose(tab, "tgae")
    slider = widget(visit("cluster").select_slider, "tgae-epsilon")
    assert slider.options[int(slider.proto.default[0])] == "1e-12"
    slider.set_value(1e-14).run()
    assert scene_of(tab).request.settings["epsilon"] == 1e-14


def test_the_data_page_adds_and_removes_go_features(tab, visit):
    load(tab, DATASETS["proteins"])
    app = visit("data")
    widget(app.toggle, "go_features").set_value(True).run()
    assert scene_of(tab).dataset.has_go_features
    widget(app.toggle, "go_features").set_value(False).run()
    assert scene_of(tab).dataset.features is None
