"""What gets clustered: a network, points or sets, with the story of how it was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from moduscape.core.arrays import Array, Matrix, Sparse
from moduscape.core.circles import Circles
from moduscape.core.codec import digest, storable
from moduscape.core.hits import Hits
from moduscape.core.thinning import Thinning

Kind = Literal["network", "points", "sets"]


@storable
@dataclass(frozen=True)
class Dropped:
    """Rows left out for one reason, with the first few as the user would find them."""

    reason: str
    count: int
    examples: tuple[str, ...] = ()


@storable
@dataclass(frozen=True)
class Origin:
    """Where a dataset came from and how it was read. `source` is a name, never a path."""

    source: str = ""
    format: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[str, ...] = ()
    credit: str = ""
    # Text mining or curated databases made edges, so enrichment is partly circular.
    curated_edges: bool = False
    # An organism's name where the source tells it; otherwise it is recognised from the nodes.
    organism: str = ""
    # The features are GO terms. Methods see this too, since such a network still holds complexes.
    go_features: bool = False


@storable
@dataclass(frozen=True, eq=False)
class Dataset:
    """Every matrix follows the order of `nodes`; networks and sets keep them in `sort_names` order.

    adjacency: a network's symmetric, positive float64 weights, with no loops.
    features: a float32 row for each node. Points always have them, a network may.
    sets: a row of ones for each set.
    labels: each node's true class, "" where it is unknown.
    values: the user's numbers for each node (NaN where missing), which never steer a run.
    hits: the list of proteins that the network was built around, if it was.
    edge_sources: for each database that the network was joined from, what it adds to each
        weight, above the diagonal. They may include pairs that a filter has since removed.
    circles: how its list of hits compares with random lists, if it was cut from a larger network.
    thinning: all the weights, if there were so many that only those that stand out are edges.
    """

    name: str
    kind: Kind
    nodes: tuple[str, ...]
    adjacency: Sparse | None = None
    features: Matrix | None = None
    sets: Sparse | None = None
    labels: tuple[str, ...] | None = None
    values: dict[str, Array] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin)
    hits: Hits | None = None
    edge_sources: dict[str, Sparse] = field(default_factory=dict)
    circles: Circles | None = None
    thinning: Thinning | None = None

    @cached_property
    def key(self) -> str:
        """A digest of all that a method, and the q of its clusters, may see."""
        names = "\0".join(self.nodes)
        matrices = self.adjacency, self.features, self.sets
        # Saved runs are found by this key, so data without these keep theirs.
        extras = filter(None, (self.circles, self.thinning))
        return digest(self.kind, names, *matrices, self.has_go_features, *extras)

    @cached_property
    def identity(self) -> str:
        """A digest of everything, also what no method sees."""
        return digest(self.key, self.name, self.origin, self.labels, self.values, self.hits)

    @cached_property
    def blind(self) -> Dataset:
        """What a run is given: no labels, and none of the user's values."""
        matrices = self.adjacency, self.features, self.sets
        origin = Origin(go_features=self.has_go_features)
        bare = Dataset(self.name, self.kind, self.nodes, *matrices, origin=origin)
        return replace(bare, circles=self.circles, thinning=self.thinning)

    @cached_property
    def for_methods(self) -> Dataset:
        """Blind, and with a thinned network's ties in place of its edges."""
        if self.thinning is None:
            return self.blind
        return replace(self.blind, adjacency=self.thinning.ties, thinning=None)

    def thinning_among(self, nodes: Sequence[str]) -> Thinning | None:
        return self.thinning and self.thinning.moved(self.nodes, nodes)

    @property
    def has_go_features(self) -> bool:
        return self.features is not None and self.origin.go_features

    @property
    def has_own_features(self) -> bool:
        """Such data hold a few broad classes; other networks hold many small clusters."""
        return self.features is not None and not self.origin.go_features

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.nodes)}

    @property
    def network(self) -> Sparse:
        """The adjacency matrix, for code that only networks reach."""
        assert self.adjacency is not None
        return self.adjacency

    @property
    def size(self) -> int:
        return len(self.nodes)

    @property
    def edge_count(self) -> int:
        return 0 if self.adjacency is None else int(self.adjacency.nnz) // 2

    @property
    def class_count(self) -> int:
        return len(set(self.labels or ()) - {""})


def sort_names(names: Iterable[str]) -> list[str]:
    """One order whatever the file's, so that results do not depend on it. Numbers go by value."""
    ordered = sorted(names)
    numbers = sorted(filter(str.isdecimal, ordered), key=len)
    return numbers + [name for name in ordered if not name.isdecimal()]
