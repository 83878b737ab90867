import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.analysis.maps.projections import map_stage
from moduscape.core import codec
from moduscape.core.arrays import columns_in_row
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.details import DensityOrder, NodeMap
from moduscape.core.errors import NeedsWorker
from moduscape.methods.hdhpa import METHOD
from moduscape.methods.hdhpa.transactions import best_neighbourhoods
from tests.builders import (
    clique,
    named_clusters,
    network,
    networks,
    planted,
    purifications,
    run,
    sets_of,
)


def names(*ranges):
    return {frozenset(map(str, members)) for members in ranges}


def points_of(rows, order=None):
    order = np.arange(len(rows)) if order is None else order
    features = np.array(rows, np.float32)[order]
    return Dataset("test", "points", tuple(map(str, order)), features=features)


def blobs(groups, size):
    random = np.random.default_rng(0)
    centres = np.repeat(random.normal(0, 6, (groups, 12)), size, axis=0)
    return centres + random.normal(size=centres.shape)


class StoredCache(dict):
    """Passes every stage through the file format, and notes which ones are read."""

    def __init__(self):
        self.read = []

    def get(self, key):
        if key not in self:
            return None
        value = codec.read(zipfile.ZipFile(self[key]))
        self.read.append(type(value).__name__)
        return value

    def __setitem__(self, key, value):
        super().__setitem__(key, io.BytesIO())
        codec.write(self[key], value, header={}, compress=False)


@given(networks(), st.integers(1, 5))
def test_best_neighbours_are_those_with_the_highest_weight_times_cosine(dataset, count):
    weights = dataset.network.toarray()
    closed = (weights > 0) + np.eye(dataset.size)
    strength = weights * (closed @ closed) / np.sqrt(np.outer(closed.sum(0), closed.sum(0)))
    transactions = best_neighbourhoods(Context(), dataset, count)
    for node, row in enumerate(strength):
        members = columns_in_row(transactions, node)
        assert node in members
        assert sorted(row[members[members != node]]) == pytest.approx(sorted(row[row > 0])[-count:])


def test_finds_planted_groups_in_a_network():
    dataset = planted()
    expected = names(*(range(first, first + 10) for first in range(0, 40, 10)))
    assert named_clusters(dataset, run(METHOD, dataset)) == expected
    assert (
        named_clusters(dataset, run(METHOD, dataset, **METHOD.settings.presets["paper"]))
        == expected
    )


@pytest.mark.parametrize(("groups", "size"), [(3, 100), (12, 20), (2, 10)])
def test_finds_blobs_of_any_size_whatever_the_row_order(groups, size):
    rows = blobs(groups, size)
    dataset = points_of(rows)
    clustering = run(METHOD, dataset)
    clusters = named_clusters(dataset, clustering)
    assert sorted(sorted({int(name) // size for name in c}) for c in clusters) == [
        [group] for group in range(groups)
    ]
    assert clustering.coverage > 0.9
    shuffled = points_of(rows, np.random.default_rng(1).permutation(len(rows)))
    assert named_clusters(shuffled, run(METHOD, shuffled)) == clusters


@pytest.mark.parametrize("size", [3, 10, 11, 12, 40, 300])
def test_a_clique_is_one_cluster_and_isolated_nodes_are_the_tail(size):
    dataset = network(clique(range(size)), isolated=["x", "y"])
    clustering = run(METHOD, dataset)
    assert named_clusters(dataset, clustering) == names(range(size))
    assert clustering.detail(DensityOrder).part[-2:].tolist() == [-1, -1]


@pytest.mark.parametrize("edges", [[(0, 1)], [(0, leaf) for leaf in range(1, 50)], []])
def test_no_clusters_is_a_result_that_says_what_to_change(edges):
    dataset = network(edges, isolated=["x"])
    clustering = run(METHOD, dataset)
    assert (clustering.count, len(clustering.labels)) == (0, dataset.size)
    assert "lower the support" in clustering.notes[0]
    assert run(METHOD, dataset, support=2).count == (1 if edges else 0)


def test_pruning_every_rule_says_what_to_change():
    clustering = run(METHOD, planted(), lift=100)
    assert clustering.count == 0
    assert "confidence or lift" in clustering.notes[0]


@pytest.mark.parametrize("seed", range(3))
def test_sticky_proteins_join_no_complexes_together(seed):
    dataset = purifications(seed=seed)

    def complexes_found(**settings):
        clusters = named_clusters(dataset, run(METHOD, dataset, **settings))
        return len(clusters & names(*(range(first, first + 6) for first in range(0, 120, 6))))

    assert complexes_found() >= 18
    assert complexes_found(closeness=0) < 10


def test_the_papers_preset_keeps_every_itemset_with_a_lift_of_one():
    dataset, preset = purifications(), METHOD.settings.presets["paper"]
    settings = METHOD.settings.resolve(dataset, preset)
    assert (settings.support, settings.conformance, settings.aggregation) == (7, 0.1, 0.1)
    assert (settings.confidence, settings.lift, settings.closeness) == (0, 1, 0)


def test_a_huge_hub_costs_little():
    dataset = network([("hub", leaf) for leaf in range(30_000)] + clique("abcd"))
    assert named_clusters(dataset, run(METHOD, dataset, transactions="whole")) == names("abcd")
    assert named_clusters(dataset, run(METHOD, dataset)) == names("abcd")


@pytest.mark.parametrize(
    ("rows", "count"),
    [([[1, 2]], 0), ([[0], [1]], 1), ([[0, 0], [1, 0], [0, 1]], 1), ([[1, 1]] * 6, 1)],
)
def test_very_few_or_equal_points_work(rows, count):
    clustering = run(METHOD, points_of(rows))
    assert clustering.count == count
    assert np.isfinite(clustering.detail(NodeMap).positions).all()


def test_two_equal_large_sets_hit_the_cap_and_say_so():
    dataset = sets_of([range(30)] * 2, 31)
    clustering = run(METHOD, dataset)
    assert named_clusters(dataset, clustering) == names(range(30))
    assert clustering.detail(DensityOrder).hyperedge_count == 435 + 4060
    assert "capped at 3" in clustering.notes[0]
    assert run(METHOD, sets_of([range(3)] * 2, 3)).notes == ()


def test_sliders_are_live_and_repeat_only_the_later_stages():
    dataset, cache = points_of(blobs(3, 30)), StoredCache()
    live = Context(cache=cache, live=True)
    with pytest.raises(NeedsWorker):
        run(METHOD, dataset, live)
    run(METHOD, dataset, Context(cache=cache))
    assert map_stage(live, "tsne", dataset).key in cache

    stages, cache.read = set(cache), []
    moved = run(METHOD, dataset, live, conformance=0.3, aggregation=0.8)
    assert set(cache) == stages
    assert "Mined" not in cache.read
    assert (moved.labels == run(METHOD, dataset, conformance=0.3, aggregation=0.8).labels).all()
    hyperedges = run(METHOD, dataset, live, support=3).detail(DensityOrder).hyperedge_count
    assert hyperedges > moved.detail(DensityOrder).hyperedge_count
