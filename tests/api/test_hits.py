import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import moduscape
from moduscape.cli import main
from moduscape.data.examples import load_example
from tests.api.test_python import EDGES, EXOSOME, PROTEASOME

HEADING = "comparison\tcluster\tname\tdirection\thits\tsize\tp\tq\tgenes\n"
OTHERS = [name for name in load_example("humap").nodes[::25] if name not in EXOSOME + PROTEASOME]
PAIRS = pd.DataFrame(zip(OTHERS[::2], OTHERS[1::2], strict=False), columns=EDGES.columns[:2])
NETWORK = pd.concat([EDGES[PAIRS.columns], PAIRS])
BAITS = pd.DataFrame(
    [*(("nsp8", prey) for prey in EXOSOME), ("orf3", OTHERS[0]), ("orf3", OTHERS[2])],
    columns=["Bait", "PreyGene"],
)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    NETWORK.to_csv("network.tsv", sep="\t", index=False)
    BAITS.to_csv("baits.tsv", sep="\t", index=False)
    contrast().to_csv("limma.csv")

    def command(line, *more):
        main([*line.split(), *more])
        return capsys.readouterr()

    return command


def contrast():
    random = np.random.default_rng(0)
    names = [*PROTEASOME, *EXOSOME[:4], *OTHERS[:150]]
    table = pd.DataFrame({"logFC": random.normal(0, 0.3, len(names))}, names)
    table["P.Value"] = random.uniform(0.06, 1, len(names))
    table.loc[PROTEASOME] = -3, 1e-6
    return table.rename_axis("gene")


def test_the_command_writes_what_python_gives_and_says_what_it_guessed(command):
    out, err = command("hits baits.tsv --network network.tsv")
    table = pd.read_csv(io.StringIO(out), sep="\t", keep_default_na=False)
    pd.testing.assert_frame_equal(table, moduscape.hits(BAITS, NETWORK).to_frame())
    assert out.startswith(HEADING + "nsp8\t")
    assert table["genes"].tolist() == [", ".join(sorted(EXOSOME))]
    assert "Names: PreyGene" in err
    assert err.endswith("1 of 2 baits points to 1 module.\n")


def test_a_list_needs_no_option():
    result = moduscape.hits(["NUP98", "RAE1", "NUP62", "NUP54", "NOSUCHGENE"])
    assert result.headline == "The list points to 1 module"
    assert result.run.dataset.origin.source == "human"
    assert result.fates()["fate"].tolist()[-1] == "unknown"


def test_no_finding_is_the_heading_alone(command):
    out, err = command("hits baits.tsv --network network.tsv --comparison orf3")
    assert out == HEADING
    assert "scattered" in err


def test_a_cutoff_turns_ranks_into_counts(command):
    ranked = command("hits limma.csv --network network.tsv")
    counted = command("hits limma.csv --network network.tsv --cutoff", "|logFC| > 2")
    assert "by ranks" in ranked.err
    assert "overlap with the hits" in counted.err
    assert "\tdown\t" in ranked.out
    assert "\tdown\t" in counted.out


def test_a_background_sets_the_test(command):
    Path("measured.txt").write_text("\n".join([*EXOSOME[:5], *OTHERS[:45]]))
    result = moduscape.hits(EXOSOME[:5], NETWORK, background="measured.txt")
    assert result.to_frame()[["size", "p"]].to_numpy()[0] == pytest.approx([5, 1 / 2_118_760])


def test_a_saved_experiment_opens_with_its_q_and_its_background(command):
    first = command("hits limma.csv --network network.tsv --max-q 0.01").out
    command("hits limma.csv --network network.tsv --max-q 0.01 -o saved.moduscape")
    opened = moduscape.open_run("saved.moduscape").experiment
    assert opened.findings.max_q == 0.01
    names = moduscape.open_run("saved.moduscape").clusters()["name"]
    assert names.equals(moduscape.cluster(NETWORK).clusters()["name"])
    assert f"{len(contrast())} measured proteins as background" in opened.methods_paragraph()
    assert command("hits saved.moduscape").out == first
    assert command("hits saved.moduscape --max-q 1e-30").out == HEADING
    for source in ("saved.moduscape", moduscape.hits(contrast(), NETWORK)):
        assert set(moduscape.enrich(source).to_frame()["background"]) == {len(contrast())}
    assert set(opened.terms()["background"]) == {len(contrast())}


def test_a_run_brings_its_own_clusters():
    clusters = moduscape.cluster(NETWORK, "leiden")
    assert moduscape.hits(BAITS, clusters).run.request.method == "leiden"
    assert clusters.experiment is None


def test_a_second_command_clusters_nothing(command):
    first = command("hits baits.tsv --network network.tsv").out
    script = (
        "import sys; from moduscape.cli import main; "
        "main('hits baits.tsv --network network.tsv'.split()); "
        "assert not {'numba', 'torch', 'plotly'} & sys.modules.keys()"
    )
    second = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert second.stdout.decode() == first


def test_a_home_that_cannot_be_made_only_costs_time(command, monkeypatch):
    monkeypatch.setenv("MODUSCAPE_HOME", str(Path("baits.tsv/home").absolute()))
    assert "nsp8" in command("hits baits.tsv --network network.tsv").out


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (["YAL001C", "YAL002W", "YAL003W"], {}, "string:yeast, collins"),
        (["foo", "bar", "baz"], {}, "do not tell the organism"),
        (BAITS, {"network": "mnist"}, "a network is needed"),
        (BAITS, {"max_q": 0}, "cannot be 0"),
        (BAITS, {"ratio": "x"}, "no option ratio"),
    ],
)
def test_refusals_name_their_cause(table, options, words):
    with pytest.raises(moduscape.ModuscapeError, match=words):
        moduscape.hits(table, **options)


def test_clusters_of_the_hits_themselves_are_refused():
    with pytest.raises(moduscape.ModuscapeError, match="whole network"):
        moduscape.hits(EXOSOME, moduscape.load(NETWORK, proteins=EXOSOME))


def test_the_table_is_never_overwritten(command):
    with pytest.raises(SystemExit, match="2"):
        command("hits baits.tsv --network network.tsv -o baits.tsv")
    assert Path("baits.tsv").read_text().startswith("Bait")


def test_a_flys_names_reach_human_modules_and_the_paragraph_says_so():
    result = moduscape.hits(["Rrp4", "Rrp40", "Rrp42", "Rrp45", "Rrp46", "Csl4"], organism="fly")
    assert "EXOSC2" in result.to_frame()["genes"][0]
    assert set(result.fates()["remark"]) == {"by orthology"}
    assert "For 6 names, the human orthologue stood in" in result.methods_paragraph()


def test_a_dict_holds_several_lists():
    table = moduscape.hits({"one": EXOSOME, "other": PROTEASOME}, NETWORK).to_frame()
    assert table[["comparison", "hits"]].to_numpy().tolist() == [
        ["one", len(EXOSOME)],
        ["other", len(PROTEASOME)],
    ]


def test_a_series_is_ranked_and_saved_without_p_values(tmp_path):
    result = moduscape.hits(pd.Series(contrast()["logFC"].to_dict()), NETWORK)
    assert result.to_frame()["direction"].tolist() == ["down"]
    result.save(tmp_path / "ranks.moduscape")
    assert moduscape.hits(tmp_path / "ranks.moduscape").to_frame().equals(result.to_frame())
