import json
from pathlib import Path

import numpy as np
import pytest

from moduscape.core.details import DensityOrder
from moduscape.ui.hypergraph_panel import HYPEREDGES, ITEMSETS, SUPPORT, SWEEP
from moduscape.ui.parts_panel import PART, PARTS, TOPIC
from moduscape.ui.running import catch_up
from moduscape.ui.workspace import CLUSTERING
from tests.builders import clique, network
from tests.ui.test_workspace import drawn_map, settle

PAGE = Path(__file__).parents[2] / "pages" / "cluster.py"
DATASET = network(clique("abcde") + clique("xyz"), isolated=["alone"])


def start(workspace, method, dataset=DATASET):
    workspace.load_dataset(dataset)
    workspace.method_name = method
    workspace.view["technique"] = "pca"
    assert settle(workspace)
    drawn_map(workspace)


def traces(app, key):
    [chart] = [chart for chart in app.get("plotly_chart") if chart.proto.id.endswith(f"-{key}")]
    return [trace.get("name") for trace in json.loads(chart.proto.spec)["data"]]


def test_the_tables_count_itemsets_and_list_hyperedges(workspace, visit):
    start(workspace, "hdhpa")
    table = visit(PAGE).dataframe[0].value
    assert table["Counted"].tolist() == [9, 13, 11]
    assert table["Reach the support"].tolist() == [8, 13, 11]
    workspace.view[TOPIC] = HYPEREDGES
    table = visit(PAGE).dataframe[0].value.set_index("Members")
    assert len(table) == 24
    assert table.loc["x, y, z"].tolist() == [3, 1, 3, 1, 2]


def test_a_part_is_drawn_and_marked_and_any_node_is_explained(workspace, visit):
    start(workspace, "hdhpa")
    workspace.view.update({TOPIC: PARTS, PART: 99})
    app = visit(PAGE)
    assert traces(app, "part").count("Inside the part") == 20
    assert "Selected" in traces(app, "map")
    app.text_input("find-in-parts").set_value("y").run()
    assert app.selectbox(PART).value == 1
    assert traces(app, "part").count("Inside the part") == 4
    assert any("dense part 2" in text.value for text in app.markdown)
    app.text_input("find-in-parts").set_value("alone").run()
    assert any("in no hyperedge" in text.value for text in app.markdown)


def test_parts_are_counted_at_every_support_by_a_job_that_outlasts_the_sliders(workspace, visit):
    start(workspace, "hdhpa")
    workspace.view[TOPIC] = SUPPORT
    [button] = [button for button in visit(PAGE).button if "every σ" in button.label]
    button.click().run()
    settle(workspace, SWEEP)
    assert workspace.view[SWEEP][1].parts == (2, 2, 2, 1, 1) + (0,) * 15
    workspace.choose({"support": 4, "conformance": 0.5})
    catch_up(workspace)
    assert not workspace.errands.job(CLUSTERING)
    assert np.array_equal(workspace.run.clustering.detail(DensityOrder).sizes, [5])
    assert traces(visit(PAGE), "supports")
    workspace.change("lift", 2)
    settle(workspace)
    assert any("every σ" in button.label for button in visit(PAGE).button)


@pytest.mark.parametrize(
    ("method", "dataset", "topics"),
    [
        ("kD", DATASET, [PARTS]),
        ("AD", DATASET, [ITEMSETS, HYPEREDGES, PARTS, SUPPORT]),
        ("hdhpa", network([], "ab"), [ITEMSETS, SUPPORT]),
    ],
)
def test_the_topics_follow_the_details(workspace, visit, method, dataset, topics):
    start(workspace, method, dataset)
    for topic in topics:
        workspace.view[TOPIC] = topic
        assert visit(PAGE).segmented_control(TOPIC).options == topics
