"""Select the day and the hours of a count sheet that are simulated."""

from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from traffic_rl.errors import InputError
from traffic_rl.importers.counts.labels import CROSSING
from traffic_rl.importers.counts.times import DAY_S, HOUR_S, format_time, parse_timestamp

type _Intervals = list[tuple[int, int, float]]
"""Start, end and vehicles, sorted by start."""
type _RunIndex = dict[int, tuple[list[int], float]]
"""By interval boundary: the boundaries of its run of contiguous intervals, and the run's vehicles before it."""

_MAX_LISTED_SPANS = 8


@dataclass(frozen=True)
class Period:
    """The selected times, and the rows of the count table that lie within them."""

    begin_s: int
    end_s: int
    table: pd.DataFrame
    note: str
    description: str
    """The times, the day and why they were selected."""


class _Candidate(NamedTuple):
    """A window that was counted at every junction. The greatest tuple is the best."""

    length_s: int
    has_shared_day: bool
    vehicle_count: float
    negated_begin_s: int
    days: list[str]
    """One per junction."""


def select_period(table: pd.DataFrame, path: Path, period: str = "peak", day: str | None = None) -> Period:
    """Select the busiest period that was counted without a gap at every junction.

    Args:
        table: A tidy count table with a ``junction`` column.
        path: The count sheet, for messages.
        period: ``peak`` for one hour, ``all`` for the longest period, or a range such as ``07:00-09:00``.
        day: A date as the sheet writes it. With None, the junctions share one day if the sheet allows it.
    """
    full_table = table
    if day is not None:
        table = table[table["day"] == day]
        if table.empty:
            raise InputError(
                f"{path} has no counts on {day}. It has {_format_coverage(full_table)}. Give --day as written there."
            )
    indexes_by_junction = _index_junctions(table)
    candidates = _list_candidates(table, list(indexes_by_junction.values()), period)
    if not candidates:
        requested = "no period" if period in ("peak", "all") else f"not the whole of {period}"
        raise InputError(
            f"{path} has {requested} counted at every junction. It has {_format_coverage(full_table)}. "
            "Choose a --period from these that starts and ends with a row, or remove a junction."
        )
    best = max(candidates)
    begin_s = -best.negated_begin_s
    end_s = begin_s + best.length_s
    is_on_day = table["day"] == table["junction"].map(dict(zip(indexes_by_junction, best.days, strict=True)))
    selected_rows = table[is_on_day & (table["start_s"] >= begin_s) & (table["end_s"] <= end_s)]
    description = f"{format_time(begin_s)} to {format_time(end_s)}"
    if days := " and ".join(filter(None, dict.fromkeys(best.days))):
        description += f" on {days}"
    if len(selected_rows) < len(table):
        description += {
            "peak": ", the peak hour" if best.length_s == HOUR_S else ", the busiest whole stretch",
            "all": ", the longest unbroken stretch",
        }.get(period, "")
    note = f"The demand follows the counts in {path.name} from {description}."
    if len(set(best.days)) > 1:
        note += " The junctions were counted on different days."
    return Period(begin_s, end_s, selected_rows, note, description)


def _index_junctions(table: pd.DataFrame) -> dict[str, dict[str, _RunIndex]]:
    """Return the index of the vehicle counts, by junction and day."""
    totals = table[table["turn"] != CROSSING].groupby(["junction", "day", "start_s", "end_s"])["count"].sum()
    intervals: dict[str, dict[str, _Intervals]] = defaultdict(lambda: defaultdict(list))
    for (junction, day, start_s, end_s), total in totals.items():
        intervals[junction][day].append((start_s, end_s, total))
    return {junction: {day: _index_runs(by_day[day]) for day in by_day} for junction, by_day in intervals.items()}


def _list_candidates(table: pd.DataFrame, indexes: list[dict[str, _RunIndex]], period: str) -> list[_Candidate]:
    candidates = []
    for begin_s, end_s in _find_windows(table, indexes, period):
        totals = [
            {
                day: total
                for day, index in by_day.items()
                if (total := _count_window_vehicles(index, begin_s, end_s)) > 0
            }
            for by_day in indexes
        ]
        if not totals or not all(totals):
            continue
        shared_days = sorted(set.intersection(*map(set, totals)))
        busiest_days = [max(by_day, key=by_day.__getitem__) for by_day in totals]
        for days in [[day] * len(totals) for day in shared_days] or [busiest_days]:
            vehicle_count = round(sum(by_day[day] for by_day, day in zip(totals, days, strict=True)), 6)
            candidates.append(_Candidate(end_s - begin_s, bool(shared_days), vehicle_count, -begin_s, days))
    return candidates


def _index_runs(intervals: _Intervals) -> _RunIndex:
    index: _RunIndex = {}
    for start_s, end_s, count in intervals:
        run, cumulative_count = index.setdefault(start_s, ([start_s], 0.0))
        run.append(end_s)
        index[end_s] = (run, cumulative_count + count)
    return index


def _count_window_vehicles(index: _RunIndex, begin_s: int, end_s: int) -> float:
    """Return the vehicles in the window, or 0 if the rows do not tile it."""
    is_tiled = begin_s in index and end_s in index and index[begin_s][0] is index[end_s][0]
    return index[end_s][1] - index[begin_s][1] if is_tiled else 0.0


def _find_windows(table: pd.DataFrame, indexes: list[dict[str, _RunIndex]], period: str) -> list[tuple[int, int]]:
    """Return the candidate windows: for each begin, only the longest that every junction's rows tile."""
    if period not in ("peak", "all"):
        timestamp = parse_timestamp(period)
        if timestamp is None or not timestamp.duration_s:
            raise InputError(f"--period {period} is not a period. Give peak, all, or a range such as 07:00-09:00.")
        return [(timestamp.start_s, timestamp.start_s + timestamp.duration_s)]
    max_length_s = max(HOUR_S, (table["end_s"] - table["start_s"]).max()) if period == "peak" else DAY_S
    boundaries_s = sorted({time_s for days in indexes for index in days.values() for time_s in index})
    windows = []
    for begin_index, begin_s in enumerate(boundaries_s):
        run_ends_s = [
            max(index[begin_s][0][-1] if begin_s in index else 0 for index in days.values()) for days in indexes
        ]
        for end_index in range(bisect(boundaries_s, min(begin_s + max_length_s, *run_ends_s)) - 1, begin_index, -1):
            end_s = boundaries_s[end_index]
            if all(any(_count_window_vehicles(index, begin_s, end_s) for index in days.values()) for days in indexes):
                windows.append((begin_s, end_s))
                break
    return windows


def _format_coverage(table: pd.DataFrame) -> str:
    spans = []
    for (_, day), rows in table.groupby(["junction", "day"]):
        starts_s = set(rows["start_s"])
        ends_s = set(rows["end_s"])
        runs = zip(sorted(starts_s - ends_s), sorted(ends_s - starts_s), strict=False)
        times = ", ".join(f"{format_time(start_s)}-{format_time(end_s)}" for start_s, end_s in runs)
        spans.append(f"{times}{day and f' on {day}'} at {rows['location'].iloc[0]}")
    if len(spans) > _MAX_LISTED_SPANS:
        spans[_MAX_LISTED_SPANS:] = [f"and {len(spans) - _MAX_LISTED_SPANS} more"]
    return "; ".join(spans)
