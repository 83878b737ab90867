"""How a baseline's model enters the shared training loop. Importing this loads torch."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from moduscape.core.arrays import Array, Matrix, canonical
from moduscape.core.context import Context
from moduscape.methods.baselines.pipeline import Embedded
from moduscape.methods.learning.devices import choose_device, device_name, explaining_full_memory
from moduscape.methods.learning.graph import Graph
from moduscape.methods.learning.pattern import Pattern
from moduscape.methods.learning.training import Phase, Step, Trained, train
from moduscape.methods.tgae.layers import Features


@contextmanager
def seeded(context: Context) -> Iterator[torch.device]:
    """Library models draw from torch's global generator, so seed it and put it back afterwards."""
    device = choose_device(context.device)
    gpus = [device] if device.type == "cuda" else []
    with torch.random.fork_rng(gpus), explaining_full_memory():
        torch.manual_seed(int(context.random().integers(2**31)))
        yield device


def fit(
    context: Context, graph: Graph, model: nn.Module, phase: Phase, device: torch.device
) -> Embedded:
    """Train a model whose forward pass gives a `Step`."""
    return embedded(train(context, model.to(device), phase, graph.nodes), device)


def embedded(trained: Trained, device: torch.device) -> Embedded:
    history = trained.curves, trained.trajectory
    return Embedded(trained.embedding, history, device_name(device), trained.groups)


def summed(parts: dict[str, Tensor], embedding: Tensor, groups: Tensor | None = None) -> Step:
    return Step(torch.stack([*parts.values()]).sum(), parts, embedding, groups)


def drawn_pairs(drawn: Array, device: torch.device) -> Pattern:
    """Pairs node i with each node in row i. A pair's value is its share of that row."""
    size, count = drawn.shape
    entries = np.full(drawn.size, 1 / count), drawn.ravel(), np.arange(size + 1) * count
    return Pattern(canonical(sparse.csr_array(entries, shape=(size, size)))).to(device)


class Projection(nn.Module):
    """X W: a first layer whose input never changes, and may be sparse."""

    def __init__(self, features: Matrix, width: int) -> None:
        super().__init__()
        self.features = Features(features)
        self.weight = nn.Parameter(nn.init.xavier_uniform_(torch.empty(features.shape[1], width)))

    def forward(self) -> Tensor:
        projected: Tensor = self.features(self.weight)
        return projected
