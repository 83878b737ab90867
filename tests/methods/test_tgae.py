import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from scipy import sparse

from moduscape.analysis.scores.label_scores import label_scores
from moduscape.core.clustering import Clustering, membership_of_labels
from moduscape.core.codec import digest
from moduscape.core.context import Context, Progress
from moduscape.core.dataset import Origin
from moduscape.core.details import Attention, Curves, Embedding, Trajectory, Untrained
from moduscape.core.errors import Cancelled, InputError, NeedsWorker, SettingsError
from moduscape.data.examples import load_example
from moduscape.methods.tgae import METHOD, stages
from moduscape.methods.tgae.settings import TgaeSettings
from moduscape.runs.run import Request
from tests.builders import clique, named_clusters, network, networks, planted, run

QUICK = {"pretrain_epochs": 6, "epochs": 4, "hidden_width": 32}


def tgae(dataset, context=None, **chosen):
    return run(METHOD, dataset, context or Context(device="cpu"), **{**QUICK, **chosen})


def attributed():
    """Four groups, told apart by neither their few edges nor their noisy features alone."""
    dataset = planted(size=25, inside=0.25, between=0.005)
    signal = np.repeat(np.eye(4), 25, axis=0).repeat(10, axis=1)
    noise = np.random.default_rng(0).normal(size=signal.shape)
    return replace(dataset, features=(signal + 1.5 * noise).astype(np.float32))


def accuracy(dataset, clustering):
    return label_scores(dataset.labels, clustering.labels)["ACC"]


def noted(clustering, words):
    return any(words in note for note in clustering.notes)


def test_training_lowers_the_losses_and_finds_the_groups():
    dataset = attributed()
    result = run(METHOD, dataset, Context(device="cpu"))
    curves = result.detail(Curves)
    second = curves.phases[stages.SECOND]
    for name in ("Cross-entropy", "Feature error"):
        assert curves.losses[name][second - 1] < curves.losses[name][0]
    assert curves.losses["KL divergence"][-1] < curves.losses["KL divergence"][second]
    assert accuracy(dataset, result) > 0.95


def test_the_defaults_beat_the_untrained_model_on_cora_by_far():
    cora, context = load_example("cora"), Context(device="cpu")
    untrained = run(METHOD, cora, context, pretrain_epochs=0, epochs=0)
    assert accuracy(cora, run(METHOD, cora, context)) > max(0.69, accuracy(cora, untrained) + 0.15)


@pytest.mark.parametrize("changed", [{"epsilon": 1}, {"gamma": 10}, {"mse_weight": 10}], ids=str)
def test_the_papers_three_settings_act_on_the_recommended_model(changed):
    plain, other = (tgae(attributed(), **each).detail(Embedding).vectors for each in ({}, changed))
    assert abs(plain - other).max() > 0.01


def test_the_papers_preset_is_one_model_whatever_the_data():
    resolved = [
        TgaeSettings.resolve(d, TgaeSettings.presets["paper"]) for d in (attributed(), planted())
    ]
    assert resolved[0] == resolved[1]
    assert not resolved[0].feature_weight


def test_the_groups_before_training_are_those_of_a_run_without_epochs():
    dataset = replace(planted(groups=30, size=6, inside=0.6, between=0.02), labels=None)
    trained, idle = tgae(dataset), tgae(dataset, pretrain_epochs=0, epochs=0)
    before = Clustering(membership_of_labels(trained.detail(Untrained).groups))
    assert named_clusters(dataset, before) == named_clusters(dataset, idle)
    assert named_clusters(dataset, before) != named_clusters(dataset, trained)


def test_a_stored_run_from_before_a_setting_is_restated_without_it():
    request = Request.of(attributed(), "tgae")
    earlier = {name: value for name, value in request.settings.items() if name != "feature_weight"}
    stored = replace(request, settings=earlier)
    assert stored.changed == {"feature_weight": 0}
    assert stored.restated().settings == earlier | stored.changed


def test_features_without_a_count_get_one_and_say_so():
    result = tgae(replace(attributed(), labels=None), pretrain_epochs=20)
    assert result.count == 4
    assert noted(result, "4 had the best silhouette")


def test_a_network_without_features_needs_no_count():
    dataset = planted(groups=40, size=6, inside=1, between=0.003)
    result = tgae(replace(dataset, labels=None))
    assert result.count == 40
    assert accuracy(dataset, result) == 1


@pytest.mark.parametrize(
    "groups", [["ab"], ["abcdef"], ["abc", "def", "gh"], [(f"a{i}", f"b{i}") for i in range(50)]]
)
def test_separate_cliques_are_the_clusters_and_isolated_nodes_have_none(groups):
    dataset = network([edge for group in groups for edge in clique(group)], isolated=["0", "z"])
    result = tgae(dataset)
    assert named_clusters(dataset, result) == set(map(frozenset, groups))
    assert noted(result, "no edge and no usable feature stay unclustered: 2")
    assert not result.detail(Embedding).vectors[[0, -1]].any()


def test_a_star_is_one_small_cluster_around_its_hub():
    result = tgae(network([(0, leaf) for leaf in range(1, 50)]))
    assert result.count == 1
    assert result.labels[0] == 0
    assert noted(result, "joined no cluster")


def test_features_place_a_node_without_edges():
    features = np.array([[1, 0]] * 3 + [[0, 1]] * 4 + [[0, 0]], np.float32)
    dataset = network(clique("abc") + clique("def"), "gh", features=features)
    assert named_clusters(dataset, tgae(dataset, clusters=2)) == {
        frozenset("abc"),
        frozenset("defg"),
    }


@settings(max_examples=10)
@given(networks())
def test_any_network_gives_a_finite_embedding_and_connected_clusters(dataset):
    result = tgae(dataset, epsilon=0)
    assert np.isfinite(result.detail(Embedding).vectors).all()
    assert np.isfinite(result.detail(Trajectory).positions).all()
    for members in map(result.members, range(result.count)):
        assert sparse.csgraph.connected_components(dataset.network[members][:, members])[0] == 1


def test_impossible_requests_are_refused_before_training():
    heard = []
    with pytest.raises(SettingsError, match="cannot be 5: only 3 nodes"):
        tgae(network(clique("abc")), Context(listen=heard.append), clusters=5)
    assert not any(isinstance(event, Curves) for event in heard)
    with pytest.raises(InputError, match="nothing to learn"):
        tgae(network([], isolated="ab"))
    with pytest.raises(SettingsError, match="must divide"):
        tgae(planted(), heads=5)


def test_collapse_is_reported():
    alike = network(clique("abcd"), features=np.zeros((4, 3), np.float32))
    assert noted(
        tgae(alike, clusters=3, epsilon=0, condense=False, centre=False), "collapsed: only 1 of 3"
    )


def test_huge_weights_and_rate_stay_finite_and_weights_have_no_unit():
    heavy, light = (network([(0, leaf, w) for leaf in range(1, 50)]) for w in (999, 1))
    results = [tgae(star, pretrain_rate=10, rate=10) for star in (heavy, light)]
    assert np.isfinite(results[0].detail(Curves).losses["Total"]).all()
    np.testing.assert_allclose(*(result.detail(Embedding).vectors for result in results))


def test_epsilon_reports_what_it_clamps():
    assert noted(tgae(planted()), "clamps none")
    assert noted(tgae(planted(), epsilon=1), "clamps 100%")


def test_go_features_leave_a_network_its_many_small_clusters():
    dataset = planted(groups=40, size=6, inside=1, between=0.003)
    terms = sparse.csr_array(np.repeat(np.eye(40, dtype=np.float32), 6, axis=0))
    annotated = replace(dataset, labels=None, features=terms, origin=Origin(go_features=True))
    assert accuracy(dataset, tgae(annotated)) == 1


def test_attention_is_bounded_and_follows_the_datasets_numbering():
    star = network([(1, leaf, leaf) for leaf in range(2, 41)], isolated=[0])
    attention = tgae(star).detail(Attention)
    assert attention.reach.tolist() == [0, 40, *[2] * 39]
    for layer in attention.layers:
        assert np.diff(layer.indptr).tolist() == [0, 15, *[2] * 39]
        assert layer[2:].sum(axis=1) == pytest.approx(1)
        assert layer[1, 40] > 1 / 40
        assert layer[1, 2] == 0
    assert attention.learned != attention.unevenness
    assert tgae(star, l2_norm=False).detail(Attention).clamped is None


def test_a_seed_fixes_the_result_and_leaves_global_state_alone():
    state = torch.get_rng_state()
    first, again, other = (tgae(attributed(), Context(seed, "cpu")) for seed in (1, 1, 2))
    assert digest(first) == digest(again) != digest(other)
    assert torch.equal(state, torch.get_rng_state())


def test_second_stage_settings_reuse_the_first_stage_and_agree_with_a_cold_run():
    heard = []
    context = Context(device="cpu", listen=heard.append)
    tgae(attributed(), context)
    heard.clear()
    later = {"gamma": 10, "epochs": 7, "clusters": 3, "heads": 2}
    warm = tgae(attributed(), context, **later)
    assert not any(stages.FIRST in getattr(event, "text", "") for event in heard)
    assert digest(warm) == digest(tgae(attributed(), **later))


@pytest.mark.parametrize("name", sorted(stages._SECOND_STAGE_ONLY))
def test_the_first_stage_ignores_what_is_left_out_of_its_key(name):
    default = TgaeSettings.model_fields[name].default
    changed = {name: not default if isinstance(default, bool) else 2 * (default or 1)}
    graph = stages.prepare(Context(), planted(), 2)
    plain, other = (
        stages.pretrain(Context(), graph, "cpu", **{**QUICK, **chosen}) for chosen in ({}, changed)
    )
    assert np.array_equal(plain.embedding, other.embedding)


def test_watchers_hear_the_whole_run():
    heard = []
    result = tgae(attributed(), Context(device="cpu", listen=heard.append), gamma=0.5)
    epochs = [e.fraction for e in heard if isinstance(e, Progress) and "epoch" in e.text]
    assert list(dict.fromkeys(epochs)) == pytest.approx(np.arange(10) / 10)
    shown = [event for event in heard if isinstance(event, Curves)]
    assert len(shown[0].losses["Total"]) == 1
    for curves in (*shown, result.detail(Curves)):
        assert (curves.phases, curves.planned_epochs) == ({stages.FIRST: 0, stages.SECOND: 6}, 10)
    losses = result.detail(Curves).losses
    rebuilt = losses["Cross-entropy"] + 0.05 * losses["Squared error"]
    rebuilt += TgaeSettings.resolve(attributed()).feature_weight * losses["Feature error"]
    assert np.isnan(losses["KL divergence"][:6]).all()
    expected = [*rebuilt[:6], *(losses["KL divergence"] + 0.5 * rebuilt)[6:]]
    assert losses["Total"] == pytest.approx(expected, rel=1e-5)
    trajectory = result.detail(Trajectory)
    assert trajectory.epochs.tolist() == list(range(11))
    assert (trajectory.groups[:6] == -1).all()
    assert np.array_equal(trajectory.groups[-1], result.labels[trajectory.nodes])
    assert np.mean(trajectory.groups[-2] == trajectory.groups[-1]) > 0.9


def test_no_epochs_still_clusters():
    assert tgae(planted(), pretrain_epochs=0, epochs=0).count == 4


def test_the_papers_preset_runs():
    assert accuracy(planted(), tgae(planted(), **{**TgaeSettings.presets["paper"], **QUICK})) > 0.9


def test_cancelling_stops_training_and_a_waiting_page_is_refused():
    heard = []
    with pytest.raises(Cancelled):
        tgae(planted(), Context(listen=heard.append, is_cancelled=lambda: len(heard) > 5))
    with pytest.raises(NeedsWorker):
        tgae(planted(), Context(live=True))


class LargestTensor(torch.overrides.TorchFunctionMode):
    entries = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        result = function(*args, **(kwargs or {}))
        if isinstance(result, torch.Tensor) and result.layout == torch.strided:
            self.entries = max(self.entries, result.numel())
        return result


def test_a_large_ring_stays_sparse():
    ring = network([(node, (node + 1) % 20_000) for node in range(20_000)])
    with LargestTensor() as largest:
        result = tgae(ring, pretrain_epochs=1, epochs=1, embedding_width=8)
    assert largest.entries < 500 * ring.size
    assert result.coverage > 0.9
    assert noted(result, "attends to a sample")
    assert len(result.detail(Trajectory).nodes) == 1500


def test_listing_the_method_loads_no_torch():
    code = "import sys, moduscape.methods.tgae; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
