"""Offsets that let platoons arrive on green, from cyclic flow profiles as in Robertson's TRANSYT."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.control.webster.constraints import MAX_SEARCHED_CYCLE_S, PlanTiming
from traffic_rl.control.webster.measurement import Platoons
from traffic_rl.control.webster.splits import SATURATION_VEH_S, STOP_LOSS_S, SignalDelayModel

_DISPERSION = 0.12
"""A platoon's spread, relative to its travel time."""
_START_UP_S = 3.0
_MAX_SATURATION_DEGREE = 0.98
"""Arrivals are scaled down to this, so that the queue is periodic."""
_PROFILE_ITERATIONS = 3
_RESTART_COUNT = 6
_DESCENT_SWEEPS = 4


def assign_network_offsets(
    delay_models: Sequence[SignalDelayModel],
    timings: Sequence[PlanTiming],
    signal_indices: IntArray,
    platoons: Platoons,
) -> list[PlanTiming]:
    """Return `timings` with offsets for the signals that share a cycle of at most `MAX_SEARCHED_CYCLE_S`.

    Args:
        delay_models: One per signal.
        timings: One per signal.
        signal_indices: Shape (movements,): the signal of each movement.
        platoons: With volumes in vehicles per second.
    """
    coordinated_timings = list(timings)
    cycles_s = np.array([timing.cycle_s for timing in timings])
    source_signals = signal_indices[platoons.sources]
    target_signals = signal_indices[platoons.targets]
    for cycle_s in np.unique(cycles_s[cycles_s <= MAX_SEARCHED_CYCLE_S]):
        members = np.flatnonzero(cycles_s == cycle_s).tolist()
        is_internal = np.isin(source_signals, members) & np.isin(target_signals, members)
        if not (is_internal & (source_signals != target_signals)).any():
            continue
        capacities = np.zeros((len(signal_indices), round(cycle_s)))
        flows = np.zeros(len(signal_indices))
        sample_times_s = np.arange(capacities.shape[1]) + 0.49
        for signal_index in members:
            model = delay_models[signal_index]
            phase_indices = np.cumsum(timings[signal_index].durations_s).searchsorted(sample_times_s)
            np.add.at(capacities, model.movement_indices, model.discharge_rates[phase_indices].T * SATURATION_VEH_S)
            np.add.at(flows, model.movement_indices, model.flow_veh_s)
        offsets_s = _compute_offsets_s(capacities, flows, signal_indices, platoons.select_pairs(is_internal))
        for signal_index in members:
            coordinated_timings[signal_index] = replace(timings[signal_index], offset_s=float(offsets_s[signal_index]))
    return coordinated_timings


def _compute_offsets_s(
    capacities: FloatArray, flows: FloatArray, signal_indices: IntArray, platoons: Platoons
) -> IntArray:
    """Alternately optimize the offsets for the arrival profiles, and update the profiles for the offsets.

    `capacities` has shape (movements, seconds of the cycle), and `flows` (movements,), both in vehicles per second.
    """
    cycle_s = capacities.shape[1]
    source_signals = signal_indices[platoons.sources]
    target_signals = signal_indices[platoons.targets]
    travel_times_s = platoons.travel_times_s[:, None] + _START_UP_S
    spreads_s = _DISPERSION * travel_times_s
    shares = platoons.volumes[:, None] / np.maximum(flows[platoons.sources, None], 1e-9)
    frequencies = 2j * np.pi * np.fft.rfftfreq(cycle_s)
    transfer_functions = shares * np.exp(-frequencies * (travel_times_s - spreads_s)) / (1 + frequencies * spreads_s)

    uniform_arrivals = np.repeat(flows[:, None], cycle_s, axis=1)
    arrivals = uniform_arrivals
    offsets_s: IntArray = np.zeros(signal_indices.max() + 1, int)
    for iteration in range(_PROFILE_ITERATIONS):
        queues, departures = _compute_queue_profiles(arrivals, capacities)
        platoon_spectra = np.fft.rfft(departures)[platoons.sources] * transfer_functions
        delay_spectra = np.fft.rfft(_compute_marginal_delays_s(queues, capacities))[platoons.targets]
        # The cross-correlation is each platoon's delay if its target's cycle starts 0, 1, 2... s after its source's.
        costs = np.fft.irfft(platoon_spectra * delay_spectra.conj(), cycle_s)
        restart_count = _RESTART_COUNT if iteration == 0 else 1
        offsets_s = optimize_offsets(source_signals, target_signals, costs, offsets_s, restart_count)
        lags_s = offsets_s[target_signals] - offsets_s[source_signals]
        platoon_arrivals = np.fft.irfft(platoon_spectra * np.exp(frequencies * lags_s[:, None]), cycle_s)
        arrivals = uniform_arrivals.copy()
        np.add.at(arrivals, platoons.targets, platoon_arrivals - platoon_arrivals.mean(axis=1, keepdims=True))
        arrivals = np.maximum(arrivals, 0)
    return offsets_s


def _compute_queue_profiles(arrivals: FloatArray, capacities: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the queue and the departures in each second of the cycle. All arrays have shape (movements, seconds)."""
    total_arrivals = np.maximum(arrivals.sum(axis=1), 1e-9)
    served_shares = np.minimum(1, _MAX_SATURATION_DEGREE * capacities.sum(axis=1) / total_arrivals)
    arrivals = arrivals * served_shares[:, None]
    surplus = np.cumsum(np.tile(arrivals - capacities, 2), axis=1)
    queues = (surplus - np.minimum(np.minimum.accumulate(surplus, axis=1), 0))[:, capacities.shape[1] :]
    return queues, arrivals + np.roll(queues, 1, axis=1) - queues


def _compute_marginal_delays_s(queues: FloatArray, capacities: FloatArray) -> FloatArray:
    """Return the delay of an additional vehicle that arrives in each second, of shape (movements, seconds)."""
    cycle_s = capacities.shape[1]
    cumulative_capacities = np.cumsum(np.tile(capacities, 3), axis=1)
    departures_s = [
        capacity.searchsorted(capacity[:cycle_s] + queue + 0.25)
        for capacity, queue in zip(cumulative_capacities, queues, strict=True)
    ]
    waits_s = np.array(departures_s) - np.arange(1, cycle_s + 1)
    delays_s: FloatArray = waits_s + np.minimum(waits_s, STOP_LOSS_S)
    return delays_s


def optimize_offsets(
    sources: IntArray, targets: IntArray, costs: FloatArray, initial_offsets: IntArray, restart_count: int
) -> IntArray:
    """Minimize the sum of ``costs[pair, target's offset - source's offset]`` by coordinate descent with restarts.

    Args:
        sources: Shape (pairs,): signal indices.
        targets: Shape (pairs,): signal indices.
        costs: Shape (pairs, seconds of the cycle).
        initial_offsets: Shape (signals,): the first starting point.
        restart_count: The number of further starting points. Each is built greedily outwards from one signal, along
            the pairs whose cost varies most.
    """
    cycle_s = costs.shape[1]
    neighbour_costs: dict[int, dict[int, FloatArray]] = defaultdict(lambda: defaultdict(lambda: np.zeros(cycle_s)))
    for source, target, cost in zip(sources.tolist(), targets.tolist(), costs, strict=True):
        if source != target:
            neighbour_costs[target][source] += cost
            neighbour_costs[source][target] += np.roll(cost[::-1], 1)
    couplings = {
        signal: {neighbour: float(np.ptp(cost)) for neighbour, cost in costs_by_neighbour.items()}
        for signal, costs_by_neighbour in neighbour_costs.items()
    }
    candidate_offsets = np.arange(cycle_s)

    def find_best_offset(signal: int, offsets: IntArray, assigned_signals: set[int]) -> int:
        shifted_costs = (
            cost[candidate_offsets - offsets[neighbour]]
            for neighbour, cost in neighbour_costs[signal].items()
            if neighbour in assigned_signals
        )
        return int(sum(shifted_costs, np.zeros(cycle_s)).argmin())

    def build_greedy_offsets(root: int) -> IntArray:
        offsets = initial_offsets.copy()
        assigned_signals: set[int] = set()
        priorities = dict.fromkeys(neighbour_costs, 0.0) | {root: 1.0}
        while priorities:
            signal = max(priorities, key=priorities.__getitem__)
            del priorities[signal]
            offsets[signal] = find_best_offset(signal, offsets, assigned_signals)
            assigned_signals.add(signal)
            for neighbour in priorities.keys() & couplings[signal].keys():
                priorities[neighbour] += couplings[signal][neighbour]
        return offsets

    def compute_total_cost(offsets: IntArray) -> float:
        return float(costs[np.arange(len(costs)), offsets[targets] - offsets[sources]].sum())

    all_signals = set(neighbour_costs)
    roots = sorted(neighbour_costs, key=lambda signal: -sum(couplings[signal].values()))[:restart_count]
    solutions = [initial_offsets.copy(), *map(build_greedy_offsets, roots)]
    for solution in solutions:
        for signal in list(neighbour_costs) * _DESCENT_SWEEPS:
            solution[signal] = find_best_offset(signal, solution, all_signals)
    return min(solutions, key=compute_total_cost)
