"""Spillback protection: a full lane whose queue would block a junction is weighted as several lanes.

The cost of such a queue spreads beyond the spatial and temporal horizon of training, so a policy would otherwise prefer
a wide approach that blocks nothing. Logits are computed from sums over lanes, so an embedding scaled by three is
equivalent to three such lanes. Discharging a queue into another full lane prevents no spillback, so the weight
decreases with the free storage at the next signal.
"""

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.observation import FULLEST_DOWNSTREAM, MEAN_FULL
from traffic_rl.kernels import Float2D, Float32Array3D, Kernel, Output

DEFAULT_SPILLBACK_WEIGHT = 2.0
"""The additional weight of such a lane in a newly trained policy, in lanes."""


def compute_spillback_weights(layout: SignalLayout, spillback: float) -> FloatArray:
    """Return the additional weight of each lane when it is full and the next is empty, of shape (signals, lanes)."""
    return layout.group_by_signal(spillback * np.array([zone.can_block_upstream for zone in layout.zones]))


@Kernel
def scale_embeddings(spillback_weights: Float2D, lanes: Float32Array3D, embeddings: Output[Float32Array3D]) -> None:
    """Scale the (signals, lanes, EMBEDDING_SIZE) `embeddings` in place, by the occupancy in the features `lanes`."""
    for signal_index in range(spillback_weights.shape[0]):
        for lane_index in range(spillback_weights.shape[1]):
            occupancy = min(lanes[signal_index, lane_index, MEAN_FULL], 1.0)
            free_storage = max(1 - lanes[signal_index, lane_index, FULLEST_DOWNSTREAM], 0.0)
            weight = 1 + spillback_weights[signal_index, lane_index] * occupancy**2 * free_storage
            for index in range(embeddings.shape[2]):
                embeddings[signal_index, lane_index, index] *= weight
