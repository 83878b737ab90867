import pytest
import torch

from moduscape.core.errors import LimitError, SettingsError
from moduscape.methods.learning.devices import choose_device, explaining_full_memory


@pytest.mark.parametrize(
    ("wanted", "cuda", "expected"),
    [("auto", True, "cuda"), ("cpu", True, "cpu"), ("auto", False, "cpu")],
)
def test_choice(monkeypatch, wanted, cuda, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    assert choose_device(wanted).type == expected


def test_cuda_without_one_is_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(SettingsError, match="no CUDA GPU"):
        choose_device("cuda")


def test_only_full_memory_is_explained():
    with pytest.raises(LimitError, match="device cpu"), explaining_full_memory():
        raise torch.OutOfMemoryError
    with pytest.raises(RuntimeError, match="other"), explaining_full_memory():
        raise RuntimeError("other")
