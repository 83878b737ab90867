"""HDHPA, stage by stage."""

import numpy as np

from moduscape.core.arrays import columns_in_row
from moduscape.core.context import Context
from moduscape.core.details import DensityOrder
from moduscape.methods.hdhpa.apriori import mine
from moduscape.methods.hdhpa.conformance import inside_and_touching, plan_merges
from moduscape.methods.hdhpa.dsp import dense_parts
from moduscape.methods.hdhpa.hyperedges import WEIGHT_UNIT, weigh_itemsets
from moduscape.methods.hdhpa.pipeline import transactions_stage
from moduscape.methods.hdhpa.settings import HdhpaSettings
from moduscape.methods.hdhpa.thresholds import apply_thresholds
from moduscape.studies.lessons.pictures import BLUE, GREEN, ORANGE, SLATE, bar, bars, grid
from moduscape.studies.lessons.slides import Worked
from moduscape.studies.lessons.toy import NAMES, drawing, names_of, nodes_of, toy

# The default Aggregation threshold would remove nobody from so small a network.
_SETTINGS = HdhpaSettings(support=3, lift=0, conformance=0.1, aggregation=0.5)
# The last serves for -1, which stands for no part and no cluster.
_PART_COLOURS = np.array([BLUE, ORANGE, GREEN, SLATE])
_CLUSTER_COLOURS = np.array([BLUE, GREEN, SLATE])


def work_out(context: Context) -> Worked:
    s = _SETTINGS
    transactions = transactions_stage(toy(), s, context).value
    mined = mine(context, transactions, s.support, s.largest_itemset)
    hypergraph = weigh_itemsets(context, mined, len(NAMES), s.confidence, s.lift)
    parts = dense_parts(context, hypergraph)
    merges = plan_merges(context, hypergraph, parts)
    merged = apply_thresholds(hypergraph, parts, merges, s.conformance, 0)
    trimmed = apply_thresholds(hypergraph, parts, merges, s.conformance, s.aggregation)
    order = trimmed.detail(DensityOrder)
    assert order

    # A support of 1 also counts the itemsets that Apriori drops.
    support = {
        names_of(items): int(count)
        for level in mine(context, transactions, 1, s.largest_itemset).by_size
        for items, count in zip(level.items, level.support, strict=True)
    }
    weights = hypergraph.weights * WEIGHT_UNIT
    weight = dict(zip(map(names_of, hypergraph.members), weights.tolist(), strict=True))
    inside, touching = inside_and_touching(hypergraph.groups_touched(parts.part), weights)
    groups = [np.flatnonzero(parts.part == part) for part in range(len(parts.density))]
    numbers = {
        "settings": s.model_dump(),
        "transactions": {n: names_of(columns_in_row(transactions, i)) for i, n in enumerate(NAMES)},
        "support": support,
        "frequent": [list(map(names_of, level.items)) for level in mined.by_size],
        "counted": [level.counted for level in mined.by_size],
        "weight": weight,
        "parts": list(map(names_of, groups)),
        "density": parts.density.tolist(),
        "inside": inside.tolist(),
        "touching": touching.tolist(),
        "conformance": merges.conformance.tolist(),
        "aggregation": dict(zip(NAMES, order.aggregation.tolist(), strict=True)),
        "clusters": [names_of(trimmed.members(c)) for c in range(trimmed.count)],
    }

    [e] = nodes_of("E")
    singles = np.array([support[name] for name in NAMES])
    pairs = np.array([[support.get(row + column, 0) for column in NAMES] for row in NAMES])
    pairs *= np.outer(singles >= s.support, singles >= s.support)
    triples = mined.by_size[2].items
    holders = columns_in_row(transactions, e)
    return Worked.of(
        numbers,
        transaction=drawing(
            [
                ORANGE if node == e else BLUE if node in holders else SLATE
                for node in range(len(NAMES))
            ],
            rings=[(holders, ORANGE)],
        ),
        singles=bars(
            [bar(NAMES, singles, np.where(singles >= s.support, BLUE, SLATE), digits=0)],
            "Node",
            "Support",
            (f"σ = {s.support}", s.support),
        ),
        pairs=grid(NAMES, 1.0 * (pairs >= s.support), np.where(pairs, pairs.astype(str), "")),
        triples=drawing(
            np.where(parts.part >= 0, BLUE, SLATE),
            rings=[(nodes, ORANGE if e in nodes else BLUE) for nodes in triples],
        ),
        weights=bars(
            [bar(list(weight), weights, [ORANGE if n == "CDE" else BLUE for n in weight])],
            "Hyperedge",
            "Weight",
        )
        .update_traces(texttemplate=None)
        .update_xaxes(tickangle=-90, dtick=1, tickfont_size=16),
        parts=drawing(
            _PART_COLOURS[parts.part],
            [f"{parts.density[part]:.2f}" if part >= 0 else "tail" for part in parts.part],
            list(zip(groups, _PART_COLOURS, strict=False)),
        ),
        merged=drawing(
            _PART_COLOURS[parts.part],
            [f"{merges.conformance[part]:.2f}" if part >= 0 else "" for part in parts.part],
            [(merged.members(c), _CLUSTER_COLOURS[c]) for c in range(merged.count)],
        ),
        trimmed=drawing(
            _CLUSTER_COLOURS[trimmed.labels],
            [f"{value:.2f}" if value else "" for value in order.aggregation],
            [(trimmed.members(c), _CLUSTER_COLOURS[c]) for c in range(trimmed.count)],
        ),
    )
