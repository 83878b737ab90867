"""A run as one Excel workbook."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from moduscape.analysis.fates import hit_fates
from moduscape.analysis.findings import Findings
from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.core.arrays import joined_rows
from moduscape.export.methods_text import methods_paragraph
from moduscape.export.record import method_caveats, run_record, score_tables
from moduscape.export.sheets import sheets_bytes
from moduscape.runs.run import Run

# Past this many rows, terms that repeat a better one only get in a reader's way.
MOST_TERMS = 10_000
_TERM_COLUMNS = [
    "cluster", "cluster_name", "term", "name", "aspect", "hits", "cluster_size", "term_size",
    "background", "fold", "p", "q", "neg_log10_p", "neg_log10_q", "folded_under", "genes",
]  # fmt: skip
TERMS_GUIDE = (
    "hits of the cluster_size members have the term, as do term_size of the "
    "background. folded_under names a better term with much the same genes. Excel holds no number "
    "under 1E-307, so sort by neg_log10_p, which stays exact."
)
_GUIDE = {
    "Clusters": "A row for each cluster, largest first. density: the share of its pairs that are "
    "linked. q: how often chance gives a cluster this good. A value is its members' mean. "
    "parent: the smallest larger cluster that holds all its members.",
    "Members": "A row for each membership, so a node in two clusters has two. "
    "A node in none has a row with no cluster.",
    "Enrichment": TERMS_GUIDE,
    "Hits": "What became of every name in the list, in the order given.",
    "Scores": "Against the true classes, or against known complexes beside shuffled clusters.",
}


def workbook_bytes(run: Run, findings: Findings) -> bytes:
    return sheets_bytes(workbook_tables(run, findings), prose="Settings")


def workbook_tables(run: Run, findings: Findings) -> dict[str, pd.DataFrame]:
    tables = {"Clusters": _clusters(findings), "Members": _members(findings)}
    left_out: list[str] = []
    if findings.enrichment:
        tables["Enrichment"], left_out = term_rows(findings.enrichment, findings.names)
    if run.dataset.hits:
        tables["Hits"] = hit_fates(run.dataset, findings.clustering)
    if scores := score_tables(findings):
        tables["Scores"] = pd.concat(scores)
        if caveats := method_caveats(run):
            tables["Scores"]["caveat"] = " ".join(caveats)
    guide = [("Sheets", title, _GUIDE[title]) for title in tables]
    rows = [
        ("Methods", "Paragraph", methods_paragraph(run, findings)),
        *guide,
        *(("Sheets", "Left out", note) for note in left_out),
        *run_record(run, findings),
    ]
    tables["Settings"] = pd.DataFrame(rows, columns=["section", "item", "value"], dtype=object)
    return tables


def _clusters(findings: Findings) -> pd.DataFrame:
    symbols = findings.node_table["symbol"].to_numpy(object)
    members = joined_rows(findings.clustering.membership, symbols, ", ")
    return findings.cluster_table.assign(members=members)


def _members(findings: Findings) -> pd.DataFrame:
    table = findings.membership_table.copy()
    table.insert(2, "cluster_name", _names_of(table["cluster"].fillna(0), findings.names))
    about = findings.node_table.set_index("node").loc[table["node"]]
    for title in about.columns.difference(table.columns, sort=False):
        if (about[title] != "").any():
            table[title] = about[title].to_numpy()
    return table


def term_rows(enrichment: Enrichment, names: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """The rows to show, and a note if that is not all of them."""
    table, notes = enrichment.table, []
    if len(table) > MOST_TERMS:
        best = table[table["folded_under"] == ""]
        notes.append(
            f"Enrichment lists {len(best):,} of {len(table):,} significant terms; the others "
            "repeat a better one. For all of them, save Terms on the Export page or run "
            "`moduscape enrich`."
        )
        table = best
    return table.assign(cluster_name=_names_of(table["cluster"], names))[_TERM_COLUMNS], notes


def _names_of(numbers: pd.Series, names: Sequence[str]) -> pd.Series:
    """Clusters count from 1, and 0 is none."""
    return pd.Series(np.array(["", *names], object)[numbers.to_numpy(int)], numbers.index)
