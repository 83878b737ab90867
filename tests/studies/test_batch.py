from dataclasses import replace

import pandas as pd
import pytest

import moduscape
from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.stored_knowledge import StoredKnowledge
from moduscape.core.context import Context
from moduscape.core.errors import LimitError, ModuscapeError, SettingsError
from moduscape.data.examples import load_example
from moduscape.methods.registry import methods_for
from moduscape.runs.jobs import Job, attempt
from moduscape.runs.run import Request, execute
from moduscape.studies import experiments, trials
from moduscape.studies.batch import Batch
from moduscape.studies.saved_sweeps import MOST_AT_ONCE, SavedSweeps, SweepPlan
from moduscape.studies.suggestions import settings_to_search
from moduscape.studies.sweeps import parse_values, sweep_entries, values_to_try
from tests.builders import planted


class ByHand:
    """An executor whose jobs end only when the test says so."""

    width = 2

    def __init__(self):
        self.jobs, self.context = [], Context()

    def submit(self, owner, task):
        self.jobs.append(Job(task, {owner}))
        return self.jobs[-1]

    def cancel(self, owner, job):
        job.future.cancel()

    @property
    def running(self):
        return [job for job in self.jobs if not job.future.done()]

    def finish(self, count=10_000):
        while self.running and (count := count - 1) >= 0:
            job = self.running[0]
            try:
                job.future.set_result(attempt(job.task, self.context))
            except ModuscapeError as error:
                job.future.set_exception(error)


def started(method, vary, seeds, **settings):
    dataset, executor = planted(inside=0.6, between=0.08), ByHand()
    entries = sweep_entries(Request.of(dataset, method, settings), Knowledge(dataset), vary, seeds)
    batch = Batch("owner", entries)
    batch.start(executor)
    return batch, executor


def test_rows_equal_single_runs_and_workers_see_no_labels():
    batch, executor = started("hdhpa", {"support": ["2", "3"], "conformance": [0.1, 0.5]}, 2)
    executor.finish()
    table = batch.table()
    assert list(table)[:4] == ["support", "conformance", "seed", "clusters"]
    assert len(table) == 8
    for row in table.itertuples():
        settings = {"support": row.support, "conformance": row.conformance, "seed": row.seed}
        alone = moduscape.cluster(batch.entries[0].request.dataset, "hdhpa", **settings)
        assert (alone.scores()["ARI"], len(alone.clusters())) == (row.ARI, row.clusters)
    assert all(job.task.arguments[0].labels is None for job in executor.jobs)


def test_values_of_gamma_pretrain_once_a_seed(monkeypatch):
    from moduscape.methods.tgae import stages

    phases, train = [], stages.train
    monkeypatch.setattr(
        stages, "train", lambda *a, **k: phases.append(a[2].title) or train(*a, **k)
    )
    _, executor = started("tgae", {"gamma": [0, 0.1, 1]}, 2, pretrain_epochs=2, epochs=1)
    assert len({job.task.family for job in executor.running}) == 2
    executor.finish()
    assert (phases.count(phases[0]), len(phases)) == (2, 8)


def test_the_first_run_goes_alone_and_a_cancelled_sweep_resumes():
    batch, executor = started("leiden", {"resolution": [0.5, 1, 1.5, 2, 2.5]}, 1)
    assert len(executor.running) == 1
    executor.finish(2)
    assert len(executor.running) == 2
    batch.cancel()
    assert (batch.is_running, batch.remaining, executor.running) == (False, 3, [])
    executor.jobs.clear()
    batch.start(executor)
    executor.finish()
    assert (len(executor.jobs), len(batch.table())) == (3, 5)


def test_a_failed_run_is_a_row_and_the_rest_go_on():
    batch, executor = started("tgae", {"clusters": [99, 4]}, 1, pretrain_epochs=1, epochs=0)
    executor.finish()
    table = batch.table()
    assert "99" in table["problem"][0]
    assert (table["k"][1], table["clusters"][1]) == (4, 4)


def test_bad_values_stop_a_sweep_before_it_starts():
    with pytest.raises(SettingsError, match="support cannot be 0"):
        started("hdhpa", {"support": [3, 0]}, 1)
    with pytest.raises(LimitError, match="runs"):
        started("hdhpa", {"support": range(1, 101)}, 100)


@pytest.mark.parametrize("text", ["2.5,3,auto", "2.5, 3, Auto", "2.5 3 none", " 2.5;3; auto,"])
def test_values_stand_between_commas_semicolons_or_spaces(text):
    assert parse_values(text) == ["2.5", "3", None]


@pytest.mark.parametrize("text", ["2,5 3,5", "2,5; 3,5", "2,5, 3,5", "1 2,5"])
def test_a_decimal_comma_is_not_taken_for_two_values(text):
    with pytest.raises(SettingsError, match="2,5 could be one number or two"):
        parse_values(text)


def plan_of(seeds):
    dataset = planted(inside=0.6, between=0.08)
    known, vary = StoredKnowledge.of(Knowledge(dataset)), {"resolution": ["0.5", "1"]}
    return SweepPlan(Request.of(dataset, "leiden"), known, vary, seeds, False, False)


def saved_sweeps(owner="owner"):
    """As a server that has just started has them."""
    executor = ByHand()
    return SavedSweeps(owner, lambda: executor), executor


def test_a_saved_sweep_reopens_for_its_owner_alone_until_it_is_deleted():
    sweeps, executor = saved_sweeps()
    name = sweeps.start(plan_of(2), {"data.source": "humap"})
    executor.finish()
    later, executor = saved_sweeps()
    assert [(s.id, s.choices) for s in later.summaries()] == [(name, {"data.source": "humap"})]
    pd.testing.assert_frame_equal(later.open(name).batch.table(), sweeps.open(name).batch.table())
    assert (len(later.open(name).batch.table()), executor.jobs) == (4, [])
    assert saved_sweeps("another")[0].open(name) is None
    later.delete(name)
    assert (later.open(name), saved_sweeps()[0].summaries()) == (None, [])


def test_a_sweep_that_was_broken_off_computes_only_the_rest():
    sweeps, executor = saved_sweeps()
    name = sweeps.start(plan_of(2), {})
    executor.finish(3)
    later, executor = saved_sweeps()
    assert (later.open(name).batch.remaining, later.running()) == (1, [])
    assert later.start(plan_of(2), {}) == name
    executor.finish()
    assert (len(executor.jobs), len(later.open(name).batch.table())) == (1, 4)


def test_one_sweep_too_many_is_refused_and_replaces_none():
    sweeps, executor = saved_sweeps()
    names = [sweeps.start(plan_of(1 + number), {}) for number in range(MOST_AT_ONCE)]
    with pytest.raises(LimitError, match="sweeps running"):
        sweeps.start(plan_of(5), {})
    assert [sweep.summary.id for sweep in sweeps.running()] == names
    sweeps.cancel(names[0])
    names.append(sweeps.start(plan_of(5), {}))
    executor.finish()
    assert {summary.id for summary in sweeps.summaries()} == set(names)
    assert [sweeps.open(name).batch.remaining for name in names] == [2, 0, 0]


@pytest.mark.parametrize("example", ["human-string", "cora", "mnist"])
def test_every_setting_has_values_to_try(example):
    dataset = load_example(example)
    for method in methods_for(dataset):
        base = Request.of(dataset, method.name)
        assert len(sweep_entries(base, Knowledge(dataset), settings_to_search(base), 1)) > 1
        assert all(len(values_to_try(base, name)) > 1 for name in base.settings)


def test_the_support_experiment_runs_the_papers_settings_from_a_support_of_one():
    entries = experiments.EXPERIMENTS["support"].entries(full=False)
    assert {entry.request.settings["transactions"] for entry in entries} == {"whole"}
    assert {entry.request.settings["support"] for entry in entries} == set(range(1, 11))


def test_a_timed_run_is_never_a_processs_first_and_computes_no_q(monkeypatch):
    runs = []
    monkeypatch.setattr(trials, "_WARM", set())
    monkeypatch.setattr(trials, "execute", lambda *work: runs.append(execute(*work)) or runs[-1])
    entry = experiments.EXPERIMENTS["run-times"].entries(full=False)[0]
    task = trials.trial_task(Request.of(planted(), "hdhpa"), entry.extras)
    timed = [attempt(task, Context()) for _ in range(2)]
    assert [trial.seconds for trial in timed] == [run.seconds for run in runs[1:]]
    assert set(timed[0].measures) == {"parts"}


@pytest.mark.parametrize("name", experiments.EXPERIMENTS)
def test_every_experiment_computes_its_table(name, monkeypatch):
    """On a small graph and with few epochs; `moduscape reproduce` runs the real sizes."""
    experiment, small = experiments.EXPERIMENTS[name], planted()
    assert len(experiment.entries(full=True)) > len(experiment.entries(full=False)) > 1
    small = replace(small, features=small.network.astype("float32"))
    monkeypatch.setattr(experiments, "_knowledge", lambda data: Knowledge(small))
    entries = [e for e in experiment.entries(full=False) if e.request.seed == 0]
    for entry in entries:
        entry.request.settings.update({n: 2 for n in entry.request.settings if "epochs" in n})
    batch = Batch("owner", entries)
    batch.start(executor := ByHand())
    executor.finish()
    summary = experiment.summary(batch.table())
    assert not batch.problems
    assert len(summary) == len(entries)
    assert summary[experiment.scores[0]].notna().all()
    if name == "table3":
        assert summary.set_index("method")["ACC in the paper"]["tgae"] == 0.726
