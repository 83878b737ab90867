"""HDHPA: frequent itemsets become hyperedges, whose dense parts merge into clusters.

The paper's ARI of 0.834 with an FM of 0.706 is no target. If t pairs share a cluster and a class,
a a cluster and b a class, and chance gives t = e, then a positive ARI is
(t − e) / ((a + b)/2 − e) ≤ t / ((a + b)/2) ≤ t / √(ab), which is FM.
"""

from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.method import Method
from moduscape.methods import caveats
from moduscape.methods.hdhpa.settings import HdhpaSettings

OUR_READING = (
    "This is Moduscape's reading of a paper that leaves several steps open, and it departs from "
    "the paper in others."
)


def _run(dataset: Dataset, settings: HdhpaSettings, context: Context) -> Clustering:
    from moduscape.methods.hdhpa.pipeline import hdhpa

    return hdhpa(dataset, settings, context)


_CAVEAT_OF_KIND = {
    "sets": "The only real sets on which the method has been measured also shaped its defaults.",
    "points": "It tends to cut a long or diffuse class of points into several clusters.",
}


METHOD = Method(
    name="hdhpa",
    title="Hypergraph clustering (HDHPA)",
    summary="Finds small groups that keep occurring together, and merges their dense parts.",
    citation="Chen, Hu, Wang and Bai 2023, Applied Sciences 13:10577",
    family="Papers",
    kinds=("network", "points", "sets"),
    settings=HdhpaSettings,
    run=_run,
    reruns=True,
    caveats=(
        OUR_READING,
        caveats.tuned_on(caveats.MNIST, caveats.COLLINS, caveats.KROGAN, caveats.GAVIN),
        lambda dataset: _CAVEAT_OF_KIND.get(dataset.kind, ""),
    ),
)
