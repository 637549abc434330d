"""The training loop: behavior cloning, then updates and validations until the budget is spent."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import batched
from pathlib import Path

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.errors import InputError
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.policy.paths import POLICY_FILE
from traffic_rl.provenance import Provenance
from traffic_rl.seeds import VALIDATION_SEEDS
from traffic_rl.training.budget import StepBudget
from traffic_rl.training.history import Checkpoint, History, ProgressRow, write_checkpoint
from traffic_rl.training.setup import TrainingSetup
from traffic_rl.training.trainer import DecisionQuota, IterationStats, Trainer, ValidationEpisode

type IterationCallback = Callable[[ProgressRow], None]

_MAX_CLONING_FRACTION = 0.5
_MAX_VALIDATION_TIME_FRACTION = 0.18
_MAX_VALIDATION_COUNT = 8
"""The interval between validations is at least the budget divided by this."""
_TARGET_VALIDATION_COUNT = 5
"""The seed count is chosen so that this many validations fit in their fraction of the budget."""
_MAX_VALIDATION_SEED_COUNT = 8
_MIN_VALIDATION_EPISODE_COUNT = 2
_SHORT_RUN_STEP_COUNT = 1_000_000
_SHORT_RUN_VALIDATION_COUNT = 4
"""For a budget below `_SHORT_RUN_STEP_COUNT` steps. A larger one has `_MAX_VALIDATION_COUNT` validations."""
_STEPS_PER_VALIDATION_EPISODE = 250_000
_MIN_SCHEDULE_POINT_COUNT = 32
"""Small batches are grouped into iterations, but into at least this many, so that the schedules stay smooth."""
_MAX_GROUPED_DECISION_COUNT = 2048
_MAX_EMPTY_ITERATION_COUNT = 5
_MIN_DELAY_S = 1e-3
"""Keeps the logarithm of a scenario's mean delay finite."""
_SECONDS_PER_HOUR = 3600
_NO_SAMPLES = IterationStats(simulated_s=0, decision_count=0, loss_rate=math.nan)


class TrainingLoop:
    """Writes a checkpoint after each iteration, and saves the policy whenever its validation delay is the lowest."""

    def __init__(
        self,
        setup: TrainingSetup,
        trainer: Trainer,
        history: History,
        output_directory: Path,
        *,
        validation_scenario_count: int,
        worker_count: int,
    ) -> None:
        self.setup = setup
        self.history = history
        self.output_directory = output_directory
        self._trainer = trainer
        self._validation_scenario_count = validation_scenario_count
        self._worker_count = worker_count
        self._time_origin_s = 0.0

    def run(self, started_at_s: float, on_iteration: IterationCallback) -> None:
        """Train until the budget is spent. The initial policy, after any behavior cloning, is validated first.

        Args:
            started_at_s: The `time.monotonic` value from which this call's wall time counts, after the history's.
            on_iteration: Called with each row of progress.csv once it is saved. If it raises, `run` can be called
                again to continue.
        """
        self._time_origin_s = started_at_s - self.history.wall_s
        while self._needs_cloning():
            quota = self._build_quota(_MAX_CLONING_FRACTION)
            on_iteration(self._record_iteration(self._trainer.run_behavior_cloning(quota)))
        if self.history.best_delay_s is None:
            on_iteration(self._record_iteration(_NO_SAMPLES, self._validate_policy()))
        if isinstance(self.setup.budget, StepBudget):
            self._train_remaining_steps(self.setup.budget, on_iteration)
        else:
            self._train_until_deadline(on_iteration)

    def _needs_cloning(self) -> bool:
        iteration_count = len(self.history.rows)
        if iteration_count >= self.setup.cloning_batch_count:
            return False
        budget = self.setup.budget
        return iteration_count == 0 or budget.get_spent(self.history) < budget.total * _MAX_CLONING_FRACTION

    def _build_quota(self, budget_fraction: float = 1) -> DecisionQuota | None:
        """Return the quota of an iteration within the first `budget_fraction` of a step budget, or None without one."""
        budget = self.setup.budget
        if not isinstance(budget, StepBudget):
            return None
        remaining_count = math.ceil(budget.total * budget_fraction) - self.history.decision_count
        grouped_count = min(math.ceil(budget.total / _MIN_SCHEDULE_POINT_COUNT), _MAX_GROUPED_DECISION_COUNT)
        return DecisionQuota(min(grouped_count, remaining_count), remaining_count)

    def _train_remaining_steps(self, budget: StepBudget, on_iteration: IterationCallback) -> None:
        """Run iterations with a learning rate that decays linearly in steps, and validate at even step intervals."""
        history = self.history
        is_short = budget.total < _SHORT_RUN_STEP_COUNT
        interval_count = _SHORT_RUN_VALIDATION_COUNT if is_short else _MAX_VALIDATION_COUNT
        # Whether to sample ahead is decided before an iteration, so its size is predicted from the previous one.
        expected_count = self.setup.settings.batch_size
        empty_iteration_count = 0
        while (remaining_count := budget.total - history.decision_count) > 0:
            validated_interval = history.validated_decision_count * interval_count // budget.total
            expected_interval = (history.decision_count + expected_count) * interval_count // budget.total
            should_validate = expected_interval > validated_interval
            learning_rate = self.setup.settings.learning_rate * remaining_count / budget.total
            stats = self._trainer.train_iteration(learning_rate, should_validate, self._build_quota())
            expected_count = stats.decision_count
            empty_iteration_count = 0 if stats.decision_count else empty_iteration_count + 1
            if empty_iteration_count == _MAX_EMPTY_ITERATION_COUNT:
                raise InputError(
                    f"No signal had a choice of stage in {empty_iteration_count} batches, so training cannot reach "
                    f"{budget.total} steps. Give a period that is longer than the minimum green."
                )
            is_last = stats.decision_count >= remaining_count
            validation_delay_s = self._validate_policy() if should_validate or is_last else None
            on_iteration(self._record_iteration(stats, validation_delay_s))

    def _train_until_deadline(self, on_iteration: IterationCallback) -> None:
        """Run iterations with a linearly decaying learning rate, and reserve time for a final validation."""
        budget_s = self.setup.budget.total
        iteration_duration_s = 0.0
        while (remaining_s := budget_s - self._get_elapsed_s() - self.history.validation_duration_s) > 0:
            start_s = self._get_elapsed_s()
            is_last = remaining_s < 2 * iteration_duration_s
            should_validate = is_last or self._is_validation_due(start_s, remaining_s)
            learning_rate = self.setup.settings.learning_rate * remaining_s / budget_s
            stats = self._trainer.train_iteration(learning_rate, pause_sampling=should_validate)
            iteration_duration_s = self._get_elapsed_s() - start_s
            is_last = is_last or iteration_duration_s >= remaining_s
            validation_delay_s = self._validate_policy() if should_validate or is_last else None
            on_iteration(self._record_iteration(stats, validation_delay_s))
            if is_last:
                break

    def _is_validation_due(self, elapsed_s: float, remaining_s: float) -> bool:
        """Return whether the validation interval has passed, and the final validation is not about to follow."""
        interval_s = max(
            self.setup.budget.total / _MAX_VALIDATION_COUNT,
            self.history.validation_duration_s / _MAX_VALIDATION_TIME_FRACTION,
        )
        return elapsed_s - self.history.validated_at_s > interval_s and remaining_s > interval_s / 2

    def _get_elapsed_s(self) -> float:
        """Return the wall time of this run and the runs that it resumes."""
        return time.monotonic() - self._time_origin_s

    def _validate_policy(self) -> float:
        """Validate the current policy, and save it if it is the best or the algorithm keeps the latest one.

        Returns:
            The geometric mean over scenarios of the mean delay, so that every scenario has the same weight.
        """
        history = self.history
        policy = self._trainer.get_policy()
        start_s = self._get_elapsed_s()
        if history.validation_seed_count:
            delays_s = self._measure_delays(policy, VALIDATION_SEEDS[: history.validation_seed_count])
        else:
            delays_s = self._run_first_validation(policy, start_s)
            history.validation_seed_count = len(delays_s)
        delay_s = float(np.exp(np.log(np.maximum(delays_s.mean(axis=0), _MIN_DELAY_S)).mean()))
        history.validated_at_s = self._get_elapsed_s()
        history.validation_duration_s = history.validated_at_s - start_s
        if self.setup.algorithm.keeps_latest_policy or history.best_delay_s is None or delay_s < history.best_delay_s:
            history.best_delay_s = delay_s
            provenance: Provenance = {**self.setup.provenance, "validation_delay_s": delay_s}
            replace(policy, settings=provenance).save(self.output_directory / POLICY_FILE)
        return delay_s

    def _run_first_validation(self, policy: Policy, start_s: float) -> FloatArray:
        """Run one episode per worker, then add as many seeds as the budget allows. Return all delays."""
        budget = self.setup.budget
        scenario_count = self._validation_scenario_count
        initial_seed_count = math.ceil(max(self._worker_count, _MIN_VALIDATION_EPISODE_COUNT) / scenario_count)
        initial_delays_s = self._measure_delays(policy, VALIDATION_SEEDS[:initial_seed_count])
        if isinstance(budget, StepBudget):
            round_count = budget.total // (_STEPS_PER_VALIDATION_EPISODE * initial_delays_s.size)
        else:
            target_duration_s = budget.total * _MAX_VALIDATION_TIME_FRACTION / _TARGET_VALIDATION_COUNT
            round_count = int(target_duration_s / (self._get_elapsed_s() - start_s))
        max_seed_count = _MAX_VALIDATION_SEED_COUNT if scenario_count < _MAX_VALIDATION_SEED_COUNT else 1
        seed_count = max(initial_seed_count, min(initial_seed_count * round_count, max_seed_count))
        extra_delays_s = self._measure_delays(policy, VALIDATION_SEEDS[initial_seed_count:seed_count])
        return np.vstack([initial_delays_s, extra_delays_s])

    def _measure_delays(self, policy: Policy, seeds: range) -> FloatArray:
        """Return the mean delay of `policy` in each validation episode. Shape (seeds, scenarios)."""
        scenario_count = self._validation_scenario_count
        episodes = [ValidationEpisode(index, seed) for seed in seeds for index in range(scenario_count)]
        # With one episode per worker in each call, their speed does not decide which worker runs which episode.
        group_size = self._worker_count if isinstance(self.setup.budget, StepBudget) else len(episodes)
        groups = batched(episodes, max(group_size, 1), strict=False)
        delays_s = [delay_s for group in groups for delay_s in self._trainer.validate_policy(policy, group)]
        return np.reshape(delays_s, (-1, scenario_count))

    def _record_iteration(self, stats: IterationStats, validation_delay_s: float | None = None) -> ProgressRow:
        """Append a row to the history, write the checkpoint, and return the row."""
        history = self.history
        decision_count = history.decision_count + stats.decision_count
        if isinstance(self.setup.budget, StepBudget) and stats.decision_count:
            decision_count = min(decision_count, self.setup.budget.total)  # Workers complete their last rollouts.
        row = ProgressRow(
            iteration=len(history.rows),
            wall_s=self._get_elapsed_s(),
            simulated_s=history.simulated_s + stats.simulated_s,
            decisions=decision_count,
            loss_rate=stats.loss_rate,
            validation_delay_s=validation_delay_s,
            best_validation_delay_s=None if validation_delay_s is None else history.best_delay_s,
            hourly_return=None if stats.reward_rate is None else stats.reward_rate * _SECONDS_PER_HOUR,
            **stats.learner_metrics._asdict(),
        )
        history.rows.append(row)
        write_checkpoint(Checkpoint(self._trainer.get_state(), history), self.output_directory)
        return row
