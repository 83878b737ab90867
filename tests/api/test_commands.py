import io
from pathlib import Path

import pandas as pd
import pytest

import moduscape
from moduscape.cli import main
from moduscape.export.formats import dataset_bytes
from moduscape.methods.registry import all_methods
from tests.api.test_python import EDGES, EXOSOME, PROTEASOME


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("edges.tsv").write_text(EDGES.to_csv(sep="\t", index=False) + "MYC\tMYC\n")

    def command(line):
        main(line.split())
        return capsys.readouterr()

    return command


def table(text):
    return pd.read_csv(io.StringIO(text), sep="\t", dtype={"cluster": "Int64", "parent": "Int64"})


def test_cluster_writes_what_python_gives_and_says_what_it_dropped(command):
    out, err = command("cluster edges.tsv --method hdhpa --set support=2 --seed 3")
    expected = moduscape.cluster("edges.tsv", "hdhpa", support=2, seed=3).to_frame()
    pd.testing.assert_frame_equal(table(out), expected)
    assert out.endswith("MYC\t\t\t\n")
    assert "Left out 1" in err
    assert "hdhpa found 2 clusters" in err


def test_features_keep_a_node_that_has_no_edge(command):
    rows = [f"{name},{int(name in EXOSOME)},{int(name not in EXOSOME)}" for name in PROTEASOME]
    rows += [f"{name},1,0" for name in [*EXOSOME, "lonely"]]
    Path("features.csv").write_text("\n".join(["name,x,y", *rows]))
    settings = "--set clusters=2 --set epochs=2 --set pretrain_epochs=5 --device cpu"
    found = table(
        command(f"cluster edges.tsv --features features.csv --method tgae {settings}").out
    )
    clusters = found.set_index("node")["cluster"]
    assert "lonely" in clusters
    assert clusters["PSMA1"] == clusters["PSMA2"] != clusters["EXOSC1"]


def test_enrich_and_score_read_what_cluster_wrote(command):
    command("cluster edges.tsv -o clusters.tsv")
    out, err = command("enrich clusters.tsv")
    promised = "cluster term name hits cluster_size term_size background p q neg_log10_p genes"
    assert list(table(out))[:11] == promised.split()
    assert set(table(out)["background"]) == {14}
    assert "GO 2026" in err
    Path("known.gmt").write_text("\t".join(["Exosome", "", *EXOSOME]))
    scores = table(command("score clusters.tsv --reference known.gmt").out)
    assert scores["scored"].tolist()[::2] == ["all", "significant"]
    assert (scores["composite"][0], scores["f1"][0]) == pytest.approx((3, 2 / 3))


def test_convert_filters_and_cleans(command):
    Path("messy.csv").write_text("Table S2\n\nfrom;to;score\nB;A;0,7\nA;B;0,9\nA;C;0,1\n")
    assert command("convert messy.csv --min-score 0.4").out == "source\ttarget\tweight\nA\tB\t0.9\n"


def test_a_hit_table_picks_the_proteins(command):
    Path("hits.tsv").write_text("Gene\tFDR\nPSMA1\t0.001\nPSMA2\t0.02\nPSMA3\t0.3\n")
    out = command("convert human-string --proteins hits.tsv").out
    assert table(out)[["source", "target"]].to_numpy().tolist() == [["PSMA1", "PSMA2"]]
    assert len(table(command("convert human-string --proteins hits.tsv --cutoff FDR<=1").out)) == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cluster missing.tsv", "no file called missing.tsv"),
        ("cluster edges.tsv --method hdhpa --set suport=3", "Did you mean support"),
        ("cluster edges.tsv --method hdhpa --set conformance=2", "conformance cannot be 2"),
        ("cluster edges.tsv --set granularity", "NAME=VALUE"),
        ("cluster edges.tsv --preset paper", "no preset paper"),
        ("cluster edges.tsv --seed x", "invalid int value"),
        ("cluster edges.tsv -o nowhere/out.tsv", "no folder nowhere"),
        ("cluster edges.tsv -o edges.tsv", "also an input"),
        ("enrich edges.tsv --organism unicorn", "No organism is called unicorn"),
        ("enrich edges.tsv", "holds a network (edge list), not clusters"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(command, capsys, line, cause):
    with pytest.raises(SystemExit) as stop:
        command(line)
    out, err = capsys.readouterr()
    assert (stop.value.code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_methods_describes_every_setting_of_every_method(command):
    sections = command("methods").out.split("\n## ")[1:]
    for method, section in zip(all_methods().values(), sections, strict=True):
        assert all(f"`{name}`" in section for name in (method.name, *method.settings.model_fields))


def test_sweep_writes_a_row_a_run(command):
    out, err = command("sweep edges.tsv --method hdhpa --vary support=2,9 --seeds 2 --workers 1")
    rows = table(out)
    assert rows[["support", "seed", "clusters"]].to_numpy().tolist() == [
        [2, 0, 2],
        [9, 0, 0],
        [2, 1, 2],
        [9, 1, 0],
    ]
    assert {"composite", "modularity", "significant", "seconds"} < set(rows)
    assert "the seed changes nothing" in err


def test_a_name_like_a_comment_survives_our_own_file(command):
    edges = pd.DataFrame({"source": ["# 1", "# 1", "b"], "target": ["b", "c", "c"]})
    Path("hash.tsv").write_bytes(dataset_bytes(moduscape.load(edges), ".tsv"))
    assert table(command("convert hash.tsv").out)["source"].tolist() == ["# 1", "# 1", "b"]
