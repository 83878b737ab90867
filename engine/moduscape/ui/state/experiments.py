"""From the chosen experiment to its findings, by the same steps as `moduscape.hits`."""

import contextlib
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from scipy import sparse

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.readings import Readings
from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.api.experiments import network_for, require_whole_network
from moduscape.core.context import Context, code_version, reporting_to
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError, ModuscapeError
from moduscape.core.evidence import MAX_Q
from moduscape.core.experiment import Experiment
from moduscape.data.examples import EXAMPLES, load_example
from moduscape.data.experiments.matching import match_experiment
from moduscape.data.experiments.reading import ExperimentTable, read_experiment
from moduscape.data.files import Upload
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.proteins.hit_tables import read_measured
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.recipes import Recipe
from moduscape.runs.jobs import Task
from moduscape.runs.run import Request, Run
from moduscape.studies.attachments import EDITS, findings_of, finished_run, knowledge_of
from moduscape.studies.experiment_runs import experiment_of, named_modules
from moduscape.ui.state import changes
from moduscape.ui.state.choices import OWN_NETWORK, Choices, ExperimentChoice
from moduscape.ui.state.deriving import Waiting
from moduscape.ui.state.editing import Editor, edits_for
from moduscape.ui.state.example_tables import example_table
from moduscape.ui.state.running import result_of
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tasks import expect_reading, key_of
from moduscape.ui.state.uploads import KeptFile, Uploads

if TYPE_CHECKING:
    from moduscape.ui.state.tab import Tab

# Up to here a table is read in the server, where it stays parsed for the next cut-off.
_QUICK_BYTES, _QUICK_PACKED_BYTES = 20_000_000, 5_000_000
_PLAIN = (".csv", ".tsv", ".txt")


@dataclass(frozen=True, eq=False)
class Tested:
    """`run` is the whole network's. `key` is equal for equal findings, whatever was moved."""

    run: Run
    findings: ExperimentFindings
    key: str


@dataclass(frozen=True, eq=False)
class _Modules:
    run: Run
    names: tuple[str, ...]

    @property
    def dataset(self) -> Dataset:
        return self.run.dataset


def table_task(uploads: Uploads, chosen: ExperimentChoice) -> Task[ExperimentTable]:
    source = example_table(chosen.example).path if chosen.table is None else chosen.table
    key = key_of("experiment", source, chosen.options, code_version())
    return Task(key, "quick", _read, (uploads, source, chosen.options))


def table_of(tab: Tab, chosen: ExperimentChoice, place: str = "table") -> ExperimentTable:
    """Like the functions below, it raises Waiting while a job is at work."""
    return _needed(tab, place, table_task(tab.visitor.uploads, chosen))


def tested(scene: Scene) -> Tested | None:
    """With the visitor's edits. None while the tab's own clusters are needed, and are not there."""
    if (found := _unedited(scene)) is None or not (edits := edits_for(scene.tab, found.run)).steps:
        return found
    kept, run = edits.without_moves, found.run.attach(EDITS, edits)
    key = key_of(found.key, kept) if kept.steps else found.key
    return scene.tab.computed(
        "edited experiment",
        (key, edits),
        lambda: Tested(run, found.findings.with_edits(edits), key),
    )


def editor_of(scene: Scene, found: Tested) -> Editor:
    """An example's modules are those of its default run, which is saved as Explore would."""
    choices = scene.choices
    if not scene.run_with_experiment:
        name = _network_name(scene.tab, choices.experiment)
        choices = choices if name == OWN_NETWORK else Choices(Recipe(name))
    return Editor(scene.tab, found.run, found.findings.modules, choices, is_for_an_experiment=True)


def _unedited(scene: Scene) -> Tested | None:
    tab, chosen = scene.tab, scene.choices.experiment
    if (stored := scene.run_with_experiment) is not None:
        key = key_of("stored", scene.choices.data.source, chosen.max_q)
        return tab.computed("tested", key, lambda: _restored(stored, chosen.max_q, key))
    name = _network_name(tab, chosen)
    dataset = scene.dataset if name == OWN_NETWORK else load_example(name)
    experiment_key, experiment = _matched(tab, chosen, dataset)
    if (found := _own_modules(scene) if name == OWN_NETWORK else _modules(tab, dataset)) is None:
        return None
    modules_key, run, modules, names = found
    key = key_of(experiment_key, modules_key, chosen.max_q)
    findings = partial(ExperimentFindings, experiment, modules, chosen.max_q or MAX_Q, names)
    return tab.computed("tested", key, lambda: Tested(run, findings(), key))


def terms_of(tab: Tab, findings: ExperimentFindings, cluster: int) -> Enrichment | None:
    """Of this module, and maybe of others. They outlast a changed cut-off."""
    if findings.judged.stored_words and cluster in findings.found:
        return findings.enrichment
    key = findings.modules, findings.knowledge.background
    knowledge = tab.computed("modules' knowledge", key, lambda: findings.knowledge)
    rows = findings.modules.clustering.membership[[cluster]]
    # Empty rows before it keep the module's number.
    alone = sparse.vstack(
        [sparse.csr_array((cluster, rows.shape[1]), dtype=rows.dtype), rows], "csr"
    )
    return tab.computed("module's terms", (key, cluster), lambda: knowledge.enrich(alone))


def bring_table(tab: Tab, table: str | KeptFile | None, example: str | None = None) -> None:
    """A table that failed before gets another try."""
    tab.visitor.work.forget(table_task(tab.visitor.uploads, ExperimentChoice(table, example)).key)
    tab.change(changes.with_table, table, example)


def change_reading(tab: Tab, make: Any, /, *args: Any, **more: Any) -> None:
    """As `Tab.change`, but refused if it would spoil a table that could be read."""
    with tab.lock:
        uploads, work = tab.visitor.uploads, tab.visitor.work
        before = table_task(uploads, tab.choices.experiment)
        task = table_task(uploads, make(tab.choices, *args, **more).experiment)
        work.forget(task.key)
        is_lost = work.at_hand(task) is None and work.stop(before.key) is None
        if is_lost and (problem := work.stop(task.key)):
            raise InputError(problem)
        tab.change(make, *args, **more)


def measured_file(tab: Tab, choices: Choices, dataset: Dataset) -> KeptFile | None:
    """The proteins that the experiment measured, if it says so and `dataset` is its network."""
    chosen, data = choices.experiment, choices.data
    # The Experiment page says what is wrong with the table, and no other page should suffer.
    with contextlib.suppress(Waiting, ModuscapeError):
        if dataset.hits or _network_name(tab, chosen) not in (OWN_NETWORK, data.source):
            return None
        experiment = _matched(tab, chosen, dataset)[1]
        unchanged = replace(chosen, options=replace(chosen.options, cutoffs=None), max_q=None)
        key = unchanged, dataset.key, experiment.test, experiment.measured is None
        files = tab.computed("measured", key, lambda: _listed(tab, experiment, dataset))
        return files[0] if files else None
    return None


def with_measured_background(tab: Tab, choices: Choices, dataset: Dataset) -> Choices:
    is_open = choices.knowledge.background == "network" and choices.experiment.is_background
    file = measured_file(tab, choices, dataset) if is_open else None
    return changes.with_knowledge(choices, background=file) if file else choices


def modules_task(dataset: Dataset) -> Task[_Modules]:
    key = key_of("modules", dataset.identity, code_version())
    return Task(key, "quick", _named_modules, (dataset,))


def _needed[T](tab: Tab, place: str, task: Task[T]) -> T:
    if (value := tab.obtain(place, task)) is not None:
        return value
    if problem := tab.visitor.work.stop(task.key):
        raise InputError(problem)
    raise Waiting(task)


def _network_name(tab: Tab, chosen: ExperimentChoice) -> str:
    if chosen.network not in (None, OWN_NETWORK, *EXAMPLES):
        raise InputError(f"No example is called {chosen.network}. Choose another --network.")
    try:
        return chosen.network or network_for(table_of(tab, chosen))
    except InputError as error:
        if tab.held("table", table_task(tab.visitor.uploads, chosen).key) is None:
            raise
        advice = "Bring a network on the Data page, and it is offered here."
        raise InputError(f"{error} {advice}") from None


def _matched(tab: Tab, chosen: ExperimentChoice, dataset: Dataset) -> tuple[str, Experiment]:
    table, uploads, background = table_of(tab, chosen), tab.visitor.uploads, None
    require_whole_network(dataset)
    if file := chosen.background:
        task = Task(key_of("measured", file), "quick", _read_background, (uploads, file))
        background = _needed(tab, "table's background", task)
    key = key_of(table_task(uploads, chosen).key, file, dataset.identity)
    return key, tab.computed("matched", key, lambda: match_experiment(table, dataset, background))


def _listed(tab: Tab, experiment: Experiment, dataset: Dataset) -> list[KeptFile]:
    """As a file, it is a background like any other: in links, saved runs and exports."""
    names = Readings(experiment, dataset, Knowledge(dataset).genes).background
    file = Upload(changes.MEASURED, "\n".join(["Protein", *names]).encode())
    return [tab.visitor.uploads.keep(file)] if names else []


def _modules(tab: Tab, dataset: Dataset) -> tuple[str, Run, Findings, tuple[str, ...] | None]:
    task = modules_task(dataset)
    found, key = _needed(tab, "modules", task), key_of("findings", task.key)
    findings = tab.visitor.shared.recent.computed(
        key, lambda: findings_of(found.run, Knowledge(dataset))
    )
    return task.key, found.run, findings, found.names


def _own_modules(scene: Scene) -> tuple[str, Run, Findings, None] | None:
    if (result := result_of(scene)) is None:
        return None
    run, findings, chosen = result.run, result.findings.original, scene.choices.knowledge
    key = key_of("own modules", result.run_key, scene.knowledge_key)
    if changes.is_measured(chosen.background):
        # Modules are named on the whole network, so that every experiment calls them the same.
        whole = Findings(
            run.dataset, run.clustering, replace(scene.knowledge, background="network")
        )
        findings = scene.visitor.shared.recent.put(key, whole)
    return key, run, findings, None


def _restored(run: Run, max_q: float | None, key: str) -> Tested:
    findings = experiment_of(run, knowledge_of(run))
    assert findings is not None
    return Tested(run, replace(findings.original, max_q=max_q or findings.max_q), key)


def _read(context: Context, uploads: Uploads, source: Any, options: Any) -> ExperimentTable:
    if isinstance(source, KeptFile):
        is_plain = source.name.lower().endswith(_PLAIN)
        if source.size > (_QUICK_BYTES if is_plain else _QUICK_PACKED_BYTES):
            context.expect_long_work()
    context.progress("Reading the table")
    with reporting_to(context):
        return read_experiment(uploads.opened(source), options)


def _read_background(context: Context, uploads: Uploads, file: KeptFile) -> ProteinList:
    expect_reading(context, file)
    return read_measured(uploads.opened(file), HitOptions(values=()))


def _named_modules(context: Context, dataset: Dataset) -> _Modules:
    if finished_run(context.cache, Request.of(dataset)) is None:
        context.expect_long_work()
    return _Modules(*named_modules(context, dataset, context.cache))
