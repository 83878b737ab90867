"""An experiment's findings as one Excel workbook."""

import numpy as np
import pandas as pd

from moduscape.analysis.experiment.fates import FATES, MOST_PARTNERS
from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.core.arrays import row_of_entries
from moduscape.export.experiment.prose import experiment_paragraph, experiment_record
from moduscape.export.sheets import sheets_bytes
from moduscape.export.workbook import TERMS_GUIDE, term_rows
from moduscape.runs.run import Run

_GUIDE = {
    "Findings": "A row for each module that a comparison points to. size: its members in the "
    "background. hits, genes: those that are hits or, when tested by ranks, that move its way.",
    "Comparisons": "For each one: its background, its hits in the network, and its findings.",
    "Folded": "Significant modules that repeat a better finding, whose cluster is folded_under.",
    "Members": "Each finding's members, with their state and numbers in its comparison.",
    "Ratios": "The same members' log2 ratios, or what stands in for them, in every comparison.",
    "Enrichment": TERMS_GUIDE,
    "Hits": "What became of every hit. partners counts its partners among the comparison's hits, "
    f"and best_partners names up to {MOST_PARTNERS}, the strongest first.",
}


def workbook_bytes(run: Run, result: ExperimentFindings) -> bytes:
    tables = {
        "Findings": result.table,
        "Comparisons": result.comparisons,
        "Folded": result.folded,
        "Members": result.member_table,
    }
    left_out: list[str] = []
    if result.experiment.ratios is not None:
        tables["Ratios"] = _ratios(result)
    if result.enrichment:
        tables["Enrichment"], left_out = term_rows(result.enrichment, result.names)
    tables["Hits"] = result.fates
    rows = [
        ("Result", "Headline", f"{result.headline}. {result.explanation}".strip()),
        ("Methods", "Paragraph", experiment_paragraph(run, result)),
        *(("Sheets", title, _GUIDE[title]) for title in tables),
        *(("Sheets", "Left out", note) for note in left_out),
        *(("Fates", fate, meaning) for fate, meaning in FATES.items()),
        *experiment_record(run, result),
    ]
    tables["Settings"] = pd.DataFrame(rows, columns=["section", "item", "value"], dtype=object)
    return sheets_bytes(tables, prose="Settings")


def _ratios(result: ExperimentFindings) -> pd.DataFrame:
    assert result.readings.ratios is not None
    found = np.array(result.found, int)
    membership = result.modules.clustering.membership[found]
    clusters, nodes = found[row_of_entries(membership)], membership.indices
    names = [result.names[cluster] for cluster in clusters]
    about = pd.DataFrame({"cluster": clusters + 1, "name": names, "symbol": result.symbols[nodes]})
    ratios = result.readings.ratios[:, nodes].T
    return pd.concat([about, pd.DataFrame(ratios, columns=result.experiment.comparisons)], axis=1)
