"""Read and write fixed-time plans as a sheet that an engineer can edit: one row per phase."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from traffic_rl.errors import InputError
from traffic_rl.importers.sheets import Sheet, parse_decimal, read_sheets
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.tables import unescape_cell, write_table

COLUMNS = ("signal", "phase", "shows", "duration_s", "min_s", "max_s", "offset_s", "state", "name", "next")
PROGRAM = "timing-sheet"
_REQUIRED_COLUMNS = {"signal", "duration", "state"}
_MIN_DURATION_S = 0.1
_MAX_TIME_S = 86_400
_LAYOUT_ADVICE = (
    "A timing sheet has the columns signal, duration_s and state, and one row per phase: "
    "start from the timing.csv that `traffic-rl build` writes."
)
_TIME_COLUMNS = ("duration", "min", "max", "offset")
_SECONDS = "(s|secs?|seconds)"
_COMMENT = "comment"
_HEADINGS = {
    "signal": r"(signal|tls?)( ?id)?",
    "phase": r"phase( (no|number|#))?",
    "duration": "duration",
    "min": r"min(imum)?( ?(green|dur|duration))?",
    "max": r"max(imum)?( ?(green|dur|duration))?",
    "offset": "offset",
    "state": "state",
    "name": "name",
    "next": "next",
    _COMMENT: r"shows|(note|comment|remark|description)s?",
}
"""A pattern for each column's heading, in lower case, with single spaces between its words and no unit."""


def write_timing_sheet(path: str | Path, plans: Iterable[Plan]) -> None:
    """Write the phases and offsets of `plans`. The column ``shows`` is informative only, and is not read back."""
    rows = [
        (
            plan.signal,
            number,
            _describe_state(phase.state),
            phase.duration_s,
            phase.min_s,
            phase.max_s,
            plan.offset_s if number == 1 else None,
            phase.state,
            dict(phase.extra).get("name"),
            dict(phase.extra).get("next"),
        )
        for plan in plans
        for number, phase in enumerate(plan.phases, start=1)
    ]
    frame = pd.DataFrame(rows, columns=list(COLUMNS))
    empty_columns = [name for name in ("name", "next") if frame[name].isna().all()]
    write_table(frame.drop(columns=empty_columns), path)


def read_timing_sheet(path: str | Path) -> list[Plan]:
    """Return the static plans in the sheet `path`. Phases are ordered by their numbers, or else by their rows."""
    rows_by_signal: dict[str, list[_Row]] = {}
    for sheet in read_sheets(Path(path)):
        for signal, group in itertools.groupby(_iter_phase_rows(sheet), key=lambda row: row.cells["signal"]):
            rows = list(group)
            if signal in rows_by_signal and not rows[0].cells.get("phase"):
                raise InputError(
                    f"{rows[0].position}: signal {signal} has phases at {rows_by_signal[signal][0].position} too. "
                    "Keep one plan for it, or number its phases in a column called phase."
                )
            rows_by_signal.setdefault(signal, []).extend(rows)
    if not rows_by_signal:
        raise InputError(f"{path} contains no phases. {_LAYOUT_ADVICE}")
    return [_build_plan(signal, rows) for signal, rows in rows_by_signal.items()]


def _parse_heading(heading: str) -> str | None:
    """Return the column that `heading` names, or None if it is unknown or has another unit than seconds."""
    words = " ".join(re.findall(r"[^\s_\-.:*()\[\]]+", heading.lower()))
    words = re.sub(rf"( in)? {_SECONDS}$", "", words)
    return next((column for column, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)


def _is_header(headings: list[str], position: str) -> bool:
    """Return whether the row is a header. One that lacks a required column or repeats a column is rejected."""
    columns = list(map(_parse_heading, headings))
    missing = _REQUIRED_COLUMNS.difference(columns)
    if len(missing) > 1:
        return False
    if missing:
        unknown = [heading for heading, column in zip(headings, columns, strict=True) if heading and not column]
        listed = f", and these are unknown: {', '.join(map(repr, unknown))}" if unknown else ""
        raise InputError(f"{position}: the column {missing.pop()} is missing{listed}. {_LAYOUT_ADVICE}")
    for index, column in enumerate(columns):
        if column not in (None, _COMMENT) and (first_index := columns.index(column)) != index:
            raise InputError(
                f"{position}: the columns {headings[first_index]!r} and {headings[index]!r} both give {column}. "
                "Remove one."
            )
    return True


def _iter_phase_rows(sheet: Sheet) -> Iterator[_Row]:
    """Yield each phase with its signal, which is often named only once: on its first row, or on a row above."""
    headings: list[str] = []
    columns: list[str | None] = []
    signal = ""
    has_decimal_commas = any(re.fullmatch(r"-?\d+,\d\d?", cell) for cells in sheet.rows for cell in cells)
    ambiguous_number = re.compile(rf"-?[1-9]\d?{'[.,]' if has_decimal_commas else ','}\d{{3}}")
    for index, cells in enumerate(sheet.rows):
        position = sheet.format_position(index)
        if _is_header(cells, position):
            headings = cells
            columns = list(map(_parse_heading, headings))
            continue
        row = _Row(
            position, {column: unescape_cell(cell) for column, cell in zip(columns, cells, strict=False) if column}
        )
        units = [row.cells[column].lower().strip("()[]") for column in _TIME_COLUMNS if row.cells.get(column)]
        if units and all(re.fullmatch(_SECONDS, unit) for unit in units) and not row.cells.get("state"):
            continue
        if not row.is_total():
            signal = row.cells.get("signal") or signal
        if not row.is_phase():
            if re.search(rf"(^|\|)offset[^a-z]*{_SECONDS}?[^a-z]*\d", "|".join(cells).lower()):
                raise InputError(f"{position}: an offset is outside the table. Give it in a column called offset_s.")
            continue
        if not signal:
            raise InputError(f"{position}: the signal is missing. Give its id.")
        _check_unknown_columns(headings, columns, cells, position)
        for column in _TIME_COLUMNS:
            if ambiguous_number.fullmatch(text := row.cells.get(column, "")):
                raise InputError(
                    f"{position}: {column} is {text!r}, which may have a thousands separator or a decimal mark. "
                    "Write it with no thousands separator and at most two decimals."
                )
        yield _Row(position, {**row.cells, "signal": signal})


def _check_unknown_columns(headings: list[str], columns: list[str | None], cells: list[str], position: str) -> None:
    """Reject a value that would be ignored. Without a heading, text is a remark and a leading number a row index."""
    for index, (heading, column, cell) in enumerate(zip(headings, columns, cells, strict=True)):
        if cell and not column and (heading or (any(headings[:index]) and parse_decimal(cell) is not None)):
            name = repr(heading) if heading else f"{index + 1}, which has no heading,"
            raise InputError(
                f"{position}: column {name} is unknown, so its value {cell!r} cannot be used. "
                f"The columns are {', '.join(COLUMNS)} and notes, with times in seconds. Rename or remove it."
            )


def _describe_state(state: str) -> str:
    for letters, word in (("yY", "yellow"), ("u", "red-amber"), ("Gg", "green"), ("oO", "dark")):
        if set(letters) & set(state):
            return word
    return "all-red"


@dataclass(frozen=True)
class _Row:
    """The cells of one row, by column name."""

    position: str
    cells: dict[str, str]

    def is_total(self) -> bool:
        return not self.cells.get("state") and any(
            re.match(r"(grand |sub)?total|sum\b|cycle", cell.lower()) for cell in self.cells.values()
        )

    def is_phase(self) -> bool:
        """Return False for titles, notes and totals."""
        has_value = any(self.cells.get(column) for column in ("state", *_TIME_COLUMNS))
        return (has_value or self.cells.get("phase", "").isdecimal()) and not self.is_total()

    def parse_number(self, column: str, minimum: float = 0.0) -> float | None:
        if not (text := self.cells.get(column, "")):
            return None
        value = parse_decimal(text.removesuffix("s").strip())
        if value is None or not minimum <= value <= _MAX_TIME_S:
            raise InputError(f"{self.position}: {column} is {text!r}. Give a number from {minimum:g} to {_MAX_TIME_S}.")
        return value

    def parse_phase(self) -> Phase:
        state = self.cells["state"]
        duration_s = self.parse_number("duration", minimum=_MIN_DURATION_S)
        if not re.fullmatch("[rGgyYsuoO]+", state):
            raise InputError(
                f"{self.position}: the state is {state!r}. Give one letter per link: "
                "G (protected green), g (green that gives way), y (yellow), r (red) or u (red-amber)."
            )
        if duration_s is None:
            raise InputError(f"{self.position}: the duration is missing. Give it in seconds.")
        if re.search(r"[\x00-\x1f]", name := self.cells.get("name", "")):
            raise InputError(f"{self.position}: name is {name!r}, which has a control character. Remove it.")
        extra = tuple((key, self.cells[key]) for key in ("name", "next") if self.cells.get(key))
        min_s = self.parse_number("min")
        max_s = self.parse_number("max")
        if min_s is not None and max_s is not None and min_s > max_s:
            raise InputError(f"{self.position}: min is {min_s:g}, which is more than max, {max_s:g}. Correct one.")
        return Phase(duration_s, state, min_s, max_s, extra)


def _build_plan(signal: str, rows: list[_Row]) -> Plan:
    if any(row.cells.get("phase") for row in rows):
        rows_by_number: dict[float, _Row] = {}
        for row in rows:
            number = row.parse_number("phase")
            if number is None or rows_by_number.setdefault(number, row) is not row:
                raise InputError(
                    f"{row.position}: each phase of signal {signal} needs a number of its own. Renumber them."
                )
        rows = [rows_by_number[number] for number in sorted(rows_by_number)]
    phases = tuple(row.parse_phase() for row in rows)
    offset_s = None
    for row, phase in zip(rows, phases, strict=True):
        if len(phase.state) != len(phases[0].state):
            raise InputError(
                f"{row.position}: the state has {len(phase.state)} letters, but the first of signal {signal} "
                f"has {len(phases[0].state)}. Give one letter per link."
            )
        if not set(row.cells.get("next", "").split()) <= {"-1", *map(str, range(len(phases)))}:
            raise InputError(
                f"{row.position}: next is {row.cells['next']!r}. "
                f"Give SUMO's phase indices, from 0 to {len(phases) - 1}."
            )
        if (stated_s := row.parse_number("offset", minimum=-_MAX_TIME_S)) is not None:
            if offset_s not in (None, stated_s):
                raise InputError(f"{row.position}: signal {signal} has two offsets. Give one, on its first row.")
            offset_s = stated_s
    return Plan(signal, phases, program=PROGRAM, offset_s=offset_s or 0.0)
