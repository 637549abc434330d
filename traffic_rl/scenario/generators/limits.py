"""Validation of the generators' arguments."""

from numbers import Integral

from traffic_rl.errors import InputError

MAX_SIGNALS = 2500
MAX_DURATION_S = 86_400
MAX_LANE_FLOW_VEH_H = 3600


def check_range(name: str, value: float, minimum: float, maximum: float) -> None:
    """Raise `InputError` unless `value` is from `minimum` to `maximum`. NaN is rejected too."""
    if not minimum <= value <= maximum:
        raise InputError(f"{name} is {value}. Give a value from {minimum:g} to {maximum:g}.")


def check_count(name: str, value: int, maximum: int) -> None:
    """Raise `InputError` unless `value` is an integer from 1 to `maximum`."""
    if not isinstance(value, Integral) or not 1 <= value <= maximum:
        raise InputError(f"{name} is {value}. Give an integer from 1 to {maximum:,}.")
