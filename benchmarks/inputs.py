"""The five networks on which everything is timed, and the citation graphs."""

import gzip
import shutil

import numpy as np
import pandas as pd
from scipy import sparse

from moduscape.core.arrays import canonical, edges_of, symmetric_adjacency
from moduscape.core.dataset import Dataset

HURI, STRING = "human/huri.tsv.gz", "human/string700_corum_proteins.tsv.gz"
SMALL, LARGE = "20,000", "200,000"
_EDGES_PER_NODE, _NODES_PER_TERM = 10, 4


def hub_network(size, seed=0):
    """Half of the edges lie in modules of 5 to 60 nodes; the others favour a few hubs."""
    random = np.random.default_rng(seed)
    ends = np.cumsum(random.integers(5, 61, size=size))
    module = np.searchsorted(ends, np.arange(size), side="right")
    first, last = np.r_[0, ends][module], np.minimum(ends[module], size)
    sources = random.integers(size, size=size * _EDGES_PER_NODE)
    near = random.integers(first[sources], last[sources])
    far = random.permutation(size)[(size * random.random(sources.size) ** 3).astype(int)]
    inside = random.random(sources.size) < 0.5
    weights = np.where(inside, 0.5, 0.15) + 0.5 * random.random(sources.size)
    # Shuffled, since modules that lie together in memory would flatter the large network.
    order = random.permutation(size)
    targets = np.where(inside, near, far)
    network = symmetric_adjacency(size, order[sources], order[targets], weights)
    return Dataset("hubs", "network", tuple(f"N{node}" for node in range(size)), network)


def write_network(dataset, path, header=True):
    sources, targets, weights = edges_of(dataset.network)
    names = np.array(dataset.nodes)
    table = pd.DataFrame({"source": names[sources], "target": names[targets], "weight": weights})
    table.to_csv(path, sep="\t", header=header, index=False, float_format="%.3f")


def write_terms(dataset, path):
    """Gene sets for a generated network: each is a node with some of its strong partners."""
    random, network = np.random.default_rng(1), dataset.network
    with path.open("w") as file:
        for term, node in enumerate(random.permutation(dataset.size)[::_NODES_PER_TERM]):
            row = slice(*network.indptr[node : node + 2])
            strong = network.indices[row][network.data[row] > 0.6][:100]
            members = [node, *strong, *random.integers(dataset.size, size=20)]
            print(
                f"T{term}", "generated", *(dataset.nodes[m] for m in members), sep="\t", file=file
            )


def write_inputs(data, folder):
    """Each input's title and file. A generated one has its gene sets beside it, as `.gmt`."""
    files = {
        "50": folder / "fifty.tsv",
        "HuRI": folder / "huri.tsv",
        "STRING": folder / "string.tsv",
    }
    for title, source in (("HuRI", HURI), ("STRING", STRING)):
        with gzip.open(data / source) as packed, files[title].open("wb") as plain:
            shutil.copyfileobj(packed, plain)

    edges = pd.read_csv(files["STRING"], sep="\t", header=None)
    around = edges[(edges[0] == "TP53") | (edges[1] == "TP53")].sort_values(2, kind="stable")
    proteins = pd.unique(around[[0, 1]].to_numpy()[::-1].ravel())[:50]
    among = edges[edges[0].isin(proteins) & edges[1].isin(proteins)]
    among.to_csv(files["50"], sep="\t", header=False, index=False)

    for title, size in ((SMALL, 20_000), (LARGE, 200_000)):
        dataset, files[title] = hub_network(size), folder / f"hubs{size}.tsv"
        write_network(dataset, files[title])
        write_terms(dataset, files[title].with_suffix(".gmt"))
    return files


def read_attributed(folder, name):
    arrays = np.load(folder / "attributed" / f"{name}.npz")
    parts = arrays["x_data"], arrays["x_indices"], arrays["x_indptr"]
    features = canonical(sparse.csr_array(parts, arrays["x_shape"], np.float32))
    size, edges = features.shape[0], arrays["edges"]
    adjacency = symmetric_adjacency(size, *edges, np.ones(edges.shape[1]))
    names, labels = (tuple(map(str, numbers)) for numbers in (range(size), arrays["y"]))
    return Dataset(name, "network", names, adjacency, features, labels=labels)
