from dataclasses import replace

import numpy as np
import pytest

from moduscape.analysis.experiment.findings import COLUMNS, ExperimentFindings
from moduscape.analysis.experiment.grid import grid_of
from moduscape.core.errors import SettingsError
from moduscape.core.experiment import Experiment
from moduscape.plots.findings import finding_dots
from tests.experiment_builders import listed, modules_of, proteins, ranked

# Cluster 1 holds 2 and 3; cluster 4 stands apart.
NESTED = modules_of([range(12), range(5), range(5, 9), range(20, 23)], 300)


def rows(table, *columns):
    return table[list(columns)].to_numpy().tolist()


def moved(*changes):
    ratios = np.random.default_rng(0).normal(0, 0.3, 300)
    for nodes, change in changes:
        ratios[list(nodes)] = change
    return ratios


def test_every_testable_module_counts_towards_q():
    modules = modules_of([range(3), range(3, 6), range(6, 9)], 10)
    table = listed(modules, {"list": range(3)}).table
    assert list(table) == COLUMNS
    assert rows(table, "cluster", "direction", "hits", "size", "genes") == [
        [1, "", 3, 3, "0, 1, 2"]
    ]
    assert rows(table, "p", "q")[0] == pytest.approx([1 / 120, 0.025])
    two = listed(modules, {"a": range(3), "b": []}).table
    assert two["q"].tolist() == pytest.approx([0.05])


def test_size_counts_only_the_background():
    result = listed(NESTED, {"list": [0, 1, 2, 299]}, measured=[0, 1, 2, *range(4, 100)])
    assert rows(result.table, "cluster", "hits", "size") == [[2, 3, 4]]
    assert result.fates["fate"].tolist() == ["in finding"] * 3 + ["outside background"]
    assert len(result.knowledge.background) == 99
    assert result.members(1, 0)["state"].tolist() == ["hit"] * 3 + ["measured", "unmeasured"]


def test_a_family_folds_under_its_best():
    result = listed(NESTED, {"list": range(12)})
    assert result.table["cluster"].tolist() == [1]
    assert rows(result.folded, "cluster", "folded_under") == [[2, 1], [3, 1]]


def test_parts_that_beat_the_whole_both_stay():
    modules = modules_of([range(60), range(4), range(4, 8)], 300)
    result = listed(modules, {"list": range(8)})
    assert sorted(result.table["cluster"]) == [2, 3]
    assert result.folded["cluster"].tolist() == [1]


def test_a_bait_makes_no_finding_of_its_own():
    result = listed(NESTED, {"20": [20, 21], "GFP-0_wt": [0, 1, 2]}, design="baits")
    assert rows(result.table, "comparison", "hits", "size") == [["GFP-0_wt", 2, 4]]
    assert result.fates["fate"].tolist()[:2] == ["bait", "module not significant"]
    assert result.headline == "1 of 2 baits points to 1 module"


def test_several_names_of_a_protein_count_once():
    names = proteins([20, 20, 20, ""])
    experiment = Experiment("list", "overlap", ("list",), names, np.ones((1, 4), bool))
    assert ExperimentFindings(experiment, NESTED).table.empty
    ratios = moved((range(20, 23), 4))
    nodes = [*range(300), 20, 20, 7]
    assert ranked(NESTED, ratios[nodes], nodes=nodes).table.equals(ranked(NESTED, ratios).table)


def test_ranks_tell_the_direction_and_the_members_that_follow_it():
    ratios = moved((range(5), [-4, -6, -5, -7, np.nan]), (range(20, 23), [5, 6, 4]))
    table = ranked(NESTED, ratios).table
    assert rows(table, "cluster", "direction", "size", "genes") == [
        [2, "down", 4, "3, 1, 2, 0"],
        [4, "up", 3, "21, 20, 22"],
    ]


def test_counted_hits_that_rose_and_fell_are_tested_apart():
    result = ranked(NESTED, moved((range(5), [5, 5, 5, 5, -5]), (range(20, 23), -5)))
    counted = replace(result, experiment=replace(result.experiment, test="overlap"))
    assert rows(counted.table, "cluster", "direction", "hits") == [[2, "up", 4], [4, "down", 3]]
    assert counted.tests.count == 8
    assert counted.fates["fate"][4] == "against its module"


def test_every_hit_has_a_fate_and_its_partners():
    names = proteins([20, 21, 22, 10, 11, 100, "ELSE", ""])
    experiment = Experiment("list", "overlap", ("list",), names, np.ones((1, 8), bool))
    fates = ExperimentFindings(experiment, NESTED, max_q=0.001).fates
    assert rows(fates, "fate", "partners", "best_partners")[2:] == [
        ["in finding", 2, "20, 21"],
        ["module not significant", 1, "11"],
        ["module not significant", 1, "10"],
        ["in no module", 0, ""],
        ["not in network", 0, ""],
        ["unknown", 0, ""],
    ]
    assert fates["cluster"].fillna(0).tolist() == [4] * 3 + [0] * 5


def test_two_comparisons_share_and_oppose():
    first = moved((range(5), 5), (range(20, 23), -5))
    second = moved((range(5), 5), (range(20, 23), 5), (range(5, 9), -5))
    result = ranked(NESTED, [first, second])
    table = result.versus(0, 1)
    assert rows(table, "cluster", "relation") == [
        [2, "shared"],
        [4, "opposite"],
        [3, "second only"],
    ]
    assert result.values(3, "log2_ratio").to_numpy().tolist() == [[-5, 5]] * 3


@pytest.mark.parametrize(
    ("hits", "words"),
    [
        ([], "No protein passes"),
        ([0], "It takes 2 hits"),
        ([0, 20, 50], "scattered"),
        ([0, 1, *range(50, 99)], "closest"),
    ],
)
def test_no_finding_is_explained(hits, words):
    result = listed(NESTED, {"list": hits})
    assert list(result.table) == COLUMNS
    assert words in result.explanation
    assert result.headline == "The list points to no module"
    assert len(result.fates) == len(hits)
    assert result.versus(0, 0).empty
    assert not finding_dots(grid_of(result)).layout.yaxis.ticktext


def test_a_wrong_largest_q_is_refused():
    with pytest.raises(SettingsError, match="cannot be 5"):
        listed(NESTED, {"list": []}, max_q=5)


def test_a_dot_knows_its_module_and_comparison():
    result = listed(NESTED, {"none": [], "<b>": range(20, 23)}, design="baits")
    figure = finding_dots(grid_of(result))
    assert list(figure.data[0].customdata) == [[3, 1]]
    assert figure.layout.xaxis.ticktext == ("none", "&lt;b&gt;")
