import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import moduscape
from moduscape.analysis.terms.appeal import appeal_of_terms
from moduscape.analysis.terms.enrichment import enrich
from moduscape.analysis.terms.naming import name_clusters
from moduscape.core.arrays import incidence
from moduscape.core.dataset import Dataset
from moduscape.data.examples import load_example
from moduscape.data.known.annotations import bundled_annotations
from tests.builders import clique, network
from tests.go_files import gene_sets


def names(dataset, clusters, annotations=None):
    groups = [sorted(dataset.positions[node] for node in cluster) for cluster in clusters]
    membership = incidence(groups, dataset.size)
    enrichment = annotations and enrich(dataset.nodes, membership, annotations)
    return name_clusters(dataset, membership, enrichment).names


def test_well_known_complexes_get_their_usual_names():
    dataset = load_example("human-string")
    families = [("PSMA", "PSMB", "PSMC", "PSMD"), ("MRPL", "MRPS"), ("ARPC", "ACTR2", "ACTR3")]
    clusters = [[node for node in dataset.nodes if node.startswith(f)] for f in families]
    assert names(dataset, clusters, bundled_annotations("human")) == [
        "Proteasome complex",
        "Mitochondrial ribosome",
        "Arp2/3 protein complex",
    ]


def test_hubs_name_a_cluster_without_terms_and_tell_equal_names_apart():
    edges = [*clique("abc"), ("c", "d"), *clique("efg"), ("x", "z"), ("y", "z"), ("a", "y")]
    dataset = network(edges, [f"other{number}" for number in range(100)])
    annotations = gene_sets(**{"mRNA export": "abcdefg"})
    assert names(dataset, ["abcd", "efg", "xyz"], annotations) == [
        "mRNA export",
        "mRNA export (e, f)",
        "z, x",
    ]


def test_hubs_go_by_their_symbols():
    dataset = network([("YAL001C", "YFL039C")])
    assert names(dataset, [dataset.nodes], bundled_annotations("yeast")) == ["TFC3, ACT1"]


def test_the_hubs_of_sets_are_in_the_most_sets():
    dataset = Dataset("test", "sets", tuple("abc"), sets=incidence([[0, 2], [1, 2], [1, 2]], 3))
    assert names(dataset, ["abc"]) == ["c, b"]


def test_points_and_numbered_nodes_get_numbered_clusters():
    points = Dataset("test", "points", tuple("abc"), features=np.eye(3))
    assert names(points, ["ab", "c"]) == ["Cluster 1", "Cluster 2"]
    assert names(network(clique(range(3))), ["012"]) == ["Cluster 1"]


@given(st.lists(st.sets(st.sampled_from("abcd"), min_size=1), max_size=12))
def test_names_are_unique_however_clusters_overlap(clusters):
    dataset = network(clique("abcd"), [f"other{number}" for number in range(50)])
    assert len(set(names(dataset, clusters, gene_sets(T="abc")))) == len(clusters)


def human_name(*members, **options):
    """In a network of these proteins alone, where no term can be significant."""
    dataset, annotations = network(clique(members)), bundled_annotations("human")
    membership = incidence([range(dataset.size)], dataset.size)
    enrichment = enrich(dataset.nodes, membership, annotations, **options)
    assert enrichment.table.empty
    return name_clusters(dataset, membership, enrichment).names[0]


def name_in_genome(*members):
    annotations = bundled_annotations("human")
    others = [symbol for symbol in annotations.genes.symbols if symbol not in members]
    return names(network(clique(members), others), [members], annotations)[0]


@pytest.fixture(scope="module")
def string_names():
    findings = moduscape.cluster("human-string").findings
    membership, positions = findings.clustering.membership, findings.dataset.positions

    def smallest_with(*genes):
        held = membership[:, [positions[gene] for gene in genes]].sum(axis=1)
        return findings.names[np.flatnonzero(held == len(genes))[-1]]

    return smallest_with


@pytest.mark.parametrize(
    ("genes", "words"),
    [
        (("TNFRSF1A", "IKBKB"), "TNFR1-induced NF-kappa-B signaling"),
        (("RPS8", "RPL11"), "Cytosolic ribosome"),
        (("SIN3A", "CHD4"), "NuRD complex + Sin3-type complex"),
        (("GAPDH", "ENO1"), "Glycolytic process"),
    ],
)
def test_a_name_covers_the_whole_cluster(string_names, genes, words):
    assert string_names(*genes).startswith(words)


def test_a_few_members_name_a_complex_and_say_which_part_they_are():
    assert human_name("POLA1", "POLA2", "PRIM1", "PRIM2") == "Alpha DNA polymerase:primase complex"
    assert human_name("NUP214", "NUP88", "NUP98", "RAE1") == "Nuclear pore (NUP214, NUP88)"


def test_only_the_chosen_aspects_name():
    assert "complex" not in human_name("POLA1", "POLA2", "PRIM1", "PRIM2", aspects=["BP"])


def test_a_term_of_a_minority_or_of_two_genes_in_passing_names_nothing():
    dataset = network(clique("abcdefg") + clique("xyz"))
    annotations = gene_sets(Minority="abc", Large="xyjklmn")
    assert names(dataset, ["abcdefg", "xyz"], annotations) == ["a, b", "x, y"]


def test_two_things_are_joined_and_two_words_for_one_are_not():
    dataset = network(clique("abcdefgh") + clique("stuvwxyz"))
    annotations = gene_sets(One="abcd", Two="efgh", Most="stuvwx", Alike="uvwxyz")
    membership = incidence([range(8), range(8, 16)], dataset.size)
    naming = name_clusters(dataset, membership, enrich(dataset.nodes, membership, annotations))
    assert naming.names[0] == "One + Two"
    assert [len(terms) for terms in naming.terms] == [2, 1]


def test_nested_clusters_say_what_they_add_or_which_part_they_are():
    dataset = network([*clique("abcde"), ("a", "x"), ("a", "y"), ("b", "y")])
    assert names(dataset, ["abcdexy", "abcde", "cde"], gene_sets(Core="abcde")) == [
        "Core (with y, x)",
        "Core",
        "Core (c, d)",
    ]


def test_diseases_name_nothing_and_the_defence_against_them_may():
    annotations = bundled_annotations("human")
    appeal = dict(zip(annotations.names, appeal_of_terms(annotations), strict=True))
    assert appeal["Viral mRNA Translation"] == appeal["Signaling by AMER1 mutants"] == 0
    assert min(appeal["defense response to virus"], appeal["Glycolysis"]) > 0


def test_a_cluster_with_the_own_members_of_two_sisters_names_both():
    shared = "VPS51", "VPS52", "VPS53", "EIPR1"
    assert human_name(*shared, "VPS50") == "EARP complex"
    assert human_name(*shared, "VPS54") == "GARP complex"
    both = human_name(*shared, "VPS50", "VPS54")
    assert sorted(both.split(" + ")) == ["EARP complex", "GARP complex"]


def test_sisters_that_no_member_tells_apart_go_by_their_parent():
    shared, parent = ("BECN1", "PIK3C3", "PIK3R4", "UVRAG"), "3-kinase complex, class III"
    assert human_name(*shared).partition(" (")[0].endswith(parent)


def test_a_whole_complex_is_not_named_after_a_larger_one_that_is_incomplete():
    ragulator = [f"LAMTOR{number}" for number in range(1, 6)]
    name = name_in_genome(*ragulator, "SLC38A9", "RRAGA", "RRAGB", "RRAGC", "RRAGD")
    assert name.startswith("Ragulator complex")


def test_a_complex_names_the_cluster_of_it_and_its_partners():
    kinase = "PRKACA PRKACB PRKACG PRKAR1A PRKAR1B PRKAR2A PRKAR2B"
    anchors = "AKAP1 AKAP5 AKAP7 AKAP9 AKAP10 AKAP11 AKAP12 PDE4D"
    name = human_name(*kinase.split(), *anchors.split())
    assert name.startswith("cAMP-dependent protein kinase complex (with AKAP")


@pytest.mark.parametrize(
    ("genes", "start"),
    [
        ("SHLD1 SHLD2 SHLD3 MAD2L2", "Shieldin complex"),
        ("YWHAB YWHAE YWHAG YWHAH YWHAQ YWHAZ SFN BAD MARK2 MARK3 CDC25B CDC25C", "14-3-3 family"),
        ("CORO1A CORO1B CORO1C CORO6", "Coronin family"),
        ("GIMAP1 GIMAP2 GIMAP4 GIMAP6 GIMAP7", "GTPase, IMAP family"),
        ("ZNF17 ZNF18 ZNF19 ZNF20", "ZNF17, "),
        ("CHPF CHPF2 CHSY1 CHSY3", "Chondroitin sulfate biosynthesis"),
        ("EIF4E2 GIGYF1 GIGYF2 ZNF598", "EIF4E2, "),
    ],
)
def test_where_terms_are_poor_the_name_is_a_family_s_or_a_plainer_one(genes, start):
    assert name_in_genome(*genes.split()).startswith(start)


def test_chosen_aspects_leave_families_out():
    genes = "SPANXA1", "SPANXA2", "SPANXB1", "SPANXC", "SPANXN4"
    assert human_name(*genes) == "SPANX family"
    assert "family" not in human_name(*genes, aspects=["CC"])
