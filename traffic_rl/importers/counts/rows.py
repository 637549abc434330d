"""Parse one data row of a count table. Only key cells, column headings and titles label a count."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from traffic_rl.errors import InputError
from traffic_rl.importers.counts.cells import JunctionLocation, parse_count, parse_location
from traffic_rl.importers.counts.header import TIME_ROLES, Header
from traffic_rl.importers.counts.labels import LABEL_ROLES, CountLabel, merge_labels, parse_label
from traffic_rl.importers.counts.times import DATE, Timestamp, compute_duration, parse_duration, parse_timestamp


@dataclass
class ReadLog:
    """What the user is told about how a sheet was read."""

    notes: list[str] = field(default_factory=list)
    origins: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # The declarations, by role.
    rate_mention: str = ""  # A title that mentions a rate, whether or not it declares the unit.


class CountRow(NamedTuple):
    """The counts of one data row, with their location, time and labels."""

    position: str  # In the file, for messages.
    table: str  # The position of the table's header.
    location: JunctionLocation
    day: str
    start_s: int | None
    end_s: int | None  # Only for a row that has no start.
    duration_s: int | None
    is_range: bool
    labels: list[CountLabel]
    counts: list[float]  # One per label, NaN if it is missing.
    is_blank: list[bool]


def parse_row(
    position: str, table: str, keys: dict[int, str], row: list[str], header: Header, titles: dict[str, str]
) -> CountRow:
    """Parse the cells in `row`. `keys` are its key cells by column, and override the active `titles`, by role."""
    overridden_roles = {*header.roles.values(), *(TIME_ROLES if header.times else ())}
    fields = {role: text for role, text in titles.items() if role not in overridden_roles}
    times = {role: parse_timestamp(fields[role]) for role in TIME_ROLES & fields.keys()}
    key_labels: list[CountLabel] = []
    for column, text in keys.items():
        role = header.roles[column]
        if not text:
            continue
        if role in TIME_ROLES:
            times[role] = _look_up_time(header, column, text)
        elif role in LABEL_ROLES:
            key_labels.append(_parse_declaration(text, role))
        elif not (role == "day" and DATE.search(fields.get(role, ""))):
            fields[role] = f"{fields[role]} & {text}" if role == "street" and role in fields else text
    key_label = merge_labels(*key_labels)
    title_label = merge_labels(
        *(_parse_title_label(text, role) for role, text in titles.items() if role in LABEL_ROLES)
    )
    start = times.get("start")
    end = times.get("end")
    range_s = _compute_range_s(start, end)
    time = start or end
    time_s = time.start_s if time else None
    has_start = bool(start or range_s)
    return CountRow(
        position=position,
        table=table,
        location=parse_location(fields, header.streets),
        day=time.day if time and time.day else _extract_date(fields.get("day", "")),
        start_s=time_s if has_start else None,
        end_s=None if has_start else time_s,
        duration_s=range_s or parse_duration(fields.get("duration", "")),
        is_range=bool(range_s),
        labels=[merge_labels(key_label, label, title_label) for label in header.labels.values()],
        counts=[parse_count(row[column]) for column in header.labels],
        is_blank=[not row[column] for column in header.labels],
    )


def _look_up_time(header: Header, column: int, text: str) -> Timestamp:
    if time := header.times[column].get(text):
        return time
    cause = "may be AM or PM" if text in header.times[column] else "is not a time"
    raise InputError(f"{text!r} {cause}. Write it like 07:15, 7:15 AM or 0715.")


def _compute_range_s(start: Timestamp | None, end: Timestamp | None) -> int | None:
    """Return the length of the row's interval, if it has both a start and an end, or one cell with a range."""
    if start and end:
        range_s: int | None = compute_duration(start.start_s, end.start_s)
    else:
        time = start or end
        range_s = time.duration_s if time else None
    if range_s == 0:
        raise InputError("the interval ends when it starts. Correct its times.")
    return range_s


def _extract_date(text: str) -> str:
    date = DATE.search(text)
    return date[0] if date else text


def _parse_declaration(text: str, role: str, is_title: bool = False) -> CountLabel:
    label = parse_label(text, "title" if is_title and role == "vehicle" else role)
    if not label and role in ("turn", "vehicle"):
        examples = "left, through, right or U-turn" if role == "turn" else "car, truck, bus or pedestrian"
        raise InputError(f"{text!r} is not a known {role} label. Use one such as {examples}.")
    return label


def _parse_title_label(text: str, role: str) -> CountLabel:
    """Return only the attributes of `role`: a title such as "Northbound trucks" has two, which expire separately."""
    label = _parse_declaration(text, role, is_title=True)
    aggregate = "derived" if label.aggregate == "derived" else None
    match role:
        case "turn":
            return label
        case "vehicle":
            return label._replace(heading_deg=None, turn=None, unit_s=None, qualifier=None, aggregate=aggregate)
        case "unit":
            return CountLabel(unit_s=label.unit_s, aggregate=aggregate)
    return CountLabel(label.heading_deg, label.compass_deg, label.exit_deg)
