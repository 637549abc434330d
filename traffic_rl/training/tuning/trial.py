"""One trial on one CPU: a training for each repeat, advanced one rung at a time.

Ray evaluates the annotations of an actor's methods, so every name in them must be imported at run time.
"""

import math
import time
import traceback
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NotRequired, TypedDict, override

import numpy as np
import ray
from ray import tune

from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError, SimulationError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.training.algorithm_spec import build_algorithm_spec, resolve_start
from traffic_rl.training.factory import open_training_loop
from traffic_rl.training.history import CHECKPOINT_FILE, ProgressRow
from traffic_rl.training.loop import TrainingLoop
from traffic_rl.training.scenario_bundle import PackedFiles, ScenarioBundle, pack_directory, unpack_directory
from traffic_rl.training.setup import build_training_setup
from traffic_rl.training.tuning.component_table import ComponentTable
from traffic_rl.training.tuning.experiment import Experiment
from traffic_rl.training.tuning.records import (
    RECORD_FILE,
    RUNG_COUNT,
    TrialRecord,
    TrialStatus,
    get_repeat_directory,
    get_trial_directory,
)
from traffic_rl.training.tuning.space import build_settings, build_timing

METRIC: Final = "validation_delay_s"


@dataclass(frozen=True)
class TrialConfig:
    """The inputs that all trials of a search share."""

    experiment: Experiment
    bundles: list[ScenarioBundle]
    initial_policy: Policy | None
    component_table: ComponentTable


class TrialParameters(TypedDict):
    """A trial's ``config`` in Tune. The searched values are in its `TrialRecord`."""

    store_name: str
    """The name of the `TrialStore` actor."""
    trial_index: int


class TrialResult(TypedDict):
    """What a trial reports to Tune after each rung."""

    validation_delay_s: float
    """`METRIC`: the mean of `delays_s`, or infinity after a failure."""
    done: bool
    delays_s: NotRequired[list[float]]
    """By repeat: the lowest validation delay so far. Absent after a failure."""
    failure_message: NotRequired[str]
    failure_type: NotRequired[str]
    """The name of the exception's class."""
    training_iteration: NotRequired[int]
    """The rung, counted from 1. Tune adds it."""


class TrialStore:
    """An actor on the driver's machine, through which trials access the output directory without a shared disk."""

    def __init__(self, output_directory: Path, config: TrialConfig) -> None:
        self._output_directory = output_directory
        self._config = config

    def fetch_trial(self, trial_index: int) -> tuple[TrialConfig, PackedFiles]:
        """Return the search's config, and the files in the trial's directory."""
        return self._config, pack_directory(get_trial_directory(self._output_directory, trial_index))

    def store_repeat(self, trial_index: int, repeat_index: int, files: PackedFiles) -> None:
        """Write `files` to the directory of one repeat."""
        trial_directory = get_trial_directory(self._output_directory, trial_index)
        unpack_directory(files, get_repeat_directory(trial_directory, repeat_index))


class _RungReached(Exception):
    """Suspends a `TrainingLoop` from its callback."""


class TuningTrial(tune.Trainable):
    """Each `step` trains every repeat up to the next rung.

    Rungs that are already recorded are reported again without training, which restores the state of ASHA and Optuna
    after --resume. A trial whose node was lost continues from its last iteration.
    """

    @override
    def setup(self, config: TrialParameters) -> None:
        self._store = ray.get_actor(config["store_name"])
        self._exit_stack = ExitStack()
        self._trial_directory = Path(self._exit_stack.enter_context(TemporaryDirectory()))
        self._trial_config: TrialConfig
        self._trial_config, files = ray.get(self._store.fetch_trial.remote(config["trial_index"]))
        unpack_directory(files, self._trial_directory)
        self._record = TrialRecord.parse_json(files[RECORD_FILE])
        self._loops: dict[int, TrainingLoop] = {}

    @override
    def reset_config(self, new_config: TrialParameters) -> bool:
        """Reuse this process for the next trial, which then need not import PyTorch and RLlib."""
        self.cleanup()
        self.setup(new_config)
        return True

    @override
    def cleanup(self) -> None:
        self._exit_stack.close()

    @override
    def step(self) -> TrialResult:
        rung = self.iteration + 1
        try:
            delays_s = self._run_rung(rung)
        except Exception as error:  # Tune would retry a trial that raises, as it does when its node is lost.
            is_expected = isinstance(error, InputError | SimulationError)
            return TrialResult(
                validation_delay_s=math.inf,
                done=True,
                failure_message=str(error) if is_expected else traceback.format_exc(),
                failure_type=type(error).__name__,
            )
        last_rung = RUNG_COUNT if self._record.status is TrialStatus.RUNNING else len(self._record.delays_s)
        return TrialResult(validation_delay_s=float(np.mean(delays_s)), delays_s=delays_s, done=rung >= last_rung)

    def _run_rung(self, rung: int) -> list[float]:
        """Return each repeat's lowest validation delay up to `rung`, from the record if it is there."""
        if rung <= len(self._record.delays_s):
            return self._record.delays_s[rung - 1]
        return [self._train_repeat(index, rung) for index in range(self._trial_config.experiment.repeats)]

    def _train_repeat(self, repeat_index: int, rung: int) -> float:
        """Train up to the first validation after `rung`'s fraction of the budget, and return the lowest delay."""
        if repeat_index not in self._loops:
            self._loops[repeat_index] = self._open_loop(repeat_index)
        loop = self._loops[repeat_index]
        history = loop.history
        rung_end_fraction = rung / RUNG_COUNT if rung < RUNG_COUNT else math.inf

        def has_reached_rung() -> bool:
            return loop.setup.budget.get_validated_fraction(history) >= rung_end_fraction

        def store_iteration(_: ProgressRow) -> None:
            files = pack_directory(loop.output_directory)
            # The checkpoint is written last, so that it never refers to a best policy that was not stored.
            files[CHECKPOINT_FILE] = files.pop(CHECKPOINT_FILE)
            ray.get(self._store.store_repeat.remote(self._record.index, repeat_index, files))
            if has_reached_rung():
                raise _RungReached

        if not has_reached_rung():
            with suppress(_RungReached):
                loop.run(time.monotonic(), store_iteration)
        assert history.best_delay_s is not None
        return history.best_delay_s

    def _open_loop(self, repeat_index: int) -> TrainingLoop:
        experiment = self._trial_config.experiment
        values = experiment.fixed | self._record.values
        layouts = [SignalLayout(bundle.layout.scenario, build_timing(values)) for bundle in self._trial_config.bundles]
        components = self._trial_config.component_table.get_components(values)
        algorithm = build_algorithm_spec(
            experiment.algo, experiment.per_signal, self._trial_config.initial_policy, layouts, components
        )
        setup = build_training_setup(
            algorithm,
            layouts,
            start=resolve_start(experiment.start, components),
            budget=experiment.budget,
            seed=experiment.seed + repeat_index,
            settings=build_settings(values, algorithm.get_default_settings()),
            validation_seed_count=experiment.validation_seeds,  # Every trial is validated on the same episodes.
        )
        repeat_directory = get_repeat_directory(self._trial_directory, repeat_index)
        repeat_directory.mkdir(exist_ok=True)
        return self._exit_stack.enter_context(open_training_loop(setup, repeat_directory, worker_count=0))
