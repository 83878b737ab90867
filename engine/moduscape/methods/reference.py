"""Every method's settings as Markdown, for `moduscape methods` and docs/settings.md."""

from collections.abc import Iterable

from moduscape.core.method import Method
from moduscape.methods.registry import all_methods

_HEAD = """# Methods and their settings

Some defaults depend on the kind of data; a run records the values that it used. Where a dataset has
labels, `clusters` defaults to the number of classes.

The caveats here always hold; a run adds those that depend on its data.
"""


def methods_reference(methods: Iterable[Method] | None = None) -> str:
    return "\n".join([_HEAD, *map(_section, methods or all_methods().values())])


def _section(method: Method) -> str:
    settings = method.settings
    presets = f" Presets: {', '.join(settings.presets)}." if settings.presets else ""
    lines = [
        f"## `{method.name}`: {method.title}\n",
        f"{method.summary} Takes: {', '.join(method.kinds)}.{presets}\n",
        *(f"{caveat}\n" for caveat in method.caveats if isinstance(caveat, str)),
        "| Setting | Default | Values | What it does |",
        "|---|---|---|---|",
    ]
    for name, control in settings.controls().items():
        default, (low, high) = settings.model_fields[name].default, settings.bounds(name)
        span = f"{low:g} to {high:.10g}" if high is not None else f"from {low}"
        values = ", ".join(settings.choices(name)) or span
        if isinstance(default, bool):
            values = "True, False"
        lines.append(f"| `{name}` | {default} | {values} | {control.label}. {control.help} |")
    return "\n".join(lines) + "\n"
