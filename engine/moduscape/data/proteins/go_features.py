"""GO terms as the features of a protein network."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from moduscape.core.arrays import canonical, row_sizes
from moduscape.core.dataset import Dataset
from moduscape.core.errors import InputError
from moduscape.data.datasets import with_origin
from moduscape.data.known.annotations import bundled_annotations
from moduscape.data.known.ontology import PATHWAYS
from moduscape.data.names.genes import BUNDLED_ORGANISMS
from moduscape.data.proteins.matching import organism_of

# A term of one protein links it to no other, and a very broad one tells few apart.
_SMALLEST_TERM, _LARGEST_TERM = 2, 500


def with_go_features(network: Dataset) -> Dataset:
    """A column for each bundled term, with ones for the proteins that have it or a descendant."""
    if network.has_go_features:
        return network
    if network.kind != "network" or network.features is not None:
        raise InputError(f"GO features go with a network that has none yet, unlike {network.name}.")
    organism = organism_of(network)
    if organism is None or organism not in BUNDLED_ORGANISMS:
        known = ", ".join(bundled.name for bundled in BUNDLED_ORGANISMS)
        raise InputError(f"GO features need the proteins of one of these organisms: {known}.")
    annotations = bundled_annotations(organism)
    genes = annotations.genes.positions(network.nodes)
    [nodes] = np.nonzero(genes >= 0)
    shape = (len(annotations.genes), network.size)
    terms = annotations.matrix[annotations.aspects != PATHWAYS] @ sparse.csr_array(
        (np.ones(len(nodes)), (genes[nodes], nodes)), shape
    )
    sizes = row_sizes(terms)
    [kept] = np.nonzero((sizes >= _SMALLEST_TERM) & (sizes <= _LARGEST_TERM))
    if not len(kept):
        raise InputError(f"No two proteins of {network.name} share a GO term.")
    features = canonical(terms[kept].T).astype(np.float32)
    note = (
        f"The features are the {len(kept):,} GO terms that {_SMALLEST_TERM} to {_LARGEST_TERM} of "
        f"these proteins share ({annotations.release}). "
        f"Proteins with none: {np.sum(row_sizes(features) == 0):,}."
    )
    origin = replace(network.origin, go_features=True)
    return with_origin(replace(network, features=features, origin=origin), notes=[note])
