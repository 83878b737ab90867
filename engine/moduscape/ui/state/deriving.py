"""From choices to the dataset, request and knowledge that they stand for."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.services.downloads import is_downloaded
from moduscape.data.services.yeast_networks import YEAST_NETWORKS
from moduscape.runs.jobs import Task
from moduscape.runs.published import published_path, published_runs
from moduscape.runs.run import Request, Run
from moduscape.studies.lessons import LESSONS
from moduscape.ui.state import changes
from moduscape.ui.state.choices import Choices, DataChoice
from moduscape.ui.state.knowledge import KnowledgeSources
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tasks import dataset_task, key_of, run_file_task
from moduscape.ui.state.uploads import KeptFile

if TYPE_CHECKING:
    from moduscape.ui.state.tab import Tab


class Waiting(Exception):
    """For a job without which nothing can be shown."""

    def __init__(self, task: Task[Any]) -> None:
        self.task = task


def derive(tab: Tab, choices: Choices) -> Scene:
    """Raises if the choices do not work together. The scene has them in their one spelling."""
    visitor, data, view = tab.visitor, choices.data, choices.view
    if (lesson := view.lesson.lower()) not in LESSONS:
        raise SettingsError(f"No lesson is called {view.lesson}. Choose {', '.join(LESSONS)}.")
    dataset = tab.need("data", dataset_task(visitor.uploads, data), _needs_download(data))
    stored = _stored_run(tab, data)
    request = _request(choices, dataset, stored[1] if stored else None)
    if view.node is not None and view.node not in dataset.positions:
        raise InputError(f"{view.node} is not in {dataset.name}.")
    if max(view.region, default=-1) >= dataset.size:
        raise InputError(f"The lasso is not from {dataset.name}.")
    if choices.experiment.table is not None:
        # The readers load Arrow, which the first page does without.
        from moduscape.ui.state.experiments import with_measured_background

        choices = with_measured_background(tab, choices, dataset)
    sources = KnowledgeSources(visitor.uploads, visitor.shared.recent, tab.need, stored)
    knowledge_key, knowledge = sources.knowledge(choices.knowledge, dataset)
    method = "auto" if choices.method.lower() == "auto" else request.method
    spelt = replace(choices, method=method, settings=request.changed)
    return Scene(
        tab,
        changes.with_view(spelt, lesson=lesson),
        request,
        tab.computed("knowledge", knowledge_key, lambda: knowledge),
        knowledge_key,
        stored[1] if stored else None,
    )


def _request(choices: Choices, dataset: Dataset, stored: Run | None) -> Request:
    """A stored run opens as it was made, even with values that a new run may no longer have."""
    try:
        return Request.of(dataset, choices.method, choices.settings, choices.seed, choices.device)
    except SettingsError:
        if stored is None:
            raise
        then = stored.request
        made = then.dataset.key, then.method, _as_in_a_link(then.changed), then.seed
        if made != (dataset.key, choices.method, _as_in_a_link(choices.settings), choices.seed):
            raise
        return replace(then.restated(), dataset=dataset)


def _as_in_a_link(settings: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in settings.items()}


def _needs_download(data: DataChoice) -> bool:
    network = YEAST_NETWORKS.get(data.source) if isinstance(data.source, str) else None
    return network is not None and not is_downloaded(network.files)


def _stored_run(tab: Tab, data: DataChoice) -> tuple[str, Run] | None:
    """The run that the data are read from, with a key."""
    if isinstance(data.source, KeptFile):
        if changes.start_of(replace(data, proteins=None, around=None)) != "run":
            return None
        task = run_file_task(tab.visitor.uploads, data.source)
        return task.key, tab.need("run file", task)
    if run := published_runs().get(data.source):
        return key_of(data.source, published_path(data.source).stat().st_mtime_ns), run
    return None
