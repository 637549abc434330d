"""Matching of a count sheet to a network: its intersections, the selected period, and each movement's counts."""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from traffic_rl.errors import InputError
from traffic_rl.importers.count_checks import check_counts
from traffic_rl.importers.counts.labels import CROSSING, TURN_ANGLES
from traffic_rl.importers.counts.period import select_period
from traffic_rl.importers.counts.reader import Counts, format_movement
from traffic_rl.importers.counts.summary import format_summary
from traffic_rl.importers.counts.times import format_time
from traffic_rl.importers.intersections import Intersection, IntersectionFinder, format_truncated_list
from traffic_rl.importers.matched_counts import CountSeries, MatchedCounts, MovementCounts, PedestrianCounts
from traffic_rl.importers.movements import IntersectionArms, MatchedMovement, MovementKey
from traffic_rl.importers.road_graph import RoadGraph
from traffic_rl.scenario.projection import LonLat

MAX_JUNCTIONS = 50
MAX_TOTAL_COUNT = 300_000
_MAX_LISTED_LOCATIONS = 5


class CountSelection(NamedTuple):
    """A count sheet and the part of it to simulate."""

    counts: Counts
    period: str = "peak"
    """``peak``, ``all`` or a range such as ``07:00-09:00``."""
    day: str | None = None


def match_counts(selection: CountSelection, graph: RoadGraph, map_nodes: Mapping[str, LonLat]) -> MatchedCounts:
    """Match the counts of `selection` to the movements of `graph`.

    Args:
        selection: The count sheet, period and day.
        graph: The network.
        map_nodes: The coordinates of the source map's nodes by id, by which a sheet may name a junction.
    """
    counts = selection.counts
    notes = list(counts.notes)
    intersections, table = _locate_intersections(counts, IntersectionFinder(graph, counts.path, map_nodes), notes)
    period = select_period(table, counts.path, selection.period, selection.day)
    _check_total_count(period.table, counts.path)
    movement_counts = []
    pedestrian_counts = []
    for intersection_id, rows in period.table.groupby("junction", sort=False):
        arms = IntersectionArms(graph, intersections[intersection_id], counts.path)
        series = _group_series(rows, counts.path, notes)
        movements = _match_vehicle_movements(arms, series)
        all_counts = [MovementCounts(movement, series[movement.heading_deg, movement.turn]) for movement in movements]
        relevant_counts = [item for item in all_counts if item.movement.paths or item.flow_veh_h > 0]
        notes += check_counts(relevant_counts, arms, counts.path)
        movement_counts += relevant_counts
        pedestrian_counts += _collect_pedestrian_counts(arms, series, movements)
    if not any(item.movement.paths and item.flow_veh_h > 0 for item in movement_counts):
        raise InputError(f"{counts.path}: none of the counted turns exists in the network. Check the directions.")
    names = {intersection_id: str(intersection) for intersection_id, intersection in intersections.items()}
    return MatchedCounts(
        begin_s=period.begin_s,
        end_s=period.end_s,
        movements=movement_counts,
        pedestrians=pedestrian_counts,
        notes=[period.note, *notes],
        summary=format_summary(counts, period, names),
    )


def _locate_intersections(
    counts: Counts, finder: IntersectionFinder, notes: list[str]
) -> tuple[dict[str, Intersection], pd.DataFrame]:
    """Return the counted intersections by id, and their rows of ``counts.table`` with the id in column ``junction``."""
    matches = {location: finder.find_intersection(location, notes) for location in counts.table["location"].unique()}
    intersections = {intersection.id: intersection for intersection in matches.values() if intersection}
    if outside_locations := [str(location) for location, intersection in matches.items() if intersection is None]:
        names = format_truncated_list(outside_locations, _MAX_LISTED_LOCATIONS)
        if not intersections:
            raise InputError(
                f"{counts.path}: the coordinates of {names} lie outside the network. "
                "Check that latitude and longitude are not swapped, or use a map that covers them."
            )
        notes.append(f"These counts lie outside the network and were left out: {names}.")
    if len(intersections) > MAX_JUNCTIONS:
        raise InputError(
            f"{counts.path} counts {len(intersections)} junctions, and the limit is {MAX_JUNCTIONS}. Remove some."
        )
    ids = {location: intersection.id for location, intersection in matches.items() if intersection}
    table = counts.table.assign(junction=counts.table["location"].map(ids.get).astype(object)).dropna(subset="junction")
    duplicates = table[table.duplicated(["junction", "day", "start_s", "heading_deg", "turn", "vehicle"], keep=False)]
    if not duplicates.empty:
        intersection_id = duplicates["junction"].iloc[0]
        locations = duplicates[duplicates["junction"] == intersection_id]["location"]
        names = " and ".join(dict.fromkeys(map(str, locations)))
        raise InputError(
            f"{counts.path}: {names} are both {intersections[intersection_id]}, at the same time. Keep one of them."
        )
    return intersections, table


def _check_total_count(table: pd.DataFrame, sheet_path: Path) -> None:
    total_count = table["count"].sum()
    if total_count > MAX_TOTAL_COUNT:
        largest = table.loc[table["count"].idxmax()]
        raise InputError(
            f"{sheet_path} counts {total_count:,.0f} in the period, and the limit is {MAX_TOTAL_COUNT:,}. The largest "
            f"count is {largest['count']:,.0f}, for the {format_movement(largest['heading_deg'], largest['turn'])} "
            f"at {largest['location']}. Correct it, or give a shorter --period."
        )


def _group_series(rows: pd.DataFrame, sheet_path: Path, notes: list[str]) -> dict[MovementKey, CountSeries]:
    """Group one intersection's `rows` by movement. A movement without a row in some interval is missing there."""
    location = rows["location"].iloc[0]
    intervals = sorted(set(zip(rows["start_s"], rows["end_s"], strict=True)))
    for (start_s, end_s), (next_start_s, next_end_s) in itertools.pairwise(intervals):
        if next_start_s < end_s:
            raise InputError(
                f"{sheet_path}: at {location}, {format_time(start_s)}-{format_time(end_s)} overlaps "
                f"{format_time(next_start_s)}-{format_time(next_end_s)}. "
                "Give a junction's rows one length, and remove the sums."
            )
    series: dict[MovementKey, CountSeries] = defaultdict(lambda: {interval: {} for interval in intervals})
    for row in rows.to_dict("records"):
        series[row["heading_deg"], row["turn"]][row["start_s"], row["end_s"]][row["vehicle"]] = row["count"]
    for key, movement_series in series.items():
        blank_classes = _find_blank_classes(movement_series)
        if "car" not in blank_classes and blank_classes - {"pedestrian"}:
            notes.append(
                f"The {' and '.join(sorted(blank_classes))} count of the {format_movement(*key)} at {location} "
                "is missing, so none is simulated."
            )
        # A class that is blank in every interval was not counted, and must not make the other classes missing.
        dropped_classes = blank_classes - {"car"}
        for interval, by_class in movement_series.items():
            remaining = {name: count for name, count in by_class.items() if name not in dropped_classes}
            movement_series[interval] = remaining or {"car": math.nan}
    return series


def _find_blank_classes(series: CountSeries) -> set[str]:
    """Return the vehicle classes that are NaN wherever they appear."""
    entries = [entry for by_class in series.values() for entry in by_class.items()]
    return {name for name, _ in entries} - {name for name, count in entries if not math.isnan(count)}


def _match_vehicle_movements(
    arms: IntersectionArms, series: Mapping[MovementKey, CountSeries]
) -> list[MatchedMovement]:
    """Return the vehicle movements of `series`, sorted by heading and then from left to right."""
    has_traffic = {
        (heading_deg, turn): any(count > 0 for by_class in movement_series.values() for count in by_class.values())
        for (heading_deg, turn), movement_series in series.items()
        if turn != CROSSING
    }
    return sorted(arms.match_movements(has_traffic), key=lambda item: (item.heading_deg, TURN_ANGLES[item.turn]))


def _collect_pedestrian_counts(
    arms: IntersectionArms, series: Mapping[MovementKey, CountSeries], movements: list[MatchedMovement]
) -> list[PedestrianCounts]:
    approaches = {movement.heading_deg: movement.approach for movement in movements}
    pedestrian_counts = []
    for (heading_deg, turn), movement_series in series.items():
        if turn != CROSSING:
            continue
        totals = {interval: sum(by_class.values()) for interval, by_class in movement_series.items()}
        if positive_totals := {interval: total for interval, total in totals.items() if total > 0}:
            pedestrian_counts.append(PedestrianCounts(arms, heading_deg, approaches.get(heading_deg), positive_totals))
    return pedestrian_counts
