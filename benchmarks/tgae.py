"""TGAE: memory, an epoch beside the dense equations, accuracy at the last epoch, and complexes."""

from functools import partial

import numpy as np
import torch
from scipy import sparse

from benchmarks.common import options, peak_megabytes, print_table, timed
from benchmarks.inputs import read_attributed
from benchmarks.running import cluster
from moduscape.analysis.scores.complex_scores import complex_scores, reference_for
from moduscape.analysis.scores.label_scores import label_scores
from moduscape.core.arrays import symmetric_adjacency
from moduscape.core.clustering import membership_of_labels
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset
from moduscape.core.details import Untrained
from moduscape.data.datasets import subnetwork
from moduscape.data.examples import load_example
from moduscape.data.loading import load_dataset
from moduscape.data.proteins.go_features import with_go_features
from moduscape.data.readers.set_files import read_named_sets
from moduscape.methods.learning.training import Adam, Phase
from moduscape.methods.tgae.model import SelfOptimiser
from moduscape.methods.tgae.settings import TgaeSettings
from moduscape.methods.tgae.stages import planned_graph
from tests.methods.dense_tgae import DenseTgae

PAPER = TgaeSettings.presets["paper"]
DENSE_NODES = 3000


def run(dataset, seed, **chosen):
    return timed(lambda: cluster(dataset, "tgae", Context(seed, "cpu"), **chosen))


def spread(values):
    return f"{np.mean(values):.3f} ± {np.std(values):.3f}"


def accuracy(dataset, seeds):
    trained, untrained, seconds = [], [], []
    for seed in range(seeds):
        context = Context(seed, "cpu")
        found, took = timed(partial(cluster, dataset, "tgae", context))
        idle = cluster(dataset, "tgae", context, pretrain_epochs=0, epochs=0)
        trained.append(label_scores(dataset.labels, found.labels))
        untrained.append(label_scores(dataset.labels, idle.labels)["ACC"])
        seconds.append(took)
    return {
        "Dataset": dataset.name,
        "Seeds": seeds,
        **{name: spread([scores[name] for scores in trained]) for name in ("ACC", "NMI")},
        "ACC, untrained": spread(untrained),
        "Seconds": np.median(seconds),
    }


def complexes(dataset, known, seeds):
    reference = reference_for(dataset.nodes, known, "Known complexes")
    results, seconds = zip(*(run(dataset, seed) for seed in range(seeds)), strict=True)
    row = {"Network": dataset.name + ", GO features" * dataset.has_go_features, "Seeds": seeds}
    for title, memberships in {
        "": [found.membership for found in results],
        ", untrained": [membership_of_labels(found.detail(Untrained).groups) for found in results],
    }.items():
        scores = [complex_scores(membership, reference) for membership in memberships]
        row[f"F1{title}"] = spread([each["f1_one_to_one"] for each in scores])
        row[f"Composite{title}"] = np.mean([each["composite"] for each in scores])
    return {**row, "Seconds": np.median(seconds)}


def models(dataset, settings):
    graph = planned_graph(Context(), dataset, settings).value
    ours = SelfOptimiser(graph, settings, np.random.default_rng(0))
    ours.start_from(ours.embedding(), np.arange(len(graph.nodes)) % settings.clusters)
    return graph, ours


def dense_model(dataset, settings):
    """With the same widths and starting weights as ours. Its Transformer sees every node."""
    graph, start = models(dataset, settings)
    links, features = (
        torch.tensor(sparse.csr_array(matrix).toarray()).float()
        for matrix in (graph.links, graph.features)
    )
    target = None if graph.target is None else torch.tensor(graph.target)
    return DenseTgae(links, features, settings, start, target)


def dense_stages(dense):
    """Each stage's loss, and the weights that it trains."""
    first = [weights for name, weights in dense.weights.items() if name.startswith("autoencoder")]
    return [
        (lambda: dense.first_stage()[0], first),
        (lambda: dense.second_stage()[0], list(dense.weights.values())),
    ]


def epoch_milliseconds(loss, parameters, repeats):
    """The loss's value, its gradient and Adam's update."""
    optimiser = Adam(parameters, Phase("", 1, 1e-4))

    def epoch():
        optimiser.descend(value := loss())
        return value.item()  # Waits for a GPU.

    return 1000 * timed(epoch, repeats)[1]


def speed(dataset, title, chosen):
    """Past DENSE_NODES the dense version runs on that many, and its time is scaled by the pairs."""
    settings = TgaeSettings.resolve(dataset, chosen)
    _, ours = models(dataset, settings)
    part = subnetwork(dataset, range(min(dataset.size, DENSE_NODES)))
    scale = (dataset.size / part.size) ** 2
    own = [
        (lambda m=model: m(torch.tensor(0)).total, list(model.parameters()))
        for model in (ours.autoencoder, ours)
    ]
    stages = list(zip(own, dense_stages(dense_model(part, settings)), strict=True))
    with torch.no_grad():
        losses = [(f"{a[0]():.4f}", f"{b[0]():.4f}" if scale == 1 else "") for a, b in stages]
    for stage, (mine, dense), (value, dense_value) in zip(
        ("First", "Second"), stages, losses, strict=True
    ):
        quick = epoch_milliseconds(*mine, 9 if scale == 1 else 3)
        slow = scale * epoch_milliseconds(*dense, 3)
        yield {
            "Epoch on": f"{dataset.name}, {title}",
            "Stage": stage,
            "Ours (ms)": round(quick),
            "Dense (ms)": round(slow),
            "Dense time is": "measured" if scale == 1 else f"extrapolated from {part.size:,} nodes",
            "Times as fast": f"{slow / quick:.1f}",
            "First loss": value,
            "First loss, dense": dense_value,
        }


def with_hubs(size=100_000, classes=10, hubs=20):
    """Five edges a node, mostly within its class; hubs of 2,000 partners; 100 noisy features."""
    random = np.random.default_rng(0)
    sources = np.arange(size).repeat(5)
    offsets = classes * random.integers(size, size=len(sources)) + (
        random.random(len(sources)) < 0.2
    )
    spokes = [random.choice(size, 2000, replace=False) for _ in range(hubs)]
    targets = np.concatenate([(sources + offsets) % size, *spokes])
    sources = np.append(sources, np.arange(hubs).repeat(2000))
    adjacency = symmetric_adjacency(size, sources, targets, np.ones(len(sources)))
    labels = np.arange(size) % classes
    features = random.normal(size=(classes, 100))[labels] + random.normal(0, 4, (size, 100))
    names, labels = (tuple(map(str, numbers)) for numbers in (range(size), labels))
    name = f"{size:,} nodes, {hubs} hubs"
    return Dataset(name, "network", names, adjacency, features.astype(np.float32), labels=labels)


def memory(dataset, first_epochs, second_epochs, **chosen):
    chosen |= {"pretrain_epochs": first_epochs, "epochs": second_epochs}
    result, seconds = run(dataset, 0, **chosen)
    return {
        "Whole run on": dataset.name,
        "Edges": f"{dataset.edge_count:,}",
        "Epochs": f"{first_epochs} + {second_epochs}",
        "Seconds": seconds,
        "Peak of the process (MB)": peak_megabytes(),
        "Notes": " ".join(result.notes),
    }


def memory_rows(folder):
    yield memory(load_example("pubmed"), 3, 0, **PAPER, transformer=False)
    yield memory(with_hubs(), 2, 2)


def speed_rows(folder):
    for dataset in map(load_example, ("cora", "pubmed")):
        yield from speed(dataset, "the paper's settings", PAPER)
        yield from speed(dataset, "defaults", {})


def accuracy_rows(folder):
    for name in ("cora", "citeseer", "pubmed"):
        yield accuracy(load_example(name), seeds=10)
    # These two had no part in choosing the defaults.
    for name in ("cora_ml", "dblp"):
        yield accuracy(read_attributed(folder, name), seeds=10)


def complexes_rows(folder):
    known = read_named_sets(folder / "yeast" / "cyc2008.complexes.gmt")
    for name in ("collins2007.tsv", "krogan2006_core.tsv", "dip.tsv.gz", "biogrid_physical.tsv.gz"):
        dataset = load_dataset(folder / "yeast" / name)
        yield complexes(dataset, known, seeds=5)
        yield complexes(with_go_features(dataset), known, seeds=5)


# Memory comes first, because a process's peak never falls.
PARTS = {
    "memory": memory_rows,
    "speed": speed_rows,
    "accuracy": accuracy_rows,
    "complexes": complexes_rows,
}


def main():
    parser = options(__doc__, needs_data=True)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    chosen = parser.parse_args()
    for name, rows in PARTS.items():
        if name in chosen.parts:
            print_table(list(rows(chosen.data)))


if __name__ == "__main__":
    main()
