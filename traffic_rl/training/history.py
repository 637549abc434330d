"""The progress of a training run, and the checkpoint from which it resumes."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from safetensors.numpy import save

from traffic_rl.output_paths import write_atomically
from traffic_rl.policy.checkpoint import FORMAT_VERSION, read_tensors
from traffic_rl.tables import write_table
from traffic_rl.training.trainer import TrainerState

CHECKPOINT_FILE = "checkpoint.safetensors"
PROGRESS_FILE = "progress.csv"
_STORED_KEYS = {
    "validation_seed_count": "seeds",
    "validation_duration_s": "validation_s",
    "validated_at_s": "validated_at_s",
    "best_delay_s": "best_s",
}
"""By scalar field of `History`: its key in a checkpoint's metadata."""


class ProgressRow(NamedTuple):
    """A row of progress.csv. The field names are the column names. Times and counts are cumulative."""

    iteration: int
    wall_s: float
    simulated_s: float
    decisions: int
    loss_rate: float
    validation_delay_s: float | None
    """None if no validation followed this iteration."""
    best_validation_delay_s: float | None
    """None if no validation followed this iteration."""
    hourly_return: float | None = None
    """The undiscounted sum of one signal's rewards per simulated hour, under the exploring policy."""
    learning_rate: float | None = None
    """`LearnerMetrics` describes this field and the following ones."""
    total_loss: float | None = None
    policy_loss: float | None = None
    value_loss: float | None = None
    entropy: float | None = None
    kl: float | None = None


@dataclass
class History:
    """The state of a `TrainingLoop`, over this run and the runs that it resumes."""

    rows: list[ProgressRow] = field(default_factory=list)
    validation_seed_count: int = 0
    """Seeds per validation scenario. If it is 0, the first validation chooses it."""
    validation_duration_s: float = 0.0
    """The wall time that the last validation took."""
    validated_at_s: float = 0.0
    """The elapsed wall time at the end of the last validation."""
    best_delay_s: float | None = None
    """The lowest validation delay, or None before the first validation."""

    @property
    def wall_s(self) -> float:
        return self.rows[-1].wall_s if self.rows else 0

    @property
    def simulated_s(self) -> float:
        return self.rows[-1].simulated_s if self.rows else 0

    @property
    def decision_count(self) -> int:
        return self.rows[-1].decisions if self.rows else 0

    @property
    def validated_decision_count(self) -> int:
        """The number of decisions at the last validation."""
        return next((row.decisions for row in reversed(self.rows) if row.validation_delay_s is not None), 0)


class Checkpoint(NamedTuple):
    state: TrainerState
    history: History


def read_checkpoint(directory: Path) -> Checkpoint | None:
    """Return the checkpoint in `directory`, or None if there is none."""
    path = directory / CHECKPOINT_FILE
    if not path.exists():
        return None
    state, metadata = read_tensors(path)
    stored_history = json.loads(metadata["history"])
    rows = [ProgressRow(**row) for row in stored_history["rows"]]
    return Checkpoint(state, History(rows, **{name: stored_history[key] for name, key in _STORED_KEYS.items()}))


def write_checkpoint(checkpoint: Checkpoint, directory: Path) -> None:
    """Write `checkpoint` to `directory`, and then its history's rows as progress.csv."""
    history = checkpoint.history
    rows = [row._asdict() for row in history.rows]
    stored_history = {"rows": rows, **{key: getattr(history, name) for name, key in _STORED_KEYS.items()}}
    metadata = {"format_version": str(FORMAT_VERSION), "history": json.dumps(stored_history)}
    with write_atomically(directory / CHECKPOINT_FILE) as temporary_path:
        temporary_path.write_bytes(save(dict(checkpoint.state), metadata))
    write_table(pd.DataFrame(rows), directory / PROGRESS_FILE)


def has_updates(progress: pd.DataFrame) -> bool:
    """Return whether a progress.csv table records an update. Each iteration that samples decisions makes one."""
    return bool(progress.decisions.any())
