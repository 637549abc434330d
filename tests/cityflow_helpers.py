"""Small CityFlow data sets: one intersection C, with legs such as W and roads such as WC and CW."""

import json
from pathlib import Path

from scenario_helpers import LEG_DIRECTIONS

VEHICLE = {
    "length": 4.6,
    "width": 1.9,
    "maxPosAcc": 2.2,
    "maxNegAcc": 6.0,
    "usualPosAcc": 2.0,
    "usualNegAcc": 4.0,
    "minGap": 2.1,
    "maxSpeed": 11.111,
    "headwayTime": 1.5,
}
RIGHT_TURNS = "NW EN SE WS"
FOUR_PHASES = [
    (5, RIGHT_TURNS),
    (30, f"WE EW {RIGHT_TURNS}"),
    (25, f"NS SN {RIGHT_TURNS}"),
    (15, f"WN ES {RIGHT_TURNS}"),
    (12, f"NE SW {RIGHT_TURNS}"),
]
LANE_SPEEDS_M_S = (11.111, 10.5, 9.25)
_TURN_TYPES = ("turn_left", "go_straight", "turn_right")


def make_road(start, end, *points):
    return {
        "id": start + end,
        "startIntersection": start,
        "endIntersection": end,
        "points": [{"x": x, "y": y} for x, y in points],
        "lanes": [{"width": 3.5, "maxSpeed": speed_m_s} for speed_m_s in LANE_SPEEDS_M_S],
    }


def make_road_link(turn_type, start_road, end_road):
    """Return a road link from its own lane, counted from the centre line, to every lane of `end_road`."""
    lane_links = [{"startLaneIndex": _TURN_TYPES.index(turn_type), "endLaneIndex": index} for index in range(3)]
    return {"type": turn_type, "startRoad": start_road, "endRoad": end_road, "laneLinks": lane_links}


def make_roadnet(phases=FOUR_PHASES, legs="NESW"):
    """Return a roadnet. Each of `phases` is a time and its movements, such as ``WN`` for the left turn from W to N."""
    positions = {leg: (200 * LEG_DIRECTIONS[leg][0], 200 * LEG_DIRECTIONS[leg][1]) for leg in legs}
    road_links = {
        start + end: make_road_link(
            _TURN_TYPES[("NESW".index(end) - "NESW".index(start)) % 4 - 1], f"{start}C", f"C{end}"
        )
        for start in legs
        for end in legs
        if start != end
    }
    light_phases = [
        {"time": time_s, "availableRoadLinks": [list(road_links).index(name) for name in movements.split()]}
        for time_s, movements in phases
    ]
    centre = {
        "id": "C",
        "point": {"x": 0, "y": 0},
        "virtual": False,
        "roadLinks": list(road_links.values()),
        "trafficLight": {"lightphases": light_phases},
    }
    ends = [{"id": leg, "point": {"x": x, "y": y}, "virtual": True} for leg, (x, y) in positions.items()]
    roads = [make_road(leg, "C", position, (0, 0)) for leg, position in positions.items()]
    roads += [make_road("C", leg, (0, 0), position) for leg, position in positions.items()]
    return {"intersections": [centre, *ends], "roads": roads}


def make_flow(route, start_s=0, end_s=0, interval_s=1.0, **vehicle):
    return {
        "vehicle": VEHICLE | vehicle,
        "route": route.split(),
        "interval": interval_s,
        "startTime": start_s,
        "endTime": end_s,
    }


def make_turning_flows(legs="NESW"):
    return [make_flow(f"{start}C C{end}", 0, 100, 20) for start in legs for end in legs if start != end]


def write_data_set(roadnet, flows):
    """Write both files to the working directory, and return their paths."""
    paths = Path("roadnet.json"), Path("flow.json")
    for path, content in zip(paths, (roadnet, flows), strict=True):
        path.write_text(json.dumps(content))
    return paths
