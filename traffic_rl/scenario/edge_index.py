"""A view of a `Network` as arrays by edge index, with the turning movements at its signals."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.scenario.geometry import Point, compute_bearing_deg, compute_turn_deg, is_u_turn
from traffic_rl.scenario.network import Connection, Lane, Network

_TURN_NAMES = {"s": "through", "l": "left", "L": "left", "r": "right", "R": "right", "t": "U-turn", "T": "U-turn"}
_DIRECTION_NAMES = ("northbound", "eastbound", "southbound", "westbound")
_MIN_SPEED_LIMIT_M_S = 0.1


@dataclass(frozen=True)
class Movement:
    """All signal links from one edge to another."""

    signal: str
    from_edge: str
    to_edge: str
    links: tuple[Connection, ...]
    street: str
    bearing_deg: float
    """The direction of travel at the stop line, clockwise from north."""
    turn: str
    """``left``, ``through``, ``right`` or ``U-turn``."""

    @property
    def id(self) -> str:
        return f"{self.from_edge} > {self.to_edge}"

    @property
    def direction(self) -> str:
        return _DIRECTION_NAMES[round(self.bearing_deg / 90) % 4]


class EdgeIndex:
    """The normal and internal edges of `network`. Every array has shape (edge_count,), in the order of `edge_ids`."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.lanes = {
            edge.id: edge.lanes for edge in network.edges.values() if edge.lanes[0].function in ("normal", "internal")
        }
        self.edge_ids = list(self.lanes)
        self.indices = {edge_id: index for index, edge_id in enumerate(self.edge_ids)}
        # Footways, cycle lanes and tracks count only on an edge that has no other lane.
        road_lanes = [tuple(lane for lane in lanes if lane.road) or lanes for lanes in self.lanes.values()]
        self.length_m: FloatArray = np.array(
            [sum(lane.length_m for lane in lanes) / len(lanes) for lanes in road_lanes]
        )
        self.speed_limit_m_s: FloatArray = np.array(
            [max(_MIN_SPEED_LIMIT_M_S, *(lane.speed_m_s for lane in lanes)) for lanes in road_lanes]
        )
        self.is_internal: BoolArray = np.array([lanes[0].function == "internal" for lanes in road_lanes])
        self.lane_counts: IntArray = np.array([len(lanes) for lanes in road_lanes])
        self.movements = _list_movements(network)
        keys = self._encode_edge_id_pairs([(movement.from_edge, movement.to_edge) for movement in self.movements])
        # The sentinels give a search past the last key an entry to compare with.
        self._movement_order = np.append(keys.argsort(), -1)
        self._sorted_movement_keys = np.append(np.sort(keys), np.iinfo(int).max)
        self._yield_keys = self._encode_edge_id_pairs(_list_yield_turns(network))

    def is_yield_turn(self, from_indices: IntArray, to_indices: IntArray) -> BoolArray:
        """Return whether each pair of edge indices is a minor turn at an unsignalised junction, or a level crossing."""
        return np.isin(self._encode_pairs(from_indices, to_indices), self._yield_keys)

    def get_movement_indices(self, from_indices: IntArray, to_indices: IntArray) -> IntArray:
        """Return the index in `movements` of each pair of edge indices, or -1 where no signal controls the pair."""
        keys = self._encode_pairs(from_indices, to_indices)
        positions = self._sorted_movement_keys.searchsorted(keys)
        return np.where(self._sorted_movement_keys[positions] == keys, self._movement_order[positions], -1)

    def _encode_pairs(self, from_indices: IntArray, to_indices: IntArray) -> IntArray:
        """Return one integer key per pair of edge indices."""
        return from_indices * len(self.edge_ids) + to_indices

    def _encode_edge_id_pairs(self, pairs: list[tuple[str, str]]) -> IntArray:
        from_indices = np.array([self.indices[from_edge] for from_edge, _ in pairs], int)
        to_indices = np.array([self.indices[to_edge] for _, to_edge in pairs], int)
        return self._encode_pairs(from_indices, to_indices)


def _list_movements(network: Network) -> list[Movement]:
    links_by_edges = defaultdict(list)
    for signal in network.signals.values():
        if signal.rail:
            continue
        for link in signal.connections:
            source = network.lanes[link.source]
            target = network.lanes[link.target]
            if source.function == target.function == "normal":
                links_by_edges[source.edge, target.edge].append(link)
    return [_build_movement(network, links) for links in links_by_edges.values()]


def _list_yield_turns(network: Network) -> list[tuple[str, str]]:
    """Return the pairs of edge ids between which every connection must yield."""
    yields_by_edges: dict[tuple[str, str], bool] = {}
    for link in network.connections:
        source = network.lanes[link.source]
        target = network.lanes[link.target]
        if source.function == target.function == "normal":
            edge_ids = (source.edge, target.edge)
            must_yield = bool(network.signals[link.signal].rail) if link.signal else link.must_yield
            yields_by_edges[edge_ids] = yields_by_edges.get(edge_ids, True) and must_yield
    return [edge_ids for edge_ids, must_yield in yields_by_edges.items() if must_yield]


def _build_movement(network: Network, links: list[Connection]) -> Movement:
    first_link = links[0]
    source = network.lanes[first_link.source]
    target = network.lanes[first_link.target]
    bearing_deg = _compute_segment_bearing_deg(source.shape[-2:])
    return Movement(
        signal=str(first_link.signal),
        from_edge=source.edge,
        to_edge=target.edge,
        links=tuple(links),
        street=source.street,
        bearing_deg=bearing_deg,
        turn=_classify_turn(first_link.direction, bearing_deg, source, target),
    )


def _compute_segment_bearing_deg(segment: list[Point]) -> float:
    """Return the bearing of `segment`. A missing point, as in a lane without a shape, defaults to the origin."""
    start, end = ([(0.0, 0.0)] * 2 + segment)[-2:]
    return compute_bearing_deg(start, end)


def _classify_turn(direction: str, source_bearing_deg: float, source: Lane, target: Lane) -> str:
    """Return the turn's name: from the angle for a U-turn, otherwise from SUMO's `direction` code."""
    turn_deg = compute_turn_deg(source_bearing_deg, _compute_segment_bearing_deg(target.shape[:2]))
    if is_u_turn(turn_deg, source.street, target.street):
        return "U-turn"
    return _TURN_NAMES.get(direction, "through")
