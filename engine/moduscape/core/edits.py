"""What a user has changed about a run's modules and figures, in the order that it was done."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from moduscape.core.codec import storable
from moduscape.core.errors import LimitError, SettingsError

MAX_EDITS, LONGEST_NAME = 2000, 200
_FARTHEST_MOVE = 10_000


@storable
@dataclass(frozen=True)
class Edit:
    """Clusters are positions, from 0. A merge adds a cluster after the last, and keeps its parts.

    text: the new name, the colour as #RRGGBB, or the figure and the part of it that moves.
    right, down: how far it moves, in points.
    """

    kind: Literal["rename", "recolour", "merge", "hide", "show", "move"]
    clusters: tuple[int, ...] = ()
    text: str = ""
    right: float = 0
    down: float = 0

    def check(self, count: int) -> None:
        if wrong := [cluster + 1 for cluster in self.clusters if not 0 <= cluster < count]:
            raise SettingsError(f"There is no cluster {wrong[0]}.")
        if self.kind == "merge" and len(set(self.clusters)) < 2:
            raise SettingsError("Choose two or more clusters to merge.")
        if self.kind == "recolour" and not re.fullmatch(r"(#[\dA-Fa-f]{6})?", self.text, re.ASCII):
            raise SettingsError("A colour is written as #RRGGBB, such as #0072B2.")
        if self.kind == "rename" and len(self.text) > LONGEST_NAME:
            raise SettingsError(f"A name can have up to {LONGEST_NAME} characters.")
        if not (abs(self.right) <= _FARTHEST_MOVE and abs(self.down) <= _FARTHEST_MOVE):
            raise SettingsError("That is too far to move.")


@storable
@dataclass(frozen=True)
class Edits:
    steps: tuple[Edit, ...] = ()

    def then(self, edit: Edit) -> Self:
        return type(self)((*self.steps, edit))

    def checked_then(self, edit: Edit, count: int) -> Self:
        """As `then`, for a run of `count` clusters, or an error that says what is wrong."""
        if len(self.steps) >= MAX_EDITS:
            raise LimitError(f"A run keeps up to {MAX_EDITS:,} edits. Undo or reset some first.")
        edit = replace(edit, clusters=tuple(dict.fromkeys(map(int, edit.clusters))))
        if edit.kind == "rename":
            edit = replace(edit, text=" ".join(edit.text.split()))
        edit.check(count + len(self.merges))
        return self.then(edit)

    def check(self, count: int) -> None:
        for step in self.steps:
            step.check(count)
            count += step.kind == "merge"

    @property
    def in_words(self) -> str:
        """What was done, such as "renamed 2, merged 3"; moves and colours change no result."""
        merged = {cluster for parts in self.merges for cluster in parts}
        counts = {"renamed": self.names, "merged": merged, "hid": self.hidden - merged}
        return ", ".join(f"{verb} {len(which):,}" for verb, which in counts.items() if which)

    @property
    def without_moves(self) -> Self:
        return type(self)(tuple(step for step in self.steps if step.kind != "move"))

    def undone(self) -> Self:
        return type(self)(self.steps[:-1])

    @cached_property
    def names(self) -> dict[int, str]:
        return self._texts("rename")

    @cached_property
    def colours(self) -> dict[int, str]:
        return self._texts("recolour")

    @cached_property
    def merges(self) -> tuple[tuple[int, ...], ...]:
        return tuple(step.clusters for step in self.steps if step.kind == "merge")

    @cached_property
    def hidden(self) -> frozenset[int]:
        """Figures leave these out: what was hidden, and the parts of what was merged."""
        hidden: set[int] = set()
        for step in self.steps:
            if step.kind in ("hide", "merge"):
                hidden |= {*step.clusters}
            elif step.kind == "show":
                hidden -= {*step.clusters}
        return frozenset(hidden)

    @cached_property
    def moves(self) -> dict[str, complex]:
        moves: dict[str, complex] = {}
        for step in self.steps:
            if step.kind == "move":
                moves[step.text] = moves.get(step.text, 0) + complex(step.right, step.down)
        return moves

    def _texts(self, kind: str) -> dict[int, str]:
        """An empty text takes an earlier one back."""
        latest = {c: step.text for step in self.steps if step.kind == kind for c in step.clusters}
        return {cluster: text for cluster, text in latest.items() if text}
