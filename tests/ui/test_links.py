import pytest

from moduscape.cli import main
from moduscape.core.errors import ModuscapeError
from moduscape.data.examples import load_example
from moduscape.ui.links import follow_link, link_of
from moduscape.ui.running import catch_up
from moduscape.ui.selection import Selection
from moduscape.ui.workspace import CLUSTERING
from tests.builders import clique, planted
from tests.ui.test_workspace import settle


def test_a_link_opens_the_same_view_for_another_visitor(workspace, server):
    workspace.load_dataset(load_example("humap"))
    workspace.change("granularity", -1)
    workspace.seed = 3
    settle(workspace)
    workspace.select(Selection(cluster=4, node=workspace.dataset.positions["PSMA1"]))
    link = link_of(workspace)
    assert link == {
        "example": "humap",
        "method": "auto",
        "set.granularity": "-1.0",
        "seed": "3",
        "cluster": "5",
        "node": "PSMA1",
    }
    student = server.fresh("student")
    follow_link(student, link)
    catch_up(student)
    assert not student.errands.job(CLUSTERING), "equal work is done once"
    assert (student.focus, link_of(student)) == (workspace.focus, link)
    assert student.findings() is workspace.findings()
    student.keeper.timer.join()


def test_a_visitors_own_data_stay_out_of_the_address(workspace):
    workspace.load_dataset(planted())
    workspace.select(Selection(node=3))
    assert link_of(workspace) == {}


@pytest.mark.parametrize(
    "link",
    [
        {"example": "pubmed", "method": "tgae"},
        {"example": "human-string", "method": "mcl"},
        {"example": "human-string", "method": "hdhpa", "set.transactions": "whole"},
    ],
)
def test_a_link_alone_starts_no_heavy_job(workspace, link):
    follow_link(workspace, link)
    catch_up(workspace)
    assert workspace.method.name == link["method"]
    assert (workspace.run, workspace.errands.job(CLUSTERING)) == (None, None)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"example": "../secret.tsv"}, "No example is called"),
        ({"example": "cora", "method": "magic"}, "No method is called"),
        ({"example": "cora", "method": "tgae", "set.gamma": "-1"}, "gamma cannot be -1"),
        ({"example": "cora", "seed": "1e9"}, "whole number"),
        ({"example": "cora", "seed": "9" * 20}, "seed must be"),
        ({"example": "cora", "node": "TP53"}, "not in Cora"),
        ({"lesson": "tgae", "step": "x" * 999}, "too long"),
    ],
)
def test_a_bad_link_says_why_and_changes_nothing(workspace, link, cause):
    before = link_of(workspace)
    with pytest.raises(ModuscapeError, match=cause):
        follow_link(workspace, link)
    assert link_of(workspace) == before


def test_a_published_dataset_opens_by_its_link_with_no_job(workspace, tmp_path):
    edges = [*clique("abcd"), *clique("wxyz")]
    (tmp_path / "week3.tsv").write_text("\n".join(map("\t".join, edges)))
    main(["publish", str(tmp_path / "week3.tsv"), "--name", "week-3"])
    follow_link(workspace, {"example": "week-3", "cluster": "99"})
    catch_up(workspace)
    assert (workspace.run.clustering.count, workspace.focus.cluster) == (2, 0)
    assert link_of(workspace)["example"] == "week-3"
    with pytest.raises(SystemExit):
        main(["publish", str(tmp_path / "week3.tsv"), "--name", "../runs"])
