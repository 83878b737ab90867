"""The ways in which choices change. Each returns a new value, without what no longer applies."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from moduscape.core.codec import digest
from moduscape.core.context import Device
from moduscape.core.dataset import Dataset
from moduscape.data.experiments.options import Guess
from moduscape.data.recipes import Recipe, string_service
from moduscape.methods.registry import find_method
from moduscape.runs.run import Request, Run
from moduscape.runs.runfile import EXTENSION
from moduscape.studies.attachments import knowledge_of
from moduscape.studies.experiment_runs import EXPERIMENT
from moduscape.ui.state.choices import (
    OWN_NETWORK,
    Choices,
    DataChoice,
    ExperimentChoice,
    KnowledgeChoice,
    Start,
    View,
)
from moduscape.ui.state.uploads import KeptFile, files_in

_NO_SWEEP_FORM = dict.fromkeys(("vary", "vary_values", "also_vary", "also_vary_values"))
_NO_MODULE = {"module": None, "modules_together": (), "modules_whole": ()}
_NO_FINDING = (
    _NO_MODULE | {"drawn": ()} | dict.fromkeys(("comparison", "versus", "heat", "hits_of"))
)
# Those that choose among what a reading has found, and so cannot outlast it.
_DEPENDENT_OPTIONS = {
    "sheet": ("names", "by", "ratios", "p", "scale", "comparisons", "cutoffs"),
    "by": ("comparisons",),
    "ratios": ("scale", "comparisons"),
    "p": ("comparisons",),
}
# The file that lists an experiment's measured proteins. No upload's name has a slash.
MEASURED = "experiment/measured.txt"


def start_of(data: DataChoice) -> Start:
    """The part of the Data page that makes such a recipe."""
    if data.proteins is not None:
        return "list"
    if data.around is not None:
        return "protein"
    if isinstance(data.source, KeptFile):
        return "run" if data.source.name.lower().endswith(EXTENSION) else "file"
    return "example"


def is_own(data: DataChoice) -> bool:
    """Whether it holds the visitor's files or list, or what they asked of STRING."""
    return bool(files_in(data)) or data.proteins is not None or any(string_service(data.source))


def work_of(choices: Choices) -> tuple[Any, ...]:
    """All that decides the clusters."""
    data = replace(choices.data, values=None)
    return data, choices.method, choices.settings, choices.seed, choices.device


def naming_of(chosen: KnowledgeChoice) -> KnowledgeChoice:
    """All that decides the names and terms."""
    return replace(chosen, reference="go", aspects=tuple(sorted(chosen.aspects)))


def tuning_of(request: Request) -> str:
    """The same for every seed."""
    return digest(request.dataset.key, request.method, request.settings)[:12]


def with_view(choices: Choices, **fields: Any) -> Choices:
    return replace(choices, view=replace(choices.view, **fields))


def with_selection(
    choices: Choices,
    cluster: int | None = None,
    node: str | None = None,
    region: tuple[int, ...] = (),
    together: tuple[int, ...] = (),
) -> Choices:
    return with_view(
        choices, cluster=cluster, node=node, region=region, together=together, close_up=None
    )


def with_clusters_up_to(choices: Choices, count: int, of_an_experiment: bool) -> Choices:
    """For when a merged cluster, which has one of the last numbers, is gone."""
    view = choices.view
    if of_an_experiment and (view.module or 0) > count:
        return with_view(choices, module=None)
    return (
        with_selection(choices) if not of_an_experiment and (view.cluster or 0) > count else choices
    )


def with_start(choices: Choices, start: Start) -> Choices:
    return with_view(replace(choices, draft=None), start=start)


def with_data(choices: Choices, data: DataChoice) -> Choices:
    """Another filter or cut-off keeps the method and the annotations. Other data start afresh."""
    before, view = choices.data, choices.view
    earlier = {**choices.earlier_data, start_of(before): before}
    earlier = {start: d for start, d in earlier.items() if start not in ("example", start_of(data))}
    changed = replace(choices, data=data, draft=None, earlier_data=earlier)
    if data.values != before.values:
        changed = with_view(changed, by_value=None)
    if work_of(changed) == work_of(choices):
        return changed
    if _is_same_subject(before, data):
        return with_view(with_selection(changed), part=1, opened=None, whole=())
    view = View(lesson=view.lesson, step=view.step)
    return Choices(data, experiment=choices.experiment, view=view, earlier_data=earlier)


def without_file(choices: Choices) -> Choices:
    """A draft gives way to the data before it, and data to the default example."""
    if choices.draft:
        return with_start(choices, start_of(choices.draft))
    start, changed = start_of(choices.data), with_data(choices, Recipe())
    earlier = {other: data for other, data in changed.earlier_data.items() if other != start}
    return with_start(replace(changed, earlier_data=earlier), start)


def with_method(choices: Choices, dataset: Dataset, method: str) -> Choices:
    """Each method gets back the settings that it was left with."""
    settings = {
        **choices.other_settings,
        find_method(choices.method, dataset).name: choices.settings,
    }
    own = settings.pop(find_method(method, dataset).name, {})
    others = {name: left for name, left in settings.items() if left}
    changed = replace(choices, method=method, settings=own, other_settings=others)
    return with_view(_for_new_clusters(changed), **_NO_SWEEP_FORM)


def with_settings(choices: Choices, settings: dict[str, Any]) -> Choices:
    return _for_new_clusters(replace(choices, settings=settings))


def with_setting(choices: Choices, name: str, value: Any) -> Choices:
    return with_settings(choices, {**choices.settings, name: value})


def with_seed(choices: Choices, seed: int) -> Choices:
    return _for_new_clusters(replace(choices, seed=seed))


def with_device(choices: Choices, device: Device) -> Choices:
    return _for_new_clusters(replace(choices, device=device))


def with_request(choices: Choices, request: Request, *, tuned: bool = False) -> Choices:
    changed = replace(choices, method=request.method, seed=request.seed, device=request.device)
    changed = replace(changed, tuned=tuning_of(request) if tuned else "")
    return with_settings(changed, request.changed)


def with_run(choices: Choices, data: DataChoice, run: Run) -> Choices:
    """As the run was made, for data that are read from that run."""
    changed = replace(with_data(choices, data), knowledge=knowledge_choice_of(run))
    if EXPERIMENT in run.attachments:
        changed = with_table(changed, None)
    # It may have been trained on a GPU that this computer lacks.
    request = replace(run.request, device="auto")
    return with_request(changed, request, tuned=run.tuned_with_labels)


def knowledge_choice_of(run: Run) -> KnowledgeChoice:
    known = knowledge_of(run)
    return KnowledgeChoice(
        annotations="run" if known.chosen_annotations else "bundled",
        aspects=tuple(known.aspects),
        background=known.background if known.background in ("network", "genome") else "run",
        reference="run" if known.chosen_reference else "go",
    )


def with_knowledge(choices: Choices, **fields: Any) -> Choices:
    return replace(choices, knowledge=replace(choices.knowledge, **fields))


def with_background(choices: Choices, background: Any) -> Choices:
    """For enrichment. A choice by hand prevails over the experiment's."""
    changed = with_knowledge(choices, background=background)
    if choices.experiment.table is None:
        return changed
    is_default = is_measured(background)
    return replace(changed, experiment=replace(choices.experiment, is_background=is_default))


def is_measured(background: Any) -> bool:
    return isinstance(background, KeptFile) and background.name == MEASURED


def with_table(
    choices: Choices, table: str | KeptFile | None, example: str | None = None
) -> Choices:
    """Another experiment starts afresh, except that the visitor's own network stays chosen."""
    is_on_own = table is not None and choices.experiment.network == OWN_NETWORK
    fresh = ExperimentChoice(table, example, network=OWN_NETWORK if is_on_own else None)
    return with_view(with_experiment(choices, **vars(fresh)), findings="modules", **_NO_FINDING)


def with_experiment(choices: Choices, **fields: Any) -> Choices:
    """What it measured is then worked out again."""
    changed = replace(choices, experiment=replace(choices.experiment, **fields))
    if is_measured(choices.knowledge.background):
        changed = with_knowledge(changed, background="network")
    return with_view(changed, **_NO_MODULE) if "network" in fields else changed


def with_guess(choices: Choices, guess: Guess, value: Any) -> Choices:
    stale: dict[str, Any] = dict.fromkeys(_DEPENDENT_OPTIONS.get(guess.field, ()))
    options = replace(choices.experiment.options, **stale)
    return with_experiment(choices, options=guess.changed(options, value))


def with_annotations(choices: Choices, annotations: str, organism: str = "") -> Choices:
    """Any but the visitor's files, which are let go."""
    files = {"gmt": None, "gaf": None, "obo": None}
    return with_knowledge(choices, annotations=annotations, organism=organism, **files)


def with_annotation_file(choices: Choices, kind: str, file: KeptFile | None) -> Choices:
    """A GMT is complete in itself, so it replaces a GAF and an OBO, and they replace it."""
    known = choices.knowledge
    kept = {} if kind == "gmt" else {"gaf": known.gaf, "obo": known.obo}
    files = kept | {kind: file}
    changed = with_annotations(choices, "files" if any(files.values()) else "bundled")
    return with_knowledge(changed, **files)


def fallbacks(choices: Choices, last_valid: Choices) -> Iterator[Choices]:
    """For choices that turn out not to work together, those that keep most come first."""
    plain = with_selection(choices)
    for kept in (plain, replace(plain, method="auto", settings={})):
        for knowledge in (choices.knowledge, last_valid.knowledge, KnowledgeChoice()):
            yield replace(kept, knowledge=knowledge)
    yield last_valid
    yield Choices()


def _for_new_clusters(choices: Choices) -> Choices:
    """Their numbers mean something else, and a node is still the same node."""
    if choices.experiment.network == OWN_NETWORK:
        choices = with_view(choices, **_NO_MODULE)
    return with_view(choices, cluster=None, part=1, opened=None, together=(), whole=())


def _is_same_subject(before: DataChoice, after: DataChoice) -> bool:
    wanted = before.proteins, before.around
    same_proteins = any(wanted) and wanted == (after.proteins, after.around)
    return same_proteins or (before.source, start_of(before)) == (after.source, start_of(after))
