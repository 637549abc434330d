"""Conversion of a street map to a SUMO network, by several netconvert runs."""

import math
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import pyproj
from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.importers.network_file import unescape_street_names
from traffic_rl.importers.osm.centre_lanes import count_through_lanes, create_pocket_patches, remove_centre_lane
from traffic_rl.importers.osm.patches import LaneTurn, create_crossing_patches, create_fork_patches, find_dropped_turns
from traffic_rl.importers.osm.reader import StreetMap, write_map
from traffic_rl.importers.osm.signal_heads import MAX_STOP_LINE_DISTANCE_M, assign_signal_heads
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.scenario.network import Network
from traffic_rl.scenario.network_reader import EmptyNetworkError, read_network
from traffic_rl.scenario.projection import LonLat, Projection
from traffic_rl.scenario.sumo_tools import get_sumo_home, run_program
from traffic_rl.scenario.xml_writer import create_element, write_xml

_TYPE_FILE_NAMES = ("osmNetconvert.typ.xml", "osmNetconvertUrbanDe.typ.xml")
"""The second makes 50 km/h the default speed limit."""
_ROADS_FILE_NAME = "roads.net.xml"
_COMPLETE_FILE_NAME = "complete.net.xml"
_UTM_ZONE_WIDTH_DEG = 6
_UTM_ZONE_COUNT = 60


class MapConverter:
    """Imports the roads of `street_map` once. `write_network` then adds footways, crossings and any further turns.

    Args:
        street_map: The map to convert. It must have a signalised junction.
        left_hand: Whether traffic keeps left.
        temporary_directory: netconvert's working directory.
    """

    def __init__(self, street_map: StreetMap, left_hand: bool, temporary_directory: Path) -> None:
        self._street_map = street_map
        self._left_hand = left_hand
        self._directory = temporary_directory
        self._assignment = assign_signal_heads(street_map)
        if not self._assignment.clusters:
            raise InputError(
                f"{street_map.path} has no signalised junction. Export an area with one, "
                "or tag the junction's node highway=traffic_signals."
            )
        centre_lane_way_ids = {way.id for way in self._assignment.ways if count_through_lanes(way)}
        options = self._prepare_import()
        if centre_lane_way_ids:
            options.append("--output.original-names")
        self._roads = self._convert_network([*options, "--osm.turn-lanes"], _ROADS_FILE_NAME)
        self._dropped_turns = find_dropped_turns(self._roads, self._convert_network(options, "unmarked.net.xml"))
        if centre_lane_way_ids:
            self._add_turn_pockets(centre_lane_way_ids)

    def write_network(self, path: Path, u_turns: Iterable[tuple[str, str]] = ()) -> Network:
        """Write the network to `path`, with netconvert's signal times, and return it.

        `u_turns` are pairs of edge ids whose innermost lanes are to be connected.
        """
        edges = self._roads.edges
        turns = self._dropped_turns + [
            LaneTurn(from_edge, to_edge, len(edges[from_edge].lanes) - 1, len(edges[to_edge].lanes) - 1)
            for from_edge, to_edge in u_turns
        ]
        options = [
            *("-s", _ROADS_FILE_NAME),
            *("-x", self._write_turns(turns)),
            *("-n", self._write_patch("forks.nod.xml", "nodes", create_fork_patches(self._roads))),
            *("--sidewalks.guess", "--sidewalks.guess.min-speed", "0", "--sidewalks.guess.max-speed", "23"),
            *("--crossings.guess", "--crossings.guess.speed-threshold", "0", "--tls.rebuild"),  # Only at signals.
        ]
        if motorway_ids := [edge.id for edge in self._roads.normal_edges if "motorway" in edge.road_type]:
            options.append("--sidewalks.guess.exclude=" + ",".join(motorway_ids))
        network = self._convert_network(options, _COMPLETE_FILE_NAME)
        if crossings := create_crossing_patches(RoadGraph(network)):
            patch_name = self._write_patch("crossings.con.xml", "connections", crossings)
            options = ["-s", _COMPLETE_FILE_NAME, "-x", patch_name, "--tls.rebuild"]
            network = self._convert_network(options, _COMPLETE_FILE_NAME)
        (self._directory / _COMPLETE_FILE_NAME).replace(path)
        unescape_street_names(path)
        return network

    def list_dropped_signals(self, network: Network) -> list[str]:
        """Return a description of each of the map's signal nodes that controls nothing in `network`."""
        projection = Projection(network.location)
        signal_positions = [junction.position for junction in network.junctions.values() if junction.is_signalised]
        descriptions = []
        for head in self._street_map.signals:
            if junction_node := self._assignment.junction_by_head.get(head):
                point = projection.project_point(self._street_map.coordinates[junction_node])
                if any(math.dist(point, position) <= MAX_STOP_LINE_DISTANCE_M for position in signal_positions):
                    continue
            streets = [way.tags["name"] for way in self._street_map.roads if "name" in way.tags and head in way.nodes]
            descriptions.append(f"node {head} on {streets[0]}" if streets else f"node {head}")
        return descriptions

    def _prepare_import(self) -> list[str]:
        """Write the input files of the first netconvert run, and return its options."""
        clusters = self._assignment.clusters
        ways = [remove_centre_lane(way) for way in self._assignment.ways]
        signalised_nodes = {node for cluster in clusters for node in cluster}
        write_map(self._directory / "roads.osm", self._street_map, ways, signalised_nodes)
        projection = _format_utm_projection(self._street_map.coordinates[clusters[0][0]])
        joins = _create_joins(self._street_map, clusters, pyproj.Proj(projection))
        # netconvert splits lists of files at commas, which an absolute path may contain.
        for name in _TYPE_FILE_NAMES:
            (self._directory / name).write_bytes((get_sumo_home() / "data" / "typemap" / name).read_bytes())
        return [
            *("--osm-files", "roads.osm", "--type-files", ",".join(_TYPE_FILE_NAMES)),
            *("--node-files", self._write_patch("joins.nod.xml", "nodes", joins)),
            *("--geometry.remove", "--junctions.join", "--junctions.join-dist", "15", "--output.street-names"),
            *("--keep-edges.by-vclass", "passenger,bus", "--osm.lane-access", "--proj", projection),
            *(["--lefthand"] if self._left_hand else []),
        ]

    def _add_turn_pockets(self, way_ids: Collection[str]) -> None:
        # Dropped turns are restored first: they may need a pocket, and a split renames the edges that they refer to.
        if self._dropped_turns:
            self._patch_roads(["-x", self._write_turns(self._dropped_turns)])
            self._dropped_turns = []
        patches = create_pocket_patches(self._roads, way_ids, self._left_hand)
        edge_patch_name = self._write_patch("pockets.edg.xml", "edges", patches.edges)
        connection_patch_name = self._write_patch("pockets.con.xml", "connections", patches.connections)
        self._patch_roads(["-e", edge_patch_name, "-x", connection_patch_name, "--tls.rebuild"])

    def _patch_roads(self, options: Sequence[str]) -> None:
        self._roads = self._convert_network(["-s", _ROADS_FILE_NAME, *options], _ROADS_FILE_NAME)

    def _write_turns(self, turns: Iterable[LaneTurn]) -> str:
        return self._write_patch("turns.con.xml", "connections", [turn.to_element() for turn in turns])

    def _write_patch(self, file_name: str, root_tag: str, children: Sequence[etree._Element]) -> str:
        """Write an input file for netconvert, and return `file_name`."""
        write_xml(self._directory / file_name, create_element(root_tag, {}, children))
        return file_name

    def _convert_network(self, options: Sequence[str], output_name: str) -> Network:
        """Run netconvert with `options`, and return the network that it writes to `output_name`."""
        arguments = [*options, "-o", output_name, "--no-turnarounds", "--no-warnings"]
        error_prefix = f"netconvert could not import {self._street_map.path}"
        run_program("netconvert", arguments, self._directory, error_prefix)
        try:
            return read_network(self._directory / output_name)
        except EmptyNetworkError:  # The source reports that the map has no signal that cars pass.
            return Network({}, (), {}, ())


def _format_utm_projection(lon_lat: LonLat) -> str:
    """Return the PROJ string of the UTM zone that contains `lon_lat`."""
    zone = int((lon_lat[0] + 180) // _UTM_ZONE_WIDTH_DEG) % _UTM_ZONE_COUNT + 1
    return f"+proj=utm +zone={zone} +ellps=WGS84 +datum=WGS84 +units=m +no_defs"


def _create_joins(street_map: StreetMap, clusters: list[list[str]], projection: pyproj.Proj) -> list[etree._Element]:
    """Return a ``join`` at the centroid of each cluster of several nodes.

    Without an explicit position, netconvert puts a joined node a million kilometres away in left-hand traffic.
    """
    joins = []
    for cluster in clusters:
        if len(cluster) > 1:
            xs, ys = zip(*(projection(*street_map.coordinates[node]) for node in cluster), strict=True)
            attributes = {"nodes": " ".join(cluster), "x": f"{sum(xs) / len(xs):.2f}", "y": f"{sum(ys) / len(ys):.2f}"}
            joins.append(create_element("join", attributes))
    return joins
