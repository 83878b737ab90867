import pytest
from hypothesis import given
from hypothesis import strategies as st

import moduscape
from moduscape.cli import main
from moduscape.data.options import ReadOptions
from moduscape.data.recipes import Recipe
from moduscape.ui.state import changes
from moduscape.ui.state.choices import Choices, KnowledgeChoice, View
from moduscape.ui.state.links import followed, link_of
from moduscape.ui.state.running import result_of
from moduscape.ui.state.selection import Selection
from moduscape.ui.state.tab import PAGE
from moduscape.ui.state.uploads import KeptFile, Uploads
from tests.builders import planted
from tests.ui.driving import choose, kept, load, scene_of, settle

TEXT = st.text(max_size=8)
FILE = st.builds(KeptFile, TEXT, TEXT, st.integers(0, 9))
RECIPES = st.builds(
    Recipe,
    source=st.sampled_from(["cora", "string:mouse"]) | FILE,
    options=st.sampled_from([ReadOptions(), ReadOptions(without=("A,1", "B"), min_score=0.25)]),
    features=st.none() | FILE,
    labels=st.none(),
    proteins=st.none() | TEXT | FILE,
    around=st.none() | TEXT,
    values=st.none(),
    linkers=st.booleans(),
)
VIEWS = st.builds(
    View, node=st.none() | TEXT, search=TEXT, by_value=st.none() | TEXT, unfolded=st.booleans()
)
KNOWLEDGE = st.builds(
    KnowledgeChoice, background=st.just("genome") | FILE, aspects=st.just(("BP", "MF"))
)


@given(RECIPES, VIEWS, KNOWLEDGE, st.none() | RECIPES, st.booleans())
def test_any_choices_come_back_from_their_link(
    tmp_path_factory, data, view, knowledge, draft, is_lesson
):
    uploads = Uploads(tmp_path_factory.getbasetemp() / "uploads")
    choices = Choices(data, "mcl", seed=3, knowledge=knowledge, view=view, draft=draft)
    link = link_of(choices, uploads, is_lesson=is_lesson)
    assert followed(link, Choices(), uploads) == (choices, "")


def test_a_link_opens_the_same_view_for_another_visitor(tab, new_tab):
    tab.try_data(Recipe(around="PSMA1", size=80))
    choose(tab, "auto", granularity=-1).change(changes.with_knowledge, background="genome")
    result = settle(tab)
    result.select(Selection(cluster=1, node=result.dataset.positions["PSMA1"]))
    tab.view(overview="map")
    assert tab.link() == {
        "example": "human",
        "method": "auto",
        "data.around": "PSMA1",
        "data.size": "80",
        "set.granularity": "-1.0",
        "knowledge.background": "genome",
        "cluster": "2",
        "node": "PSMA1",
        "overview": "map",
    }
    student = new_tab(tab.link() | {"utm_source": "mail"}, "student")
    assert student.choices == tab.choices
    assert result_of(student.settle()).findings is settle(tab).findings, "equal work is done once"


def test_own_data_stay_out_of_the_address_and_its_digest_grants_nothing(tab, new_tab):
    settle(load(tab, planted())).select(Selection(node=3))
    assert tab.link().keys() == {"method", "own"}
    assert new_tab(tab.link()).choices == tab.choices
    file = vars(tab.choices.data.source)
    forged = {f"data.source.{name}": str(value) for name, value in file.items()}
    for link in (tab.link(), forged, forged | {"example": "cora"}):
        stranger = new_tab(link, "stranger")
        assert scene_of(stranger).dataset.name != planted().name


def test_a_refresh_keeps_its_own_data_whatever_the_other_tab_did(tab, new_tab):
    link = tab.link()
    load(new_tab(), planted())
    assert new_tab(link).choices.data == Recipe()
    assert scene_of(new_tab()).dataset.key == planted().key, "a new tab goes on from the last"


def test_a_lessons_link_leaves_a_student_their_upload(tab, new_tab):
    tab.try_data(Recipe("cora"))
    tab.view(lesson="hdhpa", step=2)
    student = new_tab(owner="student")
    student.try_data(Recipe(kept(student, "interactions.csv")))
    arrived = new_tab(tab.link(is_lesson=True), "student")
    assert (arrived.choices.data, arrived.problems) == (scene_of(student).choices.data, {})
    assert (arrived.choices.view.lesson, arrived.choices.view.step) == ("hdhpa", 2)
    assert new_tab({"lesson": "HDHPA"}).choices.view.lesson == "hdhpa"


def test_a_link_to_a_first_slide_leads_there_from_any_other(tab, new_tab):
    tab.view(lesson="hdhpa")
    new_tab(owner="student").view(step=4)
    view = new_tab(tab.link(is_lesson=True), "student").choices.view
    assert (view.lesson, view.step) == ("hdhpa", 0)


@pytest.mark.parametrize(
    "link",
    [
        {"example": "pubmed", "method": "tgae"},
        {"example": "human-string", "method": "mcl"},
        {"example": "human-string", "method": "hdhpa", "set.transactions": "whole"},
        {"example": "collins"},
        {"example": "humap", "knowledge.annotations": "current", "knowledge.organism": "human"},
    ],
)
def test_a_link_alone_starts_no_heavy_job_and_no_download(new_tab, link):
    tab = new_tab(link)
    scene = tab.settle()
    assert tab.problems == {}
    assert not (scene and result_of(scene))
    assert not tab.visitor.work.job((scene.request if scene else tab.waiting).key)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"example": "../secret.tsv"}, "No example is called"),
        ({"example": "cora", "method": "magic"}, "No method is called"),
        ({"example": "cora", "method": "tgae", "set.gamma": "-1"}, "gamma cannot be -1"),
        ({"example": "cora", "seed": "x"}, "seed cannot be x"),
        ({"example": "cora", "seed": "9" * 20}, "seed must be"),
        ({"example": "cora", "node": "TP53"}, "not in Cora"),
        ({"example": "cora", "cluster": "0"}, "cluster cannot be 0"),
        ({"example": "cora", "overview": "pie"}, "overview cannot be pie"),
        ({"example": "cora", "data.options.max_degree": "0"}, "cannot be 0"),
        ({"example": "humap", "knowledge.aspects": '["XX"]'}, "aspects"),
        ({"example": "string-live:human", "data.around": "TP53"}, "cannot set example"),
        ({"lesson": "../alchemy"}, "No lesson is called"),
        ({"lesson": "tgae", "step": "-3"}, "step cannot be -3"),
        ({"lesson": "tgae", "step": "x" * 9999}, "too long"),
    ],
)
def test_a_bad_link_says_why_and_changes_nothing(tab, link, cause):
    before = tab.choices
    tab.follow(link)
    assert (cause in tab.problems[PAGE], tab.choices) == (True, before)


def test_published_runs_of_one_dataset_open_by_their_names_with_no_job(new_tab, tmp_path):
    for method in ("leiden", "mcl"):
        moduscape.cluster(planted(), method).save(tmp_path / "run.moduscape")
        main(["publish", str(tmp_path / "run.moduscape"), "--name", f"by-{method}"])
    for method in ("leiden", "mcl"):
        tab = new_tab({"example": f"by-{method}", "cluster": "999"})
        assert result_of(tab.settle()).run.request.method == method
        assert tab.link() == {"example": f"by-{method}", "method": method}
        assert "no cluster 999" in tab.problems[PAGE]
    with pytest.raises(SystemExit):
        main(["publish", str(tmp_path / "run.moduscape"), "--name", "../runs"])
