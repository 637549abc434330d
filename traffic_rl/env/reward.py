"""The reward: the negative of the time that travellers lose at a signal.

This is the only definition. `reward_transforms` holds the transformations that the learners apply to it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from traffic_rl.arrays import FloatArray
from traffic_rl.env.episode import Episode
from traffic_rl.env.layout import SignalLayout, build_sparse_matrix
from traffic_rl.errors import InputError
from traffic_rl.kernels import Float1D, Float2D, Int1D, Kernel, Output
from traffic_rl.sensors.coverage import build_lane_table
from traffic_rl.sensors.zones import LaneSegment

ON_ROAD, BACKLOG, LOSS_SOURCE_COUNT = range(3)
"""Rows of the loss rates: travellers on the road and at crossings, and vehicles waiting to enter the network."""
_ZONE_COLUMN, _SHARE_COLUMN, _COLUMN_COUNT = range(3)


@dataclass(frozen=True)
class RewardWeights:
    """Weights of the terms of a signal's reward. The time lost by vehicles in its own zones has weight 1.

    Args:
        downstream: Weight of the time lost at the next signals, on the lanes that this signal feeds.
        neighbours: Weight of the time lost in all zones of each neighbour.
        pedestrian: Weight of a pedestrian's waiting time, relative to a vehicle's.
        upstream: Weight of the time lost on the lanes that feed this signal, which discourages blocking them.
    """

    downstream: float = 0.6
    neighbours: float = 0.05
    pedestrian: float = 1.0
    upstream: float = 0.8

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not value >= 0:  # This also rejects NaN.
                raise InputError(f"The reward weight '{name}' is {value}. Give 0 or more.")


class CreditMatrices(NamedTuple):
    """The weight of each zone's loss in each signal's reward is the sum of these matrices of shape (signals, zones)."""

    local: sparse.csr_array
    """The signal's own zones."""
    downstream: sparse.csr_array
    """The zones that the signal feeds, and all zones of its neighbours."""
    upstream: sparse.csr_array
    """The zones that feed the signal."""


class LaneShare(NamedTuple):
    """The fraction of the loss on a lane that is attributed to a zone."""

    lane: str
    zone_index: int
    share: float


class LossShares(NamedTuple):
    """The lane shares before the stop lines, and beyond them."""

    approaches: list[LaneShare]
    exits: list[LaneShare]


class TimeLossReward:
    """The default reward of one episode. It reads the ground truth, so sensor faults do not affect it."""

    def __init__(self, episode: Episode, weights: RewardWeights = RewardWeights()) -> None:
        layout = episode.layout
        self._episode = episode
        self._weights = weights
        self.credit = build_credit_matrices(layout, weights)
        self._total_credit = self.credit.local + self.credit.downstream + self.credit.upstream

        shares = compute_loss_shares(layout)
        lane_indices = layout.coverage.lane_indices
        rows = ((lane_indices[lane], zone_index, share) for lane, zone_index, share in shares.approaches + shares.exits)
        self._share_table = build_lane_table(rows, _COLUMN_COUNT, len(lane_indices))
        self._backlog_counter = _BacklogCounter(episode, shares.approaches)
        self._intermediate_rate_sum = np.zeros(len(layout.zones))
        """The sum of the rates after each simulation step of the latest interval but the last."""
        if layout.interval_steps > 1:
            episode.step_callbacks.append(self._accumulate_rates)

    def reward(self) -> FloatArray:
        """Return the negative of the weighted seconds lost since the previous decision, shape (signals,)."""
        weighted_loss_s: FloatArray = self._total_credit @ self.compute_interval_loss_s(self.compute_loss_rates())
        return -weighted_loss_s

    def compute_loss_rates(self) -> FloatArray:
        """Return the current loss in seconds per second, shape (2, zones), with the rows `ON_ROAD` and `BACKLOG`."""
        detectors = self._episode.detectors
        coverage = self._episode.layout.coverage
        rates = np.zeros((LOSS_SOURCE_COUNT, len(coverage.zones)))
        _accumulate_vehicle_loss.run(
            detectors.lane_indices, detectors.speeds_m_s, coverage.speed_limits_m_s, *self._share_table, rates
        )
        if coverage.crossing_zones:
            rates[ON_ROAD] += self._weights.pedestrian * detectors.pedestrian_counts
        rates[BACKLOG] = self._backlog_counter.count_vehicles()
        return rates

    def compute_interval_loss_s(self, final_rates: FloatArray) -> FloatArray:
        """Return the seconds lost since the previous decision, summed over the simulation steps, shape (zones,).

        Args:
            final_rates: The result of `compute_loss_rates` at the end of the interval.
        """
        rate_sum: FloatArray = self._intermediate_rate_sum + final_rates.sum(axis=0)
        return rate_sum * self._episode.layout.scenario.step_s

    def _accumulate_rates(self) -> None:
        """Add the current rates, except at an interval's last step, after which the episode reads the detectors."""
        simulation = self._episode.simulation
        step_in_interval = simulation.current_step % self._episode.layout.interval_steps
        if step_in_interval == 1:
            self._intermediate_rate_sum[:] = 0
        if step_in_interval and simulation.current_step < simulation.last_step:
            self._episode.detectors.read_ground_truth()
            self._intermediate_rate_sum += self.compute_loss_rates().sum(axis=0)


class _BacklogCounter:
    """Counts the vehicles that wait to enter the network, by the zones that their first edge leads to."""

    def __init__(self, episode: Episode, approaches: Sequence[LaneShare]) -> None:
        lanes = episode.layout.scenario.network.lanes
        lanes_by_edge = defaultdict(set)
        for lane, _, _ in approaches:
            lanes_by_edge[lanes[lane].edge].add(lane)
        self._zone_shares_by_edge: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for lane, zone_index, share in approaches:
            edge = lanes[lane].edge
            self._zone_shares_by_edge[edge].append((zone_index, share / len(lanes_by_edge[edge])))
        self._simulation = episode.simulation
        self._get_pending_ids = episode.simulation.get_function("simulation", "getPendingVehicles")
        self._pending_ids: tuple[str, ...] = ()
        self._first_edges: dict[str, str] = {}
        self._counts = np.zeros(len(episode.layout.zones))

    def count_vehicles(self) -> FloatArray:
        """Return the current backlog, shape (zones,). Later calls update the same array."""
        pending_ids = self._get_pending_ids()
        if pending_ids != self._pending_ids:
            self._pending_ids = pending_ids
            self._update_counts(set(pending_ids))
        return self._counts

    def _update_counts(self, pending_ids: set[str]) -> None:
        for vehicle_id in sorted(self._first_edges.keys() - pending_ids):
            self._add_vehicles(self._first_edges.pop(vehicle_id), -1)
        for vehicle_id in sorted(pending_ids - self._first_edges.keys()):
            self._first_edges[vehicle_id] = self._simulation.sumo.vehicle.getRoute(vehicle_id)[0]
            self._add_vehicles(self._first_edges[vehicle_id], 1)

    def _add_vehicles(self, edge: str, count: int) -> None:
        for zone_index, share in self._zone_shares_by_edge.get(edge, ()):
            self._counts[zone_index] = max(self._counts[zone_index] + count * share, 0)


@Kernel
def _accumulate_vehicle_loss(
    lane_indices: Int1D,
    speeds_m_s: Float1D,
    speed_limits_m_s: Float1D,
    offsets: Int1D,
    shares: Float2D,
    rates: Output[Float2D],
) -> None:
    """Add each vehicle's loss rate, 1 - speed / speed limit, to the zones that share its lane."""
    for vehicle, lane in enumerate(lane_indices):
        loss_rate = max(1 - speeds_m_s[vehicle] / speed_limits_m_s[lane], 0.0)
        for row in range(offsets[lane], offsets[lane + 1]):
            rates[ON_ROAD, int(shares[row, _ZONE_COLUMN])] += loss_rate * shares[row, _SHARE_COLUMN]


@lru_cache(maxsize=1)
def compute_loss_shares(layout: SignalLayout) -> LossShares:
    """Return how the loss on each lane is attributed to zones. A signal counts no vehicle more than once."""
    approaches = [(segment, index) for index, zone in enumerate(layout.zones) for segment in zone.approach]
    approach_lanes = {segment.lane for segment, _ in approaches}
    # Vehicles still lose time while they accelerate beyond the stop line.
    exits = [
        (segment, index)
        for index, zone in enumerate(layout.zones)
        for segment in zone.exits
        if segment.distance_m < 0 or segment.lane not in approach_lanes
    ]
    return LossShares(
        _normalize_shares(layout, approaches, minimum_divisor=1.0),
        _normalize_shares(layout, exits, minimum_divisor=0.0),
    )


def _normalize_shares(
    layout: SignalLayout, segments: Sequence[tuple[LaneSegment, int]], minimum_divisor: float
) -> list[LaneShare]:
    """Divide the share of each (segment, zone index) by its signal's total for that lane, or by `minimum_divisor`."""
    totals: dict[tuple[str, int], float] = defaultdict(float)
    for segment, zone_index in segments:
        totals[segment.lane, layout.zones[zone_index].signal_index] += segment.share
    shares = []
    for segment, zone_index in segments:
        divisor = max(totals[segment.lane, layout.zones[zone_index].signal_index], minimum_divisor)
        shares.append(LaneShare(segment.lane, zone_index, segment.share / divisor))
    return shares


def build_credit_matrices(layout: SignalLayout, weights: RewardWeights) -> CreditMatrices:
    """Return the weight of each zone's loss in each signal's reward."""
    zone_signals = layout.zone_signal_indices.tolist()
    downstream_entries = set()
    upstream_entries = set()
    for feed in layout.feeds:
        upstream_signal = zone_signals[feed.upstream_zone]
        downstream_signal = zone_signals[feed.downstream_zone]
        if upstream_signal != downstream_signal:
            downstream_entries.add((upstream_signal, feed.downstream_zone, weights.downstream))
            upstream_entries.add((downstream_signal, feed.upstream_zone, weights.upstream))
    local_entries = [(signal, zone, 1.0) for zone, signal in enumerate(zone_signals)]
    neighbour_entries = [
        (neighbour, zone, weights.neighbours)
        for zone, signal in enumerate(zone_signals)
        for neighbour in layout.neighbours[signal]
    ]
    shape = (len(layout.ids), len(layout.zones))
    return CreditMatrices(
        local=build_sparse_matrix(local_entries, shape),
        downstream=build_sparse_matrix(sorted(downstream_entries) + neighbour_entries, shape),
        upstream=build_sparse_matrix(sorted(upstream_entries), shape),
    )
