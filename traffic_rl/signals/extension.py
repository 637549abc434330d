"""The red-clearance extension: new greens are delayed while a vehicle is stopped or slow inside the junction.

A plan often clears waiting turners with a protected stage, and has no all-red. When a controller skips that stage, or
an exit is full, cross traffic can block a vehicle that is still inside, and the junction deadlocks permanently.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, override

import numpy as np

from traffic_rl.signals.aspects import GREEN, RED_AMBER, YELLOW
from traffic_rl.signals.interlock import Interlock, StateChange
from traffic_rl.signals.signal_model import SignalModel
from traffic_rl.signals.timing import round_down_to_steps

MAX_EXTENSION_S = 15.0
CRAWL_SPEED_M_S = 3.0
"""A vehicle below this speed starts an extension."""
CLEARING_SPEED_M_S = 8.0
"""A vehicle below this speed continues an extension: just after moving off, it would still meet the cross traffic."""


class _ExtensionPoint(NamedTuple):
    """The point at which a transition can be delayed without lengthening a yellow or a red-amber."""

    offset_steps: int
    """From the start of the transition."""
    state: str
    """The state to display during the extension."""
    lane_ids: tuple[str, ...]
    """The first internal lanes of the links that have ended, and whose paths the new greens cross."""


class _ExtensionCheck(NamedTuple):
    """A scheduled test of whether a transition must be delayed by one more step."""

    signal_index: int
    point: _ExtensionPoint
    remaining_steps: int
    speed_threshold_m_s: float


class ExtendingInterlock(Interlock):
    """An interlock with the red-clearance extension. No extension exceeds the maximum wait.

    Args:
        models: The controlled signals.
        interval_steps: The decision interval.
        step_s: The simulation step length.
        get_min_speed: Returns the speed in m/s of the slowest vehicle on the lanes with the given ids.
    """

    def __init__(
        self,
        models: Sequence[SignalModel],
        interval_steps: int,
        step_s: float,
        get_min_speed: Callable[[Sequence[str]], float],
    ) -> None:
        super().__init__(models, interval_steps)
        self._get_min_speed = get_min_speed
        self._max_extension_steps = round_down_to_steps(MAX_EXTENSION_S, step_s)
        self._extension_points: dict[tuple[int, int, int], _ExtensionPoint | None] = {}
        """A cache, by (signal index, old stage, new stage)."""
        self._extension_checks: dict[int, list[_ExtensionCheck]] = {}
        """By step."""

    @override
    def pop_state_changes(self, step: int) -> list[StateChange]:
        for check in self._extension_checks.pop(step, ()):
            if self._get_min_speed(check.point.lane_ids) < check.speed_threshold_m_s:
                self._extend_transition(check, step)
        return super().pop_state_changes(step)

    def _extend_transition(self, check: _ExtensionCheck, step: int) -> None:
        """Delay the signal's remaining state changes by one step, and schedule the next check."""
        signal_index = check.signal_index
        for change_step in range(self.green_start_step[signal_index], step - 1, -1):
            changes = self._pending_changes[change_step]
            self._pending_changes[change_step + 1] += [change for change in changes if change[0] == signal_index]
            self._pending_changes[change_step] = [change for change in changes if change[0] != signal_index]
        self._pending_changes[step].append((signal_index, check.point.state))
        self.green_start_step[signal_index] += 1
        self.ready_step[signal_index] += 1
        if check.remaining_steps > 1:
            next_check = _ExtensionCheck(signal_index, check.point, check.remaining_steps - 1, CLEARING_SPEED_M_S)
            self._extension_checks.setdefault(step + 1, []).append(next_check)

    @override
    def _start_transition(self, signal_index: int, old_stage: int, new_stage: int, step: int) -> None:
        slack_steps = min(self._max_extension_steps, self._latest_request_step[signal_index, new_stage] - step)
        super()._start_transition(signal_index, old_stage, new_stage, step)
        key = (signal_index, old_stage, new_stage)
        if key not in self._extension_points:
            self._extension_points[key] = _find_extension_point(self._models[signal_index], old_stage, new_stage)
        last_hold_step = self.last_hold_step[signal_index]
        if np.isfinite(last_hold_step):
            last_decision_step = (last_hold_step + self._interval_steps) // self._interval_steps * self._interval_steps
            slack_steps = min(slack_steps, last_decision_step - self.ready_step[signal_index])
        point = self._extension_points[key]
        if point is not None and slack_steps >= 1:
            check = _ExtensionCheck(signal_index, point, int(slack_steps), CRAWL_SPEED_M_S)
            self._extension_checks.setdefault(step + point.offset_steps, []).append(check)


def _find_extension_point(model: SignalModel, old_stage: int, new_stage: int) -> _ExtensionPoint | None:
    """Return the point just before the transition's first green or red-amber; None if it cannot be delayed there."""
    transition = model.transitions[old_stage, new_stage]
    old_state = model.stages[old_stage].state
    new_state = model.stages[new_stage].state
    changes = pairwise([(0, old_state), *transition.states])
    starts = ((step, before, after) for (_, before), (step, after) in changes if _has_green_start(before, after))
    first_start = next(starts, None)
    if first_start is None or transition.transient_mask.any():
        return None
    offset_steps, before, after = first_start
    crossed_links = {link for link, foe in model.signal.foes if new_state[foe] in GREEN and old_state[foe] not in GREEN}
    ended_links = {link for link in crossed_links if old_state[link] in GREEN and after[link] not in GREEN}
    lane_ids = tuple(
        connection.via for connection in model.signal.connections if connection.index in ended_links and connection.via
    )
    if not lane_ids or any(aspect in YELLOW for aspect in after):
        return None
    return _ExtensionPoint(offset_steps, "".join(map(_get_extension_aspect, before, after, strict=True)), lane_ids)


def _has_green_start(before: str, after: str) -> bool:
    """Return whether a link that is not green in the state `before` is green or red-amber in the state `after`."""
    return any(old not in GREEN and new in GREEN + RED_AMBER for old, new in zip(before, after, strict=True))


def _get_extension_aspect(before: str, after: str) -> str:
    """Return the aspect to display while the change from `before` to `after` is delayed."""
    is_continuing = before == after or (before in GREEN and after in GREEN)
    return before if is_continuing else "r"
