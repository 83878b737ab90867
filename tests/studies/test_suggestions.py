from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine

from moduscape.analysis.knowledge import Knowledge
from moduscape.core.dataset import Dataset
from moduscape.data.examples import load_example
from moduscape.runs.run import Request
from moduscape.studies.batch import Batch, varied_columns
from moduscape.studies.suggestions import is_at_the_defaults, settings_to_search, suggested_entry
from moduscape.studies.sweeps import sweep_entries
from tests.builders import planted, purifications
from tests.studies.test_batch import ByHand


def points(load):
    rows, classes = load(return_X_y=True)
    nodes, labels = tuple(map(str, range(len(rows)))), tuple(map(str, classes))
    return Dataset("test", "points", nodes, features=rows.astype(np.float32), labels=labels)


def searched(dataset, **settings):
    base = Request.of(dataset, "hdhpa", settings)
    batch = Batch("owner", sweep_entries(base, Knowledge(dataset), settings_to_search(base), 1))
    batch.start(executor := ByHand())
    executor.finish()
    assert not batch.problems
    return batch.table(), batch.entries


def gain_over_the_defaults(dataset, **settings):
    table, entries = searched(dataset, **settings)
    [default] = [number for number, entry in enumerate(entries) if is_at_the_defaults(entry)]
    assert varied_columns(table) == ["support", "conformance"]
    return table["ARI"][suggested_entry(table, entries)] - table["ARI"][default]


@pytest.mark.parametrize(
    "make",
    [
        lambda: load_example("mnist"),
        lambda: points(load_iris),
        lambda: points(load_wine),
        purifications,
        lambda: planted(12, 8, 0.7, 0.02),
    ],
    ids=["mnist", "iris", "wine", "sets", "network"],
)
def test_a_suggestion_is_no_worse_than_the_defaults_wherever_the_sliders_stand(make):
    assert gain_over_the_defaults(make(), support=12, conformance=0.02) >= 0


def test_a_suggestion_beats_defaults_that_cut_large_groups_apart():
    assert gain_over_the_defaults(planted(6, 30, 0.3, 0.02, seed=1)) > 0.05


def test_labels_play_no_part():
    dataset = planted(6, 30, 0.3, 0.02, seed=1)
    shuffled = replace(
        dataset, labels=tuple(np.random.default_rng(0).permutation(dataset.labels).tolist())
    )
    assert suggested_entry(*searched(dataset)) == suggested_entry(*searched(shuffled))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"modularity": [0.5, 0.7, 0.5, 0.7], "significant": [9, 9, 9, 9]}, 1),
        ({"modularity": [0.5, 0.7, 0.5, 0.7], "significant": [9, 8, 9, 9]}, 0),
        ({"modularity": [0.5, 0.52, 0.5, 0.52]}, 0),
        ({"modularity": [0.5, 0.9, 0.5, 0.4]}, 0),
        ({"silhouette": [None, 0.2, None, 0.2], "significant": [0, 0, 0, 0]}, 1),
        ({"silhouette": [0.2, None, 0.2, None], "modularity": [0.1, 0.9, 0.1, 0.9]}, 0),
        ({"modularity": [None, 0.1, None, 0.1], "problem": ["Too many", None] * 2}, 1),
        ({"modularity": [None] * 4}, 0),
    ],
    ids=["better", "mixed", "slight", "lucky", "from nothing", "one cluster", "failed", "no score"],
)
def test_the_defaults_give_way_only_to_a_clear_gain_with_no_loss(columns, expected):
    dataset = planted()
    entries = sweep_entries(
        Request.of(dataset, "hdhpa"), Knowledge(dataset), {"support": [3, 4]}, 2
    )
    table = pd.DataFrame({"support": [3, 4, 3, 4], "seed": [0, 0, 1, 1], **columns})
    assert suggested_entry(table, entries) == expected
