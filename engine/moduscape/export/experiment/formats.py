"""The files that an experiment's findings can become, by extension.

Each writer is imported when it is used, so that a TSV file waits for none of their libraries.
"""

from typing import Any

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.core.errors import InputError
from moduscape.export.formats import FIGURE_EXTENSIONS, GRAPH_EXTENSIONS, PICTURE_EXTENSIONS
from moduscape.export.tables import TABLE_EXTENSIONS, TEXT_EXTENSIONS, table_bytes
from moduscape.runs.run import Run
from moduscape.runs.runfile import EXTENSION, run_to_bytes
from moduscape.studies.experiment_runs import with_experiment

EXPERIMENT_EXTENSIONS = (*TABLE_EXTENSIONS, *FIGURE_EXTENSIONS, *GRAPH_EXTENSIONS, EXTENSION)


def experiment_bytes(run: Run, result: ExperimentFindings, extension: str, **look: Any) -> bytes:
    """`run` is the whole network's. look: the options of `draw_experiment`."""
    if extension in TEXT_EXTENSIONS:
        return table_bytes(result.table, extension)
    if extension == ".xlsx":
        from moduscape.export.experiment.workbook import workbook_bytes

        return workbook_bytes(run, result)
    if extension == ".html":
        from moduscape.export.experiment.report import report_bytes

        return report_bytes(run, result, **look)
    if extension in (*PICTURE_EXTENSIONS, *GRAPH_EXTENSIONS):
        from moduscape.export.drawings import drawing_bytes
        from moduscape.export.experiment.network import network_bytes
        from moduscape.plots.drawing.figure import draw_experiment

        drawing = draw_experiment(result, **look)
        if extension in PICTURE_EXTENSIONS:
            return drawing_bytes(drawing.svg, extension)
        return network_bytes(result, drawing.layout, extension)
    if extension == EXTENSION:
        return run_to_bytes(with_experiment(run, result))
    known = ", ".join(EXPERIMENT_EXTENSIONS)
    raise InputError(f"Findings cannot be saved as {extension}; use {known}.")
