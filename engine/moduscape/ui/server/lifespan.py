"""The server's start and end. It imports little, so that the server listens at once."""

import contextlib
import os
import socket
import threading
import time
from collections.abc import AsyncIterator
from typing import Any

import streamlit as st

from moduscape.ui.server.access import KEY_IN_A_LINK, is_loopback

page_sent = threading.Event()
_SECONDS_FOR_A_VISITOR, _SECONDS_TO_DRAW, _SECONDS_TO_LOOK = 5, 1, 5


@contextlib.asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    address = st.get_option("server.address")
    if not is_loopback(address) or os.environ.get("MODUSCAPE_KEY"):
        host = socket.gethostname() if address in (None, "0.0.0.0", "::") else address
        link = f"http://{host}:{st.get_option('server.port')}/?{KEY_IN_A_LINK}"
        print(f"\n  Visitors need this link: {link}\n", flush=True)
    threading.Thread(target=_warm_up, daemon=True).start()
    yield
    from moduscape.ui.server.visitors import visitors

    visitors().close()


def _warm_up() -> None:
    """Load the first page's needs while the browser opens, and the next pages' once it is drawn."""
    from moduscape.core.home import delete_abandoned_drafts, home_folder
    from moduscape.runs.jobs import Task
    from moduscape.studies.attachments import run_with_q
    from moduscape.ui.server.visitors import visitors
    from moduscape.ui.state.running import result_of
    from moduscape.ui.state.tab import Tab
    from moduscape.ui.state.uploads import delete_unused_uploads

    scene = Tab(visitors()["warm-up"]).settle()
    page_sent.wait(_SECONDS_FOR_A_VISITOR)
    time.sleep(_SECONDS_TO_DRAW)
    if scene and (result := result_of(scene)):
        # A visitor finds these in the cache.
        result.findings.names  # noqa: B018
        from moduscape.ui.state.experiments import modules_task

        scene.obtain("modules", modules_task(scene.dataset))
        from moduscape.ui.state.drawings import overview_of

        overview_of(result).svg  # noqa: B018
    delete_unused_uploads()
    delete_abandoned_drafts(home_folder())
    time.sleep(_SECONDS_TO_LOOK)
    if scene:
        # The result came ready made. This starts a worker, and caches what its slider needs.
        scene.obtain("stages", Task("warm-up", "quick", run_with_q, (scene.request.blind,)))
