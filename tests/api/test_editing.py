import io
from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import moduscape
from moduscape.core.edits import Edit, Edits
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.files import Upload
from moduscape.export.formats import run_bytes
from moduscape.runs.runfile import read_run, run_to_bytes
from moduscape.studies.attachments import EDITS
from tests.builders import clique, network

MINE = '<b>My "ring"</b> & co'
GROUPS = [
    [f"PSMA{n}" for n in range(1, 8)],
    [f"MCM{n}" for n in range(2, 8)],
    [f"COPS{n}" for n in range(2, 7)],
    [f"EXOSC{n}" for n in range(1, 5)],
]
FILLERS = [f"ZNF{n}" for n in range(700, 790)]


@pytest.fixture(scope="module")
def result():
    edges = [edge for group in GROUPS for edge in clique(group)]
    return moduscape.cluster(network(edges, FILLERS)).with_stability()


@pytest.fixture(scope="module")
def edited(result):
    return result.with_name(1, MINE).with_merged(2, 3).with_hidden(4).with_colour(1, "#123456")


def test_a_merged_cluster_is_the_union_and_inherits_no_statistic(result, edited):
    before, after = result.clusters(), edited.clusters()
    assert after["edited"].tolist() == [
        "renamed; recoloured",
        "merged into 5",
        "merged into 5",
        "hidden",
        "merged from 2, 3",
    ]
    assert after["name"][0] == MINE
    assert after["name"][4] == f"{before['name'][1]} + {before['name'][2]}"
    assert after[["q", "stability"]][:4].equals(before[["q", "stability"]])
    assert after[["q", "stability"]].iloc[4].isna().all()
    assert after["density"][4] == pytest.approx((15 + 10) / 55)
    assert set(edited.to_frame().query("cluster == 5")["node"]) == {*GROUPS[1], *GROUPS[2]}
    assert set(edited.findings.enrichment.of_cluster(5)["cluster_size"]) == {11}


def test_edits_change_no_score_and_can_be_undone(result, edited):
    assert edited.findings.reference_scores.equals(result.findings.reference_scores)
    assert edited.undone().undone().undone().undone().undone().clusters().equals(result.clusters())
    assert result.with_name(1, "x").with_name(1, " ").clusters().equals(result.clusters())


def test_edits_are_saved_with_the_run_and_stay_edits(result, edited, tmp_path):
    edited.save(tmp_path / "run.moduscape")
    opened = moduscape.open_run(tmp_path / "run.moduscape")
    assert opened.clusters().equals(edited.clusters())
    assert opened.findings.enrichment.table.equals(edited.findings.enrichment.table)
    assert opened.undone().undone().undone().undone().clusters().equals(result.clusters())


@pytest.mark.parametrize("extension", [".tsv", ".gmt", ".graphml", ".cx2", ".html", ".xlsx"])
def test_every_file_has_the_edits(edited, extension):
    content = run_bytes(edited.run, edited.findings, extension)
    if extension == ".xlsx":
        content = (
            pd.read_excel(io.BytesIO(content), "Clusters", engine="openpyxl").to_csv().encode()
        )
    assert (b"merged from 2, 3" if extension == ".tsv" else b"ring") in content
    if extension in (".html", ".graphml"):
        assert b"<b>My" not in content
        assert b">nan<" not in content


def test_the_methods_paragraph_owns_up(result, edited):
    assert "we renamed 1, merged 2, hid 1 of the clusters by hand" in edited.methods_paragraph()
    assert result.with_colour(1, "#123456").methods_paragraph() == result.methods_paragraph()


def test_a_merged_module_is_tested_anew_and_leaves_the_others_q(result, tmp_path):
    hits = [*GROUPS[0][:6], *GROUPS[1][:5], *GROUPS[2][:4], FILLERS[0]]
    found = moduscape.hits(hits, result)
    merged = found.with_merged(2, 3).with_name(5, MINE)
    table = merged.to_frame().set_index("cluster")
    assert sorted(table.index) == [1, 5]
    assert table["q"][1] == found.to_frame().set_index("cluster")["q"][1]
    total = result.run.dataset.size
    ways = sum(comb(11, k) * comb(total - 11, len(hits) - k) for k in range(9, 12))
    assert table["p"][5] == pytest.approx(float(Fraction(ways, comb(total, len(hits)))), rel=1e-9)
    assert (table["name"][5], table["edited"][5]) == (MINE, "merged from 2, 3; renamed")
    assert "optimistic" in merged.methods_paragraph()
    merged.save(tmp_path / "hits.moduscape")
    opened = moduscape.hits(tmp_path / "hits.moduscape")
    assert opened.to_frame().equals(merged.to_frame())
    assert opened.undone().undone().to_frame().equals(found.to_frame())


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda result: result.with_name(5, "x"), "no cluster 5"),
        (lambda result: result.with_hidden(0), "no cluster 0"),
        (lambda result: result.with_merged(1, 1), "two or more"),
        (lambda result: result.with_colour(1, 'red" onload="x'), "#RRGGBB"),
        (lambda result: result.with_name(1, "x" * 201), "up to 200"),
    ],
)
def test_a_wrong_edit_is_named(result, edit, message):
    with pytest.raises(SettingsError, match=message):
        edit(result)


@pytest.mark.parametrize(
    "edit", [Edit("merge", (0, 9)), Edit("recolour", (0,), "url(x)"), Edit("move", right=np.nan)]
)
def test_a_file_with_a_wrong_edit_is_damaged(result, edit):
    content = run_to_bytes(result.run.attach(EDITS, Edits((edit,))))
    with pytest.raises(InputError, match="part called Edits"):
        read_run(Upload("x.moduscape", content))


@settings(max_examples=25)
@given(st.lists(st.sets(st.integers(0, 20), min_size=2, max_size=3), max_size=4))
def test_merges_of_merges_hold_what_their_parts_held(result, choices):
    groups, edits = [set(result.run.clustering.members(c)) for c in range(4)], Edits()
    for choice in choices:
        if len(parts := {each % len(groups) for each in choice}) > 1:
            edits = edits.checked_then(Edit("merge", tuple(parts)), 4)
            groups.append(set().union(*(groups[part] for part in parts)))
    findings = replace(result.findings).with_edits(edits)
    assert [set(findings.clustering.members(c)) for c in range(len(groups))] == groups
    for cluster, whole in enumerate(findings.stands_for):
        assert groups[cluster] <= groups[whole]
        assert whole not in edits.hidden
