"""Subjects to draw, from a seed."""

import numpy as np
from scipy import sparse

from moduscape.plots.drawing.subject import Bait, Module, Panel, Protein, Scale, Subject
from tests.export.samples import ODD_NAMES

NAMES = [*ODD_NAMES, "i", "WWWWWWWWWWWWWWWWWWWWWWWWWW", "MPHOSPH10", "核糖体", "a\x01b", "a|b=c"]
TITLES = [*NAMES, "Nuclear pore", "N-acetylgalactosaminyl transferase and " * 4, "x" * 200]
VALUES = [0.0, -2.5, 0.3, 7.0, 1e300, np.inf, -np.inf, np.nan]


def random_subject(seed):
    """One network or several baits, open or folded, with awkward names and values."""
    random = np.random.default_rng(seed)
    slices, size = random.choice([0, 1, 3]), 60
    proteins = [
        Protein(f"p{n}", str(random.choice(NAMES)), n, tuple(random.choice(VALUES, slices)))
        for n in range(size)
    ]
    network = sparse.random_array((size, size), density=random.random() / 3, rng=random)
    network = sparse.triu(network, 1, format="csr")
    folded = random.choice([0, 0.3, 0.9])

    def some(counts):
        return tuple(proteins[n] for n in random.choice(size, random.choice(counts), replace=False))

    def panel(number, baits):
        modules = tuple(
            Module(
                cluster,
                str(random.choice(TITLES)),
                some([1, 2, 3, 4, 5, 6, 7, 8, 20]),
                "#0072B2",
                is_folded=random.random() < folded,
            )
            for cluster in range(random.integers(6))
        )
        clusters = tuple(range(len(modules)))
        names = (f"{random.choice(NAMES)}{number}{n}" for n in range(baits))
        return Panel(modules, tuple(Bait(name, clusters, some([0, 1, 12])) for name in names))

    count = random.choice([1, 1, 4])
    panels = tuple(panel(n, 1 if count > 1 else random.integers(3)) for n in range(count))
    titles = tuple(map(str, random.choice(TITLES, slices)))
    scale = Scale(str(random.choice(TITLES)), titles, random.random() < 0.5) if slices else None
    return Subject(NAMES[seed % len(NAMES)], panels, network + network.T, some([0, 9]), scale)
