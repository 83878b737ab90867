from fractions import Fraction

import pytest

from moduscape.core.errors import InputError, SettingsError
from moduscape.data.loading import preview
from tests.data.uploads import dropped, edges, load, notes, upload


@pytest.mark.parametrize("cut_off", [0.4, 400])
@pytest.mark.parametrize(
    ("text", "scale"),
    [
        ("protein1 protein2 combined_score / P1 P2 900 / P2 P3 150", "0 to 1000"),
        ("#node1→node2→combined_score / P1→P2→0.9 / P2→P3→0.15", "0 to 1."),
        ("preferredName_A→preferredName_B→score / P1→P2→0.9 / P2→P3→0.15", "0 to 1."),
    ],
)
def test_strings_two_scales_are_one(text, scale, cut_off):
    network = load(text, min_score=cut_off)
    assert edges(network) == {("P1", "P2"): 0.9}
    assert scale in notes(network)
    assert network.origin.curated_edges


DETAILED = (
    "protein1 protein2 cooccurence coexpression experimental textmining combined_score"
    " / P1 P2 30 500 600 900 980 / P2 P3 0 0 400 0 400 / P3 P4 0 0 0 700 700"
)


def test_channels_combine_with_the_prior_counted_once():
    prior = Fraction(41, 1000)
    both = 1 - (1 - Fraction(1, 2)) * (1 - Fraction(3, 5)) / (1 - prior)
    network = load(DETAILED, channels="Co-occurrence,coexpression,experimental", min_score=0.4)
    assert edges(network) == {("P1", "P2"): round(float(both), 3), ("P2", "P3"): 0.4}
    assert not network.origin.curated_edges
    assert load(DETAILED, channels=["textmining"]).origin.curated_edges


def test_only_the_files_channels_are_on_offer():
    offer = preview(upload(DETAILED)).filters
    assert offer.channels == ("cooccurrence", "coexpression", "experiments", "textmining")
    assert (offer.min_score, offer.physical_only) == ((0.4, 0.98), False)
    with pytest.raises(SettingsError, match="no channel called fusion"):
        load(DETAILED, channels=["fusion"])


def biogrid(organism):
    def both(title):
        return f"{title} Interactor A→{title} Interactor B"

    return (
        f"#BioGRID Interaction ID→{both('Systematic Name')}→{both('Official Symbol')}"
        f"→Experimental System Type→{both(organism)}→Score"
        " / 1→Y1→Y2→ONE→-→physical→1→1→- / 2→Y1→Y3→ONE→THREE→genetic→1→1→-0.3"
        " / 3→Y1→V1→ONE→VIRAL→physical→1→2→- / 4→M1→M2→Ma→Mb→physical→3→3→0.5"
    )


@pytest.mark.parametrize(("organism", "title"), [("Organism", "TAB2"), ("Organism ID", "TAB3")])
def test_biogrid_keeps_physical_pairs_within_one_organism(organism, title):
    network = load(biogrid(organism))
    assert edges(network) == {("ONE", "Y2"): 1, ("Ma", "Mb"): 1}
    assert dropped(network) == {"not a physical interaction": 1, "pair from two organisms": 1}
    assert title in network.origin.format
    assert "mixes 2 organisms" in notes(network)


def test_biogrids_defaults_can_be_changed():
    text = biogrid("Organism")
    assert load(text, physical_only=False, cross_species=True).edge_count == 4
    assert load(text, taxon=1, source=2, target=3).nodes == ("Y1", "Y2")
    with pytest.raises(InputError, match="not from taxon 9"):
        load(text, taxon=9)


def mitab(a, b, width, changes=()):
    cells = dict.fromkeys(range(1, 43), "-") | {
        1: f"uniprotkb:{a}|intact:EBI-1",
        2: f"uniprotkb:{b}",
        5: f"psi-mi:x(display_long)|uniprotkb:gene{a}(gene name)",
        10: "taxid:9606(human)|taxid:9606(Homo sapiens)",
        11: "taxid:9606(human)",
        12: 'psi-mi:"MI:0915"(physical association)',
        15: "author score:7|intact-miscore:0.56",
        21: 'psi-mi:"MI:0326"(protein)',
    }
    return "→".join(list((cells | dict(changes)).values())[:width])


@pytest.mark.parametrize("width", [15, 36, 42])
def test_mitab_of_each_version(width):
    text = mitab("Q1", "Q2-3", width)
    assert edges(load(text)) == {("Q1", "Q2-3"): 0.56}
    assert load(text, source=5, target=6).nodes == ("Q2-3", "geneQ1")


def test_mitab_rows_that_are_no_protein_interaction_are_counted():
    rows = [
        mitab("Q1", "Q2", 42),
        mitab("Q1", "Q3", 42, {36: "true"}),
        mitab("Q1", "Q4", 42, {22: 'psi-mi:"MI:0328"(small molecule)'}),
        mitab("Q1", "Q5", 42, {12: 'psi-mi:"MI:0208"(genetic interaction)'}),
        mitab("Q1", "Q6", 42, {2: "-"}),
    ]
    network = load(" / ".join(rows))
    assert network.nodes == ("Q1", "Q2")
    assert list(dropped(network).values()) == [1, 1, 1, 1]


def backwards(row):
    return "→".join(reversed(row.split("→")))


def test_mitab_with_moved_columns_is_read_by_its_titles_or_not_at_all():
    titles = {1: "#ID(s) interactor A", 2: "ID(s) interactor B", 15: "Confidence value(s)"}
    titles |= {10: "Taxid interactor A", 11: "Taxid interactor B", 36: "Negative"}
    heading = "→".join(titles.get(number, f"Other {number}") for number in range(1, 43))
    rows = [mitab("Q1", "Q2", 42), mitab("Q1", "Q3", 42, {36: "true"})]
    numbered = [f"{number or ''}→{row}" for number, row in enumerate([heading, *rows])]
    for moved in (numbered, map(backwards, [heading, *rows])):
        assert edges(load(" / ".join(moved))) == {("Q1", "Q2"): 0.56}
    with pytest.raises(InputError, match="PSI-MITAB with its columns moved"):
        load(" / ".join(map(backwards, rows)))


def test_an_export_tells_its_organism():
    web = "#node1→node2→node1_string_id→combined_score / Trp53→Mdm2→10090.ENSMUSP1→0.9"
    assert load(web).origin.organism == "mouse"
    assert load(mitab("Q1", "Q2", 15)).origin.organism == "human"
