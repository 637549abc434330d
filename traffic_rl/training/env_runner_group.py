"""The driver's side of RLlib's remote env runners: fault tolerance, ordered sampling and validation."""

import time
from collections.abc import Callable, Sequence
from operator import attrgetter, methodcaller
from typing import Any, override

from ray.rllib.algorithms.algorithm import Algorithm
from ray.rllib.env.env_runner_group import EnvRunnerGroup

from traffic_rl.dispatch import TaskLost, dispatch_tasks
from traffic_rl.errors import SimulationError
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.training.ray_internals import NoLogDirectoryMixin
from traffic_rl.training.trainer import ValidationEpisode

PROBE_TIMEOUT_S = 0.2
_RECOVERY_TIMEOUT_S = 600.0
"""How long training waits for a worker after all of them are lost."""
_FETCH_TIMEOUT_S = 0.02
_VALIDATION_TAG = "validate"
_ROUND_TAG = "round"


class FaultToleranceMixin(NoLogDirectoryMixin, Algorithm):
    """An algorithm that writes no files, waits for lost workers, and raises a worker's exception without retrying."""

    @override
    def restore_env_runners(self, env_runner_group: EnvRunnerGroup) -> list[int]:
        deadline_s = time.monotonic() + _RECOVERY_TIMEOUT_S
        restored_ids: list[int] = super().restore_env_runners(env_runner_group)
        while has_only_unhealthy_workers(env_runner_group):
            if time.monotonic() > deadline_s:
                raise SimulationError(
                    "Every worker is lost, and none has recovered. Start workers, and continue with --resume."
                )
            time.sleep(PROBE_TIMEOUT_S)
            restored_ids = super().restore_env_runners(env_runner_group)
        if restored_ids:
            failures = env_runner_group.foreach_env_runner(
                attrgetter("failure"), local_env_runner=False, remote_worker_ids=restored_ids
            )
            for failure in failures:
                if failure:
                    raise failure
        return restored_ids


def has_only_unhealthy_workers(env_runner_group: EnvRunnerGroup) -> bool:
    """Return whether `env_runner_group` has remote env runners, and none of them is healthy."""
    return bool(env_runner_group.num_remote_workers() and not env_runner_group.num_healthy_remote_workers())


def fetch_ready_results(env_runner_group: EnvRunnerGroup, tag: str) -> list[tuple[int, Any]]:
    """Return the worker id and result of each finished call with `tag`. Raise a result that is an exception."""
    results: list[tuple[int, Any]] = env_runner_group.fetch_ready_async_reqs(tags=tag, timeout_seconds=_FETCH_TIMEOUT_S)
    for _, result in results:
        if isinstance(result, Exception):
            raise result
    return results


class SamplingRounds[Result]:
    """One call on every remote env runner at a time, with results in worker order, whichever finishes first.

    A round that is started before an update runs during it, on the weights from before it. That lag is always one
    update, so the overlap is deterministic.
    """

    def __init__(self, algorithm: Algorithm) -> None:
        self._algorithm = algorithm
        self._group = algorithm.env_runner_group
        self._busy_worker_ids: set[int] = set()

    def start_round(self, call: Callable[..., Result]) -> None:
        """Start `call` on each healthy remote env runner, if there is any."""
        if worker_ids := self._group.healthy_worker_ids():
            self._group.foreach_env_runner_async(call, _ROUND_TAG, remote_worker_ids=worker_ids)
            self._busy_worker_ids = set(worker_ids)

    def collect_round(self, call: Callable[..., Result]) -> list[Result]:
        """Wait for the started round, or else run one of `call`. Return the results of the workers that survive it."""
        if not self._group.num_remote_workers():
            return [call(self._group.local_env_runner)]
        results: dict[int, Result] = {}
        while self._busy_worker_ids or not results:
            if not self._busy_worker_ids:
                self._algorithm.restore_env_runners(self._group)
                self.start_round(call)
            results.update(fetch_ready_results(self._group, _ROUND_TAG))
            self._busy_worker_ids &= set(self._group.healthy_worker_ids()) - results.keys()
        return [results[worker_id] for worker_id in sorted(results)]


def run_validation(algorithm: Algorithm, policy: Policy, episodes: Sequence[ValidationEpisode]) -> list[float]:
    """Return the mean delay of `policy` in each of `episodes`, run on the env runners of `algorithm`."""
    env_runner_group = algorithm.env_runner_group
    if not env_runner_group.num_remote_workers():
        return [env_runner_group.local_env_runner.validate_policy(policy, episode) for episode in episodes]
    delays_s = dict(dispatch_tasks(_ValidationBackend(algorithm, policy), episodes))
    return [delays_s[index] for index in range(len(episodes))]


class _ValidationBackend:
    """A `WorkerBackend` on remote env runners, which may be lost and restored at any time."""

    def __init__(self, algorithm: Algorithm, policy: Policy) -> None:
        self._algorithm = algorithm
        self._group = algorithm.env_runner_group
        self._policy = policy
        self._idle_worker_ids: list[int] = []
        self._indices_by_worker_id: dict[int, int] = {}
        self._rejected_indices: list[int] = []

    def count_free_workers(self) -> int:
        self._algorithm.restore_env_runners(self._group)
        self._idle_worker_ids = [
            worker_id for worker_id in self._group.healthy_worker_ids() if worker_id not in self._indices_by_worker_id
        ]
        return len(self._idle_worker_ids)

    def submit_task(self, index: int, task: ValidationEpisode) -> None:
        worker_id = self._idle_worker_ids.pop(0)
        call = methodcaller("validate_policy", self._policy, task)
        if self._group.foreach_env_runner_async(call, _VALIDATION_TAG, remote_worker_ids=[worker_id]):
            self._indices_by_worker_id[worker_id] = index
        else:  # RLlib limits the pending calls per worker.
            self._rejected_indices.append(index)

    def wait_for_results(self) -> list[tuple[int, float | TaskLost]]:
        results: list[tuple[int, float | TaskLost]] = [
            (self._indices_by_worker_id.pop(worker_id), delay_s)
            for worker_id, delay_s in fetch_ready_results(self._group, _VALIDATION_TAG)
        ]
        lost_worker_ids = self._indices_by_worker_id.keys() - set(self._group.healthy_worker_ids())
        results += [(self._indices_by_worker_id.pop(worker_id), TaskLost()) for worker_id in lost_worker_ids]
        results += [(index, TaskLost()) for index in self._rejected_indices]
        self._rejected_indices.clear()
        return results
