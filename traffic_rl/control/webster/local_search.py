"""Local search that perturbs many signals in one episode, and evaluates each change by the delay near its signal."""

from collections.abc import Sequence

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.control.webster.constraints import NetworkTiming, PlanTiming, TimingConstraints
from traffic_rl.control.webster.model import NetworkDelayModel, TimingTrial
from traffic_rl.env.layout import build_sparse_matrix

_COUPLING_THRESHOLD = 0.3
"""Two signals are coupled if one receives more than this share of its traffic from the other."""
_MIN_RELATIVE_GAIN = 0.02
_MAX_ATTEMPTS = 20
_STEP_RANGE = (0.02, 0.09)
"""The range of a perturbation, relative to the cycle."""
_SPLIT_CHANGE_PROBABILITY = 0.5


class LocalSearch:
    """Perturbs and recombines candidates. Coupled signals are never changed together."""

    def __init__(self, model: NetworkDelayModel, rng: np.random.Generator) -> None:
        self._constraints = [signal_model.constraints for signal_model in model.signal_models]
        self._rng = rng
        signals = model.signal_indices
        signal_count = len(self._constraints)
        flows = np.full(len(signals), 1e-9)
        for signal_model in model.signal_models:
            np.add.at(flows, signal_model.movement_indices, signal_model.flow_veh_s)
        platoons = model.platoons.select_pairs(signals[model.platoons.sources] != signals[model.platoons.targets])
        pairs = list(zip(platoons.sources, platoons.targets, platoons.volumes, strict=True))

        entries = [(signal, movement, 1.0) for movement, signal in enumerate(signals)]
        entries += [(signals[source], target, min(volume / flows[target], 1)) for source, target, volume in pairs]
        entries += [(signals[target], source, min(volume / flows[source], 1) / 2) for source, target, volume in pairs]
        self._attribution = build_sparse_matrix(entries, (signal_count, len(signals)))
        """Shape (signals, movements): a signal's weight for the delay at it, downstream and, by spillback, upstream."""

        signal_flows = np.bincount(signals, flows)
        inflow_entries = [
            (signals[source], signals[target], volume / signal_flows[signals[target]])
            for source, target, volume in pairs
        ]
        inflow_shares = build_sparse_matrix(inflow_entries, (signal_count, signal_count)).toarray()
        self._is_coupled = np.maximum(inflow_shares, inflow_shares.T) > _COUPLING_THRESHOLD
        self._is_adjacent = (inflow_shares + inflow_shares.T) > 0

    def perturb_candidate(self, candidate: NetworkTiming) -> NetworkTiming:
        """Return `candidate` with a random change at each signal of a random set of uncoupled signals."""
        timings = list(candidate)
        can_change = np.ones(len(candidate), bool)
        cycles_s = np.array([timing.cycle_s for timing in candidate])
        for index in self._rng.permutation(len(candidate)):
            if can_change[index]:
                can_change &= ~self._is_coupled[index]
                is_coordinated = bool((self._is_adjacent[index] & (cycles_s == cycles_s[index])).any())
                timings[index] = self._perturb_timing(self._constraints[index], candidate[index], is_coordinated)
        return tuple(timings)

    def merge_improvements(self, trials: Sequence[TimingTrial]) -> NetworkTiming:
        """Return the first trial's candidate with the other trials' beneficial changes, the largest gains first."""
        base = trials[0].candidate
        delays_s = self._compute_local_delays_s(trials)
        is_changed = np.array(
            [[new != old for new, old in zip(trial.candidate, base, strict=True)] for trial in trials]
        )
        base_delays_s = (delays_s * ~is_changed).sum(axis=0) / (~is_changed).sum(axis=0)
        gains_s = np.where(is_changed, base_delays_s * (1 - _MIN_RELATIVE_GAIN) - delays_s, 0.0)
        timings = list(base)
        can_change = np.ones(len(base), bool)
        for index in np.argsort(-gains_s.max(axis=0), kind="stable"):
            if can_change[index] and gains_s[:, index].max() > 0:
                can_change &= ~self._is_coupled[index]
                timings[index] = trials[int(gains_s[:, index].argmax())].candidate[index]
        return tuple(timings)

    def select_best_timings(self, trials: Sequence[TimingTrial]) -> list[PlanTiming]:
        """Return each signal's timing from the trial with the least delay near it."""
        trial_indices = self._compute_local_delays_s(trials).argmin(axis=0).tolist()
        return [trials[trial_index].candidate[signal_index] for signal_index, trial_index in enumerate(trial_indices)]

    def _compute_local_delays_s(self, trials: Sequence[TimingTrial]) -> FloatArray:
        """Return the delay that is attributed to each signal, of shape (trials, signals)."""
        return np.array([self._attribution @ trial.measurement.movements.delay_s for trial in trials])

    def _perturb_timing(self, constraints: TimingConstraints, timing: PlanTiming, is_coordinated: bool) -> PlanTiming:
        """Move green between two stages, or change the offset of a coordinated signal or the cycle of any other."""
        if len(constraints.variable_indices) < 2:
            return timing
        for _ in range(_MAX_ATTEMPTS):
            magnitude_s = max(1, round(timing.cycle_s * self._rng.uniform(*_STEP_RANGE)))
            step_s = magnitude_s * self._rng.choice([-1, 1]).item()
            durations_s = np.array(timing.durations_s)
            first_index, second_index = self._rng.choice(constraints.variable_indices, 2, replace=False)
            if self._rng.random() < _SPLIT_CHANGE_PROBABILITY:
                durations_s[first_index] += step_s
                durations_s[second_index] -= step_s
            elif is_coordinated:
                return PlanTiming(timing.durations_s, timing.offset_s + 2 * step_s)
            else:
                durations_s[first_index] += step_s
            if constraints.is_feasible(durations_s):
                return PlanTiming(tuple(durations_s.tolist()), timing.offset_s)
        return timing
