"""Rule-based controllers. They have the same sensors and the same interlock as a learned policy."""

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.env.layout import SignalLayout, build_sparse_matrix
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.policy.action_selection import propagate_cyclic_scores, select_masked_argmax
from traffic_rl.sensors.coverage import BANDS, CHANNEL_COUNT, HALTED, MEASURES, MOVING, NEAR_BANDS

PERMISSIVE_WEIGHT = 0.7
"""The service of a permissive green, relative to a protected green."""
MOVING_ON_GREEN_WEIGHT = 4.0
"""The weight of a vehicle that is approaching the current green, relative to a halted vehicle."""
SWITCH_COST_PER_S = 1.0
"""The pressure that a switch costs, per second of its clearance and per moving vehicle that it stops."""
_TIE_BREAK_BONUS = 1e-3
"""Added to the score of the current stage."""


class GreedyController:
    """Serves the stage with the most vehicles that are halted or moving near the stop line. A tie holds the green."""

    def __init__(self, layout: SignalLayout, seed: int) -> None:
        self._layout = layout
        self._service_weights = _compute_service_weights(layout)
        self._one_hot = np.eye(layout.stages)
        self._count_matrix = np.zeros((MEASURES, 2))
        """Maps a zone's measures to its counts of halted and of approaching vehicles."""
        self._count_matrix[HALTED : CHANNEL_COUNT * BANDS : CHANNEL_COUNT, 0] = 1
        self._count_matrix[MOVING : CHANNEL_COUNT * NEAR_BANDS : CHANNEL_COUNT, 1] = 1

    def select_stages(self, observation: SignalObservation) -> IntArray:
        lane_counts = self._layout.group_by_signal(observation.measures @ self._count_matrix)
        halted_counts, approaching_counts = (self._service_weights @ lane_counts).transpose(2, 0, 1)
        hold_bonuses = approaching_counts * (MOVING_ON_GREEN_WEIGHT - 1) + _TIE_BREAK_BONUS
        scores = halted_counts + approaching_counts + self._one_hot[observation.stage] * hold_bonuses
        return select_masked_argmax(propagate_cyclic_scores(scores, self._layout, observation), observation.action_mask)


class MaxPressureController:
    """Varaiya's rule: serves the stage whose lanes' queues most exceed the queues that they discharge into.

    The rule assumes that switching is free, so each stage's pressure is reduced by the cost of switching to it.
    """

    def __init__(self, layout: SignalLayout, seed: int) -> None:
        self._layout = layout
        self._service_weights = _compute_service_weights(layout)
        self._one_hot = np.eye(layout.stages)
        self._signal_indices = np.arange(len(layout.ids))
        zone_count = len(layout.zones)
        self._turn_shares = build_sparse_matrix(
            ((feed.upstream_zone, feed.downstream_zone, feed.share) for feed in layout.feeds), (zone_count, zone_count)
        )

    def select_stages(self, observation: SignalObservation) -> IntArray:
        reading = observation.reading
        vehicle_counts = reading[:, :BANDS, HALTED].sum(axis=1) + reading[:, :BANDS, MOVING].sum(axis=1)
        lane_pressures = self._layout.group_by_signal(vehicle_counts - self._turn_shares @ vehicle_counts)
        stage_pressures = (self._service_weights @ lane_pressures[..., None])[..., 0]
        scores: FloatArray = stage_pressures + _TIE_BREAK_BONUS * self._one_hot[observation.stage]
        scores = propagate_cyclic_scores(scores, self._layout, observation)
        switch_costs = self._compute_switch_costs(reading, observation.stage)
        return select_masked_argmax(scores - switch_costs, observation.action_mask)

    def _compute_switch_costs(self, reading: FloatArray, current_stages: IntArray) -> FloatArray:
        """Return the cost of switching to each stage, of shape (signals, stages)."""
        approaching_counts = self._layout.group_by_signal(reading[:, :NEAR_BANDS, MOVING].sum(axis=1))
        current_weights = self._service_weights[self._signal_indices, current_stages, None]
        lost_service = np.maximum(current_weights - self._service_weights, 0)
        stopped_counts: FloatArray = (lost_service @ approaching_counts[..., None])[..., 0]
        return SWITCH_COST_PER_S * self._layout.clearance_s[self._signal_indices, current_stages] * stopped_counts


class RandomController:
    """Samples a legal stage uniformly."""

    def __init__(self, layout: SignalLayout, seed: int) -> None:
        self._rng = np.random.default_rng(seed)

    def select_stages(self, observation: SignalObservation) -> IntArray:
        return select_masked_argmax(self._rng.random(observation.action_mask.shape), observation.action_mask)


def _compute_service_weights(layout: SignalLayout) -> FloatArray:
    """Return how well each stage serves each lane, of shape (signals, stages, lanes)."""
    return layout.service[..., 0] + PERMISSIVE_WEIGHT * layout.service[..., 1]
