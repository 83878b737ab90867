"""Figures, laid out once for all who ask for the same, and the options that a tab chose."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from moduscape.analysis.findings import Findings
from moduscape.plots.drawing.figure import Drawing, draw_clusters
from moduscape.ui.state.choices import View
from moduscape.ui.state.scene import Result, Scene
from moduscape.ui.state.tasks import key_of

if TYPE_CHECKING:
    from moduscape.core.experiment import Experiment


def drawn(scene: Scene, key: str, draw: Callable[..., Drawing], of: Any, /, **look: Any) -> Drawing:
    """`key` is equal for equal findings `of`, with all their edits but the moves."""

    def anew() -> Drawing:
        drawing = draw(of, **look)
        # Or the cache would keep a network in memory that nobody has open.
        subject = replace(drawing.unmoved.subject, network=None)
        return Drawing(replace(drawing.unmoved, subject=subject), drawing.place)

    shared = scene.visitor.shared.drawings.computed(key_of(key, draw.__name__, look), anew)
    own = shared.with_moves((of if isinstance(of, Findings) else of.modules).edits)
    if own is shared:
        return shared
    return scene.tab.computed(f"moved {draw.__name__} {[*look]}", (shared, own.moves), lambda: own)


def overview_of(result: Result) -> Drawing:
    look = overview_look(result)
    return drawn(result, result.findings_key, draw_clusters, result.findings, **look)


def overview_look(result: Result) -> dict[str, Any]:
    """For `draw_clusters`."""
    return {"by_value": result.by_value, "opened": [number - 1 for number in result.view.whole]}


def experiment_look(view: View, experiment: Experiment) -> dict[str, Any]:
    """For `draw_experiment`."""
    chosen = [n for n, name in enumerate(experiment.comparisons) if name in view.drawn]
    return {
        "comparisons": chosen or None,
        "by_module": view.fill == "module",
        "with_loose_hits": view.loose_hits,
        "opened": [number - 1 for number in view.modules_whole],
    }
