"""Validation of the demand before any simulation, and the summary of it that an episode needs."""

import contextlib
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from lxml import etree
from sumolib.miscutils import parseTime

from traffic_rl.errors import InputError
from traffic_rl.scenario.network import Network
from traffic_rl.scenario.sumocfg import is_enabled

SECONDS_PER_HOUR = 3600
VEHICLE_TAGS = ("vehicle", "trip", "flow")
DEPARTING_TAGS = (*VEHICLE_TAGS, "person", "personFlow", "container", "containerFlow")
_ROUTED_TAGS = (*VEHICLE_TAGS, "route", "walk", "personTrip", "ride")
_DISTRICT_EDGE_SUFFIXES = ("-source", "-sink")
_FLOW_TAGS = ("flow", "personFlow", "containerFlow")
_HOURLY_RATE_ATTRIBUTES = ("vehsPerHour", "personsPerHour", "containersPerHour", "perHour")
_DEFAULT_FLOW_DURATION_S = 86400.0
"""SUMO's duration of a flow without an end."""


@dataclass(frozen=True)
class Demand:
    """A summary of the demand. For a flow, the last departure is an estimate."""

    last_departure_s: float
    has_stops: bool
    has_persons: bool
    first_departure_s: float = math.inf


def expand_interval(element: etree._Element) -> Iterator[etree._Element]:
    """Yield `element`, or the children of an ``interval`` of flows, which inherit its begin and end."""
    if element.tag != "interval" or next(element.iterchildren(*DEPARTING_TAGS), None) is None:
        yield element
        return
    for child in element:
        for name in ("begin", "end") if child.tag in _FLOW_TAGS else ():
            if name in element.attrib and name not in child.attrib:
                child.set(name, element.attrib[name])
        yield child


def parse_departure_s(element: etree._Element, begin_s: float) -> float | None:
    """Return the first departure time of `element`, or None if it has no time, as with ``triggered``."""
    text = element.get("depart", element.get("begin", "begin"))
    try:
        return begin_s if text == "begin" else float(parseTime(text))
    except ValueError, TypeError:
        return None


def parse_exponential_rate(period: str) -> float | None:
    """Return the departures per second of a flow's `period` of the form ``exp(rate)``, or None for another form."""
    return float(period[len("exp(") : -1]) if period.startswith("exp(") else None


class DemandValidator:
    """Validates and summarizes the elements of route and additional files. It rejects only what SUMO would reject."""

    def __init__(self, network: Network, settings: Mapping[str, str], begin_s: float, end_s: float) -> None:
        lanes = network.lanes
        self._edges = {lane.edge for lane in lanes.values()}
        self._turns = {(lanes[link.source].edge, lanes[link.target].edge) for link in network.connections}
        self._ignores_route_errors = is_enabled(settings, "ignore-route-errors")
        self._begin_s = begin_s
        self._end_s = end_s
        self._first_departure_s = math.inf
        self._last_departure_s = -math.inf
        self._has_stops = False
        self._has_persons = False

    def add_element(self, top_element: etree._Element, path: Path) -> None:
        """Validate `top_element` of the file `path` and its descendants."""
        for element in top_element.iter():
            self._has_stops |= element.tag == "stop"
            self._has_persons |= element.tag in ("person", "personFlow")
            if element.tag in _ROUTED_TAGS and not self._ignores_route_errors:
                self._check_edges(element, path, top_element)
            if element.tag in DEPARTING_TAGS:
                self._add_departure(element, path, top_element)

    def summarize_demand(self) -> Demand:
        """Return the summary of the elements added so far."""
        return Demand(self._last_departure_s, self._has_stops, self._has_persons, self._first_departure_s)

    def _add_departure(self, element: etree._Element, path: Path, top_element: etree._Element) -> None:
        departure_s = parse_departure_s(element, self._begin_s)
        if departure_s is None:
            return
        if departure_s < 0:
            raise InputError(
                f"{_format_location(element, path, top_element)} departs at {departure_s:g}, which is negative. "
                "Give a time of 0 s or more."
            )
        self._first_departure_s = min(self._first_departure_s, departure_s)
        with contextlib.suppress(ValueError, TypeError, ZeroDivisionError):  # SUMO reports an invalid value.
            self._last_departure_s = max(self._last_departure_s, _estimate_last_departure_s(element, departure_s))

    def _check_edges(self, element: etree._Element, path: Path, top_element: etree._Element) -> None:
        for edge in " ".join(element.get(name, "") for name in ("edges", "via", "from", "to")).split():
            if edge not in self._edges and not edge.endswith(_DISTRICT_EDGE_SUFFIXES):
                raise InputError(
                    f"{_format_location(element, path, top_element)} uses the unknown edge '{edge}'. "
                    "Correct the route, or use the network that it was written for."
                )
        if element.tag == "route" and top_element.tag in VEHICLE_TAGS:
            for turn in itertools.pairwise(element.get("edges", "").split()):
                if turn not in self._turns and self._needs_connected_route(top_element):
                    raise InputError(
                        f"{_format_location(element, path, top_element)} goes from edge '{turn[0]}' to '{turn[1]}', "
                        "which are not connected. Repair it with duarouter --repair."
                    )

    def _needs_connected_route(self, vehicle: etree._Element) -> bool:
        """SUMO checks a route at insertion, unless it is to be rerouted, and only the part that the vehicle drives."""
        departure_s = parse_departure_s(vehicle, self._begin_s)
        return (
            departure_s is not None
            and self._begin_s <= departure_s < self._end_s
            and not {"reroute", "departEdge", "arrivalEdge"} & set(vehicle.attrib)
            and vehicle.find(".//stop[@jump]") is None
        )


def _format_location(element: etree._Element, path: Path, top_element: etree._Element) -> str:
    return f"{path}, line {element.sourceline}: {top_element.tag} '{top_element.get('id', '')}'"


def _estimate_last_departure_s(element: etree._Element, first_departure_s: float) -> float:
    if "depart" in element.attrib:
        return first_departure_s
    if end := element.get("end"):
        return float(parseTime(end))
    if "number" in element.attrib and (headway_s := _parse_mean_headway_s(element)) is not None:
        return first_departure_s + int(element.attrib["number"]) * headway_s
    return first_departure_s + _DEFAULT_FLOW_DURATION_S


def _parse_mean_headway_s(flow: etree._Element) -> float | None:
    """Return the mean time between the departures of `flow`, or None if it sets no rate."""
    period = flow.get("period", "")
    if (rate_per_s := parse_exponential_rate(period)) is not None:
        return 1 / rate_per_s
    if probability := flow.get("probability"):
        return 1 / float(probability)
    for attribute in _HOURLY_RATE_ATTRIBUTES:
        if rate_per_h := flow.get(attribute):
            return SECONDS_PER_HOUR / float(rate_per_h)
    return float(parseTime(period)) if period else None
