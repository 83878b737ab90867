"""Whether the names of clusters describe the Complex Portal complexes that those clusters match.

Each cluster that overlaps a complex by 0.25 or more is paired with its closest one. The verdicts in
naming_verdicts.tsv are model-labelled, by this rubric, which was fixed before any name was seen.
They are of the words alone: genes that a name adds in brackets earn nothing.

right  The name, or one of two that are joined, is that of the complex, of a family of which it is a
       variant, of an assembly of which it is a recognised part, or of a recognised part of it. Or
       it is the specific activity, process or pathway that the complex is chiefly known for.
vague  It is true of the complex, but as true of many unrelated ones, or it is a side role.
wrong  It names another complex, or a process that this one is not known for, and so would mislead.

A name of genes alone is neither right nor wrong. A second share counts it as right if all its genes
are subunits of the complex. Naming was developed on the clusters of the bundled networks.
"""

import csv
import re
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import moduscape
from benchmarks.common import options, print_table
from moduscape.analysis.scores.complex_scores import MATCH_OVERLAP, closest_complexes, reference_for
from moduscape.analysis.terms.naming import name_clusters
from moduscape.core.arrays import columns_in_row
from moduscape.data.known.references import uploaded_complexes

VERDICTS = Path(__file__).with_name("naming_verdicts.tsv")


class Pair(NamedTuple):
    """words: the name without its genes in brackets; empty for a name of genes alone."""

    cluster: int
    accession: str
    complex: str
    words: str
    genes_are_subunits: bool


def words_of(name, terms, annotations):
    """Some terms end in brackets of their own, and the name of a family of genes has no term."""
    name = re.sub(r" #\d+$", "", name)
    if not terms:
        family = re.match(r".* (family|complex)(?= \(|$)", name)
        return family[0] if family else ""
    last = annotations.names[annotations.positions[terms[-1]]]
    return name if name.lower().endswith(last.lower()) else name.rpartition(" (")[0] or name


def pairs_of(findings, naming, gmt):
    rows = [line.split("\t") for line in gmt.read_text().splitlines()]
    titles = {accession: title for accession, title, *_ in rows}
    nodes, annotations = findings.dataset.nodes, findings.knowledge.annotations
    sets = uploaded_complexes(gmt, nodes).sets
    reference = reference_for(nodes, sets, gmt.name)
    symbols = [description.symbol for description in findings.knowledge.descriptions]
    closest = closest_complexes(findings.clustering.membership, reference)
    for cluster, (row, overlap, name, terms) in enumerate(zip(*closest, *naming, strict=True)):
        if overlap >= MATCH_OVERLAP:
            accession = re.search(r"CPX-\d+", reference.names[row])[0]
            subunits = {symbols[node] for node in columns_in_row(reference.membership, row)}
            words = words_of(name, terms, annotations)
            inside = set(name.partition(" #")[0].split(", ")) <= subunits
            yield Pair(cluster, accession, titles[accession], words, inside)


def read_verdicts():
    with VERDICTS.open(newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(row["accession"], row["name"]): row["model_verdict"] for row in rows}


def verdict_of(pair, verdicts):
    return verdicts.get((pair.accession, pair.words), "unjudged") if pair.words else "genes"


def shares(pairs, verdicts):
    counts = Counter(verdict_of(pair, verdicts) for pair in pairs)
    counts["right, with genes"] = counts["right"] + sum(p.genes_are_subunits for p in pairs)
    kinds = ("right", "vague", "wrong", "genes", "right, with genes", "unjudged")
    return {"Clusters": len(pairs)} | {
        kind.capitalize(): f"{counts[kind] / max(len(pairs), 1):.1%}" for kind in kinds
    }


def main():
    parser = options(__doc__.partition("\n")[0])
    parser.add_argument("complexes", type=Path, help="a GMT: accession, name, then the subunits")
    parser.add_argument("networks", nargs="*", default=["human"], help="examples or files")
    given, verdicts = parser.parse_args(), read_verdicts()
    rows, unjudged = [], set()
    for network in given.networks:
        findings = moduscape.cluster(network).findings
        enrichment, start = findings.enrichment, time.process_time()
        naming = name_clusters(findings.dataset, findings.clustering.membership, enrichment)
        seconds = time.process_time() - start
        pairs = list(pairs_of(findings, naming, given.complexes))
        about = {"Network": Path(network).name}
        rows.append(about | shares(pairs, verdicts) | {"Seconds to name all": seconds})
        unjudged |= {pair[1:4] for pair in pairs if verdict_of(pair, verdicts) == "unjudged"}
    print_table(rows)
    for pair in sorted(unjudged):
        print("Unjudged:", *pair, sep="\t")


if __name__ == "__main__":
    main()
