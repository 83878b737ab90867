from dataclasses import replace

import numpy as np
import pytest

import moduscape
from moduscape.core.clustering import Clustering, membership_of_labels
from moduscape.core.edits import Edit, Edits
from moduscape.core.errors import SettingsError
from moduscape.data.files import Upload
from moduscape.data.recipes import Recipe
from moduscape.plots.drawing.figure import draw_clusters
from moduscape.runs import store
from moduscape.runs.runfile import run_to_bytes
from moduscape.studies.attachments import edits_of, with_findings
from moduscape.ui.state import changes, experiments
from moduscape.ui.state.drawings import overview_of
from moduscape.ui.state.editing import edits_for
from moduscape.ui.state.opening import open_run_file
from moduscape.ui.state.selection import Selection
from moduscape.ui.widgets.frame import page_file
from tests.builders import planted
from tests.ui.driving import click, findings_of, history, load, scene_of, settle, svg_on, widget

NAME = "<b>Mine</b> & ![a](//example.org/b)"
RENAME = Edit("rename", (0,), NAME)
AROUND = {"example": "humap", "data.around": "PSMA1", "data.size": "60"}


def drawn_clusters(app):
    return {
        int(g.get("data-cluster")) for g in svg_on(app, "overview").findall(".//*[@data-cluster]")
    }


def test_an_edit_saves_the_run_and_is_the_visitors_alone(new_tab):
    tab, second, stranger = new_tab(AROUND), new_tab(AROUND), new_tab(AROUND, "stranger")
    names, late = settle(stranger).findings.names, settle(second).editor
    assert history(tab) == []
    settle(tab).editor.make(RENAME)
    late.make(Edit("hide", (1,)))
    [summary] = history(tab)
    both = Edits((RENAME, Edit("hide", (1,))))
    assert edits_of(store.saved_run(tab.visitor.owner, summary.id)) == both
    assert settle(tab).findings.names == settle(second).findings.names == [NAME, *names[1:]]
    assert settle(stranger).findings.names == names
    assert settle(new_tab(tab.link(), "newcomer")).findings.edits == Edits()
    assert settle(stranger).findings_key != settle(tab).findings_key


def test_deleting_the_run_deletes_its_edits_in_every_tab(new_tab):
    settle(new_tab(AROUND)).editor.make(RENAME)
    later = new_tab(AROUND)
    assert settle(later).findings.names[0] == NAME
    store.delete_run(later.visitor.owner, history(later)[0].id)
    assert settle(later).findings.edits == Edits()


def test_a_move_holds_in_its_own_figure_alone(new_tab):
    tab, stranger = new_tab(AROUND), new_tab(AROUND, "stranger")
    before = overview_of(settle(tab))
    shape = before.layout.shapes[0]
    close_up = draw_clusters(settle(tab).findings, [shape.module.cluster]).svg
    settle(tab).editor.make(Edit("move", (), before.place + shape.id, 0, 30))
    after = overview_of(settle(tab))
    assert after.layout.by_id[shape.id].place - shape.place == pytest.approx(30j)
    assert after.svg == draw_clusters(settle(tab).findings).svg
    assert draw_clusters(settle(tab).findings, [shape.module.cluster]).svg == close_up
    assert overview_of(settle(stranger)).svg == before.svg


def test_a_refused_edit_saves_nothing(new_tab):
    tab = new_tab(AROUND)
    with pytest.raises(SettingsError, match="no cluster 1000"):
        settle(tab).editor.make(Edit("hide", (999,)))
    settle(tab).editor.undo()
    assert history(tab) == []


def test_merging_hiding_and_undoing_on_the_page(tab, visit):
    settle(load(tab, planted(), "leiden")).select(Selection(1), together=(0, 1))
    app = click(visit("explore"), "Merge")
    assert (drawn_clusters(app), tab.choices.view.cluster) == ({3, 4, 5}, 5)
    widget(app.text_input, "name-4").input(NAME).run()
    widget(app.color_picker, "colour-4").pick("#123456").run()
    merged = svg_on(app, "overview").find(".//*[@data-cluster='5']")
    assert merged.find("{*}title").text.startswith(NAME)
    assert merged.find("*[@class='outline']").get("fill") == "#123456"
    for page in ("cluster", "enrichment", "compare", "export", "explore"):
        app.switch_page(str(page_file(page))).run()
        assert not app.exception and not app.error, page
    assert drawn_clusters(click(app, "Hide")) == {3, 4}
    assert drawn_clusters(click(app, "Undo")) == {3, 4, 5}
    assert drawn_clusters(click(app, "Reset them all")) == {1, 2, 3, 4}
    assert not app.error


def test_an_experiments_edit_reaches_explore_but_no_other_visitor(new_tab):
    tab, stranger = new_tab(), new_tab(owner="stranger")
    for each in (tab, stranger):
        experiments.bring_table(each, "POLA1 POLA2 PRIM1 PRIM2".replace(" ", "\n"))
        each.change(changes.with_experiment, network="humap")
    cluster, scene = findings_of(tab).found[0], scene_of(tab)
    editor = experiments.editor_of(scene, experiments.tested(scene))
    editor.make(Edit("rename", (cluster,), NAME))
    assert findings_of(tab).table[["name", "edited"]].iloc[0].tolist() == [NAME, "renamed"]
    assert NAME not in findings_of(stranger).names
    tab.try_data(Recipe("humap"))
    assert settle(tab).findings.names[cluster] == NAME


def test_a_files_edits_and_the_visitors_own_both_stay(tab):
    result = settle(load(tab, planted(), "leiden"))
    result.editor.make(RENAME)
    theirs = moduscape.Result(with_findings(result.run, result.findings), result.knowledge)
    open_run_file(tab, Upload("theirs.moduscape", run_to_bytes(theirs.with_name(1, "Theirs").run)))
    assert settle(tab).findings.names[0] == "Theirs"
    assert edits_for(tab, result.run).names == {0: NAME}
    settle(tab).editor.undo()
    assert settle(tab).findings.names == result.findings.names


def test_edits_do_not_pass_to_other_clusters_under_the_same_id(tab):
    result = settle(load(tab, planted(), "leiden"))
    result.editor.make(RENAME)
    other = replace(result.run, clustering=Clustering(membership_of_labels(np.arange(40) % 2)))
    assert edits_for(tab, other) == Edits()
