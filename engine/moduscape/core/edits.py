"""What a user has changed about a run's modules and figures, in the order that it was done."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from moduscape.core.codec import storable


@storable
@dataclass(frozen=True)
class Edit:
    """Clusters are positions, from 0. A merge adds a cluster after the last, and keeps its parts.

    text: the new name, the colour as #RRGGBB, or the id of the part of a figure that moves.
    right, down: how far it moves, in points.
    """

    kind: Literal["rename", "recolour", "merge", "hide", "show", "move"]
    clusters: tuple[int, ...] = ()
    text: str = ""
    right: float = 0
    down: float = 0


@storable
@dataclass(frozen=True)
class Edits:
    steps: tuple[Edit, ...] = ()

    def then(self, edit: Edit) -> Self:
        return type(self)((*self.steps, edit))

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
