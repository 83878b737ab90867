"""What became of every hit."""

import streamlit as st

from moduscape.analysis.experiment.fates import FATES
from moduscape.analysis.experiment.findings import ExperimentFindings
from moduscape.analysis.experiment.sentences import NOUNS
from moduscape.ui.pages.experiment.module import number_columns
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import view_control
from moduscape.ui.widgets.displays import long_table


def show_fates(scene: Scene, findings: ExperimentFindings) -> None:
    table, experiment, config = findings.fates, findings.experiment, st.column_config
    noun = NOUNS[experiment.design]
    if len(experiment.comparisons) > 1:
        titles = {None: f"Every {noun}"} | {name: name for name in experiment.comparisons}
        look = {"options": titles, "width": 360, "placeholder": titles[None]}
        if name := view_control(scene, st.selectbox, "The hits of", "hits_of", **look):
            table = table[table["comparison"] == name]
    if table.empty:
        st.markdown("No protein passes the cut-off.")
        return
    counts = table["fate"].value_counts()
    with st.container(horizontal=True, gap="medium"):
        for fate, meaning in FATES.items():
            if fate in counts:
                st.metric(fate.capitalize(), f"{counts[fate]:,}", help=meaning, width="content")
    columns = {
        "comparison": noun.capitalize() if len(experiment.comparisons) > 1 else None,
        "protein": "As written" if (table["protein"] != table["symbol"]).any() else None,
        "symbol": "Name",
        "fate": "Fate",
        "cluster": None,
        "name": config.TextColumn("Module", width=220),
        "partners": config.NumberColumn("Partners", help="Among the same comparison's hits."),
        "best_partners": config.TextColumn("The closest of them", width=240),
        "remark": config.TextColumn("Remark", width=160) if table["remark"].any() else None,
    }
    numbers = number_columns(findings)
    long_table(table, 520, column_config=columns | numbers, alt="Every hit and its fate")
