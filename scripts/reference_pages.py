"""Writes the manual's generated pages from the code: python -m scripts.reference_pages"""

import annotationlib
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from moduscape import api
from moduscape.api.editing import Editable
from moduscape.cli.parser import COMMANDS, parsers
from moduscape.methods.reference import methods_reference
from moduscape.methods.registry import all_methods

DOCS = Path(__file__).parents[1] / "docs"

_HEAD = """# Every option and function

This index is generated from the code. `moduscape COMMAND --help` and Python's `help()` explain each
entry, and [Commands and Python](commands.md) has the rules that they share.
"""
_CLASSES = {
    api.Result: "The result of `cluster` or `open_run`",
    api.ExperimentResult: "The result of `hits`",
    Editable: "Editing either result",
    api.Terms: "The result of `enrich`",
    api.Sweep: "The result of `sweep`",
}
_INTERNAL = {"findings"}


def generated_pages() -> dict[Path, str]:
    reference = "\n".join([_HEAD, *_commands(), *_python(), ""])
    settings = "\n".join([*_settings(), ""])
    return {DOCS / "reference.md": reference, DOCS / "settings.md": settings}


def _settings() -> Iterator[str]:
    """The baselines would double the page, for settings that few people change."""
    baselines = [method for method in all_methods().values() if method.family == "Baselines"]
    yield methods_reference(method for method in all_methods().values() if method not in baselines)
    yield "## Baselines\n\n`moduscape methods` describes these too, in the same way.\n"
    by_settings: dict[str, list[str]] = {}
    for method in baselines:
        names = ", ".join(f"`{name}`" for name in method.settings.controls())
        by_settings.setdefault(names, []).append(f"**`{method.name}`**")
    yield from (f"- {', '.join(methods)}: {names}" for names, methods in by_settings.items())


def _commands() -> Iterator[str]:
    yield "## Commands\n"
    # argparse has no public way to list a parser's options.
    options = {
        parser: [
            action.option_strings[0] if action.option_strings else action.metavar
            for action in parser._actions
            if action.dest not in ("help", "command")
        ]
        for parser in parsers(COMMANDS)
    }
    convert = next(names for parser, names in options.items() if parser.prog.endswith("convert"))
    for parser, names in options.items():
        extends_convert = set(names) > set(convert)
        own = [f"`{name}`" for name in names if not (extends_convert and name in convert)]
        listed = ", ".join(own + ["and all of `convert`'s"] * extends_convert)
        yield f"- **`{parser.prog}`** takes {listed or 'no option'}."


def _python() -> Iterator[str]:
    yield "\n## Python functions\n"
    functions = {name: getattr(api, name) for name in api.__all__}
    yield from (_entry(name, each) for name, each in functions.items() if inspect.isfunction(each))
    for result, title in _CLASSES.items():
        yield f"\n## {title}\n"
        for name, member in vars(result).items():
            if not name.startswith("_") and name not in _INTERNAL:
                yield _entry(name, member)


def _entry(name: str, member: Any) -> str:
    """Its signature without types, and its docstring's first sentence."""
    # A field's default has only its type's docstring.
    described = hasattr(member, "__get__")
    summary = re.split(r"(?<=\.)\s", (described and member.__doc__) or "")[0]
    if inspect.isfunction(member):
        signature = inspect.signature(member, annotation_format=annotationlib.Format.STRING)
        given = [each for each in signature.parameters.values() if each.name != "self"]
        name += str(inspect.Signature([each.replace(annotation=each.empty) for each in given]))
    return f"- `{name}`: {summary}" if summary else f"- `{name}`"


if __name__ == "__main__":
    for page, text in generated_pages().items():
        page.write_text(text, encoding="utf-8")
