import numpy as np

from moduscape.analysis import partitions


def blobs(count):
    noise = np.random.default_rng(0).normal(scale=0.05, size=(count * 20, count))
    return np.repeat(np.eye(count), 20, axis=0) + noise


def test_the_count_and_the_groups_of_clear_blobs_are_found():
    random = np.random.default_rng(0)
    assert partitions.count_by_silhouette(blobs(5), random, lambda count: None) == 5
    groups = partitions.k_means(blobs(5), 5, random)
    assert np.allclose(
        partitions.group_means(blobs(5), groups)[groups], blobs(5).round(), atol=0.05
    )


def test_equal_vectors_are_one_group():
    random = np.random.default_rng(0)
    assert partitions.count_by_silhouette(np.ones((6, 2)), random, lambda count: None) == 1
    assert partitions.k_means(np.ones((6, 2)), 3, random).tolist() == [0] * 6
