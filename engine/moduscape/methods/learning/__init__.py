"""What the methods that train share. It is a folder so that listing methods loads no torch."""

import os

from moduscape.core.context import Context


def expect_torch(context: Context) -> None:
    """Call before importing a model."""
    context.expect_long_work()
    context.progress("Loading PyTorch")
    # On Linux, huge pages for large tensors take a fifth off an epoch on a large network.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
