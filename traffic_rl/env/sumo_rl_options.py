"""Translates the keywords of sumo-rl's constructor into an environment's configuration. See docs/sumo-rl.md."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from pathlib import Path
from typing import TypedDict, cast

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.env.config import ENVIRONMENT_OPTIONS, EnvConfig, load_env_config
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import load_layout, parse_layout_options
from traffic_rl.env.rendering import HUMAN_MODE
from traffic_rl.env.sumo_rl_config import DEFAULT_MAX_GREEN_S, DEFAULT_REWARD, SumoRlConfig
from traffic_rl.env.sumo_rl_scenario import build_configuration, parse_sumo_command
from traffic_rl.errors import InputError
from traffic_rl.scenario.config import Configuration, load_scenario


class SumoRlKeywords(TypedDict, total=False):
    """The keywords of sumo-rl's constructor that are not also options here. `SumoEnvironment` describes them."""

    net_file: str | Path | None
    route_file: str | Path | None
    out_csv_name: str | Path | None
    use_gui: bool | None
    virtual_display: tuple[int, int] | None
    begin_time: float | None
    num_seconds: float | None
    max_depart_delay: float | None
    waiting_time_memory: float | None
    time_to_teleport: float | None
    delta_time: float | None
    yellow_time: float | None
    max_green: float | None
    enforce_max_green: bool | None
    single_agent: bool | None
    reward_weights: Sequence[float] | np.ndarray | None
    add_system_info: bool | None
    add_per_agent_info: bool | None
    sumo_seed: int | str | None
    ts_ids: Sequence[str] | None
    fixed_ts: bool | None
    sumo_warnings: bool | None
    additional_sumo_cmd: str | None


SUMO_RL_KEYWORDS = tuple(SumoRlKeywords.__annotations__)
_OPTIONS_BY_KEYWORD = {
    "begin_time": "begin",
    "delta_time": "decision_interval",
    "yellow_time": "yellow",
    "ts_ids": "signals",
    "reward_fn": "reward",
    "observation_class": "observation",
}
_SUMO_OPTION_KEYWORDS = ("max_depart_delay", "waiting_time_memory", "time_to_teleport")
_NUMBER_KEYWORDS = ("begin_time", "num_seconds", "delta_time", "yellow_time", "max_green", *_SUMO_OPTION_KEYWORDS)
_DEFAULT_DURATION_S = 20000
_DEFAULT_DECISION_INTERVAL_S = 5
_RANDOM_SEED = "random"

type _Values = dict[str, object]


@dataclass(frozen=True)
class SumoRlSetup:
    """A validated environment with sumo-rl's interface."""

    config: EnvConfig
    sumo_seed: int | None
    """The seed of every episode. None samples one for each."""
    out_csv_name: str | None
    is_single_agent: bool
    has_padded_actions: bool
    has_tripinfo_options: bool
    """Whether ``additional_sumo_cmd`` configures SUMO's tripinfo."""


def has_sumo_rl_keywords(keywords: Mapping[str, object]) -> bool:
    """Return whether `keywords` need sumo-rl's interface."""
    has_reward_list = any(isinstance(keywords.get(name), list | tuple) for name in ("reward", "reward_fn"))
    return has_reward_list or any(keywords.get(name) is not None for name in SUMO_RL_KEYWORDS)


def load_sumo_rl_setup(keywords: Mapping[str, object]) -> SumoRlSetup:
    """Validate `keywords` and load the scenario.

    Args:
        keywords: Values for ``scenario``, `SUMO_RL_KEYWORDS` and the options of `load_env_config`. None selects the
            default, which is sumo-rl's if ``net_file`` is given.
    """
    values = _normalize_keywords(keywords)
    scenario_options, output_options = parse_sumo_command(values.get("additional_sumo_cmd", ""))
    source = _resolve_source(values, scenario_options)
    if isinstance(source, Configuration):
        values = _build_defaults(values) | values
    reward_size = _combine_rewards(values)
    with _use_keyword_names(keywords):
        layout = _load_layout(source, values)
    config = load_env_config(layout, {name: values[name] for name in ENVIRONMENT_OPTIONS if name in values})
    sumo_rl_config = SumoRlConfig(
        settings=({"no-warnings": "false"} if values.get("sumo_warnings") else {}) | output_options,
        is_fixed=bool(values.get("fixed_ts")),
        max_green_s=cast("float", values.get("max_green", DEFAULT_MAX_GREEN_S)),
        enforces_max_green=bool(values.get("enforce_max_green", "max_green" in values)),
        has_system_info=bool(values.get("add_system_info", True)),
        has_agent_info=bool(values.get("add_per_agent_info", True)),
        reward_size=reward_size,
    )
    _check_sumo_rl_config(sumo_rl_config, config)
    return SumoRlSetup(
        replace(config, sumo_rl=sumo_rl_config),
        sumo_seed=_parse_seed(values.get("sumo_seed", _RANDOM_SEED)),
        out_csv_name=str(values["out_csv_name"]) if "out_csv_name" in values else None,
        is_single_agent=bool(values.get("single_agent")),
        has_padded_actions=not (isinstance(source, Configuration) and isinstance(config.observation, dict)),
        has_tripinfo_options=any(name.startswith("tripinfo-output") for name in output_options),
    )


def _normalize_keywords(keywords: Mapping[str, object]) -> _Values:
    """Drop the values that are None, validate the numbers, and rename the keywords that are aliases of options."""
    values = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in keywords.items()
        if value is not None
    }
    for name in _NUMBER_KEYWORDS:
        value = values.get(name, 0)
        if isinstance(value, bool) or not (isinstance(value, Real) and math.isfinite(value)):
            raise InputError(f"{name} is {value!r}, which is not a number. Give seconds.")
    for keyword, option in [*_OPTIONS_BY_KEYWORD.items(), ("num_seconds", "end")]:
        if keyword in values and option in values:
            raise InputError(f"{keyword}= and {option}= set the same thing. Give one of them.")
    if cast("float", values.get("num_seconds", 1)) <= 0:
        raise InputError(f"num_seconds is {values['num_seconds']}. Give a duration above 0 s.")
    if "virtual_display" in values:
        raise InputError("virtual_display= is not supported: frames are drawn without a display. Remove it.")
    if values.get("use_gui") and values.setdefault("render_mode", HUMAN_MODE) != HUMAN_MODE:
        raise InputError(
            f"use_gui=True means render_mode='{HUMAN_MODE}', but render_mode is {values['render_mode']!r}."
        )
    return {_OPTIONS_BY_KEYWORD.get(name, name): value for name, value in values.items()}


def _resolve_source(values: _Values, scenario_options: Mapping[str, str]) -> str | Path | Configuration:
    if "scenario" in values:
        for name in ("net_file", "route_file", "additional_sumo_cmd", *_SUMO_OPTION_KEYWORDS):
            if name in values:
                raise InputError(f"{name}= cannot be combined with a scenario. Set it in the scenario's .sumocfg.")
        return cast("str | Path", values["scenario"])
    sumo_options = {name.replace("_", "-"): str(values[name]) for name in _SUMO_OPTION_KEYWORDS if name in values}
    return build_configuration(values.get("net_file"), values.get("route_file"), sumo_options | dict(scenario_options))


def _build_defaults(values: _Values) -> _Values:
    """Return sumo-rl's defaults, where they differ from ours. The default yellow remains the plan's."""
    from sumo_rl.environment.observations import DefaultObservationFunction  # Importing sumo-rl takes a second.

    defaults: _Values = {
        "begin": 0,
        "decision_interval": _DEFAULT_DECISION_INTERVAL_S,
        "reward": DEFAULT_REWARD,
        "observation": DefaultObservationFunction,
    }
    return defaults if "end" in values else defaults | {"num_seconds": _DEFAULT_DURATION_S}


def _load_layout(source: str | Path | Configuration, values: _Values) -> SignalLayout:
    other_names = ("scenario", *ENVIRONMENT_OPTIONS, *SUMO_RL_KEYWORDS)
    options = parse_layout_options({name: value for name, value in values.items() if name not in other_names})
    if "num_seconds" in values:
        begin = options.begin
        begin_s = begin if isinstance(begin, int | float) else load_scenario(source, begin=begin).begin_s
        options = replace(options, begin=begin_s, end=begin_s + cast("float", values["num_seconds"]))
    layout = load_layout(source, options)
    if values.get("single_agent") and options.signals is None and len(layout.ids) > 1:
        return load_layout(source, replace(options, signals=layout.ids[:1]))
    return layout


@contextmanager
def _use_keyword_names(keywords: Mapping[str, object]) -> Iterator[None]:
    """Replace the command-line options in the block's `InputError` by the names in `keywords` that set them."""
    try:
        yield
    except InputError as error:
        message = str(error)
        for keyword, option in (_OPTIONS_BY_KEYWORD | {"num_seconds": "end", "min_green": "min_green"}).items():
            if keywords.get(keyword) is not None:
                message = message.replace(f"--{option.replace('_', '-')}", keyword)
        raise InputError(message) from None


def _combine_rewards(values: _Values) -> int | None:
    """Replace a list of rewards in `values` by one function. Return the length of its result, or None for a scalar."""
    rewards = values.get("reward")
    weights = values.get("reward_weights")
    if not isinstance(rewards, list | tuple):
        if weights is not None:
            raise InputError("reward_weights= needs a list of rewards in reward_fn=.")
        return None
    from traffic_rl.env.sumo_rl_adapter import get_reward_function  # Importing sumo-rl takes a second.

    functions = [get_reward_function(item) if isinstance(item, str) else item for item in rewards]
    if not (functions and all(callable(function) and not isinstance(function, type) for function in functions)):
        raise InputError(f"reward_fn= is {rewards!r}. List sumo-rl's reward names, or functions of its TrafficSignal.")
    weight_array = None if weights is None else _parse_weights(weights, len(functions))
    if weight_array is None and len(functions) == 1:
        values["reward"] = functions[0]
        return None
    values["reward"] = partial(_compute_rewards, functions, weight_array)
    return len(functions) if weight_array is None else None


def _parse_weights(weights: object, reward_count: int) -> FloatArray:
    try:
        weight_array = np.array(weights, float)
    except TypeError, ValueError:
        weight_array = np.empty(0)
    if weight_array.shape != (reward_count,) or not np.isfinite(weight_array).all():
        raise InputError(f"reward_weights= is {weights!r}. Give one number for each of {reward_count} rewards.")
    return weight_array


def _compute_rewards(
    functions: Sequence[Callable[..., object]], weights: FloatArray | None, signal: object
) -> FloatArray | float:
    """Return the vector of the rewards of `signal`, or its dot product with `weights`."""
    rewards = np.array([function(signal) for function in functions], float)
    return rewards.astype(np.float32) if weights is None else float(rewards @ weights)


def _check_sumo_rl_config(sumo_rl_config: SumoRlConfig, config: EnvConfig) -> None:
    min_green_s = config.layout.timing.min_green
    if sumo_rl_config.enforces_max_green and sumo_rl_config.max_green_s < min_green_s:
        raise InputError(
            f"max_green is {sumo_rl_config.max_green_s:g} s, which is less than the min_green of {min_green_s:g} s."
        )
    if sumo_rl_config.is_fixed and not (isinstance(config.reward, dict) and isinstance(config.observation, dict)):
        raise InputError("fixed_ts=True needs one of sumo-rl's rewards in reward_fn=, and an observation_class=.")


def _parse_seed(value: object) -> int | None:
    if value == _RANDOM_SEED:
        return None
    if not str(value).isdecimal():
        raise InputError(f"sumo_seed is {value!r}. Give a non-negative integer or '{_RANDOM_SEED}'.")
    return int(str(value))
