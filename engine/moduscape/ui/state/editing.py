"""A visitor's edits lie beside their saved run, and nowhere else. Every look reads them anew."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from moduscape.analysis.findings import Findings
from moduscape.core.codec import digest
from moduscape.core.edits import Edit, Edits
from moduscape.core.shortages import shortages_explained
from moduscape.runs import store
from moduscape.runs.run import Run
from moduscape.studies.attachments import EDITS, SIGNIFICANCE, edits_of
from moduscape.ui.state.choices import Choices, fields_of
from moduscape.ui.state.tasks import clustering_task

if TYPE_CHECKING:
    from moduscape.ui.state.tab import Tab


@dataclass(frozen=True, eq=False)
class Editor:
    """`choices` lead to the run, and are saved with it."""

    tab: Tab
    run: Run
    findings: Findings
    choices: Choices
    is_for_an_experiment: bool = False

    def make(self, edit: Edit) -> Edits:
        return self._change(lambda edits: edits.checked_then(edit, self.run.clustering.count))

    def undo(self) -> Edits:
        return self._change(Edits.undone)

    def reset(self) -> Edits:
        return self._change(lambda _: Edits())

    @shortages_explained()
    def _change(self, change: Callable[[Edits], Edits]) -> Edits:
        """Of the stored edits, to which another tab may have added since this one was drawn."""
        tab, owner = self.tab, self.tab.visitor.owner
        before = edits_for(tab, self.run)
        if (after := change(before)) != before:
            run = replace(self.run, id=_saved_id(tab, self.run))
            if not store.is_saved(owner, run.id):
                self._save(run)
            store.change_part(owner, run.id, EDITS, lambda: change(edits_for(tab, self.run)))
        return after

    def _save(self, run: Run) -> None:
        """The clusters at once. Their words and scores take longer."""
        visitor, chosen = self.tab.visitor, self.choices
        fields = fields_of(Choices(chosen.data, knowledge=chosen.knowledge))
        store.save_run(visitor.owner, run, choices=fields)
        visitor.saver.later(partial(visitor.saver.complete, run, self.findings.original, chosen))

        def add_q(finished: Run) -> None:
            visitor.saver.attach(run.id, SIGNIFICANCE, finished.attachments[SIGNIFICANCE])

        # An experiment's modules come without q, and the other pages will now open this run.
        is_fresh = run.id == run.request.run_id and self.is_for_an_experiment
        if is_fresh and run.dataset.kind == "network" and SIGNIFICANCE not in run.attachments:
            visitor.work.start(clustering_task(run.request), add_q)


def edits_for(tab: Tab, run: Run) -> Edits:
    """Until the visitor makes some, those that the run came with."""
    owner = tab.visitor.owner
    is_edited = any(store.attached(owner, name, EDITS) for name in (run.id, _other_id(run)))
    stored: Edits | None = store.attached(owner, _saved_id(tab, run), EDITS) if is_edited else None
    return stored or edits_of(run)


def _saved_id(tab: Tab, run: Run) -> str:
    """Another release may have saved other clusters under its id. Edits would not fit those."""
    owner, other = tab.visitor.owner, _other_id(run)
    if store.is_saved(owner, other):
        return other
    if not store.is_saved(owner, run.id):
        return run.id

    def compared() -> str:
        saved = store.saved_run(owner, run.id)
        return other if saved and _other_id(replace(saved, id=run.id)) != other else run.id

    return tab.computed(f"saved as {run.id}", other, compared)


def _other_id(run: Run) -> str:
    return digest(run.id, run.clustering.membership)
