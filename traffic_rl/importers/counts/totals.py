"""Use the totals of a count table to confirm that blank cells are zeros, and to detect misplaced headings."""

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.errors import InputError
from traffic_rl.importers.counts.header import Header
from traffic_rl.importers.counts.labels import ALL_CLASSES, CountLabel
from traffic_rl.importers.counts.rows import CountRow, ReadLog
from traffic_rl.importers.sheets import parse_decimal


def apply_totals(
    rows: list[CountRow], total_rows: dict[int, list[str]], previous_rows: list[CountRow], header: Header, log: ReadLog
) -> None:
    """Set blank cells to zero, in place, where a total confirms it: of the row, of the column, or in a summary above.

    Args:
        rows: The data rows of one table.
        total_rows: The count cells of each total row, by the number of `rows` above it.
        previous_rows: The data rows of the previous table, which may be a summary without times.
        header: The table's header.
        log: Receives a note if any cell is set.
    """
    counts = np.array([row.counts for row in rows])
    is_confirmed = _match_column_totals(counts, rows[0].labels, total_rows, previous_rows)
    matches_row_total, is_total_exceeded = _match_row_totals(counts, list(header.labels.values()))
    is_confirmed |= matches_row_total
    is_time_after_counts = min(header.times, default=0) > min(header.labels, default=0)
    if is_total_exceeded or (header.has_merged_headings and is_time_after_counts):
        raise InputError(
            f"{rows[0].table}: the columns may not be in the order of their headings, because the time follows merged "
            "headings or a total is less than one of its counts. Put the time first, and correct the headings."
        )
    is_blank = np.array([row.is_blank for row in rows])
    if (is_confirmed & is_blank).any():  # Then a column whose total is blank too is also zero.
        log.notes.append("Blank cells were read as zeros where the sheet's totals confirm it.")
        for index, column in np.argwhere(is_blank & (is_confirmed | is_blank.all(axis=0))):
            rows[index].counts[column] = 0


def _match_column_totals(
    counts: FloatArray, labels: list[CountLabel], total_rows: dict[int, list[str]], previous_rows: list[CountRow]
) -> BoolArray:
    """Return which `counts`, of shape (rows, columns), are in a span of a column that sums to its stated total."""
    untimed_rows = [row for row in previous_rows if row.start_s is None and row.end_s is None]
    summary = {label: count for row in untimed_rows for label, count in zip(row.labels, row.counts, strict=True)}
    is_matched = np.zeros(counts.shape, dtype=bool)
    is_matched |= np.nansum(counts, axis=0) == [summary.get(label, np.nan) for label in labels]
    for previous_stop, stop in zip([0, *total_rows], total_rows, strict=False):
        totals = np.array([parse_decimal(cell.replace(",", "")) for cell in total_rows[stop]], dtype=float)
        for span in (slice(previous_stop, stop), slice(stop or None)):
            is_matched[span] |= np.nansum(counts[span], axis=0) == totals
    return is_matched


def _match_row_totals(counts: FloatArray, labels: list[CountLabel]) -> tuple[BoolArray, bool]:
    """Return which `counts` sum to a total in their row, and whether an approach's total is mostly below a summand."""
    is_matched = np.zeros(counts.shape, dtype=bool)
    is_total_exceeded = False
    for column, total_label in enumerate(labels):
        if not total_label.aggregate:
            continue
        totals = counts[:, column]
        # "Int. Total" inherits the direction of the last approach, so each total is also tried without its direction.
        for heading_deg in (None, total_label.heading_deg):
            is_summand = np.array(
                [_is_summand(label, total_label._replace(heading_deg=heading_deg)) for label in labels]
            )
            summands = np.nan_to_num(counts[:, is_summand])
            is_matched |= np.outer(summands.sum(axis=1) == totals, is_summand)
        is_exceeded = (totals > 0) & (summands.max(axis=1, initial=0) > totals)
        is_total_exceeded |= total_label.heading_deg is not None and bool(is_exceeded.mean() > 0.5)
    return is_matched, is_total_exceeded


def _is_summand(label: CountLabel, total: CountLabel) -> bool:
    is_motor = total.vehicle in (None, ALL_CLASSES) and label.vehicle not in ("pedestrian", "bicycle")
    is_movement = total.heading_deg in (None, label.heading_deg) and total.turn in (None, label.turn)
    return (is_motor or label.vehicle == total.vehicle) and is_movement and not label.aggregate
