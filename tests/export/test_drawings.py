import io
import itertools
import json
import re
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import moduscape
from moduscape.cli import main
from moduscape.core.edits import Edit, Edits
from moduscape.export.experiment.network import network_bytes
from moduscape.export.formats import run_bytes
from moduscape.plots.drawing.figure import draw_clusters, draw_experiment
from tests.builders import clique
from tests.experiment_builders import listed, modules_of
from tests.figure_checks import texts


def aspects_of(content):
    return {name: each for block in json.loads(content) for name, each in block.items()}


def annotations_of(aspects):
    """As Cytoscape reads them, which drops a pair that has a second sign."""
    written = aspects["networkAttributes"][0]["__Annotations"]
    return [dict(pair.split("=") for pair in each.split("|")) for each in written]


@pytest.mark.parametrize("width_mm", [89, 183])
def test_pdf_and_png_have_the_columns_width(hits, width_mm):
    pdf = run_bytes(*hits, ".pdf", width_mm=width_mm)
    points = float(re.search(rb"MediaBox \[0 0 ([\d.]+)", pdf)[1])
    assert points / 72 * 25.4 == pytest.approx(width_mm, abs=0.01)
    assert b"/ToUnicode" in pdf
    with Image.open(io.BytesIO(run_bytes(*hits, ".png", width_mm=width_mm))) as image:
        assert image.info["dpi"][0] == pytest.approx(600, abs=0.01)
        assert image.width == pytest.approx(width_mm / 25.4 * 600, abs=1)


def test_cytoscape_gets_a_renamed_recoloured_and_moved_module(hits):
    run, findings = hits
    steps = (Edit("rename", (0,), "a|b=c"), Edit("recolour", (0,), "#123456"))
    findings = findings.with_edits(Edits(steps))
    move = Edit("move", text=f"{draw_clusters(findings).place}1", down=50)
    moved = findings.with_edits(Edits((*steps, move)))
    before, after = (aspects_of(run_bytes(run, each, ".cx2")) for each in (findings, moved))
    is_member = np.isin(range(run.dataset.size), run.clustering.members(0))
    shifts = [b["y"] - a["y"] for a, b in zip(before["nodes"], after["nodes"], strict=True)]
    assert shifts == pytest.approx(200 * is_member, abs=0.11)

    shape, title = sorted(
        (each for each in annotations_of(after) if each["name"].startswith("a\u2223b\ua78ac")),
        key=lambda each: each["type"],
    )
    assert int(shape["edgeColor"]) & 0xFFFFFFFF == 0xFF123456
    assert title["text"].endswith("*")
    left, top, width, height = (float(shape[key]) for key in ("x", "y", "width", "height"))
    graph = nx.read_graphml(io.BytesIO(run_bytes(run, moved, ".graphml")))
    for node in itertools.compress(after["nodes"], is_member):
        assert 0 < node["x"] - left < width
        assert 0 < node["y"] - top < height
        same = graph.nodes[node["v"]["name"]]
        assert (same["x"], same["y"], same["fill"]) == (node["x"], node["y"], "#123456")


def test_a_whole_network_keeps_every_node_and_edge_each_in_a_place_of_its_own(hits):
    findings = modules_of([range(n, n + 3) for n in range(0, 900, 3)], 1000)
    aspects = aspects_of(run_bytes(hits[0], findings, ".cx2"))
    assert len({(node["x"], node["y"]) for node in aspects["nodes"]}) == 1000
    assert len(aspects["edges"]) == 900


def test_baits_are_nodes_and_a_shared_prey_is_one_node():
    preys = {"A": [*range(5), 50], "B": range(5), "0": [51], "D": [52]}
    result = listed(modules_of([range(5)], 300), preys, design="baits")
    aspects = aspects_of(network_bytes(result, draw_experiment(result).layout, ".cx2"))
    names = [node["v"]["name"] for node in aspects["nodes"]]
    edges = [{names[edge["s"]], names[edge["t"]]} for edge in aspects["edges"]]
    spokes = [{f"bait {bait}", str(prey)} for bait, own in preys.items() for prey in own]
    assert sorted(map(sorted, edges)) == sorted(map(sorted, spokes + clique("01234")))
    diamonds = [b["id"] for b in aspects["nodeBypasses"] if b["v"].get("NODE_SHAPE") == "diamond"]
    assert {names[node] for node in diamonds} == {f"bait {bait}" for bait in preys}
    red = [edges[b["id"]] for b in aspects["edgeBypasses"] if b["v"]["EDGE_WIDTH"] == 1.6]
    assert len(red) == 10
    assert all(edge in spokes for edge in red)
    assert set("01234") <= {each.get("text") for each in annotations_of(aspects)}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pairs = [pair for n in range(30) for pair in clique([f"P{n}x{k}" for k in range(5)])]
    Path("edges.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs))
    Path("hits.txt").write_text("".join(f"P0x{k}\n" for k in range(5)))


def test_commands_python_and_notebooks_give_one_figure(files):
    found = moduscape.hits("hits.txt", "edges.tsv")
    command = ["hits", "hits.txt", "--network", "edges.tsv", "-o", "a.svg"]
    main(command)
    found.save("b.svg")
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes() == found._repr_svg_().encode()
    assert "P0x4" in texts(found.draw().svg)
    main([*command, "--figure", "Dot plot"])
    assert "P0x4" not in texts(Path("a.svg").read_bytes())

    result = moduscape.cluster("edges.tsv")
    main(["cluster", "edges.tsv", "-o", "a.svg", "--width", "120"])
    assert Path("a.svg").read_bytes() == result.draw(width_mm=120)._repr_svg_().encode()
    result.save_figure("b.svg", "Subnetwork", cluster=2)
    members = result.to_frame().query("cluster == 2")["node"]
    assert {t for t in texts(Path("b.svg").read_bytes()) if re.fullmatch(r"P\d+x\d", t)} == {
        *members
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "a.svg", "--width", "5"], "from 80 to 400"),
        (["-o", "a.svg", "--width", "nan"], "from 80 to 400"),
        (["--width", "89"], "need -o"),
        (["-o", "a.pdf", "--colour-by", "fold"], "Cannot colour by fold"),
    ],
)
def test_a_wrong_option_is_named(files, capsys, options, message):
    with pytest.raises(SystemExit, match="2"):
        main(["cluster", "edges.tsv", *options])
    assert message in capsys.readouterr().err
