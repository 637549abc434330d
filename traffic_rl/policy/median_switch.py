"""Deterministic action selection for a stochastic policy.

A policy that is trained by sampling may give a switch the probability 0.1 at each second. It then switches after about
seven seconds, but its most probable action is to hold indefinitely. So a green ends at the median of the sampled switch
time: when its survival probability falls below one half.
"""

import math

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.kernels import Bool2D, Float1D, Float2D, Int1D, Kernel, Output

_MIN_SWITCH_PROBABILITY = 0.02
"""A smaller switch probability is residual exploration from training, and does not accumulate."""


class MedianSwitch:
    """Tracks the survival probability of each signal's current green."""

    def __init__(self, signal_count: int) -> None:
        self._survival_probabilities = np.ones(signal_count)

    def select_stages(self, logits: FloatArray, mask: BoolArray, current_stages: IntArray) -> IntArray:
        """Return the stage that each signal requests. Call it once per decision.

        Args:
            logits: Shape (signals, stages). Their softmax over the legal stages is the policy's distribution.
            mask: Shape (signals, stages): the legal stages.
            current_stages: Shape (signals,).
        """
        actions = np.empty_like(current_stages)
        _select_stages.run(logits.astype(float), mask, current_stages, self._survival_probabilities, actions)
        return actions


@Kernel
def _select_stages(
    logits: Float2D,
    mask: Bool2D,
    current_stages: Int1D,
    survival_probabilities: Output[Float1D],
    actions: Output[Int1D],
) -> None:
    for signal_index, current_stage in enumerate(current_stages):
        best_stage = current_stage
        switch_odds = 0.0
        for stage in range(mask.shape[1]):
            if mask[signal_index, stage] and stage != current_stage:
                switch_odds += math.exp(logits[signal_index, stage] - logits[signal_index, current_stage])
                if best_stage == current_stage or logits[signal_index, stage] > logits[signal_index, best_stage]:
                    best_stage = stage
        hold_probability = 1 / (1 + switch_odds) if mask[signal_index, current_stage] else 0.0
        if 1 - hold_probability > _MIN_SWITCH_PROBABILITY:
            survival_probabilities[signal_index] *= hold_probability
        actions[signal_index] = best_stage if survival_probabilities[signal_index] < 0.5 else current_stage
        if actions[signal_index] != current_stage:
            survival_probabilities[signal_index] = 1.0
