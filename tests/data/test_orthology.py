import numpy as np
import pytest

import moduscape
from moduscape.analysis.fates import hit_fates
from moduscape.data.examples import default_network, load_example
from moduscape.data.known.annotations import bundled_annotations
from moduscape.data.names.genes import bundled_genes, recognise_organism
from moduscape.data.names.organisms import BY_ORTHOLOGY, ORGANISMS

# Textbook pairs.
LISTS = {
    "mouse": {
        "Gpi1": "GPI",
        "Scd2": "SCD",
        "Trp53": "TP53",
        "mt-Co1": "MT-CO1",
        "Sept7": "SEPTIN7",
    },
    "rat": {"Tp53": "TP53", "Gpi": "GPI", "Actb": "ACTB", "RT1-Da": "HLA-DRA"},
    "zebrafish": {"tp53": "TP53", "shha": "SHH", "pax6a": "PAX6", "gata1a": "GATA1"},
    "fly": {"arm": "CTNNB1", "wg": "WNT1", "Rpn1": "PSMD2", "yki": "YAP1", "Su(H)": "RBPJ"},
    "worm": {"daf-18": "PTEN", "let-363": "MTOR", "pas-2": "PSMA2", "mrt-2": "RAD1"},
}


@pytest.mark.parametrize("organism", LISTS)
def test_an_animals_list_is_recognised_and_reaches_the_human_network(organism):
    names, orthologues = list(LISTS[organism]), tuple(LISTS[organism].values())
    assert recognise_organism(names).name == organism
    dataset = moduscape.load("human", proteins=names)
    assert dataset.hits.nodes == orthologues
    assert hit_fates(dataset)["remark"].str.startswith("by orthology").all()
    assert ORGANISMS[organism].latin in " ".join(dataset.origin.notes)


@pytest.mark.parametrize("organism", BY_ORTHOLOGY, ids=lambda organism: organism.name)
@pytest.mark.parametrize("column", ["symbols", "identifiers"])
def test_any_sample_of_an_animals_names_is_recognised(organism, column):
    names = [name.partition("|")[0] for name in getattr(bundled_genes(organism), column) if name]
    random = np.random.default_rng(0)
    found = {recognise_organism(list(random.choice(names, 100))) for _ in range(5)}
    assert found == {organism}


def test_human_symbols_in_a_rodents_letter_case_are_taken_as_a_mouses():
    names = [name.capitalize() for name in load_example("human").nodes[::30]]
    assert recognise_organism(names).name == "mouse"


def test_a_symbol_that_an_unrelated_human_gene_has_too_goes_by_orthology():
    hits = moduscape.load("human", proteins=["Rpn1", "wg", "arm", "yki", "CG9999999"]).hits
    assert hits.nodes[0] == "PSMD2"
    assert (hits.statuses[-1], hits.remarks[-1]) == ("unknown", "no human orthologue is known")


@pytest.mark.parametrize(("typed", "meant"), [("p53", "TP53"), ("Oct4", "POU5F1"), ("Gpi1", "GPI")])
def test_one_name_means_what_its_typist_would(typed, meant):
    assert moduscape.load("human", around=typed, size=5).hits.nodes == (meant,)


def test_a_mouses_old_and_new_symbols_are_one_node():
    hits = moduscape.load("mouse", proteins=["Atp5b", "Atp5f1b", "H2afz", "H2az1"]).hits
    assert hits.nodes == ("Atp5f1b", "Atp5f1b", "H2az1", "H2az1")


def test_a_fate_says_when_only_human_data_link_a_mouse_protein():
    names = load_example("mouse").nodes[::40]
    fates = hit_fates(moduscape.load("mouse", proteins=names)).set_index("name")
    own = hit_fates(moduscape.load("mouse", proteins=names, sources="mouse-string"))
    expected = (fates["fate"] == "connected") & (own.set_index("name")["fate"] != "connected")
    assert expected.any()
    assert (fates["remark"] == "linked by orthology alone").equals(expected)


def test_an_experiments_fates_say_so_too():
    mouse = load_example("mouse")
    own = mouse.edge_sources["mouse-string"]
    lacks_own = (own + own.T).sum(axis=0) == 0
    fates = moduscape.hits(list(mouse.nodes[::40])).fates()
    said = fates["protein"][fates["remark"] == "linked by orthology alone"]
    assert set(said) == set(np.array(mouse.nodes)[::40][lacks_own[::40]]) != set()


def test_an_animals_gene_has_its_orthologues_terms_and_says_so():
    human, mouse = bundled_annotations("human"), bundled_annotations("mouse")

    def terms(annotations, symbol):
        return set(
            annotations.ids[annotations.matrix[:, annotations.genes.position(symbol)].coords]
        )

    assert terms(mouse, "Trp53") == terms(human, "TP53")
    assert "Gpi1" in mouse.symbols_in("R-HSA-70171")
    assert mouse.release.endswith("carried over to Mus musculus by orthology")


def test_each_organism_has_its_network():
    networks = {name: default_network(organism) for name, organism in ORGANISMS.items()}
    assert [networks[name] for name in ("human", "mouse", "fly", "yeast")] == [
        "human",
        "mouse",
        "human",
        None,
    ]


def test_an_rna_is_no_misspelling():
    hits = moduscape.load("human", proteins=["MALAT1", "TP53", "MDM2"]).hits
    assert hits.remarks[0] == "codes for no protein"
