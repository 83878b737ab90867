"""The Gene Ontology, and the form in which every organism's annotations are written."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from moduscape.data.known.ontology import ancestry
from scripts.bundle.output import compact, write_arrays, write_columns
from scripts.bundle.sources import Sources

ASPECT_TABLES = ("go_bp", "go_mf", "go_cc")


def convert_ontology(sources: Sources) -> None:
    database = sources.database("r-bioc-go.db")
    query = "SELECT _id, go_id, term, ontology FROM go_term WHERE go_id != 'all' ORDER BY go_id"
    keys, ids, names, aspects = zip(*database.execute(query), strict=True)
    position = {key: term for term, key in enumerate(keys)}
    parents: list[list[int]] = [[] for _ in keys]
    for table in ASPECT_TABLES:
        for key, parent, relation in database.execute(f"SELECT * FROM {table}_parents"):
            if relation in ("isa", "part of") and parent in position:
                parents[position[key]].append(position[parent])
    secondary = grouped(database, "SELECT _id, secondary FROM go_synonym WHERE like_go_id")
    former_ids = [joined(secondary[key]) for key in keys]
    write_columns("go-terms", ids=ids, names=names, aspects=aspects, former_ids=former_ids)
    ancestors = ancestry(parents)
    write_arrays(
        "go-ancestors",
        ancestors=compact(ancestors.indices),
        starts=ancestors.indptr,
        release=f"GO {_metadata(database, 'GOSOURCEDATE')}",
    )


def write_annotations(
    organism: str, rows: list[tuple[int, str, str]], *, release: str, credit: str
) -> None:
    genes, terms, codes = zip(*sorted({row for row in rows if row[2] != "ND"}), strict=True)
    term_ids, term_numbers = np.unique(terms, return_inverse=True)
    evidence_codes, code_numbers = np.unique(codes, return_inverse=True)
    write_arrays(
        f"{organism}-annotations",
        columns=compact([genes, term_numbers, code_numbers]),
        term_ids=term_ids,
        evidence_codes=evidence_codes,
        release=release,
        credit=credit,
    )


def grouped(database: sqlite3.Connection, query: str) -> dict[int, set[str]]:
    groups = defaultdict(set)
    for key, value in database.execute(query):
        groups[key].add(value)
    return groups


def joined(names: Iterable[str]) -> str:
    return "|".join(sorted(names))


def _metadata(database: sqlite3.Connection, name: str) -> str:
    [[value]] = database.execute("SELECT value FROM metadata WHERE name = ?", [name])
    return str(value)
