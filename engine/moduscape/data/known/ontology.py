"""The Gene Ontology: the bundled release, or the user's OBO file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter

import numpy as np
from scipy import sparse

from moduscape.core.arrays import Array, Sparse, binary, incidence
from moduscape.core.errors import InputError, LimitError
from moduscape.data.bundled import read_arrays, read_columns
from moduscape.data.files import Source, read_text
from moduscape.data.messages import listed
from moduscape.data.parsing.collector import collector_paused
from moduscape.data.progress import report

GO_ASPECTS = {"BP": "Biological process", "MF": "Molecular function", "CC": "Cellular component"}
PATHWAYS = "RE"
ASPECTS = GO_ASPECTS | {PATHWAYS: "Reactome pathway"}
_ASPECT_OF_NAMESPACE = {title.lower().replace(" ", "_"): code for code, title in GO_ASPECTS.items()}
_PROTEIN_COMPLEX = "GO:0032991"
# GO has about 20. The ancestors of a chain take memory by the square of its length.
MAX_LEVELS = 128
_TAG = re.compile(
    r"\n(?:(id|namespace|alt_id|is_a|is_obsolete|replaced_by|relationship(?=: *part_of )):"
    r" *(?:part_of +)?(\S+)|name: *(.*))"
)


@dataclass(frozen=True, eq=False)
class Ontology:
    """The terms in use; obsolete ones are left out.

    former_ids: for each term, its secondary ids and the obsolete ids it replaces, joined by "|".
    ancestors: terms × terms, over `is_a` and `part_of`. A term is its own ancestor.
    """

    ids: Sequence[str]
    names: Sequence[str]
    aspects: Sequence[str]
    former_ids: Sequence[str]
    ancestors: Sparse
    release: str

    @cached_property
    def positions(self) -> dict[str, int]:
        """The term that an annotation to each id belongs to."""
        former = {
            name: term
            for term, names in enumerate(self.former_ids)
            if names
            for name in names.split("|")
        }
        return former | {name: term for term, name in enumerate(self.ids)}

    @cached_property
    def is_complex(self) -> Array:
        """Which terms are protein-containing complexes or their parts."""
        root = np.array(self.ids, object) == _PROTEIN_COMPLEX
        below: Array = (self.ancestors @ root > 0) & ~root
        return below


def ancestry(parents: Sequence[Sequence[int]]) -> Sparse:
    """Each term with all that lie above it. Squaring doubles the reach."""
    reach = incidence([[term, *above] for term, above in enumerate(parents)], len(parents))
    while (further := reach @ reach).nnz > reach.nnz:
        reach = further.sign()
    return binary(reach)


@cache
def bundled_ontology() -> Ontology:
    terms, arrays = read_columns("go-terms"), read_arrays("go-ancestors")
    ones = np.ones(len(arrays["ancestors"]), np.int32)
    ancestors = sparse.csr_array((ones, arrays["ancestors"].astype(np.int32), arrays["starts"]))
    return Ontology(**terms, ancestors=ancestors, release=str(arrays["release"]))


@collector_paused()
def read_obo(source: Source) -> Ontology:
    report("Reading the ontology")
    header, *stanzas = f"\n{read_text(source)}".split("\n[")
    bodies = (stanza for stanza in stanzas if stanza.startswith("Term]"))
    entries = {tags["id"][0]: tags for tags in map(_tags, bodies) if "id" in tags}
    terms = {name: tags for name, tags in entries.items() if tags.get("is_obsolete") != ["true"]}
    if not terms:
        raise InputError(f"{source.name} is not an OBO ontology: it has no [Term] in use.")

    report("Linking the ontology's terms")
    former: dict[str, list[str]] = {name: [] for name in terms}
    for name, tags in entries.items():
        if (heir := _heir(name, entries)) in terms:
            former[heir] += tags.get("alt_id", []) + ([name] if heir != name else [])
    position = {name: number for number, name in enumerate(terms)}
    parents = [
        [position[up] for up in tags.get("is_a", []) + tags.get("relationship", []) if up in terms]
        for tags in terms.values()
    ]
    _check_hierarchy(source.name, list(terms), parents)
    namespaces = (tags.get("namespace", [""])[0] for tags in terms.values())
    version = re.search(r"^data-version:.*?(\d{4}-\d\d-\d\d)", header, re.MULTILINE)
    return Ontology(
        ids=list(terms),
        names=[tags.get("name", [name])[0] for name, tags in terms.items()],
        aspects=[_ASPECT_OF_NAMESPACE.get(namespace, namespace) for namespace in namespaces],
        former_ids=["|".join(names) for names in former.values()],
        ancestors=ancestry(parents),
        release=f"GO {version[1]}" if version else source.name,
    )


def _check_hierarchy(name: str, ids: list[str], parents: list[list[int]]) -> None:
    levels = TopologicalSorter(dict(enumerate(parents)))
    try:
        levels.prepare()
    except CycleError as error:
        cycle = listed([ids[term] for term in error.args[1][1:]])
        raise InputError(
            f"{name} has a cycle: by is_a and part_of, these terms lie above themselves: {cycle}. "
            "Correct it, or use GO's go-basic.obo, which has none."
        ) from None
    for _ in range(MAX_LEVELS):
        levels.done(*levels.get_ready())
    if levels.is_active():
        raise LimitError(f"The terms of {name} are nested more than {MAX_LEVELS} levels deep.")


def _tags(stanza: str) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    for tag, value, name in _TAG.findall(stanza):
        tags.setdefault(tag or "name", []).append(value or name.partition(" ! ")[0].strip())
    return tags


def _heir(name: str, entries: dict[str, dict[str, list[str]]]) -> str:
    """Where `replaced_by` leads in the end. `consider` is advice for curators, and not followed."""
    seen = set()
    while name not in seen and "replaced_by" in entries.get(name, {}):
        seen.add(name)
        name = entries[name]["replaced_by"][0]
    return name
