"""Derives the `Architecture` of a user's module or observation from the scenarios, and validates it."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace

from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.utils.serialization import gym_space_from_dict, gym_space_to_dict

from traffic_rl.env.flat import build_flat_space
from traffic_rl.env.layout import SignalLayout
from traffic_rl.errors import InputError, check_option_names
from traffic_rl.policy.architecture import Architecture
from traffic_rl.policy.checkpoint import Policy
from traffic_rl.training.components import UserComponents
from traffic_rl.training.env_probe import probe_env
from traffic_rl.training.masked_module import MaskedModule, build_model_config, resolve_module_spec
from traffic_rl.training.mlp_module import MLP_CONFIG
from traffic_rl.training.module_inputs import find_neighbourhoods
from traffic_rl.training.padding import is_paddable, merge_spaces
from traffic_rl.training.rl_module import load_weights
from traffic_rl.training.rllib_overrides import get_model_config
from traffic_rl.user_code import report_user_errors


def build_architecture(
    algorithm_name: str, components: UserComponents, layouts: Sequence[SignalLayout], initial_policy: Policy | None
) -> Architecture:
    """Return the architecture for training on `layouts`. One that continues `initial_policy` keeps its sizes.

    Raises:
        InputError: The module fails on a sample, or does not suit the algorithm or `initial_policy`.
    """
    architecture = _measure_architecture(components, layouts)
    if initial_policy and initial_policy.architecture:
        stored = initial_policy.architecture
        if size_name := _find_exceeded_size(architecture, stored):
            raise InputError(f"The scenarios need {size_name} than the initial policy has. Start from scratch.")
        model_config = {**stored.model_config, **architecture.model_config}
        architecture = replace(
            stored, module=components.module, observation=components.observation, model_config=model_config
        )
    module = build_module(architecture)
    if algorithm_name == "dqn" and module.is_stateful():
        raise InputError("dqn replays single transitions, so it cannot train a recurrent module. Use ppo or appo.")
    if algorithm_name != "dqn" and not isinstance(module.network, ValueFunctionAPI):
        raise InputError(
            f"{algorithm_name} needs a critic. Derive the module from RLlib's ValueFunctionAPI and implement "
            "compute_values, or use dqn."
        )
    if initial_policy:
        load_weights(module, initial_policy.get_signal_weights(0))
    return architecture


def build_module(architecture: Architecture) -> MaskedModule:
    """Return a module with random weights. An exception of the user's code is raised as `UserCodeError`."""
    # RLModule's constructor triggers one of RLlib's own deprecation warnings.
    logging.getLogger("ray._common.deprecation").setLevel(logging.ERROR)
    model_config = build_model_config(architecture)
    with report_user_errors(f"Building the module '{architecture.module.name if architecture.module else 'MLP'}'"):
        return MaskedModule(model_config=model_config)


def validate_layout(architecture: Architecture, layout: SignalLayout) -> None:
    """Raise `InputError` if the inputs on `layout` cannot be padded to those of `architecture`."""
    components = UserComponents(observation=architecture.observation, module=architecture.module)
    required = _measure_architecture(components, [layout], with_state=False)
    if size_name := _find_exceeded_size(required, architecture):
        raise InputError(
            f"{layout.scenario.source} needs {size_name} than the policy's module was built for. "
            "Evaluate it on the scenarios that it was trained on, or add this one to its training."
        )


def _measure_architecture(
    components: UserComponents, layouts: Sequence[SignalLayout], with_state: bool = True
) -> Architecture:
    """Return the smallest architecture that fits `layouts`."""
    module_class = resolve_module_spec(components.module).module_class
    hop_count = getattr(module_class, "neighbour_hops", 0)
    if not (isinstance(hop_count, int) and hop_count >= 0):
        raise InputError(f"The module's neighbour_hops is {hop_count!r}. Give an integer of 0 or more.")
    with_state = with_state and getattr(module_class, "uses_state", False)
    needs_probe = with_state or components.reward or components.observation
    env_spaces = [probe_env(layout, components, with_state) for layout in layouts] if needs_probe else []
    lane_count = max(layout.lanes for layout in layouts)
    stage_count = max(layout.stages for layout in layouts)
    observation_space = (
        merge_spaces([item.observation_space for item in env_spaces])
        if components.observation
        else build_flat_space(lane_count, stage_count)
    )
    model_config = get_model_config(components.rllib)
    if not components.module:
        check_option_names(model_config, list(MLP_CONFIG))
    try:
        json.dumps(model_config)
    except TypeError as error:
        raise InputError(
            f"The model_config is saved as JSON ({error}). Give an RLModuleSpec with other values as the module."
        ) from None
    return Architecture(
        module=components.module,
        observation=components.observation,
        model_config=model_config,
        observation_space=gym_space_to_dict(observation_space),
        lane_count=lane_count,
        stage_count=stage_count,
        neighbour_hops=hop_count,
        node_count=max(len(indices) for layout in layouts for indices in find_neighbourhoods(layout, hop_count)),
        state_size=max((item.state_size for item in env_spaces), default=0),
    )


def _find_exceeded_size(required: Architecture, available: Architecture) -> str | None:
    """Return a phrase for the first size of `required` that exceeds that of `available`, or None if all fit."""
    if required.stage_count > available.stage_count:
        return f"more stages ({required.stage_count} against {available.stage_count})"
    if not required.observation and required.lane_count > available.lane_count:
        return f"more lanes ({required.lane_count} against {available.lane_count})"
    if required.node_count > available.node_count:
        return f"larger neighbourhoods ({required.node_count} signals against {available.node_count})"
    if required.state_size > available.state_size:
        return f"a larger state ({required.state_size} values against {available.state_size})"
    required_space, available_space = (gym_space_from_dict(item.observation_space) for item in (required, available))
    if not is_paddable(required_space, available_space):
        return f"another observation space ({required_space} against {available_space})"
    return None
