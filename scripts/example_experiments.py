"""Writes the invented experiments in assets/examples: `python -m scripts.example_experiments`."""

from pathlib import Path

import numpy as np
from scipy import stats

from moduscape.data.examples import load_example

FOLDER = Path(__file__).parents[1] / "assets" / "examples"
LABEL = "# Invented example: the genes are real, and the numbers are not."

GENES = {
    "proteasome": "PSMA1 PSMA2 PSMA3 PSMA4 PSMA5 PSMA6 PSMA7 PSMB1 PSMB2 PSMB3 PSMB4 PSMB5 PSMB6",
    "chaperonin": "TCP1 CCT2 CCT3 CCT4 CCT5 CCT6A CCT7 CCT8",
    "helicase": "MCM2 MCM3 MCM4 MCM5 MCM6 MCM7 CDC45 GINS1 GINS2 GINS3 GINS4",
    "sterols": "HMGCS1 HMGCR MVK MVD FDPS FDFT1 SQLE LSS CYP51A1 MSMO1 NSDHL DHCR7 IDI1",
    "exosome": "EXOSC1 EXOSC2 EXOSC3 EXOSC4 EXOSC5 EXOSC6 EXOSC7 EXOSC8 EXOSC9 EXOSC10",
    "initiation": "EIF3A EIF3B EIF3C EIF3D EIF3E EIF3F EIF3G EIF3H EIF3I EIF3K EIF3L EIF3M",
    "signalosome": "GPS1 COPS2 COPS3 COPS4 COPS5 COPS6 COPS7A COPS8",
    "actin": "ACTR2 ACTR3 ARPC1B ARPC2 ARPC3 ARPC4 ARPC5",
    "exocyst": "EXOC1 EXOC2 EXOC3 EXOC4 EXOC5 EXOC6 EXOC7 EXOC8",
}
# Each group's log2 change at each time.
TIMES = ("2 h", "8 h", "24 h")
CHANGES = {
    "chaperonin": (1.3, 1.0, 0),
    "initiation": (-1.1, -0.9, 0),
    "proteasome": (0, 1.0, 1.5),
    "helicase": (0, -0.9, -1.8),
    "sterols": (0, 0, 1.4),
    "exosome": (0, 0, -1.2),
}
BAITS = {
    "Bait A": ("signalosome", "proteasome"),
    "Bait B": ("chaperonin", "actin"),
    "Bait C": ("exosome", "initiation"),
    "Bait D": ("exocyst", "chaperonin"),
    "Bait E": (),
}
REPLICATES = 4


def proteins(random: np.random.Generator, others: int) -> np.ndarray:
    """The groups' genes, and others drawn as a mass spectrometer would: the well-known first."""
    network = load_example("human")
    weights = np.sqrt(np.diff(network.network.indptr))
    drawn = random.choice(network.nodes, others, replace=False, p=weights / weights.sum())
    return np.union1d(drawn, " ".join(GENES.values()).split())


def time_course(random: np.random.Generator) -> list[list[str]]:
    genes = proteins(random, 1500)
    columns = [["Gene", *genes]]
    for number, time in enumerate(TIMES):
        effects = random.normal(0, 0.15, len(genes))
        for group, changes in CHANGES.items():
            members = np.isin(genes, GENES[group].split())
            effects[members] += changes[number] * random.normal(1, 0.2, members.sum())
        control, treated = random.normal(0, 0.35, (2, REPLICATES, len(genes)))
        treated += effects
        ratios, p = (treated - control).mean(axis=0), stats.ttest_ind(treated, control).pvalue
        columns.append([f"log2 ratio {time}", *(f"{ratio:.2f}" for ratio in ratios)])
        columns.append([f"p-value {time}", *(f"{value:.2g}" for value in p)])
    return [list(row) for row in zip(*columns, strict=True)]


def pull_downs(random: np.random.Generator) -> list[list[str]]:
    genes = proteins(random, 500)
    rows = [["Bait", "PreyGene", "AvgSpec", "SaintScore", "BFDR"]]
    for bait, groups in BAITS.items():
        partners = np.isin(genes, " ".join(GENES[group] for group in groups).split())
        passes = random.random(len(genes)) < np.where(partners, 0.8, 0.01)
        for gene in np.flatnonzero(passes | partners | (random.random(len(genes)) < 0.35)):
            score = random.uniform(0.9, 1) if passes[gene] else random.beta(1, 6) * 0.7
            counts = random.integers(8, 40) if passes[gene] else random.integers(1, 8)
            rate = (1 - score) * (0.3 if passes[gene] else 0.75)
            rows.append([bait, genes[gene], str(counts), f"{score:.2f}", f"{rate:.2f}"])
    return rows


def main() -> None:
    for name, rows_of in {"experiment.tsv": time_course, "baits.tsv": pull_downs}.items():
        lines = [LABEL, *map("\t".join, rows_of(np.random.default_rng(1)))]
        (FOLDER / name).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
