"""Every method that trains, on a CUDA GPU. The equations' own tests run there too."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from moduscape.analysis.scores.label_scores import label_scores
from moduscape.core.codec import digest
from moduscape.core.context import Context
from moduscape.core.details import Curves
from moduscape.data.examples import load_example
from moduscape.methods.registry import all_methods
from tests.builders import planted, run
from tests.methods.gpu import TRAINED, needs_gpu

pytestmark = needs_gpu
DRAWN_BY_NUMPY = ["tgae", "daegc", "saeagc"]


def on(device, name, dataset, **context):
    method = all_methods()[name]
    epochs = {field: 12 for field in method.settings.model_fields if field.endswith("epochs")}
    return run(method, dataset, Context(device=device, **context), **epochs)


@pytest.mark.parametrize("example", ["cora", "pubmed"])
@pytest.mark.parametrize("name", TRAINED)
def test_a_seed_gives_the_same_bits(name, example):
    dataset = load_example(example)
    first, again = on("cuda", name, dataset), on("cuda", name, dataset)
    assert first.device.startswith("cuda")
    assert digest(first) == digest(again)


@pytest.mark.parametrize("name", DRAWN_BY_NUMPY)
def test_cpu_and_gpu_agree(name):
    cpu, gpu = (on(device, name, load_example("cora")) for device in ("cpu", "cuda"))
    for loss, values in cpu.detail(Curves).losses.items():
        np.testing.assert_allclose(gpu.detail(Curves).losses[loss], values, rtol=0.01)
    assert label_scores(list(map(str, cpu.labels)), gpu.labels)["ACC"] > 0.95


def test_threads_train_side_by_side():
    def trained(seed):
        return digest(on("cuda", "tgae", planted(), seed=seed))

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(trained, range(8))) == list(map(trained, range(8)))


def test_runs_give_their_memory_back():
    dataset, held = load_example("cora"), []
    for _ in range(6):
        on("cuda", "tgae", dataset)
        held.append(torch.cuda.memory_reserved())
    assert held[-1] <= 1.1 * held[1]
