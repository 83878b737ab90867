import itertools
import math
from fractions import Fraction
from statistics import NormalDist, fmean, pvariance

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from moduscape.analysis.experiment.folding import representatives
from moduscape.analysis.experiment.statistics import CORRELATION
from tests.experiment_builders import listed, modules_of, ranked

SIZE = 3000
_STARTS = np.cumsum([0, *np.random.default_rng(0).geometric(0.25, 250) + 2])
DISJOINT = [range(start, stop) for start, stop in itertools.pairwise(_STARTS)]
# Some also lie inside a larger one, and some straddle two.
LARGER = [range(_STARTS[n], _STARTS[n + 2]) for n in range(0, 100, 2)]
STRADDLING = [range(start - 2, start + 2) for start in _STARTS[150:200]]
MODULES = modules_of([*DISJOINT, *LARGER, *STRADDLING], SIZE)
subsets = st.sets(st.integers(0, 24), min_size=2)


def t_tests(random, shifts=0):
    before, after = random.normal(size=(2, 3, SIZE))
    after += shifts
    noise = np.exp(random.normal(0, 0.4, SIZE))
    return (after - before).mean(axis=0) * noise, stats.ttest_ind(after, before).pvalue


def has_finding(result):
    return result.tests.log_q.min(initial=0) <= math.log(0.05)


@given(st.lists(subsets, min_size=1, max_size=5), subsets, subsets)
def test_overlap_equals_exact_fractions(groups, hits, others):
    modules, measured = modules_of(groups, 25), hits | others
    tests = listed(modules, {"list": hits}, measured).tests
    expected = {}
    for module in range(len(groups)):
        members = set(modules.clustering.members(module).tolist()) & measured
        size, total, drawn = len(members), len(measured), len(hits)
        if 2 <= size < total:
            tail = range(len(members & hits), min(size, drawn) + 1)
            ways = sum(math.comb(size, k) * math.comb(total - size, drawn - k) for k in tail)
            expected[module] = Fraction(ways, math.comb(total, drawn)) if tail[0] > 1 else 1
    p = [float(each) for each in expected.values()]
    q = dict(zip(expected, stats.false_discovery_control(p), strict=True))
    assert tests.count == len(expected)
    assert {m for m in expected if expected[m] < 1} <= set(tests.modules)
    assert np.exp(tests.log_p) == pytest.approx([expected[m] for m in tests.modules], rel=1e-10)
    assert np.exp(tests.log_q) == pytest.approx([q[m] for m in tests.modules], rel=1e-10)


def test_a_p_value_too_small_for_a_float_keeps_its_logarithm():
    result = listed(modules_of([range(200)], 20_000), {"list": range(200)})
    exact = math.log10(math.comb(20_000, 200))
    assert result.significant["neg_log10_q"].tolist() == pytest.approx([exact])


@given(st.permutations(range(1, 11)), st.integers(3, 6))
def test_ranks_use_the_variance_of_every_possible_draw(ranks, size):
    scores = [NormalDist().inv_cdf((rank - 0.5) / 10) for rank in ranks]
    sums = [sum(draw) for draw in itertools.combinations(scores, size)]
    variance = pvariance(sums) * (1 + (size - 1) * CORRELATION)
    z = (sum(scores[:size]) - fmean(sums)) / math.sqrt(variance)
    tests = ranked(modules_of([range(size)], 10), np.array(ranks) - 4.5).tests
    assert np.exp(tests.log_p) == pytest.approx([math.erfc(abs(z) / math.sqrt(2))], rel=1e-9)


@pytest.mark.parametrize("tied", [0, 100, 140, 148])
def test_the_tail_for_three_members_is_no_bolder_than_counting_every_draw(tied):
    ratios = np.linspace(-1, 1, 150)
    ratios[75 - tied // 2 : 75 + tied // 2] = 0
    scores = stats.norm.ppf((np.arange(150) + 0.5) / 150) * (ratios != 0)
    sums = np.abs(scores[list(itertools.combinations(range(150), 3))].sum(axis=1))
    groups = [range(start, start + 3) for start in range(5)]
    tests = ranked(modules_of(groups, 150), ratios).tests
    for module, log_p in zip(tests.modules, tests.log_p, strict=True):
        exact = np.mean(sums >= abs(scores[list(groups[module])].sum()) - 1e-9)
        assert math.exp(log_p) >= min(exact, 0.01)


@pytest.mark.parametrize("pool", [SIZE, 600])
@pytest.mark.parametrize("size", [5, 40, 400])
def test_random_lists_seldom_give_a_finding(size, pool):
    random = np.random.default_rng(0)
    lists = ({"list": random.choice(pool, size, replace=False)} for _ in range(60))
    assert fmean(has_finding(listed(MODULES, hits, range(pool))) for hits in lists) <= 0.05


@pytest.mark.parametrize("decimals", [9, 0])
def test_shuffled_tables_seldom_give_a_finding(decimals):
    random = np.random.default_rng(0)
    eventful = t_tests(random, np.where(random.random(SIZE) < 0.2, 4, 0))
    ratios, p = np.round(np.stack([eventful, t_tests(random)], axis=1), decimals)
    orders = (random.permutation(SIZE) for _ in range(200))
    assert fmean(has_finding(ranked(MODULES, ratios[:, o], p[:, o])) for o in orders) <= 0.05


def test_modules_shifted_by_two_deviations_are_found_and_few_others():
    random, recall, false = np.random.default_rng(0), [], []
    membership = MODULES.clustering.membership
    for _ in range(40):
        shifts, planted = np.zeros(SIZE), random.choice(len(DISJOINT), 10, replace=False)
        for module in planted:
            shifts[DISJOINT[module]] = random.choice([-2, 2])
        result = ranked(MODULES, *t_tests(random, shifts))
        passed = [set(MODULES.clustering.members(c - 1)) for c in result.significant["cluster"]]
        recall += [set(DISJOINT[module]) in passed for module in planted]
        false.append(np.mean(membership[result.found] @ np.abs(shifts) == 0))
    assert fmean(recall) >= 0.75
    assert fmean(false) <= 0.05


def test_a_quiet_contrast_costs_an_eventful_one_little():
    random = np.random.default_rng(0)
    eventful = t_tests(random, np.where(np.arange(SIZE) % 5 == 0, random.normal(0, 6, SIZE), 0))
    tests = ranked(MODULES, *np.stack([eventful, t_tests(random)], axis=1)).tests
    p = np.exp(tests.log_p)
    shares = np.array([np.mean(eventful[1] <= 0.01), 0.01])
    weights = (0.5 + shares / shares.sum())[tests.comparisons]
    expected = stats.false_discovery_control(np.minimum(p / weights, 1))
    assert np.exp(tests.log_q) == pytest.approx(np.maximum(expected, p), rel=0.02)


def test_modules_with_the_same_measured_members_are_one_test():
    modules = modules_of([range(6), range(4), range(10, 13)], 50)
    ratios = np.linspace(-1, 1, 50)
    ratios[4:6] = np.nan
    tests = ranked(modules, ratios).tests
    assert (tests.count, sorted(tests.modules)) == (2, [1, 2])


def test_ratios_alone_are_ranked_and_may_be_infinite():
    ratios = np.linspace(-1, 1, SIZE)[np.random.default_rng(0).permutation(SIZE)]
    ratios[DISJOINT[3]] = -np.inf
    result = ranked(MODULES, ratios, np.full(SIZE, np.nan))
    assert result.table["direction"].tolist() == ["down"]
    assert set(result.table["genes"][0].split(", ")) >= set(map(str, DISJOINT[3]))


@given(st.lists(st.tuples(st.booleans(), subsets), max_size=8))
def test_no_finding_that_stays_lies_inside_another(findings):
    chosen = representatives((group, list(hits)) for group, hits in findings)
    for row, better in enumerate(chosen):
        assert chosen[better] == better <= row
        assert findings[row][0] == findings[better][0]
        assert findings[row][1] & findings[better][1]
    kept = [findings[row] for row in set(chosen)]
    assert not any(a[0] == b[0] and a[1] <= b[1] for a, b in itertools.permutations(kept, 2))
