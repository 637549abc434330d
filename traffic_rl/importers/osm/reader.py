"""Reading and writing of the roads and signals of an OpenStreetMap file."""

import io
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.importers.bounded_xml import make_limit_error, read_xml_bytes
from traffic_rl.scenario.projection import LonLat
from traffic_rl.scenario.xml_reader import release_element

MAX_ROADS = 5_000
MAX_ROAD_NODES = 500_000
MAX_RESTRICTIONS_MB = 10
_MAJOR_CLASSES = ("motorway", "trunk", "primary", "secondary", "tertiary")
_ROAD_CLASSES = {
    *_MAJOR_CLASSES,
    *(f"{name}_link" for name in _MAJOR_CLASSES),
    "unclassified",
    "residential",
    "living_street",
}
_TRANSIT_MODES = {
    ("railway", "light_rail"): "light rail",
    ("railway", "tram"): "tram",
    ("railway", "rail"): "railway",
    ("railway", "narrow_gauge"): "railway",
    ("railway", "subway"): "metro",
    ("embedded_rails", "light_rail"): "light rail",
    ("embedded_rails", "tram"): "tram",
    ("highway", "busway"): "busway",
    ("highway", "bus_guideway"): "busway",
}
_ONE_WAY_DIRECTIONS = {"yes": 1, "true": 1, "1": 1, "-1": -1}
_METRES_PER_DEGREE = 111_320
_EXPORT_ADVICE = (
    "Export the area from openstreetmap.org as .osm (convert a .pbf with: osmium cat map.osm.pbf -o map.osm)."
)

type Tags = dict[str, str]


@dataclass(frozen=True)
class Way:
    id: str
    nodes: tuple[str, ...]
    tags: Tags

    @property
    def is_link(self) -> bool:
        return self.tags["highway"].endswith("_link")

    @property
    def is_roundabout(self) -> bool:
        return self.tags.get("junction") in ("roundabout", "circular")

    @property
    def one_way_direction(self) -> int:
        """1 if traffic only follows the order of `nodes`, -1 if it only goes against it, 0 for a two-way road."""
        return _ONE_WAY_DIRECTIONS.get(self.tags.get("oneway", ""), int(self.is_roundabout))


@dataclass(frozen=True)
class StreetMap:
    path: Path
    coordinates: dict[str, LonLat]
    """Of every node, by id."""
    signals: dict[str, Tags]
    """The tags of each ``highway=traffic_signals`` node, by id."""
    roads: list[Way]
    driveways: list[Way]
    restrictions: list[bytes]
    """The turn restriction relations, as XML."""
    transit_modes: list[str]
    """The kinds of track and busway at street level, none of which is imported."""

    def compute_distance_m(self, first_node: str, second_node: str) -> float:
        lon, lat = self.coordinates[first_node]
        other_lon, other_lat = self.coordinates[second_node]
        return _METRES_PER_DEGREE * math.hypot((lon - other_lon) * math.cos(math.radians(lat)), lat - other_lat)


def read_map(path: Path) -> StreetMap:
    """Read an ``.osm`` or ``.osm.gz`` file. Raises `InputError` if it is malformed, has no roads or exceeds a limit."""
    builder = _MapBuilder(path)
    try:
        for element in _iter_map_elements(read_xml_bytes(path)):
            builder.add_element(element)
    except InputError:
        raise
    except (etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise InputError(f"{path} is not a whole OpenStreetMap XML file ({error}). {_EXPORT_ADVICE}") from None
    return builder.build_map()


class _MapBuilder:
    """Accumulates the nodes, ways and relations of the map in `path`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._coordinates: dict[str, LonLat] = {}
        self._signals: dict[str, Tags] = {}
        self._ways: dict[str, Way] = {}
        self._restrictions: list[bytes] = []
        self._transit_modes: set[str] = set()
        self._road_count = 0
        self._road_node_count = 0

    def add_element(self, element: etree._Element) -> None:
        tags = {tag.get("k", ""): tag.get("v", "") for tag in element.iterchildren("tag")} if len(element) else {}
        if element.tag == "node":
            self._coordinates[element.attrib["id"]] = _parse_coordinates(element)
            if tags.get("highway") == "traffic_signals":
                self._signals[element.attrib["id"]] = tags
        elif element.tag == "way":
            self._add_way(element, tags)
        elif tags.get("type") == "restriction":
            self._restrictions.append(etree.tostring(element))

    def build_map(self) -> StreetMap:
        if sum(map(len, self._restrictions)) > MAX_RESTRICTIONS_MB * 1e6:
            raise make_limit_error(self._path, f"{MAX_RESTRICTIONS_MB} MB of turn restrictions")
        # The ways of an extract may refer to nodes beyond its boundary.
        clipped_ways = (
            replace(way, nodes=tuple(node for node in way.nodes if node in self._coordinates))
            for way in self._ways.values()
        )
        ways = [way for way in clipped_ways if len(way.nodes) > 1]
        roads = [way for way in ways if way.tags["highway"] in _ROAD_CLASSES]
        if not roads:
            raise InputError(f"{self._path} holds no roads. {_EXPORT_ADVICE} A SUMO network goes to --net.")
        return StreetMap(
            path=self._path,
            coordinates=self._coordinates,
            signals=self._signals,
            roads=roads,
            driveways=[way for way in ways if way.tags["highway"] == "service" and way.tags.get("service") != "alley"],
            restrictions=self._restrictions,
            transit_modes=sorted(self._transit_modes),
        )

    def _add_way(self, element: etree._Element, tags: Tags) -> None:
        if tags.get("tunnel", "no") == tags.get("bridge", "no") == "no":
            self._transit_modes.update(_TRANSIT_MODES[tag] for tag in tags.items() if tag in _TRANSIT_MODES)
        is_road = tags.get("highway") in _ROAD_CLASSES
        if not (is_road or tags.get("highway") == "service") or tags.get("area") == "yes":
            return
        nodes = tuple(node.attrib["ref"] for node in element.iterchildren("nd"))
        self._ways[element.attrib["id"]] = Way(element.attrib["id"], nodes, tags)
        if is_road:
            self._road_count += 1
        self._road_node_count += len(nodes)
        if self._road_count > MAX_ROADS:
            raise make_limit_error(self._path, f"{MAX_ROADS:,} road ways")
        if self._road_node_count > MAX_ROAD_NODES:
            raise make_limit_error(self._path, f"{MAX_ROAD_NODES:,} nodes on roads and driveways")


def _iter_map_elements(content: bytes) -> Iterator[etree._Element]:
    """Yield each node, way and relation that is not deleted. Every child of the root is freed once it has been read."""
    for _, element in etree.iterparse(io.BytesIO(content), remove_comments=True, remove_pis=True):
        is_deleted = element.get("action") == "delete" or element.get("visible") == "false"
        if element.tag in ("node", "way", "relation") and not is_deleted:
            yield element
        if (parent := element.getparent()) is not None and parent.getparent() is None:
            release_element(element)


def _parse_coordinates(node: etree._Element) -> LonLat:
    lon = float(node.attrib["lon"])
    lat = float(node.attrib["lat"])
    if not (abs(lon) <= 180 and abs(lat) <= 90):
        raise ValueError(f"node {node.get('id')} has lon={lon:g} and lat={lat:g}, which are not degrees")
    return lon, lat


def write_map(path: Path, street_map: StreetMap, ways: Sequence[Way], signalised_nodes: Collection[str]) -> None:
    """Write `ways` as an OSM file for netconvert, with signals on `signalised_nodes` only."""
    root = etree.Element("osm", version="0.6")
    for node in dict.fromkeys(node for way in ways for node in way.nodes):
        lon, lat = street_map.coordinates[node]
        element = etree.SubElement(root, "node", id=node, lon=str(lon), lat=str(lat))
        if node in signalised_nodes:
            etree.SubElement(element, "tag", k="highway", v="traffic_signals")
    for way in ways:
        element = etree.SubElement(root, "way", id=way.id)
        for node in way.nodes:
            etree.SubElement(element, "nd", ref=node)
        tags = way.tags
        if tags["highway"] == "service":  # netconvert closes service roads to cars.
            retained_tags = {key: value for key, value in tags.items() if key in ("name", "oneway") or "lanes" in key}
            tags = {**retained_tags, "highway": "residential", "maxspeed": "30"}
        for key, value in tags.items():
            etree.SubElement(element, "tag", k=key, v=value)
    root.extend(map(etree.fromstring, street_map.restrictions))
    etree.ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)
