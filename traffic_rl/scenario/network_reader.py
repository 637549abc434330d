"""Read a SUMO ``.net.xml`` file into a `Network`, in one pass."""

from collections import defaultdict
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.scenario.geometry import Point
from traffic_rl.scenario.network import (
    Connection,
    EdgeAttributes,
    Junction,
    Lane,
    Location,
    Network,
    Permissions,
    Signal,
    get_enclosing_junction_id,
)
from traffic_rl.scenario.plans import Plan, read_plan
from traffic_rl.scenario.street_names import unescape_street_name
from traffic_rl.scenario.xml_reader import iter_root_children

MAX_SIGNALS = 2500
_RAIL_JUNCTION_DESCRIPTIONS = {"rail_signal": "a rail signal", "rail_crossing": "a level crossing"}
_GEOMETRY_TAGS = {"edge", "junction", "connection", "roundabout", "prohibition", "type", "location"}
_NON_ROAD_CLASSES = {"pedestrian", "bicycle", "scooter", "tram", "rail", "rail_urban", "rail_electric", "rail_fast"}
_MINOR_LINK_STATES = ("m", "s", "w", "=")


class EmptyNetworkError(InputError):
    """The file is XML, but has no lanes."""


class _RightOfWayTable(NamedTuple):
    """The foe matrix of one signalised or rail junction."""

    junction_kind: str
    incoming_lane_ids: list[str]
    foe_masks: list[str]
    """One bit string per link, with link 0 last."""


def read_network(path: Path, begin_s: float = 0.0, other_elements: list[etree._Element] | None = None) -> Network:
    """Read the network in `path`, plain or gzipped.

    Args:
        path: A ``.net.xml`` file.
        begin_s: The simulation's start time, to which a program's offset may refer.
        other_elements: If not None, receives a copy of each element that is not road geometry: signal programs, and
            anything that an additional file may hold.

    Raises:
        InputError: The file is not a SUMO network, or has more than `MAX_SIGNALS` signals.
    """
    builder = _NetworkBuilder(begin_s)
    element = None
    try:
        for element in iter_root_children(path, "network"):
            if other_elements is not None and element.tag not in _GEOMETRY_TAGS:
                other_elements.append(deepcopy(element))
            builder.add_element(element)
            if len(builder.signal_ids) > MAX_SIGNALS:
                raise InputError(
                    f"{path} has more than {MAX_SIGNALS:,} signals, which is the limit. "
                    "Cut out the area that you study with netconvert --keep-edges.in-boundary."
                )
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        line = element.sourceline if element is not None else 1
        raise InputError(f"{path}, line {line}: {error} is missing or wrong. Rebuild it with netconvert.") from None
    if not builder.lanes:
        raise EmptyNetworkError(f"{path} holds no lanes, so it is not a SUMO network. Name a .net.xml as the net-file.")
    return builder.build_network()


class _NetworkBuilder:
    """Accumulates the children of a network file's root element."""

    def __init__(self, begin_s: float) -> None:
        self.lanes: dict[str, Lane] = {}
        self.signal_ids: set[str] = set()
        self._begin_s = begin_s
        self._connections: list[Connection] = []
        self._plans: list[Plan] = []
        self._junctions: dict[str, Junction] = {}
        self._edge_attributes: dict[str, EdgeAttributes] = {}
        self._tables: dict[str, _RightOfWayTable] = {}
        self._location = Location()
        self._left_hand = False

    def add_element(self, element: etree._Element) -> None:
        match element.tag:
            case "edge":
                self._add_edge(element)
            case "connection":
                self._connections.append(_parse_connection(element, self.lanes))
            case "junction":
                self._add_junction(element)
            case "tlLogic":
                plan = read_plan(element, self._begin_s)
                self._plans.append(plan)
                self.signal_ids.add(plan.signal)
            case "location":
                self._location = Location(
                    projection=element.get("projParameter", self._location.projection),
                    offset=element.get("netOffset", self._location.offset),
                    boundary=element.get("convBoundary", self._location.boundary),
                )

    def build_network(self) -> Network:
        return Network(
            lanes=self.lanes,
            connections=tuple(self._connections),
            signals=_build_signals(self.lanes, self._connections, list(self._tables.values())),
            plans=tuple(self._plans),
            left_hand=self._left_hand,
            junctions=self._junctions,
            edge_attributes=self._edge_attributes,
            location=self._location,
        )

    def _add_edge(self, edge: etree._Element) -> None:
        edge_id = edge.attrib["id"]
        function = edge.get("function", "normal")
        lane_function = "normal" if function == "connector" else function
        street = unescape_street_name(edge.get("name", ""))
        for lane in edge.iterchildren("lane"):
            lane_id = lane.attrib["id"]
            permissions, is_road = _parse_permissions(lane.get("allow"), lane.get("disallow"))
            length_m = float(lane.attrib["length"])
            speed_m_s = float(lane.attrib["speed"])
            outline = lane.get("shape", "")
            self.lanes[lane_id] = Lane(
                lane_id, edge_id, lane_function, length_m, speed_m_s, is_road, street, outline, permissions
            )
        if function == "crossing":
            junction_id = get_enclosing_junction_id(edge_id)
            crossed_edge_ids = tuple(edge.get("crossingEdges", "").split())
            self._edge_attributes[edge_id] = EdgeAttributes(
                function, junction_id, junction_id, crossed_edge_ids=crossed_edge_ids
            )
        elif lane_function == "normal":
            self._edge_attributes[edge_id] = EdgeAttributes(
                function,
                from_junction=edge.get("from", ""),
                to_junction=edge.get("to", ""),
                road_type=edge.get("type", ""),
                outline=edge.get("shape", ""),
                original_ids=_parse_original_ids(edge),
            )

    def _add_junction(self, junction: etree._Element) -> None:
        root = junction.getparent()
        self._left_hand = root is not None and root.get("lefthand") in ("true", "1")
        kind = junction.get("type", "")
        if kind == "internal":
            return
        junction_id = junction.get("id", "")
        position = (float(junction.get("x", 0)), float(junction.get("y", 0)))
        self._junctions[junction_id] = Junction(junction_id, kind, position, junction.get("shape", ""))
        if kind.startswith(("traffic_light", "rail_")):
            foe_masks = [request.get("foes", "") for request in junction.iterchildren("request")]
            self._tables[junction_id] = _RightOfWayTable(kind, junction.get("incLanes", "").split(), foe_masks)


@lru_cache(maxsize=256)
def _parse_permissions(allow: str | None, disallow: str | None) -> tuple[Permissions, bool]:
    """Return the permissions of a lane with these attributes, and its `Lane.road`."""
    if disallow == "all":
        return Permissions(allowed=frozenset()), False
    allowed = frozenset((allow or "").split())
    is_road = not (allowed and allowed <= _NON_ROAD_CLASSES)
    if disallow is not None:
        return Permissions(disallowed=frozenset(disallow.split())), is_road
    return Permissions(allowed=None if allow is None else allowed), is_road


def _parse_original_ids(edge: etree._Element) -> tuple[str, ...]:
    """Return the ids that netconvert's ``--output.original-names`` stores in the first lane of `edge`."""
    first_lane = next(edge.iterchildren("lane"), None)
    if first_lane is not None:
        for parameter in first_lane:
            if parameter.get("key") == "origId":
                return tuple(parameter.get("value", "").split())
    return ()


def _parse_connection(element: etree._Element, lanes: dict[str, Lane]) -> Connection:
    source = lanes[f"{element.get('from')}_{element.get('fromLane')}"]
    target = lanes[f"{element.get('to')}_{element.get('toLane')}"]
    link_index = int(element.get("linkIndex", -1))
    crossing = None
    if target.function == "crossing":
        crossing = target
    elif source.function == "crossing":
        crossing = source
    return Connection(
        source=source.id,
        target=target.id,
        via=element.get("via"),
        direction=element.get("dir", "s"),
        signal=element.get("tl") if link_index >= 0 else None,
        index=link_index,
        crossing=crossing.id if crossing else None,
        crossing_m=crossing.length_m if crossing else 0.0,
        must_yield=element.get("state") in _MINOR_LINK_STATES,
    )


def _build_signals(
    lanes: dict[str, Lane], connections: list[Connection], tables: list[_RightOfWayTable]
) -> dict[str, Signal]:
    """Return the signals by id, sorted by id."""
    table_links_by_source = defaultdict(list)
    links_by_signal = defaultdict(list)
    link_indices_by_crossing = defaultdict(list)
    for link in connections:
        # A right-of-way table has a row for each vehicle connection and each crossing, in the order of the file.
        uses_walking_area = "walkingarea" in (lanes[link.source].function, lanes[link.target].function)
        if link.crossing == link.target or not uses_walking_area:
            table_links_by_source[link.source].append(link)
        if link.signal:
            links_by_signal[link.signal].append(link)
            if link.crossing:
                link_indices_by_crossing[link.crossing].append(link.index)

    foes: dict[str, set[tuple[int, int]]] = defaultdict(set)
    rail_descriptions: dict[str, str] = {}
    for table in tables:
        links = [link for lane_id in table.incoming_lane_ids for link in table_links_by_source[lane_id]]
        link_indices = [link_indices_by_crossing[link.crossing] if link.crossing else [link.index] for link in links]
        _add_foes(foes, links, link_indices, table.foe_masks)
        if description := _RAIL_JUNCTION_DESCRIPTIONS.get(table.junction_kind):
            rail_descriptions.update((link.signal, description) for link in links if link.signal)

    return {
        signal_id: Signal(
            id=signal_id,
            connections=tuple(sorted(links, key=lambda link: link.index)),
            foes=frozenset(foes[signal_id]),
            position=_compute_stop_line_centre(lanes, links),
            rail=rail_descriptions.get(signal_id),
        )
        for signal_id, links in sorted(links_by_signal.items())
    }


def _add_foes(
    foes: dict[str, set[tuple[int, int]]], links: list[Connection], link_indices: list[list[int]], foe_masks: list[str]
) -> None:
    """Add one junction's conflicting pairs to `foes`. A crossing has one table row, but may have two link indices."""
    for link, indices, mask in zip(links, link_indices, foe_masks, strict=False):
        for other_link, other_indices, bit in zip(links, link_indices, reversed(mask), strict=False):
            if bit == "1" and link.signal and other_link.signal == link.signal:
                foes[link.signal].update(
                    pair for i in indices for j in other_indices if i != j for pair in ((i, j), (j, i))
                )


def _compute_stop_line_centre(lanes: dict[str, Lane], links: list[Connection]) -> Point:
    """Return the mean of the end points of the source lanes of `links`."""
    xs, ys = zip(*((lanes[link.source].shape or [(0.0, 0.0)])[-1] for link in links), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
