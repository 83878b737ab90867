from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import moduscape
from moduscape.analysis.knowledge import Knowledge
from moduscape.core.errors import InputError
from moduscape.data.known.annotations import bundled_annotations
from moduscape.data.proteins.go_features import with_go_features
from moduscape.methods.registry import find_method
from tests.builders import clique, network, planted

PROTEASOME = [f"PSMA{number}" for number in range(1, 8)]
MCM = [f"MCM{number}" for number in range(2, 8)]
PROTEINS = network([*clique(PROTEASOME), *clique(MCM), ("MCM2", "no such gene")])


def test_each_shared_term_is_a_column():
    annotations = bundled_annotations("human")
    genes = annotations.genes.positions([*PROTEASOME, *MCM])
    of_go = annotations.matrix[np.flatnonzero([term[:3] == "GO:" for term in annotations.ids])]
    holders = (np.array([*PROTEASOME, *MCM])[row > 0] for row in of_go[:, genes].toarray())
    expected = sorted(sorted(names) for names in holders if len(names) > 1)
    columns = with_go_features(PROTEINS).features.toarray().T
    assert sorted(sorted(np.array(PROTEINS.nodes)[column == 1]) for column in columns) == expected


def test_the_network_still_holds_complexes_and_enrichment_is_circular():
    dataset = moduscape.load(PROTEINS, go_features=True)
    assert find_method("auto", dataset.blind).name == "complexes"
    assert "GO terms" in Knowledge(dataset).circularity
    assert not Knowledge(PROTEINS).circularity
    assert moduscape.cluster(dataset, "leiden").findings.greys_by_q
    own = replace(PROTEINS, features=dataset.features)
    assert dataset.key == dataset.blind.key != own.key


def test_a_table_replaces_them():
    table = pd.DataFrame({"name": MCM, "level": np.arange(6.0)})
    assert moduscape.load(with_go_features(PROTEINS), features=table).has_own_features


def test_what_cannot_have_them_is_told_why():
    with pytest.raises(InputError, match="human, yeast"):
        with_go_features(planted())
    with pytest.raises(InputError, match="has none yet"):
        with_go_features(replace(PROTEINS, features=np.ones((PROTEINS.size, 1), np.float32)))
