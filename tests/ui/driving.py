"""What a person does with a tab, without a browser."""

import contextlib
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from moduscape.core.clustering import Clustering, membership_of_labels
from moduscape.data.files import Upload
from moduscape.data.recipes import Recipe
from moduscape.runs import store
from moduscape.runs.run import Request, Run
from moduscape.runs.runfile import run_to_bytes
from moduscape.ui.state import changes, experiments
from moduscape.ui.state.deriving import Waiting
from moduscape.ui.state.running import ask_for_run, map_of, result_of
from tests.waiting import wait_until

EXAMPLES = Path(__file__).parents[2] / "assets" / "examples"


def kept(tab, name, content=None):
    """An upload: this text, or else one of the example files."""
    content = (EXAMPLES / name).read_bytes() if content is None else content.encode()
    return tab.visitor.uploads.keep(Upload(name, content))


def scene_of(tab):
    """Once the data are read, or refused."""

    def settled():
        scene, draft = tab.settle(), tab.draft_task
        is_reading = draft and (tab.visitor.work.job(draft.key) or tab.held("draft", draft.key))
        is_reading = is_reading or (draft and tab.visitor.shared.recent.get(draft.key))
        return None if is_reading else scene

    return wait_until(settled)


def settle(tab):
    """The result, or None if it waits to be asked for."""

    def ended():
        scene = scene_of(tab)
        return not (result_of(scene) is None and tab.visitor.work.job(scene.request.key))

    wait_until(ended)
    wait_until(lambda: not tab.visitor.work.job(tab.scene.request.key))
    return result_of(scene_of(tab))


def findings_of(tab):
    """The experiment's, once the jobs that they need have ended."""

    def found():
        with contextlib.suppress(Waiting):
            return experiments.tested(scene_of(tab))

    return wait_until(found).findings


def load(tab, dataset, method="auto", **settings):
    """Any dataset gets in by a run file."""
    nothing = Clustering(membership_of_labels(np.full(dataset.size, -1)))
    run = Run("carrier", Request.of(dataset, seed=999), nothing, 0, "2027-01-01", {})
    file = tab.visitor.uploads.keep(Upload("data.moduscape", run_to_bytes(run)))
    tab.try_data(Recipe(file))
    choose(tab, method, **settings)
    return tab


def choose(tab, method, **settings):
    tab.change(changes.with_method, scene_of(tab).dataset, method)
    tab.change(changes.with_settings, settings)
    return tab


def train(tab):
    ask_for_run(scene := scene_of(tab), scene.request)
    return scene.request.key


def drawn_map(tab):
    tab.view(technique="pca")
    return wait_until(lambda: map_of(settle(tab), "pca"))


def history(tab):
    tab.visitor.saver.flush()
    return store.history(tab.visitor.owner)


def widget(widgets, key):
    """AppTest's, by the key that the page gave it."""
    [found] = [each for each in widgets if (each.key or "").startswith(f"{key}--")]
    return found


def svg_on(app, key):
    """The network figure that the page gave this key."""
    [shown] = [e for e in app.get("bidi_component") if e.proto.id.endswith(f"figure-{key}")]
    return ElementTree.fromstring(json.loads(shown.proto.json)["svg"])


def click(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception
    return app
