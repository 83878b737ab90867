"""An uploaded file, and how to read it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

import streamlit as st

from moduscape.core.dataset import Kind
from moduscape.data.options import ReadOptions
from moduscape.data.proteins.hit_options import Cutoff, HitOptions
from moduscape.data.recipes import Recipe
from moduscape.ui.pages.experiment.bringing import point_to_experiment
from moduscape.ui.state import changes
from moduscape.ui.state.choices import DataChoice
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tasks import preview_task
from moduscape.ui.state.uploads import KeptFile
from moduscape.ui.widgets.controls import button, control, file_control
from moduscape.ui.widgets.jobs import is_under_way
from moduscape.ui.widgets.text import OPTION_LABELS, literal

if TYPE_CHECKING:
    from moduscape.data.loading import Preview

_NONE = "none"
_LAYOUT = ("sheet", "kind", "heading")
_ROLES = {
    "network": {name: OPTION_LABELS[name] for name in ("source", "target", "weight")},
    "sets": {"source": "Set or bait", "target": "Members or preys", "weight": "Score"},
    "points": {"source": "Name", "label": "True class"},
}


def choose_file(scene: Scene) -> None:
    tab, choices = scene.tab, scene.choices
    data = choices.draft or choices.data
    file = data.source if changes.start_of(data) == "file" else None

    def use(new: KeptFile | None) -> None:
        if new:
            tab.try_data(Recipe(new))
        else:
            tab.change(changes.without_file)

    def add(part: str, table: KeptFile | None) -> None:
        tab.try_data(replace(data, **{part: table}), keep=bool(choices.draft))  # type: ignore[arg-type]

    with st.container(border=True):
        shown = file if isinstance(file, KeptFile) else None
        file_control("A network, points or purifications", "data_file", shown, use)
        st.caption(
            "Tables and spreadsheets, STRING, BioGRID, MITAB, SIF, GraphML, GML, Cytoscape JSON, "
            "CX2 or GMT, also zipped. It stays on the computer that runs Moduscape."
        )
        if not file:
            if (earlier := choices.earlier_data.get("file")) and isinstance(
                earlier.source, KeptFile
            ):
                button(
                    f"Back to {literal(earlier.source.name)}", tab.try_data, earlier, key="again"
                )
            return
        if seen := preview_of(scene, data, "preview"):
            if isinstance(file, KeptFile):
                point_to_experiment(scene, file, seen.columns)
            _show_preview(scene, data, seen)
        with st.expander(
            "Add features or true classes", expanded=bool(data.features or data.labels)
        ):
            tables = {
                "features": "Features: a name, then numbers",
                "labels": "Classes, for scores only",
            }
            for part, label in tables.items():
                file_control(label, f"{part}_file", getattr(data, part), partial(add, part))


def preview_of(scene: Scene, data: DataChoice, place: str) -> Preview | None:
    """If the options break the preview, the file's own stands in, so that they can be undone."""
    for recipe in (data, Recipe(data.source)):
        task = preview_task(scene.visitor.uploads, recipe)
        if seen := scene.obtain(place, task):
            return seen
        # A file that cannot be previewed also fails to load, which says why.
        if scene.visitor.work.stop(task.key) is None:
            is_under_way(scene.tab, task.key)
            break
    return None


def read_option(
    data: DataChoice,
    propose: Callable[[DataChoice], None],
    widget: Any,
    name: str,
    guess: Any = None,
    label: str = "",
    **look: Any,
) -> None:
    """A control for one field of ReadOptions, which shows `guess` until it is set."""
    chosen = data.options.chosen()

    def change(value: Any) -> None:
        # Columns that were chosen for another layout may not fit the new one.
        kept = {k: v for k, v in chosen.items() if name not in _LAYOUT or k in _LAYOUT}
        propose(replace(data, options=ReadOptions(**kept | {name: value})))

    value = getattr(data.options, name) if name in chosen else guess
    look |= {"key": f"read-{name}", "help": ReadOptions.model_fields[name].description}
    widget(label or OPTION_LABELS[name], value, change, **look)


def choose_cutoffs(
    cutoffs: tuple[Cutoff, ...] | None, propose: Callable[[tuple[Cutoff, ...]], None]
) -> None:
    control(
        st.text_area,
        f"{OPTION_LABELS['cutoff']}, one a line",
        "\n".join(map(str, cutoffs or ())),
        lambda text: propose(Cutoff.parse_all(text)),
        key="hits-cutoffs",
        height="content",
        placeholder="FoldChange >= 2",
    )


def _show_preview(scene: Scene, data: DataChoice, seen: Preview) -> None:
    def choose(name: str, guess: Any, options: Iterable[Any], label: str = "") -> None:
        titles = options if isinstance(options, dict) else {o: str(o) for o in options}
        box = partial(control, st.selectbox)
        read_option(data, scene.tab.try_data, box, name, guess, label, options=titles)

    def cut(cutoffs: tuple[Cutoff, ...]) -> None:
        # An empty box stands for the reader's own choice, which the notes name.
        scene.tab.try_data(replace(data, hits=HitOptions(cutoffs=cutoffs or None)))

    st.markdown(f"{literal(seen.format)}, {seen.row_count:,} rows")
    st.dataframe(seen.rows, hide_index=True, height=178, alt="The first rows of the file")
    asking = not seen.known or scene.choices.draft is not None
    with st.expander("How to read it", expanded=asking), st.grid(3):
        if len(seen.sheets) > 1:
            choose("sheet", seen.sheet, seen.sheets)
        choose("kind", seen.kind, get_args(Kind))
        for role, label in _ROLES[seen.kind].items():
            optional = role in ("weight", "label")
            guess = getattr(seen, role) or (_NONE if optional and not seen.doubt else None)
            choose(role, guess, [*seen.columns, *[_NONE] * optional], label)
        choose("heading", seen.heading, {True: "A heading", False: "Data"})
        choose("decimal", None, {None: "Guess", "point": "point", "comma": "comma"})
        if seen.kind == "network":
            choose("negative", "stop", ("stop", "drop", "absolute"))
        if seen.kind != "points":
            choose_cutoffs(data.hits.cutoffs, cut)
