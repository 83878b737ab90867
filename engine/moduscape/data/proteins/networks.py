"""Networks around a user's proteins, cut from a network that is already here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from moduscape.core.arrays import Array, edges_of
from moduscape.core.context import Context, reporting_to
from moduscape.core.dataset import Dataset, Origin
from moduscape.core.errors import InputError, SettingsError
from moduscape.core.hits import Hits
from moduscape.data.datasets import subnetwork, with_origin
from moduscape.data.edge_sources import sources_among
from moduscape.data.messages import listed, shorten
from moduscape.data.names.genes import orthology_note, other_organism, refuse_other_organism
from moduscape.data.networks import network_of
from moduscape.data.proteins.coverage import coverage
from moduscape.data.proteins.growth import choose_linkers, nearest_nodes
from moduscape.data.proteins.lists import ProteinList
from moduscape.data.proteins.matching import (
    Meaning,
    NodeFinder,
    accession_advice,
    genes_of,
    organism_of,
)
from moduscape.data.proteins.random_lists import unusual_circles
from moduscape.data.proteins.values import values_by_node

NO_RANDOM_LISTS = (
    "so q cannot compare it with random lists. It says only that a cluster is dense, "
    "which clusters of random proteins can be too."
)
_NAMES_AT_ONCE = 2000
# A list with this share of a network's proteins is that network, not a choice from it.
_WHOLE_NETWORK = 0.9


def network_from_list(
    context: Context,
    proteins: ProteinList,
    base: Dataset,
    linkers: bool = False,
    measured: ProteinList | None = None,
) -> Dataset:
    """The hits and the edges among them. A hit that maps stays, even if `base` lacks it."""
    meanings = _meanings(context, proteins, base)
    hits = [meaning.node for meaning in meanings if meaning.node]
    if 2 * len(hits) < len(proteins):
        refuse_other_organism(proteins.names, organism_of(base), base.name)
    notes = _advice(proteins, base)
    if not hits:
        raise InputError(
            " ".join(notes)
            or f"None of the names ({listed(proteins.names, 3)}) "
            f"is in {base.name} ({listed(base.nodes, 3)})."
        )
    kept = np.array(sorted({base.positions[node] for node in hits if node in base.positions}), int)
    background = measured_names(context, measured, base, hits)
    circles = None
    if len(kept) < _WHOLE_NETWORK * base.size:
        among = [base.positions[name] for name in background if name in base.positions]
        circles = unusual_circles(context, base, kept, np.array(among, int) if background else None)
    else:
        notes.append(f"The list is nearly all of {base.name}, {NO_RANDOM_LISTS}")
    if linkers:
        context.progress("Choosing linkers", 0.8)
        added = choose_linkers(base.network, kept) if len(kept) else []
        names = listed([base.nodes[node] for node in added], 10) or "none joins two hits"
        notes.append(f"Linkers, which are not hits ({len(added):,}): {names}.")
        kept = np.append(kept, np.array(added, int))
    network = _cut(base, kept, hits, f"{proteins.origin.source} in {base.name}")
    network = with_hits(replace(network, circles=circles), proteins, meanings, linkers=linkers)
    return with_origin(with_measured(network, background), notes=notes)


def measured_names(
    context: Context, measured: ProteinList | None, base: Dataset, hits: Iterable[str]
) -> tuple[str, ...]:
    """Each once, by its node's or gene's name if it has one. A hit was measured too."""
    if measured is None:
        return ()
    meanings = _meanings(context, measured, base)
    if not any(meaning.node for meaning in meanings):
        raise InputError(
            f"None of the background's names ({listed(measured.names, 3)}) is in {base.name}."
        )
    pairs = zip(meanings, measured.names, strict=True)
    return tuple(sorted({*hits, *(meaning.node or name for meaning, name in pairs)}))


def with_measured(network: Dataset, names: tuple[str, ...]) -> Dataset:
    if not names or network.hits is None:
        return network
    note = f"The background is the {len(names):,} proteins that were measured."
    return with_origin(replace(network, hits=replace(network.hits, measured=names)), notes=[note])


def neighbourhood(context: Context, protein: str, size: int, base: Dataset) -> Dataset:
    """The protein and those nearest to it, `size` in all, or fewer if no more can be reached."""
    proteins = one_protein(protein, size)
    [meaning] = _meanings(context, proteins, base)
    require_mapped(proteins, meaning, base.name)
    centre = base.positions.get(meaning.node)
    nearest = np.array([]) if centre is None else nearest_nodes(base.network, centre, size)
    if len(nearest) < 2:
        raise InputError(f"{meaning.node} has no partner in {base.name}.")
    network = _cut(base, nearest, [], f"Around {meaning.node} in {base.name}")
    return with_hits(network, proteins, [meaning], size=size)


def one_protein(protein: str, size: int) -> ProteinList:
    if not protein.strip():
        raise InputError("Name a protein to look around.")
    if size < 2:
        raise SettingsError(f"A neighbourhood cannot have {size} proteins: it needs at least 2.")
    return ProteinList((protein.strip(),), origin=Origin(protein.strip(), "one protein"))


def require_mapped(protein: ProteinList, meaning: Meaning, place: str) -> None:
    if meaning.status != "mapped":
        remark = f": {meaning.remark}" if meaning.remark else ""
        message = f"{shorten(protein.names[0], 40)} is {meaning.status} in {place}{remark}"
        raise InputError(message if message.endswith("?") else f"{message}.")


def with_hits(
    network: Dataset, proteins: ProteinList, meanings: Sequence[Meaning], **options: object
) -> Dataset:
    """Adds what each name meant, the list's values, and how the list was read."""
    hits = Hits(
        proteins.names,
        tuple(meaning.status for meaning in meanings),
        tuple(meaning.node for meaning in meanings),
        tuple(meaning.remark for meaning in meanings),
        proteins.values,
    )
    listing = proteins.origin
    read = {"list": listing.source, "list_format": listing.format}
    read |= {f"list_{name}": value for name, value in listing.options.items()}
    network = replace(
        network,
        hits=hits,
        values=network.values | values_by_node(network, hits.nodes, hits.values),
        origin=replace(network.origin, options=network.origin.options | read | options),
    )
    return with_origin(network, listing.dropped, [str(coverage(network)), *listing.notes])


def _meanings(context: Context, proteins: ProteinList, base: Dataset) -> list[Meaning]:
    if base.kind != "network":
        raise InputError(f"Proteins are looked up in a network, and {base.name} holds {base.kind}.")
    context.progress("Matching the names", 0)
    with reporting_to(context):
        finder = NodeFinder(base.nodes, genes_of(base))
    meanings = []
    for number, meaning in enumerate(finder.meanings(proteins.names, proteins.spares), 1):
        meanings.append(meaning)
        if number % _NAMES_AT_ONCE == 0:
            context.progress("Matching the names", 0.8 * number / len(proteins))
    return meanings


def _cut(base: Dataset, kept: Array, extra: Iterable[str], name: str) -> Dataset:
    """Features and labels stay behind, since a hit from outside the network has none."""
    part, organism = subnetwork(base, kept), organism_of(base)
    sources, targets, weights = edges_of(part.network)
    origin = replace(
        base.origin,
        dropped=tuple(
            replace(d, reason=f"{d.reason}, in {base.name}") for d in base.origin.dropped
        ),
        organism=organism.name if organism else "",
    )
    ends = [[part.nodes[node] for node in side] for side in (sources, targets)]
    network = network_of(
        name, ends[0], ends[1], weights, nodes=[*part.nodes, *extra], origin=origin
    )
    values = values_by_node(network, part.nodes, part.values)
    thinning, sources_of = part.thinning_among(network.nodes), sources_among(part, network)
    return replace(network, values=values, edge_sources=sources_of, thinning=thinning)


def _advice(proteins: ProteinList, base: Dataset) -> list[str]:
    """Why a list may map badly. Symbols recur across organisms, so the wrong one maps in part."""
    expected = organism_of(base)
    if mismatch := other_organism(proteins.names, expected, base.name):
        return [mismatch]
    if note := orthology_note(proteins.names, expected):
        return [note]
    advice = accession_advice(proteins.names, expected)
    return [advice] if advice else []
