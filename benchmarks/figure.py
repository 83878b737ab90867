"""The network figure: its faults, its crossings and time beside a spring layout, and its calm."""

import itertools
import time
from functools import partial

import networkx as nx
import numpy as np

import moduscape
from benchmarks.common import options, print_table
from moduscape.plots.drawing.figure import draw_clusters, draw_experiment
from moduscape.plots.drawing.legend import whole_height
from moduscape.plots.drawing.sizes import POINTS_A_MM
from moduscape.plots.drawing.svg import ends_of
from tests.browser.chromium import chromium
from tests.figure_checks import crossings, label_faults, misplaced

SIZES = (30, 100, 300, 600)
# Ever stricter cut-offs, for the tables whose findings depend on one.
CUTOFFS = {
    "gordon2020_baits.tsv": [f"MIST >= {least}" for least in (0.6, 0.65, 0.7, 0.75, 0.8)],
    "bioid_saint.tsv.gz": [f"BFDR <= 0.01 and FoldChange > {fold}" for fold in (5, 6, 8, 10)],
}


def figures(folder):
    for file in sorted((folder / "hits").iterdir()):
        # Raw intensities compare nothing, so there every protein counts as a hit.
        guess = {"holds": "hits"} if "proteinGroups" in file.name else {}
        result = moduscape.hits(file, **guess).findings
        yield file.name, partial(draw_experiment, result)
    whole = moduscape.cluster("human").findings
    yield "The human network", partial(draw_clusters, whole)
    nodes, random = np.array(whole.dataset.nodes), np.random.default_rng(0)
    for size in SIZES:
        chosen = random.choice(nodes, size, replace=False)
        yield f"{size} at random", partial(draw_clusters, hit_network(chosen))
    for size in SIZES:
        chosen = nodes[from_modules(whole, size, random)]
        yield f"{size} from modules", partial(draw_clusters, hit_network(chosen))


def from_modules(whole, size, random):
    """As real hits are: two thirds from modules, of which each gives most members."""
    chosen = {}
    for cluster in random.permutation(np.flatnonzero(whole.top_level)):
        members = whole.clustering.members(cluster)
        chosen |= dict.fromkeys(members[random.random(len(members)) < 0.7][:30].tolist())
    chosen = dict.fromkeys(list(chosen)[: 2 * size // 3])
    return list(chosen | dict.fromkeys(random.permutation(whole.dataset.size).tolist()))[:size]


def hit_network(names):
    return moduscape.cluster(moduscape.load("human", proteins=names.tolist())).findings


def processor_seconds(work):
    start = time.process_time()
    return work(), time.process_time() - start


def drawn_crossings(layout):
    """A line to a module stops at its rim."""
    ends = [
        [layout.by_id[id].place for id in (link.first, link.second)]
        if link.kind == "edge"
        else ends_of(link, layout)
        for link in layout.links
    ]
    graph = nx.Graph(ends)
    return crossings_of(graph, {place: place for place in graph})


def crossings_of(graph, places):
    # Proteins stand in rows, where lines could lie on one another and so escape the count.
    jitter = np.random.default_rng(0).normal(0, 1e-3, (len(graph), 2)) @ [1, 1j]
    places = {node: places[node] + shift for node, shift in zip(graph, jitter, strict=True)}
    return crossings(*(np.array([places[edge[end]] for edge in graph.edges]) for end in (0, 1)))


def sprung(graph):
    return {n: 500 * complex(*xy) for n, xy in nx.spring_layout(graph, seed=0).items()}


def drawn_graph(layout):
    """Each line that the figure has, between the middles of its ends."""
    return nx.Graph((link.first, link.second) for link in layout.links)


def whole_graph(layout):
    """The proteins shown, all edges between them and each bait's, and their places."""
    shown = {seat.protein.name: seat for seat in reversed(layout.seats)}
    places = {name: seat.place for name, seat in shown.items()}
    graph = nx.empty_graph(places)
    known = [seat.protein for seat in shown.values() if seat.protein.node >= 0]
    nodes = [protein.node for protein in known]
    ends = np.column_stack(layout.subject.network[nodes][:, nodes].nonzero()) if nodes else []
    graph.add_edges_from((known[a].name, known[b].name) for a, b in ends)
    for link in (each for each in layout.links if each.kind == "bait"):
        places[link.first] = layout.by_id[link.first].place
        graph.add_edges_from((link.first, s.protein.name) for s in layout.by_id[link.second].seats)
    return graph, places


def measured(name, draw, page):
    draw()
    (svg, layout), seconds = processor_seconds(lambda: ((d := draw()).svg, d.layout))
    drawn, (whole, places) = drawn_graph(layout), whole_graph(layout)
    spring, spring_seconds = processor_seconds(partial(sprung, whole or drawn))
    overlaps, off_paper = label_faults(page, svg)
    return {
        "Input": name,
        "Proteins": len(layout.seats),
        "Modules": len(layout.shapes),
        "mm": f"{layout.width_mm} × {whole_height(layout) / POINTS_A_MM:.0f}",
        "Overlapping labels": overlaps,
        "Labels off the paper": off_paper,
        "In a foreign outline": misplaced(svg)[0],
        "Lines drawn": drawn.number_of_edges(),
        "Their crossings": drawn_crossings(layout),
        "By spring": crossings_of(drawn, sprung(drawn)),
        "All edges": whole.number_of_edges(),
        "Theirs at our places": crossings_of(whole, places),
        "Theirs by spring": crossings_of(whole, spring),
        "Seconds": seconds,
        "Spring's": spring_seconds,
    }


def median_shift(before, after):
    """Of what both pictures have, as a share of the first one's diagonal."""
    shared = [key for key in before if key in after]
    first, second = (np.array([places[key] for key in shared]) for places in (before, after))
    shifts = abs(second - second.mean() - (first - first.mean()))
    return f"{np.median(shifts) / np.hypot(np.ptp(first.real), np.ptp(first.imag)):.0%}"


def shifts(file, bait):
    """From each cut-off to the next. The spring layout keeps its seed."""
    chosen = {"comparisons": bait} if bait else {}
    results = (moduscape.hits(file, cutoffs=[each], **chosen) for each in CUTOFFS[file.name])
    layouts = [draw_experiment(result.findings).layout for result in results]
    ours = [{each.id: each.place for each in layout.seats or layout.shapes} for layout in layouts]
    springs = [sprung(whole_graph(layout)[0]) for layout in layouts]
    return {
        "Table": file.name,
        "Bait": bait or "all",
        **{
            title: ", ".join(median_shift(*pair) for pair in itertools.pairwise(each) if all(pair))
            for title, each in {"Median shifts": ours, "By spring": springs}.items()
        },
    }


def main():
    folder = options(__doc__, needs_data=True).parse_args().data
    inputs = list(figures(folder))
    with chromium() as browser:
        page = browser.new_page()
        print_table(measured(name, draw, page) for name, draw in inputs)
    cases = (
        ("gordon2020_baits.tsv", None),
        ("bioid_saint.tsv.gz", None),
        ("bioid_saint.tsv.gz", "M"),
    )
    print_table(shifts(folder / "hits" / name, bait) for name, bait in cases)


if __name__ == "__main__":
    main()
