import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from moduscape.core.context import Context
from moduscape.core.errors import LimitError, NeedsWorker
from moduscape.methods.mcl import METHOD, flow
from tests.builders import clique, named_clusters, network, planted, run


def dense_mcl(dataset, inflation):
    """The textbook process, without pruning."""
    matrix = dataset.network.toarray()
    np.fill_diagonal(matrix, np.maximum(matrix.max(axis=0), 1e-9))
    matrix /= matrix.sum(axis=0)
    for _ in range(100):
        matrix = (matrix @ matrix) ** inflation
        matrix /= matrix.sum(axis=0)
    count, labels = connected_components(matrix > 0.001, directed=False)
    groups = [frozenset(np.array(dataset.nodes)[labels == label]) for label in range(count)]
    return {group for group in groups if len(group) > 1}


@pytest.mark.parametrize("inflation", [1.4, 2, 4])
@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_the_dense_process(seed, inflation):
    random = np.random.default_rng(seed)
    pairs = random.integers(80, size=(140, 2))
    dataset = network([(a, b, random.uniform(0.1, 1)) for a, b in pairs])
    found = named_clusters(dataset, run(METHOD, dataset, inflation=inflation))
    assert found == dense_mcl(dataset, inflation)


def test_a_node_drawn_equally_to_two_clusters_joins_the_first():
    dataset = network(["AB", "BC", "CD", "DE"])
    assert named_clusters(dataset, run(METHOD, dataset)) == {frozenset("ABC"), frozenset("DE")}


def test_a_star_and_a_clique_survive_pruning():
    star = [("hub", f"leaf {leaf}") for leaf in range(2500)]
    assert run(METHOD, network(star + clique(range(650)))).sizes.tolist() == [2501, 650]


def test_weights_too_small_for_single_precision_count_as_no_edge():
    edges = [*clique("abc"), *clique("xyz"), ("a", "x", 1e-60), ("b", "y", 1e-42)]
    assert run(METHOD, network(edges)).sizes.tolist() == [3, 3]


def test_work_split_into_blocks_gives_the_same_clusters_but_leaves_the_page(monkeypatch):
    dataset = planted(between=0.05)
    whole = run(METHOD, dataset, Context(live=True))
    monkeypatch.setattr(flow, "_BLOCK_WORK", 50)
    monkeypatch.setattr(flow, "_QUICK_WORK", 500)
    assert named_clusters(dataset, run(METHOD, dataset)) == named_clusters(dataset, whole)
    with pytest.raises(NeedsWorker):
        run(METHOD, dataset, Context(live=True))


def test_a_process_that_has_not_settled_says_so(monkeypatch):
    monkeypatch.setattr(flow, "_MAX_ROUNDS", 2)
    assert "not settled" in run(METHOD, planted()).notes[0]


def test_a_matrix_too_large_to_hold_is_refused(monkeypatch):
    monkeypatch.setattr(flow, "_MAX_ENTRIES", 100)
    with pytest.raises(LimitError, match="MCL"):
        run(METHOD, planted())
