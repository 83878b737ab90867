from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import moduscape
from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.scores.complex_scores import Reference, new_members
from moduscape.core.arrays import incidence
from moduscape.core.clustering import Clustering
from moduscape.data.examples import load_example
from moduscape.data.known.annotations import go_complexes

HITS = Path(__file__).parents[2] / "assets" / "examples" / "hits.csv"
SETS = st.sets(st.integers(0, 9), min_size=1)


@given(SETS, st.lists(SETS, min_size=1, max_size=4))
def test_a_new_member_shares_no_complex_with_another(cluster, complexes):
    reference = Reference("Known", ("",) * len(complexes), incidence(complexes, 10))
    members = sorted(cluster)
    known = [any(m in each and each & cluster != {m} for each in complexes) for m in members]
    assert (~new_members(np.array(members), reference)).tolist() == known


@pytest.mark.parametrize(
    ("complex_name", "known"),
    [
        ("cytosolic large ribosomal subunit", ["RPS8", "RPSA"]),
        ("cytosolic large ribosomal subunit", ["RPS8"]),
        ("proteasome regulatory particle, base subcomplex", ["PSMA1"]),
        ("mitochondrial small ribosomal subunit", ["MRPS23", "PTCD3"]),
    ],
)
def test_relatives_of_a_complex_are_not_new_and_a_stranger_is(complex_name, known):
    dataset = load_example("human")
    names = [*go_complexes("human")[complex_name], *known, "CCDC74B"]
    members = [dataset.positions[name] for name in names if name in dataset.positions]
    findings = Findings(dataset, Clustering(incidence([members], dataset.size)), Knowledge(dataset))
    table = findings.members(0)
    assert table["symbol"][table["new"]].tolist() == ["CCDC74B"]


def test_the_example_list_has_a_whole_proteasome_with_no_new_subunit():
    findings = moduscape.cluster(moduscape.load("human", proteins=HITS)).findings
    clusters = findings.clustering.clusters_of(findings.dataset.positions["PSMA1"])
    assert findings.cluster_table["known_complex"][clusters[0]] == "proteasome complex"
    for members in map(findings.members, clusters):
        assert not members["new"][members["symbol"].str.startswith("PSM")].any()
