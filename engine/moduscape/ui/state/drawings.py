"""Figures as SVG, drawn once for all who ask for the same."""

from collections.abc import Callable
from typing import Any

from moduscape.plots.drawing.figure import Drawing
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tasks import key_of


def drawn(scene: Scene, key: str, make: Callable[..., Drawing], of: Any, /, **options: Any) -> str:
    """`key` is equal for equal findings `of`, edits included."""
    key = key_of(key, make.__name__, options)
    return scene.visitor.shared.drawings.computed(key, lambda: make(of, **options).svg)
