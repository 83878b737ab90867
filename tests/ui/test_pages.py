"""Every page with awkward data, quickly and without a browser."""

from pathlib import Path

import numpy as np
import pytest

from moduscape.core.arrays import incidence
from moduscape.core.dataset import Dataset
from moduscape.methods.registry import methods_for
from moduscape.ui.selection import Selection
from moduscape.ui.workspace import DATA
from tests.builders import clique, network, planted
from tests.ui.test_workspace import drawn_map, settle
from tests.waiting import wait_until

ROOT = Path(__file__).parents[2]
PAGES = sorted(ROOT.glob("pages/*.py"))
PROTEASOME = [f"PSMA{number}" for number in range(1, 8)]
DATASETS = {
    "one edge": network([("a", "b")]),
    "no edge": network([], "abc"),
    "star": network([("hub", leaf) for leaf in "abcdef"], values={"x": np.full(7, np.nan)}),
    "proteins": network(
        [*clique(PROTEASOME), ("PSMA1", "TP53", 0.4)], ["MYC"], values={"x": np.arange(9.0) - 3}
    ),
    "labelled": planted(),
    "points": Dataset(
        "points", "points", tuple("abcdefgh"), features=np.eye(8, dtype=np.float32).cumsum(0)
    ),
    "sets": Dataset("sets", "sets", tuple("abcde"), sets=incidence([[0, 1, 2]] * 4 + [[3, 4]], 5)),
}


@pytest.mark.parametrize("name", DATASETS)
def test_every_page_draws(workspace, visit, name):
    workspace.load_dataset(DATASETS[name])
    workspace.view.update(technique="pca", by_value="x")
    assert settle(workspace)
    drawn_map(workspace)
    for page in PAGES:
        assert visit(page).title
    for view in ("Bubble map", "Across clusters"):
        workspace.view["enrichment"] = view
        visit(ROOT / "pages" / "enrichment.py")
    workspace.view["overview"] = "Map of all nodes"
    last = workspace.dataset.size - 1
    for selection in (Selection(node=0), Selection(node=last), Selection(region=(0, last))):
        workspace.select(selection)
        visit(ROOT / "pages" / "explore.py")


def test_every_setting_that_applies_has_a_widget(workspace, visit):
    workspace.load_dataset(planted())
    for method in methods_for(workspace.dataset):
        workspace.method_name = method.name
        side = visit(ROOT / "pages" / "cluster.py").sidebar
        kinds = (side.select_slider, side.number_input, side.toggle, side.selectbox)
        labels = {widget.label for kind in kinds for widget in kind}
        controls = method.settings.controls().values()
        assert {c.label for c in controls if c.applies(workspace.dataset)} <= labels


def test_a_bad_setting_gets_one_message_and_is_undone(workspace, visit):
    workspace.load_dataset(planted())
    workspace.method_name = "tgae"
    app = visit(ROOT / "pages" / "cluster.py")
    app.number_input("tgae-heads").set_value(7).run()
    [message] = app.error
    assert "must divide" in message.value
    assert app.number_input("tgae-heads").value == 1


def test_a_browser_that_missed_a_run_still_starts_from_the_right_values(workspace, visit):
    workspace.load_dataset(planted())
    workspace.method_name = "tgae"
    workspace.change("gamma", 10.0)
    app = visit(ROOT / "pages" / "cluster.py").run()
    slider, method = app.select_slider("tgae-gamma").proto, app.selectbox("method").proto
    assert not slider.set_value
    assert slider.options[int(slider.default[0])] == "10"
    assert "TGAE" in method.options[method.default]


def test_the_example_list_names_the_cluster_of_each_hit(workspace, visit):
    workspace.desk["source"] = "Protein list"
    app = visit(ROOT / "pages" / "data.py")
    click(app, "Try an example")
    click(app, "Build the network")
    settle(workspace, DATA)
    settle(workspace)
    fates = visit(ROOT / "pages" / "explore.py").dataframe[0].value.set_index("name")
    assert set(fates["fate"][:2]) == {"ambiguous", "unknown"}
    assert "Proteasome" in fates["clusters"]["PSMD7"]


def click(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


def test_the_leaderboard_fills_the_history_and_has_a_chance_row(workspace, visit):
    workspace.load_dataset(planted(inside=0.7))
    app = visit(ROOT / "pages" / "compare.py")
    click(app, "Run all")
    wait_until(lambda: not any(b.label.startswith("Run all") for b in app.run().button))
    board, runs = (frame.value for frame in app.dataframe[:2])
    assert set(runs["Method"]) == {"complexes", "hdhpa", "tgae", "mcl", "leiden", "clusterone"}
    assert board["Method"].iloc[-1].startswith("chance")
    assert board["ARI"].iloc[0] > 0.9 > 0.2 > board["ARI"].iloc[-1]
    click(app, "Delete 2 runs")
    assert len(app.dataframe[1].value) == 4


def test_suggested_settings_owe_nothing_to_the_labels(workspace, visit):
    workspace.load_dataset(planted(inside=0.6, between=0.08))
    workspace.method_name = "hdhpa"
    app = visit(ROOT / "pages" / "tune.py")
    app.number_input("seeds").set_value(1).run()
    click(app, "Suggest settings")
    wait_until(lambda: not workspace.desk["sweep"].is_running)
    assert app.run().segmented_control("sweep-score").options == ["Significant", "Modularity"]
    click(app, "Use support")
    run, table = settle(workspace), workspace.desk["sweep"].table()
    assert workspace.findings().significant.sum() == table["significant"].max()
    assert not run.tuned_with_labels
