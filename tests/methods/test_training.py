import copy

import numpy as np
import pytest
import torch

from moduscape.core.context import Context
from moduscape.core.errors import Cancelled, MethodError
from moduscape.methods.learning import training
from moduscape.methods.learning.training import Phase, Step, train

POINTS = torch.arange(12.0).view(4, 3)


def stepping(layer, step):
    model = torch.nn.ModuleList([layer])
    model.forward = step
    return model


def test_the_loop_is_adam_with_weight_decay():
    linear = torch.nn.Linear(3, 2)
    peer = copy.deepcopy(linear)

    def step(epoch):
        return Step(linear(POINTS).square().mean(), {}, linear(POINTS))

    trained = train(Context(), stepping(linear, step), Phase("Only", 20, 0.01, 0.3), np.arange(4))
    optimiser, losses = torch.optim.Adam(peer.parameters(), 0.01, weight_decay=0.3), []
    for _ in range(20):
        optimiser.zero_grad()
        losses.append(peer(POINTS).square().mean())
        losses[-1].backward()
        optimiser.step()
    assert trained.curves.losses["Total"] == pytest.approx([x.item() for x in losses], rel=1e-3)
    assert trained.embedding == pytest.approx(peer(POINTS).detach().numpy(), abs=1e-4)


@pytest.mark.parametrize("broken_epoch", [2, 5])
@pytest.mark.parametrize("value", [torch.nan, torch.inf])
def test_a_loss_that_is_not_finite_stops_the_run(broken_epoch, value):
    linear = torch.nn.Linear(3, 2)

    def step(epoch):
        return Step(linear(POINTS).sum() + (value if epoch == broken_epoch else 0), {}, POINTS)

    with pytest.raises(MethodError, match=f"after {broken_epoch} epochs.*learning rate"):
        train(Context(), stepping(linear, step), Phase("Only", 5, 0.01), np.arange(4))


def test_a_cancel_is_heard_within_an_epoch(monkeypatch):
    monkeypatch.setattr(training, "SECONDS_BETWEEN_SHOWS", 0)
    linear, reached = torch.nn.Linear(3, 2), []

    def step(epoch):
        reached.append("start")
        loss = linear(POINTS).square().mean()
        reached.append("end")
        return Step(loss, {}, POINTS)

    context = Context(is_cancelled=lambda: bool(reached))
    with pytest.raises(Cancelled):
        train(context, stepping(linear, step), Phase("Only", 5, 0.01), np.arange(4))
    assert reached == ["start"]
