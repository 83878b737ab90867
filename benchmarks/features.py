"""Each feature as a Python call, as a command, and as a peer does it. `everything` times them.

A feature is prepared from an input file and returns `work(seed, progress)`, of which only the call
is timed. Each call has a seed of its own, so that none finds a cached stage.
"""

import gzip
import json
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import moduscape
from benchmarks import rivals
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.maps.projections import mapped_vectors, node_map
from moduscape.core.context import Context
from moduscape.data.known.annotations import read_annotations
from moduscape.export.workbook import workbook_tables
from moduscape.methods.registry import all_methods
from moduscape.studies.attachments import with_findings


@dataclass(frozen=True)
class Feature:
    """`theirs` is prepared like `ours`; its work may return the seconds to count instead."""

    ours: Callable
    peer: str = ""
    theirs: Callable | None = None
    command: Callable | None = None


def saved_run(file):
    """The default method's result, computed once for each input."""
    path = file.with_suffix(".moduscape")
    if not path.exists():
        moduscape.cluster(file).save(path)
    return path


def own_terms(file):
    return gmt if (gmt := file.with_suffix(".gmt")).exists() else None


def named_result(file):
    """With its names and tables worked out, as when a user asks for a file."""
    run, gmt = moduscape.open_run(saved_run(file)).run, own_terms(file)
    result = moduscape.Result(run, Knowledge(run.dataset, gmt and read_annotations(gmt=gmt)))
    workbook_tables(run, result.findings)
    return result


def reading():
    return Feature(
        lambda file: lambda seed, progress: moduscape.load(file, progress=progress),
        "pandas",
        lambda file: partial(rivals.pandas_adjacency, file),
        lambda file: ["convert", file, "-o", "out.tsv"],
    )


def method(name, peer="", rival=None):
    def ours(file):
        dataset = moduscape.load(file)
        return lambda seed, progress: moduscape.cluster(dataset, name, seed=seed, progress=progress)

    def command(file):
        return ["cluster", file, "--method", name, "-o", "out.tsv"]

    return Feature(ours, peer, lambda file: partial(rival, moduscape.load(file)), command)


def projection(technique, peer, rival):
    def ours(file):
        dataset = moduscape.load(file)

        def work(seed, progress):
            context = Context(seed, listen=progress)
            return node_map(context, technique, dataset)

        return work

    def theirs(file):
        return partial(rival, mapped_vectors(Context(), moduscape.load(file)))

    return Feature(ours, peer, theirs)


def enrichment():
    def ours(file):
        result = moduscape.open_run(saved_run(file))
        return lambda seed, progress: moduscape.enrich(
            result, gmt=own_terms(file), progress=progress
        )

    def theirs(file):
        findings = named_result(file).findings
        nodes, clustering = findings.dataset.nodes, findings.clustering
        clusters = [[nodes[n] for n in clustering.members(c)] for c in range(clustering.count)]
        sets = rivals.testable_sets(findings.knowledge.annotations, nodes)
        return partial(rivals.gseapy_seconds, clusters, sets, nodes, sample=5)

    def command(file):
        terms = ["--gmt", own_terms(file)] if own_terms(file) else []
        return ["enrich", saved_run(file), *terms, "-o", "out.tsv"]

    return Feature(ours, "GSEApy", theirs, command)


def export(extension, peer, rival):
    def ours(file):
        result = named_result(file)
        return lambda seed, progress: result.save(file.with_name(f"out{extension}"))

    def theirs(file):
        return partial(rival(named_result(file)), file.with_name(f"out{extension}"))

    return Feature(ours, peer, theirs, lambda file: ["cluster", file, "-o", f"out{extension}"])


def _as_text(result):
    return partial(result.to_frame().to_csv, sep="\t", index=False)


def _as_workbook(result):
    return partial(rivals.pandas_workbook, workbook_tables(result.run, result.findings))


def _as_graphml(result):
    import networkx as nx

    return partial(nx.write_graphml, rivals.networkx_graph(result))


def _as_json(result):
    import networkx as nx

    graph = rivals.networkx_graph(result)
    return lambda path: path.write_text(json.dumps(nx.cytoscape_data(graph)))


def _as_page(result):
    return lambda path: path.write_text(result.clusters().to_html())


def _as_pickle(result):
    def write(path):
        whole = with_findings(result.run, result.findings)
        path.write_bytes(gzip.compress(pickle.dumps(whole), 1))

    return write


FEATURES = {
    "reading": reading(),
    "auto": method("auto", "mcl", rivals.mcl_seconds),
    "hdhpa": method("hdhpa", "mcl", rivals.mcl_seconds),
    "tgae": method("tgae", "PyG's GAE", rivals.autoencoder),
    "mcl": method("mcl", "mcl", rivals.mcl_seconds),
    "leiden": method("leiden", "scikit-network", rivals.leiden),
    "clusterone": method("clusterone", "mcl", rivals.mcl_seconds),
    "t-SNE": projection("tsne", "scikit-learn", rivals.tsne),
    "UMAP": projection("umap", "umap-learn", rivals.umap),
    "PCA": projection("pca", "scikit-learn", rivals.pca),
    "enrichment": enrichment(),
    ".tsv": export(".tsv", "pandas", _as_text),
    ".xlsx": export(".xlsx", "pandas", _as_workbook),
    ".graphml": export(".graphml", "networkx", _as_graphml),
    ".cx2": export(".cx2", "networkx", _as_json),
    ".html": export(".html", "a pandas table", _as_page),
    ".moduscape": export(".moduscape", "pickle", _as_pickle),
}
BASELINES = {
    name: method(name, "mcl", rivals.mcl_seconds)
    for name, found in all_methods().items()
    if name not in (*FEATURES, "complexes")
    and "network" in found.kinds
    and not found.needs_features
}
