"""Progress output: bars on a terminal, and periodic plain lines in a log."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn

from traffic_rl.progress import ProgressCallback

_LOG_INTERVAL_S = 15.0
_MIN_TOTAL = 1e-9  # Prevents a division by zero.


@contextmanager
def render_progress() -> Iterator[ProgressCallback]:
    """Yield a callback that displays progress on standard error."""
    console = Console(stderr=True)
    bars = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[detail]}", markup=False),
        console=console,
        disable=not console.is_terminal,
        refresh_per_second=2,
    )
    task_ids: dict[str, TaskID] = {}
    logged_at_s: dict[str, float] = {}

    def update_progress(task_name: str, completed: float, total: float, detail: str) -> None:
        if task_name not in task_ids:
            task_ids[task_name] = bars.add_task(task_name, detail="")
        bars.update(task_ids[task_name], completed=completed, total=total, detail=detail)
        if console.is_terminal:
            return
        if completed >= total or time.monotonic() - logged_at_s.get(task_name, -math.inf) > _LOG_INTERVAL_S:
            logged_at_s[task_name] = time.monotonic()
            fraction = min(completed / max(total, _MIN_TOTAL), 1)
            console.print(f"{task_name}: {fraction:.0%} {detail}", markup=False, soft_wrap=True)

    with bars:
        yield update_progress
