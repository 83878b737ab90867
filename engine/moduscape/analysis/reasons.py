"""Why a node is in its cluster, or in none, in plain text."""

from moduscape.analysis.findings import Findings
from moduscape.core.details import DensityOrder, Pruning
from moduscape.core.words import counted

_CLUSTERS_AROUND_A_HUB = 5


def why_placed(findings: Findings, node: int, cluster: int | None = None) -> str:
    """`cluster` chooses among overlapping ones; without it, the largest that holds the node."""
    clustering = findings.clustering
    if cluster is None and clustering.labels[node] >= 0:
        cluster = int(clustering.labels[node])
    if order := clustering.detail(DensityOrder):
        if order.part[node] < 0:
            return _in_no_hyperedge(clustering.detail(Pruning))
        return f"{_of_its_part(order, order.part[node])}; {_of_its_ties(order, node, cluster)}."
    if findings.dataset.adjacency is None:
        if cluster is None:
            return "The method found nothing close enough to it."
        return f"The method found it closest to the members of {findings.names[cluster]}."
    return _by_partners(findings, node, cluster)


def _in_no_hyperedge(pruning: Pruning | None) -> str:
    if pruning is None:
        return "It is in no hyperedge: no other node was grouped with it."
    pruned = (pruning.kept < pruning.frequent)[1:].any()
    bars = "support, confidence, lift and closeness" if pruned else "support"
    return f"It is in no hyperedge: no group that holds it reaches the minimum {bars}."


def _of_its_part(order: DensityOrder, part: int) -> str:
    conformance, threshold = order.conformance[part], order.conformance_threshold
    opening = (
        f"It lies in dense part {part + 1:,} ({counted(order.sizes[part], 'node')}), "
        f"whose Conformance is {conformance:.2f}"
    )
    fate = order.FATES[order.fate[part]]
    if conformance < threshold:
        outcome = "but a neighbour joined it" if fate == "kept" else "so it merged with a neighbour"
        return f"{opening}, under the threshold of {threshold:g}, {outcome}"
    if fate == "merged":
        return f"{opening}, and which joined a neighbour at a later step"
    return opening


def _of_its_ties(order: DensityOrder, node: int, cluster: int | None) -> str:
    aggregation, threshold = order.aggregation[node], order.aggregation_threshold
    measured = f"its own Aggregation of {aggregation:.2f}"
    if cluster is not None:
        cause = f", as {measured} meets the threshold of {threshold:g}" if threshold else ""
        return f"the node is in cluster {cluster + 1}{cause}"
    if aggregation == 0:
        return "the node is left out, as none of its hyperedges lies wholly inside one cluster"
    if aggregation < threshold:
        return f"the node is left out, as {measured} is under the threshold of {threshold:g}"
    return "the node is left out, as no other node of its cluster met the Aggregation threshold"


def _by_partners(findings: Findings, node: int, cluster: int | None) -> str:
    clusters = findings.partners(node)["cluster"]
    if clusters.empty and findings.dataset.thinning:
        return "It is in no group whose weights stand out from the noise."
    if clusters.empty:
        return "It has no partner in this network."
    partners = counted(len(clusters), "partner")
    if cluster is not None:
        members = findings.clustering.members(cluster)
        inside = findings.dataset.network[[node]][:, members].nnz
        others = counted(len(members) - 1, "other member")
        return f"It has {partners}, and is linked to {inside:,} of this cluster's {others}."
    counts = clusters[clusters > 0].value_counts()
    if counts.empty:
        return f"It has {partners}, and no tight group holds any of them."
    best, is_hub = counts.index[0] - 1, len(counts) >= _CLUSTERS_AROUND_A_HUB
    opening = "It is a hub between groups" if is_hub else "No group holds it tightly"
    return (
        f"{opening}: of its {partners}, {counts.sum()} lie in {counted(len(counts), 'cluster')}. "
        f"The closest, {findings.names[best]}, has {counts.iloc[0]} of them among its "
        f"{findings.clustering.sizes[best]} members."
    )
