"""Comparison of street names across spellings and abbreviations."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from traffic_rl.importers.counts.labels import COMPASS, build_synonym_table
from traffic_rl.scenario.street_names import unescape_street_name

_SUFFIXES = build_synonym_table(
    street="street st str strasse",
    avenue="avenue ave av",
    road="road rd",
    boulevard="boulevard blvd",
    drive="drive dr",
    lane="lane ln",
    highway="highway hwy",
    parkway="parkway pkwy pky",
    expressway="expressway expy",
    place="place pl",
    court="court ct",
    way="way wy",
    terrace="terrace ter tce",
    crescent="crescent cres",
    circle="circle cir",
    square="square sq",
    parade="parade pde",
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_CANONICAL_SPELLINGS = {word: str(value) for value, word in enumerate(_ORDINALS, start=1)}
_CANONICAL_SPELLINGS |= {"saint": "st", "mount": "mt", "junior": "jr"}
_SEPARATOR = re.compile(r"([&/@+,:;|()\\]| (?:at|and|with|[x–-]) )", re.IGNORECASE)
_TOKEN_COUNTS = (1, 3, 5)
"""A street name may contain up to two separators, as "B&O Street" contains one."""


@dataclass(frozen=True)
class StreetName:
    """A normalized street name."""

    core: str
    suffix: str
    compass_points_deg: frozenset[int]

    def is_compatible(self, other: StreetName) -> bool:
        """Return whether both may name one street.

        "5th" and "5th Ave NE" are compatible with "5th Avenue Northeast"; "5th St" and "5th Ave NW" are not.
        """
        points = self.compass_points_deg
        other_points = other.compass_points_deg
        return (
            self.core == other.core != ""
            and (self.suffix == other.suffix or not self.suffix or not other.suffix)
            and (points <= other_points or other_points <= points)
        )


@cache
def parse_street_name(name: str) -> StreetName:
    text = unicodedata.normalize("NFKD", name.casefold()).replace("'", "").replace("’", "")
    text = re.sub(r"[\u0300-\u036f]", "", text)  # Accents.
    text = re.sub(r"\b([ns])\. ?([ew])\b|\b(north|south)[ -](east|west)\b", r"\1\2\3\4", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)
    text = re.sub(r"(?<=\w)(strasse|str)\b", " strasse", text)
    words = [_CANONICAL_SPELLINGS.get(word, word) for word in re.findall(r"[^\W_]+", text)]
    compass_points_deg = set()
    suffix = ""
    if len(words) > 1 and words[-1] in COMPASS:
        compass_points_deg.add(COMPASS[words.pop()])
    if len(words) > 1 and words[-1] in _SUFFIXES:
        suffix = _SUFFIXES[words.pop()]
    if len(words) > 1 and words[0] in COMPASS:
        compass_points_deg.add(COMPASS[words.pop(0)])
    return StreetName("".join(words), suffix, frozenset(compass_points_deg))


def list_street_candidates(text: str) -> list[StreetName]:
    """Return every street name that a junction's description, such as "Mill Rd & North St", may contain."""
    tokens = _SEPARATOR.split(unescape_street_name(text))  # Separators have odd indices.
    return [
        parse_street_name("".join(tokens[start : start + token_count]))
        for start in range(0, len(tokens), 2)
        for token_count in _TOKEN_COUNTS
        if start + token_count <= len(tokens)
    ]
