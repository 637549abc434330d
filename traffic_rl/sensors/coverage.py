"""Aggregation of vehicle positions and speeds into each zone's measures.

A zone's measures are, in order: its distance bands, flattened; its arrival histogram; `COMMITTED`, `QUEUE_REACH` and
`NEAREST`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.kernels import Float1D, Float2D, Int1D, Kernel, Output
from traffic_rl.scenario.network import Network
from traffic_rl.sensors.zones import EXIT_RANGE_M, RANGE_M, Zone

BAND_ENDS_M = (7.0, 15.0, 25.0, 38.0, 55.0, 75.0, 100.0, 130.0, 165.0, RANGE_M)
"""Upper bounds of the distance bands before the stop line."""
EXIT_ENDS_M = (0.0, 25.0, EXIT_RANGE_M)
"""Upper bounds of the exit bands: inside the junction, just beyond it, and further downstream."""
BANDS = len(BAND_ENDS_M)
"""Number of bands before the stop line."""
NEAR_BANDS = BAND_ENDS_M.index(55) + 1
"""Number of bands within 55 m of the stop line."""
HALTED, MOVING, SPEED, CHANNEL_COUNT = range(4)
"""A band's channels: halted vehicles, moving vehicles, and the sum of speeds in units of `SPEED_UNIT_M_S`."""
HALTING_M_S = 1.0
"""A slower vehicle is halted."""
SPEED_UNIT_M_S = 13.9
ARRIVALS_S = (0.0, 1.5, 3.0, 5.0, 8.0, 12.0, 18.0, 26.0)
"""Bin centres of the arrival histogram. A moving vehicle is split between the nearest two. The last bin is dropped."""
BANDED = CHANNEL_COUNT * (BANDS + len(EXIT_ENDS_M))
"""Number of banded measures, and index of the first arrival bin."""
COMMITTED = BANDED + len(ARRIVALS_S) - 1
"""Index of the number of vehicles that can no longer stop at the line."""
QUEUE_REACH = COMMITTED + 1
"""Index of the distance to the back of the queue, in hundreds of metres."""
NEAREST = QUEUE_REACH + 1
"""Index of the proximity of the first vehicle: 1 at the line, tending to 0 with distance."""
MEASURES = NEAREST + 1
"""Number of measures per zone."""
OFF_ROAD_LANE = ""
"""The lane id that SUMO reports for a parked or teleporting vehicle."""

_DECELERATION_M_S2 = 4.5
_COMMITMENT_RAMP_M = 8
"""Width of the range of stopping positions, centred on the line, over which commitment rises from 0 to 1."""
_HALF_PROXIMITY_M = 15.0
_VEHICLE_LENGTH_M = 5
_QUEUE_REACH_UNIT_M = 100
_MINIMUM_SPEED_LIMIT_M_S = 1.0
_ZONE_COLUMN, _OFFSET_COLUMN, _SHARE_COLUMN, _COLUMN_COUNT = range(4)
"""Columns of the coverage tables. The offset is the distance in metres between the zone's line and the lane's start."""


class LaneTable(NamedTuple):
    """Rows grouped by lane: those of lane ``i`` are ``rows[offsets[i] : offsets[i + 1]]``."""

    offsets: IntArray
    rows: FloatArray


def build_lane_table(rows: Iterable[tuple[float, ...]], column_count: int, lane_count: int) -> LaneTable:
    """Group `rows` by lane. Each holds a lane index, which is removed, followed by `column_count` values."""
    table = np.array(sorted(rows), float).reshape(-1, 1 + column_count)
    offsets = table[:, 0].searchsorted(np.arange(lane_count + 1))
    return LaneTable(offsets, np.ascontiguousarray(table[:, 1:]))


class Coverage:
    """The mapping from lanes to the zones that observe them.

    Attributes:
        lane_indices: Index of each lane id. The last index is that of `OFF_ROAD_LANE`.
        speed_limits_m_s: Speed limit by lane index.
        crossing_zones: Zone index by the edge id of a crossing.
    """

    def __init__(self, network: Network, zones: Sequence[Zone]) -> None:
        lanes = network.lanes
        self.zones = zones
        self.lane_indices = {lane: index for index, lane in enumerate([*lanes, OFF_ROAD_LANE])}
        speed_limits_m_s = [max(lane.speed_m_s, _MINIMUM_SPEED_LIMIT_M_S) for lane in lanes.values()]
        self.speed_limits_m_s = np.array([*speed_limits_m_s, _MINIMUM_SPEED_LIMIT_M_S])
        self.crossing_zones = {lanes[zone.lane].edge: index for index, zone in enumerate(zones) if zone.is_crossing}

        approach_rows = []
        exit_rows = []
        for zone_index, zone in enumerate(zones):
            for segment in zone.approach:
                if segment.distance_m < RANGE_M:
                    offset_m = segment.distance_m + lanes[segment.lane].length_m
                    approach_rows.append((self.lane_indices[segment.lane], zone_index, offset_m, segment.share))
            for segment in zone.exits:
                offset_m = segment.distance_m if segment.distance_m >= 0 else -np.inf
                exit_rows.append((self.lane_indices[segment.lane], zone_index, offset_m, segment.share))
        self._approaches = build_lane_table(approach_rows, _COLUMN_COUNT, len(self.lane_indices))
        self._exits = build_lane_table(exit_rows, _COLUMN_COUNT, len(self.lane_indices))

    def compute_measures(self, lane_indices: IntArray, positions_m: FloatArray, speeds_m_s: FloatArray) -> FloatArray:
        """Return the measures, shape (zones, MEASURES). Each argument has one element per vehicle."""
        measures = np.zeros((len(self.zones), MEASURES))
        _accumulate_measures.run(lane_indices, positions_m, speeds_m_s, *self._approaches, *self._exits, measures)
        return measures


@Kernel
def _accumulate_measures(
    lane_indices: Int1D,
    positions_m: Float1D,
    speeds_m_s: Float1D,
    approach_offsets: Int1D,
    approaches: Float2D,
    exit_offsets: Int1D,
    exits: Float2D,
    measures: Output[Float2D],
) -> None:
    """Add each vehicle to `measures`, in every zone that observes its lane."""
    for vehicle, lane in enumerate(lane_indices):
        speed_m_s = speeds_m_s[vehicle]
        channel = MOVING if speed_m_s >= HALTING_M_S else HALTED

        for row in range(exit_offsets[lane], exit_offsets[lane + 1]):
            zone = int(exits[row, _ZONE_COLUMN])
            share = exits[row, _SHARE_COLUMN]
            distance_m = exits[row, _OFFSET_COLUMN] + positions_m[vehicle]
            if distance_m >= EXIT_RANGE_M:
                continue
            band = BANDS
            while distance_m >= EXIT_ENDS_M[band - BANDS]:
                band += 1
            measures[zone, CHANNEL_COUNT * band + channel] += share
            measures[zone, CHANNEL_COUNT * band + SPEED] += share * speed_m_s / SPEED_UNIT_M_S

        for row in range(approach_offsets[lane], approach_offsets[lane + 1]):
            zone = int(approaches[row, _ZONE_COLUMN])
            share = approaches[row, _SHARE_COLUMN]
            distance_m = max(approaches[row, _OFFSET_COLUMN] - positions_m[vehicle], 0.0)
            if distance_m > RANGE_M:
                continue
            band = 0
            while distance_m > BAND_ENDS_M[band]:
                band += 1
            measures[zone, CHANNEL_COUNT * band + channel] += share
            measures[zone, CHANNEL_COUNT * band + SPEED] += share * speed_m_s / SPEED_UNIT_M_S
            proximity = share * _HALF_PROXIMITY_M / (_HALF_PROXIMITY_M + distance_m)
            measures[zone, NEAREST] = max(measures[zone, NEAREST], proximity)
            if channel == HALTED:
                queue_reach = share * (distance_m + _VEHICLE_LENGTH_M) / _QUEUE_REACH_UNIT_M
                measures[zone, QUEUE_REACH] = max(measures[zone, QUEUE_REACH], queue_reach)
                continue

            overrun_m = speed_m_s**2 / (2 * _DECELERATION_M_S2) - distance_m
            measures[zone, COMMITTED] += share * min(max(0.5 + overrun_m / _COMMITMENT_RAMP_M, 0.0), 1.0)
            arrival_s = distance_m / speed_m_s
            for bin_index in range(len(ARRIVALS_S) - 1):
                if arrival_s < ARRIVALS_S[bin_index + 1]:
                    bin_width_s = ARRIVALS_S[bin_index + 1] - ARRIVALS_S[bin_index]
                    next_bin_weight = (arrival_s - ARRIVALS_S[bin_index]) / bin_width_s
                    measures[zone, BANDED + bin_index] += share * (1 - next_bin_weight)
                    if BANDED + bin_index + 1 < COMMITTED:
                        measures[zone, BANDED + bin_index + 1] += share * next_bin_weight
                    break
