"""An executor that runs evaluation episodes on a Ray cluster. Ray is imported only on use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from traffic_rl.dispatch import dispatch_tasks
from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import SimulationError
from traffic_rl.evaluation.comparison import EpisodeExecutor
from traffic_rl.evaluation.episodes import EpisodeResult, EpisodeSpec, evaluate_episode
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.process_pool import resolve_worker_count
from traffic_rl.training.cluster import connect_cluster, resolve_cluster_addresses, resolve_cluster_worker_count
from traffic_rl.training.scenario_bundle import PackedFiles, ScenarioBundle, pack_directory, unpack_directory

_MAX_RETRY_COUNT = 3
"""For an episode whose worker or node is lost."""


class _RemoteResult(NamedTuple):
    result: EpisodeResult | SimulationError
    output_files: PackedFiles


def create_ray_executor(address: str, worker_count: int | None) -> EpisodeExecutor:
    """Return an executor that connects to the cluster at `address` for each call.

    Args:
        address: The Ray head's ``host:port``.
        worker_count: The maximum number of concurrent episodes. By default, the cluster's CPU count.

    Raises:
        InputError: No Ray head responds at `address`, or `worker_count` is out of range.
    """
    resolve_worker_count(worker_count)
    resolve_cluster_addresses(address)

    def execute_episodes(
        layout: SignalLayout, specs: Sequence[EpisodeSpec]
    ) -> Iterator[tuple[int, EpisodeResult | SimulationError]]:
        with connect_cluster(address):
            yield from run_episodes_on_ray(layout, specs, resolve_cluster_worker_count(worker_count))

    return execute_episodes


def run_episodes_on_ray(
    layout: SignalLayout, specs: Sequence[EpisodeSpec], worker_count: int
) -> Iterator[tuple[int, EpisodeResult | SimulationError]]:
    """Run `specs` on the initialized Ray, and yield each index and result in order of completion.

    The files that an episode writes are copied to its spec's `output_directory` on this machine.
    """
    for index, (result, output_files) in dispatch_tasks(_RayTaskBackend(layout, worker_count), specs):
        if output_directory := specs[index].output_directory:
            unpack_directory(output_files, output_directory)
        yield index, result


class _RayTaskBackend:
    """A `WorkerBackend` that runs each episode as a Ray task. Ray itself retries a task whose worker is lost."""

    def __init__(self, layout: SignalLayout, worker_count: int) -> None:
        import ray

        self._remote_function = ray.remote(max_retries=_MAX_RETRY_COUNT)(_evaluate_bundled_episode)
        self._single_use_function = ray.remote(max_retries=_MAX_RETRY_COUNT, max_calls=1)(_evaluate_user_episode)
        self._bundle_ref = ray.put(ScenarioBundle(layout))
        self._worker_count = worker_count
        self._indices_by_ref: dict[ray.ObjectRef, int] = {}

    def count_free_workers(self) -> int:
        return self._worker_count - len(self._indices_by_ref)

    def submit_task(self, index: int, task: EpisodeSpec) -> None:
        function = self._single_use_function if task.controller.user_controller else self._remote_function
        self._indices_by_ref[function.remote(self._bundle_ref, task)] = index

    def wait_for_results(self) -> list[tuple[int, _RemoteResult]]:
        import ray
        from ray.exceptions import NodeDiedError, OutOfMemoryError, RayTaskError, WorkerCrashedError

        (ready_ref,), _ = ray.wait(list(self._indices_by_ref))
        index = self._indices_by_ref.pop(ready_ref)
        try:
            return [(index, ray.get(ready_ref))]
        except WorkerCrashedError, NodeDiedError, OutOfMemoryError:
            failure = SimulationError(f"Its worker crashed or was lost {_MAX_RETRY_COUNT + 1} times.")
            return [(index, _RemoteResult(failure, {}))]
        except RayTaskError as error:
            raise error.cause from error


def _evaluate_user_episode(bundle: ScenarioBundle, spec: EpisodeSpec) -> _RemoteResult:
    """Run `spec` on a worker that then exits, so that the global variables of a user's modules affect no other episode.

    Ray stores ``max_calls`` per function, so this must not be the same function as for the other episodes.
    """
    return _evaluate_bundled_episode(bundle, spec)


def _evaluate_bundled_episode(bundle: ScenarioBundle, spec: EpisodeSpec) -> _RemoteResult:
    """Run `spec` on a worker, with a temporary directory as its output directory."""
    with TemporaryDirectory() as temporary_directory:
        if spec.output_directory:
            spec = replace(spec, output_directory=Path(temporary_directory))
        try:
            result = evaluate_episode(bundle.layout, spec)
        except SimulationError as error:
            return _RemoteResult(error, {})
        return _RemoteResult(result, pack_directory(Path(temporary_directory)))
