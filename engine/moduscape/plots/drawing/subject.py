"""What a figure shows, before anything has a place."""

import itertools
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from moduscape.core.arrays import Sparse
from moduscape.core.edits import Edits
from moduscape.core.errors import SettingsError
from moduscape.core.words import counted
from moduscape.data.messages import listed

# Past this many proteins, modules fold into discs.
MOST_PROTEINS = 600
# More lines from a bait would run through its modules, so a frame then joins them.
MOST_SPOKES = 8
# The most members that an opened one shows.
MOST_OPENED = 150

Mark = Literal["", "faint", "absent", "new"]


@dataclass(frozen=True)
class Room:
    """The most that a picture may hold. `proteins` counts those in open modules."""

    proteins: int = MOST_PROTEINS
    modules: int = 150
    has_lists: bool = True


ALL_ROOM = Room()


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

    @property
    def means(self) -> list[float]:
        """Of its members' finite values, for each slice."""
        values = np.ma.masked_invalid([each.values for each in self.members])
        means: list[float] = values.mean(axis=0).filled(np.nan).tolist() if values.size else []
        return means


@dataclass(frozen=True)
class Bait:
    """It is joined to these clusters, and to a list of its other preys.

    node: the position of a neighbourhood's centre. rows: its preys at any cut-off.
    """

    name: str
    clusters: tuple[int, ...] = ()
    preys: tuple[Protein, ...] = ()
    label: str = ""
    node: int = -1
    rows: int = 0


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
    loose_means: str = "In no module"
    faint_means: str = "Not a hit"
    absent_means: str = "Not measured"


def without_hubs(name: str, symbols: Collection[str]) -> str:
    """A table tells namesakes apart by members in brackets. A picture shows the members."""
    stem, _, rest = name.rpartition(" (")
    hubs = rest.removesuffix(")").removeprefix("with ").split(", ")
    return condensed(stem if stem and all(symbol in symbols for symbol in hubs) else name)


def condensed(name: str) -> str:
    """Joined names say what they share once, as in "Cytosolic large + small subunit"."""
    if len(halves := [half.split(" ") for half in name.split(" + ")]) != 2:
        return name
    first, second = halves
    shortest, shared = min(map(len, halves)), 0
    while shared < shortest - 1 and first[-1 - shared] == second[-1 - shared]:
        shared += 1
    starts_alike = 0 < shared < shortest - 1 and first[0] == second[0]
    return " ".join([*first[: len(first) - shared], "+", *second[starts_alike:]])


def check_value(title: str | None, known: Collection[str]) -> None:
    if title is not None and title not in known:
        offer = f"Choose from {listed(list(known), 12)}." if known else "There are no numbers."
        raise SettingsError(f"Cannot colour by {title}. {offer}")


def as_edited(module: Module, edits: Edits, count: int) -> Module:
    """Merged clusters are the last of the `count`."""
    cluster = module.cluster
    return replace(
        module,
        colour=edits.colours.get(cluster, module.colour),
        label="" if cluster in edits.names else module.label,
        is_edited=cluster in edits.names or cluster >= count - len(edits.merges),
    )


def hidden_note(edits: Edits, clusters: Collection[int]) -> list[str]:
    count = len(edits.hidden.intersection(clusters).difference(*edits.merges))
    return [f"Hidden by the authors: {counted(count, 'module')}."] if count else []


def fitted(
    panels: Sequence[Sequence[Module]], opened: Collection[int], room: Room = ALL_ROOM
) -> list[list[Module]]:
    """Each panel's modules, which come best first. Those without room fold, and in a crowd all."""
    ranked = [m for each in itertools.zip_longest(*panels) for m in each if m]
    left = room.proteins * (sum(len(module.members) for module in ranked) <= MOST_PROTEINS)
    has_room = set()
    for module in ranked:
        if len(module.members) <= left:
            left -= len(module.members)
            has_room.add(id(module))
    labels = Counter({m.cluster: m.label for each in panels for m in each}.values())

    def fit(module: Module) -> Module:
        if id(module) in has_room:
            return module
        if module.cluster not in opened:
            # A disc shows no members, so only its whole name tells it from a namesake.
            label = module.label if labels[module.label] == 1 else ""
            return replace(module, is_folded=True, label=label)
        if (count := len(module.members)) > MOST_OPENED:
            remark = f"{MOST_OPENED}/{count}"
            return replace(module, members=module.members[:MOST_OPENED], remark=remark)
        return module

    return [[*map(fit, modules)] for modules in panels]
