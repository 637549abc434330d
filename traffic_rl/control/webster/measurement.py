"""Measures the demand and the delay of each movement, in one episode under a set of plans."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.control.episode_runner import run_episode
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.control.webster.constraints import PROGRAM_ID
from traffic_rl.env.episode import Episode
from traffic_rl.env.layout import SignalLayout
from traffic_rl.output_paths import TemporaryDirectory
from traffic_rl.scenario.plans import Plan
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.output_readers import iter_vehicle_routes
from traffic_rl.simulation.pending import read_pending_routes
from traffic_rl.simulation.simulator import Simulation
from traffic_rl.simulation.trips import compute_mean

_CRUISE_TIME_FACTOR = 1.1
"""The travel time without signals, relative to the time at the speed limits."""
_ROUTE_OUTPUT_SETTINGS = {
    "vehroute-output.exit-times": "true",
    "vehroute-output.write-unfinished": "true",
    "vehroute-output.last-route": "true",
    "vehroute-output.intended-depart": "true",
    "vehroute-output.internal": "false",
}


class MovementIndex:
    """Indexes the edge-to-edge movements that the layout's signals control, signal by signal."""

    def __init__(self, layout: SignalLayout) -> None:
        network = layout.scenario.network
        lanes = network.lanes
        self.indices: dict[tuple[str, str], int] = {}
        """By source edge and target edge."""
        signal_indices: list[int] = []
        for signal_index, model in enumerate(layout.signals):
            for link in model.signal.connections:
                edges = lanes[link.source].edge, lanes[link.target].edge
                if edges not in self.indices:
                    self.indices[edges] = len(signal_indices)
                    signal_indices.append(signal_index)
        self.signal_indices: IntArray = np.array(signal_indices, int)
        """Shape (movements,)."""
        self._edge_times_s = {lane.edge: lane.length_m / max(lane.speed_m_s, 1.0) for lane in lanes.values()}
        self._turn_times_s = {
            (lanes[link.source].edge, lanes[link.target].edge): self._edge_times_s[lanes[link.via].edge]
            for link in network.connections
            if link.via
        }

    def compute_cruise_times_s(self, route: Sequence[str]) -> list[float]:
        """Return the travel time without signals from the start of `route` to the end of each of its edges."""
        times_s = (
            self._turn_times_s.get((previous_edge, edge), 0.0) + self._edge_times_s[edge]
            for previous_edge, edge in pairwise(["", *route])
        )
        return [time_s * _CRUISE_TIME_FACTOR for time_s in accumulate(times_s)]


@dataclass(frozen=True)
class Platoons:
    """The traffic between pairs of movements that are consecutive on a route. Each array has shape (pairs,)."""

    sources: IntArray
    """The index of the upstream movement."""
    targets: IntArray
    """The index of the downstream movement."""
    volumes: FloatArray
    """Vehicles in a `PlanMeasurement`, and vehicles per second in the delay model."""
    travel_times_s: FloatArray

    def select_pairs(self, mask: BoolArray) -> Platoons:
        return Platoons(self.sources[mask], self.targets[mask], self.volumes[mask], self.travel_times_s[mask])


@dataclass(frozen=True)
class MovementTotals:
    """Each array has shape (movements,)."""

    demand: FloatArray
    """The vehicles whose route includes the movement, even if they did not reach it or enter the network."""
    arrival_counts: FloatArray
    """The vehicles for which it was the next signalled movement at some time."""
    delay_s: FloatArray
    """Their total delay since the previous stop line, or since their scheduled departure."""


@dataclass(frozen=True)
class PlanMeasurement:
    """The result of one episode."""

    mean_delay_s: float
    """Over all vehicles and pedestrians."""
    vehicle_steps: float
    """A measure of the episode's cost that, unlike its run time, is reproducible."""
    period_s: float
    departures_s: FloatArray
    """The scheduled departure times, sorted."""
    pedestrian_count: int
    movements: MovementTotals
    platoons: Platoons


class _Trip(NamedTuple):
    departure_s: float
    """The scheduled departure time."""
    route: Sequence[str]
    exit_times_s: Sequence[float]
    """One for each edge that the vehicle has left."""


def measure_plans(layout: SignalLayout, plans: Mapping[str, Plan], seed: int) -> PlanMeasurement:
    """Simulate one episode with `plans`, by signal id. Other signals keep the scenario's programs."""
    spec = ControllerSpec(PROGRAM_ID, programs={signal_id: [plan] for signal_id, plan in plans.items()})
    vehicle_trips: list[_Trip] = []
    with TemporaryDirectory() as temporary_directory:
        record_directory = Path(temporary_directory)
        route_path = record_directory / "routes.xml"
        settings = {"vehroute-output": str(route_path), **_ROUTE_OUTPUT_SETTINGS}
        config = SimulationConfig(seed, spec.programs, record_directory, settings=settings)
        with closing(Episode(layout, config, controlled=False)) as episode:
            simulation = episode.simulation
            episode.step_callbacks.append(lambda: vehicle_trips.extend(_iter_pending_trips(simulation)))
            trips = run_episode(episode, spec, record_directory)
        vehicle_trips += _iter_recorded_trips(route_path)
    movement_totals, platoons = _aggregate_trips(vehicle_trips, MovementIndex(layout), simulation.time_s)
    return PlanMeasurement(
        mean_delay_s=compute_mean(np.concatenate([trips.delay_s, trips.pedestrian_wait_s])),
        vehicle_steps=float(trips.travel_time_s.sum()) / layout.scenario.step_s,
        period_s=simulation.time_s - layout.scenario.begin_s,
        departures_s=np.sort([trip.departure_s for trip in vehicle_trips]),
        pedestrian_count=len(trips.pedestrian_wait_s),
        movements=movement_totals,
        platoons=platoons,
    )


def _iter_pending_trips(simulation: Simulation) -> Iterator[_Trip]:
    """After the last step, yield the vehicles that are still waiting to enter. SUMO's route output omits them."""
    if simulation.current_step == simulation.last_step:
        for vehicle_id, route in read_pending_routes(simulation).items():
            yield _Trip(simulation.time_s - simulation.sumo.vehicle.getDepartDelay(vehicle_id), route, ())


def _iter_recorded_trips(route_path: Path) -> Iterator[_Trip]:
    for vehicle in iter_vehicle_routes(route_path):
        if vehicle.depart_s is not None:  # A triggered departure has no time.
            yield _Trip(vehicle.depart_s, vehicle.edges, [time_s for time_s in vehicle.exit_times_s if time_s >= 0])


def _aggregate_trips(
    trips: Sequence[_Trip], movement_index: MovementIndex, end_s: float
) -> tuple[MovementTotals, Platoons]:
    demand, arrival_counts, delay_s = np.zeros((3, len(movement_index.signal_indices)))
    pair_counts: Counter[tuple[int, int]] = Counter()
    pair_times_s: dict[tuple[int, int], float] = defaultdict(float)
    for trip in trips:
        cruise_times_s = movement_index.compute_cruise_times_s(trip.route)
        previous_movement = None
        previous_cruise_time_s = 0.0
        previous_exit_s = trip.departure_s
        has_passed_previous = True
        for edge_index, edges in enumerate(pairwise(trip.route)):
            movement = movement_index.indices.get(edges)
            if movement is None:
                continue
            demand[movement] += 1
            cruise_time_s = cruise_times_s[edge_index] - previous_cruise_time_s
            if previous_movement is not None:
                pair_counts[previous_movement, movement] += 1
                pair_times_s[previous_movement, movement] += cruise_time_s
            if has_passed_previous:
                has_passed_previous = edge_index < len(trip.exit_times_s)
                exit_s = trip.exit_times_s[edge_index] if has_passed_previous else end_s
                arrival_counts[movement] += 1
                delay_s[movement] += max(exit_s - previous_exit_s - cruise_time_s, 0.0)
                previous_exit_s = exit_s
            previous_movement = movement
            previous_cruise_time_s = cruise_times_s[edge_index]
    pairs = sorted(pair_counts)
    platoons = Platoons(
        sources=np.array([source for source, _ in pairs], int),
        targets=np.array([target for _, target in pairs], int),
        volumes=np.array([pair_counts[pair] for pair in pairs], float),
        travel_times_s=np.array([pair_times_s[pair] / pair_counts[pair] for pair in pairs], float),
    )
    return MovementTotals(demand, arrival_counts, delay_s), platoons
