"""Find the busiest corridor: the path with the most stop line crossings."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from traffic_rl.scenario.edge_index import EdgeIndex

_MAX_STOP_LINE_COUNT = 8
_MIN_FLOW_SHARE = 0.2
"""A path ends where the flow falls below this share of the flow at its start edge."""
_START_EDGE_COUNT = 20

type EdgeFlows = Mapping[tuple[int, int], int]
"""The number of vehicles by pair of consecutive edge indices."""


class StopLine(NamedTuple):
    path_index: int
    """The index in `Corridor.path` of the edge that ends at the line."""
    movement_index: int
    vehicle_count: int


class Corridor(NamedTuple):
    path: list[int]
    """Edge indices, in the direction of travel."""
    stop_lines: list[StopLine]


class _Neighbour(NamedTuple):
    vehicle_count: int
    edge: int


def find_busiest_corridor(edge_index: EdgeIndex, flows: EdgeFlows) -> Corridor | None:
    """Return the corridor with the most crossings, or None if no vehicle crossed a stop line.

    Each candidate starts at one of the busiest signalized approaches, and follows the largest flow in both directions.
    """
    successors: dict[int, list[_Neighbour]] = defaultdict(list)
    predecessors: dict[int, list[_Neighbour]] = defaultdict(list)
    for (from_edge, to_edge), vehicle_count in flows.items():
        successors[from_edge].append(_Neighbour(vehicle_count, to_edge))
        predecessors[to_edge].append(_Neighbour(vehicle_count, from_edge))
    approaches = {edge_index.indices[movement.from_edge] for movement in edge_index.movements}
    starts = [(max(successors[edge]).vehicle_count, edge) for edge in approaches if successors[edge]]

    best_corridor = None
    best_crossing_count = 0
    for vehicle_count, edge in sorted(starts, reverse=True)[:_START_EDGE_COUNT]:
        visited = {edge}
        min_vehicle_count = vehicle_count * _MIN_FLOW_SHARE
        downstream = _trace_largest_flow(edge, successors, visited, min_vehicle_count)
        upstream = _trace_largest_flow(edge, predecessors, visited, min_vehicle_count)
        path = [*reversed(upstream), edge, *downstream]
        stop_lines = _find_stop_lines(edge_index, path, flows)
        for first_index in range(len(stop_lines)):
            window = stop_lines[first_index : first_index + _MAX_STOP_LINE_COUNT]
            crossing_count = sum(line.vehicle_count for line in window)
            if crossing_count > best_crossing_count:
                best_corridor = Corridor(path, window)
                best_crossing_count = crossing_count
    return best_corridor


def _trace_largest_flow(
    edge: int, neighbours: Mapping[int, list[_Neighbour]], visited: set[int], min_vehicle_count: float
) -> list[int]:
    """Return the edges after `edge` along the largest flow, and add them to `visited`."""
    path = []
    while candidates := neighbours.get(edge):
        vehicle_count, edge = max(candidates)
        if vehicle_count < min_vehicle_count or edge in visited:
            break
        visited.add(edge)
        path.append(edge)
    return path


def _find_stop_lines(edge_index: EdgeIndex, path: list[int], flows: EdgeFlows) -> list[StopLine]:
    normal_indices = np.flatnonzero(~edge_index.is_internal[path])
    normal_edges = np.take(path, normal_indices)
    movement_indices = edge_index.get_movement_indices(normal_edges[:-1], normal_edges[1:])
    return [
        StopLine(path_index, movement_index, flows[path[path_index], path[path_index + 1]])
        for path_index, movement_index in zip(normal_indices.tolist(), movement_indices.tolist(), strict=False)
        if movement_index >= 0
    ]
