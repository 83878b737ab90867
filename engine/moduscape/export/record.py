"""Everything that decided a run, and its scores, as rows for the workbook and the report."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.core.dataset import Dataset, Origin
from moduscape.core.words import well_formed
from moduscape.methods.registry import all_methods
from moduscape.runs.run import TUNED_WITH_LABELS, Run
from moduscape.studies.attachments import naming_note

_Facts = Iterator[tuple[str, Any]]


class Fact(NamedTuple):
    section: str
    item: str
    value: str


def run_record(run: Run, findings: Findings) -> list[Fact]:
    return facts_of(
        {
            "Data": data_facts(run.dataset),
            "Method": method_facts(run),
            "Evidence": _evidence(run, findings),
            "Versions": iter(run.versions.items()),
        }
    )


def facts_of(sections: dict[str, _Facts]) -> list[Fact]:
    return [
        Fact(section, item, as_text(value))
        for section, facts in sections.items()
        for item, value in facts
        if value != ""
    ]


def score_tables(findings: Findings) -> list[pd.DataFrame]:
    tables = []
    if findings.class_scores:
        tables.append(pd.DataFrame([{"scored": "against the classes", **findings.class_scores}]))
    if findings.reference_scores is not None:
        tables.append(findings.reference_scores)
    return tables


def method_caveats(run: Run) -> tuple[str, ...]:
    """All that a reader of this run's scores should know."""
    return run.request.caveats + (TUNED_WITH_LABELS,) * run.tuned_with_labels


def settings_used(run: Run) -> dict[str, Any]:
    """Without those that have no effect on this kind of data."""
    controls = all_methods()[run.request.method].settings.controls()
    return {
        name: value
        for name, value in run.request.settings.items()
        if name not in controls or controls[name].applies(run.dataset)
    }


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    if isinstance(value, float):
        return f"{value:.12g}"
    return "automatic" if value is None else well_formed(str(value))


def data_facts(dataset: Dataset) -> _Facts:
    origin = dataset.origin
    yield from {"Name": dataset.name, "Source": origin.source, "Format": origin.format}.items()
    yield "Credit", origin.credit
    yield "Nodes", f"{dataset.size:,}"
    if dataset.kind == "network":
        yield "Edges", f"{dataset.edge_count:,}"
    if dataset.sets is not None:
        yield "Sets", f"{dataset.sets.shape[0]:,}"
    if dataset.features is not None:
        yield "Features", f"{dataset.features.shape[1]:,}"
    yield from reading_facts(origin)


def reading_facts(origin: Origin) -> _Facts:
    yield from ((f"Option {name}", value) for name, value in origin.options.items())
    for dropped in origin.dropped:
        examples = f" ({'; '.join(dropped.examples)})" if dropped.examples else ""
        yield "Left out", f"{dropped.count:,}: {dropped.reason}{examples}"
    yield from (("Note", note) for note in origin.notes)


def method_facts(run: Run) -> _Facts:
    method = all_methods()[run.request.method]
    yield "Method", f"{method.title} ({method.name})"
    yield "Citation", method.citation
    yield from settings_used(run).items()
    yield from (("Caveat", caveat) for caveat in method_caveats(run))
    yield "Seed", run.request.seed
    yield "Device", run.clustering.device
    yield "Run on", run.created
    yield from (("Note", note) for note in run.clustering.notes)


def _evidence(run: Run, findings: Findings) -> _Facts:
    if significance := findings.significance:
        yield "Clusters' q", significance.source
    if findings.stability:
        yield "Stability", f"{findings.stability.repeats} reruns without a tenth of the edges"
    yield "Names", naming_note(run, findings)
    yield "Edited by hand", findings.edits.in_words
    if findings.reference:
        yield "Known complexes", findings.reference.title
    yield from enrichment_facts(findings.enrichment, findings.knowledge)


def enrichment_facts(enrichment: Enrichment | None, knowledge: Knowledge) -> _Facts:
    if enrichment:
        organism = knowledge.organism
        yield "Organism", organism.latin if organism else ""
        yield "Annotations", enrichment.release
        yield "Their credit", enrichment.annotations.credit
        if enrichment.annotations.aspects.any():
            yield "Aspects", tuple(knowledge.aspects)
        yield "Background", enrichment.caption
        yield "Caveat", knowledge.circularity
