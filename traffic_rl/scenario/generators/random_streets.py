"""Sample a street layout: a lattice with varied junction legs, side roads, turn lanes and crossings."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from traffic_rl.scenario.generators.random_lattice import (
    LANE_WIDTH_M,
    MINOR_STREET_SPEED_M_S,
    NetworkProfile,
    sample_lattice,
)
from traffic_rl.scenario.generators.sampling import RandomSampler
from traffic_rl.scenario.generators.streets import (
    LEFT,
    RIGHT,
    THROUGH,
    U_TURN,
    Carriageway,
    Node,
    Street,
    StreetLayout,
    build_street_layout,
)

_FIFTH_LEG_AXIS = 2
_SIDE_ROAD_AXIS = 3
_LEG_COUNT_WEIGHTS = {3: 33, 4: 58, 5: 9}
_SIDE_ROAD_MARGIN_M = 25
"""The minimum distance from a side road to the junctions at both ends of its street."""
_MIN_POCKET_LENGTH_M = 8


class _Leg(NamedTuple):
    """A street at a node, with its bearing from that node."""

    bearing: float
    street: Street


def sample_street_layout(rng: RandomSampler, profile: NetworkProfile) -> StreetLayout:
    """Sample a layout with 1 to 8 signals, each with at most 16 incoming vehicle lanes."""
    streets = sample_lattice(rng, profile)
    signals = list(dict.fromkeys(node for street in streets for node in (street.start, street.end) if node.has_signal))
    if not profile.is_regular:
        for signal in signals:
            streets = _sample_leg_count(rng, signal, streets)
        radii_m = _estimate_junction_radii_m(streets)
        streets = [part for street in streets for part in _sample_side_road(rng, street, radii_m)]
    streets = _sample_turn_lanes(rng, profile, streets)
    directions = RIGHT + THROUGH + LEFT if profile.has_turns else THROUGH
    if profile.has_turns and rng.sample_bernoulli(0.35):
        directions += U_TURN
    crossing_signal_ids = frozenset(
        node.id for node in signals if profile.has_crossings and (node is signals[0] or rng.sample_bernoulli(0.8))
    )
    return build_street_layout(streets, directions, crossing_signal_ids)


def _group_legs(streets: list[Street]) -> dict[Node, list[_Leg]]:
    """Return the legs of each node, in anticlockwise order."""
    legs_by_node = defaultdict(list)
    for street in streets:
        legs_by_node[street.start].append(_Leg(street.start.compute_bearing(street.end), street))
        legs_by_node[street.end].append(_Leg(street.end.compute_bearing(street.start), street))
    return {node: sorted(legs, key=lambda leg: leg.bearing) for node, legs in legs_by_node.items()}


def _compute_leg_angles(legs: list[_Leg]) -> list[float]:
    """Return the anticlockwise angle from each leg to the next."""
    return [(next_leg.bearing - leg.bearing) % math.tau for leg, next_leg in pairwise([*legs, legs[0]])]


def _get_max_lane_count(street: Street) -> int:
    return max(carriageway.lane_count for carriageway in (street.forward, street.backward) if carriageway)


def _estimate_junction_radii_m(streets: list[Street]) -> dict[Node, float]:
    """Estimate how far each junction's area extends along its legs."""
    radii_m = {}
    for node, legs in _group_legs(streets).items():
        pocket_lane_count = 1 if node.has_signal else 0
        width_m = LANE_WIDTH_M * (max(_get_max_lane_count(leg.street) for leg in legs) + pocket_lane_count)
        min_angle = min(_compute_leg_angles(legs))
        radii_m[node] = 4 + width_m / math.tan(min_angle / 2) if len(legs) > 1 else 0
    return radii_m


def _sample_leg_count(rng: RandomSampler, signal: Node, streets: list[Street]) -> list[Street]:
    """Return `streets` with the crossroads at `signal` unchanged, reduced to three legs or extended to five."""
    legs = _group_legs(streets)[signal]
    leg_streets = [leg.street for leg in legs]
    leg_count = rng.sample_weighted(_LEG_COUNT_WEIGHTS)
    # A one-way street keeps its incoming leg, so that there are always two conflicting streams.
    removable_streets = [
        street
        for street in leg_streets
        if not (street.start.has_signal and street.end.has_signal)
        and (street.forward if street.start is signal else street.backward)
    ]
    if leg_count == 3 and removable_streets:
        removed_street = rng.choices(removable_streets, [4 if street.axis else 1 for street in removable_streets])[0]
        return [street for street in streets if street is not removed_street]
    allows_fifth_leg = all(
        _get_max_lane_count(street) <= 2 and street.start.compute_distance_m(street.end) > 70 for street in leg_streets
    )
    if leg_count == 5 and allows_fifth_leg:
        angles = _compute_leg_angles(legs)
        max_angle = max(angles)
        bearing = legs[angles.index(max_angle)].bearing + max_angle / 2
        end = signal.create_offset_node(f"{signal.id}x", bearing, rng.uniform(70, 120))
        speed_m_s = min(street.speed_m_s for street in leg_streets)
        return [*streets, Street(end, signal, _FIFTH_LEG_AXIS, speed_m_s, Carriageway(), Carriageway())]
    return streets


def _sample_side_road(rng: RandomSampler, street: Street, radii_m: dict[Node, float]) -> list[Street]:
    """Return `street` alone, or its two parts and a side road that joins it at an unsignalled junction."""
    start = street.start
    end = street.end
    min_position_m = radii_m[start] + _SIDE_ROAD_MARGIN_M
    max_position_m = start.compute_distance_m(end) - radii_m[end] - _SIDE_ROAD_MARGIN_M
    probability = 0.3 if start.has_signal and end.has_signal else 0.06
    if max_position_m < min_position_m or not rng.sample_bernoulli(probability):
        return [street]
    bearing = start.compute_bearing(end)
    junction = start.create_offset_node(f"{start.id}{end.id}", bearing, rng.uniform(min_position_m, max_position_m))
    side_bearing = bearing + rng.choice((-1, 1)) * math.pi / 2
    side_end = junction.create_offset_node(f"{junction.id}x", side_bearing, rng.uniform(40, 70))
    side_road = Street(
        side_end, junction, _SIDE_ROAD_AXIS, MINOR_STREET_SPEED_M_S, Carriageway(), Carriageway(), priority=0
    )
    return [replace(street, end=junction), replace(street, start=junction), side_road]


def _sample_turn_lanes(rng: RandomSampler, profile: NetworkProfile, streets: list[Street]) -> list[Street]:
    """Return `streets` with turn lanes. In a regular network, all streets of one axis get the same draws."""
    radii_m = _estimate_junction_radii_m(streets)
    # With at most three lanes on each of five legs, no signal has more than sixteen.
    max_lane_counts = {node: 3 if len(legs) == 5 else 4 for node, legs in _group_legs(streets).items()}
    regular_seed = rng.random()
    sampled_streets = []
    for street in streets:
        street_rng = RandomSampler(regular_seed + street.axis) if profile.is_regular else rng
        sampled_streets.append(_sample_approaches(street_rng, profile, street, radii_m, max_lane_counts))
    return sampled_streets


def _sample_approaches(
    rng: RandomSampler,
    profile: NetworkProfile,
    street: Street,
    radii_m: dict[Node, float],
    max_lane_counts: dict[Node, int],
) -> Street:
    """Add turn lanes to each signalled approach of `street`, and split it into short edges, as in imported maps."""
    length_m = street.start.compute_distance_m(street.end)
    usable_length_m = length_m - radii_m[street.start] - radii_m[street.end]
    initial_rng_state = rng.getstate()

    def sample_approach(carriageway: Carriageway | None, node: Node) -> tuple[Carriageway | None, list[float]]:
        """Return `carriageway` with its turn lanes, and the distances from `node` at which it is split."""
        if carriageway is None or not node.has_signal or not profile.has_turns:
            return carriageway, []
        if profile.is_regular:  # Both directions get the same draws.
            rng.setstate(initial_rng_state)
        lane_count = carriageway.lane_count
        requested_turns = _sample_turns(rng, profile.pocket_probability, profile.pocket_probability / 3)
        pocket_length_m = min(rng.sample_log_uniform(10, 90), usable_length_m - 12)
        max_pocket_count = max_lane_counts[node] - lane_count if pocket_length_m >= _MIN_POCKET_LENGTH_M else 0
        exclusive_turns = _sample_turns(rng, 0.35 if lane_count < 3 else 0.8, 0.12 * lane_count)
        split_count = rng.randint(1, 3) if rng.sample_bernoulli(profile.split_probability) else 0
        distances_m = accumulate(rng.sample_log_uniform(1.5, 30) for _ in range(split_count))
        return (
            Carriageway(
                lane_count, requested_turns[:max_pocket_count], radii_m[node] + pocket_length_m, exclusive_turns
            ),
            [radii_m[node] + distance_m for distance_m in distances_m if distance_m < usable_length_m - 5],
        )

    forward, splits_from_end_m = sample_approach(street.forward, street.end)
    backward, splits_from_start_m = sample_approach(street.backward, street.start)
    split_positions_m = (*splits_from_start_m, *(length_m - distance_m for distance_m in splits_from_end_m))
    return replace(street, forward=forward, backward=backward, split_positions_m=split_positions_m)


def _sample_turns(rng: RandomSampler, left_probability: float, right_probability: float) -> str:
    """Return a set of turns that contains each of `LEFT` and `RIGHT` with its probability."""
    left_turn = LEFT if rng.sample_bernoulli(left_probability) else ""
    right_turn = RIGHT if rng.sample_bernoulli(right_probability) else ""
    return left_turn + right_turn
