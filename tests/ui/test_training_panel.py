import json

from moduscape.core.details import Trajectory
from moduscape.plots.training import moving_embedding
from moduscape.ui.running import start_run
from tests.builders import clique, network
from tests.ui.test_pages import DATASETS, ROOT
from tests.ui.test_workspace import settle

CLUSTER = ROOT / "pages" / "cluster.py"


def trained(workspace, dataset, **chosen):
    workspace.load_dataset(dataset)
    workspace.method_name = "tgae"
    workspace.view["technique"] = "pca"
    workspace.choose({"pretrain_epochs": 3, "epochs": 2, "hidden_width": 16, **chosen})
    start_run(workspace)
    assert settle(workspace)


def traces(app):
    charts = (json.loads(chart.proto.spec) for chart in app.get("plotly_chart"))
    return {trace.get("name"): trace for chart in charts for trace in chart["data"]}


def test_a_labelled_run_shows_accuracy_attention_and_downloads(workspace, visit):
    trained(workspace, DATASETS["labelled"], epsilon=1)
    app = visit(CLUSTER)
    assert {"k-means on the embedding", "The method's clusters", "Layer 2"} <= set(traces(app))
    assert {m.label: m.value for m in app.metric}["Columns that ε clamps"] == "100.0%"
    assert len(app.get("download_button")) == 2
    first, *_, last = moving_embedding(
        workspace.run.clustering.detail(Trajectory), replay=True
    ).frames
    assert first.data[0].marker.color.tolist() == last.data[0].marker.color.tolist()


def test_the_search_picks_whose_attention_is_drawn(workspace, visit):
    trained(workspace, network([*clique("abcd"), ("x", "y")], ["alone"]))
    app = visit(CLUSTER)
    assert "The method's clusters" not in traces(app)
    for name, even in (("A", 1 / 4), ("x", 1 / 2)):
        app.text_input("attending").set_value(name).run()
        assert traces(app)["Even attention"]["y"] == [even, even]
    assert "no neighbour" in app.text_input("attending").set_value("alone").run().info[0].value
    assert "No node" in app.text_input("attending").set_value("zzz").run().warning[0].value


def test_the_data_page_adds_and_removes_go_features(workspace, visit):
    workspace.load_dataset(DATASETS["proteins"])
    app = visit(ROOT / "pages" / "data.py")
    app.toggle("go_features").set_value(True).run()
    assert workspace.dataset.has_go_features
    app.toggle("go_features").set_value(False).run()
    assert workspace.dataset.features is None
