import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from moduscape.analysis.experiment.stored import StoredExperiment
from moduscape.core.context import Context
from moduscape.core.errors import InputError
from moduscape.data.files import Upload
from moduscape.export.experiment.dot_plot import dot_plot
from moduscape.export.experiment.formats import EXPERIMENT_EXTENSIONS, experiment_bytes
from moduscape.export.experiment.prose import experiment_paragraph
from moduscape.runs.run import Request, execute
from moduscape.runs.runfile import read_run, run_to_bytes
from moduscape.studies.attachments import knowledge_of
from moduscape.studies.experiment_runs import EXPERIMENT, experiment_of
from tests.experiment_builders import listed, modules_of, ranked

MODULES = modules_of([range(12), range(5), range(20, 23)], 300)
MARKUP = '<script>&"=1+1'
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def run():
    return replace(execute(Context(), Request.of(MODULES.dataset)), clustering=MODULES.clustering)


@pytest.fixture(scope="module")
def result():
    ratios = np.random.default_rng(0).normal(0, 0.3, (2, 300))
    ratios[0, :5], ratios[1, 20:23], ratios[:, [4, 299]], ratios[0, 100] = -4, 5, np.nan, 9
    found = ranked(MODULES, ratios, max_q=0.01, known_names=("Whole", MARKUP, "Apart"))
    return replace(found, experiment=replace(found.experiment, comparisons=("early", MARKUP)))


def test_the_workbook_has_findings_members_and_fates(run, result):
    sheets = pd.read_excel(
        io.BytesIO(experiment_bytes(run, result, ".xlsx")), None, engine="openpyxl"
    )
    pd.testing.assert_frame_equal(sheets["Findings"], result.table)
    assert sheets["Findings"]["name"].tolist() == [MARKUP, "Apart"]
    assert sheets["Members"]["state"].tolist() == ["hit"] * 4 + ["unmeasured"] + ["hit"] * 3
    assert sheets["Ratios"][MARKUP].tolist()[-3:] == [5, 5, 5]
    assert sheets["Hits"]["fate"].value_counts().to_dict() == {"in finding": 7, "in no module": 1}
    assert sheets["Comparisons"].to_numpy().tolist() == [["early", 298, 5, 1], [MARKUP, 298, 3, 1]]


def test_the_dot_plot_keeps_text_as_text_and_colours_by_direction(result):
    picture = ElementTree.fromstring(dot_plot(result))
    assert {MARKUP, "Apart", "early", "Up", "Down"} <= {t.text for t in picture.iter(f"{SVG}text")}
    down, up = (dot for dot in picture.iter(f"{SVG}circle") if len(dot))
    assert (down.get("fill"), up.get("fill")) == ("#2166AC", "#B2182B")
    assert float(down.get("cx")) < float(up.get("cx"))
    assert float(down.get("cy")) < float(up.get("cy"))


def test_the_report_has_the_figure_and_no_script_but_its_viewer(run, result):
    page = BeautifulSoup(experiment_bytes(run, result, ".html"), "html.parser")
    assert len(page.select("script")) == 1
    assert MARKUP in page.select_one("figure.viewer > svg").text
    assert page.h1.text == "2 of 2 contrasts point to 2 modules"
    assert [heading.text for heading in page.select("article h3")] == [MARKUP, "Apart"]
    assert experiment_paragraph(run, result) in page.text


def test_cytoscape_gets_only_the_hits_and_the_found_modules(run, result):
    aspects = {
        k: v for a in json.loads(experiment_bytes(run, result, ".cx2")) for k, v in a.items()
    }
    nodes = {node["v"]["name"]: node["v"] for node in aspects["nodes"]}
    assert list(nodes) == ["0", "1", "2", "3", "4", "20", "21", "22", "100"]
    assert len(aspects["edges"]) == 10 + 3
    assert nodes["20"].items() >= {"cluster": 3, f"log2_ratio: {MARKUP}": 5}.items()
    assert nodes["20"]["hit_in"] == [MARKUP]
    assert nodes["4"]["state"] == "unmeasured"
    assert "cluster" not in nodes["100"]


def test_a_run_file_keeps_the_experiment_its_q_and_its_background(run, result):
    opened = read_run(Upload("a.moduscape", experiment_bytes(run, result, ".moduscape")))
    again = experiment_of(opened, knowledge_of(opened))
    assert again.max_q == 0.01
    assert again.table.equals(result.table)
    assert len(knowledge_of(opened).background) == 298


@pytest.mark.parametrize("change", [{"max_q": 7.0}, {"names": ("Too few",)}])
def test_an_edited_experiment_is_refused(run, result, change):
    edited = run.attach(EXPERIMENT, replace(StoredExperiment.of(result), **change))
    with pytest.raises(InputError, match="StoredExperiment"):
        read_run(Upload("a.moduscape", run_to_bytes(edited)))


def test_the_paragraph_names_the_test_that_was_used(run, result):
    assert "298 measured proteins that the network has were ranked" in experiment_paragraph(
        run, result
    )
    counted = experiment_paragraph(run, listed(MODULES, {"list": range(5)}))
    assert "hypergeometric test, with the network's 300 proteins as background" in counted
    assert "ranked" not in counted


@pytest.mark.parametrize("extension", EXPERIMENT_EXTENSIONS)
def test_no_finding_is_a_valid_result_in_every_format(run, extension):
    content = experiment_bytes(run, listed(MODULES, {"list": []}), extension)
    words = {".xlsx": b"sheet", ".moduscape": b"value.json", ".svg": b"no module"}
    words |= {".pdf": b"%PDF", ".png": b"PNG"}
    assert words.get(extension, b"cluster") in content
