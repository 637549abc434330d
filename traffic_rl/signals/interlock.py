"""The interlock between controllers and signal heads: whatever a controller requests, only legal transitions start."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.kernels import Bool2D, Float1D, Float2D, Float3D, Int1D, Kernel, Output
from traffic_rl.signals.signal_model import SignalModel

type StateChange = tuple[int, str]
"""A signal index, and the state that the signal displays from now on."""


class Interlock:
    """The state of a set of signals. Times are simulation steps from the start of the episode.

    Every link is served within its signal's maximum wait whether or not anything is detected on it, so a failed
    detector cannot starve a movement. A request is legal only while some stage sequence can still meet every deadline.

    Args:
        models: The controlled signals.
        interval_steps: The decision interval.
    """

    def __init__(self, models: Sequence[SignalModel], interval_steps: int) -> None:
        self._models = models
        self._interval_steps = interval_steps
        signal_count = len(models)
        stage_counts = np.array([len(model.stages) for model in models], int)
        max_stage_count = int(stage_counts.max(initial=1))
        self.stage: IntArray = np.zeros(signal_count, int)
        """Shape (signals,). The stage that is green, or to which the running transition leads."""
        self.active_mask: BoolArray = np.arange(max_stage_count) < stage_counts[:, None]
        """Shape (signals, stages). The stages of the active program."""
        self.green_start_step: IntArray = np.zeros(signal_count, int)
        """Shape (signals,). The step from which `stage` is displayed."""
        self.ready_step: IntArray = np.array([model.initial_ready_step for model in models], int)
        """Shape (signals,). The first step at which `stage` may end."""
        self.last_hold_step: FloatArray = np.zeros(signal_count)
        """Shape (signals,). The last step at which a decision may hold `stage`."""
        self.due_step: FloatArray = np.full((signal_count, max_stage_count), np.inf)
        """Shape (signals, stages). The earliest deadline among each stage's red links."""
        self._latest_request_step: FloatArray = np.full((signal_count, max_stage_count), -np.inf)
        """Shape (signals, stages). The last step at which each stage may be requested."""
        self._deadlines: list[FloatArray] = [
            np.full(model.green_mask.shape[1], float(model.max_wait_steps)) for model in models
        ]
        """By signal, with shape (links,). The step by which each red link must turn green."""
        self._pending_changes: dict[int, list[StateChange]] = defaultdict(list)
        """By step."""
        for signal_index, model in enumerate(models):
            self._pending_changes[0].append((signal_index, model.stages[0].state))
            self._update_request_limits(signal_index)

    def compute_mask(self, step: int) -> BoolArray:
        """Return the requests that are legal at `step`, with shape (signals, stages). Each signal has at least one."""
        mask = np.empty(self._latest_request_step.shape, bool)
        _fill_legal_mask.run(step, self.stage, self.ready_step, self._latest_request_step, mask)
        return mask

    def request_stages(self, stages: IntArray, step: int, mask: BoolArray) -> list[int]:
        """Start the transitions to `stages`. An illegal request holds the current stage while that is legal.

        Args:
            stages: Shape (signals,). The requested stages; any integer is accepted.
            step: The current step.
            mask: The result of `compute_mask`, or a subset of it that leaves each signal at least one stage.

        Returns:
            The indices of the signals that started a transition.
        """
        granted_stages = stages.astype(int)
        _replace_illegal_requests.run(self.stage, mask, self._latest_request_step, granted_stages)
        switched_indices: list[int] = (granted_stages != self.stage).nonzero()[0].tolist()
        for signal_index in switched_indices:
            self._start_transition(signal_index, self.stage.item(signal_index), granted_stages.item(signal_index), step)
        return switched_indices

    def pop_state_changes(self, step: int) -> list[StateChange]:
        """Return the state changes to apply before `step` is simulated."""
        return self._pending_changes.pop(step, [])

    def _start_transition(self, signal_index: int, old_stage: int, new_stage: int, step: int) -> None:
        model = self._models[signal_index]
        transition = model.transitions[old_stage, new_stage]
        for offset, state in transition.states:
            self._pending_changes[step + offset].append((signal_index, state))
        is_served = model.green_mask[old_stage] | transition.transient_mask
        np.copyto(self._deadlines[signal_index], transition.red_steps + (step + model.max_wait_steps), where=is_served)
        self.stage[signal_index] = new_stage
        self.green_start_step[signal_index] = step + transition.length_steps
        self.ready_step[signal_index] = step + transition.ready_step
        self._update_request_limits(signal_index)

    def _update_request_limits(self, signal_index: int) -> None:
        """Recompute the signal's latest request steps, `due_step` and `last_hold_step` from its deadlines."""
        model = self._models[signal_index]
        stage = self.stage[signal_index]
        latest_steps = self._latest_request_step[signal_index]
        compute_request_limits.run(
            self._deadlines[signal_index],
            model.service_steps[stage],
            model.green_mask,
            stage,
            self._interval_steps,
            latest_steps,
            self.due_step[signal_index],
        )
        self.last_hold_step[signal_index] = latest_steps[stage]


@Kernel
def _fill_legal_mask(step: int, stages: Int1D, ready_steps: Int1D, latest_steps: Float2D, mask: Output[Bool2D]) -> None:
    for signal_index in range(len(stages)):
        for new_stage in range(mask.shape[1]):
            if step < ready_steps[signal_index]:
                mask[signal_index, new_stage] = new_stage == stages[signal_index]
            else:
                mask[signal_index, new_stage] = step <= latest_steps[signal_index, new_stage]


@Kernel
def _replace_illegal_requests(stages: Int1D, mask: Bool2D, latest_steps: Float2D, requests: Output[Int1D]) -> None:
    """Replace each illegal request by the current stage or, if that is illegal, by the stage with the most slack."""
    stage_count = mask.shape[1]
    for signal_index, old_stage in enumerate(stages):
        request = requests[signal_index]
        if 0 <= request < stage_count and mask[signal_index, request]:
            continue
        best_stage = old_stage
        if not mask[signal_index, old_stage]:
            for new_stage in range(stage_count):
                has_more_slack = latest_steps[signal_index, new_stage] > latest_steps[signal_index, best_stage]
                if mask[signal_index, new_stage] and (best_stage == old_stage or has_more_slack):
                    best_stage = new_stage
        requests[signal_index] = best_stage


@Kernel
def compute_request_limits(
    deadlines: Float1D,
    service_steps: Float3D,
    green_mask: Bool2D,
    stage: int,
    interval_steps: int,
    latest_steps: Output[Float1D],
    due_steps: Output[Float1D],
) -> None:
    """Compute when each stage of one signal must be requested.

    Args:
        deadlines: Shape (links,). The step by which each red link must turn green.
        service_steps: Shape (new stage, next stage, links). `SignalModel.service_steps[stage]`.
        green_mask: Shape (stages, links).
        stage: The current stage.
        interval_steps: The decision interval.
        latest_steps: Output, by stage. The last step at which a request still lets a cycle meet every deadline.
        due_steps: Output, by stage. The earliest deadline among the stage's red links.
    """
    stage_count, link_count = green_mask.shape
    for new_stage in range(stage_count):
        latest_steps[new_stage] = -np.inf
        for next_stage in range(stage_count):
            limit = np.inf
            for link in range(link_count):
                limit = min(limit, deadlines[link] - service_steps[new_stage, next_stage, link])
            latest_steps[new_stage] = max(latest_steps[new_stage], limit)
        due_steps[new_stage] = np.inf
        for link in range(link_count):
            if green_mask[new_stage, link] and not green_mask[stage, link]:
                due_steps[new_stage] = min(due_steps[new_stage], deadlines[link])
    latest_steps[stage] = latest_steps.max() - interval_steps
