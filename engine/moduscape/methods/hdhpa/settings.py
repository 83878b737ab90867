"""The settings of HDHPA's stages and of its baselines'. Each method takes those of its own."""

import math
from typing import Any, ClassVar, Literal

from moduscape.core.dataset import Dataset
from moduscape.core.settings import Settings, setting, steps

NETWORK_NEIGHBOURS = 9
POINTS_CONFORMANCE = 0.85
NODES_A_BLOCK = 8
MOST_BLOCKS = 500
NEEDS_PARTITIONER = (
    "It needs the mtkahypar package, which is built only for macOS, 64-bit Linux and x86-64 "
    "Windows, up to Python 3.15."
)


class AprioriSettings(Settings):
    support: int = setting(
        3,
        "Minimum support (σ)",
        "How many transactions must hold a group for it to become a hyperedge. Higher keeps only "
        "the tightest groups and leaves more nodes out.",
        low=1,
        high=1_000_000_000,
        slider=tuple(range(1, 21)),
        live=True,
    )
    transactions: Literal["best", "whole"] = setting(
        "best",
        "Transactions",
        "Each node with its best neighbours, or with its whole neighbourhood as in the paper, "
        "which is slower and blurs complexes together.",
        advanced=True,
        applies=lambda dataset: dataset.kind == "network",
    )
    neighbours: int | None = setting(
        None,
        "Neighbours in a transaction",
        "How many neighbours join each node in its transaction. More gives larger clusters. "
        f"Left empty, it is {NETWORK_NEIGHBOURS} for networks; for points the data decide.",
        low=1,
        high=200,
        advanced=True,
        applies=lambda dataset: dataset.kind != "sets",
    )
    confidence: float = setting(
        0.0,
        "Minimum confidence",
        "A rule counts if the rest of a group predicts its last member at least this often. "
        "Higher removes loose hyperedges.",
        low=0,
        high=1,
        slider=steps(0, 1, 0.05),
        advanced=True,
    )
    lift: float = setting(
        1.0,
        "Minimum lift",
        "A rule counts if it holds at least this many times as often as by chance. Higher removes "
        "hyperedges among nodes that turn up everywhere.",
        low=0,
        advanced=True,
    )
    closeness: float = setting(
        0.0,
        "Minimum closeness",
        "A group counts if its members occur together at least this share as faithfully as each "
        "does with its closest partner. Higher discounts proteins that stick to many baits.",
        low=0,
        high=1,
        slider=steps(0, 1, 0.05),
        advanced=True,
    )
    largest_itemset: int = setting(
        3,
        "Largest itemset",
        "The most nodes in a hyperedge. Each step up favours the densest groups, and multiplies "
        "the time and memory.",
        low=2,
        high=8,
        advanced=True,
    )

    @classmethod
    def defaults_for(cls, dataset: Dataset) -> dict[str, Any]:
        if dataset.kind == "points":
            return {"support": min(7, math.isqrt(dataset.size) // 2 + 1)}
        if dataset.kind == "sets":
            return {"support": 2, "closeness": 0.6}
        # In a network that is little more than one clique, every lift is just under 1.
        return {"lift": 0.0}


class HdhpaSettings(AprioriSettings):
    conformance: float = setting(
        0.1,
        "Conformance threshold",
        "A part that holds less than this share of the weight touching it joins its closest "
        "neighbour. Higher gives fewer, larger clusters.",
        low=0,
        high=1,
        slider=steps(0, 1, 0.01),
        live=True,
    )
    aggregation: float = setting(
        0.1,
        "Aggregation threshold",
        "A node leaves its cluster if it is in fewer of the cluster's hyperedges than this share "
        "of the average member's. Higher trims clusters to their cores.",
        low=0,
        high=1,
        slider=steps(0, 1, 0.01),
        live=True,
    )
    rejoin: bool = setting(
        True,
        "Rejoin what the map cut apart",
        "Clusters also join if many of their points were near neighbours before mapping. The "
        "paper has no such step; without it there are more, smaller clusters.",
        advanced=True,
        applies=lambda dataset: dataset.kind == "points",
    )

    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "paper": {
            "support": 7,
            "conformance": 0.1,
            "aggregation": 0.1,
            "transactions": "whole",
            "lift": 1.0,
            "closeness": 0.0,
            "rejoin": False,
        }
    }

    @classmethod
    def defaults_for(cls, dataset: Dataset) -> dict[str, Any]:
        defaults = super().defaults_for(dataset)
        if dataset.kind == "points":
            defaults["conformance"] = POINTS_CONFORMANCE
        if dataset.kind == "sets":
            defaults["conformance"] = 0.5
        return defaults


class MedoidSettings(Settings):
    medoids: int = setting(
        10,
        "Fewest medoids",
        "k-medoids runs ten times, from this many groups up to 2.8 times as many, and every group "
        "is a hyperedge. More gives smaller hyperedges and clusters.",
        low=1,
        high=500,
    )

    @classmethod
    def defaults_for(cls, dataset: Dataset) -> dict[str, Any]:
        if dataset.kind == "points" or dataset.has_own_features:
            return {"medoids": min(10, dataset.size // 10 + 1)}
        # Complexes are small, so their hyperedges must be too.
        return {"medoids": min(200, dataset.size // 16 + 1)}


class MultilevelSettings(Settings):
    clusters: int | None = setting(
        None,
        "Number of clusters (k)",
        "Left empty, it is the number that separates points best in their map; for other data, "
        f"one for every {NODES_A_BLOCK} nodes in a hyperedge, up to {MOST_BLOCKS}.",
        low=1,
        high=10_000,
    )
    imbalance: float = setting(
        0.5,
        "Imbalance",
        "A cluster may exceed the mean size by this share of it. Higher lets sizes vary more.",
        low=0.01,
        high=10,
        slider=(0.03, 0.1, 0.3, 0.5, 1, 2, 3),
    )
