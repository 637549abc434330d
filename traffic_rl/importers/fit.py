"""Goodness of fit between simulated flows and counts, by the GEH statistic."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import pandas as pd

from traffic_rl.importers.counts.times import HOUR_S
from traffic_rl.importers.matched_counts import Interval, MatchedCounts, MovementCounts

GEH_THRESHOLD = 5
"""A movement fits if its GEH is below this value."""
_MIN_FITTING_SHARE = 0.85


class SimulatedRoute(Protocol):
    """One vehicle's route in SUMO's vehroute output."""

    @property
    def edges(self) -> Sequence[str]: ...

    @property
    def exit_times_s(self) -> Sequence[float]: ...


class _FitRow(NamedTuple):
    """One row of fit.csv."""

    junction: str
    movement: str
    from_street: str | None
    to_street: str | None
    counted_veh_h: float
    simulated_veh_h: float
    geh: float
    junction_id: str
    from_edge: str | None
    to_edge: str | None
    from_heading_deg: int | None
    to_heading_deg: int | None


def compute_geh(simulated_veh_h: float, counted_veh_h: float) -> float:
    total_veh_h = simulated_veh_h + counted_veh_h
    return math.sqrt(2 * (simulated_veh_h - counted_veh_h) ** 2 / total_veh_h) if total_veh_h else 0.0


def compute_fit(counts: MatchedCounts, routes: Iterable[SimulatedRoute]) -> pd.DataFrame:
    """Return the table of fit.csv: each movement's counted flow, and its flow in `routes` in the counted intervals."""
    vehicle_counts = _count_simulated_vehicles(counts.movements, routes)
    period_h = (counts.end_s - counts.begin_s) / HOUR_S
    return pd.DataFrame(
        [
            _build_row(item, vehicle_counts[index] / (item.counted_duration_h or period_h))
            for index, item in enumerate(counts.movements)
        ]
    )


def describe_fit(fit: pd.DataFrame) -> str:
    """Return the scenario's note on the table of `compute_fit`."""
    scored = fit.dropna(subset="geh").sort_values("geh", ascending=False)
    fitting_count = int((scored["geh"] < GEH_THRESHOLD).sum())
    worst = scored.iloc[0]
    note = (
        f"In plain SUMO, {fitting_count} of {len(scored)} counted movements have a GEH under {GEH_THRESHOLD}. "
        f"The highest is {worst['geh']:.1f}, for the {worst['movement']} at {worst['junction']}."
    )
    if fitting_count < _MIN_FITTING_SHARE * len(scored):
        note += (
            f" That is short of the usual {_MIN_FITTING_SHARE:.0%}: "
            "check the lanes and the plan before trusting the study."
        )
    return note


def _count_simulated_vehicles(movement_counts: list[MovementCounts], routes: Iterable[SimulatedRoute]) -> Counter[int]:
    """Return, by index in `movement_counts`, how many `routes` make the movement during a counted interval."""
    paths_by_first_edge = defaultdict(list)
    for movement_index, item in enumerate(movement_counts):
        intervals = sorted(item.counted_intervals or item.counts)
        for path in item.movement.paths:
            paths_by_first_edge[path[0].id].append(([edge.id for edge in path], movement_index, intervals))
    vehicle_counts: Counter[int] = Counter()
    for route in routes:
        edge_ids = list(route.edges)
        for start_index, (edge_id, exit_s) in enumerate(zip(edge_ids, route.exit_times_s, strict=False)):
            for path_ids, movement_index, intervals in paths_by_first_edge.get(edge_id, ()):
                follows_path = edge_ids[start_index : start_index + len(path_ids)] == path_ids
                if follows_path and _contains_time(intervals, exit_s):
                    vehicle_counts[movement_index] += 1
    return vehicle_counts


def _contains_time(intervals: list[Interval], time_s: float) -> bool:
    """Return whether `time_s` is in one of the sorted, disjoint `intervals`."""
    index = bisect(intervals, (time_s, math.inf))
    return index > 0 and time_s < intervals[index - 1][1]


def _build_row(item: MovementCounts, simulated_veh_h: float) -> _FitRow:
    movement = item.movement
    return _FitRow(
        junction=movement.intersection.name,
        movement=movement.name,
        from_street=movement.approach.street if movement.approach else None,
        to_street=movement.exit.street if movement.exit else None,
        counted_veh_h=round(item.flow_veh_h, 1),
        simulated_veh_h=round(simulated_veh_h, 1),
        geh=round(compute_geh(simulated_veh_h, item.flow_veh_h), 2),
        junction_id=movement.intersection.id,
        from_edge=movement.paths[0][0].id if movement.paths else None,
        to_edge=movement.paths[0][-1].id if movement.paths else None,
        from_heading_deg=round(movement.approach.heading_deg) % 360 if movement.approach else None,
        to_heading_deg=round(movement.exit.heading_deg) % 360 if movement.exit else None,
    )
