import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core.arrays import incidence, row_sizes
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.errors import Cancelled, NeedsWorker, SettingsError
from moduscape.data.examples import load_example
from moduscape.methods import complexes, mcl
from moduscape.studies import reruns
from moduscape.studies.chance import band_q, chance_bound, density_scores, significance, size_bands
from moduscape.studies.rewiring import rewired
from tests.builders import clique, network, networks, planted, run


def evidence(dataset, method=complexes.METHOD, context=None, reruns=True, **chosen):
    settings = method.settings.resolve(dataset, chosen)
    clustering = run(method, dataset, **chosen)
    return significance(dataset, method, settings, clustering, context or Context(), reruns=reruns)


@given(networks(), st.data())
def test_score_and_bound_follow_their_formulas(dataset, data):
    members = data.draw(st.sets(st.integers(0, dataset.size - 1), min_size=1))
    linked, degrees = dataset.network.toarray() > 0, row_sizes(dataset.network).tolist()
    inner = sum(linked[a, b] for a, b in clique(members))
    own, whole = (
        sum(degrees[a] * degrees[b] for a, b in clique(nodes))
        for nodes in (members, range(dataset.size))
    )
    expected = dataset.edge_count * own / whole
    score = inner * math.log(inner / expected) - inner + expected if inner > expected else 0
    choices = math.comb(np.count_nonzero(degrees), sum(degrees[node] > 0 for node in members))

    membership = incidence([members], dataset.size)
    scores = density_scores(dataset.network, membership)
    assert scores == pytest.approx([score])
    bound = chance_bound(dataset.network, membership, scores)
    assert bound == pytest.approx([min(1, choices * math.exp(-score))])


def test_size_bands():
    sizes = np.array([1, 2, 3, 4, 5, 6, 9, 10, 17, 18])
    assert size_bands(sizes).tolist() == [0, 0, 1, 2, 2, 3, 3, 4, 4, 5]


def test_q_by_hand():
    scores, rivals = np.array([20.0, 9, 5, 1]), np.array([8.0, 4, 4, 4, 4, 2, 2])
    q = band_q(scores, np.array([1e-6, 1, 1, 1]), rivals, reruns=10, bands=2)
    assert q == pytest.approx([1e-6, 2 / 20, 3 / 30, 9 / 40])


@given(
    st.lists(st.tuples(st.integers(1, 20), st.floats(1e-300, 1)), min_size=1),
    st.lists(st.integers(0, 20)),
)
def test_q_is_never_zero_and_never_rises_with_the_score(clusters, rivals):
    scores, bound = np.array(clusters).T
    q = band_q(scores, bound, np.array(rivals, float), reruns=3, bands=4)
    assert np.all((q > 0) & (q <= 1))
    assert np.all((q[:, None] <= q)[scores[:, None] >= scores])


@pytest.mark.parametrize("with_reruns", [True, False])
def test_planted_groups_are_significant(with_reruns):
    result = evidence(planted(), mcl.METHOD, reruns=with_reruns)
    assert result.significant.tolist() == [True] * 4
    assert (result.basis, result.reruns) == (("reruns", 20) if with_reruns else ("bound", 0))


def test_random_networks_rarely_have_a_significant_cluster():
    noise = [planted(1, 80, inside=0.06, seed=seed) for seed in range(20)]
    assert sum(evidence(dataset).significant.any() for dataset in noise) <= 2


def test_the_human_network_has_hundreds_of_significant_clusters_until_it_is_rewired():
    human = load_example("human-string")
    noise = replace(human, adjacency=rewired(human.network, np.random.default_rng(1)))
    real, false = evidence(human), evidence(noise)
    assert real.reruns == 3
    assert real.significant.sum() >= max(300, 100 * false.significant.sum())
    assert real.q.min() > 0


@pytest.mark.parametrize("with_reruns", [True, False])
@pytest.mark.parametrize("edges", [clique(range(30)), [(0, i) for i in range(1, 300)], ["ab"]])
def test_a_network_that_cannot_be_rewired_is_no_denser_than_chance(edges, with_reruns):
    dataset = network(edges, isolated="yz")
    assert evidence(dataset, mcl.METHOD, reruns=with_reruns).q == pytest.approx([1])


def test_a_moved_slider_reuses_the_early_stages_and_agrees_with_a_cold_run():
    dataset, context = planted(), Context()
    evidence(dataset, context=context)
    cold_stages = len(context.cache)
    warm = evidence(dataset, context=context, granularity=1)
    assert len(context.cache) - cold_stages == warm.reruns
    assert warm.q.tolist() == evidence(dataset, granularity=1).q.tolist()


def test_slow_reruns_leave_the_page_unless_they_are_cached(monkeypatch):
    dataset, live = planted(), Context(live=True)
    with pytest.raises(NeedsWorker):
        evidence(dataset, mcl.METHOD, live)
    monkeypatch.setattr(reruns, "_QUICK_EDGES", 100)
    with pytest.raises(NeedsWorker):
        evidence(dataset, context=live)
    in_worker = evidence(dataset, context=replace(live, live=False))
    assert evidence(dataset, context=live).q.tolist() == in_worker.q.tolist()


def test_reruns_report_their_own_progress_and_can_be_cancelled():
    heard = []
    context = Context(listen=heard.append, is_cancelled=lambda: heard and heard[-1].fraction == 0.1)
    with pytest.raises(Cancelled):
        evidence(planted(), mcl.METHOD, context)
    assert list(dict.fromkeys(event.fraction for event in heard)) == [None, 0, 0.05, 0.1]
    assert all("chance" in event.text for event in heard)


def test_points_have_no_q():
    points = Dataset("test", "points", ("a",), features=np.ones((1, 1), np.float32))
    clustering = Clustering(incidence([[0]], 1))
    with pytest.raises(SettingsError, match="needs a network"):
        significance(points, mcl.METHOD, mcl.MclSettings(), clustering, Context(), reruns=False)


def test_the_bound_loads_no_slow_library():
    code = """
import sys
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.data.examples import load_example
from moduscape.methods.mcl import METHOD
from moduscape.studies.chance import significance
dataset, settings = load_example("cora"), METHOD.settings()
clustering = Clustering(dataset.network[:50])
significance(dataset, METHOD, settings, clustering, Context(), reruns=False)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "scipy.stats"} & set(loaded)
