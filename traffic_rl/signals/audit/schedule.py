"""The audit of a signal that a controller switches, against the active time-of-day program."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.signals.audit.checks import Violation, ViolationKind, audit_log, check_max_wait, get_max_wait_s
from traffic_rl.signals.audit.constraints import SafetyConstraints
from traffic_rl.signals.audit.state_log import StateLog
from traffic_rl.signals.timing import Timing

type ScheduledConstraints = tuple[float, SafetyConstraints | None]
"""The time from which a program is active, and its constraints. A signal that is switched off has none."""
type _IndexedViolations = list[tuple[int, Violation]]
"""Violations, each with the index of its log entry."""

_EPSILON_S = 1e-6


def audit_schedule(
    log: StateLog, schedule: Sequence[ScheduledConstraints], timing: Timing
) -> tuple[list[Violation], float]:
    """Return the violations of all five rules, and the longest red on a link that the active program serves.

    The signal must change program within the maximum wait after the scheduled time, in a state that both programs
    allow. The audit assumes the change at the entry of `log` that gives the fewest violations. A program that is active
    for less than the maximum wait may be skipped.
    """
    programs = [(time_s, constraints) for time_s, constraints in schedule if constraints]
    if not programs:
        return [], 0.0
    max_wait_s = max(get_max_wait_s(constraints, timing) for _, constraints in programs)
    served_reds_s = _measure_served_reds_s(log, schedule)
    limits_s = np.full(len(served_reds_s), max_wait_s, float)
    if not timing.max_wait:
        red_starts_s = log.reds.start_times_s
        red_ends_s = red_starts_s + log.reds.durations_s
        for (_, old_constraints), (change_s, new_constraints) in pairwise(programs):
            # The plans themselves may join the longest red of one program to that of the next.
            spans_change = (red_starts_s <= change_s + max_wait_s) & (red_ends_s > change_s)
            joined_red_s = old_constraints.longest_red_s + new_constraints.longest_red_s
            np.maximum(limits_s, joined_red_s, out=limits_s, where=spans_change)
    violations = _audit_programs(log, programs, timing, max_wait_s) + check_max_wait(log, served_reds_s, limits_s)
    return violations, float(served_reds_s.max(initial=0))


def _measure_served_reds_s(log: StateLog, schedule: Sequence[ScheduledConstraints]) -> FloatArray:
    """Return, for each red, its longest contiguous part during which the active programs serve the link."""
    reds = log.reds
    longest_s = np.zeros(len(reds.links))
    running_s = np.zeros(len(reds.links))
    ends_s = [*(time_s for time_s, _ in schedule[1:]), np.inf]
    for (start_s, constraints), end_s in zip(schedule, ends_s, strict=True):
        overlap_s = np.minimum(reds.start_times_s + reds.durations_s, end_s) - np.maximum(reds.start_times_s, start_s)
        is_served = constraints.served_mask[reds.links] if constraints else False
        running_s = np.where(is_served, running_s + np.maximum(overlap_s, 0), 0.0)
        longest_s = np.maximum(longest_s, running_s)
    return longest_s


def _audit_programs(
    log: StateLog, programs: Sequence[tuple[float, SafetyConstraints]], timing: Timing, timeout_s: float
) -> list[Violation]:
    """Return the violations of rules 1 to 4, with each part of `log` checked against the program active in it.

    A change of program may be up to `timeout_s` late.
    """
    distinct_constraints = {id(constraints): constraints for _, constraints in programs}
    audits = {key: _audit_by_entry(log, constraints, timing) for key, constraints in distinct_constraints.items()}
    violations_by_program = [audits[id(constraints)] for _, constraints in programs]
    starts_s = np.array([time_s for time_s, _ in programs])
    is_skippable = np.diff(starts_s, append=np.inf) <= timeout_s
    deadlines_s = np.where(is_skippable, np.inf, starts_s + timeout_s)
    boundaries = [-1, *_find_change_indices(log, starts_s, deadlines_s, violations_by_program), len(log.states)]
    violations = []
    for program_index, (first_index, last_index) in enumerate(pairwise(boundaries)):
        for entry_index, violation in violations_by_program[program_index]:
            is_illegal_change = (
                entry_index == first_index
                and not is_skippable[program_index]
                and violation.kind is ViolationKind.GREENS_TOGETHER
            )
            if first_index < entry_index <= last_index or is_illegal_change:
                violations.append(violation)
    return list(dict.fromkeys(violations))


def _audit_by_entry(log: StateLog, constraints: SafetyConstraints, timing: Timing) -> _IndexedViolations:
    """Audit all of `log` against `constraints`. A short gap belongs to the entry that began the gap."""
    violations = audit_log(log, constraints, timing)
    times_s = [
        violation.time_s if violation.other_link is None else violation.time_s - (violation.shown_s or 0.0)
        for violation in violations
    ]
    entry_indices = np.searchsorted(log.times_s[:-1], np.array(times_s) + _EPSILON_S, "right") - 1
    return list(zip(entry_indices.tolist(), violations, strict=True))


def _find_change_indices(
    log: StateLog, starts_s: FloatArray, deadlines_s: FloatArray, violations_by_program: Sequence[_IndexedViolations]
) -> list[int]:
    """Return, for each program but the first, the log entry at which it takes over; `len(log.states)` if it never does.

    Each change lies between its time in `starts_s` and that in `deadlines_s`. Dynamic programming: `costs[index]` is
    the minimum violation count up to entry `index`, if the next program starts there.
    """
    size = len(log.states) + 1
    entry_ends_s = np.append(log.times_s[1:], np.inf)
    costs = np.zeros(size)
    change_costs = []
    for program_index, violations in enumerate(violations_by_program):
        cumulative_counts = np.bincount([index for index, _ in violations], minlength=size).cumsum()
        if program_index > 0:
            deadline_s = deadlines_s[program_index]
            if np.isfinite(deadline_s):  # The state at the change must be legal in the new program too.
                indices = [index for index, violation in violations if violation.kind is ViolationKind.GREENS_TOGETHER]
                costs = costs + np.bincount(indices, minlength=size)
            is_in_time = (entry_ends_s >= starts_s[program_index]) & (log.times_s <= deadline_s)
            change_costs.append(np.where(is_in_time, costs - cumulative_counts, np.inf))
            costs = np.minimum.accumulate(change_costs[-1])
        costs = costs + cumulative_counts
    change_indices = [size - 1]
    for candidate_costs in reversed(change_costs):
        change_indices.insert(0, int(candidate_costs[: change_indices[0] + 1].argmin()))
    return change_indices[:-1]
