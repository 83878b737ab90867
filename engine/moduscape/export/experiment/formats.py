"""The files that an experiment's findings can become, by extension.

Each writer is imported when it is used, so that a TSV file waits for none of their libraries.
"""

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.core.errors import InputError
from moduscape.export.formats import GRAPH_EXTENSIONS
from moduscape.export.tables import TABLE_EXTENSIONS, TEXT_EXTENSIONS, table_bytes
from moduscape.runs.run import Run
from moduscape.runs.runfile import EXTENSION, run_to_bytes
from moduscape.studies.experiment_runs import with_experiment

EXPERIMENT_EXTENSIONS = (*TABLE_EXTENSIONS, ".html", ".svg", *GRAPH_EXTENSIONS, EXTENSION)


def experiment_bytes(run: Run, result: ExperimentFindings, extension: str) -> bytes:
    """`run` is the whole network's."""
    if extension in TEXT_EXTENSIONS:
        return table_bytes(result.table, extension)
    if extension == ".xlsx":
        from moduscape.export.experiment.workbook import workbook_bytes

        return workbook_bytes(run, result)
    if extension == ".html":
        from moduscape.export.experiment.report import report_bytes

        return report_bytes(run, result)
    if extension == ".svg":
        from moduscape.export.experiment.dot_plot import dot_plot

        return dot_plot(result).encode()
    if extension in GRAPH_EXTENSIONS:
        from moduscape.export.experiment.network import network_bytes

        return network_bytes(result, extension)
    if extension == EXTENSION:
        return run_to_bytes(with_experiment(run, result))
    known = ", ".join(EXPERIMENT_EXTENSIONS)
    raise InputError(f"Findings cannot be saved as {extension}; use {known}.")
