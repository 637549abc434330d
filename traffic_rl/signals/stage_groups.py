"""Construction of the signal model of a time-of-day schedule, whose programs may have different stages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from traffic_rl.arrays import FloatArray
from traffic_rl.errors import InputError
from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.clearance import Clearances
from traffic_rl.signals.handover import build_entry, build_exit, build_takeover
from traffic_rl.signals.missing_clearances import MIN_YELLOW_S
from traffic_rl.signals.model_builder import (
    build_green_mask,
    build_served_mask,
    build_signal_model,
    compute_emptying_times_s,
)
from traffic_rl.signals.plan_adjustment import extract_stages
from traffic_rl.signals.signal_model import SignalModel, StageGroup
from traffic_rl.signals.stages import Stage
from traffic_rl.signals.timing import Timing

SWITCHED_OFF_REASON = "it is switched off"

type ScheduledPlan = tuple[int, Plan]
"""The simulation step from which a program is active, and that program. One without phases is switched off."""


class _PlanGroup(NamedTuple):
    """Plans with the same structure."""

    stage_states: list[str]
    """In cyclic order, rotated to the lexicographic minimum."""
    clearances: Clearances
    plans: list[Plan]


def build_scheduled_model(
    signal: Signal,
    schedule: Sequence[ScheduledPlan],
    timing: Timing,
    step_s: float,
    inner_times_s: FloatArray | None = None,
    yellow_s: float = MIN_YELLOW_S,
) -> SignalModel | str:
    """Return the model with the stages of every program in `schedule`, or why none of them can be controlled.

    At least one program must have phases. The other arguments are as in `build_signal_model`.
    """
    distinct_plans = list({plan.program: plan for _, plan in schedule}.values())
    controlled: list[tuple[list[Plan], SignalModel]] = []
    uncontrolled: list[tuple[Plan, str]] = []
    for plans in _group_plans(distinct_plans, signal, timing, yellow_s):
        result: SignalModel | str = SWITCHED_OFF_REASON
        if plans[0].phases:
            result = build_signal_model(signal, plans[0], timing, step_s, inner_times_s, plans[1:], yellow_s)
        if isinstance(result, str):
            uncontrolled += [(plan, result) for plan in plans]
        else:
            controlled.append((plans, result))
    if not controlled:
        return next(reason for plan, reason in uncontrolled if plan.phases)
    first_model = controlled[0][1]
    if len(controlled) == 1 and not uncontrolled:
        return first_model

    groups: list[StageGroup] = []
    for plans, model in controlled:
        first_index = groups[-1].indices.stop if groups else 0
        groups.append(_build_controlled_group(plans, model, first_index, inner_times_s, timing, step_s))
    takeover_yellow_s = max(yellow_s, *(float(model.clearances.yellow_s.max()) for _, model in controlled))
    takeover = build_takeover(signal, first_model.green_mask.shape[1], takeover_yellow_s, step_s)
    for index, (plan, reason) in enumerate(uncontrolled, start=groups[-1].indices.stop):
        groups.append(
            StageGroup(
                programs=(plan.program,),
                indices=range(index, index + 1),
                model=None,
                reason=reason,
                served_mask=build_served_mask(plan, first_model.clearances),
                exits=(takeover,),
                entries=(),
            )
        )

    groups_by_program = {program: group for group in groups for program in group.programs}
    changes = [(step, groups_by_program[plan.program]) for step, plan in schedule]
    if timing.max_wait:
        _check_handover_waits(signal, [group for _, group in changes], timing.max_wait, step_s)
    return replace(_merge_groups(first_model, groups), group_changes=tuple(changes))


def _check_handover_waits(signal: Signal, groups: Sequence[StageGroup], max_wait_s: float, step_s: float) -> None:
    """Raise `InputError` if a change between successive `groups` may exceed `max_wait_s`.

    A link may wait for a cycle of the old program, the handover, and a cycle of the new one.
    """
    for old_group, new_group in pairwise(groups):
        cycle_steps = sum(group.model.min_feasible_wait_steps for group in (old_group, new_group) if group.model)
        required_s = (cycle_steps + max(transition.ready_step for transition in old_group.exits)) * step_s
        if old_group is not new_group and required_s > max_wait_s:
            raise InputError(
                f"--max-wait {max_wait_s:g} cannot be kept at signal '{signal.id}': the change from program "
                f"'{old_group.programs[0]}' to '{new_group.programs[0]}' may keep a link red for {required_s:g} s. "
                "Give at least that, or a period without this change."
            )


def _group_plans(plans: Sequence[Plan], signal: Signal, timing: Timing, yellow_s: float) -> list[list[Plan]]:
    """Group the plans that have the same stages in the same cyclic order, and the same kinds of aspect change."""
    if len(plans) == 1:
        return [list(plans)]
    grouped_plans: list[list[Plan]] = []
    known_groups: list[_PlanGroup] = []
    for plan in plans:
        sequence, stages = extract_stages(plan, signal, timing, yellow_s) if plan.phases else (plan, [])
        if not stages:
            grouped_plans.append([plan])
            continue
        states = [stage.state for stage in stages]
        states = min(states[index:] + states[:index] for index in range(len(states)))
        clearances = Clearances(sequence.phases, stages, signal, yellow_s)
        for group in known_groups:
            if states == group.stage_states and clearances.has_same_structure(group.clearances):
                group.plans.append(plan)
                break
        else:
            grouped_plans.append([plan])
            known_groups.append(_PlanGroup(states, clearances, grouped_plans[-1]))
    return grouped_plans


def _build_controlled_group(
    plans: Sequence[Plan],
    model: SignalModel,
    first_index: int,
    inner_times_s: FloatArray | None,
    timing: Timing,
    step_s: float,
) -> StageGroup:
    clearances = model.clearances
    emptying_times_s = compute_emptying_times_s(inner_times_s, clearances)
    return StageGroup(
        programs=tuple(plan.program for plan in plans),
        indices=range(first_index, first_index + len(model.stages)),
        model=model,
        reason="",
        served_mask=build_served_mask(model.plan, clearances),
        exits=tuple(
            build_exit(stage, clearances, emptying_times_s, timing.min_green, step_s, model.follows_plan)
            for stage in model.stages
        ),
        entries=tuple(build_entry(stage, clearances, timing.min_green, step_s) for stage in model.stages),
    )


def _merge_groups(first_model: SignalModel, groups: Sequence[StageGroup]) -> SignalModel:
    """Return `first_model`, the model of `groups[0]`, with the stages and transitions of all `groups`."""
    stages = list(first_model.stages)
    min_greens_s = list(first_model.min_greens_s)
    transitions = dict(first_model.transitions)
    for group in groups[1:]:
        if group.model is None:
            stages.append(Stage("o" * first_model.green_mask.shape[1], (), 0.0, 0.0))
            min_greens_s.append(0.0)
            continue
        stages += [replace(stage, phase_indices=()) for stage in group.model.stages]
        min_greens_s += group.model.min_greens_s
        for (old_index, new_index), transition in group.model.transitions.items():
            transitions[group.indices[old_index], group.indices[new_index]] = transition
    longest_wait_model = max((group.model for group in groups if group.model), key=lambda model: model.max_wait_steps)
    return replace(
        first_model,
        stages=tuple(stages),
        transitions=transitions,
        green_mask=build_green_mask([stage.state for stage in stages], first_model.clearances),
        min_greens_s=tuple(min_greens_s),
        max_wait_steps=longest_wait_model.max_wait_steps,
        max_wait_s=longest_wait_model.max_wait_s,
        groups=tuple(groups),
    )
