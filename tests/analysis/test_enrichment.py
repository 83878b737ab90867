import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.terms.enrichment import enrich
from moduscape.analysis.terms.statistics import log_upper_tail
from moduscape.core.arrays import incidence
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.known.annotations import bundled_annotations, read_annotations
from moduscape.data.names.genes import bundled_genes
from tests.builders import clique, network
from tests.go_files import gaf, gaf_row, gene_sets, obo

PROTEASOME = [f"PSMA{number}" for number in range(1, 8)]


def genes(*bounds):
    return [f"gene{number}" for number in range(*bounds)]


def run(nodes, clusters, annotations, max_q=1, **options):
    groups = [[nodes.index(name) for name in cluster] for cluster in clusters]
    return enrich(nodes, incidence(groups, len(nodes)), annotations, max_q=max_q, **options)


def exact_tail(hits, term, cluster, total):
    tail = range(hits, min(term, cluster) + 1)
    ways = sum(math.comb(term, k) * math.comb(total - term, cluster - k) for k in tail)
    return Fraction(ways, math.comb(total, cluster))


@st.composite
def overlaps(draw):
    total = draw(st.sampled_from([3, 10, 100, 600, 20_000]))
    term, cluster = draw(st.integers(1, min(total, 500))), draw(st.integers(1, min(total, 1500)))
    hits = draw(st.integers(max(0, term + cluster - total), min(term, cluster)))
    return hits, term, cluster, total


@given(overlaps())
def test_p_equals_exact_arithmetic_however_small(overlap):
    *sizes, total = overlap
    [log_p] = log_upper_tail(*(np.array([size]) for size in sizes), total)
    exact = exact_tail(*overlap)
    assert log_p == pytest.approx(math.log(exact.numerator) - math.log(exact.denominator), abs=1e-9)


def subsets(smallest):
    return st.lists(st.sets(st.sampled_from(genes(14)), min_size=smallest), min_size=1, max_size=6)


@given(subsets(1), subsets(0), st.sampled_from([0.05, 0.4, 1]))
def test_the_table_equals_testing_each_pair_on_its_own(terms, clusters, max_q):
    terms = {f"T{number}": term for number, term in enumerate(terms)}
    testable = {name: term for name, term in terms.items() if len(term) >= 3}
    expected = {}
    for number, cluster in enumerate(clusters if testable else [], 1):
        p = [exact_tail(len(t & cluster), len(t), len(cluster), 14) for t in testable.values()]
        adjusted = false_discovery_control(np.array(p, float))
        for (name, term), q in zip(testable.items(), adjusted, strict=True):
            if term & cluster and q <= max_q + 1e-12:
                expected[number, name] = (pytest.approx(q), term & cluster)
    table = run(genes(14), clusters, gene_sets(**terms), max_q).table
    found = {(r.cluster, r.term): (r.q, set(r.genes.split(", "))) for r in table.itertuples()}
    assert found == expected
    assert table.groupby("cluster")["p"].is_monotonic_increasing.all()


def test_the_background_is_the_network_unless_another_is_chosen():
    annotations = gene_sets(T=genes(5), everything=genes(20_000))
    cluster = [*genes(3), "gene10"]

    def tested(**options):
        result = run(genes(20), [cluster], annotations, **options)
        assert f"{result.background_size:,}" in result.caption
        assert "test.gmt" in result.caption
        return result.table.set_index("term").loc["T", ["background", "p"]].tolist()

    assert tested() == pytest.approx([20, 31 / 969])
    assert tested(background="genome") == pytest.approx([20_000, 3.0e-11], rel=0.001, abs=0)
    assert tested(background=[*genes(50), " ", "GENE1"]) == pytest.approx(
        [50, exact_tail(3, 5, 4, 50)]
    )


def test_the_genome_is_more_than_the_genes_of_the_gene_sets():
    sets, genome = gene_sets(T=PROTEASOME[:5]), len(bundled_genes("human"))
    result = run(PROTEASOME, [PROTEASOME[:4]], sets, background="genome")
    assert result.background_size == genome
    assert result.table["p"].item() == pytest.approx(exact_tail(4, 5, 4, genome), abs=0, rel=1e-6)
    assert "genes of the genome" in result.caption


def test_gene_sets_of_an_unknown_organism_are_not_called_a_genome():
    result = run(genes(5), [genes(3)], gene_sets(T=genes(9)), background="genome")
    assert "9 genes of the gene sets" in result.caption


def test_human_gene_sets_do_not_make_a_mouse_network_human():
    mouse, sets = network(clique(list(map(str.capitalize, PROTEASOME)))), gene_sets(T=PROTEASOME)
    assert sets.genes.organism.name == "human"
    assert Knowledge(mouse, sets).organism.name == "mouse"
    assert Knowledge(mouse, sets).descriptions[0].symbol == "Psma1"
    assert "Mus musculus (bundled, by orthology" in Knowledge(mouse, sets).reference.title


def test_proteins_without_annotations_count_in_the_background():
    table = run(genes(20), [genes(2, 6)], gene_sets(T=genes(5), U=genes(5, 10))).table
    assert table["p"][0] == pytest.approx(31 / 969)


def test_members_outside_the_background_list_are_left_out_and_counted():
    result = run(genes(20), [genes(5)], gene_sets(T=genes(6)), background=genes(1, 18))
    assert result.table.loc[0, ["hits", "cluster_size", "term_size"]].tolist() == [4, 4, 5]
    assert "3 outside the background" in result.caption


def test_terms_without_hits_count_as_tests():
    annotations = gene_sets(A=genes(3), B=genes(3, 6), C=genes(6, 9), too_small=genes(2))
    [row] = run(genes(10), [genes(3)], annotations).table.itertuples()
    assert (row.cluster, row.p, row.q, row.fold) == pytest.approx((1, 1 / 120, 0.025, 10 / 3))


def test_terms_are_sized_within_the_background():
    annotations = gene_sets(fits=genes(100, 900), too_large=genes(99, 900))
    assert run(genes(600), [genes(100, 110)], annotations).table["term"].tolist() == ["fits"]


def test_a_term_with_no_hits_is_not_significant():
    assert log_upper_tail(np.array([0]), np.array([50]), np.array([10]), 100) == 0
    assert run(genes(100), [genes(10)], gene_sets(T=genes(50, 100))).table.empty


def test_a_p_too_small_for_a_float_keeps_its_logarithm():
    [row] = run(genes(20_000), [genes(200)], gene_sets(T=genes(200))).table.itertuples()
    assert (row.neg_log10_p, row.neg_log10_q) == pytest.approx((484.88, 484.88), abs=0.005)


def test_symbols_map_to_a_file_keyed_by_accession_and_mapping_none_is_an_error():
    annotations = read_annotations(gaf=gaf(gaf_row("GENA", "T", id="Q00001")), obo=obo({"T": []}))
    assert run(["GENA"], [["GENA"]], annotations).mapped == 1
    with pytest.raises(InputError, match=r"None of the 1 names \(such as GENB\)"):
        run(["GENB"], [["GENB"]], annotations)


def test_two_names_of_one_gene_count_once():
    nodes = ["P25786", *PROTEASOME, "TP53", "EGFR"]
    result = run(nodes, [nodes[:4], nodes[1:4]], bundled_annotations("human"))
    assert (result.background_size, result.mapped) == (9, 10)
    assert set(result.table["cluster_size"]) == {3}
    assert result.of_cluster(1)["genes"].iloc[0] == "P25786, PSMA2, PSMA3"
    assert result.of_cluster(2)["genes"].iloc[0] == "PSMA1, PSMA2, PSMA3"


def test_terms_with_mostly_the_same_hits_fold_under_the_best():
    annotations = gene_sets(best=genes(6), alike=genes(5), other=genes(5, 9), echo=genes(6, 9))
    result = run(genes(100), [genes(9), genes(6, 9)], annotations)
    first = result.of_cluster(1).set_index("term")["folded_under"].to_dict()
    assert first == {"best": "", "alike": "best", "other": "", "echo": "other"}
    assert result.of_cluster(2, folded=True)["term"].tolist() == ["echo"]
    assert result.of_cluster(3).empty


def test_the_more_specific_of_two_equal_terms_comes_first():
    rows = [gaf_row(gene, "child") for gene in genes(3)]
    annotations = read_annotations(gaf=gaf(*rows), obo=obo({"up": [], "child": ["is_a: up"]}))
    table = run(genes(10), [genes(3)], annotations).table
    assert table[["term", "folded_under"]].values.tolist() == [["child", ""], ["up", "child"]]


def test_aspects_are_chosen_and_folded_apart():
    def found(**options):
        human = bundled_annotations("human")
        result = run(PROTEASOME, [PROTEASOME], human, 0.05, background="genome", **options)
        return result.of_cluster(1, folded=True)

    assert {"BP", "CC"} <= set(found()["aspect"])
    assert set(found(aspects=["CC"])["aspect"]) == {"CC"}


def test_no_clusters_give_an_empty_table_with_the_usual_columns():
    table = run(genes(5), [], gene_sets(T=genes(3))).table
    assert table.empty
    assert " ".join(table.columns).startswith(
        "cluster term name hits cluster_size term_size background p q neg_log10_p genes"
    )


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"max_q": 0}, SettingsError),
        ({"background": "proteome"}, SettingsError),
        ({"aspects": []}, SettingsError),
        ({"background": ["unrelated"]}, InputError),
    ],
)
def test_bad_options_are_refused(options, error):
    with pytest.raises(error):
        run(genes(5), [genes(3)], gene_sets(T=genes(3)), **options)
