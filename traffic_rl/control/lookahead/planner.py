"""One decision for all signals at once: the delay of every sequence, reduced to a score for each stage."""

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.control.lookahead.departure_table import (
    BLOCK_ROW_COUNT,
    FIRST_QUEUE_ROW,
    MAX_ARRIVAL_S,
    MAX_QUEUE_POSITION,
    TICK_S,
    get_departure_table,
)
from traffic_rl.control.lookahead.forecast import ArrivalForecast
from traffic_rl.control.lookahead.sequences import compute_action_costs
from traffic_rl.env.layout import SignalLayout
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.sensors.coverage import BANDS, HALTED, MOVING

DISCOUNT_TIME_S = 35.0
"""A vehicle that arrives after this time has the weight 1/e, because its forecast is uncertain."""
UNDETECTED_WEIGHT = 0.3
"""The weight of traffic that is expected from the mean flow. With a weight of 1, the planner postpones every switch."""
BLOCKED_EXIT_PENALTY = 0.6
"""The rate at which a lane's weight decreases with each vehicle that is halted just beyond the junction."""
URGENCY_WEIGHT = 0.1
"""A link near the maximum wait has the weight of up to this many vehicles, so that it is served in a gap."""
STALL_TIME_S = 4.0
"""A lane that is still halted after this much green is stalled."""
_URGENCY_THRESHOLD = 0.5
"""The share of the maximum wait from which a link's urgency increases."""
_URGENCY_HORIZON_FACTOR = 1.5
"""The urgency bonus decreases linearly with the hold, and would be zero at this multiple of the longest hold."""
_TIE_BREAK_BONUS_S = 0.01
_MIN_SCORE = -1e9
_NEAR_EXIT_BAND = BANDS + 1


class LookaheadPlanner:
    """Scores the stages of all signals of `layout` during one episode."""

    def __init__(self, layout: SignalLayout) -> None:
        signal_count = len(layout.ids)
        zone_count = len(layout.zones)
        table = get_departure_table(layout)
        self._layout = layout
        self._table = table
        self._forecast = ArrivalForecast(layout)
        self._first_zone_indices = np.searchsorted(layout.zone_signal_indices, np.arange(signal_count + 1))
        self._max_wait_steps = np.array([[model.max_wait_steps] for model in layout.signals], float)
        self._arrival_weights = np.exp(-np.arange(MAX_ARRIVAL_S + 1) / DISCOUNT_TIME_S) * TICK_S
        """By second of arrival: the discount, times the conversion from ticks to seconds."""
        self._hold_steps = table.holds_s / layout.scenario.step_s - layout.interval_steps - 1e-6
        """By hold: the steps until its last decision to hold."""
        time_saved_s = _URGENCY_HORIZON_FACTOR * table.holds_s[-1] - table.holds_s
        self._urgency_bonuses_s = time_saved_s[:, None] * URGENCY_WEIGHT / (1 - _URGENCY_THRESHOLD)
        self._delays_per_flow: dict[tuple[int, int], FloatArray] = {}
        """By signal index and stage, of shape (zones, sequences): the delay of undetected traffic, per unit of flow."""

        # State that depends only on the current stage, and is updated at each switch.
        self._stages = np.full(signal_count, -1)
        self._block_offsets = np.zeros((zone_count, 2), int)
        self._green_shares = np.zeros(zone_count)
        self._second_stages = np.zeros_like(table.second_stages[:, 0])
        self._undetected_delays_s = np.zeros((signal_count, table.departure_ticks.shape[1]), np.float32)
        self._last_green_steps = [np.zeros(model.green_mask.shape[1]) for model in layout.signals]
        self._red_start_steps = np.zeros(self._second_stages.shape)

    def compute_scores(self, observation: SignalObservation) -> FloatArray:
        """Score each stage. Call it once per decision.

        Returns:
            Shape (signals, stages): the negative delay, in vehicle-seconds, of the best sequence that starts with each
            request. The scores of a signal that cannot switch yet are undefined.
        """
        step = observation.step
        reading = observation.reading
        self._forecast.update_flows(reading, step * self._layout.scenario.step_s)
        for signal_index in (self._stages != observation.stage).nonzero()[0].tolist():
            self._update_stage(signal_index, int(observation.stage[signal_index]), step)
        scores = np.full(observation.action_mask.shape, _MIN_SCORE)
        can_switch = observation.earliest_switch_step <= step
        signal_indices = can_switch.nonzero()[0]
        if len(signal_indices):
            detected_delays_s = self._compute_detected_delays_s(observation, reading, can_switch, signal_indices)
            delays_s = detected_delays_s + self._undetected_delays_s[signal_indices]
            wait_ratios = (step - self._red_start_steps[signal_indices]) / self._max_wait_steps[signal_indices]
            urgencies = np.maximum(wait_ratios - _URGENCY_THRESHOLD, 0)
            is_illegal_hold = self._hold_steps > (observation.latest_hold_step[signal_indices] - step)[:, None]
            hold_costs, switch_costs = compute_action_costs(
                delays_s.reshape(-1, *self._table.sequence_shape),
                urgencies[:, None] * self._urgency_bonuses_s,
                is_illegal_hold,
            )
            hold_scores = np.maximum(_TIE_BREAK_BONUS_S - hold_costs, _MIN_SCORE)
            scores[signal_indices[:, None], self._second_stages[signal_indices]] = -switch_costs
            scores[signal_indices, self._stages[signal_indices]] = hold_scores
        return scores

    def _compute_detected_delays_s(
        self, observation: SignalObservation, reading: FloatArray, can_switch: BoolArray, signal_indices: IntArray
    ) -> FloatArray:
        """Return the delay of the detected traffic, of shape (signals that can switch, sequences).

        A group departs when it has arrived at a green and the vehicles ahead of it have departed.
        """
        layout = self._layout
        ticks = self._table.departure_ticks
        groups = self._forecast.predict_groups(reading, self._green_shares, can_switch[layout.zone_signal_indices])
        zone_indices = groups.zone_indices

        has_started = observation.green_start_step <= observation.step - STALL_TIME_S / layout.scenario.step_s
        is_halted = (reading[:, 0, HALTED] + reading[:, 1, HALTED] > 0.5) & (reading[:, 0, MOVING] < 0.5)
        is_stalled = is_halted & has_started[layout.zone_signal_indices]
        block_offsets = self._block_offsets[zone_indices, is_stalled[zone_indices].view(np.int8)]

        departure_ticks = ticks.take(block_offsets + groups.arrivals_s, axis=0)
        queue_positions = np.minimum(groups.queue_positions, MAX_QUEUE_POSITION).astype(int)
        queue_ticks = ticks.take(block_offsets + FIRST_QUEUE_ROW + queue_positions, axis=0)
        np.maximum(departure_ticks, queue_ticks, out=departure_ticks)

        exit_penalties = 1 + BLOCKED_EXIT_PENALTY * reading[zone_indices, _NEAR_EXIT_BAND, HALTED]
        weights = groups.vehicle_counts * self._arrival_weights[groups.arrivals_s] / exit_penalties
        delays_s = departure_ticks.astype(np.float32)
        delays_s *= weights.astype(np.float32)[:, None]
        return np.add.reduceat(delays_s, zone_indices.searchsorted(self._first_zone_indices[signal_indices]))

    def _update_stage(self, signal_index: int, stage: int, step: int) -> None:
        """Update the state of a signal that has switched to `stage`."""
        zones = slice(*self._first_zone_indices[signal_index : signal_index + 2])
        green_mask = self._layout.signals[signal_index].green_mask
        last_green_steps = self._last_green_steps[signal_index]
        last_green_steps[green_mask[self._stages[signal_index]]] = step
        self._stages[signal_index] = stage

        second_stages = self._table.second_stages[signal_index, stage]
        turns_green = green_mask[second_stages] > green_mask[stage]
        self._second_stages[signal_index] = second_stages
        self._red_start_steps[signal_index] = np.where(turns_green, last_green_steps, np.inf).min(axis=1)
        self._block_offsets[zones] = self._table.block_indices[zones, stage] * BLOCK_ROW_COUNT
        self._green_shares[zones] = self._layout.service[signal_index, stage, : zones.stop - zones.start].sum(axis=1)

        key = signal_index, stage
        if key not in self._delays_per_flow:
            self._delays_per_flow[key] = self._compute_delays_per_flow(zones)
        self._undetected_delays_s[signal_index] = self._forecast.flow_veh_s[zones] @ self._delays_per_flow[key]

    def _compute_delays_per_flow(self, zones: slice) -> FloatArray:
        """Return the delay of one vehicle per second beyond the detection range, of shape (zones, sequences)."""
        arrivals_s = np.arange(MAX_ARRIVAL_S + 1)
        undetected_shares = np.clip(arrivals_s + 1 - self._forecast.detection_range_s[zones, None], 0, 1)
        departure_ticks = self._table.departure_ticks[self._block_offsets[zones, :1] + arrivals_s]
        weights = undetected_shares * self._arrival_weights * UNDETECTED_WEIGHT
        delays: FloatArray = np.einsum("zt,ztp->zp", weights, departure_ticks)
        return delays
