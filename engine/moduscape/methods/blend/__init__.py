"""The default method for networks with features: spread them along the edges, then cluster.

1. Condense the features to principal components. Too few are filled up with noise, which spreading
   turns into the network's own communities.
2. Spread the leading ones by personalised PageRank. A node's position is its direction in the
   result's first components, and k-means on the positions gives the first clusters.
3. Agree: each round sets a node's shares in the clusters by three log-likelihoods, fitted to the
   round before. They are of its features (by a regression on all other nodes, so that it cannot
   vote for itself), of its position, and of its neighbours (a degree-corrected block model).

DBLP was held out until the method was complete; the position's say was then raised from 1/2. Pubmed
has a second k-means solution, five points less accurate, which a little less spreading reaches.
"""

from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.method import Method
from moduscape.core.settings import Settings, setting
from moduscape.methods import caveats


class BlendSettings(Settings):
    clusters: int | None = setting(
        None,
        "Number of clusters (k)",
        "Leave it empty to get the fewest clusters that are well separated.",
        low=1,
        high=1000,
    )
    spread: float = setting(
        0.92,
        "Spread along the edges",
        "How far features travel from node to node. At 0 the edges play no part; near 1, "
        "clusters follow the network's communities.",
        low=0,
        high=1,
        slider=(0.0, 0.3, 0.5, 0.7, 0.8, 0.85, 0.92, 0.96, 1.0),
    )


def run(dataset: Dataset, settings: BlendSettings, context: Context) -> Clustering:
    context.expect_long_work()
    context.progress("Preparing the features", 0.0)
    from moduscape.methods.blend.stages import cluster

    return cluster(dataset, settings, context)


METHOD = Method(
    name="blend",
    title="Blend of edges and features",
    summary="Mixes each node's features with its neighbours', and finds clusters on which the "
    "network and the features agree.",
    citation="Moduscape",
    family="Ours",
    kinds=("network",),
    settings=BlendSettings,
    run=run,
    needs_features=True,
    caveats=(
        caveats.tuned_on(
            caveats.CORA, caveats.CITESEER, caveats.PUBMED, caveats.CORA_ML, caveats.DBLP
        ),
        "The only real networks on which the method has been measured are citation graphs with "
        "words as features.",
        caveats.FOR_BROAD_CLASSES,
    ),
)
