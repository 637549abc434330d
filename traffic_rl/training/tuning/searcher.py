"""The Tune searcher that chooses each trial's settings: by grid, random sampling or Optuna."""

import itertools
from pathlib import Path
from typing import override

import numpy as np
import optuna
from ray import tune
from ray.tune.search import Searcher
from ray.tune.search.optuna import OptunaSearch
from ray.tune.search.sample import Domain

from traffic_rl.training.tuning.experiment import Experiment
from traffic_rl.training.tuning.records import RUNG_COUNT, TrialRecord
from traffic_rl.training.tuning.space import LOG_SCALE, Dimension, SettingValue, SettingValues
from traffic_rl.training.tuning.trial import METRIC, TrialResult

# Optuna's default of 10 random startup trials would use up a small search.
_TRIALS_PER_STARTUP_TRIAL = 3
_MIN_STARTUP_TRIAL_COUNT = 3
_MAX_STARTUP_TRIAL_COUNT = 10


class RecordingSearcher(Searcher):
    """Assigns trial indices, and writes each trial's record before it starts. Existing records are suggested first.

    Args:
        experiment: The search space and method.
        output_directory: Receives the records.
        records: The existing records. New ones are added to this dict.
    """

    def __init__(self, experiment: Experiment, output_directory: Path, records: dict[int, TrialRecord]) -> None:
        super().__init__(METRIC, "min")
        self._experiment = experiment
        self._output_directory = output_directory
        self._records = records
        self._domains = {name: _build_domain(dimension) for name, dimension in experiment.space.items()}
        self._next_index = 0
        self._optuna_search = self._create_optuna_search() if experiment.search == "optuna" else None

    @override
    def suggest(self, trial_id: str) -> dict[str, int]:
        """Return the part of the next trial's `TrialParameters` that varies."""
        index = self._next_index
        self._next_index += 1
        values = self._optuna_search.suggest(trial_id) if self._optuna_search else self._select_values(index)
        if index not in self._records:
            record = TrialRecord(index, {name: _convert_numpy_scalar(values[name]) for name in self._domains})
            self._records[index] = record
            record.write_file(self._output_directory)
        return {"trial_index": index}

    @override
    def on_trial_complete(self, trial_id: str, result: TrialResult | None = None, error: bool = False) -> None:
        if not self._optuna_search:
            return
        if result and result.get("training_iteration", RUNG_COUNT) < RUNG_COUNT:
            # OptunaSearch marks a trial without a final result as pruned. TPE ranks it by its last intermediate one.
            self._optuna_search.on_trial_result(trial_id, result)
            result = None
        self._optuna_search.on_trial_complete(trial_id, result, error)

    @override
    def save(self, checkpoint_path: str) -> None:
        """Do nothing: the records hold the searcher's state."""

    def _create_optuna_search(self) -> OptunaSearch:
        startup_count = self._experiment.trials // _TRIALS_PER_STARTUP_TRIAL
        startup_count = min(max(startup_count, _MIN_STARTUP_TRIAL_COUNT), _MAX_STARTUP_TRIAL_COUNT)
        seed = self._experiment.seed + len(self._records)
        return OptunaSearch(
            OptunaSearch.convert_search_space(self._domains),
            METRIC,
            "min",
            points_to_evaluate=[record.values for record in self._records.values()],
            sampler=optuna.samplers.TPESampler(n_startup_trials=startup_count, seed=seed),
        )

    def _select_values(self, trial_index: int) -> SettingValues:
        """Return the grid point at `trial_index`, or a random point that depends only on it and the seed."""
        if self._experiment.search == "grid":
            points = itertools.product(*(dimension.values for dimension in self._experiment.space.values()))
            return dict(zip(self._domains, next(itertools.islice(points, trial_index, None)), strict=True))
        rng = np.random.default_rng([self._experiment.seed, trial_index])
        return {name: domain.sample(random_state=rng) for name, domain in self._domains.items()}


def _convert_numpy_scalar(value: SettingValue | np.generic) -> SettingValue:
    converted_value: SettingValue = value.item() if isinstance(value, np.generic) else value
    return converted_value


def _build_domain(dimension: Dimension) -> Domain:
    if not dimension.scale:
        return tune.choice(list(dimension.values))
    low, high = dimension.values
    is_logarithmic = dimension.scale == LOG_SCALE
    if dimension.is_integer_range:
        exclusive_high = int(high) + 1
        return tune.lograndint(low, exclusive_high) if is_logarithmic else tune.randint(low, exclusive_high)
    return tune.loguniform(low, high) if is_logarithmic else tune.uniform(low, high)
