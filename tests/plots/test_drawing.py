import itertools
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.analysis.knowledge import Knowledge
from moduscape.core.dataset import Dataset
from moduscape.core.edits import Edit, Edits
from moduscape.core.errors import SettingsError
from moduscape.plots.drawing.figure import draw_clusters, draw_experiment
from moduscape.plots.drawing.layout import lay_out
from moduscape.plots.drawing.outlines import bounds
from moduscape.plots.drawing.packing import crosses
from moduscape.plots.drawing.seating import seats
from moduscape.plots.drawing.subject import condensed
from moduscape.plots.drawing.svg import svg_of
from tests.builders import clique, network
from tests.experiment_builders import listed, modules_of, ranked
from tests.figure_builders import random_subject
from tests.figure_checks import SVG, crossings, groups, misplaced, overlapping, texts

THREE = modules_of([range(9), range(10, 15), range(20, 23)], 300)


def millimetres(svg):
    root = ElementTree.fromstring(svg)
    return [float(root.get(side).removesuffix("mm")) for side in ("width", "height")]


def corners(part):
    low, high = bounds(part.extent)
    return low.real, low.imag, high.real, high.imag


def edited(findings, *steps):
    return findings.with_edits(Edits(steps))


@pytest.mark.parametrize("seed", range(40))
def test_any_subject_keeps_its_parts_apart_and_its_type_legible(seed):
    width_mm = (80, 89, 183)[seed % 3]
    layout = lay_out(random_subject(seed), width_mm)
    svg = svg_of(layout)
    assert svg == svg_of(lay_out(random_subject(seed), width_mm))
    assert misplaced(svg) == (0, 0)
    assert not overlapping([*map(corners, layout.parts)])
    assert not overlapping([*map(corners, layout.seats)])
    assert not re.search(r'="[^"]*\b(nan|inf)\b', re.sub(r'data-\w+="[^"]*"', "", svg))

    root = ElementTree.fromstring(svg)
    assert millimetres(svg)[0] == width_mm
    points_a_unit = width_mm / 25.4 * 72 / float(root.get("viewBox").split()[2])
    assert all(float(t.get("font-size")) * points_a_unit > 5.999 for t in root.iter(f"{SVG}text"))
    known = {"svg", "title", "rect", "g", "line", "polygon", "circle", "path", "text"}
    assert {each.tag.removeprefix(SVG) for each in root.iter()} <= known


@given(st.lists(st.text(min_size=1, max_size=12), min_size=2, max_size=4, unique=True))
def test_any_names_stay_text(names):
    dataset = network(clique(names))
    findings = modules_of([range(len(names))], len(names))
    findings = replace(findings, dataset=dataset, knowledge=Knowledge(dataset))
    drawn = texts(draw_clusters(findings).svg)
    assert {name for name in names if name.isprintable() and " " not in name} <= set(drawn)


@pytest.mark.parametrize("kind", ["points", "sets"])
def test_data_without_a_network_have_no_lines(kind):
    parts = {"features": np.ones((300, 2), np.float32), "sets": THREE.clustering.membership}
    field = "features" if kind == "points" else kind
    dataset = Dataset("p", kind, THREE.dataset.nodes, **{field: parts[field]})
    layout = draw_clusters(replace(THREE, dataset=dataset, knowledge=Knowledge(dataset))).layout
    assert (len(layout.shapes), len(layout.seats), layout.links) == (3, 300, ())


def test_nothing_and_one_node_are_drawn():
    assert draw_clusters(THREE, []).layout.parts == ()
    assert {"0", "In no module (1)"} <= set(texts(draw_clusters(modules_of([], 1)).svg))
    nothing = listed(THREE, {"list": []})
    assert nothing.explanation in " ".join(texts(draw_experiment(nothing).svg))


@pytest.mark.parametrize("width_mm", [89, 183])
def test_a_large_network_fits_a_page_and_counts_the_rest(width_mm):
    findings = modules_of([range(n, n + 5) for n in range(0, 1500, 5)], 1500)
    drawing = draw_clusters(findings, width_mm=width_mm)
    shown = len(drawing.layout.shapes)
    assert millimetres(drawing.svg)[1] <= 247
    assert shown > width_mm / 2
    assert f"The {shown} leading clusters of 300" in " ".join(texts(drawing.svg))
    opened = draw_clusters(findings, width_mm=width_mm, opened=[2]).layout
    assert (len(opened.shapes), len(opened.seats)) == (shown, 5)


@pytest.mark.parametrize(("count", "seats"), [(600, 600), (610, 0)])
def test_modules_fold_only_past_600_proteins(count, seats):
    findings = modules_of([range(n, n + 10) for n in range(0, count, 10)], count)
    layout = draw_clusters(findings).layout
    assert (len(layout.seats), len(layout.shapes)) == (seats, count / 10)


def test_each_of_many_baits_has_a_frame_with_all_its_preys():
    preys = {"A": [*range(9), 50], "B": range(10, 15), "C": [*range(5), 51], "D": [52]}
    layout = draw_experiment(listed(THREE, preys, design="baits")).layout
    framed = {}
    for low, high in layout.frames:

        def inside(part, low=low, high=high):
            return low.real < part.place.real < high.real and low.imag < part.place.imag < high.imag

        [bait] = filter(inside, layout.diamonds)
        framed[bait.name] = {int(seat.protein.name) for seat in filter(inside, layout.seats)}
    assert framed == {bait: set(own) for bait, own in preys.items()}


def test_of_more_baits_than_a_page_holds_the_best_are_drawn():
    findings = modules_of([range(n, n + 5) for n in range(0, 1000, 5)], 1000)
    preys = {f"B{n}": range(5 * n, 5 * n + (5 if n > 190 else 3)) for n in range(200)}
    drawing = draw_experiment(listed(findings, preys, design="baits"))
    shown = {bait.name for bait in drawing.layout.diamonds}
    assert millimetres(drawing.svg)[1] <= 247
    assert shown >= {f"B{n}" for n in range(191, 200)}
    assert f"{200 - len(shown)} further baits" in " ".join(texts(drawing.svg))


def test_the_fill_is_centred_on_no_change_and_a_fall_shows_in_greyscale():
    ratios = np.random.default_rng(0).normal(0, 0.1, 300)
    ratios[:9], ratios[10:15] = [np.inf, 0, *[3] * 7], [-np.inf, *[-3] * 4]
    root = ElementTree.fromstring(draw_experiment(ranked(THREE, ratios)).svg)
    drawn = {g.find(f"{SVG}text").text: g for g in groups(root, "protein")}
    fills = [drawn[name].find(f"{SVG}circle").get("fill") for name in ("0", "1", "10")]
    assert fills == ["#B2182B", "#F4F4F4", "#2166AC"]
    assert [len(drawn[name].findall(f"{SVG}polygon")) for name in ("2", "10", "11")] == [0, 1, 1]


def test_a_score_can_be_the_fill():
    result = listed(THREE, {"list": range(9)})
    scores = {"MIST": np.arange(300.0)[None]}
    result = replace(result, experiment=replace(result.experiment, scores=scores))
    layout = draw_experiment(result, by_value="MIST").layout
    assert {s.protein.name: s.protein.values for s in layout.seats} == {
        str(n): (n,) for n in range(9)
    }
    with pytest.raises(SettingsError, match="Choose from module, MIST"):
        draw_experiment(result, by_value="mist")


def test_edits_recolour_hide_mark_and_move():
    steps = [Edit("recolour", (0,), "#123456"), Edit("hide", (1,)), Edit("rename", (2,), "Mine")]
    before = draw_clusters(edited(THREE, *steps))
    first, last = sorted(before.layout.shapes, key=lambda shape: shape.id)
    assert (first.module.colour, last.title) == ("#123456", ("Mine*",))
    assert "Hidden by the authors: 1 module." in " ".join(texts(before.svg))
    move = Edit("move", text=f"{before.place}3", down=30)
    after = draw_clusters(edited(THREE, *steps, move)).layout
    shifts = [after.by_id[each.id].place - each.place for each in (first, last)]
    assert shifts == pytest.approx([0, 30j])


def test_a_path_is_seated_without_a_crossing():
    order = np.random.default_rng(0).permutation(14)
    weights = np.zeros((14, 14))
    weights[order[1:], order[:-1]] = weights[order[:-1], order[1:]] = 1
    places, _ = seats(np.full(14, 20.0), weights, 500)
    assert crossings(places[order[1:]], places[order[:-1]]) == 0


def test_crossings_of_a_convex_clique_are_one_for_every_four_corners():
    ends = np.exp(1j * np.array(list(itertools.combinations(range(6), 2))))
    assert crossings(*ends.T) == 15


def test_a_line_crosses_a_box_if_a_point_of_it_lies_inside():
    starts, ends = np.random.default_rng(0).normal(0, 2, (2, 300, 2)) @ [1, 1j]
    points = np.linspace(starts, ends, 3000) - 0.5j
    expected = ((abs(points.real) < 1.5) & (abs(points.imag) < 0.5)).any(axis=0)
    assert (crosses(starts, ends, np.array(0.5j), np.array(3 + 1j)) == expected).all()


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Cytosolic large subunit + Cytosolic small subunit", "Cytosolic large + small subunit"),
        ("BLOC complex + BORC complex", "BLOC + BORC complex"),
        ("DNA repair + DNA replication", "DNA repair + DNA replication"),
        ("complex + Big complex", "complex + Big complex"),
    ],
)
def test_joined_names_say_their_shared_words_once(name, printed):
    assert condensed(name) == printed
