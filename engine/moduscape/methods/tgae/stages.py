"""TGAE from a dataset to its clusters, as cached stages."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from moduscape.analysis.grouping import partitions
from moduscape.analysis.grouping.communities import linked_groups
from moduscape.core.arrays import Array
from moduscape.core.clustering import Clustering
from moduscape.core.codec import storable
from moduscape.core.context import Context, Stage
from moduscape.core.dataset import Dataset
from moduscape.core.details import Attention, Untrained
from moduscape.methods.blend.features import feature_components
from moduscape.methods.learning import outcome
from moduscape.methods.learning.devices import choose_device, device_name, explaining_full_memory
from moduscape.methods.learning.graph import Graph, informative_nodes, prepare
from moduscape.methods.learning.training import Phase, Trained, restore, train, within_run
from moduscape.methods.tgae import notes
from moduscape.methods.tgae.attention import summarise
from moduscape.methods.tgae.features import with_condensed_features
from moduscape.methods.tgae.model import Autoencoder, SelfOptimiser
from moduscape.methods.tgae.settings import TgaeSettings

FIRST, SECOND = "Autoencoder", "Self-optimising"
_SECOND_STAGE_ONLY = {
    "clusters",
    "gamma",
    "epochs",
    "resolution",
    "transformer",
    "transformer_layers",
    "heads",
    "plain_start",
    "context_size",
    "feedforward_width",
    "rate",
    "target_interval",
    "sharpening",
    "even_sizes",
}


@storable
@dataclass(frozen=True, eq=False)
class Refined:
    trained: Trained
    centres: int
    attention: Attention
    untrained: Array | None


def cluster(dataset: Dataset, settings: TgaeSettings, context: Context) -> Clustering:
    outcome.check_size(len(informative_nodes(dataset)), settings.clusters)
    device = choose_device(context.device)
    plan = {FIRST: settings.pretrain_epochs, SECOND: settings.epochs}
    graph = planned_graph(context, dataset, settings)
    first = within_run(context, plan, FIRST).stage(
        pretrain, graph, device.type, **settings.model_dump(exclude=_SECOND_STAGE_ONLY)
    )
    second = within_run(context, plan, SECOND).stage(
        refine, graph, first, dataset.size, device.type, **settings.model_dump()
    )
    with explaining_full_memory():
        return _result(second.value, graph.value, settings, dataset.size, device_name(device))


def planned_graph(context: Context, dataset: Dataset, settings: TgaeSettings) -> Stage[Graph]:
    graph = context.stage(prepare, dataset, settings.order)
    if not settings.condense or dataset.features is None:
        return graph
    components = context.stage(feature_components, dataset)
    return context.stage(with_condensed_features, graph, components, settings.spread)


def pretrain(context: Context, graph: Graph, device: str, **chosen: Any) -> Trained:
    context.progress("Building the model", 0.0)
    settings = TgaeSettings(**chosen)
    model = Autoencoder(graph, settings, context.random()).to(device)
    phase = Phase(FIRST, settings.pretrain_epochs, settings.pretrain_rate, settings.weight_decay)
    view = model.encoder if settings.dropout else None
    return train(context, model, phase, graph.nodes, view=view)


def refine(
    context: Context, graph: Graph, first: Trained, size: int, device: str, **chosen: Any
) -> Refined:
    settings, random = TgaeSettings(**chosen), context.random()
    placing = partial(context.progress, "Placing the cluster centres", 0.0)
    placing()
    model = SelfOptimiser(graph, settings, random).to(device)
    linking = settings.clusters is None and not graph.has_own_features

    def linked(vectors: Array, done: float) -> Array:
        return linked_groups(
            vectors,
            graph.links,
            settings.resolution,
            lambda: context.progress("Linking nodes", done),
        )

    # The seed has given the model the weights that the first stage began with.
    untrained = partitions.without_singletons(linked(model.embedding(), 0.0)) if linking else None
    restore(model.autoencoder, first.weights)
    placing()
    vectors = model.embedding()
    if linking:
        groups = linked(vectors, 0.0)
    else:
        count = settings.clusters or partitions.count_by_silhouette(context, vectors, random)
        groups = partitions.k_means(vectors, count, random, placing)
    placing()
    model.start_from(vectors, groups)
    phase = Phase(SECOND, settings.epochs, settings.rate, settings.weight_decay)
    trained = train(context, model, phase, graph.nodes, first)
    if linking:
        groups = linked(trained.embedding, 1.0)
        trained = replace(trained, groups=partitions.without_singletons(groups))
    context.progress("Summarising the attention", 1.0)
    encoder = model.autoencoder.encoder
    shares = [layer.numpy(force=True) for layer in encoder.shares]
    clamped = encoder.clamped.item() if settings.l2_norm else None
    attention = summarise(graph, shares, settings.weighted_attention, clamped, size)
    return Refined(trained, len(model.centres), attention, untrained)


def _result(
    refined: Refined, graph: Graph, settings: TgaeSettings, size: int, device: str
) -> Clustering:
    trained = refined.trained
    history = trained.curves, trained.trajectory
    found = outcome.clustering_of(trained.embedding, trained.groups, graph.nodes, size, history)
    remarks = (
        *notes.on_clusters(found, graph, settings, refined.centres),
        *notes.on_epsilon(settings, refined.attention.clamped),
        *notes.on_shortcuts(graph, settings, refined.centres),
    )
    details = (*found.details, refined.attention)
    if refined.untrained is not None:
        details += (Untrained(outcome.by_dataset_node(refined.untrained, graph.nodes, size, -1)),)
    return Clustering(found.membership, details, remarks, device)
