"""Departure times for every lane, current stage and sequence, precomputed so that a decision only indexes them."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.control.lookahead.sequences import (
    EXTENSIONS_S,
    HOLDS_S,
    StageSequences,
    build_sequences,
    compute_free_departures_s,
    compute_queue_departures_s,
    compute_span_rates,
    count_branches,
)
from traffic_rl.env.layout import SignalLayout
from traffic_rl.sensors.zones import Zone, compute_link_shares

MAX_ARRIVAL_S = 25
MAX_QUEUE_POSITION = 25
TICK_S = 0.1
"""The time resolution of the table."""
FIRST_QUEUE_ROW = MAX_ARRIVAL_S + 1
BLOCK_ROW_COUNT = FIRST_QUEUE_ROW + MAX_QUEUE_POSITION + 1
"""A block has one row for each second of arrival, and then one for each queue position."""

# Discharge rates, relative to a protected green.
PERMISSIVE_RATE = 0.5
RIGHT_ON_RED_RATE = 0.3
STALLED_RATE = 0.3
_ASPECT_RATES = {"G": 1.0, "O": 1.0, "g": PERMISSIVE_RATE, "o": PERMISSIVE_RATE, "s": RIGHT_ON_RED_RATE}
_MAX_TICKS = 2**16 - 1


class _Movement(NamedTuple):
    stage_rates: tuple[float, ...]
    """The discharge rate in each stage."""
    current_rate: float
    """The discharge rate in the current green."""
    share: float
    """The share of the lane's traffic."""


type _LaneMovements = tuple[_Movement, ...]


class DepartureTable:
    """The departure times of one layout. Lanes with equal movements and signal timing share a block of rows."""

    def __init__(self, layout: SignalLayout) -> None:
        decision_counts = np.ceil(np.array(HOLDS_S) / layout.interval_s - 1e-6)
        self.holds_s = np.unique([0, 1, *decision_counts]) * layout.interval_s
        second_count, third_count = count_branches(layout.stages)
        self.sequence_shape = (third_count, len(EXTENSIONS_S), len(self.holds_s), second_count)
        self.second_stages = np.zeros((len(layout.ids), layout.stages, second_count), int)
        """Shape (signals, current stage, second stages): the candidates for the next stage."""
        self.block_indices = np.zeros((len(layout.zones), layout.stages, 2), int)
        """Shape (zones, current stage, is stalled)."""
        blocks = self._assign_blocks(layout)
        self.departure_ticks = np.empty((len(blocks) * BLOCK_ROW_COUNT, np.prod(self.sequence_shape)), np.uint16)
        """Shape (blocks × BLOCK_ROW_COUNT, sequences), in units of `TICK_S`."""
        for block_index, (sequences, movements) in enumerate(blocks):
            rows = slice(block_index * BLOCK_ROW_COUNT, (block_index + 1) * BLOCK_ROW_COUNT)
            self.departure_ticks[rows] = np.minimum(_compute_block_s(sequences, movements) / TICK_S + 0.5, _MAX_TICKS)

    def _assign_blocks(self, layout: SignalLayout) -> list[tuple[StageSequences, _LaneMovements]]:
        """Fill `second_stages` and `block_indices`, and return the inputs of each distinct block."""
        blocks: list[tuple[StageSequences, _LaneMovements]] = []
        block_indices: dict[Hashable, int] = {}
        sequences_by_timing: dict[Hashable, StageSequences] = {}
        for zone_index, zone in enumerate(layout.zones):
            states = [stage.state for stage in layout.signals[zone.signal_index].stages]
            clearance_s = layout.clearance_s[zone.signal_index, : len(states), : len(states)]
            commitment_s = layout.commitment_s[zone.signal_index, : len(states), : len(states)]
            shares_by_rates = _group_shares_by_rates(zone, states)
            for stage in range(len(states)):
                timing_key = (stage, clearance_s.tobytes(), commitment_s.tobytes())
                if timing_key not in sequences_by_timing:
                    sequences_by_timing[timing_key] = build_sequences(
                        stage, clearance_s, commitment_s, self.holds_s, layout.stages
                    )
                sequences = sequences_by_timing[timing_key]
                self.second_stages[zone.signal_index, stage] = sequences.stages[0, 0, 0, :, 1]
                flowing = tuple(_Movement(rates, rates[stage], share) for rates, share in shares_by_rates.items())
                for is_stalled, movements in enumerate((flowing, _apply_stall(flowing))):
                    block_index = block_indices.setdefault((timing_key, movements), len(blocks))
                    if block_index == len(blocks):
                        blocks.append((sequences, movements))
                    self.block_indices[zone_index, stage, is_stalled] = block_index
        return blocks


@lru_cache(maxsize=1)
def get_departure_table(layout: SignalLayout) -> DepartureTable:
    """Return the table of `layout`. It is cached, because a worker runs many episodes of one layout."""
    return DepartureTable(layout)


def _group_shares_by_rates(zone: Zone, states: list[str]) -> dict[tuple[float, ...], float]:
    """Return the shares of the lane's traffic, by their discharge rates in each of `states`."""
    shares: dict[tuple[float, ...], float] = defaultdict(float)
    for link, share in compute_link_shares(zone.links):
        shares[tuple(_ASPECT_RATES.get(state[link.index], 0.0) for state in states)] += share
    return shares


def _apply_stall(movements: _LaneMovements) -> _LaneMovements:
    """Return the movements of a lane whose first vehicle is halted during green, and blocks the others.

    That vehicle takes a movement that the stage does not protect or, if there is none, its exit is blocked.
    """
    if not any(movement.current_rate for movement in movements):
        return movements
    blocking = [movement for movement in movements if movement.current_rate < 1] or movements
    total_share = sum(movement.share for movement in blocking)
    return tuple(
        _Movement(movement.stage_rates, movement.current_rate * STALLED_RATE, movement.share / total_share)
        for movement in blocking
    )


def _compute_block_s(sequences: StageSequences, movements: _LaneMovements) -> FloatArray:
    """Return the mean departure times over `movements`, of shape (BLOCK_ROW_COUNT, sequences)."""
    starts_s = sequences.span_starts_s
    arrivals_s = np.arange(MAX_ARRIVAL_S + 1)
    queue_positions = np.arange(MAX_QUEUE_POSITION + 1)
    block_s = np.zeros((BLOCK_ROW_COUNT, *starts_s.shape[:-1]), np.float32)
    for movement in movements:
        rates = compute_span_rates(sequences, np.array(movement.stage_rates), movement.current_rate)
        block_s[:FIRST_QUEUE_ROW] += movement.share * compute_free_departures_s(starts_s, rates, arrivals_s)
        block_s[FIRST_QUEUE_ROW:] += movement.share * compute_queue_departures_s(starts_s, rates, queue_positions)
    return block_s.reshape(BLOCK_ROW_COUNT, -1)
