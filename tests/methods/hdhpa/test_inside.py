"""What the pages show of a run, and the rejoining of points."""

import numpy as np
import pytest
from hypothesis import given

from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.reasons import why_placed
from moduscape.core.context import Context
from moduscape.core.details import DensityOrder, Hyperedges, Pruning
from moduscape.methods import leiden
from moduscape.methods.hdhpa import METHOD, apriori, hyperedges
from moduscape.methods.hdhpa.rejoin import modularity, rejoined
from moduscape.runs.run import Request
from moduscape.studies.supports import sweep_support
from tests.builders import clique, network, planted, run
from tests.methods.hdhpa.test_apriori import ITEMS, baskets, brute_force, random_sets
from tests.methods.hdhpa.test_method import sets_of


@given(baskets)
def test_counts_and_rules_equal_brute_force(sets):
    support, occurring = brute_force(sets, 2, 3), brute_force(sets, 1, 3)
    rules = {
        itemset: [
            (
                share := count / support[itemset[:i] + itemset[i + 1 :]],
                share * len(sets) / support[item,],
            )
            for i, item in enumerate(itemset)
        ]
        for itemset, count in support.items()
        if len(itemset) > 1
    }
    confident = [s for s in rules if any(share >= 0.7 for share, _ in rules[s])]
    kept = [s for s in rules if any(share >= 0.7 and lift >= 1.23 for share, lift in rules[s])]
    counted = [s for s in occurring if len(s) == 1 or (s[:-1] in support and s[-1:] in support)]

    clustering = run(METHOD, sets_of(sets, ITEMS), confidence=0.7, lift=1.23, closeness=0)
    pruning, shown = clustering.detail(Pruning), clustering.detail(Hyperedges)
    expected = {"counted": counted, "frequent": support, "confident": confident, "kept": kept}
    for name, itemsets in expected.items():
        sizes = list(map(len, itemsets))
        assert getattr(pruning, name).tolist() == [sizes.count(size) for size in (1, 2, 3)]
    assert shown.total == len(kept)
    for row, members in enumerate(shown.members):
        itemset = tuple(members[members >= 0].tolist())
        assert itemset in kept and shown.support[row] == support[itemset]
        best = np.max(rules[itemset], axis=0)
        assert [shown.confidence[row], shown.lift[row]] == pytest.approx(best)
        assert shown.part[row] == clustering.detail(DensityOrder).part[list(itemset)].max()


def test_the_sample_is_bounded_and_reaches_every_part(monkeypatch):
    monkeypatch.setattr(hyperedges, "MOST_SHOWN", 50)
    clustering = run(METHOD, planted(inside=0.6, between=0.05))
    shown, order = clustering.detail(Hyperedges), clustering.detail(DensityOrder)
    assert 25 < len(np.unique(shown.members, axis=0)) == len(shown.weight) <= 50 < shown.total
    assert set(shown.part) == set(range(len(order.density)))


def test_a_sweep_stops_where_mining_refuses_and_says_so(monkeypatch):
    monkeypatch.setattr(apriori, "MAX_ITEMSETS", 3000)
    sweep = sweep_support(Context(), Request.of(sets_of(random_sets(100, 15, 50), 50), "hdhpa"))
    assert f"support {sweep.supports[0]} would work" in sweep.refusal


def sentences(method, dataset, **settings):
    findings = Findings(dataset, run(method, dataset, **settings), Knowledge(dataset))
    return {name: why_placed(findings, node) for node, name in enumerate(dataset.nodes)}


def test_each_node_gets_the_reason_that_decided_it():
    dataset = sets_of([range(6)] * 2 + [[0, 6]] * 2 + [[1, 7]], 8)
    why = sentences(METHOD, dataset, lift=0, conformance=0.1, closeness=0)
    assert "dense part 1 (6 nodes)" in why["2"] and "meets the threshold of 0.1" in why["2"]
    assert "Conformance is 0.00, under the threshold of 0.1, so it merged" in why["6"]
    assert "minimum support." in why["7"]
    assert "under the threshold of 0.5" in sentences(METHOD, dataset, lift=0, aggregation=0.5)["6"]
    assert "wholly inside" in sentences(METHOD, dataset, lift=0, conformance=0)["6"]
    assert "confidence, lift and closeness" in sentences(METHOD, dataset, lift=9)["0"]


def test_without_dense_parts_the_reason_counts_partners():
    dataset = network([*clique("abcde"), *clique("vwxyz"), "av"], isolated="q")
    why = sentences(leiden.METHOD, dataset)
    assert why["a"] == "It has 5 partners, and is linked to 4 of this cluster's 4 other members."
    assert why["q"] == "It has no partner in this network."


def test_islands_of_one_group_are_rejoined_as_the_threshold_allows():
    random, part = np.random.default_rng(0), np.arange(120) // 10
    nearest = (np.arange(120) // 30 * 30)[:, None] + random.integers(30, size=(120, 10))
    nearest[:, 0] = random.integers(120, size=120)
    by_threshold = {t: rejoined(np.arange(12), part, nearest, t) for t in (0, 0.1, 0.85, 1)}
    assert [len(set(leader)) for leader in by_threshold.values()] == [12, 12, 4, 1]
    assert by_threshold[0.85].tolist() == [0, 0, 0, 3, 3, 3, 6, 6, 6, 9, 9, 9]
    assert modularity(nearest, by_threshold[0.85][part]) > modularity(nearest, part)
