"""Where to draw clusters as discs, and the nodes of a small network."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from moduscape.analysis.grouping.communities import modular_groups
from moduscape.analysis.maps.geometry import reduce_stress, sunflower
from moduscape.core.arrays import Array, Matrix, Sparse, canonical, row_sizes
from moduscape.core.clustering import Clustering

_GAP = 0.25
_MOST_DISCS = 4000
# Nested discs keep within this share of their parent's radius, which leaves its top free.
_NEST, _RIM = 0.72, 0.05
_UNCROWDED_NODES = 8


@dataclass(frozen=True, eq=False)
class Discs:
    """The largest clusters, in their own order. Centres are complex numbers.

    A top-level disc's area shows its size. Nested ones shrink where their parent has no room.
    depths: how many discs lie around each. handles: a point of each that no nested disc covers.
    links: the edges between top-level clusters.
    """

    centres: Array
    radii: Array
    depths: Array
    handles: Array
    links: Sparse


def cluster_discs(membership: Sparse, adjacency: Sparse | None) -> Discs:
    membership = membership[:_MOST_DISCS]
    radii, parents = np.sqrt(row_sizes(membership)), Clustering(membership).parents
    links = sparse.csr_array((len(radii), len(radii)))
    if adjacency is not None:
        top_level = sparse.diags_array((parents < 0) * 1.0) @ membership
        links = top_level @ adjacency @ top_level.T
        links = canonical(links - sparse.diags_array(links.diagonal()))
    [top] = np.nonzero(parents < 0)
    centres, depths = np.zeros(len(radii), complex), np.zeros(len(radii), int)
    centres[top] = _islands(radii[top], links[top][:, top])
    heads = np.unique(parents[parents >= 0])
    # A parent is larger than its children, so it has its place before they get theirs.
    for parent in heads[np.argsort(-radii[heads])]:
        [children] = np.nonzero(parents == parent)
        places, radii[children] = _nested(radii[children], _NEST * radii[parent])
        centres[children] = centres[parent] + places - 1j * (1 - _NEST - _RIM) * radii[parent]
        depths[children] = depths[parent] + 1
    handles = centres.copy()
    handles[heads] += 1j * (_NEST + _RIM / 2) * radii[heads]
    return Discs(centres, radii, depths, handles, links)


def _nested(radii: Array, room: float) -> tuple[Array, Array]:
    """Centres and radii within this distance of zero."""
    places = pack(radii + _GAP) if len(radii) > 1 else np.zeros(1, complex)
    view = np.array([places.real, places.imag])
    places -= complex(*((view - radii).min(axis=1) + (view + radii).max(axis=1)) / 2)
    scale = min(room / np.max(abs(places) + radii), 1)
    return scale * places, scale * radii


def _islands(radii: Array, links: Sparse) -> Array:
    """Clusters with many edges between them share an island, and the islands are packed too."""
    island = np.where(row_sizes(links) > 0, modular_groups(links), -1)
    islands = [np.flatnonzero(island == number) for number in np.unique(island)]
    centres = np.zeros(len(radii), complex)
    for discs in islands:
        centres[discs] = pack(radii[discs] + _GAP)
    extents = np.array([np.max(abs(centres[discs]) + radii[discs]) for discs in islands])
    for discs, centre in zip(islands, pack(extents + _GAP), strict=True):
        centres[discs] += centre
    return centres


def pack(radii: Array) -> Array:
    """Largest first, each disc takes the free spot nearest the middle of a sunflower spiral."""
    # Wide enough that even the worst case leaves a spot for every disc.
    reach = 2.1 * np.sqrt(np.sum(radii**2))
    spots = reach * sunflower(30 * len(radii) + 3000)
    clearance = np.full(len(spots), np.inf)
    centres = np.zeros(len(radii), complex)
    for disc in np.argsort(-radii, kind="stable"):
        centres[disc] = spots[np.argmax(clearance >= radii[disc])]
        clearance = np.minimum(clearance, abs(spots - centres[disc]) - radii[disc])
        free = clearance >= radii.min()
        spots, clearance = spots[free], clearance[free]
    return centres


def readable_layout(adjacency: Sparse) -> Array:
    """Complex positions for up to a few hundred nodes, with room for a label at each."""
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    positions = stress_layout(adjacency)
    if len(positions) <= _UNCROWDED_NODES:
        return positions
    # Each node moves to one of a few more evenly spread spots than there are nodes.
    spots = sunflower(round(1.2 * len(positions)))
    positions /= np.quantile(abs(positions), 0.9)
    costs = sparse.csr_array(abs(positions[:, None] - spots) ** 2 + 1)
    spread: Array = spots[min_weight_full_bipartite_matching(costs)[1]]
    return spread


def stress_layout(adjacency: Matrix) -> Array:
    """Distances follow path lengths, the short ones most closely."""
    from scipy.sparse.csgraph import shortest_path

    lengths = shortest_path(adjacency, directed=False, unweighted=True)
    connected = np.isfinite(lengths)
    lengths[~connected] = lengths[connected].max() + 1
    weights = np.divide(1, lengths**2, out=np.zeros_like(lengths), where=lengths > 0)
    return reduce_stress(sunflower(len(lengths)), lengths, weights)
