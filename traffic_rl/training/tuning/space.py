"""The settings that an experiment may fix or search, by their flat names, and their search dimensions."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, get_type_hints

from traffic_rl.env.options import TIMING_OPTIONS, parse_layout_options
from traffic_rl.env.reward import RewardWeights
from traffic_rl.errors import InputError
from traffic_rl.signals.timing import Timing
from traffic_rl.training.settings import Settings
from traffic_rl.training.tuning.parsing import (
    REWARD_PREFIX,
    RLLIB_KEYS,
    RLLIB_PREFIX,
    parse_mapping,
    parse_scalar,
    parse_untyped,
)

type SettingValue = float | str
"""A list, a dict or a null for an RLlib key is JSON text, so that it is hashable and fits in a table cell."""
type SettingValues = dict[str, SettingValue]
"""By one of `SETTING_KEYS`."""

COMPONENT_KEYS = ("reward", "observation", "module")
SETTING_TYPES: dict[str, type[SettingValue]] = {
    **{name: value_type for name, value_type in get_type_hints(Settings).items() if name != "reward"},
    **{REWARD_PREFIX + field.name: float for field in fields(RewardWeights)},
    **{name: str if name == "order" else float for name in TIMING_OPTIONS},
    **dict.fromkeys(COMPONENT_KEYS, str),
}
SETTING_KEYS = (*SETTING_TYPES, RLLIB_KEYS)
UNIFORM_SCALE = "uniform"
LOG_SCALE = "log"


@dataclass(frozen=True)
class Dimension:
    """The values that a search may assign to one setting. The field names are keys in tuning.json."""

    values: tuple[SettingValue, ...]
    """The choices or, with a `scale`, the two bounds of a range."""
    scale: str | None = None
    """`UNIFORM_SCALE` or `LOG_SCALE` for a range, None for choices."""

    @property
    def is_integer_range(self) -> bool:
        return bool(self.scale) and isinstance(self.values[0], int)


def parse_setting(name: str, node: object) -> SettingValue:
    """Convert the YAML `node`, one value of the setting `name`."""
    if name in SETTING_TYPES:
        return parse_scalar(node, SETTING_TYPES[name], name)
    value = parse_untyped(node)
    return value if isinstance(value, int | float | str) else json.dumps(value)


def parse_dimension(name: str, node: object) -> Dimension:
    """Convert the YAML `node` of the setting `name`: a list of values, or a scale with a pair of bounds."""
    if isinstance(node, list) and node:
        return Dimension(tuple(dict.fromkeys(parse_setting(name, item) for item in node)))
    if isinstance(node, dict) and len(node) == 1 and SETTING_TYPES.get(name) is not str:
        ((scale, bounds_node),) = parse_mapping(node, (UNIFORM_SCALE, LOG_SCALE), f"The range of '{name}'").items()
        items = bounds_node if isinstance(bounds_node, list) else []
        value_type = SETTING_TYPES.get(name) or _infer_range_type(items)
        bounds = tuple(parse_scalar(item, value_type, name) for item in items)
        if len(bounds) == 2:
            low, high = map(float, bounds)
            if low < high and (scale == UNIFORM_SCALE or low > 0):
                return Dimension(bounds, scale)
    raise InputError(
        f"'{name}' in the space is neither a list of values nor a range. "
        "Give [a, b, c], {uniform: [low, high]}, or {log: [low, high]} with low above 0."
    )


def build_timing(values: Mapping[str, SettingValue]) -> Timing:
    """Return the timing that `values` specifies. Other settings are ignored."""
    timing_values = {name: value for name, value in values.items() if name in TIMING_OPTIONS}
    return parse_layout_options(timing_values).build_timing()


def build_settings(values: Mapping[str, SettingValue], defaults: Settings) -> Settings:
    """Return `defaults` with the hyperparameters and reward weights in `values`. Other settings are ignored."""
    reward_weights = {
        name.removeprefix(REWARD_PREFIX): float(value)
        for name, value in values.items()
        if name.startswith(REWARD_PREFIX)
    }
    # `SETTING_TYPES` has given each value its field's type.
    hyperparameters: dict[str, Any] = {
        name: value for name, value in values.items() if name in vars(defaults) and name not in COMPONENT_KEYS
    }
    return replace(defaults, reward=replace(defaults.reward, **reward_weights), **hyperparameters)


def build_rllib_overrides(values: Mapping[str, SettingValue]) -> dict[str, object]:
    """Return the values of RLlib's config in `values`, by key without its prefix. Other settings are ignored."""
    return {
        name.removeprefix(RLLIB_PREFIX): _decode_value(value)
        for name, value in values.items()
        if name.startswith(RLLIB_PREFIX)
    }


def _decode_value(value: SettingValue) -> object:
    """Revert the JSON encoding of `parse_setting`."""
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value)
    except ValueError:
        return value


def _infer_range_type(bound_nodes: Sequence[object]) -> type[float]:
    """Return int if the bounds of an RLlib key are written as integers, and are not those of the unit interval."""
    bounds = [parse_untyped(node) for node in bound_nodes]
    return int if all(isinstance(bound, int) for bound in bounds) and bounds != [0, 1] else float
