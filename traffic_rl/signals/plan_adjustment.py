"""A plan as controllers run it: with the missing clearances added and the timing options applied."""

from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.missing_clearances import add_missing_clearances
from traffic_rl.signals.nema import list_ring_pairs
from traffic_rl.signals.overrides import override_clearances
from traffic_rl.signals.sequence import to_static_sequence
from traffic_rl.signals.stages import Stage, find_stages
from traffic_rl.signals.timing import Timing


def adjust_plan(plan: Plan, signal: Signal, timing: Timing, yellow_s: float) -> Plan:
    """Return `plan` with a computed clearance wherever it has none, and with the clearances that `timing` sets.

    A computed yellow lasts `yellow_s`. The result is `plan` itself if nothing changes.
    """
    plan = override_clearances(add_missing_clearances(plan, signal, yellow_s), signal, timing)
    # A shorter all-red may leave too little of a clearance that has no yellow.
    return plan if timing.all_red is None else add_missing_clearances(plan, signal, yellow_s)


def extract_stages(plan: Plan, signal: Signal, timing: Timing, yellow_s: float) -> tuple[Plan, list[Stage]]:
    """Return the adjusted `plan` as a static sequence, and its stages."""
    plan = adjust_plan(plan, signal, timing, yellow_s)
    sequence = to_static_sequence(plan)
    if not sequence.phases:
        return sequence, []
    return sequence, find_stages(sequence.phases, signal, list_ring_pairs(plan))
