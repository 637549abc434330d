"""Matches the observation space that a model was trained on with that of the evaluated signals."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any

from gymnasium import spaces

from traffic_rl.env.config import load_env_config
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import AgentObservation
from traffic_rl.errors import InputError

type Space = spaces.Space[Any]
type ObservationAdapter = Callable[[AgentObservation], AgentObservation]

_VECTOR_KEY = "observation"


def find_observation_adapter(model_space: Space, env_space: Space) -> ObservationAdapter | None:
    """Return the function from `env_space` to `model_space`, or None if there is none.

    Besides the identity, it covers two common wrappers: ``FlattenObservation``, and one that drops the action mask.
    """
    model_shapes = _describe_shapes(model_space)
    if model_shapes == _describe_shapes(env_space):
        return lambda observation: observation
    if isinstance(env_space, spaces.Dict):
        if _VECTOR_KEY in env_space.spaces and model_shapes == _describe_shapes(env_space[_VECTOR_KEY]):
            return itemgetter(_VECTOR_KEY)
        if model_shapes == _describe_shapes(spaces.flatten_space(env_space)):
            return partial(spaces.flatten, env_space)
    return None


def require_observation_adapter(
    model_name: str, agent: str, model_space: Space, env_space: Space
) -> ObservationAdapter:
    """Return `find_observation_adapter`, or raise `InputError` if there is none for the signal `agent`."""
    adapter = find_observation_adapter(model_space, env_space)
    if adapter is None:
        raise InputError(
            f"{model_name} takes observations of shape {_describe_shapes(model_space)}, but those of signal '{agent}' "
            f"have shape {_describe_shapes(env_space)}. Evaluate it on the scenario and the --signals that it was "
            "trained on. If it has its own observation, pass that to its controller class; see docs/controllers.md."
        )
    return adapter


def get_observation_spaces(layout: SignalLayout, observation: object) -> dict[str, Space]:
    """Return the spaces of `observation` by agent. For sumo-rl's, which need a simulation, the result is empty."""
    builder = load_env_config(layout, {"observation": observation}).observation
    if isinstance(builder, dict):
        return {}
    return {agent: builder.space(layout, index) for index, agent in enumerate(layout.ids)}


def _describe_shapes(space: Space) -> object:
    """Return the structure of `space`, without the bounds, which wrappers such as ``VecNormalize`` change."""
    if isinstance(space, spaces.Dict):
        return {key: _describe_shapes(item) for key, item in space.items()}
    if isinstance(space, spaces.Tuple):
        return [_describe_shapes(item) for item in space]
    return f"Discrete({space.n})" if isinstance(space, spaces.Discrete) else space.shape
