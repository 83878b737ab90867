"""What each of the two stages minimises."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from moduscape.analysis.grouping.partitions import group_means
from moduscape.core.arrays import Array
from moduscape.methods.learning.graph import Graph
from moduscape.methods.learning.pattern import Pattern
from moduscape.methods.learning.training import Step
from moduscape.methods.tgae.layers import Encoder, FeatureDecoder, TransformerLayer
from moduscape.methods.tgae.reconstruction import Reconstruction
from moduscape.methods.tgae.settings import TgaeSettings

# With more clusters than this, Q covers only the nearest centres, so that it never nears n × n.
MAX_CHOICES = 32
_BLOCK = 256


class Autoencoder(nn.Module):
    """The first stage (equation 14)."""

    def __init__(self, graph: Graph, settings: TgaeSettings, random: np.random.Generator) -> None:
        super().__init__()
        self.encoder = Encoder(graph, settings, random)
        self.loss = Reconstruction(graph.links, settings, random)
        self.feature_weight, self.decoder = settings.feature_weight, None
        if graph.target is not None and settings.feature_weight:
            self.decoder = FeatureDecoder(graph.target, settings.embedding_width, random)

    def forward(self, epoch: Tensor) -> Step:
        return self.judged(self.encoder(epoch), epoch)

    def judged(self, z: Tensor, epoch: Tensor) -> Step:
        total, parts = self.loss(z, epoch)
        if self.decoder is None:
            return Step(total, parts, z)
        error = self.decoder(z)
        return Step(total + self.feature_weight * error, {**parts, "Feature error": error}, z)


class SelfOptimiser(nn.Module):
    """The second stage (equations 15 to 23). Give it centres with `start_from`."""

    target: Tensor

    def __init__(self, graph: Graph, settings: TgaeSettings, random: np.random.Generator) -> None:
        super().__init__()
        self.settings = settings
        self.autoencoder = Autoencoder(graph, settings, random)
        layers = range(settings.transformer_layers if settings.transformer else 0)
        self.transformer = nn.Sequential(
            *(TransformerLayer(len(graph.nodes), settings, random) for _ in layers)
        )

    def embedding(self) -> Array:
        with torch.no_grad():
            refined: Tensor = self.transformer(self.autoencoder.encoder())
        return refined.numpy(force=True)

    def start_from(self, vectors: Array, groups: Array) -> None:
        """Centres start at the groups' means. A node will choose among those nearest its own."""
        like, centres = self.autoencoder.encoder.first, group_means(vectors, groups)
        self.centres = nn.Parameter(like.new_tensor(centres))
        columns = _nearest_centres(self.centres.detach())[groups].ravel()
        starts = np.arange(len(vectors) + 1) * min(len(centres), MAX_CHOICES)
        choices = sparse.csr_array(
            (np.ones(len(columns)), columns, starts), shape=(len(vectors), len(centres))
        )
        self.choices = Pattern(choices).to(like.device, like.dtype)
        self.register_buffer("target", like.new_zeros(len(vectors), starts[1]), persistent=False)

    def forward(self, epoch: Tensor) -> Step:
        first = self.autoencoder.judged(self.autoencoder.encoder(), epoch)
        refined = self.transformer(first.embedding)
        q = self.assignment(refined)
        is_due = epoch % self.settings.target_interval == 0
        torch.where(is_due, self._sharpened(q.detach()), self.target, out=self.target)
        divergence = functional.kl_div(q.log(), self.target, reduction="batchmean")
        total = divergence + self.settings.gamma * first.total
        centres = self.choices.columns.of_entries.view_as(q)
        groups = centres.gather(1, q.argmax(dim=1, keepdim=True))
        return Step(total, {**first.parts, "KL divergence": divergence}, refined, groups[:, 0])

    def assignment(self, refined: Tensor) -> Tensor:
        """Q (equation 20), as nodes × choices."""
        lengths = self.choices.columns.spread(self.centres.square().sum(dim=1))
        rest = (lengths - 2 * self.choices.dots(refined, self.centres)).view(len(refined), -1)
        distances = (refined.square().sum(dim=1, keepdim=True) + rest).relu()
        return functional.normalize((1 + distances).reciprocal(), p=1)

    def _sharpened(self, q: Tensor) -> Tensor:
        """P (equation 21)."""
        sizes = self.choices.columns.spread(self.choices.columns.sums(q.flatten()))
        scores = self.settings.sharpening * q.log()
        return (scores - sizes.view_as(q).log() * self.settings.even_sizes).softmax(dim=1)


def _nearest_centres(centres: Tensor) -> Array:
    """A sorted row for each centre: the closest ones, which include itself."""
    count = min(len(centres), MAX_CHOICES)
    nearest = [torch.cdist(b, centres).topk(count, largest=False)[1] for b in centres.split(_BLOCK)]
    return torch.cat(nearest).sort()[0].numpy(force=True)
