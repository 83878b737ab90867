"""Data that need no questions: the examples, and a saved run."""

import streamlit as st

from moduscape.data.examples import EXAMPLES
from moduscape.data.files import Upload
from moduscape.data.services.downloads import is_downloaded
from moduscape.data.services.yeast_networks import YEAST_NETWORKS
from moduscape.runs.published import published_runs
from moduscape.runs.runfile import read_run
from moduscape.ui.links import example_name, open_example
from moduscape.ui.widgets import bound, literal, uploader
from moduscape.ui.workspace import DATA, Workspace


def choose_example(workspace: Workspace) -> None:
    titles = {name: literal(run.dataset.name) for name, run in published_runs().items()}
    captions = ["Published on this server."] * len(titles)
    titles |= {name: example.title for name, example in EXAMPLES.items()}
    captions += [example.summary for example in EXAMPLES.values()]
    for name, network in YEAST_NETWORKS.items():
        titles[name] = network.title
        note = "" if is_downloaded(network.files) else " Downloaded from GitHub when chosen."
        captions.append(network.summary + note)

    def choose(name: str) -> None:
        if name in YEAST_NETWORKS:
            workspace.obtain(DATA, Workspace.load_dataset, YEAST_NETWORKS[name].load)
        else:
            open_example(workspace, name)

    dataset = workspace.dataset
    is_example = (
        dataset.origin.format == "example"
        and dataset.origin.source in titles
        and dataset.hits is None
    )
    with st.container(border=True):
        bound(
            st.radio,
            "Example",
            example_name(workspace) or (dataset.origin.source if is_example else None),
            choose,
            key="example",
            options=list(titles),
            format_func=titles.get,
            captions=captions,
            index=None,
            label_visibility="collapsed",
        )


def choose_run(workspace: Workspace) -> None:
    def open_run(file: Upload | None) -> None:
        if file:
            workspace.open_run(read_run(file))

    with st.container(border=True):
        uploader("A .moduscape file", "run_file", open_run)
        st.caption("From the Export page or `moduscape cluster`, on this computer or another.")
