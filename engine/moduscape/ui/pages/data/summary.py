"""The current dataset: what it holds, and how it was read."""

import math
from dataclasses import replace

import streamlit as st

from moduscape.analysis.summary import network_summary
from moduscape.core.arrays import row_sizes
from moduscape.core.dataset import Dataset
from moduscape.data.bundled import read_prepared
from moduscape.data.edge_sources import edges_by_source
from moduscape.data.names.genes import BUNDLED_ORGANISMS
from moduscape.plots.network import degree_plot
from moduscape.ui.pages.data.filters import show_filters
from moduscape.ui.pages.data.hits import show_coverage
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import control
from moduscape.ui.widgets.displays import chart
from moduscape.ui.widgets.frame import page_file
from moduscape.ui.widgets.text import in_page_words, literal

_SUMMARY = {
    "components": "Components",
    "largest_component": "Largest component",
    "neighbours": "Mean partners",
    "density": "Density",
    "clustering_coefficient": "Clustering coefficient",
    "heterogeneity": "Heterogeneity",
    "centralisation": "Centralisation",
}


def show_dataset(scene: Scene) -> None:
    dataset = scene.dataset
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.header(literal(dataset.name), anchor=False, width="stretch")
            if st.button("See the clusters", type="primary", icon=":material/arrow_forward:"):
                is_proteins = scene.knowledge.annotations is not None
                st.switch_page(page_file("explore" if is_proteins else "cluster"))
        with st.spinner("Recognising the names", show_time=True):
            sizes = _sizes(scene)
        with st.container(horizontal=True, gap="medium"):
            for label, value in sizes.items():
                st.metric(label, value, width="content")
        if dataset.hits and len(dataset.hits.names) > 1:
            show_coverage(scene)
        _show_reading(dataset)
        show_filters(scene)
        _offer_go_features(scene)
        if dataset.edge_count:
            _show_structure(scene)
        if dataset.origin.credit:
            st.caption(f"Source: {literal(dataset.origin.credit)}")


def _sizes(scene: Scene) -> dict[str, str]:
    dataset, organism = scene.dataset, scene.knowledge.organism
    counts = {
        "Proteins" if organism else "Nodes": dataset.size,
        "Edges": dataset.edge_count,
        "Sets": 0 if dataset.sets is None else dataset.sets.shape[0],
        "Features": 0 if dataset.features is None else dataset.features.shape[1],
        "True classes": dataset.class_count,
    }
    wanted = {"Edges"} if dataset.kind == "network" else set()
    sizes = {name: f"{count:,}" for name, count in counts.items() if count or name in wanted}
    if dataset.sets is not None:
        sizes["Mean set size"] = f"{row_sizes(dataset.sets).mean():.1f}"
    return sizes | ({"Organism": organism.title} if organism else {})


def _show_reading(dataset: Dataset) -> None:
    origin = dataset.origin
    with st.container(gap="xsmall"):
        for note in origin.notes:
            st.caption(f":material/info: {literal(in_page_words(note))}")
        if held := edges_by_source(dataset):
            counts = "; ".join(f"{title}, {count:,}" for title, count in held.items())
            st.caption(
                f":material/database: Edges by source: {literal(counts)}. An edge weighs more "
                "for each source that holds it, and Filters chooses among them."
            )
    if origin.dropped:
        rows = [
            {
                "Left out": item.count,
                "Why": in_page_words(item.reason),
                "For example": "; ".join(item.examples),
            }
            for item in origin.dropped
        ]
        st.dataframe(rows, hide_index=True)


def _offer_go_features(scene: Scene) -> None:
    dataset, recipe = scene.dataset, scene.choices.data
    fits = dataset.kind == "network" and scene.knowledge.organism in BUNDLED_ORGANISMS
    if recipe.go_features or (fits and dataset.features is None):
        control(
            st.toggle,
            "Use GO terms as features",
            recipe.go_features,
            lambda wanted: scene.tab.try_data(
                replace(recipe, go_features=wanted), send=True, keep=False
            ),
            key="go_features",
            help="Methods that read features, such as TGAE, then also draw together proteins with "
            "similar annotations. Enrichment can no longer confirm their clusters.",
        )


def _show_structure(scene: Scene) -> None:
    network = scene.dataset.network
    with st.spinner("Measuring the network", show_time=True):
        key = f"summary {scene.dataset.key}"
        summary = scene.visitor.shared.recent.computed(
            key, lambda: read_prepared("summary", scene.dataset.key) or network_summary(network)
        )
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        chart(degree_plot(network), "degrees", "How many nodes have each number of partners")
    shown = {
        _SUMMARY[name]: f"{value:,}" if isinstance(value, int) else f"{value:.3g}"
        for name, value in summary.items()
        if not math.isnan(value)
    }
    # Not st.table, which would load pandas here and Arrow in the browser.
    rows = "".join(f"|{name}|{value}|\n" for name, value in shown.items())
    right.markdown(f"|Structure||\n|-|-:|\n{rows}")
