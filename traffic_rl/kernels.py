"""Numba kernels for the loops that run at every decision. Numba is slow to import, so it is imported on first use."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Annotated, TypeVar, get_args, get_type_hints

import numpy as np

# Argument types of kernels: C-contiguous arrays, annotated with the Numba dtype and the number of dimensions.
# They are plain assignments, because `get_type_hints` does not expand the aliases of a `type` statement.
Int1D = Annotated[np.ndarray, "int64", 1]
Int2D = Annotated[np.ndarray, "int64", 2]
Float1D = Annotated[np.ndarray, "float64", 1]
Float2D = Annotated[np.ndarray, "float64", 2]
Float3D = Annotated[np.ndarray, "float64", 3]
Bool2D = Annotated[np.ndarray, "boolean", 2]
Float32Array3D = Annotated[np.ndarray, "float32", 3]
_Array = TypeVar("_Array")
Output = Annotated[_Array, "output"]
"""Marks an argument that the kernel writes to. The others may be read-only, as arrays from Ray's object store are."""

_DIGEST_LENGTH = 16
_KERNELS: list[Kernel] = []


class Kernel:
    """Decorator for a function that returns None and whose arguments are numbers or of the array types above.

    Call the compiled function as ``kernel.run(...)``. The machine code is cached on disk if possible, and is
    otherwise compiled in each process.
    """

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        _KERNELS.append(self)

    @cached_property
    def run(self) -> Callable[..., None]:
        """The compiled function."""
        import numba

        hints = get_type_hints(self._function, include_extras=True)
        signature = numba.void(*(_to_numba_type(hint) for name, hint in hints.items() if name != "return"))
        # Numba compiles globals in as constants, but keys its cache only on the qualified name and the source file.
        function = FunctionType(self._function.__code__, self._function.__globals__)
        function.__qualname__ += "_" + _hash_constants(function)
        compiled_function: Callable[..., None]
        try:
            compiled_function = numba.njit(signature, cache=True, error_model="numpy")(function)
        except RuntimeError, OSError, EOFError, pickle.UnpicklingError:  # The cache is unwritable or corrupt.
            compiled_function = numba.njit(signature, error_model="numpy")(function)
        return compiled_function


def load_kernels() -> list[Callable[..., None]]:
    """Compile, or load from the cache, the kernels of all modules imported so far, and return them."""
    return [kernel.run for kernel in _KERNELS]


def _to_numba_type(hint: object) -> object:
    import numba

    if hint is int:
        return numba.int64
    if hint is float:
        return numba.float64
    _, dtype_name, dimension_count, *output_marker = get_args(hint)
    return numba.types.Array(getattr(numba, dtype_name), dimension_count, "C", readonly=not output_marker)


def _hash_constants(function: FunctionType) -> str:
    return hashlib.sha256(pickle.dumps(list(_iter_constants(function)))).hexdigest()[:_DIGEST_LENGTH]


def _iter_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _iter_names(constant)


def _iter_constants(function: FunctionType) -> Iterator[tuple[str, object]]:
    """Yield the name and value of each constant that `function` reads as a global, or as an attribute of a module."""
    names = sorted(set(_iter_names(function.__code__)))
    namespaces = [function.__globals__]
    for namespace in namespaces:  # The list grows as modules are found.
        for name in names:
            value = namespace.get(name)
            if isinstance(value, ModuleType):
                if all(vars(value) is not other for other in namespaces):
                    namespaces.append(vars(value))
            elif isinstance(value, int | float | str | tuple | np.generic | np.ndarray):
                yield name, value
