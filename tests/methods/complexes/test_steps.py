"""Each step against its dense equations, SciPy, or plain sets."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from scipy.stats import gmean, rankdata

from moduscape.core.arrays import columns_in_row, incidence, row_sizes
from moduscape.core.context import Context
from moduscape.methods.complexes.affinity import affinities, confidences
from moduscape.methods.complexes.candidates import find_candidates
from moduscape.methods.complexes.measures import measure
from moduscape.methods.complexes.selection import keep_novel
from moduscape.methods.complexes.traits import Traits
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
def test_affinity_is_two_rounds_of_damped_cosines(dataset):
    def cosines(weights):
        rows = weights + np.diag(weights.max(axis=1))
        squares = (rows**2).sum(axis=1)
        lengths = np.sqrt(squares + squares[squares > 0].mean() / 10)
        return rows @ rows.T / np.outer(lengths, lengths)

    weights = dataset.network.toarray()
    expected = weights**2 * cosines(weights * cosines(weights))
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
def test_candidates_are_distinct_and_carry_their_own_traits(dataset):
    confidence = confidences(dataset.network)
    weights, affinity = confidence.toarray(), affinities(confidence).toarray()
    edge, degrees = weights > 0, np.count_nonzero(weights, axis=1)
    found = find_candidates(Context(), dataset)
    assert len(set(map(frozenset, member_sets(found.groups)))) == found.groups.shape[0]
    for row, inside in enumerate(found.groups.toarray() > 0):
        size, ties = inside.sum(), affinity @ inside
        inner, leaving = edge & np.outer(inside, inside), edge & np.outer(inside, ~inside)
        within, rival = affinity[inner].sum() / size / (size - 1), ties[~inside].max(initial=0)
        mean = weights[inner].mean()
        expected = Traits(
            smallness=np.exp(1 / size),
            triple=np.exp(int(size == 3)),
            tree=np.exp(int(inner.sum() == 2 * (size - 1))),
            size=size,
            density=inner.sum() / size / (size - 1),
            confidence=mean / weights[edge].mean(),
            contrast=mean / np.mean([*weights[leaving], weights[edge].min()]),
            likeness=affinity[inner].mean() / mean**2,
            pull=np.mean([*affinity[leaving] / affinity[edge].mean(), 1]),
            cohesion=affinity[inner].sum() / affinity[inside].sum(),
            standout=within / (within + rival / size),
            gap=ties[inside].min() / (ties[inside].min() + rival),
            degree=gmean(degrees[inside]) / gmean(degrees[degrees > 0]),
        )
        assert np.exp(found.traits[row]) == pytest.approx(expected)
        assert found.alone[row] == (expected.density == 1 and not leaving.any())


def test_a_large_hub_is_not_added_to_each_of_its_small_branches():
    triangles = np.arange(1, 3001).reshape(-1, 3).tolist()
    edges = [edge for triangle in triangles for edge in [*clique(triangle), (0, triangle[0])]]
    with_hub = find_candidates(Context(), network(edges)).groups[:, [0]].nnz
    assert with_hub < LOOSE_SIZE


@given(st.lists(st.tuples(st.sets(st.integers(0, 9), min_size=1), st.floats(0, 1)), min_size=1))
def test_each_group_may_overlap_those_kept_only_as_far_as_it_is_allowed(turns):
    expected = []
    for row, (group, allowed) in enumerate(turns):
        kept = [turns[earlier][0] for earlier in expected]
        if all(len(group & other) / max(len(group), len(other)) <= allowed for other in kept):
            expected.append(row)
    groups, allowed = zip(*turns, strict=True)
    assert np.flatnonzero(keep_novel(incidence(groups, 10), np.array(allowed))).tolist() == expected
