"""The vocabulary of count sheets: column roles, and labels that name a direction, turn, vehicle class or unit."""

import itertools
import re
from functools import lru_cache
from typing import NamedTuple

_POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_SHORT_POINTS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
COMPASS = {name: 45 * index for names in (_POINTS, _SHORT_POINTS) for index, name in enumerate(names)}
"""Degrees clockwise from north."""
_TURN_NAMES = ("sharp left", "left", "slight left", "through", "slight right", "right", "sharp right", "U-turn")
TURN_ANGLES = dict(zip(_TURN_NAMES, range(-135, 181, 45), strict=True))
CROSSING = "crossing"
"""The turn of pedestrians who cross an arm."""
ALL_CLASSES = "all"


def build_synonym_table(**synonyms: str) -> dict[str, str]:
    """Map each of the space-separated `synonyms` to its keyword."""
    return {word: keyword for keyword, words in synonyms.items() for word in words.split()}


_TURNS = build_synonym_table(
    left="l lt left lefts lft", through="t th thr thru through straight ahead", right="r rt right rights rtor"
) | dict.fromkeys(("u", "ut", "uturn", "uturns", "utrn"), "U-turn")
_TURN_MODIFIERS = build_synonym_table(sharp="sharp hard", slight="slight bear half")
_CLASSES = build_synonym_table(
    car="car cars auto autos light lights passenger pc lv lgv lgvs van vans taxi taxis pv",
    truck="truck trucks heavy heavies hv hgv hgvs ogv lorry lorries medium mediums articulated semi semis",
    bus="bus buses busses psv coach coaches",
    motorcycle="motorcycle motorcycles motorbike motorbikes mc mcl moped mopeds",
    bicycle="bike bikes bicycle bicycles cycle cycles cyclist cyclists pcl",
    pedestrian="ped peds pedestrian pedestrians",
)
_KEYWORDS = build_synonym_table(
    arm="from approach appr app leg arm side entry",
    travel="travelling traveling heading going",
    total="total totals tot sum subtotal all",
    derived="pct percent percentage phf pcu pcus pce share ratio lanes speed",
    qualifier="rtor red cw ccw single unit crosswalk 1 2",
    filler="turn turns turning movement movements veh vehs vehicle vehicles vol volume volumes count counts on bound "
    "to the of and in only goods duty motor int traffic flow flows rate rates x per interval",
)
_MOVEMENT_CODE = re.compile(
    r"(?![ns]e[tx]$)([ns][ew]|[nsew](?=[bx]))(b|x|bound)?(lt?|th?|thru|rt?|ut?|left|through|right)?"
)
RATE_UNIT = re.compile(r"(?i)(?:\bper |(?:veh|vehs|vehicles?) ?[/_] ?)(?:h(?:ou)?r?\b|(\d+)[ -]?min\w*)|vph\b")

# A pattern must match a whole heading, after the removal of case, punctuation and bracketed text.
_ROLE_PATTERNS = {
    "id": r"((int|intersection|junction|site|node|osm|osm node|signal|location|station|tls) ?)?(id|code|no|number)"
    r"|node|osm node|signal|tls|px",
    "name": r"(intersection|junction|location|site|study|streets|crossroads?)( name| description)?|name",
    "street": r"(n s|e w|ns|ew|north south|east west|main|major|minor|cross|side|primary|secondary)"
    r" (street|road)( name)?|(street|road) ?[12ab]",
    "lat": r"lat|latitude",
    "lon": r"lon|lng|long|longitude",
    "coordinates": r"coordinates|coords|gps|lat (lon|lng|long)|latitude longitude",
    "day": r"((count|survey|start|study) )?(date|day)( of (count|survey))?",
    "end": r"((interval|period|time|hour) )?(end|ending|ends|finish|until)( time| at)?|time to|to time",
    "start": r"((interval|period|time|hour|count) )?(start|starting|starts|begin|begins|beginning)( date)?( time| at)?"
    r"|time( of day| period| interval| from| slot| bin| stamp)?|from time|period|(count )?interval|hour|timestamp"
    r"|date ?time|bin|\d+ min(ute)?s? (period|interval)",
    "duration": r"((interval|period|bin) )?(min|mins|minutes|duration|length|size)( min| minutes)?",
    "travelling": r"travell?ing|heading|bound|direction of travel|travel direction",
    "arm": r"(from |entry )?(approach|leg|arm)( direction)?|from( direction)?|origin|entry",
    "to": r"to( leg| arm| direction)?|destination|exit( leg| arm)?",
    "direction": r"direction|dir|street name",
    "turn": r"(turning )?(movement|turn|mvmt|move|manoeuvre|maneuver)( type| code| direction)?",
    "vehicle": r"((vehicle|veh) )?(class|type|classification|category)|mode|vehicle|groups printed",
    "unit": r"((count|volume|flow) )?units?",
    "count": r"(total |hourly |vehicle |traffic )?(volume|vol|count|flow|vehicles|veh|value|vph)s?( vph| veh)?",
}
LOCATION_ROLES = frozenset({"name", "street", "id", "lat", "lon", "coordinates", "hint"})
LABEL_ROLES = frozenset({"travelling", "arm", "to", "direction", "turn", "vehicle", "unit"})


class CountLabel(NamedTuple):
    """The attributes of a count that a text declares. Undeclared attributes are None."""

    heading_deg: int | None = None  # The direction of travel on the approach.
    compass_deg: int | None = None  # A bare compass point, which may be the arm of entry or the direction of travel.
    exit_deg: int | None = None
    turn: str | None = None
    vehicle: str | None = None
    subclass: str | None = None  # The words that name the class. Subclasses, such as cars and vans, are summed.
    qualifier: str | None = None  # Words such as "on red" that distinguish the summands of one count.
    unit_s: int | None = None  # The time base of a rate: 3600 for veh/h.
    aggregate: str | None = None  # "total", or "derived" for a percentage or a weighted value.

    def __bool__(self) -> bool:
        return self.count(None) < len(self)


@lru_cache(maxsize=4096)
def merge_labels(*labels: CountLabel) -> CountLabel:
    """Return the union of `labels`. The first label that declares an attribute takes precedence."""
    attributes = zip(*labels, CountLabel(), strict=True)
    return CountLabel._make(next((value for value in values if value is not None), None) for values in attributes)


def format_direction(heading_deg: float) -> str:
    """Return the nearest of the eight directions of travel, such as ``northbound``."""
    return _POINTS[round(heading_deg / 45) % 8] + "bound"


def _split_words(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text).lower().replace("%", " pct ")
    text = re.sub(r"\bon[ _]road\b|(?<=north|south)[ _-](?=east|west)|(?<=\b[nsew])/(?=b\b)", "", text)
    text = re.sub(r"(?<=north|south)bound|(?<=east|west)bound", " bound", text)
    text = re.sub(r"\b(heavy|light|medium) (?=traffic|flow|volume)|(motor) (?=cycle|bike)", r"\1\2", text)
    return re.findall(r"[^\W\d_]+|\d+", text)


@lru_cache(maxsize=4096)
def parse_role(text: str) -> str | None:
    """Return the role that a column heading or a title's key declares, if any."""
    words = " ".join(_split_words(RATE_UNIT.sub(" vph ", re.sub(r"\((?!min).*?\)|\[.*?\]", "", text))))
    return next((role for role, pattern in _ROLE_PATTERNS.items() if re.fullmatch(pattern, words)), None)


@lru_cache(maxsize=4096)
def parse_label(text: str, role: str | None = None) -> CountLabel:
    """Parse a label such as "NBL", "n_appr_truck_r" or "From North". The `role` of its column resolves "North".

    A text with an unknown word, such as "Heavy rain", declares nothing, unless it has an explicit direction. Then the
    unknown words are interpreted as a street name, with the word before them: "Coach Rd Northbound" declares no class.
    """
    words = _split_words(RATE_UNIT.sub(" ", text))
    rate = RATE_UNIT.search(text)
    labels = [_parse_word(*context, role) for context in zip(["", *words], words, [*words[1:], ""], strict=False)]
    if None in labels:
        direction = merge_labels(*filter(None, labels))
        if role == "title" or direction.heading_deg is None:
            is_derived = role != "title" and direction.aggregate == "derived"
            return CountLabel(direction.heading_deg, aggregate="derived" if is_derived else None)
        pairs = itertools.pairwise([*labels, CountLabel()])
        labels = [
            label if next_label is not None else label and CountLabel(label.heading_deg) for label, next_label in pairs
        ]
    classes = {word.rstrip("s"): label.vehicle for word, label in zip(words, labels, strict=True) if label}
    # A pedestrian column keeps the subclass of its table's title, so that those of several tables are summed.
    subclass = [word for word, name in classes.items() if name and (name != "pedestrian" or role == "title")]
    summary = CountLabel(
        vehicle=ALL_CLASSES if {"car", None} < {None, *classes.values()} else None,
        subclass=" ".join(subclass) or None,
        qualifier=" ".join(word for word in words if _KEYWORDS.get(word) == "qualifier") or None,
        unit_s=int(rate[1] or 60) * 60 if rate else None,
    )
    return merge_labels(summary, *filter(None, labels))


def _parse_word(previous_word: str, word: str, next_word: str, role: str | None) -> CountLabel | None:
    """Return what `word` declares between its neighbours, or None if it is not in the vocabulary."""
    if word in _TURNS or (role, previous_word, word, next_word) == ("turn", "", "s", ""):
        turn = f"{_TURN_MODIFIERS.get(previous_word)} {_TURNS.get(word)}"
        return CountLabel(turn=turn if turn in TURN_ANGLES else _TURNS.get(word, "through"))
    if (point := COMPASS.get(word)) is not None:
        is_arm = "arm" in (_KEYWORDS.get(previous_word), _KEYWORDS.get(next_word)) or next_word in ("to", "crosswalk")
        if previous_word == "to" or role == "to":
            return CountLabel(exit_deg=point)
        if next_word == "bound" or _KEYWORDS.get(previous_word) == "travel" or (role == "travelling" and not is_arm):
            return CountLabel(heading_deg=point)
        return CountLabel(heading_deg=(point + 180) % 360) if is_arm or role == "arm" else CountLabel(compass_deg=point)
    if code := _MOVEMENT_CODE.fullmatch(word):  # "nx" is the crossing of the north arm.
        heading_deg = (COMPASS[code[1]] + 180) % 360 if code[2] == "x" else COMPASS[code[1]]
        return CountLabel(heading_deg=heading_deg, turn=_TURNS.get(code[3]))
    if word == "hourly" and role != "title":
        return CountLabel(unit_s=3600)
    if (keyword := _KEYWORDS.get(word)) or word in _CLASSES or word in _TURN_MODIFIERS:
        return CountLabel(vehicle=_CLASSES.get(word), aggregate=keyword if keyword in ("total", "derived") else None)
    return None
