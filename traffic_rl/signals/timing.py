"""The timing options, and conversions from seconds to simulation steps. The CLI imports this, so it avoids NumPy."""

import math
from dataclasses import dataclass

from traffic_rl.errors import InputError

DEFAULT_MAX_WAIT_S = 120.0
ORDERS = ("free", "cyclic")
_RANGES_S = {
    "decision_interval": (0.1, 60),
    "yellow": (1, 15),
    "all_red": (0, 30),
    "min_green": (1, 120),
    "max_wait": (10, 86400),
}
_OPTIONAL_FIELDS = ("yellow", "all_red", "max_wait")
STEP_TOLERANCE = 1e-6
"""Absorbs the floating-point error of a division by the step length."""


@dataclass(frozen=True)
class Timing:
    """The timing options. All times are in seconds.

    Attributes:
        decision_interval: The time between two decisions of a controller.
        yellow: Overrides every yellow. None keeps each plan's yellows.
        all_red: Overrides every all-red. None keeps each plan's all-reds.
        min_green: The minimum green of a stage, unless its plan states a longer one.
        max_wait: The longest red on any link. None is 120 s, or the plan's longest red where that is longer.
        order: "free" allows any stage after any other; "cyclic" allows only the plan's next stage.
    """

    decision_interval: float = 1.0
    yellow: float | None = None
    all_red: float | None = None
    min_green: float = 5.0
    max_wait: float | None = None
    order: str = "free"

    def __post_init__(self) -> None:
        for name, (minimum, maximum) in _RANGES_S.items():
            value = getattr(self, name)
            if value is None and name in _OPTIONAL_FIELDS:
                continue
            option = f"--{name.replace('_', '-')}"
            if isinstance(value, bool) or not isinstance(value, int | float):
                raise InputError(f"{option} is {value!r}, which is not a number. Give seconds.")
            if not minimum <= value <= maximum:
                cause = "negative" if value < 0 else "out of range"
                raise InputError(f"{option} is {value:g}, which is {cause}. Give {minimum} to {maximum} s.")
        if self.order not in ORDERS:
            raise InputError(f"--order is '{self.order}'. Give {' or '.join(ORDERS)}.")


def compute_decision_steps(timing: Timing, step_s: float) -> int:
    """Return the decision interval in simulation steps; at least 1."""
    return max(1, round(timing.decision_interval / step_s))


def count_steps(time_s: float, step_s: float) -> int:
    """Convert `time_s` to simulation steps, rounding up so that no safety time is shortened."""
    return math.ceil(time_s / step_s - STEP_TOLERANCE)


def round_down_to_steps(time_s: float, step_s: float) -> int:
    """Convert `time_s` to simulation steps, rounding down so that no upper limit is exceeded."""
    return int(time_s / step_s + STEP_TOLERANCE)
