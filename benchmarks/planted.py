"""Matrices of weights with planted modules. Without modules, each is pure noise of its kind."""

from functools import partial

import numpy as np


def module_labels(random, nodes, smallest=3, largest=100, share=0.7):
    """Modules of log-uniform size hold up to that share of the nodes; the rest get -1."""
    labels, used = np.full(nodes, -1), 0
    for number in range(nodes):
        size = round(np.exp(random.uniform(np.log(smallest), np.log(largest))))
        if used + size > share * nodes:
            break
        labels[used : used + size] = number
        used += size
    return random.permutation(labels)


def together(labels):
    return (labels[:, None] == labels) & (labels >= 0)


def uniform(random, labels, noise=(0, 0.5), band=(0.4, 1)):
    shape = (len(labels),) * 2
    return np.where(together(labels), random.uniform(*band, shape), random.uniform(*noise, shape))


def beta(random, labels, noise=(2, 8), band=(5, 5)):
    shape = (len(labels),) * 2
    return np.where(together(labels), random.beta(*band, shape), random.beta(*noise, shape))


def hubs(random, labels):
    """Each node scales all its weights."""
    scale = random.lognormal(0, 0.4, len(labels))
    return beta(random, labels, band=(7, 4)) * np.outer(scale, scale)


def expression(random, labels, samples=30, shared=0.7):
    """Pearson's r of profiles that owe that share of their variance to their module."""
    own, common = random.normal(size=(2, len(labels), samples))
    part = np.where(labels >= 0, shared, 0)[:, None]
    return np.corrcoef(np.sqrt(part) * common[labels] + np.sqrt(1 - part) * own)


def elution(random, labels, runs=3, fractions=40, noise=0.08):
    """Pearson's r of profiles with a peak in each run. A module's members share theirs."""
    owner = np.where(labels >= 0, labels, len(labels) + np.arange(len(labels)))
    places = random.uniform(0, fractions, (2 * len(labels), runs, 1))[owner]
    widths = random.uniform(1, 2.5, (2 * len(labels), runs, 1))[owner]
    peaks = np.exp(-(((np.arange(fractions) - places) / widths) ** 2) / 2).reshape(len(labels), -1)
    return np.corrcoef(peaks + random.normal(0, noise, peaks.shape))


def changed(generator, change, **settings):
    return lambda random, labels: change(generator(random, labels, **settings))


def partly(generator, share):
    """Only that share of the pairs is measured."""

    def matrix(random, labels):
        weights = generator(random, labels)
        return weights * (random.random(weights.shape) < share)

    return matrix


def positive(weights):
    return weights.clip(0)


def strongest_fifth(weights):
    return weights * (weights > np.quantile(weights, 0.8))


KINDS = {
    "Uniform": uniform,
    "Uniform, weak": partial(uniform, noise=(0, 1), band=(0.6, 1)),
    "Beta": beta,
    "Beta, weak": partial(beta, band=(3.5, 6.5)),
    "Beta, with hubs": hubs,
    "Uniform, 30% of pairs": partly(uniform, 0.3),
    "Uniform, 10% of pairs": partly(uniform, 0.1),
    "Absolute r, 100 samples, weak": changed(expression, np.abs, samples=100, shared=0.3),
    "Absolute r, 30 samples": changed(expression, np.abs),
    "Absolute r, 30 samples, 30% of pairs": partly(changed(expression, np.abs), 0.3),
    "Absolute r, 10 samples": changed(expression, np.abs, samples=10, shared=0.9),
    "Positive r, 30 samples": changed(expression, positive),
    "Positive r, 10 samples": changed(expression, positive, samples=10, shared=0.9),
    "Top fifth of r, 30 samples": changed(expression, strongest_fifth),
    "(1 + r) / 2, 30 samples": changed(expression, lambda r: (1 + r) / 2),
    "r⁶, 30 samples": changed(expression, lambda r: r**6),
    "Co-elution, 3 runs": changed(elution, positive),
    "Co-elution, 3 runs, absolute": changed(elution, np.abs),
    "Co-elution, 1 run": changed(elution, positive, runs=1, fractions=80),
}


def edge_table(weights):
    """A row for each pair that has a weight. Node i is called i."""
    import pandas as pd

    sources, targets = np.nonzero(np.triu(weights, 1))
    return pd.DataFrame({"source": sources, "target": targets, "weight": weights[sources, targets]})
