"""Which terms each cluster holds more often than its background does, for all clusters at once."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from scipy import sparse

from moduscape.analysis.terms.statistics import log_benjamini_hochberg, log_upper_tail
from moduscape.core.arrays import Array, Sparse, joined_rows, row_of_entries, row_sizes
from moduscape.core.errors import InputError, SettingsError
from moduscape.data import messages
from moduscape.data.known.annotations import Annotations
from moduscape.data.known.ontology import ASPECTS
from moduscape.data.names.genes import refuse_other_organism

# The dashboard's first page needs no table, and pandas takes a third of a second to load.
if TYPE_CHECKING:
    import pandas as pd

type Background = Literal["network", "genome"] | Sequence[str]

SMALLEST_TERM, LARGEST_TERM = 3, 500
# A term is redundant when this share of its hits and a better term's are the same genes.
REDUNDANT_OVERLAP = 0.5
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Enrichment:
    """`table` has a row for each significant term of each cluster, the best first.

    mapped: how many of the nodes name one gene of the annotations.
    in_aspects: which terms are of the chosen aspects, whatever their size.
    """

    table: pd.DataFrame
    annotations: Annotations
    background_size: int
    background_name: str
    mapped: int
    caption: str
    in_aspects: Array

    @property
    def release(self) -> str:
        return self.annotations.release

    def of_cluster(self, number: int, *, folded: bool = False) -> pd.DataFrame:
        """Clusters count from 1. `folded` leaves out the terms that repeat a better one."""
        start, stop = self.table["cluster"].searchsorted([number, number + 1])
        rows = self.table.iloc[start:stop]
        return rows[rows["folded_under"] == ""] if folded else rows


def enrich(
    nodes: Sequence[str],
    membership: Sparse,
    annotations: Annotations,
    *,
    background: Background = "network",
    max_q: float = 0.05,
    aspects: Collection[str] = tuple(ASPECTS),
) -> Enrichment:
    """One-sided hypergeometric tests, adjusted by Benjamini-Hochberg within each cluster.

    Every member of the background counts, annotated or not. A cluster's members outside the
    background are left out.
    """
    import pandas as pd

    if not 0 < max_q <= 1:
        raise SettingsError(f"The largest q cannot be {max_q}: it must be above 0 and at most 1.")
    genes, in_background, background_name = _genes_and_background(nodes, annotations, background)
    background_size = int(in_background.sum())
    term_sizes = annotations.matrix @ in_background[: len(annotations.genes)]
    testable = (term_sizes >= SMALLEST_TERM) & (term_sizes <= LARGEST_TERM)
    in_aspects = _in_aspects(annotations, aspects)
    [tested] = np.nonzero(testable & in_aspects)

    seat_clusters, seat_nodes = _seats(membership, genes, in_background)
    terms_by_gene = annotations.matrix[tested].T.tocsr()
    terms_by_gene.resize(len(in_background), len(tested))
    clusters, terms, hits = _overlaps(terms_by_gene[genes[seat_nodes]], seat_clusters)
    terms = tested[terms]
    cluster_sizes = np.bincount(seat_clusters)[clusters]
    log_p = log_upper_tail(row_sizes(hits), term_sizes[terms], cluster_sizes, background_size)

    limit = math.log(max_q) + _ROUNDING
    [rows] = np.nonzero(log_p <= limit)
    # Of two terms with the same genes, the more specific says more.
    rows = rows[np.lexsort((-annotations.depths[terms[rows]], log_p[rows], clusters[rows]))]
    log_q = log_benjamini_hochberg(log_p[rows], clusters[rows], len(tested))
    rows, log_q = rows[log_q <= limit], log_q[log_q <= limit]

    clusters, terms, hits, log_p = clusters[rows], terms[rows], hits[rows], log_p[rows]
    aspect_numbers = pd.factorize(annotations.aspects)[0][terms]
    better = _representatives(hits, clusters, aspect_numbers)
    ids = _text(annotations.ids, terms)
    table = pd.DataFrame(
        {
            "cluster": clusters + 1,
            "term": ids,
            "name": _text(annotations.names, terms),
            "hits": row_sizes(hits),
            "cluster_size": cluster_sizes[rows],
            "term_size": term_sizes[terms],
            "background": background_size,
            "p": np.exp(log_p),
            "q": np.exp(log_q),
            "neg_log10_p": np.abs(log_p) / math.log(10),
            "genes": pd.array(joined_rows(hits, np.array(nodes, object)[seat_nodes], ", "), "str"),
            "aspect": _text(annotations.aspects, terms),
            "fold": row_sizes(hits) / cluster_sizes[rows] * background_size / term_sizes[terms],
            "neg_log10_q": np.abs(log_q) / math.log(10),
            "folded_under": pd.Series(ids.take(better)).where(better != np.arange(len(rows)), ""),
        }
    )
    mapped = int(np.sum(genes < len(annotations.genes)))
    outside = int(np.sum(~in_background[genes]))
    caption = (
        f"Tested against the {background_size:,} {background_name}, using {annotations.release}; "
        f"{mapped:,} of {len(nodes):,} names were matched"
        + (f", and {outside:,} outside the background were left out." if outside else ".")
        + _ambiguities(annotations, np.array(nodes, object)[genes >= len(annotations.genes)])
    )
    about = background_size, background_name, mapped, caption
    return Enrichment(table, annotations, *about, in_aspects)


def _ambiguities(annotations: Annotations, unmatched: Array) -> str:
    genes = annotations.genes
    names = [
        f"{name} ({' or '.join(genes.symbols[gene] for gene in candidates)})"
        for name in unmatched
        if (candidates := genes.candidates(name))
    ]
    return f" Ambiguous, and so counted as unannotated: {messages.listed(names)}." if names else ""


def _genes_and_background(
    nodes: Sequence[str], annotations: Annotations, background: Background
) -> tuple[Array, Array, str]:
    """Each node's gene, and a mask of genes. An unmatched name is a further gene with no terms."""
    import pandas as pd

    if isinstance(background, str) and background not in ("network", "genome"):
        raise SettingsError(f"The background cannot be {background}: choose network or genome.")
    listed = [] if isinstance(background, str) else list(filter(None, map(str.strip, background)))
    genome = annotations.genes.dictionary
    are_sets = not annotations.aspects.any()
    if background == "genome" and are_sets and genome:
        # Gene sets name only a part of the genome.
        listed = list(genome.symbols)
    names, known = [*nodes, *listed], len(annotations.genes)
    genes = annotations.genes.positions(names)
    if not np.any(genes[: len(nodes)] >= 0):
        raise InputError(
            f"None of the {len(nodes):,} names (such as {', '.join(nodes[:3])}) is in "
            f"{annotations.release}. Check the organism and the kind of identifier."
        )
    if not are_sets and np.mean(genes[: len(nodes)] >= 0) < 0.5:
        refuse_other_organism(nodes, annotations.genes.organism, annotations.release)
    [unmatched] = np.nonzero(genes < 0)
    spellings = np.array([names[number].casefold() for number in unmatched], object)
    genes[unmatched] = known + pd.factorize(spellings)[0]
    genes, listed_genes = np.split(genes, [len(nodes)])

    in_background = np.zeros(known + len(unmatched), bool)
    if not isinstance(background, str):
        in_background[listed_genes] = True
        if not in_background[genes[genes < known]].any():
            raise InputError("The background list has none of the network's annotated proteins.")
        return genes, in_background, "proteins of your background list"
    if background == "genome":
        in_background[:known] = in_background[listed_genes] = True
        if are_sets and not genome:
            return genes, in_background, "genes of the gene sets"
        # An animal's bundled genes leave out most of those that humans lack.
        is_part = (genome if are_sets and genome else annotations.genes).orthologues
        return genes, in_background, "conserved genes" if is_part else "genes of the genome"
    in_background[genes] = True
    return genes, in_background, "proteins of the network"


def _in_aspects(annotations: Annotations, aspects: Collection[str]) -> Array:
    """Terms from outside GO have no aspect to choose, and always count."""
    chosen = {aspect.upper() for aspect in aspects}
    if not chosen or not chosen <= ASPECTS.keys():
        raise SettingsError(f"Choose one or more of the aspects {', '.join(ASPECTS)}.")
    return ~np.isin(annotations.aspects, list(ASPECTS.keys() - chosen))


def _seats(membership: Sparse, genes: Array, in_background: Array) -> tuple[Array, Array]:
    """The cluster and node of each membership that counts: one a gene, in the background."""
    clusters, nodes = row_of_entries(membership).astype(np.int64), membership.indices
    _, firsts = np.unique(clusters * len(in_background) + genes[nodes], return_index=True)
    firsts = np.sort(firsts[in_background[genes[nodes[firsts]]]])
    return clusters[firsts], nodes[firsts]


def _overlaps(terms_by_seat: Sparse, seat_clusters: Array) -> tuple[Array, Array, Sparse]:
    """Each cluster and term that share a gene, with a row of the seats that they share.

    Seats are in cluster order, so in a term's row each cluster's hits lie side by side.
    """
    by_term = terms_by_seat.T.tocsr()
    terms, clusters = row_of_entries(by_term), seat_clusters[by_term.indices]
    starts = np.flatnonzero(np.diff(terms, prepend=-1) | np.diff(clusters, prepend=-1))
    hits = sparse.csr_array(
        (by_term.data, by_term.indices, np.append(starts, by_term.nnz)),
        shape=(len(starts), len(seat_clusters)),
    )
    return clusters[starts], terms[starts], hits


def _representatives(hits: Sparse, clusters: Array, aspects: Array) -> Array:
    """For each row, the row that it folds under, or itself.

    In each round, the best remaining term of each cluster and aspect takes in those like it.
    """
    representatives, sizes = np.arange(len(clusters)), row_sizes(hits)
    rows_by_seat = hits.T.tocsr()
    for aspect in np.unique(aspects):
        [rows] = np.nonzero(aspects == aspect)
        while len(rows):
            is_best = np.diff(clusters[rows], prepend=-1) > 0
            best = rows[is_best][np.cumsum(is_best) - 1]
            touched = rows_by_seat[hits[rows[is_best]].indices].indices
            shared = np.bincount(touched, minlength=len(clusters))[rows]
            alike = shared >= REDUNDANT_OVERLAP * (sizes[rows] + sizes[best] - shared)
            representatives[rows[alike]] = best[alike]
            rows = rows[~alike]
    return representatives


def _text(by_term: Array, terms: Array) -> pd.api.extensions.ExtensionArray:
    import pandas as pd

    return pd.array(by_term, "str").take(terms)
