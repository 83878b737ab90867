"""Choices, and the data and results that follow from them."""

import gc
import weakref
from dataclasses import replace

import pytest

import moduscape
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.options import ReadOptions
from moduscape.data.proteins.hit_options import Cutoff, HitOptions
from moduscape.data.recipes import Recipe
from moduscape.ui.state import changes, recent, tasks
from moduscape.ui.state.running import map_of, result_of
from moduscape.ui.state.selection import Selection
from moduscape.ui.state.tab import PAGE
from moduscape.ui.state.tasks import clustering_task
from tests.builders import planted
from tests.ui.driving import EXAMPLES, choose, drawn_map, kept, load, scene_of, settle, train

NETWORK = planted(inside=0.7, between=0.05)
FIRST_TEN = "\t".join(["First ten", "", *map(str, range(10))])


@pytest.mark.parametrize("method", ["auto", "hdhpa"])
def test_the_page_and_python_agree(tab, method):
    expected = moduscape.cluster(NETWORK, method).to_frame()
    assert settle(load(tab, NETWORK, method)).findings.membership_table.equals(expected)


def test_a_list_and_a_filter_give_the_page_pythons_network(tab):
    tab.try_data(Recipe(proteins=kept(tab, "hits.csv")))
    tab.try_data(replace(scene_of(tab).choices.data, options=ReadOptions(max_degree=30)))
    expected = moduscape.load("human", proteins=EXAMPLES / "hits.csv", max_degree=30)
    assert scene_of(tab).dataset.identity == expected.identity


def test_a_filter_or_a_cut_off_keeps_the_method_and_the_background(tab):
    tab.try_data(Recipe(proteins=kept(tab, "hits.csv")))
    choose(tab, "leiden", resolution=0.7).change(changes.with_knowledge, background="genome")
    before = settle(tab)
    before.select(Selection(cluster=1))
    stricter = HitOptions(cutoffs=(Cutoff.parse("log2 fold change >= 4"),))
    tab.try_data(replace(before.choices.data, options=ReadOptions(max_degree=90), hits=stricter))
    after = settle(tab)
    assert after.dataset.size < before.dataset.size
    assert (after.request.method, after.choices.settings) == ("leiden", {"resolution": 0.7})
    assert (after.knowledge.background, after.view.cluster) == ("genome", None)
    tab.try_data(Recipe("mnist"))
    assert (scene_of(tab).choices.method, tab.choices.knowledge.background) == ("auto", "network")


def test_each_method_keeps_its_settings_and_new_clusters_drop_the_chosen_number(tab):
    settle(load(tab, NETWORK, "leiden", resolution=0.5)).select(Selection(cluster=2, node=0))
    tab.change(changes.with_method, NETWORK, "mcl")
    assert (tab.choices.settings, tab.choices.view.cluster, tab.choices.view.node) == (
        {},
        None,
        "0",
    )
    tab.change(changes.with_method, NETWORK, "leiden")
    assert tab.choices.settings == {"resolution": 0.5}


def test_what_new_data_cannot_answer_gives_way_with_a_word(tab):
    tab.try_data(Recipe(around="TP53", go_features=True))
    choose(tab, "tadw").try_data(Recipe(around="TP53"))
    assert scene_of(tab).choices.method == "auto"
    assert "without features" in tab.problems[PAGE]


def test_thresholds_need_no_job(tab):
    settle(load(tab, NETWORK, "hdhpa"))
    drawn = drawn_map(tab)
    for threshold in (0.3, 0.5, 0.9):
        tab.change(changes.with_setting, "aggregation", threshold)
        result = result_of(tab.settle())
        assert map_of(result, "pca") is drawn
    cold = moduscape.cluster(NETWORK, "hdhpa", aggregation=0.9).to_frame()
    assert result.findings.membership_table.equals(cold)


def test_no_result_stands_in_for_a_training_that_has_not_run(tab):
    settle(load(tab, NETWORK))
    assert settle(choose(tab, "tgae", pretrain_epochs=2, epochs=2)) is None
    train(tab)
    assert settle(tab).run.request.method == "tgae"


def test_a_cancelled_run_does_not_start_again_by_itself(tab):
    load(tab, planted(seed=17), "mcl")
    scene = tab.settle()
    assert result_of(scene) is None
    tab.visitor.work.cancel(scene.request.key)
    assert settle(tab) is None
    train(tab)
    assert settle(tab).run.request.method == "mcl"


def test_a_run_that_started_by_itself_ends_when_no_tab_waits_for_it(tab, new_tab):
    result_of(scene := load(tab, planted(groups=200, seed=1), "tgae").settle())
    task = clustering_task(scene.request)
    other, work = new_tab(), tab.visitor.work
    for each in (tab, other):
        each.obtain("test", task)
    job = work.job(task.key)
    work.watch((id(tab), "test"), None)
    work.watch((id(tab), "clustering"), None)
    assert not job.future.done()
    work.watch((id(other), "test"), None)
    assert (job.future.cancelled(), work.stop(task.key)) == (True, None)


def test_bad_settings_and_files_change_nothing(tab):
    before = settle(load(tab, NETWORK, "hdhpa"))
    with pytest.raises(SettingsError, match="support cannot be 0"):
        tab.change(changes.with_setting, "support", 0)
    with pytest.raises(InputError, match="names nobody"):
        options = ReadOptions(without="nobody")
        tab.try_data(replace(before.choices.data, options=options), keep=False)
    assert tab.choices == before.choices
    tab.try_data(Recipe(kept(tab, "bad.tsv", "a\tb\t-3\nb\tc\t1\n")))
    assert "negative" in tab.visitor.work.stop(tab.draft_task.key)
    assert settle(tab).run.clustering is before.run.clustering
    tab.try_data(replace(tab.choices.draft, options=ReadOptions(negative="absolute")))
    assert (scene_of(tab).dataset.name, tab.choices.draft) == ("bad", None)


def test_annotation_files_replace_each_other_and_are_gone_once_removed(tab):
    load(tab, NETWORK, "leiden")
    with pytest.raises(InputError, match="None of the 40 names"):
        tab.change(changes.with_annotation_file, "gmt", kept(tab, "a.gmt", "S\t\tx\ty\tz"))
    tab.change(changes.with_annotation_file, "gmt", kept(tab, "a.gmt", FIRST_TEN))
    assert "First ten" in settle(tab).findings.names
    assert (
        changes.with_annotation_file(tab.choices, "gaf", kept(tab, "a", "a")).knowledge.gmt is None
    )
    tab.change(changes.with_annotation_file, "gmt", None)
    assert settle(tab).knowledge.annotations is None


def test_a_slow_file_that_fails_gives_way_to_the_annotations_before(tab):
    tab.try_data(Recipe(around="PSMA1"))
    tab.change(changes.with_knowledge, evidence="experimental")
    tab.change(changes.with_annotation_file, "gaf", kept(tab, "bad.gaf", "no annotations"))
    assert "experiments only" in scene_of(tab).knowledge.annotations.release
    assert ("bad.gaf" in tab.problems[PAGE], tab.choices.knowledge.gaf) == (True, None)


def test_names_reach_string_only_when_sent(tab, new_tab):
    tab.try_data(Recipe("string-live:human", around="TP53"))
    for each in (tab, new_tab(tab.link())):
        each.settle()
        assert each.choices.draft and not each.visitor.work.job(each.draft_task.key)


def test_shared_work_carries_nothing_of_the_other_visitor(tab, new_tab):
    load(tab, replace(planted(seed=4), name="Unpublished"))
    other = load(new_tab(owner="other"), replace(planted(seed=4), name="Mine", labels=None))
    result_of(tab.settle())
    assert (settle(other).run.dataset.name, settle(other).run.dataset.labels) == ("Mine", None)
    assert settle(tab).run.dataset.name == "Unpublished"


@pytest.mark.parametrize("quick_bytes", [0, 1000], ids=["by a worker", "by the server"])
def test_replaced_data_are_let_go_without_a_collection(tab, monkeypatch, request, quick_bytes):
    gc.disable()
    request.addfinalizer(gc.enable)
    monkeypatch.setattr(tasks, "_QUICK_BYTES", quick_bytes)
    monkeypatch.setattr(recent, "_MOST_BYTES", 4 * 1024**2)
    monkeypatch.setattr(tab.visitor.shared, "recent", recent.Recent())
    held = weakref.WeakSet()
    for number in range(20):
        tab.try_data(Recipe(kept(tab, "edges.tsv", f"a\tb\nb\tc{number}\n")))
        held.add(scene_of(tab).dataset)
    # An idle worker's thread may still name its last job.
    assert 1 <= len(held) <= 4 + tab.visitor.shared.executor.width
