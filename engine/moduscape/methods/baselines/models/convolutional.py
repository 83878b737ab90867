"""GAE, VGAE, ARGA and ARVGA: torch-geometric's models around one encoder. Loads torch."""

import warnings

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from moduscape.core.arrays import canonical
from moduscape.core.context import Context
from moduscape.methods.baselines.models.fitting import Projection, drawn_pairs, fit, seeded, summed
from moduscape.methods.baselines.pipeline import Embedded
from moduscape.methods.learning.graph import Graph
from moduscape.methods.learning.pattern import Pattern
from moduscape.methods.learning.training import Phase, Step

with warnings.catch_warnings():
    # It calls this on import, for parts that we do not use.
    warnings.filterwarnings("ignore", "`torch.jit.script`")
    from torch_geometric.nn import ARGA, ARGVA, GAE, VGAE

_DISCRIMINATOR_WIDTHS = 16, 64
# At full weight, the contest drowns out the edges.
_FOOLING_WEIGHT = 0.1


def embed(
    context: Context,
    graph: Graph,
    embedding_width: int,
    epochs: int,
    rate: float,
    variational: bool,
    adversarial: bool,
) -> Embedded:
    with seeded(context) as device:
        model = Autoencoder(graph, embedding_width, variational, adversarial, context.random())
        return fit(context, graph, model, Phase("Autoencoder", epochs, rate), device)


class Encoder(nn.Module):
    """Â relu(Â X W₁) W₂, twice as wide in the middle. A variational one adds log σ.

    The library's GCNConv copies a vector for each edge, which is several times slower.
    """

    def __init__(self, graph: Graph, width: int, variational: bool) -> None:
        super().__init__()
        self.variational = variational
        scale = sparse.diags_array(graph.links.sum(axis=1) ** -0.5)
        self.links = Pattern(canonical(scale @ graph.links @ scale))
        self.first = Projection(graph.features, 2 * width)
        outputs = 2 * width if variational else width
        self.second = nn.Parameter(nn.init.xavier_uniform_(torch.empty(2 * width, outputs)))

    def forward(self) -> Tensor | tuple[Tensor, ...]:
        hidden = self.links.times(self.links.values, self.first()).relu()
        output = self.links.times(self.links.values, hidden @ self.second)
        return output.chunk(2, dim=1) if self.variational else output


def cross_entropy(z: Tensor, links: Pattern, others: Pattern) -> Tensor:
    """The library's `recon_loss`, but from the logits, so that it cannot stick at 0 or 1."""
    return (
        functional.softplus(-links.dots(z, z)).mean()
        + functional.softplus(others.dots(z, z)).mean()
    )


class Autoencoder(nn.Module):
    def __init__(
        self,
        graph: Graph,
        width: int,
        variational: bool,
        adversarial: bool,
        random: np.random.Generator,
    ) -> None:
        super().__init__()
        self.variational, self.adversarial, self.random = variational, adversarial, random
        encoder = Encoder(graph, width, variational)
        if adversarial:
            self.model = (ARGVA if variational else ARGA)(encoder, _discriminator(width))
        else:
            self.model = (VGAE if variational else GAE)(encoder)

    def forward(self, epoch: Tensor) -> Step:
        model, links = self.model, self.model.encoder.links
        z = model.encode()
        # As many random pairs as links. Nearly all of them are non-edges.
        partners = self.random.integers(len(z), size=(len(z), round(len(links.values) / len(z))))
        parts = {"Cross-entropy": cross_entropy(z, links, drawn_pairs(partners, z.device))}
        if self.variational:
            parts["KL divergence"] = model.kl_loss() / len(z)
        if self.adversarial:
            # One step serves both players, since each loss reaches only its own weights.
            model.discriminator.requires_grad_(False)
            parts["Fooling the discriminator"] = _FOOLING_WEIGHT * model.reg_loss(z)
            model.discriminator.requires_grad_(True)
            parts["Discriminator"] = model.discriminator_loss(z)
        return summed(parts, model.__mu__ if self.variational else z)


def _discriminator(width: int) -> nn.Module:
    first, second = _DISCRIMINATOR_WIDTHS
    return nn.Sequential(
        nn.Linear(width, first),
        nn.ReLU(),
        nn.Linear(first, second),
        nn.ReLU(),
        nn.Linear(second, 1),
    )
