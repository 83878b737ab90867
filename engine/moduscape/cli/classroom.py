"""The commands that get a server ready for a class."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from moduscape import api
from moduscape.api.files import save
from moduscape.cli.reporting import Reporter
from moduscape.core.context import Context, Progress
from moduscape.core.home import home_folder
from moduscape.data.examples import EXAMPLES, load_example
from moduscape.export.formats import run_bytes
from moduscape.runs.cache import SharedCache
from moduscape.runs.published import published_path
from moduscape.runs.run import Request
from moduscape.runs.runfile import EXTENSION
from moduscape.studies.attachments import map_of, shared_run
from moduscape.studies.lessons import LESSONS, compute_lesson

# Besides each example's default, since a class will want to see them.
_ALSO = {"cora": "tgae", "human-string": "hdhpa"}


def prepare(options: Namespace, reporter: Reporter) -> None:
    context = Context(
        cache=SharedCache(home_folder("cache"), must_keep=True),
        listen=lambda event: reporter.progress(event) if isinstance(event, Progress) else None,
    )
    for name in options.examples or EXAMPLES:
        for method in filter(None, ("auto", _ALSO.get(name))):
            run = shared_run(context, Request.of(load_example(name), method).blind)
            map_of(context, run, "tsne")
            reporter.say(f"Ready: {run.request.method} on {name}.")
    for key in () if options.examples else LESSONS:
        compute_lesson(context, key)
        reporter.say(f"Ready: the lesson {key}.")


def publish(options: Namespace, reporter: Reporter) -> None:
    path = published_path(options.name)
    if Path(options.input).suffix.lower() == EXTENSION:
        result = api.open_run(options.input)
    else:
        result = api.cluster(options.input, progress=reporter.progress)
    save(path, [EXTENSION], partial(run_bytes, result.run, result.findings))
    if note := result.naming_note():
        reporter.say(note)
    reporter.say(f"Every visitor can now open it, also by a link that ends ?example={options.name}")
    reporter.say(f"To withdraw it, delete {path}")
