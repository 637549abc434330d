"""The default observation as one flat vector per signal, which is the form that RL libraries accept."""

from typing import TYPE_CHECKING

import numpy as np
from gymnasium import spaces

from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_builder import FeatureBuilder
from traffic_rl.env.layout import SERVICE_CHANNEL_COUNT, SignalLayout
from traffic_rl.env.observation import LANE_FEATURES, LIMIT, STAGE_FEATURES

if TYPE_CHECKING:
    from torch import Tensor


def compute_flat_size(lanes: int, stages: int) -> int:
    """Return the length of the flat observation of a signal that is padded to `lanes` lanes and `stages` stages."""
    return lanes * LANE_FEATURES + stages * lanes * SERVICE_CHANNEL_COUNT + stages * STAGE_FEATURES


def build_flat_space(lanes: int, stages: int) -> spaces.Dict:
    """Return the observation space of a signal that is padded to `lanes` lanes and `stages` stages."""
    return spaces.Dict(
        observation=spaces.Box(0, LIMIT, (compute_flat_size(lanes, stages),), np.float32),
        action_mask=spaces.Box(0, 1, (stages,), np.int8),
    )


def unflatten[Array: (np.ndarray, Tensor)](flat: Array, lanes: int, stages: int) -> tuple[Array, Array, Array]:
    """Split flat observations into lane features, service and stage features.

    Args:
        flat: A NumPy array or a PyTorch tensor whose last axis is the flat observation.
        lanes: The padded number of lanes, ``layout.lanes``.
        stages: The padded number of stages, ``layout.stages``.

    Returns:
        Arrays of shape (..., lanes, LANE_FEATURES), (..., stages, lanes, 2) and (..., stages, STAGE_FEATURES).
    """
    *batch_shape, size = flat.shape
    expected_size = compute_flat_size(lanes, stages)
    if size != expected_size:
        raise ValueError(
            f"{lanes} lanes and {stages} stages need {expected_size} values, but the last axis has {size}."
        )
    service_start = lanes * LANE_FEATURES
    stages_start = size - stages * STAGE_FEATURES
    return (
        flat[..., :service_start].reshape(*batch_shape, lanes, LANE_FEATURES),
        flat[..., service_start:stages_start].reshape(*batch_shape, stages, lanes, SERVICE_CHANNEL_COUNT),
        flat[..., stages_start:].reshape(*batch_shape, stages, STAGE_FEATURES),
    )


class FlatObservation:
    """The default `ObservationBuilder`. Every signal has the same padded shape, so that they can share one policy."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._feature_builder = FeatureBuilder(episode.layout)

    @staticmethod
    def space(layout: SignalLayout, row: int) -> spaces.Dict:
        return build_flat_space(layout.lanes, layout.stages)

    def observe(self) -> list[dict[str, np.ndarray]]:
        features = self._feature_builder.build_features(self._episode.observe())
        groups = [group.reshape(len(group), -1) for group in (features.lanes, features.service, features.stages)]
        vectors = np.concatenate(groups, axis=1, dtype=np.float32)
        vectors.clip(0, LIMIT, out=vectors)
        masks = features.mask.astype(np.int8)
        return [{"observation": vector, "action_mask": mask} for vector, mask in zip(vectors, masks, strict=True)]
