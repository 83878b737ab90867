"""Filters that need nothing but the dataset, and which filters some data can answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from moduscape.core.arrays import Array, canonical, edges_of, row_sizes
from moduscape.core.dataset import Dataset
from moduscape.core.errors import SettingsError
from moduscape.data.datasets import subnetwork, with_origin
from moduscape.data.edge_sources import joined
from moduscape.data.messages import listed
from moduscape.data.options import ReadOptions, option_name
from moduscape.data.parsing.sieve import account, below_score
from moduscape.data.proteins.matching import NodeFinder, genes_of


@dataclass(frozen=True)
class Filters:
    """What to offer, by the names of the options. An empty or false field is not on offer.

    min_score: the lowest and the highest score. taxon: the taxa, commonest first.
    """

    min_score: tuple[float, float] | None = None
    channels: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    physical_only: bool = False
    cross_species: bool = False
    taxon: tuple[str, ...] = ()
    without_baits: bool = False
    without: bool = False
    max_degree: bool = False
    largest_component: bool = False
    all_edges: bool = False

    def check(self, options: ReadOptions, source: str) -> None:
        for name, needs in _NEEDS.items():
            if getattr(options, name) and not getattr(self, name):
                raise SettingsError(f"{option_name(name)} needs {needs}, which {source} lacks.")


_NEEDS = {
    "min_score": "scores",
    "channels": "STRING's evidence columns",
    "sources": "edges from several databases",
    "physical_only": "interaction types",
    "taxon": "organism columns",
    "without_baits": "purifications with baits (--kind sets)",
    "without": "a network or sets",
    "max_degree": "a network or sets",
    "largest_component": "a network",
}
# What holds for data that are filtered a second time.
_COMBINED: dict[str, Callable[[Any, Any], Any]] = {
    "min_score": max,
    "max_degree": min,
    "without": lambda earlier, later: [*earlier, *later],
}


def available_filters(dataset: Dataset) -> Filters:
    """For a dataset that is already read, such as an example. For a file, see `preview`."""
    scored = dataset.kind == "network" and (dataset.network.data != 1).any()
    return Filters(
        min_score=score_range(dataset.network.data) if scored else None,
        sources=tuple(dataset.edge_sources),
        without=dataset.kind != "points",
        max_degree=dataset.kind != "points",
        largest_component=dataset.kind == "network",
    )


def score_range(scores: Array) -> tuple[float, float] | None:
    return None if np.isnan(scores).all() else (float(np.nanmin(scores)), float(np.nanmax(scores)))


def apply_filters(dataset: Dataset, options: ReadOptions) -> Dataset:
    """Sources and the minimum score, then named proteins, hubs and the smaller components."""
    available_filters(dataset).check(options, dataset.name)
    if options.sources:
        dataset = _from_sources(dataset, [name.lower() for name in options.sources])
    if options.min_score:
        dataset = _without_weak_edges(dataset, options.min_score)
    dataset = filter_nodes(dataset, options)
    chosen = {name: value for name, value in options.chosen().items() if name in _NEEDS}
    if not chosen:
        return dataset
    earlier = dataset.origin.options
    for name in chosen.keys() & earlier.keys() & _COMBINED.keys():
        chosen[name] = _COMBINED[name](earlier[name], chosen[name])
    return replace(dataset, origin=replace(dataset.origin, options=earlier | chosen))


def filter_nodes(dataset: Dataset, options: ReadOptions) -> Dataset:
    before = dataset
    if options.without:
        finder = NodeFinder(dataset.nodes, genes_of(dataset))
        nodes = {name: finder.node(name) or "" for name in options.without}
        if unknown := [name for name, node in nodes.items() if not node]:
            raise SettingsError(f"--without names {listed(unknown)}, which {dataset.name} lacks.")
        dataset = _without(dataset, np.isin(dataset.nodes, [*nodes.values()]), "left out by name")
    if options.max_degree:
        sets = dataset.sets
        degrees = row_sizes(dataset.network) if sets is None else sets.sum(axis=0)
        what = f"with over {options.max_degree:,} {'partners' if sets is None else 'sets'}"
        dataset = _without(dataset, degrees > options.max_degree, what)
    if options.largest_component and dataset.edge_count:
        from scipy.sparse.csgraph import connected_components

        _, component = connected_components(dataset.network, directed=False)
        outside = component != np.bincount(component).argmax()
        dataset = _without(dataset, outside, "outside the largest component")
    is_empty = not (dataset.edge_count if dataset.sets is None else dataset.sets.nnz)
    if is_empty and dataset is not before:
        raise SettingsError(f"The filters leave nothing of {dataset.name} to cluster.")
    return dataset


def _from_sources(dataset: Dataset, names: list[str]) -> Dataset:
    if unknown := [name for name in names if name not in dataset.edge_sources]:
        offered = ", ".join(dataset.edge_sources)
        raise SettingsError(f"{dataset.name} has no source {listed(unknown)}: choose {offered}.")
    chosen = {name: pairs for name, pairs in dataset.edge_sources.items() if name in names}
    network = canonical(joined(chosen.values()) * (dataset.network > 0))
    if not network.nnz:
        raise SettingsError(f"No edge of {dataset.name} is in {listed(names)}.")
    others = network[*edges_of(dataset.network)[:2]] == 0
    dataset = _counting_edges(dataset, "not in the chosen sources", others)
    return replace(dataset, adjacency=network, edge_sources=chosen)


def _without_weak_edges(dataset: Dataset, min_score: float) -> Dataset:
    highest = dataset.network.data.max()
    if highest < min_score:
        raise SettingsError(f"No edge reaches --min-score {min_score:g}; the best is {highest:g}.")
    weak = edges_of(dataset.network)[2] < min_score
    dataset = _counting_edges(dataset, below_score(min_score), weak)
    strong = dataset.network.multiply(dataset.network >= min_score)
    thinning = dataset.thinning and replace(
        dataset.thinning, ties=canonical(dataset.thinning.ties * strong.sign())
    )
    return replace(dataset, adjacency=canonical(strong), thinning=thinning)


def _without(dataset: Dataset, leave: Array, why: str) -> Dataset:
    if not leave.any():
        return dataset
    if dataset.kind == "network":
        sources, targets, _ = edges_of(dataset.network)
        dataset = _counting_edges(dataset, f"edge of a node {why}", leave[sources] | leave[targets])
    names = [dataset.nodes[node] for node in np.flatnonzero(leave)]
    note = f"Nodes {why} ({len(names):,}): {listed(names, 10)}."
    return with_origin(subnetwork(dataset, np.flatnonzero(~leave)), notes=[note])


def _counting_edges(dataset: Dataset, reason: str, which: Array) -> Dataset:
    sources, targets, _ = edges_of(dataset.network)

    def describe(edge: int) -> str:
        return f"{dataset.nodes[sources[edge]]} {dataset.nodes[targets[edge]]}"

    return with_origin(dataset, account(reason, which, describe))
