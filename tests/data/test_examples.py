from collections import Counter

import numpy as np
import pytest

from moduscape.core.dataset import sort_names
from moduscape.core.errors import InputError
from moduscape.data.examples import EXAMPLES, load_example

PUBLISHED_SIZES = {
    "human": (17_494, 377_865, None, 0),
    "mouse": (17_460, 378_046, None, 0),
    "human-string": (10_335, 58_059, None, 0),
    "humap": (7_368, 58_538, None, 0),
    "cora": (2_708, 5_278, 1_433, 7),
    "citeseer": (3_327, 4_552, 3_703, 6),
    "pubmed": (19_717, 44_324, 500, 3),
    "mnist": (1_000, 0, 784, 10),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_has_its_published_size_and_the_types_that_methods_expect(name):
    dataset = load_example(name)
    width = None if dataset.features is None else dataset.features.shape[1]
    assert (dataset.size, dataset.edge_count, width, dataset.class_count) == PUBLISHED_SIZES[name]
    assert list(dataset.nodes) == sort_names(set(dataset.nodes))
    assert dataset.features is None or dataset.features.dtype == np.float32
    if dataset.kind == "network":
        assert (dataset.network != dataset.network.T).nnz == 0
        assert not dataset.network.diagonal().any()


def test_the_default_is_the_human_network_whose_edges_are_partly_curated():
    origin = load_example(next(iter(EXAMPLES))).origin
    assert (origin.source, origin.format, origin.curated_edges) == ("human", "example", True)
    assert "CC BY 4.0" in origin.credit


@pytest.mark.parametrize("name", ["cora", "citeseer", "pubmed"])
def test_classes_and_words_follow_the_order_of_the_citations(name):
    dataset = load_example(name)
    labels, words = np.array(dataset.labels), dataset.features
    citing, cited = dataset.network.nonzero()
    assert np.mean(labels[citing] == labels[cited]) > 0.7
    strangers = np.random.default_rng(0).permutation(cited)
    assert (words[citing] * words[cited]).sum() > 2 * (words[citing] * words[strangers]).sum()


def test_citeseer_papers_without_words_have_no_class():
    dataset = load_example("citeseer")
    unknown = np.array(dataset.labels) == ""
    assert unknown.sum() == 15
    assert dataset.features[unknown].nnz == 0


def test_mnist_has_a_hundred_of_each_digit():
    assert Counter(load_example("mnist").labels) == dict.fromkeys("0123456789", 100)


def test_an_unknown_name_lists_the_examples():
    with pytest.raises(InputError, match="human-string, humap"):
        load_example("karate")
