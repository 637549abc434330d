"""The order of departures in a route file. SUMO drops every element that departs earlier than its predecessor."""

import math

from lxml import etree

from traffic_rl.scenario.demand import DEPARTING_TAGS, VEHICLE_TAGS, parse_departure_s


class DepartureOrderChecker:
    """Detects whether SUMO would drop any element of one route file."""

    def __init__(self, begin_s: float) -> None:
        self.is_sorted = True
        self._begin_s = begin_s
        self._latest_s = -math.inf

    def add_element(self, element: etree._Element) -> None:
        departure_s = parse_departure_s(element, self._begin_s) if element.tag in DEPARTING_TAGS else None
        if departure_s is None or ("depart" in element.attrib and departure_s < self._begin_s):
            return
        self.is_sorted &= departure_s >= self._latest_s
        if not element.get("line"):  # SUMO reads public transport lines ahead, so they do not advance its position.
            self._latest_s = max(self._latest_s, departure_s)


class SortKeyGenerator:
    """Computes the keys for a stable sort of one route file. Pass the elements in file order."""

    def __init__(self, begin_s: float) -> None:
        self._begin_s = begin_s
        self._vehicle_keys: dict[str | None, float] = {}
        self._previous_key = -math.inf

    def compute_key(self, element: etree._Element) -> float:
        """Return the sort key of `element`.

        Definitions, lines and vehicles without a time come first. A triggered person follows its vehicle.
        """
        if element.tag not in DEPARTING_TAGS:
            return -math.inf
        key = parse_departure_s(element, self._begin_s)
        if element.tag in VEHICLE_TAGS:
            key = -math.inf if key is None or element.get("line") else key
            self._vehicle_keys[element.get("id")] = key
        elif key is None:
            ride = element.find("*[@lines]")
            key = self._previous_key if ride is None else self._vehicle_keys.get(ride.get("lines"), self._previous_key)
        self._previous_key = key
        return key
