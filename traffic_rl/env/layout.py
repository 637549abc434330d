"""The static description of a scenario's controlled signals, as arrays."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.errors import InputError
from traffic_rl.scenario.config import Scenario
from traffic_rl.sensors.coverage import Coverage
from traffic_rl.sensors.zones import RANGE_M, Zone, compute_link_shares, find_zones
from traffic_rl.signals.aspects import PERMISSIVE_PRIORITY, PROTECTED_PRIORITY, get_priority
from traffic_rl.signals.notes import build_notes
from traffic_rl.signals.scenario_models import build_signal_models
from traffic_rl.signals.timing import Timing, compute_decision_steps

GRIDLOCK_S = 600.0
PROTECTED_SERVICE, PERMITTED_SERVICE, SERVICE_CHANNEL_COUNT = range(3)
"""Indices into the last axis of `SignalLayout.service`, and its length."""
_RIGHT_ON_RED_ASPECT = "s"
_RIGHT_ON_RED_SERVICE = 0.5
_JAM_SPACING_M = 7.5
_MAX_LISTED_REASONS = 5


class Feed(NamedTuple):
    """A flow of traffic from one zone to the next. Zones are indices into `SignalLayout.zones`."""

    upstream_zone: int
    downstream_zone: int
    share: float
    """Fraction of the upstream zone's traffic."""
    distance_m: float
    """Distance between the two stop lines."""


def build_sparse_matrix(entries: Iterable[tuple[int, int, float]], shape: tuple[int, int]) -> sparse.csr_array:
    """Build a matrix from (row, column, value) entries. Entries with the same indices are summed."""
    rows, columns, values = np.array(list(entries), float).reshape(-1, 3).T
    return sparse.csr_array((values, (rows.astype(int), columns.astype(int))), shape)


class SignalLayout:
    """Everything about the controlled signals that is constant during an episode.

    Signals are indexed in the order of `ids`. The stage and lane axes are padded to the largest signal's.

    Attributes:
        signals: The model of each controlled signal.
        uncontrolled: The reason why a signal cannot be controlled, by signal id.
        notes: Sentences for the report on where controllers depart from the scenario's plans, such as computed yellows.
        interval_steps: Simulation steps between decisions.
        gridlock_s: A vehicle that is halted for this long is in a gridlock.
        zone_signal_indices: Shape (zones,). Each zone's index on the signal axis.
        zone_lane_indices: Shape (zones,). Each zone's index on the lane axis.
        stage_counts: Shape (signals,).
        stages: Length of the stage axis.
        lanes: Length of the lane axis.
        valid_stage_mask: Shape (signals, stages). False for padding.
        service: Shape (signals, stages, lanes, 2). The share of a lane's traffic that a stage protects, and permits.
        clearance_s: Shape (signals, from stage, to stage). Time from the decision until the new stage is fully green.
        commitment_s: Shape (signals, from stage, to stage). Time from the decision until the signal may switch again.
    """

    def __init__(self, scenario: Scenario, timing: Timing) -> None:
        self.scenario = scenario
        self.timing = timing
        self.signals, self.uncontrolled = build_signal_models(scenario, timing)
        self.ids = [model.signal.id for model in self.signals]
        self.notes: tuple[str, ...] = build_notes(scenario, self.signals, timing)
        self.interval_steps = compute_decision_steps(timing, scenario.step_s)
        self.interval_s = self.interval_steps * scenario.step_s
        self.gridlock_s = max([GRIDLOCK_S, *(2 * model.max_wait_s for model in self.signals)])

        self.zones = find_zones(scenario.network, [model.signal for model in self.signals])
        self.coverage = Coverage(scenario.network, self.zones)
        self.zone_signal_indices: IntArray = np.array([zone.signal_index for zone in self.zones], int)
        first_zone_indices = np.searchsorted(self.zone_signal_indices, self.zone_signal_indices)
        self.zone_lane_indices: IntArray = np.arange(len(self.zones)) - first_zone_indices

        self.stage_counts: IntArray = np.array([len(model.stages) for model in self.signals], int)
        self.stages = int(self.stage_counts.max(initial=1))
        self.lanes = int(self.zone_lane_indices.max(initial=0)) + 1
        self.valid_stage_mask: BoolArray = np.arange(self.stages) < self.stage_counts[:, None]
        self.service = self._compute_service()
        self.clearance_s, self.commitment_s = self._compute_transition_times_s()

    def require_signals(self) -> None:
        """Raise `InputError` if the scenario has no controllable signal."""
        if self.signals:
            return
        reasons = [f"'{signal_id}': {reason}" for signal_id, reason in self.uncontrolled.items()]
        raise InputError(
            f"{self.scenario.source} has no signal that can be controlled "
            f"({'; '.join(reasons[:_MAX_LISTED_REASONS])}). Give a signal a plan with two or more stages."
        )

    def group_by_signal(self, values: np.ndarray) -> FloatArray:
        """Scatter `values` of shape (zones, ...) into a zero-padded array of shape (signals, lanes, ...)."""
        padded = np.zeros((len(self.ids), self.lanes, *values.shape[1:]))
        padded[self.zone_signal_indices, self.zone_lane_indices] = values
        return padded

    @cached_property
    def zone_storage_capacity(self) -> FloatArray:
        """Shape (zones,). The number of vehicles that the sensors count when a zone is full."""
        capacities = [self._compute_detected_length_m(zone) / _JAM_SPACING_M for zone in self.zones]
        return np.array([max(capacity, 1.0) for capacity in capacities])

    @cached_property
    def feeds(self) -> list[Feed]:
        """The flows between zones, ordered by downstream zone."""
        zone_indices = {zone.lane: index for index, zone in enumerate(self.zones)}
        return [
            Feed(zone_indices[segment.lane], zone_index, segment.share, segment.distance_m)
            for zone_index, zone in enumerate(self.zones)
            for _, segment in zone.feeders
            if segment.lane in zone_indices
        ]

    @cached_property
    def neighbours(self) -> list[list[int]]:
        """For each signal, the indices of the other signals that send it traffic or receive its traffic."""
        adjacency: list[set[int]] = [set() for _ in self.ids]
        for feed in self.feeds:
            upstream_signal = self.zones[feed.upstream_zone].signal_index
            downstream_signal = self.zones[feed.downstream_zone].signal_index
            adjacency[upstream_signal].add(downstream_signal)
            adjacency[downstream_signal].add(upstream_signal)
        return [sorted(indices - {signal_index}) for signal_index, indices in enumerate(adjacency)]

    @cached_property
    def adjacency(self) -> BoolArray:
        """Shape (signals, signals). True where two signals are `neighbours`: symmetric, with a false diagonal."""
        matrix = np.zeros((len(self.ids), len(self.ids)), bool)
        for signal_index, neighbour_indices in enumerate(self.neighbours):
            matrix[signal_index, neighbour_indices] = True
        return matrix

    def _compute_service(self) -> FloatArray:
        service = np.zeros((len(self.ids), self.stages, self.lanes, SERVICE_CHANNEL_COUNT), np.float32)
        for zone, lane_index in zip(self.zones, self.zone_lane_indices, strict=True):
            for stage_index, stage in enumerate(self.signals[zone.signal_index].stages):
                for link, share in compute_link_shares(zone.links):
                    protected, permitted = _get_aspect_service(stage.state[link.index])
                    service[zone.signal_index, stage_index, lane_index] += (share * protected, share * permitted)
        return service

    def _compute_transition_times_s(self) -> tuple[FloatArray, FloatArray]:
        """Return `clearance_s` and `commitment_s`."""
        clearance_s = np.zeros((len(self.ids), self.stages, self.stages), np.float32)
        commitment_s = np.zeros_like(clearance_s)
        for signal_index, model in enumerate(self.signals):
            for (from_stage, to_stage), transition in model.transitions.items():
                clearance_s[signal_index, from_stage, to_stage] = transition.length_steps * self.scenario.step_s
                commitment_s[signal_index, from_stage, to_stage] = transition.ready_step * self.scenario.step_s
        return clearance_s, commitment_s

    def _compute_detected_length_m(self, zone: Zone) -> float:
        """Return the length of the zone's approach lanes within `RANGE_M`, weighted by their shares."""
        lanes = self.scenario.network.lanes
        return sum(
            segment.share * max(min(lanes[segment.lane].length_m, RANGE_M - segment.distance_m), 0)
            for segment in zone.approach
        )


def _get_aspect_service(aspect: str) -> tuple[float, float]:
    """Return the protected and the permitted service that `aspect` gives its link."""
    priority = get_priority(aspect)
    protected = float(priority == PROTECTED_PRIORITY)
    permitted = _RIGHT_ON_RED_SERVICE if aspect == _RIGHT_ON_RED_ASPECT else float(priority == PERMISSIVE_PRIORITY)
    return protected, permitted
