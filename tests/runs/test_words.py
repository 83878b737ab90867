"""A stored run says the same under a later bundle or naming rule."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import moduscape
from moduscape.analysis.terms.positions import term_positions
from moduscape.api.clustering import Result
from moduscape.cli import main
from moduscape.data.known.ontology import ASPECTS
from moduscape.export.formats import run_bytes
from moduscape.studies.attachments import knowledge_of
from moduscape.studies.experiment_runs import experiment_of, with_experiment
from tests.builders import clique, network, planted
from tests.experiment_builders import listed
from tests.later_release import GENES, GROUPS, LATER, is_renamed, upgrade, words

OLD_FOLDER = Path(__file__).parent / "formats" / "saved-runs-1"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.moduscape"


@pytest.fixture
def made(file):
    result = moduscape.cluster(GENES, "leiden")
    result.save(file)
    assert len(result.findings.enrichment.table) > 10
    assert result.clusters()["known_complex"].all()
    return result


def test_names_terms_complexes_and_releases_outlast_an_upgrade(made, file, monkeypatch):
    paragraph = made.methods_paragraph()
    assert moduscape.open_run(file).naming_note() == ""
    upgrade(monkeypatch)
    assert is_renamed(moduscape.cluster(GENES, "leiden").findings)
    moduscape.open_run(file).save(file)
    opened = moduscape.open_run(file)
    assert words(opened.findings) == words(made.findings)
    assert opened.methods_paragraph() == paragraph
    assert made.findings.enrichment.release in paragraph
    assert "keeps the names" in opened.naming_note()
    assert opened.with_stability().findings.names == made.findings.names
    for extension in (".html", ".gmt", ".graphml"):
        assert f"{LATER} ".encode() not in run_bytes(opened.run, opened.findings, extension)
    before, after = made.findings.enrichment, opened.findings.enrichment
    terms = before.of_cluster(1)["term"]
    assert np.array_equal(*(term_positions(each.annotations, terms) for each in (before, after)))


def test_renaming_takes_todays_words(made, file, monkeypatch):
    upgrade(monkeypatch)
    moduscape.open_run(file).renamed().save(file)
    opened = moduscape.open_run(file)
    assert is_renamed(opened.findings)
    assert opened.findings.enrichment.release == opened.findings.reference.title == LATER
    assert opened.to_frame().equals(made.to_frame())


def test_enrich_gives_the_stored_terms_until_something_is_chosen(made, file, monkeypatch, capsys):
    expected = moduscape.enrich(made).to_frame()
    upgrade(monkeypatch)
    assert moduscape.enrich(file).to_frame().equals(expected)
    main(["enrich", str(file)])
    assert "keeps the names" in capsys.readouterr().err
    afresh = moduscape.enrich(file, background="genome")
    assert "tested afresh" in afresh.notes[0]
    assert "genome" in afresh.caption


@pytest.mark.parametrize("dataset", [planted(), network(clique(GROUPS[0]))])
def test_a_run_without_terms_keeps_its_names(dataset, file, monkeypatch):
    (made := moduscape.cluster(dataset, "leiden")).save(file)
    upgrade(monkeypatch)
    opened = moduscape.open_run(file)
    assert opened.clusters().equals(made.clusters())
    assert opened.methods_paragraph() == made.methods_paragraph()


def test_an_experiment_keeps_the_terms_of_its_findings(monkeypatch):
    others = [f"ZNF{number}" for number in range(500, 600)]
    made = moduscape.cluster(network([p for g in GROUPS for p in clique(g)], others), "leiden")
    hits = {"list": made.run.clustering.members(1).tolist()}
    found = listed(made.findings, hits, measured=range(made.run.dataset.size - 5))
    proteins = replace(found.experiment.proteins, nodes=made.run.dataset.nodes)
    found = replace(found, experiment=replace(found.experiment, proteins=proteins))
    run, expected = with_experiment(made.run, found), found.enrichment.table
    assert set(expected["cluster"]) == {2}
    upgrade(monkeypatch)
    assert experiment_of(run, knowledge_of(run)).enrichment.table.equals(expected)
    opened = Result(run, knowledge_of(run))
    assert list(opened.experiment.findings.names) == made.findings.names
    assert is_renamed(opened.renamed().experiment.findings)


@pytest.mark.parametrize("old", sorted(OLD_FOLDER.glob("*.moduscape")), ids=lambda old: old.stem)
def test_format_1_opens_whole_and_says_where_its_names_come_from(old, file, capsys):
    opened = moduscape.open_run(old)
    assert [sorted(rows["node"]) for _, rows in opened.to_frame().groupby("cluster")] == GROUPS
    knowledge, note = opened.knowledge, opened.naming_note()
    assert (knowledge.aspects, knowledge.background, opened.findings.enrichment.release[:4]) == {
        "complexes": (tuple(ASPECTS), "network", "GO 2"),
        "leiden": (("CC",), "genome", "GO 2"),
        "mcl": (("BP", "MF", "CC"), "network", "sets"),
    }[opened.run.request.method]
    assert "come from today's" in note
    assert note in repr(opened)
    assert "kept no names" in run_bytes(opened.run, opened.findings, ".html").decode()
    main(["enrich", str(old)])
    assert note in capsys.readouterr().err
    opened.save(file)
    again = moduscape.open_run(file)
    assert words(again.findings) == words(opened.findings)
    assert "saved with later" in again.naming_note()


def test_the_sample_of_format_2_is_not_named_again(monkeypatch):
    upgrade(monkeypatch)
    opened = moduscape.open_run(OLD_FOLDER.with_name("version-2.moduscape"))
    assert opened.findings.naming == (
        ["First set", "Second set"],
        [("First set",), ("Second set",)],
    )
    assert opened.findings.enrichment.table["hits"].tolist() == [6, 5]
    assert opened.experiment.findings.experiment.comparisons == ("Bait",)
    assert is_renamed(opened.renamed().findings)
