import os
from pathlib import Path

import pytest
from hypothesis import settings

# A test that uses Ray outside `local_ray` must fail, instead of starting Ray with its defaults.
os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
# Each test has an empty cache directory, in which every subprocess would index the fonts again.
os.environ["MPLCONFIGDIR"] = str(Path(__file__).parents[1] / ".matplotlib_cache")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolate_working_directory(tmp_path, monkeypatch):
    """Redirect default output directories and caches to the test's temporary directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
