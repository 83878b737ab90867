import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core.errors import InputError
from moduscape.data.examples import load_example
from moduscape.data.names.gene_index import GeneIndex, plain_name
from moduscape.data.names.genes import bundled_genes, describe, find_nodes, recognise_organism


def index(**aliases):
    blank = [""] * len(aliases)
    return GeneIndex(list(aliases), blank, blank, list(aliases.values()))


def meaning(genes, name):
    [match] = genes.resolve([name])
    return match.symbol if match.status == "mapped" else (match.status, *match.candidates)


def test_a_symbol_beats_an_alias_and_a_shared_alias_is_ambiguous():
    genes = index(GENA="OLD1", GENB="GENA|OLD1|OLD2")
    assert meaning(genes, "GENA") == meaning(genes, "gena") == "GENA"
    assert meaning(genes, "OLD1") == ("ambiguous", "GENA", "GENB")
    assert meaning(genes, "old2") == "GENB"


def test_letter_case_decides_where_it_tells_genes_apart():
    genes = index(dl="", Dl="")
    assert [meaning(genes, name) for name in ("dl", "Dl")] == ["dl", "Dl"]
    assert meaning(genes, "DL") == ("ambiguous", "dl", "Dl")
    assert meaning(index(dl="", Delta="Dl"), "Dl") == ("ambiguous", "dl", "Delta")


@pytest.mark.parametrize(
    "name",
    [
        " tp53 ",
        "p53",
        "P04637",
        "p04637-2",
        "P04637-PRO_0000185703",
        "sp|P04637-3|P53_HUMAN",
        "uniprotkb:P04637",
        "ENSG00000141510.18",
        "9606.ENSG00000141510",
        "7157",
        "7157.0",
        "P04637;P38398",
        "no such; P04637",
    ],
)
def test_every_kind_of_human_name_maps(name):
    assert meaning(bundled_genes("human"), name) == "TP53"


@pytest.mark.parametrize("name", ["YAL001C", "yal001c", "4932.YAL001C", "559292.YAL001C", "Tfc3"])
def test_every_kind_of_yeast_name_maps(name):
    assert meaning(bundled_genes("yeast"), name) == "TFC3"


@pytest.mark.parametrize("name", ["", ";", "1-Mar", "TP53-2", "10090.TP53X", "REV__P04637"])
def test_near_misses_are_not_repaired(name):
    assert meaning(bundled_genes("human"), name) == ("unknown",)


def test_a_plain_name_loses_only_what_databases_added():
    names = ["sp|P02340-2|P53_MOUSE", "ENSMUSG00000059552.14", "NKX2-1", "C01G6.1"]
    assert list(map(plain_name, names)) == ["P02340", "ENSMUSG00000059552", "NKX2-1", "C01G6.1"]


def test_mitochondrial_genes_go_by_their_hgnc_symbols():
    assert meaning(bundled_genes("human"), "MT-CO1") == "MT-CO1"
    assert meaning(bundled_genes("human"), "COX1") == ("ambiguous", "MT-CO1", "PTGS1")


@given(st.text(), st.integers(0, 5000))
def test_any_text_resolves_and_a_gene_answers_to_all_its_names(text, gene):
    genes = bundled_genes("yeast")
    [match] = genes.resolve([text])
    assert (match.gene is not None) == (match.status == "mapped")
    assert gene in genes.candidates(genes.names_of(gene)[0])
    assert all(genes.candidates(name) for name in genes.names_of(gene))


@pytest.mark.parametrize(
    ("typed", "meant"), [("TP35", "TP53"), ("brac1", "BRCA1"), ("GAPDHH", "GAPDH")]
)
def test_a_misspelling_gets_a_suggestion(typed, meant):
    assert bundled_genes("human").suggest(typed)[0] == meant


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("TP53 BRCA1 C1orf43 misspelt", "human"),
        ("tp53 brca1 egfr", "human"),
        ("P04637 P38398 sp|P00533|EGFR_HUMAN", "human"),
        ("7157 672 1956 5682", "human"),
        ("YAL001C YBR123C", "yeast"),
        ("Cdc28 Rpn1 Act1 Pre2", "yeast"),
        ("10090.ENSMUSP00000104298 10090.ENSMUSP00000098066", "mouse"),
        ("sp|P02340|P53_MOUSE", "mouse"),
        ("FBgn0000463 FBgn0260632", "fly"),
        ("Trp53 Actb Gapdh Brca1 Egfr Psma1", "mouse"),
        ("P1 P2 P3 A B", None),
        ("1 2 9 10 12 13", None),
        ("", None),
    ],
)
def test_the_organism_is_recognised_from_the_names(names, expected):
    organism = recognise_organism(names.split())
    assert (organism and organism.name) == expected


def test_numbered_papers_are_not_entrez_ids():
    papers = load_example("cora").nodes
    assert recognise_organism(papers) is None
    assert recognise_organism(papers[::10]) is None
    assert recognise_organism(load_example("human-string").nodes).name == "human"


def test_other_organisms_are_told_what_they_need():
    with pytest.raises(InputError, match="Arabidopsis thaliana are bundled: give a GAF"):
        bundled_genes("arabidopsis")


def test_a_search_finds_a_protein_by_any_name_or_by_part_of_one():
    nodes = ["P04637", "PSMA1", "PSMA2", "P00533;P38398", "my bait"]
    genes = bundled_genes("human")
    assert find_nodes(" p53", nodes, genes) == [0]
    assert find_nodes("psma1", nodes, genes) == [1]
    assert find_nodes("BRCA1", nodes, genes) == [3]
    assert find_nodes("proteasome", nodes, genes) == [1, 2]
    assert find_nodes("BAIT", nodes, None) == [4]
    assert find_nodes("", nodes, genes) == []


def test_a_search_for_an_absent_protein_does_not_offer_a_namesake():
    assert find_nodes("TP53", ["TP53BP1"], bundled_genes("human")) == []


def test_nodes_are_described_or_keep_their_names():
    nodes = ["P04637", "my bait"]
    assert describe(nodes, bundled_genes("human")) == [
        ("TP53", "tumor protein p53"),
        ("my bait", ""),
    ]
    assert describe(nodes, None) == [("P04637", ""), ("my bait", "")]
