"""Reading made-up files, against the quickest way with pandas or networkx to the same matrix."""

import csv
import tempfile
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.common import options, print_table, timed
from benchmarks.inputs import hub_network, write_network
from moduscape.data.loading import load_dataset
from moduscape.data.options import ReadOptions

_STRING_PROTEINS = 19_700


def string_links(rows, proteins):
    """Like STRING's download: both directions, long names, mostly low scores."""
    random = np.random.default_rng(0)
    first = random.integers(proteins, size=rows // 2)
    second = (first + random.integers(1, proteins, size=rows // 2)) % proteins
    scores = np.minimum(150 + random.exponential(130, rows // 2).astype(int), 999)
    names = [f"9606.ENSP{number:011d}" for number in range(proteins)]
    return pd.DataFrame(
        {
            "protein1": pd.Categorical.from_codes(np.r_[first, second], names),
            "protein2": pd.Categorical.from_codes(np.r_[second, first], names),
            "combined_score": np.r_[scores, scores],
        }
    )


def graph_of(frame):
    return nx.from_pandas_edgelist(frame, *frame.columns)


def by_scipy(frame):
    """Less work than ours: no sorted names, no account of rows, and repeats are summed."""
    codes, names = pd.factorize(pd.concat([frame.iloc[:, 0], frame.iloc[:, 1]]))
    entries = frame.iloc[:, 2].to_numpy(float), tuple(codes.reshape(2, -1))
    matrix = sparse.csr_array(entries, (len(names), len(names)))
    return matrix.maximum(matrix.T)


def by_networkx(frame):
    return nx.to_scipy_sparse_array(graph_of(frame), weight=frame.columns[2])


def table_peers(readers, min_score=0, with_networkx=True):
    def peer(read, build, path):
        frame = read(path)
        return build(frame[frame.iloc[:, 2] >= 1000 * min_score] if min_score else frame)

    peers = {f"{name} + SciPy": partial(peer, read, by_scipy) for name, read in readers.items()}
    if with_networkx:
        peers["networkx"] = partial(peer, next(iter(readers.values())), by_networkx)
    return peers


def text_peers(separator, min_score=0, with_networkx=True):
    engines = {"pandas (C)": "c", "pandas (pyarrow)": "pyarrow"}
    readers = {name: partial(pd.read_csv, sep=separator, engine=e) for name, e in engines.items()}
    return table_peers(readers, min_score, with_networkx)


def graph_peers(read):
    return {"networkx": lambda path: nx.to_scipy_sparse_array(read(path), weight="combined_score")}


def compare(title, path, peers, min_score=None):
    megabytes = path.stat().st_size / 10**6
    repeats = 9 if megabytes < 1 else 3 if megabytes < 100 else 1
    chosen = ReadOptions(min_score=min_score)
    dataset, ours = timed(partial(load_dataset, path, chosen), repeats)
    seconds = {}
    for name, peer in peers.items():
        is_slow = name == "networkx" and megabytes >= 1
        adjacency, seconds[name] = timed(partial(peer, path), 1 if is_slow else repeats)
        assert adjacency.nnz == dataset.network.nnz
    best = min(seconds, key=seconds.get)
    return {
        "File": title,
        "Edges": f"{dataset.edge_count:,}",
        "Moduscape, s": ours,
        "Best peer": best,
        "Its s": seconds[best],
        "× as fast": f"{seconds[best] / ours:.1f}",
        "× as fast as networkx": f"{seconds['networkx'] / ours:.1f}" if "networkx" in peers else "",
    }


def text_cases(folder, largest):
    path = folder / "links.txt"
    for rows, proteins in ((1_000, 100), (20_000, 2_000), (1_000_000, _STRING_PROTEINS)):
        string_links(rows, proteins).to_csv(path, sep=" ", index=False)
        yield compare(f"STRING, {rows:,} rows", path, text_peers(" "))
    string_links(largest, _STRING_PROTEINS).to_csv(path, sep=" ", index=False)
    for score in (0.4, 0.7):
        title = f"STRING, {largest:,} rows, score ≥ {score}"
        yield compare(title, path, text_peers(" ", score, with_networkx=False), score)
    for size in (20_000, 200_000):
        write_network(hub_network(size), path)
        peers = text_peers("\t", with_networkx=size == 20_000)
        yield compare(f"TSV, {size:,} nodes with hubs", path, peers)
    string_links(200_000, _STRING_PROTEINS).to_csv(path, index=False, quoting=csv.QUOTE_NONNUMERIC)
    yield compare("CSV in quotes, 200,000 rows", path, text_peers(","))


def other_cases(folder):
    path = folder / "links.xlsx"
    string_links(40_000, 2_000).to_excel(path, index=False, engine="xlsxwriter")
    readers = {"pandas (calamine)": partial(pd.read_excel, engine="calamine")}
    yield compare("xlsx, 40,000 rows", path, table_peers(readers))
    graph = graph_of(string_links(100_000, 5_000))
    for title, write, read in (
        ("GraphML", nx.write_graphml, nx.read_graphml),
        ("GML", nx.write_gml, nx.read_gml),
    ):
        write(graph, path := folder / f"links.{title.lower()}")
        yield compare(title, path, graph_peers(read))


def main():
    parser = options(__doc__)
    parser.add_argument("--largest", type=int, default=14_000_000, help="rows in the largest file")
    largest = parser.parse_args().largest
    with tempfile.TemporaryDirectory() as folder:
        print_table([*text_cases(Path(folder), largest), *other_cases(Path(folder))])


if __name__ == "__main__":
    main()
