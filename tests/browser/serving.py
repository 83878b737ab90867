import contextlib
import os
import socket
import subprocess
import sys

from tests.waiting import wait_until


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serve(folder, *options, **environment):
    """Start the `moduscape` command in `folder`, and give its address."""
    port = free_port()
    command = ["moduscape", "--no-browser", "--port", str(port), *options]
    with _listening(command, port, folder, environment) as address:
        yield address


@contextlib.contextmanager
def serve_empty_app(folder, more=""):
    """A Streamlit app with the title "Empty" and no `more`, to compare with."""
    port = free_port()
    (folder / "empty.py").write_text(f"import streamlit as st\nst.title('Empty')\n{more}")
    flags = ["headless=true", f"port={port}", "address=127.0.0.1", "fileWatcherType=none"]
    command = ["streamlit", "run", "empty.py", *(f"--server.{flag}" for flag in flags)]
    with _listening([*command, "--browser.gatherUsageStats=false"], port, folder, {}) as address:
        yield address


@contextlib.contextmanager
def _listening(command, port, folder, environment):
    def listens():
        assert server.poll() is None, "The server stopped"
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    environment = {**os.environ, "MODUSCAPE_HOME": str(folder / "home"), **environment}
    # Its greeting would land among a benchmark's tables. Errors still show.
    server = subprocess.Popen(
        [sys.executable, "-m", *command], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    )
    try:
        wait_until(listens)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait(60)
