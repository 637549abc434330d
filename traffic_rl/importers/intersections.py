"""The intersections of a network, and their lookup by a count sheet's street names, coordinates or id."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import override

from traffic_rl.errors import InputError
from traffic_rl.importers.counts.cells import JunctionLocation
from traffic_rl.importers.road_graph import RoadGraph, get_far_junction
from traffic_rl.importers.street_matching import list_street_candidates, parse_street_name
from traffic_rl.scenario.geometry import Point
from traffic_rl.scenario.network import Edge, Junction
from traffic_rl.scenario.projection import LonLat, Projection

_MATCH_RADIUS_M = 60
"""The largest distance from a coordinate to its intersection, and between the junctions of one intersection."""
_SLIP_END_RADIUS_M = 1.5 * _MATCH_RADIUS_M
_AMBIGUITY_FACTOR = 1.5
_AMBIGUITY_MARGIN_M = 10
_MIN_ARM_COUNT = 3
_MIN_MATCHED_STREET_COUNT = 2
_MAX_LISTED_CANDIDATES = 12


@dataclass(frozen=True)
class Intersection:
    """What a count sheet calls a junction: one SUMO junction, or all those of one compact signal."""

    id: str
    junctions: tuple[Junction, ...]
    streets: tuple[str, ...]
    is_signalised: bool

    @property
    def name(self) -> str:
        return " & ".join(self.streets) or self.id

    @property
    def junction_ids(self) -> tuple[str, ...]:
        return tuple(junction.id for junction in self.junctions)

    def compute_distance_m(self, point: Point) -> float:
        return min(math.dist(junction.position, point) for junction in self.junctions)

    @override
    def __str__(self) -> str:
        return f"{self.name} (id {self.id})" if self.streets else f"id {self.id}"


def list_intersections(graph: RoadGraph) -> list[Intersection]:
    """Return every intersection of three or more arms."""
    incident_edges: dict[str, list[tuple[Edge, bool]]] = defaultdict(list)  # The flag is true for an outgoing edge.
    for edge in graph.edges:
        incident_edges[edge.from_junction].append((edge, True))
        incident_edges[edge.to_junction].append((edge, False))
    signal_groups = _group_compact_signals(graph)
    grouped_ids = {junction_id for junction_ids in signal_groups.values() for junction_id in junction_ids}
    singletons = [(junction_id, [junction_id]) for junction_id in incident_edges if junction_id not in grouped_ids]
    intersections = []
    for intersection_id, junction_ids in [*signal_groups.items(), *singletons]:
        edges = [item for junction_id in junction_ids for item in incident_edges[junction_id]]
        arms = {(get_far_junction(edge, is_outgoing), edge.street) for edge, is_outgoing in edges}
        if sum(far_junction not in junction_ids for far_junction, _ in arms) >= _MIN_ARM_COUNT:
            streets = {graph.find_street_name(edge, is_outgoing) for edge, is_outgoing in edges} - {""}
            junctions = tuple(graph.network.junctions[junction_id] for junction_id in junction_ids)
            is_signalised = junction_ids[0] in graph.signal_ids
            intersections.append(Intersection(intersection_id, junctions, tuple(sorted(streets)), is_signalised))
    return intersections


def _group_compact_signals(graph: RoadGraph) -> dict[str, list[str]]:
    """Return the junction ids of each signal whose junctions are all within `_MATCH_RADIUS_M` of each other."""
    junction_ids_by_signal = defaultdict(list)
    for junction_id, signal_id in graph.signal_ids.items():
        junction_ids_by_signal[signal_id].append(junction_id)
    groups = {}
    for signal_id, junction_ids in junction_ids_by_signal.items():
        positions = [graph.network.get_position(junction_id) for junction_id in junction_ids]
        if all(math.dist(first, second) <= _MATCH_RADIUS_M for first in positions for second in positions):
            groups[signal_id] = junction_ids
    return groups


class IntersectionFinder:
    """Resolves the locations of a count sheet to intersections.

    Args:
        graph: The network to search.
        sheet_path: The count sheet, for error messages.
        map_nodes: The coordinates of the source map's nodes by id; empty if there is no map.
    """

    def __init__(self, graph: RoadGraph, sheet_path: Path, map_nodes: Mapping[str, LonLat]) -> None:
        self._projection = Projection(graph.network.location)
        self._sheet_path = sheet_path
        self._map_nodes = map_nodes
        self._intersections = list_intersections(graph)
        self._signalised = [intersection for intersection in self._intersections if intersection.is_signalised]

    def find_intersection(self, location: JunctionLocation, notes: list[str]) -> Intersection | None:
        """Return the one intersection that matches all of `location`, or None if that is outside the network.

        Assumptions are appended to `notes`. No match, or more than one, raises `InputError`.
        """
        point = None
        if location.lon_lat and self._projection.is_defined:
            point = self._projection.project_point(location.lon_lat)
            if not self._projection.contains_point(point, _MATCH_RADIUS_M):
                return None
        matches = self._match_attributes(location, point)
        if not matches:
            is_anonymous = not (location.name or location.id or location.lon_lat)
            if is_anonymous and len(self._signalised) == 1:
                (only_signal,) = self._signalised
                notes.append(
                    f"The count sheet names no junction, so it was taken to mean the only signal, {only_signal}."
                )
                return only_signal
            raise self._make_error(f"{location} was not found in the network. Its signals are", self._signalised)
        attributes = " and ".join(matches)
        first_matches, *other_matches = matches.values()
        common = [item for item in first_matches if all(item in candidates for candidates in other_matches)]
        if not common:
            union = dict.fromkeys(item for candidates in matches.values() for item in candidates)
            raise self._make_error(f"the {attributes} of {location} point to different junctions", union)
        if len(common) > 1:
            raise self._make_error(f"{location} fits more than one junction", common)
        if location.name and "name" not in matches:
            notes.append(f"{location} was matched to {common[0]} by its {attributes}, not by its name.")
        return common[0]

    def _match_attributes(self, location: JunctionLocation, point: Point | None) -> dict[str, list[Intersection]]:
        """Return the intersections that each attribute of `location` matches, without attributes that match none."""
        matches = {}
        if point is not None:
            matches["coordinates"] = self._match_point(point)
        if location.id:
            matches["id"] = self._match_id(location.id)
        if location.name:
            matches["name"] = self._match_id(location.name) or self._match_street_names(location.name)
        for hint in location.hints:
            if not any(matches.values()):
                matches["title"] = self._match_street_names(hint)
        return {attribute: candidates for attribute, candidates in matches.items() if candidates}

    def _make_error(self, cause: str, candidates: Iterable[Intersection]) -> InputError:
        names = format_truncated_list(sorted(map(str, candidates)), _MAX_LISTED_CANDIDATES)
        return InputError(
            f"{self._sheet_path}: {cause}: {names}. Put the right one's street names or id in a column called "
            '"intersection", or in a title row "Location: ...", or give columns lat and lon.'
        )

    def _match_id(self, text: str) -> list[Intersection]:
        """Match the id of a signal, of a SUMO junction, or of a map node, which netconvert may have merged."""
        identifier = re.sub(r"^(osm )?node[ /]", "", text, flags=re.IGNORECASE)
        matches = [
            intersection
            for intersection in self._intersections
            if identifier == intersection.id
            or any(_contains_node(junction, identifier) for junction in intersection.junctions)
        ]
        if not matches and identifier in self._map_nodes:
            return self._match_point(self._projection.project_point(self._map_nodes[identifier]))
        return matches

    def _match_point(self, point: Point) -> list[Intersection]:
        """Return the nearest intersection, and any other that is not clearly further from `point`."""
        distances_m = {intersection: intersection.compute_distance_m(point) for intersection in self._intersections}
        nearest_m = min(distances_m.values(), default=0)
        radius_m = min(_MATCH_RADIUS_M, _AMBIGUITY_FACTOR * nearest_m + _AMBIGUITY_MARGIN_M)
        return _exclude_slip_ends([item for item, distance_m in distances_m.items() if distance_m <= radius_m])

    def _match_street_names(self, text: str) -> list[Intersection]:
        """Return the intersections that have the most streets named in `text`, and at least two."""
        candidates = list_street_candidates(text)
        scores = {}
        for intersection in self._intersections:
            pairs = [
                (candidate, street)
                for candidate in candidates
                for street in intersection.streets
                if candidate.is_compatible(parse_street_name(street))
            ]
            scores[intersection] = min(len({pair[0] for pair in pairs}), len({pair[1] for pair in pairs}))
        best_score = max([_MIN_MATCHED_STREET_COUNT, *scores.values()])
        return _exclude_slip_ends([intersection for intersection, score in scores.items() if score == best_score])


def format_truncated_list(items: Sequence[str], max_count: int) -> str:
    """Join the first `max_count` of `items` with semicolons, and state how many are omitted."""
    text = "; ".join(items[:max_count])
    return f"{text}; and {len(items) - max_count} more" if len(items) > max_count else text


def _contains_node(junction: Junction, node_id: str) -> bool:
    """Return whether `junction` is node `node_id`, or a netconvert cluster whose id lists it."""
    return node_id == junction.id or (junction.id.startswith("cluster_") and node_id in junction.id.split("_"))


def _exclude_slip_ends(candidates: Sequence[Intersection]) -> list[Intersection]:
    """Remove the ends of slip lanes, which are near a signalised candidate and have the same street names."""
    return [
        candidate
        for candidate in candidates
        if candidate.is_signalised
        or not any(
            other.is_signalised
            and set(candidate.streets) <= set(other.streets)
            and other.compute_distance_m(candidate.junctions[0].position) <= _SLIP_END_RADIUS_M
            for other in candidates
        )
    ]
