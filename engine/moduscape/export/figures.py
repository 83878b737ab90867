"""Any figure restyled for a journal's column, and saved as a file."""

import io
import re

import numpy as np
import plotly.graph_objects as go

from moduscape.core.errors import InputError, ModuscapeError
from moduscape.export.drawings import PNG_DPI
from moduscape.export.formats import FIGURE_EXTENSIONS
from moduscape.export.pictures import lay_out_picture
from moduscape.plots.drawing.sizes import SINGLE_COLUMN
from moduscape.plots.lettering import FONT, FONT_SIZE, LINE_HEIGHT, rewrapped, text_size

_PIXELS_AN_INCH, _MM_AN_INCH = 96, 25.4
_SCREEN_HEIGHT = 450
_LOG_TICKS = [step * 10**power for power in range(7) for step in (1, 3)]
_BAR_LABEL_ROOM = 100
_INK = "#1C2430"
_TEXT = {"family": FONT, "size": FONT_SIZE, "color": _INK}
_AXIS = {
    "automargin": True, "showline": True, "linecolor": _INK, "linewidth": 0.7, "zeroline": False,
    "ticks": "outside", "ticklen": 3, "tickwidth": 0.7, "tickcolor": _INK, "gridcolor": "#E8EBEF",
    "gridwidth": 0.7, "showgrid": False, "title": {"font": _TEXT, "standoff": 4},
}  # fmt: skip
_BAR = {"colorbar": {"title": {"font": _TEXT}, "tickfont": _TEXT}}
_PAPER = {
    "layout": {
        "font": _TEXT, "paper_bgcolor": "white", "plot_bgcolor": "white", "xaxis": _AXIS,
        "yaxis": _AXIS, "coloraxis": _BAR,
    },
    "data": {"scatter": [{"marker": _BAR}]},
}  # fmt: skip


def for_print(figure: go.Figure, width_mm: float = SINGLE_COLUMN) -> go.Figure:
    """A copy of that width on white, with 7 pt text and none but vector traces."""
    width = round(width_mm / _MM_AN_INCH * _PIXELS_AN_INCH)
    traces = [
        trace.to_plotly_json() | {"type": trace.type.removesuffix("gl")} for trace in figure.data
    ]
    on_paper = {"template": _PAPER, "width": width, "updatemenus": (), "sliders": ()}
    printed = go.Figure(traces, figure.layout.to_plotly_json() | on_paper)
    screen_height = figure.layout.height or _SCREEN_HEIGHT
    is_picture = figure.layout.xaxis.visible is False
    (lay_out_picture if is_picture else _lay_out_chart)(printed, width, screen_height)
    return printed


def labels_left_out(printed: go.Figure) -> int:
    """How many labels `for_print` found no room for."""
    return int((printed.layout.meta or {}).get("labels_left_out", 0))


def figure_bytes(figure: go.Figure, extension: str) -> bytes:
    """The figure as it is; pass it through `for_print` first for a paper."""
    if extension not in FIGURE_EXTENSIONS:
        known = ", ".join(FIGURE_EXTENSIONS)
        raise InputError(f"A figure cannot be saved as {extension}; use {known}.")
    if extension == ".html":
        page: str = figure.to_html(config={"displaylogo": False, "showSendToCloud": False})
        return page.encode()
    if extension == ".pdf":
        return _drawn(figure, "pdf")
    if extension == ".svg":
        return re.sub(rb'\b(width|height)="([\d.]+)"', _in_mm, _drawn(figure, "svg"), count=2)
    from PIL import Image

    file = io.BytesIO()
    with Image.open(io.BytesIO(_drawn(figure, "png", PNG_DPI / _PIXELS_AN_INCH))) as image:
        image.save(file, "png", dpi=(PNG_DPI, PNG_DPI))
    return file.getvalue()


def _in_mm(length: re.Match[bytes]) -> bytes:
    """Drawing programs disagree on the size of a pixel."""
    return b'%s="%.1fmm"' % (length[1], float(length[2]) / _PIXELS_AN_INCH * _MM_AN_INCH)


def _drawn(figure: go.Figure, format: str, scale: float = 1) -> bytes:
    try:
        import kaleido
    except ImportError:
        raise ModuscapeError(
            f"Saving a figure as {format.upper()} from a script needs Kaleido: "
            "install Moduscape's figures extra. The dashboard's Export page does not."
        ) from None
    try:
        # Kaleido would otherwise fetch MathJax from the internet.
        content: bytes = kaleido.calc_fig_sync(
            figure, opts={"format": format, "scale": scale}, kopts={"mathjax": False}
        )
    except kaleido.errors.ChromeNotFoundError:
        raise ModuscapeError(
            "Kaleido needs Chrome or Chromium: install either, or run plotly_get_chrome."
        ) from None
    return content


def _lay_out_chart(figure: go.Figure, width: int, screen_height: float) -> None:
    layout = figure.layout
    height = 0.8 * screen_height
    if layout.yaxis.ticktext:
        # A subscript would be under 5 pt.
        rows = [re.sub(" <sub>(.*)</sub>", "\xa0(\\1)", text) for text in layout.yaxis.ticktext]
        rows = [rewrapped(text, 0.48 * width) for text in rows]
        layout.yaxis.update(ticktext=rows, range=(len(rows) - 0.5, -0.5), autorange=False, ticks="")
        pitch = max(text_size(row).imag for row in rows) + 3
        columns = [text_size(text).real for text in layout.xaxis.ticktext or ()]
        slanted = max(columns, default=0) * abs(np.sin(np.radians(layout.xaxis.tickangle or 0)))
        height = len(rows) * max(pitch, 19) + slanted + 3.5 * LINE_HEIGHT
    layout.update(height=round(height), margin={"l": 4, "b": 4, "r": 10})
    for bars in figure.select_traces({"type": "bar", "orientation": "h"}):
        bars.update(textposition="outside", constraintext="none")
        layout.xaxis.range = (0, max(bars.x, default=1) * (1 + _BAR_LABEL_ROOM / width))
    for axis in (layout.xaxis, layout.yaxis):
        if axis.type == "log":
            axis.update(tickvals=_LOG_TICKS, ticktext=[f"{tick:,}" for tick in _LOG_TICKS])
    for trace in figure.select_traces({"type": "scatter"}):
        if trace.marker.size is not None:
            trace.marker.size = np.multiply(trace.marker.size, 0.65)
        if trace.line.width is None:
            trace.line.width = 1.2
