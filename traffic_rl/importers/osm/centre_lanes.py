"""Two-way centre turn lanes, which SUMO cannot model: each becomes a turn pocket before every junction.

netconvert alone would give the centre lane to one direction, as a through lane.
"""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from lxml import etree

from traffic_rl.importers.osm.reader import Way
from traffic_rl.scenario.network import Connection, Edge, Network
from traffic_rl.scenario.xml_writer import create_element

POCKET_LENGTH_M = 60
_MIN_SPLIT_LENGTH_M = 40
"""A shorter edge gets the pocket over its whole length."""
_TAPER_LENGTH_M = 8
"""The length of the junction that netconvert builds where a lane begins."""


class PocketPatches(NamedTuple):
    """The children of netconvert's edge and connection patch files."""

    edges: list[etree._Element]
    connections: list[etree._Element]


def count_through_lanes(way: Way) -> tuple[int, int] | None:
    """Return the forward and backward lane counts of a way that has a centre lane, or None if it has none."""
    if way.one_way_direction:
        return None
    total = _parse_lane_count(way, "lanes")
    forward = _parse_lane_count(way, "lanes:forward")
    backward = _parse_lane_count(way, "lanes:backward")
    centre = _parse_lane_count(way, "lanes:both_ways")
    if not centre and (way.tags.get("centre_turn_lane") == "yes" or "turn:lanes:both_ways" in way.tags):
        centre = 1
        if total % 2 == 0 and not (forward or backward):  # Such a total leaves the centre lane out.
            total += 1
    elif not centre and forward and backward:
        centre = total - forward - backward
    if centre <= 0 or (total == 1 and "lanes:both_ways" in way.tags):  # The latter is a single-track road.
        return None
    through = max(total - centre, 2)
    forward = forward or (through - backward if backward else (through + 1) // 2)
    backward = backward or through - forward
    return max(forward, 1), max(backward, 1)


def remove_centre_lane(way: Way) -> Way:
    """Return `way` with its through lanes only."""
    if (lane_counts := count_through_lanes(way)) is None:
        return way
    forward, backward = lane_counts
    tags = {key: value for key, value in way.tags.items() if not key.endswith(":both_ways")}
    tags |= {"lanes": str(forward + backward), "lanes:forward": str(forward), "lanes:backward": str(backward)}
    return replace(way, tags=tags)


def create_pocket_patches(network: Network, way_ids: Collection[str], left_hand: bool) -> PocketPatches:
    """Return the patches that add the turn pockets.

    Args:
        network: Built with ``--output.original-names``, so that each edge lists its ways in the order of travel.
        way_ids: The ways that have a centre lane.
        left_hand: Whether traffic keeps left, so that the pockets are for right turns.
    """
    directions = ("r", "R") if left_hand else ("l", "L")
    turns_by_edge = {
        edge: turns
        for edge in network.normal_edges
        if edge.original_ids and edge.original_ids[-1] in way_ids
        if (turns := _find_shared_turns(network, edge, directions))
    }
    upstream_ids = {edge: f"{edge.id}.upstream" for edge in turns_by_edge if edge.length_m >= _MIN_SPLIT_LENGTH_M}
    patches = PocketPatches([], [])
    for edge, turns in turns_by_edge.items():
        pocket_index = len(edge.lanes)
        if edge in upstream_ids:
            patches.edges.append(_create_split(network, edge, upstream_ids[edge]))
            patches.connections.extend(
                _create_connection(upstream_ids[edge], min(lane_index, pocket_index - 1), edge.id, lane_index)
                for lane_index in range(pocket_index + 1)
            )
        else:
            patches.edges.append(create_element("edge", {"id": edge.id, "numLanes": pocket_index + 1}))
            patches.connections.extend(
                _copy_connection(network, turn, pocket_index - 1, upstream_ids, tag="delete") for turn in turns
            )
            patches.connections.extend(_create_pocket_entries(network, edge))
        for lane_links in network.successors[edge].values():  # A split discards the edge's connections.
            for link in lane_links:
                from_lane = pocket_index if link in turns else network.lanes[link.source].index
                patches.connections.append(_copy_connection(network, link, from_lane, upstream_ids))
    return patches


def _parse_lane_count(way: Way, key: str) -> int:
    """Return the value of tag `key`, or 0 if it is missing or is not a small integer."""
    value = way.tags.get(key, "")
    return int(value) if re.fullmatch(r"[0-9]{1,2}", value) else 0


def _find_shared_turns(network: Network, edge: Edge, directions: Collection[str]) -> list[Connection]:
    """Return the innermost lane's connections in `directions`, unless that lane serves nothing else."""
    links = network.leaving.get(edge.lanes[-1].id, [])
    turns = [link for link in links if link.direction in directions]
    return turns if len(turns) < len(links) else []


def _create_split(network: Network, edge: Edge, upstream_id: str) -> etree._Element:
    """Return the patch that splits `edge` where its pocket begins."""
    length_m = min(POCKET_LENGTH_M, edge.length_m / 2)  # Opposing pockets share a short block.
    setback_m = math.dist(edge.shape[-1], network.get_position(edge.to_junction))  # `pos` counts from the centre.
    attributes = {
        "pos": f"{-(setback_m + length_m + _TAPER_LENGTH_M / 2):.2f}",
        "lanes": " ".join(map(str, range(len(edge.lanes) + 1))),
        "id": f"{edge.id}.pocket",
        "idBefore": upstream_id,
        "idAfter": edge.id,
    }
    return create_element("edge", {"id": edge.id}, [create_element("split", attributes)])


def _create_pocket_entries(network: Network, edge: Edge) -> list[etree._Element]:
    """Connect each lane that runs straight into the innermost lane of `edge` to a pocket of the edge's full length."""
    return [
        _create_connection(source.id, network.lanes[link.source].index, edge.id, len(edge.lanes))
        for source, links in network.predecessors[edge].items()
        if source.is_normal
        for link in links
        if link.target == edge.lanes[-1].id and link.direction == "s"
    ]


def _copy_connection(
    network: Network, link: Connection, from_lane: int, upstream_ids: Mapping[Edge, str], tag: str = "connection"
) -> etree._Element:
    """Return `link` as a patch from lane index `from_lane`. A target that is split is replaced by its upstream part."""
    target = network.get_edge(link.target)
    target_id = upstream_ids.get(target, target.id)
    return _create_connection(
        network.lanes[link.source].edge, from_lane, target_id, network.lanes[link.target].index, tag
    )


def _create_connection(
    source_id: str, from_lane: int, target_id: str, to_lane: int, tag: str = "connection"
) -> etree._Element:
    return create_element(tag, {"from": source_id, "to": target_id, "fromLane": from_lane, "toLane": to_lane})
