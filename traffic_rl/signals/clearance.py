"""The clearance times that a plan implies for each link and each pair of links. Every transition must keep them."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Phase
from traffic_rl.signals.aspects import (
    GREEN,
    PERMISSIVE,
    PERMISSIVE_PRIORITY,
    PROTECTED,
    PROTECTED_PRIORITY,
    RED,
    RED_AMBER,
    STOP_PRIORITY,
    YELLOW,
    get_priorities,
)
from traffic_rl.signals.missing_clearances import MIN_YELLOW_S, WALKING_SPEED_M_S
from traffic_rl.signals.phase_cycle import PhaseCycle
from traffic_rl.signals.stages import MAX_CLEARANCE_S, Stage

WALK_S = 7.0


class TransitionTimes(NamedTuple):
    """The clearance times of one stage transition."""

    yellow_s: FloatArray
    """Shape (links,)."""
    intergreen_s: FloatArray
    """Shape (ending link, starting link)."""
    all_red_s: FloatArray
    """Shape (ending link, starting link)."""


class Clearances:
    """The clearance times of a static sequence. Arrays are indexed by link, or by (ending link, starting link).

    A promotion is a change from a permissive green to a protected one, and a demotion is the reverse.

    Args:
        phases: The static sequence.
        stages: Its stages.
        signal: The signal that runs it.
        computed_yellow_s: The yellow of a link that has foes, but neither a yellow nor a clearance in the plan.
    """

    def __init__(
        self, phases: Sequence[Phase], stages: Sequence[Stage], signal: Signal, computed_yellow_s: float = MIN_YELLOW_S
    ) -> None:
        self.cycle = PhaseCycle(phases, stages, signal)
        self.uses_exit_times = True
        """False where the sequence is not the only way in which the signal leaves a stage."""
        self._init_link_relations(stages, signal)
        self._init_aspect_changes()
        self._init_link_times(computed_yellow_s)
        self._init_pair_times()

    def _init_link_relations(self, stages: Sequence[Stage], signal: Signal) -> None:
        link_count = self.cycle.link_count
        self.used_mask: BoolArray = np.isin(np.arange(link_count), list(signal.used))
        self.crossing_mask: BoolArray = np.isin(np.arange(link_count), list(signal.crossings))
        self.vehicle_mask: BoolArray = self.used_mask & ~self.crossing_mask
        self._crossing_times_s = np.zeros(link_count)
        for connection in signal.connections:
            crossing_time_s = connection.crossing_m / WALKING_SPEED_M_S
            self._crossing_times_s[connection.index] = max(self._crossing_times_s[connection.index], crossing_time_s)
        self.foe_matrix: BoolArray = np.zeros((link_count, link_count), bool)
        for pair in signal.foes:
            self.foe_matrix[pair] = True

        priorities = np.vstack([self.cycle.priorities, *(get_priorities(stage.state) for stage in stages)])
        masks = [(priorities >= priority).astype(int) for priority in range(PROTECTED_PRIORITY + 1)]
        self._concurrency: BoolArray = np.array([[first.T @ second > 0 for second in masks] for first in masks])
        """Index (p, q, i, j): whether some state has link i at priority p or more, and link j at q or more."""
        self._concurrent_matrix: BoolArray = self._concurrency[PERMISSIVE_PRIORITY, PERMISSIVE_PRIORITY]
        self.conflict_matrix: BoolArray = self.foe_matrix | ~self._concurrent_matrix
        """Foes, and links that the plan never turns green together."""

    def _init_aspect_changes(self) -> None:
        cycle = self.cycle
        link_aspects = cycle.list_link_aspects()
        self.yellow_to_green_mask: BoolArray = np.array([_has_change(text, YELLOW, GREEN) for text in link_aspects])
        """The links that the plan takes from yellow directly to green."""
        self.direct_demotion_mask: BoolArray = np.array(
            [_has_change(text, PROTECTED, PERMISSIVE) and not _has_demotion_via_yellow(text) for text in link_aspects]
        )
        """The links that the plan demotes with no yellow."""
        permissive_ends = cycle.green_ends & (cycle.previous_priorities == PERMISSIVE_PRIORITY)
        continuing_greens = (cycle.priorities > STOP_PRIORITY) & (cycle.previous_priorities > STOP_PRIORITY)
        self.planned_trap_matrix: BoolArray = permissive_ends.T.astype(int) @ continuing_greens > 0
        """Index (i, j): whether the plan itself ends the permissive green of link i while link j stays green."""

    def _init_link_times(self, computed_yellow_s: float) -> None:
        cycle = self.cycle
        is_ever_green = cycle.priorities.any(axis=0)
        self.yellow_s = cycle.measure_longest_intervals_s(YELLOW)
        # A link that is always green needs a yellow too: it is stopped where it would trap a permissive turn.
        self.yellow_s[cycle.priorities.all(axis=0)] = self.yellow_s.max()
        self.red_amber_s = cycle.measure_longest_intervals_s(RED_AMBER)
        reds_s = cycle.measure_longest_intervals_s(RED)
        self.longest_red_s = float(np.where(is_ever_green & self.used_mask, reds_s, 0.0).max())
        links = range(cycle.link_count)
        shortest_greens_s = [min(cycle.list_interval_durations_s(link, GREEN), default=0.0) for link in links]
        self.walk_s: FloatArray = np.where(self.crossing_mask, np.minimum(shortest_greens_s, WALK_S), 0.0)
        """The minimum green of a crossing: `WALK_S`, or the plan's shortest where that is less."""

        direct_gaps_s = cycle.measure_gaps(cycle.green_ends, cycle.priority_gains).direct_s
        has_clearance = (self.foe_matrix & (direct_gaps_s >= MIN_YELLOW_S)).any(axis=1)
        has_foes = (self.foe_matrix & is_ever_green).any(axis=1) & is_ever_green
        self.computed_yellow_mask: BoolArray = self.vehicle_mask & has_foes & (self.yellow_s == 0) & ~has_clearance
        """The links with neither a yellow nor a clearance in the plan, as another stage always precedes their foes."""
        self.yellow_s[self.computed_yellow_mask] = computed_yellow_s

    def _init_pair_times(self) -> None:
        cycle = self.cycle
        self.min_gap_s: FloatArray = np.zeros((cycle.link_count, cycle.link_count))
        """Lower bounds on the intergreens that come from the timing options or from another program."""
        entry_all_reds_s = self._compute_entry_all_reds_s()
        self.all_red_s, self.promotion_all_red_s = self._compute_all_reds_s(entry_all_reds_s)
        """The time from the end of a link's yellow to a green start, and to a promotion."""
        self.intergreen_s, self.promotion_s = self._compute_intergreens_s(entry_all_reds_s)
        """The time from the end of a link's green to a green start, and to a promotion."""
        has_no_yellow = self.vehicle_mask & (self.yellow_s == 0)
        no_yellow_gaps_s = np.where(self.foe_matrix & has_no_yellow[:, None], MIN_YELLOW_S, 0.0)
        for gaps_s in (self.intergreen_s, self.promotion_s):
            np.maximum(gaps_s, no_yellow_gaps_s, out=gaps_s)

        direct_s, shortest_s = cycle.measure_gaps(cycle.demotions, cycle.priority_gains)
        default_s = np.where(shortest_s <= MAX_CLEARANCE_S, shortest_s, self.yellow_s[:, None])
        self.demotion_s: FloatArray = np.where(self.foe_matrix, np.where(np.isnan(direct_s), default_s, direct_s), 0.0)
        """The time from a link's demotion until its foe may start."""
        self.end_lag_s = cycle.measure_gaps(cycle.green_ends, cycle.green_ends).shortest_s
        """The shortest time in the plan from the end of one link's green to the end of another's."""

    def has_same_structure(self, other: Clearances) -> bool:
        """Return whether `other` allows the same concurrent greens and the same kinds of aspect change."""
        return (
            np.array_equal(self._concurrency, other._concurrency)
            and np.array_equal(self.direct_demotion_mask, other.direct_demotion_mask)
            and np.array_equal(self.yellow_to_green_mask, other.yellow_to_green_mask)
            and np.array_equal(self.planned_trap_matrix, other.planned_trap_matrix)
        )

    def merge_longer_times(self, other: Clearances) -> None:
        """Lengthen every time that is longer in `other`, a program of the same signal and the same structure."""
        self.uses_exit_times = False
        self.yellow_s = np.maximum(self.yellow_s, other.yellow_s)
        self.red_amber_s = np.maximum(self.red_amber_s, other.red_amber_s)
        self.walk_s = np.maximum(self.walk_s, other.walk_s)
        self.demotion_s = np.maximum(self.demotion_s, other.demotion_s)
        self.all_red_s = np.maximum(self.all_red_s, other.all_red_s)
        self.promotion_all_red_s = np.maximum(self.promotion_all_red_s, other.promotion_all_red_s)
        self.computed_yellow_mask |= other.computed_yellow_mask
        self.longest_red_s = max(self.longest_red_s, other.longest_red_s)
        self.enforce_min_gaps(np.maximum(other.intergreen_s, other.promotion_s) * self.conflict_matrix)

    def enforce_min_gaps(self, gaps_s: FloatArray) -> None:
        """Raise the intergreens to at least `gaps_s`, of shape (ending link, starting link)."""
        for times_s in (self.min_gap_s, self.intergreen_s, self.promotion_s):
            np.maximum(times_s, gaps_s, out=times_s)

    def get_compatibility_matrix(self, first_priorities: IntArray, second_priorities: IntArray) -> BoolArray:
        """Return, at (i, j), whether the plan has link i at `first_priorities[i]` with j at `second_priorities[j]`."""
        links = np.arange(len(first_priorities))
        return self._concurrency[first_priorities[:, None], second_priorities[None, :], links[:, None], links[None, :]]

    def compute_transition_times(self, old_stage: Stage, new_stage: Stage, is_promoted: BoolArray) -> TransitionTimes:
        """Return the clearance times of the transition from `old_stage` to `new_stage`.

        A link may end several times in a cycle, with different clearances. The times with which the plan leaves
        `old_stage` apply where it makes the same changes; elsewhere, the longest apply. `is_promoted`, of shape
        (links,), marks the links that the transition promotes.
        """
        yellow_s = self.yellow_s.copy()
        intergreen_s = np.where(is_promoted, self.promotion_s, self.intergreen_s)
        all_red_s = np.where(is_promoted, self.promotion_all_red_s, self.all_red_s)
        all_red_s = np.maximum(all_red_s, (intergreen_s - yellow_s[:, None]).round(3))
        if not self.uses_exit_times:
            return TransitionTimes(yellow_s, intergreen_s, all_red_s)

        cycle = self.cycle
        old_priorities = np.array(get_priorities(old_stage.state))
        new_priorities = np.array(get_priorities(new_stage.state))
        initial_priorities = np.where(is_promoted, PERMISSIVE_PRIORITY, STOP_PRIORITY)
        is_unchanged = np.ones(cycle.link_count, bool)
        end_times_s = np.full(cycle.link_count, np.nan)
        for index, elapsed_s in cycle.iter_exit_phases(old_stage):
            is_ending = is_unchanged & cycle.green_ends[index] & (cycle.yellows_s[index] > 0)
            end_times_s[is_ending] = elapsed_s
            yellow_s[is_ending] = cycle.yellows_s[index, is_ending]
            is_unchanged &= cycle.priorities[index] == old_priorities
            has_same_gain = (
                (cycle.previous_priorities[index] == initial_priorities)
                & (cycle.priorities[index] == new_priorities)
                & (new_priorities > initial_priorities)
            )
            planned_pairs = np.outer(~np.isnan(end_times_s), has_same_gain)
            gap_s = (elapsed_s - end_times_s)[:, None]
            np.copyto(intergreen_s, np.maximum(gap_s, self.min_gap_s), where=planned_pairs)
            np.copyto(all_red_s, np.maximum(gap_s - yellow_s[:, None], 0), where=planned_pairs)
        return TransitionTimes(yellow_s, intergreen_s, all_red_s)

    def _compute_intergreens_s(self, entry_all_reds_s: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return the times from the end of a green to a green start, and to a promotion.

        Where the plan goes directly from one link to the other, its time applies. A gap that contains a stage is not
        a clearance: the ending link then gets its longest clearance, and at least its yellow plus the starting link's
        `entry_all_reds_s`. A crossing then gets its crossing time.
        """
        cycle = self.cycle
        direct_s, shortest_s = cycle.measure_gaps(cycle.green_ends, cycle.green_starts)
        direct_promotion_s = cycle.measure_gaps(cycle.green_ends, cycle.promotions).direct_s
        needs_clearance = self.conflict_matrix | self.crossing_mask[:, None]
        longest_clearance_s = np.nan_to_num(np.fmax(direct_s, direct_promotion_s) * needs_clearance).max(axis=1)
        default_s = np.maximum(longest_clearance_s[:, None], self.yellow_s[:, None] + entry_all_reds_s)
        # For two links that are never green together, the plan's shortest gap is known to be sufficient.
        exclusive_s = np.minimum(np.maximum(default_s, self._crossing_times_s[:, None]), shortest_s)
        default_s = np.where(self._concurrent_matrix, default_s, exclusive_s)
        intergreen_s = np.where(np.isnan(direct_s), default_s, direct_s)
        return intergreen_s, np.where(np.isnan(direct_promotion_s), intergreen_s, direct_promotion_s)

    def _compute_all_reds_s(self, entry_all_reds_s: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return the all-reds before green starts, and before promotions.

        Where the plan goes directly from one link to the other, its all-red applies; elsewhere, the starting link's
        `entry_all_reds_s`.
        """
        cycle = self.cycle
        direct_s, shortest_s = cycle.measure_gaps(cycle.green_ends, cycle.green_starts, cycle.yellows_s)
        direct_promotion_s = cycle.measure_gaps(cycle.green_ends, cycle.promotions, cycle.yellows_s).direct_s
        all_red_s = np.where(np.isnan(direct_s), np.minimum(entry_all_reds_s, shortest_s), direct_s)
        promotion_all_red_s = np.where(np.isnan(direct_promotion_s), all_red_s, direct_promotion_s)
        return np.maximum(all_red_s, 0), np.maximum(promotion_all_red_s, 0)

    def _compute_entry_all_reds_s(self) -> FloatArray:
        """Return, for each link, the shortest all-red in the plan between a conflicting vehicle link and its start."""
        cycle = self.cycle
        direct_s = cycle.measure_gaps(cycle.green_ends, cycle.green_starts, cycle.yellows_s).direct_s
        entry_s = np.fmin.reduce(np.where(self.conflict_matrix & self.vehicle_mask[:, None], direct_s, np.nan))
        default_s = np.nan_to_num(entry_s).max()
        all_reds_s: FloatArray = np.maximum(np.nan_to_num(entry_s, nan=default_s), 0)
        return all_reds_s


def _has_change(link_aspects: str, from_aspects: str, to_aspects: str) -> bool:
    """Return whether, in the cycle `link_aspects`, one of `to_aspects` directly follows one of `from_aspects`."""
    changes = pairwise(link_aspects + link_aspects[0])
    return any(before in from_aspects and after in to_aspects for before, after in changes)


def _has_demotion_via_yellow(link_aspects: str) -> bool:
    """Return whether the cycle `link_aspects` goes from protected through yellow to permissive."""
    distinct_aspects = "".join(aspect for aspect, _ in groupby(link_aspects * 2))
    return "Gyg" in distinct_aspects.replace("Y", "y")
