"""Yellow and all-red phases between the stages of a plan, with ITE's times for the junction's geometry."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from traffic_rl.scenario.network import Network, Signal
from traffic_rl.scenario.plans import Phase

_GREEN_ASPECTS = "Gg"
_REACTION_TIME_S = 1
_DECELERATION_M_S2 = 3.05
_MIN_YELLOW_S = 3
_MAX_YELLOW_S = 6
_VEHICLE_LENGTH_M = 6.1
_MAX_ALL_RED_S = 6


def compute_yellow_s(speed_m_s: float) -> int:
    """Return the ITE yellow time for an approach speed. Times are rounded up, as SUMO switches on whole steps."""
    yellow_s = math.ceil(_REACTION_TIME_S + speed_m_s / (2 * _DECELERATION_M_S2))
    return min(max(yellow_s, _MIN_YELLOW_S), _MAX_YELLOW_S)


def compute_all_red_s(width_m: float, speed_m_s: float) -> int:
    """Return the ITE all-red time for a vehicle to clear `width_m`. For a turn, `speed_m_s` is the turning speed."""
    return min(math.ceil((width_m + _VEHICLE_LENGTH_M) / speed_m_s), _MAX_ALL_RED_S)


@dataclass(frozen=True)
class LinkGeometry:
    """The geometry of one link index."""

    index: int
    source_edge_id: str
    is_straight: bool
    approach_speed_m_s: float
    junction_speed_m_s: float
    """The lowest limit from the approach through the junction. netconvert derives a turn's from its radius."""
    length_m: float
    """Through the junction, or over the crossing."""
    foes: frozenset[int]
    crossed_edge_ids: frozenset[str]
    """Empty unless the link is a pedestrian crossing."""

    @property
    def is_crossing(self) -> bool:
        return bool(self.crossed_edge_ids)


def list_link_geometries(network: Network, signal: Signal) -> list[LinkGeometry]:
    """Return the geometry of each link of `signal`, which must have one connection per link index."""
    links = []
    for connection in signal.connections:
        source = network.lanes[connection.source]
        internal_lanes = network.list_internal_lanes(connection)
        crossed_edge_ids = network.get_edge(connection.crossing).crossed_edge_ids if connection.crossing else ()
        links.append(
            LinkGeometry(
                index=connection.index,
                source_edge_id=source.edge,
                is_straight=connection.direction == "s",
                approach_speed_m_s=source.speed_m_s,
                junction_speed_m_s=min(lane.speed_m_s for lane in (source, *internal_lanes)),
                length_m=connection.crossing_m or sum(lane.length_m for lane in internal_lanes),
                foes=frozenset(foe for index, foe in signal.foes if index == connection.index),
                crossed_edge_ids=frozenset(crossed_edge_ids),
            )
        )
    return links


def get_green_links(state: Sequence[str]) -> set[int]:
    return {index for index, aspect in enumerate(state) if aspect in _GREEN_ASPECTS}


def create_intergreen_phases(state: str, next_state: Sequence[str], links: Sequence[LinkGeometry]) -> list[Phase]:
    """Return the yellow and the all-red between two stages, or nothing if no link loses right of way."""
    ending_indices = _find_ending_links(state, next_state, links)
    if not ending_indices:
        return []

    def replace_ending_aspects(new_aspect: str) -> str:
        return "".join(new_aspect if index in ending_indices else aspect for index, aspect in enumerate(state))

    ending_links = [links[index] for index in ending_indices]
    yellow_s = max(compute_yellow_s(link.approach_speed_m_s) for link in ending_links)
    all_red_s = max(compute_all_red_s(link.length_m, link.junction_speed_m_s) for link in ending_links)
    return [Phase(yellow_s, replace_ending_aspects("y")), Phase(all_red_s, replace_ending_aspects("r"))]


def _find_ending_links(state: str, next_state: Sequence[str], links: Sequence[LinkGeometry]) -> set[int]:
    """Return the link indices that need a yellow between `state` and `next_state`."""
    ending_indices = {
        index
        for index in get_green_links(state)
        if next_state[index] not in _GREEN_ASPECTS or (state[index], next_state[index]) == ("G", "g")
    }
    # Prevent the yellow trap: a driver who waits in a permitted turn assumes that opposing traffic also has yellow.
    while True:
        protected_foes = {
            foe for index in ending_indices if state[index] == "g" for foe in links[index].foes if state[foe] == "G"
        }
        if protected_foes <= ending_indices:
            return ending_indices
        ending_indices |= protected_foes
