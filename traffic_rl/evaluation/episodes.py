"""Run and measure one episode of one controller."""

import copy
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from traffic_rl.control.episode_runner import run_episode
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.episode import Episode
from traffic_rl.env.layout import SignalLayout
from traffic_rl.evaluation.fairness import compute_delay_percentiles, compute_road_user_delays
from traffic_rl.evaluation.measurements import DetailMeasurements, EpisodeMeasurements
from traffic_rl.evaluation.metrics import compute_metrics
from traffic_rl.evaluation.movement_metrics import compute_movement_metrics, find_stop_line_crossings
from traffic_rl.evaluation.plot_data import count_edge_transitions, find_untraced_edges, select_signal_states
from traffic_rl.evaluation.safety import SafetyAuditor
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.edge_index import EdgeIndex
from traffic_rl.sensors.faults import InductionLoopFaults, SensorFaults
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.edge_traversals import build_route_output_settings, compute_edge_traversals
from traffic_rl.simulation.emissions import EMISSION_SETTINGS, compute_emissions
from traffic_rl.simulation.model_outputs import write_model_route_output, write_shared_outputs
from traffic_rl.simulation.output_readers import (
    SIGNAL_LOG_FILE_NAME,
    TRIPINFO_FILE_NAME,
    SignalLog,
    iter_vehicle_routes,
    read_signal_log,
)
from traffic_rl.simulation.perturbations import Breakdown, BreakdownPerturbation, DriverFactors, DriverPerturbation
from traffic_rl.simulation.recorder import QueueRecorder, TraceRecorder, get_trace_window
from traffic_rl.simulation.simulator import LOG_OPTION, read_model_warnings
from traffic_rl.simulation.sumo_warnings import WarningGroup
from traffic_rl.simulation.trips import Trips

type TableData = Mapping[str, np.ndarray | Sequence[object]] | Sequence[Mapping[str, object]]
"""Columns by name, or rows: an argument of `pandas.DataFrame`."""


@dataclass(frozen=True)
class EpisodeSpec:
    """One episode to evaluate: the controller, the seed, the conditions and what to record."""

    controller: ControllerSpec
    seed: int
    faults: SensorFaults = field(default_factory=SensorFaults)
    output_directory: Path | None = None
    """Receives the outputs that the scenario specifies."""
    keep_sumo_output: bool = False
    """Whether SUMO's tripinfo and signal log are also written to `output_directory`."""
    detailed: bool = False
    """Whether to also measure movements, groups of road users and the queue over time."""
    record_trace: bool = False
    """With `detailed`, whether to record what is too costly for every seed: emissions, and trajectories."""
    demand_factor: float = 1.0
    drivers: DriverFactors | None = None
    breakdown: Breakdown | None = None


@dataclass(frozen=True)
class EpisodeResult:
    """The outcome of an episode that ran to its end."""

    metrics: dict[str, float]
    """By column of episodes.csv."""
    tables: dict[str, TableData] = field(default_factory=dict)
    warnings: list[WarningGroup] = field(default_factory=list)
    applied: bool | None = None
    """Whether the induction loop faults or the breakdown took effect. None if the episode had neither."""


@lru_cache(maxsize=1)
def get_edge_index(layout: SignalLayout) -> EdgeIndex:
    """Return the edge index of the network of `layout`, cached between episodes."""
    return EdgeIndex(layout.scenario.network)


def evaluate_episode(layout: SignalLayout, spec: EpisodeSpec) -> EpisodeResult:
    """Run the episode `spec` in this process, audit it, and compute its metrics."""
    layout = _scale_demand(layout, spec.demand_factor)
    scenario = layout.scenario
    controller = spec.controller
    with TemporaryDirectory() as temporary_directory:
        record_directory = _prepare_output_directory(scenario, spec) or Path(temporary_directory)
        route_path = Path(temporary_directory, "routes.xml")
        log_path = Path(temporary_directory, "warnings.log")
        settings = _build_sumo_settings(spec, route_path, log_path)
        config = SimulationConfig(
            spec.seed, controller.programs, record_directory, spec.output_directory, settings=settings
        )
        with closing(Episode(layout, config, controller.selects_stages, spec.faults)) as episode:
            auditor = SafetyAuditor(episode, controller)
            is_applied = _install_perturbations(episode, spec)
            detail_recorder = _DetailRecorder(episode, spec.record_trace) if spec.detailed else None
            trips = run_episode(episode, controller, record_directory)

        signal_log = read_signal_log(record_directory / SIGNAL_LOG_FILE_NAME)
        safety = auditor.audit(signal_log)
        measurements = EpisodeMeasurements(trips, safety)
        tables: dict[str, TableData] = {"violations": [violation._asdict() for violation in safety.violations]}
        warnings = read_model_warnings(log_path, controller.is_retimed and bool(controller.programs))
        if spec.output_directory:
            write_shared_outputs(scenario, record_directory / TRIPINFO_FILE_NAME, log_path, spec.output_directory)
        if detail_recorder:
            details, detail_tables = detail_recorder.collect_details(trips, route_path, signal_log)
            measurements = replace(measurements, details=details)
            tables |= detail_tables
            write_model_route_output(route_path, scenario, spec.output_directory)
    return EpisodeResult(compute_metrics(measurements, spec.detailed), tables, warnings, is_applied())


def _scale_demand(layout: SignalLayout, demand_factor: float) -> SignalLayout:
    if demand_factor == 1:
        return layout
    scaled_layout = copy.copy(layout)
    scaled_layout.scenario = replace(layout.scenario, demand_scale=layout.scenario.demand_scale * demand_factor)
    return scaled_layout


def _prepare_output_directory(scenario: Scenario, spec: EpisodeSpec) -> Path | None:
    """Create `spec.output_directory` if any file goes there. Return it if the tripinfo and the signal log do."""
    keeps_records = spec.keep_sumo_output or scenario.has_tripinfo_output
    if spec.output_directory and (keeps_records or scenario.has_outputs):
        spec.output_directory.mkdir(parents=True, exist_ok=True)
    return spec.output_directory if keeps_records else None


def _build_sumo_settings(spec: EpisodeSpec, route_path: Path, log_path: Path) -> dict[str, str]:
    settings = dict(spec.controller.sumo_settings)
    if spec.detailed:
        settings |= build_route_output_settings(route_path)
    if spec.record_trace:
        settings |= EMISSION_SETTINGS
    settings[LOG_OPTION] = str(log_path)
    return settings


def _install_perturbations(episode: Episode, spec: EpisodeSpec) -> Callable[[], bool | None]:
    """Add the perturbations of `spec` to `episode`, and return a function that gives `EpisodeResult.applied`."""
    simulation = episode.simulation
    if spec.drivers:
        episode.step_callbacks.append(DriverPerturbation(simulation, spec.drivers).on_step)
    if spec.faults != SensorFaults() and not episode.controlled:
        loop_faults = InductionLoopFaults(simulation, episode.layout.zones, spec.faults)
        episode.step_callbacks.append(loop_faults.on_step)
        return lambda: loop_faults.has_faulty_loops
    if spec.breakdown:
        breakdown = BreakdownPerturbation(simulation, spec.breakdown)
        episode.step_callbacks.append(breakdown.on_step)
        return lambda: breakdown.is_applied
    return lambda: None


class _DetailRecorder:
    """Records what a detailed episode needs beyond SUMO's output files. Create it before the first step."""

    def __init__(self, episode: Episode, record_trace: bool) -> None:
        self._simulation = episode.simulation
        self._edge_index = get_edge_index(episode.layout)
        self._untraced_edges = find_untraced_edges(self._edge_index) if record_trace else frozenset()
        self._trace_recorder = TraceRecorder(episode.simulation, self._untraced_edges) if record_trace else None
        self._queue_recorder = QueueRecorder(episode.simulation)
        episode.step_callbacks.append(self._queue_recorder.on_step)
        if self._trace_recorder:
            episode.step_callbacks.append(self._trace_recorder.on_step)

    def collect_details(
        self, trips: Trips, route_path: Path, signal_log: SignalLog
    ) -> tuple[DetailMeasurements, dict[str, TableData]]:
        """Return the measurements and the tables by name. Call this after SUMO has closed its output files."""
        scenario = self._simulation.scenario
        edge_index = self._edge_index
        end_s = self._simulation.time_s
        begin_s = min(scenario.begin_s + scenario.warm_up_s, end_s - scenario.step_s)
        pending_routes = self._queue_recorder.pending_routes
        traversals = compute_edge_traversals(
            iter_vehicle_routes(route_path), trips.tripinfo, edge_index, scenario, end_s, pending_routes
        )
        crossings = find_stop_line_crossings(traversals, edge_index, end_s)
        movements = compute_movement_metrics(crossings, edge_index, signal_log, begin_s, end_s, scenario.step_s)
        mean_queue_veh, queues = self._queue_recorder.summarize_queues()
        details = DetailMeasurements(mean_queue_veh, untraced_count=traversals.untraced_count)
        tables: dict[str, TableData] = {
            "movement_episodes": movements,
            "queues": queues,
            "distributions": compute_delay_percentiles(trips),
            "road_users": compute_road_user_delays(trips, self._queue_recorder.vehicle_classes),
        }
        if self._trace_recorder:
            # Only a traced episode equips every vehicle. In another, the scenario's own devices give a partial sum.
            emissions = compute_emissions(trips.tripinfo, scenario, end_s)
            details = replace(details, fuel_kg=emissions.fuel_kg, co2_kg=emissions.co2_kg)
            tables["turns"] = count_edge_transitions(traversals, edge_index, self._untraced_edges)
            tables["trace"] = self._trace_recorder.table
            tables["states"] = select_signal_states(signal_log, *get_trace_window(scenario))
        return details, tables
