"""How the table was read and tested: every guess, each with a control."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from moduscape.analysis.experiment.findings import check_max_q
from moduscape.core.errors import ModuscapeError, SettingsError
from moduscape.core.evidence import MAX_Q
from moduscape.data.examples import EXAMPLES, default_network
from moduscape.data.experiments.options import HOLDS, ExperimentOptions, Guess
from moduscape.data.experiments.reading import ExperimentTable
from moduscape.data.messages import how_it_was_read
from moduscape.data.names.organisms import ORGANISMS
from moduscape.ui.state import changes
from moduscape.ui.state.choices import OWN_NETWORK
from moduscape.ui.state.deriving import Waiting
from moduscape.ui.state.experiments import Tested, change_reading, table_of
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import button, control, file_control, optional_number
from moduscape.ui.widgets.jobs import watched
from moduscape.ui.widgets.text import OPTION_LABELS, literal, show_notes

_TITLES = {
    "organism": {name: organism.title for name, organism in ORGANISMS.items()},
    "holds": {"measured": "All that was measured", "hits": "Only the hits"},
    "test": {"ranks": "Ranks, with no cut-off", "overlap": "Overlap with the hits"},
    "scale": {
        "log2": "log₂",
        "log10": "log₁₀",
        "ln": "Natural logarithm",
        "plain": "Plain: a halving is 0.5",
        "signed": "Signed: a halving is −2",
    },
}
_HELP = {
    "holds": "A table of all that was measured is its own background.",
    "cutoffs": "Such as BFDR <= 0.05 and FoldChange > 2. It decides which proteins are hits.",
    "test": "Ranks use every measured protein's ratio and p-value. Overlap counts the hits.",
}
_LONGEST_IN_SUMMARY = 32


def show_reading(scene: Scene, found: Tested | None) -> None:
    """Open where something has to be mended."""
    table = None if scene.run_with_experiment else _table(scene)
    guesses = table.guesses if table else ()
    has_failed = found is None and not watched.get(set())
    with st.container(key="reading", gap="xsmall"):
        st.caption(_summary(scene, found, guesses))
        with st.expander("Change how it is read and tested", has_failed, icon=":material/tune:"):
            with st.grid(5):
                if not scene.run_with_experiment:
                    for guess in guesses or _last_resorts(scene.choices.experiment.options):
                        _choose(scene, guess)
                    _choose_network(scene, table)
                _choose_max_q(scene, found)
            left, right = st.columns(2)
            with left:
                if not scene.run_with_experiment:
                    _choose_background(scene)
            with right, st.container(gap="xsmall"):
                if found:
                    findings = found.findings
                    show_notes([*how_it_was_read(findings.experiment.origin), findings.coverage])
                if scene.choices.experiment.options != ExperimentOptions():
                    again = partial(changes.with_experiment, options=ExperimentOptions())
                    button("Back to the guesses", scene.tab.change, again, icon=":material/undo:")


def _table(scene: Scene) -> ExperimentTable | None:
    """If the options break the reading, the table's own stands in, so that they can be undone."""
    chosen = scene.choices.experiment
    for place, options in (("table", chosen.options), ("guesses", ExperimentOptions())):
        with contextlib.suppress(ModuscapeError):
            try:
                return table_of(scene.tab, replace(chosen, options=options), place)
            except Waiting:
                break
    return None


def _last_resorts(options: ExperimentOptions) -> list[Guess]:
    """For a table that cannot be read by guessing."""
    return [
        Guess(OPTION_LABELS["holds"], "holds", options.holds or "", HOLDS),
        Guess("Cut-off", "cutoffs", " and ".join(map(str, options.cutoffs or ()))),
    ]


def _summary(scene: Scene, found: Tested | None, guesses: Sequence[Guess]) -> str:
    def said(guess: Guess) -> str:
        if isinstance(guess.value, str):
            return _TITLES.get(guess.field, {}).get(guess.value, guess.text)
        is_long = len(guess.text) > _LONGEST_IN_SUMMARY and len(guess.value) > 1
        noun = "" if guess.field == "comparisons" else " columns"
        return f"{len(guess.value)}{noun}" if is_long else guess.text

    facts = {guess.label: said(guess) for guess in guesses}
    if found:
        file, findings = scene.choices.experiment.background, found.findings
        own = "The table" if findings.readings.background else "The network"
        facts["Test"] = _TITLES["test"][findings.experiment.test]
        facts["Background"] = file.name if file else own
        facts["Network"] = found.run.dataset.name
    return " · ".join(f"{label}: **{literal(text)}**" for label, text in facts.items())


def _choose(scene: Scene, guess: Guess) -> None:
    propose = partial(change_reading, scene.tab, changes.with_guess, guess)
    look: dict[str, Any] = {"key": f"guess-{guess.field}", "help": _HELP.get(guess.field)}
    if not guess.choices:
        control(st.text_input, guess.label, guess.value, propose, placeholder="None", **look)
        return
    titles = _TITLES.get(guess.field, {})
    look["options"] = {choice: titles.get(choice, choice) for choice in guess.choices}
    if isinstance(guess.value, str):
        control(st.selectbox, guess.label, guess.value or None, propose, **look)
    elif guess.field == "comparisons":
        # A hundred baits would fill the page.
        value = guess.value if scene.choices.experiment.options.comparisons else ()
        look["placeholder"] = f"All {len(guess.choices):,}"
        control(st.multiselect, guess.label, value, lambda new: propose(new or None), **look)
    else:
        control(st.multiselect, guess.label, guess.value, propose, placeholder="None", **look)


def _choose_network(scene: Scene, table: ExperimentTable | None) -> None:
    usual, dataset = default_network(table.organism) if table else None, scene.dataset
    titles = {
        name: example.title
        for name, example in EXAMPLES.items()
        if example.kind == "network" and example.organism
    }
    chosen = scene.choices.experiment.network
    if chosen == OWN_NETWORK or (dataset.kind == "network" and not dataset.hits):
        titles[OWN_NETWORK] = f"From the Data page: {dataset.name}, by {scene.method.title}"
    control(
        st.selectbox,
        OPTION_LABELS["network"],
        chosen or usual,
        lambda new: scene.tab.change(
            changes.with_experiment, network=None if new == usual else new
        ),
        key="experiment_network",
        options=titles,
        help="Its modules are found with no look at the experiment. The network from the Data page "
        "brings the clusters of the Cluster page.",
    )


def _choose_max_q(scene: Scene, found: Tested | None) -> None:
    def propose(text: str | None) -> None:
        try:
            max_q = None if text is None else float(text.replace(",", "."))
        except ValueError:
            raise SettingsError(f"The largest q cannot be {text}: it must be a number.") from None
        check_max_q(MAX_Q if max_q is None else max_q)
        scene.tab.change(changes.with_experiment, max_q=max_q)

    max_q = found.findings.max_q if found else scene.choices.experiment.max_q or MAX_Q
    about = "The share of findings that may be false."
    optional_number("Largest q", max_q, propose, key="max_q", help=about)


def _choose_background(scene: Scene) -> None:
    file_control(
        "Background: all the proteins that were measured",
        "experiment_background",
        scene.choices.experiment.background,
        lambda file: scene.tab.change(changes.with_experiment, background=file),
    )
