"""The dashboard's navigation. Start it with `moduscape` or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from moduscape.ui.server.access import Doorkeeper
from moduscape.ui.server.lifespan import lifespan, page_sent

ROOT = Path(__file__).parent
ICONS = {
    "data": "database",
    "experiment": "science",
    "cluster": "bubble_chart",
    "explore": "travel_explore",
    "enrichment": "bar_chart",
    "compare": "compare_arrows",
    "tune": "tune",
    "learn": "school",
    "export": "download",
}


def main() -> None:
    st.set_page_config(page_icon=ROOT / "assets" / "icon.svg", layout="wide")
    st.logo(ROOT / "assets" / "logo.svg", size="large")
    pages = [
        st.Page(ROOT / "pages" / f"{name}.py", title=name.title(), icon=f":material/{icon}:")
        for name, icon in ICONS.items()
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · Moduscape")
    # Imported only now, so that the server listens before the libraries have loaded.
    from moduscape.ui.widgets.frame import show_page

    show_page(page.title.lower(), page.run)
    page_sent.set()


# Streamlit would send its 8 MB of scripts unpacked, to a whole class at once.
middleware = [Middleware(Doorkeeper), Middleware(GZipMiddleware, compresslevel=1)]
# Without st.App, a first visit straight to /cluster would skip this file.
app = st.App(main, lifespan=lifespan, middleware=middleware)
