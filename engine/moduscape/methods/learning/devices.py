"""Where torch computes. Importing this loads torch."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from moduscape.core.context import Device
from moduscape.core.errors import LimitError, SettingsError


def choose_device(wanted: Device) -> torch.device:
    """Never Apple's GPU, on which the sparse products have not been tried."""
    if wanted != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if wanted == "cuda":
        raise SettingsError("PyTorch finds no CUDA GPU here. Train on the CPU instead.")
    return torch.device("cpu")


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return f"cuda ({torch.cuda.get_device_name(device)})"
    return device.type


@contextmanager
def explaining_full_memory() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # Only torch's own allocator has an exception type for this.
        if not (isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)):
            raise
        raise LimitError(
            "The GPU ran out of memory; choose the device cpu, or narrower layers."
        ) from None
