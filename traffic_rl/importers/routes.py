"""Sampling of plausible routes, which mostly continue straight on, prefer main roads, and do not loop."""

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Sequence

from traffic_rl.importers.matched_counts import MovementCounts
from traffic_rl.importers.road_graph import EdgePath, RoadGraph, get_far_junction, get_near_junction
from traffic_rl.scenario.network import Edge

_EXTENSION_LENGTH_M = 1200
_MAX_ATTEMPTS = 8
_SAMPLES_PER_MOVEMENT = 24
_TRUNCATED_SAMPLES_PER_MOVEMENT = 3
_TRUNCATED_ROUTE_WEIGHT = 1e-4
_LOCAL_ROAD_TYPES = ("residential", "living_street", "service")
_LOCAL_ROAD_FACTOR = 0.25
_SLIP_ROAD_FACTOR = 0.5
_MIN_TURN_DEG = 40
_TURN_FACTOR = 0.25
_BACKTRACK_FACTOR = 0.02


def compute_edge_weight(edge: Edge) -> float:
    """Return how much traffic `edge` attracts, relative to one lane of a main road."""
    if any(road_type in edge.road_type for road_type in _LOCAL_ROAD_TYPES):
        return edge.car_lane_count * _LOCAL_ROAD_FACTOR
    if edge.is_slip_road:
        return edge.car_lane_count * _SLIP_ROAD_FACTOR
    return float(edge.car_lane_count)


def extend_path(graph: RoadGraph, path: EdgePath, downstream: bool, rng: random.Random) -> EdgePath:
    """Extend `path` at random, downstream or upstream, to the network's boundary or by `_EXTENSION_LENGTH_M`."""
    for _ in range(_MAX_ATTEMPTS):
        route, is_complete = _sample_walk(graph, path, downstream, rng)
        if is_complete:
            break
    return route


def _sample_walk(graph: RoadGraph, path: EdgePath, downstream: bool, rng: random.Random) -> tuple[EdgePath, bool]:
    """Return `path` extended by a self-avoiding random walk, and whether the walk is complete.

    A walk is incomplete if every next edge leads to a visited junction, as after a U-turn through a median.
    """
    get_position = graph.network.get_position
    route = list(path if downstream else reversed(path))
    visited_junctions = {junction_id for edge in path for junction_id in (edge.from_junction, edge.to_junction)}
    origin = get_position(get_near_junction(route[-1], downstream))
    length_m = 0.0
    is_complete = True
    while length_m < _EXTENSION_LENGTH_M:
        neighbours = graph.get_neighbours(route[-1], downstream)
        weights = {}
        for edge in neighbours:
            far_junction = get_far_junction(edge, downstream)
            if far_junction in visited_junctions:
                continue
            weights[edge] = compute_edge_weight(edge)
            if graph.compute_bend_deg(route[-1], edge, downstream) >= _MIN_TURN_DEG:
                weights[edge] *= _TURN_FACTOR
            near_position = get_position(get_near_junction(edge, downstream))
            if math.dist(get_position(far_junction), origin) <= math.dist(near_position, origin):
                weights[edge] *= _BACKTRACK_FACTOR
        if not weights:
            is_complete = not neighbours
            break
        (edge,) = rng.choices(list(weights), list(weights.values()))
        route.append(edge)
        visited_junctions |= {edge.from_junction, edge.to_junction}
        length_m += edge.length_m
    return tuple(route if downstream else reversed(route)), is_complete


def sample_candidate_routes(
    graph: RoadGraph, movement_counts: Sequence[MovementCounts], rng: random.Random
) -> dict[EdgePath, float]:
    """Return weighted routes over each counted movement, from which routeSampler selects."""
    matched_counts = [item for item in movement_counts if item.movement.paths]
    counted_turns = {
        turn for item in matched_counts for path in item.movement.paths for turn in itertools.pairwise(path)
    }
    weights: dict[EdgePath, float] = defaultdict(float)
    for item in matched_counts:
        if not item.flow_veh_h > 0:  # Also skips NaN.
            continue
        path = item.movement.paths[0]
        for sample_index in range(_SAMPLES_PER_MOVEMENT):
            upstream_route = extend_path(graph, path, False, rng)
            downstream_route = extend_path(graph, path, True, rng)
            route = upstream_route + downstream_route[len(path) :]
            if len(set(route)) < len(route):
                route = upstream_route
            weights[route] += item.flow_veh_h / _SAMPLES_PER_MOVEMENT
            # Counts at adjacent intersections never balance. Trips that start or end between them absorb the rest.
            if sample_index < _TRUNCATED_SAMPLES_PER_MOVEMENT:
                path_indices = range(len(upstream_route) - len(path), len(upstream_route))
                weights[_truncate_route(route, path_indices, counted_turns)] += _TRUNCATED_ROUTE_WEIGHT
    return weights


def _truncate_route(route: EdgePath, path_indices: range, counted_turns: set[tuple[Edge, Edge]]) -> EdgePath:
    """Return the longest part of `route` that has the edges at `path_indices` and no other of `counted_turns`."""
    turn_indices = [index for index, turn in enumerate(itertools.pairwise(route)) if turn in counted_turns]
    first_index = max((index + 1 for index in turn_indices if index < path_indices[0]), default=0)
    last_index = min((index for index in turn_indices if index >= path_indices[-1]), default=len(route))
    return route[first_index : last_index + 1]
