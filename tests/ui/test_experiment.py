"""The Experiment page and its state, without a browser."""

import json
import os
import subprocess
import sys

import pytest

import moduscape
from moduscape.core.errors import InputError
from moduscape.data.files import Upload
from moduscape.data.recipes import Recipe
from moduscape.export.experiment.formats import experiment_bytes
from moduscape.ui.state import changes
from moduscape.ui.state.choices import OWN_NETWORK
from moduscape.ui.state.experiments import bring_table, terms_of
from moduscape.ui.state.opening import open_run_file
from tests.ui.driving import EXAMPLES, click, findings_of, kept, scene_of, settle, svg_on, widget

TIME_COURSE = EXAMPLES / "experiment.tsv"
PROTEASOME = [f"PSMA{number}" for number in range(1, 8)]
RAW = "Gene\tLFQ intensity A1\tLFQ intensity A2\tLFQ intensity B1\tLFQ intensity B2\n" + "".join(
    f"{name}\t1{n}00000\t2{n}00000\t3{n}00000\t4{n}00000\n" for n, name in enumerate(PROTEASOME)
)
VIEWS = ("modules", "versus", "hits", "files")


def bring(tab, name="experiment.tsv", content=None):
    bring_table(tab, kept(tab, name, content))
    return tab


def enter(app, key, text):
    widget(app.text_input, key).set_value(text).run()
    assert not app.exception
    return app


def errors(app):
    return [each.value.replace("\\", "") for each in app.error]


def figure(app, key):
    [chart] = [each for each in app.get("plotly_chart") if each.proto.id.endswith(f"chart-{key}")]
    return json.loads(chart.proto.spec)


def test_the_first_page_loads_no_heavy_library(tmp_path):
    script = (
        "import sys; from streamlit.testing.v1 import AppTest\n"
        "app = AppTest.from_file('tests/ui/dashboard.py', default_timeout=120).run()\n"
        "assert not app.exception and 'I have an experiment' in app.subheader[0].value\n"
        "print({'pandas', 'pyarrow', 'numba', 'torch', 'sklearn'} & set(sys.modules))"
    )
    (file := tmp_path / "first.py").write_text(
        script.replace("tests/", f"{EXAMPLES.parents[1]}/tests/")
    )
    environment = {
        **os.environ,
        "MODUSCAPE_HOME": str(tmp_path),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    said = subprocess.check_output([sys.executable, file], text=True, env=environment)
    assert said.strip() == "set()"


def test_the_first_visit_shows_an_example_that_says_it_is_invented(tab, visit):
    app = click(visit("data"), "Try an invented example")
    assert app.title[0].value == moduscape.hits(EXAMPLES / "baits.tsv").headline
    assert any("made up" in each.value for each in app.markdown)
    assert scene_of(tab).knowledge.background == "network"
    assert "own" not in tab.link()


@pytest.mark.parametrize("name", ["baits.tsv", "experiment.tsv", "hits.csv"])
def test_every_view_draws_what_python_finds(tab, visit, name):
    expected = moduscape.hits(EXAMPLES / name)
    assert findings_of(bring(tab, name)).table.equals(expected.to_frame())
    for view in VIEWS:
        tab.view(findings=view)
        app = visit("experiment")
        assert (app.title[0].value, errors(app)) == (expected.headline, [])
    assert app.code[0].value == expected.methods_paragraph()


def test_a_module_shows_states_by_shape_and_ratios_around_no_change(tab, visit):
    findings = findings_of(bring(tab))
    row = findings.table.query("direction == 'down' and comparison == '24 h'").iloc[0]
    tab.view(module=int(row["cluster"]), comparison="24 h")
    app, members = visit("experiment"), findings.members(row["cluster"] - 1, 2)
    drawn = svg_on(app, "module").iterfind(".//*[@class='protein']")
    looks = {int(g.get("data-node")): g.find("{*}circle").attrib for g in drawn}
    looks = [(looks[node]["r"], "stroke-dasharray" in looks[node]) for node in members.index]
    pairs = set(zip(members["state"], looks, strict=True))
    assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) > 1
    [heat] = figure(app, "values")["data"]
    assert heat["zmin"] == -heat["zmax"] < -1
    measured = members.loc[members["state"] != "unmeasured", "symbol"]
    assert figure(app, "volcano")["data"][-1]["hovertext"] == list(measured)


def test_a_modules_terms_are_pythons_and_a_folded_one_has_some_too(tab):
    findings, terms = findings_of(bring(tab)), moduscape.hits(TIME_COURSE).terms()
    for cluster in findings.found[:2]:
        shown, expected = (
            terms_of(tab, findings, cluster).table,
            terms[terms["cluster"] == cluster + 1],
        )
        assert len(shown) and shown.to_csv(index=False) == expected.to_csv(index=False)
    folded = min(set(findings.folded["cluster"]) - set(findings.table["cluster"]))
    assert len(terms_of(tab, findings, folded - 1).of_cluster(folded))


def test_a_cut_off_changes_the_result_and_a_bad_one_changes_nothing(tab, visit):
    bring(tab, "baits.tsv")
    app = visit("experiment")
    before = app.title[0].value
    for text, words in (("strict", "is no cut-off"), ("Nonsense < 1", "Nonsense")):
        [message] = errors(enter(app, "guess-cutoffs", text))
        assert words in message
        assert (app.title[0].value, tab.choices.experiment.options.cutoffs) == (before, None)
    for text in ("2", "nan", "few"):
        assert "largest q cannot be" in errors(enter(app, "max_q", text))[-1]
    expected = moduscape.hits(EXAMPLES / "baits.tsv", cutoffs=["BFDR < 0"])
    enter(app, "guess-cutoffs", "BFDR < 0")
    assert app.title[0].value == expected.headline != before
    assert app.info[0].value.replace("\\", "") == expected.explanation
    assert click(app, "Back to the guesses").title[0].value == before


def test_raw_intensities_are_explained_and_spoil_no_other_page(tab, visit):
    bring(tab, "raw.tsv", RAW)
    assert not errors(visit("data"))
    app = visit("experiment")
    assert "no ratio, p-value or score" in errors(app)[0]
    widget(app.selectbox, "guess-holds").select("hits").run()
    assert (app.title[0].value, errors(app)) == ("The list points to 1 module", [])
    assert "baits point" in click(app, "Remove").title[0].value


def test_names_of_no_organism_are_tested_on_the_network_from_the_data_page(tab, visit):
    groups = [[f"g{group}n{member}" for member in range(6)] for group in range(12)]
    edges = "".join(f"{a}\t{b}\n" for group in groups for a in group for b in group if a < b)
    bring_table(tab, "\n".join(groups[3]))
    assert "do not tell the organism" in errors(visit("experiment"))[0]
    tab.try_data(Recipe(kept(tab, "mine.tsv", edges)))
    assert settle(tab)
    app = visit("experiment")
    widget(app.selectbox, "experiment_network").select(OWN_NETWORK).run()
    assert (app.title[0].value, errors(app)) == ("The list points to 1 module", [])
    assert findings_of(tab).table["genes"].tolist() == [", ".join(groups[3])]


def test_what_was_measured_is_the_background_on_its_network_until_another_is_chosen(tab, visit):
    measured = moduscape.hits(TIME_COURSE).findings.knowledge.background
    assert scene_of(bring(tab)).knowledge.background == measured
    tab.try_data(Recipe("humap"))
    assert scene_of(tab).knowledge.background == "network"
    tab.change(changes.with_experiment, network="humap")
    file = tab.choices.knowledge.background
    assert 0 < len(scene_of(tab).knowledge.background) < len(measured)
    assert settle(tab)
    app = visit("enrichment")
    widget(app.radio, "background").set_value("network").run()
    assert scene_of(tab).knowledge.background == "network"
    widget(app.radio, "background").set_value(file).run()
    assert tab.choices.knowledge.background == file
    tab.change(changes.with_table, None)
    assert scene_of(tab).knowledge.background == "network"


def test_the_address_reopens_it_for_its_owner_and_tells_others_nothing(tab, new_tab):
    bring(tab).change(changes.with_experiment, max_q=0.001)
    tab.view(comparison="24 h", versus="8 h", findings="versus")
    link = tab.link()
    assert not any(word in str(link) for word in ("24 h", "8 h", "experiment"))
    assert new_tab(link).choices == tab.choices
    stranger = new_tab(link, "stranger")
    assert stranger.choices.experiment.table is None
    assert "files of their own" in stranger.problems[""]


@pytest.mark.parametrize(
    "field", ["example=nonsense", "network=nonsense", "options.names=nonsense"]
)
def test_a_link_with_a_wrong_name_says_so(tab, visit, field):
    tab.follow(dict([f"experiment.{field}".split("=")]))
    assert "nonsense" in errors(visit("experiment"))[0]


def test_a_run_file_shows_its_experiment_here_and_on_export(tab, new_tab, visit):
    expected = moduscape.hits(TIME_COURSE, "humap", max_q=0.01)
    content = experiment_bytes(expected.run, expected.findings, ".moduscape")
    open_run_file(bring(tab, "baits.tsv"), Upload("sent.moduscape", content))
    assert findings_of(new_tab(tab.link())).table.equals(expected.to_frame())
    assert visit("experiment").title[0].value == expected.headline
    assert visit("export").code[0].value == expected.methods_paragraph()
    tab.change(changes.with_experiment, max_q=0.5)
    assert findings_of(tab).table.equals(expected.with_max_q(0.5).to_frame())


def test_a_part_of_a_network_is_refused(tab):
    tab.try_data(Recipe("humap", around="PSMA1"))
    bring(tab).change(changes.with_experiment, network=OWN_NETWORK)
    with pytest.raises(InputError, match="whole network"):
        findings_of(tab)


@pytest.mark.parametrize("name", ["baits.tsv", "experiment.tsv", "interactions.csv"])
def test_an_experiment_given_as_a_network_is_pointed_to_its_page(tab, visit, name):
    tab.try_data(Recipe(file := kept(tab, name)))
    app = visit("data")
    assert bool(app.info) == (name != "interactions.csv")
    if app.info:
        assert "point" in click(app, "Open it as an experiment").title[0].value
        choices = tab.choices
        assert (choices.experiment.table, choices.data, choices.draft) == (file, Recipe(), None)
