"""Counts of the vehicles that enter and leave each zone."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_kernels import GREEN_THRESHOLD
from traffic_rl.env.layout import SignalLayout, build_sparse_matrix
from traffic_rl.env.observation import PERMITTED, PROTECTED, VEHICLES, VEHICLES_UNIT
from traffic_rl.env.reward import compute_loss_shares
from traffic_rl.sensors.coverage import OFF_ROAD_LANE

type LaneTransitions = IntArray
"""Shape (2, vehicles). The previous and the current lane index of each vehicle whose lane has changed."""


class DischargeCounter:
    """Counts the vehicles that leave each zone, from the ground truth."""

    def __init__(self, episode: Episode) -> None:
        layout = episode.layout
        lane_indices = layout.coverage.lane_indices
        zone_count = len(layout.zones)
        approaches = compute_loss_shares(layout).approaches
        share_entries = ((lane_indices[lane], zone_index, share) for lane, zone_index, share in approaches)
        self._lane_shares = build_sparse_matrix(share_entries, (len(lane_indices), zone_count))

        zone_edges = [layout.scenario.network.lanes[zone.lane].edge for zone in layout.zones]
        _, edge_indices = np.unique(zone_edges, return_inverse=True)
        edge_entries = zip(range(zone_count), edge_indices, repeat(1.0))
        zone_edge_matrix = build_sparse_matrix(edge_entries, (zone_count, zone_count))
        self._is_on_approach = (self._lane_shares @ zone_edge_matrix @ zone_edge_matrix.T) > 0
        """Shape (lanes, zones). Whether a lane leads to any zone on the same edge as that zone."""

        self._detectors = episode.detectors
        self._off_road_index = lane_indices[OFF_ROAD_LANE]
        self._previous_ids: Sequence[str] = ()
        self._previous_lanes: IntArray = np.zeros(0, int)

    def read_lane_transitions(self) -> LaneTransitions:
        """Return the transitions since the previous call. Call once after each step."""
        vehicle_ids = self._detectors.vehicle_ids
        lane_indices = self._detectors.lane_indices
        current_lanes = lane_indices
        if vehicle_ids != self._previous_ids:
            lanes_by_vehicle = dict(zip(vehicle_ids, lane_indices.tolist(), strict=True))
            aligned_lanes = map(lanes_by_vehicle.get, self._previous_ids, repeat(self._off_road_index))
            current_lanes = np.fromiter(aligned_lanes, int, len(self._previous_ids))
        has_moved = current_lanes != self._previous_lanes
        transitions = np.array([self._previous_lanes[has_moved], current_lanes[has_moved]])
        self._previous_ids = vehicle_ids
        self._previous_lanes = lane_indices
        return transitions

    def count_discharges(self, transitions: Sequence[LaneTransitions]) -> FloatArray:
        """Return the vehicles that left each zone's approach, shape (steps, zones). Lane changes do not count."""
        previous_lanes, current_lanes = np.concatenate(transitions, axis=1)
        step_indices = np.repeat(np.arange(len(transitions)), [step.shape[1] for step in transitions])
        previous_shares = self._lane_shares[previous_lanes]
        discharges = (previous_shares - previous_shares * self._is_on_approach[current_lanes]).tocoo()
        counts = np.zeros((len(transitions), discharges.shape[1]))
        np.add.at(counts, (step_indices[discharges.row], discharges.col), discharges.data)
        return counts


def compute_excess_arrivals(
    layout: SignalLayout, lane_features: FloatArray, discharge_counts: FloatArray
) -> FloatArray:
    """Return the number of vehicles that entered each zone, minus the zone's mean.

    Args:
        layout: The layout of the episode.
        lane_features: Shape (steps + 1, signals, lanes, LANE_FEATURES), from sensors without faults.
        discharge_counts: Shape (steps, zones).

    Returns:
        Shape (steps, zones, 2): the arrivals on green, and on red. They are 0 for a zone that its own signal feeds.
    """
    zone_signals = layout.zone_signal_indices
    zone_features = lane_features[..., [VEHICLES, PROTECTED, PERMITTED]][:, zone_signals, layout.zone_lane_indices]
    vehicles, protected, permitted = np.moveaxis(zone_features, -1, 0)
    arrivals = np.diff(vehicles, axis=0) * VEHICLES_UNIT + discharge_counts
    arrivals -= arrivals.mean(axis=0)
    self_fed_zones = [
        feed.downstream_zone
        for feed in layout.feeds
        if zone_signals[feed.upstream_zone] == zone_signals[feed.downstream_zone]
    ]
    arrivals[:, self_fed_zones] = 0
    is_green = protected[:-1] + permitted[:-1] > GREEN_THRESHOLD
    return np.stack([np.where(is_green, arrivals, 0), np.where(is_green, 0, arrivals)], axis=2)
