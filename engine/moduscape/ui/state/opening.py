"""Making a saved run, a run file or a run of a sweep the tab's own."""

import contextlib
from dataclasses import replace

from moduscape.core.codec import digest
from moduscape.core.errors import InputError
from moduscape.data.files import Upload
from moduscape.data.recipes import Recipe
from moduscape.runs import store
from moduscape.runs.history import Summary
from moduscape.runs.run import Request, Run
from moduscape.runs.runfile import EXTENSION, read_run, run_to_bytes
from moduscape.studies.attachments import edits_of, findings_of, knowledge_of
from moduscape.ui.state import changes
from moduscape.ui.state.choices import Choices, Fields, choices_from
from moduscape.ui.state.tab import Tab
from moduscape.ui.state.tasks import dataset_task
from moduscape.ui.state.uploads import files_in


def saved_run(tab: Tab, summary: Summary) -> Run:
    if (run := store.saved_run(tab.visitor.owner, summary.id)) is None:
        raise InputError(f"{summary.title} has been deleted.")
    return run


def open_saved_run(tab: Tab, summary: Summary) -> None:
    """With the choices that led to it, if they still do. Otherwise it is its own source."""
    run = saved_run(tab, summary)
    if _leads_to(tab, choices_from(summary.choices), run):
        tab.change(reopened, summary.choices, run.request, tuned=run.tuned_with_labels)
    else:
        _open(tab, run, run.dataset.name)
    tab.unsaved = None


def open_run_file(tab: Tab, file: Upload) -> None:
    """It joins the history."""
    run, visitor = read_run(file), tab.visitor
    namesake = store.saved_run(visitor.owner, run.id)
    if namesake and digest(namesake.clustering.membership) != digest(run.clustering.membership):
        run = replace(run, id=digest(run.id, run.clustering.membership))
    elif namesake and (edits := edits_of(run)).steps and edits != edits_of(namesake):
        # Neither the file's edits nor the visitor's own give way.
        run = replace(run, id=digest(run.id, edits))
    _open(tab, run, file.name.removesuffix(EXTENSION))
    tab.unsaved = None
    visitor.saver.save(run, findings_of(run, knowledge_of(run)), tab.choices)


def reopened(choices: Choices, fields: Fields, request: Request, *, tuned: bool) -> Choices:
    """`fields` has the data and the knowledge."""
    then = choices_from(fields)
    changed = replace(changes.with_data(choices, then.data), knowledge=then.knowledge)
    return changes.with_request(changed, request, tuned=tuned)


def _open(tab: Tab, run: Run, name: str) -> None:
    file = tab.visitor.uploads.keep(Upload(name + EXTENSION, run_to_bytes(run)))
    tab.change(changes.with_run, Recipe(file), run)


def _leads_to(tab: Tab, choices: Choices, run: Run) -> bool:
    uploads = tab.visitor.uploads
    files = (*files_in(choices.data), *files_in(choices.knowledge))
    if run.id != run.request.run_id or not all(uploads.renew(file.digest) for file in files):
        return False
    with contextlib.suppress(InputError):
        dataset = tab.visitor.work.at_hand(dataset_task(uploads, choices.data))
        return dataset is not None and dataset.identity == run.dataset.identity
    return False
