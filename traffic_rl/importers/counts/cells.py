"""Parse the junction and the counts of a count sheet's row."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import override

from traffic_rl.errors import InputError
from traffic_rl.importers.sheets import parse_decimal

_MISSING_MARKERS = {
    "",
    "*",
    "**",
    "-",
    "--",
    "–",
    "—",
    "?",
    ".",
    "x",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "missing",
}
_GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}([, '’]\d{3})+")
_AMBIGUOUS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
"""As in 1.200, where the point may be a thousands separator or a decimal mark."""


@dataclass(frozen=True)
class JunctionLocation:
    """The location of a junction, as a count sheet gives it."""

    name: str = ""
    id: str = ""
    lon_lat: tuple[float, float] | None = None
    hints: tuple[str, ...] = ()
    """Titles and headings that may contain street names, if the sheet declares no name or coordinates."""

    @override
    def __str__(self) -> str:
        if self.name:
            return self.name
        if self.id:
            return f"junction {self.id}"
        if self.lon_lat:
            return f"the junction at {self.lon_lat[1]}, {self.lon_lat[0]}"
        return "the counted junction"


def parse_location(fields: dict[str, str], streets: str) -> JunctionLocation:
    """Parse the location from `fields`, the texts of a row by role, and the `streets` in its table's header."""
    lon_lat = None
    pair = re.findall(r"-?\d+\.\d+", fields.get("coordinates", "")) or [fields.get("lat", ""), fields.get("lon", "")]
    if any(pair):
        lat, lon = (parse_decimal(text.rstrip("°")) for text in (*pair, "")[:2])
        if lat is None or lon is None or abs(lat) > 90 or abs(lon) > 180:
            raise InputError(f"{' and '.join(map(repr, pair))} are no latitude and longitude. Give decimal degrees.")
        lon_lat = (lon, lat)
    identifier = fields.get("id", "").removesuffix(".0")
    name = fields.get("street") or fields.get("name") or (identifier if re.search(r"[ &/@]", identifier) else "")
    hints = () if name or lon_lat else tuple(filter(None, (fields.get("hint"), streets)))
    return JunctionLocation(name, identifier, lon_lat, hints)


@lru_cache(maxsize=4096)
def parse_count(text: str) -> float:
    """Parse a count. Return NaN for an empty cell or a missing-value marker."""
    if text.lower() in _MISSING_MARKERS:
        return math.nan
    count = parse_decimal(re.sub(r"\D", "", text) if _GROUPED_DIGITS.fullmatch(text) else text.lstrip("'"))
    if count is None or count < 0 or _AMBIGUOUS_POINT.fullmatch(text):
        raise InputError(f"{text!r} is not a clear count. Write a plain number, or * if it is missing.")
    return count
