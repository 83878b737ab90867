import moduscape
from moduscape.plots.drawing.of_relatives import draw_partners
from tests.builders import clique, network


def test_a_hubs_strongest_partner_is_drawn_though_it_has_no_company():
    crowd = [f"crowd{number}" for number in range(90)]
    edges = [(a, b, 1) for a, b in clique(crowd)] + [("hub", each, 1) for each in crowd]
    findings = moduscape.cluster(network([*edges, ("hub", "closest", 5)])).findings
    seats = draw_partners(findings, findings.dataset.positions["hub"]).layout.seats
    assert len(seats) < len(crowd)
    assert "closest" in {seat.protein.name for seat in seats}
