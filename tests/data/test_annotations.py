import gzip

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.analysis.terms.enrichment import enrich
from moduscape.core.arrays import incidence
from moduscape.core.errors import InputError, LimitError, SettingsError
from moduscape.data.files import Upload
from moduscape.data.known.annotations import bundled_annotations, go_complexes, read_annotations
from moduscape.data.known.ontology import MAX_LEVELS, ancestry, read_obo
from tests.go_files import gaf, gaf_row, gene_sets, members, obo

ONTOLOGY = obo({"T": ["is_a: P ! the parent"], "P": []})
PROTEASOME = "GO:0000502"


def read(*rows, ontology=ONTOLOGY, **options):
    return read_annotations(gaf=gaf(*rows), obo=ontology, **options)


def dropped(annotations):
    return {item.reason: item.count for item in annotations.dropped}


def symbols(annotations, *names):
    return [match.symbol for match in annotations.genes.resolve(names)]


def test_genes_reach_ancestors_over_is_a_and_part_of_only():
    ontology = obo(
        {
            "P": [],
            "C": ["is_a: P"],
            "D": ["relationship: part_of P ! name of P"],
            "R": ["relationship: regulates P", "relationship: has_part C", "intersection_of: P"],
        }
    )
    rows = [gaf_row("G1", "C"), gaf_row("G1", "D"), gaf_row("G2", "D"), gaf_row("G3", "R")]
    annotations = read(*rows, ontology=ontology)
    assert members(annotations) == {"P": {"G1", "G2"}, "C": {"G1"}, "D": {"G1", "G2"}, "R": {"G3"}}
    assert annotations.matrix.max() == 1


@given(st.lists(st.lists(st.integers(0, 11), max_size=2), min_size=12, max_size=12))
def test_ancestry_is_reachability_even_with_cycles(parents):
    graph = nx.DiGraph(dict(enumerate(parents)))
    for term, row in enumerate(ancestry(parents).toarray()):
        assert set(row.nonzero()[0]) == nx.descendants(graph, term) | {term}


@pytest.mark.parametrize(
    ("terms", "named"),
    [
        ({"A": ["is_a: B"], "B": ["relationship: part_of A"], "C": ["is_a: A"]}, "B, A|A, B"),
        ({"A": ["is_a: A"]}, "A"),
        ({f"T{n}": [f"is_a: T{(n + 1) % 5000}"] for n in range(5000)}, "T.* and 4,995 more"),
    ],
)
def test_a_cycle_in_an_ontology_is_named(terms, named):
    with pytest.raises(InputError, match=rf"test.obo has a cycle.*themselves: ({named})\."):
        read_obo(obo(terms))


def test_an_ontology_may_be_only_so_deep():
    def chain(levels):
        return read_obo(obo({f"T{n}": [f"is_a: T{n + 1}"] for n in range(levels)}))

    assert chain(MAX_LEVELS).ancestors[[0]].nnz == MAX_LEVELS
    with pytest.raises(LimitError, match="levels deep"):
        chain(MAX_LEVELS + 1)


def test_rnas_are_no_part_of_a_genome_of_proteins():
    proteins = ["protein", "gene", "gene_product", "protein_coding_gene", "mRNA", "transcript"]
    others = ["miRNA", "lnc_RNA", "ncRNA_gene", "tmRNA", "hammerhead_ribozyme", "pseudogene"]
    rows = [gaf_row(kind, "T", type=kind) for kind in proteins + others]
    rows.append(gaf_row("URS1", "T", type="gene_product").replace("DB", "RNAcentral", 1))
    annotations = read(*rows)
    assert annotations.genes.symbols == proteins
    assert dropped(annotations) == {"about an RNA or a pseudogene, not a protein": 7}
    assert members(read(*rows[len(proteins) :]))["T"] == {*others, "URS1"}


def test_the_rat_databases_numbers_are_not_entrez_ids():
    annotations = read(gaf_row("A2m", "T", id="2004").replace("DB", "RGD", 1))
    assert symbols(annotations, "RGD:2004", "2004") == ["A2m", ""]


def test_a_symbol_beats_an_alias_and_a_shared_alias_is_named():
    annotations = read(
        gaf_row("GENA", "T", aliases="OLD1"), gaf_row("GENB", "T", aliases="GENA|OLD1")
    )
    assert symbols(annotations, "GENA", "OLD1") == ["GENA", ""]
    caption = enrich(["GENA", "OLD1", "X9"], incidence([[0, 1]], 3), annotations).caption
    assert caption.endswith("Ambiguous, and so counted as unannotated: OLD1 (GENA or GENB).")


def test_a_negated_annotation_counts_for_no_term():
    annotations = read(gaf_row("G1", "T"), gaf_row("G2", "T", relation="NOT|enables"))
    assert members(annotations) == {"T": {"G1"}, "P": {"G1"}}
    assert annotations.dropped[0].examples == ("line 4",)


def test_a_secondary_id_is_the_same_term():
    ontology = obo({"T1": ["alt_id: T9"]})
    annotations = read(gaf_row("G1", "T1"), gaf_row("G2", "T9"), ontology=ontology)
    assert members(annotations) == {"T1": {"G1", "G2"}}


def test_obsolete_terms_are_replaced_or_dropped_and_counted():
    ontology = obo(
        {
            "T1": [],
            "T2": ["is_obsolete: true", "replaced_by: T1"],
            "T3": ["is_obsolete: true", "consider: T1"],
            "T4": ["is_obsolete: true", "replaced_by: T2"],
        }
    )
    rows = [gaf_row("G1", "T2"), gaf_row("G2", "T3"), gaf_row("G3", "T0"), gaf_row("G4", "T4")]
    annotations = read(*rows, ontology=ontology)
    assert members(annotations) == {"T1": {"G1", "G4"}}
    assert dropped(annotations) == {"term is obsolete or not in the ontology": 2}


def test_an_obo_file_gives_names_aspects_and_its_release():
    text = obo({"T": ["namespace: cellular_component"]}).content + b"\n[Typedef]\nid: part_of\n"
    ontology = read_obo(Upload("go.obo", text))
    assert (ontology.ids, ontology.names, ontology.aspects) == (["T"], ["name of T"], ["CC"])
    assert ontology.release == "GO 2024-01-17"


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [("all", "IDA HDA TAS IEA"), ("no_electronic", "IDA HDA TAS"), ("experimental", "IDA HDA")],
)
def test_evidence_filters(evidence, expected):
    rows = [gaf_row(code, "T", evidence=code) for code in ("IDA", "HDA", "TAS", "IEA", "ND")]
    annotations = read(*rows, evidence=evidence)
    assert members(annotations)["T"] == set(expected.split())
    assert sum(dropped(annotations).values()) == 5 - len(expected.split())


def test_a_gene_answers_to_its_symbol_accessions_and_synonyms():
    annotations = read(
        gaf_row("GENA", "T", id="Q00001", aliases="OLD1"), gaf_row("GENA", "P", id="Q00002")
    )
    assert symbols(annotations, "GENA", "Q00001", "Q00002-2", "old1") == ["GENA"] * 4


def test_species_and_strain_are_one_organism():
    annotations = read(gaf_row("NEW1X", "T", aliases="YAL001C", taxon="taxon:559292|taxon:9606"))
    assert annotations.genes.organism.name == "yeast"
    assert symbols(annotations, "4932.YAL001C", "YAL001C", "TFC3") == ["NEW1X"] * 3


def test_bundled_names_translate_for_files_with_other_identifiers():
    assert symbols(gene_sets(S=["TP53", "EGFR"]), "ENSG00000141510", "BRCA1") == ["TP53", ""]
    assert symbols(gene_sets(S=["7157", "672", "1956"]), "TP53") == ["TP53"]


def test_a_symbol_that_the_file_lacks_is_not_taken_for_an_alias():
    annotations = read(gaf_row("BRCA1", "T", aliases="TP53", taxon="taxon:9606"))
    assert symbols(annotations, "TP53") == [""]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: ("!more\n" * 58 + text).encode(),
        lambda text: ("Table S2\n\n" + text + "\t\t\n\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\tADE5,7", '\t"ADE5,7"').encode(),
        lambda text: text.replace("\t", " \t ").encode(),
        lambda text: gzip.compress(text.replace("\t\t\n", "\n").encode()),
    ],
)
def test_a_gaf_reads_alike_however_it_was_saved(saved):
    rows = [gaf_row("ADE5,7", "T"), gaf_row("NA", "P"), gaf_row("X", "T", type="protein_complex")]
    file = Upload("test.gaf", saved(gaf(*rows).content.decode()))
    annotations = read_annotations(gaf=file, obo=ONTOLOGY)
    assert members(annotations) == {"T": {"ADE5,7"}, "P": {"ADE5,7", "NA"}}


def test_the_bundled_ontology_or_annotations_stand_in_for_a_missing_file():
    annotations = read_annotations(gaf=gaf(gaf_row("G1", PROTEASOME)))
    assert "protein-containing complex" in annotations.names
    assert annotations.release == "GO 2026-01-23 with test.gaf"
    annotations = read_annotations(obo=obo({PROTEASOME: []}), organism="human")
    assert "PSMA1" in members(annotations)[PROTEASOME]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"gaf": ONTOLOGY}, "test.obo is not a GAF"),
        ({"gaf": gaf(gaf_row("G", "T")), "obo": gaf()}, "test.gaf is not an OBO"),
        ({"gaf": gaf(gaf_row("G", "T"))}, "No row of test.gaf .* not in the ontology"),
        ({"gaf": gaf(), "gmt": gaf()}, "leave out the GAF"),
        ({}, "name an organism"),
    ],
)
def test_unusable_files_get_a_message(files, message):
    with pytest.raises(InputError, match=message):
        read_annotations(**files)


def test_an_unknown_evidence_filter_is_refused():
    with pytest.raises(SettingsError, match="no_electronic"):
        read(gaf_row("G", "T"), evidence="good")


@pytest.mark.parametrize(("organism", "subunit"), [("human", "PSMA1"), ("yeast", "PRE5")])
def test_bundled_annotations_are_propagated_and_filtered(organism, subunit):
    everything = bundled_annotations(organism)
    assert subunit in everything.symbols_in(PROTEASOME)
    assert set(everything.symbols_in(PROTEASOME)) < set(everything.symbols_in("GO:0032991"))
    assert bundled_annotations(organism, "experimental").matrix.nnz < everything.matrix.nnz


def test_the_reference_from_go_holds_the_most_specific_complexes():
    complexes = go_complexes("yeast")
    assert set(complexes["Ndc80 complex"]) >= {"NDC80", "NUF2", "SPC24", "SPC25"}
    assert "proteasome complex" not in complexes
    assert all(3 <= len(genes) <= 100 for genes in complexes.values())
