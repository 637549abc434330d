"""SUMO's warnings about a model, grouped by kind and formatted as notes."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

MAX_NOTE_COUNT = 12
_MAX_GROUP_COUNT = 100
_MAX_MESSAGE_LENGTH = 300
_PREFIX = "Warning: "
_VALUE_PATTERN = re.compile(r"'[^']*'|-?\d[\d.:]*")
_DRIVING_EVENT_PATTERN = re.compile(r"teleport|performs emergency|is jammed", re.IGNORECASE)
"""These depend on the controller, not on the model, and appear in the teleport count and the delays."""


class WarningGroup(NamedTuple):
    pattern: str
    """The message without its ids and numbers."""
    example: str
    occurrence_count: int


def read_warnings(log_path: Path, excluded_text: str) -> list[WarningGroup]:
    """Group the warnings in SUMO's ``error-log`` in order of occurrence, except those with `excluded_text`."""
    groups: dict[str, WarningGroup] = {}
    with log_path.open(encoding="utf-8", errors="replace") as lines:
        for line in lines:
            if not line.startswith(_PREFIX) or excluded_text in line:
                continue
            message = line.removeprefix(_PREFIX).strip()
            pattern = _VALUE_PATTERN.sub("*", message)
            if group := groups.get(pattern):
                groups[pattern] = group._replace(occurrence_count=group.occurrence_count + 1)
            elif len(groups) < _MAX_GROUP_COUNT and not _DRIVING_EVENT_PATTERN.search(pattern):
                groups[pattern] = WarningGroup(pattern, message[:_MAX_MESSAGE_LENGTH], 1)
    return list(groups.values())


def format_warning_notes(groups: Iterable[WarningGroup]) -> tuple[str, ...]:
    """Return one note per kind of warning. Of the groups of several episodes, the largest of each kind is shown."""
    largest_groups: dict[str, WarningGroup] = {}
    for group in groups:
        if (
            group.pattern not in largest_groups
            or group.occurrence_count > largest_groups[group.pattern].occurrence_count
        ):
            largest_groups[group.pattern] = group
    notes = [_format_note(group) for group in largest_groups.values()]
    if len(notes) > MAX_NOTE_COUNT:
        omitted_count = len(notes) - MAX_NOTE_COUNT
        notes[MAX_NOTE_COUNT:] = [f"SUMO gives {omitted_count} more kinds of warning. Set error-log to save them all."]
    return tuple(notes)


def _format_note(group: WarningGroup) -> str:
    note = f"SUMO warns: {group.example}"
    return f"{note} ({group.occurrence_count:,} warnings of this kind)" if group.occurrence_count > 1 else note
