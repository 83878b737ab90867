"""Fits the coefficients of `complexes`, by an evolution strategy that starts from those in use.

It takes about five minutes. Its result was rounded, and the bar and the cost of an overlap were
then set by the scores on the five published networks. The held-out networks were scored once, after
that; their references are those of the fit.

These did not raise F1 at an equal composite: discounting hubs as shared partners, scaling by each
protein's affinity, several trees, growth from each protein, attaching every close outsider or loose
protein, degree-corrected surprise, votes among similar candidates, and models that predict a match.
"""

import numpy as np

from benchmarks.common import options, print_table
from benchmarks.complex_networks import five, others, planted, with_references
from benchmarks.peers import NETWORKS
from moduscape.analysis.scores.complex_scores import complex_scores
from moduscape.core.context import Context
from moduscape.methods.complexes.candidates import find_candidates
from moduscape.methods.complexes.selection import FITTED, Model, chosen
from moduscape.methods.complexes.traits import Traits

# F1 leads: a gain of 5% in it is worth 0.1 of the composite.
COMPOSITE_WEIGHT = 0.5
# The mean over the five published networks, so that F1 is not bought by leaving complexes out.
LEAST_COMPOSITE = 1.94
# Published networks count more than copies. HuRI holds so few complexes that its F1 is noise.
WEIGHTS = dict.fromkeys([*NETWORKS, "human"], 2.5) | {"HuRI": 0.3}
POPULATION = 16


def scores(model, candidates, reference):
    found = complex_scores(chosen(candidates, model), reference)
    return found["f1_one_to_one"], found["composite"]


def merit(model, cases):
    f1, composite = np.transpose([scores(model, *case) for case in cases.values()])
    weights = [WEIGHTS.get(title, 1) for title in cases]
    shortfall = max(0, LEAST_COMPOSITE - composite[[title in NETWORKS for title in cases]].mean())
    gain = np.average(np.log(f1 + 1e-3) + COMPOSITE_WEIGHT * composite, weights=weights)
    return gain - shortfall


def moved(steps, mean, spread):
    """FITTED after a step in each coefficient, in units of its trait's spread."""
    steps, mean, spread = iter(steps), Traits(*mean)._asdict(), Traits(*spread)._asdict()
    quality = {t: value + next(steps) / spread[t] for t, value in FITTED.quality.items()}
    precedence = {t: value + 3 * next(steps) / spread[t] for t, value in FITTED.precedence.items()}
    relative = FITTED.relative + next(steps) / 2
    # The bar moves along, so that one step does not let everything in or out.
    shift = sum((quality[t] - FITTED.quality[t]) * mean[t] for t in quality)
    bar = FITTED.bar + next(steps) + shift * (1 - relative)
    novelty = FITTED.novelty * np.exp(next(steps))
    return Model(quality, precedence, bar, relative, novelty)


def fit(cases, generations):
    """Each generation tries mirrored random steps, and moves to a mean of the better half."""
    traits = np.vstack([candidates.traits for candidates, _ in cases.values()])
    place = np.zeros(len(FITTED.quality) + len(FITTED.precedence) + 3)
    shares = np.log(POPULATION / 2 + 0.5) - np.log(np.arange(1, POPULATION // 2 + 1))
    random, moments, path = np.random.default_rng(0), (traits.mean(axis=0), traits.std(axis=0)), []
    for width in np.geomspace(0.07, 0.035, generations):
        steps = random.normal(0, width, (POPULATION // 2, len(place)))
        tries = np.vstack([place + steps, place - steps])
        best = np.argsort([-merit(moved(each, *moments), cases) for each in tries])
        place = np.average(tries[best[: len(shares)]], axis=0, weights=shares)
        path.append(place)
    # The scores are rough, and a mean of the last places is less likely to sit on a lucky spike.
    return moved(np.mean(path[-generations // 4 :], axis=0), *moments)


def main():
    parser = options(__doc__, needs_data=True)
    parser.add_argument("--generations", type=int, default=100)
    given = parser.parse_args()
    networks = with_references(given.data, [*five(given.data), *others(given.data)])
    cases = {
        title: (find_candidates(Context(), dataset), reference)
        for title, dataset, reference in [*networks, *planted()]
    }
    models = {"In use": FITTED, "Fitted": fit(cases, given.generations)}
    print("One-to-one F1 / composite.\n")
    print_table(
        {"Network": title}
        | {name: "{:.3f} / {:.3f}".format(*scores(each, *case)) for name, each in models.items()}
        for title, case in cases.items()
    )
    for name, model in models.items():
        with np.printoptions(legacy="1.25"):
            print(f"{name}, with merit {merit(model, cases):.3f}: {model}")


if __name__ == "__main__":
    main()
