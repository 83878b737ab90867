"""The sparse model against the dense equations, in float64."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from scipy import sparse
from torch.nn import functional

from moduscape.core.context import Context
from moduscape.methods.learning import graph
from moduscape.methods.tgae import attention, model, reconstruction
from moduscape.methods.tgae.settings import TgaeSettings
from tests.builders import network, networks, planted
from tests.methods.dense_tgae import DenseTgae
from tests.methods.gpu import needs_gpu

SMALL = {
    "context_size": 270,
    "hidden_width": 8,
    "embedding_width": 6,
    "feedforward_width": 10,
    "mse_weight": 0.7,
}


@pytest.fixture(
    autouse=True,
    scope="module",
    params=["cpu", pytest.param("cuda", marks=needs_gpu)],
)
def device(request):
    """With several tiles a strip."""
    with pytest.MonkeyPatch.context() as patch, torch.device(request.param):
        patch.setattr(reconstruction, "_TILE", 100)
        yield


def both_models(dataset, **chosen):
    resolved = TgaeSettings(**{**SMALL, **chosen})
    random = np.random.default_rng(0)
    prepared = graph.prepare(Context(), dataset, resolved.order)
    target = None
    if resolved.feature_weight:
        target = functional.normalize(torch.tensor(random.normal(size=(dataset.size, 9))))
        prepared = replace(prepared, target=target.numpy(force=True))
    ours = model.SelfOptimiser(prepared, resolved, random).double()
    ours.start_from(ours.embedding(), np.arange(len(prepared.nodes)) % 3)
    links, features = (
        torch.tensor(sparse.csr_array(matrix).toarray(), dtype=torch.float64)
        for matrix in (prepared.links, prepared.features)
    )
    return ours, DenseTgae(links, features, resolved, ours, target)


def assert_same(actual, expected):
    # M and the weights of the edges are stored as float32.
    torch.testing.assert_close(actual, expected, rtol=1e-5, atol=1e-7)


def assert_same_stages(ours, dense):
    parameters = dict(ours.named_parameters())
    for step, expected in (
        (ours.autoencoder(torch.tensor(0)), dense.first_stage()),
        (ours(torch.tensor(0)), dense.second_stage()),
    ):
        total, parts, embedding, *groups = expected
        assert_same((step.total, step.parts, step.embedding), (total, parts, embedding))
        assert [step.groups.tolist() for _ in groups] == [g.tolist() for g in groups]
        assert_same(gradients(step.total, parameters), gradients(total, dense.weights))


def gradients(loss, weights):
    return torch.autograd.grad(loss, list(weights.values()), materialize_grads=True)


def with_features(density):
    """Large enough for several strips of the loss."""
    dataset = planted(groups=9, size=30, inside=0.1)
    random = np.random.default_rng(1)
    features = random.normal(size=(270, 40)) * (random.random((270, 40)) < density)
    return type(dataset)("test", "network", dataset.nodes, dataset.adjacency, features)


@pytest.mark.parametrize("density", [0.15, 1])
@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"unit_rows": False, "epsilon": 0.0},
        {"epsilon": 0.05, "gamma": 3.0},
        {"l2_norm": False, "layer_norm": False, "transformer": False},
        {"order": 1, "balance": True, "weighted_attention": True},
        {"feature_weight": 6, "margin": 0.8, "temperature": 0.1, "balance": True, "centre": True},
        {"activation": False, "plain_start": True, "sharpening": 6, "even_sizes": False},
        {"order": 3, "heads": 2, "transformer_layers": 2, "feedforward_width": 4096},
    ],
    ids=str,
)
def test_outputs_and_gradients(density, chosen):
    assert_same_stages(*both_models(with_features(density), **chosen))


@settings(max_examples=15)
@given(networks())
def test_outputs_and_gradients_on_any_weighted_network(dataset):
    assert_same_stages(*both_models(dataset, balance=True, weighted_attention=True))


@pytest.mark.parametrize("weighted", [False, True])
def test_the_summary_of_attention(weighted):
    dataset = planted(size=20)
    ours, dense = both_models(dataset, weighted_attention=weighted)
    dense.encode()
    shares = [layer.numpy(force=True) for layer in ours.autoencoder.encoder.shares]
    prepared = graph.prepare(Context(), dataset, 2)
    summary = attention.summarise(prepared, shares, weighted, None, dataset.size)
    full = torch.stack(list(dense.attention.values())).numpy(force=True)
    kept = np.stack([layer.toarray() for layer in summary.layers])
    assert kept == pytest.approx(full * (kept > 0), abs=1e-6)
    largest = np.sort(full.sum(axis=0))[:, -attention.MOST_KEPT :]
    assert kept.sum(axis=(0, 2)) == pytest.approx(largest.sum(axis=1))
    near = dense.proximity.numpy(force=True)
    even = (near > 0) / (near > 0).sum(axis=1, keepdims=True)
    for found, other in ((summary.unevenness, even), (summary.learned, near if weighted else even)):
        assert found == pytest.approx(abs(full - other).sum(axis=2).mean() / 2, rel=1e-4)


def test_the_target_is_kept_between_refreshes():
    ours, _ = both_models(planted(), target_interval=3)
    ours(torch.tensor(0))
    first = ours.target.clone()
    ours.centres.data += 1
    ours(torch.tensor(2))
    assert torch.equal(ours.target, first)
    ours(torch.tensor(3))
    assert not torch.allclose(ours.target, first)


def test_sampled_non_edges_are_unbiased(monkeypatch):
    monkeypatch.setattr(reconstruction, "MAX_EXACT", 100)
    ours, dense = both_models(with_features(1), balance=True)
    exact, _, z = dense.first_stage()
    # Nine samples of 240 go through the 270 nodes eight times.
    estimates = [ours.autoencoder.loss(z, epoch)[0].item() for epoch in torch.arange(9)]
    assert np.std(estimates) > 1e-4
    assert np.mean(estimates) == pytest.approx(exact.item(), rel=1e-6)


def test_a_sample_of_every_node_gives_the_exact_equations(monkeypatch):
    monkeypatch.setattr(reconstruction, "MAX_EXACT", 100)
    monkeypatch.setattr(reconstruction, "SAMPLED_NODES", 270)
    assert_same_stages(*both_models(with_features(1)))


def test_saturated_logits_keep_their_loss_and_gradient():
    links = sparse.eye_array(2, format="csr")
    loss = reconstruction.Reconstruction(
        links, TgaeSettings(mse_weight=0), np.random.default_rng(0)
    )
    z = torch.tensor([[30.0, 0], [30, 0]], requires_grad=True)
    total, _ = loss(z, torch.tensor(0))
    total.backward()
    assert total.item() == pytest.approx(2 * 900 / 4)
    assert z.grad.tolist() == [[15, 0], [15, 0]]


@pytest.mark.parametrize("density", [0.15, 1])
def test_dropout_hides_its_share_anew_in_each_epoch_and_keeps_the_mean(density):
    encoder = both_models(with_features(density), dropout=0.6)[0].autoencoder.encoder
    ones = torch.ones_like(encoder.features.values)
    masks = torch.stack([encoder.dropout(ones, epoch) for epoch in torch.arange(40)])
    assert (masks == 0).double().mean().item() == pytest.approx(0.6, abs=0.05)
    assert masks.mean().item() == pytest.approx(1, abs=0.1)
    assert (masks[0] != masks[1]).double().mean().item() == pytest.approx(0.48, abs=0.05)
    assert not torch.allclose(encoder(), encoder(torch.tensor(0)))


def test_a_transformer_that_starts_neutral_only_standardises():
    ours, _ = both_models(with_features(1), plain_start=True)
    z = ours.autoencoder.encoder()
    torch.testing.assert_close(
        ours.transformer(z), functional.layer_norm(z, (6,)), atol=1e-3, rtol=0
    )


def test_walks_stop_at_hubs_past_the_budget(monkeypatch):
    monkeypatch.setattr(graph, "MAX_WALKS", 1000)
    dataset = network([(0, leaf) for leaf in range(1, 100)] + [(99, 100)])
    prepared = graph.prepare(Context(), dataset, 2)
    assert prepared.hubs == 1
    assert prepared.proximity[1, 2] == 0
    assert min(prepared.proximity[1, 0], prepared.proximity[100, 0], prepared.proximity[0, 100]) > 0
