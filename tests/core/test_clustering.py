import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core.arrays import incidence
from moduscape.core.clustering import Clustering, membership_of_groups, membership_of_labels


@given(st.lists(st.integers(-1, 5), min_size=1))
def test_labels_survive_as_the_same_groups_largest_first(labels):
    labels = np.array(labels)
    clustering = Clustering(membership_of_labels(labels))
    found = clustering.labels
    assert ((found < 0) == (labels < 0)).all()
    assert (np.equal.outer(found, found) == np.equal.outer(labels, labels)).all()
    assert list(clustering.sizes) == sorted(clustering.sizes, reverse=True)


def test_clusters_may_overlap_and_nodes_may_have_none():
    clustering = Clustering(membership_of_groups(incidence([[2, 3], [], [0, 1, 2]], 5)))
    assert list(clustering.clusters_of(2)) == [0, 1]
    assert list(clustering.labels) == [0, 0, 0, 1, -1]
    assert clustering.coverage == 0.8


@given(st.lists(st.sets(st.integers(0, 6), min_size=1), max_size=12))
def test_a_parent_is_the_smallest_larger_cluster_with_all_the_members(groups):
    expected = [
        min(((len(b), j) for j, b in enumerate(groups) if a < b), default=(0, -1))[1]
        for a in groups
    ]
    assert Clustering(incidence(groups, 7)).parents.tolist() == expected


def test_parents_are_found_where_all_pairs_of_clusters_would_not_fit_in_memory():
    size = 200_000
    around_a_hub = [[0, node, node + 1] for node in range(1, size - 1, 2)]
    parents = Clustering(incidence([range(size // 2), *around_a_hub], size)).parents
    assert parents[1:].tolist() == [0 if last < size // 2 else -1 for *_, last in around_a_hub]
