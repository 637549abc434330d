"""The road-network model: lanes, connections, signals, edges and junctions. `network_reader` loads it from a file."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from traffic_rl.scenario.geometry import Point, parse_shape
from traffic_rl.scenario.plans import Plan


class Permissions(NamedTuple):
    """The SUMO vehicle classes that may use a lane."""

    allowed: frozenset[str] | None = None
    """None allows every class that is not in `disallowed`."""
    disallowed: frozenset[str] = frozenset()

    def is_allowed(self, vehicle_class: str) -> bool:
        if self.allowed is None:
            return vehicle_class not in self.disallowed
        return vehicle_class in self.allowed


@dataclass(frozen=True, slots=True)
class Lane:
    id: str
    edge: str
    function: str
    """``normal``, ``internal``, ``crossing`` or ``walkingarea``."""
    length_m: float
    speed_m_s: float
    road: bool
    """False for footways, cycle lanes and tracks."""
    street: str
    outline: str
    """The unparsed ``shape`` attribute."""
    permissions: Permissions = field(default_factory=Permissions)

    @property
    def shape(self) -> list[Point]:
        return parse_shape(self.outline)

    @property
    def index(self) -> int:
        """The index in the lane's edge, from 0 at the kerb."""
        return int(self.id.rpartition("_")[2])


@dataclass(frozen=True, slots=True)
class Connection:
    """A link from lane `source` to lane `target`."""

    source: str
    target: str
    via: str | None
    """The first internal lane."""
    direction: str
    """SUMO's direction code: s straight, l or L left, r or R right, t or T U-turn."""
    signal: str | None = None
    index: int = -1
    """The link index in the state of `signal`."""
    crossing: str | None = None
    """The crossing's lane, if this is a pedestrian link."""
    crossing_m: float = 0.0
    must_yield: bool = False
    """Whether the link is a minor one at an unsignalised junction: give way, stop or right before left."""


@dataclass(frozen=True)
class Signal:
    """One traffic light. Several connections may share a link index, and some indices may have none."""

    id: str
    connections: tuple[Connection, ...]
    foes: frozenset[tuple[int, int]]
    """Pairs of link indices whose paths cross or merge, in both orders."""
    position: Point
    rail: str | None = None
    """A description such as "a level crossing", or None for a road signal."""

    @cached_property
    def crossings(self) -> frozenset[int]:
        """The link indices of pedestrian crossings."""
        return frozenset(link.index for link in self.connections if link.crossing)

    @cached_property
    def used(self) -> frozenset[int]:
        """The link indices that control at least one connection."""
        return frozenset(link.index for link in self.connections)

    @cached_property
    def pattern(self) -> Hashable:
        """A cache key that is equal for signals with the same links, crossings and foes, as in a grid."""
        return self.foes, tuple((link.index, bool(link.crossing), link.crossing_m) for link in self.connections)


class Junction(NamedTuple):
    """One SUMO node."""

    id: str
    kind: str
    """SUMO's junction type, such as ``priority`` or ``traffic_light``."""
    position: Point
    outline: str
    """The unparsed ``shape`` attribute."""

    @property
    def is_signalised(self) -> bool:
        return self.kind.startswith("traffic_light")


class EdgeAttributes(NamedTuple):
    """The attributes of an edge that its lanes do not hold. `Edge` documents them."""

    function: str
    from_junction: str = ""
    to_junction: str = ""
    road_type: str = ""
    outline: str = ""
    crossed_edge_ids: tuple[str, ...] = ()
    original_ids: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Edge:
    """One direction of a street between two junctions, or a path inside a junction. Edges compare by identity."""

    id: str
    lanes: tuple[Lane, ...]
    function: str
    """``normal``, ``connector``, ``internal``, ``crossing`` or ``walkingarea``."""
    from_junction: str
    to_junction: str
    road_type: str
    """SUMO's edge type, such as ``highway.primary_link``."""
    outline: str
    """The unparsed ``shape`` attribute. Empty if the edge runs straight between its junctions."""
    crossed_edge_ids: tuple[str, ...]
    """For a crossing, the edges that it crosses."""
    original_ids: tuple[str, ...]
    """The ids of the source map's ways, in the order of travel, if netconvert recorded them."""

    @property
    def is_normal(self) -> bool:
        return self.function == "normal"

    @property
    def is_slip_road(self) -> bool:
        return self.road_type.endswith("_link")

    @property
    def street(self) -> str:
        return self.lanes[0].street

    @property
    def length_m(self) -> float:
        return self.lanes[0].length_m

    @cached_property
    def car_lane_count(self) -> int:
        return sum(lane.permissions.is_allowed("passenger") for lane in self.lanes)

    @cached_property
    def shape(self) -> list[Point]:
        """The centre line of the lanes, which ends at the junctions' outlines."""
        lane_count = len(self.lanes)
        if lane_count % 2:
            return self.lanes[lane_count // 2].shape
        centre_line = []
        for points in zip(*(lane.shape for lane in self.lanes), strict=False):
            x_sum = y_sum = 0.0
            for x, y in points:
                x_sum += x
                y_sum += y
            centre_line.append((x_sum / lane_count, y_sum / lane_count))
        return centre_line


class Location(NamedTuple):
    """The unparsed attributes of a network's ``location`` element. `projection` interprets them."""

    projection: str = "!"
    """A PROJ string, or ``!`` if the network is not georeferenced."""
    offset: str = "0,0"
    boundary: str = "0,0,0,0"


@dataclass(frozen=True)
class Network:
    """A SUMO network. Edges and adjacency maps are built on first use. All keep the order of the file."""

    lanes: dict[str, Lane]
    connections: tuple[Connection, ...]
    signals: dict[str, Signal]
    plans: tuple[Plan, ...]
    left_hand: bool = False
    junctions: dict[str, Junction] = field(default_factory=dict)
    edge_attributes: dict[str, EdgeAttributes] = field(default_factory=dict)
    """By edge id. Internal edges and walking areas have no entry, as their ids and lanes define them."""
    location: Location = field(default_factory=Location)

    @cached_property
    def leaving(self) -> dict[str, list[Connection]]:
        """Vehicle connections by source lane, internal lanes included."""
        links_by_source = defaultdict(list)
        for link in self.connections:
            if {self.lanes[link.source].function, self.lanes[link.target].function} <= {"normal", "internal"}:
                links_by_source[link.source].append(link)
        return dict(links_by_source)

    @cached_property
    def entering(self) -> dict[str, list[Connection]]:
        """Vehicle connections by the next lane that they enter, which may be an internal one."""
        links_by_next_lane = defaultdict(list)
        for links in self.leaving.values():
            for link in links:
                links_by_next_lane[link.via or link.target].append(link)
        return dict(links_by_next_lane)

    @cached_property
    def edges(self) -> dict[str, Edge]:
        """Edges of every function, by id."""
        lanes_by_edge = defaultdict(list)
        for lane in self.lanes.values():
            lanes_by_edge[lane.edge].append(lane)
        edges = {}
        for edge_id, lanes in lanes_by_edge.items():
            attributes = self.edge_attributes.get(edge_id)
            if attributes is None:
                junction_id = get_enclosing_junction_id(edge_id)
                attributes = EdgeAttributes(lanes[0].function, junction_id, junction_id)
            edges[edge_id] = Edge(edge_id, tuple(lanes), *attributes)
        return edges

    @cached_property
    def normal_edges(self) -> list[Edge]:
        return [edge for edge in self.edges.values() if edge.is_normal]

    @cached_property
    def successors(self) -> dict[Edge, dict[Edge, list[Connection]]]:
        """``successors[source][target]`` holds the connections between two edges. Every edge is a key."""
        successors: dict[Edge, dict[Edge, list[Connection]]] = {edge: {} for edge in self.edges.values()}
        for link in self.connections:
            successors[self.get_edge(link.source)].setdefault(self.get_edge(link.target), []).append(link)
        return successors

    @cached_property
    def predecessors(self) -> dict[Edge, dict[Edge, list[Connection]]]:
        """``predecessors[target][source]`` holds the connections between two edges. Every edge is a key."""
        predecessors: dict[Edge, dict[Edge, list[Connection]]] = {edge: {} for edge in self.edges.values()}
        for link in self.connections:
            predecessors[self.get_edge(link.target)].setdefault(self.get_edge(link.source), []).append(link)
        return predecessors

    @cached_property
    def incoming_edges(self) -> dict[str, list[Edge]]:
        """The normal edges that end at each junction."""
        edges: dict[str, list[Edge]] = {junction_id: [] for junction_id in self.junctions}
        for edge in self.normal_edges:
            edges[edge.to_junction].append(edge)
        return edges

    @cached_property
    def outgoing_edges(self) -> dict[str, list[Edge]]:
        """The normal edges that start at each junction."""
        edges: dict[str, list[Edge]] = {junction_id: [] for junction_id in self.junctions}
        for edge in self.normal_edges:
            edges[edge.from_junction].append(edge)
        return edges

    @cached_property
    def crossing_edges(self) -> dict[str, list[Edge]]:
        """The pedestrian crossings at each junction."""
        edges: dict[str, list[Edge]] = {junction_id: [] for junction_id in self.junctions}
        for edge in self.edges.values():
            if edge.function == "crossing":
                edges[edge.to_junction].append(edge)
        return edges

    def get_edge(self, lane_id: str) -> Edge:
        """Return the edge that contains lane `lane_id`."""
        return self.edges[self.lanes[lane_id].edge]

    def get_position(self, junction_id: str) -> Point:
        return self.junctions[junction_id].position

    def list_internal_lanes(self, link: Connection) -> list[Lane]:
        """Return the internal lanes of `link`, in the order of travel."""
        if not link.via:
            return []
        return [self.lanes[link.via], *self.list_internal_lanes(self.leaving[link.via][0])]


def get_enclosing_junction_id(edge_id: str) -> str:
    """Return the junction of an internal edge, crossing or walking area, whose id is ``:<junction>_<suffix>``."""
    return edge_id[1:].rpartition("_")[0]


def remove_internal_lanes(network: Network) -> Network:
    """Return `network` as SUMO loads it with ``no-internal-links``."""
    lanes = {lane_id: lane for lane_id, lane in network.lanes.items() if lane.function != "internal"}

    def remove_vias(links: tuple[Connection, ...]) -> tuple[Connection, ...]:
        return tuple(replace(link, via=None) for link in links if link.source in lanes)

    signals = {
        signal_id: replace(signal, connections=remove_vias(signal.connections))
        for signal_id, signal in network.signals.items()
    }
    return replace(network, lanes=lanes, connections=remove_vias(network.connections), signals=signals)
