"""Predicts the arrivals at each stop line from the sensor readings."""

from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.control.lookahead.departure_table import MAX_ARRIVAL_S
from traffic_rl.env.layout import SignalLayout, build_sparse_matrix
from traffic_rl.sensors.coverage import BAND_ENDS_M, BANDS, CHANNEL_COUNT, HALTED, MOVING, SPEED, SPEED_UNIT_M_S

ACCELERATION_M_S2 = 2.0
UPSTREAM_WEIGHT = 0.5
"""The weight of a vehicle that has yet to pass an upstream signal, whose green may end first."""
FLOW_TIME_CONSTANT_S = 300.0
FLOW_SAMPLE_INTERVAL_S = 5.0
_FLOW_PRIOR_SAMPLE_COUNT = 3
"""The initial flow estimate, zero, has the weight of this many samples."""
_MIN_FLOW_ZONE_LENGTH_M = 15.0
_MIN_GROUP_SIZE = 0.03
_SPEED_BIN_COUNT = 36
"""Speeds are rounded to whole metres per second."""
_UPSTREAM_ARRIVALS_S = np.array([5, 9, 14, 19, 24])
"""The arrival times of vehicles that have yet to pass an upstream signal are rounded to these."""
_BAND_CENTERS_M = (np.array(BAND_ENDS_M) + np.array([0, *BAND_ENDS_M[:-1]])) / 2
_START_WAVE_SPEED_M_S = 3.5
"""The speed at which the start of discharge propagates through a queue: one vehicle length per headway."""
_UPSTREAM_SPEED_FACTOR = 0.8
"""The speed of a moving vehicle in an upstream zone, relative to the limit."""


class VehicleGroups(NamedTuple):
    """Vehicles that arrive together. Each array has one element per group."""

    zone_indices: IntArray
    vehicle_counts: FloatArray
    arrivals_s: IntArray
    queue_positions: FloatArray
    """The number of vehicles ahead of the group's middle."""


def compute_travel_time_s(distance_m: FloatArray, speed_m_s: FloatArray, limit_m_s: FloatArray) -> FloatArray:
    """Return the time to travel `distance_m`, accelerating from `speed_m_s` to `limit_m_s`."""
    limit_m_s = np.maximum(limit_m_s, speed_m_s)
    final_speed_m_s: FloatArray = np.minimum(limit_m_s, np.sqrt(speed_m_s**2 + 2 * ACCELERATION_M_S2 * distance_m))
    acceleration_distance_m = (final_speed_m_s**2 - speed_m_s**2) / (2 * ACCELERATION_M_S2)
    return (final_speed_m_s - speed_m_s) / ACCELERATION_M_S2 + (distance_m - acceleration_distance_m) / limit_m_s


class ArrivalForecast:
    """Groups each zone's traffic: one group per band, then one per arrival time of vehicles from upstream signals."""

    def __init__(self, layout: SignalLayout) -> None:
        zones = layout.zones
        lanes = layout.scenario.network.lanes
        limits_m_s = np.array([max(lanes[zone.lane].speed_m_s, 1.0) for zone in zones])
        self.detection_range_s = np.array([zone.length_m for zone in zones]) / limits_m_s
        """Shape (zones,). A vehicle that arrives later than this is not detected yet."""
        self.flow_veh_s = np.zeros(len(zones))
        """Shape (zones,): an exponential moving average."""
        self._lengths_m = np.array([max(zone.length_m, _MIN_FLOW_ZONE_LENGTH_M) for zone in zones])
        self._sample_count = 0

        upstream_group_count = len(_UPSTREAM_ARRIVALS_S) if layout.feeds else 0
        self._group_count = BANDS + upstream_group_count
        arrivals_s = np.empty((len(zones), self._group_count, _SPEED_BIN_COUNT))
        speeds_m_s = np.arange(_SPEED_BIN_COUNT, dtype=float)
        arrivals_s[:, :BANDS] = compute_travel_time_s(_BAND_CENTERS_M[:, None], speeds_m_s, limits_m_s[:, None, None])
        arrivals_s[:, BANDS:] = _UPSTREAM_ARRIVALS_S[:upstream_group_count, None]
        self._arrivals_s = np.minimum(arrivals_s, MAX_ARRIVAL_S).astype(int).reshape(-1, _SPEED_BIN_COUNT)
        """Shape (zones × groups, speed bins)."""

        self._vehicle_counts = np.zeros((len(zones), self._group_count))
        self._speed_sums = np.zeros_like(self._vehicle_counts)
        self._min_group_sizes = np.full_like(self._vehicle_counts, _MIN_GROUP_SIZE)
        self._min_group_sizes[layout.zone_lane_indices == 0, 0] = -1  # Every signal has at least one group.
        self._upstream_matrix = build_sparse_matrix(
            _list_upstream_entries(layout, limits_m_s),
            (len(zones) * len(_UPSTREAM_ARRIVALS_S), len(zones) * BANDS * CHANNEL_COUNT),
        )

    def update_flows(self, reading: FloatArray, elapsed_s: float) -> None:
        """Update `flow_veh_s`. A zone's flow is the sum of its vehicles' speeds, divided by its length."""
        if elapsed_s >= self._sample_count * FLOW_SAMPLE_INTERVAL_S:
            self._sample_count += 1
            flow_veh_s = reading[:, :BANDS, SPEED].sum(axis=1) * SPEED_UNIT_M_S / self._lengths_m
            weight = max(
                1 / (self._sample_count + _FLOW_PRIOR_SAMPLE_COUNT), FLOW_SAMPLE_INTERVAL_S / FLOW_TIME_CONSTANT_S
            )
            self.flow_veh_s += weight * (flow_veh_s - self.flow_veh_s)

    def predict_groups(self, reading: FloatArray, green_shares: FloatArray, zone_mask: BoolArray) -> VehicleGroups:
        """Return the vehicle groups, sorted by zone. A signal's first zone always has a group, which may be empty.

        Args:
            reading: Shape (zones, bands, channels).
            green_shares: Shape (zones,): the share of each zone's traffic that the current stage serves.
            zone_mask: Shape (zones,): the zones to include.
        """
        bands = reading[:, :BANDS]
        vehicle_counts = self._vehicle_counts
        np.add(bands[..., HALTED], bands[..., MOVING], out=vehicle_counts[:, :BANDS])
        self._speed_sums[:, :BANDS] = bands[..., SPEED]
        if self._group_count > BANDS:
            discharging = bands * green_shares[:, None, None]
            vehicle_counts[:, BANDS:] = (self._upstream_matrix @ discharging.ravel()).reshape(len(bands), -1)
        indices = ((vehicle_counts > self._min_group_sizes) & zone_mask[:, None]).ravel().nonzero()[0]
        group_sizes = vehicle_counts.take(indices) + 1e-9
        speeds_m_s = self._speed_sums.take(indices) * SPEED_UNIT_M_S / group_sizes
        speed_bins = np.minimum(speeds_m_s + 0.5, _SPEED_BIN_COUNT - 1).astype(int)
        queue_positions = vehicle_counts.cumsum(axis=1).take(indices) - group_sizes / 2
        arrivals_s = self._arrivals_s[indices, speed_bins]
        return VehicleGroups(indices // self._group_count, group_sizes, arrivals_s, queue_positions)


def _list_upstream_entries(layout: SignalLayout, limits_m_s: FloatArray) -> list[tuple[int, int, float]]:
    """Return the entries of the matrix from (zones, bands, channels) readings to (zones, arrival times) counts."""
    entries = []
    for feed in layout.feeds:
        link_time_s = feed.distance_m / limits_m_s[feed.downstream_zone]
        speeds_m_s = {HALTED: _START_WAVE_SPEED_M_S, MOVING: limits_m_s[feed.upstream_zone] * _UPSTREAM_SPEED_FACTOR}
        for channel, speed_m_s in speeds_m_s.items():
            for band, arrival_s in enumerate(_BAND_CENTERS_M / speed_m_s + link_time_s):
                if arrival_s < MAX_ARRIVAL_S:
                    arrival_index = int(np.abs(_UPSTREAM_ARRIVALS_S - arrival_s).argmin())
                    row = feed.downstream_zone * len(_UPSTREAM_ARRIVALS_S) + arrival_index
                    column = (feed.upstream_zone * BANDS + band) * CHANNEL_COUNT + channel
                    entries.append((row, column, feed.share * UPSTREAM_WEIGHT))
    return entries
