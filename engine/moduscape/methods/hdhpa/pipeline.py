"""HDHPA from a dataset to its clusters, as cached stages. The baselines reuse its hyperedges."""

from dataclasses import dataclass, replace

from moduscape.analysis.maps.projections import map_stage
from moduscape.core.arrays import Sparse
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context, Stage
from moduscape.core.dataset import Dataset
from moduscape.core.details import Detail, Hyperedges, NodeMap, Pruning
from moduscape.methods.hdhpa.apriori import Mined, has_larger_itemsets, mine
from moduscape.methods.hdhpa.conformance import plan_merges
from moduscape.methods.hdhpa.dsp import DenseParts, dense_parts
from moduscape.methods.hdhpa.hyperedges import (
    Hypergraph,
    MinedHypergraph,
    sample_hyperedges,
    weigh_itemsets,
)
from moduscape.methods.hdhpa.rejoin import links_before_mapping
from moduscape.methods.hdhpa.settings import (
    NETWORK_NEIGHBOURS,
    AprioriSettings,
    HdhpaSettings,
)
from moduscape.methods.hdhpa.thresholds import apply_thresholds
from moduscape.methods.hdhpa.transactions import (
    best_neighbourhoods,
    given_sets,
    map_neighbourhoods,
    whole_neighbourhoods,
)


@dataclass(frozen=True)
class Source:
    """A hypergraph, and what there is to show of how it was made."""

    hypergraph: Stage[Hypergraph] | Stage[MinedHypergraph]
    node_map: NodeMap | None
    notes: tuple[str, ...] = ()
    mined: Stage[Mined] | None = None

    def described(self, clustering: Clustering, parts: Stage[DenseParts] | None) -> Clustering:
        details: tuple[Detail, ...] = clustering.details
        notes = self.notes + clustering.notes
        if self.mined:
            details += self.mined.context.stage(_inside, self.mined, self.hypergraph, parts).value
        if self.node_map:
            details += (self.node_map,)
            notes += self.node_map.notes
        return replace(clustering, details=details, notes=notes)


def hdhpa(dataset: Dataset, settings: HdhpaSettings, context: Context) -> Clustering:
    """Moving a threshold repeats only `apply_thresholds`."""
    source = apriori_hyperedges(dataset, settings, context)
    hypergraph = source.hypergraph
    parts = context.stage(dense_parts, hypergraph)
    merges = context.stage(plan_merges, hypergraph, parts)
    rejoins = settings.rejoin and dataset.kind == "points"
    nearest = context.stage(links_before_mapping, dataset).value if rejoins else None
    thresholds = settings.conformance, settings.aggregation
    clustering = apply_thresholds(hypergraph.value, parts.value, merges.value, *thresholds, nearest)
    if len(hypergraph.value.weights) and not clustering.count:
        note = "No cluster is left: raise the Conformance or lower the Aggregation threshold."
        clustering = replace(clustering, notes=(note,))
    return source.described(clustering, parts)


def apriori_hyperedges(dataset: Dataset, settings: AprioriSettings, context: Context) -> Source:
    transactions = transactions_stage(dataset, settings, context)
    mined = context.stage(mine, transactions, settings.support, settings.largest_itemset)
    bars = settings.confidence, settings.lift, settings.closeness
    hypergraph = context.stage(weigh_itemsets, mined, dataset.size, *bars)
    notes = context.stage(_mining_notes, transactions, mined, hypergraph, settings.support).value
    if dataset.kind == "points" and settings.neighbours is None:
        count = _chosen_neighbours(dataset, settings, context)
        notes += (f"The neighbour count, {count}, was chosen from the data.",)
    return Source(hypergraph, map_of_points(dataset, context), notes, mined)


def transactions_stage(
    dataset: Dataset, settings: AprioriSettings, context: Context
) -> Stage[Sparse]:
    if dataset.kind == "sets":
        return context.stage(given_sets, dataset)
    if dataset.kind == "points":
        count = settings.neighbours or _chosen_neighbours(dataset, settings, context)
        return context.stage(map_neighbourhoods, map_stage(context, "tsne", dataset), count)
    if settings.transactions == "whole":
        return context.stage(whole_neighbourhoods, dataset)
    return context.stage(best_neighbourhoods, dataset, settings.neighbours or NETWORK_NEIGHBOURS)


def map_of_points(dataset: Dataset, context: Context) -> NodeMap | None:
    return map_stage(context, "tsne", dataset).value if dataset.kind == "points" else None


def _chosen_neighbours(dataset: Dataset, settings: AprioriSettings, context: Context) -> int:
    from moduscape.methods.hdhpa.neighbour_count import choose_neighbours

    node_map = map_stage(context, "tsne", dataset)
    nearest = context.stage(links_before_mapping, dataset)
    rejoin = isinstance(settings, HdhpaSettings) and settings.rejoin
    return context.stage(choose_neighbours, dataset, node_map, nearest, rejoin).value


def _inside(
    context: Context, mined: Mined, hypergraph: MinedHypergraph, parts: DenseParts | None
) -> tuple[Pruning, Hyperedges]:
    return hypergraph.pruning, sample_hyperedges(mined, hypergraph, parts.part if parts else None)


def _mining_notes(
    context: Context, transactions: Sparse, mined: Mined, hypergraph: Hypergraph, support: int
) -> tuple[str, ...]:
    if len(mined.by_size[1].support) == 0:
        advice = "lower the support" if support > 1 else "the data link no two nodes"
        return (
            f"No two nodes share {support} or more transactions, so no cluster forms: {advice}.",
        )
    if len(hypergraph.weights) == 0:
        return ("No rule passes, so no cluster forms: lower the minimum confidence or lift.",)
    if has_larger_itemsets(transactions, mined, support):
        size = len(mined.by_size)
        return (f"Itemsets were capped at {size} nodes, though larger ones are frequent too.",)
    return ()
