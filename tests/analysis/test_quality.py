import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import silhouette_score

from moduscape.analysis.scores.quality import (
    modularity,
    sampled_distances,
    set_modularity,
    silhouette,
)
from moduscape.core.arrays import incidence
from tests.builders import networks


@given(networks(), st.randoms())
def test_modularity_agrees_with_networkx(dataset, random):
    labels = np.array([random.randint(-1, 2) for _ in dataset.nodes])
    groups = [np.flatnonzero(labels == label).tolist() for label in range(3)]
    groups += [[node] for node in np.flatnonzero(labels < 0).tolist()]
    expected = nx.community.modularity(nx.from_scipy_sparse_array(dataset.network), groups)
    assert modularity(dataset.network, labels) == pytest.approx(expected, abs=1e-12)


@given(st.lists(st.sets(st.integers(0, 7)), max_size=8), st.randoms())
def test_the_modularity_of_sets_is_that_of_their_weighted_pairs(sets, random):
    sets, graph = [*sets, {0, 1}], nx.empty_graph(8, nx.MultiGraph)
    for members in sets:
        for pair in itertools.combinations(members, 2):
            graph.add_edge(*pair, weight=1 / (len(members) - 1))
    labels = np.array([random.randint(-1, 2) for _ in graph])
    expected = modularity(nx.to_scipy_sparse_array(graph), labels)
    assert set_modularity(incidence(sets, 8), labels) == pytest.approx(expected, abs=1e-12)


@given(st.integers(0, 1000), st.booleans())
def test_silhouette_agrees_with_scikit_learn(seed, is_sparse):
    random = np.random.default_rng(seed)
    points, labels = random.normal(size=(20, 3)), np.append([0, 1, 7], random.integers(0, 3, 17))
    nodes, distances = sampled_distances(sparse.csr_array(points) if is_sparse else points, random)
    expected = silhouette_score(points, labels)
    assert silhouette(distances, labels[nodes]) == pytest.approx(expected, abs=1e-6)


def test_leaving_nodes_out_earns_no_silhouette():
    points = np.array([[0.0], [0], [9], [9], [4], [5]])
    _, distances = sampled_distances(points, np.random.default_rng(0))
    assert silhouette(distances, np.array([0, 0, 1, 1, -1, -1])) == pytest.approx(4 / 6)
    assert np.isnan(silhouette(distances, np.zeros(6, int)))
