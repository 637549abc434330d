"""Compiled loops that compute the dynamic features of the default observation. Times are simulation steps."""

import math

from traffic_rl.env import observation as feature
from traffic_rl.env.layout import PERMITTED_SERVICE, PROTECTED_SERVICE
from traffic_rl.kernels import Float1D, Float2D, Float32Array3D, Int1D, Int2D, Kernel, Output
from traffic_rl.sensors.coverage import (
    BAND_ENDS_M,
    BANDED,
    BANDS,
    CHANNEL_COUNT,
    HALTED,
    MOVING,
    NEAR_BANDS,
    SPEED,
    SPEED_UNIT_M_S,
)

_MEAN_FLOW, _STALL_RATE, _WAIT_S, _ASPECT_START_S, _IS_GREEN, _NEAR_VEHICLES, ZONE_STATE_SIZE = range(7)
"""Columns of the state that a zone keeps between decisions, and their number."""
GREEN_THRESHOLD = 0.5
"""A lane is green if the current stage serves more than this share of its traffic."""

# Time constants of the exponential moving averages.
_LONG_AVERAGE_S = 120.0
_DISCHARGE_AVERAGE_S = 30.0
_STALL_AVERAGE_S = 6.0
_SHORT_AVERAGE_S = 4.0
_PRIOR_DECISIONS = 10
"""Early in an episode the long averages are plain means, with this many zeros as a prior."""
_EPSILON = 1e-9
"""Keeps a moving average from decaying to subnormal numbers, which are very slow on many processors."""

_FLOW_BANDS = 3
_FLOW_PERIOD_S = 5
"""Flow is measured in the first `_FLOW_BANDS` bands, in vehicles per this period."""
_STALL_BANDS = 2
_STALL_MOVING_WEIGHT = 2
_STALL_THRESHOLD = 0.3
"""A queue is stalled if its first `_STALL_BANDS` bands' halted minus weighted moving vehicles exceed this."""
_START_UP_S = 2
"""Stalls and discharge are not measured for this long after the start of green."""
_WAITING_THRESHOLD_VEH = 0.1
_DISCHARGE_THRESHOLD_VEH = 2.5
"""Discharge is measured while this many vehicles, or half the storage capacity, are near the stop line."""
_MAX_OCCUPANCY = 1.5

# Feature scales.
_STALL_SCALE = 1.7
_WAIT_UNIT_S = 30
_GREEN_AGE_PER_S = 0.1
_RED_AGE_PER_S = 0.03
_RECENT_FLOW_UNIT = 2
_DOWNSTREAM_QUEUE_SCALE_M = 1000
_DOWNSTREAM_QUEUE_OFFSET_M = 25
_DOWNSTREAM_GREEN_SCALE = 2
_FULLEST_SHARE_SCALE = 8
"""A downstream zone has full weight in `FULLEST_DOWNSTREAM` from a traffic share of 1 / this."""
_STAGE_AGE_UNIT_S = 10
_SLACK_DECAY_S = 25
_URGENCY_DECAY_S = 40
_MAX_URGENCY = 2

# Numba cannot compile a global slice.
_MESSAGE_START = feature.NEIGHBOUR_MESSAGE_FEATURES.start
_MESSAGE_STOP = feature.NEIGHBOUR_MESSAGE_FEATURES.stop
_NEIGHBOUR_LOAD_START = feature.NEIGHBOUR_LOAD_FEATURES.start
_NEIGHBOUR_LOAD_STOP = feature.NEIGHBOUR_LOAD_FEATURES.stop


@Kernel
def compute_lane_features(
    measures: Float2D,
    signal_indices: Int1D,
    lane_indices: Int1D,
    storage_capacity: Float1D,
    zone_service: Float32Array3D,
    stage: Int1D,
    green_start_step: Int1D,
    step: int,
    step_s: float,
    interval_s: float,
    zone_states: Output[Float2D],
    lanes: Output[Float32Array3D],
) -> None:
    """Update the features in `lanes` that depend on a single zone.

    Args:
        measures: Shape (zones, MEASURES).
        signal_indices: Shape (zones,). Each zone's index on the first axis of `lanes`.
        lane_indices: Shape (zones,). Each zone's index on the second axis of `lanes`.
        storage_capacity: Shape (zones,), in vehicles.
        zone_service: Shape (zones, stages, 2), with the values of `SignalLayout.service`.
        stage: Shape (signals,).
        green_start_step: Shape (signals,).
        step: The current simulation step.
        step_s: Duration of a simulation step.
        interval_s: Time since the previous call.
        zone_states: Shape (zones, ZONE_STATE_SIZE). Zeros at the start of an episode.
        lanes: Shape (signals, lanes, LANE_FEATURES), with the result of the previous call.
    """
    now_s = step * step_s
    long_rate = max(interval_s / _LONG_AVERAGE_S, 1 / (now_s / interval_s + _PRIOR_DECISIONS))
    discharge_rate = min(interval_s / _DISCHARGE_AVERAGE_S, 1.0)
    stall_rate = min(interval_s / _STALL_AVERAGE_S, 1.0)
    short_rate = min(interval_s / _SHORT_AVERAGE_S, 1.0)
    for zone, signal in enumerate(signal_indices):
        zone_measures = measures[zone]
        state = zone_states[zone]
        lane = lanes[signal, lane_indices[zone]]

        # Band and measure features.
        for index, value in enumerate(zone_measures):
            feature_index = index if index < BANDED else feature.ARRIVALS + index - BANDED
            lane[feature_index] = math.log1p(value) if value else 0.0

        # Sums over the bands.
        halted_count = 0.0
        vehicle_count = 0.0
        stall_score = 0.0
        flow = _EPSILON
        for band in range(BANDS):
            halted = zone_measures[CHANNEL_COUNT * band + HALTED]
            moving = zone_measures[CHANNEL_COUNT * band + MOVING]
            halted_count += halted
            vehicle_count += halted + moving
            if band < _STALL_BANDS:
                stall_score += halted - _STALL_MOVING_WEIGHT * moving
            if band < _FLOW_BANDS:
                speed_sum = zone_measures[CHANNEL_COUNT * band + SPEED]
                flow += speed_sum * _FLOW_PERIOD_S * SPEED_UNIT_M_S / BAND_ENDS_M[_FLOW_BANDS - 1]
            if band < NEAR_BANDS:
                state[_NEAR_VEHICLES] = vehicle_count

        # Aspect features.
        lane[feature.PROTECTED] = zone_service[zone, stage[signal], PROTECTED_SERVICE]
        lane[feature.PERMITTED] = zone_service[zone, stage[signal], PERMITTED_SERVICE]
        green_share = lane[feature.PROTECTED] + lane[feature.PERMITTED]
        is_green = green_share > GREEN_THRESHOLD
        if is_green != state[_IS_GREEN]:
            state[_IS_GREEN] = is_green
            state[_ASPECT_START_S] = green_start_step[signal] * step_s
        age_s = max(now_s - state[_ASPECT_START_S], 0.0)
        lane[feature.GREEN_AGE] = math.log1p(age_s * _GREEN_AGE_PER_S) if is_green else 0.0
        lane[feature.RED_AGE] = 0.0 if is_green else math.log1p(age_s * _RED_AGE_PER_S)
        effective_green = green_share if age_s > _START_UP_S else 0.0

        # History features. A queue stalls at green behind a turning vehicle or a blocked exit, or on a stuck sensor.
        is_stalled = 1.0 if stall_score > _STALL_THRESHOLD else 0.0
        state[_MEAN_FLOW] += (flow - state[_MEAN_FLOW]) * long_rate
        state[_STALL_RATE] += (is_stalled + _EPSILON - state[_STALL_RATE]) * effective_green * stall_rate
        state[_WAIT_S] = state[_WAIT_S] + interval_s if halted_count > _WAITING_THRESHOLD_VEH else 0.0
        lane[feature.FLOW] = math.log1p(state[_MEAN_FLOW])
        lane[feature.STALLED] = math.log1p(state[_STALL_RATE] * _STALL_SCALE)
        lane[feature.WAITED] = math.log1p(state[_WAIT_S] / _WAIT_UNIT_S)

        # Load features.
        lane[feature.QUEUE] = min(halted_count / feature.VEHICLES_UNIT, feature.LIMIT)
        lane[feature.VEHICLES] = min(vehicle_count / feature.VEHICLES_UNIT, feature.LIMIT)
        lane[feature.FULL] = min(vehicle_count / storage_capacity[zone], _MAX_OCCUPANCY)
        lane[feature.MEAN_FULL] += (lane[feature.FULL] + _EPSILON - lane[feature.MEAN_FULL]) * long_rate
        lane[feature.GREEN_SHARE] += (green_share - lane[feature.GREEN_SHARE]) * long_rate
        scaled_flow = min(flow / _RECENT_FLOW_UNIT, feature.LIMIT)
        lane[feature.RECENT_FLOW] += (scaled_flow - lane[feature.RECENT_FLOW]) * short_rate
        if state[_NEAR_VEHICLES] >= min(_DISCHARGE_THRESHOLD_VEH, storage_capacity[zone] / 2):
            lane[feature.DISCHARGE] += (scaled_flow - lane[feature.DISCHARGE]) * effective_green * discharge_rate


@Kernel
def propagate_neighbour_features(
    signal_indices: Int1D,
    lane_indices: Int1D,
    feed_zones: Int2D,
    feed_weights: Float2D,
    zone_states: Float2D,
    lanes: Output[Float32Array3D],
) -> None:
    """Update the features in `lanes` that come from adjacent zones. Call after `compute_lane_features`.

    `feed_zones`, shape (feeds, 2), holds each feed's upstream and downstream zone. `feed_weights`, shape (feeds, 3),
    holds its share, proximity and distance in metres. The other arguments are those of `compute_lane_features`.
    """
    for zone, signal in enumerate(signal_indices):
        lane = lanes[signal, lane_indices[zone]]
        lane[_MESSAGE_START:_MESSAGE_STOP] = 0
        lane[_NEIGHBOUR_LOAD_START:_NEIGHBOUR_LOAD_STOP] = 0

    for feed in range(len(feed_zones)):
        upstream_zone = feed_zones[feed, 0]
        downstream_zone = feed_zones[feed, 1]
        share = feed_weights[feed, 0]
        proximity = feed_weights[feed, 1]
        distance_m = feed_weights[feed, 2]
        upstream = lanes[signal_indices[upstream_zone], lane_indices[upstream_zone]]
        downstream = lanes[signal_indices[downstream_zone], lane_indices[downstream_zone]]

        vehicle_count = share * zone_states[upstream_zone, _NEAR_VEHICLES]
        upstream_green = upstream[feature.PROTECTED] + upstream[feature.PERMITTED]
        downstream[feature.RELEASED_NEAR] += vehicle_count * upstream_green * proximity
        downstream[feature.RELEASED_FAR] += vehicle_count * upstream_green * (1 - proximity)
        downstream[feature.HELD_UPSTREAM] += vehicle_count * max(1 - upstream_green, 0.0) * proximity
        downstream[feature.QUEUE_UPSTREAM] += share * upstream[feature.QUEUE]
        downstream[feature.FULL_UPSTREAM] += share * upstream[feature.MEAN_FULL]
        downstream[feature.STALLED_UPSTREAM] += share * upstream[feature.STALLED]
        downstream[feature.GREEN_UPSTREAM] += share * upstream_green * upstream[feature.RECENT_FLOW]

        downstream_green = downstream[feature.PROTECTED] + downstream[feature.PERMITTED]
        scaled_queue = share * downstream[feature.QUEUE] * _DOWNSTREAM_QUEUE_SCALE_M
        weighted_occupancy = downstream[feature.FULL] * min(share * _FULLEST_SHARE_SCALE, 1.0)
        upstream[feature.QUEUE_DOWNSTREAM] += scaled_queue / (distance_m + _DOWNSTREAM_QUEUE_OFFSET_M)
        upstream[feature.GREEN_DOWNSTREAM] += share * downstream_green * proximity * _DOWNSTREAM_GREEN_SCALE
        upstream[feature.FULL_DOWNSTREAM] += share * downstream[feature.FULL]
        upstream[feature.FULLEST_DOWNSTREAM] = max(upstream[feature.FULLEST_DOWNSTREAM], weighted_occupancy)
        upstream[feature.STALLED_DOWNSTREAM] += share * downstream[feature.STALLED]

    for zone, signal in enumerate(signal_indices):
        lane = lanes[signal, lane_indices[zone]]
        for index in range(_MESSAGE_START, _MESSAGE_STOP):
            lane[index] = math.log1p(lane[index]) if lane[index] else 0.0
        for index in range(_NEIGHBOUR_LOAD_START, _NEIGHBOUR_LOAD_STOP):
            lane[index] = min(lane[index], feature.LIMIT)


@Kernel
def compute_stage_features(
    stage_counts: Int1D,
    clearance_features: Float32Array3D,
    commitment_features: Float32Array3D,
    stage: Int1D,
    green_start_step: Int1D,
    latest_hold_step: Float1D,
    service_deadline_step: Float2D,
    step: int,
    step_s: float,
    stages: Output[Float32Array3D],
) -> None:
    """Update the dynamic features in `stages`, shape (signals, stages, STAGE_FEATURES).

    `clearance_features` and `commitment_features` have shape (signals, from stage, to stage). The arguments from
    `stage` to `step` are the fields of `SignalObservation`.
    """
    for signal, stage_count in enumerate(stage_counts):
        current_stage = stage[signal]
        age = math.log1p(max(step - green_start_step[signal], 0) * step_s / _STAGE_AGE_UNIT_S)
        slack = math.exp(min(step - latest_hold_step[signal], 0.0) * step_s / _SLACK_DECAY_S)
        for candidate in range(stage_count):
            time_to_deadline_s = max(service_deadline_step[signal, candidate] - step, 0.0) * step_s
            values = stages[signal, candidate]
            values[feature.CURRENT] = candidate == current_stage
            values[feature.CLEARANCE] = clearance_features[signal, current_stage, candidate]
            values[feature.COMMITMENT] = commitment_features[signal, current_stage, candidate]
            values[feature.STAGE_AGE] = age
            values[feature.SLACK] = slack
            values[feature.URGENCY] = _MAX_URGENCY * math.exp(-time_to_deadline_s / _URGENCY_DECAY_S)
