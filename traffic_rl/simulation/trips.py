"""The delay and the final status of every vehicle that was due, from SUMO's tripinfo."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.errors import SimulationError
from traffic_rl.scenario.config import Scenario
from traffic_rl.simulation.output_readers import Tripinfo, VehicleTrip, read_tripinfo
from traffic_rl.simulation.simulator import TIME_TOLERANCE_S, Simulation


class TripStatus(IntEnum):
    """The status of a vehicle at the end of an episode."""

    ARRIVED = 0
    RUNNING = 1
    WAITING = 2
    """In the insertion queue."""
    DISCARDED = 3
    """Removed by SUMO, before or after insertion."""


@dataclass(frozen=True)
class Trips:
    """The vehicle fields have one entry per vehicle that was due after the warm-up."""

    status: IntArray
    """Values of `TripStatus`."""
    delay_s: FloatArray
    """Time loss plus insertion delay."""
    travel_time_s: FloatArray
    """The time in the network, until the arrival or the end of the episode."""
    entry_wait_s: FloatArray
    """The insertion delay. For a vehicle that was never inserted, it lasts until the end of the episode."""
    was_inserted: BoolArray
    waiting_time_s: FloatArray
    """The time at a standstill in the network."""
    distance_m: FloatArray
    stop_counts: FloatArray
    vehicle_types: list[str]
    pedestrian_wait_s: FloatArray
    """One entry per person who departed after the warm-up and walked."""
    period_s: float
    """The duration of the episode without the warm-up."""
    arrival_count: int
    """All arrivals after the warm-up, including those of vehicles that were due during it."""
    teleport_count: int
    tripinfo: Tripinfo
    """The unfiltered records, so that the file is parsed only once."""


class _VehicleResult(NamedTuple):
    due_s: float
    status: TripStatus
    delay_s: float
    entry_wait_s: float
    was_inserted: bool = False
    travel_time_s: float = 0.0
    waiting_time_s: float = 0.0
    distance_m: float = 0.0
    stop_count: int = 0
    vehicle_type: str = ""
    arrival_s: float = -1.0


class _VehicleCounters(NamedTuple):
    inserted: int
    running: int
    waiting: int


def compute_mean(values: np.ndarray) -> float:
    """Return the mean of `values`, or NaN if there are none."""
    return float(values.mean()) if len(values) else np.nan


def get_measurement_begin_s(scenario: Scenario) -> float:
    """Return the end of the warm-up, or negative infinity without one: a loaded state has vehicles due earlier."""
    return scenario.begin_s + scenario.warm_up_s if scenario.warm_up_s else -np.inf


class TripCollector:
    """Accounts for every vehicle of an episode. If `needs_step_callback`, call `on_step` after each step."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        settings = simulation.scenario.settings
        self.needs_step_callback = float(settings.get("max-depart-delay", "-1").replace(":", "")) >= 0
        """Whether SUMO may discard a vehicle that it cannot insert. The tripinfo omits such vehicles."""
        counters = self._read_counters()
        self._initial_ended_count = counters.inserted - counters.running
        """A loaded state restores SUMO's counters, which include vehicles that are not in this episode's tripinfo."""
        self._uninserted_due_s: dict[str, float] = {}
        self._is_demand_scaled = simulation.scenario.demand_scale * float(settings.get("scale", "1")) != 1
        if self.needs_step_callback:
            self.on_step()

    def on_step(self) -> None:
        simulation = self._simulation
        sumo = simulation.sumo
        if new_ids := sumo.simulation.getLoadedIDList():
            existing_ids = set(sumo.vehicle.getLoadedIDList())
            for vehicle_id in new_ids:
                if vehicle_id in existing_ids:
                    self._uninserted_due_s[vehicle_id] = simulation.time_s - sumo.vehicle.getDepartDelay(vehicle_id)
                elif not self._is_demand_scaled:
                    # Discarded in the step that loaded it. Demand scaling discards vehicles in the same way.
                    self._uninserted_due_s[vehicle_id] = simulation.time_s - simulation.scenario.step_s
        for vehicle_id in sumo.simulation.getDepartedIDList():
            self._uninserted_due_s.pop(vehicle_id, None)

    def collect_trips(self, tripinfo_path: Path) -> Trips:
        """Close the simulation, read its tripinfo from `tripinfo_path`, and check that against SUMO's counters."""
        simulation = self._simulation
        scenario = simulation.scenario
        end_s = simulation.time_s
        counters = self._read_counters()
        teleport_count = simulation.get_statistic("teleports.total")
        discarded_results = self._list_discarded_vehicles()
        pending_ids = set(simulation.sumo.simulation.getPendingVehicles())
        simulation.close()

        tripinfo = read_tripinfo(tripinfo_path)
        results = [
            _summarize_trip(trip, end_s)
            for trip in tripinfo.vehicles
            if not _is_untriggered(trip, pending_ids, scenario.step_s)
        ]
        _check_counters(results, counters._replace(inserted=counters.inserted - self._initial_ended_count))

        begin_s = get_measurement_begin_s(scenario)
        earliest_s = begin_s - TIME_TOLERANCE_S
        measured = [result for result in results + discarded_results if result.due_s >= earliest_s]
        persons = [person for person in tripinfo.persons if person.depart_s >= max(begin_s, 0)]
        arrival_times_s = [result.arrival_s for result in results if result.status == TripStatus.ARRIVED]
        return Trips(
            status=np.array([result.status for result in measured], int),
            delay_s=np.array([result.delay_s for result in measured], float),
            travel_time_s=np.array([result.travel_time_s for result in measured], float),
            entry_wait_s=np.array([result.entry_wait_s for result in measured], float),
            was_inserted=np.array([result.was_inserted for result in measured], bool),
            waiting_time_s=np.array([result.waiting_time_s for result in measured], float),
            distance_m=np.array([result.distance_m for result in measured], float),
            stop_counts=np.array([result.stop_count for result in measured], float),
            vehicle_types=[result.vehicle_type for result in measured],
            pedestrian_wait_s=np.array([person.waiting_time_s for person in persons], float),
            period_s=max(end_s - scenario.begin_s - scenario.warm_up_s, scenario.step_s),
            arrival_count=sum(arrival_s >= earliest_s for arrival_s in arrival_times_s),
            teleport_count=teleport_count,
            tripinfo=tripinfo,
        )

    def _read_counters(self) -> _VehicleCounters:
        return _VehicleCounters(
            *(self._simulation.get_statistic(f"vehicles.{name}") for name in _VehicleCounters._fields)
        )

    def _list_discarded_vehicles(self) -> list[_VehicleResult]:
        """Return the vehicles discarded before insertion. Like any uninserted vehicle, each waits until the end."""
        if not self._uninserted_due_s:
            return []
        existing_ids = set(self._simulation.sumo.vehicle.getLoadedIDList())
        end_s = self._simulation.time_s
        return [
            _VehicleResult(due_s, TripStatus.DISCARDED, delay_s=end_s - due_s, entry_wait_s=end_s - due_s)
            for vehicle_id, due_s in self._uninserted_due_s.items()
            if vehicle_id not in existing_ids
        ]


def _is_untriggered(trip: VehicleTrip, pending_ids: Collection[str], step_s: float) -> bool:
    """Return whether `trip` still awaits its trigger: it has a delay from its load time, but is not in the queue."""
    return trip.depart_s < 0 and trip.depart_delay_s >= step_s - TIME_TOLERANCE_S and trip.vehicle_id not in pending_ids


def _get_status(trip: VehicleTrip) -> TripStatus:
    if trip.depart_s < 0:
        return TripStatus.WAITING
    if trip.arrival_s < 0:
        return TripStatus.RUNNING
    return TripStatus.DISCARDED if trip.is_vaporized else TripStatus.ARRIVED


def _summarize_trip(trip: VehicleTrip, end_s: float) -> _VehicleResult:
    return _VehicleResult(
        due_s=trip.get_due_time_s(end_s),
        status=_get_status(trip),
        delay_s=trip.time_loss_s + trip.depart_delay_s,
        entry_wait_s=trip.depart_delay_s,
        was_inserted=trip.depart_s >= 0,
        travel_time_s=trip.duration_s,
        waiting_time_s=trip.waiting_time_s,
        distance_m=trip.route_length_m,
        stop_count=trip.waiting_count,
        vehicle_type=trip.vehicle_type,
        arrival_s=trip.arrival_s,
    )


def _check_counters(results: Sequence[_VehicleResult], counters: _VehicleCounters) -> None:
    """Raise `SimulationError` if the tripinfo's `results` disagree with SUMO's `counters`."""
    counts = Counter(result.status for result in results)
    if (
        len(results) - counts[TripStatus.WAITING] != counters.inserted
        or counts[TripStatus.RUNNING] != counters.running
        or counts[TripStatus.WAITING] < counters.waiting
    ):
        raise SimulationError(
            f"SUMO counted {counters.inserted} vehicles inserted, {counters.running} running and {counters.waiting} "
            f"waiting to enter, but its tripinfo lists {[counts[status] for status in TripStatus]} as arrived, "
            "running, waiting and removed."
        )
