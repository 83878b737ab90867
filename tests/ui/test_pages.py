"""Every page with awkward data, quickly and without a browser."""

import re
from pathlib import Path

import numpy as np
import pytest

from moduscape.core.arrays import incidence
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.data.recipes import Recipe
from moduscape.methods.registry import methods_for
from moduscape.studies.lessons import compute_lesson
from moduscape.studies.suggestions import suggested_entry
from moduscape.ui.state import changes
from moduscape.ui.state.selection import Selection
from moduscape.ui.widgets.text import in_page_words
from tests.builders import clique, network, planted
from tests.ui.driving import (
    choose,
    click,
    drawn_map,
    kept,
    load,
    scene_of,
    settle,
    widget,
)
from tests.waiting import wait_until

ROOT = Path(__file__).parents[2]
PAGES = sorted(path.stem for path in ROOT.glob("pages/*.py"))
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
def test_every_page_draws(tab, visit, name):
    load(tab, DATASETS[name])
    tab.view(technique="pca", by_value="x")
    assert settle(tab)
    drawn_map(tab)
    for page in PAGES:
        assert visit(page).title
    for view in ("bubbles", "dots"):
        tab.view(terms=view)
        visit("enrichment")
    tab.view(overview="map")
    last = scene_of(tab).dataset.size - 1
    for selection in (Selection(node=0), Selection(node=last), Selection(region=(0, last))):
        settle(tab).select(selection)
        visit("explore")


def test_the_pages_say_how_a_background_and_a_reference_were_read(tab, visit):
    load(tab, DATASETS["proteins"])
    seen = "".join(f"{name},1,\n" for name in PROTEASOME)
    members = "".join(f"Proteasome,{name}\n" for name in [*PROTEASOME, "#N/A"])
    tab.change(
        changes.with_knowledge,
        background=kept(tab, "seen.csv", f"Gene,logFC,Reverse\n{seen}ALB,1,+\n"),
        reference=kept(tab, "known.csv", f"complex,gene\n{members}"),
    )
    assert settle(tab)
    for page, words in (("enrichment", "from the column Gene"), ("cluster", "Left out 1")):
        assert any(words in caption.value for caption in visit(page).caption)


def test_a_download_that_fails_while_the_page_is_drawn_gives_the_page_back(tab, visit, monkeypatch):
    assert settle(load(tab, DATASETS["proteins"]))
    app, work = visit("enrichment"), tab.visitor.work
    tab.change(changes.with_knowledge, reference="complex-portal")

    def settle_and_then_stop():
        scene = type(tab).settle(tab)
        if tab.waiting:
            work.cancel(tab.waiting.key)
        return scene

    monkeypatch.setattr(tab, "settle", settle_and_then_stop)
    assert app.run().title
    assert tab.choices.knowledge.reference == "go"


def test_every_setting_that_applies_has_a_widget(tab, visit):
    load(tab, planted())
    for method in methods_for(scene_of(tab).dataset):
        choose(tab, method.name)
        side = visit("cluster").sidebar
        kinds = (
            side.select_slider,
            side.number_input,
            side.toggle,
            side.selectbox,
            side.text_input,
        )
        labels = {widget.label for kind in kinds for widget in kind}
        controls = method.settings.controls().values()
        assert {c.label for c in controls if c.applies(scene_of(tab).dataset)} <= labels


def test_a_bad_setting_gets_one_message_and_is_undone(tab, visit):
    load(tab, planted())
    choose(tab, "tgae")
    app = visit("cluster")
    widget(app.number_input, "tgae-heads").set_value(7).run()
    [message] = app.error
    assert "must divide" in message.value
    assert widget(app.number_input, "tgae-heads").value == 1


def test_a_choice_outlasts_new_labels_and_an_emptied_count_follows_the_data(tab, visit):
    tab.try_data(Recipe(around="PSMA1", size=150))
    settle(tab)
    app = visit("enrichment")
    before = widget(app.selectbox, "cluster").set_value(1)
    before.run()
    widget(app.pills, "aspects").unselect("CC").run().run()
    after = widget(app.selectbox, "cluster")
    assert (not app.exception, after.value) == (True, 1)
    assert after.options != before.options

    load(tab, planted(), "tgae", clusters=3)
    widget(visit("cluster").text_input, "tgae-clusters").set_value("").run()
    assert tab.scene.request.settings["clusters"] is None


@pytest.mark.parametrize(("step", "shown"), [(2, 3), (99, 5)])
def test_a_lesson_computed_ahead_opens_at_the_nearest_step(tab, visit, step, shown):
    compute_lesson(Context(cache=tab.visitor.shared.cache), "enrichment")
    tab.view(lesson="enrichment", step=step)
    assert f"{shown} of 5" in visit("learn").header[0].value


def test_a_result_without_clusters_claims_nothing(tab, visit):
    assert settle(load(tab, planted(), "hdhpa", support=500)).run.clustering.count == 0
    metrics = visit("cluster").metric
    assert not any("NMI" in metric.label or "reach" in metric.delta for metric in metrics)


def test_messages_name_controls_and_not_flags(tab, visit):
    tab.try_data(Recipe(kept(tab, "bad.tsv", "a\tb\t-3\nb\tc\t1\n")))
    app = visit("data")
    [message] = app.error
    assert "set “Negative weights” to drop" in message.value
    assert widget(app.text_input, "read-max_degree"), "the data before keep their filters"
    assert not click(app, "Remove").error


def test_every_flag_that_a_reader_names_has_a_control():
    sources = [path.read_text("utf-8") for path in ROOT.glob("engine/moduscape/data/**/*.py")]
    flags = set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", " ".join(sources)))
    assert len(flags) > 10
    assert [flag for flag in flags if "--" in in_page_words(flag)] == []


def test_a_files_cut_offs_can_be_set_where_its_note_says(tab, visit):
    rows = "Bait\tPrey\tBFDR\nA\tB\t0\nA\tC\t0.01\nA\tD\t0.2\nE\tB\t0\nE\tF\t0.9\n"
    tab.try_data(Recipe(kept(tab, "baits.tsv", rows)))
    app = visit("data")
    assert any("“Cut\\-offs” sets another" in note.value for note in app.caption)
    for text, nodes in (("BFDR <= 0.5", "ABCDE"), ("", "ABCE")):
        widget(app.text_area, "hits-cutoffs").set_value(text).run()
        assert sorted(scene_of(tab).dataset.nodes) == list(nodes)


def test_another_bait_brings_its_network_at_once(tab, visit):
    preys = {"PSMA1": PROTEASOME[1:], "TP53": ["MDM2", "MDM4", "EP300"]}
    rows = [f"{bait}\t{prey}\t0" for bait in preys for prey in preys[bait]]
    tab.try_data(Recipe(proteins=kept(tab, "baits.tsv", "\n".join(["Bait\tPrey\tBFDR", *rows]))))
    app = visit("data")
    for bait, names in preys.items():
        widget(app.selectbox, "hits-bait").set_value(bait).run()
        assert set(scene_of(tab).dataset.nodes) - {bait} == set(names)


def test_p_and_q_reach_the_table_as_numbers(tab, visit):
    tab.try_data(Recipe(around="PSMA1", size=150))
    settle(tab)
    terms = visit("enrichment").dataframe[0].value
    assert terms[["p", "q"]].dtypes.tolist() == [float, float]


def test_each_score_stands_with_the_reference_that_gave_it(tab, visit):
    tab.try_data(Recipe(around="PSMA1", size=150))
    settle(choose(tab, "leiden"))
    result = settle(choose(tab, "mcl"))
    members = [result.dataset.nodes[node] for node in result.run.clustering.membership[[0]].indices]
    reference = kept(tab, "mine.gmt", "\t".join(["Mine", "", *members]))
    tab.change(changes.with_knowledge, reference=reference)
    after, app = settle(tab), visit("compare")
    board, runs = (frame.value.set_index("Method") for frame in app.dataframe[:2])
    assert runs["Scored against"]["leiden"].startswith("GO-derived")
    assert "mine" in runs["Scored against"]["mcl"]
    assert any(caption.value.startswith("Scored against mine") for caption in app.caption)
    leiden = settle(choose(tab, "leiden")).run.clustering
    assert board["composite"]["leiden"] == after.knowledge.scores(leiden)["composite"]
    assert board["composite"]["leiden"] != runs["composite"]["leiden"]


def test_the_search_finds_clusters_and_a_failed_one_keeps_the_choice(tab, visit):
    tab.try_data(Recipe(around="PSMA1", size=150))
    name, app = settle(tab).findings.names[1], visit("explore")
    for query in (name.upper(), "no such thing"):
        widget(app.text_input, "search").set_value(query).run()
        assert tab.choices.view.cluster == 2


def test_the_example_list_names_the_cluster_of_each_hit(tab, visit):
    tab.view(start="list")
    app = visit("data")
    click(app, "Try an example")
    click(app, "Build the network")
    settle(tab)
    fates = visit("explore").dataframe[0].value.set_index("name")
    assert set(fates["fate"][:2]) == {"ambiguous", "unknown"}
    assert "Proteasome" in fates["clusters"]["PSMD7"]


def test_the_leaderboard_fills_the_history_and_has_a_chance_row(tab, visit):
    load(tab, planted(inside=0.7))
    app = visit("compare")
    click(app, "Run all")
    wait_until(lambda: not any(b.label.startswith("Run all") for b in app.run().button))
    board, runs = (frame.value for frame in app.dataframe[:2])
    assert set(runs["Method"]) == {"complexes", "hdhpa", "tgae", "mcl", "leiden", "clusterone"}
    assert board["Method"].iloc[-1].startswith("chance")
    assert board["ARI"].iloc[0] > 0.9 > 0.2 > board["ARI"].iloc[-1]
    click(app, "Delete 2 runs")
    assert len(app.dataframe[1].value) == 4


def test_suggested_settings_owe_nothing_to_the_labels(tab, visit):
    load(tab, planted(inside=0.6, between=0.08))
    choose(tab, "hdhpa")
    app = visit("tune")
    widget(app.number_input, "seeds").set_value(1).run()
    click(app, "Suggest settings")
    batch = tab.visitor.sweeps.open(tab.choices.view.sweep).batch
    wait_until(lambda: not batch.is_running)
    assert widget(app.run().segmented_control, "score").options == ["Significant", "Modularity"]
    click(app, "Use support")
    run, suggested = settle(tab).run, suggested_entry(batch.table(), batch.entries)
    assert run.request.key == batch.entries[suggested].request.key
    assert not run.tuned_with_labels
