"""Split a count sheet into tables, and classify each row as a title, a total, a statistic or data."""

import re
from enum import Enum, auto

from traffic_rl.errors import InputError
from traffic_rl.importers.counts.header import Header, find_headers, parse_header
from traffic_rl.importers.counts.labels import LABEL_ROLES, LOCATION_ROLES, RATE_UNIT, parse_label
from traffic_rl.importers.counts.rows import CountRow, ReadLog, parse_row
from traffic_rl.importers.counts.titles import merge_titles, parse_title
from traffic_rl.importers.counts.totals import apply_totals
from traffic_rl.importers.sheets import Sheet, parse_decimal

_TOTAL = re.compile(r"(?i)((grand|hour|hourly|daily|period|[ap]m|\S*\d\S*) )*(sub-?)?(totals?|sum):?")
_STATISTIC = re.compile(r"(?i)%|\b((sub-?)?totals?|sum|phf|average|avg|mean|percent\w*|peak)\b(?! (st|rd|ave|road))")
_STATISTIC_LOCATION = re.compile(r"(?i)([ap]m )?peak( h|$)|average$|mean$|phf|%")


class _RowKind(Enum):
    TITLE = auto()
    TOTAL = auto()
    STATISTIC = auto()
    DATA = auto()


def parse_sheet(sheet: Sheet, log: ReadLog, footers: dict[str, str] | None = None) -> list[CountRow]:
    """Return the data rows of every table. `footers` are declarations, by role, from below the last table."""
    default_titles = {role: text for role, text in parse_title([sheet.tab]) if role in {"duration", *LABEL_ROLES}}
    default_titles |= {"hint": sheet.tab} | (footers or {})
    titles = default_titles
    new_titles: dict[str, str] = {}
    header_ranges = [range(0), *find_headers(sheet.rows)]
    body_stops = [*(header_range.start for header_range in header_ranges[1:]), len(sheet.rows)]
    tables: list[list[CountRow]] = []
    for header_range, body_stop in zip(header_ranges, body_stops, strict=True):
        body_rows = sheet.rows[header_range.stop : body_stop]
        header = parse_header(sheet.rows[header_range.start : header_range.stop], body_rows)
        table_position = sheet.format_position(header_range.stop - 1)
        rows: list[CountRow] = []
        total_rows: dict[int, list[str]] = {}
        keys: dict[int, str] = {}
        for index, row in enumerate(body_rows, header_range.stop):
            kind = _classify_row(row, header, log)
            if kind is _RowKind.TITLE and any(row):
                _add_title(row, new_titles, log)
            elif kind is _RowKind.TOTAL:
                total_rows[len(rows)] = [row[column] for column in header.labels]
            elif kind is _RowKind.DATA:
                if new_titles or not rows:
                    titles = default_titles | merge_titles(titles, new_titles, None if rows else header)
                    new_titles = {}
                    _record_origins(row, header, titles, log)
                keys = _fill_keys(row, header, keys)
                position = sheet.format_position(index)
                try:
                    rows.append(parse_row(position, table_position, keys, row, header, titles))
                except InputError as error:
                    raise InputError(f"{position}: {error}") from None
        if rows:
            apply_totals(rows, total_rows, tables[-1] if tables else [], header, log)
            tables.append(rows)
    footer_roles = {"unit", "duration"} & (new_titles.keys() - titles.keys())
    if footer_roles and tables:
        return parse_sheet(sheet, log, {role: new_titles[role] for role in footer_roles})
    return [row for rows in tables for row in rows]


def _add_title(row: list[str], titles: dict[str, str], log: ReadLog) -> None:
    texts = list(filter(None, row))
    for role, text in parse_title(texts):
        titles[role] = f"{titles[role]} & {text}" if role in ("street", "hint") and role in titles else text
    title = " ".join(texts)
    if "flow rate" in title.lower() or (RATE_UNIT.search(title) and not re.search(r"(?i)\d ?(v|pc)", title)):
        log.rate_mention = title


def _classify_row(row: list[str], header: Header, log: ReadLog) -> _RowKind:
    """Return the kind of `row`. A remark makes a row a total only if it consists of just that word."""
    texts = [text for text in row if text]
    times = [row[column] for column in header.times if row[column]]
    labels = [row[column] for column, role in header.roles.items() if role in LABEL_ROLES - {"vehicle"} and row[column]]
    has_time = any(row[column] in parsed_times for column, parsed_times in header.times.items())
    has_data = has_time or any(parse_decimal(row[column]) is not None for column in header.labels)
    if not (has_data or (labels and len(texts) > 1)) or (not has_time and len(texts) <= 2 and any(parse_title(texts))):
        return _RowKind.TITLE
    first_count_column = min(header.labels, default=0)
    key_columns = [column for column, role in header.roles.items() if role != "remark" or column < first_count_column]
    if any(_TOTAL.fullmatch(row[column]) for column in key_columns if header.roles[column] != "vehicle"):
        return _RowKind.TOTAL
    if header.times and not times and not labels and not any(map(_STATISTIC.search, texts)):
        log.notes.append("Rows without a time were taken for totals and left out.")
        return _RowKind.TOTAL
    is_class_sum = not has_time and any(parse_label(text).vehicle for text in times)
    names = labels if has_time else [*times, *labels] or texts[:1]
    locations = [row[column] for column, role in header.roles.items() if role in LOCATION_ROLES]
    names += filter(_STATISTIC_LOCATION.match, locations)
    return _RowKind.STATISTIC if is_class_sum or any(map(_STATISTIC.search, names)) else _RowKind.DATA


def _fill_keys(row: list[str], header: Header, previous_keys: dict[int, str]) -> dict[int, str]:
    """Return the key cells of `row`. A blank junction, time or direction repeats that of the previous row."""
    has_location = any(row[column] for column, role in header.roles.items() if role in LOCATION_ROLES)
    unfilled_roles = {"turn", "to", "vehicle", *(LOCATION_ROLES if has_location else ())}
    return {
        column: row[column] if row[column] or role in unfilled_roles else previous_keys.get(column, "")
        for column, role in header.roles.items()
    }


def _record_origins(row: list[str], header: Header, titles: dict[str, str], log: ReadLog) -> None:
    """Log where each role is declared, and which numeric columns are ignored."""
    origins = {role: f'the title "{text}"' for role, text in titles.items() if text}
    origins |= {role: f'the column "{header.names[column]}"' for column, role in header.roles.items()}
    for role, origin in origins.items():
        log.origins[role].append(origin)
    log.origins["vehicle"] += ["the column headings" for label in header.labels.values() if label.vehicle]
    log.origins["unit"] += ["the column headings" for label in header.labels.values() if label.unit_s]
    for column, role in header.roles.items():
        if role == "remark" and header.names[column] and row[column].isdigit():
            log.notes.append(f'The column "{header.names[column]}" was not understood, and was left out.')
