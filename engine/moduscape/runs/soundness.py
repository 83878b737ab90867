"""Whether a run read from a file holds what the rest of Moduscape takes for granted.

The zip's checksums catch damage in transit. These checks catch a file that was edited, or written
by another program, before it can crash a page or send a compiled kernel out of bounds.
Decoding knows only the storable types that have been imported, so every one is imported here.
"""

import dataclasses
from datetime import datetime
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

import numpy as np
from scipy import sparse

from moduscape.analysis.experiment.stored import StoredExperiment
from moduscape.analysis.scores.complex_scores import Reference
from moduscape.analysis.stored_annotations import StoredAnnotations
from moduscape.analysis.stored_knowledge import StoredKnowledge
from moduscape.analysis.words import StoredColumn, StoredEnrichment, Words
from moduscape.core import details, evidence
from moduscape.core.arrays import Sparse, row_sizes
from moduscape.core.circles import Circles
from moduscape.core.clustering import Clustering
from moduscape.core.dataset import Dataset, Origin
from moduscape.core.edits import Edits
from moduscape.core.errors import SettingsError
from moduscape.core.experiment import Experiment
from moduscape.core.hits import Hits
from moduscape.core.thinning import Noise, Thinning
from moduscape.data.known.ontology import ASPECTS
from moduscape.methods.registry import all_methods
from moduscape.runs.run import MAX_SEED, Request, Run

# Each field's axes. Axes of one name are equally long: `nodes` and `clusters` throughout the run,
# and the others within one value. After ">" is the axis that its numbers point into, with -1 for
# none. After "each" are the axes of every member of a tuple or dict.
_AXES: dict[type, dict[str, str]] = {
    Dataset: {
        "nodes": "nodes",
        "adjacency": "nodes nodes",
        "features": "nodes width",
        "sets": "sets nodes",
        "labels": "nodes",
        "values": "each nodes",
        "edge_sources": "each nodes nodes",
    },
    Hits: dict.fromkeys(("names", "statuses", "nodes", "remarks"), "hits")
    | {"values": "each hits"},
    Circles: {
        "names": "hits",
        "hits": "circles hits",
        "sizes": "circles",
        "rates": "circles",
        "random_best": "lists",
    },
    Thinning: {"ties": "nodes nodes"},
    Noise: dict.fromkeys(("weights", "scores"), "nodes nodes")
    | {"degrees": "nodes", "ladder": "nodes rungs"},
    Experiment: dict.fromkeys(("is_hit", "measured", "ratios", "p"), "comparisons names")
    | {"comparisons": "comparisons", "scores": "each comparisons names"},
    StoredExperiment: {"names": "clusters"},
    Clustering: {"membership": "clusters nodes"},
    evidence.Significance: {"q": "clusters"},
    evidence.Stability: {"share": "clusters"},
    details.Embedding: {"vectors": "nodes width"},
    details.NodeMap: {"positions": "nodes plane"},
    details.Trajectory: {
        "nodes": "sample > nodes",
        "epochs": "frames",
        "positions": "frames sample plane",
        "groups": "frames sample > nodes",
        "sketches": "each sample width",
    },
    details.Untrained: {"groups": "nodes > nodes"},
    details.Attention: {"layers": "each nodes nodes", "reach": "nodes"},
    details.DensityOrder: {
        "density": "parts",
        "conformance": "parts",
        "fate": "parts > fates",
        "part": "nodes > parts",
        "aggregation": "nodes",
    },
    details.Pruning: dict.fromkeys(("counted", "frequent", "confident", "kept"), "sizes"),
    details.Hyperedges: {
        "members": "shown width > nodes",
        "part": "shown > nodes",
        **dict.fromkeys(("support", "confidence", "lift", "weight"), "shown"),
    },
    Reference: {"names": "complexes", "membership": "complexes nodes"},
    StoredAnnotations: {
        "genes": "each genes",
        "terms": "each terms",
        "is_complex": "terms",
        "depths": "terms",
        "matrix": "terms genes",
    },
    Words: {"names": "clusters", "terms": "clusters"},
    StoredColumn: {"values": "distinct", "codes": "rows > distinct"},
}
_TERM_COLUMNS = {
    "text": ("term", "name", "genes", "aspect", "folded_under"),
    "count": ("cluster", "hits", "cluster_size", "term_size", "background"),
    "measure": ("p", "q", "neg_log10_p", "neg_log10_q", "fold"),
}


class Unsound(Exception):
    """Its text names the part that is wrong."""


def check_run(run: Run) -> None:
    parts = _parts(run)
    for part in parts:
        hints = get_type_hints(type(part))
        for field in dataclasses.fields(part):
            _require(_is_a(getattr(part, field.name), hints[field.name]), part, field.name)
    lengths = {"nodes": run.dataset.size, "clusters": run.clustering.membership.shape[0]}
    lengths |= {"plane": 2, "fates": len(details.DensityOrder.FATES)}
    for part in parts:
        _check_axes(part, dict(lengths))
    for part in parts:
        _require(_is_consistent(part, lengths["clusters"]), part)


def _require(holds: Any, part: Any, field: str = "") -> None:
    if not holds:
        raise Unsound(f"{type(part).__name__} {field}".strip())


def _parts(value: Any) -> list[Any]:
    """The dataclasses in it, at any depth."""
    if dataclasses.is_dataclass(value):
        fields = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
        return [value, *_parts(fields)]
    members = _members(value) if isinstance(value, tuple | dict) else ()
    return [part for member in members if not isinstance(member, str) for part in _parts(member)]


def _members(container: Any) -> Any:
    return container.values() if isinstance(container, dict) else container


def _is_a(value: Any, hint: Any) -> bool:
    kind, within = get_origin(hint) or hint, get_args(hint)
    if isinstance(kind, TypeAliasType):
        return _is_a(value, kind.__value__)
    if kind is Union:
        return any(_is_a(value, choice) for choice in within)
    if kind is Literal:
        return isinstance(value, str) and value in within
    if kind in (tuple, dict):
        member = within[kind is dict]
        return isinstance(value, kind) and all(
            type(each) is member or _is_a(each, member) for each in _members(value)
        )
    if kind in (np.ndarray, sparse.csr_array):
        return isinstance(value, kind) and value.dtype.kind in "biuf" and value.dtype.isnative
    if kind in (int, float):
        return abs(value) < 2**63 if isinstance(value, int) else isinstance(value, kind)
    return kind is Any or isinstance(value, kind)


def _check_axes(part: Any, lengths: dict[str, int]) -> None:
    for name, layout in _AXES.get(type(part), {}).items():
        if (value := getattr(part, name)) is None:
            continue
        axes, _, target = layout.removeprefix("each ").partition(" > ")
        for array in _members(value) if layout.startswith("each ") else [value]:
            shape = (len(array),) if isinstance(array, tuple) else array.shape
            _require(len(shape) == len(axes.split()), part, name)
            for axis, length in zip(axes.split(), shape, strict=True):
                _require(lengths.setdefault(axis, length) == length, part, name)
            if target and array.size:
                is_within = array.min() >= -1 and array.max() < lengths[target]
                _require(array.dtype.kind in "iu" and is_within, part, name)


def _is_consistent(part: Any, cluster_count: int) -> bool:
    match part:
        case Run():
            datetime.fromisoformat(part.created)
        case Request():
            return 0 <= part.seed <= MAX_SEED and _are_settings(part)
        case Dataset():
            return _is_dataset(part)
        case Experiment(is_hit=is_hit):
            is_ranked = part.test == "overlap" or part.ratios is not None
            masks = [mask.dtype.kind for mask in (is_hit, part.measured) if mask is not None]
            return is_ranked and {*masks} == {"b"} and is_hit.shape[1] == len(part.proteins.names)
        case StoredExperiment(experiment=Experiment(comparisons=names)):
            return 0 < part.max_q <= 1 and 0 < len(names) == len(set(names))
        case Clustering(membership=groups) | Reference(membership=groups):
            return _is_incidence(groups) and bool(row_sizes(groups).all())
        case Circles(sizes=sizes, rates=rates):
            are_counts = sizes.dtype.kind == "i" and (row_sizes(part.hits) <= sizes).all()
            are_rates = ((rates >= 0) & (rates <= 1)).all()
            return bool(_is_incidence(part.hits) and are_counts and are_rates)
        case Thinning(ties=ties):
            return _is_network(ties)
        case Noise():
            return _is_noise(part)
        case Origin(options=options):
            return not any(hasattr(value, "shape") for value in options.values())
        case details.Curves(planned_epochs=epochs):
            firsts = [*part.phases.values(), epochs]
            shapes = {loss.shape for loss in part.losses.values()} or {(0,)}
            return firsts[0] == 0 and firsts == sorted(firsts) and shapes == {(epochs,)}
        case StoredAnnotations():
            layout = len(part.genes), len(part.terms), part.is_complex.dtype.kind
            return layout == (4, 3, "b") and part.depths.dtype != bool
        case StoredKnowledge(background=background):
            is_known = isinstance(background, tuple) or background in ("network", "genome")
            return is_known and {aspect.upper() for aspect in part.aspects} <= set(ASPECTS)
        case Edits():
            try:
                part.check(cluster_count)
            except SettingsError:
                return False
        case StoredEnrichment():
            return _is_enrichment(part, cluster_count)
    return True


def _is_enrichment(stored: StoredEnrichment, cluster_count: int) -> bool:
    table = stored.table
    kinds = {title: kind for kind, titles in _TERM_COLUMNS.items() for title in titles}
    if not kinds.items() <= {title: _kind_of(column) for title, column in table.items()}.items():
        return False
    clusters = np.asarray(table["cluster"].values)[table["cluster"].codes.astype(int)]
    ids, _, aspects = stored.annotations.terms
    return bool(
        len({len(column.codes) for column in table.values()}) == 1
        and (np.diff([1, *clusters.tolist(), max(cluster_count, 1)]) >= 0).all()
        and set(table["term"].values) <= set(ids)
        and {*table["aspect"].values, *aspects} <= {"", *ASPECTS}
    )


def _kind_of(column: StoredColumn) -> str | None:
    if isinstance(values := column.values, tuple):
        return "text"
    is_sound = (np.isfinite(values) & (values >= 0)).all()
    return {"i": "count", "f": "measure"}.get(values.dtype.kind) if is_sound else None


def _are_settings(request: Request) -> bool:
    """Words where there are choices, and numbers elsewhere. Ranges may have changed since."""
    known = all_methods()[request.method].settings
    return all(
        isinstance(value, str if known.choices(name) else int | float | None)
        for name, value in request.settings.items()
        if name in known.model_fields
    )


def _is_dataset(dataset: Dataset) -> bool:
    network, features, sets = dataset.adjacency, dataset.features, dataset.sets
    return (
        {"network": network, "points": features, "sets": sets}[dataset.kind] is not None
        and 0 < dataset.size == len(dataset.positions)
        and (network is None or _is_network(network))
        and (sets is None or _is_incidence(sets))
    )


def _is_network(matrix: Sparse) -> bool:
    weights = matrix.data
    return bool(
        matrix.has_canonical_format
        and weights.dtype.kind == "f"
        and (np.isfinite(weights) & (weights > 0)).all()
        and not matrix.diagonal().any()
        and not (matrix != matrix.T).nnz
    )


def _is_noise(noise: Noise) -> bool:
    from moduscape.data.dense.evidence import rungs_for

    numbers = noise.weights.data, noise.scores.data, noise.degrees, noise.ladder
    if not (0 < noise.pairs <= noise.pool * (noise.pool - 1) / 2 and noise.pool > 1):
        return False
    rungs = len(rungs_for(noise.pool, noise.presence, noise.cut_off))
    return noise.ladder.shape[1] in (0, rungs) and all(np.isfinite(each).all() for each in numbers)


def _is_incidence(matrix: Sparse) -> bool:
    return bool(matrix.has_canonical_format and (matrix.data == 1).all())
