"""Runs a method by itself: no q, and no stage from an earlier run unless a context brings it."""

from moduscape.core.context import Context
from moduscape.methods.registry import find_method


def cluster(dataset, method, context=None, **settings):
    found = find_method(method, dataset)
    resolved = found.settings.resolve(dataset, settings)
    return found.run(dataset.for_methods, resolved, context or Context(device="cpu"))
