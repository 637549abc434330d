"""The callback through which long-running commands report their progress."""

from collections.abc import Callable

type ProgressCallback = Callable[[str, float, float, str], None]
"""Receives the task name, the completed amount, the total amount and a short detail text."""


def discard_progress(task_name: str, completed: float, total: float, detail: str) -> None:
    """Ignore a progress report. This is the default `ProgressCallback`."""
