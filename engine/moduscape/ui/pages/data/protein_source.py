"""Starting from proteins: a pasted list, a hit table or one name, and the network around them.

The form shows a recipe, and every edit is built at once, unless that would ask STRING.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from moduscape.core.errors import ModuscapeError
from moduscape.core.home import dashboard_file
from moduscape.data.examples import default_network
from moduscape.data.files import Upload
from moduscape.data.names.genes import recognise_organism
from moduscape.data.names.organisms import ORGANISMS
from moduscape.data.options import DEFAULTS, ReadOptions
from moduscape.data.proteins.hit_options import HitOptions
from moduscape.data.recipes import (
    LIVE_STRING,
    STRING_MIN_SCORE,
    WHOLE_STRING,
    Recipe,
    read_proteins,
    string_service,
)
from moduscape.ui.pages.data.file_source import choose_cutoffs
from moduscape.ui.state import changes
from moduscape.ui.state.choices import Choices, DataChoice
from moduscape.ui.state.scene import Scene
from moduscape.ui.state.tasks import hit_preview_task
from moduscape.ui.state.uploads import KeptFile
from moduscape.ui.widgets.controls import button, control, file_control
from moduscape.ui.widgets.jobs import is_under_way
from moduscape.ui.widgets.text import literal

_BUNDLED, _OWN = ("human", "mouse"), "own"
_NETWORKS = {
    "human": (
        "Bundled human network",
        "Also for rat, zebrafish, fly and worm, by orthology. Nothing leaves this computer.",
    ),
    "mouse": ("Bundled mouse network", "With the human edges, by orthology."),
    _OWN: ("Your file", "The network that you uploaded."),
    LIVE_STRING: ("Live STRING", "Any organism. **The names are sent to string-db.org.**"),
    WHOLE_STRING: (
        "Whole STRING",
        "Downloaded once, up to 100 MB for an organism. No name leaves this computer.",
    ),
}


class Form:
    def __init__(self, scene: Scene, blank: DataChoice) -> None:
        self.scene, self._blank = scene, blank
        self.recipe = self._recipe_in(scene.choices)

    def edit(self, **fields: Any) -> None:
        # From the tab's choices of now, since an edit just before this may not be drawn yet.
        self.scene.tab.try_data(replace(self._recipe_in(self.scene.tab.choices), **fields))

    def editor(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.edit(**{name: value})

    def build(self) -> None:
        self.scene.tab.try_data(self._recipe_in(self.scene.tab.choices), send=True)

    def _recipe_in(self, choices: Choices) -> DataChoice:
        start = changes.start_of(self._blank)
        present = (r for r in (choices.draft, choices.data) if r and changes.start_of(r) == start)
        return next(present, choices.earlier_data.get(start, self._blank))


def choose_list(scene: Scene) -> None:
    form = Form(scene, Recipe(proteins=""))
    proteins = form.recipe.proteins

    def use(new: str | KeptFile | None) -> None:
        new = (new.strip() if isinstance(new, str) else new) or ""
        form.edit(proteins=new, hits=HitOptions(), **_on_own_organism(form, new))

    def use_example() -> None:
        path = dashboard_file("assets", "examples", "hits.csv")
        use(scene.visitor.uploads.keep(Upload(path.name, path.read_bytes())))

    with st.container(border=True):
        control(
            st.text_area,
            "Paste your proteins",
            proteins if isinstance(proteins, str) else "",
            use,
            key="pasted",
            height=130,
            placeholder="Symbols, aliases, UniProt, Ensembl, Entrez or ORF names",
        )
        table = proteins if isinstance(proteins, KeptFile) else None
        file_control("Or upload a hit table: MaxQuant, SAINT or any sheet", "hit_file", table, use)
        if table:
            _choose_columns(form)
        elif not proteins:
            about = "An invented pull-down: the proteins are real, and the numbers are not."
            button("Try an example", use_example, help=about, size="small", key="example-hits")
        label = "Optional: all the proteins that you measured, if the table lacks them"
        file_control(label, "measured_file", form.recipe.background, form.editor("background"))
        if _choose_network(form) != LIVE_STRING:
            label = "Add linker proteins that join the hits"
            control(st.toggle, label, form.recipe.linkers, form.editor("linkers"), key="linkers")
        _build_button(form)


def choose_neighbourhood(scene: Scene) -> None:
    form = Form(scene, Recipe(around=""))
    with st.container(border=True):
        with st.container(horizontal=True):
            centre, size = form.recipe.around, form.recipe.size
            edit = form.editor
            control(
                st.text_input, "Protein", centre, edit("around"), key="centre", placeholder="TP53"
            )
            limits: dict[str, Any] = {"min_value": 2, "max_value": max(2000, size)}
            control(st.number_input, "Size", size, edit("size"), key="size", **limits)
        _choose_network(form)
        _build_button(form)


def _on_own_organism(form: Form, proteins: str | KeptFile) -> dict[str, Any]:
    """The fields that move a new list from one bundled network to the one that suits it."""
    if not proteins or form.recipe.source not in _BUNDLED:
        return {}
    try:
        listed = read_proteins(form.scene.visitor.uploads.opened(Recipe(proteins=proteins)))
    except ModuscapeError:
        return {}  # Building the network says what is wrong.
    source = default_network(recognise_organism(listed.names if listed else ()))
    return {} if source in (None, form.recipe.source) else {"source": source, "options": DEFAULTS}


def on_string(recipe: DataChoice, service: str, organism: str = "") -> dict[str, Any]:
    """The fields that take a recipe's edges from STRING."""
    source = f"{service}:{organism or string_service(recipe.source)[1] or 'human'}"
    return {
        "source": source,
        "options": DEFAULTS,
        "linkers": recipe.linkers and service != LIVE_STRING,
    }


def _choose_network(form: Form) -> str:
    recipe, choices = form.recipe, form.scene.choices
    service, organism = string_service(recipe.source)
    chosen = service or next((name for name in _BUNDLED if name == recipe.source), _OWN)
    uploads = (choices.data, *choices.earlier_data.values())
    files = (data for data in uploads if changes.start_of(data) in ("file", "run"))
    own = recipe if chosen == _OWN else next(files, None)
    networks = {name: words for name, words in _NETWORKS.items() if name != _OWN or own}
    if own and isinstance(own.source, str):
        networks[_OWN] = (literal(own.source), "An example.")

    def choose(name: str) -> None:
        if name in (LIVE_STRING, WHOLE_STRING):
            form.edit(**on_string(recipe, name))
        else:
            base = own if name == _OWN and own else Recipe(name)
            form.edit(source=base.source, options=base.options)

    control(
        st.radio,
        "Edges from",
        chosen,
        choose,
        key="base",
        options={name: title for name, (title, _) in networks.items()},
        captions=[about for _, about in networks.values()],
    )
    if service:
        _choose_string(form, service, organism)
    return chosen


def _choose_string(form: Form, service: str, organism: str) -> None:
    options = form.recipe.options

    def option(name: str) -> Callable[[Any], None]:
        return lambda value: form.edit(options=ReadOptions(**options.chosen() | {name: value}))

    titles = {name: known.title for name, known in ORGANISMS.items()}
    with st.container(horizontal=True):
        control(
            st.selectbox,
            "Organism, or any taxon number",
            organism,
            lambda new: form.edit(source=f"{service}:{new or organism}"),
            key="taxon",
            options=titles | {organism: titles.get(organism, organism)},
            accept_new_options=True,
        )
        control(
            st.slider,
            "Minimum score",
            options.min_score or STRING_MIN_SCORE,
            option("min_score"),
            key="string-score",
            min_value=0.15,
            max_value=0.95,
            step=0.05,
        )
    if service == LIVE_STRING:
        label, physical = "Physical interactions only", bool(options.physical_only)
        control(st.toggle, label, physical, option("physical_only"), key="physical")


def _build_button(form: Form) -> None:
    is_live = string_service(form.recipe.source)[0] == LIVE_STRING
    label = "Send the names to STRING" if is_live else "Build the network"
    with st.container(horizontal=True, vertical_alignment="center"):
        button(label, form.build, type="primary", key="build")
        if form.recipe != form.scene.choices.data:
            st.caption(f"Not built yet: the data in use are {literal(form.scene.dataset.name)}.")


def _choose_columns(form: Form) -> None:
    scene = form.scene
    # If the options break the preview, the table's own stands in, so that they can be undone.
    for hits in (form.recipe.hits, HitOptions()):
        task = hit_preview_task(scene.visitor.uploads, replace(form.recipe, hits=hits))
        if (seen := scene.obtain("hit preview", task)) or scene.visitor.work.stop(task.key) is None:
            break
    if not seen:
        if scene.visitor.work.stop(task.key) is None:
            is_under_way(scene.tab, task.key)
        return
    chosen = {name: value for name, value in vars(form.recipe.hits).items() if value is not None}
    options = replace(seen.options, **chosen)

    def change(name: str, value: Any) -> None:
        form.edit(hits=replace(HitOptions() if name == "sheet" else options, **{name: value}))

    def option(widget: Any, label: str, name: str, among: Any = None, **look: Any) -> None:
        titles = among and {value: value or "All" for value in among}
        value, key = getattr(options, name), f"hits-{name}"
        control(
            widget, label, value, lambda new: change(name, new), key=key, options=titles, **look
        )

    st.markdown(f"{seen.format}, {seen.row_count:,} rows")
    st.dataframe(seen.rows, hide_index=True, height=178, alt="The first rows of the hit table")
    if not seen.columns:
        return
    with st.container(horizontal=True):
        if len(seen.sheets) > 1:
            option(st.selectbox, "Sheet", "sheet", seen.sheets)
        option(st.selectbox, "Names", "names", seen.columns)
        if len(seen.baits) > 1:
            option(st.selectbox, "Bait", "bait", (None, *seen.baits), placeholder="All")
    if seen.number_columns:
        option(st.multiselect, "Values to show", "values", seen.number_columns)
    choose_cutoffs(options.cutoffs, lambda new: change("cutoffs", new))
    if seen.flagged:
        flags = ", ".join(f"{count:,} {reason}" for reason, count in seen.flagged)
        option(st.toggle, f"Keep flagged rows ({flags})", "keep_flagged")
