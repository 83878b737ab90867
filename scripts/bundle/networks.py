"""The human and mouse networks, joined from several databases."""

import itertools
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from moduscape.core.arrays import edges_of
from moduscape.core.dataset import sort_names
from moduscape.data.examples import load_example
from scripts.bundle.human import ByName
from scripts.bundle.orthologues import Animal
from scripts.bundle.output import compact, write_arrays
from scripts.bundle.sources import Sources

type Pairs = set[tuple[str, str]]
type Networks = dict[str, Pairs]

_OBJECTS = {
    "mouse-string": "mmu_string_adj_list",
    "string": "string_adj_list",
    "biogrid": "biogrid_adj_list",
    "intact": "intact_adj_list",
}
_WEIGHTS = {"mouse-string": 2, "string": 2, "string-surest": 1, "biogrid": 1, "intact": 1}


def published_networks(sources: Sources) -> Networks:
    """By source, in its own symbols."""
    networks = {}
    for source, name in _OBJECTS.items():
        lists = sources.r_object("r-pathfindr", "sysdata", name)
        proteins = lists.attributes["dimnames"].values[0].values
        partners = zip(proteins, lists.values, strict=True)
        networks[source] = _pairs((a, b) for a, others in partners for b in others.values)
    surest = load_example("human-string")
    ends = np.array(surest.nodes, object)[np.array(edges_of(surest.network)[:2])]
    return networks | {"string-surest": _pairs(ends.T)}


def convert_networks(published: Networks, human: ByName, mouse: dict[str, Animal]) -> None:
    """An edge is in STRING, or in both BioGRID and IntAct. The other sources add to its weight."""
    symbols = {name: [gene.symbol] for name, gene in human.items() if gene.is_coding}
    networks = {name: _renamed(published[name], symbols) for name in [*_WEIGHTS][1:]}
    edges = networks["string"] | (networks["biogrid"] & networks["intact"])
    networks = {name: pairs & edges for name, pairs in networks.items()}
    _write("human", networks)

    counterparts = _counterparts(mouse)
    carried = {name: _renamed(pairs, counterparts) for name, pairs in networks.items()}
    _write("mouse", {"mouse-string": published["mouse-string"]} | carried)


def _counterparts(mouse: dict[str, Animal]) -> dict[str, list[str]]:
    """For each human gene, its namesake or else the best supported genes that chose it.

    Copying edges to every member of a family would make clusters of the families.
    """
    claims = defaultdict(list)
    for gene in mouse.values():
        for name in gene.orthologues[:1]:
            strength = name.upper() == gene.symbol.upper(), gene.support[name]
            claims[name].append((strength, gene.symbol))
    best = {
        name: [symbol for strength, symbol in found if strength == max(found)[0]]
        for name, found in claims.items()
    }
    return {name: found for name, found in best.items() if len(found) <= 2}


def _pairs(ends: Iterable[Iterable[str]]) -> Pairs:
    return {(min(a, b), max(a, b)) for a, b in ends if a != b}


def _renamed(pairs: Pairs, names: dict[str, list[str]]) -> Pairs:
    both = (itertools.product(names.get(a, ()), names.get(b, ())) for a, b in pairs)
    return _pairs(itertools.chain.from_iterable(both))


def _write(name: str, networks: Networks) -> None:
    everything = set().union(*networks.values())
    nodes = sort_names({protein for pair in everything for protein in pair})
    position = {protein: number for number, protein in enumerate(nodes)}
    pairs = sorted(everything, key=lambda pair: (position[pair[0]], position[pair[1]]))
    weights = [[_WEIGHTS[source] * (p in held) for p in pairs] for source, held in networks.items()]
    write_arrays(
        name,
        nodes=nodes,
        edges=compact([[position[pair[end]] for pair in pairs] for end in (0, 1)]),
        sources=list(networks),
        source_weights=compact(weights),
    )
