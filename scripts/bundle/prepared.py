"""What a first visit would wait for: the two large examples' default runs, maps and summaries.

Run it by itself, as `python -m scripts.bundle.prepared`, after changing the default method.
"""

from typing import Any

from moduscape.analysis.summary import network_summary
from moduscape.core import codec
from moduscape.core.context import Context
from moduscape.data.bundled import PREPARED, prepared_file
from moduscape.data.examples import load_example
from moduscape.runs.run import Request
from moduscape.studies.attachments import map_of, run_with_q

EXAMPLES = ("human", "mouse")


def prepare_examples() -> None:
    PREPARED.mkdir(exist_ok=True)
    for stale in PREPARED.iterdir():
        stale.unlink()
    for name in EXAMPLES:
        request = Request.of(load_example(name)).blind
        run, data = run_with_q(Context(), request), request.dataset
        _write(map_of(Context(), run, "tsne"), "tsne", data.key, request.seed)
        _write(network_summary(data.network), "summary", data.key)
        _write((run.clustering, run.seconds, run.versions, run.attachments), "run", request.key)


def _write(value: Any, *key: Any) -> None:
    with prepared_file(*key).open("wb") as file:
        codec.write(file, value, header={}, compress=True)


if __name__ == "__main__":
    prepare_examples()
