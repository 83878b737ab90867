import io
import itertools
import zipfile
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core import codec
from moduscape.core.arrays import edges_of
from moduscape.core.context import Context
from moduscape.core.errors import Cancelled, InputError, SettingsError
from moduscape.data.examples import load_example
from moduscape.data.files import Upload
from moduscape.data.proteins.coverage import Coverage, coverage, is_hit
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.proteins.hit_tables import parse_protein_list, read_hit_table
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.proteins.networks import neighbourhood, network_from_list
from moduscape.data.proteins.values import attach_values
from tests.builders import clique, network, networks

HUMAN = network([("TP53", "MDM2", 0.9), ("MDM2", "MDM4", 0.5), ("EGFR", "GRB2", 0.7)])


def around(text, base=HUMAN, **options):
    return network_from_list(Context(), parse_protein_list(text), base, **options)


def graph_of(dataset):
    graph = nx.empty_graph(dataset.nodes)
    edges = zip(*edges_of(dataset.network), strict=True)
    graph.add_weighted_edges_from((dataset.nodes[a], dataset.nodes[b], w) for a, b, w in edges)
    return graph


@pytest.mark.parametrize(
    "name",
    ["TP53", "tp53", "LFS1", "P04637", "P04637-2", "ENSG00000141510", "7157", "NOSUCH;P04637"],
)
def test_any_kind_of_name_finds_the_node(name):
    dataset = around(f"{name}\nMDM2")
    assert dataset.hits.nodes == ("TP53", "MDM2")
    assert dataset.network.data.tolist() == [0.9, 0.9]


def test_the_network_may_have_other_names_than_the_list():
    assert around("TP53 MDM2", network([("ENSG00000141510", "Q00987")])).edge_count == 1
    yeast = network([("YAL001C", "YBR123C")])
    assert around("TFC3 tfc1", yeast).hits.nodes == ("YAL001C", "YBR123C")


def test_every_name_is_accounted_for():
    dataset = around("TP53 1\nMDM2 2\nEGFR 3\nBRCA1 4\nDMM2 5\np97 6\nP04637 7")
    assert dataset.nodes == ("BRCA1", "EGFR", "MDM2", "TP53")
    assert coverage(dataset) == Coverage(given=7, mapped=5, connected=3, ambiguous=1, unknown=1)
    assert coverage(dataset).is_low
    assert dataset.hits.remarks[3] == "not in the network"
    assert "MDM2" in dataset.hits.remarks[4]
    assert "VCP" in dataset.hits.remarks[5]
    assert dataset.values["Value"].tolist() == [4, 3, 2, 1]
    assert dataset.hits.values["Value"].tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert dataset.origin.organism == "human"
    assert str(coverage(dataset)) in dataset.origin.notes


def test_values_do_not_change_what_a_method_sees():
    assert around("TP53 1.5\nMDM2 2").key == around("MDM2\nTP53").key


def test_a_spare_name_rescues_a_symbol_that_became_a_date():
    table = Upload("hits.csv", b"Gene,Accession\n1-Mar,Q8TCQ1\nTP53,P04637\n")
    hits = network_from_list(Context(), read_hit_table(table), HUMAN).hits
    assert (hits.names[0], hits.nodes[0]) == ("1-Mar", "MARCHF1")


def test_without_an_index_names_match_as_written():
    base = network([("dl", "Dl"), ("Dl", "nanos"), ("xa;xb", "dl")])
    hits = around("dl\nDl\nDL\nNANOS\nxb\nother", base).hits
    assert hits.nodes == ("dl", "Dl", "", "nanos", "xa;xb", "")


def test_a_list_from_another_organism_is_pointed_out():
    with pytest.raises(InputError, match="look like Saccharomyces"):
        around("YAL001C YBR123C")
    assert "Mus musculus" in around("Mdm2 Mdm4 Egfr").origin.notes[-1]
    with pytest.raises(InputError, match=r"None of the names \(QQQQ\)"):
        around("QQQQ")
    with pytest.raises(InputError, match="accessions of Mus musculus map only once"):
        around("Q90000", network([("Trp53", "Mdm2")]))
    assert around("P34111", network([("YAL001C", "YBR123C")])).hits.nodes == ("YAL001C",)


def test_the_example_table_in_the_bundled_network_survives_a_run_file():
    proteins = read_hit_table(Path(__file__).parents[3] / "assets/examples/hits.csv")
    dataset = network_from_list(Context(), proteins, load_example("human-string"))
    assert not coverage(dataset).is_low
    assert set(dataset.hits.statuses) == {"mapped", "ambiguous", "unknown"}
    assert dataset.origin.curated_edges
    assert "CC BY" in dataset.origin.credit
    file = io.BytesIO()
    codec.write(file, dataset, header={}, compress=False)
    assert codec.digest(codec.read(zipfile.ZipFile(file))) == codec.digest(dataset)


def test_a_specific_linker_is_preferred_to_a_hub():
    hub = [("a hub", partner) for partner in ["h1", "h2", *(f"x{i}" for i in range(30))]]
    base = network([*hub, ("link", "h1"), ("link", "h2"), ("leaf", "h1")])
    dataset = around("h1 h2", base, linkers=True)
    assert dict(zip(dataset.nodes, is_hit(dataset), strict=True)) == {
        "h1": True,
        "h2": True,
        "link": False,
    }
    assert coverage(dataset).connected == 2


def test_linkers_are_bounded():
    hits = [f"h{i}" for i in range(30)]
    base = network([(f"{a}-{b}", end) for a, b in clique(hits) for end in (a, b)])
    assert (~is_hit(around(" ".join(hits), base, linkers=True))).sum() == 10


@given(networks(), st.data(), st.booleans())
def test_the_result_is_the_induced_subnetwork(base, data, linkers):
    names = data.draw(st.lists(st.sampled_from(base.nodes), min_size=1))
    dataset = network_from_list(Context(), ProteinList(tuple(names)), base, linkers)
    whole = graph_of(base)
    assert nx.utils.graphs_equal(graph_of(dataset), whole.subgraph(dataset.nodes))
    assert set(names) <= set(dataset.nodes)
    for linker in set(dataset.nodes) - set(names):
        assert linkers
        assert len(set(whole[linker]) & set(names)) >= 2


@given(networks(), st.integers(2, 14))
def test_a_neighbourhood_is_connected_and_takes_the_nearest(base, size):
    whole = graph_of(base)
    centre = next(node for node in base.nodes if whole[node])
    steps = nx.shortest_path_length(whole, centre)
    dataset = neighbourhood(Context(), centre, size, base)
    assert nx.is_connected(graph_of(dataset))
    assert sorted(steps[node] for node in dataset.nodes) == sorted(steps.values())[:size]
    assert list(itertools.compress(dataset.nodes, is_hit(dataset))) == [centre]


def test_strong_partners_come_first_then_close_knit_ones():
    hub = [("a", f"x{i}") for i in range(9)]
    base = network([("p", "z", 2), ("p", "a"), ("p", "m"), ("m", "z"), *hub])
    assert neighbourhood(Context(), "p", 2, base).nodes == ("p", "z")
    assert neighbourhood(Context(), "p", 3, base).nodes == ("m", "p", "z")


@pytest.mark.parametrize(
    ("protein", "size", "error", "message"),
    [
        ("DMM2", 5, InputError, "did you mean .*MDM2"),
        ("p97", 5, InputError, "ambiguous in test: could be"),
        ("BRCA1", 5, InputError, "no partner"),
        (" ", 5, InputError, "Name a protein"),
        ("TP53", 1, SettingsError, "at least 2"),
    ],
)
def test_a_neighbourhood_that_cannot_be_had_says_why(protein, size, error, message):
    with pytest.raises(error, match=message):
        neighbourhood(Context(), protein, size, HUMAN)


def test_matching_can_be_cancelled_and_needs_a_network():
    with pytest.raises(Cancelled):
        network_from_list(Context(is_cancelled=lambda: True), ProteinList(("TP53",)), HUMAN)
    with pytest.raises(InputError, match="holds points"):
        around("TP53", replace(HUMAN, kind="points"))


def test_values_attach_by_any_name_and_are_counted():
    text = b"Gene,log2FC,padj\nP04637,1,0.9\ntp53,5,0.1\n4193,-2,0.5\nBRCA1,3,0.01\n"
    dataset = attach_values(HUMAN, Upload("fold.csv", text))
    assert dataset.nodes == ("EGFR", "GRB2", "MDM2", "MDM4", "TP53")
    np.testing.assert_array_equal(dataset.values["log2FC"], [np.nan, np.nan, -2, np.nan, 1])
    notes = " ".join(dataset.origin.notes)
    assert "3 of 4 rows match 2 of 5 nodes" in notes
    assert "no node (1): BRCA1" in notes
    assert dataset.key == HUMAN.key
    assert not HUMAN.values
    chosen = attach_values(HUMAN, Upload("fold.csv", text), HitOptions(values=("padj",)))
    assert list(chosen.values) == ["padj"]
    np.testing.assert_array_equal(around("TP53 BRCA1", dataset).values["log2FC"], [np.nan, 1])


@pytest.mark.parametrize(
    ("text", "message"), [(b"TP53\nMDM2\n", "no column of numbers"), (b"QQ,1.5\n", "No name in")]
)
def test_values_that_cannot_attach_say_why(text, message):
    with pytest.raises(InputError, match=message):
        attach_values(HUMAN, Upload("fold.csv", text))


def test_a_hubs_neighbourhood_is_its_module_and_not_its_leaves():
    leaves = [("p", f"a{i}") for i in range(9)]
    base = network([*clique(["p", "x", "y", "z"]), *leaves, ("x", "other")])
    assert neighbourhood(Context(), "p", 4, base).nodes == ("p", "x", "y", "z")
