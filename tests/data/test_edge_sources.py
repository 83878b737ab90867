import io
import json

import networkx as nx
import numpy as np
import pytest

import moduscape
from moduscape.core.errors import SettingsError
from moduscape.data.edge_sources import edge_table, edges_by_source
from moduscape.data.examples import load_example
from moduscape.data.files import Upload
from moduscape.export.formats import dataset_bytes

WEIGHTS = {"STRING": 2, "STRING's surest": 1, "BioGRID": 1, "IntAct": 1}


def edges(dataset):
    return {(a, b): (weight, held) for a, b, weight, held in edge_table(dataset).to_numpy()}


@pytest.fixture(scope="module")
def whole():
    return edges(load_example("human"))


@pytest.fixture(scope="module")
def part():
    return moduscape.load("human", around="TP53", size=40)


def test_an_edge_weighs_what_its_sources_add_and_needs_string_or_two_others(whole):
    for weight, held in set(whole.values()):
        titles = set(held.split(", "))
        assert weight == sum(map(WEIGHTS.get, titles))
        assert "STRING" in titles or {"BioGRID", "IntAct"} <= titles
    assert whole["MDM2", "TP53"][0] == 5


@pytest.mark.parametrize("seed", range(3))
def test_any_part_keeps_each_edges_sources(whole, seed):
    # An olfactory receptor that the network lacks shifts the numbers of the nodes.
    names = [*np.random.default_rng(seed).choice(load_example("human").nodes, 800), "OR4F29"]
    found = edges(moduscape.load("human", proteins=names, max_degree=500))
    assert len(found) > 100
    assert found.items() <= whole.items()


def test_a_filter_keeps_the_edges_of_the_chosen_sources_and_weighs_by_them_alone(whole):
    dataset = moduscape.load("human", sources="BioGRID, intact")
    counts = {pair: ("BioGRID" in held) + ("IntAct" in held) for pair, (_, held) in whole.items()}
    expected = {pair: count for pair, count in counts.items() if count}
    assert {pair: weight for pair, (weight, _) in edges(dataset).items()} == expected
    assert dataset.origin.dropped[0].count == len(whole) - len(expected)
    assert list(edges_by_source(dataset)) == ["BioGRID", "IntAct"]


def test_a_source_that_is_not_there_is_named():
    with pytest.raises(SettingsError, match="no source mouse-string: choose string, "):
        moduscape.load("human", sources="mouse-string")
    with pytest.raises(SettingsError, match="--sources needs edges from several databases"):
        moduscape.load("human-string", sources="string")


def test_every_file_of_a_network_has_the_sources(part):
    expected = {pair: held for pair, (_, held) in edges(part).items()}
    graph = nx.read_graphml(io.BytesIO(dataset_bytes(part, ".graphml")))
    assert {pair: graph.edges[pair]["sources"] for pair in expected} == expected
    [written] = (a["edges"] for a in json.loads(dataset_bytes(part, ".cx2")) if "edges" in a)
    assert [edge["v"]["sources"] for edge in written] == list(expected.values())


@pytest.mark.parametrize("extension", [".tsv", ".csv", ".xlsx", ".graphml"])
def test_the_sources_do_not_disturb_reading_the_file_back(part, extension):
    assert moduscape.load(Upload(f"x{extension}", dataset_bytes(part, extension))).key == part.key
