"""Vehicle demand for a site: sampled to match its counts, or synthetic."""

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.importers.counts.times import HOUR_S
from traffic_rl.importers.matched_counts import MatchedCounts, MovementCounts
from traffic_rl.importers.road_graph import EdgePath, RoadGraph
from traffic_rl.importers.routes import compute_edge_weight, extend_path, sample_candidate_routes
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.scenario.xml_writer import create_element, write_xml

_VEHICLE_CLASSES = {"car": "passenger", "truck": "truck", "bus": "bus", "motorcycle": "motorcycle"}
"""SUMO's vehicle class, by vehicle type of the count sheet."""
_SYNTHETIC_ENTRY_LANE_VEH_H = 250
_MAX_SYNTHETIC_LANE_VEH_H = 350
_MAX_SYNTHETIC_VEHICLES = 20_000
_INTERVALS_PER_BATCH = 24
_CANDIDATES_FILE_NAME = "candidates.rou.xml"
_TURN_COUNTS_FILE_NAME = "turns.xml"
_SAMPLE_FILE_NAME = "sampled.rou.xml"


def write_demand(path: Path, trips: Iterable[etree._Element], stated_types: Iterable[etree._Element] = ()) -> None:
    """Write the ``vehicle`` and ``person`` elements in `trips` as a route file, sorted by departure.

    `stated_types` are the ``vType`` elements of any types other than a count sheet's classes.
    """
    sorted_trips = sorted(trips, key=lambda trip: float(trip.attrib["depart"]))
    used_types = {trip.get("type") for trip in sorted_trips}
    vehicle_types = [
        create_element("vType", {"id": vehicle_type, "vClass": vehicle_class})
        for vehicle_type, vehicle_class in _VEHICLE_CLASSES.items()
        if vehicle_type in used_types
    ]
    root = create_element("routes", {}, [*vehicle_types, *stated_types, *sorted_trips])
    etree.indent(root, "    ")
    write_xml(path, root)


def sample_synthetic_vehicles(graph: RoadGraph, seed: int) -> list[etree._Element]:
    """Return an hour of random arrivals at the network's boundary, thinned to suit the busiest signalised lane."""
    rng = random.Random(seed)
    connected_edges = [edge for edge in graph.edges if graph.successors[edge]]
    entry_edges = [edge for edge in connected_edges if not graph.predecessors[edge]] or connected_edges
    if not entry_edges:
        raise InputError("The network has no connected roads that cars may use. Check its lane permissions.")
    weights = [compute_edge_weight(edge) for edge in entry_edges]
    route_count = min(round(_SYNTHETIC_ENTRY_LANE_VEH_H * sum(weights)), _MAX_SYNTHETIC_VEHICLES)
    routes = [extend_path(graph, (edge,), True, rng) for edge in rng.choices(entry_edges, weights, k=route_count)]
    approach_flows = Counter(edge for route in routes for edge in route[:-1] if edge.to_junction in graph.signal_ids)
    max_lane_flow_veh_h = max((flow / edge.car_lane_count for edge, flow in approach_flows.items()), default=1)
    routes = routes[: math.ceil(route_count * min(1, _MAX_SYNTHETIC_LANE_VEH_H / max_lane_flow_veh_h))]
    departures_s = sorted(rng.uniform(0, HOUR_S - 1) for _ in routes)
    return [
        create_vehicle(f"car{index}", "car", depart_s, _format_route(route))
        for index, (depart_s, route) in enumerate(zip(departures_s, routes, strict=True))
    ]


def sample_counted_vehicles(
    graph: RoadGraph, counts: MatchedCounts, seed: int, temporary_directory: Path
) -> list[etree._Element]:
    """Return vehicles of each type, selected by SUMO's routeSampler to match the counts of every interval."""
    candidates = sample_candidate_routes(graph, counts.movements, random.Random(seed))
    matched_counts = [item for item in counts.movements if item.movement.paths]
    step_s = math.gcd(
        *(time_s - counts.begin_s for item in matched_counts for interval in item.counts for time_s in interval)
    )
    vehicles = []
    for type_index, (vehicle_type, vehicle_class) in enumerate(_VEHICLE_CLASSES.items()):
        intervals = _create_count_intervals(matched_counts, vehicle_type, step_s)
        routes = [
            create_element("route", {"id": index, "edges": _format_route(route), "probability": float(weight)})
            for index, (route, weight) in enumerate(candidates.items())
            if all(graph.count_lanes_between(edge, target, vehicle_class) for edge, target in itertools.pairwise(route))
        ]
        if not routes or all(relation.get("count") == "0" for interval in intervals for relation in interval):
            continue
        write_xml(temporary_directory / _CANDIDATES_FILE_NAME, create_element("routes", {}, routes))
        for index, vehicle in enumerate(_run_route_sampler(intervals, seed + type_index, temporary_directory)):
            # SUMO's last step begins one second before the end, and a vehicle that departs later is never loaded.
            depart_s = min(float(vehicle.get("depart")), counts.end_s - 1)
            edge_ids = vehicle.find("route").get("edges")
            vehicles.append(create_vehicle(f"{vehicle_type}{index}", vehicle_type, depart_s, edge_ids))
    return vehicles


def _create_count_intervals(
    movement_counts: list[MovementCounts], vehicle_type: str, step_s: int
) -> list[etree._Element]:
    """Return routeSampler's turn counts for `vehicle_type`. Each movement's secondary paths get a count of zero."""
    relations_by_start: dict[int, list[etree._Element]] = defaultdict(list)
    for item in movement_counts:
        for start_s, count in _compute_target_counts(item, vehicle_type, step_s).items():
            for path_index, path in enumerate(item.movement.paths):
                attributes = {
                    "from": path[0].id,
                    "to": path[-1].id,
                    "via": _format_route(path[1:-1]) or None,
                    "count": count if path_index == 0 else 0,
                }
                relations_by_start[start_s].append(create_element("edgeRelation", attributes))
    return [
        create_element("interval", {"begin": start_s, "end": start_s + step_s}, relations_by_start[start_s])
        for start_s in sorted(relations_by_start)
    ]


def _compute_target_counts(item: MovementCounts, vehicle_type: str, step_s: int) -> dict[int, int]:
    """Return integer counts by the start of each step. Rounding errors carry over, so that the total is preserved.

    A missing interval gets the mean rate of the counted ones.
    """
    if not item.counted_intervals:
        return {}
    total_count = sum(item.counts[interval].get(vehicle_type, 0) for interval in item.counted_intervals)
    mean_rate_veh_s = total_count / (item.counted_duration_h * HOUR_S)
    counted_intervals = set(item.counted_intervals)
    target_counts = {}
    remainder = 0.0
    for (start_s, end_s), by_class in item.counts.items():
        count = by_class.get(vehicle_type, 0 if (start_s, end_s) in counted_intervals else math.nan)
        rate_veh_s = mean_rate_veh_s if math.isnan(count) else count / (end_s - start_s)
        for time_s in range(start_s, end_s, step_s):
            remainder += rate_veh_s * step_s
            target_counts[time_s] = math.floor(remainder + 0.5)
            remainder -= target_counts[time_s]
    return target_counts


def _run_route_sampler(intervals: list[etree._Element], seed: int, directory: Path) -> Iterator[etree._Element]:
    """Run routeSampler on batches of `intervals`. It parses its input once per interval, which is quadratic."""
    options = ["-r", _CANDIDATES_FILE_NAME, "-t", _TURN_COUNTS_FILE_NAME, "-o", _SAMPLE_FILE_NAME, "--weighted"]
    for batch_index, batch in enumerate(itertools.batched(intervals, _INTERVALS_PER_BATCH, strict=False)):
        write_xml(directory / _TURN_COUNTS_FILE_NAME, create_element("data", {}, list(batch)))
        batch_seed = seed + batch_index * len(_VEHICLE_CLASSES)
        run_program("routeSampler.py", [*options, "--seed", str(batch_seed)], directory)
        yield from etree.parse(directory / _SAMPLE_FILE_NAME).iterfind("vehicle")


def _format_route(route: EdgePath) -> str:
    return " ".join(edge.id for edge in route)


def create_vehicle(vehicle_id: str, vehicle_type: str, depart_s: float, edge_ids: str) -> etree._Element:
    """Return a ``vehicle`` element whose route is the space-separated `edge_ids`."""
    attributes = {
        "id": vehicle_id,
        "type": vehicle_type,
        "depart": f"{depart_s:.2f}",
        "departLane": "best",
        "departSpeed": "max",
    }
    return create_element("vehicle", attributes, [create_element("route", {"edges": edge_ids})])
