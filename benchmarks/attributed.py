"""Blend: accuracy on networks with features and on altered copies, then time and memory."""

from dataclasses import replace

import numpy as np

from benchmarks import tgae
from benchmarks.common import options, peak_megabytes, print_table, timed
from benchmarks.inputs import read_attributed
from benchmarks.running import cluster
from moduscape.analysis.scores.label_scores import label_scores
from moduscape.core.arrays import edges_of, symmetric_adjacency
from moduscape.core.context import Context
from moduscape.data.examples import load_example


def run(dataset, seed=0, **chosen):
    return timed(lambda: cluster(dataset, "auto", Context(seed, "cpu"), **chosen))


def accuracy(dataset, seeds):
    results, seconds = zip(*(run(dataset, seed) for seed in range(seeds)), strict=True)
    scores = [label_scores(dataset.labels, result.labels) for result in results]
    row = {"Dataset": dataset.name, "Seeds": seeds}
    for name in ("ACC", "NMI"):
        values = [score[name] for score in scores]
        row[name] = f"{np.mean(values):.3f} ± {np.std(values):.3f}"
    alone = run(dataset, spread=0)[0]
    return row | {
        "ACC without edges": label_scores(dataset.labels, alone.labels)["ACC"],
        "Classes": dataset.class_count,
        "Offered k": run(dataset, clusters=None)[0].count,
        "Seconds": np.median(seconds),
    }


def altered(dataset):
    random = np.random.default_rng(0)
    ends = np.array(edges_of(dataset.network)[:2])
    count, columns = ends.shape[1], dataset.features.shape[1]
    false_ends = random.integers(dataset.size, size=ends.shape)
    for title, edges in {
        "half the edges": random.permutation(ends, axis=1)[:, : count // 2],
        "as many random edges added": np.hstack([ends, false_ends]),
        "only random edges": false_ends,
    }.items():
        adjacency = symmetric_adjacency(dataset.size, *edges, np.ones(edges.shape[1]))
        yield replace(dataset, name=f"{dataset.name}, {title}", adjacency=adjacency)
    for title, features in {
        "a quarter of the features": dataset.features[:, random.random(columns) < 0.25],
        "300 dense, signed features": dataset.features
        @ random.standard_normal((columns, 300), np.float32),
    }.items():
        yield replace(dataset, name=f"{dataset.name}, {title}", features=features)


def growth(size):
    dataset = tgae.with_hubs(size)
    result, seconds = run(dataset)
    return {
        "Network": dataset.name,
        "ACC": label_scores(dataset.labels, result.labels)["ACC"],
        "Seconds": seconds,
        "Peak of the process (MB)": peak_megabytes(),
    }


def beside_dense(dataset):
    """The dense method's time is that of its epochs alone, scaled up from a few."""
    first, second = (row["Dense (ms)"] for row in tgae.speed(dataset, "", tgae.PAPER))
    dense = (first * tgae.PAPER["pretrain_epochs"] + second * tgae.PAPER["epochs"]) / 1000
    seconds = run(dataset)[1]
    return {
        "Dataset": dataset.name,
        "Blend (s)": seconds,
        "Dense TGAE (s)": dense,
        "Times as fast": f"{dense / seconds:.0f}",
    }


def main():
    folder = options(__doc__, needs_data=True).parse_args().data
    cora, *others = map(load_example, ("cora", "citeseer", "pubmed"))
    others += [read_attributed(folder, name) for name in ("cora_ml", "dblp")]
    print_table(accuracy(dataset, seeds=10) for dataset in (cora, *others))
    print_table(accuracy(dataset, seeds=3) for dataset in altered(cora))
    print_table(map(growth, (10_000, 100_000)))
    print_table([beside_dense(cora)])


if __name__ == "__main__":
    main()
