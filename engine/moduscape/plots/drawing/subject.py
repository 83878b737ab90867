"""What a figure shows, before anything has a place."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from moduscape.core.arrays import Sparse

# Past this many proteins, modules fold into discs.
MOST_PROTEINS = 600
# As many named discs as a page holds, and the most members that an opened one shows.
MOST_MODULES = _MOST_OPENED = 150

Mark = Literal["", "faint", "absent", "new"]


@dataclass(frozen=True)
class Protein:
    """node: its position in the network, or -1. values: one for each of the scale's slices."""

    name: str
    label: str
    node: int = -1
    values: tuple[float, ...] = ()
    mark: Mark = ""
    description: str = ""


@dataclass(frozen=True)
class Module:
    """A protein that several modules hold is drawn in each, so that no outlines cross.

    cluster: its position, from 0. remark: follows the name, such as "3/9".
    label: a shorter name to print, if there is one.
    """

    cluster: int
    name: str
    members: tuple[Protein, ...]
    colour: str
    remark: str = ""
    is_folded: bool = False
    is_edited: bool = False
    label: str = ""


@dataclass(frozen=True)
class Bait:
    """It is joined to these clusters, and to a list of its other preys."""

    name: str
    clusters: tuple[int, ...] = ()
    preys: tuple[Protein, ...] = ()
    label: str = ""


@dataclass(frozen=True)
class Panel:
    """What is laid out together. No line leaves a panel."""

    modules: tuple[Module, ...]
    baits: tuple[Bait, ...] = ()


@dataclass(frozen=True)
class Scale:
    """What the fill shows. Several comparisons are slices, clockwise from the top."""

    title: str
    slices: tuple[str, ...] = ("",)
    is_ratio: bool = False


@dataclass(frozen=True, eq=False)
class Subject:
    """margin: proteins in no module. notes: what was left out. The rest are the legend's words."""

    title: str
    panels: tuple[Panel, ...]
    network: Sparse | None
    margin: tuple[Protein, ...] = ()
    scale: Scale | None = None
    notes: tuple[str, ...] = ()
    bait_means: str = "Bait"
    faint_means: str = "Not a hit"
    absent_means: str = "Not measured"


def without_hubs(name: str, symbols: Collection[str]) -> str:
    """A table tells namesakes apart by members in brackets. A picture shows the members."""
    stem, _, rest = name.rpartition(" (")
    listed = rest.removesuffix(")").removeprefix("with ").split(", ")
    return stem if stem and all(symbol in symbols for symbol in listed) else name


def fitted(panels: Sequence[Sequence[Module]], opened: Collection[int]) -> list[list[Module]]:
    """Each panel's modules, folded if they hold too many proteins together."""
    is_crowded = sum(len(module.members) for each in panels for module in each) > MOST_PROTEINS

    def fit(module: Module) -> Module:
        if is_crowded and module.cluster not in opened:
            return replace(module, is_folded=True)
        if is_crowded and (count := len(module.members)) > _MOST_OPENED:
            remark = f"{_MOST_OPENED}/{count}"
            return replace(module, members=module.members[:_MOST_OPENED], remark=remark)
        return module

    return [[*map(fit, modules)] for modules in panels]
