"""The server's start and end. It imports little, so that the server listens at once."""

import contextlib
import os
import socket
import threading
import time
from collections.abc import AsyncIterator
from typing import Any

import streamlit as st

from moduscape.ui.access import ACCESS_KEY, is_loopback

page_sent = threading.Event()
_SECONDS_FOR_A_VISITOR, _SECONDS_TO_DRAW = 5, 1


@contextlib.asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    address = st.get_option("server.address")
    if not is_loopback(address) or os.environ.get("MODUSCAPE_KEY"):
        host = socket.gethostname() if address in (None, "0.0.0.0", "::") else address
        link = f"http://{host}:{st.get_option('server.port')}/?key={ACCESS_KEY}"
        print(f"\n  Visitors need this link: {link}\n", flush=True)
    threading.Thread(target=_warm_up, daemon=True).start()
    yield
    from moduscape.ui.server import server

    server().executor.close()


def _warm_up() -> None:
    """Load the first page's needs while the browser opens, and the next pages' once it is drawn."""
    from moduscape.core.arrays import incidence
    from moduscape.ui.running import clustering_task
    from moduscape.ui.server import server

    workspace = server().fresh("warm-up")
    task = clustering_task(workspace.request)
    page_sent.wait(_SECONDS_FOR_A_VISITOR)
    time.sleep(_SECONDS_TO_DRAW)
    # A visitor joins this job or finds its result in the cache.
    server().executor.submit("warm-up", task)
    workspace.knowledge.enrich(incidence([], workspace.dataset.size))
