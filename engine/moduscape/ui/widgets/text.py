"""Words on a page."""

import re
from collections.abc import Iterable

import streamlit as st

# The commands' options, as the pages call them.
OPTION_LABELS = {
    "sheet": "Sheet",
    "kind": "It holds",
    "source": "First protein",
    "target": "Second protein",
    "weight": "Weight",
    "label": "True class",
    "heading": "First row",
    "decimal": "Decimal mark",
    "negative": "Negative weights",
    "min_score": "Minimum score",
    "max_degree": "Most partners",
    "without": "Leave out",
    "taxon": "Organism (taxon)",
    "channels": "Evidence channels",
    "sources": "Sources of the edges",
    "largest_component": "Largest component only",
    "all_edges": "Keep all edges",
    "physical_only": "Physical interactions only",
    "without_baits": "Leave out the baits",
    "cross_species": "Keep pairs across organisms",
    "proteins": "Protein list",
    "names": "Names",
    "bait": "Bait",
    "cutoff": "Cut-offs",
    "organism": "Organism",
    "by": "Comparisons from",
    "ratios": "Ratios",
    "p": "p-values",
    "scale": "Scale of the ratios",
    "holds": "The table holds",
    "test": "Test",
    "network": "Network",
    "background": "Background",
    "gmt": "Gene sets (GMT)",
    "gaf": "Annotations (GAF)",
    "obo": "Ontology (OBO)",
}
# After another flag, a word such as "sets" is a verb.
_VALUES = (
    "(?<=decimal) (?:comma|point)|(?<=kind) (?:sets|points)|(?<=weight) none"
    "|(?<=negative) (?:drop|absolute)|(?<=holds) (?:hits|measured)"
)
_FLAG = re.compile(rf"(say )?(?<!\w)--([a-z-]+)((?:{_VALUES})\b)?")


def literal(text: str) -> str:
    """Users' text for a Markdown slot, which would otherwise format it and fetch its images."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
    # Addresses, emoji codes and icon names are recognised after escapes are undone.
    return re.sub(r"(\\[:@]|\bwww)(?=\S)", "\\1\u2060", escaped, flags=re.IGNORECASE)


def in_page_words(message: str) -> str:
    """The readers' messages name a command's flags; a page has controls in their place."""

    def control(flag: re.Match[str]) -> str:
        verb, label, value = flag[1], OPTION_LABELS.get(flag[2].replace("-", "_")), flag[3]
        if label is None:
            return flag[0]
        return f"{'set ' if verb else ''}“{label}”{f' to{value}' if value else ''}"

    return _FLAG.sub(control, message)


def show_title(title: str, subject: str = "") -> None:
    st.title(f"{title} :gray[· {literal(subject)}]" if subject else title, anchor=False)


def show_notes(notes: Iterable[str]) -> None:
    """On how a file was read."""
    for note in notes:
        st.caption(literal(in_page_words(note)))


def show_caveats(caveats: Iterable[str]) -> None:
    if text := " ".join(caveats):
        st.caption(f":material/warning: {literal(text)}")


def show_caveats_by_method(methods: Iterable[tuple[str, Iterable[str]]]) -> None:
    """Under a table of runs. Each sentence is said once, after all the methods that it is about."""
    about: dict[str, dict[str, None]] = {}
    for method, caveats in methods:
        for caveat in caveats:
            about.setdefault(caveat, {})[method] = None
    said: dict[str, list[str]] = {}
    for caveat, names in about.items():
        said.setdefault(", ".join(names), []).append(caveat)
    if lines := [
        f":material/warning: **{literal(subject)}:** {literal(' '.join(sentences))}"
        for subject, sentences in said.items()
    ]:
        st.caption("  \n".join(lines))


def show_problem(message: str | None) -> None:
    if message:
        st.error(literal(in_page_words(message)), icon=":material/error:")
