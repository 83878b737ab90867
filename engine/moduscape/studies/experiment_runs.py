"""The whole network's run that an experiment is tested on, and attaches to."""

from dataclasses import replace

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.stored import StoredExperiment
from moduscape.analysis.knowledge import Knowledge
from moduscape.core.codec import digest
from moduscape.core.context import Context, StageCache, code_version
from moduscape.core.dataset import Dataset
from moduscape.runs.run import Request, Run, execute
from moduscape.studies.attachments import findings_of, finished_run, with_findings, with_words

EXPERIMENT = "experiment"


def named_modules(
    context: Context, dataset: Dataset, kept: StageCache
) -> tuple[Run, tuple[str, ...]]:
    """The default clustering and its names. The tests need no q of the clusters' own."""
    request = Request.of(dataset)
    key = digest("named modules", request.key, dataset.origin, code_version())
    if (found := kept.get(key)) is None:
        run = finished_run(kept, request) or execute(context, request)
        context.progress("Naming the modules")
        names = findings_of(run, Knowledge(dataset)).names
        kept[key] = found = run.claimed_by(request.blind), tuple(names)
    return found[0].claimed_by(request), found[1]


def with_experiment(run: Run, result: ExperimentFindings) -> Run:
    """For saving. What was measured becomes the run's background for enrichment.

    The modules keep their names, though that background might suggest others.
    """
    edits, result = result.modules.edits, result.original
    words, names = result.judged.words, tuple(result.names)
    pairs = zip(words.terms, words.names, names, strict=True)
    terms = tuple(terms if name == kept else () for terms, name, kept in pairs)
    judged = replace(result.judged, stored_words=replace(words, names=names, terms=terms))
    return with_findings(run, judged.with_edits(edits)).attach(
        EXPERIMENT, StoredExperiment.of(result)
    )


def renamed(run: Run) -> Run:
    """Without its stored words, and with today's names in its experiment if it has one."""
    run = with_words(run, None)
    if stored := run.attached(EXPERIMENT, StoredExperiment):
        names = findings_of(run, Knowledge(run.dataset)).original.names
        run = run.attach(EXPERIMENT, replace(stored, names=tuple(names)))
    return run


def experiment_of(run: Run, knowledge: Knowledge) -> ExperimentFindings | None:
    stored = run.attached(EXPERIMENT, StoredExperiment)
    return stored.restored(findings_of(run, knowledge)) if stored else None
