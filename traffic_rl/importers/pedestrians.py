"""Pedestrian demand for a site, from its counts."""

import random
from collections import Counter
from typing import NamedTuple

from lxml import etree

from traffic_rl.importers.counts.labels import format_direction
from traffic_rl.importers.matched_counts import Interval, MatchedCounts, PedestrianCounts
from traffic_rl.scenario.geometry import compute_turn_deg
from traffic_rl.scenario.network import Edge, Network
from traffic_rl.scenario.xml_writer import create_element

_MAX_SAME_ARM_DEG = 40
_CORNER_DISTANCE_M = 5.0
"""How far from the corner a walk starts and ends."""
_CONVENTION_NOTE = (
    "Pedestrians cross the arm that they are listed under: those beside northbound traffic cross the south arm."
)


class _FootwayPosition(NamedTuple):
    edge: Edge
    offset_m: float


def sample_counted_pedestrians(
    network: Network, counts: MatchedCounts, seed: int, notes: list[str]
) -> list[etree._Element]:
    """Return a ``person`` for each counted pedestrian, who crosses the counted arm in a random direction.

    Assumptions and omitted arms are appended to `notes`.
    """
    rng = random.Random(seed)
    persons: list[etree._Element] = []
    for item in counts.pedestrians:
        ends = _find_crossing_ends(network, item)
        if ends is None:
            side = format_direction(item.heading_deg + 180).removesuffix("bound")
            notes.append(
                f"The {side} arm of {item.arms.intersection.name} has no crossing between footways, "
                "so its pedestrians were left out."
            )
            continue
        notes.append(_CONVENTION_NOTE)
        for depart_s in _sample_departures_s(item.counts, rng):
            start, end = rng.sample(ends, 2)
            walk = create_element("walk", {"from": start.edge.id, "to": end.edge.id, "arrivalPos": end.offset_m})
            attributes = {"id": f"walker{len(persons)}", "depart": f"{depart_s:.2f}", "departPos": start.offset_m}
            persons.append(create_element("person", attributes, [walk]))
    return persons


def _sample_departures_s(counts: dict[Interval, float], rng: random.Random) -> list[float]:
    return [rng.uniform(start_s, end_s - 1) for (start_s, end_s), count in counts.items() for _ in range(round(count))]


def _find_crossed_edges(item: PedestrianCounts) -> set[Edge]:
    """Return the approach and exit edges of the arm that `item` was counted on."""
    inbound_deg = item.approach.heading_deg if item.approach else item.heading_deg
    inbound_headings = [(arm, arm.heading_deg) for arm in item.arms.approaches]
    inbound_headings += [(arm, arm.heading_deg + 180) for arm in item.arms.exits]
    return {
        edge
        for arm, heading_deg in inbound_headings
        if abs(compute_turn_deg(inbound_deg, heading_deg)) < _MAX_SAME_ARM_DEG
        for edge in arm.edges
    }


def _find_crossing_ends(network: Network, item: PedestrianCounts) -> list[_FootwayPosition] | None:
    """Return a footway position on each side of the crossed arm, or None if no crossing joins two footways."""
    crossed_edges = _find_crossed_edges(item)
    crossings = [
        crossing
        for junction_id in item.arms.intersection.junction_ids
        for crossing in network.crossing_edges[junction_id]
        if any(network.edges[edge_id] in crossed_edges for edge_id in crossing.crossed_edge_ids)
    ]
    crossing_counts = Counter(
        walking_area
        for crossing in crossings
        for walking_area in (*network.predecessors[crossing], *network.successors[crossing])
    )
    ends = []
    for walking_area, crossing_count in crossing_counts.items():
        if crossing_count != 1:  # A refuge in the median, between two crossings.
            continue
        if positions := _list_footway_positions(network, walking_area):
            ends.append(min(positions, key=lambda position: position.edge not in crossed_edges))
    return ends if len(ends) == 2 and ends[0].edge is not ends[1].edge else None


def _list_footway_positions(network: Network, walking_area: Edge) -> list[_FootwayPosition]:
    """Return a position near `walking_area` on each footway that it connects."""
    incoming = [
        _FootwayPosition(edge, max(edge.length_m - _CORNER_DISTANCE_M, 0.0))
        for edge in network.predecessors[walking_area]
        if edge.is_normal
    ]
    outgoing = [
        _FootwayPosition(edge, min(edge.length_m, _CORNER_DISTANCE_M))
        for edge in network.successors[walking_area]
        if edge.is_normal
    ]
    return incoming + outgoing
