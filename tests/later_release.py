"""A small network of real genes, and a later Moduscape that has other words for it."""

from dataclasses import replace

from moduscape.analysis import findings, knowledge
from moduscape.analysis.terms.naming import Naming
from tests.builders import clique, network

GROUPS = [
    [f"PSMA{number}" for number in range(1, 8)],
    [f"MCM{number}" for number in range(2, 8)],
    ["ACTR2", "ACTR3", "ARPC2", "ARPC3", "ARPC4"],
]
GENES = network([pair for group in GROUPS for pair in clique(group)])
LATER = "Later"


def upgrade(monkeypatch):
    """To other annotations, known complexes and rules for names, which all begin with LATER."""
    annotations, reference_for = knowledge.bundled_annotations, knowledge.reference_for
    name_clusters = findings.name_clusters

    def later_annotations(organism):
        now = annotations(organism)
        return replace(now, ids=LATER + now.ids, names=LATER + now.names, release=LATER)

    def later_reference(*arguments):
        now = reference_for(*arguments)
        return replace(now, title=LATER, names=tuple(LATER + name for name in now.names))

    def later_names(*arguments):
        now = name_clusters(*arguments)
        return Naming([f"{LATER} {name}" for name in now.names], now.terms)

    monkeypatch.setattr(knowledge, "bundled_annotations", later_annotations)
    monkeypatch.setattr(knowledge, "reference_for", later_reference)
    monkeypatch.setattr(findings, "name_clusters", later_names)


def words(found):
    """All that a reader of these findings is told."""
    enrichment = found.enrichment
    tables = found.cluster_table, enrichment.table
    return [*(table.to_csv() for table in tables), found.naming, enrichment.caption]


def is_renamed(found):
    return all(name.startswith(LATER) for name in found.names)
