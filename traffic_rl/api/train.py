"""Train a policy, and save it with its learning curve."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from traffic_rl.control.policy_timing import resolve_policy_timing
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError, reject_unknown_keywords
from traffic_rl.output_paths import create_output_directory, manage_directories, resolve_output_directory
from traffic_rl.policy.paths import POLICY_FILE
from traffic_rl.process_pool import resolve_worker_count
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.provenance import add_notes, write_json
from traffic_rl.simulation.simulator import validate_scenario
from traffic_rl.tables import read_table
from traffic_rl.training.algorithm_spec import build_algorithm_spec, load_initial_policy, resolve_start
from traffic_rl.training.budget import resolve_budget
from traffic_rl.training.cluster import connect_cluster, local_ray, resolve_cluster_worker_count
from traffic_rl.training.components import ModuleSource, ObservationSource, RewardSource, load_user_components
from traffic_rl.training.factory import open_training_loop
from traffic_rl.training.history import PROGRESS_FILE, ProgressRow, has_updates
from traffic_rl.training.resume import find_resumable_directory
from traffic_rl.training.settings import Settings
from traffic_rl.training.setup import TrainingSetup, build_training_setup
from traffic_rl.training.tensorboard_log import TENSORBOARD_DIRECTORY, TensorBoardLog

DEFAULT_MINUTES = 2.5
NO_UPDATE_NOTE = (
    "Nothing was learned: the time ran out before the first update, so the saved policy is the starting one. "
    "Give more --minutes."
)
_PROVENANCE_FILE = "training.json"
_RESUME_KEYS = ("scenarios", "generated", "timing", "algo", "per_signal", "components")
"""The keys of the provenance that may not change when a training is resumed."""


@dataclass(frozen=True)
class Training:
    """The result of `train`."""

    folder: Path
    """The output directory."""
    progress: pd.DataFrame
    """The table of progress.csv, with one row per iteration."""
    notes: tuple[str, ...] = ()
    """For the user, on the timing, the scenarios and the result."""
    keeps_latest_policy: bool = False
    """Whether the saved policy is the latest, as with a user's reward, instead of the one with the lowest delay."""

    @property
    def is_updated(self) -> bool:
        """Whether the weights were updated at least once within the time budget."""
        return has_updates(self.progress)

    @property
    def best_delay_s(self) -> float:
        """The saved policy's delay on the validation seeds."""
        return float(self.progress.best_validation_delay_s.dropna().iloc[-1])


@reject_unknown_keywords
@manage_directories
def train(
    scenarios: str | Path | Sequence[str | Path] = (),
    minutes: float | None = None,
    *,
    steps: int | None = None,
    generated: int | None = None,
    algo: str = "ppo",
    per_signal: bool = False,
    start: str | Path | None = None,
    reward: RewardSource | None = None,
    observation: ObservationSource | None = None,
    module: ModuleSource | None = None,
    rllib: Mapping[str, object] | None = None,
    workers: int | None = None,
    address: str | None = None,
    seed: int = 0,
    resume: bool = False,
    out: str | Path | None = None,
    settings: Settings | None = None,
    progress: ProgressCallback = discard_progress,
    begin: float | str | None = None,
    end: float | str | None = None,
    warm_up: float | str | None = None,
    demand_scale: float | None = None,
    signals: str | Sequence[str] | None = None,
    decision_interval: float | None = None,
    yellow: float | None = None,
    all_red: float | None = None,
    min_green: float | None = None,
    max_wait: float | None = None,
    order: str | None = None,
) -> Training:
    """Train a policy, and save the one with the lowest delay on the validation seeds.

    Args:
        scenarios: One or more catalogue names, .sumocfg files, or directories that contain one.
        minutes: The wall-clock budget, including Ray's start, validation and the runs that this one resumes.
            By default 2.5, unless `steps` is given.
        steps: The budget in ``decisions`` of progress.csv, instead of `minutes`. The same `seed` and `workers` then
            give the same weights.
        generated: The number of random networks to train on, instead of `scenarios`.
        algo: The RLlib algorithm: ``"ppo"``, ``"appo"`` or ``"dqn"``.
        per_signal: Whether to train one policy per signal, instead of one shared policy.
        start: The initial policy: ``"pretrained"``, ``"scratch"`` or a training directory. By default
            ``"pretrained"``, or ``"scratch"`` with a user's reward, observation or module.
        reward: A reward's name, ``FILE.py:NAME``, ``MODULE:NAME``, or any value of the environments' ``reward``.
            The latest policy is then saved, whatever its delay.
        observation: ``FILE.py:NAME``, ``MODULE:NAME``, or any value of the environments' ``observation``.
        module: ``FILE.py:NAME``, ``MODULE:NAME``, or a subclass of RLlib's ``TorchRLModule``.
        rllib: Values for the keys of RLlib's ``AlgorithmConfig``, such as ``{"grad_clip": 10}``.
        workers: The number of Ray workers that simulate. By default, one per CPU.
        address: The ``host:port`` of a Ray cluster's head. By default, a private Ray runs on this machine.
        seed: Seeds the training episodes and the exploration.
        resume: Whether to continue the training in `out`, or else the latest matching one under results/.
        out: The output directory. By default, a new one under results/.
        settings: The hyperparameters. By default, those of `algo` and `start`.
        progress: Called after each iteration.
        begin, end, warm_up, demand_scale, signals: The scenario options, as in `evaluate`.
        decision_interval, yellow, all_red, min_green, max_wait, order: The timing options, as in `evaluate`.

    Returns:
        The output directory and the learning curve.

    Raises:
        InputError: An argument or an input file is invalid.
    """
    started_at_s = time.monotonic()
    options = LayoutOptions(
        begin=begin,
        end=end,
        warm_up=warm_up,
        demand_scale=demand_scale,
        signals=signals,
        decision_interval=decision_interval,
        yellow=yellow,
        all_red=all_red,
        min_green=min_green,
        max_wait=max_wait,
        order=order,
    )
    sources = [scenarios] if isinstance(scenarios, str | Path) else list(scenarios)
    budget = resolve_budget(minutes, steps, DEFAULT_MINUTES)
    resolve_worker_count(workers)
    _validate_arguments(sources, generated, seed, options)

    components = load_user_components(reward, observation, module, rllib)
    start = resolve_start(start, components)
    timing_source = out if resume and out and Path(out, POLICY_FILE).exists() else start
    policy_timing = resolve_policy_timing([] if generated else [timing_source], options.to_dict())
    layouts = [load_layout(source, options.override(policy_timing.options)) for source in sources]
    for layout in layouts:
        layout.require_signals()
    algorithm = build_algorithm_spec(algo, per_signal, load_initial_policy(start), layouts, components)
    setup = build_training_setup(
        algorithm,
        layouts,
        start=start,
        budget=budget,
        seed=seed,
        settings=settings,
        generated_network_count=generated,
    )

    label = layouts[0].scenario.name if layouts else "generated"
    directory = find_resumable_directory(out, _PROVENANCE_FILE, setup.provenance, _RESUME_KEYS) if resume else None
    if not directory:
        resolve_output_directory(out, label)  # Fails before Ray starts if `out` is not empty.
    for index, layout in enumerate(layouts):
        add_notes(setup.provenance, [*layout.notes, *validate_scenario(layout.scenario)], index)
    try:
        with connect_cluster(address):
            worker_count = resolve_cluster_worker_count(workers)
            directory = directory or create_output_directory(out, label)
            _run_training(setup, directory, worker_count, started_at_s, progress)
    except KeyboardInterrupt:
        if not directory:
            raise
        raise KeyboardInterrupt(_format_resume_advice(directory)) from None
    return _read_training(setup, directory, policy_timing.notes)


def _validate_arguments(
    sources: Sequence[str | Path], generated: int | None, seed: int, options: LayoutOptions
) -> None:
    if seed < 0:
        raise InputError(f"--seed is {seed}, which is negative. Give 0 or more.")
    has_one_source = bool(sources) if generated is None else generated >= 1 and not sources
    if not has_one_source:
        raise InputError("Name one or more scenarios, or else give --generated a number of networks.")
    if generated and (option_names := options.to_dict()):
        raise InputError(f"Random networks define their periods and timing. Leave out {', '.join(option_names)}.")


def _run_training(
    setup: TrainingSetup, output_directory: Path, worker_count: int, started_at_s: float, progress: ProgressCallback
) -> None:
    """Write the provenance and the initial policy, start Ray unless it is running, and train."""
    write_json(output_directory / _PROVENANCE_FILE, setup.provenance)
    initial_policy = setup.algorithm.initial_policy
    if initial_policy and not (output_directory / POLICY_FILE).exists():
        replace(initial_policy, settings=setup.provenance).save(output_directory / POLICY_FILE)
    policy_name = "latest" if setup.algorithm.keeps_latest_policy else "best"
    progress("Training", 0, setup.budget.total, "starting Ray")
    with (
        local_ray(worker_count),
        open_training_loop(setup, output_directory, worker_count) as loop,
        closing(TensorBoardLog(output_directory / TENSORBOARD_DIRECTORY)) as tensorboard_log,
    ):
        tensorboard_log.write_rows(loop.history.rows)

        def report_progress(row: ProgressRow) -> None:
            tensorboard_log.write_rows(loop.history.rows)
            detail = f"{row.simulated_s / 3600:.0f} simulated hours"
            if loop.history.best_delay_s:
                detail += f", {policy_name} delay {loop.history.best_delay_s:.1f} s"
            progress("Training", setup.budget.get_spent(loop.history), setup.budget.total, detail)

        loop.run(started_at_s, report_progress)


def _format_resume_advice(output_directory: Path) -> str:
    advice = f"To continue, train with the same options and --resume --out {output_directory}."
    if (output_directory / POLICY_FILE).exists():
        return f"The best policy so far is in {output_directory}. {advice}"
    return advice


def _read_training(setup: TrainingSetup, output_directory: Path, timing_notes: Sequence[str]) -> Training:
    progress_table = read_table(output_directory / PROGRESS_FILE)
    notes = [*timing_notes, *(note for scenario in setup.provenance["scenarios"] for note in scenario["notes"])]
    if not has_updates(progress_table):
        notes.append(NO_UPDATE_NOTE)
    return Training(output_directory, progress_table, tuple(notes), setup.algorithm.keeps_latest_policy)
