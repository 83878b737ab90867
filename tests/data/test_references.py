import pytest

from moduscape.analysis.scores.complex_scores import reference_for
from moduscape.core.context import Context
from moduscape.core.errors import InputError
from moduscape.data.files import Upload
from moduscape.data.known.references import (
    bundled_complexes,
    complex_portal_complexes,
    complex_portal_files,
    uploaded_complexes,
)
from moduscape.data.services.complex_portal import complex_file
from moduscape.data.services.downloads import is_downloaded
from moduscape.data.services.service import ServiceError
from tests.mock_services import ERROR_PAGE

RING = ["TCP1", "CCT2", "CCT3", "CCT4", "CCT5", "CCT6A", "CCT7", "CCT8"]


def gmt(*members):
    return Upload("known.gmt", "\t".join(["one", "na", *members]).encode())


def test_an_upload_is_translated_on_both_sides():
    nodes = ["TP53", "ENSG00000135679", "EGFR"]
    found = uploaded_complexes(gmt("P04637", "P04637-2", "Q00987", "P38398"), nodes)
    assert found.sets == {"one": ["TP53", "ENSG00000135679", "P38398"]}
    assert found.origin.source == "known.gmt"


def test_an_upload_in_the_nodes_own_names_is_taken_as_written():
    sets, _ = uploaded_complexes(gmt(*RING, "LFS1"), [*RING, "TP53"])
    assert sets == {"one": [*RING, "LFS1"]}


def test_a_nodes_own_name_beats_its_genes_other_node():
    sets, _ = uploaded_complexes(gmt("LFS1", "Q00987", "P04637"), ["LFS1", "MDM2", "TP53"])
    assert sets == {"one": ["LFS1", "MDM2", "TP53"]}


def test_the_bundled_complexes_say_where_they_come_from():
    nodes = ["P17987", *RING[1:]]
    reference = reference_for(nodes, *bundled_complexes("human", nodes))
    assert "GO-derived" in reference.title
    assert reference.membership[[reference.names.index("chaperonin-containing T-complex")]].nnz == 8


def test_complex_portal_is_downloaded_once_and_translated(services):
    organism, nodes, taxon = "mouse", [f"Gen{number}" for number in range(8)], 10090
    assert not is_downloaded(complex_portal_files(organism))
    sets, title = complex_portal_complexes(Context(), organism, nodes)
    assert sets == {"First complex": nodes[:4], "Second complex": nodes[4:]}
    assert is_downloaded(complex_portal_files(organism))
    assert complex_portal_complexes(Context(live=True), organism, nodes) == (sets, title)
    assert services.requests[0].path == f"/complextab/{taxon}.tsv"
    assert len(services.requests) == 3


def test_human_accessions_need_no_other_download(services):
    sets, _ = complex_portal_complexes(Context(), "human", RING)
    assert set(RING) <= set(sets["chaperonin-containing T-complex"])
    assert len(services.requests) == 1


def test_uploaded_mouse_accessions_map_once_the_names_are_here(services):
    upload, nodes = gmt("Q90000", "Q90001"), ["Gen0", "Gen1", "Gen2"]
    with pytest.raises(InputError, match="map only once"):
        uploaded_complexes(upload, nodes, "mouse")
    complex_portal_complexes(Context(), "mouse", nodes)
    assert uploaded_complexes(upload, nodes, "mouse")[0] == {"one": nodes[:2]}


def test_yeast_accessions_need_no_download():
    assert [file.path.name for file in complex_portal_files("yeast")] == [
        complex_file("yeast").path.name
    ]
    nodes = ["YAL001C", "CDC28"]
    assert uploaded_complexes(gmt("P34111", "P00546"), nodes)[0] == {"one": nodes}


def test_an_error_page_is_no_reference(services):
    services.fail("complextab", ERROR_PAGE)
    with pytest.raises(ServiceError, match="GO-derived"):
        complex_portal_complexes(Context(), "human", RING)
    assert not is_downloaded(complex_portal_files("human"))
