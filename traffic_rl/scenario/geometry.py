"""Points, bearings and turn angles in a network's plane, where x points east and y north, in metres."""

import math

type Point = tuple[float, float]

_MIN_U_TURN_DEG = 150
_MIN_U_TURN_BETWEEN_STREETS_DEG = 170


def parse_shape(text: str) -> list[Point]:
    """Parse a SUMO ``shape`` attribute. Elevations are discarded."""
    return [(float(x), float(y)) for x, y, *_ in (point.split(",") for point in text.split())]


def compute_bearing_deg(start: Point, end: Point) -> float:
    """Return the direction from `start` to `end`, clockwise from north, in [0, 360)."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def compute_turn_deg(before_deg: float, after_deg: float) -> float:
    """Return the change from bearing `before_deg` to `after_deg`, in [-180, 180). A right turn is positive."""
    return (after_deg - before_deg + 180) % 360 - 180


def is_u_turn(turn_deg: float, from_street: str, to_street: str) -> bool:
    """Return whether a turn by `turn_deg` is a U-turn. A turn between two different streets must be sharper.

    SUMO's direction code cannot decide this: netconvert labels a U-turn around a wide median as a left or right turn.
    """
    changes_street = bool(from_street and to_street and from_street != to_street)
    return abs(turn_deg) >= (_MIN_U_TURN_BETWEEN_STREETS_DEG if changes_street else _MIN_U_TURN_DEG)
