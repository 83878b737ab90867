from dataclasses import replace

import numpy as np
import pytest

from moduscape.analysis.fates import FATES, hit_fates
from moduscape.core.arrays import incidence
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.errors import InputError
from moduscape.data.datasets import subnetwork
from moduscape.data.proteins.coverage import coverage
from moduscape.data.proteins.hit_tables import parse_protein_list
from moduscape.data.proteins.networks import network_from_list
from tests.builders import network

BASE = network([("TP53", "MDM2"), ("MDM2", "MDM4"), ("EGFR", "GRB2")])
TEXT = "TP53 1\nMDM2 2\nMDM4 3\nEGFR 4\np97 5\nQQQQQ 6\nP04637 7\nMDM2 8"


@pytest.fixture
def dataset():
    return network_from_list(Context(), parse_protein_list(TEXT), BASE)


def test_every_name_has_a_row(dataset):
    assert dataset.nodes == ("EGFR", "MDM2", "MDM4", "TP53")
    fates = hit_fates(dataset, Clustering(incidence([[1, 3], [1]], 4)))
    assert fates[["name", "node", "fate", "clusters", "Value"]].to_numpy().tolist() == [
        ["TP53", "TP53", "in cluster", "1", 1],
        ["MDM2", "MDM2", "in cluster", "1, 2", 2],
        ["MDM4", "MDM4", "unclustered", "", 3],
        ["EGFR", "EGFR", "unconnected", "", 4],
        ["p97", "", "ambiguous", "", 5],
        ["QQQQQ", "", "unknown", "", 6],
        ["P04637", "TP53", "in cluster", "1", 7],
        ["MDM2", "MDM2", "in cluster", "1, 2", 8],
    ]
    assert fates["remark"].tolist()[-2:] == ["same protein as TP53", "listed again"]


def test_before_clustering_fates_agree_with_the_coverage(dataset):
    fates = hit_fates(dataset)["fate"]
    assert set(fates) <= set(FATES)
    assert (fates == "connected").sum() == coverage(dataset).connected == 5


def test_a_hit_that_a_filter_removed_keeps_its_row_and_value(dataset):
    fates = hit_fates(subnetwork(dataset, [0, 2, 3]))
    assert fates.loc[1].tolist() == ["MDM2", "MDM2", "unconnected", "", "removed by a filter", 2]
    assert fates.loc[0, "fate"] == "unconnected"


def test_values_attached_later_follow_the_node_and_overwrite_no_column(dataset):
    fates = hit_fates(replace(dataset, values={"fate": np.array([10.0, 20, 30, 40])}))
    np.testing.assert_array_equal(fates["fate (value)"], [40, 20, 30, 10, np.nan, np.nan, 40, 20])
    assert fates.loc[0, "fate"] == "connected"


def test_a_dataset_without_a_list_has_no_fates():
    with pytest.raises(InputError, match="not built from a list"):
        hit_fates(BASE)
