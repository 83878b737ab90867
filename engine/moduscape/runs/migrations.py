"""From the runs of earlier formats to today's."""

from dataclasses import replace

from moduscape.analysis.stored_knowledge import StoredKnowledge
from moduscape.data.known.ontology import ASPECTS
from moduscape.runs.run import KNOWLEDGE, Run

_ASPECTS_OF_FORMAT_1 = {"BP", "MF", "CC"}


def from_format_1(run: Run) -> Run:
    """It kept no words. Where it chose all the bundled aspects, it gets all of today's.

    This leaves a part of format 2 as it is, since a saved run may have both.
    """
    stored = run.attached(KNOWLEDGE, StoredKnowledge)
    is_bundled = stored is not None and not (stored.words or stored.annotations)
    if stored and is_bundled and set(stored.aspects) == _ASPECTS_OF_FORMAT_1:
        run = run.attach(KNOWLEDGE, replace(stored, aspects=tuple(ASPECTS)))
    return replace(run, lost_its_names=True)
