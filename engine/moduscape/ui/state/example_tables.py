"""The invented experiments that come with the dashboard."""

from dataclasses import dataclass
from pathlib import Path

from moduscape.core.errors import InputError
from moduscape.core.home import dashboard_file


@dataclass(frozen=True)
class ExampleTable:
    title: str
    file: str

    @property
    def path(self) -> Path:
        return dashboard_file("assets", "examples", self.file)


EXAMPLE_TABLES = {
    "baits": ExampleTable("Invented pull-downs", "baits.tsv"),
    "contrasts": ExampleTable("Invented contrasts", "experiment.tsv"),
}
DEFAULT_TABLE = "baits"


def example_table(name: str | None) -> ExampleTable:
    if (example := EXAMPLE_TABLES.get(name or DEFAULT_TABLE)) is None:
        known = ", ".join(EXAMPLE_TABLES)
        raise InputError(f"No example of an experiment is called {name}. Choose from {known}.")
    return example
