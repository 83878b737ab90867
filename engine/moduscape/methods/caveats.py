"""The caveats that several methods share, and the data on which defaults were tuned."""

from dataclasses import dataclass

from moduscape.core.dataset import Dataset
from moduscape.core.method import Caveat


@dataclass(frozen=True)
class PublicData:
    """Known by its example's name, which a part of it keeps, or as a file by its size."""

    title: str
    nodes: int = 0
    edges: int = 0
    example: str = ""
    sets: int = 0

    def matches(self, dataset: Dataset) -> bool:
        if dataset.origin.format == "example":
            return dataset.origin.source == self.example
        sets = 0 if dataset.sets is None else dataset.sets.shape[0]
        return (dataset.size, dataset.edge_count, sets) == (self.nodes, self.edges, self.sets)


CORA = PublicData("Cora", 2708, 5278, "cora")
CITESEER = PublicData("Citeseer", 3327, 4552, "citeseer")
PUBMED = PublicData("Pubmed", 19_717, 44_324, "pubmed")
CORA_ML = PublicData("Cora-ML", 2995, 8158)
DBLP = PublicData("DBLP", 17_716, 52_867)
MNIST = PublicData("the bundled MNIST digits", example="mnist")
COLLINS = PublicData("the Collins network", 1622, 9074, "collins")
KROGAN = PublicData("the Krogan core network", 2708, 7123, "krogan")
GAVIN = PublicData("Gavin's purifications", 2761, sets=2166)
DIP = PublicData("DIP's yeast network", 4930, 17_201)
BIOGRID = PublicData("BioGRID's yeast network", 5640, 59_748)
HUMAN_STRING = PublicData("the bundled human STRING network", 10_335, 58_059, "human-string")
HUMAN = PublicData("the bundled human network", example="human")
STRING_IN_CORUM = PublicData("STRING's network of CORUM's proteins", 4289, 130_775)
HURI = PublicData("HuRI", 8238, 51_974)


def tuned_on(*data: PublicData) -> Caveat:
    def caveat(dataset: Dataset) -> str:
        title = next((each.title for each in data if each.matches(dataset)), None)
        return (
            f"The method's defaults were tuned on {title} with the known groups in view, so its "
            "scores there are optimistic."
            if title
            else ""
        )

    return caveat


def without_own_features(text: str) -> Caveat:
    """For protein networks as they usually come: bare, or with GO terms."""
    return lambda dataset: "" if dataset.has_own_features else text


FOR_BROAD_CLASSES = without_own_features(
    "The method is made to find a few broad classes, not protein complexes."
)
