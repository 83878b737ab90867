"""The command and the Python lines that repeat a run."""

import shlex

from moduscape.data.examples import example_of
from moduscape.export.formats import file_stem
from moduscape.runs.run import Run
from moduscape.runs.runfile import EXTENSION


def source_of(run: Run) -> str:
    """An example's name if the data are just that; else the run file, which holds them exactly."""
    return example_of(run.dataset) or file_stem(run.dataset.name, run.request.method) + EXTENSION


def command_for(run: Run) -> str:
    request = run.request
    words = ["moduscape", "cluster", source_of(run), "--method", request.method]
    for name, value in request.changed.items():
        words += ["--set", f"{name}={value}"]
    words += ["--device", request.device] * (request.device != "auto")
    return shlex.join([*words, "--seed", str(request.seed), "-o", "clusters.tsv"])


def python_for(run: Run) -> str:
    request = run.request
    keywords = [f"{name}={value!r}" for name, value in request.changed.items()]
    keywords += [f"device={request.device!r}"] * (request.device != "auto")
    arguments = ", ".join([repr(source_of(run)), repr(request.method), *keywords])
    return f"import moduscape\n\nresult = moduscape.cluster({arguments}, seed={request.seed})"
