"""The networks on which `complexes` is fitted and judged, each as title, dataset and reference."""

import gzip
import io

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import rankdata

from benchmarks.peers import HUMAN, NETWORKS, YEAST
from moduscape.analysis.scores.complex_scores import reference_for
from moduscape.core.arrays import binary, canonical, edges_of, incidence
from moduscape.data.examples import load_example
from moduscape.data.loading import load_dataset
from moduscape.data.networks import network_of
from moduscape.data.readers.set_files import read_named_sets

YEAST_PORTAL = "yeast/complexportal.complexes.gmt"
FRACTIONS = 60


def with_references(folder, networks):
    return [
        (title, dataset, reference_for(dataset.nodes, read_named_sets(folder / path), path))
        for title, dataset, path in networks
    ]


def five(folder):
    for title, (path, reference, *_) in NETWORKS.items():
        yield title, load_dataset(folder / path), reference


def held_out(folder):
    packed = (folder / "formats/Tarassov_2008_PPI.xls.gz").read_bytes()
    screen = pd.read_excel(io.BytesIO(gzip.decompress(packed)), engine="calamine").astype(str)
    yield "Tarassov screen", network_of("", screen.iloc[:, 0], screen.iloc[:, 3]), YEAST
    yield "hu.MAP", load_example("humap"), HUMAN
    yield "BioPlex 3", load_dataset(folder / "human/bioplex3.tsv.gz"), HUMAN
    yield "STRING from 0.7", load_dataset(folder / "human/string700.tsv.gz"), HUMAN


def others(folder):
    """What the method was fitted on beside the five: other data, spoilt copies and simulations."""
    yield "human", load_example("human"), HUMAN
    yield "HuRI", load_dataset(folder / "human/huri.tsv.gz"), HUMAN
    string = load_dataset(folder / "human/string700_corum_proteins.tsv.gz")
    yield "STRING among CORUM's proteins", string, HUMAN
    sources, targets, weights = edges_of(string.network)
    sure = _network(string.nodes, sources[weights > 0.92], targets[weights > 0.92])
    yield "STRING above 0.92, unweighted", sure, HUMAN
    pulls = pd.read_csv(folder / "formats/gavin2006_purifications.txt.gz", sep="\t")
    yield "Gavin, bait to prey", network_of("", pulls["bait"], pulls["prey"]), YEAST_PORTAL
    yield "Gavin, Dice scores", _copurified(pulls), YEAST

    random, nets = np.random.default_rng(0), {title: net for title, net, _ in five(folder)}
    yield "40% of BioGRID", _spoilt(nets["BioGRID"], random, 0.4, 0), YEAST_PORTAL
    yield "Collins, half noise", _spoilt(nets["Collins"], random, 1, 1), YEAST_PORTAL
    yield "Collins, thinned and noisy", _spoilt(nets["Collins"], random, 0.45, 0.5), YEAST
    yield "STRING, thinned and noisy", _spoilt(nets["Human STRING"], random, 0.5, 0.2), HUMAN
    yield "Collins, patchy", _patchy(nets["Collins"], random, 0.3), YEAST
    yield "STRING, patchy", _patchy(sure, random, 0.15), HUMAN
    for organism, path in (("yeast", YEAST), ("human", HUMAN)):
        complexes = list(read_named_sets(folder / path).values())
        yield f"Co-elution, {organism}", _coeluted(complexes, random, 4), path
        sparser = _patchy(_coeluted(complexes, random, 8), random, 0.3)
        yield f"Co-elution, {organism}, patchy", sparser, path


def planted():
    """Modules with no parts, in which whatever is found nested is luck."""
    random = np.random.default_rng(0)
    for title, inside, weighted in (("Planted", 0.9, False), ("Planted, weighted", 0.7, True)):
        module = np.repeat(np.arange(60), random.integers(5, 20, 60))
        a, b = np.triu_indices(len(module), 1)
        kept = random.random(len(a)) < np.where(module[a] == module[b], inside, 0.001)
        names = np.arange(len(module)).astype(str)
        weights = random.random(kept.sum()) if weighted else None
        dataset = _network(names, a[kept], b[kept], weights)
        modules = {str(number): names[module == number] for number in range(60)}
        yield title, dataset, reference_for(dataset.nodes, modules, title)


def _network(nodes, sources, targets, weights=None):
    names = np.array(nodes)
    return network_of("", names[sources].tolist(), names[targets].tolist(), weights)


def _copurified(pulls):
    rows, (columns, preys) = pd.factorize(pulls.iloc[:, 0])[0], pd.factorize(pulls["prey"])
    held = binary(sparse.csr_array((np.ones(len(rows)), (rows, columns))))
    a, b, together = edges_of(canonical(held.T @ held))
    dice = 2 * together / (held.sum(axis=0)[a] + held.sum(axis=0)[b])
    kept = (together >= 2) & (dice > 0.15)
    return _network(preys, a[kept], b[kept], dice[kept])


def _spoilt(dataset, random, share, noise):
    """A share of the edges, with `noise` times as many random ones that tend to be weaker."""
    a, b, weights = edges_of(dataset.network)
    kept = random.random(len(a)) < share
    shape = 2, int(noise * kept.sum())
    ends = np.hstack([[a[kept], b[kept]], random.integers(dataset.size, size=shape)])
    weights = np.append(weights[kept], random.choice(weights, shape).min(axis=0))
    return _network(dataset.nodes, *ends, weights)


def _patchy(dataset, random, share):
    """Proteins differ in how well they are seen, some edges are false, and weights say little."""
    a, b, weights = edges_of(dataset.network)
    seen = random.beta(2, 2 / share**0.5 - 2, dataset.size)
    kept = random.random(len(a)) < seen[a] * seen[b]
    ends = np.array([a[kept], b[kept]])
    false = random.choice(ends.ravel(), (2, int(0.15 * kept.sum())))
    levels = np.append(rankdata(weights[kept]) / kept.sum(), np.zeros(false.shape[1]))
    weights = 1 / (1 + np.exp(-random.normal(levels, 0.7)))
    return _network(dataset.nodes, *np.hstack([ends, false]), weights)


def _coeluted(complexes, random, edges_each):
    """The best correlated pairs of five simulated fractionations, with 1,000 monomers."""
    names = sorted({name for members in complexes for name in members})
    position = {name: number for number, name in enumerate(names)}
    names += [f"monomer {number}" for number in range(1000)]
    shares = incidence([[position[name] for name in each] for each in complexes], len(names))
    shares = shares.astype(float)
    shares.data *= random.lognormal(0, 0.5, shares.nnz)
    amounts = random.lognormal(0, 1, (len(complexes), 1))
    free = random.lognormal(-0.7, 1, (len(names), 1))

    def peaks(heights):
        centres = random.uniform(0, FRACTIONS, heights.shape)
        widths = random.uniform(1, 3, heights.shape)
        return heights * np.exp(-(((np.arange(FRACTIONS) - centres) / widths) ** 2) / 2)

    def fractionation():
        intact = random.random(amounts.shape) < 0.7
        return np.sqrt(
            random.poisson(5 * (shares.T @ peaks(amounts * intact) + peaks(free)) + 0.05)
        )

    a, b = np.triu_indices(len(names), 1)
    correlations = np.corrcoef(np.hstack([fractionation() for _ in range(5)]))[a, b]
    scores = random.normal(correlations, 0.08)
    best = np.argsort(-scores)[: edges_each * len(names)]
    return _network(names, a[best], b[best], scores[best] / scores.max())
