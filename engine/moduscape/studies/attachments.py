"""What attaches to a run: q, stability and maps. Jobs, commands and Python all call these."""

from dataclasses import replace
from typing import Any

from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.maps.projections import Technique, map_stage
from moduscape.analysis.stored_knowledge import StoredKnowledge
from moduscape.analysis.words import Words
from moduscape.core.codec import digest
from moduscape.core.context import Context, Stage, StageCache, code_version
from moduscape.core.details import Embedding, NodeMap
from moduscape.core.edits import Edits
from moduscape.core.evidence import Significance, Stability
from moduscape.core.libraries import libraries_explained
from moduscape.data.bundled import read_prepared
from moduscape.methods.registry import all_methods
from moduscape.runs.run import KNOWLEDGE, Request, Run, execute, now
from moduscape.studies.chance import significance
from moduscape.studies.stability import stability

SIGNIFICANCE, STABILITY, EDITS = "significance", "stability", "edits"


def run_with_q(context: Context, request: Request) -> Run:
    run = execute(context, request)
    if request.dataset.kind != "network":
        return run
    reruns = all_methods()[request.method].reruns
    return run.attach(SIGNIFICANCE, significance(*_study(context, run), reruns=reruns))


def shared_run(context: Context, request: Request, seconds: float = 0) -> Run:
    """For a blind request. Anyone who brings the same data and settings gets this run at once.

    seconds: what it took in a sweep, whose stages this run now finds in the cache.
    """
    run = finished_run(context.cache, request) or run_with_q(context, request)
    run = replace(run, seconds=max(run.seconds, seconds))
    context.cache[_finished_key(request)] = run
    return run


def finished_run(cache: StageCache, request: Request) -> Run | None:
    return cache.get(_finished_key(request)) or _prepared_run(request)


def _prepared_run(request: Request) -> Run | None:
    if (ready := read_prepared("run", request.key)) is None:
        return None
    clustering, seconds, versions, attached = ready
    return Run(request.run_id, request, clustering, seconds, now(), versions, attached)


def _finished_key(request: Request) -> str:
    return digest("finished", request.key, code_version())


def knowledge_of(run: Run) -> Knowledge:
    stored = run.attached(KNOWLEDGE, StoredKnowledge)
    return stored.knowledge_for(run.dataset) if stored else Knowledge(run.dataset)


def with_findings(run: Run, findings: Findings) -> Run:
    """For saving, so that it shows the same names and scores wherever and whenever it opens."""
    run = run.attach(KNOWLEDGE, StoredKnowledge.of(findings.knowledge, findings.words))
    return run if edits_of(run) == findings.edits else run.attach(EDITS, findings.edits)


def edits_of(run: Run) -> Edits:
    return run.attached(EDITS, Edits) or Edits()


def words_of(run: Run) -> Words | None:
    stored = run.attached(KNOWLEDGE, StoredKnowledge)
    return stored.words if stored else None


def with_words(run: Run, words: Words | None) -> Run:
    """For a stored run. Without words, it is named afresh."""
    stored = run.attached(KNOWLEDGE, StoredKnowledge)
    return run.attach(KNOWLEDGE, replace(stored, words=words)) if stored else run


def findings_of(run: Run, knowledge: Knowledge) -> Findings:
    """A run's stored words prevail, so drop them to judge it by other knowledge than its own."""
    evidence = run.attached(SIGNIFICANCE, Significance), run.attached(STABILITY, Stability)
    findings = Findings(run.dataset, run.clustering, knowledge, *evidence, words_of(run))
    return findings.with_edits(edits_of(run))


def naming_note(run: Run, findings: Findings) -> str:
    """Says so if the names may not be those that the run first had, or would get today."""
    words, knowledge = findings.stored_words, findings.knowledge
    if run.lost_its_names and (enrichment := findings.enrichment):
        source = "today's annotations"
        if words:
            source = "the annotations that it was saved with later"
        elif knowledge.chosen_annotations:
            source = "today's rules and the chosen annotations"
        return (
            "This run was first saved by an earlier Moduscape, which kept no names. Its names and "
            f"terms come from {source} ({enrichment.release}), and may differ from those it had."
        )
    if words and _are_old(words, knowledge):
        source = words.release or "no annotations"
        return f"This run keeps the names and terms that it was saved with, from {source}."
    return ""


def _are_old(words: Words, knowledge: Knowledge) -> bool:
    """Whether other annotations or other code than today's gave them."""
    today = knowledge.annotations
    return today is not None and (words.code, words.release) != (code_version(), today.release)


def has_old_words(run: Run) -> bool:
    words = words_of(run)
    return words is not None and _are_old(words, knowledge_of(run))


def significance_by_reruns(context: Context, run: Run) -> Significance:
    return significance(*_study(context, run), reruns=True)


def stability_of(context: Context, run: Run) -> Stability:
    return stability(*_study(context, run))


def planned_map(context: Context, run: Run, technique: Technique) -> Stage[NodeMap]:
    """Of the method's embedding if it has one, else of the data."""
    embedding = run.clustering.detail(Embedding)
    vectors = embedding.vectors if embedding else None
    return map_stage(run.request.apply_to(context), technique, run.dataset, vectors)


@libraries_explained("The map")
def map_of(context: Context, run: Run, technique: Technique) -> NodeMap:
    return run.attached(technique, NodeMap) or planned_map(context, run, technique).value


def _study(context: Context, run: Run) -> tuple[Any, Any, Any, Any, Any]:
    request, method = run.request, all_methods()[run.request.method]
    settings = method.settings.checked(request.settings)
    return run.dataset.blind, method, settings, run.clustering, request.apply_to(context)
