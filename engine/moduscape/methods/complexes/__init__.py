"""The default method for networks: complexes that may nest or overlap, from shared partners."""

from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.method import Method
from moduscape.core.settings import Settings, setting, steps
from moduscape.methods import caveats


class ComplexesSettings(Settings):
    granularity: float = setting(
        0.0,
        "Coarser or finer",
        "Below 0, clusters grow into larger, looser assemblies and take in more proteins. "
        "Above 0, they shrink or split into their densest cores.",
        low=-3,
        high=3,
        slider=steps(-3, 3, 0.5),
        live=True,
    )


def run(dataset: Dataset, settings: ComplexesSettings, context: Context) -> Clustering:
    from moduscape.methods.complexes.candidates import find_candidates
    from moduscape.methods.complexes.selection import select

    candidates = context.stage(find_candidates, dataset)
    return context.stage(select, candidates, granularity=settings.granularity).value


def _on_other_organisms(dataset: Dataset) -> str:
    is_other = dataset.origin.organism not in ("", "human", "yeast")
    return "The method has been measured only on yeast and human networks." if is_other else ""


METHOD = Method(
    name="complexes",
    title="Complexes",
    summary="Finds tight groups of proteins that share partners. They may nest or overlap, "
    "and background proteins stay unassigned.",
    citation="Moduscape",
    family="Ours",
    kinds=("network",),
    settings=ComplexesSettings,
    run=run,
    reruns=True,
    caveats=(
        caveats.tuned_on(
            caveats.COLLINS,
            caveats.KROGAN,
            caveats.DIP,
            caveats.BIOGRID,
            caveats.HUMAN_STRING,
            caveats.HUMAN,
            caveats.STRING_IN_CORUM,
            caveats.HURI,
        ),
        _on_other_organisms,
    ),
)
