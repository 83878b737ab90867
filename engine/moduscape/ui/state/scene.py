"""What a tab's choices come to. A page draws one scene, so its controls and results agree."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from moduscape.analysis.experiment.stored import StoredExperiment
from moduscape.analysis.families import ancestors
from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.core.dataset import Dataset
from moduscape.core.method import Method
from moduscape.data.names.genes import find_nodes
from moduscape.methods.registry import all_methods
from moduscape.runs.jobs import Task
from moduscape.runs.run import Request, Run
from moduscape.studies.experiment_runs import EXPERIMENT
from moduscape.ui.state import changes
from moduscape.ui.state.choices import Choices, View
from moduscape.ui.state.editing import Editor
from moduscape.ui.state.selection import Selection

if TYPE_CHECKING:
    from moduscape.ui.state.tab import Tab
    from moduscape.ui.state.visitor import Visitor

# They fit in the table with every family open.
_FEW_CLUSTERS = 12


@dataclass(frozen=True, eq=False)
class Scene:
    """stored_run: the run that the data are read from, if they are."""

    tab: Tab
    choices: Choices
    request: Request
    knowledge: Knowledge
    knowledge_key: str
    stored_run: Run | None

    @property
    def dataset(self) -> Dataset:
        return self.request.dataset

    @property
    def method(self) -> Method:
        return all_methods()[self.request.method]

    @property
    def view(self) -> View:
        return self.choices.view

    @property
    def visitor(self) -> Visitor:
        return self.tab.visitor

    @property
    def run_with_experiment(self) -> Run | None:
        """The run that the data are from, if its experiment is the one to show."""
        run, chosen = self.stored_run, self.choices.experiment
        has_one = run is not None and run.attached(EXPERIMENT, StoredExperiment) is not None
        return run if has_one and not chosen.is_chosen else None

    @property
    def has_experiment(self) -> bool:
        """Besides the example that the Experiment page opens on."""
        return self.choices.experiment.is_chosen or self.run_with_experiment is not None

    @property
    def may_start_long_work(self) -> bool:
        return self.tab.by_hand or changes.is_own(self.choices.data)

    def obtain[T](self, place: str, task: Task[T], **how: Any) -> T | None:
        """A script run that a click has overtaken starts and stops nothing."""
        with self.tab.lock:
            if self.tab.choices == self.choices:
                return self.tab.obtain(place, task, **how)
        held: T | None = self.tab.held(place, task.key)
        return held

    def matching_nodes(self, query: str) -> list[int]:
        def find() -> list[int]:
            return list(find_nodes(query, self.dataset.nodes, self.knowledge.genes))

        return self.tab.computed("search", (query, self.knowledge_key), find)


@dataclass(frozen=True, eq=False)
class Result(Scene):
    """A scene whose run is there. `run_key` is equal for runs with equal content.

    So is `findings_key` for findings that differ only in what was moved in their figures.
    """

    run: Run
    run_key: str
    findings: Findings
    findings_key: str

    @cached_property
    def selection(self) -> Selection:
        cluster, node = self.view.cluster, self.view.node
        return Selection(
            None if cluster is None else cluster - 1,
            None if node is None else self.dataset.positions[node],
            self.view.region,
        )

    @cached_property
    def focus(self) -> Selection:
        """The selection, with a cluster filled in where the user has not picked one."""
        return self.selection.completed(self.findings)

    @property
    def editor(self) -> Editor:
        return Editor(self.tab, self.run, self.findings, self.choices)

    @property
    def chosen_clusters(self) -> list[int]:
        """Those that were chosen together, the one in focus last."""
        count, last = self.findings.clustering.count, self.focus.cluster
        others = [n - 1 for n in self.view.together if n <= count and n - 1 != last]
        return [] if last is None else [*others, last]

    @property
    def by_value(self) -> str | None:
        """The value that colours the nodes: at first, the first that the user added themselves."""
        values, hits = self.dataset.values, self.dataset.hits
        if self.view.by_value is None and self.choices.data.values:
            return min(values, key=lambda name: bool(hits and name in hits.values))
        return self.view.by_value if self.view.by_value in values else None

    @cached_property
    def opened(self) -> frozenset[int]:
        """The families that are open in the table, which always shows the chosen cluster."""
        chosen, under = self.focus.cluster, self.findings.shown_under
        if self.view.opened is None and len(under) <= _FEW_CLUSTERS:
            return frozenset(under[under >= 0].tolist())
        above = () if chosen is None else ancestors(under, chosen)
        return frozenset([*above, *(number - 1 for number in self.view.opened or ())])

    def toggle(self, family: int) -> None:
        """Open or close it. Closing it over the chosen cluster chooses it instead."""
        chosen = self.focus.cluster
        hides = chosen is not None and family in ancestors(self.findings.shown_under, chosen)
        selection = Selection(family) if hides else self.selection
        self.select(selection, self.opened ^ {family})

    def select(
        self,
        selection: Selection,
        opened: Iterable[int] | None = None,
        together: Iterable[int] = (),
    ) -> None:
        """Unless the clusters have changed since they were drawn."""
        cluster, node = selection.cluster, selection.node
        if changes.work_of(self.tab.choices) == changes.work_of(self.choices):
            self.tab.change(
                changes.with_selection,
                None if cluster is None else cluster + 1,
                None if node is None else self.dataset.nodes[node],
                selection.region,
                tuple(other + 1 for other in together if other != cluster),
            )
            if opened is not None:
                self.tab.view(opened=tuple(sorted(family + 1 for family in opened)))
