"""A view of a `Network` as a graph of the edges that cars may use, with compass headings."""

import math
from collections import defaultdict
from functools import cached_property

from traffic_rl.scenario.geometry import Point, compute_bearing_deg, compute_turn_deg, parse_shape
from traffic_rl.scenario.network import Edge, Network

type EdgePath = tuple[Edge, ...]

_HEADING_BASELINE_M = 30
"""The length of street over which a heading is measured."""
_MIN_HEADING_BASELINE_M = 2
_MAX_STRAIGHT_DEG = 50
_MAX_FORWARD_TURN_DEG = 160


class RoadGraph:
    """The normal edges of `network` that cars may use, and the turns between them except U-turns.

    Methods with a `downstream` parameter follow the direction of travel if it is true, and go against it otherwise.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.edges = [edge for edge in network.normal_edges if edge.car_lane_count]
        self.successors: dict[Edge, list[Edge]] = defaultdict(list)
        self.predecessors: dict[Edge, list[Edge]] = defaultdict(list)
        self._geometries: dict[Edge, list[Point]] = {}
        for edge in self.edges:
            for target, links in network.successors[edge].items():
                if not target.is_normal or links[0].direction in ("t", "T"):
                    continue
                is_forward = self.compute_bend_deg(edge, target, downstream=True) <= _MAX_FORWARD_TURN_DEG
                if is_forward and self.count_lanes_between(edge, target):
                    self.successors[edge].append(target)
                    self.predecessors[target].append(edge)

    @cached_property
    def signal_ids(self) -> dict[str, str]:
        """The signal id of each signalised junction that cars pass, by junction id."""
        return {
            edge.to_junction: link.signal
            for edge in self.edges
            if self.network.junctions[edge.to_junction].is_signalised
            for links in self.network.successors[edge].values()
            for link in links
            if link.signal
        }

    def get_neighbours(self, edge: Edge, downstream: bool) -> list[Edge]:
        return self.successors[edge] if downstream else self.predecessors[edge]

    def count_lanes_between(self, edge: Edge, target: Edge, vehicle_class: str = "passenger") -> int:
        """Return the number of lanes of `edge` from which `vehicle_class` can enter `target`."""
        lanes = self.network.lanes
        return len(
            {
                link.source
                for link in self.network.successors[edge].get(target, ())
                if lanes[link.source].permissions.is_allowed(vehicle_class)
                and lanes[link.target].permissions.is_allowed(vehicle_class)
            }
        )

    def compute_bend_deg(self, edge: Edge, neighbour: Edge, downstream: bool) -> float:
        """Return the absolute angle of the turn between `edge` and its successor or predecessor `neighbour`."""
        source, target = (edge, neighbour) if downstream else (neighbour, edge)
        before_deg = compute_bearing_deg(*self._get_geometry(source)[-2:])
        after_deg = compute_bearing_deg(*self._get_geometry(target)[:2])
        return abs(compute_turn_deg(before_deg, after_deg))

    def trace_street(self, edge: Edge, downstream: bool, distance_m: float) -> list[Edge]:
        """Return `edge` and the edges that continue it straight on, for `distance_m` or to the next signal."""
        path = [edge]
        while sum(item.length_m for item in path) < distance_m:
            last_edge = path[-1]
            if get_far_junction(last_edge, downstream) in self.signal_ids:
                break
            bends_deg = {
                neighbour: self.compute_bend_deg(last_edge, neighbour, downstream)
                for neighbour in self.get_neighbours(last_edge, downstream)
                if neighbour not in path
            }
            candidates = [
                neighbour
                for neighbour, bend_deg in bends_deg.items()
                if bend_deg < _MAX_STRAIGHT_DEG or len(bends_deg) == 1
            ]
            if not candidates:
                break
            path.append(min(candidates, key=lambda candidate: (candidate.is_slip_road, bends_deg[candidate])))
        return path

    def compute_heading_deg(self, edge: Edge, downstream: bool) -> float:
        """Return the direction of travel on the street just after a junction (`downstream`) or just before it."""
        points = [
            point
            for item in self.trace_street(edge, downstream, _HEADING_BASELINE_M)
            for point in (item.shape if downstream else reversed(item.shape))
        ]
        near_point = points[0]
        far_point = next((point for point in points if math.dist(point, near_point) >= _HEADING_BASELINE_M), points[-1])
        if math.dist(far_point, near_point) < _MIN_HEADING_BASELINE_M:
            return compute_bearing_deg(*self._get_junction_positions(edge))
        return compute_bearing_deg(near_point, far_point) if downstream else compute_bearing_deg(far_point, near_point)

    def find_street_name(self, edge: Edge, downstream: bool) -> str:
        """Return the name of `edge`, or of the nearest named edge that continues it, or an empty string."""
        path = self.trace_street(edge, downstream, _HEADING_BASELINE_M)
        return next((item.street for item in path if item.street), "")

    def _get_geometry(self, edge: Edge) -> list[Point]:
        """Return the edge's line from junction centre to junction centre."""
        if edge not in self._geometries:
            self._geometries[edge] = parse_shape(edge.outline) or self._get_junction_positions(edge)
        return self._geometries[edge]

    def _get_junction_positions(self, edge: Edge) -> list[Point]:
        return [self.network.get_position(edge.from_junction), self.network.get_position(edge.to_junction)]


def get_far_junction(edge: Edge, downstream: bool) -> str:
    """Return the junction that is reached by following `edge` downstream or upstream."""
    return edge.to_junction if downstream else edge.from_junction


def get_near_junction(edge: Edge, downstream: bool) -> str:
    return get_far_junction(edge, not downstream)
