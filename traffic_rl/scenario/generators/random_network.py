"""Seeded random scenarios: small, fast to simulate and diverse, to train a policy that transfers to other networks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from traffic_rl.scenario.generators.demand import (
    Route,
    compute_stage_flow_ratios,
    compute_turn_flows,
    enumerate_routes,
)
from traffic_rl.scenario.generators.network import Link, apply_plans, build_draft_network, read_signal_links
from traffic_rl.scenario.generators.random_lattice import NetworkProfile, sample_network_profile
from traffic_rl.scenario.generators.random_streets import sample_street_layout
from traffic_rl.scenario.generators.random_traffic import (
    PERIOD_S,
    Fleet,
    sample_fleet,
    sample_origin_weights,
    sample_pedestrian_elements,
    sample_turn_shares,
    sample_vehicle_elements,
)
from traffic_rl.scenario.generators.sampling import RandomSampler
from traffic_rl.scenario.generators.signal_plans import (
    PhaseDurations,
    Phasing,
    build_fixed_time_plan,
    build_stage_states,
    group_approach_links,
    has_exclusive_lane,
)
from traffic_rl.scenario.generators.streets import LEFT, Road, Turn
from traffic_rl.scenario.generators.writer import write_scenario
from traffic_rl.scenario.plans import Plan

_PHASING_WEIGHTS = {
    Phasing.PERMISSIVE: 20,
    Phasing.LAGGING: 37,
    Phasing.LEADING: 7,
    Phasing.PROTECTED: 11,
    Phasing.SPLIT: 8,
    Phasing.DUAL_RING: 17,
}
_YELLOW_WEIGHTS = {2: 10, 3: 64, 4: 15, 5: 11}
_ALL_RED_WEIGHTS = {0: 48, 1: 12, 2: 18, 3: 11, 4: 5, 5: 3, 6: 3}
_RED_AMBER_WEIGHTS = {0: 93, 1: 7}
"""These three are by duration in seconds."""
_DEMAND_LEVEL_WEIGHTS = {"light": 20, "moderate": 31, "heavy": 24, "oversaturated": 25}
_SATURATION_RANGES = {"moderate": (0.3, 0.62), "heavy": (0.62, 0.92), "oversaturated": (0.95, 1.5)}
"""The degree of saturation at the busiest signal, on a cycle of `_MAX_CYCLE_S`, by demand level."""
_LIGHT_FLOW_RANGE_VEH_H = (100, 400)
"""The mean flow through a signal under light demand."""
_MAX_CYCLE_S = 120
_MIN_GREEN_S = 6
_MAX_OFFSET_S = 60
_MAX_ENTRY_FLOW_RATIO = 0.75
"""The fraction of an entry's saturation flow beyond which vehicles would only queue for insertion."""


@dataclass(frozen=True)
class _SignalDesign:
    """A signal's stages and clearances, before its greens are computed."""

    id: str
    links: tuple[Link, ...]
    states: list[str]
    durations: PhaseDurations

    @property
    def lost_time_s(self) -> float:
        """The clearance time per cycle."""
        return len(self.states) * (self.durations.yellow_s + self.durations.all_red_s + self.durations.red_amber_s)

    @property
    def turns(self) -> list[Turn]:
        return list(dict.fromkeys(link.turn for link in self.links if link.turn))


def write_random(output_directory: Path, seed: int) -> Path:
    """Write a random scenario of 1,200 s. It has 1 to 8 signals, each with at most 16 incoming lanes and 8 stages.

    Args:
        output_directory: Created if it does not exist.
        seed: Determines the streets, the signal plans and the demand.

    Returns:
        The path of the scenario's .sumocfg.
    """
    rng = RandomSampler(f"network {seed}")
    profile = sample_network_profile(rng)
    layout = sample_street_layout(rng, profile)
    draft = build_draft_network(layout)
    fleet = sample_fleet(rng, profile.speed_m_s)
    signals = _sample_signal_designs(rng, profile, fleet, read_signal_links(layout, draft))

    turn_shares = sample_turn_shares(rng, layout)
    origin_weights = sample_origin_weights(rng, layout)
    routes = {origin: enumerate_routes(origin, layout, turn_shares) for origin in origin_weights}
    demand_level = rng.sample_weighted(_DEMAND_LEVEL_WEIGHTS)
    if demand_level in _SATURATION_RANGES:
        saturation_degree = rng.uniform(*_SATURATION_RANGES[demand_level])
        flows_veh_h = _scale_to_saturation(saturation_degree, signals, fleet, routes, origin_weights)
    else:
        flows_veh_h = _scale_to_mean_flow(rng.uniform(*_LIGHT_FLOW_RANGE_VEH_H), signals, routes, origin_weights)

    turn_flows_veh_h = compute_turn_flows(routes, flows_veh_h)
    network = apply_plans(draft, [_sample_plan(rng, signal, fleet, turn_flows_veh_h) for signal in signals])
    demand = [
        *sample_vehicle_elements(rng, fleet, routes, flows_veh_h),
        *sample_pedestrian_elements(rng, layout, network),
    ]
    notes = [
        f"A random network, from seed {seed}. Its streets and signal plans are invented.",
        f"The demand is invented: {demand_level}, {sum(flows_veh_h.values()):.0f} veh/h in all.",
    ]
    return write_scenario(Path(output_directory), network, demand, PERIOD_S, notes)


def _sample_signal_designs(
    rng: RandomSampler, profile: NetworkProfile, fleet: Fleet, links_by_signal: Mapping[str, tuple[Link, ...]]
) -> list[_SignalDesign]:
    # With a shorter yellow, cars that cannot stop would run the red.
    min_yellow_s = math.ceil(profile.speed_m_s / (2 * fleet.deceleration_m_s2) + 0.4)
    network_durations = PhaseDurations(
        yellow_s=max(rng.sample_weighted(_YELLOW_WEIGHTS), min_yellow_s),
        all_red_s=rng.sample_weighted(_ALL_RED_WEIGHTS),
        red_amber_s=rng.sample_weighted(_RED_AMBER_WEIGHTS),
    )
    has_min_greens = rng.sample_bernoulli(0.15)
    network_phasing = rng.sample_weighted(_PHASING_WEIGHTS)
    has_overlaps = rng.sample_bernoulli(0.35)
    has_right_on_red = rng.sample_bernoulli(0.15)

    def sample_phasing(default: Phasing, default_probability: float) -> Phasing:
        if profile.is_regular or rng.sample_bernoulli(default_probability):
            return default
        return rng.sample_weighted(_PHASING_WEIGHTS)

    signals = []
    for signal_id, links in links_by_signal.items():
        signal_phasing = sample_phasing(network_phasing, 0.5)
        phasings = {
            axis: _adjust_phasing(rng, sample_phasing(signal_phasing, 0.8), links, axis)
            for axis in group_approach_links(links)
        }
        # With both crossings and right on red, netconvert makes a right turn and the opposing left yield to each other.
        has_crossings = any(link.turn is None for link in links)
        states = build_stage_states(links, phasings, has_overlaps, has_right_on_red and not has_crossings)
        durations = replace(
            network_durations,
            pedestrian_clearance_s=rng.sample_weighted({5: 1, rng.randint(6, 17): 2}),
            min_green_s=round(rng.sample_log_uniform(7, min(30, 90 / len(states)))) if has_min_greens else None,
        )
        signals.append(_SignalDesign(signal_id, links, states, durations))
    return signals


def _adjust_phasing(rng: RandomSampler, phasing: Phasing, links: Sequence[Link], axis: int) -> Phasing:
    """Return `phasing`, or a similar one that suits the lanes of `axis`."""
    links_by_axis = group_approach_links(links)
    axis_links = [links[index] for indices in links_by_axis[axis].values() for index in indices]
    has_shared_left_lane = not all(has_exclusive_lane(links, link) for link in axis_links if link.direction == LEFT)
    if phasing is Phasing.DUAL_RING and len(links_by_axis) > 2:  # A fifth leg would result in nine stages.
        phasing = Phasing.PROTECTED
    if phasing is Phasing.PROTECTED and has_shared_left_lane:  # One waiting left turn would block the whole green.
        return rng.choice((Phasing.SPLIT, Phasing.LAGGING))
    if phasing is not Phasing.SPLIT and has_shared_left_lane and rng.sample_bernoulli(0.25):
        return Phasing.PERMISSIVE
    return phasing


def _scale_to_mean_flow(
    target_veh_h: float,
    signals: Sequence[_SignalDesign],
    routes: Mapping[Road, Sequence[Route]],
    origin_weights: Mapping[Road, float],
) -> dict[Road, float]:
    """Return the flow from each origin, in veh/h, that makes the mean flow through a signal `target_veh_h`."""
    turn_weights = compute_turn_flows(routes, origin_weights)
    mean_signal_weight = sum(turn_weights[turn] for signal in signals for turn in signal.turns) / len(signals)
    scale = target_veh_h / mean_signal_weight
    return {origin: weight * scale for origin, weight in origin_weights.items()}


def _scale_to_saturation(
    target_degree: float,
    signals: Sequence[_SignalDesign],
    fleet: Fleet,
    routes: Mapping[Road, Sequence[Route]],
    origin_weights: Mapping[Road, float],
) -> dict[Road, float]:
    """Return the flow from each origin, in veh/h, that gives the busiest signal `target_degree` of saturation."""
    flows_veh_h = dict(origin_weights)
    # A non-uniform iteration moves each origin towards the capacity of the signal that it feeds. A uniform one scales
    # all origins by the same factor, so that the busiest signal meets the target and the others stay somewhat below.
    for is_uniform in (True, False, False, True, True):
        turn_flows_veh_h = compute_turn_flows(routes, flows_veh_h)
        degrees = {signal.id: _compute_saturation_degree(signal, fleet, turn_flows_veh_h) for signal in signals}
        max_degree = max(degrees.values())
        for origin, flow_veh_h in flows_veh_h.items():
            degree = max_degree if is_uniform else degrees.get(origin.end.id, max_degree)
            factor = target_degree / max_degree * math.sqrt(max_degree / max(degree, max_degree / 4))
            max_flow_veh_h = _MAX_ENTRY_FLOW_RATIO * fleet.saturation_veh_h * origin.carriageway.lane_count
            flows_veh_h[origin] = min(flow_veh_h * factor, max_flow_veh_h)
    return flows_veh_h


def _compute_saturation_degree(signal: _SignalDesign, fleet: Fleet, turn_flows_veh_h: Mapping[Turn, float]) -> float:
    flow_ratios = compute_stage_flow_ratios(signal.links, signal.states, turn_flows_veh_h, fleet.saturation_veh_h)
    return sum(flow_ratios) / (1 - signal.lost_time_s / _MAX_CYCLE_S)


def _sample_plan(
    rng: RandomSampler, signal: _SignalDesign, fleet: Fleet, turn_flows_veh_h: Mapping[Turn, float]
) -> Plan:
    """Return Webster's cycle and splits with noise, because plans in the field are rarely up to date."""
    flow_ratios = compute_stage_flow_ratios(signal.links, signal.states, turn_flows_veh_h, fleet.saturation_veh_h)
    webster_cycle_s = (1.5 * signal.lost_time_s + 5) / max(1 - sum(flow_ratios), 0.05)
    cycle_s = min(max(webster_cycle_s, rng.uniform(50, 90)), _MAX_CYCLE_S)
    total_green_s = cycle_s - signal.lost_time_s
    weights = [(flow_ratio + 0.01) * rng.uniform(0.85, 1.15) for flow_ratio in flow_ratios]
    greens_s = [max(round(total_green_s * weight / sum(weights)), _MIN_GREEN_S) for weight in weights]
    offset_s = rng.randrange(_MAX_OFFSET_S)
    return build_fixed_time_plan(signal.id, signal.links, signal.states, greens_s, signal.durations, offset_s)
