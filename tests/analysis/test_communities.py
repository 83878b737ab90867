import itertools

import numpy as np
from hypothesis import given
from scipy.spatial.distance import cdist

from moduscape.analysis.grouping.communities import linked_groups
from tests.builders import clique, network, networks


def plain_linkage(vectors, weights, resolution):
    """Rounds of mutually best pairs, from the full matrices."""
    cosines = 1 - cdist(vectors, vectors, "cosine")
    groups = {(node,) for node in range(len(vectors))}
    while pairs := {
        (a, b): cosines[np.ix_(a, b)].mean()
        for a, b in itertools.combinations(groups, 2)
        if weights[np.ix_(a, b)].mean() > resolution
    }:
        for (a, b), cosine in pairs.items():
            if cosine == max(other for pair, other in pairs.items() if a in pair or b in pair):
                groups = groups - {a, b} | {a + b}
    return set(map(frozenset, groups))


@given(networks())
def test_linkage_agrees_with_the_plain_version(dataset):
    vectors = np.random.default_rng(0).normal(size=(dataset.size, 3))
    groups = linked_groups(vectors, dataset.network, 0.201, lambda: None)
    found = {frozenset(np.flatnonzero(groups == group)) for group in groups}
    assert found == plain_linkage(vectors, dataset.network.toarray(), 0.201)


def test_ties_do_not_cost_a_round_for_each_node():
    rounds = []
    adjacency = network(clique(range(200))).network
    groups = linked_groups(np.ones((200, 1)), adjacency, 0.2, lambda: rounds.append(1))
    assert not groups.any()
    assert len(rounds) < 40
