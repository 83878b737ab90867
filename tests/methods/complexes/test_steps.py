"""Each step against its dense equations, SciPy, or plain sets."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from scipy.stats import rankdata

from moduscape.core.arrays import columns_in_row, incidence, row_sizes
from moduscape.core.context import Context
from moduscape.methods.complexes.affinity import affinities, confidences
from moduscape.methods.complexes.candidates import find_candidates
from moduscape.methods.complexes.measures import measure
from moduscape.methods.complexes.selection import keep_novel
from moduscape.methods.complexes.tree import LOOSE_SIZE, branches
from tests.builders import clique, network, networks


def silent(done):
    pass


def member_sets(groups):
    return [set(columns_in_row(groups, row).tolist()) for row in range(groups.shape[0])]


@given(networks())
def test_confidence_follows_the_rank_of_the_weight(dataset):
    weights = dataset.network.data
    ranks = (rankdata(weights) - 0.5) / len(weights)
    assert confidences(dataset.network).data == pytest.approx((1 + ranks**2) / 2)


def test_weights_that_differ_by_rounding_are_tied():
    assert np.ptp(confidences(network([(1, 2, 0.1 + 0.2), (2, 3, 0.3)]).network).data) == 0


@given(networks())
def test_affinity_is_the_damped_cosine_of_the_rows(dataset):
    weights = dataset.network.toarray()
    rows = weights + np.diag(weights.max(axis=1) / 2)
    squares = (rows**2).sum(axis=1)
    lengths = np.sqrt(squares + squares[squares > 0].mean() / 4)
    expected = weights**6 * (rows @ rows.T) / np.outer(lengths, lengths)
    assert affinities(dataset.network).toarray() == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_the_tree_is_scipys_average_linkage(seed):
    random = np.random.default_rng(seed)
    nodes = range(LOOSE_SIZE)
    edges = [(a, b, random.random()) for a, b in clique(nodes) if random.random() < 0.04 * seed]
    affinity = network(edges, nodes).network
    merges = linkage(1 - squareform(affinity.toarray()), "average")
    merges = merges[merges[:, 2] < 1 - 1e-12]
    expected = [{node} for node in nodes]
    for left, right in merges[:, :2].astype(int):
        expected.append(expected[left] | expected[right])

    tree, linkages = branches(affinity, silent)
    assert member_sets(tree) == expected[len(nodes) :]
    assert linkages == pytest.approx(1 - merges[:, 2])


def test_the_tree_reports_as_it_grows():
    heard, dense = [], network(clique(range(400))).network
    tree, linkages = branches(dense, heard.append)
    assert row_sizes(tree)[-1] == 400
    assert linkages == pytest.approx([1] * 399)
    assert len(heard) > 2
    assert heard == sorted(heard)


def test_loose_branches_stop_growing_and_dense_ones_do_not():
    path = network([(node, node + 1) for node in range(2000)]).network
    assert LOOSE_SIZE < row_sizes(branches(path, silent)[0]).max() < 3 * LOOSE_SIZE
    assert row_sizes(branches(network(clique(range(200))).network, silent)[0]).max() == 200


@given(networks(), st.data())
def test_measures_are_the_dense_sums(dataset, data):
    subsets = st.sets(st.integers(0, dataset.size - 1), min_size=1)
    groups = data.draw(st.lists(subsets, min_size=1, max_size=5))
    confidence, affinity = dataset.network, dataset.network.power(2)
    found = measure(incidence(groups, dataset.size), confidence, affinity)
    for row, group in enumerate(groups):
        inside = np.isin(np.arange(dataset.size), list(group))
        block = confidence.toarray()[np.ix_(inside, inside)]
        ties = affinity @ inside
        assert found.edges[row] == np.count_nonzero(block)
        assert found.confidence[row] == block.sum()
        assert found.affinity[row] == ties[inside].sum()
        assert found.weakest_tie[row] == ties[inside].min()
        assert found.rival_tie[row] == ties[~inside].max(initial=0)
        rivals = np.flatnonzero(~inside & (ties > 0) & (ties == found.rival_tie[row]))
        assert found.rival[row] in (rivals.tolist() or [-1])


@given(networks())
def test_candidates_carry_their_own_numbers(dataset):
    confidence = confidences(dataset.network)
    affinity = affinities(confidence).toarray()
    found = find_candidates(Context(), dataset)
    for row, inside in enumerate(found.groups.toarray() > 0):
        size, block = inside.sum(), np.ix_(inside, inside)
        weights = squareform(confidence.toarray()[block])
        within = affinity[block].sum() / (size * (size - 1))
        closest = affinity[inside][:, ~inside].mean(axis=0).max(initial=0)
        assert found.density[row] == pytest.approx(np.mean(weights > 0))
        assert found.confidence[row] == pytest.approx(weights[weights > 0].mean())
        assert found.cohesion[row] == pytest.approx(affinity[block].sum() / affinity[inside].sum())
        assert found.standout[row] == pytest.approx(within / (within + closest))


def test_a_large_hub_is_not_added_to_each_of_its_small_branches():
    triangles = np.arange(1, 3001).reshape(-1, 3).tolist()
    edges = [edge for triangle in triangles for edge in [*clique(triangle), (0, triangle[0])]]
    with_hub = find_candidates(Context(), network(edges)).groups[:, [0]].nnz
    assert with_hub < LOOSE_SIZE


@given(st.lists(st.tuples(st.sets(st.integers(0, 9), min_size=1), st.floats(0.25, 1)), min_size=1))
def test_each_group_is_discounted_by_its_overlap_with_those_kept(scored):
    expected = []
    for row, (group, quality) in enumerate(scored):
        kept = [scored[earlier][0] for earlier in expected]
        overlaps = [len(group & other) / max(len(group), len(other)) for other in kept]
        if quality * (1 - max(overlaps, default=0)) >= 0.25:
            expected.append(row)
    groups, qualities = zip(*scored, strict=True)
    found = keep_novel(incidence(groups, 10), np.array(qualities), 0.25)
    assert np.flatnonzero(found).tolist() == expected
