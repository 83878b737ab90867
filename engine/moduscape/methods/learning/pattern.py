"""Sparse products with gradients, at a cost that follows the stored entries.

Every sum has a fixed order. `index_add`, the gradient of `index_select` and torch's CSR product
add in any order on a GPU, where one seed would then give different results.
"""

import warnings
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from moduscape.core.arrays import Array, Sparse, row_of_entries


class Pattern(nn.Module):
    """A sparse matrix and its transpose. As a module, it follows `.to(device)` and `.double()`."""

    values: Tensor

    def __init__(self, matrix: Sparse) -> None:
        super().__init__()
        self.shape = matrix.shape
        places = np.arange(matrix.nnz)
        flipped = sparse.csr_array((places, matrix.indices, matrix.indptr), self.shape).tocsc()
        self.rows = Lines(row_of_entries(matrix), matrix.indptr, matrix.indices)
        self.columns = Lines(matrix.indices, flipped.indptr, flipped.indices, flipped.data)
        values = torch.tensor(matrix.data, dtype=torch.float32)
        self.register_buffer("values", values, persistent=False)

    def times(self, values: Tensor, dense: Tensor) -> Tensor:
        """The matrix with these values at its entries, times a dense one."""
        product: Tensor = _Product.apply(self, values, dense)
        return product

    def dots(self, left: Tensor, right: Tensor) -> Tensor:
        """left[i] · right[j] for each entry (i, j)."""
        dots: Tensor = _Dots.apply(self, left, right)
        return dots

    def softmax(self, scores: Tensor) -> Tensor:
        """Over each row's entries."""
        powers = (scores - self.rows.spread(self.rows.reduced(scores.detach(), "max"))).exp()
        return powers / self.rows.spread(self.rows.sums(powers))


class Lines(nn.Module):
    """A matrix's rows, or its columns.

    of_entries: each entry's line. order: the entries line by line, unless they are stored so.
    In that order, starts: where each line begins, and crossings: each entry's place in its line.
    """

    of_entries: Tensor
    starts: Tensor
    crossings: Tensor
    order: Tensor | None

    def __init__(
        self, of_entries: Array, starts: Array, crossings: Array, order: Array | None = None
    ) -> None:
        super().__init__()
        arrays = {
            "of_entries": of_entries,
            "starts": starts,
            "crossings": crossings,
            "order": order,
        }
        for name, array in arrays.items():
            index = None if array is None else torch.tensor(array, dtype=torch.int32)
            self.register_buffer(name, index, persistent=False)

    def sums(self, values: Tensor) -> Tensor:
        """From a number for each entry to one for each line."""
        sums: Tensor = _Sums.apply(self, values)
        return sums

    def spread(self, numbers: Tensor) -> Tensor:
        """From a number for each line to one for each entry."""
        values: Tensor = _Spread.apply(self, numbers)
        return values

    def reduced(self, values: Tensor, how: str) -> Tensor:
        return torch.segment_reduce(self._in_order(values), how, offsets=self.starts, unsafe=True)

    def weighted_sums(self, values: Tensor, dense: Tensor) -> Tensor:
        """For each line, the rows of `dense` that it crosses, times its values. No gradient."""
        # Over twice as quick as torch's CSR product on the CPU.
        return functional.embedding_bag(
            self.crossings,
            dense.detach().contiguous(),
            self.starts,
            mode="sum",
            per_sample_weights=self._in_order(values.detach()),
            include_last_offset=True,
        )

    def _in_order(self, values: Tensor) -> Tensor:
        return values if self.order is None else values.index_select(0, self.order)


class _Sums(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, lines: Lines, values: Tensor) -> Tensor:
        ctx.lines = lines
        return lines.reduced(values, "sum")

    @staticmethod
    def backward(ctx: Any, slope: Tensor) -> tuple[None, Tensor]:
        return None, ctx.lines.spread(slope)


class _Spread(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, lines: Lines, numbers: Tensor) -> Tensor:
        ctx.lines = lines
        return numbers.index_select(0, lines.of_entries)

    @staticmethod
    def backward(ctx: Any, slope: Tensor) -> tuple[None, Tensor]:
        return None, ctx.lines.sums(slope)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, pattern: Pattern, values: Tensor, dense: Tensor) -> Tensor:
        ctx.pattern = pattern
        ctx.save_for_backward(values, dense)
        return pattern.rows.weighted_sums(values, dense)

    @staticmethod
    def backward(ctx: Any, slope: Tensor) -> tuple[None, Tensor | None, Tensor]:
        values, dense = ctx.saved_tensors
        for_values = ctx.pattern.dots(slope, dense) if ctx.needs_input_grad[1] else None
        return None, for_values, ctx.pattern.columns.weighted_sums(values, slope)


class _Dots(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, pattern: Pattern, left: Tensor, right: Tensor) -> Tensor:
        ctx.pattern = pattern
        ctx.save_for_backward(left, right)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sparse (CSR tensor support|invariant checks)")
            entries = torch.sparse_csr_tensor(
                pattern.rows.starts, pattern.rows.crossings, pattern.values, pattern.shape
            )
        left, right = left.contiguous(), right.contiguous()
        dots: Tensor = torch.sparse.sampled_addmm(entries, left, right.T, beta=0).values()
        return dots

    @staticmethod
    def backward(ctx: Any, slope: Tensor) -> tuple[None, Tensor, Tensor]:
        left, right = ctx.saved_tensors
        rows, columns = ctx.pattern.rows, ctx.pattern.columns
        return None, rows.weighted_sums(slope, right), columns.weighted_sums(slope, left)
