"""The encoder and the Transformer. Equation numbers are the paper's.

Weights are drawn from a NumPy generator, so a seed starts alike on every device and torch's
global random state is never touched.
"""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from moduscape.core.arrays import Array, Matrix
from moduscape.methods.learning.graph import Graph
from moduscape.methods.learning.pattern import Pattern
from moduscape.methods.tgae.settings import TgaeSettings

_SLOPE = 0.2
# Feed-forward activations computed at once, few enough to stay in a CPU's cache.
_BLOCK = 2**19
_MASKS = 1024


class Encoder(nn.Module):
    """Two attention layers (9, 10).

    From the last pass: `shares` has each layer's attention at the entries of M, and `clamped` is
    the share of columns that ε held up.
    """

    def __init__(self, graph: Graph, settings: TgaeSettings, random: np.random.Generator) -> None:
        super().__init__()
        self.settings = settings
        self.features = Features(graph.features)
        if settings.dropout:
            self.dropout = Dropout(self.features.values.shape, settings.dropout, random)
        self.proximity = Pattern(graph.proximity)
        hidden, width = settings.hidden_width, settings.embedding_width
        self.first = _xavier(random, graph.features.shape[1], hidden)
        self.first_attention = _xavier(random, hidden, 2)
        self.second = _xavier(random, hidden, width)
        self.second_attention = _xavier(random, width, 2)
        self.norm = nn.LayerNorm(width) if settings.layer_norm else nn.Identity()

    def forward(self, epoch: Tensor | None = None) -> Tensor:
        """Given an epoch, it drops out that epoch's share of the features."""
        settings, values = self.settings, self.features.values
        if epoch is not None and settings.dropout:
            values = self.dropout(values, epoch)
        self.shares: list[Tensor] = []
        projected = self.features(self.first, values)
        hidden, clamped_first = self._attend(projected, self.first_attention)
        hidden = self._bent(hidden)
        z, clamped_second = self._attend(hidden @ self.second, self.second_attention)
        z = self._bent(self.norm(z))
        self.clamped = (clamped_first + clamped_second) / 2
        z = z - z.mean(dim=0) if settings.centre else z
        return functional.normalize(z) if settings.unit_rows else z

    def _bent(self, rows: Tensor) -> Tensor:
        return functional.leaky_relu(rows, _SLOPE) if self.settings.activation else rows

    def _attend(self, projected: Tensor, attention: Tensor) -> tuple[Tensor, Tensor]:
        """Equations 1 to 4, on the entries of M alone."""
        near = self.proximity
        # In this layout, the gradient of the weights is several times as quick.
        own, other = attention.T.contiguous() @ projected.T
        scores = near.values * (near.rows.spread(own) + near.columns.spread(other))
        clamped = scores.new_zeros(())
        if self.settings.l2_norm:
            squares = near.columns.sums(scores.square())
            # With ε = 0, a column of zeros stays zero.
            floor = max(self.settings.epsilon**2, torch.finfo(scores.dtype).tiny)
            scores = scores / near.columns.spread(squares.clamp_min(floor).sqrt())
            clamped = (squares < self.settings.epsilon**2).float().mean()
        scores = functional.leaky_relu(scores, _SLOPE)
        if self.settings.weighted_attention:
            scores = scores + near.values.log()
        shares = near.softmax(scores)
        self.shares.append(shares.detach())
        return near.times(shares, projected), clamped


class Features(nn.Module):
    """X, sparse or dense, to be multiplied by a layer's weights.

    values: X itself, or a column of its entries if it is sparse.
    """

    values: Tensor

    def __init__(self, features: Matrix) -> None:
        super().__init__()
        self.sparse = Pattern(features) if sparse.issparse(features) else None
        values = torch.tensor(features) if self.sparse is None else self.sparse.values[:, None]
        self.register_buffer("values", values, persistent=False)

    def forward(self, weights: Tensor, values: Tensor | None = None) -> Tensor:
        values = self.values if values is None else values
        return values @ weights if self.sparse is None else self.sparse.times(values[:, 0], weights)


class Dropout(nn.Module):
    """Each row takes the next mask of a pool: quicker than drawing, and alike on all devices."""

    masks: Tensor
    turns: Tensor

    def __init__(self, shape: torch.Size, rate: float, random: np.random.Generator) -> None:
        super().__init__()
        masks = (random.random((_MASKS, shape[1])) >= rate) / (1 - rate)
        turns = random.integers(_MASKS, size=shape[0])
        self.register_buffer("masks", torch.tensor(masks, dtype=torch.float32), persistent=False)
        self.register_buffer("turns", torch.tensor(turns), persistent=False)

    def forward(self, rows: Tensor, epoch: Tensor) -> Tensor:
        return self.masks.index_select(0, (self.turns + epoch) % _MASKS).mul_(rows)


class FeatureDecoder(nn.Module):
    """A linear map from the embedding to the target. Gives 1 − their mean cosine."""

    target: Tensor

    def __init__(self, target: Array, width: int, random: np.random.Generator) -> None:
        super().__init__()
        self.weight = _xavier(random, width, target.shape[1])
        self.register_buffer("target", torch.tensor(target), persistent=False)

    def forward(self, z: Tensor) -> Tensor:
        # Multiplied out, so that the decoded rows, which are far wider than z, are never formed.
        dots = torch.linalg.vecdot(self.target @ self.weight.T, z)
        squares = torch.linalg.vecdot(z @ (self.weight @ self.weight.T), z)
        error: Tensor = 1 - (dots * squares.clamp_min(1e-12).rsqrt()).mean()
        return error


class TransformerLayer(nn.Module):
    """Equations 16 to 19: torch's standard encoder layer, without dropout.

    Nodes attend to `context`, a fixed sample that holds every node of a small network.
    """

    context: Tensor

    def __init__(self, size: int, settings: TgaeSettings, random: np.random.Generator) -> None:
        super().__init__()
        width = settings.embedding_width
        self.heads = settings.heads
        self.query, self.key, self.value, self.mix = (
            _Linear(width, width, random) for _ in range(4)
        )
        self.widen = _Linear(width, settings.feedforward_width, random)
        self.narrow = _Linear(settings.feedforward_width, width, random)
        if settings.plain_start:
            for weights in (*self.mix.parameters(), *self.narrow.parameters()):
                nn.init.zeros_(weights)
        self.first_norm, self.second_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        seen = random.permutation(size)[: settings.context_size]
        self.register_buffer("context", torch.tensor(seen), persistent=False)

    def forward(self, z: Tensor) -> Tensor:
        seen = z.index_select(0, self.context)
        query, key, value = (
            part.unflatten(1, (self.heads, -1)).transpose(0, 1)[None]
            for part in (self.query(z), self.key(seen), self.value(seen))
        )
        attended = functional.scaled_dot_product_attention(query, key, value)
        z = self.first_norm(z + self.mix(attended[0].transpose(0, 1).flatten(1)))
        blocks = z.split(_BLOCK // len(self.widen.bias))
        fed = [self.narrow(self.widen(block).relu_()) for block in blocks]
        result: Tensor = self.second_norm(z + torch.cat(fed))
        return result


class _Linear(nn.Module):
    def __init__(self, inputs: int, outputs: int, random: np.random.Generator) -> None:
        super().__init__()
        self.weight = _uniform(random, inputs**-0.5, outputs, inputs)
        self.bias = _uniform(random, inputs**-0.5, outputs)

    def forward(self, rows: Tensor) -> Tensor:
        return functional.linear(rows, self.weight, self.bias)


def _xavier(random: np.random.Generator, inputs: int, outputs: int) -> nn.Parameter:
    return _uniform(random, (12 / (inputs + outputs)) ** 0.5, inputs, outputs)


def _uniform(random: np.random.Generator, bound: float, *shape: int) -> nn.Parameter:
    return nn.Parameter(torch.tensor(random.uniform(-bound, bound, shape), dtype=torch.float32))
