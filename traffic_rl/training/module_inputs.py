"""The inputs of a user's module: a signal's padded observation and, on request, its neighbourhood and the state."""

from collections.abc import Sequence

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from ray.rllib.utils.serialization import gym_space_from_dict

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import AgentObservation
from traffic_rl.errors import InputError
from traffic_rl.policy.architecture import Architecture
from traffic_rl.training.padding import ObservationSpace, map_arrays, pad_flat_observations, pad_observation

INPUTS_KEY = "inputs"
"""The item of a sample that the user's module receives. The other item is ``action_mask``."""
STATE_KEY = "state"
_PADDING_INDEX = -1


def find_neighbourhoods(layout: SignalLayout, hop_count: int) -> list[list[int]]:
    """Return for each signal its own index, and then those of the signals within `hop_count` hops, nearest first."""
    neighbourhoods = [[index] for index in range(len(layout.ids))]
    for indices in neighbourhoods:
        for _ in range(hop_count):
            indices += sorted({neighbour for index in indices for neighbour in layout.neighbours[index]} - set(indices))
    return neighbourhoods


def build_sample_space(architecture: Architecture) -> spaces.Dict:
    """Return the space of the samples of `SampleBuilder`.

    Raises:
        InputError: The user's observation has a key that the neighbourhood or the state needs.
    """
    input_space = gym_space_from_dict(architecture.observation_space)
    extra_spaces: dict[str, ObservationSpace] = {}
    if architecture.neighbour_hops:
        node_count = architecture.node_count
        extra_spaces["graph_observations"] = batch_space(input_space, node_count)
        extra_spaces["adjacency"] = spaces.Box(0, 1, (node_count, node_count), np.int8)
        extra_spaces["signal_indices"] = spaces.Box(_PADDING_INDEX, np.iinfo(np.int32).max, (node_count,), np.int64)
    if architecture.state_size:
        extra_spaces[STATE_KEY] = spaces.Box(-np.inf, np.inf, (architecture.state_size,), np.float32)
    if extra_spaces:
        own_spaces = input_space.spaces if isinstance(input_space, spaces.Dict) else {"observation": input_space}
        if keys := own_spaces.keys() & extra_spaces.keys():
            raise InputError(f"The observation has the key '{min(keys)}', which the module also requests. Rename it.")
        input_space = spaces.Dict({**own_spaces, **extra_spaces})
    return spaces.Dict({INPUTS_KEY: input_space, "action_mask": spaces.Box(0, 1, (architecture.stage_count,), np.int8)})


class SampleBuilder:
    """Converts an environment's observations on `layout` to one sample per signal, in `build_sample_space`."""

    def __init__(self, architecture: Architecture, layout: SignalLayout) -> None:
        self._architecture = architecture
        self._layout = layout
        self._observation_space = gym_space_from_dict(architecture.observation_space)
        self._node_indices: list[IntArray] = []
        self._adjacency_matrices: list[IntArray] = []
        if architecture.neighbour_hops:
            adjacency = np.pad(np.asarray(layout.adjacency, np.int8), (0, 1))  # `_PADDING_INDEX` selects the zeros.
            for indices in find_neighbourhoods(layout, architecture.neighbour_hops):
                node_indices = np.array(indices + [_PADDING_INDEX] * (architecture.node_count - len(indices)))
                self._node_indices.append(node_indices)
                self._adjacency_matrices.append(adjacency[np.ix_(node_indices, node_indices)])

    def build_samples(
        self, observations: list[AgentObservation], action_masks: Sequence[IntArray], state: FloatArray | None = None
    ) -> list[AgentObservation]:
        """Return the samples, in the order of ``layout.ids``.

        Args:
            observations: One per signal.
            action_masks: One per signal, of shape (stages,).
            state: The environment's ``state()``. Only the critic reads it, so evaluation omits it.
        """
        architecture = self._architecture
        if architecture.observation:
            inputs = [pad_observation(observation, self._observation_space) for observation in observations]
        else:
            inputs = pad_flat_observations(
                observations, self._layout, architecture.lane_count, architecture.stage_count
            )
        if architecture.neighbour_hops or architecture.state_size:
            inputs = self._add_requested_inputs(inputs, state)
        padded_masks = np.zeros((len(inputs), architecture.stage_count), np.int8)
        padded_masks[:, : self._layout.stages] = action_masks
        return [{INPUTS_KEY: item, "action_mask": mask} for item, mask in zip(inputs, padded_masks, strict=True)]

    def _add_requested_inputs(
        self, observations: list[AgentObservation], state: FloatArray | None
    ) -> list[AgentObservation]:
        is_dict = isinstance(self._observation_space, spaces.Dict)
        inputs = [dict(observation) if is_dict else {"observation": observation} for observation in observations]
        if self._node_indices:
            stacked = map_arrays(lambda *arrays: np.stack([*arrays, np.zeros_like(arrays[0])]), *observations)
            for item, node_indices, adjacency in zip(inputs, self._node_indices, self._adjacency_matrices, strict=True):
                item["graph_observations"] = map_arrays(lambda array, rows=node_indices: array[rows], stacked)
                item["adjacency"] = adjacency
                item["signal_indices"] = node_indices
        if state is not None:
            padded_state = np.zeros(self._architecture.state_size, np.float32)
            padded_state[: state.size] = state.ravel()
            for item in inputs:
                item[STATE_KEY] = padded_state
        return inputs
