"""The interlock for signals whose stages change with the time of day."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, override

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.signals.aspects import GREEN, YELLOW
from traffic_rl.signals.extension import ExtendingInterlock
from traffic_rl.signals.handover import join_transitions
from traffic_rl.signals.interlock import compute_request_limits
from traffic_rl.signals.max_wait import round_up_to_decision
from traffic_rl.signals.signal_model import SignalModel, StageGroup
from traffic_rl.signals.transitions import StageTransition

_MAX_SEARCH_NODES = 64


class _GroupChange(NamedTuple):
    step: int
    signal_index: int
    group: StageGroup


class _SearchNode(NamedTuple):
    """The state of a signal after a sequence of stages."""

    stage: int
    deadlines: FloatArray
    step: int
    """The first decision at which `stage` may end."""
    first_stage: int | None
    """The first stage of the sequence; None at the root."""


class ScheduledInterlock(ExtendingInterlock):
    """An interlock that masks each signal's stages by the active program.

    Once a change of program is due, holding is illegal, and the legal requests are the new program's stages whose
    handover keeps the maximum wait. If there is none, the old program first serves the links that are nearly due.

    Args:
        models: The controlled signals.
        interval_steps: The decision interval.
        step_s: The simulation step length.
        get_min_speed: Returns the speed in m/s of the slowest vehicle on the lanes with the given ids.
        get_state: Returns the state that the signal with the given index displays while SUMO runs its program.
    """

    def __init__(
        self,
        models: Sequence[SignalModel],
        interval_steps: int,
        step_s: float,
        get_min_speed: Callable[[Sequence[str]], float],
        get_state: Callable[[int], str],
    ) -> None:
        self._active_groups = {index: model.group_changes[0][1] for index, model in enumerate(models) if model.groups}
        """By signal index, for the signals that have groups."""
        super().__init__(models, interval_steps, step_s, get_min_speed)
        self._get_state = get_state
        changes = [
            _GroupChange(step, signal_index, group)
            for signal_index in self._active_groups
            for step, group in models[signal_index].group_changes[1:]
        ]
        self._group_changes = deque(sorted(changes, key=lambda change: change.step))
        self._scheduled_groups = dict(self._active_groups)
        self._pending_handovers: dict[int, int] = {}
        """By signal index: the step at which the handover became due."""
        self._program_changes: dict[int, list[tuple[int, str]]] = {}
        """By step."""
        for signal_index, group in self._active_groups.items():
            self._activate_group(signal_index, group)
            if group.model is None:
                self._pending_changes[0] = [change for change in self._pending_changes[0] if change[0] != signal_index]
                self._program_changes.setdefault(0, []).append((signal_index, group.programs[0]))
                self.stage[signal_index] = group.first_index
                self.ready_step[signal_index] = 0
                self._update_request_limits(signal_index)

    def pop_program_changes(self, step: int) -> Sequence[tuple[int, str]]:
        """Return the (signal index, program id) pairs that SUMO must start before `step` is simulated."""
        return self._program_changes.pop(step, ())

    @override
    def compute_mask(self, step: int) -> BoolArray:
        while self._group_changes and self._group_changes[0].step <= step:
            self._schedule_handover(*self._group_changes.popleft())
        for signal_index in self._pending_handovers:
            if step >= self.ready_step[signal_index]:
                self._restrict_to_handover(signal_index, step)
        return super().compute_mask(step)

    def _schedule_handover(self, step: int, signal_index: int, group: StageGroup) -> None:
        """Make the handover to `group` due from `step`, and start the wait of the links that have no deadline."""
        active_group = self._active_groups[signal_index]
        has_deadline = active_group.served_mask | self._scheduled_groups[signal_index].served_mask
        has_deadline &= active_group.model is not None
        self._deadlines[signal_index][~has_deadline] = step + self._models[signal_index].max_wait_steps
        self._scheduled_groups[signal_index] = group
        if group is active_group:
            self._pending_handovers.pop(signal_index, None)
            self._update_request_limits(signal_index)
        else:
            self._pending_handovers[signal_index] = step

    def _restrict_to_handover(self, signal_index: int, step: int) -> None:
        """Replace the signal's latest request steps by those of the handover, or of the transition that precedes it."""
        slacks = self._compute_slacks(signal_index, self.stage.item(signal_index), self._deadlines[signal_index], step)
        self._update_request_limits(signal_index)
        self.last_hold_step[signal_index] = step
        max_slack = float(slacks.max())
        deferral_stage = self._find_deferral(signal_index, step, max_slack) if max_slack < 0 else None
        latest_steps = self._latest_request_step[signal_index]
        latest_steps[:] = -np.inf
        if deferral_stage is None:
            latest_steps[self._scheduled_groups[signal_index].indices] = step + slacks - min(max_slack, 0)
        else:
            latest_steps[deferral_stage] = step  # No slack, so no red-clearance extension delays the handover.

    def _find_deferral(self, signal_index: int, step: int, slack: float) -> int | None:
        """Return the first stage of a sequence of the old program after which a handover has more than `slack`.

        The search is breadth-first, and ends at the first sequence that meets every deadline.
        """
        model = self._models[signal_index]
        group = self._active_groups[signal_index]
        if group.model is None:
            return None
        timeout_step = self._pending_handovers[signal_index] + model.max_wait_steps
        best_stage = None
        queue = deque([_SearchNode(self.stage.item(signal_index), self._deadlines[signal_index], step, None)])
        for _ in range(_MAX_SEARCH_NODES):
            if not queue or slack >= 0:
                break
            node = queue.popleft()
            latest_steps, due_steps = self._compute_group_limits(group, node.stage, node.deadlines)
            for local_index in np.argsort(due_steps, kind="stable").tolist():
                new_stage = group.indices[local_index]
                if new_stage == node.stage or latest_steps[local_index] < node.step:
                    continue
                transition = model.transitions[node.stage, new_stage]
                next_step = node.step + self._count_steps_to_decision(transition)
                if next_step + group.exits[local_index].length_steps > timeout_step:
                    continue
                deadlines = self._compute_deadlines(signal_index, node.stage, node.deadlines, transition, node.step)
                first_stage = new_stage if node.first_stage is None else node.first_stage
                queue.append(_SearchNode(new_stage, deadlines, next_step, first_stage))
                if slack < 0:
                    next_slack = float(self._compute_slacks(signal_index, new_stage, deadlines, next_step).max())
                    if next_slack > slack:
                        slack = next_slack
                        best_stage = first_stage
        return best_stage

    def _compute_slacks(self, signal_index: int, old_stage: int, deadlines: FloatArray, step: int) -> FloatArray:
        """Return, for a handover at `step` to each stage of the new program, the steps left before any deadline."""
        model = self._models[signal_index]
        target_group = self._scheduled_groups[signal_index]
        max_slack = model.max_wait_steps
        slacks = []
        for new_stage in target_group.indices:
            handover = self._build_handover(signal_index, old_stage, new_stage)
            remaining_steps = self._compute_deadlines(signal_index, old_stage, deadlines, handover, step) - step
            if target_group.model is None:
                link_slacks = remaining_steps - handover.ready_step
                slacks.append(np.min(link_slacks, where=target_group.served_mask, initial=max_slack))
                continue
            latest_steps, _ = self._compute_group_limits(target_group, new_stage, remaining_steps)
            link_slacks = remaining_steps - handover.green_steps
            green_slack = np.min(link_slacks, where=model.green_mask[new_stage], initial=max_slack)
            slacks.append(min(green_slack, latest_steps.max() - self._count_steps_to_decision(handover)))
        return np.array(slacks, float)

    def _compute_group_limits(
        self, group: StageGroup, stage: int, deadlines: FloatArray
    ) -> tuple[FloatArray, FloatArray]:
        """Return, for each stage of `group`, the last step at which it may be requested, and when it is due."""
        latest_steps, due_steps = np.full((2, len(group.indices)), np.inf)
        if group.model:
            local_index = stage - group.first_index
            compute_request_limits.run(
                deadlines,
                group.model.service_steps[local_index],
                group.model.green_mask,
                local_index,
                self._interval_steps,
                latest_steps,
                due_steps,
            )
        return latest_steps, due_steps

    def _count_steps_to_decision(self, transition: StageTransition) -> int:
        """Return the steps from the start of `transition` to the first decision at which its new stage may end."""
        return max(self._interval_steps, round_up_to_decision(transition.ready_step, self._interval_steps))

    def _build_handover(self, signal_index: int, old_stage: int, new_stage: int) -> StageTransition:
        active_group = self._active_groups[signal_index]
        target_group = self._scheduled_groups[signal_index]
        exit_transition = active_group.exits[old_stage - active_group.first_index]
        if active_group.model is None:  # Only the links that SUMO's program has not stopped get the yellow.
            (_, yellow_state), *later_states = exit_transition.states
            aspects = zip(yellow_state, self._get_state(signal_index), strict=False)
            first_state = "".join(aspect if displayed in GREEN + YELLOW else "r" for aspect, displayed in aspects)
            exit_transition = replace(exit_transition, states=((0, first_state), *later_states))
        if target_group.model is None:
            return exit_transition
        return join_transitions(exit_transition, target_group.entries[new_stage - target_group.first_index])

    def _compute_deadlines(
        self, signal_index: int, old_stage: int, deadlines: FloatArray, transition: StageTransition, step: int
    ) -> FloatArray:
        """Return `deadlines` after `transition` has left `old_stage` at `step`."""
        model = self._models[signal_index]
        is_served = model.green_mask[old_stage] | transition.transient_mask
        is_served &= self._active_groups[signal_index].model is not None
        return np.where(is_served, transition.red_steps + (step + model.max_wait_steps), deadlines)

    @override
    def _start_transition(self, signal_index: int, old_stage: int, new_stage: int, step: int) -> None:
        if signal_index in self._pending_handovers and new_stage not in self._active_groups[signal_index].indices:
            self._start_handover(signal_index, old_stage, new_stage, step)
        else:
            super()._start_transition(signal_index, old_stage, new_stage, step)

    def _start_handover(self, signal_index: int, old_stage: int, new_stage: int, step: int) -> None:
        handover = self._build_handover(signal_index, old_stage, new_stage)
        target_group = self._scheduled_groups[signal_index]
        for offset, state in handover.states:
            self._pending_changes[step + offset].append((signal_index, state))
        # If no handover meets every deadline, the least late one was legal, and the audit counts the delay.
        deadlines = self._deadlines[signal_index]
        slack = self._compute_slacks(signal_index, old_stage, deadlines, step)[new_stage - target_group.first_index]
        deadlines = self._compute_deadlines(signal_index, old_stage, deadlines, handover, step)
        self._deadlines[signal_index] = deadlines - min(slack, 0)
        self.stage[signal_index] = new_stage
        ready_step = step + handover.ready_step
        if target_group.model is None:
            self._program_changes.setdefault(ready_step, []).append((signal_index, target_group.programs[0]))
            self.green_start_step[signal_index] = ready_step
            self.ready_step[signal_index] = ready_step + 1
        else:
            self.green_start_step[signal_index] = step + handover.length_steps
            self.ready_step[signal_index] = ready_step
        del self._pending_handovers[signal_index]
        self._activate_group(signal_index, target_group)
        self._update_request_limits(signal_index)

    def _activate_group(self, signal_index: int, group: StageGroup) -> None:
        self._active_groups[signal_index] = group
        self.active_mask[signal_index] = False
        self.active_mask[signal_index, group.indices] = True

    @override
    def _update_request_limits(self, signal_index: int) -> None:
        if signal_index not in self._active_groups:
            super()._update_request_limits(signal_index)
            return
        group = self._active_groups[signal_index]
        stage = self.stage.item(signal_index)
        latest_steps, due_steps = self._compute_group_limits(group, stage, self._deadlines[signal_index])
        self._latest_request_step[signal_index] = -np.inf
        self._latest_request_step[signal_index, group.indices] = latest_steps
        self.due_step[signal_index] = np.inf
        self.due_step[signal_index, group.indices] = due_steps
        self.last_hold_step[signal_index] = self._latest_request_step[signal_index, stage]
