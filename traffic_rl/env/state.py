"""The global state for a centralised critic: every agent's observation, flattened and concatenated."""

from collections.abc import Iterable

import numpy as np
from gymnasium import spaces

from traffic_rl.arrays import FloatArray


def build_state_space(observation_spaces: Iterable[spaces.Space[object]]) -> spaces.Box:
    """Return the space of `build_state`: a float32 Box with one axis.

    Raises:
        NotImplementedError: An observation space has no fixed size, as a Graph or a Sequence. PettingZoo raises the
            same for an environment without a state.
    """
    joint_space = spaces.Tuple(observation_spaces)
    if not joint_space.is_np_flattenable:
        raise NotImplementedError(f"state() needs observations of a fixed size, and their spaces are {joint_space}.")
    flat_space = spaces.flatten_space(joint_space)
    assert isinstance(flat_space, spaces.Box)
    return spaces.Box(flat_space.low.astype(np.float32), flat_space.high.astype(np.float32), dtype=np.float32)


def build_state(observation_spaces: Iterable[spaces.Space[object]], observations: Iterable[object]) -> FloatArray:
    """Return the concatenation of ``gymnasium.spaces.flatten(space, observation)`` over the agents, as float32."""
    vectors = [np.asarray(spaces.flatten(*pair)) for pair in zip(observation_spaces, observations, strict=True)]
    return np.concatenate(vectors, dtype=np.float32)
