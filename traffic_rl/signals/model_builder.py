"""Construction of the signal model of one program."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.errors import InputError
from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.aspects import GREEN
from traffic_rl.signals.clearance import Clearances
from traffic_rl.signals.max_wait import build_successors, compute_service_steps, find_covering_stages
from traffic_rl.signals.missing_clearances import MIN_YELLOW_S
from traffic_rl.signals.plan_adjustment import adjust_plan, extract_stages
from traffic_rl.signals.plan_transitions import build_plan_transitions
from traffic_rl.signals.sequence import compute_longest_total_red_s
from traffic_rl.signals.signal_model import SignalModel
from traffic_rl.signals.stages import Stage
from traffic_rl.signals.timing import (
    DEFAULT_MAX_WAIT_S,
    Timing,
    compute_decision_steps,
    count_steps,
    round_down_to_steps,
)
from traffic_rl.signals.transitions import TransitionTable, build_transition

MAX_STAGE_COUNT = 24
_MAX_RED_RATIO = 1.5
"""The plan's phases are replayed where computed transitions keep a link red more than this many times as long."""


def build_signal_model(
    signal: Signal,
    plan: Plan,
    timing: Timing,
    step_s: float,
    inner_times_s: FloatArray | None = None,
    merged_plans: Sequence[Plan] = (),
    yellow_s: float = MIN_YELLOW_S,
) -> SignalModel | str:
    """Build the model with which controllers run `plan`.

    Args:
        signal: The signal's links and foes.
        plan: The program from which the stages and clearances are taken.
        timing: The timing options.
        step_s: The simulation step length.
        inner_times_s: Shape (links, links). The driving time between the stop lines of a joined signal.
        merged_plans: Programs with the same stages as `plan`. The longest of each clearance applies.
        yellow_s: The yellow to add where a plan has none between foes.

    Returns:
        The model, or the reason why the signal cannot be controlled.

    Raises:
        InputError: If `timing.max_wait` is set and cannot be kept.
    """
    sequence, stages = extract_stages(plan, signal, timing, yellow_s)
    if len({stage.state for stage in stages}) < 2:
        return "its plan has only one stage"
    clearances = Clearances(sequence.phases, stages, signal, yellow_s)
    clearances.uses_exit_times = plan.kind != "NEMA"
    if plan.kind != "NEMA" and adjust_plan(plan, signal, timing, yellow_s) is plan:
        served_links = np.flatnonzero(build_served_mask(sequence, clearances))
        clearances.longest_red_s = min(clearances.longest_red_s, compute_longest_total_red_s(plan, served_links))
    for merged_plan in merged_plans:
        merged_sequence, merged_stages = extract_stages(merged_plan, signal, timing, yellow_s)
        clearances.merge_longer_times(Clearances(merged_sequence.phases, merged_stages, signal, yellow_s))
        stages = _merge_stated_minimums(stages, merged_stages)
    if timing.all_red:
        vehicle_foes = clearances.foe_matrix & ~clearances.crossing_mask[:, None]
        clearances.enforce_min_gaps(np.where(vehicle_foes, clearances.yellow_s[:, None] + timing.all_red, 0.0))

    factory = _CandidateFactory(signal, sequence, stages, clearances, inner_times_s, timing, step_s, yellow_s)
    min_wait_steps = np.inf
    for max_wait_s in _list_max_waits_s(plan, clearances, timing):
        model, wait_steps = _select_candidate(factory.iter_candidates(max_wait_s), clearances.longest_red_s, step_s)
        if model is not None:
            return model
        min_wait_steps = min(min_wait_steps, wait_steps)
    cause = f"its minimum greens and clearances keep a link red for {min_wait_steps * step_s:g} s"
    if timing.max_wait is None:
        return f"{cause}, which is over --max-wait"
    raise InputError(
        f"--max-wait {timing.max_wait:g} cannot be kept at signal '{signal.id}': {cause}. "
        "Give at least that, or a shorter --decision-interval."
    )


def build_green_mask(states: Sequence[str], clearances: Clearances) -> BoolArray:
    """Return, with shape (states, links), the links in use that are green in each of `states`."""
    is_green: BoolArray = np.array([[aspect in GREEN for aspect in state] for state in states], bool)
    return is_green.reshape(len(states), len(clearances.used_mask)) & clearances.used_mask


def build_served_mask(plan: Plan, clearances: Clearances) -> BoolArray:
    """Return, with shape (links,), the links in use that `plan` ever turns green."""
    return np.asarray(build_green_mask([phase.state for phase in plan.phases], clearances).any(axis=0))


def compute_emptying_times_s(inner_times_s: FloatArray | None, clearances: Clearances) -> FloatArray:
    """Return how long each inner link of a joined signal stays green after the green of its upstream link."""
    if inner_times_s is None:
        return np.zeros_like(clearances.end_lag_s)
    return np.where(inner_times_s > 0, inner_times_s + clearances.yellow_s[:, None], 0.0)


def _merge_stated_minimums(stages: Sequence[Stage], other_stages: Sequence[Stage]) -> list[Stage]:
    """Return `stages`, each with the longest minimum that it or one of `other_stages` with the same state states."""
    merged_stages = []
    for stage in stages:
        other_min_s = max((other.stated_min_s for other in other_stages if other.state == stage.state), default=0)
        merged_stages.append(replace(stage, stated_min_s=max(stage.stated_min_s, other_min_s)))
    return merged_stages


def _list_max_waits_s(plan: Plan, clearances: Clearances, timing: Timing) -> list[float]:
    """Return the maximum waits to try, in order of preference."""
    if timing.max_wait:
        return [timing.max_wait]
    planned_max_wait_s = max(DEFAULT_MAX_WAIT_S, clearances.longest_red_s)
    if plan.kind == "NEMA" or any("next" in dict(phase.extra) for phase in plan.phases):
        return [DEFAULT_MAX_WAIT_S, planned_max_wait_s]  # A plan that may skip phases states no longest red.
    return [planned_max_wait_s]


def _select_candidate(
    candidates: Iterator[SignalModel], planned_red_s: float, step_s: float
) -> tuple[SignalModel | None, float]:
    """Return the preferred candidate that keeps its maximum wait, or None, and the shortest feasible wait in steps.

    The first feasible candidate is preferred. If it has computed transitions that keep a link red for longer than
    `planned_red_s`, the next feasible one replaces it where `_MAX_RED_RATIO` says so.
    """
    selected = None
    min_wait_steps = np.inf
    for candidate in candidates:
        wait_steps = candidate.min_feasible_wait_steps
        min_wait_steps = min(min_wait_steps, wait_steps)
        if wait_steps > candidate.max_wait_steps:
            continue
        if selected is not None:
            if wait_steps * _MAX_RED_RATIO < selected.min_feasible_wait_steps:
                selected = candidate
            break
        selected = candidate
        if candidate.follows_plan or wait_steps * step_s <= planned_red_s:
            break
    return selected, min_wait_steps


@dataclass(frozen=True)
class _CandidateFactory:
    """Builds the alternative models of one static sequence. The fields are as in `build_signal_model`."""

    signal: Signal
    sequence: Plan
    stages: list[Stage]
    clearances: Clearances
    inner_times_s: FloatArray | None
    timing: Timing
    step_s: float
    yellow_s: float

    def iter_candidates(self, max_wait_s: float) -> Iterator[SignalModel]:
        """Yield the models from the least constrained to the most. Some may be unable to keep `max_wait_s`."""
        if len(self.stages) <= MAX_STAGE_COUNT:
            yield self._build_candidate(self.stages, self._build_transitions(), max_wait_s, follows_plan=False)
        # Each stage waits for a decision, so the cycle is shorter if the shortest stages become part of a transition.
        phases = self.sequence.phases
        planned_stages = [
            stage
            for stage in self.stages
            if stage.phase_indices and phases[stage.phase_indices[0]].state == stage.state
        ]
        planned_stages.sort(key=lambda stage: -stage.duration_s)
        for stage_count in range(min(len(planned_stages), MAX_STAGE_COUNT), 1, -1):
            longest_stages = sorted(planned_stages[:stage_count], key=lambda stage: min(stage.phase_indices))
            stages, transitions = build_plan_transitions(
                phases, longest_stages, self.clearances, self.timing.min_green, self.step_s
            )
            yield self._build_candidate(stages, transitions, max_wait_s, follows_plan=True)

    def _build_transitions(self) -> TransitionTable:
        """Return the computed transition for every pair of stages that `timing.order` allows."""
        emptying_times_s = compute_emptying_times_s(self.inner_times_s, self.clearances)
        return {
            (old_index, new_index): build_transition(
                old_stage, new_stage, self.clearances, emptying_times_s, self.timing.min_green, self.step_s
            )
            for old_index, old_stage in enumerate(self.stages)
            for new_index, new_stage in enumerate(self.stages)
            if new_index != old_index
            if self.timing.order == "free" or new_index == (old_index + 1) % len(self.stages)
        }

    def _build_candidate(
        self, stages: list[Stage], transitions: TransitionTable, max_wait_s: float, follows_plan: bool
    ) -> SignalModel:
        green_mask = build_green_mask([stage.state for stage in stages], self.clearances)
        walks_s = np.where(green_mask & ~green_mask.all(axis=0), self.clearances.walk_s, 0.0).max(axis=1).tolist()
        min_greens_s = [
            max(stage.get_min_green_s(self.timing.min_green), walk_s)
            for stage, walk_s in zip(stages, walks_s, strict=True)
        ]
        initial_ready_step = count_steps(min_greens_s[0], self.step_s)
        max_wait_steps = round_down_to_steps(max_wait_s, self.step_s)
        cycles = [list(range(len(stages)))]
        if self.timing.order == "free" and not follows_plan:
            # If the full cycle is too long, it may skip the stages whose links other stages serve.
            cycles.append(find_covering_stages(green_mask))
        for cycle in cycles:
            service_steps, min_feasible_wait_steps = compute_service_steps(
                transitions,
                green_mask,
                self.clearances.used_mask,
                build_successors(cycle, len(stages)),
                compute_decision_steps(self.timing, self.step_s),
                max_wait_steps,
                initial_ready_step,
            )
            if min_feasible_wait_steps <= max_wait_steps:
                break
        if follows_plan:
            # The greens continue into the replayed phases, so the stages themselves may be shorter.
            min_greens_s = [stage.stated_min_s for stage in stages]
        return SignalModel(
            signal=self.signal,
            plan=self.sequence,
            stages=tuple(stages),
            clearances=self.clearances,
            transitions=transitions,
            max_wait_s=max_wait_s,
            max_wait_steps=max_wait_steps,
            initial_ready_step=initial_ready_step,
            green_mask=green_mask,
            service_steps=service_steps,
            min_greens_s=tuple(min_greens_s),
            follows_plan=follows_plan,
            computed_yellow_s=self.yellow_s,
            min_feasible_wait_steps=min_feasible_wait_steps,
        )
