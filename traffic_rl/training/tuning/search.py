"""Running an experiment on Ray Tune, and recording each result on the driver."""

import secrets
import signal
import warnings
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import override

import optuna
import ray
from ray import tune
from ray.actor import ActorHandle
from ray.tune.experiment import Trial
from ray.tune.schedulers import ASHAScheduler
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from traffic_rl.errors import InputError, SimulationError
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.tables import write_table
from traffic_rl.training.history import read_checkpoint
from traffic_rl.training.overrides import override_environment, override_signal_handler
from traffic_rl.training.tensorboard_log import TENSORBOARD_DIRECTORY, TensorBoardLog
from traffic_rl.training.tuning.records import (
    RUNG_COUNT,
    TRIALS_FILE,
    TrialRecord,
    TrialStatus,
    get_trial_directory,
    rank_trials,
    read_records,
)
from traffic_rl.training.tuning.searcher import RecordingSearcher
from traffic_rl.training.tuning.trial import METRIC, TrialConfig, TrialResult, TrialStore, TuningTrial

type RecordsCallback = Callable[[Mapping[int, TrialRecord]], None]

_TUNE_VARIABLES = {
    "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",
    "TUNE_DISABLE_SIGINT_HANDLER": "1",  # Tune's handler would stay installed after the search.
    "TUNE_FORCE_TRIAL_CLEANUP_S": "2",
    "RAY_AIR_NEW_OUTPUT": "0",
}
_MAX_RETRY_COUNT = 5
"""For a trial or a `TrialStore` whose process or node is lost."""
_ASHA_REDUCTION_FACTOR = 2
_EXPECTED_ERRORS: dict[str, type[Exception]] = {error.__name__: error for error in (InputError, SimulationError)}


def run_search(config: TrialConfig, output_directory: Path, worker_count: int, on_update: RecordsCallback) -> None:
    """Run the trials that have not ended. Ray must be initialized.

    Args:
        config: The experiment and its inputs.
        output_directory: Receives the trials' files. Existing records there are resumed.
        worker_count: The maximum number of concurrent trials.
        on_update: Called with all records whenever one changes.
    """
    experiment = config.experiment
    records = read_records(output_directory)
    search_name = f"traffic-rl-{secrets.token_hex(8)}"
    store = _start_trial_store(search_name, output_directory, config)
    stopper = _ErrorStopper()
    scheduler = ASHAScheduler(max_t=RUNG_COUNT, reduction_factor=_ASHA_REDUCTION_FACTOR) if experiment.asha else None
    with (
        TemporaryDirectory() as storage_directory,
        override_environment(_TUNE_VARIABLES),
        warnings.catch_warnings(action="ignore"),
        override_signal_handler(signal.SIGINT, lambda *_: stopper.request_stop(KeyboardInterrupt())),
    ):
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        results = tune.Tuner(
            tune.with_resources(TuningTrial, {"cpu": 1}),
            param_space={"store_name": search_name},
            tune_config=tune.TuneConfig(
                metric=METRIC,
                mode="min",
                search_alg=RecordingSearcher(experiment, output_directory, records),
                scheduler=scheduler,
                num_samples=experiment.trials,
                max_concurrent_trials=worker_count,
                reuse_actors=True,
            ),
            run_config=tune.RunConfig(
                name=search_name,
                storage_path=storage_directory,
                verbose=0,
                callbacks=[_RecordingCallback(output_directory, records, on_update, stopper)],
                stop=stopper,
                failure_config=tune.FailureConfig(max_failures=_MAX_RETRY_COUNT),
                checkpoint_config=tune.CheckpointConfig(checkpoint_at_end=False),
            ),
        ).fit()
    ray.kill(store)
    if stopper.error:
        raise stopper.error
    if results.errors:
        raise SimulationError(
            f"A trial could not be run. Fix the cause, and continue with --resume: {results.errors[0]}"
        )


def _start_trial_store(name: str, output_directory: Path, config: TrialConfig) -> ActorHandle:
    driver_node = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
    actor_class = ray.remote(TrialStore).options(
        name=name,
        num_cpus=0,
        scheduling_strategy=driver_node,
        max_restarts=_MAX_RETRY_COUNT,
        max_task_retries=_MAX_RETRY_COUNT,
    )
    return actor_class.remote(output_directory.absolute(), config)


class _ErrorStopper(tune.Stopper):
    """Stops the search through Tune, which then releases its actors. An exception raised in its loop would not."""

    error: BaseException | None = None
    """The first reason to stop, for `run_search` to raise."""

    @override
    def __call__(self, trial_id: str, result: TrialResult) -> bool:
        return False

    @override
    def stop_all(self) -> bool:
        return self.error is not None

    def request_stop(self, error: BaseException) -> None:
        self.error = self.error or error


class _RecordingCallback(tune.Callback):
    """Updates the records, trials.csv and the TensorBoard logs with each result."""

    def __init__(
        self,
        output_directory: Path,
        records: Mapping[int, TrialRecord],
        on_update: RecordsCallback,
        stopper: _ErrorStopper,
    ) -> None:
        self._output_directory = output_directory
        self._records = records
        self._on_update = on_update
        self._stopper = stopper

    @override
    def __getstate__(self) -> dict[str, object]:
        """Tune pickles its callbacks for ``Tuner.restore``, which is unused here, and `on_update` may not pickle."""
        return {}

    @override
    def on_trial_result(
        self, iteration: int, trials: list[Trial], trial: Trial, result: TrialResult, **_: object
    ) -> None:
        record = self._records[trial.config["trial_index"]]
        if "failure_message" in result:
            error_class = _EXPECTED_ERRORS.get(result["failure_type"], RuntimeError)
            message = f"Trial {record.index} {record.values} failed: {result['failure_message']}"
            self._stopper.request_stop(error_class(message))
        elif result["training_iteration"] > len(record.delays_s):
            record.delays_s.append(result["delays_s"])
            self._write_tensorboard_logs(record.index)
            self._save_record(record)

    @override
    def on_trial_complete(self, iteration: int, trials: list[Trial], trial: Trial, **_: object) -> None:
        record = self._records[trial.config["trial_index"]]
        if not self._stopper.error:
            record.status = TrialStatus.FINISHED if len(record.delays_s) == RUNG_COUNT else TrialStatus.STOPPED
            self._save_record(record)

    def _save_record(self, record: TrialRecord) -> None:
        record.write_file(self._output_directory)
        write_table(rank_trials(self._records), self._output_directory / TRIALS_FILE)
        self._on_update(self._records)

    def _write_tensorboard_logs(self, trial_index: int) -> None:
        """Rewrite each repeat's log from the history in its checkpoint."""
        for repeat_directory in get_trial_directory(self._output_directory, trial_index).glob("*/"):
            if checkpoint := read_checkpoint(repeat_directory):
                log_name = f"trial-{trial_index}-{repeat_directory.name}"
                with closing(TensorBoardLog(self._output_directory / TENSORBOARD_DIRECTORY / log_name)) as log:
                    log.write_rows(checkpoint.history.rows)
