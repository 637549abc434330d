"""A user's values for the keys of RLlib's ``AlgorithmConfig``."""

from collections.abc import Mapping
from numbers import Real

from ray.rllib.algorithms.algorithm_config import AlgorithmConfig

from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.training.multi_agent_algorithms import MULTI_AGENT_ALGORITHMS, SamplingGeometry
from traffic_rl.training.settings import Settings

_MODEL_CONFIG_KEY = "model_config"
_PROPERTY_KEYS = ("lambda_", "minibatch_size", "train_batch_size_per_learner")
"""Settable keys that ``AlgorithmConfig.keys`` omits."""
_FIXED_KEYS = {
    "Give the scenarios and their options instead": ("env", "env_config", "observation_space", "action_space"),
    "Use --workers": ("num_env_runners", "num_envs_per_env_runner", "env_runner_cls"),
    "Use --seed": ("seed",),
    "Use --per-signal": ("policies", "policy_mapping_fn", "policies_to_train"),
    "Use --module and model_config": ("model", "rl_module_spec"),
    "Use train_batch_size_per_learner": ("train_batch_size",),
    "The learner runs on the CPU of the training process": ("num_learners", "num_gpus", "num_gpus_per_learner"),
    "Training validates the policy itself": ("evaluation_interval", "evaluation_num_env_runners"),
    "Training uses PyTorch and RLlib's new API stack": (
        "framework",
        "enable_rl_module_and_learner",
        "enable_env_runner_and_connector_v2",
    ),
}
"""By advice: the keys that training sets itself, or that would have no effect."""
_FIXED_DQN_KEYS = {
    "Use the settings batch_size, minibatch_size and epochs": (
        "train_batch_size_per_learner",
        "minibatch_size",
        "num_epochs",
        "rollout_fragment_length",
        "training_intensity",
        "num_steps_sampled_before_learning_starts",
    ),
    "Exploration follows the budget": ("epsilon",),
    "The module defines the network": ("dueling", "hiddens", "noisy", "num_atoms", "sigma0", "v_min", "v_max"),
}
_VALIDATION_GEOMETRY = SamplingGeometry(steps_per_batch=1024, env_runner_count=1, step_s=1)


def validate_overrides(algorithm_name: str, overrides: Mapping[str, object], has_model_config: bool) -> None:
    """Raise `InputError` if a key of `overrides` is unknown or fixed, or its value has the wrong type.

    Args:
        algorithm_name: One of `MULTI_AGENT_ALGORITHMS`.
        overrides: The user's values, by key.
        has_model_config: Whether the module reads a ``model_config``. The built-in network does not.
    """
    if get_model_config(overrides) and not has_model_config:
        raise InputError(f"The built-in network has no {_MODEL_CONFIG_KEY}. Remove it, or give a module.")
    config = MULTI_AGENT_ALGORITHMS[algorithm_name].build_config(Settings(), _VALIDATION_GEOMETRY)
    known_keys = [*config.keys(), *(key for key in _PROPERTY_KEYS if hasattr(config, key))]
    fixed_keys = _FIXED_KEYS | (_FIXED_DQN_KEYS if algorithm_name == "dqn" else {})
    for dotted_key, value in overrides.items():
        key, _, item_name = dotted_key.partition(".")
        for advice, keys in fixed_keys.items():
            if key in keys:
                raise InputError(f"The RLlib key '{key}' cannot be set for {algorithm_name}. {advice}.")
        if key == _MODEL_CONFIG_KEY:
            default_value = {}
        elif key in known_keys and not key.startswith("_"):
            default_value = config[key]
        else:
            suggestion = format_suggestion(key, [*known_keys, _MODEL_CONFIG_KEY])
            raise InputError(f"RLlib's config of {algorithm_name} has no key '{key}'.{suggestion}")
        if item_name and not isinstance(default_value, dict):
            raise InputError(f"The RLlib key '{key}' is not a dict, so it has no item '{item_name}'.")
        if not item_name:
            _validate_type(key, value, default_value)


def apply_overrides(config: AlgorithmConfig, overrides: Mapping[str, object]) -> None:
    """Set the validated `overrides` on `config`, except the ``model_config``, which belongs to the `Architecture`.

    Raises:
        InputError: RLlib rejects the resulting config.
    """
    if not overrides:
        return
    values = _nest_items(overrides)
    values.pop(_MODEL_CONFIG_KEY, None)
    for key, value in values.items():
        if isinstance(value, dict) and isinstance(config[key], dict):
            values[key] = config[key] | value
    try:
        config.update_from_dict(values).copy(copy_frozen=False).validate()
    except (TypeError, ValueError) as error:
        raise InputError(f"RLlib rejects the settings {dict(overrides)}: {error}") from None


def get_model_config(overrides: Mapping[str, object]) -> dict[str, object]:
    """Return the items of the ``model_config`` in `overrides`."""
    model_config = _nest_items(overrides).get(_MODEL_CONFIG_KEY)
    return model_config if isinstance(model_config, dict) else {}


def _nest_items(overrides: Mapping[str, object]) -> dict[str, object]:
    """Convert ``{"key.item": value}`` to ``{"key": {"item": value}}``."""
    values = {key: value for key, value in overrides.items() if "." not in key}
    for dotted_key, value in overrides.items():
        key, _, item_name = dotted_key.partition(".")
        if item_name:
            items = values.get(key)
            values[key] = (items if isinstance(items, dict) else {}) | {item_name: value}
    return values


def _validate_type(key: str, value: object, default_value: object) -> None:
    """Reject what RLlib would accept and then misread. A number may also be None, ``"auto"`` or a schedule."""
    if isinstance(default_value, bool) and not isinstance(value, bool):
        expected = "true or false"
    elif isinstance(default_value, dict) and not isinstance(value, dict):
        expected = "a dict"
    elif isinstance(default_value, Real) and isinstance(value, str | dict) and value != "auto":
        expected = "a number"
    else:
        return
    raise InputError(f"The RLlib key '{key}' is {value!r}. Give {expected}.")
