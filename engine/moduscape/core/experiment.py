"""An experiment's table, as read and matched to a network."""

from dataclasses import dataclass, field
from typing import Literal

from moduscape.core.arrays import Array
from moduscape.core.codec import storable
from moduscape.core.dataset import Origin
from moduscape.core.hits import Hits

Design = Literal["list", "baits", "contrasts"]


@storable
@dataclass(frozen=True, eq=False)
class Experiment:
    """A comparison is a bait, a contrast, a time point, or the one list.

    Every array is comparisons × `proteins.names`, and numbers are NaN where the table has none.

    test: "ranks" needs a ratio for all that was measured, and no cut-off; it goes by the p-values
        if there are any. "overlap" counts hits; where there are ratios, those that rose and those
        that fell apart.
    proteins: each name of the table or the background once. Several may share a node.
    is_hit: passes the cut-offs.
    measured: could have been a hit. None if only hits are known, so that the network stands in.
    ratios: log2, whatever the table had. They may be infinite.
    p: the values to rank by, unadjusted where the table has both. They may be 0.
    scores: the table's other numbers, by title.
    origin: `options` has each guess, and `organism` the names' own.
    stand_in: if the table has no ratios, the title of the signed statistic that `ratios` holds.
    """

    design: Design
    test: Literal["overlap", "ranks"]
    comparisons: tuple[str, ...]
    proteins: Hits
    is_hit: Array
    measured: Array | None = None
    ratios: Array | None = None
    p: Array | None = None
    scores: dict[str, Array] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin)
    stand_in: str = ""
