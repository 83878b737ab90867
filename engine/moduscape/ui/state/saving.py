"""Saves one owner's runs, away from the page."""

import contextlib
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any

from moduscape.analysis.findings import Findings
from moduscape.analysis.stored_knowledge import StoredKnowledge
from moduscape.core.errors import ModuscapeError
from moduscape.runs import store
from moduscape.runs.history import Summary
from moduscape.runs.run import KNOWLEDGE, Run
from moduscape.ui.state.choices import Choices, fields_of

# A run is saved once its sliders have rested this long.
SETTLE_SECONDS = 2.0


class RunSaver:
    """`problem` says why the last save failed."""

    def __init__(self, owner: str) -> None:
        self.problem = ""
        self._owner = owner
        self._waiting: dict[Hashable, tuple[threading.Timer, Callable[[], None]]] = {}
        self._lock, self._saving = threading.Lock(), threading.Lock()
        self._writing = threading.Lock()

    def save(self, run: Run, findings: Findings, choices: Choices) -> None:
        with self._reporting():
            stored = StoredKnowledge.of(findings.knowledge, findings.words)
            knowledge = replace(findings.knowledge, chosen_reference=findings.reference)
            scores = knowledge.scores(run.clustering)
            with self._writing:
                store.save_run(
                    self._owner,
                    run,
                    scores=scores,
                    scored_against=knowledge.scored_against,
                    choices=fields_of(Choices(choices.data, knowledge=choices.knowledge)),
                )
                store.attach(self._owner, run.id, KNOWLEDGE, stored)

    def last_saved(self, run: Run) -> tuple[Run, Summary | None]:
        """With the words that go with the summary's choices, though a save may be under way."""
        with self._writing:
            stored = store.attached(self._owner, run.id, KNOWLEDGE)
            summary = store.saved_summary(self._owner, run.id)
        return run.attach(KNOWLEDGE, stored) if stored else run, summary

    def complete(self, run: Run, findings: Findings, choices: Choices) -> None:
        """Add the words and scores to one that is saved, unless it was deleted since."""
        if store.is_saved(self._owner, run.id):
            self.save(run, findings, choices)

    def attach(self, run_id: str, name: str, value: Any) -> None:
        with self._reporting():
            store.attach(self._owner, run_id, name, value)

    def later(self, save: Callable[[], None], slider: Hashable | None = None) -> None:
        """At once, in a thread; or when this slider has rested, unless it has moved on."""
        place = slider or object()
        timer = threading.Timer(SETTLE_SECONDS if slider else 0, self._do, (place,))
        with self._lock:
            if place in self._waiting:
                self._waiting[place][0].cancel()
            self._waiting[place] = timer, save
        timer.start()

    def flush(self) -> None:
        """Return when everything is saved."""
        for place in [*self._waiting.copy(), None]:
            self._do(place)

    def _do(self, place: Hashable) -> None:
        with self._saving:
            with self._lock:
                waiting = self._waiting.pop(place, None)
            if waiting:
                timer, save = waiting
                timer.cancel()
                save()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
            self.problem = ""
        except OSError as error:
            self.problem = f"This run could not be saved ({error.strerror}); download it in Export."
        except ModuscapeError as error:
            self.problem = f"This run could not be saved. {error}"
