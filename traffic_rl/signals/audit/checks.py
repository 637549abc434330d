"""The five safety rules, checked on the states that one signal displayed."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from traffic_rl.arrays import FloatArray, IntArray
from traffic_rl.signals.audit.constraints import (
    DEMOTION,
    END,
    MIN_CLEARANCE_S,
    PERMISSIVE,
    PROTECTED,
    WALK_S,
    AspectArrays,
    SafetyConstraints,
    find_priority_gains,
    find_priority_losses,
)
from traffic_rl.signals.audit.state_log import StateLog
from traffic_rl.signals.timing import DEFAULT_MAX_WAIT_S, Timing


class ViolationKind(StrEnum):
    """The values are those of the column ``kind`` in violations.csv."""

    GREENS_TOGETHER = "greens together"
    YELLOW = "yellow"
    ALL_RED = "all-red"
    NO_CLEARANCE = "no clearance"
    RED_AMBER = "red-amber"
    DEMOTION = "protected to permissive"
    YELLOW_TRAP = "yellow trap"
    MINIMUM_GREEN = "minimum green"
    WALK = "walk"
    PEDESTRIAN_CLEARANCE = "pedestrian clearance"
    MAXIMUM_WAIT = "maximum wait"


RULE_NUMBERS = {
    ViolationKind.GREENS_TOGETHER: 1,
    ViolationKind.YELLOW: 2,
    ViolationKind.ALL_RED: 2,
    ViolationKind.NO_CLEARANCE: 2,
    ViolationKind.RED_AMBER: 2,
    ViolationKind.DEMOTION: 2,
    ViolationKind.YELLOW_TRAP: 2,
    ViolationKind.MINIMUM_GREEN: 3,
    ViolationKind.WALK: 4,
    ViolationKind.PEDESTRIAN_CLEARANCE: 4,
    ViolationKind.MAXIMUM_WAIT: 5,
}
_LOG_TOLERANCE_S = 0.011
"""SUMO logs times to two decimals."""
_SUMO_TIME_RESOLUTION_S = 1e-3

type _GapCheck = tuple[ViolationKind, FloatArray, FloatArray]
"""A kind of violation, with the measured and the required times. Both have shape (priority gains, links)."""


@dataclass(frozen=True)
class Violation:
    """One violation of a safety rule. `shown_s` is the measured time and `limit_s` the required one."""

    time_s: float
    kind: ViolationKind
    link: int
    other_link: int | None = None
    shown_s: float | None = None
    limit_s: float | None = None


def audit_log(
    log: StateLog, constraints: SafetyConstraints, timing: Timing, program_step_s: float = 0.0
) -> list[Violation]:
    """Return the violations of rules 1 to 4. An interval that the start or the end of `log` truncates is exempt.

    Args:
        log: The states of one signal.
        constraints: The constraints of its plan.
        timing: The timing options.
        program_step_s: The step length if SUMO ran a program, and else 0. SUMO may round a phase down by less than a
            step, and a program's green may be as short as the plan's.
    """
    tolerance_s = max(_LOG_TOLERANCE_S, program_step_s - _SUMO_TIME_RESOLUTION_S)
    is_sumo_program = program_step_s > 0
    return [
        *_check_concurrent_greens(log, constraints),
        *_check_yellows_and_red_ambers(log, constraints, tolerance_s, is_sumo_program),
        *_check_gaps(log, constraints, tolerance_s),
        *_check_permissive_turns(log, constraints),
        *_check_min_greens(log, constraints, timing, tolerance_s, is_sumo_program),
    ]


def get_served_reds_s(log: StateLog, constraints: SafetyConstraints) -> FloatArray:
    """Return the duration of each of `log.reds`; 0 on a link that is unused or that the plan never turns green."""
    return np.where(constraints.served_mask[log.reds.links], log.reds.durations_s, 0.0)


def get_max_wait_s(constraints: SafetyConstraints, timing: Timing) -> float:
    """Return the limit of rule 5."""
    return timing.max_wait or max(DEFAULT_MAX_WAIT_S, constraints.longest_red_s)


def check_max_wait(log: StateLog, waits_s: FloatArray, max_wait_s: FloatArray | float) -> list[Violation]:
    """Return the violations of rule 5. `waits_s`, and `max_wait_s` if an array, have one time per red of `log`."""
    reds = log.reds
    limits_s = np.broadcast_to(max_wait_s, waits_s.shape)
    end_times_s = log.times_s[reds.stop_indices]
    return [
        Violation(end_times_s[i], ViolationKind.MAXIMUM_WAIT, reds.links[i], None, waits_s[i], limits_s[i])
        for i in np.flatnonzero(waits_s > limits_s + _LOG_TOLERANCE_S)
    ]


def _check_concurrent_greens(log: StateLog, constraints: SafetyConstraints) -> Iterator[Violation]:
    """Check that the greens of each state are all in one state of the plan, and protected only where they are there."""
    entry_indices = {state: index for index, state in enumerate(log.states)}
    illegal_links = {}
    for state, index in entry_indices.items():
        is_excess = (log.aspects.priorities[index] > constraints.allowed_priorities) & constraints.links.used_mask
        if is_excess.any(axis=1).all():
            nearest_index = is_excess.sum(axis=1).argmin()
            illegal_links[state] = int(is_excess[nearest_index].argmax())
    if not illegal_links:
        return
    for time_s, state in zip(log.times_s, log.states, strict=False):
        if state in illegal_links:
            yield Violation(time_s, ViolationKind.GREENS_TOGETHER, illegal_links[state])


def _check_yellows_and_red_ambers(
    log: StateLog, constraints: SafetyConstraints, tolerance_s: float, is_sumo_program: bool
) -> Iterator[Violation]:
    """Check the yellow after each green, and the red-amber before it."""
    greens = log.find_intervals(log.aspects.green)
    entry_count = len(log.states)
    final_priorities = log.aspects.priorities[greens.stop_indices - 1, greens.links]
    for kind, mask, minimums_s in (
        (ViolationKind.YELLOW, log.aspects.yellow, constraints.yellow_s),
        (ViolationKind.RED_AMBER, log.aspects.red_amber, np.tile(constraints.red_amber_s, (2, 1))),
    ):
        intervals = log.find_intervals(mask)
        is_exempt = (intervals.start_indices == 0) | (intervals.stop_indices == entry_count)
        if is_sumo_program and constraints.has_rings:
            is_exempt |= log.aspects.green[intervals.stop_indices % entry_count, intervals.links]
        # The boundaries at which an interval must adjoin a green.
        follows_green = kind is ViolationKind.YELLOW
        interval_boundaries = intervals.start_indices if follows_green else intervals.stop_indices
        green_boundaries = greens.stop_indices if follows_green else greens.start_indices
        durations_s = np.zeros((entry_count + 1, constraints.links.link_count))
        durations_s[interval_boundaries, intervals.links] = np.where(is_exempt, np.inf, intervals.durations_s)
        durations_s[[0, entry_count]] = np.inf
        measured_s = durations_s[green_boundaries, greens.links]
        required_s = np.where(constraints.links.used_mask, minimums_s, 0.0)[final_priorities - PERMISSIVE, greens.links]
        for i in np.flatnonzero(measured_s < required_s - tolerance_s):
            yield Violation(log.times_s[green_boundaries[i]], kind, greens.links[i], None, measured_s[i], required_s[i])


def _check_gaps(log: StateLog, constraints: SafetyConstraints, tolerance_s: float) -> Iterator[Violation]:
    """Yield at most one violation per priority gain that comes too soon after each kind of priority loss."""
    before = log.aspects.priorities[:-1]
    after = log.aspects.priorities[1:]
    change_times_s = log.times_s[1:-1]
    losses = find_priority_losses(before, after)
    gain_kinds, gain_indices, gain_links = np.nonzero(find_priority_gains(before, after))
    gain_times_s = change_times_s[gain_indices]
    for loss_kind, lost_priority in ((END, PERMISSIVE), (DEMOTION, PROTECTED)):
        is_loss = losses[loss_kind]
        if not is_loss.any():
            continue
        last_loss_s = np.maximum.accumulate(np.where(is_loss, change_times_s[:, None], -np.inf))
        last_loss_s[(before >= lost_priority) & ~is_loss] = -np.inf  # The link has regained the priority.
        last_loss_s = last_loss_s[gain_indices]
        gaps_s = gain_times_s[:, None] - last_loss_s
        checks = [(ViolationKind.ALL_RED, gaps_s, constraints.gap_s[loss_kind][gain_kinds, :, gain_links])]
        if loss_kind == END:
            touches_yellow = log.aspects.yellow[:-1] | log.aspects.yellow[1:]
            yellow_end_s = np.maximum.accumulate(np.where(touches_yellow, change_times_s[:, None], -np.inf))
            yellow_end_s = yellow_end_s[gain_indices]
            had_yellow = yellow_end_s >= last_loss_s
            all_reds_s = np.where(had_yellow & np.isfinite(gaps_s), gain_times_s[:, None] - yellow_end_s, gaps_s)
            links = constraints.links
            is_foe = links.foe_matrix[gain_links]
            lacks_yellow = is_foe & links.vehicle_mask & ~had_yellow
            # A walk that ends at the instant when a foe starts, where the plan never has the two green together.
            is_abrupt_walk = is_foe & links.crossing_mask & ~constraints.concurrent_matrix[gain_links] & (gaps_s == 0)
            checks = [
                (ViolationKind.NO_CLEARANCE, gaps_s, np.where(lacks_yellow, MIN_CLEARANCE_S, 0.0)),
                *checks,
                (ViolationKind.ALL_RED, all_reds_s, constraints.all_red_s[gain_kinds, :, gain_links]),
                (ViolationKind.PEDESTRIAN_CLEARANCE, gaps_s, np.where(is_abrupt_walk, links.crossing_times_s, 0.0)),
            ]
        yield from _report_short_gaps(checks, gain_times_s, gain_links, constraints, tolerance_s)


def _report_short_gaps(
    checks: list[_GapCheck],
    gain_times_s: FloatArray,
    gain_links: IntArray,
    constraints: SafetyConstraints,
    tolerance_s: float,
) -> Iterator[Violation]:
    """Yield, for each priority gain, the first of `checks` that it fails, against the link with the largest deficit."""
    is_reported = np.zeros(len(gain_links), bool)
    for kind, measured_s, required_s in checks:
        is_short = measured_s < required_s - tolerance_s
        for i in np.flatnonzero(is_short.any(axis=1) & ~is_reported):
            other_link = int(np.where(is_short[i], required_s[i] - measured_s[i], 0).argmax())
            yield Violation(
                time_s=gain_times_s[i],
                kind=ViolationKind.PEDESTRIAN_CLEARANCE if constraints.links.crossing_mask[other_link] else kind,
                link=gain_links[i],
                other_link=other_link,
                shown_s=measured_s[i, other_link],
                limit_s=required_s[i, other_link],
            )
        is_reported |= is_short.any(axis=1)


def _check_permissive_turns(log: StateLog, constraints: SafetyConstraints) -> Iterator[Violation]:
    """Check for demotions and yellow traps that the plan does not have."""
    priorities = log.aspects.priorities
    links = constraints.links
    losses = find_priority_losses(priorities[:-1], priorities[1:])
    for index, link in np.argwhere(losses[DEMOTION] & ~constraints.allowed_demotions & links.used_mask):
        yield Violation(log.times_s[index + 1], ViolationKind.DEMOTION, link)
    indices, turn_links = np.nonzero(losses[END] & (priorities[:-1] == PERMISSIVE) & links.vehicle_mask)
    stays_green = log.aspects.green[indices] & log.aspects.green[indices + 1]
    is_trap = (links.foe_matrix & links.vehicle_mask & ~constraints.allowed_traps)[turn_links] & stays_green
    for i in np.flatnonzero(is_trap.any(axis=1)):
        yield Violation(log.times_s[indices[i] + 1], ViolationKind.YELLOW_TRAP, turn_links[i], int(is_trap[i].argmax()))


def _check_min_greens(
    log: StateLog, constraints: SafetyConstraints, timing: Timing, tolerance_s: float, is_sumo_program: bool
) -> Iterator[Violation]:
    """Check each complete green against the minimum green, the walk time and the minimum that the plan states."""
    links = constraints.links
    greens = log.find_intervals(log.aspects.green)
    walks_s = np.where(links.crossing_mask, np.minimum(constraints.shortest_green_s, WALK_S), 0.0)
    minimums_s = np.maximum(timing.min_green, walks_s)
    caps_s = constraints.shortest_green_s if is_sumo_program else np.full(links.link_count, np.inf)
    is_complete = (greens.start_indices > 0) & (greens.stop_indices < len(log.states)) & links.used_mask[greens.links]
    # Only a green below the largest possible requirement needs the slow check.
    upper_bounds_s = np.maximum(minimums_s, max(constraints.stated_min_s.values(), default=0))[greens.links]
    candidates = np.flatnonzero(is_complete & (greens.durations_s < upper_bounds_s - tolerance_s))
    stated_minimums_s: dict[frozenset[str], float] = {}
    for link, start_index, stop_index, duration_s in zip(
        greens.links[candidates].tolist(),
        greens.start_indices[candidates].tolist(),
        greens.stop_indices[candidates].tolist(),
        greens.durations_s[candidates].tolist(),
        strict=True,
    ):
        states = frozenset(log.states[start_index:stop_index])
        if states not in stated_minimums_s:
            stated_minimums_s[states] = _get_stated_minimum_s(states, constraints)
        required_s = min(max(minimums_s[link], stated_minimums_s[states]), caps_s[link])
        if duration_s < required_s - tolerance_s:
            kind = ViolationKind.WALK if links.crossing_mask[link] else ViolationKind.MINIMUM_GREEN
            yield Violation(log.times_s[stop_index], kind, link, None, duration_s, required_s)


def _get_stated_minimum_s(states: frozenset[str], constraints: SafetyConstraints) -> float:
    """Return the plan's minimum for a green that spans `states`, among those with a maximal set of greens."""
    planned_states = [state for state in states if state in constraints.stated_min_s]
    if not planned_states:
        return 0.0
    priorities = AspectArrays(planned_states).priorities
    is_subset = np.asarray((priorities[:, None] <= priorities[None]).all(axis=2))
    is_maximal = (is_subset & ~is_subset.T).sum(axis=1) == 0
    return min(constraints.stated_min_s[planned_states[index]] for index in np.flatnonzero(is_maximal))
