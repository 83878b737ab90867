"""The last word on a result's modules. Each method returns a new result."""

from typing import Self

from moduscape.core.edits import Edit, Edits
from moduscape.runs.run import Run
from moduscape.studies.attachments import edits_of


class Editable:
    """Clusters go by their numbers, from 1. Edits are saved with the run, and marked as yours."""

    run: Run

    def with_name(self, cluster: int, name: str) -> Self:
        return self._then(Edit("rename", (cluster - 1,), name))

    def with_colour(self, cluster: int, colour: str) -> Self:
        """Such as "#0072B2"."""
        return self._then(Edit("recolour", (cluster - 1,), colour))

    def with_merged(self, *clusters: int) -> Self:
        """Their union becomes a cluster with the next number, and replaces them in figures."""
        return self._then(Edit("merge", tuple(cluster - 1 for cluster in clusters)))

    def with_hidden(self, *clusters: int) -> Self:
        """Figures leave them out. Tables keep them."""
        return self._then(Edit("hide", tuple(cluster - 1 for cluster in clusters)))

    def undone(self) -> Self:
        """Without the last edit, also one made in the dashboard."""
        return self._edited(edits_of(self.run).undone())

    def _then(self, edit: Edit) -> Self:
        return self._edited(edits_of(self.run).checked_then(edit, self.run.clustering.count))

    def _edited(self, edits: Edits) -> Self:
        raise NotImplementedError
