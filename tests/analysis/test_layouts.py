import numpy as np
from hypothesis import given

from moduscape.analysis.maps.layouts import readable_layout
from tests.builders import clique, network, networks


def smallest_gap(centres, radii):
    gaps = abs(centres[:, None] - centres) - radii[:, None] - radii
    return gaps[~np.eye(len(radii), dtype=bool)].min(initial=np.inf)


@given(networks(max_nodes=20))
def test_every_node_has_a_place_of_its_own(dataset):
    places = readable_layout(dataset.network)
    assert np.isfinite(places).all()
    assert smallest_gap(places, np.zeros(len(places))) > 0.05


def test_two_cliques_are_drawn_apart():
    places = readable_layout(network([*clique(range(8)), *clique(range(8, 16)), (0, 8)]).network)
    middles = np.array([places[:8].mean(), places[8:].mean()])
    assert list(np.argmin(abs(places[:, None] - middles), axis=1)) == [0] * 8 + [1] * 8
