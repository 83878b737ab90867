"""A run in the words of a paper's methods section."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.scores.complex_scores import MATCH_OVERLAP
from moduscape.analysis.terms.enrichment import LARGEST_TERM, SMALLEST_TERM, Enrichment
from moduscape.core.dataset import Dataset
from moduscape.core.details import Curves
from moduscape.core.edits import Edits
from moduscape.core.evidence import MAX_Q, Significance
from moduscape.core.hits import Hits
from moduscape.core.words import counted
from moduscape.data.known.ontology import GO_ASPECTS, PATHWAYS
from moduscape.data.names.organisms import ORTHOLOGY_CREDIT
from moduscape.data.proteins.coverage import coverage
from moduscape.data.proteins.matching import BY_ORTHOLOGY_REMARK
from moduscape.data.services.complex_portal import COMPLEX_PORTAL, COMPLEX_PORTAL_PAPER
from moduscape.export.record import as_text, method_caveats, settings_used
from moduscape.methods.registry import all_methods
from moduscape.runs.run import Run

# GO asks for its first paper and its latest.
_GO_PAPERS = "Ashburner et al. 2000; The Gene Ontology Consortium 2026"
_REACTOME_PAPER = "Milacic et al. 2024"
_ORTHOLOGY = "HCOP; Yates et al. 2021"
# A credit starts with its sources, each with its paper. The licence is no matter for a paper.
_PAPER = r"\([^)]*\d{4}[^)]*\)"
_SOURCES = re.compile(rf".*?{_PAPER}(?:(?:, | and )[A-Z][^()]*{_PAPER})*")
_LICENCE = re.compile(r"; (?:CC[ 0][^)]*|[^);]* licence)\)")
_LIBRARIES = {"python": "Python", "numpy": "NumPy", "scipy": "SciPy"}
# By the options of `Origin`. Those that only say how a file is laid out are left to the record.
_FILTERS = {
    "channels": "edges were scored by the evidence channels {} alone",
    "min_score": "interactions scoring below {} were left out",
    "physical": "only physical interactions were kept",
    "physical_only": "only physical interactions were kept",
    "cross_species": "pairs from two organisms were kept",
    "taxon": "proteins were limited to taxon {}",
    "without_baits": "each bait was left out of its own purification",
    "without": "these proteins were removed: {}",
    "max_degree": "hubs with a degree above {} were removed",
    "largest_component": "only the largest connected component was kept",
    "list_bait": "hits were limited to the bait {}",
    "list_cutoffs": "hits had to meet {}",
    "list_keep_flagged": "contaminants and reverse hits were kept",
    "linkers": "linker proteins that join two or more hits were added",
}
_NEGATIVE_WEIGHTS = {
    "drop": "edges with negative weights were left out",
    "absolute": "weights were taken as absolute values",
}


def methods_paragraph(run: Run, findings: Findings) -> str:
    """Plain text that says only what this run did."""
    return paragraph(
        data_sentences(run.dataset),
        clustering_sentences(run),
        _evidence(findings),
        enrichment_sentences(findings.enrichment, findings.knowledge),
        edit_sentences(findings.edits, "A merged cluster has no q."),
    )


def edit_sentences(edits: Edits, of_merged: str) -> Iterator[str]:
    if edits.in_words:
        yield f"Afterwards, we {edits.in_words} of the clusters by hand."
    if edits.merges:
        yield of_merged


def paragraph(*parts: Iterator[str]) -> str:
    return " ".join(" ".join(sentence.split()) for part in parts for sentence in part)


def data_sentences(dataset: Dataset) -> Iterator[str]:
    origin = dataset.origin
    cited = _SOURCES.match(origin.credit)
    source = _LICENCE.sub(")", cited[0]) if cited else origin.credit.rstrip(".")
    if not source:
        source = (origin.source or dataset.name) + (f" ({origin.format})" if origin.format else "")
    noun = {"network": "Interactions", "sets": "Sets", "points": "Points"}[dataset.kind]
    yield f"{noun} were taken from {source}."
    if ORTHOLOGY_CREDIT in origin.credit:
        yield f"Human interactions were carried over by orthology ({_ORTHOLOGY})."
    if dataset.hits and origin.options.get("size"):
        yield f"The network was limited to the proteins nearest to {dataset.hits.names[0]}."
    elif dataset.hits:
        counts = coverage(dataset)
        yield (
            f"Of {counted(counts.given, 'name')} in the list of hits, {counts.mapped:,} mapped to "
            f"a protein ({counts.ambiguous:,} ambiguous, {counts.unknown:,} unknown), and "
            f"{counts.connected:,} had an interaction in the network built from them."
        )
        yield from orthology_sentences(dataset.hits)
    if filters := _filters(origin.options):
        sentence = "; ".join(filters)
        yield f"{sentence[0].upper()}{sentence[1:]}."
    if dataset.thinning:
        yield (
            f"Since {dataset.thinning.noise.presence:.0%} of all pairs had a weight, a group was "
            "first grown from each node, and edges were kept only inside groups whose weights "
            "stood out from their members' other weights. For clustering, all pairs in such a "
            "group were linked equally, except that parts which stood out from it were linked "
            "more strongly."
        )
        if count := dataset.thinning.neighbours:
            yield f"Other nodes were linked if each was among the {count} closest to the other."
    if origin.dropped:
        # This also covers what is left out by default, such as genetic interactions.
        reasons = (f"{_without_advice(rows.reason)} ({rows.count:,})" for rows in origin.dropped)
        yield f"Records were left out for these reasons: {'; '.join(reasons)}."
    yield f"The data comprised {_contents(dataset)}."


def orthology_sentences(proteins: Hits) -> Iterator[str]:
    if count := sum(remark.startswith(BY_ORTHOLOGY_REMARK) for remark in proteins.remarks):
        yield f"For {counted(count, 'name')}, the human orthologue stood in ({_ORTHOLOGY})."


def _without_advice(reason: str) -> str:
    return re.sub(r" \([^)]*--[^)]*\)", "", reason)


def _filters(options: dict[str, Any]) -> list[str]:
    phrases = [
        phrase.format(as_text(options[name]))
        for name, phrase in _FILTERS.items()
        if options.get(name)
    ]
    if options.get("physical_only") is False:
        phrases.append("genetic interactions were kept")
    if negative := _NEGATIVE_WEIGHTS.get(options.get("negative", "")):
        phrases.append(negative)
    return phrases


def _contents(dataset: Dataset) -> str:
    text = counted(dataset.size, "point" if dataset.kind == "points" else "node")
    if dataset.features is not None:
        noun = "GO-term feature" if dataset.has_go_features else "feature"
        text += f" with {counted(dataset.features.shape[1], noun)} each"
    if dataset.sets is not None:
        return f"{text} in {counted(dataset.sets.shape[0], 'set')}"
    if dataset.adjacency is None:
        return text
    weighted = "weighted" if (dataset.network.data != 1).any() else "unweighted"
    return f"{text} and {counted(dataset.edge_count, f'{weighted}, undirected edge')}"


def clustering_sentences(run: Run) -> Iterator[str]:
    method, clustering = all_methods()[run.request.method], run.clustering
    citation = "" if method.family == "Ours" else f" ({re.sub('[()]', '', method.citation)})"
    versions = defaultdict(lambda: "of an unknown version", run.versions)
    libraries = ", ".join(f"{title} {versions[name]}" for name, title in _LIBRARIES.items())
    if clustering.detail(Curves):
        libraries += f", PyTorch {versions['torch']} on {clustering.device}"
    settings = [f"{name} = {as_text(value)}" for name, value in settings_used(run).items()]
    yield (
        f"Clusters were found with the {method.title} method{citation} in Moduscape "
        f"{versions['moduscape']} ({libraries}), with "
        f"{_joined([*settings, f'random seed {run.request.seed}'])}."
    )
    yield from method_caveats(run)
    overlap = clustering.membership.nnz > (clustering.labels >= 0).sum()
    yield (
        f"This gave {clustering.in_words}"
        f"{', some of them overlapping,' if overlap else ''} "
        f"holding {clustering.coverage:.0%} of the nodes."
    )


def _test_of(significance: Significance) -> str:
    if significance.tests_the_list:
        return (
            "Each cluster was scored by the binomial probability of finding so many of its hits "
            "among one protein's closest partners in the whole network. Its false discovery rate "
            f"(q) was estimated from the best scores of {significance.source}"
        )
    if significance.tests_the_weights:
        noise = "independent weights, ranked within each node"
        if significance.basis == "correlations":
            noise = "correlations of unrelated profiles, fitted to its members' other weights"
        return (
            "Each cluster was scored by the likelihood ratio of all its internal weights against "
            f"{noise}. Its false discovery rate (q) was estimated from a union bound on the number "
            "of sets of nodes of that size that score as high by chance"
        )
    return (
        "Each cluster was scored by the Poisson likelihood ratio of its internal edges against "
        "the number expected from its members' degrees. "
    ) + (
        "Its false discovery rate (q) was estimated from the scores of clusters of similar "
        f"size found by the same method in {significance.reruns} degree-preserving random "
        "rewirings of the network"
        if significance.basis == "reruns"
        else "Its q is a conservative union bound on the chance that any set of nodes of that "
        "size scores as high"
    )


def _evidence(findings: Findings) -> Iterator[str]:
    if significance := findings.significance:
        passed = counted(int(significance.significant.sum()), "cluster")
        yield f"{_test_of(significance)}; {passed} reached q ≤ {MAX_Q}."
    if findings.stability:
        yield (
            f"Stability is the share of {findings.stability.repeats} reruns, each without a random "
            "tenth of the edges, that found a cluster again."
        )
    if findings.reference:
        title = findings.reference.title
        if title.startswith(f"{COMPLEX_PORTAL.title}, "):
            title += f" ({COMPLEX_PORTAL_PAPER})"
        yield (
            f"Clusters were matched to known complexes from {title} at an "
            f"overlap score of {MATCH_OVERLAP} or more (Nepusz et al. 2012)."
        )


def enrichment_sentences(
    enrichment: Enrichment | None, knowledge: Knowledge, *, is_measured: bool = False
) -> Iterator[str]:
    """is_measured: the background is what an experiment measured."""
    if not enrichment:
        return
    terms = _terms(enrichment, knowledge)
    background = "proteins of a supplied list"
    if is_measured or knowledge.measured:
        background = "measured proteins"
    elif isinstance(knowledge.background, str):
        backgrounds = {"network": "proteins of the dataset", "genome": enrichment.background_name}
        background = backgrounds[knowledge.background]
    yield (
        f"Each cluster was tested for enrichment in {terms} by a one-sided hypergeometric test, "
        f"with the {enrichment.background_size:,} {background} as background, annotated or not."
    )
    yield (
        f"Terms with {SMALLEST_TERM} to {LARGEST_TERM} members in the background were tested, and "
        "p-values were adjusted within each cluster for a false discovery rate of "
        f"{MAX_Q} (Benjamini and Hochberg 1995). Clusters were named after the one or two terms "
        "whose genes best matched their members or, failing that, their best-connected members."
    )
    if knowledge.circularity:
        yield f"The enrichment is {knowledge.circularity[0].lower()}{knowledge.circularity[1:]}"


def _terms(enrichment: Enrichment, knowledge: Knowledge) -> str:
    annotations, chosen = enrichment.annotations, [each.upper() for each in knowledge.aspects]
    if not annotations.aspects.any():
        return f"the gene sets of {enrichment.release}"
    kinds, papers = [], []
    if aspects := [GO_ASPECTS[aspect].lower() for aspect in chosen if aspect in GO_ASPECTS]:
        kinds.append(f"Gene Ontology terms for {_joined(aspects)}")
        papers.append(_GO_PAPERS)
    # A stored run keeps only the terms that it found, so the release tells what was tested.
    if PATHWAYS in chosen and ("Reactome" in enrichment.release or not kinds):
        kinds.append("Reactome pathways")
        papers.append(_REACTOME_PAPER)
    orthology = [_ORTHOLOGY] * (ORTHOLOGY_CREDIT in annotations.credit)
    return f"{', and in '.join(kinds)} ({'; '.join([*papers, enrichment.release, *orthology])})"


def _joined(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
