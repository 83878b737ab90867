"""The address: a tab's choices, written out field by field.

What is the visitor's own stays on the server, and the address has only its digest.
"""

import contextlib
import dataclasses
import json
from collections.abc import Mapping
from typing import Any

from moduscape.core.errors import InputError
from moduscape.core.settings import parse_value
from moduscape.data.recipes import Recipe
from moduscape.runs.published import published_runs
from moduscape.ui.state import changes
from moduscape.ui.state.choices import Choices, Fields, View, choices_from, fields_of
from moduscape.ui.state.uploads import Uploads, files_in

# The digest's name tells whether anyone else would see another result for the lack of it.
OWN, TAB = "own", "tab"
_OF_THE_TAB = (
    "draft",
    "earlier_data",
    "other_settings",
    "view.region",
    "view.ticked",
    "view.sweep",
)
_OF_THE_DATA = ("data", "view.node", "view.search", "view.by_value")
_OF_THE_EXPERIMENT = (
    "experiment",
    "view.module",
    "view.modules_together",
    "view.modules_whole",
    "view.drawn",
    "view.comparison",
    "view.versus",
    "view.heat",
    "view.hits_of",
)
_OF_A_LESSON = ("view.lesson", "view.step")
_VIEW_NAMES = {field.name for field in dataclasses.fields(View)}
_LONGEST_VALUE = 2000


def link_of(choices: Choices, uploads: Uploads, *, is_lesson: bool = False) -> dict[str, str]:
    """A lesson's link shares the slide alone, so that it leaves everyone their own data."""
    always = {"method": choices.method}
    if isinstance(choices.data.source, str):
        always = {"data.source": choices.data.source, **always}
    if is_lesson:
        always["view.lesson"] = choices.view.lesson
    fields, own = always | fields_of(choices), _own_parts(choices)
    shared = {
        name: value
        for name, value in fields.items()
        if (name in _OF_A_LESSON if is_lesson else not _is_in(name, (*own, *_OF_THE_TAB)))
    }
    link = {_parameter(name): _text(value) for name, value in shared.items()}
    if kept := {name: value for name, value in fields.items() if name not in shared}:
        # On a full disk the page still works, though its address cannot be reopened.
        with contextlib.suppress(OSError):
            link[OWN if own and not is_lesson else TAB] = uploads.write(json.dumps(kept).encode())
    return link


def followed(link: Mapping[str, str], present: Choices, uploads: Uploads) -> tuple[Choices, str]:
    """The choices that a link leads to, and a remark if it leads only part of the way."""
    if any(len(text) > _LONGEST_VALUE for pair in link.items() for text in pair):
        raise InputError("This link is too long to be one of Moduscape's.")
    given = {name: _value(name, text) for p, text in link.items() if (name := _field(p))}
    if "view.lesson" in given:
        # Or the visitor would stay at the step that they had reached.
        given.setdefault("view.step", 0)
    kept = uploads.read(link.get(OWN) or link.get(TAB) or "")
    is_foreign = OWN in link and kept is None
    if is_foreign and "data.source" not in given:
        raise InputError(
            "This link is to data that were brought in another browser, or long ago. "
            "A run file from the Export page opens anywhere."
        )
    fields = (json.loads(kept) if kept else fields_of(_starting_point(given, present))) | given
    choices = choices_from(fields)
    if unshared := [name for name in given if _is_in(name, (*_own_parts(choices), *_OF_THE_TAB))]:
        raise InputError(f"A link cannot set {_parameter(unshared[0])} here.")
    for file in (
        *files_in(choices.data),
        *files_in(choices.knowledge),
        *files_in(choices.experiment),
    ):
        uploads.renew(file.digest)
    remark = "This link's maker also used files of their own. It opens here without them."
    return choices, remark if is_foreign else ""


def _starting_point(given: Fields, present: Choices) -> Choices:
    """What the link leaves unsaid: the defaults if it names data, else the visitor's own."""
    if "data.source" not in given:
        return present
    left = changes.with_data(present, Recipe(around=given.get("data.around")))
    fresh = Choices(earlier_data=left.earlier_data)
    published = None if "method" in given else published_runs().get(given["data.source"])
    return changes.with_run(fresh, Recipe(given["data.source"]), published) if published else fresh


def _own_parts(choices: Choices) -> tuple[str, ...]:
    is_own = changes.is_own(choices.data) or len(repr(choices.data)) > _LONGEST_VALUE
    experiment = choices.experiment
    has_table = experiment.table is not None or bool(files_in(experiment))
    is_in_a_run = changes.start_of(choices.data) == "run" and experiment.example is None
    return (
        _OF_THE_DATA * is_own
        + ("knowledge",) * bool(files_in(choices.knowledge))
        + _OF_THE_EXPERIMENT * (has_table or is_in_a_run or len(repr(experiment)) > _LONGEST_VALUE)
    )


def _is_in(name: str, parts: tuple[str, ...]) -> bool:
    return any(f"{name}.".startswith(f"{part}.") for part in parts)


def _parameter(name: str) -> str:
    if name.startswith("settings."):
        return name.replace("settings", "set", 1)
    return "example" if name == "data.source" else name.removeprefix("view.")


def _field(parameter: str) -> str | None:
    """None for what mail programs and the like add to a link."""
    if parameter.startswith("set."):
        return parameter.replace("set", "settings", 1)
    if parameter in _VIEW_NAMES:
        return f"view.{parameter}"
    is_ours = "." in parameter or parameter in ("method", "seed", "device", "tuned")
    return "data.source" if parameter == "example" else parameter if is_ours else None


def _text(value: Any) -> str:
    """Lists are JSON, and so is any text that could be taken for it."""
    is_json = isinstance(value, list) or str(value).startswith(("[", '"'))
    return json.dumps(value, separators=(",", ":")) if is_json else str(value)


def _value(name: str, text: str) -> Any:
    if name.startswith("settings."):
        return parse_value(text)
    if name != "data.source" and text.startswith(("[", '"')):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(text)
    return text
