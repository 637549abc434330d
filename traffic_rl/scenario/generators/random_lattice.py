"""Sample the base of a random network: a junction, a corridor or a small grid, either regular or irregular.

In the ``random_*`` modules, the order of the draws defines which network a seed gives.
"""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from traffic_rl.scenario.generators.sampling import RandomSampler
from traffic_rl.scenario.generators.streets import Carriageway, Node, Street

LANE_WIDTH_M = 3.2
MINOR_STREET_SPEED_M_S = 8.33
_URBAN_SPEED_M_S = 13.89
_SHAPE_WEIGHTS = {
    (1, 1): 9,
    (1, 2): 13,
    (1, 3): 16,
    (1, 4): 16,
    (1, 5): 8,
    (1, 6): 4,
    (2, 2): 13,
    (2, 3): 15,
    (2, 4): 6,
}
"""By the numbers of rows and columns."""
_LANE_COUNT_WEIGHTS = ({1: 42, 2: 43, 3: 12, 4: 3}, {1: 68, 2: 24, 3: 7, 4: 1})
"""Lanes per direction, on main streets (axis 0) and on cross streets (axis 1)."""


@dataclass(frozen=True)
class NetworkProfile:
    """The properties that all streets of one random network share."""

    is_regular: bool
    """Right angles, equal blocks and the same design at every junction."""
    speed_m_s: float
    has_crossings: bool
    has_turns: bool
    pocket_probability: float
    """That an approach has a left-turn pocket."""
    split_probability: float
    """That an approach is split into short edges."""


class _CrossSection(NamedTuple):
    """The properties that the streets of one row or column share."""

    speed_m_s: float
    forward: Carriageway | None
    backward: Carriageway | None


def sample_network_profile(rng: RandomSampler) -> NetworkProfile:
    """Sample the properties that all streets of a network share."""
    is_regular = rng.sample_bernoulli(0.22)
    is_high_speed = rng.sample_bernoulli(0.2 if is_regular else 0.03)
    if is_high_speed:
        speed_m_s = round(rng.uniform(20, 30), 2)
    else:
        speed_m_s = rng.sample_default_or_uniform(_URBAN_SPEED_M_S, 0.7, 8, 20)
    return NetworkProfile(
        is_regular=is_regular,
        speed_m_s=speed_m_s,
        has_crossings=not is_high_speed and rng.sample_bernoulli(0.13),
        has_turns=not (is_regular and rng.sample_bernoulli(0.2)),
        pocket_probability=rng.sample_weighted({0.0: 2 if is_regular else 1, 0.4: 1, 0.8: 1}),
        split_probability=0 if is_regular else rng.sample_weighted({0.0: 3, 0.25: 4, 0.6: 3}),
    )


def sample_lattice(rng: RandomSampler, profile: NetworkProfile) -> list[Street]:
    """Sample rows (axis 0) and columns (axis 1) of streets, with a four-leg signal at each intersection."""
    row_count, column_count = rng.sample_weighted(_SHAPE_WEIGHTS)
    cross_sections = _sample_cross_sections(rng, profile, row_count, column_count)
    max_lane_count = max(
        carriageway.lane_count
        for sections in cross_sections
        for section in sections
        for carriageway in (section.forward, section.backward)
        if carriageway
    )
    junction_width_m = 2 * (LANE_WIDTH_M * max_lane_count + 6)
    regular_block_m = _sample_block_length_m(rng, profile)
    column_gaps_m, row_gaps_m = (
        [regular_block_m if profile.is_regular else _sample_block_length_m(rng, profile) for _ in range(count - 1)]
        for count in (column_count, row_count)
    )
    allows_median = column_count > 1 and not (profile.is_regular or profile.has_crossings) and profile.speed_m_s <= 17
    if allows_median and rng.sample_bernoulli(0.3):
        # A dual carriageway with a signal on each side, and storage for a few cars in the median.
        column = rng.randrange(column_count - 1)
        carriageway = Carriageway(rng.sample_weighted({1: 1, 2: 3}))
        cross_sections[1][column] = _CrossSection(profile.speed_m_s, None, carriageway)
        cross_sections[1][column + 1] = _CrossSection(profile.speed_m_s, carriageway, None)
        column_gaps_m[column] = rng.uniform(3, 20)
    column_x_m = [0, *accumulate(junction_width_m + gap_m for gap_m in column_gaps_m)]
    row_y_m = [0, *accumulate(junction_width_m + gap_m for gap_m in row_gaps_m)]
    skew = 0 if profile.is_regular else math.radians(rng.sample_default_or_uniform(0, 0.4, -22, 22))
    rows = _sample_junctions(rng, profile, column_x_m, row_y_m, skew)
    columns = [list(column) for column in zip(*rows, strict=True)]

    def sample_boundary_node(junction: Node, quarter_turns: int, index: int) -> Node:
        bearing = quarter_turns * math.pi / 2 - quarter_turns % 2 * skew
        deviation = math.radians(rng.uniform(-10, 10))
        if profile.is_regular:
            length_m = max(regular_block_m, 100)
        else:
            bearing += deviation
            length_m = rng.uniform(max(_get_min_block_length_m(profile), 50), 300)
        return junction.create_offset_node(f"{'ENWS'[quarter_turns]}{index}", bearing, junction_width_m / 2 + length_m)

    streets = []
    for axis, lines in enumerate((rows, columns)):
        for index, line in enumerate(lines):
            nodes = [sample_boundary_node(line[0], axis + 2, index), *line, sample_boundary_node(line[-1], axis, index)]
            speed_m_s, forward, backward = cross_sections[axis][index]
            for start, end in pairwise(nodes):
                streets.append(Street(start, end, axis, speed_m_s, forward, backward, priority=3 - axis))
    return streets


def _get_min_block_length_m(profile: NetworkProfile) -> float:
    return 25 if profile.speed_m_s <= 14 else 5 * profile.speed_m_s


def _sample_block_length_m(rng: RandomSampler, profile: NetworkProfile) -> float:
    min_length_m = _get_min_block_length_m(profile)
    if not profile.is_regular and rng.sample_bernoulli(0.25):
        return rng.uniform(min_length_m, min_length_m + 55)
    return rng.uniform(max(min_length_m, 70), 400)


def _sample_cross_sections(
    rng: RandomSampler, profile: NetworkProfile, row_count: int, column_count: int
) -> list[list[_CrossSection]]:
    """Return the cross-section of each row (axis 0) and of each column (axis 1)."""
    row_sections = [_sample_cross_section(rng, profile, 0) for _ in range(row_count)]
    column_sections = [_sample_cross_section(rng, profile, 1) for _ in range(column_count)]
    if not profile.is_regular:
        return [row_sections, column_sections]
    column_section = row_sections[0] if rng.sample_bernoulli(0.5) else column_sections[0]
    return [[row_sections[0]] * row_count, [column_section] * column_count]


def _sample_cross_section(rng: RandomSampler, profile: NetworkProfile, axis: int) -> _CrossSection:
    forward_lane_count = rng.sample_weighted(_LANE_COUNT_WEIGHTS[axis])
    is_symmetric = profile.is_regular or rng.sample_bernoulli(0.88)
    backward_lane_count = forward_lane_count if is_symmetric else max(forward_lane_count - 1, 1)
    is_minor = axis == 1 and not profile.is_regular and rng.sample_bernoulli(0.3)
    carriageways: list[Carriageway | None] = [Carriageway(forward_lane_count), Carriageway(backward_lane_count)]
    if not profile.has_crossings and rng.sample_bernoulli(0.13):  # A one-way street has no second sidewalk to cross to.
        carriageways[rng.randrange(2)] = None
    speed_m_s = min(profile.speed_m_s, MINOR_STREET_SPEED_M_S) if is_minor else profile.speed_m_s
    return _CrossSection(speed_m_s, carriageways[0], carriageways[1])


def _sample_junctions(
    rng: RandomSampler, profile: NetworkProfile, column_x_m: list[float], row_y_m: list[float], skew: float
) -> list[list[Node]]:
    """Return the signalled nodes by row and column, sheared by the angle `skew`, and jittered unless regular."""
    min_spacing_m = min((end - start for line in (column_x_m, row_y_m) for start, end in pairwise(line)), default=0)
    jitter_m = 0.0 if profile.is_regular else 0.1 * min_spacing_m
    return [
        [
            Node(
                f"r{row}c{column}",
                x_m + y_m * math.tan(skew) + rng.uniform(-jitter_m, jitter_m),
                y_m + rng.uniform(-jitter_m, jitter_m),
                has_signal=True,
            )
            for column, x_m in enumerate(column_x_m)
        ]
        for row, y_m in enumerate(row_y_m)
    ]
