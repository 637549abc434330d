"""Evaluate many episodes in parallel, and collect their results as tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import pandas as pd

from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError, SimulationError
from traffic_rl.evaluation.episodes import EpisodeResult, EpisodeSpec, evaluate_episode
from traffic_rl.kernels import load_kernels
from traffic_rl.process_pool import ProcessPool
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.simulation.simulator import load_libsumo
from traffic_rl.simulation.sumo_warnings import WarningGroup
from traffic_rl.user_code import import_libraries

type IndexedResult = tuple[int, EpisodeResult | SimulationError]
type EpisodeExecutor = Callable[[SignalLayout, Sequence[EpisodeSpec]], Iterable[IndexedResult]]
"""Runs episodes, and yields the index and the result of each in order of completion."""


def preload_libraries(module_names: Iterable[str] = ()) -> None:
    """Load what an episode needs if its controller selects stages: libsumo, the Numba kernels and `module_names`."""
    load_libsumo()
    load_kernels()
    import_libraries(module_names)


def create_local_executor(worker_count: int | None) -> EpisodeExecutor:
    """Return an executor that runs up to `worker_count` episodes at a time, each in a new local process."""

    def execute_episodes(layout: SignalLayout, specs: Sequence[EpisodeSpec]) -> Iterator[IndexedResult]:
        needs_kernels = any(spec.controller.selects_stages for spec in specs)
        module_names = sorted({name for spec in specs for name in spec.controller.libraries})
        preload = partial(preload_libraries, module_names) if needs_kernels else load_libsumo
        with ProcessPool(layout, worker_count, preload) as pool:
            yield from pool.run_tasks(evaluate_episode, specs)

    return execute_episodes


def evaluate_episodes(
    layout: SignalLayout,
    specs: Sequence[EpisodeSpec],
    executor: EpisodeExecutor,
    progress: ProgressCallback = discard_progress,
    task: str = "Evaluating",
    conditions: Sequence[str] = (),
) -> dict[str, pd.DataFrame]:
    """Run every episode of `specs`, and concatenate the results in that order.

    Args:
        layout: The scenario and its signals.
        specs: The episodes.
        executor: Runs the episodes, locally or on a cluster.
        progress: Called at the start and after each episode.
        task: The task name that `progress` receives.
        conditions: The value of the column ``condition`` for each episode. If empty, there is no such column.

    Returns:
        Tables by name. ``episodes`` has one row per episode; a crashed one is flagged and has no metrics. ``warnings``
        has one `WarningGroup` per episode and kind of SUMO warning. The others are those of `EpisodeResult.tables`.

    Raises:
        InputError: Every episode crashed.
    """
    results: dict[int, EpisodeResult | SimulationError] = {}
    description = f"{len(specs):,} episodes"
    progress(task, 0, len(specs), description)
    # A user's controllers run first, so that an error in one does not wait for the other episodes.
    indices = sorted(range(len(specs)), key=lambda index: not specs[index].controller.is_user_defined)
    for position, result in executor(layout, [specs[index] for index in indices]):
        results[indices[position]] = result
        progress(task, len(results), len(specs), description)
    if all(isinstance(result, SimulationError) for result in results.values()):
        raise InputError(f"No episode ran to its end. {results[0]}")

    rows = []
    warnings: list[WarningGroup] = []
    frames_by_name: dict[str, list[pd.DataFrame]] = defaultdict(list)
    for index, spec in enumerate(specs):
        key = _build_episode_key(layout, spec, conditions[index] if conditions else None)
        result = results[index]
        rows.append({**key, **_build_episode_row(spec, result)})
        if isinstance(result, EpisodeResult):
            warnings += result.warnings
            for name, table in result.tables.items():
                frame = pd.DataFrame(table)
                frames_by_name[name].append(frame.assign(**key)[[*key, *frame.columns]])
    return {
        "episodes": pd.DataFrame(rows),
        "warnings": pd.DataFrame(warnings, columns=list(WarningGroup._fields)),
        **{name: pd.concat(frames, ignore_index=True) for name, frames in frames_by_name.items()},
    }


def _build_episode_key(layout: SignalLayout, spec: EpisodeSpec, condition: str | None) -> dict[str, str | int]:
    """Return the leading columns of every table, which identify the episode."""
    key: dict[str, str | int] = {"scenario": layout.scenario.name}
    if condition is not None:
        key["condition"] = condition
    return key | {"controller": spec.controller.label, "seed": spec.seed}


def _build_episode_row(spec: EpisodeSpec, result: EpisodeResult | SimulationError) -> dict[str, object]:
    flags = {"learned": spec.controller.is_learned, "user_defined": spec.controller.is_user_defined}
    if isinstance(result, SimulationError):
        return {**flags, "crashed": True, "error": str(result)}
    row: dict[str, object] = dict(result.metrics)
    if result.applied is not None:
        row["applied"] = result.applied
    return row | {**flags, "crashed": False, "error": ""}
