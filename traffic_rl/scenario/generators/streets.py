"""Streets, and the directed roads, turns and lane assignments derived from them, for right-hand traffic."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

RIGHT, THROUGH, LEFT, U_TURN = "rslt"
"""SUMO's letters for the direction of a turn. A string of them is a set of turns."""

_MIN_EDGE_LENGTH_M = 4.0
_MIN_U_TURN_ANGLE = math.radians(179)


@dataclass(frozen=True)
class Node:
    """A junction, a boundary of the network, or a point that splits a street into edges."""

    id: str
    x_m: float
    y_m: float
    has_signal: bool = False

    def compute_distance_m(self, other: Node) -> float:
        """Return the straight-line distance to `other`."""
        return math.hypot(other.x_m - self.x_m, other.y_m - self.y_m)

    def compute_bearing(self, other: Node) -> float:
        """Return the direction to `other`, in radians anticlockwise from east."""
        return math.atan2(other.y_m - self.y_m, other.x_m - self.x_m)

    def create_offset_node(self, node_id: str, bearing: float, distance_m: float) -> Node:
        """Return an unsignalled node that is `distance_m` away, in the direction `bearing`."""
        return Node(node_id, self.x_m + distance_m * math.cos(bearing), self.y_m + distance_m * math.sin(bearing))


@dataclass(frozen=True)
class Carriageway:
    """The lanes of one direction of a street."""

    lane_count: int = 1
    pocket_turns: str = ""
    """The turns that get an added lane, for the last `pocket_length_m` before the junction's centre."""
    pocket_length_m: float = 0.0
    exclusive_turns: str = ""
    """The turns that get a full-length lane exclusively, provided that one remains for through traffic."""


@dataclass(frozen=True)
class Street:
    """A straight segment between two nodes. A through movement connects two streets with the same `axis`."""

    start: Node
    end: Node
    axis: int
    speed_m_s: float
    forward: Carriageway | None
    backward: Carriageway | None
    priority: int = 1
    split_positions_m: tuple[float, ...] = ()
    """Distances from `start` at which an unsignalled node splits the edges."""
    length_m: float | None = None
    """The edge length of an unsplit street, if the junctions' areas must not be subtracted from it."""


@dataclass(frozen=True)
class Edge:
    """A SUMO edge. Its `lane_count` includes one lane for each of its `pocket_turns`."""

    id: str
    start: Node
    end: Node
    pocket_turns: str
    lane_count: int


@dataclass(frozen=True, eq=False)
class Road:
    """The edges that lead from one end of a street to the other."""

    street: Street
    carriageway: Carriageway
    edges: tuple[Edge, ...]

    @property
    def start(self) -> Node:
        return self.edges[0].start

    @property
    def end(self) -> Node:
        return self.edges[-1].end


@dataclass(frozen=True, eq=False)
class Turn:
    """A movement from the end of `source` to the start of `target`."""

    source: Road
    target: Road
    direction: str
    lane_pairs: tuple[tuple[int, int], ...]
    """The source and target index of each connected pair of vehicle lanes, counted from the right."""


@dataclass(frozen=True)
class StreetLayout:
    """The roads of a network, and the turns that connect them."""

    turns: dict[Road, tuple[Turn, ...]]
    """Every road, with the turns at its end. A road that leaves the network has none."""
    crossing_signal_ids: frozenset[str] = frozenset()
    """The signals that have a crossing on every leg. If there are any, every street has sidewalks."""

    def list_turns(self) -> list[Turn]:
        """Return the turns of all roads."""
        return [turn for turns in self.turns.values() for turn in turns]

    def list_entry_roads(self) -> list[Road]:
        """Return the roads that are the target of no turn."""
        target_roads = {turn.target for turn in self.list_turns()}
        return [road for road in self.turns if road not in target_roads]


def build_street_layout(
    streets: Sequence[Street],
    directions: str = RIGHT + THROUGH + LEFT,
    crossing_signal_ids: frozenset[str] = frozenset(),
) -> StreetLayout:
    """Connect `streets` at their shared nodes, with the turns in `directions`."""
    outgoing: dict[str, list[tuple[Street, Node]]] = defaultdict(list)
    for street in streets:
        for _, start, end in _iter_carriageways(street):
            outgoing[start.id].append((street, end))

    def list_exits(street: Street, start: Node, end: Node) -> list[tuple[str, Node]]:
        """Return the direction and the target's end node of each allowed turn at `end`."""
        exits = []
        for target_street, target_end in outgoing[end.id]:
            direction = _classify_turn(street, start, end, target_street, target_end)
            # Only signals have U-turns: elsewhere they would connect the two directions of a dead end.
            if direction in directions and (direction != U_TURN or end.has_signal):
                exits.append((direction, target_end))
        return exits

    # Both are keyed by the ids of a road's start and end.
    roads = {}
    exits_by_road = {}
    for street in streets:
        nodes = _split_street(street)
        for carriageway, start, end in _iter_carriageways(street):
            exits = exits_by_road[start.id, end.id] = list_exits(street, start, end)
            pocket_turns = _select_pocket_turns(carriageway, {direction for direction, _ in exits})
            edges = _build_edges(nodes if start is street.start else nodes[::-1], carriageway, pocket_turns)
            roads[start.id, end.id] = Road(street, carriageway, edges)
    turns = {
        road: _build_turns(road, [(direction, roads[road.end.id, node.id]) for direction, node in exits_by_road[key]])
        for key, road in roads.items()
    }
    return StreetLayout(turns, crossing_signal_ids)


def _iter_carriageways(street: Street) -> Iterator[tuple[Carriageway, Node, Node]]:
    """Yield each carriageway of `street` with its start and end."""
    if street.forward:
        yield street.forward, street.start, street.end
    if street.backward:
        yield street.backward, street.end, street.start


def _classify_turn(street: Street, start: Node, junction: Node, target_street: Street, target_end: Node) -> str:
    angle = math.remainder(junction.compute_bearing(target_end) - start.compute_bearing(junction), math.tau)
    if abs(angle) > _MIN_U_TURN_ANGLE:
        return U_TURN
    if target_street.axis == street.axis:
        return THROUGH
    return LEFT if angle > 0 else RIGHT


def _select_pocket_turns(carriageway: Carriageway, directions: set[str]) -> str:
    """Return the pocket turns of `carriageway` that are useful if its exits have `directions`."""
    pocket_turns = "".join(turn for turn in carriageway.pocket_turns if turn in directions)
    if THROUGH in directions:
        return pocket_turns
    # The stem of a T-junction needs only one lane for each turn.
    return pocket_turns[: max(len(directions - {U_TURN}) - carriageway.lane_count, 0)]


def _split_street(street: Street) -> list[Node]:
    """Return the nodes of `street` in order: its ends, its split positions and the starts of its pockets."""
    start = street.start
    end = street.end
    length_m = start.compute_distance_m(end)
    positions_m = list(street.split_positions_m)
    if street.forward and street.forward.pocket_turns:
        positions_m.append(length_m - street.forward.pocket_length_m)
    if street.backward and street.backward.pocket_turns:
        positions_m.append(street.backward.pocket_length_m)
    nodes = [start]
    for position_m in sorted(positions_m):
        if start.compute_distance_m(nodes[-1]) + _MIN_EDGE_LENGTH_M <= position_m <= length_m - _MIN_EDGE_LENGTH_M:
            node_id = f"{start.id}_{end.id}.{len(nodes)}"
            nodes.append(start.create_offset_node(node_id, start.compute_bearing(end), position_m))
    return [*nodes, end]


def _build_edges(nodes: Sequence[Node], carriageway: Carriageway, pocket_turns: str) -> tuple[Edge, ...]:
    edges = []
    for index, (start, end) in enumerate(pairwise(nodes)):
        midpoint_to_junction_m = end.compute_distance_m(nodes[-1]) + start.compute_distance_m(end) / 2
        edge_pocket_turns = pocket_turns if midpoint_to_junction_m < carriageway.pocket_length_m else ""
        edge_id = f"{nodes[0].id}_{nodes[-1].id}" + (f"#{index}" if len(nodes) > 2 else "")
        edges.append(Edge(edge_id, start, end, edge_pocket_turns, carriageway.lane_count + len(edge_pocket_turns)))
    return tuple(edges)


def _assign_lanes(road: Road, directions: set[str]) -> dict[str, list[int]]:
    """Return, by direction, the indices of the lanes at the stop line that serve it."""
    last_edge = road.edges[-1]
    lanes = list(range(last_edge.lane_count))
    assignment = {RIGHT: lanes[:1], LEFT: lanes[-1:], U_TURN: lanes[-1:]}
    if THROUGH in directions:
        for turn in last_edge.pocket_turns + road.carriageway.exclusive_turns:
            if turn in directions and assignment[turn][0] in lanes and len(lanes) > 1:
                lanes.remove(assignment[turn][0])
        assignment[THROUGH] = lanes
    elif {LEFT, RIGHT} <= directions:
        right_lane_count = max(len(lanes) // 2, 1)
        assignment[RIGHT] = lanes[:right_lane_count]
        assignment[LEFT] = lanes[right_lane_count:] or lanes
    else:
        assignment[RIGHT] = assignment[LEFT] = lanes
    return assignment


def _build_turns(road: Road, exits: Sequence[tuple[str, Road]]) -> tuple[Turn, ...]:
    assignment = _assign_lanes(road, {direction for direction, _ in exits})
    turns = []
    for direction, target in exits:
        source_lanes = assignment[direction]
        target_lanes = list(range(target.edges[0].lane_count))
        if direction in (LEFT, U_TURN):
            source_lanes = source_lanes[::-1]
            target_lanes = target_lanes[::-1]
        # Source lanes beyond the target's lane count merge into its last lane.
        pairs = [(lane, target_lanes[min(index, len(target_lanes) - 1)]) for index, lane in enumerate(source_lanes)]
        turns.append(Turn(road, target, direction, tuple(sorted(pairs))))
    return tuple(turns)
