"""The scenario and timing options that every command and every environment accepts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import check_option_names
from traffic_rl.scenario.config import Configuration, load_scenario
from traffic_rl.signals.timing import Timing

SCENARIO_OPTIONS = ("begin", "end", "warm_up", "demand_scale", "signals")
TIMING_OPTIONS = tuple(field.name for field in fields(Timing))


@dataclass(frozen=True, kw_only=True)
class LayoutOptions:
    """The options from which a `SignalLayout` is built. None selects the default.

    Values are validated by `load_layout`. The scenario options are those of `load_scenario`, and the timing options are
    the fields of `Timing`.
    """

    begin: float | str | None = None
    end: float | str | None = None
    warm_up: float | str | None = None
    demand_scale: float | None = None
    signals: str | Sequence[str] | None = None
    decision_interval: float | None = None
    yellow: float | None = None
    all_red: float | None = None
    min_green: float | None = None
    max_wait: float | None = None
    order: str | None = None

    def build_timing(self) -> Timing:
        """Return the validated timing options, with defaults for those that are None."""
        defaults = Timing()
        return Timing(
            decision_interval=_resolve_default(self.decision_interval, defaults.decision_interval),
            yellow=self.yellow,
            all_red=self.all_red,
            min_green=_resolve_default(self.min_green, defaults.min_green),
            max_wait=self.max_wait,
            order=_resolve_default(self.order, defaults.order),
        )

    def to_dict(self) -> dict[str, object]:
        """Return the options that are not None, in field order."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def override(self, values: Mapping[str, object]) -> LayoutOptions:
        """Return a copy with the options in `values` replaced. An unknown name raises `InputError`."""
        validate_option_names(values)
        return replace(self, **values)  # type: ignore[arg-type]  # `load_layout` validates the values.


def parse_layout_options(values: Mapping[str, object]) -> LayoutOptions:
    """Convert a mapping, such as a section of a file, to options. An unknown name raises `InputError`."""
    return LayoutOptions().override(values)


def validate_option_names(names: Iterable[str], extra_names: tuple[str, ...] = ()) -> None:
    """Raise `InputError` if one of `names` is neither a field of `LayoutOptions` nor in `extra_names`."""
    check_option_names(names, SCENARIO_OPTIONS + TIMING_OPTIONS + extra_names)


def load_layout(scenario: str | Path | Configuration, options: LayoutOptions = LayoutOptions()) -> SignalLayout:
    """Load a scenario and build the layout of its controlled signals.

    Args:
        scenario: A catalogue name, a .sumocfg file, a directory that contains one, or SUMO's options.
        options: The scenario and timing options.
    """
    timing = options.build_timing()
    loaded_scenario = load_scenario(
        scenario,
        begin=options.begin,
        end=options.end,
        warm_up=_resolve_default(options.warm_up, 0.0),
        demand_scale=_resolve_default(options.demand_scale, 1.0),
        signals=options.signals,
    )
    return SignalLayout(loaded_scenario, timing)


def _resolve_default[T](value: T | None, default: T) -> T:
    return default if value is None else value
