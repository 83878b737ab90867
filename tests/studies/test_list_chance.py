"""The q of a list's clusters, which compares it with random lists."""

import itertools
from dataclasses import replace
from fractions import Fraction
from math import comb
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import moduscape
from moduscape.api.clustering import open_run
from moduscape.core.arrays import incidence, row_sizes
from moduscape.core.circles import tail
from moduscape.core.errors import InputError, SettingsError
from moduscape.data.proteins.random_lists import degree_bands
from moduscape.runs.runfile import run_to_bytes
from moduscape.studies.list_chance import against_random_lists

EXAMPLE = Path(__file__).parents[2] / "assets" / "examples" / "hits.csv"


@pytest.fixture(scope="module")
def network():
    """600 proteins in complexes of 5 to 40, the large ones with many partners, and noise."""
    sizes = [40, 40, 20, 20] + [10] * 24 + [5] * 48
    graph = nx.random_partition_graph(sizes, 0.9, 0.004, seed=0)
    return moduscape.load(nx.relabel_nodes(nx.Graph(graph.edges), lambda node: f"P{node:03}"))


def proteins(*numbers):
    return [f"P{number:03}" for number in itertools.chain(*numbers)]


def q_of(dataset, method="auto", **settings):
    return moduscape.cluster(dataset, method, **settings).findings.significance


def q_around(result, node):
    table = result.to_frame()
    return table.loc[table["node"] == node, "q"].min()


def test_the_tail_equals_exact_arithmetic():
    rate = Fraction(1, 16)
    for size, count in [(3, 2), (3, 3), (11, 4), (128, 100)]:
        terms = (comb(size, k) * rate**k * (1 - rate) ** (size - k) for k in range(count, size + 1))
        assert tail(np.array(count), size, float(rate)) == pytest.approx(float(sum(terms)), 1e-9, 0)
    assert tail(np.array([0, 1]), 5, 0.001).tolist() == [1, 1]


@pytest.mark.parametrize("case", ["uniform", "by degree", "measured", "linkers"])
def test_random_lists_rarely_have_a_significant_cluster(network, case):
    random, degrees = np.random.default_rng(0), row_sizes(network.network)
    measured = proteins(range(120, 240), range(400, 500)) if case == "measured" else None
    weights = degrees / degrees.sum() if case == "by degree" else None
    fooled = clusters = 0
    for size in [30, 60, 100] * 10:
        names = random.choice(measured or network.nodes, size, replace=False, p=weights).tolist()
        options = {"background": measured, "linkers": case == "linkers"}
        significance = q_of(moduscape.load(network, proteins=names, **options))
        fooled += significance.significant.any()
        clusters += len(significance.q)
    assert clusters > 100
    assert fooled <= 3


def test_a_complex_among_random_proteins_stands_out_for_any_method_and_seed(network):
    names = proteins(range(130, 140), range(0, 600, 15))
    dataset = moduscape.load(network, proteins=names)
    for method, seed in [("complexes", 0), ("mcl", 0), ("leiden", 7)]:
        result = moduscape.cluster(dataset, method, seed=seed)
        assert q_around(result, "P131") < 1e-3
        assert result.findings.significance.significant.sum() == 1


def test_what_is_measured_is_no_finding(network):
    measured = proteins(range(120, 240))
    names = measured[::2] + measured[1::6]
    assert q_of(moduscape.load(network, proteins=names)).significant.sum() > 5
    significance = q_of(moduscape.load(network, proteins=names, background=measured))
    assert (significance.basis, significance.pool) == ("measured lists", 120)
    assert not significance.significant.any()


def table_of(network, hits, rows):
    names = network.nodes[:rows]
    return pd.DataFrame({"gene": names, "padj": [0.01 if n in hits else 0.6 for n in names]})


def test_a_full_table_is_its_own_background_and_a_filtered_one_is_not(network):
    hits = proteins(range(30))
    full = moduscape.load(network, proteins=table_of(network, hits, 200))
    assert full.hits.measured == network.nodes[:200]
    filtered = moduscape.load(network, proteins=table_of(network, hits, 40))
    assert (filtered.hits.measured, filtered.circles.pool) == ((), 600)
    assert full.nodes == filtered.nodes and full.key != filtered.key
    assert full.blind.key == full.key
    assert full.key == moduscape.load(network, proteins=hits, background=network.nodes[30:200]).key


def test_a_table_of_markers_is_no_background(network):
    p = np.geomspace(1e-12, 0.009, 300)
    columns = {"gene": network.nodes[:300], "p_val": p, "avg_log2FC": np.linspace(3, 0.25, 300)}
    markers = pd.DataFrame(columns | {"p_val_adj": np.minimum(p * 20_000, 1)})
    dataset = moduscape.load(network, proteins=markers)
    assert 100 < len(dataset.hits.names) < 200
    assert dataset.hits.measured == ()


def test_a_background_needs_a_list_and_known_names(network):
    with pytest.raises(SettingsError, match="no list"):
        moduscape.load(network, background=["P001"])
    with pytest.raises(InputError, match="background's names"):
        moduscape.load(network, proteins=["P001"], background=["other"])


def test_what_is_no_choice_from_a_network_is_rewired_and_says_so(network):
    around = moduscape.load(network, around="P130", size=20)
    everything = moduscape.load(network, proteins=network.nodes[5:])
    assert q_of(around).basis == q_of(everything).basis == "reruns"
    assert "cannot compare it with random lists" in " ".join(everything.origin.notes)


def test_repeating_a_cluster_or_adding_linkers_to_it_gains_nothing(network):
    dataset = moduscape.load(network, proteins=proteins(range(130, 135), range(0, 600, 15)))
    core = [dataset.positions[name] for name in proteins(range(130, 135))]
    nodes = (*dataset.nodes, "P137")

    def q(*clusters):
        return against_random_lists(dataset.circles, nodes, incidence(clusters, len(nodes))).q

    [alone] = q(core)
    assert alone < 1
    assert q(core, core, [*core, dataset.size]).tolist() == [alone] * 3


def test_the_q_and_its_words_survive_in_a_run_file(network, tmp_path):
    names, path = proteins(range(130, 140), range(0, 300, 15)), tmp_path / "list.moduscape"
    result = moduscape.cluster(
        moduscape.load(network, proteins=names, background=network.nodes[:300])
    )
    result.save(path)
    opened, q = open_run(path), result.findings.significance.q
    assert "1,000 random lists" in opened.methods_paragraph()
    assert "300 measured proteins" in opened.methods_paragraph()
    assert "rewir" not in opened.methods_paragraph()
    for again in (opened, opened.with_reruns(), moduscape.cluster(path)):
        assert np.array_equal(again.findings.significance.q, q)

    dataset = result.run.dataset
    edited = replace(dataset, circles=replace(dataset.circles, rates=dataset.circles.rates + 1))
    run = replace(result.run, request=replace(result.run.request, dataset=edited))
    path.write_bytes(run_to_bytes(run))
    with pytest.raises(InputError, match="Circles"):
        open_run(path)


def test_the_example_has_a_convincing_proteasome():
    result = moduscape.cluster(moduscape.load("human-string", proteins=EXAMPLE))
    assert q_around(result, "PSMA1") < 1e-20


def test_the_measured_proteins_are_the_background_of_enrichment():
    nodes = moduscape.load("human-string").nodes
    names = [node for node in nodes if node.startswith("CCT")]
    dataset = moduscape.load("human-string", proteins=names, background=nodes[::10])
    result = moduscape.cluster(dataset)
    sizes = {result.findings.enrichment.background_size}
    sizes.add(moduscape.enrich(result).enrichment.background_size)
    assert len(sizes) == 1
    assert sizes.pop() == pytest.approx(len({*names, *nodes[::10]}), abs=5)
    assert "measured proteins as background" in result.methods_paragraph()


def test_no_band_but_that_of_the_least_linked_is_too_small_to_draw_from():
    degrees = np.random.default_rng(0).zipf(1.8, 3000)
    bands = degree_bands(degrees)
    assert np.bincount(bands)[:-1].min() >= 30
    assert (np.diff(bands[np.argsort(degrees)]) <= 0).all()
