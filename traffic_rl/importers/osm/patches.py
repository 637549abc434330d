"""Corrections to netconvert's import of a map, as input for a further netconvert run."""

import math
from typing import NamedTuple

from lxml import etree

from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.scenario.geometry import compute_turn_deg, parse_shape
from traffic_rl.scenario.network import Edge, Junction, Network
from traffic_rl.scenario.xml_writer import create_element

_MIN_QUEUE_STORAGE_M = 10
_MAX_FORK_RADIUS_M = 1.5 * _MIN_QUEUE_STORAGE_M
_MAX_FORK_ARM_COUNT = 3
_COMPACT_FORK_OUTLINE_M = ((-3, 0), (0, 3), (3, 0), (0, -3))
_MIN_OPPOSING_ANGLE_DEG = 150


class LaneTurn(NamedTuple):
    """A connection to add, by edge ids and lane indices."""

    from_edge: str
    to_edge: str
    from_lane: int
    to_lane: int

    def to_element(self) -> etree._Element:
        attributes = {"from": self.from_edge, "to": self.to_edge, "fromLane": self.from_lane, "toLane": self.to_lane}
        return create_element("connection", attributes)


def find_dropped_turns(marked: Network, unmarked: Network) -> list[LaneTurn]:
    """Return the turns that lane arrows removed. netconvert treats a lane without an arrow as through-only.

    Args:
        marked: The import with ``--osm.turn-lanes``.
        unmarked: The same import without that option.
    """
    turns = []
    for edge in unmarked.normal_edges:
        marked_edge = marked.edges.get(edge.id)
        if marked_edge is None or edge.is_slip_road:  # A slip lane's arrow does list all its turns.
            continue
        unreachable_ids = _find_unreachable_exits(marked, marked_edge)
        for target, links in unmarked.successors[edge].items():
            if target.id not in unreachable_ids:
                continue
            max_to_lane = len(marked.edges[target.id].lanes) - 1
            for link in links:
                from_lane = unmarked.lanes[link.source].index
                to_lane = min(unmarked.lanes[link.target].index, max_to_lane)
                if from_lane < len(marked_edge.lanes):
                    turns.append(LaneTurn(edge.id, target.id, from_lane, to_lane))
    return turns


def _find_unreachable_exits(network: Network, edge: Edge) -> set[str]:
    """Return the ids of the edges after `edge` to which neither it nor a parallel slip lane is connected."""
    parallel_edges = [
        item for item in network.outgoing_edges[edge.from_junction] if item.to_junction == edge.to_junction
    ]
    reachable_ids = {target.id for item in parallel_edges for target in network.successors[item]}
    return {target.id for target in network.outgoing_edges[edge.to_junction]} - reachable_ids


def create_fork_patches(network: Network) -> list[etree._Element]:
    """Return node patches that shrink acute forks, whose outline would take up the queue storage of a signal."""
    fork_ids = {
        edge.from_junction
        for edge in network.normal_edges
        if network.junctions[edge.to_junction].kind == "traffic_light" and edge.length_m < _MIN_QUEUE_STORAGE_M
    }
    patches = []
    for junction_id in sorted(fork_ids):
        junction = network.junctions[junction_id]
        if _is_elongated_fork(network, junction):
            x, y = junction.position
            outline = " ".join(f"{x + dx:.2f},{y + dy:.2f}" for dx, dy in _COMPACT_FORK_OUTLINE_M)
            patches.append(create_element("node", {"id": junction_id, "shape": outline}))
    return patches


def _is_elongated_fork(network: Network, junction: Junction) -> bool:
    neighbour_ids = {edge.from_junction for edge in network.incoming_edges[junction.id]}
    neighbour_ids |= {edge.to_junction for edge in network.outgoing_edges[junction.id]}
    return (
        junction.kind != "traffic_light"
        and len(neighbour_ids - {junction.id}) <= _MAX_FORK_ARM_COUNT
        and any(math.dist(point, junction.position) > _MAX_FORK_RADIUS_M for point in parse_shape(junction.outline))
    )


def create_crossing_patches(graph: RoadGraph) -> list[etree._Element]:
    """Return the crossings that netconvert omits: those over two carriageways that diverge from a signal."""
    network = graph.network
    patches = []
    for junction_id in graph.signal_ids:
        crossed_ids = {
            edge_id for crossing in network.crossing_edges[junction_id] for edge_id in crossing.crossed_edge_ids
        }
        for approach in filter(_has_footway, network.incoming_edges[junction_id]):
            for exit_edge in filter(_has_footway, network.outgoing_edges[junction_id]):
                edge_ids = (approach.id, exit_edge.id)
                if _is_carriageway_pair(graph, approach, exit_edge) and crossed_ids.isdisjoint(edge_ids):
                    crossed_ids.update(edge_ids)
                    patches.append(create_element("crossing", {"node": junction_id, "edges": " ".join(edge_ids)}))
    return patches


def _has_footway(edge: Edge) -> bool:
    return edge.lanes[0].permissions.allowed == frozenset({"pedestrian"})


def _is_carriageway_pair(graph: RoadGraph, approach: Edge, exit_edge: Edge) -> bool:
    """Return whether both edges are the two directions of one arm."""
    approach_deg = graph.compute_heading_deg(approach, downstream=False)
    exit_deg = graph.compute_heading_deg(exit_edge, downstream=True)
    is_opposing = abs(compute_turn_deg(approach_deg, exit_deg)) > _MIN_OPPOSING_ANGLE_DEG
    return is_opposing and approach.street == exit_edge.street
