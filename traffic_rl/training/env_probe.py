"""A dry run of a user's reward and observation, which finds their errors before Ray starts."""

from contextlib import closing
from typing import NamedTuple

import numpy as np
from gymnasium import spaces

from traffic_rl.env.config import load_env_config
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import SignalParallelEnv
from traffic_rl.errors import InputError
from traffic_rl.seeds import TRAINING_SEEDS
from traffic_rl.training.components import UserComponents
from traffic_rl.training.padding import ObservationSpace, map_arrays, merge_spaces, pad_observation
from traffic_rl.user_code import report_user_errors


class EnvSpaces(NamedTuple):
    """The spaces of an environment."""

    observation_space: ObservationSpace
    """The space to which the observations of all its signals can be padded."""
    state_size: int
    """The length of its flattened ``state()``, or 0 if that was not requested."""


def probe_env(layout: SignalLayout, components: UserComponents, with_state: bool = False) -> EnvSpaces:
    """Simulate one decision on `layout` with the reward and the observation of `components`, and return the spaces.

    Raises:
        InputError: The reward or the observation is invalid, or raises an exception.
    """
    config = load_env_config(layout, components.resolve_env_options())
    action = f"Running the reward and the observation on {layout.scenario.source}"
    with report_user_errors(action), closing(SignalParallelEnv(config)) as env:
        observation_space = merge_spaces(list(env.observation_spaces.values()))
        env.reset(TRAINING_SEEDS.start)
        observations, *_ = env.step({})
        for signal_id, observation in observations.items():
            _validate_shapes(observation, env.observation_spaces[signal_id], signal_id)
        return EnvSpaces(observation_space, spaces.flatdim(env.state_space) if with_state else 0)


def _validate_shapes(observation: object, space: ObservationSpace, signal_id: str) -> None:
    try:
        is_valid = map_arrays(np.shape, observation) == map_arrays(np.shape, pad_observation(observation, space))
    except LookupError, TypeError, ValueError:
        is_valid = False
    if not is_valid:
        raise InputError(
            f"The observation of signal '{signal_id}' has the shape {map_arrays(np.shape, observation)}, but its space "
            f"is {space}. Make them agree."
        )
