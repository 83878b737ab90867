import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from moduscape.analysis.terms.enrichment import enrich
from moduscape.analysis.terms.naming import name_clusters
from moduscape.core.arrays import incidence
from moduscape.core.dataset import Dataset
from moduscape.data.examples import load_example
from moduscape.data.known.annotations import bundled_annotations
from tests.builders import clique, network
from tests.go_files import gene_sets


def names(dataset, clusters, annotations=None):
    groups = [sorted(dataset.positions[node] for node in cluster) for cluster in clusters]
    membership = incidence(groups, dataset.size)
    enrichment = annotations and enrich(dataset.nodes, membership, annotations)
    return name_clusters(dataset, membership, enrichment).names


def test_well_known_complexes_get_their_usual_names():
    dataset = load_example("human-string")
    families = [("PSMA", "PSMB", "PSMC", "PSMD"), ("MRPL", "MRPS"), ("ARPC", "ACTR2", "ACTR3")]
    clusters = [[node for node in dataset.nodes if node.startswith(f)] for f in families]
    assert names(dataset, clusters, bundled_annotations("human")) == [
        "Proteasome complex",
        "Mitochondrial ribosome",
        "Arp2/3 protein complex",
    ]


def test_hubs_name_a_cluster_without_terms_and_tell_equal_names_apart():
    edges = [*clique("abc"), ("c", "d"), *clique("efg"), ("x", "z"), ("y", "z"), ("a", "y")]
    dataset = network(edges, [f"other{number}" for number in range(100)])
    annotations = gene_sets(**{"mRNA export": "abcdefg"})
    assert names(dataset, ["abcd", "efg", "xyz"], annotations) == [
        "mRNA export (c, a)",
        "mRNA export (e, f)",
        "z, x",
    ]


def test_hubs_go_by_their_symbols():
    dataset = network([("YAL001C", "YFL039C")])
    assert names(dataset, [dataset.nodes], bundled_annotations("yeast")) == ["TFC3, ACT1"]


def test_the_hubs_of_sets_are_in_the_most_sets():
    dataset = Dataset("test", "sets", tuple("abc"), sets=incidence([[0, 2], [1, 2], [1, 2]], 3))
    assert names(dataset, ["abc"]) == ["c, b"]


def test_points_and_numbered_nodes_get_numbered_clusters():
    points = Dataset("test", "points", tuple("abc"), features=np.eye(3))
    assert names(points, ["ab", "c"]) == ["Cluster 1", "Cluster 2"]
    assert names(network(clique(range(3))), ["012"]) == ["Cluster 1"]


@given(st.lists(st.sets(st.sampled_from("abcd"), min_size=1), max_size=12))
def test_names_are_unique_however_clusters_overlap(clusters):
    dataset = network(clique("abcd"), [f"other{number}" for number in range(50)])
    assert len(set(names(dataset, clusters, gene_sets(T="abc")))) == len(clusters)
