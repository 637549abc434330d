"""The TensorBoard log of a training: the columns of progress.csv, against its ``decisions``."""

import math
import shutil
import time
from collections.abc import Sequence
from pathlib import Path

from traffic_rl.training.history import ProgressRow

TENSORBOARD_DIRECTORY = "tensorboard"
_TAGS = tuple(name for name in ProgressRow._fields if name not in ("iteration", "wall_s", "decisions"))


class TensorBoardLog:
    """One event file that replaces the content of `directory`, so that a resumed training has no point twice."""

    def __init__(self, directory: Path) -> None:
        # `SummaryWriter` would add a thread and a queue, whose content is lost when the process is killed.
        from tensorboardX.event_file_writer import EventsWriter

        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir(parents=True, exist_ok=True)
        self._writer = EventsWriter(str(directory.absolute() / "events"))
        self._row_count = 0
        self._last_steps: dict[str, int] = {}

    def write_rows(self, rows: Sequence[ProgressRow]) -> None:
        """Log those of `rows`, the whole history, that earlier calls have not logged."""
        from tensorboardX.proto.event_pb2 import Event

        now_s = time.time()
        for row in rows[self._row_count :]:
            event = Event(step=row.decisions, wall_time=now_s - (rows[-1].wall_s - row.wall_s))
            for tag in _TAGS:
                value = getattr(row, tag)
                # The first validation has a row of its own, with the step of the row before it.
                if value is not None and math.isfinite(value) and self._last_steps.get(tag) != row.decisions:
                    event.summary.value.add(tag=tag, simple_value=value)
                    self._last_steps[tag] = row.decisions
            self._writer.write_event(event)
        self._row_count = len(rows)
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()
