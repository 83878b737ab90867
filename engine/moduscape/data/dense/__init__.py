"""Networks with a weight for a large share of all pairs, as co-expression and co-elution give.

1. `fitting` describes the noise. If close partners agree even about nodes that are close to
   neither, the weights are correlations. Otherwise each is ranked among its two nodes' weights.
2. `groups` grows a group from each node, toward the most `evidence`. Edges inside groups are kept.
3. `ties` gives methods all pairs of a group alike, and more strongly the parts that stand out.

A cluster's q is its bound over the number of clusters that are as good, at its lowest.
"""

import numpy as np

from moduscape.core.arrays import row_sizes
from moduscape.core.dataset import Dataset

# Fewer nodes have no background to stand out from: they may all be one complex.
_FEWEST_NODES = 100
# What the typical node has at least, in partners and as a share of all nodes.
_FEWEST_PARTNERS, _LEAST_SHARE = 15, 0.05


def thinned_if_dense(dataset: Dataset) -> Dataset:
    if dataset.kind != "network" or dataset.size < _FEWEST_NODES:
        return dataset
    weights, partners = dataset.network.data, np.median(row_sizes(dataset.network))
    if partners < max(_FEWEST_PARTNERS, _LEAST_SHARE * dataset.size) or np.ptp(weights) == 0:
        return dataset
    from moduscape.data.dense.thinning import thinned

    return thinned(dataset)
