"""What a user should know about a finished run."""

from collections.abc import Iterator

import numpy as np

from moduscape.core.clustering import Clustering
from moduscape.methods.learning import outcome
from moduscape.methods.learning.graph import Graph
from moduscape.methods.tgae import model, reconstruction
from moduscape.methods.tgae.settings import TgaeSettings


def on_clusters(
    clustering: Clustering, graph: Graph, settings: TgaeSettings, centres: int
) -> Iterator[str]:
    yield from outcome.on_left_out(clustering, graph.nodes)
    if settings.clusters is not None or graph.has_own_features:
        advice = "Try fewer clusters, fewer epochs or a lower learning rate."
        yield from outcome.on_count(clustering, settings.clusters, centres, advice)
    elif alone := int(np.sum(clustering.labels[graph.nodes] < 0)):
        yield f"Nodes that joined no cluster at this resolution stay unclustered: {alone:,}."


def on_epsilon(settings: TgaeSettings, clamped: float | None) -> Iterator[str]:
    if clamped is not None:
        share = f"{100 * clamped:.3g}%" if clamped else "none"
        yield f"In the end, ε = {settings.epsilon:g} clamps {share} of the attention columns."


def on_shortcuts(graph: Graph, settings: TgaeSettings, centres: int) -> Iterator[str]:
    size = len(graph.nodes)
    if graph.hubs:
        yield (
            f"To bound the neighbourhoods, attention reaches the largest hubs ({graph.hubs:,}) "
            "but does not look beyond them."
        )
    if size > reconstruction.MAX_EXACT and not settings.sample_pairs:
        yield (
            f"With over {reconstruction.MAX_EXACT:,} nodes, each epoch estimates the loss on "
            f"non-edges from {reconstruction.SAMPLED_NODES} sampled nodes."
        )
    if settings.transformer and size > settings.context_size:
        yield f"The Transformer attends to a sample of {settings.context_size:,} nodes."
    if settings.epochs and centres > model.MAX_CHOICES:
        yield f"In the second stage, a node chose among the {model.MAX_CHOICES} nearest centres."
