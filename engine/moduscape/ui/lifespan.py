"""The server's start and end. It imports little, so that the server listens at once."""

import contextlib
import os
import socket
import threading
from collections.abc import AsyncIterator, Iterator
from typing import Any

import streamlit as st

from moduscape.ui.access import ACCESS_KEY, is_loopback

# Without a lifespan, as in tests, there is no loading to wait for.
_loaded, _page_sent = threading.Event(), threading.Event()
_loaded.set()
_SECONDS_FOR_A_VISITOR = 5


@contextlib.asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    address = st.get_option("server.address")
    if not is_loopback(address) or os.environ.get("MODUSCAPE_KEY"):
        host = socket.gethostname() if address in (None, "0.0.0.0", "::") else address
        link = f"http://{host}:{st.get_option('server.port')}/?key={ACCESS_KEY}"
        print(f"\n  Visitors need this link: {link}\n", flush=True)
    _loaded.clear()
    threading.Thread(target=_warm_up, daemon=True).start()
    yield
    from moduscape.ui.server import server

    server().executor.close()


@contextlib.contextmanager
def once_loaded() -> Iterator[None]:
    """Around every page. Only a visitor who arrives with the server has to wait."""
    notice = st.empty()
    if not _loaded.is_set():
        with notice.container(), st.spinner("Starting Moduscape"):
            # The browser takes as long over Plotly's code, and loads it for the first chart.
            blank = {"xaxis": {"visible": False}, "yaxis": {"visible": False}, "height": 10}
            st.plotly_chart({"data": [{}], "layout": blank}, config={"staticPlot": True})
            _loaded.wait()
        notice.empty()
    yield
    _page_sent.set()


def _warm_up() -> None:
    """Load the first page's needs while the browser opens, and the next pages' once it is sent."""
    try:
        from moduscape.ui.running import clustering_task
        from moduscape.ui.server import server

        workspace = server().fresh("warm-up")
        task = clustering_task(workspace.request)
        _ = workspace.knowledge.organism
    finally:
        _loaded.set()
    _page_sent.wait(_SECONDS_FOR_A_VISITOR)
    # A visitor joins this job or finds its result in the cache.
    server().executor.submit("warm-up", task)
    _ = workspace.knowledge.annotations
