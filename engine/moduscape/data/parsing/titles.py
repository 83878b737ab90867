"""What the words of a column's title mean. Every reader asks here, and lists no titles itself.

A title is split at any punctuation or change of case, and its words are looked up alone and in
runs. So `p_val_adj`, `adj.P.Val`, `AdjustedPValue` and `padj` all hold the ideas p and adjusted.
`data.columns` weighs these ideas against the values under the title.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_


class Idea(Flag):
    # Kinds of name.
    SYMBOL = auto()
    ACCESSION = auto()
    PROTEIN = auto()
    NODE = auto()
    NAME = auto()
    ID = auto()
    PRIMARY = auto()
    DESCRIPTION = auto()
    # Whose name it is.
    BAIT = auto()
    PREY = auto()
    END = auto()
    MEMBER = auto()
    # What rows belong to.
    PURIFICATION = auto()
    CLUSTER = auto()
    LIST = auto()
    CLASS = auto()
    COMPARISON = auto()
    SAMPLE = auto()
    ORGANISM = auto()
    COLOUR = auto()
    RELATION = auto()
    # A test's results.
    P = auto()
    ADJUSTED = auto()
    RATIO = auto()
    LOG = auto()
    SIGNIFICANT = auto()
    TEST = auto()
    SAINT = auto()
    MIST = auto()
    COMPPASS = auto()
    # Other numbers.
    WEIGHT = auto()
    SCORE = auto()
    INTENSITY = auto()
    PEPTIDES = auto()
    IDENTIFICATION = auto()
    COUNT = auto()
    NUMBER = auto()
    ROW = auto()
    SPREAD = auto()
    REFERENCE = auto()
    # Marks on rows that are no finding.
    DECOY = auto()
    CONTAMINANT = auto()
    BY_SITE = auto()


NO_IDEA = Idea(0)
NAMES = Idea.SYMBOL | Idea.ACCESSION | Idea.PROTEIN | Idea.NODE | Idea.NAME | Idea.ID
STATISTICS = Idea.P | Idea.ADJUSTED | Idea.RATIO | Idea.LOG | Idea.SIGNIFICANT | Idea.TEST
PREY_SCORES = Idea.SAINT | Idea.MIST | Idea.COMPPASS
FLAGS = Idea.DECOY | Idea.CONTAMINANT | Idea.BY_SITE

_VALUE, _MINUS = "val(ue)?s?", "((neg(ative)?|minus|m|n) )?"
# A space stands for any punctuation, or none. The longest run of words wins, then the first entry.
_VOCABULARY = {
    Idea.SYMBOL: "symbols?|genes?|hgnc|mgi",
    Idea.ACCESSION: "uni prot( kb)?|swiss prot|accessions?( number| no)?|accs?|ac|entry|entrez"
    "|ensembl|ensg|ncbi|refseq|orfs?|locus|systematic",
    Idea.PROTEIN: "prot(ein)?s?( groups?)?",
    Idea.NODE: "nodes?|vertex|interactors?|partners?|hits?|candidates?|items?|features?",
    Idea.NAME: "names?",
    Idea.ID: "(s?u)?ids?|identifiers?",
    Idea.PRIMARY: "primary|majority|leading|master|official|preferred|approved",
    Idea.DESCRIPTION: "descriptions?|desc|annotations?|fasta|headers?|functions?|comments?|notes?"
    "|synonyms?|alias(es)?|ontology|biotype|sequences?",
    Idea.BAIT: "baits?",
    Idea.PREY: "preys?",
    Idea.END: "sources?|targets?|from|to|src|dst|tgt|tf|regulators?|kinases?|substrates?|ligands?"
    "|receptors?|first|second|start|end|head|tail|left|right",
    Idea.MEMBER: "members?|subunits?|components?|participants?|core enrichment|leading edge",
    Idea.PURIFICATION: "purifications?|pull downs?|ip",
    Idea.CLUSTER: "clust(ers?)?|modules?|communit(y|ies)|complex(es)?|(gene )?sets?|pathways?"
    "|terms?|groups?|hyperedges?|partition|membership|leiden|louvain|k means|cutree"
    "|modularity class|gs (name|id)",
    Idea.LIST: "lists?|(up|down)( regulated)?|enriched|depleted|unchanged",
    Idea.CLASS: "labels?|class(es)?|category|digit",
    Idea.COMPARISON: "comparisons?|contrasts?",
    Idea.SAMPLE: "samples?|columns?",
    Idea.ORGANISM: "organisms?|species|tax(on|onomy| id)",
    Idea.COLOUR: "colou?rs?",
    Idea.RELATION: "interactions?|relations?|types?|signs?|direction|mode|mor",
    Idea.P | Idea.ADJUSTED: f"(b|bh )?fdrs?( p)?( {_VALUE})?|l(ocal )?f[ds]r|fwer"
    f"|false discovery( rate)?|q( {_VALUE})?|s {_VALUE}"
    f"|p( {_VALUE})? (adj(ust(ed)?)?|bh|by|bonf|corr)"
    f"|(adj(ust(ed)?)?|bh|corr) (p( {_VALUE}|v)?|sig(nificance)?)|benjamini( hochberg)?"
    "|bonferroni|b h( adj(usted)?)?|holm",
    Idea.P: f"p( {_VALUE})?",
    Idea.P | Idea.LOG: f"{_MINUS}log(2|10)?p",
    Idea.ADJUSTED: r"adj|ad?just\w*|corrected|korr(igiert\w*)?|bonf|sidak|tukey|hochberg|hommel"
    "|yekutieli|dunnett",
    Idea.RATIO: "ratios?|fold( changes?| enrichment)?|fcs?|enrichment",
    Idea.RATIO | Idea.LOG: "l2?fcs?|diff(erence)?",
    Idea.LOG: f"{_MINUS}log( 2| 10)?",
    Idea.SIGNIFICANT: "significan(t|ce)|sig(nif)?",
    Idea.TEST: "(student s|students?|welch s|welch)|(t )?test|anova|wald|moderated|avg|average"
    "|mean",
    Idea.SAINT | Idea.SCORE: "saint (score|prob(ability)?)|(avg|max) p",
    Idea.MIST | Idea.SCORE: "mist( score)?",
    Idea.COMPPASS | Idea.SCORE: "(score |comp pass )?n?wd( score)?",
    Idea.WEIGHT: "weights?",
    Idea.SCORE: "w|(mi)?scores?|conf(idence)?|prob(ability)?|pint|p interaction|posterior|strength"
    "|similarity|cor(r|relation)?|pcc|rho|likelihood|lls|reliability|affinity",
    Idea.INTENSITY: "intensit(y|ies)|lfq|ibaq|abundances?|(avg )?spec|spectral",
    Idea.PEPTIDES: "peptides?|razor|psms?",
    Idea.IDENTIFICATION: "[efgp]g|global|lib|exp|translated|precursors?",
    Idea.COUNT: "counts?|sizes?|lengths?|number of|num",
    Idea.NUMBER: "numbers?|no|nr",
    Idea.ROW: "index|rows?|rank|unnamed",
    Idea.SPREAD: "se|sd|std(err|ev)?|errors?|variability|ci|z|e val(ue)?|e|dist(ance)?",
    Idea.REFERENCE: "pmids?|pubmed|year|date|time stamp|table",
    Idea.DECOY: "reversed?|decoys?",
    Idea.CONTAMINANT: "contaminants?",
    Idea.BY_SITE: "identified by site",
}
# These are also parts of names, as in TGF beta and T cells, so they count only when asked for.
EFFECT = "coef(ficient)?|estimate|beta|effect( size)?"
TEST_STATISTIC = "((moderated|wald|test) )?([tz]( (stat(istic)?|score|value))?|stat(istic)?)|norm z"
CONDITION = (
    "conditions?|treatments?|experiments?|time( point)?|day|dose|drug|compound|genotype|tissue"
    "|cell (type|line)|perturbation|screen"
)
# A test in one direction.
FALL, RISE = "neg(ative)?|synth", "pos(itive)?|supp"
_IDEAS = list(_VOCABULARY)
_PHRASE = re.compile(
    "|".join(
        f"(?P<i{number}>{pattern.replace(' ', ' ?')})"
        for number, pattern in enumerate(_VOCABULARY.values())
    )
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_a-zA-Z]+")
# Perseus says what type of column it is.
_PREFIX = re.compile("[CMNT]: ")
_BEFORE_VERSUS = re.compile(r"[\W_]+vs(?![a-z])", re.IGNORECASE)
_AFTER_VERSUS = re.compile(r"(?<![a-z])vs[\W_]+$", re.IGNORECASE)
_QUOTIENT = re.compile(r"\w\W{0,2}/\W{0,2}(?![mnuµ]?[lLg]\b)\w|[\W_]vs[\W_]")
_LONGEST_RUN = 5
_LONGEST_TITLE = 200


@dataclass(frozen=True)
class Title:
    """phrases: each word or run of words that means something, in small letters.
    rest: the other words, in small letters.
    subject: what a statistic is about, as written: `A_vs_B` for `A_vs_B_p.adj`.
    """

    ideas: Idea
    phrases: tuple[tuple[str, Idea], ...]
    rest: tuple[str, ...]
    subject: str

    def has(self, ideas: Idea, but: Idea = NO_IDEA) -> bool:
        """Whether it holds any of the first, and none of the second."""
        # Asked thousands of times a table, where a flag's own operators are slow.
        own = self.ideas._value_
        return bool(own & ideas._value_) and not own & but._value_

    def beyond_letters(self) -> Idea:
        """Its ideas but for those of single letters, which may be viral proteins: E, P, W."""
        return reduce(or_, (ideas for words, ideas in self.phrases if len(words) > 1), NO_IDEA)

    def is_only(self, ideas: Idea) -> bool:
        """Whether it says nothing else."""
        return not self.rest and bool(self.phrases) and self.ideas in ideas


def words_of(title: str) -> list[str]:
    """`preferredName_A` gives preferred, name, a."""
    return [word.lower() for word in _WORD.findall(title)]


def title_key(title: str) -> str:
    """For titles that differ only in case and marks."""
    return "".join(filter(str.isalnum, title)).casefold()


def subject_key(subject: str) -> str:
    """As `title_key`, but CD34+ is not CD34-."""
    return title_key(subject) + "".join(re.findall(r"\+|(?<=\S)-(?![^\W_]|\()", subject))


def subject_beside(title: str, words: str) -> str | None:
    """What is left of a title that starts or ends with these words, or None if it does not."""
    pattern = words.replace(" ", r"[\W_]?")
    ends = rf"(?:{pattern})(?:[\W_]+(?P<after>.*))?|(?P<before>.*?)[\W_]+(?:{pattern})"
    found = re.fullmatch(ends, title[:_LONGEST_TITLE], re.IGNORECASE)
    return found and (found["after"] or found["before"] or "")


@lru_cache(4096)
def read_title(title: str) -> Title:
    title = title[3:_LONGEST_TITLE] if _PREFIX.match(title) else title[:_LONGEST_TITLE]
    title = unicodedata.normalize("NFKC", title)
    ideas, phrases, rest, subject = NO_IDEA, [], [], title
    for start, end, text, found in _runs(title):
        if not found:
            rest.append(text)
            continue
        ideas |= found
        phrases.append((text, found))
        if found & (STATISTICS | PREY_SCORES) or text.startswith("abundance"):
            subject = subject[:start] + "\0" * (end - start) + subject[end:]
    # The logarithm of a quotient, as in log2(KO/WT).
    if ideas & (Idea.LOG | Idea.P | Idea.INTENSITY) == Idea.LOG and _QUOTIENT.search(title):
        ideas |= Idea.RATIO
    return Title(ideas, tuple(phrases), tuple(rest), _tidy(subject))


def _runs(title: str) -> Iterator[tuple[int, int, str, Idea]]:
    """From the left, the longest run of words that means something, or else one word."""
    spans = [word.span() for word in _WORD.finditer(title)]
    first = 0
    while first < len(spans):
        for last in reversed(range(first, min(first + _LONGEST_RUN, len(spans)))):
            start, end = spans[first][0], spans[last][1]
            text = re.sub(r"[\W_]+", " ", title[start:end]).lower()
            # P7 is an age, and Q1 a quarter.
            is_code = (
                end - spans[last][0] == 1
                and title[end - 1].isalpha()
                and title[end : end + 1].isdecimal()
            )
            found = NO_IDEA if is_code else _ideas_of(text) if last > first else _glued(text)
            if found:
                break
        if found and first == last and _is_condition(title, start, end, found):
            found = NO_IDEA
        yield start, end, text, found
        first = last + 1


def _is_condition(title: str, start: int, end: int, found: Idea) -> bool:
    """Such as test in test_vs_control. A statistic may stand there too: log2FC vs control."""
    if not (_BEFORE_VERSUS.match(title, end) or _AFTER_VERSUS.search(title, 0, start)):
        return False
    if found == Idea.TEST or not found & STATISTICS:
        return not found & PREY_SCORES
    # Differentiated cells, if the title has a statistic of its own.
    return title[start:end].lower() == "diff" and bool(
        read_title(title[:start] + title[end:]).ideas & STATISTICS
    )


@lru_cache(4096)
def _ideas_of(phrase: str) -> Idea:
    match = _PHRASE.fullmatch(phrase)
    return _IDEAS[int(str(match.lastgroup)[1:])] if match else NO_IDEA


@lru_cache(4096)
def _glued(word: str) -> Idea:
    """A word may be several with nothing between them: genename, logfc, adjpval."""
    if found := _ideas_of(word):
        return found
    for cut in range(min(len(word) - 2, 14), 2, -1):
        if (first := _ideas_of(word[:cut])) and (others := _glued(word[cut:])):
            return first | others
    return NO_IDEA


def _tidy(subject: str) -> str:
    """Without the marks that stood around the words taken out."""
    subject = re.sub(r"\([\W_]*\)|\[[\W_]*\]", "\0", subject)
    # The minus of CD34- is part of the name.
    subject = re.sub(r"(?<=[^\W_]|/)-(?=[ _.]|$)", "\1", subject)
    parts = (part.strip(" _.:|,-−") for part in subject.split("\0"))
    subject = " ".join(part for part in parts if any(map(str.isalnum, part))).replace("\1", "-")
    return re.sub(r"^[(\[]([^()[\]]*)[)\]]$", r"\1", subject)
