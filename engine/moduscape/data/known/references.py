"""Known complexes, in a dataset's own names, as named sets and a title."""

from collections.abc import Sequence
from typing import NamedTuple

from moduscape.core.context import Context, reporting_to
from moduscape.core.dataset import Origin
from moduscape.core.errors import InputError
from moduscape.data.files import Source
from moduscape.data.known.annotations import every_go_complex, go_complexes
from moduscape.data.known.ontology import bundled_ontology
from moduscape.data.names.gene_index import GeneIndex
from moduscape.data.names.genes import bundled_genes, recognise_organism
from moduscape.data.names.organisms import BY_ORTHOLOGY, ORGANISMS, Organism, find_organism
from moduscape.data.names.rodents import are_rodent_symbols
from moduscape.data.progress import part_of
from moduscape.data.proteins.matching import (
    NodeFinder,
    accession_advice,
    accession_files,
    is_as_written,
    organism_genes,
)
from moduscape.data.services.complex_portal import complex_file
from moduscape.data.services.downloads import Download, download, downloaded_on

type NamedSets = dict[str, list[str]]


class Uploaded(NamedTuple):
    sets: NamedSets
    origin: Origin


def uploaded_complexes(
    source: Source, nodes: Sequence[str], named: Organism | str | None = None
) -> Uploaded:
    """A file in the nodes' own kind of name is taken as written; any other is translated."""
    organism = find_organism(named) if named else recognise_organism(nodes)
    # Their symbols do not tell the two apart, and there are far more complexes of the mouse.
    mouse = ORGANISMS["mouse"] if are_rodent_symbols(nodes) else None
    sets, origin = _read(source, organism or mouse)
    translated = _translated(sets, nodes, organism_genes(organism))
    as_written, found = (set(nodes).intersection(_members(each)) for each in (sets, translated))
    if not found and (advice := accession_advice(_members(sets), organism)):
        raise InputError(advice)
    return Uploaded(sets if is_as_written(len(as_written), len(found)) else translated, origin)


def bundled_complexes(organism: Organism | str, nodes: Sequence[str]) -> tuple[NamedSets, str]:
    organism = find_organism(organism)
    sets = _translated(go_complexes(organism), nodes, bundled_genes(organism))
    how = "bundled, by orthology" if organism in BY_ORTHOLOGY else "bundled"
    return sets, f"GO-derived complexes of {organism.latin} ({how}, {bundled_ontology().release})"


def every_bundled_complex(organism: Organism, nodes: Sequence[str]) -> NamedSets:
    return _translated(every_go_complex(organism), nodes, bundled_genes(organism))


def complex_portal_files(organism: Organism | str) -> tuple[Download, ...]:
    """Complex Portal lists accessions, which STRING's aliases translate where none are bundled."""
    return (complex_file(organism), *accession_files(find_organism(organism)))


def complex_portal_complexes(
    context: Context, organism: Organism | str, nodes: Sequence[str], refresh: bool = False
) -> tuple[NamedSets, str]:
    organism, file = find_organism(organism), complex_file(organism)
    download(part_of(context, 0, 0.5), [file], refresh)
    download(part_of(context, 0.5, 0.9), complex_portal_files(organism))
    context.progress("Matching the complexes to the network", 0.9)
    with reporting_to(part_of(context, 0.9, 1)):
        genes = organism_genes(organism)
    title = f"Complex Portal, {organism.latin}, downloaded on {downloaded_on([file])}"
    return _translated(_read(file.path).sets, nodes, genes), title


def _read(source: Source, organism: Organism | None = None) -> Uploaded:
    from moduscape.data.readers.set_files import read_complexes

    entries, origin = read_complexes(source, organism)
    return Uploaded(entries.as_lists(), origin)


def _translated(sets: NamedSets, nodes: Sequence[str], genes: GeneIndex | None) -> NamedSets:
    """A member that is no node keeps its name."""
    members = sorted(_members(sets))
    found = NodeFinder(nodes, genes).nodes_of(members)
    node = {member: node or member for member, node in zip(members, found, strict=True)}
    return {name: list(dict.fromkeys(map(node.__getitem__, group))) for name, group in sets.items()}


def _members(sets: NamedSets) -> set[str]:
    return {member for group in sets.values() for member in group}
