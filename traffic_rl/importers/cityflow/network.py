"""Convert a roadnet to netconvert's input, with ids and lane indices in SUMO's conventions."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from anyascii import anyascii
from lxml import etree

from traffic_rl.importers.cityflow.reader import Intersection, Road, Roadnet
from traffic_rl.scenario.xml_writer import create_element

NETCONVERT_OPTIONS = ("--precision", "3", "--offset.disable-normalization", "--roundabouts.guess", "false")
_FORBIDDEN_ID_CHARACTERS = " |\\'\";,<>&"


class LaneConnection(NamedTuple):
    """A lane link, by SUMO's edge ids and lane indices."""

    from_edge: str
    from_lane: int
    to_edge: str
    to_lane: int

    @property
    def lane_ids(self) -> tuple[str, str]:
        return f"{self.from_edge}_{self.from_lane}", f"{self.to_edge}_{self.to_lane}"


class RoadnetConverter:
    """Describes a validated `roadnet` in SUMO's terms.

    Attributes:
        edge_ids: SUMO's edge id, by road id.
        junction_ids: SUMO's junction id, which is also the signal id, by intersection id.
    """

    def __init__(self, roadnet: Roadnet) -> None:
        self.roadnet = roadnet
        self.edge_ids = _assign_sumo_ids([road.id for road in roadnet.roads])
        self.junction_ids = _assign_sumo_ids([intersection.id for intersection in roadnet.intersections])
        self._lane_counts = {road.id: len(road.lanes) for road in roadnet.roads}

    def map_connections(self, intersection: Intersection) -> dict[LaneConnection, list[int]]:
        """Return each lane link of `intersection`, with the indices of the road links that list it."""
        road_link_indices = defaultdict(list)
        for index, link in enumerate(intersection.road_links):
            for lane_link in link.lane_links:
                connection = LaneConnection(
                    *self._convert_lane(link.start_road, lane_link.start_lane_index),
                    *self._convert_lane(link.end_road, lane_link.end_lane_index),
                )
                road_link_indices[connection].append(index)
        return dict(road_link_indices)

    def build_netconvert_inputs(self) -> dict[str, etree._Element]:
        """Return the root elements of netconvert's input files, by option name."""
        return {
            "node-files": create_element("nodes", {}, list(self._iter_node_elements())),
            "edge-files": create_element("edges", {}, [self._create_edge_element(road) for road in self.roadnet.roads]),
            "connection-files": create_element("connections", {}, list(self._iter_connection_elements())),
        }

    def _convert_lane(self, road_id: str, lane_index: int) -> tuple[str, int]:
        """Return SUMO's edge id and lane index. CityFlow counts lanes from the centre line, and SUMO from the kerb."""
        return self.edge_ids[road_id], self._lane_counts[road_id] - 1 - lane_index

    def _iter_node_elements(self) -> Iterator[etree._Element]:
        used_ids = {name for road in self.roadnet.roads for name in (road.start_intersection, road.end_intersection)}
        for intersection in self.roadnet.intersections:
            if intersection.id in used_ids:
                attributes = {
                    "id": self.junction_ids[intersection.id],
                    "x": f"{intersection.point.x:.3f}",
                    "y": f"{intersection.point.y:.3f}",
                    "type": "traffic_light" if intersection.is_signalised else "priority",
                }
                yield create_element("node", attributes)

    def _create_edge_element(self, road: Road) -> etree._Element:
        attributes = {
            "id": self.edge_ids[road.id],
            "from": self.junction_ids[road.start_intersection],
            "to": self.junction_ids[road.end_intersection],
            "numLanes": len(road.lanes),
            "speed": max(lane.max_speed for lane in road.lanes),
            "shape": " ".join(f"{point.x:.3f},{point.y:.3f}" for point, _ in itertools.groupby(road.points)),
        }
        lanes = [
            create_element("lane", {"index": index, "width": lane.width, "speed": lane.max_speed})
            for index, lane in enumerate(reversed(road.lanes))
        ]
        return create_element("edge", attributes, lanes)

    def _iter_connection_elements(self) -> Iterator[etree._Element]:
        connected_edge_ids = set()
        for intersection in self.roadnet.real_intersections:
            for from_edge, from_lane, to_edge, to_lane in self.map_connections(intersection):
                connected_edge_ids.add(from_edge)
                attributes = {"from": from_edge, "to": to_edge, "fromLane": from_lane, "toLane": to_lane}
                yield create_element("connection", attributes)
        for edge_id in self.edge_ids.values():
            if edge_id not in connected_edge_ids:  # Without this element, netconvert would guess connections.
                yield create_element("connection", {"from": edge_id})


def _assign_sumo_ids(source_ids: Sequence[str]) -> dict[str, str]:
    """Return a distinct id that SUMO accepts for each of `source_ids`. A valid id is kept."""
    used_ids = set(source_ids)
    suffixes = itertools.count(2)
    sumo_ids = {}
    for source_id in source_ids:
        valid_id = "".join(
            character if character.isprintable() and character not in _FORBIDDEN_ID_CHARACTERS else "_"
            for character in anyascii(source_id) or "_"  # netconvert cannot connect edges with non-ASCII ids.
        )
        if valid_id.startswith(":"):
            valid_id = f"_{valid_id[1:]}"
        sumo_id = valid_id
        while sumo_id != source_id and sumo_id in used_ids:
            sumo_id = f"{valid_id}_{next(suffixes)}"
        used_ids.add(sumo_id)
        sumo_ids[source_id] = sumo_id
    return sumo_ids
