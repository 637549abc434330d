"""Read a count sheet into one table of turning counts."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from traffic_rl.errors import InputError
from traffic_rl.importers.counts.labels import ALL_CLASSES, CROSSING, TURN_ANGLES, CountLabel, format_direction
from traffic_rl.importers.counts.rows import CountRow, ReadLog
from traffic_rl.importers.counts.sheet_parser import parse_sheet
from traffic_rl.importers.counts.times import DAY_S, HOUR_S, format_time
from traffic_rl.importers.sheets import read_sheets

_INTERVAL_KEYS = ["location", "day", "start_s", "end_s"]
_MOVEMENT_KEYS = ["heading_deg", "turn"]
_KEYS = [*_INTERVAL_KEYS, *_MOVEMENT_KEYS]


@dataclass(frozen=True)
class Counts:
    """The content of a count sheet."""

    path: Path
    table: pd.DataFrame  # The columns are `_KEYS`, vehicle and count, which is NaN if it is missing.
    notes: tuple[str, ...]
    origins: dict[str, list[str]]  # Where the sheet declares each role.
    units_s: frozenset[int]  # The time bases of the sheet's rates; 0 for vehicles per interval.


def format_movement(heading_deg: float, turn: str) -> str:
    """Return the name of a movement, such as ``northbound left``."""
    return f"{format_direction(heading_deg)} {turn}"


def read_counts(path: Path) -> Counts:
    """Read every table in the count sheet `path`. Raise `InputError` if it has no counts, or ambiguous ones."""
    log = ReadLog()
    rows = pd.DataFrame(
        [row for sheet in read_sheets(path) for row in parse_sheet(sheet, log)], columns=CountRow._fields
    )
    rows["location"] = pd.Categorical.from_codes(*pd.factorize(rows["location"]))
    cells = _expand_cells(_compute_intervals(rows, log), log) if len(rows) else None
    if cells is None or not ((cells["count"] > 0) & (cells["turn"] != CROSSING)).any():
        raise InputError(
            f"{path} contains no turning counts that could be read. Head the columns like NBL, NBT, NBR, "
            f"or give the columns time, direction, movement and volume. {' '.join(dict.fromkeys(log.notes))}".strip()
        )
    if log.rate_mention and not log.origins["unit"] and (cells["duration_s"] != HOUR_S).any():
        raise InputError(
            f'{path}: the title "{log.rate_mention}" mentions a rate, so the unit of the counts is ambiguous. '
            'Add a title row "Units: veh/h" or "Units: vehicles".'
        )
    cells["count"] *= (cells["duration_s"] / cells["unit_s"]).where(cells["unit_s"] > 0, 1)
    table = _aggregate_classes(_drop_duplicates(cells, log), log)
    return Counts(path, table, tuple(dict.fromkeys(log.notes)), log.origins, frozenset(cells["unit_s"].unique()))


def _compute_intervals(rows: pd.DataFrame, log: ReadLog) -> pd.DataFrame:
    """Complete the start, end and duration of each row, and drop the rows that summarise others."""
    start_s, end_s, declared_s = (rows[name].astype(float) for name in ("start_s", "end_s", "duration_s"))
    time_s = start_s.fillna(end_s)

    def compute_step(*names: str) -> pd.Series:
        keys = [rows[name] for name in names]
        gaps_s = time_s.sort_values().groupby(keys).diff()
        return gaps_s.where(gaps_s.between(1, HOUR_S)).groupby(keys).transform("min").sort_index()

    step_s = compute_step("table", "location", "day")
    for index in rows.index[(declared_s > step_s) & ~rows["is_range"]][:1]:
        raise InputError(
            f"{rows['position'][index]}: the declared interval is {declared_s[index] / 60:g} min, but the rows are "
            f"{step_s[index] / 60:g} min apart. Correct the declaration or the times."
        )
    duration_s = declared_s.fillna(step_s).fillna(compute_step("location", "day")).fillna(step_s.min())
    duration_origins = log.origins["duration"]
    if rows["is_range"].any():
        duration_origins.append("the start and end of each row")
    if (declared_s.isna() & duration_s.notna()).any():
        duration_origins.append("the spacing of the rows")
    is_unnamed = np.array([not (location.name or location.id or location.lon_lat) for location in rows["location"]])
    has_timed_rows = rows["location"].isin(rows["location"][time_s.notna()])
    is_summary = time_s.isna() & (has_timed_rows | (is_unnamed & time_s.notna().any()))
    if (time_s.isna() | duration_s.isna())[~is_summary].any():
        log.notes.append("The count sheet lacks a start time or an interval. The defaults are 00:00 and one hour.")
    duration_s = duration_s.fillna(HOUR_S).astype(int)
    start_s = start_s.fillna((end_s - duration_s) % DAY_S).fillna(0).astype(int)
    rows = rows.assign(start_s=start_s, end_s=start_s + duration_s, duration_s=duration_s)[~is_summary]
    intervals = rows[_INTERVAL_KEYS].drop_duplicates().sort_values(["start_s", "end_s"], ascending=[True, False])
    subtotals = intervals[intervals.groupby(["location", "day"])["end_s"].shift(-1) <= intervals["end_s"]]
    if len(subtotals) or is_summary.any():
        log.notes.append("Rows that span the intervals of other rows were taken for totals and left out.")
    return rows[~pd.MultiIndex.from_frame(rows[_INTERVAL_KEYS]).isin(pd.MultiIndex.from_frame(subtotals))]


def _expand_cells(rows: pd.DataFrame, log: ReadLog) -> pd.DataFrame:
    """Return one row per count of a movement, with its heading, turn, class, summand name and unit."""
    label_indices: dict[CountLabel, int] = {}
    cells = rows[["position", *_INTERVAL_KEYS, "duration_s"]].astype({"position": "category"})
    cells = cells.loc[rows.index.repeat(rows["labels"].map(len))]
    cells["label"] = [label_indices.setdefault(label, len(label_indices)) for row in rows["labels"] for label in row]
    cells["count"] = np.concatenate(rows["counts"].to_list())
    label_summaries = cells.groupby("label").agg({"position": "first", "count": "max"})
    series = {}
    for label, index in label_indices.items():
        if not isinstance(result := _resolve_series(label, label_summaries["position"][index]), str):
            series[index] = (*result, label.unit_s or 0)
        elif result and label_summaries["count"][index] > 0:
            log.notes.append(result)
    attributes = pd.DataFrame(series.values(), list(series), [*_MOVEMENT_KEYS, "vehicle", "summand", "unit_s"])
    cells = cells.join(attributes, on="label", how="inner").reset_index(drop=True)
    return cells[(cells["count"] > 0) | (cells["turn"] != CROSSING)]  # Vehicle tables often list zero pedestrians.


def _resolve_series(label: CountLabel, position: str) -> tuple[int, str, str, str] | str:
    """Return the heading, turn, class and summand name for `label`, or a note, perhaps empty, on why it is unused."""
    heading_deg = label.heading_deg
    compass_deg = label.compass_deg
    summand = f"{None if label.vehicle == ALL_CLASSES else label.subclass} {label.qualifier}"
    if label.aggregate == "derived":
        return "Percentages and weighted figures, such as PCU, are not counts and were left out."
    if label.vehicle == "bicycle":
        return "Bicycles were counted, but are not simulated."
    if label.vehicle == "pedestrian":
        if heading_deg is None and compass_deg is not None:
            heading_deg = (compass_deg + 180) % 360
        if label.aggregate or heading_deg is None:
            return "" if label.aggregate else "Pedestrians who were counted without an arm are not simulated."
        return heading_deg, CROSSING, label.vehicle if label.subclass else ALL_CLASSES, f"{label.turn} {summand}"
    if (not label.turn and label.exit_deg is None) or (label.aggregate and heading_deg is None):
        return "" if label.aggregate else "Counts that name no turn were taken for totals and left out."
    if heading_deg is None and compass_deg is not None:
        direction = format_direction(compass_deg)
        opposite = format_direction(compass_deg + 180)
        point = direction.removesuffix("bound")
        raise InputError(
            f'{position}: the direction "{point}" may mean travelling {point} ({direction}) or the {point} approach '
            f'({opposite}). Write "{direction}" or "from {point}", or head the column "travelling" or "approach".'
        )
    if heading_deg is None:
        raise InputError(
            f"{position}: a count has a turn but no direction. Give one, such as NB or From South, "
            "in its row or over the first of its columns."
        )
    angle_deg = 180 - (heading_deg - (label.exit_deg or 0) + 180) % 360
    turn = label.turn or next(name for name, turn_deg in TURN_ANGLES.items() if turn_deg == angle_deg)
    return heading_deg, turn, label.vehicle or ALL_CLASSES, summand


def _drop_duplicates(cells: pd.DataFrame, log: ReadLog) -> pd.DataFrame:
    keys = [*_KEYS, "vehicle", "summand"]
    is_duplicate = cells.duplicated(keys)
    for _, cell in cells[is_duplicate & ~cells.duplicated([*keys, "count"])][:1].iterrows():
        first = cells[(cells[keys] == cell[keys]).all(axis=1)].iloc[0]
        raise InputError(
            f"{_format_cell(cell)} is counted twice, as {cell['count']:g} here and as {first['count']:g} "
            f"({first['position'].rpartition(', ')[2]}). Remove one, or declare the junction, date and class of each."
        )
    if (cells["count"][is_duplicate] > 0).any():
        log.notes.append("Some counts are in the sheet twice, with the same value. They were used once.")
    return cells[~is_duplicate]


def _aggregate_classes(cells: pd.DataFrame, log: ReadLog) -> pd.DataFrame:
    """Sum the summands of each class. Cars, unless they are counted, are all vehicles minus the other classes."""
    is_all = cells["vehicle"] == ALL_CLASSES
    default_class = np.where(cells["turn"] == CROSSING, "pedestrian", "car")
    count = cells["count"]
    parts = cells.assign(
        total=count.where(is_all), classified=count.mask(is_all), defaults=cells["vehicle"] == default_class
    )
    sums = parts.groupby(_KEYS)[["total", "classified", "defaults"]].transform("sum", min_count=1)
    for index, cell in cells[is_all & (sums["classified"] > sums["total"] + 1e-6)][:1].iterrows():
        raise InputError(
            f"{_format_cell(cell)} has {sums['total'][index]:g} vehicles in all, but its classes add up to "
            f"{sums['classified'][index]:g}. Correct it, or name the class of every column."
        )
    is_remainder = is_all & (sums["defaults"] == 0)
    if (sums["classified"][is_remainder] > 0).any():
        log.notes.append("Counts without a class were taken to include the trucks and buses counted beside them.")
    count = count.mask(is_all, count * (1 - sums["classified"] / sums["total"]).fillna(1)).round(6)
    cells = cells.assign(vehicle=cells["vehicle"].mask(is_all, default_class), count=count)[is_remainder | ~is_all]
    return cells.groupby([*_KEYS, "vehicle"], sort=False, as_index=False)["count"].sum(skipna=False)


def _format_cell(cell: pd.Series) -> str:
    movement = format_movement(cell["heading_deg"], cell["turn"])
    return f"{cell['position']}: the {movement} at {format_time(cell['start_s'])}"
