"""How a scene gets its run: from a file, the cache, a live stage or a job; and when it is saved."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from moduscape.analysis.findings import Findings
from moduscape.analysis.maps.projections import Technique
from moduscape.core.codec import digest
from moduscape.core.context import Context
from moduscape.core.details import NodeMap
from moduscape.core.edits import Edits
from moduscape.core.errors import ModuscapeError, NeedsWorker
from moduscape.data.recipes import Recipe
from moduscape.methods.registry import all_methods
from moduscape.runs import store
from moduscape.runs.jobs import Task
from moduscape.runs.run import Request, Run
from moduscape.studies import attachments
from moduscape.studies.attachments import SIGNIFICANCE, STABILITY
from moduscape.ui.state import changes
from moduscape.ui.state.choices import KnowledgeChoice, choices_from
from moduscape.ui.state.editing import edits_for
from moduscape.ui.state.scene import Result, Scene
from moduscape.ui.state.tab import PAGE
from moduscape.ui.state.tasks import clustering_task, key_of, map_task

_STUDIES: dict[str, tuple[str, Callable[[Context, Run], Any]]] = {
    SIGNIFICANCE: ("Reruns on rewired networks", attachments.significance_by_reruns),
    STABILITY: ("Stability", attachments.stability_of),
}


@dataclass(frozen=True)
class _Held:
    """A tab's run. The keys are of its clusters and of its stored words, which `named_by` gave."""

    run: Run
    key: str
    words_key: str = ""
    named_by: KnowledgeChoice | None = None


def result_of(scene: Scene, *, start: bool = True) -> Result | None:
    """Of exactly these choices. None while a job computes it, or waits to be asked for."""
    tab = scene.tab
    with tab.lock:
        if tab.choices != scene.choices:
            return None
        before = tab.held("run")
        key = key_of(scene.request.key, scene.dataset.identity, scene.choices.data.source)
        if (held := tab.held("run", key)) is None:
            if (found := _find(scene, before and before.run, start=start)) is None:
                return None
            held = tab.hold("run", key, _held(scene, found))
        run = _marked(scene, _with_studies(scene, _as_named(scene, held), held.key))
        key, fresh = _findings(scene, run, held)
        findings = tab.computed("findings", key, partial(tab.visitor.shared.recent.put, key, fresh))
        _save_if_new(scene, run, findings, held.run, before and before.run)
        tab.hold("last result", None, scene.choices)
        is_deleted = not _stored(scene) and store.was_deleted(tab.visitor.owner, run.id)
        # A run that was read from the store still has the edits that were deleted with it.
        edits = Edits() if is_deleted else edits_for(tab, run)
        if edits != attachments.edits_of(run):
            run = run.attach(attachments.EDITS, edits)
        if edits.steps:
            findings = tab.computed("edited", (key, edits), partial(findings.with_edits, edits))
        key = key_of(key, edits.without_moves)
        if (scene.view.cluster or 0) > findings.clustering.count:
            tab.problems[PAGE] = f"There is no cluster {scene.view.cluster} in this result."
            tab.choices = changes.with_view(scene.choices, cluster=None)
        known = scene.request, scene.knowledge, scene.knowledge_key, scene.stored_run
        return Result(tab, tab.choices, *known, run, held.key, findings, key)


def ask_for_run(scene: Scene, request: Request, seconds: float = 0) -> None:
    """It is saved when it ends, wherever its owner is by then."""
    title = f"{all_methods()[request.method].title} on {request.dataset.name}"
    scene.visitor.work.ask(clustering_task(request, seconds), title, _saving(scene, request))
    if request.key == scene.request.key:
        scene.tab.unsaved = "amended"


def study_task(result: Result, name: str) -> Task[Any]:
    key = digest(name, result.request.key, result.run_key)
    return Task(key, "long", _STUDIES[name][1], (result.run,))


def ask_for_study(result: Result, name: str) -> None:
    saver, run = result.visitor.saver, result.run
    saver.save(run, result.findings, result.choices)
    title = f"{_STUDIES[name][0]} of {run.request.method} on {run.dataset.name}"
    result.visitor.work.ask(study_task(result, name), title, partial(saver.attach, run.id, name))


def map_of(result: Result, technique: Technique) -> NodeMap | None:
    """It is attached to the run once it is finished."""
    if attached := result.run.attached(technique, NodeMap):
        return attached
    task, tab, saver = map_task(result.run, technique), result.tab, result.visitor.saver
    start = task.lane == "quick" or result.may_start_long_work
    if node_map := result.obtain("map", task, start=start):
        key = key_of(result.request.key, result.dataset.identity, result.choices.data.source)
        with tab.lock:
            if held := tab.held("run", key):
                tab.hold("run", key, replace(held, run=held.run.attach(technique, node_map)))
        saver.later(partial(saver.attach, result.run.id, technique, node_map))
    return node_map


def _find(scene: Scene, before: Run | None, *, start: bool) -> Run | None:
    request, tab, owner = scene.request, scene.tab, scene.visitor.owner
    if run := _stored(scene):
        return replace(run, request=replace(run.request, dataset=scene.dataset))
    # A damaged file only means computing again.
    with contextlib.suppress(ModuscapeError):
        if run := store.saved_run(owner, request.run_id):
            return run.claimed_by(request)

    def quickly(context: Context) -> Run:
        if finished := attachments.finished_run(context.cache, request):
            return finished
        if not _is_a_slide(before, request):
            raise NeedsWorker
        return attachments.run_with_q(context, request.blind)

    start = start and _starts_by_itself(scene)
    is_own = tab.unsaved == "made" or changes.is_own(scene.choices.data)
    then = _saving(scene, request) if is_own and not _is_ready_made(scene) else None
    run = tab.obtain("clustering", clustering_task(request), start=start, quick=quickly, then=then)
    if then and tab.unsaved and scene.visitor.work.job(request.key):
        tab.unsaved = "amended"
    return run.claimed_by(request) if run else None


def _held(scene: Scene, run: Run) -> _Held:
    if attachments.words_of(run) is None:
        return _Held(run, digest(run.clustering))
    run, summary = (run, None) if _stored(scene) else scene.visitor.saver.last_saved(run)
    words = attachments.words_of(run)
    named_by = (
        choices_from(summary.choices).knowledge if summary else changes.knowledge_choice_of(run)
    )
    return _Held(run, digest(run.clustering), digest(words), named_by)


def _as_named(scene: Scene, held: _Held) -> Run:
    """Stored words hold for as long as the choices that they came from."""
    words, then, now = attachments.words_of(held.run), held.named_by, scene.choices.knowledge
    if not words or not then or changes.naming_of(then) != changes.naming_of(now):
        return attachments.with_words(held.run, None)
    if then.reference != now.reference:
        words = replace(words, reference=scene.knowledge.reference)
    return attachments.with_words(held.run, words)


def _findings(scene: Scene, run: Run, held: _Held) -> tuple[str, Findings]:
    """With the key by which pages and the saver share them, so that clusters are named once."""
    # Without the edits, which are one visitor's.
    findings = attachments.findings_of(run, scene.knowledge).original
    words_key = held.words_key if findings.stored_words else ""
    evidence = findings.significance, findings.stability
    return digest(held.key, scene.knowledge_key, words_key, *evidence), findings


def _stored(scene: Scene) -> Run | None:
    """Whatever version of Moduscape made it, and on any device unless one is chosen."""
    if (run := scene.stored_run) is None:
        return None
    asked = scene.request
    is_same = replace(run.request.restated(), device=asked.device).key == asked.key
    return run if is_same and asked.device in ("auto", run.request.device) else None


def _starts_by_itself(scene: Scene) -> bool:
    method, controls = scene.method, scene.method.settings.controls()
    is_quick = (scene.choices.method == "auto" or method.reruns) and all(
        controls[name].live for name in scene.choices.settings
    )
    return not method.trains and (is_quick or scene.may_start_long_work)


def _is_a_slide(before: Run | None, request: Request) -> bool:
    """Whether only live settings have changed, so that only late stages are repeated."""
    if before is None:
        return False
    controls = all_methods()[request.method].settings.controls()
    live = {name: request.settings[name] for name in controls if controls[name].live}
    return replace(before.request, settings=before.request.settings | live).key == request.key


def _with_studies(scene: Scene, run: Run, run_key: str) -> Run:
    """Any tab of the owner's may have added them."""
    visitor = scene.visitor
    for name in _STUDIES:
        value = store.attached(visitor.owner, run.id, name)
        if value is None and visitor.saver.problem:
            value = visitor.shared.recent.get(digest(name, scene.request.key, run_key))
        if value is not None:
            run = run.attach(name, value)
    return run


def _marked(scene: Scene, run: Run) -> Run:
    is_tuned = scene.choices.tuned == changes.tuning_of(run.request)
    return replace(run, tuned_with_labels=True) if is_tuned else run


def _is_ready_made(scene: Scene) -> bool:
    """An example as it comes, which anyone can have again."""
    data = replace(scene.choices.data, values=None)
    is_example = not changes.is_own(data) and data == Recipe(data.source)
    return is_example and scene.request.key == Request.of(scene.dataset).key


def _save_if_new(
    scene: Scene, run: Run, findings: Findings, as_found: Run, before: Run | None
) -> None:
    """Only looking saves nothing, and neither does amending a run that is not saved."""
    tab, owner, saver = scene.tab, scene.visitor.owner, scene.visitor.saver
    unsaved, tab.unsaved = tab.unsaved, None
    save = partial(saver.save, run, findings, scene.choices)

    def amend() -> None:
        # Words that could not be had again give way to renaming alone, and not to a look around.
        keeps_words = findings.stored_words or scene.choices.knowledge.renamed
        if store.is_saved(owner, run.id) and (
            keeps_words or not attachments.has_old_words(as_found)
        ):
            save()

    if unsaved == "made" and not (_stored(scene) or _is_ready_made(scene)):
        slider = id(tab) if _is_a_slide(before, run.request) else None
        _saving(scene, scene.request, slider, findings)(run)
    elif unsaved:
        saver.later(amend)
    if not tab.held("first look", scene.dataset.key):
        tab.hold("first look", scene.dataset.key, (run.id, save))


def _saving(
    scene: Scene, request: Request, slider: int | None = None, findings: Findings | None = None
) -> Callable[[Run], None]:
    """Whoever makes a second run of some data will want to compare it with the one they saw."""
    owner, saver = scene.visitor.owner, scene.visitor.saver
    first = scene.tab.held("first look", scene.dataset.key)

    def save(run: Run) -> None:
        if first and not store.is_saved(owner, first[0]) and not store.was_deleted(owner, first[0]):
            first[1]()
        run = _marked(scene, run.claimed_by(request))
        recent = scene.visitor.shared.recent
        found = findings or recent.put(*_findings(scene, run, _held(scene, run)))
        saver.save(run, found, scene.choices)

    return lambda run: saver.later(partial(save, run), slider)
