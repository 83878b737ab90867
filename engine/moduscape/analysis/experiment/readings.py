"""An experiment laid on a network's nodes, where several names may be one protein."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy import sparse

from moduscape.analysis.findings import value_column
from moduscape.core.arrays import Array
from moduscape.core.dataset import Dataset
from moduscape.core.experiment import Experiment
from moduscape.core.once import computed_once
from moduscape.data.names.gene_index import GeneIndex

RATIO, P = "log2_ratio", "p"
_SMALLEST_P = 1e-300
_TAG = "(?:e?gfp|flag|ha|myc|v5|tap|bira|bioid2?|turboid|miniturbo|apex2?)"
_WORD_BREAK = re.compile(rf"[\s_]+|\b{_TAG}[-.]|[-.]{_TAG}\b")


def ratio_title(experiment: Experiment) -> str:
    return value_column(experiment.stand_in) if experiment.stand_in else RATIO


def numbers_of(experiment: Experiment) -> dict[str, Array]:
    """Comparisons × names, by a title that no column of ours has."""
    own = {ratio_title(experiment): experiment.ratios, P: experiment.p}
    others = {value_column(title): numbers for title, numbers in experiment.scores.items()}
    return {title: numbers for title, numbers in own.items() if numbers is not None} | others


@dataclass(frozen=True, eq=False)
class Readings:
    """Arrays are comparisons × nodes unless they say otherwise.

    A node is a hit if any of its names is. Its numbers are its names' mean: the best of them would
    favour proteins that have many rows.
    """

    experiment: Experiment
    dataset: Dataset
    genes: GeneIndex | None

    @computed_once
    def node_of_name(self) -> Array:
        """-1 for a name that has none."""
        positions = self.dataset.positions
        return np.array([positions.get(node, -1) for node in self.experiment.proteins.nodes], int)

    @computed_once
    def is_bait(self) -> Array:
        """A bait pulls itself down whatever it binds, so it is no evidence for its module."""
        experiment = self.experiment
        is_bait = np.zeros((len(experiment.comparisons), self.dataset.size), bool)
        if experiment.design == "baits":
            for comparison, nodes in enumerate(self._bait_nodes()):
                is_bait[comparison, nodes] = True
        return is_bait

    @computed_once
    def measured(self) -> Array:
        """Each comparison's background."""
        if self.experiment.test == "ranks":
            measured: Array = self._any(~np.isnan(self._strength_by_name))
        else:
            given = self.experiment.measured
            measured = np.ones_like(self.is_bait) if given is None else self._any(given)
        return measured & ~self.is_bait

    @computed_once
    def background(self) -> tuple[str, ...]:
        """The nodes that any comparison measured; none if that says no more than the network."""
        is_measured = (self.measured | self.is_bait).any(axis=0)
        return () if is_measured.all() else tuple(compress(self.dataset.nodes, is_measured))

    @computed_once
    def is_hit(self) -> Array:
        is_hit: Array = self._any(self.experiment.is_hit) & self.measured
        return is_hit

    @computed_once
    def hits_by_sign(self) -> dict[int, Array]:
        """The hits that rose (1) and those that fell (-1), or with no direction, all (0)."""
        is_hit, ratios = self.experiment.is_hit, self.experiment.ratios
        if ratios is None or not self.is_directed:
            return {0: self.is_hit}
        return {sign: self._any(is_hit & (sign * ratios > 0)) & self.measured for sign in (1, -1)}

    @computed_once
    def is_directed(self) -> bool:
        """A pull-down whose hits all rose has no direction to tell."""
        experiment = self.experiment
        if experiment.ratios is None:
            return False
        fell = experiment.is_hit & (experiment.ratios < 0)
        return experiment.test == "ranks" or experiment.design != "baits" or bool(fell.any())

    @computed_once
    def ratios(self) -> Array | None:
        ratios = self.experiment.ratios
        return None if ratios is None else self.mean(ratios)

    @computed_once
    def strengths(self) -> Array:
        """The ratio times −log p, or the ratio alone where a comparison has no p-values.

        With few replicates, a p-value alone mostly reflects the luck of a protein's variance.
        """
        return self.mean(self._strength_by_name)

    @computed_once
    def numbers(self) -> dict[str, Array]:
        """By title, as `numbers_of`. The mean of p-values is geometric."""
        return {
            title: np.exp(self.mean(np.log(numbers.clip(_SMALLEST_P))))
            if title == P
            else self.mean(numbers)
            for title, numbers in numbers_of(self.experiment).items()
        }

    def mean(self, by_name: Array) -> Array:
        """Of the numbers that are there."""
        known = ~np.isnan(by_name)
        counts = self._sum(known.astype(float))
        totals = self._sum(np.where(known, _finite(by_name), 0))
        means: Array = totals / np.where(counts > 0, counts, np.nan)
        return means

    @computed_once
    def _strength_by_name(self) -> Array:
        ratios, p, measured = self.experiment.ratios, self.experiment.p, self.experiment.measured
        assert ratios is not None
        strengths = _finite(ratios)
        if p is not None:
            has_p = ~np.isnan(p).all(axis=1)
            strengths[has_p] *= -np.log(p[has_p].clip(_SMALLEST_P))
        return strengths if measured is None else np.where(measured, strengths, np.nan)

    def _sum(self, by_name: Array) -> Array:
        sums: Array = (self._names_by_node @ by_name.T).T
        return sums

    def _any(self, by_name: Array) -> Array:
        comparisons, names = np.nonzero(by_name & (self.node_of_name >= 0))
        by_node = np.zeros((len(by_name), self.dataset.size), bool)
        by_node[comparisons, self.node_of_name[names]] = True
        return by_node

    @computed_once
    def _names_by_node(self) -> sparse.csr_array:
        [names] = np.nonzero(self.node_of_name >= 0)
        shape = (self.dataset.size, len(self.node_of_name))
        return sparse.csr_array((np.ones(len(names)), (self.node_of_name[names], names)), shape)

    def _bait_nodes(self) -> list[list[int]]:
        """Among the table's proteins: by any name of the gene, or by a word, as in GFP-BRD4_wt."""
        proteins, genes = self.experiment.proteins, self.genes
        [rows] = np.nonzero(self.node_of_name >= 0)
        nodes = self.node_of_name[rows].tolist()
        by_key: dict[str | int, int] = {}
        for names in (proteins.names, proteins.nodes):
            by_key |= {names[row].casefold(): node for row, node in zip(rows, nodes, strict=True)}
        if genes:
            found = genes.positions([proteins.nodes[row] for row in rows]).tolist()
            by_key |= {gene: node for gene, node in zip(found, nodes, strict=True) if gene >= 0}

        def keys(bait: str) -> list[str | int]:
            words = _WORD_BREAK.split(bait.casefold())
            return [bait.casefold(), *words, genes.position(bait) if genes else -1]

        return [
            [by_key[key] for key in keys(bait) if key in by_key]
            for bait in self.experiment.comparisons
        ]


def _finite(numbers: Array) -> Array:
    """A copy in which an infinite number counts as the table's largest."""
    largest = np.abs(numbers[np.isfinite(numbers)]).max(initial=1)
    finite: Array = numbers.astype(float).clip(-largest, largest)
    return finite
