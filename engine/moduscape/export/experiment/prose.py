"""What was done with an experiment: a paragraph for a paper, and the full record."""

from collections.abc import Iterator
from typing import Any

from moduscape.analysis.experiment import sentences
from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.folding import SHARED
from moduscape.analysis.experiment.statistics import (
    CHANGED_P,
    CORRELATION,
    FEWEST_HITS,
    FEWEST_MEMBERS,
)
from moduscape.core.words import counted
from moduscape.export import methods_text, record
from moduscape.runs.run import Run


def experiment_paragraph(run: Run, result: ExperimentFindings) -> str:
    """Plain text that says only what was done here."""
    is_measured = result.knowledge.background == result.readings.background
    return methods_text.paragraph(
        methods_text.data_sentences(run.dataset),
        methods_text.clustering_sentences(run),
        _table(result),
        _tests(result),
        methods_text.enrichment_sentences(
            result.enrichment, result.knowledge, is_measured=is_measured
        ),
        methods_text.edit_sentences(
            result.modules.edits,
            "Merged modules were tested anew; as they were chosen after the results, their q is "
            "optimistic.",
        ),
    )


def experiment_record(run: Run, result: ExperimentFindings) -> list[record.Fact]:
    return record.facts_of(
        {
            "Experiment": _facts(result),
            "Network": record.data_facts(run.dataset),
            "Method": record.method_facts(run),
            "Terms": record.enrichment_facts(result.enrichment, result.knowledge),
            "Versions": iter(run.versions.items()),
        }
    )


def _facts(result: ExperimentFindings) -> Iterator[tuple[str, Any]]:
    origin = result.experiment.origin
    yield from {"Source": origin.source, "Format": origin.format, "Credit": origin.credit}.items()
    yield from record.reading_facts(origin)
    yield "Test", result.caption
    yield "Caveat", result.caveat
    yield "Edited by hand", result.modules.edits.in_words


def _table(result: ExperimentFindings) -> Iterator[str]:
    experiment = result.experiment
    comparisons = counted(len(experiment.comparisons), sentences.NOUNS[experiment.design])
    source = f" ({experiment.origin.source})" if experiment.origin.source else ""
    yield (
        "These clusters (modules) were fixed without regard to the experiment"
        f"{source}, which had {comparisons}. {result.coverage} Several names of one protein "
        "counted once."
    )
    yield from methods_text.orthology_sentences(experiment.proteins)
    if cutoffs := experiment.origin.options.get("cutoffs"):
        only = ", which only marks them" * (experiment.test == "ranks")
        yield f"Hits had to meet {record.as_text(cutoffs)}{only}."
    if result.readings.is_bait.any():
        yield "Each bait was left out of its own comparison."


def _tests(result: ExperimentFindings) -> Iterator[str]:
    experiment, background = result.experiment, sentences.background(result.readings)
    if experiment.test == "ranks":
        measure = f"their {experiment.stand_in or 'log ratio'}"
        measure = measure if experiment.p is None else f"{measure} times −log p"
        yield (
            f"In each comparison, {background} were ranked by {measure}, "
            "and the ranks were turned into normal scores. The sum of each module's scores was "
            "compared with that of as many proteins drawn without replacement, by a two-sided "
            "z-test that needs no cut-off. Its variance allowed for a correlation of "
            f"{CORRELATION} between members."
        )
    else:
        apart = ", apart for those that rose and those that fell" * result.readings.is_directed
        yield (
            f"Each module with at least {FEWEST_HITS} hits of a comparison was tested for their "
            f"excess by a one-sided hypergeometric test{apart}, with {background} as background."
        )
    yield (
        f"P-values were adjusted over all {counted(result.tests.count, 'test')} of modules with at "
        f"least {FEWEST_MEMBERS[experiment.test]} members in the background "
        "(Benjamini and Hochberg 1995)."
    )
    if experiment.test == "ranks" and experiment.p is not None and len(experiment.p) > 1:
        yield (
            "In this, the comparisons were weighted half evenly and half by their share of "
            f"proteins with p ≤ {CHANGED_P}."
        )
    yield (
        f"Among modules with q ≤ {result.max_q:g}, each was folded under a better one of the same "
        f"comparison and direction if they shared at least {SHARED:.0%} of the smaller set of "
        f"hits, which left {counted(len(result.table), 'finding')}."
    )
    yield result.caveat
