import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from moduscape.core.context import Context
from moduscape.core.errors import InputError, LimitError
from moduscape.data.files import Upload
from moduscape.data.proteins.coverage import Coverage, coverage, is_hit
from moduscape.data.proteins.hit_tables import parse_protein_list
from moduscape.data.proteins.live import string_neighbourhood, string_network
from moduscape.data.proteins.values import attach_values
from moduscape.data.services import string
from moduscape.data.services.service import ServiceError
from tests.mock_services import ERROR_PAGE, MockServices


def ask(text, organism="mouse", **options):
    return string_network(Context(), parse_protein_list(text), organism, **options)


def test_answers_are_joined_to_the_right_names(services):
    dataset = ask("nosuch 1\nx%0dy 2\nQ90003-2 3\nnone;sp|Q90004|G4_MOUSE 4\ngen9 5\nGen3 6")
    assert dataset.hits.nodes == ("", "", "Gen3", "Gen4", "Gen9", "Gen3")
    assert coverage(dataset) == Coverage(given=6, mapped=4, connected=3, ambiguous=0, unknown=2)
    assert dataset.network.data.tolist() == [0.4, 0.4]
    assert dataset.values["Value"].tolist() == [3, 4, 5]
    assert (dataset.origin.organism, dataset.origin.curated_edges) == ("mouse", True)
    assert "12.5" in dataset.origin.credit
    later = attach_values(dataset, Upload("more.csv", b"gene,fold\nQ90003-2,7\nGen4,8\n"))
    assert later.values["fold"][:2].tolist() == [7, 8]


def test_calls_follow_the_documentation(services):
    assert ask("gen0 gen1 gen3 gen4", 1148, min_score=0.15, physical=True).edge_count == 3
    version, names, links = services.requests
    assert version.path == "/api/json/version"
    assert names.path == "/version-12-5/api/json/get_string_ids"
    assert links.form == {
        "identifiers": "1148.sll0000\r1148.sll0001\r1148.sll0003\r1148.sll0004",
        "species": "1148",
        "required_score": "150",
        "network_type": "physical",
        "add_nodes": "0",
        "caller_identity": "moduscape",
    }


def test_calls_are_spaced_even_between_two_tasks(services, monkeypatch):
    monkeypatch.setattr(string, "SECONDS_BETWEEN_CALLS", 0.1)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(ask, ["Gen0 Gen1"] * 2))
    pairs = list(itertools.pairwise(request.time for request in services.requests))
    assert len(pairs) == 5
    assert all(later - earlier > 0.08 for earlier, later in pairs)


def test_a_mirror_does_not_hand_names_on_to_another_host(services):
    with MockServices() as other:
        services.stable_address = other.address
        assert ask("Gen0 Gen1").edge_count == 1
        assert not other.requests


def test_a_long_list_is_posted_and_a_longer_one_refused_before_any_request(services):
    names = ["Gen0", "Gen1", *(f"MADEUP{number}" for number in range(1999))]
    with pytest.raises(LimitError, match=r"2,001 proteins.*2,000"):
        ask("\n".join(names))
    assert not services.requests
    assert coverage(ask("\n".join(names[:1500]))) == Coverage(1500, 2, 2, 0, 1498)
    assert {request.method for request in services.requests} == {"POST"}


def test_one_protein_gains_no_neighbours_unless_asked(services):
    assert ask("Gen0 nosuch").nodes == ("Gen0",)
    dataset = string_neighbourhood(Context(), "Q90003", 4, "mouse")
    assert (dataset.nodes, dataset.edge_count) == (("Gen0", "Gen1", "Gen2", "Gen3"), 6)
    assert is_hit(dataset).tolist() == [False, False, False, True]
    with pytest.raises(InputError, match="Gen9 has no partner"):
        string_neighbourhood(Context(), "Gen9", 4, "mouse")
    with pytest.raises(InputError, match="nosuch is unknown"):
        string_neighbourhood(Context(), "nosuch", 4, "mouse")


def test_the_bundled_names_catch_what_string_would_hide(services):
    hits = ask("LFS1 MDM2 p97 DMM2 A2ML1", "human").hits
    assert hits.statuses == ("mapped", "mapped", "ambiguous", "unknown", "mapped")
    assert (hits.nodes[0], hits.remarks[4]) == ("TP53", "not in STRING")
    assert "p97" not in services.requests[1].form["identifiers"]


def test_a_best_match_that_is_another_gene_is_refused(services):
    answer = [{"queryIndex": 0, "stringId": "9606.X", "preferredName": "EGFR"}]
    services.fail("get_string_ids", json.dumps(answer).encode())
    assert ask("TP53", "human").nodes == ("TP53",)


@pytest.mark.parametrize("method", ["version", "get_string_ids", "network"])
@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([b'[{"Error": "x", "ErrorMessage": "Too many"}]'], "refused the request: Too many"),
        ([b'{"error": "No background"}'], "refused the request: No background"),
        (
            [b'[{"ErrorMessage": "<p>No &#39;X&#39;.</p><br/><a href=\'h\'>Help</a> if n < 2"}]'],
            r"refused the request: No 'X'\. Help if n < 2$",
        ),
        ([ERROR_PAGE], "cannot be read"),
        ([b'[{"other": 1}]'], "cannot be read"),
        ([404], r"cannot be read \(HTTP 404"),
        ([502] * 3, "out of order"),
    ],
)
def test_every_answer_is_inspected(services, method, faults, message):
    services.fail(f"json/{method}", *faults)
    with pytest.raises(ServiceError, match=message):
        ask("Gen0 Gen1")


def test_a_passing_fault_is_retried(services):
    services.fail("network", 503, "cut")
    assert ask("Gen0 Gen1").edge_count == 1


def test_unknown_names_and_taxa_say_so(services):
    with pytest.raises(InputError, match=r"none of the names \(nosuch\) in Mus musculus"):
        ask("nosuch")
    with pytest.raises(ServiceError, match="Unknown organism: 77"):
        ask("Gen0", "77")


def test_without_a_network_the_bundled_one_is_offered(offline):
    with pytest.raises(ServiceError, match=r"offline.*bundled human network"):
        ask("Gen0")
