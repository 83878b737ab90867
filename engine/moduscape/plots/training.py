"""A training run: its losses and accuracy by epoch, the embedding as it moves, and attention."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from moduscape.core.details import Curves, Trajectory
from moduscape.plots.style import (
    ACCENT,
    FAINT,
    GREY,
    HIDDEN_AXIS,
    INK,
    PALETTE,
    figure,
    plain,
    plane,
)

_HEIGHT = 440
_LEGEND_ABOVE = {"orientation": "h", "yanchor": "bottom", "y": 1, "xanchor": "right", "x": 1}


def loss_curves(curves: Curves) -> go.Figure:
    """A panel for each loss, since their scales differ by orders of magnitude."""
    count = len(curves.losses)
    traces, notes, axes = [], [], {}
    for panel, (name, losses) in enumerate(curves.losses.items()):
        suffix = str(panel + 1) if panel else ""
        top = 1 - panel / count
        axes[f"yaxis{suffix}"] = {"domain": (top - 0.78 / count, top - 0.04), "nticks": 4}
        hover = "Epoch %{x}: %{y:.4g}<extra></extra>"
        epochs = np.arange(1, len(losses) + 1)
        traces.append(
            go.Scatter(
                x=epochs,
                y=losses,
                yaxis=f"y{suffix}",
                name=name,
                mode="lines",
                line={"color": ACCENT},
                hovertemplate=hover,
            )
        )
        notes.append(_note(f"<b>{name}</b>", x=1, xref="paper", xanchor="right", y=top - 0.04))
    return figure(traces, _HEIGHT, **_by_epoch(curves, notes), **axes)


def accuracy_curve(accuracy: pd.DataFrame, curves: Curves) -> go.Figure:
    """From `accuracy_by_epoch`. Estimates are grey and dotted."""
    looks = {
        True: {"name": "k-means on the embedding", "line": {"color": INK, "dash": "dot"}},
        False: {"name": "The method's clusters", "line": {"color": ACCENT}},
    }
    common = {"mode": "lines+markers", "hovertemplate": "Epoch %{x}: %{y:.3f}<extra></extra>"}
    traces = [
        go.Scatter(x=part["epoch"], y=part["ACC"], cliponaxis=False, **common, **looks[estimated])
        for estimated, part in accuracy.groupby("estimated")
    ]
    # A model that has had no epoch starts the curve.
    untrained = go.Scatter(
        x=(0, curves.planned_epochs),
        y=accuracy["ACC"].iloc[[0, 0]],
        name="Untrained",
        mode="lines",
        line={"color": GREY, "dash": "dash"},
        hoverinfo="skip",
    )
    traces += [untrained] if accuracy["epoch"].iloc[0] == 0 else []
    legend = {**_LEGEND_ABOVE, "y": 0.02}
    axis = {"title": "ACC", "range": (0, 1)}
    return figure(traces, 260, **_by_epoch(curves, []), yaxis=axis, showlegend=True, legend=legend)


def attention_bars(shares: pd.DataFrame, names: list[str], even: float) -> go.Figure:
    """A group of bars for each row. The axis starts at zero, so small differences look small."""
    places, labels = np.arange(len(names)), [plain(name, 20) for name in names]
    hover = "%{x}: %{y:.2%}<extra></extra>"
    bars = [
        go.Bar(x=places, y=shares[layer], name=layer, marker_color=colour, hovertemplate=hover)
        for layer, colour in zip(shares, cycle((ACCENT, GREY)))
    ]
    line = go.Scatter(
        x=(-0.5, len(names) - 0.5),
        y=(even, even),
        name="Even attention",
        mode="lines",
        line={"color": INK, "dash": "dash"},
        hoverinfo="skip",
    )
    return figure(
        [*bars, line],
        300,
        xaxis={"tickvals": places, "ticktext": labels, "zeroline": False},
        yaxis={"title": "Share of attention", "tickformat": ".2~%", "rangemode": "tozero"},
        showlegend=True,
        legend=_LEGEND_ABOVE,
    )


def moving_embedding(trajectory: Trajectory, *, replay: bool = False) -> go.Figure:
    """The latest frame; with `replay`, also a button and a slider that go through them all."""
    drawn = plane([_frame(trajectory, -1)], _HEIGHT)
    if replay:
        names = [str(epoch) for epoch in trajectory.epochs]
        drawn.frames = [
            go.Frame(data=[_frame(trajectory, frame)], name=name)
            for frame, name in enumerate(names)
        ]
        drawn.update_layout(_replay_controls(names))
        # Frames do not rescale the axes, so they must hold every frame from the start.
        low, high = trajectory.positions.min(axis=(0, 1)), trajectory.positions.max(axis=(0, 1))
        drawn.update_layout(
            xaxis={**HIDDEN_AXIS, "range": (low[0], high[0])}, yaxis_range=(low[1], high[1])
        )
    return drawn


def _by_epoch(curves: Curves, notes: list[dict[str, Any]]) -> dict[str, Any]:
    """A layout whose x axis spans the whole run, with its stages named and shaded."""
    starts = [*curves.phases.values(), curves.planned_epochs]
    titles, bands = [], []
    for phase, title in enumerate(curves.phases):
        titles.append(_note(f"{phase + 1}. {title}", x=starts[phase], xanchor="left", y=1.01))
        if phase % 2:
            span = {"x0": starts[phase] + 0.5, "x1": starts[phase + 1], "y0": 0, "y1": 1}
            look = {"fillcolor": FAINT, "opacity": 0.5, "line": {"width": 0}, "layer": "below"}
            bands.append({"type": "rect", "yref": "paper", **span, **look})
    return {
        "xaxis": {"title": "Epoch", "range": (0, curves.planned_epochs), "anchor": "free"},
        "annotations": [*notes, *titles],
        "shapes": bands,
        "margin": {"l": 8, "r": 8, "t": 28, "b": 48},
    }


def _frame(trajectory: Trajectory, frame: int) -> go.Scatter:
    # Before it has a cluster, a node is coloured by the latest one.
    groups = trajectory.groups[frame if trajectory.groups[frame].max() >= 0 else -1]
    # Numbers into a stepped scale are far lighter to send than a colour for each point.
    shades = np.where((groups >= 0) & (groups < len(PALETTE)), groups + 1, 0).astype(np.uint8)
    scale = [(step / len(PALETTE), colour) for step, colour in enumerate((GREY, *PALETTE))]
    marker = {"size": 5, "color": shades, "colorscale": scale, "cmin": 0, "cmax": len(PALETTE)}
    x, y = trajectory.positions[frame].astype(np.float32).T
    return go.Scatter(x=x, y=y, mode="markers", marker=marker, hoverinfo="skip")


def _replay_controls(names: list[str]) -> dict[str, Any]:
    def go_to(frames: list[str], milliseconds: int) -> dict[str, Any]:
        pace = {"duration": milliseconds, "redraw": False}
        options = {"frame": pace, "transition": {"duration": 0}, "mode": "immediate"}
        return {"method": "animate", "args": (frames, options)}

    button = {"type": "buttons", "x": 0, "y": -0.06, "xanchor": "left", "showactive": False}
    slider = {"x": 0.2, "len": 0.8, "y": 0.04, "ticklen": 0, "minorticklen": 0, "bgcolor": GREY}
    steps = [{"label": name, **go_to([name], 0)} for name in names]
    return {
        "updatemenus": [{**button, "buttons": [{"label": "▶ Replay", **go_to(names, 120)}]}],
        "sliders": [
            {
                **slider,
                "steps": steps,
                "active": len(names) - 1,
                "currentvalue": {"prefix": "Epoch "},
            }
        ],
    }


def _note(text: str, **place: Any) -> dict[str, Any]:
    return {"text": text, "showarrow": False, "yref": "paper", "yanchor": "bottom", **place}
