"""Find where a vehicle's approach to a signal starts, which decides how much of its time loss is control delay."""

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.scenario.edge_index import EdgeIndex
from traffic_rl.simulation.edge_traversals import EdgeTraversals

SPILLBACK_DENSITY_VEH_M = 0.045
"""Per lane. It is a third of the jam density of cars, and above the density of any free flow."""
_TIME_RANGE_GAP_S = 10


def find_approach_starts(
    traversals: EdgeTraversals, edge_index: EdgeIndex, earliest_indices: IntArray, line_indices: IntArray, end_s: float
) -> IntArray:
    """Return, for each stop line, the index in `traversals` of the first edge of its approach.

    The approach extends back to `earliest_indices`, however the road is split into edges. It starts later only after a
    junction where the vehicle had to yield and the road from there to the stop line was not congested: the wait at
    that junction is not caused by the signal.

    Args:
        traversals: The edge traversals of all vehicles.
        edge_index: The network's edges.
        earliest_indices: The first edge after the previous signal, or the first of the route.
        line_indices: The edge that ends at each stop line, ascending.
        end_s: The end of the episode.
    """
    edges = traversals.edge_index
    normal_indices = np.flatnonzero(~edge_index.is_internal[edges])
    is_yield_turn = edge_index.is_yield_turn(edges[normal_indices[:-1]], edges[normal_indices[1:]])
    before_indices = normal_indices[:-1][is_yield_turn]
    after_indices = normal_indices[1:][is_yield_turn]
    crossing_indices = line_indices.searchsorted(after_indices)
    is_on_approach = before_indices >= np.append(earliest_indices, len(edges))[crossing_indices]
    before_indices = before_indices[is_on_approach]
    after_indices = after_indices[is_on_approach]
    crossing_indices = crossing_indices[is_on_approach]
    if not len(after_indices):
        return earliest_indices

    # Each edge is sampled when the vehicle left the last yield line before it, or at the end if it had not.
    yield_indices = (after_indices.searchsorted(np.arange(len(edges)), "right") - 1).clip(0)
    sample_times_s = traversals.exit_s[before_indices].clip(max=end_s - 1)[yield_indices]
    cumulative_counts = np.append(0, _count_vehicles_on_edge(traversals, sample_times_s, end_s).cumsum())
    cumulative_lengths_m = np.append(0, (edge_index.length_m * edge_index.lane_counts)[edges].cumsum())
    stop_indices = line_indices[crossing_indices] + 1
    lane_lengths_m = cumulative_lengths_m[stop_indices] - cumulative_lengths_m[after_indices]
    vehicle_counts = cumulative_counts[stop_indices] - cumulative_counts[after_indices]
    is_uncongested = vehicle_counts < SPILLBACK_DENSITY_VEH_M * lane_lengths_m
    start_indices = earliest_indices.copy()
    np.maximum.at(start_indices, crossing_indices[is_uncongested], after_indices[is_uncongested])
    return start_indices


def _count_vehicles_on_edge(traversals: EdgeTraversals, times_s: FloatArray, end_s: float) -> IntArray:
    """Return how many vehicles were on each traversal's edge at its time in `times_s`, which is before `end_s`."""
    # Each edge gets a separate time range, so one sort serves all edges.
    offsets_s = traversals.edge_index * (end_s + _TIME_RANGE_GAP_S)

    def count_earlier_events(event_times_s: FloatArray) -> IntArray:
        sorted_times_s = np.sort(offsets_s + event_times_s.clip(max=end_s))
        return np.asarray(sorted_times_s.searchsorted(offsets_s + times_s))

    return count_earlier_events(traversals.enter_s) - count_earlier_events(traversals.exit_s)
