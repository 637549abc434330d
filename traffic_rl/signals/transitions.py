"""Stage transitions: the timed signal states that lead from one stage to another."""

from dataclasses import dataclass

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.signals.aspects import GREEN, PERMISSIVE_PRIORITY, PROTECTED_PRIORITY, STOP_PRIORITY, get_priorities
from traffic_rl.signals.clearance import Clearances
from traffic_rl.signals.stages import Stage
from traffic_rl.signals.timing import STEP_TOLERANCE, count_steps

type TransitionTable = dict[tuple[int, int], StageTransition]
"""Transitions by (old stage index, new stage index)."""

_MIN_RED_S = 1.0
"""The red between a link's yellow and its next green, unless the plan has none."""


@dataclass(frozen=True)
class StageTransition:
    """The change from one stage to another. Steps count from the decision to switch."""

    states: tuple[tuple[int, str], ...]
    """The (step, state) pairs to display. The last state is the new stage's."""
    red_steps: IntArray
    """Shape (links,). The step at which each ending link turns red."""
    green_steps: IntArray
    """Shape (links,). The step at which each starting link turns green."""
    ready_step: int
    """The step at which the new stage has had its minimum green, and every clearance has elapsed."""
    transient_mask: BoolArray
    """Shape (links,). The links that get a complete green during the transition, and are red in the new stage."""

    @property
    def length_steps(self) -> int:
        """The step at which the new stage's state is displayed."""
        return self.states[-1][0]


def build_transition(
    old_stage: Stage,
    new_stage: Stage,
    clearances: Clearances,
    emptying_times_s: FloatArray,
    min_green_s: float,
    step_s: float,
) -> StageTransition:
    """Return the shortest transition from `old_stage` to `new_stage` that keeps `clearances`.

    Args:
        old_stage: The stage that is green.
        new_stage: The requested stage.
        clearances: The plan's clearance times.
        emptying_times_s: Shape (upstream link, inner link). How long an inner link of a joined signal needs to empty
            after the green of its upstream link.
        min_green_s: The minimum green of `new_stage`, unless the plan states a longer one.
        step_s: The simulation step length.
    """
    return _TransitionBuilder(old_stage, new_stage, clearances, emptying_times_s, step_s).build_transition(min_green_s)


class _TransitionBuilder:
    """Schedules each link's aspect changes. Masks and step arrays have shape (links,)."""

    def __init__(
        self, old_stage: Stage, new_stage: Stage, clearances: Clearances, emptying_times_s: FloatArray, step_s: float
    ) -> None:
        self._old_stage = old_stage
        self._new_stage = new_stage
        self._clearances = clearances
        self._step_s = step_s
        self._old_priorities = np.array(get_priorities(old_stage.state))
        self._new_priorities = np.array(get_priorities(new_stage.state))

        was_green = self._old_priorities > STOP_PRIORITY
        was_permissive = self._old_priorities == PERMISSIVE_PRIORITY
        will_be_green = self._new_priorities > STOP_PRIORITY
        is_demoted = (self._old_priorities == PROTECTED_PRIORITY) & (self._new_priorities == PERMISSIVE_PRIORITY)
        self._trap_matrix: BoolArray = (
            clearances.foe_matrix
            & ~clearances.planned_trap_matrix
            & np.outer(clearances.vehicle_mask & was_permissive, clearances.vehicle_mask & was_green)
        )
        """Index (i, j): whether ending link i while link j stays green is a yellow trap that the plan does not have."""
        must_end = was_green & (~will_be_green | (is_demoted & ~clearances.direct_demotion_mask))
        self._is_ending = self._add_trapping_links(must_end)
        self._is_demoted = is_demoted & ~self._is_ending
        self._is_starting = will_be_green & (~was_green | self._is_ending)
        self._is_promoted = was_permissive & (self._new_priorities == PROTECTED_PRIORITY) & ~self._is_ending

        times = clearances.compute_transition_times(old_stage, new_stage, self._is_promoted)
        self._end_steps = self._to_steps(self._compute_end_times_s(emptying_times_s))
        self._yellow_lengths = self._to_steps(times.yellow_s)
        self._red_steps = self._end_steps + self._yellow_lengths
        self._red_amber_lengths = np.where(self._is_starting, self._to_steps(clearances.red_amber_s), 0)
        self._green_steps = self._compute_green_steps(
            self._to_steps(times.intergreen_s), self._to_steps(times.all_red_s)
        )

    def build_transition(self, min_green_s: float) -> StageTransition:
        """Return the transition. `min_green_s` is the default minimum green of the new stage."""
        link_count = len(self._old_priorities)
        length_steps = int(max(self._green_steps.max(), self._red_steps.max(where=self._is_ending, initial=0)))
        change_steps = {
            0,
            *self._end_steps[self._is_ending].tolist(),
            *self._red_steps[self._is_ending].tolist(),
            *self._green_steps.tolist(),
            *(self._green_steps - self._red_amber_lengths).tolist(),
        }
        states = [
            (step, "".join(self._get_aspect(link, step) for link in range(link_count)))
            for step in sorted(change_steps - {length_steps})
        ]
        min_green_end_step = length_steps + count_steps(self._new_stage.get_min_green_s(min_green_s), self._step_s)
        return StageTransition(
            states=(*states, (length_steps, self._new_stage.state)),
            red_steps=self._red_steps,
            green_steps=self._green_steps,
            ready_step=max(min_green_end_step, self._compute_clearance_end_step()),
            transient_mask=np.zeros(link_count, bool),
        )

    def _to_steps(self, times_s: FloatArray | float) -> IntArray:
        """Return `count_steps` of each of `times_s`."""
        steps: IntArray = np.ceil(np.asarray(times_s) / self._step_s - STEP_TOLERANCE).astype(int)
        return steps

    def _add_trapping_links(self, is_ending: BoolArray) -> BoolArray:
        """Return `is_ending` with every green that would otherwise trap an ending permissive turn."""
        while (is_trapping := self._trap_matrix[is_ending].any(axis=0) & ~is_ending).any():
            is_ending = is_ending | is_trapping
        return is_ending

    def _compute_end_times_s(self, emptying_times_s: FloatArray) -> FloatArray:
        """Return when each green ends: staggered as in the plan, and no earlier than a green that would trap it."""
        vehicle_mask = self._clearances.vehicle_mask
        is_ending = self._is_ending
        exit_times_s = self._clearances.cycle.measure_exit_times_s(self._old_stage)
        is_planned = is_ending & ~np.isnan(exit_times_s)
        first_exit_s = exit_times_s[is_planned].min() if is_planned.any() else 0
        end_times_s = np.where(is_planned, exit_times_s - first_exit_s, 0.0)
        if (is_planned & vehicle_mask).any():
            end_times_s[is_ending & vehicle_mask & ~is_planned] = end_times_s[is_planned & vehicle_mask].min()

        lags_s = np.minimum(emptying_times_s, self._clearances.end_lag_s)
        ending_pairs = np.outer(is_ending, is_ending)
        for _ in range(len(is_ending)):  # Relax the constraints until they reach a fixed point.
            after_upstream_s = np.where(ending_pairs & (lags_s > 0), end_times_s[:, None] + lags_s, 0).max(axis=0)
            after_upstream_s[is_planned] = 0
            with_foe_s = np.where(ending_pairs & self._trap_matrix, end_times_s[None, :], 0).max(axis=1)
            delayed_times_s = np.maximum(end_times_s, np.maximum(after_upstream_s, with_foe_s))
            if (delayed_times_s == end_times_s).all():
                break
            end_times_s = delayed_times_s
        return end_times_s

    def _compute_green_steps(self, intergreens: IntArray, all_reds: IntArray) -> IntArray:
        """Return the step of each green start and promotion; 0 for the other links.

        `intergreens` and `all_reds` are in steps, with shape (ending link, starting link).
        """
        clearances = self._clearances
        is_compatible = clearances.get_compatibility_matrix(self._old_priorities, self._new_priorities)
        conflicts = (clearances.foe_matrix | ~is_compatible) & self._is_ending[:, None]
        gaps = np.maximum(self._yellow_lengths[:, None] + all_reds, self._red_amber_lengths[None, :])
        gaps = np.maximum(intergreens, gaps)
        after_conflicts = np.where(conflicts, self._end_steps[:, None] + gaps, 0).max(axis=0)
        # No green starts before the last one has ended, so the displayed greens always belong to a single stage.
        after_last_end = np.where(self._is_ending, self._end_steps, 0).max()
        after_demotions = np.where(self._is_demoted[:, None], self._to_steps(clearances.demotion_s), 0).max(axis=0)
        min_reds = np.where(clearances.yellow_to_green_mask, 0, self._to_steps(_MIN_RED_S))
        after_red = np.where(self._is_ending, self._red_steps + min_reds, 0) + self._red_amber_lengths
        steps = np.maximum(np.maximum(after_conflicts, after_last_end), np.maximum(after_demotions, after_red))

        # A link that starts before its foe in the plan keeps that lead.
        leads = self._to_steps(clearances.cycle.measure_lead_times_s(self._new_stage))
        delays = np.where(clearances.foe_matrix & self._is_starting[:, None], leads[:, None] - leads[None, :], 0)
        steps = np.maximum(steps, np.where(delays > 0, steps[:, None] + delays, 0).max(axis=0))
        return np.where(self._is_starting | self._is_promoted, steps, 0)

    def _compute_clearance_end_step(self) -> int:
        """Return the step by which every clearance and every walk that the transition starts has elapsed."""
        clearances = self._clearances
        longest_gaps = np.maximum(
            self._to_steps(clearances.intergreen_s),
            self._yellow_lengths[:, None] + self._to_steps(clearances.all_red_s),
        ).max(axis=1)
        intergreen_ends = np.where(self._is_ending & ~self._is_starting, self._end_steps + longest_gaps, 0)
        demotion_ends = np.where(self._is_demoted, self._to_steps(clearances.demotion_s).max(axis=1), 0)
        walk_ends = np.where(self._is_starting, self._green_steps + self._to_steps(clearances.walk_s), 0)
        return int(max(intergreen_ends.max(), demotion_ends.max(), walk_ends.max()))

    def _get_aspect(self, link: int, step: int) -> str:
        old_aspect = self._old_stage.state[link]
        new_aspect = self._new_stage.state[link]
        green_step = self._green_steps[link]
        if self._is_ending[link] and step < self._red_steps[link]:
            return old_aspect if step < self._end_steps[link] else "y"
        if self._is_starting[link] and step >= green_step - self._red_amber_lengths[link]:
            return new_aspect if step >= green_step else "u"
        if self._is_promoted[link]:
            return new_aspect if step >= green_step else old_aspect
        changes_stop_aspect = old_aspect != new_aspect and old_aspect not in GREEN and new_aspect not in GREEN
        if self._is_ending[link] or changes_stop_aspect:
            return "r"
        return old_aspect if self._is_starting[link] else new_aspect
