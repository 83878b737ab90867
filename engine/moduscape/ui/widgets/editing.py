"""The controls by which a user has the last word on the chosen modules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from moduscape.core.edits import LONGEST_NAME, Edit
from moduscape.core.words import counted
from moduscape.plots.style import cluster_colour
from moduscape.ui.state import changes
from moduscape.ui.state.editing import Editor
from moduscape.ui.widgets.controls import button, control
from moduscape.ui.widgets.text import literal

_MOST_OFFERED = 20


def show_edits(
    editor: Editor, names: Sequence[str], chosen: Sequence[int], choose: Callable[[int], None]
) -> None:
    """`choose` gets a new merged cluster."""
    edits, clusters = editor.findings.edits, tuple(chosen)
    last, is_one = clusters[-1] if clusters else 0, len(clusters) == 1

    def make(kind: str, text: str = "") -> None:
        after = editor.make(Edit(kind, clusters, text))  # type: ignore[arg-type]
        if kind == "merge":
            choose(editor.run.clustering.count + len(after.merges) - 1)

    # With the clusters in its key, a name that is typed late cannot reach the next one chosen.
    key = "-".join(map(str, clusters))
    look: dict[str, Any] = {"label_visibility": "collapsed"}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        colour = cluster_colour(last, edits)
        recolour = partial(make, "recolour")
        control(
            st.color_picker,
            "Colour",
            colour,
            recolour,
            key=f"colour-{key}",
            disabled=not clusters,
            **look,
        )
        control(
            st.text_input,
            "The module's name",
            names[last] if is_one else counted(len(clusters), "module"),
            partial(make, "rename"),
            key=f"name-{key}",
            placeholder="Empty gives back its own name",
            icon=":material/edit:",
            max_chars=LONGEST_NAME,
            disabled=not is_one,
            **look,
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        about = "Shift-click two or more modules in the figure." if is_one else None
        button(
            "Merge",
            make,
            "merge",
            key="merge",
            size="small",
            disabled=len(clusters) < 2,
            help=about,
        )
        kind = "show" if clusters and edits.hidden.issuperset(clusters) else "hide"
        button(kind.title(), make, kind, key=kind, size="small", disabled=not clusters)
        button("Undo", undo, editor, key="undo", size="small", disabled=not edits.steps)
        with st.popover(f"Your edits ({len(edits.steps):,})", size="small", key="edits"):
            _show_made(editor, names)


def undo(editor: Editor, *, everything: bool = False) -> None:
    edits = editor.reset() if everything else editor.undo()
    if len(edits.merges) < len(editor.findings.edits.merges):
        count = editor.run.clustering.count + len(edits.merges)
        editor.tab.change(changes.with_clusters_up_to, count, editor.is_for_an_experiment)


def _show_made(editor: Editor, names: Sequence[str]) -> None:
    edits = editor.findings.edits
    st.caption("Edits are saved with the run, and are marked as yours in every table and file.")
    for cluster in sorted(edits.hidden.difference(*edits.merges))[:_MOST_OFFERED]:
        again = Edit("show", (cluster,))
        label = f"Show {literal(names[cluster])} again"
        button(label, editor.make, again, key=f"show-{cluster}", size="small")
    reset = partial(undo, editor, everything=True)
    button("Reset them all", reset, key="reset-edits", size="small", disabled=not edits.steps)
