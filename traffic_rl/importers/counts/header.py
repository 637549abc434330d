"""Find the header rows of a count sheet's tables, and assign a role or a label to each column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from traffic_rl.importers.counts.labels import LABEL_ROLES, CountLabel, merge_labels, parse_label, parse_role
from traffic_rl.importers.counts.times import Timestamp, parse_time_column, parse_timestamp

TIME_ROLES = frozenset({"start", "end"})
_VALUE = re.compile(r"[\d.,]+|.*\d:\d\d.*")
_MAX_HEADING_DISTANCE = 3
"""In rows, from the row that names the turns."""
_SAMPLE_ROW_COUNT = 50
"""The number of body rows that are searched for a column's role."""


@dataclass(frozen=True)
class Header:
    """The parsed headings of one table."""

    names: list[str]
    roles: dict[int, str]  # Of the key columns, by column index.
    labels: dict[int, CountLabel]  # Of the count columns.
    times: dict[int, dict[str, Timestamp | None]]  # The parsed cells of the start and end columns.
    streets: str
    has_merged_headings: bool


def find_headers(rows: list[list[str]]) -> Iterator[range]:
    """Yield the row indices of each header: a row that names turns, and its adjacent rows of headings."""
    stop = 0
    for index, row in enumerate(rows):
        if index < stop or any(map(_VALUE.fullmatch, row)):
            continue
        count_columns = _find_count_columns(row)
        if count_columns is None:
            continue
        min_start = max(stop, index - _MAX_HEADING_DISTANCE)
        max_stop = min(len(rows), index + _MAX_HEADING_DISTANCE)
        start = index
        while start > min_start and _is_heading_row(rows[start - 1], count_columns, 0):
            start -= 1
        stop = index + 1
        while stop < max_stop and _is_heading_row(rows[stop], count_columns, min(len(count_columns), 2)):
            stop += 1
        yield range(start, stop)


def _find_count_columns(row: list[str]) -> set[int] | None:
    """Return the indices of the columns that may contain counts, or None if `row` is not a row that names turns."""
    roles = list(map(parse_role, row))
    labels = list(map(parse_label, row))
    turn_count = sum(bool(label.turn) or label.exit_deg is not None for label in labels)
    min_turn_count = 1 if TIME_ROLES & set(roles) else 2
    is_long_format = {"turn", "to"} & set(roles) and ("count" in roles or any(labels))
    if not is_long_format and turn_count < min_turn_count:
        return None
    first_column = next(column for column, label in enumerate(labels) if label or roles[column] == "count")
    return {column for column in range(first_column, len(row)) if roles[column] in (None, "count")}


def _is_heading_row(row: list[str], count_columns: set[int], min_label_count: int) -> bool:
    """Distinguish headings of `count_columns` from a title such as "Weather,Light" or "Location,Mill Rd"."""
    headings = [row[column] for column in count_columns if row[column]]
    label_count = sum(bool(parse_label(text)) for text in headings)
    if not headings or label_count < min_label_count or any(map(_VALUE.fullmatch, row)) or ":" in "".join(headings):
        return False
    key_roles = {parse_role(text) for column, text in enumerate(row) if text and column not in count_columns}
    return label_count > bool(key_roles & {None, "unit"}) or key_roles <= LABEL_ROLES - {"unit"}


def parse_header(header_rows: list[list[str]], body_rows: list[list[str]]) -> Header:
    """Assign a role or a label to each column. `body_rows` identify the key columns that their heading does not."""
    names = [" ".join(filter(None, texts)) for texts in zip(*header_rows, strict=True)]
    roles: dict[int, str] = {}
    labels: dict[int, CountLabel] = {}
    times: dict[int, dict[str, Timestamp | None]] = {}
    level_labels = [CountLabel()] * len(header_rows)
    has_merged_headings = False
    # In a row without other compass points, as in L, S, R, the letter S means straight.
    row_roles = [None if {"N", "E", "W"} & set(map(str.upper, row)) else "turn" for row in header_rows]
    for column, texts in enumerate(zip(*header_rows, strict=True)):
        role = next(filter(None, map(parse_role, [names[column], *texts[::-1]])), None)
        if filled_levels := [level for level, text in enumerate(texts) if text]:
            # A merged heading is stored in its first column, and extends to the next heading at or above its level.
            top_level = filled_levels[0]
            level_labels[top_level:] = list(map(parse_label, texts, row_roles, strict=True))[top_level:]
            label = merge_labels(*level_labels[::-1])
            leaf_label = level_labels[filled_levels[-1]]
            is_labelled = leaf_label or (label.turn and len(filled_levels) > 1)
            if role == "count" or leaf_label.turn or (not role and is_labelled):
                if label.aggregate != "derived":
                    labels[column] = label
                has_merged_headings |= any(level_labels[:top_level])
                continue
        cells = [row[column] for row in body_rows[:_SAMPLE_ROW_COUNT]]
        if _is_time_column(names[column], role, cells):
            cells = _append_meridiems(body_rows, column)
            times[column] = parse_time_column(cells)
            roles[column] = "end" if role in ("to", "end") else "start"
        else:
            roles[column] = role or "remark"
        if not names[column] and any(parse_label(cell).heading_deg is not None for cell in cells):
            roles[column] = "direction"
    _drop_redundant_time_columns(names, roles, times)
    streets = dict.fromkeys(row[column] for row in header_rows[:-1] for column in labels if row[column])
    return Header(names, roles, labels, times, " & ".join(streets), has_merged_headings)


def _is_time_column(name: str, role: str | None, cells: list[str]) -> bool:
    # "From" and "To" may be the headings of times as well as of arms.
    has_times = any((":" in cell or role in ("arm", "to")) and parse_timestamp(cell) for cell in cells)
    return role in TIME_ROLES or (has_times and (role in ("arm", "to", "day") or not name))


def _append_meridiems(body_rows: list[list[str]], column: int) -> list[str]:
    """Append PM, in place, to each time in `column` whose row has it in another column. Return the column's cells."""
    for row in body_rows:
        if re.fullmatch(r"0?[1-9]:\d\d", row[column]) and {"pm", "pm peak"} & set(map(str.lower, row)):
            row[column] += " PM"
    return [row[column] for row in body_rows]


def _drop_redundant_time_columns(
    names: list[str], roles: dict[int, str], times: dict[int, dict[str, Timestamp | None]]
) -> None:
    """Of several columns with one time role, such as "Time" and "Period", keep the one with the most times."""

    def rank_column(column: int) -> tuple[bool, bool, int]:
        time_count = len({time.start_s for time in times[column].values() if time})
        return time_count > 1, ":" in "".join(times[column]), time_count

    for role in TIME_ROLES:
        for column in sorted((column for column in times if roles[column] == role), key=rank_column)[:-1]:
            if len(times.pop(column)) == 1 and "interval" in names[column].lower():
                roles[column] = "duration"
            else:
                roles[column] = "day" if parse_role(names[column]) == "day" else "remark"
