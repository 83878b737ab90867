import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from moduscape.core.errors import SettingsError
from moduscape.data.datasets import subnetwork
from moduscape.data.filters import apply_filters, available_filters
from moduscape.data.networks import network_of
from moduscape.data.options import ReadOptions
from tests.builders import network, networks
from tests.data.uploads import dropped, edges


@given(networks())
def test_filters_agree_with_networkx_and_count_every_edge(dataset):
    graph = nx.Graph(pair for pair, weight in edges(dataset).items() if weight >= 0.5)
    graph.remove_nodes_from([node for node, degree in graph.degree if degree > 3])
    options = ReadOptions(min_score=0.5, max_degree=3, largest_component=True)
    if not graph.edges or available_filters(dataset).min_score is None:
        with pytest.raises(SettingsError):
            apply_filters(dataset, options)
        return
    result = apply_filters(dataset, options)
    components = list(nx.connected_components(graph))
    assert set(result.nodes) in components
    assert result.size == max(map(len, components))
    assert result.edge_count == graph.subgraph(result.nodes).number_of_edges()
    assert result.edge_count + sum(dropped(result).values()) == dataset.edge_count


def test_proteins_are_left_out_by_name():
    triangle = network([("A", "B"), ("B", "C"), ("A", "C")])
    result = apply_filters(triangle, ReadOptions(without="A"))
    assert (result.nodes, result.origin.options) == (("B", "C"), {"without": ["A"]})
    with pytest.raises(SettingsError, match="names Z"):
        apply_filters(triangle, ReadOptions(without="A, Z"))


def test_a_subnetwork_takes_its_features_labels_and_values_along():
    numbers = np.arange(3.0)
    path = network(
        [("A", "B", 2), ("B", "C", 3)],
        features=numbers[:, None],
        labels=("a", "b", "c"),
        values={"fold": numbers},
    )
    part = subnetwork(path, [2, 1])
    assert (edges(part), part.labels) == ({("B", "C"): 3}, ("b", "c"))
    assert part.features.ravel().tolist() == part.values["fold"].tolist() == [1, 2]


def test_a_network_from_columns_is_cleaned_like_a_file():
    result = network_of("hits", ["B ", "A", "C"], ["A", "B", "C"], [0.2, 0.6, 1], nodes=["D"])
    assert (result.nodes, edges(result)) == (("A", "B", "C", "D"), {("A", "B"): 0.6})
    assert dropped(result) == {"self-loop": 1, "pair listed again": 1}
    assert network_of("hits", [], [], nodes=["A"]).nodes == ("A",)
