"""How readily a biologist would name a cluster after each term, whatever its genes."""

import re
from functools import lru_cache

import numpy as np

from moduscape.core.arrays import Array
from moduscape.data.known.annotations import Annotations
from moduscape.data.known.ontology import PATHWAYS

# A complex counts as 1.
_BY_ASPECT = {PATHWAYS: 0.7, "BP": 0.65, "CC": 0.65, "MF": 0.55}
# GO counts these as organelles.
_MACHINES = ["cytosolic ribosome", "mitochondrial ribosome", "inner kinetochore"]
_EASY_LENGTH, _LONGEST_FOR_A_FIGURE = 40, 60
# The genes of these are those of a normal pathway or complex, which a disease makes use of.
_DISEASE = (
    r"[Dd](efect|isease|isorder)|[Ss]yndrome|deficiency|[Cc]ancer|[Oo]ncogenic|[Mm]utant|[Vv]ariant"
    r"|Loss of|LOF|GOF|[Aa]berrant|Abnormal|[Ii]mpaired|Constitutive|resistan|Drug-|Truncations"
    r"|Overexpressed|fusions|fusion proteins|Mucopolysaccharidoses|^MPS "
    r"|[Ii]nfect|(?<![Aa]nti)[Vv]ir(al|us|ion)|HIV|SARS|HCMV|RSV|[Ii]nfluenza|Leishmania|Listeria"
    r"|Mtb|phagosomal|[Tt]oxi(n|city)|\b([Hh]ost|Tat|Rev|Vp[ru]|Vif|Nef|NS[12]|[vc]RN[AP])\b"
    r"|^Budding|^Attachment and Entry|^Maturation of (protein|spike|nucleoprotein|replicase)"
)
# These are mostly classes, whose members have better names of their own.
_CLASS = r"(ase|protein|cytochrome|factor|transporter) complex$"
# These say what kind of thing a complex is, and not which.
_BROAD_CLASS = (
    r"(^glycoprotein|^protein-DNA|^cytochrome|membrane protein|transmembrane transport"
    r"|^DNA repair|(ase|enzyme) activator|regulator|exchange factor) complex$"
)
_WORDINGS = [
    (PATHWAYS, _DISEASE, 0.0),
    # One step of a pathway, told as a sentence.
    (PATHWAYS, r" (binds|activates|inhibits|mediates|promotes|is|are|events)\b", 0.7),
    (PATHWAYS, r"[Rr]egulat(ion|es)|response to", 0.7),
    ("BP", r"(?<!anti)viral|host|symbiont", 0.0),
    # Its genes are those of 4EHP-GIGYF2, which is known for repressing translation.
    ("BP", r"^pre-mRNA catabolic process", 0.0),
    ("BP", r"re(gulation|sponse to)|involved in", 0.7),
    ("CC", r"viral|host|symbiont", 0.0),
    ("MF", r"binding$", 0.75),
    ("CC", r"side of", 0.75),
    ("CC", _CLASS, 0.85),
    ("CC", _BROAD_CLASS, 0.7),
]


def is_awkward(term: int, annotations: Annotations) -> bool:
    """Whether it is long, an activity, or otherwise less apt than the plain name of a process."""
    is_long = len(annotations.names[term]) > _EASY_LENGTH
    return is_long or appeal_of_terms(annotations)[term] < _BY_ASPECT["BP"]


@lru_cache(maxsize=4096)
def is_class(name: str) -> bool:
    return bool(re.search(_CLASS, name) or re.search(_BROAD_CLASS, name))


@lru_cache(maxsize=4)
def appeal_of_terms(annotations: Annotations) -> Array:
    """From 0, for a term that must name nothing, to 1. The user's own gene sets all have 1."""
    names, appeal = annotations.names, np.ones(len(annotations.names))
    of_aspect = {aspect: np.flatnonzero(annotations.aspects == aspect) for aspect in _BY_ASPECT}
    for aspect, terms in of_aspect.items():
        lengths = np.fromiter(map(len, names[terms]), int).clip(_EASY_LENGTH)
        is_machine = np.isin(names[terms], _MACHINES)
        kind = np.where(annotations.is_complex[terms] | is_machine, 1, _BY_ASPECT[aspect])
        kind[(kind < 1) & (lengths > _LONGEST_FOR_A_FIGURE)] *= 0.6
        appeal[terms] = kind * np.sqrt(_EASY_LENGTH / lengths)
    for aspect, wording, factor in _WORDINGS:
        terms = of_aspect[aspect]
        appeal[terms[np.fromiter(map(re.compile(wording).search, names[terms]), bool)]] *= factor
    # A name in both has its usual sense in GO: Reactome's "Nucleosome assembly" is CENP-A's.
    processes, pathways = set(map(str.lower, names[of_aspect["BP"]])), of_aspect[PATHWAYS]
    appeal[[term for term in pathways if names[term].lower() in processes]] = 0
    return appeal
