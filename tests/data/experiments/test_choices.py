"""Cut-offs, backgrounds, odd numbers, and the guesses that a user can change."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moduscape.core.errors import InputError, LimitError, ModuscapeError, SettingsError
from moduscape.data.experiments import layout, reading
from moduscape.data.experiments.matching import match_experiment
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.proteins.hit_tables import read_hit_table
from moduscape.data.proteins.lists import ProteinList
from tests.data.experiments.invented import (
    CONTRASTS,
    COUNT,
    FDR,
    GENES,
    RATIOS,
    P,
    by_gene,
    file_of,
    genes,
    guess,
    hits,
    long,
    read,
    rows_of,
)
from tests.data.experiments.test_layouts import (
    LISTS,
    ONE_CONTRAST,
    SCORED_PREYS,
    TWO_CONTRASTS,
    limma,
    short,
    wide,
)
from tests.data.uploads import dropped, load, notes, upload

RULES = {
    "FDR < 0.01": FDR < 0.01,
    "padj <= 0.05 and |log2FC| > 2": (FDR <= 0.05) & (abs(RATIOS) > 2),
    "p < 0.2 and logFC < 0": (P < 0.2) & (RATIOS < 0),
    "-log10 p > 1": P < 0.1,
    "fold change > 1.5": np.log2(1.5) < RATIOS,
    "|FC| > 1.5": abs(RATIOS) > np.log2(1.5),
}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("name", ["DEP", "Perseus", "Proteome Discoverer", "MSstats", "scanpy"])
def test_a_cutoff_applies_to_each_comparisons_own_numbers(name, rule):
    table = read(TWO_CONTRASTS[name], rule)
    assert table.test == "overlap"
    assert (by_gene(table, table.numbers.is_hit) == RULES[rule]).all()
    assert table.numbers.measured.all()


def test_a_cutoff_on_one_comparisons_column():
    rows = TWO_CONTRASTS["DEP"]
    assert (read(rows, "KO_vs_WT_p.val < 0.2").numbers.is_hit == (P < 0.2)).all()
    table = read(rows, "KO_vs_WT_p.val < 0.2 and drug_vs_DMSO_p.val < 0.01")
    assert (table.numbers.is_hit == (P < [[0.2], [0.01]])).all()


def test_a_cutoff_on_one_side_of_a_screen():
    table = read(ONE_CONTRAST["MAGeCK"], "neg|p-value < 0.2")
    assert hits(table) == {"results": genes((P[0] < 0.2) & (RATIOS[0] < 0))}


def test_a_cutoff_on_what_is_not_there():
    with pytest.raises(InputError, match="no column for FDR in KO_vs_WT, which has log2 ratio, p"):
        read(wide(("logFC {}", RATIOS), ("p {}", P)), "FDR < 0.05")
    with pytest.raises(InputError, match="no column called depth"):
        read(limma(), "depth > 3")


@pytest.mark.parametrize("rows", [limma(0, "Gene"), SCORED_PREYS["SAINTexpress"]])
def test_clustering_the_hits_takes_the_same_ones(rows):
    assert set().union(*hits(read(rows)).values()) == set(read_hit_table(file_of(rows)).names)


def only(rows, where):
    return [rows[0], *(row for row, is_in in zip(rows[1:], where, strict=True) if is_in)]


@pytest.mark.parametrize("where", [FDR[0] < 0.05, P[0] < 0.1, abs(RATIOS[0]) > 0.4])
def test_a_table_of_chosen_rows_is_neither_ranked_nor_a_background(where):
    table = read(only(limma(0, "Gene"), where))
    assert (table.test, table.numbers.measured) == ("overlap", None)
    assert hits(table)["results"] >= genes(FDR[0] < 0.05)
    assert "only hits" in notes(table)
    assert read(only(limma(0, "Gene"), where), "FDR < 0.01").numbers.measured is None


def test_seurats_markers():
    def markers(c):
        columns = ("p_val", P[c]), ("avg_log2FC", RATIOS[c]), ("pct.1", 0.5)
        adjusted = ("p_val_adj", np.minimum(P[c] * COUNT, 1))
        row_names = ("", [gene + "1" * c for gene in GENES])
        return only(
            rows_of(row_names, *columns, adjusted, ("cluster", c), ("gene", GENES)), P[c] < 0.05
        )

    table = read(long(markers))
    assert (table.test, table.numbers.measured) == ("overlap", None)
    assert hits(table) == {str(c): genes(P[c] * COUNT <= 0.05) for c in range(2)}


def test_odd_numbers():
    odd = [
        ["TP53", "Inf", "0", "0"],
        ["MYC", "-Inf", "NA", "0"],
        ["EGFR", "NA", "NA", "NA"],
        ["ACTB", "#DIV/0!", "0.001", "0.001"],
        ["KRAS", "1.5", "0.5", "NA"],
        ["CON__P02769", "9", "0", "0"],
        ["", "9", "0", "0"],
    ]
    ranked, counted = read(short(0) + odd), read(short(0) + odd, "FDR < 0.05")
    assert ranked.names[COUNT:] == ("TP53", "MYC", "EGFR", "ACTB", "KRAS")
    assert ranked.numbers.ratios[0, COUNT:][:2].tolist() == [np.inf, -np.inf]
    assert ranked.numbers.measured[0, COUNT:].tolist() == [True, False, False, False, True]
    assert counted.numbers.measured[0, COUNT:].tolist() == [True, True, False, False, False]
    assert counted.numbers.is_hit[0, COUNT:].tolist() == [True, True, False, False, False]
    assert dropped(ranked) == {"contaminant": 1, "the name is missing": 1}
    assert "CON__P02769" in read(short(0) + odd, keep_flagged=True).names


@pytest.mark.parametrize("cell", ["(1.5)", "1.5-", "1.5 ± 0.2", "１.５"])
def test_a_garbled_number_is_no_gap(cell):
    with pytest.raises(InputError, match=f"line {COUNT + 2}: .* under log2FC is not a number"):
        read([*short(0), ["TP53", cell, 0.1, 0.1]])


def test_stars_and_bounds_on_p_values():
    table = read([*short(0), ["TP53", 2, "0.002**", "0.01 *"], ["MYC", 2, "<0.001", "n.s."]])
    assert table.numbers.p[0, COUNT:].tolist() == [0.002, 0.001]
    assert table.numbers.is_hit[0, COUNT:].tolist() == [True, False]


def test_a_plain_ratio_of_0_is_a_fall():
    table = read(rows_of(("Gene", GENES), ("Ratio", [0, *2 ** RATIOS[0, 1:]]), ("p", P[0])))
    assert table.numbers.ratios[0, 0] == -np.inf
    with pytest.raises(InputError, match=r"line \d+: .* is negative"):
        read(limma(), scale="plain")


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.floats(0.1, 5), st.sampled_from([-1, 1])), min_size=1, max_size=6),
    st.randoms(),
)
def test_a_repeated_name_counts_once_in_any_order(changes, random):
    ratios = sorted({round(size, 2) * sign for size, sign in changes})
    heading, *rows = short(0) + [["TP53", r, 10 ** -abs(r), 10 ** -abs(r)] for r in ratios]
    random.shuffle(rows)
    ranked, counted = read([heading, *rows]), read([heading, *rows], "FDR < 0.01")
    middle = ratios[(len(ratios) - 1) // 2], ratios[len(ratios) // 2]
    assert ranked.names.count("TP53") == 1
    assert ranked.numbers.ratios[0, ranked.names.index("TP53")] == min(middle, key=abs)
    assert ("TP53" in hits(counted)["results"]) == any(abs(r) > 2 for r in ratios)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sampled_from(["DEP", "Proteome Discoverer", "MSstats", "Spectronaut"]), st.randoms())
def test_the_order_of_rows_and_columns_does_not_matter(name, random):
    heading, *rows = TWO_CONTRASTS[name]
    columns = random.sample(range(len(heading)), len(heading))
    table = read([[row[i] for i in columns] for row in (heading, *random.sample(rows, len(rows)))])
    order = [table.comparisons.index(name) for name in CONTRASTS]
    assert by_gene(table, table.numbers.ratios)[order] == pytest.approx(RATIOS)
    assert by_gene(table, table.numbers.p)[order] == pytest.approx(P)


TITLES = "Gene|Bait|Prey|logFC|p|FDR|A_ratio|A_padj|t|cluster|MIST|WD|neg.p|pos.p|x||significant"
CELLS = "TP53|MYC|EGFR|a b|0|1|0.5|0.01|-2.5|30|Inf|NA||+|up"


def assert_is_sound(table):
    numbers, shape = table.numbers, (len(table.comparisons), len(table.names))
    arrays = [numbers.is_hit, numbers.measured, numbers.ratios, numbers.p, *numbers.scores.values()]
    assert {array.shape for array in arrays if array is not None} == {shape}
    assert len(set(table.comparisons)) == shape[0]
    assert numbers.measured is None or not (numbers.is_hit & ~numbers.measured).any()
    assert numbers.p is None or not ((numbers.p < 0) | (numbers.p > 1)).any()
    assert table.test == "overlap" or (numbers.ratios is not None and numbers.measured is not None)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.data())
def test_any_table_is_read_or_refused_in_words(data):
    titles = data.draw(st.lists(st.sampled_from(TITLES.split("|")), min_size=1, max_size=6))
    random, height = data.draw(st.randoms()), data.draw(st.integers(1, 12))
    sorts = [CELLS.split("|")[a:b] for a, b in ((0, 4), (4, 8), (4, 13), (0, 15))]
    columns = [(title, random.choices(random.choice(sorts), k=height)) for title in titles]
    rule = data.draw(st.sampled_from([None, None, "p < 0.05", "|FC| > 2", "2 > 0"]))
    try:
        table = read(rows_of(*columns), rule)
    except ModuscapeError as refusal:
        assert "results.tsv" in str(refusal)
    else:
        assert_is_sound(table)


EVERY_LAYOUT = [
    *ONE_CONTRAST.values(),
    *TWO_CONTRASTS.values(),
    *SCORED_PREYS.values(),
    *LISTS.values(),
]


@pytest.mark.parametrize("number", range(len(EVERY_LAYOUT)))
def test_confirming_a_guess_changes_nothing_and_any_choice_is_answered(number):
    source = EVERY_LAYOUT[number]
    source = file_of(source) if isinstance(source, list) else source
    table = reading.read_experiment(source)
    for each in table.guesses:
        again = reading.read_experiment(source, each.changed(ExperimentOptions(), each.value))
        assert hits(again) == hits(table), each
        for choice in each.choices[:3]:
            value = choice if isinstance(each.value, str) else [choice]
            try:
                changed = reading.read_experiment(source, each.changed(ExperimentOptions(), value))
            except ModuscapeError:
                continue
            assert_is_sound(changed)


def test_columns_with_titles_of_their_own_can_be_named():
    rows = rows_of(
        ("Gene", GENES), ("M", RATIOS[0]), ("N", 2 ** RATIOS[1]), ("u", P[0]), ("v", P[1])
    )
    table = read(rows, ratios=("M", "N"), p=("u", "v"))
    assert (table.comparisons, table.test) == (("M", "N"), "ranks")
    assert table.numbers.ratios == pytest.approx(RATIOS)
    assert table.numbers.p == pytest.approx(P)
    with pytest.raises(InputError, match="no p-values under M"):
        read(rows, ratios=("N",), p=("M",))


def test_choosing_comparisons_and_the_test():
    rows = TWO_CONTRASTS["MSstats"]
    table = read(rows, comparisons=("drug vs dmso",))
    assert table.comparisons == CONTRASTS[1:]
    assert guess(table, "comparisons").choices == CONTRASTS
    assert read(rows, by=()).comparisons == ("results",)
    assert read(rows, "FDR < 0.01", test="ranks").test == "ranks"
    assert read(rows, holds="hits").numbers.measured is None
    with pytest.raises(SettingsError, match="no comparison called KO; it has KO_vs_WT"):
        read(rows, bait="KO")
    with pytest.raises(SettingsError, match="Ranking needs a ratio"):
        read("TP53 MYC", test="ranks")
    with pytest.raises(SettingsError, match="cannot be log3"):
        ExperimentOptions(scale="log3")


def test_another_cutoff_parses_nothing_again_but_an_edited_file_does(tmp_path, monkeypatch):
    path = tmp_path / "results.tsv"
    path.write_bytes(file_of(limma(0)).content)
    read(path)
    path.write_bytes(file_of(limma(1)).content)
    assert read(path).numbers.ratios[0] == pytest.approx(RATIOS[1])
    monkeypatch.setattr(reading, "open_source", None)
    assert hits(read(path, "p < 0.3")) == {"results": genes(P[1] < 0.3)}


def test_limits(monkeypatch):
    rows = [["Bait", "Prey"], *([f"b{n}", "TP53"] for n in range(layout.MAX_COMPARISONS + 1))]
    with pytest.raises(LimitError, match="2,001 comparisons"):
        read(rows)
    monkeypatch.setattr(reading, "MAX_CELLS", COUNT)
    with pytest.raises(LimitError, match="comparisons × proteins"):
        read(TWO_CONTRASTS["DEP"])
    assert read(TWO_CONTRASTS["DEP"], bait=CONTRASTS[0]).comparisons == CONTRASTS[:1]


def test_the_options_load_no_reader():
    code = "import sys, moduscape.data.experiments.options; print('pyarrow' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.fixture(scope="module")
def network():
    names = [*GENES, "TP53", "MDM2"]
    return load(" / ".join(f"{a},{b}" for a, b in itertools.pairwise(names)))


def test_every_name_keeps_its_fate(network):
    text = "Gene,Accession / psma2,P25787 / 1-Mar,P04637 / XYZZY;PSMA3, / ACTB, / NOSUCH,"
    proteins = match_experiment(read(upload(text)), network).proteins
    assert proteins.nodes == ("PSMA2", "TP53", "PSMA3", "ACTB", "")
    assert proteins.statuses == ("mapped",) * 4 + ("unknown",)
    with pytest.raises(InputError, match=r"None of the names in Pasted list \(foo1"):
        match_experiment(read("foo1 bar2"), network)


def test_a_background_replaces_the_tables(network):
    background = ProteinList(("P25787", "PSMA3", "P04637", "TP53", "NOSUCH", "NOSUCH"))
    experiment = match_experiment(read(limma(0, "Gene"), "FDR < 0.05"), network, background)
    measured = np.array(experiment.proteins.nodes)[experiment.measured[0]]
    assert set(measured) == genes(FDR[0] < 0.05) | {"TP53", ""}
    assert experiment.proteins.names[COUNT:] == ("P04637", "TP53", "NOSUCH")
    assert experiment.ratios.shape == experiment.is_hit.shape == (1, COUNT + 3)
    assert "hits, which join it: PSMA4" in notes(experiment)

    ranked = match_experiment(read(limma()), network, upload("P25787 / PSMA3 / TP53"))
    assert np.array(ranked.proteins.names)[ranked.measured[0]].tolist() == ["PSMA2", "PSMA3"]


def test_a_rodents_names_reach_a_human_network(network):
    experiment = match_experiment(read("Psma2 Psma3 Trp53 Mdm2"), network)
    assert experiment.proteins.nodes == ("PSMA2", "PSMA3", "TP53", "MDM2")
    assert "human orthologue" in notes(experiment)


@pytest.mark.parametrize(("name", "design"), [("experiment", "contrasts"), ("baits", "baits")])
def test_the_examples_say_that_they_are_invented(name, design):
    table = read(Path(__file__).parents[3] / "assets" / "examples" / f"{name}.tsv")
    assert (table.design, table.organism.name) == (design, "human")
    assert table.numbers.measured.all()
    assert "Invented" in table.origin.dropped[0].examples[0]
