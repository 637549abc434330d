"""Replay one episode of a controller in sumo-gui."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from traffic_rl.api.evaluation_setup import load_policy_layout
from traffic_rl.control.episode_runner import run_episode
from traffic_rl.control.factory import build_controller_specs, resolve_controller_names
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.control.registry import PRETRAINED_LABEL
from traffic_rl.env.episode import Episode
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import LayoutOptions
from traffic_rl.errors import InputError, reject_unknown_keywords
from traffic_rl.output_paths import TemporaryDirectory, manage_directories
from traffic_rl.process_pool import ProcessPool
from traffic_rl.progress import ProgressCallback, discard_progress
from traffic_rl.scenario.plans import Plan
from traffic_rl.seeds import parse_seeds
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.output_readers import SIGNAL_LOG_FILE_NAME, read_signal_log
from traffic_rl.simulation.viewer import build_replay_plan, require_display, run_gui

_MS_PER_S = 1000


@reject_unknown_keywords
@manage_directories
def watch(
    scenario: str | Path,
    controller: object = PRETRAINED_LABEL,
    seed: int = 1,
    *,
    speed: float = 10.0,
    stay: bool = False,
    progress: ProgressCallback = discard_progress,
    on_note: Callable[[str], object] = print,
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
) -> None:
    """Display, in sumo-gui, the episode that `evaluate` runs on `seed`.

    Args:
        scenario: A catalogue name, a .sumocfg file, or a directory that contains one.
        controller: One controller, in any form that `evaluate` takes.
        seed: The SUMO seed.
        speed: The maximum speed, as a multiple of real time.
        stay: Whether to keep the window open after the episode.
        progress: Receives progress reports.
        on_note: Receives each note on the timing and the scenario, before the window opens.
        begin, end, warm_up, demand_scale, signals: The scenario options, as in `evaluate`.
        decision_interval, yellow, all_red, min_green, max_wait, order: The timing options, as in `evaluate`.

    Raises:
        InputError: An argument or an input file is invalid, or there is no display.
    """
    if not speed > 0:
        raise InputError(f"--speed is {speed:g}. Give a factor above 0.")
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
    layout, timing_notes = load_policy_layout(scenario, [controller], options)
    names = resolve_controller_names([controller], layout)
    (seed,) = parse_seeds(seed)
    require_display()
    for note in (*timing_notes, *layout.scenario.notes, *layout.notes):
        on_note(note)
    (spec,) = build_controller_specs(names, layout, None, progress)
    if spec.user_controller:
        programs = _record_programs_in_worker(layout, spec, seed, progress)
    else:
        programs = record_programs(layout, spec, seed, progress) if spec.selects_stages else spec.programs
    run_gui(layout.scenario, seed, programs, _MS_PER_S / speed, stay)


def _record_programs_in_worker(
    layout: SignalLayout, controller: ControllerSpec, seed: int, progress: ProgressCallback
) -> Mapping[str, Sequence[Plan]]:
    """Call `record_programs` in a new process, in which a user's controller has the same state as in `evaluate`."""
    progress("Simulating", 0, 1, "")
    with ProcessPool(layout, 1) as pool:
        (programs,) = pool.map_tasks(lambda layout, seed: record_programs(layout, controller, seed), [seed])
    progress("Simulating", 1, 1, "")
    return programs


def record_programs(
    layout: SignalLayout, controller: ControllerSpec, seed: int, progress: ProgressCallback = discard_progress
) -> Mapping[str, Sequence[Plan]]:
    """Run the episode, and return static programs, by signal id, that replay the signal states of `controller`."""
    with TemporaryDirectory() as temporary_directory:
        record_directory = Path(temporary_directory)
        config = SimulationConfig(seed, controller.programs, record_directory, settings=controller.sumo_settings)
        with closing(Episode(layout, config)) as episode:
            simulation = episode.simulation
            episode.step_callbacks.append(
                lambda: progress("Simulating", simulation.current_step, simulation.last_step, "")
            )
            run_episode(episode, controller, record_directory)
        signal_log = read_signal_log(record_directory / SIGNAL_LOG_FILE_NAME)
    replay_programs = {
        signal_id: [build_replay_plan(signal_id, signal_log.get(signal_id, []), layout.scenario.end_s)]
        for signal_id in layout.ids
    }
    return {**controller.programs, **replay_programs}
