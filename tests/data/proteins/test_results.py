"""Tables of results from other programs, as lists of hits."""

import numpy as np
import pandas as pd
import pytest

import moduscape
from moduscape.core.context import Context
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.names.genes import bundled_genes
from moduscape.data.proteins.backgrounds import read_background
from moduscape.data.proteins.hit_options import Cutoff, HitOptions
from moduscape.data.proteins.hit_tables import parse_protein_list, preview_hit_table, read_hit_table
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.proteins.networks import network_from_list
from moduscape.data.proteins.values import attach_values
from tests.builders import clique, network
from tests.data.uploads import dropped, load, notes, upload

HUMAN = network(clique(["PSMA1", "PSMA2", "RPL3", "GPI", "PIGQ", "SCD5", "ACTB", "CASP9", "NAT1"]))


def hits(text, *cutoffs, **options):
    rules = Cutoff.parse_all("\n".join(cutoffs)) if cutoffs else None
    return read_hit_table(upload(text), HitOptions(cutoffs=rules, **options))


def nodes(text):
    proteins = parse_protein_list(upload(text).content.decode())
    return network_from_list(Context(), proteins, HUMAN).hits.nodes


@pytest.mark.parametrize(
    "title",
    [
        *("p_val_adj", "p.adjust", "neg|fdr", "A_vs_B_p.adj", "adj.P.Val", "pvals_adj", "PADJ"),
        *("q", "Qvalue", "FDR q-val", "Benjamini", "p (BH)", "Corrected P-value", "fdr_bh"),
        *("False discovery rate", "sca.adj.pval", "adjPval", "Bonferroni p", "log2FC_padj"),
        *("p_BY", "Sidak p", "B-H p-value", "BHpvalue", "FDR p-value", "svalue", "adj.pv", "𝑞"),
    ],
)
def test_an_adjusted_p_value_in_any_spelling_is_the_cut_off(title):
    proteins = hits(f"gene,avg_log2FC,{title} / PSMA1,2,0.001 / ACTB,0.1,0.9")
    assert proteins.names == ("PSMA1",)
    assert f"{title} <= 0.05" in notes(proteins)


@pytest.mark.parametrize(
    "text",
    [
        "gene,-log10(FDR) / PSMA1,3 / ACTB,0.04",
        "gene,neg_log10_padj / PSMA1,3 / ACTB,1.3",
        "gene,log10 q-value / PSMA1,-3 / ACTB,-0.04",
        "gene,FDR / PSMA1,<0.001 / ACTB,>0.99",
        "gene,FDR / PSMA1,1% / ACTB,90%",
        "Significant,-LOG(P-value),Difference,Gene names / +,3,2,PSMA1 / ,0.1,0.1,ACTB",
        "gene,significant / PSMA1,TRUE / ACTB,FALSE",
        "Bait,Prey,MiST / B,PSMA1,0.9 / B,ACTB,0.3",
        "Bait,Prey,AvgP,MaxP,SaintScore / B,PSMA1,0.5,1,0.9 / B,ACTB,0.9,1,0.3",
        "Gene names,Razor + unique peptides,Q-value,T-test q-value / PSMA1,2,0,.01 / ACTB,9,0,.9",
        "Genes,PG.Q.Value,padj / PSMA1,0,0.01 / ACTB,0,0.9",
        "gene,mlog10padj / PSMA1,3 / ACTB,0.04",
        "gene,q-value(%) / PSMA1,4 / ACTB,6",
        "gene,sig / PSMA1,Down / ACTB,Not significant",
        "gene,Bonferroni,FDR / PSMA1,1,0.01 / ACTB,1,0.9",
        "gene,logFC,FDR,logFC,FDR / PSMA1,1,0.9,2,0.01 / ACTB,1,0.9,1,0.9",
        "Gene,d14|fdr,d14|wald-fdr / PSMA1,0.01,0.01 / ACTB,0.9,0.01",
        "Significant,-LOG(P-value),Q-value,Gene names / +,3,0,PSMA1 / ,0.1,0,ACTB",
        "N: ANOVA q-value,N: Q-value,T: Gene names / 0.01,0,PSMA1 / 0.9,0,ACTB",
        "Genes,AVG Log2 Ratio,Qvalue,# Unique Total Peptides / PSMA1,2,0.01,5 / ACTB,0,0.9,5",
        "gene,exp1_qvalue / PSMA1,0.01 / ACTB,0.9",
        '"p_val","avg_log2FC","p_val_adj" / "PSMA1",1e-9,2,1e-5 / "ACTB",0.01,0.1,1',
    ],
)
def test_other_ways_to_mark_a_hit(text):
    assert hits(text).names == ("PSMA1",)


def test_without_an_adjusted_p_value_every_row_is_said_to_be_used():
    proteins = hits("gene,ratio,pvalue / PSMA1,2,0.001 / ACTB,0.1,0.9")
    assert len(proteins) == 2
    assert "every row is used as a hit; --cutoff sets a rule, such as on pvalue" in notes(proteins)


def test_comparisons_are_pooled_whether_wide_or_long():
    wide = (
        "name,a_p.adj,b_p.adj,a_ratio,b_ratio / PSMA1,.01,.9,2,-1 / RPL3,,.01,1,-3 / ACTB,1,1,0,0"
    )
    long = "gene,contrast,padj / PSMA1,a,.01 / PSMA1,b,.9 / RPL3,b,.01 / ACTB,a,1 / ACTB,b,1"
    assert hits(wide).names == hits(long).names == ("PSMA1", "RPL3")
    assert "By a_ratio, the hits are 1 up and 0 down" in notes(hits(wide))
    assert "By b_ratio, the hits are 0 up and 1 down" in notes(hits(wide))
    assert "pooled: a (1), b (1)" in notes(hits(long))
    assert read_hit_table(upload(wide), preview_hit_table(upload(wide)).options).names[1] == "RPL3"
    assert hits(wide, "b_p.adj <= 0.05").names == ("RPL3",)
    with pytest.raises(InputError, match=r"FDR could be any of a_p\.adj, b_p\.adj"):
        hits(wide, "FDR < 0.05")


RATIOS = "gene,ratio,P.Value,neg|lfc / PSMA1,2,0.05,-2 / PSMA2,-2,0.01,0 / ACTB,1.5,0.01,0"


@pytest.mark.parametrize(
    ("rule", "names"),
    [
        ("|ratio| >= 2", "PSMA1 PSMA2"),
        ("abs(ratio)>1.5", "PSMA1 PSMA2"),
        ("ratio < -1.5 or ratio > 1.5", "PSMA1 PSMA2"),
        ("ratio >= 2 | ratio <= -2", "PSMA1 PSMA2"),
        ("ratio > ±1.5", "PSMA1 PSMA2"),
        ("ratio > 1,5", "PSMA1"),
        ("ratio => 1,5", "PSMA1 ACTB"),
        ("ratio ≤ −1", "PSMA2"),
        ("p < 0.05", "PSMA2 ACTB"),
        ("5e-2 > pvalue", "PSMA2 ACTB"),
        ("p <= 5%", "PSMA1 PSMA2 ACTB"),
        ("neg|lfc < 0", "PSMA1"),
        ("|neg|lfc| > 1", "PSMA1"),
        ("p < 0.05 and |ratio| >= 2", "PSMA2"),
        ("p<0.05 & ratio>0", "ACTB"),
        ("p < 0,05, ratio > 0", "ACTB"),
    ],
)
def test_cut_offs_as_people_write_them(rule, names):
    assert hits(RATIOS, rule).names == tuple(names.split())
    assert all(Cutoff.parse(str(cutoff)) == cutoff for cutoff in Cutoff.parse_all(rule))


def test_a_cut_offs_comma_that_could_mean_either_is_refused():
    with pytest.raises(SettingsError, match="1,000 could mark"):
        Cutoff.parse("intensity > 1,000")


@pytest.mark.parametrize(("title", "down", "middle"), [("logFC", -3, 0), ("Fold change", 0.2, 1)])
def test_up_and_down_are_told_apart(title, down, middle):
    text = f"gene,{title},FDR / PSMA1,3,0.001 / ACTB,{down},0.001"
    assert f"1 up and 1 down; a further cut-off, {title} > {middle}," in notes(hits(text))
    assert hits(text, f"{title} > {middle}").names == ("PSMA1",)


@pytest.mark.parametrize(
    "marked",
    ["contam_sp|P02769|ALBU_BOVIN", "sp|Cont_P02769|ALBU_BOVIN", "CON__P02769", "cRAP-P02769"],
)
def test_a_contaminants_prefix_counts_in_any_column_of_names(marked):
    text = f"Protein→Protein ID→Gene / {marked}→P02769→ALB / sp|P25786|PSA1_HUMAN→P25786→PSMA1"
    assert (hits(text).names, dropped(hits(text))) == (("PSMA1",), {"contaminant": 1})
    assert parse_protein_list(f"{marked}\nPSMA1").names == ("PSMA1",)


def test_a_control_is_no_contaminant():
    assert len(hits("gene,contrast,logFC / PSMA1,Cont_vs_KO,1 / ACTB,Cont_vs_KO,2")) == 2


@pytest.mark.parametrize("gap", ["#N/A", "#REF!", "#WERT!", "-", "---", "None", "NA"])
def test_a_spare_stands_in_for_what_is_no_name(gap):
    assert hits(f"Gene,Accession / {gap},P25786 / ACTB,{gap} / {gap},{gap}").names == (
        "P25786",
        "ACTB",
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Caspase 9", ("CASP9",)),
        ("Caspase\xa09", ("CASP9",)),
        ("Annexin A2 / Galectin 3", ("ANXA2", "LGALS3")),
        ("Rab 5 / HSP 90 / PSMA1", ("", "", "PSMA1")),
        ("Heat shock protein 90 / PSMA1", ("", "PSMA1")),
        ("Up: PSMA1, PSMA2 / Down: RPL3", ("PSMA1", "PSMA2", "RPL3")),
        ("Caspase-9 / PSMA1", ("CASP9", "PSMA1")),
        ("PSMA1, caspase 9, ACTB", ("PSMA1", "CASP9", "ACTB")),
        ("Caspase 9 / Caspase 3", ("CASP9", "CASP3")),
        ("Protein name / Caspase 9 / Caspase 3", ("CASP9", "CASP3")),
        ("Caspase 9 2.5 / PSMA1 1.5", ("CASP9", "PSMA1")),
        ("Caspase 9→2 / PSMA1→1", ("CASP9", "PSMA1")),
        ("ribosomal protein L3 / Cyclin D1 / PSMA1", ("RPL3", "CCND1", "PSMA1")),
        ("PSMA1 / CASP 9 / ACTB", ("PSMA1", "", "ACTB")),
        ("PSMA1 / Some kinase 9 / ACTB", ("PSMA1", "", "ACTB")),
        ("Gene,logFC / Caspase 9,1 / PSMA1,2", ("CASP9", "PSMA1")),
    ],
)
def test_a_name_with_spaces_is_one_name(text, expected):
    assert nodes(text) == expected


@pytest.mark.parametrize("titles", ["Up→Down", "WT→KO", "Up genes,Down genes", "Set 1;Set 2"])
def test_lists_side_by_side_keep_their_titles(titles):
    mark = next(mark for mark in "→,;" if mark in titles)
    text = f"{titles} / PSMA1→RPL3 / PSMA2→RPL4 / →PSMA1".replace("→", mark)
    first, second = titles.split(mark)
    proteins = hits(text)
    assert proteins.names == ("PSMA1", "PSMA2", "RPL3", "RPL4", "PSMA1")
    assert proteins.values[first].tolist() == [1, 1, 0, 0, 1]
    assert f"2 lists are pooled: {first} (2), {second} (3)" in notes(proteins)
    assert hits(text, bait=first).names == ("PSMA1", "PSMA2")
    preview = preview_hit_table(upload(text))
    assert preview.baits == (first, second)
    assert read_hit_table(upload(text), preview.options).names == proteins.names


@pytest.mark.parametrize("title", ["Up", "Upregulated", "x", "V1"])
def test_one_lists_title_is_no_gene(title):
    assert nodes(f"{title} / PSMA1 / PSMA2") == ("PSMA1", "PSMA2")


def test_other_proteins_in_another_column_are_asked_about():
    text = "in KO,logFC,in WT,logFC / PSMA1,1,RPL3,2 / PSMA2,1,RPL4,2"
    with pytest.raises(InputError, match=r"\(in KO, in WT\).*--names"):
        hits(text)
    assert hits(text, names="in WT").names == ("RPL3", "RPL4")


def test_a_mouses_symbol_never_maps_by_a_human_alias():
    dataset = network_from_list(Context(), parse_protein_list("Gpi1\nScd2\nActb\nTrp53"), HUMAN)
    assert dataset.hits.nodes == ("GPI", "SCD", "ACTB", "TP53")
    assert all(remark.startswith("by orthology") for remark in dataset.hits.remarks)
    assert "Mus musculus" in notes(dataset)
    values = attach_values(HUMAN, upload("gene,logFC / Gpi1,1 / Scd2,2 / Actb,3")).values["logFC"]
    assert np.array(HUMAN.nodes)[~np.isnan(values)].tolist() == ["ACTB", "GPI"]
    resolved = bundled_genes("human").resolve(["Gpi1", "Scd2", "Actb"])
    assert [match.symbol for match in resolved] == ["GPI", "SCD", "ACTB"]
    assert nodes("Gpi1 / PSMA1 / ACTB")[0] == "PIGQ"


def test_another_organisms_list_that_maps_by_chance_is_refused():
    with pytest.raises(InputError, match="look like Saccharomyces"):
        nodes("YAL001C / YBR123C / YAL003W / RPL3")


@pytest.mark.parametrize(
    "text",
    [
        "Entry→Gene Names / P25786→PSMA1 HC2 / P60709→ / P55211→1-Mar",
        "Gene Symbol→Entrez Gene→padj / PSMA1 /// X9→5682→1 / ---→60→1 / OLD9→842→1",
    ],
)
def test_a_background_is_read_as_a_hit_table_is(text):
    assert read_background(upload(text), HUMAN.nodes).names == ("PSMA1", "ACTB", "CASP9")


def test_enrichment_counts_a_backgrounds_spare_names(tmp_path):
    rows = [f"{5682 + n}\t{'' if n % 2 else f'PSMA{n + 1} X{n}'}" for n in range(7)]
    (tmp_path / "seen.tsv").write_text("\n".join(["Entrez\tGene Names", *rows, "60\tACTB"]))
    (tmp_path / "clusters.csv").write_text("node,cluster\nPSMA1,1\nPSMA2,1\nPSMA3,1\nACTB,")
    (tmp_path / "sets.gmt").write_text("ring\tna\tPSMA1\tPSMA2\tPSMA3")
    files = {"gmt": tmp_path / "sets.gmt", "background": tmp_path / "seen.tsv"}
    [row] = moduscape.enrich(tmp_path / "clusters.csv", **files).to_frame().itertuples()
    assert (row.background, row.hits, row.p) == (8, 3, pytest.approx(1 / 56))


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("#node1→node2→combined_score / PSMA1→PSMA2→0.9", "a.tsv", r"a network \(STRING\)"),
        ("source,target / PSMA1,PSMA2", "a.csv", r"a network \(edge list\)"),
        ("PSMA1 pp PSMA2", "a.sif", r"a network \(SIF\)"),
        ("ring→na→PSMA1→PSMA2 / pair→na→MCM2→MCM3", "a.gmt", r"sets of proteins \(GMT\)"),
        ("ID,p.adjust,geneID / GO:1,0.01,PSMA1/PSMA2", "a.csv", "sets of proteins"),
    ],
)
def test_a_network_or_sets_are_no_list(text, name, kind):
    with pytest.raises(InputError, match=f"holds {kind}.*, not a list"):
        read_hit_table(upload(text, name))


def test_spellings_are_suggested_for_the_first_thousand_unknown_names():
    proteins = ProteinList(("PSMA1", *["DMM2"] * 1001))
    remarks = network_from_list(Context(), proteins, HUMAN).hits.remarks
    assert "MDM2" in remarks[1000]
    assert not remarks[1001]


@pytest.mark.parametrize(
    "text",
    [
        "logFC→adj.P.Val / 5682→2→0.01 / 60→0.1→0.9",
        "SYMBOL→GENENAME→logFC→adj.P.Val / ENSG1→PSMA1→a subunit→2→0.01 / ENSG2→ACTB→actin→0→0.9",
        "genes→logFC→FDR / 523→PSMA1→2→0.01 / 17→ACTB→0.1→0.9",
        "Gene→logFC→FDR→Site / 523→PSMA1→2→0.01→S9 / 17→ACTB→0.1→0.9→",
        ",logFC,adj.P.Val / 5682,2,0.01 / 60,0.1,0.9",
        "rank,gene,log2FC,padj / 1,5682,2,0.01 / 2,60,0.1,0.9",
        "gene,chr,start,end,logFC,FDR / PSMA1,chr11,100,900,2,0.01 / ACTB,chr7,100,900,0,0.9",
        "target_id,qval,ext_gene / ENSG00000129084,0.01,PSMA1 / ENSG00000075624,0.9,ACTB",
        "Target,log2FC,adj p / PSMA1,2,0.01 / ACTB,0,0.9",
        "gene,logFC,FDR / PSMA1|5682,2,0.01 / ACTB|60,0,0.9",
        "gene,logFC,FDR / ENSG00000129084_PSMA1,2,0.01 / ENSG00000075624_ACTB,0,0.9",
        "From→To / P25786→PSMA1",
    ],
)
def test_the_names_are_found_wherever_a_program_puts_them(text):
    assert nodes(text) == ("PSMA1",)
    with pytest.raises(InputError, match="is a hit table"):
        load(text)


@pytest.mark.parametrize("title", ["Leading razor protein", "Search ID", "Fasta headers"])
def test_a_prefix_counts_under_any_title_that_identifies_each_row(title):
    assert hits(f"Gene,{title} / ALB,CON__P02769 / PSMA1,P25786").names == ("PSMA1",)


def test_a_contaminant_among_a_rows_further_proteins_does_not_count():
    text = "Gene,Indistinguishable Proteins / ALB,contam_sp|P02769|ALBU_BOVIN / PSMA1,"
    assert hits(text).names == ("ALB", "PSMA1")


def test_a_search_engines_q_values_are_no_cut_off():
    text = "Genes,Precursor.Id,Q.Value,GG.Q.Value,EG.Qvalue / PSMA1,AK2,0,0,0 / ACTB,LK2,.2,.2,.2"
    assert "every row is used" in notes(hits(text))


def test_a_gmt_of_one_set_is_a_list():
    assert read_hit_table(upload("ring→na→PSMA1→PSMA2", "a.gmt")).names == ("PSMA1", "PSMA2")


def test_brackets_in_a_proteins_full_name_are_no_edge():
    text = "Entry→Protein names / P04637→Tumor antigen p53 (Antigen NY-CO-13) fragment"
    assert nodes(text) == ("TP53",)


def test_a_frame_serves_as_hits_values_and_background():
    frame = pd.DataFrame({"logFC": [2, 1, 0], "FDR": [0, 0, 1]}, ["PSMA1", "PSMA2", "ACTB"])
    dataset = moduscape.load(HUMAN, proteins=frame, values=frame.reset_index(names="gene"))
    assert dataset.nodes == ("PSMA1", "PSMA2")
    assert dataset.values["logFC"].tolist() == [2, 1]
    clusters = pd.DataFrame({"node": dataset.nodes, "cluster": 1})
    assert (
        "the 3 proteins of your background" in moduscape.enrich(clusters, background=frame).caption
    )
