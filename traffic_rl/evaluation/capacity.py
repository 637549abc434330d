"""Each lane group's volume-to-capacity ratio (v/c) in its peak 15 minutes, from its measured discharge."""

from collections.abc import Sequence

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.scenario.edge_index import Movement

ANALYSIS_PERIOD_S = 900.0
"""The Highway Capacity Manual's analysis period."""
_PRIOR_LANE_FLOW_VEH_S = 0.5
_PRIOR_WEIGHT_S = 2.0
"""The saturation flow starts from this many seconds at the prior flow, which matters only where no queue forms."""
_MAX_CYCLE_S = 300.0


def find_lane_groups(movements: Sequence[Movement]) -> IntArray:
    """Return a lane group index for each movement. Movements that share a lane, directly or not, share a group."""
    group_indices = np.arange(len(movements))
    movement_by_lane: dict[str, int] = {}
    for index, movement in enumerate(movements):
        for link in movement.links:
            other_index = movement_by_lane.setdefault(link.source, index)
            if group_indices[other_index] != group_indices[index]:
                group_indices[group_indices == group_indices[index]] = group_indices[other_index]
    return group_indices


def compute_peak_volume_capacity_ratio(
    due_s: FloatArray,
    queued_s: FloatArray,
    crossed_s: FloatArray,
    change_times_s: FloatArray,
    is_green: BoolArray,
    lane_count: int,
    period_s: tuple[float, float],
) -> float:
    """Return the highest v/c of one lane group over any run of whole cycles that spans `ANALYSIS_PERIOD_S`.

    The volume is the vehicles that were due. The capacity is the vehicles that crossed from a queue, plus the green
    time without a queue at the saturation flow. That flow is measured while there is a queue, so it reflects
    opposing traffic, heavy vehicles and blocking.

    Args:
        due_s: When each vehicle was due at the stop line.
        queued_s: When each vehicle started to count as queued. One that crossed by then never queued.
        crossed_s: When each vehicle crossed the stop line, or infinity.
        change_times_s: The times of the signal's state changes, ascending.
        is_green: Whether the lane group may go from each of `change_times_s` on.
        lane_count: The number of lanes in the group.
        period_s: The begin and end of the measured period.
    """
    has_queued = queued_s < crossed_s
    joined_s = np.sort(queued_s[has_queued])
    discharged_s = np.sort(crossed_s[has_queued])
    times_s = np.unique(np.concatenate([period_s, change_times_s, joined_s, discharged_s]).clip(*period_s))
    starts_s = times_s[:-1]
    is_interval_green = is_green[(change_times_s.searchsorted(starts_s, "right") - 1).clip(0)]
    has_queue = joined_s.searchsorted(starts_s, "right") > discharged_s.searchsorted(starts_s, "right")
    green_s = np.diff(times_s) * is_interval_green

    discharge_count = np.diff(discharged_s.searchsorted(period_s)).item()
    prior_count = _PRIOR_LANE_FLOW_VEH_S * lane_count * _PRIOR_WEIGHT_S
    saturation_veh_s = (discharge_count + prior_count) / (green_s[has_queue].sum() + _PRIOR_WEIGHT_S)
    windows_s = _find_windows(starts_s[1:][is_interval_green[:-1] & ~is_interval_green[1:]], *period_s)

    def count_events(sorted_times_s: FloatArray) -> IntArray:
        return np.diff(sorted_times_s.searchsorted(windows_s))

    free_green_s = np.diff(np.append(0, (green_s * ~has_queue).cumsum())[times_s.searchsorted(windows_s)])
    free_capacity_veh = np.maximum(saturation_veh_s * free_green_s, count_events(np.sort(crossed_s[~has_queued])))
    capacity_veh = count_events(discharged_s) + free_capacity_veh
    return float((count_events(np.sort(due_s)) / np.maximum(capacity_veh, 1)).max())


def _find_windows(green_ends_s: FloatArray, begin_s: float, end_s: float) -> FloatArray:
    """Return the (window_count, 2) start and stop times. A part of a cycle would bias v/c, so both are green ends.

    The period's own begin or end is a boundary only where the signal does not cycle near it.
    """
    boundaries_s = green_ends_s
    if len(green_ends_s) < 2 or green_ends_s[0] - begin_s > _MAX_CYCLE_S:
        boundaries_s = np.append(begin_s, boundaries_s)
    if len(green_ends_s) < 2 or end_s - green_ends_s[-1] > _MAX_CYCLE_S:
        boundaries_s = np.append(boundaries_s, end_s)
    stop_indices = boundaries_s.searchsorted(boundaries_s + ANALYSIS_PERIOD_S)
    window_count = max(int((stop_indices < len(boundaries_s)).sum()), 1)
    stops_s = boundaries_s[stop_indices[:window_count].clip(max=len(boundaries_s) - 1)]
    return np.column_stack([boundaries_s[:window_count], stops_s])
