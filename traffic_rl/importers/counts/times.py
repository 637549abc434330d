"""Parse the dates and times of count sheets."""

import datetime
import re
from typing import NamedTuple

HOUR_S = 3600
NOON_S = 43_200
DAY_S = 86_400
_FIVE_MINUTES_S = 300
_SERIAL_EPOCH = datetime.date(1899, 12, 30)
"""Day 0 of a spreadsheet's serial dates."""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d{{4}}|\d\d)"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[- ]{_MONTH}[- ,]+\d{{2,4}}|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})(?![\d:])"
)
_CLOCK = re.compile(r"(\d\d?)(?:[:.h]?([0-5]\d))?(?::(\d\d(?:\.\d+)?))? ?(?:([ap])\.?m?\.?|h|hrs)?")
_UTC_OFFSET = re.compile(r" ?(z|utc|\+\d\d:?\d\d)$|(?<=:\d\d:\d\d)(\.\d+)?-(0\d|1[0-2]):?[03]0$")
_SERIAL_TIME = re.compile(r"0[.,](\d{3,}|5|75)|\d{5}([.,]\d+)?")  # Not 0.25, which may be 06:00 or 00:25.
_24_HOUR_TIME = re.compile(r"(?i)(?!.*[ap]m?$)(0|\d{3,}|(1[3-9]|2\d)\b|\d+[-/.]\d+[-/.]|\d+ [a-z]{3} )")


class Timestamp(NamedTuple):
    """A time of day, or a range with a `duration_s`."""

    day: str  # The date as written, because 03/10 has two readings. Empty if there is none.
    start_s: int
    duration_s: int | None = None
    has_meridiem: bool = False


def parse_timestamp(text: str, is_serial: bool = False) -> Timestamp | None:
    """Parse a time or a range, with an optional date. With `is_serial`, 0.25 is a fraction of a day."""
    if _SERIAL_TIME.fullmatch(text) or (is_serial and re.fullmatch(r"0([.,]\d+)?", text)):
        day_count, time_s = divmod(round(float(text.replace(",", ".")) * 1440) * 60, DAY_S)
        return Timestamp(str(_SERIAL_EPOCH + datetime.timedelta(day_count)) if day_count else "", time_s)
    date = DATE.search(text)
    clock_text = DATE.sub("", text).lower().strip(" ,t'")
    parts = re.split(r"[-–—]|\bto\b", _UTC_OFFSET.sub("", clock_text) if date else clock_text)
    clocks = [clock for part in parts if (clock := _CLOCK.fullmatch(part.strip(" t")))]
    times_s = list(map(_convert_clock_to_seconds, clocks))
    if len(set(times_s)) != len(parts) or len(parts) > 2 or max(times_s) > DAY_S:
        return None
    duration_s = compute_duration(*times_s) if len(parts) == 2 else None
    if duration_s and clocks[1][4] and not clocks[0][4]:  # As in "4:00-4:15 PM".
        duration_s %= NOON_S
        times_s[0] = (times_s[1] - duration_s) % DAY_S
    return Timestamp(date[0] if date else "", times_s[0], duration_s, any(clock[4] for clock in clocks))


def _convert_clock_to_seconds(clock: re.Match[str]) -> int:
    """Return the seconds since midnight of a match of `_CLOCK`, rounded to a minute because auto-filled times drift."""
    hour_text, minute_text, second_text, meridiem = clock.groups()
    hour = int(hour_text) % 12 if meridiem else int(hour_text)
    if meridiem == "p":
        hour += 12
    minute = int(minute_text or 0) + round(float(second_text or 0) / 60)
    return hour * HOUR_S + minute * 60


def compute_duration(start_s: int, end_s: int) -> int:
    """Return the seconds from `start_s` to `end_s`. Both 12:45 to 1:00 and 07:00 to 07:14 last 15 minutes."""
    duration_s = (end_s - start_s) % DAY_S if end_s - start_s != DAY_S else DAY_S
    if NOON_S < duration_s <= NOON_S + HOUR_S and end_s < start_s:  # A 12-hour clock wrapped around.
        duration_s -= NOON_S
    has_inclusive_end = (duration_s + 60) % _FIVE_MINUTES_S == 0 and start_s % _FIVE_MINUTES_S == 0
    return duration_s + 60 if has_inclusive_end else duration_s


def parse_time_column(texts: list[str]) -> dict[str, Timestamp | None]:
    """Parse each time among `texts` in the format of the whole column. None marks one that may be AM or PM."""
    is_hhmm = any(text.isdigit() and len(text) in (3, 4) for text in texts)
    is_serial = any(map(_SERIAL_TIME.fullmatch, texts))
    is_24_hour = any(map(_24_HOUR_TIME.match, texts))
    times: dict[str, Timestamp | None] = {}
    previous = None
    for text in dict.fromkeys(texts):
        if time := parse_timestamp(text.zfill(4) if is_hhmm and text.isdigit() else text, is_serial):
            previous = times[text] = _resolve_meridiem(time, previous) if previous and not is_24_hour else time
    return times


def _resolve_meridiem(time: Timestamp, previous: Timestamp) -> Timestamp | None:
    is_half_day_off = NOON_S <= (time.start_s - previous.start_s) % DAY_S <= NOON_S + HOUR_S
    if time.has_meridiem:
        return None if is_half_day_off and not previous.has_meridiem else time
    if is_half_day_off and (previous.has_meridiem or previous.start_s >= NOON_S):
        return time._replace(start_s=(time.start_s + NOON_S) % DAY_S, has_meridiem=True)
    is_ambiguous = time.start_s < min(previous.start_s - HOUR_S, NOON_S if previous.has_meridiem else 6 * HOUR_S)
    return None if is_ambiguous else time._replace(has_meridiem=previous.has_meridiem)  # Such as 4:00 after 8:45.


def parse_duration(text: str) -> int | None:
    """Parse "15", "15 min", "00:15" or "1 h" to seconds."""
    match = re.fullmatch(r"(?:0?(\d):)?(\d+)(?::00)?[ -]?(?:(h)\w*|m\w*)?\.?", text.lower())
    if not match:
        return None
    unit_s = HOUR_S if match[3] else 60
    return int(match[1] or 0) * HOUR_S + int(match[2]) * unit_s or None


def format_time(time_s: float) -> str:
    """Format seconds since midnight as ``HH:MM``."""
    return f"{int(time_s) // HOUR_S:02}:{int(time_s) % HOUR_S // 60:02}"
