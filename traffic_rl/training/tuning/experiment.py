"""Reading and validating an experiment file. docs/tuning.md describes its keys."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from traffic_rl.control.names import split_label
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.options import SCENARIO_OPTIONS, TIMING_OPTIONS, load_layout, parse_layout_options
from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.seeds import DEFAULT_SEEDS
from traffic_rl.simulation.simulator import validate_scenario
from traffic_rl.training.algorithm_spec import UNUSED_SETTINGS, get_variant_name
from traffic_rl.training.budget import Budget, resolve_budget
from traffic_rl.training.components import BUILT_IN_REWARD
from traffic_rl.training.settings import Settings
from traffic_rl.training.tuning.parsing import (
    REWARD_PREFIX,
    RLLIB_KEYS,
    RLLIB_PREFIX,
    parse_mapping,
    parse_scalar,
    parse_string_list,
    read_yaml,
)
from traffic_rl.training.tuning.space import (
    COMPONENT_KEYS,
    SETTING_KEYS,
    Dimension,
    SettingValue,
    SettingValues,
    build_settings,
    build_timing,
    parse_dimension,
    parse_setting,
)
from traffic_rl.user_code import is_code_reference

SEARCHES = ("grid", "random", "optuna")
_KEYS = (
    "scenarios",
    "space",
    "settings",
    "controllers",
    "algo",
    "per_signal",
    "from",
    "minutes",
    "steps",
    "search",
    "trials",
    "repeats",
    "asha",
    "seed",
    "validation_seeds",
    "evaluation_seeds",
    *COMPONENT_KEYS,
    RLLIB_KEYS,
)
_REQUIRED_KEY_EXAMPLES = {"scenarios": "[cologne1]", "space": "{learning_rate: [1e-4, 1e-3]}"}
_VALID_RANGES = {"trials": (1, 10_000), "repeats": (1, 20), "seed": (0, 10**9), "validation_seeds": (1, 100)}
_DEFAULT_TRIAL_COUNT = 10
_DEFAULT_MINUTES = 1.0


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """A validated experiment file. The field names are keys in tuning.json."""

    scenarios: tuple[str, ...]
    scenario_options: dict[str, object]
    """The scenario options under ``settings``."""
    fixed: SettingValues
    """The values that are the same in every trial: the others under ``settings``, and settings at the top level."""
    space: dict[str, Dimension]
    controllers: tuple[str, ...] | None
    algo: str
    per_signal: bool
    start: str | None
    """The value of ``from``, or None for the default of `resolve_start`."""
    budget: Budget
    """For each training, of which a trial has `repeats`. In tuning.json, it is ``minutes`` or ``steps``."""
    search: str
    trials: int
    repeats: int
    asha: bool
    seed: int
    validation_seeds: int
    evaluation_seeds: str


def read_experiment(path: Path) -> Experiment:
    """Read the experiment file at `path`. Names of files beside it become paths.

    Raises:
        InputError: The file is invalid. The message omits `path`, which the caller adds after its further checks.
    """
    document = parse_mapping(read_yaml(path), _KEYS, "An experiment")
    for key, example in _REQUIRED_KEY_EXAMPLES.items():
        if not document.get(key):
            raise InputError(f"'{key}' is missing or empty. Add it, as in '{key}: {example}'.")
    if isinstance(document.get("evaluation_seeds"), list):
        document["evaluation_seeds"] = ",".join(parse_string_list(document["evaluation_seeds"], "evaluation_seeds"))

    def parse_option[T: float | str](key: str, default: T) -> T:
        return parse_scalar(document[key], type(default), key) if key in document else default

    def resolve_path(name: str) -> str:
        file_name = name.rpartition(":")[0] if is_code_reference(name) else name
        is_beside = (path.parent / file_name).exists() and (file_name == name or file_name.endswith(".py"))
        return str(path.parent / name) if is_beside else name

    def resolve_setting(name: str, value: SettingValue) -> SettingValue:
        return resolve_path(str(value)) if name in COMPONENT_KEYS and is_code_reference(value) else value

    def resolve_controller(name: str) -> str:
        label, source = split_label(name)
        return resolve_path(name) if label is None else f"{label}={resolve_path(str(source))}"

    def parse_paths(key: str, resolve_name: Callable[[str], str] = resolve_path) -> tuple[str, ...]:
        return tuple(map(resolve_name, parse_string_list(document[key], key)))

    space_nodes = parse_mapping(document["space"], SETTING_KEYS, "'space'")
    space = {name: parse_dimension(name, node) for name, node in space_nodes.items()}
    for name, dimension in space.items():
        space[name] = replace(dimension, values=tuple(resolve_setting(name, value) for value in dimension.values))
    setting_nodes = _collect_setting_nodes(document)
    search = parse_option("search", "random")
    requested_trial_count = parse_option("trials", _DEFAULT_TRIAL_COUNT) if "trials" in document else None
    minutes = parse_scalar(document["minutes"], float, "minutes") if "minutes" in document else None
    steps = parse_scalar(document["steps"], int, "steps") if "steps" in document else None
    experiment = Experiment(
        scenarios=parse_paths("scenarios"),
        scenario_options={
            name: _parse_scenario_option(name, setting_nodes[name])
            for name in SCENARIO_OPTIONS
            if name in setting_nodes
        },
        fixed={
            name: resolve_setting(name, parse_setting(name, node))
            for name, node in setting_nodes.items()
            if name not in SCENARIO_OPTIONS
        },
        space=space,
        controllers=parse_paths("controllers", resolve_controller) if "controllers" in document else None,
        algo=parse_option("algo", "ppo"),
        per_signal=parse_option("per_signal", False),
        start=resolve_path(parse_scalar(document["from"], str, "from")) if "from" in document else None,
        budget=resolve_budget(minutes, steps, _DEFAULT_MINUTES, name_format="'{}'"),
        search=search,
        trials=_count_trials(search, space, requested_trial_count),
        repeats=parse_option("repeats", 1),
        asha=parse_option("asha", False),
        seed=parse_option("seed", 0),
        validation_seeds=parse_option("validation_seeds", 2),
        evaluation_seeds=parse_option("evaluation_seeds", DEFAULT_SEEDS),
    )
    _validate_ranges(experiment)
    _validate_settings(experiment)
    return experiment


def load_experiment_layouts(experiment: Experiment) -> list[SignalLayout]:
    """Return the layouts under the fixed timing, after checking each timing value in the space on each scenario."""
    fixed_timing = {name: value for name, value in experiment.fixed.items() if name in TIMING_OPTIONS}
    options = parse_layout_options({**experiment.scenario_options, **fixed_timing})
    layouts = [load_layout(source, options) for source in experiment.scenarios]
    for name in set(experiment.space) & set(TIMING_OPTIONS):
        for value in experiment.space[name].values:
            for layout in layouts:
                SignalLayout(layout.scenario, build_timing(experiment.fixed | {name: value})).require_signals()
    for layout in layouts:
        layout.require_signals()
        validate_scenario(layout.scenario)
    return layouts


def _collect_setting_nodes(document: Mapping[str, object]) -> dict[str, object]:
    """Return the nodes under ``settings``, and those of the components and RLlib keys at the top level."""
    nodes = parse_mapping(document.get("settings") or {}, [*SETTING_KEYS, *SCENARIO_OPTIONS], "'settings'")
    top_level_nodes = {
        key: node for key, node in document.items() if key in COMPONENT_KEYS or key.startswith(RLLIB_PREFIX)
    }
    for key in top_level_nodes:
        if key in nodes:
            raise InputError(f"'{key}' is both at the top level and in 'settings'. Keep one.")
    return nodes | top_level_nodes


def _parse_scenario_option(name: str, node: object) -> object:
    if name == "signals":
        return parse_string_list(node, name)
    if name == "demand_scale":
        return parse_scalar(node, float, name)
    return parse_scalar(node, str, name)  # A time, in seconds or as HH:MM.


def _count_trials(search: str, space: Mapping[str, Dimension], requested_count: int | None) -> int:
    if search not in SEARCHES:
        suggestion = format_suggestion(search, SEARCHES)
        raise InputError(f"There is no search '{search}'.{suggestion} Give {', '.join(SEARCHES)}.")
    if search != "grid":
        return _DEFAULT_TRIAL_COUNT if requested_count is None else requested_count
    if range_names := [name for name, dimension in space.items() if dimension.scale]:
        raise InputError(
            f"A grid cannot cover the range of '{range_names[0]}'. List its values, or use 'search: random'."
        )
    if requested_count is not None:
        raise InputError("A grid tries every combination, so 'trials' has no effect. Remove it.")
    return math.prod(len(dimension.values) for dimension in space.values())


def _validate_ranges(experiment: Experiment) -> None:
    for key, (minimum, maximum) in _VALID_RANGES.items():
        value = getattr(experiment, key)
        if not minimum <= value <= maximum:
            raise InputError(f"'{key}' comes to {value:,}. Give {minimum} to {maximum:,}.")


def _validate_settings(experiment: Experiment) -> None:
    """Check that the algorithm uses each setting, and that each value and bound in the space is valid."""
    searched_items = [(name, value) for name, dimension in experiment.space.items() for value in dimension.values]
    items = [*experiment.fixed.items(), *searched_items]
    replaced_components = {name for name, value in items if name in COMPONENT_KEYS and value != BUILT_IN_REWARD}
    is_customized = bool(replaced_components) or any(name.startswith(RLLIB_PREFIX) for name, _ in items)
    variant_name = get_variant_name(experiment.algo, experiment.per_signal, is_customized)
    for name in (*experiment.fixed, *experiment.space):
        if name in experiment.fixed and name in experiment.space:
            raise InputError(f"'{name}' is in both 'space' and the fixed settings. Keep one.")
        if name in UNUSED_SETTINGS.get(variant_name, ()):
            raise InputError(f"{variant_name} has no use for '{name}'. Remove it.")
        if name.startswith(REWARD_PREFIX) and "reward" in replaced_components:
            raise InputError(f"'{name}' is a weight of the built-in reward, which 'reward' replaces. Keep one.")
    for name, value in searched_items:
        build_timing(experiment.fixed | {name: value})
        build_settings(experiment.fixed | {name: value}, Settings())
