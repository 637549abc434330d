"""Indices of the default observation's features, by group. `FeatureBuilder` computes the values.

Each index is a position on the last axis of the lane or stage array, and each group of lane features is also a slice.
"Log" means that a value x is stored as log(1 + x). Policy weights depend on the order.
"""

from traffic_rl.sensors import coverage

LIMIT = 10.0
"""Every feature lies between 0 and this value."""
VEHICLES_UNIT = 10.0
"""The number of vehicles per unit of `QUEUE` and `VEHICLES`."""


def _define_group(start: int, size: int) -> tuple[slice[int, int, None], range]:
    """Return `size` consecutive indices from `start`, as a slice and as a range."""
    return slice(start, start + size), range(start, start + size)


# The sensors' distance bands (log). Channel c of band b is at index 3 * b + c.
BANDS = coverage.BANDS
NEAR_BANDS = coverage.NEAR_BANDS
BAND_ENDS_M = coverage.BAND_ENDS_M
HALTED = coverage.HALTED
MOVING = coverage.MOVING
SPEED = coverage.SPEED
SPEED_UNIT_M_S = coverage.SPEED_UNIT_M_S
BANDED = coverage.BANDED
MEASURES = coverage.MEASURES
BAND_FEATURES = slice(0, BANDED)
SENSED = BAND_FEATURES.stop

# Recent history of the lane (log).
HISTORY_FEATURES, _indices = _define_group(BAND_FEATURES.stop, 3)
(
    FLOW,  # Moving average of the flow near the stop line.
    STALLED,  # Moving average of whether the queue is halted during green.
    WAITED,  # Time for which the lane has had a halted vehicle.
) = _indices

# Messages from adjacent zones (log).
NEIGHBOUR_MESSAGE_FEATURES, _indices = _define_group(HISTORY_FEATURES.stop, 5)
(
    RELEASED_NEAR,  # Vehicles at an upstream green, weighted by proximity.
    RELEASED_FAR,  # The same vehicles, weighted by 1 - proximity.
    HELD_UPSTREAM,  # Vehicles at an upstream red, weighted by proximity.
    QUEUE_DOWNSTREAM,  # Downstream queue per distance.
    GREEN_DOWNSTREAM,  # Downstream green, weighted by proximity.
) = _indices

# The lane's current aspect.
ASPECT_FEATURES, _indices = _define_group(NEIGHBOUR_MESSAGE_FEATURES.stop, 4)
(
    GREEN_AGE,  # Time since the lane turned green (log), or 0 at red.
    RED_AGE,  # Time since the lane turned red (log), or 0 at green.
    PROTECTED,  # Share of the lane's traffic that the current stage protects.
    PERMITTED,  # Share that it permits.
) = _indices

# Geometry, constant during an episode. `SHORT` is constant too.
STATIC_FEATURES, _indices = _define_group(ASPECT_FEATURES.stop, 9)
(
    PRESENT,  # 1 for a lane, 0 for padding.
    LENGTH,  # Length of the zone, as a fraction of the detection range.
    SPEED_LIMIT,  # In units of `SPEED_UNIT_M_S`.
    LEFT,  # Share of the traffic that turns across oncoming traffic.
    RIGHT,  # Share that turns the other way.
    CROSSING,  # 1 for a pedestrian crossing.
    NO_ROAD,  # 1 for a lane that is not open to road traffic.
    FED,  # 1 if a controlled signal is upstream.
    FEEDING,  # Share of the traffic that reaches a controlled signal, weighted by proximity.
) = _indices

# The sensors' other measures (log), in the order of `sensors.coverage`. The arrival histogram comes first.
MEASURE_FEATURES, _indices = _define_group(STATIC_FEATURES.stop, MEASURES - BANDED)
ARRIVALS = MEASURE_FEATURES.start

# Traffic load of the lane.
LOAD_FEATURES, _indices = _define_group(MEASURE_FEATURES.stop, 8)
(
    QUEUE,  # Halted vehicles.
    VEHICLES,  # All vehicles.
    FULL,  # Occupancy: vehicles as a fraction of the storage capacity.
    MEAN_FULL,  # Moving average of `FULL`.
    RECENT_FLOW,  # Flow near the stop line during the last few seconds.
    DISCHARGE,  # Moving average of the flow while the lane is green and has demand.
    GREEN_SHARE,  # Moving average of `PROTECTED` + `PERMITTED`.
    SHORT,  # Near 1 for a very short zone, decaying with its length.
) = _indices

# Traffic load of adjacent zones, weighted by traffic share.
NEIGHBOUR_LOAD_FEATURES, _indices = _define_group(LOAD_FEATURES.stop, 7)
(
    FULL_DOWNSTREAM,
    FULLEST_DOWNSTREAM,  # The maximum over the downstream zones, where the others are sums.
    STALLED_DOWNSTREAM,
    QUEUE_UPSTREAM,
    FULL_UPSTREAM,
    STALLED_UPSTREAM,
    GREEN_UPSTREAM,  # Recent flow through an upstream green.
) = _indices

LANE_FEATURES = NEIGHBOUR_LOAD_FEATURES.stop
"""Number of features per lane."""

STAGE_FEATURES = 8
"""Number of features per stage."""
(
    CURRENT,  # 1 for the current stage.
    CLEARANCE,  # Duration of the transition to this stage (log).
    COMMITMENT,  # Time from a switch to this stage until the next switch is legal (log).
    STAGE_AGE,  # Time since the current stage turned green (log).
    SLACK,  # Rises to 1 as the latest time to hold the current stage approaches.
    URGENCY,  # Rises to 2 as this stage's maximum-wait deadline approaches.
    INTERVAL,  # The decision interval.
    CYCLIC,  # 1 if stages must run in cyclic order.
) = range(STAGE_FEATURES)
