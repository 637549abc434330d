"""Transitions that replay the plan's phases, for plans whose greens overlap too much to be scheduled link by link."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.scenario.plans import Phase
from traffic_rl.signals.aspects import GREEN, RED_AMBER, STOP_PRIORITY, YELLOW, get_priorities, is_steady_state
from traffic_rl.signals.clearance import Clearances
from traffic_rl.signals.stages import Stage
from traffic_rl.signals.timing import count_steps
from traffic_rl.signals.transitions import StageTransition, TransitionTable

type _DurationConstraint = tuple[list[int], float]
"""The indices of consecutive phases, and their minimum total duration in seconds."""


def build_plan_transitions(
    phases: Sequence[Phase], stages: Sequence[Stage], clearances: Clearances, min_green_s: float, step_s: float
) -> tuple[list[Stage], TransitionTable]:
    """Return `stages` with the minimum greens that the replay requires, and the transition from each to the next."""
    durations_s = _compute_min_durations_s(phases, stages, clearances, min_green_s)
    stages = [replace(stage, stated_min_s=float(durations_s[list(stage.phase_indices)].sum())) for stage in stages]
    transitions = {}
    for old_index, old_stage in enumerate(stages):
        new_index = (old_index + 1) % len(stages)
        new_stage = stages[new_index]
        step = 0
        states = []
        for index in _list_cyclic_range(old_stage.phase_indices[-1] + 1, new_stage.phase_indices[0], len(phases)):
            states.append((step, phases[index].state))
            step += count_steps(durations_s[index], step_s)
        states.append((step, new_stage.state))
        ready_step = step + count_steps(new_stage.stated_min_s, step_s)
        transitions[old_index, new_index] = _build_transition_from_states(old_stage.state, states, ready_step)
    return stages, transitions


def _build_transition_from_states(old_state: str, states: list[tuple[int, str]], ready_step: int) -> StageTransition:
    """Return the transition that displays the (step, state) pairs of `states` after `old_state`."""
    steps = np.array([step for step, _ in states])
    aspects = np.array([list(old_state), *(list(state) for _, state in states)])
    is_green = np.isin(aspects, list(GREEN))
    is_green_or_yellow = np.isin(aspects, list(GREEN + YELLOW))
    green_starts = is_green[1:] & ~is_green[:-1]
    red_starts = is_green_or_yellow[:-1] & ~is_green_or_yellow[1:]
    return StageTransition(
        states=tuple(states),
        red_steps=np.where(red_starts, steps[:, None], 0).max(axis=0),
        green_steps=steps[green_starts.argmax(axis=0)],
        ready_step=ready_step,
        transient_mask=green_starts.any(axis=0) & ~is_green[-1],
    )


def _compute_min_durations_s(
    phases: Sequence[Phase], stages: Sequence[Stage], clearances: Clearances, min_green_s: float
) -> FloatArray:
    """Return each phase's duration with the stages at their minimum, lengthened where a green or a gap is too short."""
    planned_s = np.array([phase.duration_s for phase in phases], float)
    durations_s = planned_s.copy()
    is_stage = np.zeros(len(phases), bool)
    for stage in stages:
        indices = list(stage.phase_indices)
        is_stage[indices] = True
        durations_s[indices] = max(stage.stated_min_s, min(stage.duration_s, min_green_s)) / len(indices)
    is_steady = [is_steady_state(phase.state) for phase in phases]
    constraints = [
        *_iter_aspect_constraints(phases, clearances, min_green_s),
        *_iter_gap_constraints(phases, planned_s, clearances),
    ]
    for indices, required_s in constraints:
        if indices and (deficit_s := required_s - durations_s[indices].sum()) > 0:
            extended_index = max(indices, key=lambda index: (is_stage[index], is_steady[index], planned_s[index]))
            durations_s[extended_index] += deficit_s
    return durations_s


def _iter_aspect_constraints(
    phases: Sequence[Phase], clearances: Clearances, min_green_s: float
) -> Iterator[_DurationConstraint]:
    """Yield the minimum duration of every yellow, red-amber and green."""
    for aspects, required_s in (
        (YELLOW, clearances.yellow_s),
        (RED_AMBER, clearances.red_amber_s),
        (GREEN, np.maximum(clearances.walk_s, min_green_s)),
    ):
        for link in np.flatnonzero(clearances.used_mask):
            is_displayed = [phase.state[link] in aspects for phase in phases]
            for start_index in range(len(phases)):
                if is_displayed[start_index] and not is_displayed[start_index - 1]:
                    stop_index = (is_displayed * 2).index(False, start_index)
                    yield _list_cyclic_range(start_index, stop_index, len(phases)), required_s[link]


def _iter_gap_constraints(
    phases: Sequence[Phase], planned_s: FloatArray, clearances: Clearances
) -> Iterator[_DurationConstraint]:
    """Yield the intergreen and the all-red from each loss of priority to each gain of a conflicting link."""
    priorities = np.array([get_priorities(phase.state) for phase in phases])
    changes = np.where(clearances.used_mask, priorities - np.roll(priorities, 1, axis=0), 0)
    for loss_index, link in np.argwhere(changes < 0):
        yellow_phase_count = [phase.state[link] in YELLOW for phase in [*phases, *phases][loss_index:]].index(False)
        for other_link in np.flatnonzero(clearances.conflict_matrix[link]):
            pair = (link, other_link)
            intergreen_s = max(clearances.intergreen_s[pair], clearances.promotion_s[pair])
            all_red_s = max(clearances.all_red_s[pair], clearances.promotion_all_red_s[pair])
            for gain_index in np.flatnonzero(changes[:, other_link] > 0).tolist():
                indices = _list_cyclic_range(loss_index, gain_index, len(phases))
                yield indices, max(min(intergreen_s, float(planned_s[indices].sum())), clearances.min_gap_s[pair])
                if priorities[loss_index, link] == STOP_PRIORITY:
                    red_indices = indices[yellow_phase_count:]
                    yield red_indices, min(all_red_s, float(planned_s[red_indices].sum()))


def _list_cyclic_range(start: int, stop: int, count: int) -> list[int]:
    """Return the indices from `start` up to but excluding `stop`, modulo `count`."""
    return [(start + offset) % count for offset in range((stop - start) % count)]
