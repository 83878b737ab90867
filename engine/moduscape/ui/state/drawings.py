"""Figures as SVG, drawn once for all who ask for the same, and the options that a tab chose."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from moduscape.ui.state.choices import View
from moduscape.ui.state.scene import Result, Scene
from moduscape.ui.state.tasks import key_of

if TYPE_CHECKING:
    from moduscape.core.experiment import Experiment
    from moduscape.plots.drawing.figure import Drawing


class Drawn(NamedTuple):
    """A drawing without its layout, which would keep its network in memory."""

    svg: str
    place: str
    width_mm: float


def drawn(scene: Scene, key: str, draw: Callable[..., Drawing], of: Any, /, **look: Any) -> Drawn:
    """`key` is equal for equal findings `of`, edits included."""

    def anew() -> Drawn:
        drawing = draw(of, **look)
        return Drawn(drawing.svg, drawing.place, drawing.layout.width_mm)

    return scene.visitor.shared.drawings.computed(key_of(key, draw.__name__, look), anew)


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
