"""An outside service: where it is, and what to say when it fails."""

import os
from dataclasses import dataclass

from moduscape.core.errors import ModuscapeError


class ServiceError(ModuscapeError):
    """An outside service cannot be reached, refuses, or sends something else than it should."""


@dataclass(frozen=True)
class Service:
    """variable: the environment variable in which an operator may name a mirror.

    instead: the bundled data to offer when the service fails.
    """

    title: str
    usual_address: str
    variable: str
    instead: str

    @property
    def address(self) -> str:
        return (os.environ.get(self.variable) or self.usual_address).rstrip("/")

    def error(self, problem: str) -> ServiceError:
        return ServiceError(f"{self.title} {problem}; you can use {self.instead} instead.")
