"""What a method's scores do not show is said wherever they are."""

from dataclasses import replace

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import moduscape
from moduscape.cli import main
from moduscape.core.dataset import Origin
from moduscape.data.datasets import subnetwork
from moduscape.data.examples import EXAMPLES, load_example
from moduscape.export.formats import run_bytes
from moduscape.export.workbook import workbook_tables
from moduscape.methods.registry import all_methods
from moduscape.runs.history import Summary
from moduscape.runs.run import Request
from moduscape.studies.experiments import EXPERIMENTS
from tests.builders import planted, sets_of


def said(method, dataset):
    return " ".join(all_methods()[method].caveats_for(dataset))


@pytest.mark.parametrize(
    ("method", "examples"),
    [
        ("complexes", {"human", "human-string"}),
        ("blend", {"cora", "citeseer", "pubmed"}),
        ("tgae", {"cora", "citeseer", "pubmed"}),
        ("hdhpa", {"mnist"}),
        ("tadw", {"cora"}),
        ("saeagc", {"cora"}),
        ("mcl", set()),
    ],
)
def test_tuning_is_admitted_on_the_data_that_it_used_and_no_other(method, examples):
    assert {name for name in EXAMPLES if "tuned" in said(method, load_example(name))} == examples
    assert "tuned" not in said(method, planted())


@pytest.mark.parametrize("name", ["cora", "citeseer", "pubmed", "human-string"])
def test_tuning_data_are_known_as_a_part_and_as_the_users_own_file(name):
    dataset = load_example(name)
    method = "blend" if dataset.has_own_features else "complexes"
    assert "tuned" in said(method, subnetwork(dataset, range(50)))
    assert "tuned" in said(method, replace(dataset, name="mine", origin=Origin("mine.tsv")))


def test_training_adds_little_only_on_protein_networks():
    cora = load_example("cora")
    with_go = replace(cora, origin=Origin(go_features=True))
    assert "training added little" not in said("tgae", cora)
    assert all("training added little" in said("tgae", data) for data in (planted(), with_go))


def test_a_method_that_is_told_the_number_of_classes_says_so():
    told = {name for name in all_methods() if "number of classes" in said(name, planted())}
    assert told > {"blend", "tgae", "kmeans", "kh", "Ah"}
    assert not told & {"complexes", "hdhpa", "leiden", "kD"}
    assert "number of classes" not in said("blend", planted().blind)
    assert len(Request.of(planted(), "kh", {"clusters": None}).caveats) == 2
    assert len(Request.of(planted(), "kh").caveats) == 3


def test_hdhpa_says_what_it_was_measured_on():
    assert "class of points" in said("hdhpa", load_example("mnist"))
    assert "class of points" not in said("hdhpa", planted())
    like_gavins = sets_of([(0, 1)] * 2166, 2761)
    assert "tuned on Gavin's" in said("hdhpa", like_gavins)
    assert "tuned" not in said("hdhpa", sets_of([(0, 1)] * 2165, 2761))


def test_every_method_from_elsewhere_says_that_it_is_not_the_original():
    for name, method in all_methods().items():
        if method.family != "Ours" and name != "kmeans":
            assert "Moduscape's" in said(name, planted()), name
    assert "guess" in said("saeagc", planted())


def test_a_caveat_goes_wherever_the_scores_go(tmp_path, capsys):
    result = moduscape.cluster(planted(), "mcl")
    [caveat] = result.caveats()
    assert "prunes more" in caveat
    assert caveat in result.methods_paragraph()
    assert Summary.of(result.run).caveats == (caveat,)
    assert set(workbook_tables(result.run, result.findings)["Scores"]["caveat"]) == {caveat}
    report = BeautifulSoup(run_bytes(result.run, result.findings, ".html"), "html.parser")
    assert report.find("h2", string="Scores").find_next("p").text == caveat

    run, known = str(tmp_path / "run.moduscape"), tmp_path / "known.gmt"
    result.save(run)
    known.write_text("First\t\t0\t1\t2\t3")
    for command in (["cluster", run, "--method", "mcl"], ["score", run, "--reference", str(known)]):
        main(command)
        assert capsys.readouterr().err.endswith(f"Caveat: {caveat}\n")


def test_each_row_of_a_papers_table_has_its_own_caveat():
    rows = [("cora", "kmeans"), ("cora", "saeagc"), ("citeseer", "saeagc")]
    runs = pd.DataFrame(rows, columns=["data", "method"]).assign(ACC=0.5)
    caveats = EXPERIMENTS["table3"].summary(runs)["caveat"]
    assert caveats.str.contains("guess").tolist() == [False, True, True]
    assert caveats.str.contains("tuned on Cora").tolist() == [False, True, False]
