import numpy as np
import pytest

from moduscape.analysis.maps.projections import node_map
from moduscape.analysis.summary import network_summary
from moduscape.core.arrays import edges_of
from moduscape.core.context import Context
from moduscape.data.bundled import read_prepared
from moduscape.data.examples import load_example
from moduscape.runs.run import Request
from moduscape.runs.soundness import check_run
from moduscape.studies.attachments import SIGNIFICANCE, finished_run, run_with_q

STALE = "Run `python -m scripts.bundle.prepared`."


@pytest.mark.parametrize("name", ["human", "mouse"])
def test_what_ships_ready_made_is_what_would_be_computed(name):
    request = Request.of(load_example(name)).blind
    ready, fresh = finished_run({}, request), run_with_q(Context(), request)
    assert ready, STALE
    check_run(ready)
    assert np.array_equal(ready.clustering.sizes, fresh.clustering.sizes), STALE
    assert (ready.clustering.membership != fresh.clustering.membership).nnz == 0, STALE
    assert ready.attachments[SIGNIFICANCE].q == pytest.approx(fresh.attachments[SIGNIFICANCE].q)
    network = request.dataset.network
    assert read_prepared("summary", request.dataset.key) == pytest.approx(network_summary(network))

    places = node_map(Context(live=True), "tsne", request.dataset).positions
    first, second, _ = edges_of(network)
    lengths = [np.median(np.hypot(*(places[first] - places[b]).T)) for b in (second, second[::-1])]
    assert lengths[0] < 0.7 * lengths[1]


@pytest.mark.parametrize("other", [{"seed": 1}, {"chosen": {"granularity": 1}}, {"method": "mcl"}])
def test_nothing_else_is_ready_made(other):
    assert finished_run({}, Request.of(load_example("human"), **other).blind) is None
