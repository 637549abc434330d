"""Parse the title rows of a count sheet, which declare attributes of the counts below them."""

import re
from collections.abc import Iterator

from traffic_rl.importers.counts.header import TIME_ROLES, Header
from traffic_rl.importers.counts.labels import LOCATION_ROLES, CountLabel, parse_label, parse_role
from traffic_rl.importers.counts.times import DATE, parse_duration, parse_timestamp

_INTERVAL_KEY = re.compile(r"(?i)(\w+ )?(interval|bin)( length| size| \(min\w*\))?")
_INTERVAL_TITLE = re.compile(
    r"(?i)^(?!.*(?:peak|miss|lost)).*?\b(\d+[ -]?min)\w*\.? (turn\w* |movement |traffic )*(count|interval|bin|volume)"
)
_MAX_DIRECTION_TITLE_WORDS = 5


def parse_title(cells: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the role and value of each declaration in a title: "Key: value", or a label that is alone in its row."""
    for cell, next_cell in zip(cells, [*cells[1:], ""], strict=True):
        key, colon, value = map(str.strip, re.sub(r"(?i)(?<=printed)-", ":", cell).strip("#").partition(":"))
        if not value and parse_role(next_cell) in (None, "count") and not next_cell.endswith(":"):
            value = next_cell
        role = parse_role(key)
        label = parse_label(value or cell, "title")
        if value and _INTERVAL_KEY.fullmatch(key) and parse_duration(value):
            yield "duration", value
        elif role and value:
            if _is_declaration(role, key, value, label):
                yield "unit" if role == "count" else role, value
        elif len(cells) == 1 and colon and key[-1:].isalpha():  # A remark, such as "Weather: heavy rain".
            if re.search("[&@]", cell):
                yield "hint", cell
        elif len(cells) == 1:
            yield from _parse_keyless_title(cell, label)


def _is_declaration(role: str, key: str, value: str, label: CountLabel) -> bool:
    """Return False for titles such as the duration of the whole survey, "Period: AM peak" or "Class: Arterial"."""
    if role in TIME_ROLES:
        return parse_timestamp(value) is not None
    if role == "vehicle":
        return bool(label) or key.lower().startswith("veh")
    if role == "count":
        return bool(label.unit_s)
    return role != "duration"


def _parse_keyless_title(text: str, label: CountLabel) -> Iterator[tuple[str, str]]:
    if label.vehicle or label.aggregate:
        yield "vehicle", text
    if label.unit_s:
        yield "unit", text
    if label.heading_deg is not None and len(text.split()) <= _MAX_DIRECTION_TITLE_WORDS:
        yield "direction", text
    if re.search(r"(?i)[a-z].*([&/@]| at | and )", text) and not label:
        yield "hint", text
    if interval := _INTERVAL_TITLE.match(text) or re.fullmatch(r"(?i)(\d+[ -]?min)\w*( data)?", text):
        yield "duration", interval[1]
    if date := DATE.search(text):
        yield "day", date[0]


def merge_titles(titles: dict[str, str], new_titles: dict[str, str], new_header: Header | None) -> dict[str, str]:
    """Return the active titles, by role. A class or direction expires where the junction or the day may change."""
    new_titles = {role: text for role, text in new_titles.items() if new_header or role != "hint"}
    changed_roles = {role for role, text in new_titles.items() if titles.get(role) != text}
    expired_roles = set(LOCATION_ROLES if changed_roles & LOCATION_ROLES - {"hint"} else ())
    if changed_roles & {"day", *LOCATION_ROLES} or (new_header and LOCATION_ROLES & {*new_header.roles.values()}):
        expired_roles |= {"vehicle", "direction"}
    return {role: text for role, text in titles.items() if role not in expired_roles} | new_titles
