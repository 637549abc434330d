"""The candidate stage sequences of a signal, and a vehicle's departure time under each. Pure array functions.

A sequence holds the current stage for a time, switches to a second stage, holds that, and switches to a third. In the
tail after the third stage, every lane gets a fixed share of the time, which gives residual queues a terminal cost.
"""

from dataclasses import dataclass

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray

HOLDS_S = (3, 6, 10, 17)
"""The candidate holds of the current stage, in addition to zero and one decision interval."""
EXTENSIONS_S = (0, 5, 13)
"""The candidate extensions of the second stage beyond its minimum green."""
THIRD_EXTENSION_S = 2.0
HEADWAY_S = 1.7
START_LOSS_S = 2.0
STOP_LOSS_S = 4.5
"""The time that a stop costs in addition to the wait."""
TAIL_SHARE = 0.22
"""Each lane's share of the time in the tail."""
TAIL_WAIT_S = 6.0
"""The wait in the tail of a vehicle with no queue ahead."""
_MAX_STAGE_PAIRS = 32
_TAIL_SPAN = 6
"""The index of the tail. It follows three spans of green, each with its clearance."""


@dataclass(frozen=True)
class StageSequences:
    """The arrays have shape (third stages, extensions, holds, second stages, ...)."""

    stages: IntArray
    """Shape (..., 3): the stages, in order."""
    span_starts_s: FloatArray
    """Shape (..., 7): the start of each span: green, clearance, green, clearance, green, clearance, tail."""


def count_branches(stage_count: int) -> tuple[int, int]:
    """Return the number of candidate second stages, and of third stages after each, for up to `stage_count` stages."""
    return stage_count - 1, max(1, min(stage_count - 1, _MAX_STAGE_PAIRS // stage_count))


def build_sequences(
    current_stage: int, clearance_s: FloatArray, commitment_s: FloatArray, holds_s: FloatArray, padded_stage_count: int
) -> StageSequences:
    """Enumerate the candidate sequences of one signal.

    Args:
        current_stage: The first stage of every sequence.
        clearance_s: Shape (from stage, to stage).
        commitment_s: The same shape: the clearance plus the minimum green, or 0 where the switch is illegal.
        holds_s: The candidate holds of `current_stage`.
        padded_stage_count: A signal with fewer stages repeats some sequences, so that all signals have one shape.
    """
    second_count, third_count = count_branches(padded_stage_count)

    def list_successors(source: int) -> list[int]:
        targets = np.roll(np.arange(len(clearance_s)), -source).tolist()
        return [target for target in targets if commitment_s[source, target] > 0] or [source]

    def list_third_stages(second_stage: int) -> IntArray:
        return np.resize(sorted(list_successors(second_stage), key=lambda stage: stage != current_stage), third_count)

    second_stages = np.resize(list_successors(current_stage), second_count)
    third_stages = np.array([list_third_stages(stage) for stage in second_stages])
    hold_s, second, extension_s, third = np.broadcast_arrays(
        holds_s[:, None], second_stages, np.array(EXTENSIONS_S)[:, None, None], third_stages.T[:, None, None, :]
    )
    second_end_s = hold_s + commitment_s[current_stage, second] + extension_s
    third_end_s = second_end_s + commitment_s[second, third] + THIRD_EXTENSION_S
    span_starts_s = [
        np.zeros_like(hold_s),
        hold_s,
        hold_s + clearance_s[current_stage, second] + START_LOSS_S,
        second_end_s,
        second_end_s + clearance_s[second, third] + START_LOSS_S,
        third_end_s,
        third_end_s + clearance_s.max(axis=1)[third] + START_LOSS_S,
    ]
    return StageSequences(
        np.stack([np.full_like(second, current_stage), second, third], axis=-1),
        np.maximum.accumulate(np.stack(span_starts_s, axis=-1), axis=-1).astype(np.float32),
    )


def compute_span_rates(sequences: StageSequences, stage_rates: FloatArray, current_rate: float) -> FloatArray:
    """Return a movement's discharge rate in each span, as a share of the saturation flow, of shape (..., 7).

    `stage_rates` is its rate in each stage, and `current_rate` its rate in the current green. A movement that is green
    before and after a clearance keeps discharging during it.
    """
    green_rates = stage_rates[sequences.stages].astype(np.float32)
    green_rates[..., 0] = current_rate
    rates = np.full(sequences.span_starts_s.shape, TAIL_SHARE, np.float32)
    rates[..., 0:_TAIL_SPAN:2] = green_rates
    rates[..., 1 : _TAIL_SPAN - 1 : 2] = np.minimum(green_rates[..., :2], green_rates[..., 1:])
    rates[..., _TAIL_SPAN - 1] = np.minimum(green_rates[..., 2], TAIL_SHARE)
    return rates


def compute_free_departures_s(span_starts_s: FloatArray, rates: FloatArray, arrivals_s: np.ndarray) -> FloatArray:
    """Return the departure time of a vehicle with no queue ahead, plus its stop loss, of shape (arrivals, ...)."""
    arrival_s = arrivals_s.reshape(-1, *[1] * (span_starts_s.ndim - 1)).astype(np.float32)
    departure_s: FloatArray = np.maximum(span_starts_s[..., _TAIL_SPAN], arrival_s) + TAIL_WAIT_S
    for span in range(_TAIL_SPAN):
        gap_wait_s = HEADWAY_S * (1 / np.maximum(rates[..., span], 1e-3) - 1)
        earliest_s = np.maximum(span_starts_s[..., span], arrival_s)
        can_depart = (earliest_s < span_starts_s[..., span + 1]) & (rates[..., span] > 0)
        np.minimum(departure_s, earliest_s + gap_wait_s, out=departure_s, where=can_depart)
    stop_loss_s: FloatArray = np.minimum(departure_s - arrival_s, STOP_LOSS_S)
    return departure_s + stop_loss_s


def compute_queue_departures_s(span_starts_s: FloatArray, rates: FloatArray, queue_positions: IntArray) -> FloatArray:
    """Return the time at which the lane has discharged `queue_positions` vehicles, of shape (positions, ...)."""
    positions = queue_positions.reshape(-1, *[1] * (span_starts_s.ndim - 1))
    remaining_green_s: FloatArray = (positions * HEADWAY_S + 0.01).astype(np.float32)
    departure_s: FloatArray = np.zeros(1, np.float32)
    for span in range(_TAIL_SPAN):
        duration_s = span_starts_s[..., span + 1] - span_starts_s[..., span]
        departure_s = departure_s + np.clip(remaining_green_s / np.maximum(rates[..., span], 1e-6), 0, duration_s)
        remaining_green_s = remaining_green_s - duration_s * rates[..., span]
    return departure_s + np.maximum(remaining_green_s, 0) / TAIL_SHARE


def compute_action_costs(
    delays: FloatArray, switch_bonuses: FloatArray, is_illegal_hold: BoolArray
) -> tuple[FloatArray, FloatArray]:
    """Run finite-horizon value iteration, from the last decision back to the current one.

    A state is a prefix of a sequence, which determines the queues, so the costs are exact for the model.

    Args:
        delays: The terminal costs, of shape (signals, third stages, extensions, holds, second stages).
        switch_bonuses: The additional reward of the first switch, of shape (signals, holds, second stages).
        is_illegal_hold: Shape (signals, holds).

    Returns:
        The cost of holding, of shape (signals,), and of switching now, of shape (signals, second stages).
    """
    second_end_costs = delays.min(axis=1)
    second_start_costs = second_end_costs.min(axis=1) - switch_bonuses
    first_end_costs = second_start_costs[:, 1:].min(axis=2)
    hold_costs = first_end_costs.min(axis=1, where=~is_illegal_hold[:, 1:], initial=np.inf)
    return hold_costs, second_start_costs[:, 0]
