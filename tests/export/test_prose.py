"""The methods paragraph and the report."""

from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

from moduscape.analysis.scores.complex_scores import reference_for
from moduscape.core.arrays import incidence
from moduscape.core.clustering import Clustering
from moduscape.core.context import Context
from moduscape.core.dataset import Dataset, Dropped, Origin
from moduscape.core.evidence import Significance
from moduscape.data.examples import load_example
from moduscape.data.known.references import complex_portal_complexes
from moduscape.export.formats import RUN_EXTENSIONS, run_bytes
from moduscape.export.methods_text import data_sentences, methods_paragraph
from tests.export.samples import HITS


def with_dataset(sample, dataset):
    run, findings = sample
    run = replace(run, request=replace(run.request, dataset=dataset))
    return run, replace(findings, dataset=dataset)


def report_of(run, findings):
    return BeautifulSoup(run_bytes(run, findings, ".html").decode(), "html.parser")


def test_the_paragraph_tells_what_the_run_did(hits):
    run, findings = hits
    paragraph = methods_paragraph(run, findings)
    for fact in (
        "STRING (von Mering et al. 2005)",
        f"Of {len(HITS)} names in the list of hits, {len(HITS) - 1} mapped",
        f"{run.dataset.edge_count} unweighted",
        "Traag",
        f"Moduscape {run.versions['moduscape']}",
        "random seed 7",
        findings.enrichment.release,
        f"{findings.enrichment.background_size} proteins",
        "Ashburner et al. 2000; The Gene Ontology Consortium 2026",
        "Benjamini and Hochberg",
        "partly circular",
    ):
        assert fact in paragraph


def test_complex_portal_is_cited_when_its_complexes_were_used(hits, services):
    run, findings = hits
    assert "Balu" not in methods_paragraph(run, findings)
    nodes = run.dataset.nodes
    reference = reference_for(nodes, *complex_portal_complexes(Context(), "human", nodes))
    knowledge = replace(findings.knowledge, chosen_reference=reference)
    assert "(Balu et al. 2025)" in methods_paragraph(run, replace(findings, knowledge=knowledge))


def test_the_paragraph_follows_the_evidence_and_the_background(hits):
    run, findings = hits
    q = findings.significance.q
    knowledge = replace(findings.knowledge, background="genome", aspects=("CC",))
    bound = replace(findings, significance=Significance(q, "bound", 0), knowledge=knowledge)
    paragraph = methods_paragraph(run, bound)
    assert "union bound" in paragraph and "rewirings" not in paragraph
    assert "genes of the genome" in paragraph and "terms for cellular component (" in paragraph
    reruns = replace(findings, significance=Significance(q, "reruns", 20))
    assert "in 20 degree-preserving" in methods_paragraph(run, reruns)


def test_the_paragraph_names_filters_and_claims_no_test_that_was_not_made(odd):
    options = {"min_score": 0.7, "without": ["A", "B"], "physical_only": False, "sheet": "S1"}
    dataset = replace(odd[0].dataset, origin=Origin("pairs.txt", "BioGRID", options))
    paragraph = methods_paragraph(*with_dataset(odd, dataset))
    for fact in ("pairs.txt (BioGRID)", "below 0.7", "removed: A, B", "genetic", "overlapping"):
        assert fact in paragraph
    assert not any(word in paragraph for word in ("enrichment", "q ≤", "S1"))


def test_the_paragraph_names_what_was_left_out_by_default(odd):
    genetic = Dropped("not a physical interaction (see --physical-only)", 26)
    dataset = replace(odd[0].dataset, origin=Origin("pairs.txt", dropped=(genetic,)))
    assert "not a physical interaction (26)." in methods_paragraph(*with_dataset(odd, dataset))


def test_the_report_has_every_part_and_accounts_for_every_hit(hits):
    report = report_of(*hits)
    assert len(report.select("article")) == hits[0].clustering.count
    assert len(report.select("figure")) == 1 + 2 * hits[0].clustering.count
    assert methods_paragraph(*hits) in report.body.text
    fates = report.find("h2", string="What became of each hit").find_next("table").text
    assert all(name in fates for name in HITS)


def test_users_text_adds_nothing_to_the_report(odd):
    report = report_of(*odd)
    assert report.h1.text == "Clusters of </title><img src=x>"
    assert (
        "</script><b>x"
        in report.select_one("#cluster-1").text + report.select_one("#cluster-2").text
    )
    assert not report.select("[src], r")
    assert all(tag["href"].startswith(("#", "data:")) for tag in report.select("[href]"))
    assert len(report.select("figure.viewer > svg")) == 3
    assert not report.select("figure :is(b, img, script)")


@pytest.mark.parametrize("extension", RUN_EXTENSIONS)
def test_every_format_takes_points_and_a_run_without_clusters(hits, odd, extension):
    nodes = odd[0].dataset.nodes
    points = Dataset("p", "points", nodes, features=np.ones((len(nodes), 2), np.float32))
    assert run_bytes(*with_dataset(odd, points), extension)
    run, findings = hits
    nothing = Clustering(incidence([], run.dataset.size))
    findings = replace(
        findings, clustering=nothing, significance=Significance(np.ones(0), "bound", 0)
    )
    content = run_bytes(replace(run, clustering=nothing), findings, extension)
    assert bool(content) == (extension != ".gmt")


def test_every_source_of_a_joined_network_is_cited_without_its_licence():
    sentences = " ".join(data_sentences(load_example("mouse")))
    assert (
        "STRING 12.0 (Szklarczyk et al. 2023), BioGRID 4.4.232 (Oughtred et al. 2021) and "
        in sentences
    )
    assert "(del Toro et al. 2022). Human interactions were carried over" in sentences


def test_reactome_is_cited_only_when_it_was_tested(hits):
    run, findings = hits
    assert "and in Reactome pathways (Ashburner" in methods_paragraph(run, findings)
    for aspects, cited, absent in (("RE", "Milacic", "Ashburner"), ("BP", "Ashburner", "Milacic")):
        knowledge = replace(findings.knowledge, aspects=(aspects,))
        paragraph = methods_paragraph(run, replace(findings, knowledge=knowledge))
        assert cited in paragraph and absent not in paragraph
