"""Numba's disk cache is never stale and never required."""

import runpy
import sys
from types import ModuleType

import numba
import numpy as np
import pytest

KERNEL_SOURCE = """
import constants
from constants import OFFSET
from traffic_rl.kernels import Float1D, Kernel, Output

@Kernel
def fill(result: Output[Float1D]) -> None:
    result[0] = constants.SCALE + OFFSET
"""


@pytest.fixture
def run_kernel(tmp_path, monkeypatch):
    """Return a function that reloads the same source file, and returns the result and the number of cache hits."""
    monkeypatch.setattr("traffic_rl.kernels._KERNELS", [])
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "kernel.py").write_text(KERNEL_SOURCE)

    def load_and_run(scale, offset):
        constants = ModuleType("constants")
        vars(constants).update(SCALE=scale, OFFSET=offset)
        monkeypatch.setitem(sys.modules, "constants", constants)
        compiled = runpy.run_path(str(tmp_path / "kernel.py"), run_name=__name__)["fill"].run
        result = np.zeros(1)
        compiled(result)
        return result[0], compiled.stats.cache_hits.total()

    return load_and_run


def test_cache_is_invalidated_by_an_imported_constant(run_kernel):
    assert run_kernel(10, 1) == (11, 0)
    assert run_kernel(10, 1) == (11, 1)
    assert run_kernel(10, 2) == (12, 0)
    assert run_kernel(20, 2) == (22, 0)


def test_kernel_runs_without_a_writable_cache(run_kernel, tmp_path):
    for name in ("__pycache__", ".cache"):
        (tmp_path / name).touch()
    assert run_kernel(10, 1) == (11, 0)


def test_kernel_runs_with_a_truncated_cache(run_kernel, tmp_path):
    run_kernel(10, 1)
    (index_path,) = tmp_path.rglob("*.nbi")
    index_path.write_bytes(b"")
    assert run_kernel(10, 1) == (11, 0)
