"""Experiments on small networks whose modules are given."""

import numpy as np

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.core.arrays import incidence
from moduscape.core.clustering import Clustering, membership_of_groups
from moduscape.core.experiment import Experiment
from moduscape.core.hits import Hits
from tests.builders import clique, network


def modules_of(groups, size):
    """Nodes are called by their positions, and each group is a clique."""
    dataset = network([pair for group in groups for pair in clique(group)], range(size))
    clustering = Clustering(membership_of_groups(incidence(groups, size)))
    return Findings(dataset, clustering, Knowledge(dataset))


def proteins(nodes):
    nodes = tuple(map(str, nodes))
    statuses = tuple("mapped" if node else "unknown" for node in nodes)
    return Hits(tuple(f"name{n}" for n in range(len(nodes))), statuses, nodes, ("",) * len(nodes))


def listed(modules, hits, measured=None, design="list", **options):
    """`hits` has each comparison's nodes, by its name."""
    nodes = range(modules.dataset.size)
    is_hit = np.array([np.isin(nodes, list(each)) for each in hits.values()])
    if measured is not None:
        measured = np.tile(np.isin(nodes, list(measured)), (len(hits), 1))
    experiment = Experiment(design, "overlap", tuple(hits), proteins(nodes), is_hit, measured)
    return ExperimentFindings(experiment, modules, **options)


def ranked(modules, ratios, p=None, nodes=None, **options):
    """Without `p`, a larger ratio has a smaller one."""
    ratios = np.atleast_2d(ratios).astype(float)
    p = np.exp(-np.abs(ratios)) if p is None else np.atleast_2d(p)
    experiment = Experiment(
        "contrasts",
        "ranks",
        tuple(f"contrast {n + 1}" for n in range(len(ratios))),
        proteins(range(ratios.shape[1]) if nodes is None else nodes),
        p < 0.05,
        ~np.isnan(ratios),
        ratios,
        p,
    )
    return ExperimentFindings(experiment, modules, **options)
