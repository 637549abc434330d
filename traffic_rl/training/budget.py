"""The length of a training run: a wall time, or a number of steps."""

from dataclasses import dataclass
from numbers import Integral

from traffic_rl.errors import InputError
from traffic_rl.provenance import BudgetSettings
from traffic_rl.training.history import History

MAX_MINUTES = 60 * 24 * 30
MAX_STEPS = 10**12


@dataclass(frozen=True)
class TimeBudget:
    """Wall time, including validation and the runs that this one resumes."""

    minutes: float

    @property
    def total(self) -> float:
        """The budget in seconds."""
        return self.minutes * 60

    def get_spent(self, history: History) -> float:
        """Return the part of `total` that `history` records."""
        return history.wall_s

    def get_validated_fraction(self, history: History) -> float:
        """Return the fraction of the budget that was spent at the end of the last validation."""
        return history.validated_at_s / self.total

    def to_provenance(self) -> BudgetSettings:
        return {"minutes": self.minutes}


@dataclass(frozen=True)
class StepBudget:
    """A value of ``decisions`` in progress.csv. Nothing in such a training depends on the clock."""

    total: int

    def get_spent(self, history: History) -> float:
        """Return the part of `total` that `history` records."""
        return history.decision_count

    def get_validated_fraction(self, history: History) -> float:
        """Return the fraction of the budget that was spent at the last validation."""
        return history.validated_decision_count / self.total

    def to_provenance(self) -> BudgetSettings:
        return {"steps": self.total}


type Budget = TimeBudget | StepBudget


def resolve_budget(
    minutes: float | None, steps: int | None, default_minutes: float, name_format: str = "--{}"
) -> Budget:
    """Return the budget that `minutes` or `steps` states, or `default_minutes` if both are None.

    Args:
        minutes: The wall time.
        steps: The number of decisions.
        default_minutes: The wall time if neither is given.
        name_format: Converts a parameter's name to its spelling in an error message.

    Raises:
        InputError: Both are given, or the value is out of range.
    """
    minutes_name = name_format.format("minutes")
    steps_name = name_format.format("steps")
    if steps is None:
        minutes = default_minutes if minutes is None else minutes
        if not 0 < minutes <= MAX_MINUTES:
            raise InputError(f"{minutes_name} is {minutes:g}. Give a time above 0 and up to {MAX_MINUTES}.")
        return TimeBudget(minutes)
    if minutes is not None:
        raise InputError(f"{steps_name} replaces {minutes_name}. Give only one of them.")
    is_whole_number = isinstance(steps, Integral) or (isinstance(steps, float) and steps.is_integer())
    if not is_whole_number or not 1 <= steps <= MAX_STEPS:
        raise InputError(f"{steps_name} is {steps!r}. Give a whole number from 1 to {MAX_STEPS:,}.")
    return StepBudget(int(steps))
