"""Complex Portal's curated complexes."""

from moduscape.data.names.organisms import Organism, find_organism
from moduscape.data.services.downloads import Download
from moduscape.data.services.service import Service

COMPLEX_PORTAL = Service(
    "Complex Portal",
    "https://ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab",
    "MODUSCAPE_COMPLEX_PORTAL_URL",
    "the bundled GO-derived complexes",
)
COMPLEX_PORTAL_PAPER = "Balu et al. 2025"


def complex_file(organism: Organism | str) -> Download:
    organism = find_organism(organism)
    name = f"{organism.complex_portal_taxon}.tsv"
    title = f"the complexes of {organism.latin}"
    return Download(title, COMPLEX_PORTAL, f"/{name}", f"complex-portal-{name}", rb"#?Complex ac")
