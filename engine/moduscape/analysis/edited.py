"""What a user's edits do to clusters. A merged one follows the method's, and inherits nothing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.core.arrays import Array, binary
from moduscape.core.clustering import Clustering
from moduscape.core.edits import Edits


def with_merges(clustering: Clustering, edits: Edits) -> Clustering:
    membership = clustering.membership
    for parts in edits.merges:
        union = sparse.csr_array(membership[list(parts)].sum(axis=0)[None])
        membership = binary(sparse.vstack([membership, union], "csr"))
    return replace(clustering, membership=membership) if edits.merges else clustering


def with_blanks(numbers: Array, edits: Edits) -> Array:
    return np.append(numbers, np.full(len(edits.merges), np.nan))


def edited_names(names: Sequence[str], edits: Edits) -> list[str]:
    """A merged cluster has its parts' names until it is given one."""
    edited = [edits.names.get(cluster, name) for cluster, name in enumerate(names)]
    for parts in edits.merges:
        edited.append(edits.names.get(len(edited)) or " + ".join(edited[part] for part in parts))
    return edited


def edit_remarks(count: int, edits: Edits) -> Array:
    """For each of `count` clusters, the merged ones included, what the user did to it."""
    remarks: dict[int, list[str]] = {}
    for cluster, parts in enumerate(edits.merges, count - len(edits.merges)):
        remarks[cluster] = [f"merged from {', '.join(str(part + 1) for part in parts)}"]
    for cluster, whole in enumerate(merged_into(count, edits).tolist()):
        if whole != cluster:
            remarks.setdefault(cluster, []).append(f"merged into {whole + 1}")
        elif cluster in edits.hidden:
            remarks.setdefault(cluster, []).append("hidden")
    for word, clusters in (("renamed", edits.names), ("recoloured", edits.colours)):
        for cluster in clusters:
            remarks.setdefault(cluster, []).append(word)
    return np.array(["; ".join(remarks.get(cluster, ())) for cluster in range(count)], object)


def merged_into(count: int, edits: Edits) -> Array:
    """For each cluster, the merged one that stands in its place, or itself."""
    wholes = np.arange(count)
    for cluster, parts in enumerate(edits.merges, count - len(edits.merges)):
        wholes[np.isin(wholes, [part for part in parts if part in edits.hidden])] = cluster
    return wholes


def with_terms_of(original: Enrichment, merged: Enrichment | None, first: int) -> Enrichment:
    """Where the run keeps the terms of other annotations, the merged clusters get none."""
    import pandas as pd

    if merged is None or merged.caption != original.caption:
        return original
    added = merged.table.assign(cluster=merged.table["cluster"] + first)
    return replace(merged, table=pd.concat([original.table, added], ignore_index=True))
