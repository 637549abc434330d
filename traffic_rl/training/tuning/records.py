"""The driver's record of each trial. A search resumes from these JSON files, and never from Tune's pickles."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from traffic_rl.policy.checkpoint import load_policy
from traffic_rl.policy.paths import POLICY_FILE
from traffic_rl.provenance import write_json
from traffic_rl.tables import read_table, write_table
from traffic_rl.training.history import PROGRESS_FILE, has_updates
from traffic_rl.training.tuning.space import SettingValues

RUNG_COUNT = 4
"""A trial reports a result after each quarter of its budget."""
RECORD_FILE = "trial.json"
TRIALS_FILE = "trials.csv"


class TrialStatus(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    STOPPED = "stopped"
    """Stopped early by ASHA."""


@dataclass
class TrialRecord:
    """The settings of a trial and its results so far."""

    index: int
    values: SettingValues
    """The values of the searched settings."""
    delays_s: list[list[float]] = field(default_factory=list)
    """By rung and repeat: the lowest validation delay up to that rung."""
    status: TrialStatus = TrialStatus.RUNNING

    @classmethod
    def parse_json(cls, content: bytes) -> Self:
        """Return the record in `content`, the bytes of a `RECORD_FILE`."""
        stored = json.loads(content)
        return cls(stored["number"], stored["values"], stored["delays_s"], TrialStatus(stored["status"]))

    def write_file(self, output_directory: Path) -> None:
        """Write this record to its trial's directory in the search's `output_directory`."""
        trial_directory = get_trial_directory(output_directory, self.index)
        trial_directory.mkdir(parents=True, exist_ok=True)
        stored = {"number": self.index, "values": self.values, "delays_s": self.delays_s, "status": self.status}
        write_json(trial_directory / RECORD_FILE, stored)


def get_trial_directory(output_directory: Path, trial_index: int) -> Path:
    return output_directory / "trials" / str(trial_index)


def get_repeat_directory(trial_directory: Path, repeat_index: int) -> Path:
    return trial_directory / f"repeat-{repeat_index}"


def get_rung_column(rung: int) -> str:
    """Return the column of trials.csv for `rung`, which counts from 1."""
    return f"delay_at_{100 * rung // RUNG_COUNT}pct_s"


def read_records(output_directory: Path) -> dict[int, TrialRecord]:
    """Return the records of the search in `output_directory`, by ascending trial index."""
    records = [TrialRecord.parse_json(path.read_bytes()) for path in output_directory.glob(f"trials/*/{RECORD_FILE}")]
    return {record.index: record for record in sorted(records, key=lambda record: record.index)}


def rank_trials(records: Mapping[int, TrialRecord]) -> pd.DataFrame:
    """Return the table of trials.csv, sorted by descending `trained_share`, then by ascending validation delay."""
    table = pd.DataFrame([_summarize_trial(record) for record in records.values()])
    table = table.sort_values(["trained_share", "validation_delay_s"], ascending=[False, True])
    table.insert(0, "rank", range(1, len(table) + 1))
    return table.reset_index(drop=True)


def export_best_trial(output_directory: Path) -> tuple[pd.DataFrame, TrialRecord]:
    """Copy the policy and progress.csv of the best trial's best repeat to `output_directory`, and write trials.csv.

    Returns:
        The table of trials.csv, and the record of the best trial.
    """
    records = read_records(output_directory)
    trials = rank_trials(records)
    write_table(trials, output_directory / TRIALS_FILE)
    best_record = records[trials.trial[0]]
    best_repeat_index = int(np.argmin(best_record.delays_s[-1]))
    repeat_directory = get_repeat_directory(get_trial_directory(output_directory, best_record.index), best_repeat_index)
    load_policy(repeat_directory / POLICY_FILE).save(output_directory / POLICY_FILE)
    write_table(read_table(repeat_directory / PROGRESS_FILE), output_directory / PROGRESS_FILE)
    return trials, best_record


def describe_missing_updates(output_directory: Path) -> list[str]:
    """Return a note if the time of any training ran out before its first update."""
    are_updated = [has_updates(read_table(path)) for path in output_directory.glob(f"trials/*/*/{PROGRESS_FILE}")]
    if all(are_updated):
        return []
    return [
        f"Nothing was learned in {are_updated.count(False)} of {len(are_updated)} trainings: the time ran out before "
        "the first update, so their scores are those of the starting policy. Give more 'minutes'."
    ]


def _summarize_trial(record: TrialRecord) -> dict[str, object]:
    """Return the row of `record` in trials.csv, whose columns depend on the search space."""
    final_delays_s = pd.Series(record.delays_s[-1] if record.delays_s else [], dtype=float)
    mean_delays_s = {rung: np.mean(delays_s) for rung, delays_s in enumerate(record.delays_s, start=1)}
    return {
        "trial": record.index,
        "status": record.status.value,
        **record.values,
        "trained_share": len(record.delays_s) / RUNG_COUNT,
        "validation_delay_s": final_delays_s.mean(),
        "sd_between_repeats_s": final_delays_s.std(),
        **{get_rung_column(rung): mean_delays_s.get(rung, np.nan) for rung in range(1, RUNG_COUNT + 1)},
    }
