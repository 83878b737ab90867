"""A seeded walk of a visitor's actions on tabs, with no browser."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from moduscape.core.edits import Edit, Edits
from moduscape.core.errors import ModuscapeError
from moduscape.data.experiments.options import ExperimentOptions
from moduscape.data.files import Upload
from moduscape.data.options import ReadOptions
from moduscape.data.proteins.hit_options import Cutoff, HitOptions
from moduscape.data.recipes import Recipe
from moduscape.runs import store
from moduscape.runs.runfile import run_to_bytes
from moduscape.studies.attachments import STABILITY, with_findings
from moduscape.ui.server.visitors import Visitors
from moduscape.ui.state import changes
from moduscape.ui.state.choices import OWN_NETWORK
from moduscape.ui.state.experiments import bring_table, change_reading
from moduscape.ui.state.opening import open_run_file, open_saved_run
from moduscape.ui.state.running import ask_for_study, result_of
from moduscape.ui.state.selection import Selection
from moduscape.ui.state.tab import Tab
from tests.ui.driving import findings_of, history, kept, scene_of, settle, train
from tests.waiting import wait_until
from tests.walks.python_side import PythonSide

PROTEASOME = [f"PSM{ring}{number}" for ring in "ABC" for number in range(1, 7)]
SETTINGS = {
    "complexes": ("granularity", (-1, 0, 1)),
    "leiden": ("resolution", (0.3, 1, 2, -1)),
    "mcl": ("inflation", (1.5, 2, 4)),
    "hdhpa": ("conformance", (0.2, 0.5, 0.9, 7)),
    "tgae": ("gamma", (1, 10)),
    "blend": ("spread", (0, 0.5)),
}
FILTERS = {
    "max_degree": (None, 1, 30, 200),
    "min_score": (None, 0.5, 9),
    "largest_component": (False, True),
    "without": ("", "PSMA2", "RING1"),
}
BRIEF_TRAINING = {"pretrain_epochs": 2, "epochs": 1, "hidden_width": 16}


class Walk:
    """Each tab has its history of addresses, as in a browser."""

    def __init__(self, seed, folder):
        self.dice, self.python = random.Random(seed), PythonSide(folder)
        self.visitors, self.done = Visitors(), Counter()
        self.experiments = set()
        self.tab = self.opened({})
        self.tab.try_data(Recipe(around="PSMA1"))
        self.addresses, self.other_addresses = [self.tab.link()], []

    def opened(self, link):
        tab = Tab(self.visitors["walker"])
        tab.follow(link)
        return tab

    def run(self, steps, experiments=0):
        """Goes on, for as long again at most, until it has compared this many experiments."""
        actions = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        weights = [0.1 if action == self.do_restart else 1 for action in actions]
        try:
            planned = (a for _ in range(2) for a in self.dice.choices(actions, weights, k=steps))
            for step, action in enumerate(planned):
                if step >= steps and self.done["experiments compared"] >= experiments:
                    break
                before = scene_of(self.tab).choices
                try:
                    action()
                except ModuscapeError:
                    assert replace(self.tab.choices, draft=None) == replace(before, draft=None)
                    self.done["refused"] += 1
                self.done[action.__name__] += 1
                try:
                    self.check()
                except Exception as error:
                    error.add_note(f"After step {step}, {action.__name__}: {self.tab.choices}")
                    raise
        finally:
            self.visitors.close()
        return self.done

    def check(self):
        tab, result = self.tab, settle(self.tab)
        if (link := tab.link()) != self.addresses[-1]:
            self.addresses.append(link)
        twin = self.opened(link)
        assert scene_of(twin) and not twin.problems
        assert replace(twin.choices, earlier_data={}) == replace(tab.choices, earlier_data={})
        assert not tab.visitor.saver.problem
        self.check_the_experiment(twin, result)
        if result is None:
            assert tab.scene.method.trains or not tab.by_hand
            return
        # Without a job of its own, and with the very same names and scores.
        assert result_of(twin.scene).findings.cluster_table.equals(result.findings.cluster_table)
        assert (result.view.cluster or 0) <= result.findings.clustering.count
        expected = self.python.result(tab.choices, tab.visitor.uploads)
        unedited = result.findings.original
        table = expected.findings.original.membership_table
        columns = [name for name in table if name != "stability"]
        assert unedited.membership_table[columns].equals(table[columns])
        self.done["results compared"] += 1
        known = tab.choices.knowledge
        if result.findings.enrichment and "run" not in (known.annotations, known.background):
            terms = self.python.terms(expected._edited(Edits()), tab.choices, tab.visitor.uploads)
            for column in ("term", "q"):
                assert terms[column].tolist() == unedited.enrichment.table[column].tolist()
            self.done["terms compared"] += 1

    def check_the_experiment(self, twin, result):
        """Each is compared once. What the page refuses, Python refuses too."""
        choices = self.tab.choices
        is_own = choices.experiment.network == OWN_NETWORK
        work = repr((choices.experiment, is_own and changes.work_of(choices)))
        if work in self.experiments or (is_own and not result):
            return
        self.experiments.add(work)
        try:
            expected = self.python.findings(choices, self.tab.visitor.uploads)
        except ModuscapeError:
            with pytest.raises(ModuscapeError):
                findings_of(twin)
            return
        # On the tab's own network, the names follow the tab's annotations.
        columns = expected.columns.drop(["name"] * is_own)
        assert findings_of(twin).original.table[columns].equals(expected[columns])
        self.done["experiments compared"] += 1

    def pick(self, *options):
        return self.dice.choice(options)

    def amend(self, **fields):
        self.tab.try_data(replace(self.tab.choices.data, **fields), keep=False)

    def do_start_from_proteins(self):
        listed = self.pick(kept(self.tab, "hits.csv"), "\n".join(PROTEASOME), "", "NOSUCHGENE")
        centre = self.pick("TP53", "PSMA1", "")
        self.tab.try_data(self.pick(Recipe(proteins=listed), Recipe(around=centre, size=40)))

    def do_upload(self):
        broken = kept(self.tab, "bad.tsv", "a\tb\t-3\nb\tc\t1\n")
        files = (kept(self.tab, name) for name in ("interactions.csv", "purifications.tsv"))
        self.tab.try_data(Recipe(self.pick(broken, *files)))

    def do_filter(self):
        name = self.pick(*FILTERS)
        chosen = self.tab.choices.data.options.chosen() | {name: self.pick(*FILTERS[name])}
        self.amend(options=ReadOptions(**chosen))

    def do_edit_the_recipe(self):
        cutoffs = HitOptions(cutoffs=(Cutoff("log2 fold change", ">=", self.pick(2, 4, 99)),))
        fields = {
            "hits": cutoffs,
            "linkers": self.pick(True, False),
            "go_features": self.pick(True, False),
            "features": self.pick(None, kept(self.tab, "features.csv")),
            "values": self.pick(None, kept(self.tab, "hits.csv")),
        }
        self.amend(**dict([self.pick(*fields.items())]))

    def do_change_the_method(self):
        method = self.pick("auto", *SETTINGS)
        self.tab.change(changes.with_method, self.tab.scene.dataset, method)
        if method == "tgae":
            self.tab.change(changes.with_settings, BRIEF_TRAINING)

    def do_change_a_setting(self):
        name, values = SETTINGS[self.tab.scene.request.method]
        self.tab.change(changes.with_setting, name, self.pick(*values))

    def do_change_the_seed(self):
        self.tab.change(changes.with_seed, self.pick(0, 1, 2))

    def do_train(self):
        train(self.tab)

    def do_choose_annotations(self):
        names = kept(self.tab, "seen.txt", "\n".join([*PROTEASOME, "TP53", "MDM2"]))
        fields = {
            "evidence": self.pick("all", "experimental"),
            "aspects": self.pick(("BP", "MF", "CC"), ("BP",), ()),
            "background": self.pick("network", "genome", names),
        }
        self.tab.change(changes.with_knowledge, **dict([self.pick(*fields.items())]))

    def do_upload_gene_sets(self):
        sets = kept(self.tab, "sets.gmt", "\t".join(["Mine", "", *PROTEASOME[:7]]))
        self.tab.change(changes.with_annotation_file, "gmt", self.pick(sets, None))

    def do_bring_an_experiment(self):
        files = (kept(self.tab, name) for name in ("baits.tsv", "experiment.tsv", "hits.csv"))
        bring_table(self.tab, self.pick(*files, "\n".join(PROTEASOME), "NOSUCHGENE", None))

    def do_change_the_experiment(self):
        cutoff = self.pick("BFDR <= 0.01", "p < 0.01", "Nonsense > 1")
        fields = {
            "options": ExperimentOptions(cutoffs=(Cutoff.parse(cutoff),)),
            "network": self.pick(None, "humap", OWN_NETWORK),
            "background": self.pick(None, kept(self.tab, "experiment.tsv")),
            "max_q": self.pick(None, 0.001),
        }
        change_reading(self.tab, changes.with_experiment, **dict([self.pick(*fields.items())]))

    def do_select(self):
        if result := settle(self.tab):
            node = Selection(node=self.dice.randrange(result.dataset.size))
            result.select(
                self.pick(node, Selection(self.dice.randrange(9)), Selection(region=(0, 1)))
            )
            self.tab.view(overview=self.pick("map", "clusters"))

    def do_edit(self):
        if result := settle(self.tab):
            first, second = self.dice.sample(range(4), 2)
            edit = self.pick(
                Edit("rename", (first,), "Mine"),
                Edit("merge", (first, second)),
                Edit("hide", (first,)),
                None,
            )
            edits = result.editor.make(edit) if edit else result.editor.undo()
            assert settle(self.opened(self.tab.link())).findings.edits == edits

    def do_add_stability(self):
        if (result := settle(self.tab)) and result.findings.significance:
            ask_for_study(result, STABILITY)
            work = self.tab.visitor.work
            wait_until(lambda: not any(map(work.job, work.asked())))

    def do_open_a_saved_run(self):
        if summaries := history(self.tab):
            open_saved_run(self.tab, summary := self.pick(*summaries))
            assert settle(self.tab).run.id == summary.id

    def do_open_a_run_file(self):
        if result := settle(self.tab):
            content = run_to_bytes(with_findings(result.run, result.findings))
            open_run_file(self.tab, Upload("mine.moduscape", content))
            assert settle(self.tab).findings.names == result.findings.names

    def do_delete_a_run(self):
        if summaries := history(self.tab):
            store.delete_run("walker", deleted := self.pick(*summaries).id)
            self.check()
            assert deleted not in {summary.id for summary in history(self.tab)}

    def do_go_back(self):
        if len(self.addresses) > 1:
            self.addresses.pop()
            self.tab.follow(self.addresses[-1])
            assert not self.tab.problems

    def do_refresh(self):
        self.tab = self.opened(self.addresses[-1])

    def do_use_the_other_tab(self):
        self.addresses, self.other_addresses = self.other_addresses, self.addresses
        self.tab = self.opened(self.addresses[-1] if self.addresses else {})
        self.addresses = self.addresses or [self.tab.link()]

    def do_restart(self):
        self.visitors.close()
        self.visitors = Visitors()
        self.do_refresh()
