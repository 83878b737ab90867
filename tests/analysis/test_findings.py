import numpy as np
import pytest

from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.scores.complex_scores import reference_for
from moduscape.analysis.terms.naming import name_clusters
from moduscape.core.arrays import incidence
from moduscape.core.clustering import Clustering
from moduscape.core.evidence import Significance
from moduscape.data.examples import load_example
from moduscape.methods import hdhpa
from moduscape.ui.state.selection import Selection
from tests.builders import clique, network, run


@pytest.fixture
def findings():
    """Clusters abcd, abc and efg; h is a hub in none, and i has no edge."""
    edges = [*clique("abc"), ("c", "d"), *clique("efg"), *(("h", other) for other in "abde")]
    values = {"size": np.array([1, 2, 3, np.nan, *[np.nan] * 3, 9, 9])}
    dataset = network(edges, "i", values=values)
    reference = reference_for(dataset.nodes, {"Known": list("abc")}, "Reference")
    return Findings(
        dataset,
        Clustering(incidence([[0, 1, 2, 3], [0, 1, 2], [4, 5, 6]], 9)),
        Knowledge(dataset, chosen_reference=reference),
        Significance(np.array([0.5, 0.01, 0.02]), "reruns", 20),
    )


def test_the_cluster_table(findings):
    table = findings.cluster_table
    assert table["size"].tolist() == [4, 3, 3]
    assert table["density"].tolist() == pytest.approx([4 / 6, 1, 1])
    assert table["known_complex"].tolist() == ["Known", "Known", ""]
    assert table["overlap"].tolist() == pytest.approx([9 / 12, 1, np.nan], nan_ok=True)
    assert table["value: size"].tolist() == pytest.approx([2, 2, np.nan], nan_ok=True)


def test_every_membership_and_every_unclustered_node_has_a_row(findings):
    table = findings.membership_table
    assert "".join(table["node"]) == "abcdabcefghi"
    assert table["cluster"].fillna(0).tolist() == [1] * 4 + [2] * 3 + [3] * 3 + [0, 0]
    assert table["q"].dropna().tolist() == [0.5] * 4 + [0.01] * 3 + [0.02] * 3


def test_members_come_best_connected_first_with_the_new_ones_marked(findings):
    members = findings.members(0)
    assert members["node"].tolist() == list("cabd")
    assert members["new"].tolist() == [False, False, False, True]


def test_each_partner_of_a_hub_counts_once_and_prefers_a_significant_cluster(findings):
    partners = findings.partners(7)
    assert dict(zip(partners["symbol"], partners["cluster"], strict=True)) == {
        "a": 2,
        "b": 2,
        "d": 1,
        "e": 3,
    }
    assert findings.partners(8).empty


def test_scores_are_given_both_ways_beside_chance(findings):
    scores = findings.reference_scores.set_index("scored")
    assert scores["clusters"].tolist() == [3, 3, 2, 2]
    assert scores["composite"]["significant"] == pytest.approx(3)
    assert scores["composite"]["significant, shuffled"] < 2.5


@pytest.mark.parametrize(
    ("selection", "cluster"),
    [
        (Selection(), 1),
        (Selection(node=0), 1),
        (Selection(node=3), 0),
        (Selection(node=7), None),
        (Selection(region=(0, 4, 5)), 2),
        (Selection(cluster=0, node=0), 0),
    ],
)
def test_a_selection_opens_its_best_cluster(findings, selection, cluster):
    assert selection.completed(findings).cluster == cluster


def test_names_wait_for_no_enrichment_and_equal_those_that_follow_one():
    dataset = load_example("humap")
    clustering = run(hdhpa.METHOD, dataset)
    findings = Findings(dataset, clustering, Knowledge(dataset))
    naming = findings.naming
    assert "enrichment" not in vars(findings)
    assert naming == name_clusters(dataset, clustering.membership, findings.enrichment)
    assert "enrichment" in vars(findings)
