"""Data for the report that SUMO's outputs lack: queues over time, vehicle classes and a short trajectory trace."""

import math
from collections.abc import Collection, Sequence
from typing import Any, Literal

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.scenario.config import Scenario
from traffic_rl.simulation.pending import read_pending_routes
from traffic_rl.simulation.simulator import TIME_TOLERANCE_S, Simulation
from traffic_rl.simulation.trips import compute_mean

QUEUE_SAMPLE_S = 5.0
QUEUE_POINT_COUNT = 60
TRACE_DURATION_S = 180.0
_TRACE_COLUMNS = ("time_s", "vehicle_id", "edge", "edge_m", "x_m", "y_m", "bearing_deg", "speed_m_s", "length_m")
_PERSON_LENGTH_M = 0.5

type _Domain = Literal["vehicle", "person"]


def get_trace_window(scenario: Scenario) -> tuple[float, float]:
    """Return (begin_s, end_s) of the trace, centred between the warm-up and the last departure."""
    earliest_s = scenario.begin_s + scenario.warm_up_s
    latest_s = min(scenario.end_s, max(scenario.demand.last_departure_s, earliest_s + TRACE_DURATION_S))
    begin_s = max(earliest_s, math.floor((earliest_s + latest_s - TRACE_DURATION_S) / 2))
    return begin_s, min(begin_s + TRACE_DURATION_S, scenario.end_s)


class QueueRecorder:
    """Samples the network's queue. Call `on_step` after each step. It only reads, so the episode is unchanged."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._interval_steps = max(1, round(QUEUE_SAMPLE_S / simulation.scenario.step_s))
        self._get_vehicle_ids = simulation.get_function("vehicle", "getIDList")
        self._get_waiting_time_s = simulation.get_function("vehicle", "getWaitingTime")
        self._samples: list[tuple[float, int, int]] = []
        """(time, standing vehicles, vehicles in the insertion queue)."""
        self.vehicle_classes: dict[str, str] = {}
        """SUMO's vehicle class by type id."""
        self.pending_routes: dict[str, tuple[str, ...]] = {}
        """The routes of the vehicles in the insertion queue at the end, by vehicle id."""

    def on_step(self) -> None:
        simulation = self._simulation
        if simulation.current_step % self._interval_steps and simulation.current_step != simulation.last_step:
            return
        # A bus at its stop has no waiting time.
        standing_count = sum(map(bool, map(self._get_waiting_time_s, self._get_vehicle_ids())))
        self._samples.append((simulation.time_s, standing_count, simulation.get_statistic("vehicles.waiting")))
        types = simulation.sumo.vehicletype
        if types.getIDCount() != len(self.vehicle_classes):
            self.vehicle_classes = {type_id: types.getVehicleClass(type_id) for type_id in types.getIDList()}
        if simulation.current_step == simulation.last_step:
            self.pending_routes = read_pending_routes(simulation)

    def summarize_queues(self) -> tuple[float, dict[str, FloatArray]]:
        """Return the mean number of queued vehicles after the warm-up, and a table of the means in equal time bins."""
        scenario = self._simulation.scenario
        times_s, standing_counts, pending_counts = np.array(self._samples, float).reshape(-1, 3).T
        is_measured = times_s > scenario.begin_s + scenario.warm_up_s
        bin_width_s = QUEUE_SAMPLE_S * math.ceil(
            (scenario.end_s - scenario.begin_s) / QUEUE_POINT_COUNT / QUEUE_SAMPLE_S
        )
        bins, bin_indices, sample_counts = np.unique(
            np.ceil((times_s - scenario.begin_s) / bin_width_s - 1e-9), return_inverse=True, return_counts=True
        )
        table = {
            "time_s": np.minimum(scenario.begin_s + bins * bin_width_s, scenario.end_s),
            "standing_veh": np.bincount(bin_indices, standing_counts) / sample_counts,
            "waiting_to_enter_veh": np.bincount(bin_indices, pending_counts) / sample_counts,
        }
        return compute_mean((standing_counts + pending_counts)[is_measured]), table


class TraceRecorder:
    """Records the position of each road user outside `excluded_edges`, once per second in `get_trace_window`."""

    def __init__(self, simulation: Simulation, excluded_edges: Collection[str]) -> None:
        self._simulation = simulation
        self._excluded_edges = excluded_edges
        self._next_sample_s, self._end_s = get_trace_window(simulation.scenario)
        self.table: dict[str, list[float | str]] = {column: [] for column in _TRACE_COLUMNS}

    def on_step(self) -> None:
        simulation = self._simulation
        time_s = simulation.time_s - simulation.scenario.step_s  # SUMO's timestamp for the completed step.
        if not self._next_sample_s - TIME_TOLERANCE_S <= time_s <= self._end_s:
            return
        self._next_sample_s = math.floor(time_s + TIME_TOLERANCE_S) + 1
        self._record_positions("vehicle", round(time_s, 3))
        if simulation.scenario.demand.has_persons:
            self._record_positions("person", round(time_s, 3))

    def _record_positions(self, domain: _Domain, time_s: float) -> None:
        ids = self._list_traced_ids(domain)
        positions = self._fetch_values(domain, "getPosition", ids)
        table = self.table
        table["time_s"] += [time_s] * len(ids)
        table["vehicle_id"] += ids
        table["edge_m"] += self._fetch_values(domain, "getLanePosition", ids)
        table["x_m"] += [position[0] for position in positions]
        table["y_m"] += [position[1] for position in positions]
        table["bearing_deg"] += self._fetch_values(domain, "getAngle", ids)
        table["speed_m_s"] += self._fetch_values(domain, "getSpeed", ids)
        if domain == "vehicle":
            table["edge"] += self._fetch_values(domain, "getRoadID", ids)
            table["length_m"] += self._fetch_values(domain, "getLength", ids)
        else:
            table["edge"] += [""] * len(ids)
            table["length_m"] += [_PERSON_LENGTH_M] * len(ids)

    def _list_traced_ids(self, domain: _Domain) -> list[str]:
        """Return the ids in `domain` that are on an edge that is not excluded, and are not passengers."""
        ids = self._simulation.get_function(domain, "getIDList")()
        if domain == "person":
            get_vehicle_id = self._simulation.get_function(domain, "getVehicle")
            ids = [person_id for person_id in ids if not get_vehicle_id(person_id)]
        edges = self._fetch_values(domain, "getRoadID", ids)
        return [user_id for user_id, edge in zip(ids, edges, strict=True) if edge and edge not in self._excluded_edges]

    def _fetch_values(self, domain: _Domain, function_name: str, ids: Sequence[str]) -> list[Any]:
        return list(map(self._simulation.get_function(domain, function_name), ids))
