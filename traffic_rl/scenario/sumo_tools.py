"""SUMO's binaries and scripts, taken from its wheel."""

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from traffic_rl.errors import InputError

SYSTEM_LIBRARIES = "libgl1 libx11-6 libxext6 libxrender1 libatomic1 libexpat1"
_MAX_ERROR_LINE_COUNT = 8


def find_package_directory(name: str) -> Path:
    """Return the directory of the installed package `name`, without importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise InputError(f"The Python package {name} is missing. Reinstall traffic-rl to get it.")
    return Path(spec.origin).parent


def get_sumo_home() -> Path:
    """Return the directory of the wheel's SUMO, regardless of the environment variable ``SUMO_HOME``."""
    return find_package_directory("sumo")


def create_missing_library_error(cause: str) -> InputError:
    """Return the error for the dynamic linker's message `cause`."""
    return InputError(
        f"SUMO needs a system library that is missing ({cause.strip()}). "
        f"On Debian or Ubuntu: sudo apt-get install {SYSTEM_LIBRARIES}"
    )


def run_program(name: str, arguments: Sequence[str | Path], cwd: Path | None = None, error_prefix: str = "") -> str:
    """Run one of SUMO's programs in a subprocess.

    Args:
        name: A binary (``netconvert``), or a script in SUMO's ``tools`` directory (``routeSampler.py``).
        arguments: The command-line arguments.
        cwd: The working directory.
        error_prefix: Precedes the program's error message. The default is "`name` failed".

    Returns:
        The program's stdout followed by its stderr.

    Raises:
        InputError: If the program fails.
    """
    home = get_sumo_home()
    command = [sys.executable, str(home / "tools" / name)] if name.endswith(".py") else [str(home / "bin" / name)]
    process = subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "SUMO_HOME": str(home), "PROJ_LIB": str(home / "data" / "proj")},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if "error while loading shared libraries" in process.stderr:
        raise create_missing_library_error(process.stderr)
    if process.returncode:
        lines = [line.strip() for line in process.stderr.splitlines() if not line.startswith(("Warning", "Quitting"))]
        message = " ".join(lines[:_MAX_ERROR_LINE_COUNT]).removeprefix("Error: ")
        raise InputError(f"{error_prefix or name + ' failed'}: {message}")
    return process.stdout + process.stderr
