"""What to sweep, and what it will cost."""

from functools import partial
from typing import Any

import streamlit as st

from moduscape.analysis.stored_knowledge import StoredKnowledge
from moduscape.core.words import counted
from moduscape.runs import store
from moduscape.runs.run import Request
from moduscape.studies.batch import Entry, duration
from moduscape.studies.saved_sweeps import SweepPlan
from moduscape.studies.suggestions import settings_to_search
from moduscape.studies.sweeps import parse_values, sweep_entries, values_to_try
from moduscape.ui.pages.cluster.settings import choose_method
from moduscape.ui.state.choices import MOST_SEEDS, Choices, fields_of
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import control, problems_shown, view_control

_STABILITY_RUNS = 10


def show_form(scene: Scene) -> None:
    """The choices at the side, and what they come to on the page."""
    base = scene.request
    with st.sidebar:
        choose_method(scene)
        texts = _choose_values(scene)
        limits = {"min_value": 1, "max_value": MOST_SEEDS}
        seeds = view_control(scene, st.number_input, "Seeds", "seeds", **limits)
        stability = scene.dataset.kind == "network" and view_control(
            scene, st.toggle, "Measure stability too", "stability"
        )
        st.caption("The other settings are those on the Cluster page.")

    def offer(label: str, vary: dict[str, list[Any]], *, suggest: bool) -> None:
        entries = sweep_entries(base, scene.knowledge, vary, seeds, stability=stability)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            # Not in a callback, which would miss the values that were typed just before the click.
            if st.button(label, type="secondary" if suggest else "primary"):
                known = StoredKnowledge.of(scene.knowledge)
                plan = SweepPlan(base, known, vary, seeds, stability, suggest)
                fields = fields_of(Choices(scene.choices.data, knowledge=scene.choices.knowledge))
                scene.tab.view(sweep=scene.visitor.sweeps.start(plan, fields), score=None)
                st.rerun()
            st.caption(_cost(scene, base, entries), width="stretch")

    left, right = st.columns(2)
    about = "Each value at the side runs with several seeds, so that luck shows as spread."
    with left, st.card("Try your own values", caption=about), problems_shown():
        vary = {name: parse_values(text) for name, text in texts.items()}
        offer("Start the sweep", vary, suggest=False)
    about = "Looks for settings that clearly beat the defaults, by scores that need no labels."
    with right, st.card("Or let it search", caption=about), problems_shown():
        offer("Suggest settings", settings_to_search(base), suggest=True)


def _choose_values(scene: Scene) -> dict[str, str]:
    """Each setting to vary, with its values as typed."""
    controls = scene.method.settings.controls()
    labels = {name: c.label for name, c in controls.items() if c.applies(scene.dataset)}
    leading = next(iter(settings_to_search(scene.request)))
    first = _choose_setting(scene, "Vary", "vary", labels, leading)
    others = {"": "Nothing else"} | {name: labels[name] for name in labels if name not in first}
    return first | _choose_setting(scene, "And", "also_vary", others, "")


def _choose_setting(
    scene: Scene, label: str, field: str, options: dict[str, str], default: str
) -> dict[str, str]:
    name, text = getattr(scene.view, field), getattr(scene.view, f"{field}_values")
    if name not in options:
        name, text = default, None

    def choose(name: str, text: str | None = None) -> None:
        scene.tab.view(**{field: name, f"{field}_values": text})

    control(st.selectbox, label, name, choose, key=field, options=options)
    if not name:
        return {}
    text = text or ", ".join(map(str, values_to_try(scene.request, name)))
    control(
        st.text_input, "Values", text, partial(choose, name), key=f"{field}_values", max_chars=1000
    )
    return {name: text}


def _cost(scene: Scene, base: Request, entries: list[Entry]) -> str:
    """From the slowest saved run of this method, since quicker ones may have reused stages."""
    runs, same = counted(len(entries), "run"), (base.dataset.key, base.method)
    summaries = store.history(scene.visitor.owner)
    seconds = [s.seconds for s in summaries if (s.dataset_key, s.method) == same]
    if not seconds:
        return f"{runs}. For a time, first run this method on the Cluster page."
    each = max(seconds) * (1 + _STABILITY_RUNS * entries[0].extras.stability)
    total = each * len(entries) / scene.visitor.shared.sweep_executor().width
    return f"{runs}: about {duration(total)}, or less where they share stages."
