"""The tables behind the map, the time-space diagram and the replay: road shapes, a corridor and its trajectories."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.evaluation.corridor import Corridor, find_busiest_corridor
from traffic_rl.scenario.edge_index import EdgeIndex
from traffic_rl.scenario.geometry import Point
from traffic_rl.scenario.network import Network
from traffic_rl.simulation.edge_traversals import EdgeTraversals
from traffic_rl.simulation.output_readers import SignalLog

MAX_TRACED_SIGNAL_COUNT = 100
"""In a larger network, trajectories are recorded only around this many signals at its centre."""
VIEW_RADIUS_M = 200.0
"""The replay shows this distance in each direction from the corridor's busiest signal."""
_UPSTREAM_MARGIN_M = 250.0
_DOWNSTREAM_MARGIN_M = 100.0


def find_untraced_edges(edge_index: EdgeIndex) -> frozenset[str]:
    """Return the ids of the edges that are too far from the network's centre for trajectories to be recorded."""
    positions = np.array([signal.position for signal in edge_index.network.signals.values()])
    if len(positions) <= MAX_TRACED_SIGNAL_COUNT:
        return frozenset()
    centre = np.median(positions, axis=0)
    radius_m = np.sort(np.hypot(*(positions - centre).T))[MAX_TRACED_SIGNAL_COUNT]
    lanes = edge_index.network.lanes.values()
    traced_edges = {lane.edge for lane in lanes if any(math.dist(point, centre) <= radius_m for point in lane.shape)}
    return frozenset(lane.edge for lane in lanes) - traced_edges


def count_edge_transitions(
    traversals: EdgeTraversals, edge_index: EdgeIndex, untraced_edges: frozenset[str]
) -> dict[str, IntArray]:
    """Return columns with the number of vehicles that drove from one traced edge to the next, by edge index."""
    edges = traversals.edge_index
    is_traced = np.array([edge_id not in untraced_edges for edge_id in edge_index.edge_ids])[edges]
    is_same_vehicle = np.diff(traversals.vehicle_index) == 0
    is_counted = is_same_vehicle & np.isfinite(traversals.exit_s[:-1]) & is_traced[:-1] & is_traced[1:]
    edge_count = len(edge_index.edge_ids)
    keys, counts = np.unique(edges[:-1][is_counted] * edge_count + edges[1:][is_counted], return_counts=True)
    return {"from_index": keys // edge_count, "to_index": keys % edge_count, "vehicle_count": counts}


def select_signal_states(signal_log: SignalLog, begin_s: float, end_s: float) -> dict[str, list[object]]:
    """Return columns with each signal's state at `begin_s`, and its state changes until `end_s`."""
    table: dict[str, list[object]] = {"signal": [], "time_s": [], "state": []}
    for signal_id, entries in signal_log.items():
        start_index, stop_index = np.searchsorted([entry.time_s for entry in entries], [begin_s, end_s], "right")
        for entry in entries[max(start_index - 1, 0) : stop_index]:
            table["signal"].append(signal_id)
            table["time_s"].append(max(entry.time_s, begin_s))
            table["state"].append(entry.state)
    return table


def build_road_table(edge_index: EdgeIndex) -> pd.DataFrame:
    """Return one row for each edge outside the junctions, with the shape of its middle lane."""
    middle_lanes = [lanes[len(lanes) // 2] for lanes in edge_index.lanes.values() if lanes[0].function == "normal"]
    rows = [(lane.edge, lane.street, _format_linestring(lane.shape)) for lane in middle_lanes if len(lane.shape) > 1]
    return pd.DataFrame(rows, columns=["edge", "street", "shape"])


def build_corridor_tables(
    edge_index: EdgeIndex, transitions: pd.DataFrame, trace: pd.DataFrame, states: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Restrict the recorded trajectories and states to the busiest corridor and the replay's view.

    Args:
        edge_index: The network's edges.
        transitions: The rows of `count_edge_transitions` for every traced episode.
        trace: The recorded positions.
        states: The rows of `select_signal_states`.

    Returns:
        Tables by name. There are none if no signal had traffic.
    """
    flows = transitions.groupby(["from_index", "to_index"]).vehicle_count.sum()
    corridor = find_busiest_corridor(edge_index, dict(zip(flows.index, flows.tolist(), strict=True)))
    if corridor is None:
        return {}
    edge_starts_m = np.append(0, edge_index.length_m[corridor.path].cumsum())
    line_positions_m = edge_starts_m[[line.path_index + 1 for line in corridor.stop_lines]]
    begin_m = max(line_positions_m[0] - _UPSTREAM_MARGIN_M, 0)
    end_m = min(line_positions_m[-1] + _DOWNSTREAM_MARGIN_M, edge_starts_m[-1])
    stop_lines = _build_stop_line_table(edge_index, corridor, line_positions_m - begin_m)
    centre = _locate_busiest_signal(edge_index, stop_lines.signal, flows)

    edge_ids = [edge_index.edge_ids[edge] for edge in corridor.path]
    positions_m = trace.edge.map(dict(zip(edge_ids, edge_starts_m, strict=False))) + trace.edge_m
    trace = trace.assign(corridor_m=(positions_m - begin_m).where(positions_m.between(begin_m, end_m)))
    is_in_view = ((trace[["x_m", "y_m"]] - np.array(centre)).abs() <= VIEW_RADIUS_M).all(axis=1)
    trace = trace[is_in_view | trace.corridor_m.notna()].drop(columns=["edge", "edge_m"]).round(1)
    lanes = _build_replay_lane_table(edge_index.network, centre)
    return {
        "corridor": stop_lines.round(1),
        "trajectories": trace.reset_index(drop=True),
        "signal_states": states[states.signal.isin({*stop_lines.signal, *lanes.signal})].reset_index(drop=True),
        "replay_lanes": lanes,
    }


def parse_linestring(text: str) -> FloatArray:
    """Return the points of a well-known text ``LINESTRING``, with shape (point_count, 2)."""
    return np.array(text.removeprefix("LINESTRING (").rstrip(")").replace(",", "").split(), float).reshape(-1, 2)


def _format_linestring(points: Sequence[Point]) -> str:
    """Return `points` as well-known text, which GIS programs read."""
    return f"LINESTRING ({', '.join(f'{x:.1f} {y:.1f}' for x, y in points)})"


def _build_stop_line_table(edge_index: EdgeIndex, corridor: Corridor, positions_m: FloatArray) -> pd.DataFrame:
    movements = [edge_index.movements[line.movement_index] for line in corridor.stop_lines]
    return pd.DataFrame(
        {
            "signal": [movement.signal for movement in movements],
            "movement": [movement.id for movement in movements],
            "street": [movement.street for movement in movements],
            "direction": [movement.direction for movement in movements],
            "link": [movement.links[-1].index for movement in movements],
            "corridor_m": positions_m,
        }
    )


def _locate_busiest_signal(edge_index: EdgeIndex, signal_ids: Iterable[str], flows: pd.Series) -> Point:
    """Return the position of the signal of `signal_ids` whose approaches discharged the most vehicles."""
    outflows = flows.groupby("from_index").sum()
    approaches = {(movement.signal, edge_index.indices[movement.from_edge]) for movement in edge_index.movements}

    def count_vehicles(signal_id: str) -> int:
        return int(sum(outflows.get(edge, 0) for approach_signal, edge in approaches if approach_signal == signal_id))

    return edge_index.network.signals[max(signal_ids, key=count_vehicles)].position


def _build_replay_lane_table(network: Network, centre: Point) -> pd.DataFrame:
    """Return one row per lane in the view around `centre`, or one per signal link where the lane has any."""
    links_by_lane: dict[str, list[tuple[str | None, int | None]]] = defaultdict(list)
    for signal in network.signals.values():
        for link in signal.connections:
            links_by_lane[link.crossing or link.source].append((signal.id, link.index))
    min_x_m, min_y_m = np.subtract(centre, VIEW_RADIUS_M)
    max_x_m, max_y_m = np.add(centre, VIEW_RADIUS_M)
    rows = []
    for lane in network.lanes.values():
        if lane.function == "walkingarea" or len(lane.shape) < 2:
            continue
        xs, ys = zip(*lane.shape, strict=True)
        if min(xs) <= max_x_m and max(xs) >= min_x_m and min(ys) <= max_y_m and max(ys) >= min_y_m:
            kind = lane.function if lane.road or lane.function == "crossing" else "path"
            for signal_id, link_index in links_by_lane[lane.id] or [(None, None)]:
                rows.append((lane.id, kind, signal_id, link_index, _format_linestring(lane.shape), *centre))
    return pd.DataFrame(rows, columns=["lane", "kind", "signal", "link", "shape", "centre_x_m", "centre_y_m"])
