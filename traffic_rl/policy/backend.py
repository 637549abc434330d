"""The array operations that NumPy and PyTorch spell differently, so that one forward pass serves both."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from traffic_rl.kernels import Float32Array3D, Kernel, Output

type Array = Any
"""A NumPy array or a PyTorch tensor. They have no common static type, and this package must not import PyTorch."""


class ArrayBackend(Protocol):
    """Indices always refer to the first axis."""

    def stack_arrays(self, arrays: Sequence[Array], axis: int) -> Array:
        """Join `arrays` along a new `axis`."""

    def gather_rows(self, array: Array, indices: Array) -> Array:
        """Return ``array[indices]``."""

    def gather_row_sets(self, array: Array, index_sets: Sequence[Array]) -> Sequence[Array]:
        """Return ``array[indices]`` for each of `index_sets`."""

    def scatter_rows(self, rows: Array, indices: Array, row_count: int) -> Array:
        """Return an array of `row_count` rows that holds `rows` at `indices`, and zeros elsewhere."""

    def apply_relu(self, values: Array) -> Array:
        """Return ``max(values, 0)``. May overwrite `values`."""

    def apply_biased_relu(self, values: Array, bias: Array) -> Array:
        """Return ``max(values + bias, 0)``. May overwrite `values`."""


class NumpyBackend:
    """The `ArrayBackend` for NumPy arrays."""

    def stack_arrays(self, arrays: Sequence[Array], axis: int) -> Array:
        return np.stack(arrays, axis)

    def gather_rows(self, array: Array, indices: Array) -> Array:
        return array.take(indices, axis=0)

    def gather_row_sets(self, array: Array, index_sets: Sequence[Array]) -> Sequence[Array]:
        return [array.take(indices, axis=0) for indices in index_sets]

    def scatter_rows(self, rows: Array, indices: Array, row_count: int) -> Array:
        padded = np.zeros((row_count, *rows.shape[1:]), rows.dtype)
        padded[indices] = rows
        return padded

    def apply_relu(self, values: Array) -> Array:
        return np.maximum(values, 0, out=values)

    def apply_biased_relu(self, values: Array, bias: Array) -> Array:
        if values.dtype != np.float32:
            values += bias
            return self.apply_relu(values)
        # For a few rows, NumPy's broadcasting would cost more than the layer's matrix product.
        bias = bias.reshape(-1, 1, bias.shape[-1])
        _apply_biased_relu.run(bias, values.reshape(len(bias), -1, bias.shape[2]))
        return values


NUMPY_BACKEND: ArrayBackend = NumpyBackend()


@Kernel
def _apply_biased_relu(biases: Float32Array3D, values: Output[Float32Array3D]) -> None:
    for group in range(len(values)):
        for row in range(values.shape[1]):
            for column in range(values.shape[2]):
                values[group, row, column] = max(values[group, row, column] + biases[group, 0, column], np.float32(0))
