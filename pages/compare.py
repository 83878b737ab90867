import streamlit as st

from moduscape.runs.store import history
from moduscape.ui.comparison_panel import show_comparison
from moduscape.ui.history_panel import show_history
from moduscape.ui.leaderboard import show_leaderboard
from moduscape.ui.session import open_workspace
from moduscape.ui.widgets import literal, problems_shown, show_title

workspace = open_workspace()
show_title("Compare runs")
summaries = history(workspace.errands.owner)
caption = "Each method with its defaults. One seed, so small differences may be luck."
with st.card(f"Methods on {literal(workspace.dataset.name)}", caption=caption, height="content"):
    show_leaderboard(workspace, summaries)
if summaries:
    with st.card("Your runs", caption="Every run is kept until you delete it.", height="content"):
        chosen = show_history(workspace, summaries)
    with problems_shown(), st.spinner("Comparing the runs", show_time=True):
        show_comparison(workspace, chosen)
