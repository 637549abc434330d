"""The table of links.csv, which says what each letter of a signal's state controls."""

from typing import NamedTuple

import pandas as pd

from traffic_rl.importers.counts.labels import format_direction
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.scenario.geometry import compute_turn_deg, is_u_turn
from traffic_rl.scenario.network import Connection

_TURN_NAMES = {
    "s": "through",
    "l": "left",
    "L": "slight left",
    "r": "right",
    "R": "slight right",
    "t": "U-turn",
    "T": "U-turn",
}


class _LinkDescription(NamedTuple):
    movement: str
    from_street: str
    to_street: str
    lane: str


def build_link_table(graph: RoadGraph) -> pd.DataFrame:
    """Return one row per signal connection. Column ``letter`` is the link index, counted from 1."""
    rows = []
    for signal in graph.network.signals.values():
        for link in signal.connections:
            if link.crossing:
                description = _describe_crossing(graph, signal.id, link.crossing)
            else:
                description = _describe_vehicle_link(graph, link)
            rows.append((signal.id, link.index + 1, *description))
    return pd.DataFrame(rows, columns=["signal", "letter", *_LinkDescription._fields])


def _describe_crossing(graph: RoadGraph, signal_id: str, lane_id: str) -> _LinkDescription:
    crossed_edge = graph.network.edges[graph.network.get_edge(lane_id).crossed_edge_ids[0]]
    is_exit = graph.signal_ids.get(crossed_edge.to_junction) != signal_id
    heading_deg = graph.compute_heading_deg(crossed_edge, downstream=is_exit)
    side = format_direction(heading_deg if is_exit else heading_deg + 180).removesuffix("bound")
    street = graph.find_street_name(crossed_edge, downstream=is_exit)
    return _LinkDescription(f"crossing of the {side} arm", street, "", lane_id)


def _describe_vehicle_link(graph: RoadGraph, link: Connection) -> _LinkDescription:
    source = graph.network.get_edge(link.source)
    target = graph.network.get_edge(link.target)
    heading_deg = graph.compute_heading_deg(source, downstream=False)
    turn_deg = compute_turn_deg(heading_deg, graph.compute_heading_deg(target, downstream=True))
    from_street = graph.find_street_name(source, downstream=False)
    to_street = graph.find_street_name(target, downstream=True)
    turn = "U-turn" if is_u_turn(turn_deg, from_street, to_street) else _TURN_NAMES.get(link.direction, "")
    return _LinkDescription(f"{format_direction(heading_deg)} {turn}", from_street, to_street, link.source)
