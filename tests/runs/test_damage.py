"""A run file that is a sound zip around unsound content: refused in words, or good for anything."""

import copy
import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import moduscape
from moduscape.api.clustering import Result
from moduscape.core import codec
from moduscape.core.errors import InputError, ModuscapeError
from moduscape.data.files import Upload
from moduscape.export.formats import run_bytes
from moduscape.export.record import run_record
from moduscape.export.repeat import command_for
from moduscape.methods.registry import methods_for
from moduscape.plots.enrichment import term_bubbles
from moduscape.runs import store
from moduscape.runs.history import Summary
from moduscape.runs.runfile import read_run, run_to_bytes
from moduscape.studies.attachments import knowledge_of
from tests.builders import planted

SAMPLE = Path(__file__).parent / "formats" / "version-1.moduscape"
STRANGERS = [None, True, -1, 10**30, 1.5, "", "x", "\ud800", [], ["x"], [[1]], {"dict": {}}]
STRANGERS += [
    {"array": 0},
    {"array": 999},
    {"Unknown": {}},
    {"Dropped": {"reason": "", "count": 1}},
]
ARRAY_CHANGES = [
    lambda array: array[:-1],
    lambda array: array[::-1],
    lambda array: array[:0],
    lambda array: array[..., None],
    lambda array: array.ravel(),
    lambda array: array.sum(),
    lambda array: np.concatenate([array, array]),
    lambda array: array.astype(str),
    lambda array: array.astype(float),
    lambda array: array.astype(bool),
    lambda array: array.astype(array.dtype.newbyteorder()),
    lambda array: array + 1000,
    lambda array: array * 0 - 5,
    lambda array: array * np.nan,
]


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = b'{"moduscape_run": 2}'
        for name, content in members.items():
            archive.writestr(name, content)
    return Upload("a.moduscape", file.getvalue())


def places(tree):
    """Every container with one of its keys. Of a long list, the first two do."""
    keys = list(tree) if isinstance(tree, dict) else range(min(len(tree), 2))
    for key in keys:
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


def with_tree_changed(members, place, value):
    """An ellipsis deletes what is there."""
    tree = json.loads(members["value.json"])
    found = list(places(tree))
    container, key = found[place % len(found)]
    if value is ...:
        del container[key]
    else:
        container[key] = copy.deepcopy(value)
    return members | {"value.json": json.dumps(tree)}


def with_array_changed(members, number, change):
    name, file = f"{number % (len(members) - 1)}.npy", io.BytesIO()
    np.save(file, change(np.load(io.BytesIO(members[name]))))
    return members | {name: file.getvalue()}


def use(members):
    try:
        run = read_run(zipped(members))
        result = Result(run, knowledge_of(run))
        for extension in (".tsv", ".graphml", ".gmt", ".moduscape"):
            run_bytes(run, result.findings, extension)
        Summary.of(run).model_dump_json()
        texts = result.methods_paragraph(), command_for(run), run_record(run, result.findings)
        assert str(texts).encode()
        assert result.clusters()["size"].sum() == run.clustering.membership.nnz
        assert len(result.embedding()) == run.dataset.size
        if result.findings.enrichment and len(result.findings.enrichment.table):
            term_bubbles(result.findings.enrichment, result.findings.enrichment.table)
            result.findings.members(0)
        result.scores(), result.curves(), result.fates()
    except ModuscapeError as error:
        assert str(error).endswith(".")


@pytest.fixture(scope="module", params=[1, 2])
def members(request):
    return unzipped(SAMPLE.with_stem(f"version-{request.param}").read_bytes())


@settings(max_examples=150)
@given(place=st.integers(0, 999), value=st.sampled_from([..., *STRANGERS]))
def test_any_change_to_the_tree(members, place, value):
    use(with_tree_changed(members, place, value))


@pytest.mark.filterwarnings("ignore:invalid value")
@settings(max_examples=100)
@given(number=st.integers(0, 99), change=st.sampled_from(ARRAY_CHANGES))
def test_any_change_to_an_array(members, number, change):
    use(with_array_changed(members, number, change))


@pytest.mark.parametrize("content", [b"", b"\x93NUMPY\x01\x00\x04\x00{'a(", b"[" * 10**5, None])
def test_a_member_that_is_missing_or_nonsense(members, content):
    for name in ("value.json", "0.npy"):
        changed = {key: value for key, value in (members | {name: content}).items() if value}
        with pytest.raises(InputError, match="damaged"):
            read_run(zipped(changed))


def test_a_lopsided_network_never_reaches_a_kernel():
    run = moduscape.cluster(planted(), "leiden").run
    lopsided = run.dataset.network.copy()
    lopsided.data[0] = 2
    request = replace(run.request, dataset=replace(run.dataset, adjacency=lopsided))
    with pytest.raises(InputError, match="part called Dataset"):
        read_run(Upload("a.moduscape", run_to_bytes(replace(run, request=request))))


@pytest.mark.parametrize("epochs", [0, 1])
def test_no_method_makes_a_run_that_is_taken_for_damaged(epochs):
    dataset = replace(planted(2, 5), features=np.random.default_rng(0).random((10, 3), np.float32))
    for method in methods_for(dataset):
        brief = {name: epochs for name in method.settings.model_fields if "epochs" in name}
        run = moduscape.cluster(dataset, method.name, **brief).run
        back = read_run(Upload("a.moduscape", run_to_bytes(run)))
        assert codec.digest(back) == codec.digest(run)


def test_a_damaged_part_or_neighbour_leaves_a_saved_run_in_the_history(home):
    run = read_run(SAMPLE)
    store.save_run("owner", run)
    store.attach("owner", run.id, "note", "text")
    [part] = home.rglob("note.zip")
    part.write_bytes(zipped({"value.json": "{"}).content)
    (part.parents[1] / "other.moduscape").write_bytes(zipped({"value.json": "1"}).content)
    assert [summary.id for summary in store.history("owner")] == [run.id]
    assert store.saved_run("owner", run.id).clustering.count == 2
