"""A user's list of proteins, and what each name turned out to mean."""

from dataclasses import dataclass, field
from typing import Literal

from moduscape.core.arrays import Array
from moduscape.core.codec import storable

Status = Literal["mapped", "ambiguous", "unknown"]


@storable
@dataclass(frozen=True, eq=False)
class Hits:
    """Every field has an entry for each name of the list, in the user's order.

    nodes: the name of the node that stands for a mapped hit, else "". Hits may share a node, and
        a filter may since have removed it from the dataset.
    remarks: an ambiguous name's candidates, an unknown one's likely spellings, or that a mapped
        one is not in the network.
    measured: every protein that the experiment could have found, named as in `nodes`, if known.
    """

    names: tuple[str, ...]
    statuses: tuple[Status, ...]
    nodes: tuple[str, ...]
    remarks: tuple[str, ...]
    values: dict[str, Array] = field(default_factory=dict)
    measured: tuple[str, ...] = ()
