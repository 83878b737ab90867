"""The files that a run or a dataset can become, by extension.

Each writer is imported when it is used, so that a TSV file waits for none of their libraries.
"""

import re
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from moduscape.analysis.findings import Findings
from moduscape.core.arrays import row_of_entries
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError
from moduscape.data.edge_sources import edge_table
from moduscape.export.gmt import gmt_bytes
from moduscape.export.tables import TABLE_EXTENSIONS, TEXT_EXTENSIONS, table_bytes
from moduscape.runs.run import Run
from moduscape.runs.runfile import EXTENSION, run_to_bytes
from moduscape.studies.attachments import with_findings

GRAPH_EXTENSIONS = (".graphml", ".cx2")
PICTURE_EXTENSIONS = (".svg", ".pdf", ".png")
FIGURE_EXTENSIONS = (*PICTURE_EXTENSIONS, ".html")
_EXTENSIONS_OF_KIND = {
    "network": (*TABLE_EXTENSIONS, *GRAPH_EXTENSIONS),
    "sets": (*TABLE_EXTENSIONS, ".gmt"),
    "points": TABLE_EXTENSIONS,
}
DATASET_EXTENSIONS = (*TABLE_EXTENSIONS, *GRAPH_EXTENSIONS, ".gmt")
RUN_EXTENSIONS = (*DATASET_EXTENSIONS, *FIGURE_EXTENSIONS, EXTENSION)


def run_bytes(run: Run, findings: Findings, extension: str, **look: Any) -> bytes:
    """look: the options of `draw_clusters`, for the files that hold the figure."""
    if extension in TEXT_EXTENSIONS:
        return table_bytes(findings.membership_table, extension)
    if extension in (*PICTURE_EXTENSIONS, *GRAPH_EXTENSIONS):
        from moduscape.export.drawings import drawing_bytes
        from moduscape.export.graphs import run_graph_bytes
        from moduscape.plots.drawing.figure import draw_clusters

        drawing = draw_clusters(findings, **look)
        if extension in PICTURE_EXTENSIONS:
            return drawing_bytes(drawing.svg, extension)
        return run_graph_bytes(findings, drawing.layout, extension)
    if extension == ".gmt":
        numbers = [f"cluster {number}" for number in range(1, findings.clustering.count + 1)]
        return gmt_bytes(findings.names, numbers, findings.clustering.membership, run.dataset.nodes)
    if extension == ".xlsx":
        from moduscape.export.workbook import workbook_bytes

        return workbook_bytes(run, findings)
    if extension == ".html":
        from moduscape.export.report import report_bytes

        return report_bytes(run, findings, **look)
    if extension == EXTENSION:
        return run_to_bytes(with_findings(run, findings))
    raise InputError(f"A run cannot be saved as {extension}; use {', '.join(RUN_EXTENSIONS)}.")


def dataset_bytes(dataset: Dataset, extension: str) -> bytes:
    if extension not in (suitable := _EXTENSIONS_OF_KIND[dataset.kind]):
        raise InputError(
            f"{dataset.name} holds {dataset.kind} data, which cannot be saved as {extension}; "
            f"use {', '.join(suitable)}."
        )
    if extension in GRAPH_EXTENSIONS:
        from moduscape.export.graphs import dataset_attributes, graph_bytes

        return graph_bytes(dataset, dataset_attributes(dataset), extension)
    if extension == ".gmt" and dataset.sets is not None:
        names = [f"set {number}" for number in range(1, dataset.sets.shape[0] + 1)]
        return gmt_bytes(names, ["na"] * len(names), dataset.sets, dataset.nodes)
    return table_bytes(_dataset_table(dataset), extension)


def file_stem(*parts: str) -> str:
    """A name for a download that is safe in a header and on every file system."""
    words = (re.sub(r"[\W_]+", "-", part)[:40].strip("-") for part in parts)
    return "-".join(filter(None, words)).lower() or "moduscape"


def _dataset_table(dataset: Dataset) -> pd.DataFrame:
    names = np.array(dataset.nodes, object)
    if dataset.sets is not None:
        sets = [f"set {row + 1}" for row in row_of_entries(dataset.sets).tolist()]
        return pd.DataFrame({"set": sets, "member": names[dataset.sets.indices]})
    if dataset.kind == "points":
        features: Any = dataset.features
        table = pd.DataFrame(features.toarray() if sparse.issparse(features) else features)
        table.columns = [f"feature_{column + 1}" for column in table.columns]
        table.insert(0, "name", names)
        return table.assign(label=dataset.labels) if dataset.labels else table
    return edge_table(dataset)
