"""Experiments: how often chance gives a finding, how much is found, and the speed beside GSEApy."""

import itertools
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr

import moduscape
from benchmarks.common import options, print_table, timed
from moduscape.core.arrays import by_row, row_sizes
from moduscape.core.experiment import Experiment
from moduscape.core.hits import Hits

PROTEINS, PLANTED, SHIFT, REPLICATES = 3000, 10, 2, 3
# The SD of the log of a protein's noise: nineteen in twenty lie within a factor of about two.
NOISE_SPREAD = 0.4
# A tenth of GSEApy's default, which would take minutes.
PERMUTATIONS = 100


class Trials:
    """Simulated tables on the default human network's modules."""

    def __init__(self, count):
        self.count, self.random = count, np.random.default_rng(0)
        self.base = moduscape.hits(["TP53", "MDM2"], "human").findings
        self.nodes = np.array(self.base.modules.dataset.nodes, object)
        self.membership = self.base.modules.clustering.membership

    def drawn(self, size, pool=None):
        return self.random.choice(len(self.nodes) if pool is None else pool, size, replace=False)

    def members(self, modules, nodes):
        measured = self.membership[modules][:, nodes]
        return list(map(frozenset, by_row(measured, measured.indices.tolist())))

    def tested(self, experiment):
        return replace(self.base, experiment=experiment)

    def table(self, design, test, nodes, is_hit, *numbers):
        names = tuple(self.nodes[nodes])
        proteins = Hits(names, ("mapped",) * len(names), names, ("",) * len(names))
        comparisons = tuple(map(str, range(len(is_hit))))
        return Experiment(design, test, comparisons, proteins, is_hit, *numbers)

    def listed(self, size, pool=None, *, is_background=True):
        if pool is None or not is_background:
            return self.table("list", "overlap", self.drawn(size, pool), np.ones((1, size), bool))
        is_hit = self.random.permutation(len(pool))[None] < size
        return self.table("list", "overlap", pool, is_hit, np.ones_like(is_hit))

    def contrast(self, nodes, ratios, p):
        measured = np.ones((1, len(nodes)), bool)
        return self.table(
            "contrasts", "ranks", nodes, p[None] < 0.05, measured, ratios[None], p[None]
        )

    def shuffled(self, experiment, *, apart):
        """Each protein's numbers go to another: whole rows, or each comparison by itself."""
        shape = experiment.is_hit.shape
        order = np.argsort(self.random.random(shape if apart else (1, shape[1])), axis=1)
        arrays = {name: getattr(experiment, name) for name in ("is_hit", "measured", "ratios", "p")}
        moved = {n: np.take_along_axis(a, order, 1) for n, a in arrays.items() if a is not None}
        return replace(experiment, **moved)

    def by_module(self, nodes, share):
        """Standard normal values. A module's members have this share of variance in common."""
        common, modules = self.random.normal(size=len(nodes)), self.membership[:, nodes]
        for members in reversed(list(by_row(modules, modules.indices))):
            common[members] = self.random.normal()
        return share**0.5 * common + (1 - share) ** 0.5 * self.random.normal(size=len(nodes))

    def t_tests(self, nodes, shifts=0, noise_by_module=0):
        """Two groups of replicates. A shift is in units of the protein's own noise."""
        noise = np.exp(NOISE_SPREAD * self.by_module(nodes, noise_by_module))
        before, after = self.random.normal(size=(2, REPLICATES, len(nodes)))
        change = after.mean(axis=0) + shifts - before.mean(axis=0)
        error = np.sqrt((before.var(axis=0, ddof=1) + after.var(axis=0, ddof=1)) / REPLICATES)
        return self.contrast(
            nodes, change * noise, 2 * stdtr(2 * REPLICATES - 2, -abs(change / error))
        )

    def z_tests(self, nodes, shifts=0, correlation=0):
        """One ratio for each protein. A shift is in units of the SD of the ratios."""
        ratios = self.by_module(nodes, correlation) + shifts
        return self.contrast(nodes, ratios, 2 * ndtr(-abs(ratios)))

    def tied(self, nodes):
        """Nineteen in twenty have a ratio of 0 and p = 1, and the rest one of two values."""
        ratios = self.random.choice([-1.0, 0, 1], len(nodes), p=[0.025, 0.95, 0.025])
        return self.contrast(nodes, ratios, np.where(ratios, 0.01, 1))

    def planted(self, nodes, sizes):
        """Disjoint modules with this many measured members, and each protein's shift."""
        modules, shifts, chosen = self.membership[:, nodes], np.zeros(len(nodes)), []
        members = list(by_row(modules, modules.indices))
        for module in self.random.permutation(np.flatnonzero(np.isin(row_sizes(modules), sizes))):
            if len(chosen) < PLANTED and not shifts[members[module]].any():
                shifts[members[module]] = self.random.choice([-SHIFT, SHIFT])
                chosen.append(module)
        return np.array(chosen), shifts


def null_rows(trials, real, pool):
    cases = {
        f"{size:,} of the network": partial(trials.listed, size) for size in (10, 100, 1000, 8000)
    }
    cases["A table of 3,000, t-tests"] = lambda: trials.t_tests(trials.drawn(PROTEINS))
    cases["A table of 200, t-tests"] = lambda: trials.t_tests(trials.drawn(200, pool))
    cases["A table of 3,000, 95% tied"] = lambda: trials.tied(trials.drawn(PROTEINS))
    for size in (10, 100, 1000) if pool is not None else ():
        cases[f"{size:,} of the measured"] = partial(trials.listed, size, pool)
        unaware = partial(trials.listed, size, pool, is_background=False)
        cases[f"{size:,} of the measured, with no background given"] = unaware
    for name, experiment in real.items():
        if experiment.measured is not None:
            cases[f"{name}, rows shuffled"] = partial(trials.shuffled, experiment, apart=False)
            cases[f"{name}, each column shuffled"] = partial(
                trials.shuffled, experiment, apart=True
            )
            continue
        pooled = replace(experiment, measured=np.ones_like(experiment.is_hit))
        cases[f"{name}, preys dealt anew"] = partial(trials.shuffled, pooled, apart=True)
        unaware = partial(trials.shuffled, experiment, apart=True)
        cases[f"{name}, preys dealt anew, with no background given"] = unaware
    nodes = trials.drawn(PROTEINS) if pool is None else pool
    for share in (0.01, 0.05, 0.2):
        cases[f"Members correlated by {share}"] = partial(trials.z_tests, nodes, 0, share)
    for share in (0.3, 1):
        cases[f"Noise level {share:.0%} set by the module"] = partial(
            trials.t_tests, nodes, 0, share
        )
    for title, simulate in cases.items():
        counts = np.array([len(trials.tested(simulate()).table) for _ in range(trials.count)])
        shares = {"Trials with a finding": f"{np.mean(counts > 0):.1%}"}
        yield {"No module is affected": title, **shares, "Findings a trial": counts.mean()}


def recall_rows(trials, pool):
    """A finding is false if none of its module's members was shifted its way."""
    pools = {"at random": np.array([], int)} | ({} if pool is None else {"as measured": pool})
    tests = {"t-tests": trials.t_tests, "one ratio": trials.z_tests}
    sizes = {"3 or more": range(3, PROTEINS), "3 or 4": (3, 4), "5 or more": range(5, PROTEINS)}
    for (drawn, first), test, size in itertools.product(pools.items(), tests, sizes):
        recall, false = [], []
        for _ in range(trials.count // 2):
            order = trials.drawn(len(trials.nodes))
            nodes = np.append(first, order[~np.isin(order, first)])[:PROTEINS]
            modules, shifts = trials.planted(nodes, sizes[size])
            result = trials.tested(tests[test](nodes, shifts))
            # By their measured members, since modules that have the same ones are one test.
            passed = trials.members(result.significant["cluster"].to_numpy() - 1, nodes)
            recall.append(np.mean([each in passed for each in trials.members(modules, nodes)]))
            found = trials.membership[result.table["cluster"].to_numpy() - 1][:, nodes]
            moved = np.where(
                result.table["direction"] == "up", found @ (shifts > 0), found @ (shifts < 0)
            )
            false.append(np.sum(moved == 0) / max(len(moved), 1))
        about = {"Proteins": drawn, "Values": test, "Measured members": size}
        yield about | {"Recall": np.mean(recall), "False share of findings": np.mean(false)}


def large_tables(trials):
    """Each comparison has a few modules to find."""
    baits, nodes = [], trials.drawn(10_000)
    modules = list(by_row(trials.membership, trials.membership.indices))
    for bait in range(100):
        chosen = trials.random.choice(len(modules), 3)
        preys = np.unique([*trials.drawn(80), *(n for m in chosen for n in modules[m][:8])])
        baits.append(pd.DataFrame({"Bait": f"bait{bait}", "PreyGene": trials.nodes[preys]}))
    contrasts = {"gene": trials.nodes[nodes]}
    for number in range(20):
        drawn = trials.t_tests(nodes, trials.planted(nodes, range(5, 50))[1])
        contrasts |= {f"logFC_c{number}": drawn.ratios[0], f"P.Value_c{number}": drawn.p[0]}
    return {"100 baits": pd.concat(baits), "10,000 × 20": pd.DataFrame(contrasts)}


def peer_seconds(result, table):
    """With every core. A few comparisons are timed, and stand for all."""
    import gseapy

    dataset, clustering = result.modules.dataset, result.modules.clustering
    names = np.array(dataset.nodes, object)[clustering.membership.indices].tolist()
    sets = dict(zip(result.names, by_row(clustering.membership, names), strict=True))
    if "Bait" in table:
        lists, everyone = table.groupby("Bait")["PreyGene"].agg(list), list(dataset.nodes)
        calls = [partial(gseapy.enrich, preys, sets, background=everyone) for preys in lists[:20]]
    else:
        settings = {"min_size": 3, "permutation_num": PERMUTATIONS, "threads": os.cpu_count()}
        ranks = (pd.Series(row, dataset.nodes).dropna() for row in result.readings.strengths)
        calls = [partial(gseapy.prerank, each, sets, **settings) for each in ranks][:1]
    return np.mean([timed(call)[1] for call in calls]) * len(result.experiment.comparisons)


def speed_rows(trials, folder):
    for number, (title, table) in enumerate(large_tables(trials).items()):
        table.to_csv(file := folder / "table.tsv", sep="\t", index=False, float_format="%.5g")
        command = [sys.executable, "-m", "moduscape", "hits", file, "-o", folder / "out.xlsx"]
        home = os.environ | {"MODUSCAPE_HOME": str(folder / f"home{number}")}
        run = partial(subprocess.run, command, check=True, capture_output=True, env=home)
        cold, cached = timed(run)[1], timed(run, 3)[1]
        result = moduscape.hits(file).findings
        ours = timed(lambda result=result: replace(result).table, 5)[1]
        theirs = peer_seconds(result, table)
        yield {
            "Table": title,
            "Findings": len(result.table),
            "To the workbook, s": cached,
            "The first time, s": cold,
            "Testing alone, s": ours,
            "GSEApy, s": theirs,
            "× as fast": f"{theirs / ours:,.0f}",
        }


def main():
    parser = options(__doc__)
    parser.add_argument("tables", nargs="*", type=Path, help="real experiments on human proteins")
    parser.add_argument("--trials", type=int, default=400)
    parser.add_argument("--only", choices=("null", "recall", "speed"))
    chosen = parser.parse_args()
    trials = Trials(chosen.trials)
    results = {file.name: moduscape.hits(file, "human").findings for file in chosen.tables}
    print_table({"Table": name, "Result": result.headline} for name, result in results.items())
    # The largest table that says what was measured stands for a mass spectrometer's reach.
    reaches = [
        r.readings.measured.any(axis=0)
        for r in results.values()
        if r.experiment.measured is not None
    ]
    pool = max(map(np.flatnonzero, reaches), key=len, default=None)
    if chosen.only in (None, "null"):
        print_table(null_rows(trials, {name: r.experiment for name, r in results.items()}, pool))
    if chosen.only in (None, "recall"):
        print_table(recall_rows(trials, pool))
    if chosen.only in (None, "speed"):
        with tempfile.TemporaryDirectory() as folder:
            print_table(speed_rows(trials, Path(folder)))


if __name__ == "__main__":
    main()
