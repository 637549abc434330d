"""The validated configuration of an environment: its layout, reward, observation and sensor faults."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path
from typing import Protocol, cast

import numpy as np
from gymnasium import Space

from traffic_rl.env.episode import Episode
from traffic_rl.env.flat import FlatObservation
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import load_layout, parse_layout_options, validate_option_names
from traffic_rl.env.rendering import validate_render_mode
from traffic_rl.env.reward import RewardWeights, TimeLossReward
from traffic_rl.env.sumo_rl_config import SumoRlConfig
from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.simulation.trips import Trips

_SUMO_RL_ALIASES = {"reward_fn": "reward", "observation_class": "observation"}
ENVIRONMENT_OPTIONS = ("reward", "observation", "faults", "isolated", "render_mode", *_SUMO_RL_ALIASES)
_MAX_FAULT_VALUES = {"missed": 1, "late_s": 3600}

type Observations = Sequence[object] | np.ndarray
"""One observation for each signal, in the order of `layout.ids`."""
type SumoRlCallables = dict[str, Callable[..., object]]
"""sumo-rl's reward functions or observation classes, by signal id."""


class Reward(Protocol):
    """A reward. Its class is instantiated with the `Episode` at each reset."""

    def reward(self) -> Sequence[float] | np.ndarray:
        """Return one number for each signal, in the order of `layout.ids`. Called once after each step."""


class ObservationBuilder(Protocol):
    """An observation. Its class is instantiated with the `Episode` at each reset."""

    def __init__(self, episode: Episode) -> None: ...

    @staticmethod
    def space(layout: SignalLayout, row: int) -> Space[object]:
        """Return the observation space of the signal with index `row` in `layout.ids`."""

    def observe(self) -> Observations:
        """Return a newly allocated observation for each signal. Called once after each reset and each step."""


@dataclass(frozen=True)
class EnvConfig:
    """Everything that defines an environment. `load_env_config` builds it from a user's options."""

    layout: SignalLayout
    reward: Callable[[Episode], Reward] | SumoRlCallables
    observation: type[ObservationBuilder] | SumoRlCallables
    faults: SensorFaults
    isolated: bool
    """Simulate in a subprocess even if this process could, so that a crash of SUMO cannot terminate this process."""
    loss_weights: RewardWeights | None = None
    """If set, each step also measures the time loss with these weights, whatever the reward is. Training logs it."""
    render_mode: str | None = None
    compute_trip_metrics: Callable[[Trips], dict[str, float]] | None = None
    """If set, the last step closes the simulation, and its infos hold the result."""
    sumo_rl: SumoRlConfig | None = None
    """Set if the environment was built from the keywords of sumo-rl's constructor."""


def load_env_config(scenario: str | Path | SignalLayout, options: Mapping[str, object] | None = None) -> EnvConfig:
    """Validate a user's options and load the scenario.

    Args:
        scenario: A scenario name or path, or a layout. A layout accepts no scenario or timing options.
        options: Values for `ENVIRONMENT_OPTIONS` and the fields of `LayoutOptions`. None selects the default.
    """
    values = _normalize_options(options or {})
    layout_values = {name: value for name, value in values.items() if name not in ENVIRONMENT_OPTIONS}
    if not isinstance(scenario, SignalLayout):
        layout = load_layout(scenario, parse_layout_options(layout_values))
    elif layout_values:
        raise InputError(
            f"A SignalLayout is already built, so it takes no {', '.join(layout_values)}. Name the scenario instead."
        )
    else:
        layout = scenario
    layout.require_signals()
    config = EnvConfig(
        layout,
        reward=_resolve_reward(values.get("reward", TimeLossReward), layout),
        observation=_resolve_observation(values.get("observation", FlatObservation), layout),
        faults=_resolve_faults(values.get("faults", SensorFaults()), layout),
        isolated=bool(values.get("isolated", False)),
        render_mode=validate_render_mode(values.get("render_mode")),
    )
    if isinstance(config.observation, dict) and config.faults != SensorFaults():
        raise InputError(
            "An ObservationFunction reads SUMO directly, so faults= would have no effect. Omit one of them."
        )
    return config


def parse_env_config(values: Mapping[str, object]) -> EnvConfig:
    """Call `load_env_config` with ``values["scenario"]``, and with the other items as options."""
    options = dict(values)
    if "scenario" not in options:
        raise InputError('The env_config names no scenario. Give one, as in {"scenario": "cologne8"}.')
    scenario = cast("str | Path | SignalLayout", options.pop("scenario"))
    return load_env_config(scenario, options)


def _normalize_options(options: Mapping[str, object]) -> dict[str, object]:
    """Validate the option names, drop the values that are None, and resolve sumo-rl's aliases."""
    validate_option_names(options, ENVIRONMENT_OPTIONS)
    values = {name: value for name, value in options.items() if value is not None}
    for alias, name in _SUMO_RL_ALIASES.items():
        if alias in values:
            if name in values:
                raise InputError(f"{alias}= is an alias of {name}=. Give one of them.")
            values[name] = values.pop(alias)
    return values


def _is_class_with(value: object, *attribute_names: str) -> bool:
    return isinstance(value, type) and all(hasattr(value, name) for name in attribute_names)


def _unpack_partial(value: object) -> object:
    return value.func if isinstance(value, partial) else value


def _resolve_reward(value: object, layout: SignalLayout) -> Callable[[Episode], Reward] | SumoRlCallables:
    if isinstance(value, RewardWeights):
        return partial(TimeLossReward, weights=value)
    if _is_class_with(_unpack_partial(value), "reward"):
        return cast("Callable[[Episode], Reward]", value)
    from traffic_rl.env.sumo_rl_adapter import get_reward_function  # Importing sumo-rl takes a second.

    # Names are resolved here, because a subprocess does not have the rewards that the user has registered.
    functions = {
        signal_id: get_reward_function(item) if isinstance(item, str) else item
        for signal_id, item in _expand_by_signal(value, layout, "reward").items()
    }
    if not all(callable(function) and not isinstance(function, type) for function in functions.values()):
        raise InputError(
            f"reward= is {value!r}. Give RewardWeights, a class with a reward() method, one of sumo-rl's names, "
            "a function of its TrafficSignal, or a dict of such names and functions by signal."
        )
    return cast("SumoRlCallables", functions)


def _resolve_observation(value: object, layout: SignalLayout) -> type[ObservationBuilder] | SumoRlCallables:
    if _is_class_with(value, "observe", "space"):
        return cast("type[ObservationBuilder]", value)
    classes = _expand_by_signal(value, layout, "observation")
    if not all(_is_class_with(_unpack_partial(item), "observation_space") for item in classes.values()):
        raise InputError(
            f"observation= is {value!r}. Give a class with space() and observe() methods, "
            "or a subclass of sumo-rl's ObservationFunction."
        )
    return cast("SumoRlCallables", classes)


def _expand_by_signal(value: object, layout: SignalLayout, option_name: str) -> dict[str, object]:
    """Return one item for each controlled signal, from a mapping by signal id or from a single shared `value`."""
    if not isinstance(value, Mapping):
        return dict.fromkeys(layout.ids, value)
    for signal_id in value:
        if signal_id not in layout.scenario.network.signals:
            raise InputError(
                f"{option_name}= names {signal_id!r}, which is not a signal of {layout.scenario.source}."
                f"{format_suggestion(str(signal_id), layout.ids)} Its keys must be signal ids."
            )
    for signal_id in layout.ids:
        if signal_id not in value:
            raise InputError(
                f"{option_name}= has no entry for signal '{signal_id}'. Add one, or exclude the signal with signals=."
            )
    return {signal_id: value[signal_id] for signal_id in layout.ids}


def _resolve_faults(value: object, layout: SignalLayout) -> SensorFaults:
    field_names = [field.name for field in fields(SensorFaults)]
    faults = SensorFaults(**value) if isinstance(value, Mapping) and set(value) <= set(field_names) else value
    if not isinstance(faults, SensorFaults):
        raise InputError(f"faults= is {value!r}. Give a dict with any of {', '.join(field_names)}.")
    for name, maximum in _MAX_FAULT_VALUES.items():
        field_value = getattr(faults, name)
        if not (isinstance(field_value, int | float) and 0 <= field_value <= maximum):
            raise InputError(f"faults= has {name} = {field_value!r}. Give 0 to {maximum}.")

    faults = replace(faults, stuck_on=_to_lane_set(faults.stuck_on), stuck_off=_to_lane_set(faults.stuck_off))
    zone_lanes = [zone.lane for zone in layout.zones]
    if unknown_lanes := (faults.stuck_on | faults.stuck_off) - set(zone_lanes):
        lane = min(unknown_lanes)
        raise InputError(
            f"faults= names the lane '{lane}', which has no detector in {layout.scenario.source}."
            f"{format_suggestion(str(lane), zone_lanes)} Name lanes that end at a controlled signal."
        )
    return faults


def _to_lane_set(lanes: str | frozenset[str]) -> frozenset[str]:
    return frozenset([lanes] if isinstance(lanes, str) else lanes)
