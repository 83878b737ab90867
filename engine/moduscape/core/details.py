"""A method's inside, as types. Pages draw whichever of them a clustering carries."""

from dataclasses import dataclass, field

import numpy as np

from moduscape.core.arrays import Array, Sparse
from moduscape.core.codec import storable


@storable
@dataclass(frozen=True, eq=False)
class Curves:
    """Each loss by epoch, NaN where a phase lacks it. `phases` maps titles to first epochs."""

    losses: dict[str, Array]
    phases: dict[str, int]
    planned_epochs: int
    # How many numbers the model learns.
    parameters: int = 0


@storable
@dataclass(frozen=True, eq=False)
class Embedding:
    """A vector for each node, in which the method found its clusters."""

    vectors: Array


@storable
@dataclass(frozen=True, eq=False)
class Trajectory:
    """A sample of nodes moving in a plane during training.

    positions is frames × nodes × 2. groups is frames × nodes: the assignment at that epoch, or -1.
    sketches: by epoch, where no node has a group yet, the nodes on their vectors' main axes.
    """

    nodes: Array
    epochs: Array
    positions: Array
    groups: Array
    sketches: dict[str, Array] = field(default_factory=dict)


@storable
@dataclass(frozen=True, eq=False)
class Untrained:
    """Each node's group by the same model before its first epoch, or -1."""

    groups: Array


@storable
@dataclass(frozen=True, eq=False)
class Attention:
    """Whom each node attends to most. `reach` counts all that it attends to, itself included.

    layers: nodes × nodes, with a row's few largest shares, at the same places in every layer.
    unevenness: the mean share of a node's attention that must move to make it even.
    learned: the same, to make it what the edge weights alone give, where they count.
    clamped: the share of columns whose norm is below ε; None without that norm.
    """

    layers: tuple[Sparse, ...]
    reach: Array
    unevenness: float
    learned: float
    clamped: float | None


@storable
@dataclass(frozen=True, eq=False)
class NodeMap:
    """Every node's place in a plane. `progress` is below 1 while the map still sharpens."""

    technique: str
    positions: Array
    progress: float = 1.0
    notes: tuple[str, ...] = ()


@storable
@dataclass(frozen=True, eq=False)
class DensityOrder:
    """Dense parts by falling density, and what the two thresholds made of them.

    By part: density, conformance (before any merging), and fate (an index into FATES).
    By node: part (-1 for the outlier tail, which is in no hyperedge) and aggregation.
    """

    FATES = ("kept", "merged", "dropped")

    density: Array
    conformance: Array
    fate: Array
    part: Array
    aggregation: Array
    conformance_threshold: float
    aggregation_threshold: float
    hyperedge_count: int

    @property
    def sizes(self) -> Array:
        return np.bincount(self.part[self.part >= 0], minlength=len(self.density))


@storable
@dataclass(frozen=True, eq=False)
class Pruning:
    """How many itemsets of each size, from one node up, each step of mining left.

    counted: those that some transaction holds, among the extensions of frequent ones.
    confident, kept: the frequent ones with a rule that has the confidence, and those that pass
        the lift and the closeness as well.
    """

    counted: Array
    frequent: Array
    confident: Array
    kept: Array


@storable
@dataclass(frozen=True, eq=False)
class Hyperedges:
    """Some of the `total` hyperedges; `members` has a row for each, filled up with -1.

    confidence and lift are the highest among a hyperedge's rules.
    part: the least dense part that it touches, for which it counts; 0 where there are no parts.
    """

    members: Array
    support: Array
    confidence: Array
    lift: Array
    weight: Array
    part: Array
    total: int


type Detail = (
    Curves
    | Embedding
    | Trajectory
    | Untrained
    | Attention
    | NodeMap
    | DensityOrder
    | Pruning
    | Hyperedges
)
