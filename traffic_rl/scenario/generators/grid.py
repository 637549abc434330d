"""Generate the traffic-light grid of Flow's benchmarks from its parameters."""

import math
from itertools import pairwise
from pathlib import Path

from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.scenario.generators.demand import enumerate_routes, format_poisson_period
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
    THROUGH,
    Carriageway,
    Node,
    Street,
    StreetLayout,
    build_street_layout,
)
from traffic_rl.scenario.generators.writer import write_scenario
from traffic_rl.scenario.xml_writer import create_element

_MAX_SPEED_M_S = 30
_CAR_ATTRIBUTES = {"id": "car", "carFollowModel": "IDM", "maxSpeed": _MAX_SPEED_M_S, "minGap": 2.5, "decel": 7.5}
_MIN_FULL_SPEED_ENTRY_M = 200
"""SUMO refuses to insert a car at a stated speed unless it can stop within its entry edge."""
_PHASINGS = {0: Phasing.PERMISSIVE, 1: Phasing.PERMISSIVE}


def write_grid(
    output_directory: Path,
    rows: int,
    columns: int,
    *,
    inner_m: float = 300,
    entry_m: float = 300,
    exit_m: float = 100,
    lanes: int = 1,
    speed_m_s: float = 35,
    inflow_veh_h: float = 300,
    green_s: float = 31,
    yellow_s: float = 3,
    duration_s: float = 400,
    jitter_s: float = 3,
    random_arrivals: bool = False,
) -> Path:
    """Write a scenario of a grid of signals without turns. The defaults are Flow's, except for `jitter_s`.

    Args:
        output_directory: Created if it does not exist.
        rows: The number of west-east streets.
        columns: The number of south-north streets.
        inner_m: The length of the edges between signals.
        entry_m: The length of each entry edge.
        exit_m: The length of each exit edge.
        lanes: The lanes per direction.
        speed_m_s: The speed limit.
        inflow_veh_h: The flow on each entry edge.
        green_s: The green time of each of the plan's two stages.
        yellow_s: The yellow time after each stage.
        duration_s: The simulated time.
        jitter_s: The maximum random delay of an evenly spaced departure. Nothing else in Flow's traffic is random,
            so with 0 all seeds give the same episode.
        random_arrivals: Whether arrivals are a Poisson process, instead of evenly spaced as in Flow.

    Returns:
        The path of the scenario's .sumocfg.

    Raises:
        InputError: An argument is out of range.
    """
    check_count("The number of rows", rows, MAX_SIGNALS)
    check_count("The number of columns", columns, MAX_SIGNALS)
    if rows * columns > MAX_SIGNALS:
        raise InputError(f"A {rows}x{columns} grid has {rows * columns:,} signals. Give at most {MAX_SIGNALS:,}.")
    check_count("lanes", lanes, 4)
    for name, length_m in (("inner_m", inner_m), ("entry_m", entry_m), ("exit_m", exit_m)):
        check_range(name, length_m, 50, 2000)
    check_range("speed_m_s", speed_m_s, 5, 40)
    check_range("inflow_veh_h", inflow_veh_h, 1, MAX_LANE_FLOW_VEH_H * lanes)
    check_range("green_s", green_s, 5, 120)
    check_range("yellow_s", yellow_s, 2, 6)
    check_range("jitter_s", jitter_s, 0, 60)
    check_range("duration_s", duration_s, 1, MAX_DURATION_S)

    streets = _build_streets(rows, columns, inner_m, entry_m, exit_m, Carriageway(lanes), speed_m_s)
    layout = build_street_layout(streets, THROUGH)
    draft = build_draft_network(layout)
    durations = PhaseDurations(yellow_s)
    plans = [
        build_fixed_time_plan(signal_id, links, build_stage_states(links, _PHASINGS), (green_s, green_s), durations)
        for signal_id, links in read_signal_links(layout, draft).items()
    ]
    is_full_speed_entry = speed_m_s >= _MAX_SPEED_M_S and entry_m >= _MIN_FULL_SPEED_ENTRY_M
    depart_speed = _MAX_SPEED_M_S if is_full_speed_entry else "max"
    demand = _build_demand(layout, inflow_veh_h, random_arrivals, duration_s, depart_speed)
    arrival_pattern = "arriving at random" if random_arrivals else f"evenly spaced to within {jitter_s:g} s"
    notes = [
        f"A generated {rows}x{columns} grid without turns, after Flow's traffic-light benchmarks.",
        f"The demand is invented: {inflow_veh_h:g} veh/h on each entry, {arrival_pattern}.",
        f"The signal plans are invented: {green_s:g} s green and {yellow_s:g} s yellow each way, without offsets.",
    ]
    network = apply_plans(draft, plans)
    return write_scenario(
        Path(output_directory), network, demand, duration_s, notes, 0 if random_arrivals else jitter_s
    )


def _build_streets(
    row_count: int,
    column_count: int,
    inner_m: float,
    entry_m: float,
    exit_m: float,
    carriageway: Carriageway,
    speed_m_s: float,
) -> list[Street]:
    rows = [
        [Node(f"r{row}c{column}", column * inner_m, row * inner_m, has_signal=True) for column in range(column_count)]
        for row in range(row_count)
    ]
    columns = [list(column) for column in zip(*rows, strict=True)]
    streets = []
    for axis, lines in enumerate((rows, columns)):
        for index, line in enumerate(lines):
            for start, end in pairwise(line):
                streets.append(Street(start, end, axis, speed_m_s, carriageway, carriageway, length_m=inner_m))
            for node, quarter_turns in ((line[-1], axis), (line[0], axis + 2)):
                prefix = f"{'ENWS'[quarter_turns]}{index}"
                bearing = quarter_turns * math.pi / 2
                source = node.create_offset_node(f"{prefix}in", bearing, entry_m)
                sink = node.create_offset_node(f"{prefix}out", bearing, exit_m)
                streets.append(Street(source, node, axis, speed_m_s, carriageway, None, length_m=entry_m))
                streets.append(Street(node, sink, axis, speed_m_s, carriageway, None, length_m=exit_m))
    return streets


def _build_demand(
    layout: StreetLayout, inflow_veh_h: float, random_arrivals: bool, duration_s: float, depart_speed: float | str
) -> list[etree._Element]:
    """Return the vehicle type, and a route and a flow for each entry road."""
    rate = {"period": format_poisson_period(inflow_veh_h)} if random_arrivals else {"vehsPerHour": inflow_veh_h}
    shares = dict.fromkeys(layout.list_turns(), 1.0)
    demand = [create_element("vType", _CAR_ATTRIBUTES)]
    for entry in layout.list_entry_roads():
        entry_id = entry.start.id
        (route,) = enumerate_routes(entry, layout, shares)
        flow_attributes = {"id": entry_id, "type": "car", "route": entry_id, "begin": 0, "end": duration_s, **rate}
        demand.append(create_element("route", {"id": entry_id, "edges": " ".join(route.edge_ids)}))
        demand.append(create_element("flow", {**flow_attributes, "departLane": "free", "departSpeed": depart_speed}))
    return demand
