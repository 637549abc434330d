"""Validation of the references and the size of a roadnet, which its schema cannot express."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from traffic_rl.errors import InputError
from traffic_rl.importers.bounded_xml import make_limit_error
from traffic_rl.importers.cityflow.reader import Intersection, Road, Roadnet
from traffic_rl.scenario.network_reader import MAX_SIGNALS

MAX_LANE_LINK_COUNT = 100_000
_MAX_JUNCTION_LINK_COUNT = 255
"""SUMO computes no right of way at a junction with more."""


def validate_roadnet(roadnet: Roadnet, path: Path) -> None:
    """Raise `InputError` for the first inconsistency in `roadnet`, which was read from `path`."""
    intersections = roadnet.real_intersections
    if sum(map(_count_lane_links, intersections)) > MAX_LANE_LINK_COUNT:
        raise make_limit_error(path, f"{MAX_LANE_LINK_COUNT:,} lane links")
    if cause := next(_iter_errors(roadnet), None):
        raise InputError(f"{path}: {cause}. Correct the file.")
    signal_count = sum(intersection.is_signalised for intersection in intersections)
    if signal_count > MAX_SIGNALS:
        raise make_limit_error(path, f"{MAX_SIGNALS:,} signals")
    if not signal_count:
        raise InputError(f"{path} has no signal. Give lightphases to an intersection that is not virtual.")


def _count_lane_links(intersection: Intersection) -> int:
    return sum(len(link.lane_links) for link in intersection.road_links)


def _iter_errors(roadnet: Roadnet) -> Iterator[str]:
    intersection_counts = Counter(intersection.id for intersection in roadnet.intersections)
    road_counts = Counter(road.id for road in roadnet.roads)
    for kind, counts in (("intersections", intersection_counts), ("roads", road_counts)):
        yield from (f"{count} {kind} have the id {name!r}" for name, count in counts.items() if count > 1)
    for road in roadnet.roads:
        for intersection_id in (road.start_intersection, road.end_intersection):
            if intersection_id not in intersection_counts:
                yield f"road {road.id!r} names the intersection {intersection_id!r}, which does not exist"
        if road.start_intersection == road.end_intersection:
            yield f"road {road.id!r} starts and ends at one intersection, which SUMO does not allow"
        if not road.length_m:
            yield f"the points of road {road.id!r} are all equal"
    roads = {road.id: road for road in roadnet.roads}
    for intersection in roadnet.real_intersections:
        for cause in _iter_intersection_errors(intersection, roads):
            yield f"at intersection {intersection.id!r}, {cause}"


def _iter_intersection_errors(intersection: Intersection, roads: Mapping[str, Road]) -> Iterator[str]:
    if (link_count := _count_lane_links(intersection)) > _MAX_JUNCTION_LINK_COUNT:
        yield f"there are {link_count} lane links, and SUMO's limit is {_MAX_JUNCTION_LINK_COUNT}"
    for index, link in enumerate(intersection.road_links):
        start_road = roads.get(link.start_road)
        end_road = roads.get(link.end_road)
        if start_road is None or start_road.end_intersection != intersection.id:
            yield f"roadLinks[{index}] has the startRoad {link.start_road!r}, but no such road ends there"
        elif end_road is None or end_road.start_intersection != intersection.id:
            yield f"roadLinks[{index}] has the endRoad {link.end_road!r}, but no such road starts there"
        else:
            for lane_link in link.lane_links:
                for road, lane in ((start_road, lane_link.start_lane_index), (end_road, lane_link.end_lane_index)):
                    if lane >= len(road.lanes):
                        yield f"roadLinks[{index}] uses lane {lane} of {road.id!r}, whose last is {len(road.lanes) - 1}"
    road_link_count = len(intersection.road_links)
    for phase in intersection.phases:
        for index in phase.available_road_links:
            if index >= road_link_count:
                yield f"availableRoadLinks has the index {index}, but there are {road_link_count} roadLinks"
