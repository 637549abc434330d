"""Runs a controller for a whole episode."""

from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path

from traffic_rl.control.program_changes import ProgramChanger
from traffic_rl.control.protocol import Controller, ControllerSpec
from traffic_rl.env.episode import Episode
from traffic_rl.env.layout import SignalLayout
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.output_readers import TRIPINFO_FILE_NAME
from traffic_rl.simulation.trips import TripCollector, Trips


def run_episode(episode: Episode, spec: ControllerSpec, output_directory: Path) -> Trips:
    """Run `episode` to the end of its period. A gridlock does not stop it, which would hide the resulting delay.

    Args:
        episode: A new episode with ``spec.programs`` and ``spec.sumo_settings``, controlled if ``spec.selects_stages``.
        spec: The controller.
        output_directory: The episode's ``record_directory``.

    Returns:
        The trips of all vehicles and pedestrians.
    """
    trip_collector = TripCollector(episode.simulation)
    if trip_collector.needs_step_callback:
        episode.step_callbacks.append(trip_collector.on_step)
    if spec.clears_before_program_change:
        episode.step_callbacks.append(ProgramChanger(episode, spec.programs).on_step)
    with _open_controller(episode, spec) as controller:
        while not episode.finished:
            episode.step(None if controller is None else controller.select_stages(episode.observe()))
    return trip_collector.collect_trips(output_directory / TRIPINFO_FILE_NAME)


def _open_controller(episode: Episode, spec: ControllerSpec) -> AbstractContextManager[Controller | None]:
    if spec.user_controller:
        return spec.user_controller(episode)
    return nullcontext(spec.create_controller(episode.layout, episode.seed) if spec.create_controller else None)


def evaluate_mean_delay(layout: SignalLayout, task: tuple[ControllerSpec, int]) -> float:
    """Run one episode, and return the objective of model selection.

    Args:
        layout: The scenario and its signals.
        task: The controller and the seed.

    Returns:
        The mean, in seconds, of the vehicles' delays and the pedestrians' waiting times, all with equal weight.
    """
    spec, seed = task
    with TemporaryDirectory() as temporary_directory:
        record_directory = Path(temporary_directory)
        config = SimulationConfig(seed, spec.programs, record_directory, settings=spec.sumo_settings)
        with closing(Episode(layout, config, spec.selects_stages)) as episode:
            trips = run_episode(episode, spec, record_directory)
    trip_count = len(trips.delay_s) + len(trips.pedestrian_wait_s)
    return float(trips.delay_s.sum() + trips.pedestrian_wait_s.sum()) / max(trip_count, 1)
