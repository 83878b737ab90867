"""The one result behind `moduscape hits`, `moduscape.hits` and the Experiment page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from moduscape.analysis.edited import edited_names
from moduscape.analysis.experiment import sentences
from moduscape.analysis.experiment.fates import hit_fates
from moduscape.analysis.experiment.folding import representatives
from moduscape.analysis.experiment.readings import Readings
from moduscape.analysis.experiment.statistics import Tests, all_tests
from moduscape.analysis.findings import Findings
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.terms.enrichment import Enrichment
from moduscape.core.arrays import Array, binary, row_of_entries
from moduscape.core.edits import Edits
from moduscape.core.errors import SettingsError
from moduscape.core.evidence import MAX_Q
from moduscape.core.experiment import Experiment
from moduscape.core.once import computed_once

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ["comparison", "cluster", "name", "direction", "hits", "size", "p", "q", "genes"]
STATES = ("hit", "bait", "measured", "unmeasured")
# By sign, so that -1 is the last.
_DIRECTIONS = np.array(["", "up", "down"], object)
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class ExperimentFindings:
    """Methods take positions of clusters and comparisons, from 0; tables show numbers and names.

    modules: of the whole network. They keep their names, so this is quick to make again.
    known_names: the modules' names, where they were stored.
    """

    experiment: Experiment
    modules: Findings
    max_q: float = MAX_Q
    known_names: Sequence[str] | None = None

    def __post_init__(self) -> None:
        check_max_q(self.max_q)

    @computed_once
    def names(self) -> Sequence[str]:
        if self.known_names is None:
            return self.modules.names
        return edited_names(self.known_names, self.modules.edits)

    @property
    def original(self) -> ExperimentFindings:
        return self.with_edits(Edits())

    def with_edits(self, edits: Edits) -> ExperimentFindings:
        if edits == self.modules.edits:
            return self
        return replace(self, modules=self.modules.with_edits(edits))

    @computed_once
    def symbols(self) -> Array:
        return np.array([node.symbol for node in self.modules.knowledge.descriptions], object)

    @computed_once
    def readings(self) -> Readings:
        return Readings(self.experiment, self.modules.dataset, self.modules.knowledge.genes)

    @computed_once
    def tests(self) -> Tests:
        """Merged modules are tested as if among the rest, whose q they leave as it was."""
        own = self.modules.original.clustering
        tests = all_tests(own.membership, self.readings)
        if not self.modules.edits.merges:
            return tests
        again = all_tests(self.modules.clustering.membership, self.readings)
        return tests.after(again, again.modules >= own.count)

    @computed_once
    def table(self) -> pd.DataFrame:
        """A row for each finding, in the comparisons' order and then the best first."""
        rows = self.significant
        table = rows.loc[rows["folded_under"] == 0, COLUMNS].reset_index(drop=True)
        remarks = self.modules.edit_remarks[table["cluster"].to_numpy() - 1]
        return table.assign(edited=remarks) if remarks.any() else table

    @computed_once
    def folded(self) -> pd.DataFrame:
        """The significant modules that repeat a finding. `folded_under` is its cluster."""
        rows = self.significant
        return rows.loc[rows["folded_under"] > 0, [*COLUMNS, "folded_under"]].reset_index(drop=True)

    @computed_once
    def significant(self) -> pd.DataFrame:
        """Findings and folded modules alike. `folded_under` is 0 for a finding.

        `neg_log10_q` stays exact where q is too small for a float.
        """
        import pandas as pd

        tests = self.tests
        [rows] = np.nonzero(tests.log_q <= math.log(self.max_q) + _ROUNDING)
        rows = rows[np.argsort(tests.comparisons[rows], kind="stable")]
        comparisons, modules, signs = (
            tests.comparisons[rows],
            tests.modules[rows],
            tests.signs[rows],
        )
        groups = list(zip(comparisons.tolist(), signs.tolist(), strict=True))
        hits = [self._hits(module, *group) for module, group in zip(modules, groups, strict=True)]
        better = np.array(representatives(zip(groups, hits, strict=True)), int)
        text = {
            "comparison": np.array(self.experiment.comparisons, object)[comparisons],
            "name": [self.names[module] for module in modules],
            "direction": _DIRECTIONS[signs],
            "genes": [", ".join(self.symbols[nodes]) for nodes in hits],
        }
        numbers = {
            "cluster": modules.astype(int) + 1,
            "hits": np.array(list(map(len, hits)), int),
            "size": tests.sizes[rows].astype(int),
            "p": np.exp(tests.log_p[rows]),
            "q": np.exp(tests.log_q[rows]),
            "neg_log10_q": np.abs(tests.log_q[rows]) / math.log(10),
            "folded_under": np.where(better == np.arange(len(rows)), 0, modules[better] + 1),
        }
        table = pd.DataFrame({title: pd.array(v, "str") for title, v in text.items()} | numbers)
        return table[[*COLUMNS, "neg_log10_q", "folded_under"]]

    @computed_once
    def found(self) -> list[int]:
        """The modules of the findings, each once, in the table's order."""
        return list(dict.fromkeys((self.table["cluster"] - 1).tolist()))

    @property
    def headline(self) -> str:
        """Such as "16 of 27 baits point to 25 modules"."""
        return sentences.headline(self.experiment, self.table)

    @property
    def explanation(self) -> str:
        """Why there is no finding, or ""."""
        if len(self.table):
            return ""
        return sentences.why_none(self.readings, self.tests, self.max_q, lambda m: self.names[m])

    @property
    def coverage(self) -> str:
        """How many of the table's names the network has."""
        return sentences.coverage(self.readings)

    @property
    def caption(self) -> str:
        """The test, its background and the number of tests."""
        return sentences.caption(self.readings, self.tests, self.max_q)

    @property
    def caveat(self) -> str:
        """What the test does not show."""
        return sentences.caveat(self.experiment)

    @computed_once
    def fates(self) -> pd.DataFrame:
        """A row for each hit of each comparison, with its finding or why it has none."""
        return hit_fates(self.readings, self.modules.clustering, self.significant, self.symbols)

    @computed_once
    def comparisons(self) -> pd.DataFrame:
        """A row for each: the size of its background, its hits there, and its findings."""
        import pandas as pd

        readings, names = self.readings, list(self.experiment.comparisons)
        findings = self.table["comparison"].value_counts().reindex(names, fill_value=0)
        counts = {"background": readings.measured.sum(axis=1), "hits": readings.is_hit.sum(axis=1)}
        return pd.DataFrame({"comparison": names, **counts, "findings": findings.to_numpy()})

    def members(self, cluster: int, comparison: int) -> pd.DataFrame:
        """Indexed by node, hits first: `symbol`, `description`, `state`, then their numbers."""
        nodes = self.modules.clustering.members(cluster)
        table = self._described(nodes, np.full(len(nodes), comparison))
        return table.sort_values("state", key=lambda each: each.map(STATES.index), kind="stable")

    @computed_once
    def member_table(self) -> pd.DataFrame:
        """As `members`, for every finding."""
        import pandas as pd

        membership = self.modules.clustering.membership[self.table["cluster"].to_numpy() - 1]
        findings = self.table[["comparison", "cluster", "name"]].iloc[row_of_entries(membership)]
        comparisons = pd.Index(self.experiment.comparisons).get_indexer(findings["comparison"])
        parts = findings, self._described(membership.indices, comparisons)
        return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)

    def states(self, nodes: Array, comparisons: Array | None = None) -> Array:
        """Each node's first state that holds in its comparison, or else in any.

        Where the table holds only hits, nothing else is known to have been measured.
        """
        readings = self.readings
        is_known = self.experiment.measured is not None or self.experiment.test == "ranks"
        hit, bait, measured = (
            mask[:, nodes].any(axis=0) if comparisons is None else mask[comparisons, nodes]
            for mask in (readings.is_hit, readings.is_bait, readings.measured)
        )
        return np.select([hit, bait, measured & is_known], STATES[:-1], STATES[-1])

    def values(self, cluster: int, title: str | None = None) -> pd.DataFrame:
        """Members by symbol × comparisons: one of `readings.numbers`, or else the hits."""
        import pandas as pd

        nodes = self.modules.clustering.members(cluster)
        numbers = self.readings.is_hit if title is None else self.readings.numbers[title]
        return pd.DataFrame(numbers[:, nodes].T, self.symbols[nodes], self.experiment.comparisons)

    def versus(self, first: int, second: int) -> pd.DataFrame:
        """A row for each module that either comparison finds, with each one's direction and q.

        `relation` is "shared", "opposite", "first only" or "second only". A module counts as shared
        if it is significant in both, even where a better one took it in.
        """
        import pandas as pd

        names = [self.experiment.comparisons[each] for each in (first, second)]
        clusters = self.table.loc[self.table["comparison"].isin(names), "cluster"].unique()
        table = pd.DataFrame({"cluster": clusters, "name": [self.names[c - 1] for c in clusters]})
        for side, name in zip(("first", "second"), names, strict=True):
            rows = self.significant[self.significant["comparison"] == name]
            rows = rows.drop_duplicates("cluster").set_index("cluster").reindex(clusters)
            for title in ("direction", "hits", "q", "genes"):
                table[f"{side}_{title}"] = rows[title].array
        relations = {
            "second only": table["first_q"].isna(),
            "first only": table["second_q"].isna(),
            "opposite": table["first_direction"] != table["second_direction"],
        }
        table.insert(2, "relation", np.select(list(relations.values()), list(relations), "shared"))
        order = ["shared", "opposite", "first only", "second only"]
        return table.iloc[np.argsort(table["relation"].map(order.index), kind="stable")]

    @computed_once
    def knowledge(self) -> Knowledge:
        """For enrichment: what was measured is the background, unless the user chose another."""
        knowledge, measured = self.modules.knowledge, self.readings.background
        if knowledge.background != "network" or not measured:
            return knowledge
        return replace(knowledge, background=measured)

    @computed_once
    def judged(self) -> Findings:
        """All the modules against `knowledge`."""
        if self.knowledge is self.modules.knowledge:
            return self.modules
        judged = replace(self.modules.original, knowledge=self.knowledge, stored_words=None)
        return judged.with_edits(self.modules.edits)

    @computed_once
    def enrichment(self) -> Enrichment | None:
        """The terms of the found modules, which keep their numbers, against `knowledge`."""
        if not self.found:
            return None
        if self.judged.stored_words:
            stored = self.judged.enrichment
            return stored and replace(stored, table=_rows_of(stored, self.table["cluster"]))
        membership = self.modules.clustering.membership
        is_wanted = np.isin(np.arange(membership.shape[0]), self.found)
        return self.knowledge.enrich(binary(sparse.diags_array(is_wanted * 1.0) @ membership))

    def _described(self, nodes: Array, comparisons: Array) -> pd.DataFrame:
        import pandas as pd

        descriptions = [self.modules.knowledge.descriptions[node] for node in nodes.tolist()]
        table = pd.DataFrame(descriptions, nodes, ["symbol", "description"])
        numbers = {title: each[comparisons, nodes] for title, each in self.readings.numbers.items()}
        return table.assign(state=self.states(nodes, comparisons), **numbers)

    def _hits(self, module: int, comparison: int, sign: int) -> list[int]:
        """The nodes behind a finding. By ranks, those that move its way, the strongest first."""
        nodes, readings = self.modules.clustering.members(module), self.readings
        if self.experiment.test == "ranks":
            assert readings.ratios is not None
            moves = sign * readings.ratios[comparison, nodes] > 0
            nodes = nodes[moves & readings.measured[comparison, nodes]]
            nodes = nodes[np.argsort(-sign * readings.strengths[comparison, nodes], kind="stable")]
        else:
            nodes = nodes[readings.hits_by_sign[sign][comparison, nodes]]
        hits: list[int] = nodes.tolist()
        return hits


def _rows_of(enrichment: Enrichment, numbers: pd.Series) -> pd.DataFrame:
    table = enrichment.table
    return table[table["cluster"].isin(numbers)].reset_index(drop=True)


def check_max_q(max_q: float) -> None:
    if not 0 < max_q <= 1:
        raise SettingsError(f"The largest q cannot be {max_q}: it must be above 0 and at most 1.")
