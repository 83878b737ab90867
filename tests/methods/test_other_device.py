"""Every model's epochs on torch's `meta` device, which shows a stray CPU tensor without a GPU."""

import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from moduscape.core.context import Context
from moduscape.methods.baselines.models import attentional, fitting
from moduscape.methods.learning import training
from moduscape.methods.registry import all_methods
from moduscape.methods.tgae import stages
from tests.builders import planted, run
from tests.methods.gpu import TRAINED

META = torch.device("meta")
aten = torch.ops.aten


class OneDevice(TorchDispatchMode):
    """Refuses what CUDA refuses: an operation on tensors of two devices, bar single numbers."""

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        tensors = [leaf for leaf in tree_leaves((args, kwargs)) if torch.is_tensor(leaf)]
        if operation is not aten.copy_.default:
            assert len({each.device for each in tensors if each.dim()}) <= 1, operation
        if operation is aten.sparse_sampled_addmm.default:  # It has no meta version.
            return args[0]
        return operation(*args, **(kwargs or {}))


@pytest.fixture
def rehearsed(monkeypatch):
    """The phases that were run on `meta`, each before its real run on the CPU."""
    titles = []

    def train(context, model, phase, *rest, **options):
        moved = copy.deepcopy(model).to(META)
        with OneDevice():
            epochs = training.Epochs(moved, phase)
            steps = [epochs.learn(), epochs.learn(), epochs.look()]
        assert {(step.total.device, step.embedding.device) for step in steps} == {(META, META)}
        titles.append(phase.title)
        return training.train(context, model, phase, *rest, **options)

    for module in (stages, fitting, attentional):
        monkeypatch.setattr(module, "train", train)
    return titles


def with_features():
    features = np.random.default_rng(0).random((600, 60), np.float32)
    return replace(planted(groups=4, size=150, inside=0.05), features=features)


@pytest.mark.parametrize("name", TRAINED)
def test_an_epoch_stays_on_the_models_device(rehearsed, name):
    method = all_methods()[name]
    epochs = {field: 1 for field in method.settings.model_fields if field.endswith("epochs")}
    run(method, with_features(), Context(device="cpu"), **epochs)
    assert len(rehearsed) == len(epochs)


def test_tgae_without_features_stays_on_the_models_device(rehearsed):
    dataset = replace(planted(groups=40, size=6, inside=1, between=0.003), labels=None)
    run(all_methods()["tgae"], dataset, Context(device="cpu"), pretrain_epochs=1, epochs=1)
    assert rehearsed == [stages.FIRST, stages.SECOND]


def test_a_stray_tensor_is_noticed():
    with OneDevice(), pytest.raises(AssertionError):
        torch.ones(2, 2, device=META) @ torch.ones(2, 2)
