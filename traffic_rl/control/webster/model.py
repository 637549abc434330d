"""The delay model of the whole network, which proposes candidate timings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from traffic_rl.control.webster.constraints import NetworkTiming, PlanTiming, TimingConstraints
from traffic_rl.control.webster.measurement import MovementIndex, PlanMeasurement
from traffic_rl.control.webster.offsets import assign_network_offsets
from traffic_rl.control.webster.splits import SignalDelayModel, SplitSolution
from traffic_rl.env.layout import SignalLayout

_FLOW_BIN_S = 600.0
_MIN_DEMAND_SPAN_S = 60.0
_CROSSINGS_PER_PEDESTRIAN = 2
"""Pedestrian routes are not measured, so each is assumed to use this many crossings, uniformly distributed."""


class TimingTrial(NamedTuple):
    """A candidate, and the result of simulating it."""

    candidate: NetworkTiming
    measurement: PlanMeasurement


class NetworkDelayModel:
    """The signals' delay models and the platoons between them, for the demand in `measurement`."""

    def __init__(
        self, layout: SignalLayout, constraints: Sequence[TimingConstraints], measurement: PlanMeasurement
    ) -> None:
        movement_index = MovementIndex(layout)
        period_s = _compute_effective_period_s(measurement)
        flows_veh_s = measurement.movements.demand / period_s
        self.signal_indices = movement_index.signal_indices
        """Shape (movements,)."""
        self.signal_models = [
            SignalDelayModel(signal_constraints, layout.scenario.network, movement_index, flows_veh_s, period_s)
            for signal_constraints in constraints
        ]
        self.platoons = replace(measurement.platoons, volumes=measurement.platoons.volumes / period_s)
        crossing_count = max(sum(len(item.model.signal.crossings) for item in constraints), 1)
        self._pedestrians_per_s = _CROSSINGS_PER_PEDESTRIAN * measurement.pedestrian_count / period_s / crossing_count
        self.calibrate_capacities([])

    def calibrate_capacities(self, trials: Sequence[TimingTrial]) -> None:
        """Fit every signal's saturation flows to `trials`, and optimize its splits again."""
        for signal_index, model in enumerate(self.signal_models):
            model.calibrate_capacities([(trial.candidate[signal_index], trial.measurement) for trial in trials])
        self._solutions = [model.optimize_splits(self._pedestrians_per_s) for model in self.signal_models]
        self._isolated_cycles_s = [
            min(solutions.values(), key=lambda solution: solution.delay_rate).timing.cycle_s
            for solutions in self._solutions
        ]

    def find_common_cycle_s(self) -> float:
        """Return the cycle that minimizes the total delay if all signals share it."""

        def compute_total_delay_rate(cycle_s: float) -> float:
            return sum(self._get_solution(index, cycle_s).delay_rate for index in range(len(self._solutions)))

        cycles_s = sorted({cycle_s for solutions in self._solutions for cycle_s in solutions})
        return min(cycles_s, key=compute_total_delay_rate)

    def build_isolated_timing(self) -> NetworkTiming:
        """Return the candidate in which each signal has the cycle that minimizes its delay."""
        return self._build_timing(self._isolated_cycles_s)

    def build_common_timing(self, cycle_s: float) -> NetworkTiming:
        """Return the candidate in which every signal has `cycle_s`, or the nearest feasible cycle."""
        return self._build_timing([cycle_s] * len(self.signal_models))

    def build_mixed_timing(self, cycle_s: float, benefit_s: float) -> NetworkTiming:
        """Return the candidate in which a signal has the common `cycle_s` only if coordination outweighs its cost.

        Coordination is assumed to save `benefit_s` for each vehicle that the signal exchanges with other signals.
        """
        endpoints = np.stack([self.platoons.sources, self.platoons.targets], axis=1).ravel()
        exchanged_veh_s = np.bincount(
            self.signal_indices[endpoints], np.repeat(self.platoons.volumes, 2), len(self.signal_models)
        )
        cycles_s = []
        for signal_index, isolated_cycle_s in enumerate(self._isolated_cycles_s):
            common_rate = self._get_solution(signal_index, cycle_s).delay_rate
            isolated_rate = self._get_solution(signal_index, isolated_cycle_s).delay_rate
            is_isolated = common_rate - isolated_rate > benefit_s * exchanged_veh_s[signal_index]
            cycles_s.append(isolated_cycle_s if is_isolated else cycle_s)
        return self._build_timing(cycles_s)

    def assign_offsets(self, timings: Sequence[PlanTiming]) -> NetworkTiming:
        """Return `timings` with optimized offsets."""
        return tuple(assign_network_offsets(self.signal_models, timings, self.signal_indices, self.platoons))

    def _build_timing(self, cycles_s: Sequence[float]) -> NetworkTiming:
        timings = [self._get_solution(signal_index, cycle_s).timing for signal_index, cycle_s in enumerate(cycles_s)]
        return self.assign_offsets(timings)

    def _get_solution(self, signal_index: int, cycle_s: float) -> SplitSolution:
        """Return the signal's splits for the feasible cycle that is nearest to `cycle_s`."""
        solutions = self._solutions[signal_index]
        return solutions.get(round(cycle_s)) or solutions[min(solutions, key=lambda other_s: abs(other_s - cycle_s))]


def _compute_effective_period_s(measurement: PlanMeasurement) -> float:
    """Return the duration of the demand at its vehicle-weighted mean flow, so that quiet hours do not dilute it."""
    if len(measurement.departures_s) < 2:
        return measurement.period_s
    span_s = max(float(np.ptp(measurement.departures_s)), min(measurement.period_s, _MIN_DEMAND_SPAN_S))
    counts, _ = np.histogram(measurement.departures_s, max(1, round(span_s / _FLOW_BIN_S)))
    return float(span_s / len(counts) * counts.sum() ** 2 / (counts**2).sum())
