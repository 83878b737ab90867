"""The loop that every trained method shares. Importing this loads torch."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.autograd.graph import saved_tensors_hooks
from torch.optim.adam import adam

from moduscape.analysis.maps.trajectory import extended, start_trajectory
from moduscape.core.arrays import Array
from moduscape.core.codec import storable
from moduscape.core.context import Context, Progress
from moduscape.core.details import Curves, Detail, Trajectory
from moduscape.core.errors import MethodError

FRAMES_PER_PHASE = 20
SECONDS_BETWEEN_SHOWS = 0.3


@dataclass(frozen=True)
class Step:
    """One pass over the graph: the loss to minimise, its named parts, and where the nodes are."""

    total: Tensor
    parts: dict[str, Tensor]
    embedding: Tensor
    groups: Tensor | None = None


@dataclass(frozen=True)
class Phase:
    title: str
    epochs: int
    rate: float
    weight_decay: float = 0.0


@storable
@dataclass(frozen=True, eq=False)
class Trained:
    """A model after its last epoch, and how it got there."""

    weights: dict[str, Array]
    embedding: Array
    groups: Array
    curves: Curves
    trajectory: Trajectory


def train(
    context: Context,
    model: nn.Module,
    phase: Phase,
    nodes: Array,
    earlier: Trained | None = None,
    view: Callable[[], Tensor] | None = None,
) -> Trained:
    """Minimise `model(epoch).total` with Adam. One more call gives the result.

    nodes: the dataset's position for each row of the embedding.
    earlier: the phase before, whose curves and trajectory this one continues.
    view: gives the embedding to show and keep, where that of an epoch is disturbed by dropout.
    """
    curves = earlier.curves if earlier else Curves({}, {}, 0)
    trajectory = earlier.trajectory if earlier else start_trajectory(nodes, context.random())
    watched = np.searchsorted(nodes, trajectory.nodes)
    frames = set(np.linspace(0, phase.epochs, FRAMES_PER_PHASE + 1).round())
    epochs = Epochs(model, phase)
    losses: list[dict[str, float]] = []
    last_shown = -math.inf
    for epoch in range(phase.epochs + 1):
        learning = epoch < phase.epochs
        text = f"{phase.title}: epoch {epoch + 1} of {phase.epochs}"
        report = partial(
            context.progress,
            text if learning else f"{phase.title}: finishing",
            epoch / max(phase.epochs, 1),
        )
        report()
        with torch.no_grad():
            seen = view() if view and epoch in frames else None
        with _reporting(report):
            now = epochs.learn() if learning else epochs.look()
        parts = {**now.parts, "Total": now.total}
        values = dict(zip(parts, torch.stack([*parts.values()]).tolist(), strict=True))
        if not math.isfinite(values["Total"]):
            raise MethodError(
                f"Training broke down after {curves.planned_epochs + epoch} epochs: the loss is "
                f"{values['Total']}. Lower the learning rate."
            )
        if epoch in frames:
            embedding = (now.embedding if seen is None else seen).numpy(force=True)
            groups = np.full(len(nodes), -1) if now.groups is None else now.groups.numpy(force=True)
            trajectory = extended(
                trajectory, curves.planned_epochs + epoch, embedding[watched], groups[watched]
            )
        if learning:
            losses.append(values)
        if not learning or time.monotonic() - last_shown >= SECONDS_BETWEEN_SHOWS:
            context.show(_continued(curves, phase, losses))
            context.show(trajectory)
            last_shown = time.monotonic()
    weights = {name: value.numpy(force=True).copy() for name, value in model.state_dict().items()}
    size = sum(parameter.numel() for parameter in model.parameters())
    curves = replace(_continued(curves, phase, losses), parameters=size)
    return Trained(weights, embedding, groups, curves, trajectory)


class Epochs:
    """Counts on the model's device, which then never has to wait for the host."""

    def __init__(self, model: nn.Module, phase: Phase) -> None:
        self.model, self.optimiser = model, Adam(model.parameters(), phase)
        self.number = torch.zeros((), dtype=torch.int64, device=next(model.parameters()).device)

    def learn(self) -> Step:
        """The model as it was before the update, without the gradient's graph."""
        step = self.model(self.number)
        parts = {name: part.detach() for name, part in step.parts.items()}
        # An embedding may be a parameter itself, which the update is about to change.
        embedding = step.embedding.detach().clone()
        self.optimiser.descend(step.total)
        self.number += 1
        return Step(step.total.detach(), parts, embedding, step.groups)

    def look(self) -> Step:
        step: Step = self.model(self.number)
        return step


def _reporting(report: Callable[[], None]) -> saved_tensors_hooks:
    """Keeps reporting through a long epoch, whenever torch saves or uses a tensor for gradients."""
    last = time.monotonic()

    def passing(tensor: Tensor) -> Tensor:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_SHOWS:
            report()
            last = time.monotonic()
        return tensor.detach()

    return saved_tensors_hooks(passing, passing)


def restore(model: nn.Module, weights: Mapping[str, Array]) -> None:
    model.load_state_dict({name: torch.tensor(value) for name, value in weights.items()})


def within_run(context: Context, epochs_by_phase: Mapping[str, int], title: str) -> Context:
    """A context for one phase, whose progress and curves describe the whole run.

    The plan stays out of the phase's cache key, so a longer second phase reuses the first.
    """
    *firsts, total = np.cumsum([0, *epochs_by_phase.values()]).tolist()
    starts = dict(zip(epochs_by_phase, firsts, strict=True))
    planned = {name: start for name, start in starts.items() if epochs_by_phase[name]}

    def listen(event: Progress | Detail) -> None:
        if isinstance(event, Progress) and event.fraction is not None:
            done = starts[title] + event.fraction * epochs_by_phase[title]
            event = replace(event, fraction=done / max(total, 1))
        elif isinstance(event, Curves):
            event = replace(event, phases=planned, planned_epochs=total)
        context.listen(event)

    return replace(context, listen=listen)


def _continued(curves: Curves, phase: Phase, losses: list[dict[str, float]]) -> Curves:
    if not losses:
        return curves
    first = curves.planned_epochs
    columns = {
        name: np.append(
            curves.losses.get(name, np.full(first, np.nan)),
            [values.get(name, np.nan) for values in losses],
        )
        for name in [*losses[0], *curves.losses]
    }
    return Curves(columns, {**curves.phases, phase.title: first}, first + phase.epochs)


class Adam:
    """torch's own update, without `torch.optim.Adam`, which spends a second loading a compiler."""

    def __init__(self, parameters: Iterable[Tensor], phase: Phase) -> None:
        self.phase = phase
        self.parameters = list(parameters)
        self.means = [torch.zeros_like(p) for p in self.parameters]
        self.squares = [torch.zeros_like(p) for p in self.parameters]
        self.counts = [torch.zeros((), device=p.device) for p in self.parameters]

    def descend(self, loss: Tensor) -> None:
        gradients = [g.contiguous() for g in torch.autograd.grad(loss, self.parameters)]
        with torch.no_grad():
            adam(
                self.parameters,
                gradients,
                self.means,
                self.squares,
                [],
                self.counts,
                fused=True,
                amsgrad=False,
                beta1=0.9,
                beta2=0.999,
                lr=self.phase.rate,
                weight_decay=self.phase.weight_decay,
                eps=1e-8,
                maximize=False,
            )
