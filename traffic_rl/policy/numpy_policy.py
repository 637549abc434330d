"""Inference in NumPy, so that evaluation and rollouts need no PyTorch."""

from collections.abc import Callable
from functools import partial

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.env.feature_builder import FeatureArrays
from traffic_rl.env.layout import SignalLayout
from traffic_rl.policy.network import Weights, compute_relations, run_forward_pass
from traffic_rl.policy.spillback import compute_spillback_weights, scale_embeddings


class NumpyPolicy:
    """Computes the logits of all signals of one layout.

    Args:
        layout: The signals and their lanes.
        weights: Shared weights, or per-signal weights in the order of ``layout.ids``.
        spillback: See `Policy.spillback`.
    """

    def __init__(self, layout: SignalLayout, weights: Weights, spillback: float = 0.0) -> None:
        self.weights = weights
        lane_mask = np.arange(layout.lanes) < np.bincount(layout.zone_signal_indices)[:, None]
        self.relations: FloatArray = compute_relations(
            layout.service[:, None], layout.service[:, :, None], lane_mask[:, None, None].astype(np.float32)
        )
        """Shape (signals, current stage, stages × RELATION_COUNT, lanes)."""
        self._signal_indices = np.arange(len(layout.ids))
        self._scale_embeddings: Callable[[FloatArray, FloatArray], None] | None = None
        if spillback:
            self._scale_embeddings = partial(scale_embeddings.run, compute_spillback_weights(layout, spillback))

    def compute_logits(self, features: FeatureArrays, current_stages: IntArray) -> FloatArray:
        """Return the unmasked logits, of shape (signals, stages). `current_stages` has shape (signals,)."""
        logits: FloatArray = run_forward_pass(
            self.weights,
            features.lanes,
            self.relations[self._signal_indices, current_stages],
            features.stages,
            scale_embeddings=self._scale_embeddings,
        ).logits
        return logits.reshape(features.mask.shape)
