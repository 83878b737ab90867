"""How far each cluster can be trusted. Every array follows the order of the clusters."""

from dataclasses import dataclass
from typing import Literal

from moduscape.core.arrays import Array
from moduscape.core.codec import storable

MAX_Q = 0.05


@storable
@dataclass(frozen=True, eq=False)
class Significance:
    """How often chance gives a cluster this good. `basis` says which chance.

    "lists", "measured lists": `reruns` random lists, drawn from `pool` proteins.
    "reruns": the method, run again on that many rewired networks.
    "bound": a bound on the same, which needs none.
    "weights", "correlations": a bound on what noise of that kind gives, in a thinned network.
    """

    q: Array
    basis: Literal["lists", "measured lists", "reruns", "bound", "weights", "correlations"]
    reruns: int
    pool: int = 0

    @property
    def significant(self) -> Array:
        return self.q <= MAX_Q

    @property
    def tests_the_list(self) -> bool:
        return self.basis in ("lists", "measured lists")

    @property
    def tests_the_weights(self) -> bool:
        return self.basis in ("weights", "correlations")

    @property
    def source(self) -> str:
        """Completes "q comes from"."""
        if self.tests_the_weights:
            noise = "independent weights" if self.basis == "weights" else "unrelated profiles"
            return f"a bound on what {noise} would give"
        if not self.tests_the_list:
            reruns = f"{self.reruns} reruns on rewired networks"
            return reruns if self.basis == "reruns" else "a conservative bound"
        proteins = "proteins" if self.basis == "lists" else "measured proteins"
        return (
            f"{self.reruns:,} random lists of the same size and degrees, "
            f"drawn from the {self.pool:,} {proteins} of the whole network"
        )

    @property
    def meaning(self) -> str:
        if self.tests_the_list:
            return (
                "A small q says that a cluster holds more closely linked hits than random lists "
                "do. It does not show that the cluster is a real complex, or that all its members "
                "belong to it."
            )
        if self.tests_the_weights:
            return (
                "A small q says that a cluster's weights stand out from its members' other "
                "weights by more than noise explains. It does not show that the cluster is a real "
                "complex: proteins also vary together by batch, or elute together by size."
            )
        return (
            "A small q says that a cluster is denser than its members' numbers of partners "
            "explain. It does not show that the cluster is a real complex, that its edges are "
            "true, or that a list of proteins is special."
        )


@storable
@dataclass(frozen=True, eq=False)
class Stability:
    """The share of `repeats` reruns, each without a tenth of the edges, that find a cluster."""

    share: Array
    repeats: int
