"""The cycle and the splits of one signal, from Webster's delay formula."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.control.webster.constraints import MAX_SEARCHED_CYCLE_S, PlanTiming, TimingConstraints
from traffic_rl.control.webster.measurement import MovementIndex, PlanMeasurement
from traffic_rl.scenario.network import Network
from traffic_rl.signals.aspects import GREEN, PERMISSIVE_PRIORITY, PROTECTED_PRIORITY, get_priority

SATURATION_VEH_S = 0.5
"""The prior for a lane's saturation flow. `SignalDelayModel.calibrate_capacities` corrects it for each movement."""
MAX_CYCLE_S = 180
STOP_LOSS_S = 5.0
"""The time that deceleration and acceleration add to a wait."""
_CRITICAL_GAP_S = 5.0
_RIGHT_ON_RED_RATE = 0.5
_RIGHT_ON_RED_ASPECT = "s"
_LANE_BALANCING_ITERATIONS = 12
_CAPACITY_FACTORS = np.geomspace(0.2, 1.6, 37)
_PRIOR_WEIGHT = 0.5
_DELAY_NOISE_S = 10.0
_HALF_WEIGHT_VEHICLE_COUNT = 10
"""In calibration, a movement with this many vehicles has half the full weight."""


class SplitSolution(NamedTuple):
    """The best splits for one cycle."""

    delay_rate: float
    """Vehicle-seconds of delay per second."""
    timing: PlanTiming


def compute_webster_delay_s(
    squared_reds_s: FloatArray,
    green_ratio: FloatArray,
    saturation_degree: FloatArray,
    capacity_veh_s: FloatArray,
    period_s: float,
) -> FloatArray:
    """Return Webster's uniform delay plus his random delay in its time-dependent form, which is finite when saturated.

    Args:
        squared_reds_s: The sum of the squared red durations, divided by the cycle.
        green_ratio: The effective green, divided by the cycle.
        saturation_degree: The flow, divided by `capacity_veh_s`.
        capacity_veh_s: The capacity.
        period_s: The duration of the demand.
    """
    uniform_delay_s = squared_reds_s / 2 / np.maximum(1 - np.minimum(saturation_degree, 1) * green_ratio, 0.05)
    overflow = saturation_degree - 1
    root = np.sqrt(overflow**2 + 4 * saturation_degree / (capacity_veh_s * period_s))
    delay_s: FloatArray = uniform_delay_s + period_s / 4 * (overflow + root)
    return delay_s


class SignalDelayModel:
    """A signal's delay as a function of its phase durations. Arrays are indexed by lane-to-lane connection.

    Args:
        constraints: The signal's phases.
        network: The road network.
        movement_index: The indices of `movement_flows_veh_s`.
        movement_flows_veh_s: Shape (movements,).
        period_s: The duration of those flows.
    """

    def __init__(
        self,
        constraints: TimingConstraints,
        network: Network,
        movement_index: MovementIndex,
        movement_flows_veh_s: FloatArray,
        period_s: float,
    ) -> None:
        self.constraints = constraints
        self._period_s = period_s
        self._links = constraints.model.signal.connections
        lanes = network.lanes
        self.movement_indices = np.array(
            [movement_index.indices[lanes[link.source].edge, lanes[link.target].edge] for link in self._links]
        )
        self._same_lane = np.array(
            [[link.source == other.source for other in self._links] for link in self._links], float
        )
        self._is_crossing = np.array([link.crossing is not None for link in self._links])
        flow_veh_s = self._split_flows_by_lane(network, movement_flows_veh_s)
        self.discharge_rates = self._compute_discharge_rates(flow_veh_s)
        """Shape (phases, connections), relative to the saturation flow."""
        self.flow_veh_s = flow_veh_s * self.discharge_rates.any(axis=0)
        self._red_phases, self._red_links = self._build_red_matrices()
        self._capacity_factors: FloatArray = np.ones(len(self._links))

    def compute_delays_s(self, durations_s: FloatArray, capacity_factors: FloatArray) -> FloatArray:
        """Return the (..., connections) mean delays for (..., phases) `durations_s` and scaled saturation flows."""
        cycle_s = durations_s.sum(axis=-1, keepdims=True)
        green_ratio = np.maximum(durations_s @ self.discharge_rates / cycle_s, 1e-3)
        capacity_veh_s = green_ratio * SATURATION_VEH_S * capacity_factors
        saturation_degree = (self.flow_veh_s / capacity_veh_s) @ self._same_lane
        lane_capacity_veh_s = (self.flow_veh_s @ self._same_lane + 1e-9) / (saturation_degree + 1e-9)
        reds_s = durations_s @ self._red_phases
        squared_reds_s = (reds_s * (reds_s + 2 * STOP_LOSS_S)) @ self._red_links / cycle_s
        return compute_webster_delay_s(
            squared_reds_s, green_ratio, saturation_degree, lane_capacity_veh_s, self._period_s
        )

    def calibrate_capacities(self, trials: Sequence[tuple[PlanTiming, PlanMeasurement]]) -> None:
        """Fit the saturation flows to the measured delays. Turns, short lanes and blocking reduce them."""
        loss = _PRIOR_WEIGHT * np.log(_CAPACITY_FACTORS)[:, None] ** 2
        for timing, measurement in trials:
            counts = measurement.movements.arrival_counts[self.movement_indices]
            measured_s = measurement.movements.delay_s[self.movement_indices] / np.maximum(counts, 1)
            predicted_s = self.compute_delays_s(np.array(timing.durations_s), _CAPACITY_FACTORS[:, None])
            error = np.log((predicted_s + _DELAY_NOISE_S) / (measured_s + _DELAY_NOISE_S))
            loss = loss + error**2 * counts / (counts + _HALF_WEIGHT_VEHICLE_COUNT) / np.sqrt(len(trials))
        self._capacity_factors = _CAPACITY_FACTORS[loss.argmin(axis=0)]

    def optimize_splits(self, pedestrians_per_s: float) -> dict[float, SplitSolution]:
        """Return the best splits by cycle. Each additional second is greedily assigned to the stage that gains most.

        `pedestrians_per_s` is the flow on each crossing.
        """
        constraints = self.constraints
        weights = self.flow_veh_s + pedestrians_per_s * self._is_crossing
        weights = weights + 1e-5 * self.discharge_rates.any(axis=0)  # A junction without demand gets equal splits.
        increments_s = np.eye(len(constraints.phases))[constraints.variable_indices]
        candidates_s = constraints.compute_shortest_durations_s()[None]
        initial_cycle_s = min(constraints.compute_initial_timing().cycle_s, MAX_SEARCHED_CYCLE_S)
        max_cycle_s = max(MAX_CYCLE_S, initial_cycle_s, float(candidates_s.sum()))
        solutions = {}
        while len(candidates_s) and candidates_s[0].sum() <= max_cycle_s:
            delay_rates = self.compute_delays_s(candidates_s, self._capacity_factors) @ weights
            best_durations_s = candidates_s[delay_rates.argmin()]
            timing = PlanTiming(tuple(best_durations_s.tolist()))
            solutions[timing.cycle_s] = SplitSolution(float(delay_rates.min()), timing)
            candidates_s = best_durations_s + increments_s
            candidates_s = candidates_s[constraints.is_feasible(candidates_s)]
        return solutions

    def _split_flows_by_lane(self, network: Network, movement_flows_veh_s: FloatArray) -> FloatArray:
        """Return each connection's flow. Drivers equalize the flows of their movement's lanes, and avoid bike lanes."""
        same_movement = (self.movement_indices[:, None] == self.movement_indices).astype(float)
        shares = np.array([1.0 if network.lanes[link.source].road else 1e-9 for link in self._links])
        for _ in range(_LANE_BALANCING_ITERATIONS):
            flow_veh_s: FloatArray = movement_flows_veh_s[self.movement_indices] * shares / (same_movement @ shares)
            shares = shares / (same_movement @ shares) / (self._same_lane @ flow_veh_s + 1e-3)
        return flow_veh_s

    def _compute_discharge_rates(self, flow_veh_s: FloatArray) -> FloatArray:
        """Return the (phases, connections) rates. A movement that yields discharges in the gaps of its foes' flow."""
        link_indices = [link.index for link in self._links]
        aspects = np.array([[phase.state[index] for index in link_indices] for phase in self.constraints.phases])
        priorities = np.vectorize(get_priority)(aspects)
        is_protected = priorities == PROTECTED_PRIORITY
        is_permissive = priorities == PERMISSIVE_PRIORITY
        is_straight = np.array([link.direction == "s" for link in self._links])
        foe_matrix = self.constraints.model.clearances.foe_matrix[np.ix_(link_indices, link_indices)]
        foe_matrix = foe_matrix & (self._same_lane == 0)
        opposing_veh_s = ((is_protected | (is_permissive & is_straight)) * flow_veh_s) @ foe_matrix
        gap_probabilities = np.where(self._is_crossing, 1.0, np.exp(-_CRITICAL_GAP_S * opposing_veh_s))
        unopposed_rates = is_permissive + _RIGHT_ON_RED_RATE * (aspects == _RIGHT_ON_RED_ASPECT)
        return np.where(is_protected, 1.0, gap_probabilities * unopposed_rates)

    def _build_red_matrices(self) -> tuple[FloatArray, FloatArray]:
        """Return indicator matrices of the red intervals, of shapes (phases, reds) and (reds, connections)."""
        reds = [
            (connection_index, span)
            for connection_index, link in enumerate(self._links)
            for span in self.constraints.find_spans(link.index, GREEN + _RIGHT_ON_RED_ASPECT, invert=True)
        ]
        red_phases = np.zeros((len(self.constraints.phases), len(reds)))
        red_links = np.zeros((len(reds), len(self._links)))
        for red_index, (connection_index, span) in enumerate(reds):
            red_phases[span, red_index] = 1
            red_links[red_index, connection_index] = 1
        return red_phases, red_links
