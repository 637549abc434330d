"""Sample random traffic: vehicle types, turning shares, origins, flow profiles and pedestrians."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import NamedTuple

from lxml import etree

from traffic_rl.scenario.generators.demand import Route, build_route_distribution, format_poisson_period
from traffic_rl.scenario.generators.sampling import RandomSampler
from traffic_rl.scenario.generators.streets import LEFT, RIGHT, THROUGH, U_TURN, Road, StreetLayout, Turn
from traffic_rl.scenario.xml_writer import create_element

PERIOD_S = 1200
_FLOW_INTERVAL_S = 100
_PEAK_WIDTH_S = 200
_MIN_FLOW_VEH_H = 0.5
_MAX_SINGLE_LANE_FLOW_VEH_H = 800
"""Above this, SUMO's default of inserting on the rightmost lane would cause a delay that no signal can reduce."""
_MAX_PLATOON_LANE_FLOW_VEH_H = 600
_MIN_INNER_ORIGIN_LENGTH_M = 60
_WEIGHT_BY_PRIORITY = (0.08, 0.3, 0.6, 1.0)
"""The relative flow per lane, by a street's priority."""
_WALKS_PER_SIGNAL = 8
_MAX_WALK_MARGIN_M = 10
"""How far from the junction a walk starts and ends."""


@dataclass(frozen=True)
class Fleet:
    """The vehicle types of a scenario."""

    car_attributes: dict[str, object]
    """The attributes of the cars' ``vType``."""
    class_shares: dict[str, float]
    """The share of each SUMO vehicle class other than cars."""
    deceleration_m_s2: float
    """The deceleration that all types achieve."""
    saturation_veh_h: float
    """An estimate of one lane's saturation flow, accurate enough to target a degree of saturation."""


class _FlowInterval(NamedTuple):
    begin_s: int
    end_s: int
    factor: float
    """On the origin's mean flow."""


def sample_fleet(rng: RandomSampler, speed_m_s: float) -> Fleet:
    """Sample the vehicle types for streets with the limit `speed_m_s`. Most parameters keep SUMO's defaults."""
    default_probability = rng.sample_weighted({1.0: 3, 0.55: 7})
    length_m = rng.sample_default_or_uniform(5, default_probability, 4.3, 5)
    min_gap_m = rng.sample_default_or_uniform(2.5, default_probability, 1.5, 2.5)
    acceleration_m_s2 = rng.sample_default_or_uniform(2.6, default_probability + 0.1, 1, 4.5)
    tau_s = rng.sample_default_or_uniform(1, default_probability + 0.2, 1, 1.5)
    is_high_speed = speed_m_s > 20
    if is_high_speed:
        deceleration_m_s2 = round(rng.uniform(4.5, 8), 2)
    else:
        deceleration_m_s2 = rng.sample_default_or_uniform(4.5, default_probability + 0.2, 4, 8)
    car_attributes: dict[str, object] = {
        "length": length_m,
        "minGap": min_gap_m,
        "accel": acceleration_m_s2,
        "decel": deceleration_m_s2,
        "tau": tau_s,
        "sigma": rng.sample_default_or_uniform(0.5, default_probability, 0, 0.7),
        "speedDev": rng.sample_default_or_uniform(0.1, default_probability, 0, 0.15),
        "carFollowModel": "IDM" if rng.sample_bernoulli(0.4 if is_high_speed else 0.08) else None,
    }
    class_shares = {name: round(rng.uniform(0.005, 0.05), 3) for name in ("bus", "truck") if rng.sample_bernoulli(0.3)}
    if speed_m_s < 15 and rng.sample_bernoulli(0.17):
        class_shares["bicycle"] = round(rng.sample_log_uniform(0.01, 0.35), 3)
    passage_s = (length_m + min_gap_m) / min(speed_m_s, 12)
    headway_s = tau_s + passage_s + 0.8 / acceleration_m_s2 + 2 * sum(class_shares.values())
    if class_shares:
        deceleration_m_s2 = min(deceleration_m_s2, 4)
    return Fleet(car_attributes, class_shares, deceleration_m_s2, 3600 / headway_s)


def sample_turn_shares(rng: RandomSampler, layout: StreetLayout) -> dict[Turn, float]:
    """Sample each turn's share of its road's traffic. In half of the networks, some trips end between junctions.

    In a third, most traffic follows a few routes with many turns, which meet at bottlenecks inside the network.
    """
    if rng.sample_bernoulli(1 / 3):
        turn_weight = 1.0
        log_deviation = rng.uniform(1.2, 2.6)
    else:
        turn_weight = rng.sample_log_uniform(0.1, 0.6)
        log_deviation = 0.5
    base_weights = {THROUGH: 1, RIGHT: turn_weight, LEFT: 0.8 * turn_weight, U_TURN: 0.02}
    max_ending_share = rng.sample_weighted({0.0: 1, 0.25: 1})
    shares: dict[Turn, float] = {}
    for road, turns in layout.turns.items():
        weights = []
        for turn in turns:
            weight = base_weights[turn.direction] * rng.lognormvariate(0, log_deviation)
            if turn.direction in (LEFT, RIGHT):
                weight *= rng.sample_weighted({0.05: 12, 1.0: 78, 4.0: 10})
                weight *= math.sqrt(_compute_road_weight(turn.target) / _compute_road_weight(road))
                weight *= 1 if road.end.has_signal else 0.4
            weights.append(weight)
        ending_share = rng.uniform(0, max_ending_share)
        continuing_share = 1 - ending_share if road.start.has_signal else 1.0
        shares |= {turn: continuing_share * weight / sum(weights) for turn, weight in zip(turns, weights, strict=True)}
    return shares


def _compute_road_weight(road: Road) -> float:
    return road.carriageway.lane_count * _WEIGHT_BY_PRIORITY[road.street.priority]


def sample_origin_weights(rng: RandomSampler, layout: StreetLayout) -> dict[Road, float]:
    """Sample the relative flow from each origin: the entry roads, and in half of the networks some inner roads."""
    log_deviation = rng.uniform(0.1, 0.8)
    low_flow_probability = rng.sample_weighted({0.0: 1, 0.2: 1})
    weights = {}
    for road in layout.list_entry_roads():
        weights[road] = _compute_road_weight(road) * rng.lognormvariate(0, log_deviation)
        if rng.sample_bernoulli(low_flow_probability):
            weights[road] *= 0.06
    if rng.sample_bernoulli(0.5):
        for road in [road for road, turns in layout.turns.items() if turns and road not in weights]:
            first_edge_length_m = road.start.compute_distance_m(road.edges[0].end)
            if first_edge_length_m > _MIN_INNER_ORIGIN_LENGTH_M and rng.sample_bernoulli(0.5):
                weights[road] = rng.uniform(0.02, 0.15)
    return weights


def sample_vehicle_elements(
    rng: RandomSampler, fleet: Fleet, routes: Mapping[Road, Sequence[Route]], flows_veh_h: Mapping[Road, float]
) -> Iterator[etree._Element]:
    """Yield the vehicle types, routes and flows. Each origin's mean flow over the period is in `flows_veh_h`."""
    yield _build_type_distribution(fleet)
    depart_speed = rng.sample_weighted({None: 5, "max": 4, "random": 1})
    depart_lane = rng.sample_weighted({None: 4, "best": 4, "free": 1, "random": 1})
    peak_height = rng.sample_weighted({0.0: 4, 0.6: 3, 1.5: 3})
    shared_peak_time_s = rng.uniform(0, PERIOD_S)
    has_shared_peak = rng.sample_bernoulli(0.6)
    platoon_probability = rng.sample_weighted({0.0: 6, 0.6: 4})
    for origin, origin_routes in routes.items():
        origin_id = origin.edges[0].id
        mean_flow_veh_h = flows_veh_h[origin]
        yield build_route_distribution(origin_id, origin_routes)
        has_platoons = (
            mean_flow_veh_h < _MAX_PLATOON_LANE_FLOW_VEH_H * origin.carriageway.lane_count
            and not origin.start.has_signal
            and rng.sample_bernoulli(platoon_probability)
        )
        peak_time_s = shared_peak_time_s if has_shared_peak else rng.uniform(0, PERIOD_S)
        for index, interval in enumerate(_sample_flow_intervals(rng, peak_height, peak_time_s, has_platoons)):
            flow_veh_h = max(mean_flow_veh_h * interval.factor, _MIN_FLOW_VEH_H)
            yield create_element(
                "flow",
                {
                    "id": f"{origin_id}.{index}",
                    "type": "fleet",
                    "route": origin_id,
                    "begin": interval.begin_s,
                    "end": interval.end_s,
                    "period": format_poisson_period(flow_veh_h),
                    "departLane": "best" if flow_veh_h > _MAX_SINGLE_LANE_FLOW_VEH_H else depart_lane,
                    "departSpeed": depart_speed,
                },
            )


def _build_type_distribution(fleet: Fleet) -> etree._Element:
    car_share = 1 - sum(fleet.class_shares.values())
    vehicle_types = [create_element("vType", {"id": "car", "probability": car_share, **fleet.car_attributes})]
    for name, share in fleet.class_shares.items():
        vehicle_types.append(create_element("vType", {"id": name, "vClass": name, "probability": share}))
    return create_element("vTypeDistribution", {"id": "fleet"}, vehicle_types)


def _sample_flow_intervals(
    rng: RandomSampler, peak_height: float, peak_time_s: float, has_platoons: bool
) -> list[_FlowInterval]:
    """Return a flow profile with a Gaussian peak. The mean of its factor over the period is 1."""
    if has_platoons:  # As released by an upstream signal outside the network.
        cycle_s = rng.randint(50, 100)
        green_s = round(cycle_s * rng.uniform(0.4, 0.6))
        begins_s = range(rng.randrange(cycle_s), PERIOD_S, cycle_s)
        spans_s = [(begin_s, min(begin_s + green_s, PERIOD_S)) for begin_s in begins_s]
    else:
        spans_s = list(pairwise(range(0, PERIOD_S + 1, _FLOW_INTERVAL_S if peak_height else PERIOD_S)))
    intervals = []
    for begin_s, end_s in spans_s:
        peak_distance = ((begin_s + end_s) / 2 - peak_time_s) / _PEAK_WIDTH_S
        intervals.append(_FlowInterval(begin_s, end_s, 1 + peak_height * math.exp(-(peak_distance**2))))
    mean_factor = sum(factor * (end_s - begin_s) for begin_s, end_s, factor in intervals) / PERIOD_S
    return [interval._replace(factor=interval.factor / mean_factor) for interval in intervals]


def sample_pedestrian_elements(
    rng: RandomSampler, layout: StreetLayout, network: etree._Element
) -> Iterator[etree._Element]:
    """Yield flows of pedestrians who walk from just before a signal's crossings to just beyond them."""
    lane_lengths_m = {lane.get("id"): float(lane.get("length")) for lane in network.iterfind("edge/lane")}
    for signal_id in sorted(layout.crossing_signal_ids):
        endpoints = _list_walk_endpoints(layout, signal_id, lane_lengths_m)
        walks = rng.sample(list(permutations(endpoints, 2)), _WALKS_PER_SIGNAL)
        period = format_poisson_period(rng.sample_log_uniform(20, 300) / len(walks))
        for index, ((start_edge_id, start_m), (end_edge_id, end_m)) in enumerate(walks):
            walk = create_element("walk", {"from": start_edge_id, "to": end_edge_id, "arrivalPos": end_m})
            flow_id = f"{signal_id}.walk{index}"
            attributes = {"id": flow_id, "begin": 0, "end": PERIOD_S, "period": period, "departPos": start_m}
            yield create_element("personFlow", attributes, [walk])


def _list_walk_endpoints(
    layout: StreetLayout, signal_id: str, lane_lengths_m: Mapping[str, float]
) -> list[tuple[str, float]]:
    """Return an edge id and a position near the signal, for each sidewalk that ends or starts there."""
    incoming_edge_ids = [road.edges[-1].id for road in layout.turns if road.end.id == signal_id]
    outgoing_edge_ids = [road.edges[0].id for road in layout.turns if road.start.id == signal_id]
    endpoints = []
    for edge_id in (*incoming_edge_ids, *outgoing_edge_ids):
        length_m = lane_lengths_m[f"{edge_id}_0"]
        margin_m = min(_MAX_WALK_MARGIN_M, length_m / 2)
        endpoints.append((edge_id, length_m - margin_m if edge_id in incoming_edge_ids else margin_m))
    return endpoints
