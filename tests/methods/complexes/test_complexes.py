"""What a user of the method can count on."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core.arrays import row_sizes
from moduscape.core.context import Context
from moduscape.core.errors import NeedsWorker
from moduscape.data.examples import load_example
from moduscape.methods.complexes import METHOD, candidates
from tests.builders import clique, named_clusters, network, networks, planted, run


def clusters(dataset, **settings):
    return named_clusters(dataset, run(METHOD, dataset, **settings))


def named(*groups):
    return {frozenset(map(str, group)) for group in groups}


def reweighted(dataset, change):
    adjacency = dataset.network.copy()
    adjacency.data = change(adjacency.data)
    return replace(dataset, adjacency=adjacency)


@pytest.fixture(scope="module")
def human():
    return load_example("human-string")


@pytest.mark.parametrize("edges", [[], [(1, 2)], [(1, 2), (3, 4)]])
def test_pairs_are_no_clusters_and_a_note_says_so(edges):
    clustering = run(METHOD, network(edges, isolated=[9]))
    assert clustering.count == 0
    assert set(clustering.labels) == {-1}
    assert "three or more" in clustering.notes[0]


@pytest.mark.parametrize("size", [3, 4, 10, 250])
@pytest.mark.parametrize("granularity", [-3, 0, 3])
def test_a_clique_is_one_cluster(size, granularity):
    assert clusters(network(clique(range(size))), granularity=granularity) == named(range(size))


def test_a_hub_is_never_reported_with_only_some_of_its_leaves():
    def star(leaves):
        return network([(0, leaf) for leaf in range(1, leaves + 1)])

    assert clusters(star(10)) == named(range(11))
    assert clusters(star(5000)) == set()


def test_disjoint_cliques_all_come_back_whatever_their_weight():
    groups = [range(100 * size, 101 * size) for size in range(3, 30)]
    edges = [(a, b, len(group) ** 3) for group in groups for a, b in clique(group)]
    assert clusters(network(edges)) == named(*groups)


@pytest.mark.parametrize("seed", range(3))
def test_planted_groups_are_found_exactly(seed):
    assert clusters(planted(seed=seed)) == named(*np.arange(40).reshape(4, 10))


def test_background_proteins_stay_unassigned():
    groups = [range(6), range(6, 12), range(12, 18)]
    strays = [("sticky", 0), ("sticky", 6), ("sticky", 12), ("sticky", "tail")]
    edges = [edge for group in groups for edge in clique(group)]
    assert clusters(network(edges + strays)) == named(*groups)


def test_complexes_may_share_a_subunit():
    found = clusters(network(clique(range(6)) + clique(range(5, 11))))
    assert named(range(6), range(5, 11)) <= found


def test_strong_cores_nest_in_their_assembly():
    edges = [(a, b, 0.99 if a // 6 == b // 6 else 0.95) for a, b in clique(range(12))]
    assert clusters(network(edges)) == named(range(12), range(6), range(6, 12))


@given(networks(), st.sampled_from([1000, 0.37, 1e-9]))
def test_the_scale_of_the_weights_changes_nothing(dataset, scale):
    assert clusters(reweighted(dataset, lambda weights: weights * scale)) == clusters(dataset)


@given(networks())
def test_narrow_and_heavy_tailed_weights_agree(dataset):
    narrow = reweighted(dataset, lambda weights: 0.7 + 0.3 * weights)
    heavy = reweighted(dataset, lambda weights: np.exp(50 * weights))
    assert clusters(narrow) == clusters(heavy)


@given(networks())
def test_proteins_without_edges_change_nothing(dataset):
    entries = dataset.network.tocoo()
    edges = list(zip(entries.row, entries.col, entries.data, strict=True))
    assert clusters(network(edges[::-1], isolated=range(100, 200))) == clusters(dataset)


@given(networks(), st.sampled_from([-3, 0, 3]))
def test_clusters_are_distinct_and_every_member_has_a_partner_inside(dataset, granularity):
    clustering = run(METHOD, dataset, granularity=granularity)
    assert len(named_clusters(dataset, clustering)) == clustering.count
    for members in map(clustering.members, range(clustering.count)):
        assert len(members) >= 3
        assert row_sizes(dataset.network[members][:, members]).min() >= 1


def test_the_human_network_gives_its_large_complexes_whole_and_in_parts(human):
    found = clusters(human)
    core = {f"PSM{ring}{number}" for ring in "AB" for number in range(1, 8)}
    base = {f"PSMC{number}" for number in range(1, 7)}
    mediator = {f"MED{number}" for number in (1, 4, 6, 7, 8, 10, 14, 17, 21, 31)}
    ribosome = {"RPL3", "RPL4", "RPL5", "RPL8", "RPS2", "RPS3", "RPS6", "RPS8"}
    for members, at_most in [(core, 20), (core | base, 50), (mediator, 40), (ribosome, 120)]:
        assert any(members <= cluster and len(cluster) <= at_most for cluster in found)


def test_finer_gives_smaller_clusters_and_repeats_only_the_selection(human):
    steps = []
    context = Context(listen=lambda progress: steps.append(progress.text))
    results = [run(METHOD, human, context, granularity=g) for g in (-3, -1.5, 0, 1.5, 3)]
    for coarse, fine in pairwise(results):
        assert coarse.sizes.mean() > fine.sizes.mean()
        assert coarse.coverage > fine.coverage
    assert steps.count("Building the tree") == 1
    assert named_clusters(human, results[-1]) == clusters(human, granularity=3)


def test_large_work_leaves_the_page_but_the_slider_stays_live(monkeypatch):
    monkeypatch.setattr(candidates, "_MAX_LIVE_EDGES", 10)
    dataset, page = planted(), Context(live=True)
    with pytest.raises(NeedsWorker):
        run(METHOD, dataset, page)
    run(METHOD, dataset, replace(page, live=False))
    assert run(METHOD, dataset, page, granularity=1).count >= 4
