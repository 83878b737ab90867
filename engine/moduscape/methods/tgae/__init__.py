"""TGAE: a graph attention autoencoder whose clusters a Transformer stage then sharpens."""

from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.method import Method
from moduscape.methods import caveats
from moduscape.methods.learning import expect_torch
from moduscape.methods.tgae.settings import TgaeSettings


def run(dataset: Dataset, settings: TgaeSettings, context: Context) -> Clustering:
    expect_torch(context)
    from moduscape.methods.tgae.stages import cluster

    return cluster(dataset, settings, context)


METHOD = Method(
    name="tgae",
    title="Graph autoencoder (TGAE)",
    summary="Learns a position for each node from its edges and features, and clusters those.",
    citation="Weng et al., Attribute graph clustering via transformer and graph attention "
    "autoencoder, Intelligent Data Analysis, doi:10.3233/IDA-230647",
    family="Papers",
    kinds=("network",),
    settings=TgaeSettings,
    run=run,
    trains=True,
    caveats=(
        "This is Moduscape's own version of the method: its defaults depart from the paper's, "
        "most of all by a second decoder for the features.",
        caveats.tuned_on(
            caveats.CORA,
            caveats.CITESEER,
            caveats.PUBMED,
            caveats.COLLINS,
            caveats.KROGAN,
            caveats.DIP,
        ),
        caveats.without_own_features(
            "On the protein networks measured, training added little or nothing: the untrained "
            "model found complexes about as well, and the method Complexes found them better."
        ),
    ),
)
