"""DeepWalk and ASNE: each node learns to predict the nodes near it. Importing this loads torch."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from moduscape.core.arrays import Array, Sparse
from moduscape.core.context import Context
from moduscape.methods.baselines.models.fitting import Projection, drawn_pairs, fit, seeded, summed
from moduscape.methods.baselines.pipeline import Embedded, adjacency_of, row_shares
from moduscape.methods.learning.graph import Graph
from moduscape.methods.learning.pattern import Pattern
from moduscape.methods.learning.training import Phase, Step

NEGATIVES = 5
# Taken off every score, or the first epochs go into learning that most pairs are random.
_ODDS = math.log(NEGATIVES)


def deepwalk(
    context: Context, graph: Graph, embedding_width: int, window: int, epochs: int, rate: float
) -> Embedded:
    with seeded(context) as device:
        model = DeepWalk(adjacency_of(graph), embedding_width, window, context.random())
        return fit(context, graph, model, Phase("Skip-gram", epochs, rate), device)


def asne(
    context: Context,
    graph: Graph,
    embedding_width: int,
    feature_weight: float,
    epochs: int,
    rate: float,
) -> Embedded:
    with seeded(context) as device:
        model = Asne(graph, embedding_width, feature_weight, context.random())
        return fit(context, graph, model, Phase("Predicting neighbours", epochs, rate), device)


class SkipGram(nn.Module):
    """The output layer, trained by negative sampling as in word2vec."""

    def __init__(self, links: Sparse, width: int, random: np.random.Generator) -> None:
        super().__init__()
        self.random = random
        self.contexts = nn.Parameter(torch.zeros(links.shape[0], width))
        noise = links.sum(axis=1, dtype=float) ** 0.75
        self.noise = noise / noise.sum()

    def forward(self, vectors: Tensor, near: Pattern) -> dict[str, Tensor]:
        """Each row of `near` gives shares, adding up to 1, of the nodes that it should predict."""
        size = len(vectors)
        counts = self.random.multinomial(size * NEGATIVES, self.noise)
        drawn = self.random.permutation(np.repeat(np.arange(size), counts)).reshape(size, -1)
        far = drawn_pairs(drawn, vectors.device)
        missed = near.values @ functional.softplus(_ODDS - near.dots(vectors, self.contexts))
        mistaken = far.values @ functional.softplus(far.dots(vectors, self.contexts) - _ODDS)
        return {"Near nodes": missed / size, "Random nodes": NEGATIVES * mistaken / size}


class DeepWalk(nn.Module):
    """Each epoch takes a fresh walk from every node."""

    def __init__(
        self, adjacency: Sparse, width: int, window: int, random: np.random.Generator
    ) -> None:
        super().__init__()
        self.walker = Walker(adjacency, random)
        self.window = window
        self.vectors = nn.Parameter((torch.rand(adjacency.shape[0], width) - 0.5) / width)
        self.output = SkipGram(adjacency, width, random)

    def forward(self, epoch: Tensor) -> Step:
        near = drawn_pairs(self.walker.walks(self.window), self.vectors.device)
        parts = self.output(self.vectors, near)
        return summed(parts, self.vectors)


class Walker:
    """Random walks that follow an edge in proportion to its weight. Every node needs an edge."""

    def __init__(self, adjacency: Sparse, random: np.random.Generator) -> None:
        self.adjacency, self.random = adjacency, random
        # Each row's shares add up to 1, so node i's edges divide the span from i to i + 1.
        self.bounds = np.cumsum(row_shares(adjacency.astype(float)).data)

    def walks(self, steps: int) -> Array:
        """A row for each node: where one walk from it is after each step."""
        walks = [np.arange(self.adjacency.shape[0])]
        for _ in range(steps):
            walks.append(self._step(walks[-1]))
        return np.column_stack(walks[1:])

    def _step(self, nodes: Array) -> Array:
        starts = self.adjacency.indptr
        edges = np.searchsorted(self.bounds, nodes + self.random.random(len(nodes)))
        return np.asarray(self.adjacency.indices[edges.clip(starts[nodes], starts[nodes + 1] - 1)])


class Asne(nn.Module):
    """A free vector beside the projected features, through a softsign layer."""

    def __init__(
        self, graph: Graph, width: int, feature_weight: float, random: np.random.Generator
    ) -> None:
        super().__init__()
        self.feature_weight = feature_weight
        self.identities = nn.Parameter(0.01 * torch.randn(len(graph.nodes), width))
        self.project = Projection(graph.features, width)
        self.hidden = nn.Linear(2 * width, width)
        self.neighbours = Pattern(row_shares(adjacency_of(graph)))
        self.output = SkipGram(graph.links, width, random)

    def forward(self, epoch: Tensor) -> Step:
        joined = torch.cat([self.identities, self.feature_weight * self.project()], dim=1)
        vectors = functional.softsign(self.hidden(joined))
        parts = self.output(vectors, self.neighbours)
        return summed(parts, vectors + self.output.contexts)
