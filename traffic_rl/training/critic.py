"""The critic in NumPy, evaluated on a whole rollout fragment at once."""

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.observation import CURRENT
from traffic_rl.policy.network import RELATION_COUNT, VALUE_COUNT, CriticInputs, run_forward_pass
from traffic_rl.policy.numpy_policy import NumpyPolicy


def compute_lane_values(
    layout: SignalLayout, policy: NumpyPolicy, lanes: FloatArray, stages: FloatArray, privileged_features: FloatArray
) -> FloatArray:
    """Compute the critic's estimates for every zone at every step.

    Args:
        layout: The layout of the episode.
        policy: A policy for `layout` with shared weights.
        lanes: Shape (steps, signals, lanes, LANE_FEATURES).
        stages: Shape (steps, signals, stages, STAGE_FEATURES).
        privileged_features: Shape (steps, zones, PRIVILEGED_FEATURE_COUNT).

    Returns:
        Shape (steps, zones, VALUE_COUNT).
    """
    step_count, signal_count, lane_count, _ = lanes.shape
    sample_count = step_count * signal_count
    step_indices = np.arange(step_count)[:, None]
    signal_indices = np.arange(signal_count)
    lane_indices = (step_indices * signal_count + layout.zone_signal_indices) * lane_count + layout.zone_lane_indices

    # The critic reads only the current stage, so it is passed as each sample's only stage.
    current_stages = stages[..., CURRENT].argmax(axis=2)
    relations = policy.relations.reshape(signal_count, layout.stages, -1, RELATION_COUNT, lane_count)
    lane_values: FloatArray = run_forward_pass(
        policy.weights,
        lanes.reshape(sample_count, lane_count, -1),
        relations[signal_indices, current_stages, current_stages].reshape(sample_count, RELATION_COUNT, lane_count),
        stages[step_indices, signal_indices, current_stages].reshape(sample_count, 1, -1),
        lane_indices=lane_indices.ravel(),
        critic_inputs=CriticInputs(np.arange(sample_count), privileged_features.reshape(lane_indices.size, -1)),
        with_logits=False,
    ).lane_values
    return lane_values.reshape(step_count, -1, VALUE_COUNT)
