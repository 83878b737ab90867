"""DAEGC and SAEAGC: TGAE's two stages without what its paper added. Importing this loads torch."""

from dataclasses import replace

import numpy as np
from torch import Tensor
from torch.nn import functional

from moduscape.analysis.grouping import partitions
from moduscape.core.context import Context
from moduscape.methods.baselines.models.fitting import embedded, seeded
from moduscape.methods.baselines.pipeline import Embedded, settled_count
from moduscape.methods.learning.graph import Graph
from moduscape.methods.learning.training import Phase, train, within_run
from moduscape.methods.tgae import notes
from moduscape.methods.tgae.layers import Encoder
from moduscape.methods.tgae.model import SelfOptimiser
from moduscape.methods.tgae.settings import TgaeSettings

_SECOND_RATE = 1e-4
_WEIGHT_DECAY = 0.005


def embed(
    context: Context,
    graph: Graph,
    clusters: int | None,
    embedding_width: int,
    pretrain_epochs: int,
    epochs: int,
    rate: float,
    by_similarity: bool,
) -> Embedded:
    settings = TgaeSettings(
        embedding_width=embedding_width,
        l2_norm=False,
        layer_norm=False,
        transformer=False,
        mse_weight=0,
    )
    first = Phase("Autoencoder", pretrain_epochs, rate, _WEIGHT_DECAY)
    second = Phase("Self-optimising", epochs, _SECOND_RATE, _WEIGHT_DECAY)
    plan = {phase.title: phase.epochs for phase in (first, second)}
    random = context.random()
    with seeded(context) as device:
        model = SelfOptimiser(graph, settings, random)
        autoencoder = model.autoencoder
        if by_similarity:
            autoencoder.encoder = SimilarityEncoder(graph, settings, random)
        model.to(device)
        watched = within_run(context, plan, first.title)
        pretrained = train(watched, autoencoder, first, graph.nodes)
        vectors = pretrained.embedding
        count = settled_count(context, vectors, clusters)
        groups = partitions.k_means(
            vectors, count, random, lambda: context.progress("Placing the cluster centres")
        )
        model.start_from(vectors, groups)
        watched = within_run(context, plan, second.title)
        trained = train(watched, model, second, graph.nodes, pretrained)
    shortcuts = tuple(notes.on_shortcuts(graph, settings, count))
    return replace(embedded(trained, device), count=count, notes=shortcuts)


class SimilarityEncoder(Encoder):
    """Attends by the cosine of two nodes' projections, so attention has no weights of its own."""

    def __init__(self, graph: Graph, settings: TgaeSettings, random: np.random.Generator) -> None:
        super().__init__(graph, settings, random)
        self.register_parameter("first_attention", None)
        self.register_parameter("second_attention", None)

    def _attend(self, projected: Tensor, attention: Tensor) -> tuple[Tensor, Tensor]:
        near = self.proximity
        directions = functional.normalize(projected.detach())
        scores = near.dots(directions, directions) + near.values.log()
        return near.times(near.softmax(scores), projected), scores.new_zeros(())
