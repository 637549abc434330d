"""Assignment of a map's signal nodes (signal heads) to junctions.

Mappers put a signal on the junction's node, on each node of a dual-carriageway crossing, or at the stop line of some
of the arms. netconvert's heuristic drops or splits many of these, so it receives the assignment as input.
"""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from traffic_rl.importers.osm.reader import StreetMap, Tags, Way

MAX_STOP_LINE_DISTANCE_M = 40
_MAX_MEDIAN_WIDTH_M = 36
_MAX_JUNCTION_DIAMETER_M = 65
_SIGNAL_DIRECTIONS = {"forward": 1, "backward": -1}


@dataclass(frozen=True)
class SignalAssignment:
    ways: list[Way]
    """The roads, and the driveways that are an arm of a signal."""
    clusters: list[list[str]]
    """The nodes of each signalised junction."""
    junction_by_head: dict[str, str]
    """A junction node for each signal head that has one."""


class _Segment(NamedTuple):
    way: Way
    direction: int
    """1 along the order of the way's nodes, -1 against it."""


class _NodePath(NamedTuple):
    distance_m: float
    nodes: tuple[str, ...]


class _WayGraph:
    """The undirected graph of the nodes of `ways`."""

    def __init__(self, street_map: StreetMap, ways: Iterable[Way]) -> None:
        self.street_map = street_map
        self.segments: dict[str, dict[str, _Segment]] = defaultdict(dict)
        self.way_ends: set[str] = set()
        for way in ways:
            self.way_ends |= {way.nodes[0], way.nodes[-1]}
            for node, next_node in itertools.pairwise(way.nodes):
                self.segments[node][next_node] = _Segment(way, 1)
                self.segments[next_node][node] = _Segment(way, -1)

    def is_junction(self, node: str) -> bool:
        return len(self.segments[node]) > 2

    def is_street_intersection(self, node: str) -> bool:
        """Return False where only a slip lane diverges or merges, or where a road splits into two carriageways."""
        ways = [segment.way for segment in self.segments[node].values() if not segment.way.is_link]
        if len(ways) != 3:
            return len(ways) > 3
        one_way_count = sum(bool(way.one_way_direction) for way in ways)
        return one_way_count != 2 or len({way.tags.get("name", way.id) for way in ways}) > 1

    def find_junction_paths(self, start: str, first_nodes: Iterable[str], max_distance_m: float) -> list[_NodePath]:
        """Return the shortest path via `first_nodes` to each junction within `max_distance_m`, nearest first."""
        compute_distance_m = self.street_map.compute_distance_m
        queue = sorted(_NodePath(compute_distance_m(start, node), (start, node)) for node in first_nodes)
        visited = {start}
        paths = []
        while queue and queue[0].distance_m <= max_distance_m:
            path = heapq.heappop(queue)
            node = path.nodes[-1]
            if node in visited:
                continue
            visited.add(node)
            if self.is_junction(node):
                paths.append(path)
            for neighbour in self.segments[node]:
                distance_m = path.distance_m + compute_distance_m(node, neighbour)
                heapq.heappush(queue, _NodePath(distance_m, (*path.nodes, neighbour)))
        return paths


def assign_signal_heads(street_map: StreetMap) -> SignalAssignment:
    road_nodes = {node for way in street_map.roads for node in way.nodes}
    signalised_driveways = [
        way
        for way in street_map.driveways
        if not street_map.signals.keys().isdisjoint(way.nodes) and not road_nodes.isdisjoint(way.nodes)
    ]
    graph = _WayGraph(street_map, street_map.roads + signalised_driveways)
    junction_by_head = {head: junction for head in street_map.signals if (junction := _find_junction(graph, head))}
    heads_by_junction: dict[str, list[str]] = defaultdict(list)
    for head, junction in junction_by_head.items():
        heads_by_junction[junction].append(head)

    clusters = []
    for cluster in _group_junctions(graph, list(heads_by_junction)):
        first_head, *other_heads = (head for node in cluster for head in heads_by_junction.get(node, ()))
        # A single pedestrian signal near a side street does not make that street's junction signalised.
        if not other_heads and first_head not in cluster and _is_pedestrian_signal(street_map.signals[first_head]):
            del junction_by_head[first_head]
        else:
            clusters.append(cluster)

    signalised_nodes = {node for cluster in clusters for node in cluster}
    for head in street_map.signals.keys() - junction_by_head.keys():  # Such as a repeater on the far side.
        for path in graph.find_junction_paths(head, graph.segments[head], MAX_STOP_LINE_DISTANCE_M):
            if path.nodes[-1] in signalised_nodes:
                junction_by_head[head] = path.nodes[-1]
                break
    driveways = [
        way for way in street_map.driveways if way in signalised_driveways or not signalised_nodes.isdisjoint(way.nodes)
    ]
    return SignalAssignment(street_map.roads + driveways, clusters, junction_by_head)


def _is_pedestrian_signal(tags: Tags) -> bool:
    return any("crossing" in text for text in (*tags, tags.get("traffic_signals", "")))


def _find_junction(graph: _WayGraph, head: str) -> str | None:
    """Return the junction node that `head` controls: itself, or the nearest one downstream."""
    if graph.is_junction(head):
        return head
    tags = graph.street_map.signals[head]
    signal_direction = _SIGNAL_DIRECTIONS.get(tags.get("traffic_signals:direction", tags.get("direction", "")), 0)
    segments = graph.segments[head]
    downstream_nodes = [
        node
        for node, segment in segments.items()
        if (segment.way.one_way_direction or signal_direction) in (0, segment.direction)
    ]
    junctions = [path.nodes[-1] for path in graph.find_junction_paths(head, downstream_nodes, MAX_STOP_LINE_DISTANCE_M)]
    if not any(segment.way.is_link for segment in segments.values()):
        junctions.sort(key=lambda node: not graph.is_street_intersection(node))
    return junctions[0] if junctions else None


def _group_junctions(graph: _WayGraph, signalised_nodes: list[str]) -> list[list[str]]:
    """Cluster `signalised_nodes` across medians, with the nodes between them, by merging the shortest paths first."""
    cluster_by_node = {node: frozenset([node]) for node in signalised_nodes}
    paths = sorted(
        path
        for node in signalised_nodes
        for path in graph.find_junction_paths(node, graph.segments[node], _MAX_MEDIAN_WIDTH_M)
        if path.nodes[-1] in cluster_by_node and not graph.segments[node][path.nodes[1]].way.is_roundabout
    )
    for path in paths:
        # Other nodes are only geometry points in netconvert.
        network_nodes = [node for node in path.nodes if graph.is_junction(node) or node in graph.way_ends]
        merged = frozenset(network_nodes).union(*(cluster_by_node.get(node, ()) for node in network_nodes))
        distances_m = (graph.street_map.compute_distance_m(first, second) for first in merged for second in merged)
        if all(distance_m <= _MAX_JUNCTION_DIAMETER_M for distance_m in distances_m):
            cluster_by_node.update(dict.fromkeys(merged, merged))
    return sorted(sorted(cluster) for cluster in set(cluster_by_node.values()))
