import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from threadpoolctl import threadpool_limits

from moduscape.analysis.maps import tsne
from moduscape.analysis.maps.projections import node_map
from moduscape.core.arrays import incidence
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.details import NodeMap
from moduscape.core.errors import Cancelled, NeedsWorker
from moduscape.data.examples import load_example
from tests.builders import clique, network, planted

GROUP = np.arange(120) // 30


def points(rows):
    return Dataset("test", "points", tuple(map(str, range(rows.shape[0]))), features=rows)


def blobs():
    random = np.random.default_rng(0)
    return (random.normal(0, 4, (4, 60))[GROUP] + random.normal(size=(120, 60))).astype(np.float32)


def sets():
    random = np.random.default_rng(0)
    groups = [30 * (row % 4) + random.choice(30, 8) for row in range(120)]
    return Dataset("test", "sets", tuple(map(str, range(120))), sets=incidence(groups, 120))


def share_beside_own_group(positions, group):
    distances = cdist(positions, positions)
    np.fill_diagonal(distances, np.inf)
    return np.mean(group[distances.argmin(axis=1)] == group)


@pytest.mark.parametrize("technique", ["tsne", "pca"])
@pytest.mark.parametrize(
    "dataset",
    [points(blobs()), points(sparse.csr_array(blobs().clip(0))), planted(4, 30, 0.5), sets()],
    ids=["points", "sparse points", "network", "sets"],
)
def test_groups_stay_together(technique, dataset):
    drawn = node_map(Context(), technique, dataset)
    assert (drawn.technique, drawn.progress) == (technique, 1)
    assert share_beside_own_group(drawn.positions, GROUP) > 0.9


def test_the_approximation_for_large_maps_keeps_groups_together(monkeypatch):
    monkeypatch.setattr(tsne, "_FEWEST_FOR_FFT", 0)
    assert (
        share_beside_own_group(node_map(Context(), "tsne", points(blobs())).positions, GROUP) == 1
    )


def test_given_vectors_are_mapped_instead_of_the_network():
    ring = network([(node, (node + 30) % 120) for node in range(120)])
    assert share_beside_own_group(node_map(Context(), "tsne", ring, blobs()).positions, GROUP) == 1


def test_pca_keeps_the_proportions_of_a_plane():
    rows = np.random.default_rng(0).normal(size=(20, 2)) * (1, 5)
    ratios = pdist(node_map(Context(), "pca", points(rows)).positions) / pdist(rows)
    assert ratios == pytest.approx(ratios[0], rel=1e-4)


def test_the_map_follows_the_seed_and_not_the_row_order():
    order = np.random.default_rng(0).permutation(120)
    first = node_map(Context(), "tsne", points(blobs())).positions
    assert (node_map(Context(), "tsne", points(blobs()[order])).positions == first[order]).all()
    assert (node_map(Context(seed=1), "tsne", points(blobs())).positions != first).any()


def test_the_map_appears_at_once_sharpens_and_is_then_cached():
    events, dataset = [], planted()
    context = Context(listen=events.append)
    drawn = node_map(context, "tsne", dataset)
    shown = [event for event in events if isinstance(event, NodeMap)]
    assert [frame.progress for frame in shown] == list(np.linspace(0, 1, tsne.FRAMES + 1))
    assert (shown[-1].positions == drawn.positions).all()
    assert node_map(Context(cache=context.cache, live=True), "tsne", dataset) is drawn
    with pytest.raises(NeedsWorker):
        node_map(Context(live=True), "tsne", dataset)


def test_tsne_can_be_cancelled_midway():
    frames = []
    context = Context(
        listen=lambda event: frames.append(event) if isinstance(event, NodeMap) else None,
        is_cancelled=lambda: len(frames) > 2,
    )
    with pytest.raises(Cancelled):
        node_map(context, "tsne", planted())
    assert 0 < frames[-1].progress < 1


def test_perplexity_is_lowered_with_a_note():
    [note] = node_map(Context(), "tsne", points(blobs()[:10])).notes
    assert "lowered to 3 " in note


@pytest.mark.parametrize("technique", ["tsne", "umap", "pca"])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_very_few_nodes_get_places_of_their_own(technique, size):
    nodes = range(size)
    for dataset in (points(blobs()[:size]), network(clique(nodes), nodes), network([], nodes)):
        positions = node_map(Context(), technique, dataset).positions
        assert np.isfinite(positions).all()
        assert len(np.unique(positions, axis=0)) == size


def test_small_components_and_isolated_nodes_do_not_squash_the_rest():
    ring = [(node, (node + step) % 300) for node in range(300) for step in (1, 2)]
    pairs = [(node, node + 1) for node in range(300, 700, 2)]
    positions = node_map(Context(), "tsne", network(ring + pairs, range(800))).positions
    assert np.ptp(positions[:300], axis=0).max() > 0.4 * np.ptp(positions, axis=0).max()
    assert positions[700:, 1].max() < positions[:700, 1].min()


def test_umap_separates_components_and_warns_that_it_compiles():
    # Interpreted, a map this small takes seconds, whereas compiling UMAP takes minutes.
    script = """
from moduscape.analysis.maps.projections import node_map
from moduscape.core.context import Context
from moduscape.data.examples import load_example
from threadpoolctl import threadpool_limits
from tests.builders import clique, network
dataset = network([edge for first in (0, 6, 12) for edge in clique(range(first, first + 6))])
events = []
print(node_map(Context(listen=events.append), "umap", dataset).positions.tolist())
assert any("compiles" in event.text for event in events)
"""
    output = subprocess.check_output(
        [sys.executable, "-W", "error::FutureWarning", "-c", script],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
    )
    assert share_beside_own_group(np.array(json.loads(output)), np.arange(18) // 6) > 0.9


def test_importing_is_cheap_and_tsne_loads_no_compiler():
    script = """
import sys
import numpy as np
from moduscape.analysis.maps import projections
from moduscape.analysis.maps import tsne
assert not {"sklearn", "openTSNE", "umap", "numba"} & set(sys.modules)
tsne.gaussian_affinities(np.eye(20), 3)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_map_does_not_depend_on_the_number_of_threads():
    maps = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            maps.append(node_map(Context(), "tsne", load_example("mnist")).positions)
    assert np.array_equal(*maps)


def test_a_few_strays_do_not_shrink_a_large_map_to_a_dot(monkeypatch):
    places = np.random.default_rng(0).uniform(-1, 1, (2000, 2))
    places[:2] = [50, 0], [100, 0]
    monkeypatch.setattr(tsne, "frames", lambda *arguments: [places])
    drawn = node_map(Context(), "tsne", points(places.astype(np.float32))).positions
    assert np.ptp(drawn[:, 0]) < 2 * np.ptp(drawn[:, 1])
    assert np.unique(drawn[:, 0]).size > 1990
