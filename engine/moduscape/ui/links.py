"""The address as a link to the same view. A visitor's own data never appear in it."""

from collections.abc import Mapping

from moduscape.core.errors import InputError, SettingsError
from moduscape.core.settings import parse_value
from moduscape.data.examples import example_of, load_example
from moduscape.runs.published import published_runs
from moduscape.runs.run import Request
from moduscape.ui.selection import Selection
from moduscape.ui.workspace import Workspace

_SETTING = "set."
_LONGEST_VALUE = 200


def example_name(workspace: Workspace) -> str | None:
    """If the dataset is a published or a bundled one, unchanged. Each dataset is looked up once."""
    dataset = workspace.dataset
    if workspace.view.get("example", (None,))[0] is not dataset:
        published = {(r.dataset.key, r.dataset.name): name for name, r in published_runs().items()}
        name = published.get((dataset.key, dataset.name)) or example_of(dataset)
        workspace.view["example"] = dataset, name
    found: str | None = workspace.view["example"][1]
    return found


def open_example(workspace: Workspace, name: str) -> None:
    if run := published_runs().get(name):
        workspace.open_run(run)
    else:
        workspace.load_dataset(load_example(name))


def link_of(workspace: Workspace) -> dict[str, str]:
    link: dict[str, str] = {
        name: str(workspace.desk[name]) for name in ("lesson", "step") if name in workspace.desk
    }
    if not (example := example_name(workspace)):
        return link
    link |= {"example": example, "method": workspace.method_name}
    link |= {_SETTING + name: str(value) for name, value in workspace.request.changed.items()}
    if workspace.seed:
        link["seed"] = str(workspace.seed)
    if (cluster := workspace.selection.cluster) is not None:
        link["cluster"] = str(cluster + 1)
    if (node := workspace.selection.node) is not None:
        link["node"] = workspace.dataset.nodes[node]
    return link


def follow_link(workspace: Workspace, link: Mapping[str, str]) -> None:
    """Values are validated like any input, and nothing changes unless all of them pass."""
    if link == link_of(workspace):
        return
    if any(len(text) > _LONGEST_VALUE for pair in link.items() for text in pair):
        raise InputError("This link is too long to be one of Moduscape's.")
    desk = {"lesson": link["lesson"], "step": _whole(link, "step", 0)} if "lesson" in link else {}
    if "example" in link:
        _follow_to_result(workspace, link)
    workspace.desk.update(desk)


def _follow_to_result(workspace: Workspace, link: Mapping[str, str]) -> None:
    published = published_runs().get(link["example"])
    dataset = published.dataset if published else load_example(link["example"])
    chosen = {
        name.removeprefix(_SETTING): parse_value(text)
        for name, text in link.items()
        if name.startswith(_SETTING)
    }
    method = link.get("method", "auto")
    request = Request.of(dataset, method, chosen, _whole(link, "seed", 0))
    if "node" in link and link["node"] not in dataset.positions:
        raise InputError(f"This link names {link['node']}, which is not in {dataset.name}.")
    cluster = _whole(link, "cluster", 0) - 1
    open_example(workspace, link["example"])
    if not (published and link.keys() <= {"example", "cluster", "node"}):
        workspace.visit(request, automatic=method == "auto")
    node = dataset.positions.get(link.get("node", ""))
    workspace.select(Selection(cluster if cluster >= 0 else None, node))


def _whole(link: Mapping[str, str], name: str, default: int) -> int:
    text = link.get(name, str(default))
    if not text.isdecimal():
        raise SettingsError(f"In this link, {name} cannot be {text}: it must be a whole number.")
    return int(text)
