"""Small datasets for tests."""

import itertools
from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from moduscape.core.arrays import incidence, symmetric_adjacency
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset, sort_names


def network(edges, isolated=(), **fields):
    """From (a, b) or (a, b, weight) tuples."""
    edges = [(str(a), str(b), *(rest or [1.0])) for a, b, *rest in edges]
    nodes = sort_names({name for edge in edges for name in edge[:2]} | set(map(str, isolated)))
    position = {name: i for i, name in enumerate(nodes)}
    ends = [np.array([position[edge[side]] for edge in edges], int) for side in (0, 1)]
    adjacency = symmetric_adjacency(len(nodes), *ends, np.array([e[2] for e in edges], float))
    return Dataset("test", "network", tuple(nodes), adjacency, **fields)


def clique(nodes):
    return list(itertools.combinations(nodes, 2))


def planted(groups=4, size=10, inside=0.9, between=0.01, seed=0):
    """Dense groups in sparse noise, labelled by group."""
    random = np.random.default_rng(seed)
    nodes = range(groups * size)
    edges = [
        (a, b)
        for a, b in clique(nodes)
        if random.random() < (inside if a // size == b // size else between)
    ]
    return network(edges, nodes, labels=tuple(str(node // size) for node in nodes))


def sets_of(groups, size):
    return Dataset("test", "sets", tuple(map(str, range(size))), sets=incidence(groups, size))


def purifications(complexes=20, size=6, seed=0):
    """Each member is a bait that brings most of its complex, and some of ten sticky proteins."""
    random, members = np.random.default_rng(seed), np.arange(complexes * size)
    sets = [
        {
            bait,
            *members[(members // size == bait // size) & (random.random(len(members)) < 0.75)],
            *(len(members) + np.flatnonzero(random.random(10) < 0.3)),
        }
        for bait in members
    ]
    labels = tuple(map(str, members // size)) + ("",) * 10
    return replace(sets_of(sets, len(labels)), labels=labels)


@st.composite
def networks(draw, max_nodes=12):
    """Any small weighted network with at least one edge."""
    nodes = range(draw(st.integers(2, max_nodes)))
    pairs = draw(st.lists(st.sampled_from(clique(nodes)), min_size=1, unique=True))
    return network([(a, b, draw(st.integers(1, 8)) / 8) for a, b in pairs], nodes)


def run(method, dataset, context=None, **settings):
    resolved = method.settings.resolve(dataset, settings)
    return method.run(dataset.blind, resolved, context or Context())


def named_clusters(dataset, clustering):
    return {
        frozenset(dataset.nodes[node] for node in clustering.members(cluster))
        for cluster in range(clustering.count)
    }
