"""Plausibility checks of one intersection's matched counts."""

from collections import defaultdict
from pathlib import Path

from traffic_rl.errors import InputError
from traffic_rl.importers.counts.times import format_time
from traffic_rl.importers.matched_counts import MovementCounts
from traffic_rl.importers.movements import Arm, IntersectionArms

_MAX_LANE_FLOW_VEH_H = 2000
"""Approximately the saturation flow of a lane."""
_MAX_IGNORED_FLOW_VEH_H = 12
"""Omitting this flow keeps GEH under 5. A few banned turns are usual in a count."""


def check_counts(movement_counts: list[MovementCounts], arms: IntersectionArms, sheet_path: Path) -> list[str]:
    """Return notes on counts that are missing, exceed capacity, or are for a turn that the network lacks.

    Raises:
        InputError: Such a turn has more than `_MAX_IGNORED_FLOW_VEH_H`.
    """
    notes = []
    counts_by_approach: dict[Arm, list[MovementCounts]] = defaultdict(list)
    for item in movement_counts:
        movement = item.movement
        flow_veh_h = item.flow_veh_h
        if not movement.paths:
            _check_missing_turn(item, arms, sheet_path)
            notes.append(f"The network does not allow {movement}, so its {flow_veh_h:,.0f} veh/h were left out.")
            continue
        if note := _describe_missing_intervals(item):
            notes.append(note)
        if flow_veh_h > movement.lane_count * _MAX_LANE_FLOW_VEH_H:
            notes.append(_describe_excess_flow(str(movement), flow_veh_h, movement.lane_count))
        elif flow_veh_h > 0 and movement.approach and movement.paths[0][0] is movement.approach.edges[0]:
            counts_by_approach[movement.approach].append(item)
    for approach, items in counts_by_approach.items():
        flow_veh_h = sum(item.flow_veh_h for item in items)
        lane_count = approach.edges[0].car_lane_count
        if flow_veh_h > lane_count * _MAX_LANE_FLOW_VEH_H:
            turns = " and ".join(item.movement.name for item in items)
            notes.append(_describe_excess_flow(f"the {turns} at {arms.intersection.name}", flow_veh_h, lane_count))
    return notes


def _check_missing_turn(item: MovementCounts, arms: IntersectionArms, sheet_path: Path) -> None:
    """Reject a significant flow on a movement without a path, unless it is a U-turn, which can be added to a map."""
    movement = item.movement
    if not item.flow_veh_h > _MAX_IGNORED_FLOW_VEH_H or (movement.turn == "U-turn" and movement.exit):
        return
    if movement.exit:
        cause = f"no turn from {movement.approach} to {movement.exit}"
    elif movement.approach:
        cause = f"no such exit, only {'; '.join(map(str, arms.exits))}"
    else:
        cause = f"no such approach, only {'; '.join(map(str, arms.approaches))}"
    raise InputError(
        f"{sheet_path} counts {item.flow_veh_h:,.0f} veh/h for {movement}, but the network has {cause}. "
        "Check the sheet's directions, or add the turn in netedit and build with --net."
    )


def _describe_missing_intervals(item: MovementCounts) -> str | None:
    counted_intervals = set(item.counted_intervals)
    if not counted_intervals:
        return (
            f"The count of {item.movement} is missing, so it was left unconstrained: "
            "it carries only traffic that other junctions' counts send through it."
        )
    start_times = [format_time(interval[0]) for interval in item.counts if interval not in counted_intervals]
    if start_times:
        return (
            f"The count of {item.movement} is missing at {', '.join(start_times)}. There it was not read as zero: "
            "the movement runs at the mean of its other counts, and is left out of the fit."
        )
    return None


def _describe_excess_flow(subject: str, flow_veh_h: float, lane_count: int) -> str:
    unit = "lanes" if lane_count > 1 else "lane"
    return (
        f"The count of {subject} is impossible: {flow_veh_h:,.0f} veh/h on {lane_count} {unit}, where a lane "
        f"carries at most about {_MAX_LANE_FLOW_VEH_H:,}. Check the sheet and the map's lanes."
    )
