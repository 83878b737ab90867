"""From findings to the drawn figure, with the user's edits, on one page of a journal."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.findings import Findings
from moduscape.core.codec import digest
from moduscape.core.edits import Edits
from moduscape.plots.drawing.layout import lay_out, moved
from moduscape.plots.drawing.legend import whole_height
from moduscape.plots.drawing.of_clusters import clusters_subject
from moduscape.plots.drawing.of_experiment import experiment_subject, module_subject
from moduscape.plots.drawing.parts import Layout
from moduscape.plots.drawing.sizes import PAGE_HEIGHT, POINTS_A_MM
from moduscape.plots.drawing.subject import Room, Subject
from moduscape.plots.drawing.svg import svg_of


@dataclass(frozen=True, eq=False)
class Drawing:
    """A move counts in one figure alone: its text is that figure's `place` and then a part's id."""

    unmoved: Layout
    place: str = ""
    moves: Mapping[str, complex] = field(default_factory=dict)

    def with_moves(self, edits: Edits) -> Drawing:
        """In place of any earlier ones, and with no new layout."""
        own = (text for text in edits.moves if text.startswith(self.place))
        moves = {text.removeprefix(self.place): edits.moves[text] for text in own}
        return self if moves == self.moves else replace(self, moves=moves)

    @cached_property
    def layout(self) -> Layout:
        return moved(self.unmoved, self.moves)

    @cached_property
    def svg(self) -> str:
        return svg_of(self.layout)


def draw_clusters(
    findings: Findings,
    clusters: Sequence[int] | None = None,
    *,
    by_value: str | None = None,
    opened: Collection[int] = (),
    width_mm: float | None = None,
) -> Drawing:
    """Of these clusters, or else of the leading ones and what lies outside them."""
    subject = partial(clusters_subject, findings, clusters, by_value=by_value)
    name = "overview" if clusters is None else f"clusters {sorted(map(int, clusters))}"
    return on_a_page(name, subject, opened, width_mm, findings.edits)


def draw_experiment(
    result: ExperimentFindings,
    comparisons: Sequence[int] | None = None,
    *,
    by_value: str | None = None,
    by_module: bool = False,
    with_loose_hits: bool = True,
    opened: Collection[int] = (),
    width_mm: float | None = None,
) -> Drawing:
    """The options are `experiment_subject`'s."""
    subject = partial(
        experiment_subject,
        result,
        comparisons,
        by_value=by_value,
        by_module=by_module,
        with_loose_hits=with_loose_hits,
    )
    names = result.experiment.comparisons
    shown = names if comparisons is None else [names[each] for each in comparisons]
    name = f"experiment {digest(result.experiment.origin.source, sorted(shown))}"
    return on_a_page(name, subject, opened, width_mm, result.modules.edits)


def draw_module(
    result: ExperimentFindings, cluster: int, comparison: int, *, width_mm: float | None = None
) -> Drawing:
    subject = module_subject(result, cluster, comparison)
    return as_moved(f"module {cluster}", lay_out(subject, width_mm), result.modules.edits)


def as_moved(name: str, layout: Layout, edits: Edits) -> Drawing:
    return Drawing(layout, f"{name} at {layout.width_mm:g} mm: ").with_moves(edits)


def on_a_page(
    name: str,
    subject_in: Callable[..., Subject],
    opened: Collection[int],
    width_mm: float | None,
    edits: Edits,
) -> Drawing:
    """What the user opens or moves may lengthen the picture, but takes nothing out of it."""
    room = Room()
    layout = lay_out(subject_in(room=room), width_mm)
    # Modules of few enough proteins all stay open, even on more than a page.
    must_stay_open = len(layout.shapes) < room.modules and all(s.seats for s in layout.shapes)
    while (excess := whole_height(layout) / (PAGE_HEIGHT * POINTS_A_MM)) > 1:
        smaller = _less_of(layout, room, 0.97 / excess)
        if smaller == room or (must_stay_open and smaller.has_lists == room.has_lists):
            break
        room = smaller
        layout = lay_out(subject_in(room=room), layout.width_mm)
    if opened:
        layout = lay_out(subject_in(room=room, opened=opened), layout.width_mm)
    return as_moved(name, layout, edits)


def _less_of(layout: Layout, room: Room, share: float) -> Room:
    """The lists go first, then the weaker modules fold, and last the weakest are left out."""
    if room.has_lists and any(seat.is_listed for seat in layout.seats):
        return replace(room, has_lists=False)
    if layout.seats and room.proteins:
        return replace(room, proteins=int(min(len(layout.seats), room.proteins) * share))
    return replace(room, modules=max(int(min(len(layout.shapes), room.modules) * share), 1))
