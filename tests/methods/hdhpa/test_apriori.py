import itertools
import math
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moduscape.core.arrays import incidence
from moduscape.core.context import Context
from moduscape.core.errors import Cancelled, LimitError, NeedsWorker
from moduscape.methods.hdhpa import apriori
from moduscape.methods.hdhpa.apriori import has_larger_itemsets, mine
from moduscape.methods.hdhpa.hyperedges import WEIGHT_UNIT, weigh_itemsets

ITEMS = 9
baskets = st.lists(st.sets(st.integers(0, ITEMS - 1)), min_size=1, max_size=14)


def brute_force(sets, support, largest):
    counts = Counter(
        itemset
        for members in sets
        for size in range(1, largest + 1)
        for itemset in itertools.combinations(sorted(members), size)
    )
    return {itemset: count for itemset, count in counts.items() if count >= support}


def listed(mined):
    return [
        (tuple(items), support)
        for itemsets in mined.by_size
        for items, support in zip(itemsets.items.tolist(), itemsets.support.tolist(), strict=True)
    ]


def random_sets(count, size, items):
    random = np.random.default_rng(0)
    return [random.choice(items, size, replace=False).tolist() for _ in range(count)]


@given(baskets, st.integers(1, 4), st.integers(2, 6))
def test_itemsets_and_supports_equal_brute_force(sets, support, largest):
    transactions = incidence(sets, ITEMS)
    mined = mine(Context(), transactions, support, largest)
    expected = brute_force(sets, support, largest)
    assert listed(mined) == sorted(expected.items(), key=lambda pair: (len(pair[0]), pair[0]))
    larger_exist = brute_force(sets, support, largest + 1) != expected
    assert has_larger_itemsets(transactions, mined, support) == larger_exist


def test_many_batches_and_long_lists_of_extensions_equal_brute_force(monkeypatch):
    monkeypatch.setattr(apriori, "_STEPS_A_BATCH", 500)
    sets = random_sets(150, 15, 130)
    mined = mine(Context(), incidence(sets, 130), 2, 4)
    assert dict(listed(mined)) == brute_force(sets, 2, 4)
    for smaller, itemsets in itertools.pairwise(mined.by_size):
        for slot, rows in enumerate(itemsets.subsets.T):
            assert (smaller.items[rows] == np.delete(itemsets.items, slot, axis=1)).all()


@given(baskets, st.sampled_from(["0", "0.5", "0.7", "1"]), st.sampled_from(["0", "1", "1.2"]))
def test_weights_are_the_mean_confidence_of_the_rules_that_pass(sets, confidence, lift):
    support, expected = brute_force(sets, 2, 4), {}
    for itemset in (itemset for itemset in support if len(itemset) > 1):
        passing = []
        for item in itemset:
            share = Fraction(support[itemset], support[tuple(i for i in itemset if i != item)])
            chance = Fraction(support[item,], len(sets))
            if share >= Fraction(confidence) and share / chance >= Fraction(lift):
                passing.append(share)
        if passing:
            expected[itemset] = float(sum(passing) / len(passing))

    mined = mine(Context(), incidence(sets, ITEMS), 2, 4)
    hypergraph = weigh_itemsets(Context(), mined, ITEMS, float(confidence), float(lift))
    edges = [tuple(row[row >= 0].tolist()) for row in hypergraph.members]
    weights = dict(zip(edges, hypergraph.weights * WEIGHT_UNIT, strict=True))
    assert weights == pytest.approx(expected, abs=WEIGHT_UNIT)


@given(baskets, st.sampled_from(["0.5", "0.6", "1"]))
def test_closeness_keeps_itemsets_whose_cosine_is_near_each_members_best(sets, closeness):
    support = brute_force(sets, 2, 3)

    def cosine(itemset):
        """To the sixth power, which is exact."""
        own = math.prod(support[item,] for item in itemset)
        return Fraction(support[itemset] ** 6, own ** (6 // len(itemset)))

    pairs = [itemset for itemset in support if len(itemset) == 2]
    expected = {
        itemset
        for itemset in support
        if len(itemset) > 1
        and all(
            cosine(itemset) >= Fraction(closeness) ** 6 * cosine(pair)
            for pair in pairs
            if set(pair) & set(itemset)
        )
    }
    mined = mine(Context(), incidence(sets, ITEMS), 2, 3)
    hypergraph = weigh_itemsets(Context(), mined, ITEMS, 0, 0, float(closeness))
    assert {tuple(row[row >= 0].tolist()) for row in hypergraph.members} == expected


def test_a_pair_exactly_on_the_thresholds_is_kept():
    transactions = incidence([[0, 1]] * 7 + [[0]] * 43, 2)
    mined = mine(Context(), transactions, 7, 2)
    assert ((0, 1), 7) in listed(mined)
    [weight] = weigh_itemsets(Context(), mined, 2, 0.14, 1).weights
    assert weight * WEIGHT_UNIT == pytest.approx((0.14 + 1) / 2, abs=WEIGHT_UNIT)
    assert ((0, 1), 7) not in listed(mine(Context(), transactions, 8, 2))


@pytest.mark.parametrize("limit", ["MAX_ITEMSETS", "MAX_PLACES", "MAX_STEPS"])
def test_a_refusal_names_the_lowest_support_that_works(monkeypatch, limit):
    monkeypatch.setattr(apriori, limit, 3000)
    transactions = incidence(random_sets(100, 15, 50), 50)
    with pytest.raises(LimitError, match="would work") as refusal:
        mine(Context(), transactions, 1, 3)
    workable = int(re.search(r"support (\d+) would work", str(refusal.value))[1])
    assert mine(Context(), transactions, workable, 3).transaction_count == 100
    with pytest.raises(LimitError):
        mine(Context(), transactions, workable - 1, 3)


def test_huge_transactions_are_refused_and_never_mined_while_a_page_waits():
    transactions = incidence([range(200_000)] * 2, 200_000)
    with pytest.raises(LimitError, match="support 3 would work"):
        mine(Context(), transactions, 2, 3)
    with pytest.raises(NeedsWorker):
        mine(Context(live=True), transactions, 2, 3)


def test_mining_can_be_cancelled():
    with pytest.raises(Cancelled):
        mine(Context(is_cancelled=lambda: True), incidence([[0, 1]], 2), 1, 2)
