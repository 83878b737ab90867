"""Every method's settings as Markdown, for `moduscape methods` and docs/settings.md."""

from collections.abc import Iterator

from moduscape.core.method import Method
from moduscape.core.settings import Settings
from moduscape.methods.registry import all_methods

_HEAD = """# Methods and their settings

`moduscape methods` prints this page. Each setting is followed by its default and its range. Some
defaults depend on the kind of data, as do some caveats; a run records those that applied.
"""


def methods_reference() -> str:
    # The baselines share most settings and caveats, which are spelt out under the first alone.
    first_with: dict[str, str] = {}
    sections = ["\n".join(_section(method, first_with)) for method in all_methods().values()]
    return "\n".join([_HEAD, *sections])


def _section(method: Method, first_with: dict[str, str]) -> Iterator[str]:
    settings = method.settings
    presets = f" Presets: {', '.join(settings.presets)}." if settings.presets else ""
    yield f"## `{method.name}`: {method.title}\n"
    yield f"{method.summary} Takes: {', '.join(method.kinds)}.{presets}\n"
    for caveat in method.caveats:
        if isinstance(caveat, str):
            first = first_with.setdefault(caveat, method.name)
            yield f"{caveat}\n" if first == method.name else f"It shares `{first}`'s caveat.\n"

    shared: dict[str, list[str]] = {}
    for name, control in settings.controls().items():
        values, meaning = _values(settings, name), f"{control.label}. {control.help}"
        default = settings.model_fields[name].default
        stated = "empty" if default is None else default
        first = first_with.setdefault(f"{name} {values} {meaning}", method.name)
        if first == method.name:
            yield f"- `{name}` ({stated}{values}): {meaning}"
        else:
            shared.setdefault(first, []).append(f"`{name}` ({stated})")
    for first, names in shared.items():
        yield f"- As for `{first}`: {', '.join(names)}."
    yield ""


def _values(settings: type[Settings], name: str) -> str:
    if isinstance(settings.model_fields[name].default, bool):
        return ""
    low, high = settings.bounds(name)
    span = f"{low:g}–{high:.10g}" if high is not None else f"from {low}"
    return f"; {' or '.join(settings.choices(name)) or span}"
