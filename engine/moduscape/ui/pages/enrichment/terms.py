"""The enrichment of one cluster, and of the leading ones side by side."""

from typing import Any

import pandas as pd
import streamlit as st

from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.core.arrays import incidence
from moduscape.core.edits import Edits
from moduscape.core.evidence import MAX_Q
from moduscape.plots.enrichment import term_bars, term_bubbles, term_dots
from moduscape.ui.state.scene import Result, Scene
from moduscape.ui.widgets.cluster_list import await_names, choose_cluster
from moduscape.ui.widgets.controls import segments, view_control
from moduscape.ui.widgets.displays import chart, table_height
from moduscape.ui.widgets.frame import page_file
from moduscape.ui.widgets.text import literal

_DOT_CLUSTERS = 15
_SMALL_BACKGROUND = 1000
_BARS, _BUBBLES, _DOTS = "bars", "bubbles", "dots"
_VIEWS = {_BARS: "Bars", _BUBBLES: "Bubble map", _DOTS: "Across clusters"}
_COLUMNS: dict[str, Any] = {
    "name": "Term",
    "aspect": "Aspect",
    "hits": "In cluster",
    "term_size": "In background",
    "fold": st.column_config.NumberColumn("Fold", format="%.1f"),
    "p": st.column_config.NumberColumn("p"),
    "q": st.column_config.NumberColumn("q"),
    "term": "ID",
    "genes": "Genes",
}


def explain_missing_annotations(scene: Scene) -> None:
    organism = scene.knowledge.organism
    if organism:
        st.info(
            f"These are proteins of *{organism.latin}*, whose annotations are not bundled. "
            "Download them under **Current GO** at the side, or upload a GAF or GMT file."
        )
    else:
        st.info(
            f"The names in {literal(scene.dataset.name)} are not those of genes that Moduscape "
            "knows. Choose a protein network on the Data page, name the organism under "
            "**Current GO** at the side, or upload your own sets as a GMT file."
        )
        st.page_link(page_file("data"), label="Choose other data", icon=":material/arrow_back:")


def show_enrichment(result: Result) -> None:
    await_names(findings := result.findings)
    enrichment, ranking = findings.enrichment, findings.ranking[:_DOT_CLUSTERS].tolist()
    if not enrichment or not ranking:
        st.info("There are no clusters to test. Other settings on the Cluster page may find some.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        cluster = choose_cluster(result)
        view = segments(result, "View", "terms", _VIEWS)
    if view == _DOTS:
        clusters = list(dict.fromkeys([cluster, *ranking]))[:_DOT_CLUSTERS]
        with st.card("The leading clusters' best terms"):
            chart(term_dots(enrichment, clusters, findings.names), "dots", "Terms across clusters")
        _show_captions(result, enrichment)
    else:
        _show_terms(result, enrichment, cluster, findings.names[cluster], view, findings.edits)


def show_whole_list(scene: Scene) -> None:
    """All the hits as one set, which needs no edges and so no clusters."""
    dataset, knowledge = scene.dataset, scene.knowledge
    assert dataset.hits
    listed = [dataset.positions[node] for node in dataset.hits.nodes if node in dataset.positions]
    enrichment = knowledge.beyond_the_list().enrich(incidence([listed], dataset.size))
    if enrichment:
        _show_terms(scene, enrichment, 0, "The whole list", _BARS)


def _show_terms(
    scene: Scene,
    enrichment: Enrichment,
    cluster: int,
    name: str,
    view: str,
    edits: Edits | None = None,
) -> None:
    everything = enrichment.of_cluster(cluster + 1)
    best = enrichment.of_cluster(cluster + 1, folded=True)
    if everything.empty:
        small = enrichment.background_size < _SMALL_BACKGROUND
        advice = " In so small a background little can stand out; try the genome, at the side."
        st.info(f"No term is enriched in {literal(name)} at q ≤ {MAX_Q}.{advice * small}")
    elif view == _BARS:
        caption = "Longer is surer. 8/10 means that it holds 8 of the 10 proteins with that term."
        with st.card(literal(name), caption=caption, height="content"):
            chart(term_bars(best, cluster, most=12, edits=edits), "bars", "The most enriched terms")
    else:
        caption = "Terms that share genes lie close; size and colour show significance."
        with st.card(literal(name), caption=caption, height="content"):
            chart(term_bubbles(enrichment, everything), "bubbles", "Enriched terms, by likeness")
    _show_captions(scene, enrichment)
    if len(everything):
        label = f"Also list {len(everything) - len(best):,} terms that repeat a better one"
        unfolded = view_control(scene, st.toggle, label, "unfolded")
        _show_table(everything if unfolded else best, unfolded)


def _show_captions(scene: Scene, enrichment: Enrichment) -> None:
    test = "One-sided hypergeometric tests, adjusted by Benjamini-Hochberg."
    st.caption(f"{test} {literal(enrichment.caption)}")
    if circularity := scene.knowledge.circularity:
        st.caption(f":material/sync_problem: {circularity}")


def _show_table(terms: pd.DataFrame, unfolded: bool) -> None:
    columns = {**_COLUMNS, **({"folded_under": "Repeats"} if unfolded else {})}
    # They stay numbers, so that they sort as numbers. Below 1e-308, a float is 0.
    styled = terms[list(columns)].style.format(
        lambda p: f"{p:.2g}" if p else "< 1e-308", ["p", "q"]
    )
    height = table_height(len(terms), 400)
    st.dataframe(styled, hide_index=True, placeholder="", height=height, column_config=columns)
