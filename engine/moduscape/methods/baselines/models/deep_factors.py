"""CDNMF: A ≈ U₁ U₂ U₃ Vᵀ, contrasted with the features. Importing this loads torch."""

import warnings
from dataclasses import replace

import numpy as np
import torch
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn import functional

from moduscape.analysis.grouping.partitions import unit_rows
from moduscape.core.arrays import Array, Matrix, Sparse
from moduscape.core.context import Context
from moduscape.methods.baselines.models.fitting import Projection, fit, seeded, summed
from moduscape.methods.baselines.pipeline import Embedded, adjacency_of, row_shares, settled_count
from moduscape.methods.learning.graph import Graph
from moduscape.methods.learning.pattern import Pattern
from moduscape.methods.learning.training import Phase, Step

_LAYER_WIDTHS = 64, 32
_SMOOTHING_STEPS = 50
_FEATURE_WIDTH = 64
_NEGATIVE_PENALTY = 400
_TEMPERATURE = 1.3
_SAMPLED_NODES = 128


def embed(
    context: Context,
    graph: Graph,
    clusters: int | None,
    smoothness: float,
    contrast: float,
    epochs: int,
    rate: float,
) -> Embedded:
    bases, memberships = [], graph.links.astype(np.float32)
    for width in _LAYER_WIDTHS:
        basis, memberships = _factors(context, memberships, max(width, clusters or 0))
        bases.append(basis)
    count = settled_count(context, unit_rows(_smoothed(memberships.T, graph.links)), clusters)
    basis, memberships = _factors(context, memberships, count)
    start = _smoothed(memberships.T, graph.links)
    with seeded(context) as device:
        model = DeepFactors(graph, [*bases, basis], start, smoothness, contrast)
        fitted = fit(context, graph, model, Phase("Factorising", epochs, rate), device)
    return replace(fitted, count=count)


def _factors(context: Context, matrix: Matrix, width: int) -> tuple[Array, Array]:
    """One layer's start: a plain non-negative factorisation of the layer before."""
    context.progress(f"Starting from {width} factors")
    seed = context.random().integers(2**31)
    model = NMF(min(width, *matrix.shape), init="nndsvda", max_iter=30, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit_transform(matrix), model.components_


def _smoothed(memberships: Array, links: Sparse) -> Array:
    """Averaged over neighbours, and with equal columns: plain factors cover little but the hubs."""
    step = row_shares(links.astype(np.float32))
    for _ in range(_SMOOTHING_STEPS):
        memberships = step @ memberships
    return np.asarray(normalize(memberships, "l1", axis=0) * memberships.sum(axis=0).mean())


class DeepFactors(nn.Module):
    """A node's cluster is the largest entry in its row of V, the memberships."""

    def __init__(
        self,
        graph: Graph,
        bases: list[Array],
        memberships: Array,
        smoothness: float,
        contrast: float,
    ) -> None:
        super().__init__()
        self.smoothness, self.contrast = smoothness, contrast
        self.adjacency = Pattern(adjacency_of(graph))
        self.bases = nn.ParameterList(torch.tensor(basis) for basis in bases)
        self.memberships = nn.Parameter(torch.tensor(memberships).contiguous())
        self.project = Projection(graph.features, _FEATURE_WIDTH)
        self.predict = nn.Linear(_FEATURE_WIDTH, memberships.shape[1])

    def forward(self, epoch: Tensor) -> Step:
        a, v = self.adjacency, self.memberships
        groups = v.argmax(dim=1)
        u = torch.linalg.multi_dot(list(self.bases))
        spread = a.times(a.values, v)
        # ‖A − U Vᵀ‖², multiplied out so that nothing is n × n.
        error = a.values.square().sum() - 2 * (u * spread).sum() + ((u.T @ u) * (v.T @ v)).sum()
        roughness = a.rows.sums(a.values) @ v.square().sum(dim=1) - (v * spread).sum()
        negative = torch.stack([f.clamp(max=0).square().sum() for f in (*self.bases, v)]).sum()
        parts = {
            "Squared error": error / len(v),
            "Roughness": self.smoothness * roughness / len(v),
            "Negative entries": _NEGATIVE_PENALTY * negative / len(v),
            "Contrast": self.contrast * self._contrast(groups),
        }
        # A map needs two columns, even for one cluster.
        shown = functional.pad(functional.normalize(v.detach()), (0, max(0, 2 - v.shape[1])))
        return summed(parts, shown, groups)

    def _contrast(self, groups: Tensor) -> Tensor:
        """InfoNCE: a node should resemble its own features, and no node of another cluster."""
        v = functional.normalize(self.memberships)
        own = functional.normalize(self.predict(functional.elu(self.project())))
        alike = (v * own).sum(dim=1) / _TEMPERATURE
        sample = torch.randperm(len(v), device=v.device)[:_SAMPLED_NODES]
        others = (v @ (v[sample].T / _TEMPERATURE)).exp() * (groups[:, None] != groups[sample])
        return ((alike.exp() + others.sum(dim=1) * len(v) / len(sample)).log() - alike).mean()
