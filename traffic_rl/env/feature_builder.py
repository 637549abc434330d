"""The default observation: features computed from a signal's sensors and those of its neighbours."""

from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.env import observation as feature
from traffic_rl.env.feature_kernels import (
    ZONE_STATE_SIZE,
    compute_lane_features,
    compute_stage_features,
    propagate_neighbour_features,
)
from traffic_rl.env.layout import Feed, SignalLayout
from traffic_rl.env.signal_observation import SignalObservation
from traffic_rl.sensors.coverage import SPEED_UNIT_M_S
from traffic_rl.sensors.zones import RANGE_M, Zone, compute_link_shares

_CLEARANCE_UNIT_S = 3
_COMMITMENT_UNIT_S = 8
_INTERVAL_UNIT_S = 5
_MAX_SPEED_LIMIT_FEATURE = 2.5
_PROXIMITY_DECAY_M = 100
_SHORT_ZONE_DECAY_M = 30
_LEFT_DIRECTIONS = "lLt"
_RIGHT_DIRECTIONS = "rR"


class FeatureArrays(NamedTuple):
    """The features of all signals at one decision. Padded lanes and stages are all zeros."""

    lanes: FloatArray
    """Shape (signals, lanes, LANE_FEATURES)."""
    service: FloatArray
    """Shape (signals, stages, lanes, 2), as in `SignalLayout`."""
    stages: FloatArray
    """Shape (signals, stages, STAGE_FEATURES)."""
    mask: BoolArray
    """Shape (signals, stages). The action mask."""


class FeatureBuilder:
    """Converts one episode's observations to features. It holds moving averages, so create one per episode."""

    def __init__(self, layout: SignalLayout) -> None:
        self._layout = layout
        signal_indices = layout.zone_signal_indices
        lane_indices = layout.zone_lane_indices
        self._zone_service = np.ascontiguousarray(layout.service[signal_indices, :, lane_indices])
        self._zone_states = np.zeros((len(layout.zones), ZONE_STATE_SIZE))

        upstream_zones, downstream_zones, shares, distances_m = np.array(layout.feeds).reshape(-1, len(Feed._fields)).T
        self._feed_zones = np.stack([upstream_zones, downstream_zones], axis=1).astype(int, order="C")
        self._feed_weights = np.stack([shares, _compute_proximity(distances_m), distances_m], axis=1)

        self._lanes = np.zeros((len(layout.ids), layout.lanes, feature.LANE_FEATURES), np.float32)
        self._lanes[signal_indices, lane_indices] = _compute_static_features(layout)

        self._clearance_features = np.log1p(layout.clearance_s / _CLEARANCE_UNIT_S)
        self._commitment_features = np.log1p(layout.commitment_s / _COMMITMENT_UNIT_S)
        self._stages = np.zeros((len(layout.ids), layout.stages, feature.STAGE_FEATURES), np.float32)
        interval_feature = min(layout.interval_s / _INTERVAL_UNIT_S, feature.LIMIT)
        self._stages[layout.valid_stage_mask, feature.INTERVAL] = interval_feature
        self._stages[layout.valid_stage_mask, feature.CYCLIC] = layout.timing.order == "cyclic"

    def build_features(self, observation: SignalObservation) -> FeatureArrays:
        """Return the features of `observation`. Call exactly once per decision; the next call overwrites the arrays."""
        layout = self._layout
        compute_lane_features.run(
            observation.measures,
            layout.zone_signal_indices,
            layout.zone_lane_indices,
            layout.zone_storage_capacity,
            self._zone_service,
            observation.stage,
            observation.green_start_step,
            observation.step,
            layout.scenario.step_s,
            layout.interval_s,
            self._zone_states,
            self._lanes,
        )
        propagate_neighbour_features.run(
            layout.zone_signal_indices,
            layout.zone_lane_indices,
            self._feed_zones,
            self._feed_weights,
            self._zone_states,
            self._lanes,
        )
        compute_stage_features.run(
            layout.stage_counts,
            self._clearance_features,
            self._commitment_features,
            observation.stage,
            observation.green_start_step,
            observation.latest_hold_step,
            observation.service_deadline_step,
            observation.step,
            layout.scenario.step_s,
            self._stages,
        )
        return FeatureArrays(self._lanes, layout.service, self._stages, observation.action_mask)


def _compute_proximity(distance_m: FloatArray | float) -> FloatArray:
    """Return 1 at distance 0, decaying exponentially with `distance_m`."""
    proximity: FloatArray = np.exp(-np.asarray(distance_m) / _PROXIMITY_DECAY_M)
    return proximity


def _compute_turn_share(zone: Zone, directions: str) -> float:
    """Return the share of the zone's traffic whose SUMO direction code is in `directions`."""
    return sum(share for link, share in compute_link_shares(zone.links) if link.direction in directions)


def _compute_static_features(layout: SignalLayout) -> FloatArray:
    """Return the features that are constant during an episode, shape (zones, LANE_FEATURES). The others are 0."""
    network = layout.scenario.network
    # `LEFT` always means the turn across oncoming traffic.
    far_side_directions = _RIGHT_DIRECTIONS if network.left_hand else _LEFT_DIRECTIONS
    near_side_directions = _LEFT_DIRECTIONS if network.left_hand else _RIGHT_DIRECTIONS
    features = np.zeros((len(layout.zones), feature.LANE_FEATURES))
    for zone, values in zip(layout.zones, features, strict=True):
        lane = network.lanes[zone.lane]
        values[feature.PRESENT] = 1
        values[feature.LENGTH] = zone.length_m / RANGE_M
        values[feature.LEFT] = _compute_turn_share(zone, far_side_directions)
        values[feature.RIGHT] = _compute_turn_share(zone, near_side_directions)
        values[feature.CROSSING] = zone.is_crossing
        values[feature.NO_ROAD] = not lane.road
        if not zone.is_crossing:
            values[feature.SPEED_LIMIT] = min(lane.speed_m_s / SPEED_UNIT_M_S, _MAX_SPEED_LIMIT_FEATURE)
            values[feature.SHORT] = np.exp(-zone.length_m / _SHORT_ZONE_DECAY_M)
    for feed in layout.feeds:
        features[feed.downstream_zone, feature.FED] = 1
        features[feed.upstream_zone, feature.FEEDING] += feed.share * _compute_proximity(feed.distance_m)
    return np.minimum(features, feature.LIMIT)
