"""One invented experiment on real genes, to be written out as each program would."""

import csv
import io

import numpy as np
from scipy import stats

from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.experiments.reading import read_experiment
from moduscape.data.files import Upload
from moduscape.data.proteins.hit_options import Cutoff

GENES = [
    *(f"{family}{n}" for family in ("PSMA", "PSMB", "EXOSC", "COPS", "MCM") for n in range(2, 8)),
    *(f"MRPL{n}" for n in range(9, 25)),
    *(f"MRPL{n}" for n in range(32, 56)),
    *(f"ZNF{n}" for n in range(565, 588) if n != 578),
    *(f"KLHL{n}" for n in range(1, 16)),
    *(f"TMEM{n}" for n in range(201, 206)),
    *(f"CDK{n}" for n in range(1, 11)),
]
COUNT = len(GENES)
CONTRASTS = ("KO_vs_WT", "drug_vs_DMSO")
BAITS = ("nsp1", "orf6", "E")

_random = np.random.default_rng(0)
T = _random.normal(size=(2, COUNT))
T[0, :6] += 7
T[1, 12:18] -= 7
RATIOS = T * _random.uniform(0.2, 0.5, T.shape)
P = 2 * stats.norm.sf(abs(T))
FDR = stats.false_discovery_control(P, axis=1)

# Each bait has six preys, and sees about half of the others.
IS_PREY = np.array([np.arange(COUNT) // 6 == bait for bait in range(3)])
IS_SEEN = IS_PREY | (_random.random(IS_PREY.shape) < 0.6)
IS_SEEN[0, ~IS_SEEN.any(axis=0)] = True
SCORES = np.where(IS_PREY, 0.85, 0.01) + _random.uniform(0, 0.14, IS_PREY.shape)
BFDR = np.where(IS_PREY, 0, _random.uniform(0.2, 0.8, IS_PREY.shape))


def rows_of(*columns):
    """From pairs of a title and its cells; one cell alone is repeated."""
    size = max(len(cells) for _, cells in columns if np.ndim(cells))
    filled = [np.broadcast_to(np.array(cells, object), size).tolist() for _, cells in columns]
    return [[title for title, _ in columns], *map(list, zip(*filled, strict=True))]


def long(rows_of_one, count=2):
    """Each comparison's rows, end to end."""
    tables = [rows_of_one(number) for number in range(count)]
    return [tables[0][0], *(row for table in tables for row in table[1:])]


def file_of(rows, name="results.tsv", separator="\t"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return Upload(name, text.getvalue().encode())


def read(source, cutoffs=None, **options):
    source = file_of(source) if isinstance(source, list) else source
    cutoffs = None if cutoffs is None else Cutoff.parse_all(cutoffs)
    return read_experiment(source, ExperimentOptions(cutoffs=cutoffs, **options))


def by_gene(table, array):
    return array[:, [table.names.index(gene) for gene in GENES]]


def hits(table):
    names = np.array(table.names, object)
    return {
        c: set(names[row]) for c, row in zip(table.comparisons, table.numbers.is_hit, strict=True)
    }


def genes(where):
    return set(np.array(GENES, object)[where])


def guess(table, field):
    return next(each for each in table.guesses if each.field == field)
