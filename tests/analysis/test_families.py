import io

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from moduscape.analysis.families import tree_rows
from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.core.arrays import incidence
from moduscape.core.clustering import Clustering
from moduscape.core.evidence import Significance
from moduscape.data.readers.cluster_tables import read_clusters
from tests.builders import clique, network

DATASET = network(clique("abcdefgh"))
RANGES = st.builds(lambda a, b: set(range(min(a, b), max(a, b) + 1)), *[st.integers(0, 7)] * 2)
GROUPS = st.lists(RANGES, min_size=1, max_size=12)


def findings_of(groups, q):
    significance = Significance(np.array(q), "reruns", 20)
    return Findings(DATASET, Clustering(incidence(groups, 8)), Knowledge(DATASET), significance)


def test_tables_end_with_the_parent_and_still_read_as_clusters():
    findings = findings_of([range(5), range(3), range(2), [5, 6]], [0.5, 0.01, 0.01, 0.01])
    assert findings.clustering.in_words == "2 top-level clusters and 2 nested ones"
    assert findings.cluster_table["parent"].tolist() == [pd.NA, 1, 2, pd.NA]
    table = findings.membership_table
    assert list(table) == ["node", "cluster", "q", "parent"]
    assert table["parent"].fillna(0).tolist() == [0] * 5 + [1] * 3 + [2] * 2 + [0] * 3
    back = read_clusters(pd.read_csv(io.StringIO(table.to_csv(index=False))))
    assert back.membership.sum(axis=1).tolist() == [5, 3, 2, 2]


@given(GROUPS, st.data())
def test_a_closed_tree_shows_every_significant_cluster_that_no_other_holds(groups, data):
    is_sure = [data.draw(st.booleans()) for _ in groups]
    findings = findings_of(groups, np.where(is_sure, 0.01, 0.5))
    sure = [group for group, each in zip(groups, is_sure, strict=True) if each]
    expected = [c for c, g in enumerate(groups) if is_sure[c] and not any(g < h for h in sure)]
    assert np.flatnonzero(findings.top_level).tolist() == expected
    rows = tree_rows(findings.shown_under, findings.ranking, ())
    assert {row.cluster for row in rows} >= set(expected)
    assert sum(1 + row.inside for row in rows) == len(groups)


@given(GROUPS)
def test_an_open_tree_has_each_cluster_once_below_its_parent(groups):
    parents, clusters = Clustering(incidence(groups, 8)).parents, np.arange(len(groups))
    rows, path = tree_rows(parents, clusters[::-1], set(clusters)), [-1]
    assert sorted(row.cluster for row in rows) == clusters.tolist()
    for row in rows:
        path[row.depth + 1 :] = [row.cluster]
        assert path[-2] == parents[row.cluster]


def test_a_family_ranks_as_its_best_cluster():
    rows = tree_rows(np.array([-1, -1, 1, 1]), np.array([3, 0, 1, 2]), {1})
    assert rows == [(1, 0, 2), (3, 1, 0), (2, 1, 0), (0, 0, 0)]
