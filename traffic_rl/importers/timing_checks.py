"""Validation of a timing sheet's plans against the network."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from traffic_rl.errors import InputError, format_suggestion
from traffic_rl.scenario.network import Network, Signal
from traffic_rl.scenario.plans import Plan


def validate_sheet_plans(
    sheet_path: Path, sheet_plans: Sequence[Plan], network: Network, current_plans: Mapping[str, Plan]
) -> None:
    """Reject `sheet_plans` that are for another network, or that protect conflicting links together.

    A conflict that the signal's plan in `current_plans` already has is accepted.
    """
    for plan in sheet_plans:
        if plan.signal not in current_plans:
            suggestion = format_suggestion(plan.signal, list(current_plans))
            raise InputError(
                f"{sheet_path}: the network has no signal {plan.signal}.{suggestion} "
                "Take the ids from the timing.csv of a build without --timing."
            )
        current_phases = current_plans[plan.signal].phases
        letter_count = len(plan.phases[0].state)
        link_count = len(current_phases[0].state)
        if letter_count != link_count:
            raise InputError(
                f"{sheet_path}: the states of signal {plan.signal} have {letter_count} letters, "
                f"but it has {link_count} links. "
                "The links.csv of a build from the same map and counts, without --timing, lists them."
            )
        signal = network.signals[plan.signal]
        accepted_conflicts = {pair for phase in current_phases for pair in _find_conflicts(phase.state, signal)}
        for phase_index, phase in enumerate(plan.phases):
            if conflicts := _find_conflicts(phase.state, signal) - accepted_conflicts:
                first_link, second_link = min(conflicts)
                raise InputError(
                    f"{sheet_path}: phase {phase_index + 1} of signal {plan.signal} protects letters {first_link + 1} "
                    f"and {second_link + 1} together, but their paths cross. "
                    "Make one of them r, or g so that it gives way."
                )


def _find_conflicts(state: str, signal: Signal) -> set[tuple[int, int]]:
    """Return the pairs of foe link indices that both have a protected green in `state`."""
    return {(first, second) for first, second in signal.foes if first < second and state[first] == state[second] == "G"}
