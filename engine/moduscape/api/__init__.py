"""The public functions and their results. The commands are thin wrappers around these."""

from moduscape.api.clustering import Result, cluster, open_run
from moduscape.api.enrich_and_score import Terms, enrich, score
from moduscape.api.experiment_result import ExperimentResult
from moduscape.api.experiments import hits
from moduscape.api.loading import load
from moduscape.api.sweeping import Sweep, reproduce, sweep

__all__ = [
    "ExperimentResult",
    "Result",
    "Sweep",
    "Terms",
    "cluster",
    "enrich",
    "hits",
    "load",
    "open_run",
    "reproduce",
    "score",
    "sweep",
]
