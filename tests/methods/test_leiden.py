import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.methods.leiden import METHOD
from tests.builders import clique, named_clusters, network, networks, run


def points(features):
    names = tuple(map(str, range(len(features))))
    return Dataset("test", "points", names, features=np.array(features, np.float32))


def test_modularity_reaches_the_known_optimum_of_the_karate_club():
    graph = nx.relabel_nodes(nx.karate_club_graph(), str)
    dataset = network(graph.edges)
    found = named_clusters(dataset, run(METHOD, dataset, objective="modularity"))
    assert nx.community.modularity(graph, found, weight=None) == pytest.approx(0.4198, abs=1e-4)


@pytest.mark.parametrize(("resolution", "sizes"), [(0.66, [10]), (0.67, [5, 5]), (4, [])])
def test_potts_joins_groups_whose_links_are_dense_enough(resolution, sizes):
    # A fifth of the pairs between the cliques are linked, which is a resolution of two thirds.
    edges = clique(range(5)) + clique(range(5, 10)) + [(node, node + 5) for node in range(5)]
    assert run(METHOD, network(edges), resolution=resolution).sizes.tolist() == sizes


def test_points_are_clustered_through_their_neighbours():
    blob = np.repeat(range(3), 25)
    dataset = points(np.random.default_rng(0).normal(size=(75, 4)) + 20 * blob[:, None])
    assert run(METHOD, dataset).labels.tolist() == blob.tolist()
    assert run(METHOD, dataset, neighbours=2).count > 3


@pytest.mark.parametrize(("count", "sizes"), [(1, []), (2, [2]), (4, [4])])
def test_fewer_points_than_neighbours(count, sizes):
    assert run(METHOD, points(np.eye(count))).sizes.tolist() == sizes


@given(networks(), st.sampled_from([0.1, 0.5, 1, 2, 1000]))
def test_no_two_potts_clusters_would_score_higher_together(dataset, resolution):
    membership = run(METHOD, dataset, resolution=resolution).membership.toarray()
    excess = dataset.network.toarray() / dataset.network.data.mean() - 0.3 * resolution
    np.fill_diagonal(excess, 0)
    gains = membership @ excess @ membership.T
    assert np.all(np.triu(gains, 1) < 1e-6)
    assert np.all(np.diag(gains) > -1e-6)


@given(networks(), st.sampled_from(["potts", "modularity"]), st.integers(0, 9))
def test_every_cluster_is_connected(dataset, objective, seed):
    graph = nx.from_scipy_sparse_array(dataset.network)
    found = run(METHOD, dataset, Context(seed), objective=objective)
    assert all(nx.is_connected(graph.subgraph(found.members(c))) for c in range(found.count))


def test_modularity_is_no_lower_than_louvains_on_a_network_with_hubs():
    graph = nx.relabel_nodes(nx.powerlaw_cluster_graph(2500, 3, 0.3, seed=0), str)
    dataset = network(graph.edges)
    found = named_clusters(dataset, run(METHOD, dataset, objective="modularity"))
    peer = nx.community.louvain_communities(graph, seed=0)
    assert nx.community.modularity(graph, found) > nx.community.modularity(graph, peer)


def test_the_seed_decides_between_equally_good_partitions():
    ring = network([(node, (node + 1) % 30) for node in range(30)])
    first, again, other = (run(METHOD, ring, Context(seed)).labels.tolist() for seed in (0, 0, 1))
    assert first == again != other
