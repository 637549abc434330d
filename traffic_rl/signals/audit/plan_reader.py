"""The audit's plan reader: the safety constraints of any kind of program."""

from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.audit.constraints import LinkArrays, SafetyConstraints
from traffic_rl.signals.audit.phase_graph import remove_unreachable_phases
from traffic_rl.signals.audit.phases import derive_phase_constraints
from traffic_rl.signals.audit.rings import derive_ring_constraints


def derive_constraints(signal: Signal, plan: Plan, include_unreachable: bool = False) -> SafetyConstraints:
    """Return the safety constraints of `plan`.

    Phases that ``next`` never reaches are excluded unless `include_unreachable` is set, which is needed where SUMO
    runs the plan: an offset can start it in any phase.
    """
    links = LinkArrays(signal, len(plan.phases[0].state))
    if plan.kind == "NEMA":
        return derive_ring_constraints(plan, links)
    return derive_phase_constraints(plan if include_unreachable else remove_unreachable_phases(plan), links)
