"""What to sweep, and what it will cost."""

from typing import Any

import streamlit as st

from moduscape.core.words import counted
from moduscape.runs import store
from moduscape.runs.run import Request
from moduscape.studies.batch import Entry, duration
from moduscape.studies.sweeps import parse_values, settings_to_search, sweep_entries, values_to_try
from moduscape.ui.batch_panel import start_batch
from moduscape.ui.server import server
from moduscape.ui.settings_panel import choose_method
from moduscape.ui.widgets import problems_shown, remembered
from moduscape.ui.workspace import Workspace

SWEEP = "sweep"
_STABILITY_RUNS = 10


def show_form(workspace: Workspace) -> None:
    """The choices at the side, and what they come to on the page."""
    view, base = workspace.view, workspace.request
    with st.sidebar:
        choose_method(workspace)
        vary = _choose_values(workspace)
        seeds = remembered(st.number_input, "Seeds", view, "seeds", 3, min_value=1, max_value=50)
        stability = workspace.dataset.kind == "network" and remembered(
            st.toggle, "Measure stability too", view, "sweep-stability", False
        )
        st.caption("The other settings are those on the Cluster page.")

    def offer(label: str, vary: dict[str, list[Any]], *, suggest: bool) -> None:
        entries = sweep_entries(base, workspace.knowledge, vary, seeds, stability=stability)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            if st.button(label, type="secondary" if suggest else "primary"):
                workspace.desk["suggest"] = suggest
                view.pop("sweep-score", None)
                start_batch(workspace, SWEEP, entries)
            st.caption(_cost(workspace, base, entries), width="stretch")

    left, right = st.columns(2)
    about = "Each value at the side runs with several seeds, so that luck shows as spread."
    with left, st.card("Try your own values", caption=about), problems_shown():
        offer("Start the sweep", vary, suggest=False)
    about = "Searches the leading settings by a score that needs no labels."
    with right, st.card("Or let it search", caption=about), problems_shown():
        offer("Suggest settings", settings_to_search(base), suggest=True)


def _choose_values(workspace: Workspace) -> dict[str, list[Any]]:
    view, base = workspace.view, workspace.request
    controls = workspace.method.settings.controls()
    labels = {name: c.label for name, c in controls.items() if c.applies(workspace.dataset)}
    vary: dict[str, list[Any]] = {}
    for title, default in (("Vary", next(iter(settings_to_search(base)))), ("And", "")):
        options = [name for name in ("", *labels) if name not in vary and (name or not default)]
        name = remembered(
            st.selectbox,
            title,
            view,
            f"{title}-{base.method}".lower(),
            default,
            options=options,
            format_func=lambda name: labels.get(name, "Nothing else"),
        )
        if name:
            offered = ", ".join(map(str, values_to_try(base, name)))
            key = f"values-{base.method}-{name}"
            vary[name] = parse_values(remembered(st.text_input, "Values", view, key, offered))
    return vary


def _cost(workspace: Workspace, base: Request, entries: list[Entry]) -> str:
    """From the slowest saved run of this method, since quicker ones may have reused stages."""
    runs, same = counted(len(entries), "run"), (base.dataset.key, base.method)
    summaries = store.history(workspace.errands.owner)
    seconds = [s.seconds for s in summaries if (s.dataset_key, s.method) == same]
    if not seconds:
        return f"{runs}. For a time, first run this method on the Cluster page."
    each = max(seconds) * (1 + _STABILITY_RUNS * entries[0].extras.stability)
    total = each * len(entries) / server().sweep_executor().width
    return f"{runs}: about {duration(total)}, or less where they share stages."
