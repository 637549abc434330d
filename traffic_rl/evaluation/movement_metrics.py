"""One episode's metrics for each turning movement, from the vehicles' stop line crossings."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.evaluation.approaches import find_approach_starts
from traffic_rl.evaluation.capacity import compute_peak_volume_capacity_ratio, find_lane_groups
from traffic_rl.evaluation.metrics import SECONDS_PER_HOUR
from traffic_rl.scenario.edge_index import EdgeIndex
from traffic_rl.signals.aspects import GREEN
from traffic_rl.simulation.edge_traversals import EdgeTraversals
from traffic_rl.simulation.output_readers import SignalLog

# Without any queue, a driver can be late by this share of the approach's free-flow time, plus these seconds.
_CRUISE_LOSS_SHARE = 0.1
_CRUISE_LOSS_S = 2.0
_MAX_QUEUE_SAMPLE_COUNT = 1800
_QUEUE_QUANTILE = 0.95
_IS_GREEN_CODE = np.isin(np.arange(256), list(GREEN.encode()))


@dataclass(frozen=True)
class StopLineCrossings:
    """One entry for each time that a vehicle was due at a stop line before the end, whether or not it crossed."""

    movement_index: IntArray
    due_s: FloatArray
    """When the vehicle would have reached the line in free flow on the approach."""
    queued_s: FloatArray
    """When it was later than driver imperfection explains, if it had not crossed by then."""
    crossed_s: FloatArray
    """Infinite if it had not crossed by the end."""
    time_loss_s: FloatArray
    """From the start of the approach to the far side of the junction."""
    entry_wait_s: FloatArray
    is_repeat: BoolArray
    """Whether its previous stop line belongs to the same signal, as inside a joined junction."""

    def filter_entries(self, mask: BoolArray) -> StopLineCrossings:
        """Return the entries where `mask` is true."""
        return StopLineCrossings(**{name: values[mask] for name, values in vars(self).items()})


class _StateHistory(NamedTuple):
    """One signal's log as arrays."""

    change_times_s: FloatArray
    aspect_codes: NDArray[np.uint8]
    """ASCII codes with shape (change_count, link_count)."""

    def is_any_green(self, link_indices: list[int]) -> BoolArray:
        """Return, with shape (change_count,), whether any link of `link_indices` is green."""
        return np.asarray(_IS_GREEN_CODE[self.aspect_codes[:, link_indices]].any(axis=1))


def find_stop_line_crossings(traversals: EdgeTraversals, edge_index: EdgeIndex, end_s: float) -> StopLineCrossings:
    """Return the crossings of signalized stop lines in `traversals` that were due before `end_s`."""
    vehicles = traversals.vehicle_index
    edges = traversals.edge_index
    normal_indices = np.flatnonzero(~edge_index.is_internal[edges])
    line_indices = normal_indices[:-1]
    exit_indices = normal_indices[1:]
    movement_indices = edge_index.get_movement_indices(edges[line_indices], edges[exit_indices])
    is_signalized = (movement_indices >= 0) & (vehicles[line_indices] == vehicles[exit_indices])
    line_indices = line_indices[is_signalized]
    exit_indices = exit_indices[is_signalized]
    movement_indices = movement_indices[is_signalized]

    has_previous_line = np.diff(vehicles[line_indices], prepend=-1) == 0
    route_start_indices = vehicles.searchsorted(vehicles[line_indices])
    earliest_indices = np.where(has_previous_line, np.roll(exit_indices, 1), route_start_indices)
    start_indices = find_approach_starts(traversals, edge_index, earliest_indices, line_indices, end_s)

    entry_wait_s = traversals.entry_wait_s[start_indices]
    crossed_s = traversals.exit_s[line_indices]
    free_flow_s = _compute_range_sums(traversals.free_flow_s, start_indices, line_indices + 1)
    due_s = np.minimum(traversals.enter_s[start_indices] - entry_wait_s + free_flow_s, crossed_s)
    signal_ids = [movement.signal for movement in edge_index.movements]
    signal_indices = np.unique(signal_ids, return_inverse=True)[1][movement_indices]
    crossings = StopLineCrossings(
        movement_index=movement_indices,
        due_s=due_s,
        queued_s=due_s + _CRUISE_LOSS_SHARE * free_flow_s + _CRUISE_LOSS_S,
        crossed_s=crossed_s,
        time_loss_s=_compute_range_sums(traversals.time_loss_s, start_indices, exit_indices),
        entry_wait_s=entry_wait_s,
        is_repeat=has_previous_line & (signal_indices == np.roll(signal_indices, 1)),
    )
    return crossings.filter_entries(due_s < end_s)


def compute_movement_metrics(
    crossings: StopLineCrossings,
    edge_index: EdgeIndex,
    signal_log: SignalLog,
    begin_s: float,
    end_s: float,
    step_s: float,
) -> dict[str, np.ndarray]:
    """Return columns with one row for each movement that had traffic after `begin_s`.

    Delay is over the vehicles due from `begin_s` on. Volume and queue also count those left over from the warm-up.
    """
    crossings = crossings.filter_entries(crossings.crossed_s >= begin_s - step_s)
    movement_indices, row_indices = np.unique(crossings.movement_index, return_inverse=True)
    row_count = len(movement_indices)
    is_due = crossings.due_s >= begin_s - step_s

    def compute_sum_over_due(values: np.ndarray) -> np.ndarray:
        return np.bincount(row_indices[is_due], values[is_due], row_count)

    due_counts = compute_sum_over_due(is_due).astype(int)

    def compute_mean_over_due(values: FloatArray) -> FloatArray:
        return np.asarray(compute_sum_over_due(values) / np.where(due_counts, due_counts, np.nan))

    has_crossed = np.isfinite(crossings.crossed_s)
    crossed_counts = np.bincount(row_indices, has_crossed, row_count)
    first_crossing_counts = np.bincount(row_indices, has_crossed & ~crossings.is_repeat, row_count)
    entry_wait_s = compute_mean_over_due(crossings.entry_wait_s)
    histories = _build_state_histories(signal_log)
    ratios = _compute_volume_capacity_ratios(crossings, edge_index, histories, (begin_s, end_s), step_s)
    arrives_on_green = _find_arrivals_on_green(crossings, edge_index, histories, step_s)
    return {
        "movement": np.array([edge_index.movements[index].id for index in movement_indices], object),
        "due_veh": due_counts,
        "new_to_signal_veh": compute_sum_over_due(~crossings.is_repeat).astype(int),
        "crossed_veh": crossed_counts.astype(int),
        "volume_veh_h": crossed_counts * SECONDS_PER_HOUR / (end_s - begin_s),
        "new_to_signal_veh_h": first_crossing_counts * SECONDS_PER_HOUR / (end_s - begin_s),
        "control_delay_s": np.maximum(compute_mean_over_due(crossings.time_loss_s), 0) + entry_wait_s,
        "entry_wait_s": entry_wait_s,
        "volume_capacity_ratio": ratios[movement_indices],
        "p95_queue_veh": _compute_p95_queues(crossings, row_indices, row_count, begin_s, end_s),
        "arrivals_on_green_pct": 100 * compute_mean_over_due(arrives_on_green),
    }


def _compute_range_sums(values: FloatArray, start_indices: IntArray, stop_indices: IntArray) -> FloatArray:
    """Return the sum of ``values[start:stop]`` for each pair of indices."""
    cumulative_sums = np.append(0, values.cumsum())
    return np.asarray(cumulative_sums[stop_indices] - cumulative_sums[start_indices])


def _iter_groups(keys: IntArray) -> Iterator[tuple[int, IntArray]]:
    """Yield each distinct value of `keys`, with the indices at which it occurs."""
    order = keys.argsort(kind="stable")
    distinct_keys, start_indices = np.unique(keys[order], return_index=True)
    return zip(distinct_keys.tolist(), np.split(order, start_indices[1:]), strict=False)


def _compute_p95_queues(
    crossings: StopLineCrossings, row_indices: IntArray, row_count: int, begin_s: float, end_s: float
) -> IntArray:
    """Return each row's 95th percentile queue by the input-output method: the vehicles due but not yet across."""
    times_s = np.arange(begin_s, end_s, math.ceil((end_s - begin_s) / _MAX_QUEUE_SAMPLE_COUNT))
    changes = np.zeros((row_count, len(times_s) + 1), np.int32)
    np.add.at(changes, (row_indices, times_s.searchsorted(crossings.due_s)), 1)
    np.add.at(changes, (row_indices, times_s.searchsorted(crossings.crossed_s)), -1)
    queues = changes[:, :-1].cumsum(axis=1, dtype=np.int32)
    queues.sort(axis=1)
    return queues[:, math.ceil(_QUEUE_QUANTILE * len(times_s)) - 1]


def _build_state_histories(signal_log: SignalLog) -> dict[str, _StateHistory]:
    return {
        signal_id: _StateHistory(
            np.array([entry.time_s for entry in entries]),
            np.array([entry.state for entry in entries], "S").view(np.uint8).reshape(len(entries), -1),
        )
        for signal_id, entries in signal_log.items()
    }


def _compute_volume_capacity_ratios(
    crossings: StopLineCrossings,
    edge_index: EdgeIndex,
    histories: Mapping[str, _StateHistory],
    period_s: tuple[float, float],
    step_s: float,
) -> FloatArray:
    """Return, for each of `edge_index.movements`, the v/c of its lane group."""
    group_indices = find_lane_groups(edge_index.movements)
    ratios = np.full(len(group_indices), np.nan)
    for group_index, members in _iter_groups(group_indices[crossings.movement_index]):
        movements = [edge_index.movements[index] for index in np.unique(crossings.movement_index[members])]
        if history := histories.get(movements[0].signal):
            links = [link for movement in movements for link in movement.links]
            ratios[group_index] = compute_peak_volume_capacity_ratio(
                crossings.due_s[members],
                crossings.queued_s[members],
                crossings.crossed_s[members],
                history.change_times_s - step_s,
                history.is_any_green([link.index for link in links]),
                len({link.source for link in links}),
                period_s,
            )
    return ratios[group_indices]


def _find_arrivals_on_green(
    crossings: StopLineCrossings, edge_index: EdgeIndex, histories: Mapping[str, _StateHistory], step_s: float
) -> FloatArray:
    """Return, for each crossing, 1 if it was due during a green and 0 if not. It is NaN if the signal has no log."""
    arrives_on_green = np.full(len(crossings.due_s), np.nan)
    for movement_index, members in _iter_groups(crossings.movement_index):
        movement = edge_index.movements[movement_index]
        if history := histories.get(movement.signal):
            is_green = history.is_any_green([link.index for link in movement.links])
            # A state logged at a time governs the step that ends then.
            state_indices = history.change_times_s.searchsorted(crossings.due_s[members] + step_s) - 1
            arrives_on_green[members] = is_green[state_indices.clip(0)]
    return arrives_on_green
