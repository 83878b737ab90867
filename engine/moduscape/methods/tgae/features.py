"""The features as the encoder reads them, and as the feature decoder has to rebuild them."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from moduscape.analysis.grouping.partitions import unit_rows
from moduscape.core.arrays import Array, row_sizes
from moduscape.core.context import Context
from moduscape.methods.blend.features import centred
from moduscape.methods.blend.spreading import even_rows, one_step, page_rank
from moduscape.methods.learning.graph import Graph

# Most of the way to equal variances: the decoder then has to learn from the edges what matters.
_EVENING = 0.75
_COMPONENTS = 192
_STEPS = 15


def with_condensed_features(
    context: Context, graph: Graph, components: Array, spread: float
) -> Graph:
    """Gives the graph a target: its principal components, mixed along the edges."""
    links = (graph.links - sparse.eye_array(len(graph.nodes))).astype(np.float32)
    own = even_rows(components[graph.nodes, :_COMPONENTS], _EVENING, context.random())
    # Few features are filled up with noise, which only edges can give a meaning.
    own[row_sizes(links) == 0, components.shape[1] :] = 0
    own = unit_rows(own)
    spread_out = page_rank(
        one_step(links),
        own,
        spread,
        _STEPS,
        lambda done: context.progress("Spreading the features"),
    )
    features = centred(own)
    return replace(graph, features=features / (features.std() or 1), target=unit_rows(spread_out))
