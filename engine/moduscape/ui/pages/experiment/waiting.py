"""The findings that pages wait for, and what stands in their place until then."""

import streamlit as st

from moduscape.ui.state.deriving import Waiting
from moduscape.ui.state.experiments import Tested, tested
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import problems_shown
from moduscape.ui.widgets.jobs import await_task
from moduscape.ui.widgets.result import awaited_result


def awaited_findings(scene: Scene) -> Tested | None:
    with problems_shown():
        try:
            with st.spinner("Testing the modules", show_time=True):
                if found := tested(scene):
                    _ = found.findings.table
                    return found
        except Waiting as waiting:
            await_task(scene.tab, waiting.task, "Go on")
        else:
            if awaited_result(scene):
                st.rerun()
    return None
