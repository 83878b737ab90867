"""How well sigmoid(zᵢ · zⱼ) rebuilds A + I (equations 11 to 14), with nothing n × n in memory.

Every pair is first charged as a non-edge, a tile at a time; then the edges are corrected.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from moduscape.core.arrays import Sparse
from moduscape.methods.learning.pattern import Pattern
from moduscape.methods.tgae.settings import TgaeSettings

# Past this many nodes, each epoch always pairs all nodes with the next few of a shuffled list.
MAX_EXACT = 5000
# A column of a strip is multiplied out before its logarithm is taken, and 0.5¹²⁰ fits a float32.
_STRIP = 120
SAMPLED_NODES = 2 * _STRIP
# The sample where the settings ask for one.
_FEW_NODES = 60
# A tile of this many columns stays in a CPU's cache.
_TILE = 2048

# Rows, columns, and the share of the mean that each of their pairs stands for.
type Tile = tuple[slice | Tensor, slice, float]


def _sample_size(size: int, settings: TgaeSettings) -> int:
    """0 for all pairs."""
    if settings.sample_pairs and size > SAMPLED_NODES:
        return _FEW_NODES
    return SAMPLED_NODES if size > MAX_EXACT else 0


class Reconstruction(nn.Module):
    """An edge counts in proportion to its weight. `balance` gives the edges half of the loss."""

    shuffled: Tensor

    def __init__(self, links: Sparse, settings: TgaeSettings, random: np.random.Generator) -> None:
        super().__init__()
        self.links = Pattern(links)
        self.settings, balance = settings, settings.balance
        self.sample = _sample_size(links.shape[0], settings)
        shuffled = torch.tensor(random.permutation(links.shape[0]))
        self.register_buffer("shuffled", shuffled, persistent=False)
        pairs = links.shape[0] ** 2
        self.edge_share = 0.5 / links.nnz if balance else 1 / pairs
        self.non_edge_share = 0.5 / max(pairs - links.nnz, 1) if balance else 1 / pairs

    def forward(self, z: Tensor, epoch: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        """The weighted sum, and its two parts for display."""
        temperature, mse_weight = self.settings.temperature, self.settings.mse_weight
        z, offset = z * temperature**-0.5, self.settings.margin / temperature
        tiles = list(self._tiles(z, epoch))
        total, entropy, squares = _AllAsNonEdges.apply(z, tiles, offset, mse_weight)
        logits = self.links.dots(z, z) - offset
        shares = self.edge_share * self.links.values
        entropy_change = torch.sum(
            shares * functional.softplus(-logits)
            - self.non_edge_share * functional.softplus(logits)
        )
        squares_change = torch.sum(
            shares * (-logits).sigmoid().square() - self.non_edge_share * logits.sigmoid().square()
        )
        return total + entropy_change + mse_weight * squares_change, {
            "Cross-entropy": entropy + entropy_change.detach(),
            "Squared error": squares + squares_change.detach(),
        }

    def _tiles(self, z: Tensor, epoch: Tensor) -> Iterator[Tile]:
        size = len(z)
        if self.sample:
            places = epoch * self.sample + torch.arange(self.sample, device=z.device)
            for rows in self.shuffled[places % size].split(_STRIP):
                for first in range(0, size, _TILE):
                    share = self.non_edge_share * size / self.sample
                    yield rows, slice(first, first + _TILE), share
            return
        for start in range(0, size, _STRIP):
            strip = slice(start, start + _STRIP)
            yield strip, strip, self.non_edge_share
            # The pairs right of the diagonal stand for their mirror images too.
            for first in range(strip.stop, size, _TILE):
                yield strip, slice(first, first + _TILE), 2 * self.non_edge_share


class _AllAsNonEdges(torch.autograd.Function):
    """Takes the gradient along with the value, so that no tile is kept."""

    @staticmethod
    def forward(
        ctx: Any, z: Tensor, tiles: list[Tile], offset: float, mse_weight: float
    ) -> tuple[Tensor, Tensor, Tensor]:
        entropy, squares, gradient = z.new_zeros(()), z.new_zeros(()), torch.zeros_like(z)
        shift = z.new_full((), -offset)
        for rows, columns, share in tiles:
            left, right = z[rows], z[columns]
            logits = torch.addmm(shift, left, right.T)
            chance = logits.sigmoid()
            # softplus(s) = max(s, 0) - log(max(p, 1 - p)), which cannot overflow.
            entropy.add_(logits.relu_().sum(), alpha=share)
            likelier = torch.sub(chance, 0.5, out=logits).abs_().add_(0.5)
            entropy.sub_(likelier.prod(dim=0).log_().sum(), alpha=share)
            squared = torch.square(chance, out=logits)
            squares.add_(squared.sum(), alpha=share)
            # The slope of softplus(s) + w p² is p + 2 w p² (1 - p).
            slope = chance.add_(squared.addcmul_(squared, chance, value=-1), alpha=2 * mse_weight)
            gradient[rows] += share * (slope @ right)
            gradient[columns].addmm_(slope.T, left, alpha=share)
        ctx.save_for_backward(gradient)
        ctx.mark_non_differentiable(entropy, squares)
        return entropy + mse_weight * squares, entropy, squares

    @staticmethod
    def backward(ctx: Any, slope: Tensor, *unused: Tensor) -> tuple[Tensor, None, None, None]:
        return slope * ctx.saved_tensors[0], None, None, None
