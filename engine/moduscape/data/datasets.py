"""Datasets made from other datasets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array, canonical
from moduscape.core.dataset import Dataset, Dropped


def subnetwork(dataset: Dataset, node_indices: Sequence[int] | Array) -> Dataset:
    """These nodes, in the dataset's order, with all that it holds about them."""
    keep = np.unique(np.asarray(node_indices, int))
    nodes = tuple(dataset.nodes[node] for node in keep)
    return replace(
        dataset,
        nodes=nodes,
        thinning=dataset.thinning_among(nodes),
        adjacency=None if dataset.adjacency is None else canonical(dataset.network[keep][:, keep]),
        features=None if dataset.features is None else dataset.features[keep],
        sets=None if dataset.sets is None else canonical(dataset.sets[:, keep]),
        labels=dataset.labels and tuple(dataset.labels[node] for node in keep),
        values={name: values[keep] for name, values in dataset.values.items()},
        edge_sources={
            name: canonical(pairs[keep][:, keep]) for name, pairs in dataset.edge_sources.items()
        },
    )


def with_origin(
    dataset: Dataset, dropped: Iterable[Dropped] = (), notes: Iterable[str] = ()
) -> Dataset:
    """Adds to the story of how the dataset was read."""
    origin = dataset.origin
    origin = replace(origin, dropped=(*origin.dropped, *dropped), notes=(*origin.notes, *notes))
    return replace(dataset, origin=origin)
