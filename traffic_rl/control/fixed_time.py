"""Baselines that SUMO runs from the scenario's programs."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from traffic_rl.control.protocol import SignalPrograms
from traffic_rl.env.layout import SignalLayout
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.overrides import override_clearances
from traffic_rl.signals.plan_adjustment import adjust_plan
from traffic_rl.signals.sequence import to_static_sequence
from traffic_rl.signals.signal_model import SignalModel


def build_fixed_programs(layout: SignalLayout) -> SignalPrograms:
    """Return the scenario's programs as static programs. Static programs that have clearances stay unchanged."""
    return _transform_plans(layout, lambda plan, model: _make_static(plan, model, layout))


def build_existing_programs(layout: SignalLayout) -> SignalPrograms:
    """Return the scenario's programs, of any type, with the user's clearances but no computed ones."""
    return _transform_plans(layout, lambda plan, model: override_clearances(plan, model.signal, layout.timing))


def has_adaptive_programs(layout: SignalLayout) -> bool:
    """Return whether ``existing`` differs from ``fixed``: a program is not static, or it lacks a clearance."""
    return build_existing_programs(layout) != build_fixed_programs(layout)


def schedule_plans(layout: SignalLayout, model: SignalModel, plans: Mapping[str, Plan]) -> list[Plan]:
    """Return the replacements of a signal's programs, given `plans` by the id of the program that each replaces.

    A signal with one set of stages runs the first of `plans` throughout. Any other signal keeps its schedule, and runs
    a program that is not in `plans` as ``fixed`` does.
    """
    if not model.groups:
        return [next(iter(plans.values()))]
    return [
        replace(plans[plan.program], program=plan.program)
        if plan.program in plans
        else _make_static(plan, model, layout)
        for plan in _list_active_plans(layout.scenario, model.signal.id)
    ]


def _make_static(plan: Plan, model: SignalModel, layout: SignalLayout) -> Plan:
    plan = adjust_plan(plan, model.signal, layout.timing, model.computed_yellow_s)
    return plan if plan.kind == "static" else to_static_sequence(plan)


def _list_active_plans(scenario: Scenario, signal_id: str) -> list[Plan]:
    """Return the signal's programs that are active at some time in the period."""
    schedule = scenario.schedules.get(signal_id)
    if schedule is None:
        plans = [scenario.get_initial_plan(signal_id)]
    else:
        program_ids = schedule.list_programs_between(scenario.begin_s, scenario.end_s)
        plans = [scenario.programs[signal_id].get(program_id) for program_id in program_ids]
    return [plan for plan in plans if plan and plan.phases]


def _transform_plans(layout: SignalLayout, transform: Callable[[Plan, SignalModel], Plan]) -> SignalPrograms:
    """Apply `transform` to each active plan, and return the programs of the signals for which it changes one."""
    programs = {}
    for model in layout.signals:
        original_plans = _list_active_plans(layout.scenario, model.signal.id)
        plans = [transform(plan, model) for plan in original_plans]
        if plans != original_plans:
            programs[model.signal.id] = plans
    return programs
