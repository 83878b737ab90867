"""Choosing the annotations and the background that clusters are tested against.

Only what can be used is offered as a choice. A download or an upload adds one, and chooses it.
"""

from functools import partial
from typing import Any

import streamlit as st

from moduscape.data.known.annotations import EVIDENCE
from moduscape.data.known.ontology import ASPECTS, PATHWAYS
from moduscape.data.names.genes import BUNDLED_ORGANISMS
from moduscape.data.names.organisms import BY_ORTHOLOGY, ORGANISMS
from moduscape.data.proteins.matching import organism_of
from moduscape.data.services.downloads import downloaded_on, is_downloaded
from moduscape.data.services.gene_ontology import annotation_files
from moduscape.ui.state import changes
from moduscape.ui.state.knowledge import download_again
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.uploads import KeptFile
from moduscape.ui.widgets.controls import button, control, file_control, view_control
from moduscape.ui.widgets.text import OPTION_LABELS, literal, show_notes

_FILES = {"gmt": "{gmt}, or", "gaf": "{gaf}", "obo": "{obo}, optional"}
_BACKGROUNDS = {
    "network": ("This network", "What sets a cluster apart from the other proteins here?"),
    "genome": (
        "The genome",
        "What sets it apart from all genes? Whatever all these proteins share will show too.",
    ),
}
_OF_A_LIST = "What sets it apart from everything that you could have detected?"


def choose_annotations(scene: Scene) -> None:
    chosen, annotations = scene.choices.knowledge, scene.knowledge.annotations
    _choose_source(scene)
    _offer_download(scene)
    with st.expander("Your own annotations", expanded=chosen.annotations == "files"):
        for kind, label in _FILES.items():
            use = partial(scene.tab.change, changes.with_annotation_file, kind)
            file_control(label.format_map(OPTION_LABELS), kind, getattr(chosen, kind), use)
    if annotations is None:
        return
    for dropped in annotations.dropped:
        st.caption(f"Left out {dropped.count:,} annotations: {literal(dropped.reason)}.")
    show_notes(annotations.notes)
    if annotations.aspects.any():
        if chosen.annotations != "run":
            _field(scene, st.selectbox, "Evidence", "evidence", options=EVIDENCE)
        _field(scene, st.pills, "Aspects", "aspects", options=ASPECTS, selection_mode="multi")
        if PATHWAYS in chosen.aspects and PATHWAYS not in annotations.aspects:
            st.caption("Reactome comes only with the bundled annotations of humans and animals.")
    _choose_background(scene)


def _field(scene: Scene, widget: Any, label: str, name: str, **look: Any) -> None:
    def change(value: Any) -> None:
        scene.tab.change(changes.with_knowledge, **{name: value})

    control(widget, label, getattr(scene.choices.knowledge, name), change, key=name, **look)


def _choose_source(scene: Scene) -> None:
    chosen, own = scene.choices.knowledge, organism_of(scene.dataset)
    # By the source and, for the current GO, its organism.
    bundled = "Bundled GO, by orthology" if own in BY_ORTHOLOGY else "Bundled GO"
    titles = {("bundled", ""): bundled if own in BUNDLED_ORGANISMS else "None"}
    for name, organism in ORGANISMS.items():
        if is_downloaded(files := annotation_files(name)) and (
            organism == own or name == chosen.organism
        ):
            titles["current", name] = f"Current GO: {organism.title}, {downloaded_on(files)}"
    present = chosen.annotations, chosen.organism
    if chosen.annotations == "files":
        titles[present] = "Your files"
    elif chosen.annotations == "run" and scene.knowledge.annotations:
        titles[present] = f"The run's: {literal(scene.knowledge.annotations.release)}"

    def choose(new: tuple[str, str]) -> None:
        scene.tab.change(changes.with_annotations, *new)

    control(st.radio, "Annotations", present, choose, key="annotations", options=titles)


def _offer_download(scene: Scene) -> None:
    own = scene.knowledge.organism
    with st.expander("Current GO", expanded=scene.knowledge.annotations is None):
        titles = {name: organism.title for name, organism in ORGANISMS.items()}
        wanted = scene.view.organism or (own.name if own else None)
        name = view_control(
            scene, st.selectbox, "Organism", "organism", value=wanted, options=titles
        )
        files = annotation_files(name)
        about = "From GO, and from STRING if your names need it. None of your data is sent."
        use = partial(scene.tab.change, changes.with_annotations, "current", name)
        look = {"icon": ":material/cloud_download:", "help": about}
        if not is_downloaded(files):
            button("Download from GO", use, **look)
        elif scene.choices.knowledge.organism != name:
            button(f"Use the files of {downloaded_on(files)}", use)
        else:
            button("Download again", download_again, scene.visitor, "GO", files, **look)


def _choose_background(scene: Scene) -> None:
    chosen, annotations = scene.choices.knowledge.background, scene.knowledge.annotations
    file = chosen if isinstance(chosen, KeptFile) else None
    offered: dict[Any, tuple[str, str]] = dict(_BACKGROUNDS)
    if scene.dataset.hits and scene.dataset.hits.measured:
        offered["network"] = ("All that you measured", _OF_A_LIST)
    if annotations and not (annotations.aspects.any() or annotations.genes.dictionary):
        offered["genome"] = (
            "All genes of the gene sets",
            "Their organism's genome is not known here.",
        )
    if scene.choices.experiment.table is not None:
        from moduscape.ui.state.experiments import measured_file

        if measured := measured_file(scene.tab, scene.choices, scene.dataset):
            offered[measured] = ("All that your experiment measured", _OF_A_LIST)
    if chosen not in offered:
        offered[chosen] = ("Your own list" if file else "The run's list", _OF_A_LIST)
    titles = {value: title for value, (title, _) in offered.items()}
    captions = [about for _, about in offered.values()]
    choose = partial(scene.tab.change, changes.with_background)
    control(
        st.radio, "Background", chosen, choose, key="background", options=titles, captions=captions
    )
    file_control(
        "Or all the proteins that you detected",
        "background_file",
        None if changes.is_measured(file) else file,
        lambda new: choose(new or "network"),
    )
    if not changes.is_measured(file):
        show_notes(scene.knowledge.background_notes)
