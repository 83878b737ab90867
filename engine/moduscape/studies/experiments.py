"""The papers' experiments, as runs to do. What the papers report is only ever shown beside them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import pandas as pd

from moduscape.analysis.knowledge import Knowledge
from moduscape.core.context import Context
from moduscape.core.errors import SettingsError
from moduscape.data.examples import load_example
from moduscape.data.proteins.networks import neighbourhood
from moduscape.methods.registry import all_methods
from moduscape.runs.run import Request
from moduscape.studies import published
from moduscape.studies.batch import Entry
from moduscape.studies.trials import Extras

_STAND_IN, _STAND_IN_SIZE = "stand-in: around ", 300
_CITATIONS = ("cora", "citeseer", "pubmed")
_HYPERGRAPH_DATA = ("mnist", *(_STAND_IN + name for name in ("TP53", "BRCA1", "EGFR")))
_FIVE = ("kh", "kD", "Ah", "AD", "hdhpa")
_QUICK_SEEDS, _FULL_SEEDS = 2, 10
STAND_INS = (
    "The paper's six protein networks are not published. The stand-ins are the "
    f"{_STAND_IN_SIZE} proteins nearest to one protein in the bundled human network, scored "
    "against the bundled GO-derived complexes."
)


@dataclass(frozen=True)
class Experiment:
    """At its quick size, an experiment has fewer seeds and only its first `quick_data` datasets.

    vary: one setting and its values. scores: the columns to report, the leading one first.
    preset: the method's preset to run, if not its defaults.
    claim: what the paper says. paper: its figure for a dataset, method, value and score, or None.
    """

    title: str
    claim: str
    data: tuple[str, ...]
    methods: tuple[str, ...]
    scores: tuple[str, ...]
    vary: dict[str, Sequence[Any]] = field(default_factory=dict)
    paper: Callable[[str, str, Any, str], float | None] = lambda *key: None
    preset: str = ""
    quick_data: int = 1
    seeds: tuple[int, int] = (_QUICK_SEEDS, _FULL_SEEDS)
    extras: Extras = field(default_factory=Extras)

    @property
    def keys(self) -> list[str]:
        return ["data", "method", *self.vary]

    def entries(self, *, full: bool) -> list[Entry]:
        return list(self._entries(self.data if full else self.data[: self.quick_data], full))

    def summary(self, table: pd.DataFrame) -> pd.DataFrame:
        """From a row for each run to each score's mean, its SD, and the paper's figure."""
        groups = table.groupby(self.keys, sort=False)
        summary = groups.size().rename("seeds").to_frame()
        for score in (name for name in self.scores if name in table):
            summary[score], summary[f"{score} SD"] = groups[score].mean(), groups[score].std()
            figures = [self.paper(key[0], key[1], key[-1], score) for key in summary.index]
            if any(figure is not None for figure in figures):
                summary[f"{score} in the paper"] = pd.array(figures, "Float64")
        summary["caveat"] = [" ".join(caveats_in(*key[:2])) for key in summary.index]
        if "problem" in table:
            summary["problem"] = groups["problem"].first()
        return summary.round(4).reset_index()

    def _entries(self, datasets: Sequence[str], full: bool) -> Iterator[Entry]:
        choices = [{name: v} for name, values in self.vary.items() for v in values] or [{}]
        extras = replace(self.extras, label_free=False)
        for data in datasets:
            knowledge = _knowledge(data)
            for method in self.methods:
                preset = all_methods()[method].settings.presets[self.preset] if self.preset else {}
                for seed in range(self.seeds[full]):
                    for chosen in choices:
                        request = Request.of(knowledge.dataset, method, preset | chosen, seed)
                        columns = {"data": data, "method": method, **chosen}
                        yield Entry(request, knowledge, columns, extras)


def caveats_in(data: str, method: str) -> tuple[str, ...]:
    """For a row of an experiment."""
    return all_methods()[method].caveats_for(_knowledge(data).dataset)


@cache
def _knowledge(data: str) -> Knowledge:
    if not data.startswith(_STAND_IN):
        return Knowledge(load_example(data))
    centre, human = data.removeprefix(_STAND_IN), load_example("human-string")
    return Knowledge(neighbourhood(Context(), centre, _STAND_IN_SIZE, human))


def _table_3(data: str, method: str, value: Any, score: str) -> float:
    return float(getattr(published.TGAE_TABLE_3[data][method], score.lower()))


def _cost(data: str, method: str, value: Any, score: str) -> float:
    if score == "seconds":
        return published.TGAE_SECONDS[data][method]
    return published.TGAE_KILOBYTES[data][method] * 1024 / 4


_FOUR_SCORES = ("ACC", "F1", "NMI", "ARI")

EXPERIMENTS = {
    "table3": Experiment(
        "TGAE, Table 3: all methods",
        "The paper reports one figure for each, with no spread over seeds.",
        _CITATIONS,
        tuple(published.TGAE_TABLE_3["cora"]),
        _FOUR_SCORES,
        paper=_table_3,
        seeds=(1, _FULL_SEEDS),
    ),
    "epsilon": Experiment(
        "TGAE, Figure 3: ε",
        "The paper finds 1e-12 best among values up to 1e-8, and gives only a plot. "
        "The last two values are ours, large enough to act.",
        _CITATIONS[:2],
        ("tgae",),
        _FOUR_SCORES,
        {"epsilon": (0.0, 1e-15, 1e-12, 1e-8, 0.1, 1.0)},
    ),
    "gamma": Experiment(
        "TGAE, Figure 4: γ",
        "The paper finds 0.1 best, says that it uses 0.01, and gives only a plot.",
        ("citeseer",),
        ("tgae",),
        _FOUR_SCORES,
        {"gamma": (0.001, 0.01, 0.1, 1.0, 10.0)},
    ),
    "mse-weight": Experiment(
        "TGAE, Figure 4: the MSE weight",
        "The paper finds 0 worst and 0.05 best, and gives only a plot.",
        ("citeseer",),
        ("tgae",),
        _FOUR_SCORES,
        {"mse_weight": (0.0, 0.05, 0.5, 5.0)},
    ),
    "l2-norm": Experiment(
        "TGAE, section 4.4: the L2 norm",
        "The paper reports ACC 0.717 with it and 0.669 without, in its discussion of Pubmed.",
        _CITATIONS,
        ("tgae",),
        _FOUR_SCORES,
        {"l2_norm": (False, True)},
        paper=lambda data, _, on, score: (
            published.TGAE_L2_NORM_ACC[on] if (data, score) == ("pubmed", "ACC") else None
        ),
    ),
    "sizes": Experiment(
        "TGAE, Tables 4 and 5: sizes and run times",
        "The paper's kilobytes are shown as parameters of four bytes. Its seconds are for 100 "
        "epochs of each stage on its own machine; ours are for a run with the defaults, "
        "which give TGAE a far smaller model.",
        _CITATIONS,
        ("daegc", "tgae"),
        ("seconds", "parameters"),
        paper=_cost,
        extras=Extras(cold=True),
        seeds=(1, 3),
    ),
    "tsne": Experiment(
        "TGAE, Figure 5: t-SNE of four embeddings",
        "The paper sees the classes best separated in its own method's map.",
        ("citeseer",),
        ("deepwalk", "arvga", "daegc", "tgae"),
        ("ACC", "NMI"),
        paper=_table_3,
        seeds=(1, 3),
        extras=Extras(map=True),
    ),
    "support": Experiment(
        "HDHPA, Figure 4: dense parts against σ",
        "On one network, the paper sees their number rise with σ and settle above 5. These runs "
        "use its settings. Once σ is high enough to leave nodes out, which `coverage` shows, the "
        f"number falls again. {STAND_INS}",
        _HYPERGRAPH_DATA,
        ("hdhpa",),
        ("parts", "clusters", "coverage"),
        {"support": tuple(range(1, 11))},
        preset="paper",
        quick_data=2,
    ),
    "five-methods": Experiment(
        "HDHPA, Tables 4 to 6: five methods",
        "The paper ranks HDHPA first on MNIST and on half of its networks. Ours run with "
        "Moduscape's defaults. The paper's MNIST figures for HDHPA and kD are impossible: "
        f"no clustering has a positive ARI above its FM. {STAND_INS} "
        "Each holds only 10 to 20 of those, so one match moves a score far.",
        _HYPERGRAPH_DATA,
        _FIVE,
        ("FM", "ARI", "composite", "f1_one_to_one", "coverage"),
        paper=lambda data, method, _, score: (
            published.HDHPA_MNIST.get(score, {}).get(method) if data == "mnist" else None
        ),
        quick_data=2,
    ),
    "run-times": Experiment(
        "HDHPA, Figure 6: run times",
        "The paper ranks them HDHPA (under 10 s), kD, AD, kh, Ah (up to 18.4 s), and gives only a "
        "plot. Here AD is HDHPA without its last steps, so the two take about as long. MNIST's "
        f"seconds include t-SNE. Several workers slow each other's runs. {STAND_INS}",
        _HYPERGRAPH_DATA,
        _FIVE,
        ("seconds",),
        extras=Extras(cold=True),
        quick_data=2,
    ),
}


def find_experiment(name: str) -> Experiment:
    if name.lower() not in EXPERIMENTS:
        raise SettingsError(f"No experiment is called {name}. Choose {', '.join(EXPERIMENTS)}.")
    return EXPERIMENTS[name.lower()]
