"""Zero padding of observations, so that signals and scenarios of different sizes can share one module."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from traffic_rl.env.flat import compute_flat_size, unflatten
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.parallel import AgentObservation
from traffic_rl.errors import InputError

type ObservationSpace = spaces.Space[Any]
"""A user's space, whose element type is known only at run time."""

_ARRAY_SPACES = (spaces.Box, spaces.MultiBinary, spaces.MultiDiscrete)


def pad_flat_observations(
    observations: list[AgentObservation], layout: SignalLayout, lane_count: int, stage_count: int
) -> list[AgentObservation]:
    """Pad the default `observations` of the signals of `layout` to `lane_count` lanes and `stage_count` stages."""
    if (layout.lanes, layout.stages) == (lane_count, stage_count):
        return observations
    features = np.stack([observation["observation"] for observation in observations])
    padded_features = np.zeros((len(features), compute_flat_size(lane_count, stage_count)), np.float32)
    sources = unflatten(features, layout.lanes, layout.stages)
    targets = unflatten(padded_features, lane_count, stage_count)
    for target, source in zip(targets, sources, strict=True):
        target[tuple(map(slice, source.shape))] = source
    masks = [observation["action_mask"] for observation in observations]
    padded_masks = np.pad(masks, [(0, 0), (0, stage_count - layout.stages)])
    return [
        {"observation": signal_features, "action_mask": mask}
        for signal_features, mask in zip(padded_features, padded_masks, strict=True)
    ]


def merge_spaces(signal_spaces: Sequence[ObservationSpace]) -> ObservationSpace:
    """Return the smallest space to which `pad_observation` can pad an element of each of `signal_spaces`.

    Raises:
        InputError: A space has an unsupported type, or the spaces differ in more than their sizes.
    """
    dict_spaces = [space for space in signal_spaces if isinstance(space, spaces.Dict)]
    if len(dict_spaces) == len(signal_spaces) and len({frozenset(space.spaces) for space in dict_spaces}) == 1:
        return spaces.Dict({key: merge_spaces([space[key] for space in dict_spaces]) for key in dict_spaces[0].spaces})
    tuple_spaces = [space.spaces for space in signal_spaces if isinstance(space, spaces.Tuple)]
    if len(tuple_spaces) == len(signal_spaces) and len(set(map(len, tuple_spaces))) == 1:
        return spaces.Tuple(map(merge_spaces, zip(*tuple_spaces, strict=True)))
    discrete_spaces = [space for space in signal_spaces if isinstance(space, spaces.Discrete)]
    if len(discrete_spaces) == len(signal_spaces):
        start = min(int(space.start) for space in discrete_spaces)
        return spaces.Discrete(max(int(space.start) + int(space.n) for space in discrete_spaces) - start, start=start)
    shapes = [space.shape for space in signal_spaces if isinstance(space, _ARRAY_SPACES)]
    if len(shapes) == len(signal_spaces) and len(set(map(len, shapes))) == 1:
        if all(space == signal_spaces[0] for space in signal_spaces):
            return signal_spaces[0]
        return spaces.Box(-np.inf, np.inf, tuple(map(max, zip(*shapes, strict=True))), np.float32)
    raise InputError(
        f"The observation has the spaces {', '.join(dict.fromkeys(map(str, signal_spaces)))}. Training needs Box, "
        "Discrete, MultiBinary or MultiDiscrete, or a Dict or Tuple of them, with the same structure at every signal."
    )


def is_paddable(space: ObservationSpace, padded_space: ObservationSpace) -> bool:
    """Return whether `pad_observation` can pad every element of `space` to `padded_space`."""
    try:
        return _get_shapes(merge_spaces([space, padded_space])) == _get_shapes(padded_space)
    except InputError:
        return False


def pad_observation(observation: AgentObservation, space: ObservationSpace) -> AgentObservation:
    """Return `observation` with each array in the dtype of `space`, and padded to its shape at the end of each axis."""
    if isinstance(space, spaces.Dict):
        return {key: pad_observation(observation[key], subspace) for key, subspace in space.spaces.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(pad_observation(item, subspace) for item, subspace in zip(observation, space.spaces, strict=True))
    array = np.array(observation, space.dtype)
    if array.shape == space.shape:
        return array
    assert space.shape is not None
    padded = np.zeros(space.shape, space.dtype)
    padded[tuple(map(slice, array.shape))] = array
    return padded


def map_arrays(function: Callable[..., object], *observations: AgentObservation) -> AgentObservation:
    """Call `function` with the corresponding arrays of `observations`, and return the results in their structure."""
    first = observations[0]
    if isinstance(first, Mapping):
        return {key: map_arrays(function, *(observation[key] for observation in observations)) for key in first}
    if isinstance(first, tuple):
        return tuple(map_arrays(function, *items) for items in zip(*observations, strict=True))
    return function(*observations)


def _get_shapes(space: ObservationSpace) -> object:
    """Return the shapes of the arrays of `space`, in its structure. A `Discrete` stands for itself."""
    if isinstance(space, spaces.Dict):
        return {key: _get_shapes(subspace) for key, subspace in space.spaces.items()}
    if isinstance(space, spaces.Tuple):
        return [_get_shapes(subspace) for subspace in space.spaces]
    return space if isinstance(space, spaces.Discrete) else space.shape
