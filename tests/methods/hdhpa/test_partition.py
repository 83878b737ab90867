"""DSP, Conformance and Aggregation against their definitions, in exact arithmetic."""

import itertools
from collections import Counter
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moduscape.core.context import Context
from moduscape.core.details import DensityOrder
from moduscape.methods.hdhpa import dsp
from moduscape.methods.hdhpa.balance import below_mean_density
from moduscape.methods.hdhpa.conformance import plan_merges
from moduscape.methods.hdhpa.dsp import dense_parts
from moduscape.methods.hdhpa.hyperedges import WEIGHT_UNIT, Hypergraph
from moduscape.methods.hdhpa.thresholds import apply_thresholds


def weighted_edges(size, most):
    edges = st.frozensets(st.integers(0, size - 1), min_size=2, max_size=4)
    weights = st.sampled_from([1, 2, 3, 2**20 - 1, 2**20])
    return st.dictionaries(edges, weights, min_size=1, max_size=most)


def random_edges(size, count, seed):
    """Small groups of nearby vertices, crowded at the low end."""
    random = np.random.default_rng(seed)
    firsts = (random.random(count) ** 2 * (size - 8)).astype(int)
    return {
        frozenset((first + random.choice(8, random.integers(2, 5), replace=False)).tolist()): weight
        for first, weight in zip(firsts, random.integers(1, 2**20, count).tolist(), strict=True)
    }


def hypergraph_of(edges, size):
    members = [[*sorted(edge), *[-1] * (4 - len(edge))] for edge in edges]
    return Hypergraph(size, np.array(members, np.int32), np.array(list(edges.values()), np.int64))


def groups_of(labels):
    return [frozenset(np.flatnonzero(labels == k).tolist()) for k in range(labels.max() + 1)]


def inside(edges, group):
    return sum(weight for edge, weight in edges.items() if edge <= group)


def touching(edges, *groups):
    return sum(weight for edge, weight in edges.items() if all(edge & group for group in groups))


def brute_force_parts(edges):
    """Take the largest set that is densest given those before it, in connected parts."""
    taken, left, parts = frozenset(), frozenset().union(*edges), {}
    while left:
        sizes = range(1, len(left) + 1)
        subsets = [frozenset(s) for size in sizes for s in itertools.combinations(left, size)]
        before = inside(edges, taken)
        density, _, level = max(
            (Fraction(inside(edges, taken | s) - before, len(s)), len(s), s) for s in subsets
        )
        taken, left = taken | level, left - level
        graph = nx.empty_graph(level)
        for edge in edges:
            if edge <= taken:
                nx.add_path(graph, edge & level)
        parts |= dict.fromkeys(map(frozenset, nx.connected_components(graph)), density)
    return parts


@settings(max_examples=300)
@given(weighted_edges(8, 14))
def test_dense_parts_equal_brute_force(edges):
    parts = dense_parts(Context(), hypergraph_of(edges, 8))
    found = dict(zip(groups_of(parts.part), parts.density / WEIGHT_UNIT, strict=True))
    assert found == {part: float(density) for part, density in brute_force_parts(edges).items()}
    assert (np.diff(parts.density) <= 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_the_cut_equals_a_general_maximum_flow(seed):
    size, edges = 150, random_edges(150, 700, seed)
    flow = nx.DiGraph()
    flow.add_edges_from(((v, "sink") for v in range(size)), capacity=sum(edges.values()))
    for edge, weight in edges.items():
        flow.add_edge("source", edge, capacity=weight * size)
        flow.add_edges_from((edge, vertex) for vertex in edge)
    _, (_, sparse_side) = nx.minimum_cut(flow, "source", "sink")
    hypergraph = hypergraph_of(edges, size)
    below = np.zeros(size, np.int32)
    below_mean_density(hypergraph.members, hypergraph.weights, below)
    assert set(np.flatnonzero(below)) == sparse_side & set(range(size))


def test_threads_give_the_same_parts(monkeypatch):
    hypergraph = hypergraph_of(random_edges(300, 2000, 0), 300)
    alone = dense_parts(Context(), hypergraph)
    monkeypatch.setattr(dsp, "_HYPEREDGES_A_BATCH", 1)
    assert (dense_parts(Context(), hypergraph).part == alone.part).all()


def plain_merging(edges, parts, threshold):
    clusters = dict(enumerate(parts))
    while True:
        lowest, key = min((inside(edges, c) / touching(edges, c), k) for k, c in clusters.items())
        if lowest >= threshold:
            return list(clusters.values())
        joining = clusters.pop(key)
        closest = max(clusters, key=lambda k: (touching(edges, joining, clusters[k]), -k))
        clusters[closest] |= joining


@given(
    weighted_edges(14, 25) | st.builds(random_edges, st.just(40), st.just(90), st.integers(0, 99)),
    st.sampled_from([0, 0.1, 0.5, 0.8, 1]),
    st.sampled_from([0, 0.5, 1]),
)
def test_thresholds_follow_their_definitions(edges, conformance, aggregation):
    hypergraph = hypergraph_of(edges, 40)
    parts = dense_parts(Context(), hypergraph)
    merges = plan_merges(Context(), hypergraph, parts)
    clustering = apply_thresholds(hypergraph, parts, merges, conformance, aggregation)

    groups, expected = groups_of(parts.part), set()
    for cluster in plain_merging(edges, groups, conformance):
        degree = Counter(vertex for edge in edges if edge <= cluster for vertex in edge)
        bar = Fraction(aggregation) * Fraction(degree.total(), len(cluster))
        expected.add(frozenset(vertex for vertex in degree if degree[vertex] >= bar))
    assert set(groups_of(clustering.labels)) == {group for group in expected if len(group) > 1}
    order = clustering.detail(DensityOrder)
    assert list(order.conformance) == [inside(edges, g) / touching(edges, g) for g in groups]


def test_parts_are_kept_merged_or_dropped():
    core = dict.fromkeys(map(frozenset, itertools.combinations(range(5), 2)), 10)
    firm = {frozenset({5, vertex}): 5 for vertex in range(3)}
    hypergraph = hypergraph_of(core | firm | {frozenset({0, 6}): 1}, 8)
    parts = dense_parts(Context(), hypergraph)
    merges = plan_merges(Context(), hypergraph, parts)
    order = apply_thresholds(hypergraph, parts, merges, 0.1, 0.5).detail(DensityOrder)
    assert order.part.tolist() == [0, 0, 0, 0, 0, 1, 2, -1]
    assert [order.FATES[fate] for fate in order.fate] == ["kept", "merged", "dropped"]
    assert order.aggregation.tolist() == [degree / 4 for degree in (6, 5, 5, 4, 4, 3, 1, 0)]
