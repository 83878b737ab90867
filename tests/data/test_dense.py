"""Networks with a weight for most pairs: what is kept, what is left alone, and their q."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse, stats

import moduscape
from moduscape.core.arrays import canonical, incidence
from moduscape.core.errors import InputError
from moduscape.data.dense.evidence import evidence_of
from moduscape.data.dense.fitting import fit_noise
from moduscape.data.dense.ranks import ranked
from moduscape.studies.weight_chance import against_noise

NODES = 240
NAMES = np.array([f"P{node:03}" for node in range(NODES)], object)
SIZES = (40, 25, 18, 14, 12)
LABELS = np.repeat([*range(len(SIZES)), -1], [*SIZES, NODES - sum(SIZES)])
NO_MODULES = np.full(NODES, -1)
PLANTED = {frozenset(NAMES[label == LABELS]) for label in range(len(SIZES))}


def together(labels):
    return (labels[:, None] == labels) & (labels >= 0)


def banded(random, labels):
    return random.uniform(0.01, 0.5, (NODES, NODES)) + 0.4 * together(labels)


def with_hubs(random, labels):
    scale = random.lognormal(0, 0.4, NODES)
    return banded(random, labels) * np.outer(scale, scale)


def half_measured(random, labels):
    return banded(random, labels) * (random.random((NODES, NODES)) < 0.5)


def pearson(random, labels, samples=25):
    own, common = random.normal(size=(2, NODES, samples))
    return np.corrcoef(own + 2.5 * common[labels] * (labels >= 0)[:, None])


KINDS = {
    "banded": banded,
    "hubs": with_hubs,
    "half measured": half_measured,
    "counts": lambda random, labels: random.poisson(3 + 12 * together(labels)).astype(float),
    "absolute r": lambda *each: abs(pearson(*each)),
    "positive r": lambda *each: pearson(*each).clip(0),
    "soft threshold": lambda *each: pearson(*each) ** 6,
}


def pairs(weights):
    first, second = np.nonzero(np.triu(weights, 1))
    ends = {"source": NAMES[first], "target": NAMES[second]}
    return pd.DataFrame(ends | {"weight": weights[first, second]})


def table(kind="banded", labels=LABELS, seed=0):
    return pairs(KINDS[kind](np.random.default_rng(seed), labels))


def significant(result):
    rows = result.to_frame()
    return {frozenset(nodes) for _, nodes in rows[rows["q"] <= 0.05].groupby("cluster")["node"]}


def is_near(one, other):
    return len(one & other) >= 0.85 * len(one | other)


@pytest.mark.parametrize("kind", KINDS)
def test_every_quick_method_finds_the_planted_modules_and_nothing_else(kind):
    dataset = moduscape.load(table(kind))
    for method in ("auto", "mcl", "leiden", "clusterone"):
        found = significant(moduscape.cluster(dataset, method))
        assert len(found) == len(PLANTED), method
        assert all(any(is_near(each, module) for each in found) for module in PLANTED), method


@pytest.mark.parametrize("kind", KINDS)
def test_pure_noise_has_nothing_significant(kind):
    for seed in range(3):
        assert not significant(moduscape.cluster(table(kind, NO_MODULES, seed)))


def test_correlations_of_few_samples_are_not_taken_for_independent_weights():
    weights = abs(pearson(np.random.default_rng(0), NO_MODULES, samples=7))
    dataset = moduscape.load(pairs(weights))
    noise = dataset.thinning.noise
    # Each node with its closest partners, which transitivity makes close to each other.
    circles = incidence(np.argsort(-weights, axis=1)[:, :10].tolist(), NODES)
    assert not against_noise(noise, circles).significant.any()
    naive = fit_noise(canonical(noise.weights + noise.weights.T), False, cut_off=False)
    assert against_noise(naive, circles).significant.mean() > 0.5


def test_parts_of_a_module_are_found_inside_it():
    halves = np.repeat([0, 1, -1], [20, 20, NODES - 40])
    weights = banded(np.random.default_rng(0), LABELS) + 0.4 * together(halves)
    found = significant(moduscape.cluster(pairs(weights)))
    assert {frozenset(NAMES[:20]), frozenset(NAMES[20:40])} <= found


def test_evidence_is_the_normal_tail_of_the_scores_times_the_number_of_sets():
    noise = moduscape.load(table()).thinning.noise
    scores = noise.scores.toarray()
    groups = [range(6), range(40, 48), range(65, 83)]
    for group, found in zip(groups, evidence_of(noise, incidence(groups, NODES)), strict=True):
        inner = [scores[pair] for pair in itertools.combinations(group, 2)]
        tail = stats.norm.logsf(sum(inner) / math.sqrt(len(inner)))
        assert found == pytest.approx(-tail - math.log(math.comb(NODES, len(group))), abs=0.15)


def test_q_is_benjamini_and_hochbergs_over_all_sets():
    noise = moduscape.load(table()).thinning.noise
    stretches = [range(start, start + size) for start in (0, 9, 44) for size in (5, 6)]
    groups = incidence(stretches, NODES)
    expected = np.exp(-evidence_of(noise, groups))
    by_hand = [min(e / np.sum(expected <= e) for e in expected if e >= own) for own in expected]
    assert against_noise(noise, groups).q == pytest.approx(np.minimum(by_hand, 1))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 4), min_size=36, max_size=36))
def test_places_are_mid_ranks_within_rows(weights):
    # Too few weights for a node to have a level of its own.
    upper = np.triu(np.reshape(weights, (6, 6)), 1).astype(float)
    places = ranked(canonical(sparse.csr_array(upper + upper.T)))[0].toarray()
    for row, found in zip(upper + upper.T, places, strict=True):
        own = row[row > 0]
        assert found[row > 0] == pytest.approx((stats.rankdata(-own) - 0.5) / max(len(own), 1))


def test_kept_edges_are_the_users_own_whatever_the_order_of_rows():
    rows = table()
    dataset = moduscape.load(rows)
    whole = moduscape.load(rows, all_edges=True)
    assert whole.thinning is None and whole.edge_count == len(rows)
    kept, every = dataset.network.toarray(), whole.network.toarray()
    assert np.array_equal(kept, every * ((kept > 0) | together(LABELS)))
    assert np.count_nonzero(kept[~together(LABELS)]) < 50
    assert dataset.origin.dropped[-1].count == len(rows) - dataset.edge_count
    assert moduscape.load(rows.sample(frac=1, random_state=0)).key == dataset.key


def _tight_proteins(random):
    return random.uniform(0.4, 1, (60, 60))


def _a_large_complex(random):
    return 1 - random.beta(1, 8, (150, 150))


def _modules_in_the_edges(random):
    linked = random.random((NODES, NODES)) < 0.06 + 0.8 * together(np.arange(NODES) // 20)
    return linked * random.uniform(0.1, 1, linked.shape)


def _baits_and_preys(random):
    return random.random((NODES, NODES)) * np.outer(np.arange(NODES) < 40, np.arange(NODES) >= 40)


def _unweighted(random):
    return 1.0 * (random.random((NODES, NODES)) < 0.5)


@pytest.mark.parametrize(
    "weights",
    [_tight_proteins, _a_large_complex, _modules_in_the_edges, _baits_and_preys, _unweighted],
)
def test_networks_whose_edges_say_something_are_left_alone(weights):
    rows = pairs(weights(np.random.default_rng(0)))
    dataset = moduscape.load(rows)
    assert dataset.thinning is None and dataset.edge_count == len(rows)


def test_a_part_of_the_network_keeps_its_q():
    dataset = moduscape.load(table())
    whole = moduscape.cluster(dataset).clusters().set_index("size")["q"]
    features = pd.DataFrame({"node": ["A", "P000"], "x": [1, 2]})
    for other in (
        moduscape.load(dataset, without=list(NAMES[:40])),
        moduscape.load(dataset, around="P050", size=25),
        moduscape.load(dataset, features=features),
    ):
        clusters = moduscape.cluster(other, "complexes").clusters().set_index("size")["q"]
        assert math.log(clusters[25]) == pytest.approx(math.log(whole[25]), abs=2)


def test_stability_finds_the_groups_again_and_reruns_keep_the_q():
    result = moduscape.cluster(table(), "mcl")
    clusters = result.with_stability().with_reruns().clusters()
    assert clusters["q"].equals(result.clusters()["q"])
    # The last is a group that noise made.
    assert clusters["stability"].round().tolist() == [1] * len(SIZES) + [0]


@pytest.mark.parametrize(
    ("kind", "noise"), [("banded", "independent weights"), ("absolute r", "unrelated profiles")]
)
def test_a_saved_run_says_what_was_done(kind, noise, tmp_path):
    result = moduscape.cluster(table(kind))
    result.save(tmp_path / "run.moduscape")
    opened = moduscape.open_run(tmp_path / "run.moduscape")
    text = opened.methods_paragraph()
    assert "100% of all pairs had a weight" in text and noise in text and "rewir" not in text
    assert opened.run.dataset.key == result.run.dataset.key


def test_a_run_with_a_short_ladder_is_refused(tmp_path):
    dataset = moduscape.load(table("absolute r"))
    result, thinning = moduscape.cluster(dataset), dataset.thinning
    noise = replace(thinning.noise, ladder=thinning.noise.ladder[:, :2])
    edited = replace(dataset, thinning=replace(thinning, noise=noise))
    run = replace(result.run, request=replace(result.run.request, dataset=edited))
    replace(result, run=run).save(tmp_path / "run.moduscape")
    with pytest.raises(InputError, match="Noise"):
        moduscape.open_run(tmp_path / "run.moduscape")


def test_convert_keeps_every_edge_unless_asked(tmp_path):
    from moduscape.cli import main

    rows, file, out = table(), tmp_path / "pairs.tsv", tmp_path / "out.tsv"
    rows.to_csv(file, sep="\t", index=False)
    kept = moduscape.load(rows).edge_count
    for options, count in (([], len(rows)), (["--no-all-edges"], kept)):
        main(["convert", str(file), "-o", str(out), *options])
        assert len(pd.read_csv(out, sep="\t")) == count
