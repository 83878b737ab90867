import subprocess
import sys
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import moduscape
from moduscape.core.errors import InputError, SettingsError
from tests.builders import clique

PROTEASOME = [f"PSMA{number}" for number in range(1, 8)]
EXOSOME = [f"EXOSC{number}" for number in range(1, 7)]
EDGES = pd.DataFrame([*clique(PROTEASOME), *clique(EXOSOME)], columns=["source", "target"])


def groups(result):
    return set(result.to_frame().groupby("cluster")["node"].agg(frozenset))


def test_a_frame_a_graph_and_a_file_give_the_same_clusters(tmp_path):
    EDGES.to_csv(tmp_path / "edges.csv", index=False)
    for data in (EDGES, nx.from_pandas_edgelist(EDGES), tmp_path / "edges.csv"):
        assert groups(moduscape.cluster(data)) == {frozenset(PROTEASOME), frozenset(EXOSOME)}


def test_a_result_is_named_enriched_scored_and_drawn():
    result = moduscape.cluster(EDGES)
    assert "proteasome" in result.clusters()["name"][0].lower()
    terms = moduscape.enrich(result, background="genome")
    assert terms.to_frame().query("cluster == 2")["name"].str.contains("exosome").any()
    assert len(terms.figure(2).data[0].x) > 1
    assert moduscape.score(result, "go")["matched_fraction"][0] == 1
    assert sum(len(trace.x) for trace in result.figure("pca").data) == 13


def test_a_saved_run_opens_with_its_evidence(tmp_path):
    result = moduscape.cluster(EDGES, "leiden").with_reruns().with_stability()
    result.save(tmp_path / "run.moduscape")
    opened = moduscape.open_run(tmp_path / "run.moduscape")
    assert opened.to_frame().equals(result.to_frame())
    assert list(opened.to_frame()) == ["node", "cluster", "q", "stability", "parent"]
    assert opened.findings.significance.basis == "reruns"


def test_cluster_names_from_elsewhere_stay_as_written():
    table = pd.DataFrame({"node": PROTEASOME + EXOSOME, "cluster": ["007"] * 7 + ["B"] * 6})
    assert set(moduscape.enrich(table).to_frame()["cluster"]) == {"007", "B"}


def test_a_network_is_built_around_proteins():
    listed = moduscape.load("human-string", proteins=["psma1", "P25787", "NOSUCHGENE"])
    assert listed.nodes == ("PSMA1", "PSMA2")
    assert moduscape.load("human-string", around="p53", size=20).size == 20


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: moduscape.cluster(EDGES, "magic"), SettingsError, "No method is called magic"),
        (lambda: moduscape.cluster("mnist", "tgae"), SettingsError, "cannot cluster points"),
        (lambda: moduscape.cluster(EDGES, seed=-1), SettingsError, "seed must be"),
        (lambda: moduscape.cluster("no-such-file"), InputError, "no file called"),
        (lambda: moduscape.cluster(EDGES).save("a.doc"), InputError, "end its name with"),
        (lambda: moduscape.load("string-live:human"), SettingsError, "needs a list"),
    ],
)
def test_mistakes_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


FIRST_PAGE = """from streamlit.testing.v1 import AppTest
page = AppTest.from_string("import app; app.main()", default_timeout=120).run()
assert page.metric and not page.exception"""


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("from moduscape.cli.parser import parse; parse([])", {"numpy", "pydantic"}),
        ("from moduscape.methods.registry import all_methods as m; m()", {"torch", "numba"}),
        ("import moduscape.cli.commands", {"torch", "numba", "sklearn", "plotly", "streamlit"}),
        (FIRST_PAGE, {"torch", "numba", "sklearn", "pandas", "pyarrow"}),
    ],
)
def test_slow_libraries_load_only_when_needed(code, heavy):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    assert not heavy & set(
        subprocess.check_output(command, text=True, cwd=Path(__file__).parents[2]).split()
    )


def test_a_result_gives_a_papers_parts(tmp_path):
    result = moduscape.cluster(moduscape.load(EDGES, proteins=[*EXOSOME, "NOSUCHGENE"]))
    assert result.fates()["fate"].tolist() == ["in cluster"] * len(EXOSOME) + ["unknown"]
    assert "This gave 1 cluster" in result.methods_paragraph()
    for title in ("Subnetwork", "PCA map"):
        result.save_figure(tmp_path / "figure.html", title)
        assert "EXOSC2" in (tmp_path / "figure.html").read_text(encoding="utf-8")
    with pytest.raises(moduscape.ModuscapeError, match=r"Choose from Overview.*t-SNE map"):
        result.save_figure(tmp_path / "figure.html", "Pie")
    with pytest.raises(moduscape.ModuscapeError, match="no cluster 2"):
        result.save_figure(tmp_path / "figure.html", "Subnetwork", cluster=2)
