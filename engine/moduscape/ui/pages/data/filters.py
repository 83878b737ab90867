"""The filters that the current data can answer."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from moduscape.data.edge_sources import SOURCES
from moduscape.data.filters import Filters, available_filters
from moduscape.data.recipes import Recipe, string_service
from moduscape.ui.pages.data.file_source import preview_of, read_option
from moduscape.ui.state import changes
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tasks import dataset_task
from moduscape.ui.widgets.controls import control, optional_number

_SWITCHES = {
    "largest_component": False,
    "all_edges": False,
    "physical_only": True,
    "without_baits": False,
    "cross_species": False,
}


def show_filters(scene: Scene) -> None:
    data, draft, offered = scene.choices.data, scene.choices.draft, _offered(scene)
    if offered == Filters():
        return
    task = scene.tab.draft_task
    if draft and task and draft.source == data.source and scene.visitor.work.job(task.key):
        data = draft
    # The same names have been sent to STRING already.
    option = partial(read_option, data, partial(scene.tab.try_data, send=True, keep=False))
    # The key keeps it open when a filter changes what stands above it.
    with st.expander("Filters", icon=":material/filter_alt:", key="filters"):
        if changes.start_of(data) in ("list", "protein") and not any(string_service(data.source)):
            st.caption("They act on the whole network, before your proteins are looked up in it.")
        with st.grid(3):
            if offered.min_score:
                scores = "{:.3g} to {:.3g}".format(*offered.min_score)
                option(optional_number, "min_score", placeholder=scores)
            if offered.max_degree:
                option(optional_number, "max_degree", placeholder="Keep the hubs")
            if offered.without:
                option(_names_box, "without", (), placeholder="UBC, HSP90AA1")
            if len(offered.taxon) > 1:
                taxa = {None: "All"} | {taxon: taxon for taxon in offered.taxon}
                option(partial(control, st.selectbox), "taxon", options=taxa)
        for name in ("channels", "sources"):
            if among := {each: SOURCES.get(each, each) for each in getattr(offered, name)}:
                option(partial(control, st.pills), name, (), options=among, selection_mode="multi")
        for name, default in _SWITCHES.items():
            if getattr(offered, name):
                option(partial(control, st.toggle), name, default)


def _names_box(label: str, names: tuple[str, ...], *rest: Any, **look: Any) -> None:
    control(st.text_input, label, ", ".join(names), *rest, **look)


def _offered(scene: Scene) -> Filters:
    """By the source, since that is what they act on."""
    data = scene.choices.data
    if any(string_service(data.source)):
        # Its form has the minimum score.
        return replace(available_filters(scene.dataset), min_score=None)
    if changes.start_of(Recipe(data.source)) == "file":
        filters = seen.filters if (seen := preview_of(scene, data, "filters")) else Filters()
        return replace(filters, all_edges=bool(scene.dataset.thinning or data.options.all_edges))
    whole = scene.obtain("filters", dataset_task(scene.visitor.uploads, Recipe(data.source)))
    return available_filters(whole or scene.dataset)
