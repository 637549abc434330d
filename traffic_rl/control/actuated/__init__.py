"""Fully actuated control that SUMO runs: gap-out, maximum greens, stage skipping and rest in green."""

from traffic_rl.control.actuated.program import ActuatedProgramBuilder
from traffic_rl.control.fixed_time import schedule_plans
from traffic_rl.control.protocol import SignalPrograms
from traffic_rl.env.layout import SignalLayout
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.signal_model import SignalModel


def build_actuated_programs(layout: SignalLayout) -> SignalPrograms:
    """Return actuated programs for every controlled signal of `layout`."""
    return {model.signal.id: _build_plans(layout, model) for model in layout.signals}


def _build_plans(layout: SignalLayout, model: SignalModel) -> list[Plan]:
    """Return one actuated program for each set of stages that the signal has during the period."""
    if not model.groups:
        return [ActuatedProgramBuilder(layout.scenario, model).build_plan()]
    plans: dict[str, Plan] = {}
    for group in model.groups:
        if group.model:
            plans |= dict.fromkeys(group.programs, ActuatedProgramBuilder(layout.scenario, group.model).build_plan())
    return schedule_plans(layout, model, plans)
