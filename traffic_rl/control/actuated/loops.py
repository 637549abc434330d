"""Stop-line presence loops for SUMO's actuated programs, and the expressions that read them.

In SUMO's expressions, ``a:`` is a loop's occupancy, ``z:`` the time since its last detection, ``w:`` the time for which
a vehicle has waited on it, ``g:`` a link's green time, and ``p:`` the number of pedestrians at a crossing.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from traffic_rl.control.actuated.conditions import FALSE, TRUE, ConditionTable
from traffic_rl.scenario.network import Connection, Lane, Network, Signal

DETECTION_RANGE_S = 2.5
"""The distance from the start of a loop to the stop line, as travel time at the speed limit."""
_SETBACK_M = 3.0
_MIN_RANGE_M = 6.0
"""A lane with a shorter detection range is on recall."""
_STANDSTILL_S = 5.0
"""A vehicle that occupies a loop for this long is not moving."""
_JAM_S = 12.0
"""A vehicle that occupies a loop for this long during green is blocked, and more green will not move it."""


@dataclass(frozen=True)
class InductionLoop:
    """The detection state of one approach lane or crossing, as SUMO expressions."""

    links: tuple[Connection, ...]
    has_demand: str
    """A vehicle or pedestrian is present. Without a detector this is always true: the movement is on recall."""
    is_flowing: str
    """The traffic has not gapped out, and is not jammed."""
    is_moving: str
    """The traffic has not gapped out, and no vehicle is standing on the loop."""


def build_loops(
    network: Network, signal: Signal, conditions: ConditionTable
) -> tuple[list[InductionLoop], dict[str, str]]:
    """Return the loops of `signal`, and the program parameters that make SUMO build them.

    SUMO's built-in gap logic silently drops the loops of shared and permissive lanes, so it is disabled (a maximum gap
    of 0) and the expressions name each loop. SUMO indexes loops by edge and lane, in the order of the signal's links.
    """
    parameters = {
        "build-all-detectors": "true",
        "max-gap": "0",
        "detector-gap": f"{DETECTION_RANGE_S:g}",
        "passing-time": "0.001",
    }
    links_by_lane: dict[str, list[Connection]] = defaultdict(list)
    for link in signal.connections:
        links_by_lane[link.source].append(link)
    detector_lanes = {
        lane_id for lane_id, links in links_by_lane.items() if network.lanes[lane_id].road and not links[0].crossing
    }
    # SUMO's index counts a lane with a loop once, and a lane without one once per link.
    indexed_links = [
        link
        for link in signal.connections
        if link.source not in detector_lanes or link is links_by_lane[link.source][0]
    ]
    loops = []
    for edge_index, (_, links) in enumerate(groupby(indexed_links, key=lambda link: network.lanes[link.source].edge)):
        for lane_index, link in enumerate(links):
            lane = network.lanes[link.source]
            if lane.id in detector_lanes:
                range_m = _compute_detection_range_m(network, lane)
                parameters[f"detector-length:{lane.id}"] = f"{max(range_m - _SETBACK_M, 0):.2f}"
                loop_id = f"D{edge_index}.{lane_index}"
                loops.append(_build_vehicle_loop(loop_id, lane, links_by_lane[lane.id], range_m, conditions))
            else:
                parameters[lane.id] = "NO_DETECTOR"
                loops.append(InductionLoop((link,), f"p:{link.index}" if link.crossing else TRUE, FALSE, FALSE))
    return loops, parameters


def _build_vehicle_loop(
    loop_id: str, lane: Lane, links: Sequence[Connection], range_m: float, conditions: ConditionTable
) -> InductionLoop:
    define = conditions.define_condition
    passage_time_s = round(DETECTION_RANGE_S - range_m / max(lane.speed_m_s, 1.0), 1)
    has_no_gap = define(f"z:{loop_id}", "<", passage_time_s) if passage_time_s > 0 else f"a:{loop_id}"
    is_moving = define(has_no_gap, "and", define(f"w:{loop_id}", "<", _STANDSTILL_S))
    is_not_jammed = conditions.define_disjunction(
        [define(timer, "<", _JAM_S) for timer in (f"w:{loop_id}", f"g:{links[0].index}")]
    )
    is_flowing = define(has_no_gap, "and", is_not_jammed)
    has_demand = f"a:{loop_id}" if range_m >= _MIN_RANGE_M else TRUE
    return InductionLoop(tuple(links), has_demand, is_flowing, is_moving)


def _compute_detection_range_m(network: Network, lane: Lane) -> float:
    """Return the range of the lane's loop. SUMO extends it upstream of a short lane, up to a merge or a signal."""
    requested_m = DETECTION_RANGE_S * lane.speed_m_s
    available_m = lane.length_m
    while available_m < requested_m and len(incoming_links := network.entering.get(lane.id, [])) == 1:
        entry_link = incoming_links[0]
        while network.lanes[entry_link.source].function == "internal":
            entry_link = network.entering[entry_link.source][0]
        if entry_link.signal:
            break
        lane = network.lanes[incoming_links[0].source]
        available_m += max(lane.length_m, 0.1)
    return min(requested_m, available_m)
