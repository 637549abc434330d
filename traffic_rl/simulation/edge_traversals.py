"""The time loss of each vehicle on each edge, from SUMO's route output and tripinfo.

SUMO records these in C++, which costs far less than querying the position of every vehicle at every step.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.edge_index import EdgeIndex
from traffic_rl.simulation.config import ROUTE_OUTPUT_OPTION
from traffic_rl.simulation.output_readers import Tripinfo, VehicleRoute, VehicleTrip
from traffic_rl.simulation.simulator import TIME_TOLERANCE_S

_NO_EXIT_S = -1.0
_MIN_SPEED_FACTOR = 0.01
_NEWTON_ITERATION_COUNT = 4


@dataclass(frozen=True)
class EdgeTraversals:
    """One entry per edge of each route, with the routes concatenated. Vehicles due in the warm-up are included."""

    vehicle_index: IntArray
    edge_index: IntArray
    length_m: FloatArray
    enter_s: FloatArray
    """Infinite for an edge that was not reached. A vehicle that was never inserted enters its first edge at the end."""
    exit_s: FloatArray
    free_flow_s: FloatArray
    """The travel time without time loss, including scheduled stops."""
    time_loss_s: FloatArray
    entry_wait_s: FloatArray
    """On the first edge of a route, the insertion delay rounded down to whole steps. Elsewhere 0."""
    untraced_count: int
    """The number of vehicles omitted because their exit times do not match their routes, as after a teleport."""


class _TripArrays(NamedTuple):
    """Each array has shape (vehicle_count,)."""

    entry_s: FloatArray
    entry_wait_s: FloatArray
    depart_position_m: FloatArray
    distance_m: FloatArray
    free_flow_s: FloatArray
    """The time for `distance_m` without time loss and without scheduled stops."""
    speed_factor: FloatArray


def build_route_output_settings(path: Path) -> dict[str, str]:
    """Return the SUMO options that write the route output for `compute_edge_traversals` to `path`."""
    flags = ("exit-times", "internal", "write-unfinished", "last-route")
    return {ROUTE_OUTPUT_OPTION: str(path.absolute()), **{f"{ROUTE_OUTPUT_OPTION}.{flag}": "true" for flag in flags}}


def compute_edge_traversals(
    routes: Iterable[VehicleRoute],
    tripinfo: Tripinfo,
    edge_index: EdgeIndex,
    scenario: Scenario,
    end_s: float,
    pending_routes: Mapping[str, Sequence[str]],
) -> EdgeTraversals:
    """Split each vehicle's trip into edge traversals.

    Args:
        routes: The route output, written with `build_route_output_settings`.
        tripinfo: The tripinfo of the same episode.
        edge_index: The edges of the scenario's network.
        scenario: The simulated scenario.
        end_s: The time at which the episode ended.
        pending_routes: The routes of the vehicles that were never inserted, which the route output omits, by id.
    """
    step_s = scenario.step_s
    last_step_s = end_s - step_s  # SUMO's timestamp for the last step.
    trips_by_id = {trip.vehicle_id: trip for trip in tripinfo.vehicles}
    traced_routes, untraced_count = _select_traced_routes(routes, pending_routes, trips_by_id)
    trips = _build_trip_arrays([trips_by_id[route.vehicle_id] for route in traced_routes], step_s, end_s)

    edge_counts = np.array([len(route.edges) for route in traced_routes], int)
    first_indices = edge_counts.cumsum() - edge_counts
    vehicle_indices = np.repeat(np.arange(len(traced_routes)), edge_counts)
    traversal_count = len(vehicle_indices)
    edge_ids = chain.from_iterable(route.edges for route in traced_routes)
    edge_indices = np.fromiter(map(edge_index.indices.__getitem__, edge_ids), int, traversal_count)

    exit_s = np.fromiter(chain.from_iterable(route.exit_times_s for route in traced_routes), float, traversal_count)
    # SUMO records an exit at the end of the step in which it occurs, so half a step late on average.
    exit_s = np.where(exit_s < 0, np.inf, exit_s - step_s / 2)
    enter_s = np.roll(exit_s, 1)
    enter_s[first_indices] = trips.entry_s
    entry_wait_s = np.zeros(traversal_count)
    entry_wait_s[first_indices] = trips.entry_wait_s
    stop_s = _compute_stop_durations_s(traced_routes, first_indices, traversal_count, last_step_s)

    length_m = edge_index.length_m[edge_indices]
    length_m[first_indices] = np.maximum(length_m[first_indices] - trips.depart_position_m, 0)
    cumulative_m = length_m.cumsum() - length_m
    route_offset_m = cumulative_m - cumulative_m[first_indices][vehicle_indices]
    driven_m = np.clip(trips.distance_m[vehicle_indices] - route_offset_m, 0, length_m)

    limit_pace_s_m = 1 / (edge_index.speed_limit_m_s[edge_indices] * trips.speed_factor[vehicle_indices])
    pace_s_m = _estimate_free_flow_pace(vehicle_indices, driven_m, limit_pace_s_m, trips.free_flow_s)
    travel_s = np.maximum(np.minimum(exit_s, last_step_s) - enter_s.clip(max=last_step_s), 0)
    return EdgeTraversals(
        vehicle_index=vehicle_indices,
        edge_index=edge_indices,
        length_m=length_m,
        enter_s=enter_s,
        exit_s=exit_s,
        free_flow_s=length_m * pace_s_m + stop_s,
        time_loss_s=travel_s - stop_s - driven_m * pace_s_m,
        entry_wait_s=entry_wait_s,
        untraced_count=untraced_count,
    )


def _select_traced_routes(
    routes: Iterable[VehicleRoute], pending_routes: Mapping[str, Sequence[str]], trips_by_id: Mapping[str, VehicleTrip]
) -> tuple[list[VehicleRoute], int]:
    """Return the routes that match their trips followed by the pending ones, and the number that do not match."""
    traced_routes = []
    untraced_count = 0
    for route in routes:
        if (trip := trips_by_id.get(route.vehicle_id)) is None:
            continue
        if _is_consistent(route, trip):
            traced_routes.append(route)
        else:
            untraced_count += 1
    for vehicle_id, edges in pending_routes.items():
        if vehicle_id in trips_by_id and edges:
            traced_routes.append(VehicleRoute(vehicle_id, None, list(edges), [_NO_EXIT_S] * len(edges), []))
    return traced_routes, untraced_count


def _is_consistent(route: VehicleRoute, trip: VehicleTrip) -> bool:
    if len(route.edges) != len(route.exit_times_s) or route.edges[0] != trip.depart_edge:
        return False
    return trip.arrival_s < 0 or route.exit_times_s[-1] >= 0


def _build_trip_arrays(trips: Sequence[VehicleTrip], step_s: float, end_s: float) -> _TripArrays:
    rows = []
    for trip in trips:
        # An arrival is recorded half a step late, and an unfinished trip's duration includes a step not yet simulated.
        excess_s = step_s / 2 if trip.arrival_s >= 0 else step_s
        rows.append(
            (
                trip.get_entry_time_s(end_s),
                (trip.depart_delay_s + TIME_TOLERANCE_S) // step_s * step_s,
                max(trip.depart_position_m, 0),
                max(trip.route_length_m, 0),
                trip.duration_s - trip.stop_time_s - excess_s - trip.time_loss_s,
                max(trip.speed_factor, _MIN_SPEED_FACTOR),
            )
        )
    return _TripArrays(*np.array(rows, float).reshape(-1, len(_TripArrays._fields)).T)


def _compute_stop_durations_s(
    routes: Sequence[VehicleRoute], first_indices: IntArray, traversal_count: int, last_step_s: float
) -> FloatArray:
    """Return the time at scheduled stops in each traversal, with shape (traversal_count,)."""
    durations_s = np.zeros(traversal_count)
    for vehicle_index, route in enumerate(routes):
        for stop in route.stops:
            if stop.start_s < 0:
                continue
            exited_count = sum(0 <= exit_s <= stop.start_s for exit_s in route.exit_times_s)
            traversal_index = first_indices[vehicle_index] + min(exited_count, len(route.edges) - 1)
            durations_s[traversal_index] += (stop.end_s if stop.end_s >= 0 else last_step_s) - stop.start_s
    return durations_s


def _estimate_free_flow_pace(
    vehicle_indices: IntArray, driven_m: FloatArray, limit_pace_s_m: FloatArray, free_flow_s: FloatArray
) -> FloatArray:
    """Return the seconds per metre without time loss: the pace at the speed limit, or the vehicle's if it is slower.

    SUMO does not write a vehicle's maximum speed, so Newton's method solves for it from the trip's free-flow time.

    Args:
        vehicle_indices: Shape (traversal_count,).
        driven_m: Shape (traversal_count,). The distance driven.
        limit_pace_s_m: Shape (traversal_count,). The pace at the speed limit times the vehicle's speed factor.
        free_flow_s: Shape (vehicle_count,). The duration of each trip without time loss and stops.

    Returns:
        Shape (traversal_count,).
    """

    def aggregate_by_vehicle(values: FloatArray) -> FloatArray:
        return np.asarray(np.bincount(vehicle_indices, values, len(free_flow_s)), float)

    vehicle_pace_s_m = np.maximum(free_flow_s, 0) / np.maximum(aggregate_by_vehicle(driven_m), 1)
    for _ in range(_NEWTON_ITERATION_COUNT):
        pace_s_m = vehicle_pace_s_m[vehicle_indices]
        excess_s = aggregate_by_vehicle(driven_m * np.maximum(limit_pace_s_m, pace_s_m)) - free_flow_s
        capped_m = aggregate_by_vehicle(np.where(pace_s_m >= limit_pace_s_m, driven_m, 0))
        vehicle_pace_s_m = np.where(capped_m > 1, vehicle_pace_s_m - excess_s / np.maximum(capped_m, 1), 0)
    return np.maximum(limit_pace_s_m, vehicle_pace_s_m[vehicle_indices])
