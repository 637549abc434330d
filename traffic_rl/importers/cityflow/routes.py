"""Complete a flow's route, whose roads need not be adjacent, with shortest paths."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from pathlib import Path

from traffic_rl.errors import InputError
from traffic_rl.importers.bounded_xml import make_limit_error
from traffic_rl.importers.cityflow.reader import Flow, Roadnet

MAX_ROUTE_ROAD_COUNT = 5_000_000
"""The limit on the number of roads in the routes of all vehicles together."""

type Route = tuple[str, ...]
type _RoadPair = tuple[str, str]


def complete_routes(flows: Sequence[Flow], vehicle_counts: Sequence[int], roadnet: Roadnet, path: Path) -> list[Route]:
    """Return the road ids that each of `flows` passes.

    Args:
        flows: The flows of the file `path`.
        vehicle_counts: The number of vehicles of each flow.
        roadnet: The validated road network.
        path: The flow file, for error messages.
    """
    lengths_m = {road.id: road.length_m for road in roadnet.roads}
    for index, flow in enumerate(flows):
        if unknown_ids := [road_id for road_id in flow.route if road_id not in lengths_m]:
            raise InputError(
                f"{path}: [{index}].route has the road {unknown_ids[0]!r}, which the roadnet lacks. "
                "Give the flow file that belongs to this roadnet."
            )
    turns = {
        (link.start_road, link.end_road)
        for intersection in roadnet.real_intersections
        for link in intersection.road_links
        if link.lane_links
    }
    gaps = {pair for flow in flows for pair in _list_anchor_pairs(flow) if pair not in turns}
    paths = _find_shortest_paths(gaps, turns, lengths_m, path) if gaps else {}

    routes = []
    road_count = 0
    for index, (flow, vehicle_count) in enumerate(zip(flows, vehicle_counts, strict=True)):
        route = [flow.route[0]]
        for start, end in _list_anchor_pairs(flow):
            if (start, end) in gaps and (start, end) not in paths:
                raise InputError(
                    f"{path}: [{index}].route goes from road {start!r} to {end!r}, but no roadLinks lead there. "
                    "Correct the route, or remove the flow."
                )
            route += paths.get((start, end), (end,))
            _check_road_count(road_count + len(route) * vehicle_count, path)
        road_count += len(route) * vehicle_count
        routes.append(tuple(route))
    return routes


def _list_anchor_pairs(flow: Flow) -> list[_RoadPair]:
    return [(start, end) for start, end in itertools.pairwise(flow.route) if start != end]


def _check_road_count(road_count: int, path: Path) -> None:
    if road_count > MAX_ROUTE_ROAD_COUNT:
        raise make_limit_error(path, f"{MAX_ROUTE_ROAD_COUNT:,} roads in the routes of all vehicles")


def _find_shortest_paths(
    gaps: Iterable[_RoadPair], turns: Set[_RoadPair], lengths_m: Mapping[str, float], path: Path
) -> dict[_RoadPair, Route]:
    """Return the shortest path over `turns` for each of `gaps` that has one. A path omits its first road."""
    from scipy.sparse import csr_array  # SciPy is slow to import, and most files list every road.
    from scipy.sparse.csgraph import dijkstra

    road_ids = list(lengths_m)
    indices = {road_id: index for index, road_id in enumerate(road_ids)}
    start_indices, end_indices, weights_m = zip(
        *((indices[start], indices[end], lengths_m[end]) for start, end in sorted(turns)), strict=True
    )
    graph = csr_array((weights_m, (start_indices, end_indices)), shape=(len(road_ids), len(road_ids)))
    ends_by_start = defaultdict(list)
    for start, end in gaps:
        ends_by_start[start].append(end)

    paths = {}
    road_count = 0
    for start, ends in ends_by_start.items():
        _, predecessors = dijkstra(graph, indices=indices[start], return_predecessors=True)
        for end in ends:
            reversed_path = []
            index = indices[end]
            while predecessors[index] >= 0:
                reversed_path.append(road_ids[index])
                index = predecessors[index]
            if reversed_path:
                paths[start, end] = tuple(reversed(reversed_path))
            road_count += len(reversed_path)
            _check_road_count(road_count, path)
    return paths
