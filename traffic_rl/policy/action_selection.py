"""Selection of a legal stage from scores, for policies and rule-based controllers."""

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.signal_observation import SignalObservation


def select_masked_argmax(scores: FloatArray, mask: BoolArray) -> IntArray:
    """Return each signal's legal stage with the highest score. `scores` and `mask` have shape (signals, stages)."""
    stages: IntArray = np.where(mask, scores, -np.inf).argmax(axis=1)
    return stages


def propagate_cyclic_scores(
    scores: FloatArray, layout: SignalLayout, observation: SignalObservation, penalty: float = 0.0
) -> FloatArray:
    """Raise the score of each stage other than the current one to at least their maximum minus `penalty`.

    In cyclic order, every later stage is reached through the next one. In any other order, `scores` is returned
    unchanged. It has shape (signals, stages).
    """
    if layout.timing.order != "cyclic":
        return scores
    is_other_stage = observation.active_stage_mask & (np.arange(layout.stages) != observation.stage[:, None])
    best_scores = np.where(is_other_stage, scores, -np.inf).max(axis=1, keepdims=True)
    return np.where(is_other_stage, np.maximum(scores, best_scores - penalty), scores)
