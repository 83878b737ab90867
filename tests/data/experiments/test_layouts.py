"""The same results give the same experiment, whichever program wrote them."""

import numpy as np
import pytest

from moduscape.core.errors import InputError
from tests.data.experiments.invented import (
    BAITS,
    BFDR,
    CONTRASTS,
    COUNT,
    FDR,
    GENES,
    IS_PREY,
    IS_SEEN,
    RATIOS,
    SCORES,
    P,
    T,
    by_gene,
    file_of,
    genes,
    guess,
    hits,
    long,
    read,
    rows_of,
)
from tests.data.uploads import upload, workbook

ACCESSIONS = [f"Q{10000 + n}" for n in range(COUNT)]
MEANS = np.linspace(20.5, 30.5, COUNT)
WAYS = np.where(FDR > 0.05, "NS", np.where(RATIOS > 0, "Up", "Down"))


def limma(c=0, names=""):
    return rows_of(
        (names, GENES),
        ("logFC", RATIOS[c]),
        ("AveExpr", MEANS),
        ("t", T[c]),
        ("P.Value", P[c]),
        ("adj.P.Val", FDR[c]),
        ("B", T[c] ** 2 - 5),
    )


def short(c, *more):
    return rows_of(*more, ("gene", GENES), ("log2FC", RATIOS[c]), ("p", P[c]), ("FDR", FDR[c]))


def wide(*columns, first=(("Gene", GENES),), names=CONTRASTS):
    """Each column is a title with {} for the contrast, and its numbers for every contrast."""
    each = [(t.format(name), cells[c]) for t, cells in columns for c, name in enumerate(names)]
    return rows_of(*first, *each)


def side_by_side(tables):
    return [[cell for row in rows for cell in row] for rows in zip(*tables, strict=True)]


def one_sided(p):
    return np.where(RATIOS[0] < 0, p, 1 - p / 2), np.where(RATIOS[0] > 0, p, 1 - p / 2)


ONE_CONTRAST = {
    "limma": limma(),
    "limma, with no title over the names": [limma()[0][1:], *limma()[1:]],
    "DESeq2": rows_of(
        ("", GENES),
        ("baseMean", MEANS),
        ("log2FoldChange", RATIOS[0]),
        ("lfcSE", RATIOS[0] / T[0]),
        ("stat", T[0]),
        ("pvalue", P[0]),
        ("padj", FDR[0]),
    ),
    "edgeR": rows_of(
        ("genes", GENES),
        ("logFC", RATIOS[0]),
        ("logCPM", MEANS),
        ("F", T[0] ** 2),
        ("PValue", P[0]),
        ("FDR", FDR[0]),
    ),
    "MAGeCK": rows_of(
        ("id", GENES),
        ("num", 4),
        *(
            column
            for n, side in enumerate(("neg", "pos"))
            for column in (
                (f"{side}|score", one_sided(P[0])[n] / 2),
                (f"{side}|p-value", one_sided(P[0])[n]),
                (f"{side}|fdr", one_sided(FDR[0])[n]),
                (f"{side}|rank", np.arange(COUNT)),
                (f"{side}|goodsgrna", 2),
                (f"{side}|lfc", RATIOS[0]),
            )
        ),
    ),
    "Seurat's natural logarithm": rows_of(
        ("", GENES),
        ("p_val", P[0]),
        ("avg_logFC", RATIOS[0] * np.log(2)),
        ("pct.1", P[1]),
        ("pct.2", P[1] / 2),
        ("p_val_adj", FDR[0]),
    ),
    "log10": rows_of(
        ("Gene", GENES),
        ("log10 ratio", RATIOS[0] * np.log10(2)),
        ("-log10(p)", -np.log10(P[0])),
        ("q", FDR[0]),
    ),
    "signed fold changes": rows_of(
        ("Symbol", GENES),
        ("Fold change", np.sign(RATIOS[0]) * 2 ** abs(RATIOS[0])),
        ("P-value", P[0]),
        ("FDR step up", FDR[0]),
    ),
    "a column of directions": short(0, ("Group", WAYS[0])),
    "a column of classes": short(0, ("cluster", np.arange(COUNT) % 3), ("chr", "chr1")),
    "DEqMS": side_by_side([limma(), rows_of(("sca.t", T[1]), ("sca.P.Value", P[1]))]),
    "a mean of quotients": rows_of(
        ("Gene", GENES), ("mean log2 H/L", RATIOS[0]), ("p", P[0]), ("BH", FDR[0])
    ),
    "a Perseus volcano": rows_of(
        ("Significant", np.where(FDR[0] <= 0.05, "+", "")),
        ("-LOG(P-value)", -np.log10(P[0])),
        ("Difference", RATIOS[0]),
        ("Protein IDs", ACCESSIONS),
        ("Gene names", GENES),
    ),
    "a model's estimate": rows_of(
        ("gene", GENES),
        ("estimate", RATIOS[0]),
        ("std.error", RATIOS[0] / T[0]),
        ("statistic", T[0]),
        ("p.value", P[0]),
        ("p.adj", FDR[0]),
    ),
}

_PERSEUS = wide(
    ("Student's T-test Significant {}", np.where(FDR <= 0.05, "+", "")),
    ("-Log Student's T-test p-value {}", -np.log10(P)),
    ("Student's T-test q-value {}", FDR),
    ("Student's T-test Difference {}", RATIOS),
    ("Student's T-test Test statistic {}", T),
    first=(("LFQ intensity A", MEANS), ("Q-value", 0.001), ("Gene names", GENES)),
)
_SHARED = side_by_side([short(0), [row[1:] for row in short(1)]])
_BY_STATISTIC = wide(("{}", RATIOS), ("{}", P), ("{}", FDR))

TWO_CONTRASTS = {
    "DEP": wide(
        ("{}_p.val", P),
        ("{}_p.adj", FDR),
        ("{}_significant", FDR <= 0.05),
        ("{}_ratio", RATIOS),
        first=(("name", GENES), ("ID", ACCESSIONS), ("significant", (FDR <= 0.05).any(axis=0))),
    ),
    "FragPipe-Analyst": wide(
        ("{}_CI.L", RATIOS - 1),
        ("{}_log2 fold change", RATIOS),
        ("{}_p.val", P),
        ("{}_p.adj", FDR),
        first=(("Protein ID", ACCESSIONS), ("Gene Name", GENES), ("num_NAs", 0)),
    ),
    "Perseus": [
        _PERSEUS[0],
        ["#!{Type}E", "N", "T", "C", "C", *["N"] * 8],
        ["#!{C:Group1}KO", *[""] * 12],
        *_PERSEUS[1:],
    ],
    "Proteome Discoverer": wide(
        ("Abundance Ratio: {}", 2**RATIOS),
        ("Abundance Ratio P-Value: {}", P),
        ("Abundance Ratio Adj. P-Value: {}", FDR),
        ("Abundance Ratio Variability [%]: {}", P * 50),
        ("Abundance Ratio Weight: {}", P * 9),
        first=(
            ("Protein FDR Confidence: Combined", "High"),
            ("Accession", ACCESSIONS),
            ("Exp. q-value: Combined", 0.001),
            ("Gene Symbol", GENES),
            ("Contaminant", False),
        ),
    ),
    "limma's write.fit": wide(
        ("Coef.{}", RATIOS),
        ("t.{}", T),
        ("P.value.{}", P),
        ("P.value.adj.{}", FDR),
        first=(("Genes.Symbol", GENES), ("A", MEANS), ("F.p.value", P[0] ** 2)),
    ),
    "MAGeCK's MLE": wide(
        ("{}|beta", RATIOS),
        ("{}|z", T),
        ("{}|p-value", P),
        ("{}|fdr", FDR),
        ("{}|wald-p-value", P / 2),
        ("{}|wald-fdr", FDR / 2),
    ),
    "quotients": wide(("log2({})", RATIOS), ("p {}", P), ("q {}", FDR)),
    "brackets": wide(("log2FC ({})", RATIOS), ("p-value ({})", P), ("FDR ({})", FDR)),
    "MSstats": long(
        lambda c: rows_of(
            ("Protein", GENES),
            ("Label", CONTRASTS[c]),
            ("log2FC", RATIOS[c]),
            ("SE", RATIOS[c] / T[c]),
            ("Tvalue", T[c]),
            ("DF", 4),
            ("pvalue", P[c]),
            ("adj.pvalue", FDR[c]),
            ("issue", "NA"),
            ("MissingPercentage", 0),
        )
    ),
    "Spectronaut": long(
        lambda c: rows_of(
            ("Valid", True),
            ("Comparison (group1/group2)", CONTRASTS[c]),
            ("Group", ACCESSIONS),
            ("Condition Numerator", CONTRASTS[c][:2]),
            ("AVG Log2 Ratio", RATIOS[c]),
            ("Absolute AVG Log2 Ratio", abs(RATIOS[c])),
            ("Pvalue", P[c]),
            ("Qvalue", FDR[c]),
            ("# of Ratios", 9),
            ("UniProtIds", ACCESSIONS),
            ("Genes", GENES),
            ("% Change", 100 * (2 ** RATIOS[c] - 1)),
            ("Ratio", 2 ** RATIOS[c]),
        )
    ),
    "scanpy": long(
        lambda c: rows_of(
            ("", np.arange(COUNT) + c * COUNT),
            ("group", CONTRASTS[c]),
            ("names", GENES),
            ("scores", T[c]),
            ("logfoldchanges", RATIOS[c]),
            ("pvals", P[c]),
            ("pvals_adj", FDR[c]),
        )
    ),
    "long, under any title": long(
        lambda c: short(c, ("way", WAYS[c]), ("Vergleich", CONTRASTS[c]))
    ),
    "long, by target": long(lambda c: short(c, ("target", CONTRASTS[c]))),
    "names above the heading": [["", CONTRASTS[0], "", "", CONTRASTS[1]], *_SHARED],
    "names repeated above the heading": [["", *np.repeat(CONTRASTS, 3)], *_SHARED],
    "the names' title in the upper row": [
        ["gene", CONTRASTS[0], "", "", CONTRASTS[1], "", ""],
        ["", *_SHARED[0][1:]],
        *_SHARED[1:],
    ],
    "statistics above the names": [["", "log2FC", "", "p-value", "", "FDR"], *_BY_STATISTIC],
    "statistics and the names' title above": [
        ["Gene", "log2FC", "", "p-value", "", "FDR", ""],
        ["", *_BY_STATISTIC[0][1:]],
        *_BY_STATISTIC[1:],
    ],
    "each with its own names": side_by_side(
        [
            rows_of(
                *(
                    (f"{name}_{title}", cells[:: 1 - 2 * c])
                    for title, cells in (
                        ("names", GENES),
                        ("logfoldchanges", RATIOS[c]),
                        ("pvals", P[c]),
                        ("pvals_adj", FDR[c]),
                    )
                )
            )
            for c, name in enumerate(CONTRASTS)
        ]
    ),
    "tables side by side": [
        [CONTRASTS[0], "", "", "", "", CONTRASTS[1]],
        *side_by_side([short(0), [[""]] * (COUNT + 1), [short(1)[0], *short(1)[:0:-1]]]),
    ],
}


def assert_has_the_results(table, count):
    assert (table.design, table.test) == ("contrasts", "ranks")
    assert table.organism.name == "human"
    assert by_gene(table, table.numbers.ratios) == pytest.approx(RATIOS[:count])
    assert by_gene(table, table.numbers.p) == pytest.approx(P[:count], rel=1e-9, abs=0)
    assert (by_gene(table, table.numbers.is_hit) == (FDR[:count] <= 0.05)).all()
    assert table.numbers.measured.all()


@pytest.mark.parametrize("layout", ONE_CONTRAST)
def test_one_contrast_is_named_after_its_file(layout):
    table = read(ONE_CONTRAST[layout])
    assert table.comparisons == ("results",)
    assert_has_the_results(table, 1)


@pytest.mark.parametrize("layout", TWO_CONTRASTS)
@pytest.mark.parametrize("saved_as", ["tsv", "xlsx", "decimal commas"])
def test_several_contrasts(layout, saved_as):
    rows = TWO_CONTRASTS[layout]
    if saved_as == "decimal commas":
        rows = [[str(c).replace(".", ",") if isinstance(c, float) else c for c in r] for r in rows]
    source = {"tsv": file_of, "xlsx": lambda rows: workbook(results=rows)}.get(
        saved_as, lambda rows: file_of(rows, "results.csv", ";")
    )
    table = read(source(rows))
    assert table.comparisons == CONTRASTS
    assert_has_the_results(table, 2)


@pytest.mark.parametrize(
    "names",
    [
        ("(KO) / (WT)", "(drug, 2 h) / (DMSO)"),
        ("test_vs_control", "control_vs_test2"),
        ("Diff_vs_Undiff", "TGF_beta_vs_SD"),
        ("T_cell_vs_mantle_zone", "p53_vs_WT"),
        ("E", "N"),
        ("2h", "24h"),
        ("CD34+", "CD34-"),
        ("Brca1+/- vs WT", "Brca1-/- vs WT"),
        ("neg", "pos"),
        ("low", "high"),
        ("Day 0", "Day 10"),
    ],
)
def test_contrasts_keep_their_names(names):
    table = read(wide(("logFC {}", RATIOS), ("P value {}", P), ("FDR {}", FDR), names=names))
    assert table.comparisons == names
    assert_has_the_results(table, 2)


def test_a_sheet_for_each_contrast_beside_a_legend_raw_values_and_a_selection():
    sheets = {
        "Legend": [["Column", "Meaning"], ["logFC", "The ratio"], ["t", "The statistic"]],
        "Raw": rows_of(("Gene", GENES), *((f"LFQ intensity {n}", MEANS) for n in range(4))),
        CONTRASTS[0]: limma(0, "Gene"),
        "Empty": [],
        CONTRASTS[1]: [["Table S2"], [], *short(1)],
        "Significant": limma(0, "Gene")[:7],
    }
    table = read(workbook(**sheets))
    assert table.comparisons == CONTRASTS
    assert_has_the_results(table, 2)
    assert "Legend, Raw, Empty, Significant" in table.origin.notes[0]
    assert read(workbook(**sheets), sheet=CONTRASTS[1]).comparisons == CONTRASTS[1:]
    assert hits(read(workbook(**sheets), "padj < 0.001"))[CONTRASTS[1]] == genes(FDR[1] < 0.001)


def test_two_columns_may_name_a_comparison_together():
    rows = long(lambda n: short(n % 2, ("cell", "TB"[n // 2]), ("contrast", CONTRASTS[n % 2])), 4)
    table = read(rows)
    assert table.comparisons == tuple(f"{name}: {cell}" for cell in "TB" for name in CONTRASTS)
    assert by_gene(table, table.numbers.ratios) == pytest.approx(RATIOS[[0, 1, 0, 1]])


@pytest.mark.parametrize(
    ("title", "names"),
    [("KO", ("TP53", "MYC")), ("hours", ("2", "24")), ("Dose (uM)", ("0.1", "2.5"))],
)
def test_comparisons_may_be_named_by_genes_or_numbers(title, names):
    table = read(
        long(
            lambda c: rows_of(
                (title, names[c]), ("", GENES), ("logFC", RATIOS[c]), ("p", P[c]), ("FDR", FDR[c])
            )
        )
    )
    assert table.comparisons == names
    assert_has_the_results(table, 2)


def test_a_lone_contrast_keeps_its_label():
    assert read(short(0, ("Label", "KO-WT"))).comparisons == ("KO-WT",)


def test_the_sites_of_a_protein_are_no_comparisons():
    rows = long(
        lambda n: short(0, ("Amino acid", "SSTY"[n]), ("Position", np.arange(COUNT) + n)), 4
    )
    assert read(rows).comparisons == ("results",)


def test_what_stands_in_for_a_p_value_or_a_ratio():
    table = read(rows_of(("Gene", GENES), ("logFC", RATIOS[0]), ("t", T[0])))
    assert (table.test, table.numbers.p[0]) == ("ranks", pytest.approx(P[0]))
    table = read(rows_of(("Gene", GENES), ("logFC", RATIOS[0]), ("padj", FDR[0])))
    assert (table.test, table.numbers.p[0]) == ("ranks", pytest.approx(FDR[0]))
    table = read(rows_of(("Gene", GENES), ("stat", T[0]), ("pvalue", P[0])))
    assert (table.test, table.numbers.stand_in) == ("ranks", "stat")
    assert table.numbers.ratios[0] == pytest.approx(T[0])


def test_a_screen_without_ratios_goes_the_way_of_the_smaller_p_value():
    falls, rises = stats_of = one_sided(P[0] / 2)
    table = read(rows_of(("id", GENES), ("neg|p-value", falls), ("pos|p-value", rises)))
    assert (np.sign(table.numbers.ratios[0]) == np.sign(RATIOS[0])).all()
    assert table.numbers.p[0] == pytest.approx(np.minimum(*stats_of))


def test_a_ranking_and_a_matrix_of_ratios_are_ranked_without_p_values():
    names, numbers = [f"ZNF{n}" for n in range(500, 500 + 2 * COUNT)], T.ravel()
    table = read(rows_of(("", names), ("", numbers))[1:])
    assert (table.test, table.numbers.p) == ("ranks", None)
    assert table.numbers.ratios[0] == pytest.approx(numbers)
    table = read(wide(("{}", RATIOS)))
    assert (table.test, table.comparisons) == ("ranks", CONTRASTS)
    assert table.numbers.ratios == pytest.approx(RATIOS)


def preys(*columns, where=IS_SEEN, bait="Bait", prey="Prey"):
    def of_one(b):
        own = ((title, cells[b] if np.ndim(cells) == 2 else cells) for title, cells in columns)
        rows = rows_of((bait, BAITS[b]), (prey, GENES), *own)
        return [rows[0], *(row for row, is_in in zip(rows[1:], where[b], strict=True) if is_in)]

    return long(of_one, 3)


SAINT = (
    ("Spec", "2|3"),
    ("AvgSpec", 2.5),
    ("ctrlCounts", "0|0"),
    ("AvgP", SCORES),
    ("MaxP", 1),
    ("TopoAvgP", 1),
    ("SaintScore", SCORES),
    ("logOddsScore", SCORES - 0.5),
    ("FoldChange", SCORES * 20),
    ("BFDR", BFDR),
)
SCORED_PREYS = {
    "SAINTexpress": preys(*SAINT),
    "SAINTq": preys(("#Rep", 3), ("AvgP", SCORES), ("BFDR", BFDR)),
    "SAINT 2": preys(("AvgP", SCORES), ("MaxP", 1)),
    "MiST": preys(("Abundance", 0.1), ("Reproducibility", 0.9), ("MIST", SCORES), ("Ip", "a,b")),
    "two MiST scores": preys(("MIST_hiv", SCORES), ("MIST_self", SCORES)),
    "CompPASS": preys(("AvePSM", 3), ("Z", SCORES * 8 - 1), ("WD", SCORES * 3), ("Entropy", 0.9)),
    "SMAD": preys(("scoreZ", SCORES - 0.1), ("scoreWD", SCORES * 3), bait="idBait", prey="idPrey"),
    "any score": preys(("Probability", SCORES), prey="Gene"),
    "a test of each bait": preys(
        ("log2FC", np.where(IS_PREY, 3, -SCORES)),
        ("FDR", np.where(np.arange(COUNT) > 110, 0.001, BFDR)),
        prey="Gene",
    ),
    "a matrix of scores": wide(("{}", SCORES * IS_SEEN), names=BAITS),
    "a matrix of error rates": wide(("{}", np.where(IS_PREY, 0, BFDR + 0.2)), names=BAITS),
    "columns for each bait": wide(("{}_AvgSpec", SCORES * 9), ("{}_BFDR", BFDR), names=BAITS),
    "scores for each bait": wide(("SaintScore {}", SCORES), names=BAITS),
}
CHOSEN_PREYS = {
    "SAINTexpress": preys(*SAINT, where=IS_PREY),
    "by a lower cut-off than is customary": preys(("MIST", SCORES - 0.2), where=IS_PREY),
    "by another score": preys(("MIST", SCORES), ("BFDR", SCORES / 8), where=IS_PREY),
    "CompPASS": preys(("NWD", SCORES * 30), where=IS_PREY),
    "baits under any title": preys(("MIST", SCORES), where=IS_PREY, bait="Virus", prey="Host gene"),
    "no scores": preys(where=IS_PREY),
    "each bait written once": [
        row if n % 6 == 1 or not n else ["", row[1]] for n, row in enumerate(preys(where=IS_PREY))
    ],
    "a matrix of scores": wide(("{}", np.where(IS_PREY, SCORES - 0.2, None)), names=BAITS)[:19],
    "a matrix of counts": wide(("{}", IS_PREY * 7), names=BAITS),
}
PREYS = {bait: genes(row) for bait, row in zip(BAITS, IS_PREY, strict=True)}


@pytest.mark.parametrize("layout", SCORED_PREYS)
def test_scored_preys_are_each_baits_background(layout):
    table = read(SCORED_PREYS[layout])
    assert (table.design, table.test, table.numbers.ratios) == ("baits", "overlap", None)
    assert hits(table) == PREYS
    assert table.numbers.measured.shape == (3, COUNT)
    assert table.numbers.measured.all()


@pytest.mark.parametrize("layout", CHOSEN_PREYS)
def test_chosen_preys_are_all_hits_and_no_background(layout):
    table = read(CHOSEN_PREYS[layout])
    assert (table.design, table.test, table.numbers.measured) == ("baits", "overlap", None)
    assert hits(table) == PREYS


LISTS = {
    "side by side": [list(BAITS), *zip(*map(sorted, PREYS.values()), strict=True)],
    "group and gene": preys(where=IS_PREY, bait="group", prey="gene"),
    "under any title": preys(where=IS_PREY, bait="Virus", prey="gene"),
    "with no heading": preys(where=IS_PREY)[1:],
    "gene and group": [row[::-1] for row in preys(where=IS_PREY, bait="Condition", prey="Gene")],
    "ticked": wide(("{}", np.where(IS_PREY, "x", "")), names=BAITS)[:19],
    "a row for each": [["Bait", "Preys"], *([b, ", ".join(p)] for b, p in PREYS.items())],
    "a sheet for each": workbook(**{b: [["Gene"], *zip(p)] for b, p in PREYS.items()}),
    "GMT": file_of([[b, "na", *p] for b, p in PREYS.items()], "lists.gmt"),
}


@pytest.mark.parametrize("layout", LISTS)
def test_several_lists(layout):
    table = read(LISTS[layout])
    assert (table.test, table.numbers.measured) == ("overlap", None)
    assert hits(table) == PREYS


@pytest.mark.parametrize(
    "text", ["PSMA1 PSMA2, Caspase 9", "Genes\nPSMA1\nPSMA2\nCaspase 9\nPSMA1\nCON__P02769"]
)
def test_a_pasted_list(text):
    table = read(text)
    assert (table.design, table.test, table.numbers.measured) == ("list", "overlap", None)
    assert hits(table) == {"Pasted list": {"PSMA1", "PSMA2", "Caspase 9"}}
    assert [each.field for each in table.guesses] == ["organism"]


@pytest.mark.parametrize(
    "titles",
    [
        [f"LFQ intensity {name}" for name in ("H1", "L1")],
        ["WT_1", "WT_2", "KO_1", "KO_2"],
        ["SRR101", "SRR102", "SRR103", "SRR104"],
    ],
)
def test_raw_values_are_told_what_is_missing(titles):
    rows = rows_of(("Gene names", GENES), *((title, MEANS * 1000) for title in titles))
    with pytest.raises(InputError, match=r"raw values .* no ratio, p-value or score"):
        read(rows)
    assert hits(read(rows, holds="hits")) == {"results": set(GENES)}


def test_a_network_is_no_experiment():
    with pytest.raises(InputError, match="holds a network"):
        read(upload("source,target / PSMA1,PSMA2 / PSMA2,PSMA3"))


def test_a_mouse_is_recognised():
    rows = [[str(row[0]).capitalize(), *row[1:]] for row in limma() if "ZNF" not in row[0]]
    assert guess(read(rows), "organism").value == "mouse"
    assert read(rows, organism="rat").organism.name == "rat"
