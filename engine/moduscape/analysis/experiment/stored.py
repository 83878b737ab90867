"""An experiment in the form that a run file keeps."""

from dataclasses import dataclass
from typing import Self

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.findings import Findings
from moduscape.core.codec import storable
from moduscape.core.experiment import Experiment


@storable
@dataclass(frozen=True, eq=False)
class StoredExperiment:
    """names: the modules', from the whole network. They hold whatever background is chosen."""

    experiment: Experiment
    max_q: float
    names: tuple[str, ...]

    @classmethod
    def of(cls, result: ExperimentFindings) -> Self:
        return cls(result.experiment, result.max_q, tuple(result.original.names))

    def restored(self, modules: Findings) -> ExperimentFindings:
        return ExperimentFindings(self.experiment, modules, self.max_q, self.names)
