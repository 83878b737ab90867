"""Everything that a tab has chosen, as one immutable value."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import pydantic
from pydantic import Field, NonNegativeInt, PositiveInt

from moduscape.analysis.maps.projections import Technique
from moduscape.core.context import Device
from moduscape.core.errors import SettingsError
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.known.annotations import Evidence
from moduscape.data.known.ontology import ASPECTS
from moduscape.data.recipes import Recipe
from moduscape.ui.state.uploads import KeptFile

type DataChoice = Recipe[KeptFile]
type Start = Literal["example", "file", "list", "protein", "run"]
type Topic = Literal["itemsets", "hyperedges", "parts", "support"]
# The choices that differ from the defaults, by names such as "view.cluster".
type Fields = dict[str, Any]

MOST_SEEDS = 50
# As an experiment's network: the tab's dataset, with its clusters.
OWN_NETWORK = "data"


@dataclass(frozen=True)
class KnowledgeChoice:
    """What clusters are compared with. "run" means as stored in the run that the data are from.

    renamed: a stored run is named by today's annotations, and not by the words that it kept.
    """

    annotations: Literal["bundled", "current", "files", "run"] = "bundled"
    # Of the current GO.
    organism: str = ""
    gmt: KeptFile | None = None
    gaf: KeptFile | None = None
    obo: KeptFile | None = None
    evidence: Evidence = "all"
    aspects: tuple[str, ...] = tuple(ASPECTS)
    background: Literal["network", "genome", "run"] | KeptFile = "network"
    reference: Literal["go", "complex-portal", "run"] | KeptFile = "go"
    renamed: bool = False


@dataclass(frozen=True)
class ExperimentChoice:
    """The Experiment page's table, and how it is read and tested.

    table: a file or pasted text. Without one, the experiment is the example or, if none is named,
        the one in the run that the data are from.
    network: an example's name, or OWN_NETWORK. None is the organism's.
    is_background: what it measured is the default for enrichment on its network.
    """

    table: str | KeptFile | None = None
    example: str | None = None
    options: ExperimentOptions = field(default_factory=ExperimentOptions)
    network: str | None = None
    background: KeptFile | None = None
    max_q: Annotated[float, Field(gt=0, le=1)] | None = None
    is_background: bool = True

    @property
    def is_chosen(self) -> bool:
        return self.table is not None or self.example is not None


@dataclass(frozen=True)
class View:
    """How the pages show the result. None leaves it to them. Clusters and parts count from 1."""

    start: Start | None = None

    findings: Literal["modules", "versus", "hits", "files"] = "modules"
    module: PositiveInt | None = None
    modules_together: tuple[PositiveInt, ...] = ()
    modules_whole: tuple[PositiveInt, ...] = ()
    drawn: tuple[str, ...] = ()
    fill: Literal["ratio", "module"] = "ratio"
    loose_hits: bool = True
    comparison: str | None = None
    versus: str | None = None
    heat: str | None = None
    hits_of: str | None = None

    cluster: PositiveInt | None = None
    # Families that are open in the table, besides those above the chosen cluster.
    opened: tuple[PositiveInt, ...] | None = None
    # Chosen with `cluster`, by Shift and a click.
    together: tuple[PositiveInt, ...] = ()
    # Shown whole in a figure of discs.
    whole: tuple[PositiveInt, ...] = ()
    close_up: Literal["members", "inside"] | None = None
    listing: Literal["families", "all"] = "families"
    node: str | None = None
    region: tuple[NonNegativeInt, ...] = ()
    search: str = ""
    by_value: str | None = None
    overview: Literal["clusters", "map"] = "clusters"
    technique: Technique = "tsne"
    colour: Literal["cluster", "class"] = "cluster"

    topic: Topic | None = None
    part: PositiveInt = 1
    terms: Literal["bars", "bubbles", "dots"] = "bars"
    unfolded: bool = False
    whole_list: bool = False
    organism: str | None = None
    figure: str | None = None
    column: Literal["single", "double"] | None = None

    ticked: tuple[str, ...] | None = None
    coordinates: Literal["shared", "own"] = "shared"
    loss: str | None = None

    tune: Literal["sweep", "papers"] = "sweep"
    vary: str | None = None
    vary_values: str | None = None
    also_vary: str | None = None
    also_vary_values: str | None = None
    seeds: Annotated[int, Field(ge=1, le=MOST_SEEDS)] = 3
    stability: bool = False
    sweep: str | None = None
    score: str | None = None
    experiment: str = "support"
    full: bool = False

    lesson: str = "tgae"
    step: NonNegativeInt = 0


@dataclass(frozen=True)
class Choices:
    """
    settings: those of the method that differ from its defaults.
    tuned: a digest of the settings that were picked by a score against the labels.
    draft: data that are being entered or read, or were refused. They replace `data` once built.
    earlier_data, other_settings: what was left at each start and each method, to come back to.
    """

    __pydantic_config__ = pydantic.ConfigDict(extra="forbid")

    data: DataChoice = field(default_factory=Recipe)
    method: str = "auto"
    settings: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    device: Device = "auto"
    tuned: str = ""
    knowledge: KnowledgeChoice = KnowledgeChoice()
    experiment: ExperimentChoice = ExperimentChoice()
    view: View = View()
    draft: DataChoice | None = None
    earlier_data: dict[Start, DataChoice] = field(default_factory=dict)
    other_settings: dict[str, dict[str, Any]] = field(default_factory=dict)


_ADAPTER = pydantic.TypeAdapter(Choices)


def fields_of(choices: Choices) -> Fields:
    return _flat(_ADAPTER.dump_python(choices, mode="json", exclude_defaults=True))


def choices_from(fields: Fields) -> Choices:
    """Values may be text."""
    try:
        return _ADAPTER.validate_python(_nested(fields))
    except pydantic.ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][:2][-1])
        reason = problem["msg"].replace("Input", "it", 1)
        raise SettingsError(f"{name} cannot be {problem['input']}: {reason}.") from None


def _flat(tree: dict[str, Any], prefix: str = "") -> Fields:
    fields: Fields = {}
    for name, value in tree.items():
        is_branch = isinstance(value, dict) and value
        fields |= _flat(value, f"{prefix}{name}.") if is_branch else {prefix + name: value}
    return fields


def _nested(fields: Fields) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, value in fields.items():
        *branches, leaf = name.split(".")
        place = tree
        for branch in branches:
            if not isinstance(place.get(branch), dict):
                place[branch] = {}
            place = place[branch]
        place[leaf] = value
    return tree
