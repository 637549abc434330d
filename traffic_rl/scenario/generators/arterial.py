"""Generate a main street with side streets, turning traffic and a peak direction."""

import math
from itertools import pairwise
from pathlib import Path

from lxml import etree

from traffic_rl.scenario.generators.demand import (
    DEFAULT_MIN_ROUTE_SHARE,
    build_route_distribution,
    enumerate_routes,
    format_poisson_period,
)
from traffic_rl.scenario.generators.limits import (
    MAX_DURATION_S,
    MAX_LANE_FLOW_VEH_H,
    MAX_SIGNALS,
    check_count,
    check_range,
)
from traffic_rl.scenario.generators.network import apply_plans, build_draft_network, read_signal_links
from traffic_rl.scenario.generators.signal_plans import (
    PhaseDurations,
    Phasing,
    build_fixed_time_plan,
    build_stage_states,
)
from traffic_rl.scenario.generators.streets import (
    LEFT,
    THROUGH,
    Carriageway,
    Node,
    Road,
    Street,
    StreetLayout,
    Turn,
    build_street_layout,
)
from traffic_rl.scenario.generators.writer import write_scenario
from traffic_rl.scenario.xml_writer import create_element

_MAIN_AXIS = 0
_SIDE_AXIS = 1
_APPROACH_LENGTH_M = 250
_POCKET_LENGTH_M = 70
_MAX_POCKET_FRACTION = 0.4
"""Of the spacing between signals."""
_TURN_SHARE = 0.08
"""The share of main-street traffic that turns to each side at each signal."""
_MAX_SIDE_TURN_SHARE = 0.8
"""The share of side-street traffic that turns onto the main street at most."""
_PHASINGS = {_MAIN_AXIS: Phasing.LAGGING, _SIDE_AXIS: Phasing.PERMISSIVE}
_GREENS_S = (34, 7, 21)
"""The main street, its protected left turns, and the side street."""
_MIN_YELLOW_S = 3
_ALL_RED_S = 2
# The parameters of ITE's formula for the yellow time.
_REACTION_TIME_S = 1
_DECELERATION_M_S2 = 3.05
# With more signals than this, listing every long route would take hundreds of megabytes.
_LONG_ARTERIAL_SIGNAL_COUNT = 100
_LONG_ARTERIAL_MIN_ROUTE_SHARE = 0.03


def write_arterial(
    output_directory: Path,
    signals: int,
    *,
    spacing_m: float = 300,
    lanes: int = 2,
    speed_m_s: float = 13.89,
    main_veh_h: float = 1500,
    peak_share: float = 0.62,
    side_veh_h: float = 260,
    duration_s: float = 3600,
) -> Path:
    """Write a scenario of a west-east main street with signalled crossroads.

    Side traffic replaces the traffic that turns off, as far as it can, so the flow is constant along the street.

    Args:
        output_directory: Created if it does not exist.
        signals: The number of crossroads.
        spacing_m: The distance between adjacent signals.
        lanes: The main street's lanes per direction, without its left-turn pockets.
        speed_m_s: The speed limit of all streets.
        main_veh_h: The main street's flow, in both directions together.
        peak_share: The share of `main_veh_h` that travels east.
        side_veh_h: The flow on each side approach.
        duration_s: The simulated time.

    Returns:
        The path of the scenario's .sumocfg.

    Raises:
        InputError: An argument is out of range.
    """
    check_count("The number of signals", signals, MAX_SIGNALS)
    check_count("lanes", lanes, 3)
    check_range("spacing_m", spacing_m, 80, 2000)
    check_range("speed_m_s", speed_m_s, 5, 25)
    check_range("main_veh_h", main_veh_h, 10, MAX_LANE_FLOW_VEH_H * lanes)
    check_range("peak_share", peak_share, 0.5, 0.95)
    check_range("side_veh_h", side_veh_h, 1, 1800)
    check_range("duration_s", duration_s, 1, MAX_DURATION_S)

    layout = build_street_layout(_build_streets(signals, spacing_m, lanes, speed_m_s))
    draft = build_draft_network(layout)
    yellow_s = max(_MIN_YELLOW_S, math.ceil(_REACTION_TIME_S + speed_m_s / (2 * _DECELERATION_M_S2)))
    durations = PhaseDurations(yellow_s, _ALL_RED_S)
    plans = [
        build_fixed_time_plan(signal_id, links, build_stage_states(links, _PHASINGS), _GREENS_S, durations)
        for signal_id, links in read_signal_links(layout, draft).items()
    ]
    is_long = signals > _LONG_ARTERIAL_SIGNAL_COUNT
    min_route_share = _LONG_ARTERIAL_MIN_ROUTE_SHARE if is_long else DEFAULT_MIN_ROUTE_SHARE
    demand = _build_demand(layout, main_veh_h, peak_share, side_veh_h, duration_s, min_route_share)
    notes = [
        f"A generated main street with {signals} signalled crossroads." if signals > 1 else "A generated crossroads.",
        f"The demand is invented: {main_veh_h:g} veh/h on the main street, {peak_share:.0%} of it eastbound, "
        f"and {side_veh_h:g} veh/h on each side approach, arriving at random.",
        f"The signal plans are invented: a {plans[0].cycle_s:g} s cycle that is not fitted to the demand, no offsets.",
    ]
    return write_scenario(Path(output_directory), apply_plans(draft, plans), demand, duration_s, notes)


def _build_streets(signal_count: int, spacing_m: float, lane_count: int, speed_m_s: float) -> list[Street]:
    junctions = [Node(f"J{index + 1}", index * spacing_m, 0, has_signal=True) for index in range(signal_count)]
    west_end = junctions[0].create_offset_node("W", math.pi, _APPROACH_LENGTH_M)
    east_end = junctions[-1].create_offset_node("E", 0, _APPROACH_LENGTH_M)
    main_approach = Carriageway(lane_count, LEFT, min(_POCKET_LENGTH_M, _MAX_POCKET_FRACTION * spacing_m))
    main_exit = Carriageway(lane_count)
    streets = []
    for west, east in pairwise([west_end, *junctions, east_end]):
        eastbound = main_approach if east.has_signal else main_exit
        westbound = main_approach if west.has_signal else main_exit
        streets.append(Street(west, east, _MAIN_AXIS, speed_m_s, eastbound, westbound, priority=2))
    side_approach = Carriageway(1, LEFT, _POCKET_LENGTH_M)
    for index, junction in enumerate(junctions):
        for side, bearing in (("N", math.pi / 2), ("S", -math.pi / 2)):
            end = junction.create_offset_node(f"{side}{index + 1}", bearing, _APPROACH_LENGTH_M)
            streets.append(Street(end, junction, _SIDE_AXIS, speed_m_s, side_approach, Carriageway()))
    return streets


def _build_demand(
    layout: StreetLayout,
    main_veh_h: float,
    peak_share: float,
    side_veh_h: float,
    duration_s: float,
    min_route_share: float,
) -> list[etree._Element]:
    """Return a route distribution and a flow for each entry road."""
    # The share of side traffic that turns onto a main road, per veh/h on that road.
    side_turn_share_per_veh_h = min(_TURN_SHARE / side_veh_h, _MAX_SIDE_TURN_SHARE / main_veh_h)

    def get_flow_veh_h(road: Road) -> float:
        if road.street.axis == _SIDE_AXIS:
            return side_veh_h
        return main_veh_h * (peak_share if road.end.x_m > road.start.x_m else 1 - peak_share)

    def compute_share(turn: Turn) -> float:
        if turn.source.street.axis == _MAIN_AXIS:
            return 1 - 2 * _TURN_SHARE if turn.direction == THROUGH else _TURN_SHARE
        if turn.direction == THROUGH:
            return 1 - side_turn_share_per_veh_h * main_veh_h
        return side_turn_share_per_veh_h * get_flow_veh_h(turn.target)

    shares = {turn: compute_share(turn) for turn in layout.list_turns()}
    demand = []
    for entry in layout.list_entry_roads():
        entry_id = entry.start.id
        flow_attributes = {
            "id": entry_id,
            "route": entry_id,
            "begin": 0,
            "end": duration_s,
            "period": format_poisson_period(get_flow_veh_h(entry)),
            "departLane": "best",
            "departSpeed": "max",
        }
        demand.append(build_route_distribution(entry_id, enumerate_routes(entry, layout, shares, min_route_share)))
        demand.append(create_element("flow", flow_attributes))
    return demand
