"""Exempts timetabled vehicles from ``--demand-scale``.

SUMO multiplies its ``scale`` option by each vType's ``scale``, so their types get the reciprocal of the factor.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from lxml import etree

from traffic_rl.scenario.demand import VEHICLE_TAGS

SCALE_PLACEHOLDER = "traffic-rl-scale:"
"""Precedes a vType's original ``scale`` in a rewritten file, until an episode's demand factor is known."""
_DEFAULT_TYPE = "DEFAULT_VEHTYPE"
_SCALED_TAGS = (*VEHICLE_TAGS, "flowState")
_RAIL_CLASSES = ("tram", "rail", "rail_urban", "rail_electric", "rail_fast", "subway", "cable_car")


def compute_type_scale(type_scale: float, model_scale: float, demand_scale: float) -> float:
    """Return the vType ``scale`` that cancels `demand_scale`. Rounding up would add a vehicle to each flow."""
    scale = type_scale / demand_scale
    while model_scale * demand_scale * scale > model_scale * type_scale > 0:
        scale = math.nextafter(scale, 0)
    return scale


class Timetable:
    """Indexes a scenario's vehicle types by their users, and then rewrites those of timetabled vehicles.

    A vehicle is timetabled if it has a ``line``, stops at a bus or train stop, or runs on rails.
    """

    def __init__(self) -> None:
        self._scales: dict[str, str] = {}
        self._probabilities: dict[str, str] = {}
        self._distributions: dict[str, dict[str, str]] = {}
        """The probability of each member type, by the id of its vTypeDistribution."""
        self._rail_types: set[str] = set()
        self._routes_with_stops: set[str] = set()
        self._defined_types: dict[Path, set[str]] = defaultdict(set)
        self._timetabled_types: dict[Path, set[str]] = defaultdict(set)
        self._other_types: set[str] = set()

    def add_element(self, element: etree._Element, path: Path) -> None:
        """Index a top-level element of the input file `path`."""
        name = element.get("id", "")
        if element.tag in _SCALED_TAGS:
            types = self._timetabled_types[path] if self._is_timetabled(element) else self._other_types
            types.add(element.get("type", _DEFAULT_TYPE))
        elif element.tag in ("route", "routeDistribution"):
            if self._has_timetable_stops(element):
                self._routes_with_stops.update(
                    descendant.get("id", name) for descendant in (element, *element.iter("route"))
                )
        elif element.tag in ("vType", "vTypeDistribution"):
            for descendant in element.iter("vType"):
                self._add_type(descendant, path)
            if element.tag == "vTypeDistribution":
                self._add_distribution(element)

    def needs_rewrite(self, path: Path) -> bool:
        """Return whether `rewrite_elements` would change the input file `path`."""
        defines_exclusive_type = bool(self._defined_types[path] & self._exclusive_types)
        uses_shared_type = not all(map(self._is_exclusive, self._timetabled_types[path]))
        return defines_exclusive_type or uses_shared_type

    def rewrite_elements(self, elements: Iterator[etree._Element], suffix: str) -> Iterator[etree._Element]:
        """Mark the types that only timetabled vehicles use. Copy a shared type, with `suffix` after its id."""
        copied_types: set[str] = set()
        for element in elements:
            for descendant in element.iter("vType"):
                if (name := descendant.get("id", "")) in self._exclusive_types:
                    descendant.set("scale", SCALE_PLACEHOLDER + self._scales[name])
            name = element.get("type", _DEFAULT_TYPE)
            if element.tag in _SCALED_TAGS and self._is_timetabled(element) and not self._is_exclusive(name):
                if name not in copied_types:
                    copied_types.add(name)
                    yield self._copy_type(name, suffix)
                element.set("type", name + suffix)
            yield element

    def _add_distribution(self, element: etree._Element) -> None:
        referenced_types = element.get("vTypes", "").split()
        probabilities = dict(zip(referenced_types, element.get("probabilities", "").split(), strict=False))
        members = [*referenced_types, *(child.get("id", "") for child in element.iterchildren("vType"))]
        self._distributions[element.get("id", "")] = {
            member: probabilities.get(member, self._probabilities.get(member, "1")) for member in members
        }

    def _add_type(self, element: etree._Element, path: Path) -> None:
        name = element.get("id", "")
        base = element.get("refId", "")
        self._scales[name] = element.get("scale", self._scales.get(base, "1"))
        self._probabilities[name] = element.get("probability", "1")
        self._defined_types[path].add(name)
        if base:  # It would inherit the scale of its base type.
            self._other_types.add(base)
        if element.get("vClass") in _RAIL_CLASSES or (base in self._rail_types and "vClass" not in element.attrib):
            self._rail_types.add(name)

    def _is_timetabled(self, vehicle: etree._Element) -> bool:
        return (
            bool(vehicle.get("line"))
            or self._get_members(vehicle.get("type", _DEFAULT_TYPE)) <= self._rail_types
            or vehicle.get("route") in self._routes_with_stops
            or self._has_timetable_stops(vehicle)
        )

    def _has_timetable_stops(self, element: etree._Element) -> bool:
        return any(
            descendant.get("busStop")
            or descendant.get("trainStop")
            or descendant.get("refId") in self._routes_with_stops
            for descendant in element.iter("stop", "route")
        )

    def _get_members(self, name: str) -> set[str]:
        return set(self._distributions.get(name, [name]))

    @cached_property
    def _exclusive_types(self) -> set[str]:
        """The defined types that only timetabled vehicles use."""
        shared_types = set().union(*map(self._get_members, self._other_types))
        members = [self._get_members(name) for names in self._timetabled_types.values() for name in names]
        return set().union(*members) & (self._scales.keys() - shared_types)

    def _is_exclusive(self, name: str) -> bool:
        return self._get_members(name) <= self._exclusive_types

    def _copy_type(self, name: str, suffix: str) -> etree._Element:
        if name not in self._distributions:
            scale = SCALE_PLACEHOLDER + self._scales.get(name, "1")
            return etree.Element("vType", id=name + suffix, refId=name, scale=scale)
        distribution = etree.Element("vTypeDistribution", id=name + suffix)
        for member, probability in self._distributions[name].items():
            distribution.append(self._copy_type(member, f"+{name}{suffix}"))
            distribution[-1].set("probability", probability)
        return distribution
