"""Computed clearances for plans that switch from a green to a foe's green without one."""

import math
from collections.abc import Sequence
from dataclasses import replace

from traffic_rl.scenario.network import Network, Signal
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.signals.aspects import GREEN, YELLOW, get_intermediate_state, get_priority, set_aspect
from traffic_rl.signals.nema import get_phase_times
from traffic_rl.signals.sequence import to_static_sequence

MIN_YELLOW_S = 3.0
"""The shortest computed yellow. A gap to a foe's green that is shorter and has no yellow is not a clearance."""
WALKING_SPEED_M_S = 1.07
_MAX_YELLOW_S = 6.0
_REACTION_TIME_S = 1.0
_DECELERATION_M_S2 = 3.05


def compute_yellow_s(signal: Signal, network: Network) -> float:
    """Return the ITE yellow for the fastest approach of `signal`, rounded up to whole seconds."""
    speeds_m_s = [network.lanes[link.source].speed_m_s for link in signal.connections if not link.crossing]
    yellow_s = _REACTION_TIME_S + max(speeds_m_s, default=0.0) / (2 * _DECELERATION_M_S2)
    return min(max(float(math.ceil(yellow_s)), MIN_YELLOW_S), _MAX_YELLOW_S)


def add_missing_clearances(plan: Plan, signal: Signal, yellow_s: float) -> Plan:
    """Return `plan` with a clearance inserted wherever it has none between foes, or `plan` itself if none is missing.

    A vehicle link gets a yellow of `yellow_s`, and a crossing its walking time. Greens keep their durations.
    """
    if plan.kind == "NEMA":
        phases = [_add_ring_yellow(phase, signal, yellow_s) for phase in plan.phases]
        return plan if tuple(phases) == plan.phases else replace(plan, phases=tuple(phases))
    sequence = to_static_sequence(plan)
    phases = []
    for index, phase in enumerate(sequence.phases):
        phases += [phase, *_build_clearance(sequence.phases, index, signal, yellow_s)]
    return plan if tuple(phases) == sequence.phases else replace(sequence, phases=tuple(phases))


def _add_ring_yellow(phase: Phase, signal: Signal, yellow_s: float) -> Phase:
    """Return the NEMA `phase` with a yellow of `yellow_s` if it has foes and states no clearance."""
    times = get_phase_times(phase)
    has_foes = any(phase.state[link] in GREEN for link, _ in signal.foes)
    if not has_foes or times.yellow_s or times.red_s >= MIN_YELLOW_S:
        return phase
    attributes = dict(phase.extra) | {"yellow": f"{yellow_s:g}"}
    return replace(phase, extra=tuple(attributes.items()))


def _build_clearance(phases: Sequence[Phase], index: int, signal: Signal, yellow_s: float) -> list[Phase]:
    """Return the phases to insert after `phases[index]`."""
    before = phases[index].state
    after = phases[(index + 1) % len(phases)].state
    ending_links = {link for link in signal.used if before[link] in GREEN and after[link] not in GREEN + YELLOW}
    gaps_s = {link: _get_gap_to_foe_s(phases, index, link, signal) for link in ending_links}
    state = get_intermediate_state(before, after)
    vehicle_links = sorted(ending_links - signal.crossings)
    clearance = []
    if any(gaps_s[link] < MIN_YELLOW_S for link in vehicle_links):
        clearance.append(Phase(yellow_s, set_aspect(state, vehicle_links, "y")))
    length_m = max((link.crossing_m for link in signal.connections if gaps_s.get(link.index) == 0), default=0.0)
    remaining_s = math.ceil(length_m / WALKING_SPEED_M_S) - yellow_s * len(clearance)
    if remaining_s > 0:
        clearance.append(Phase(remaining_s, state))
    return clearance


def _get_gap_to_foe_s(phases: Sequence[Phase], index: int, link: int, signal: Signal) -> float:
    """Return the time from the end of `phases[index]` until a foe of `link` gains priority, or infinity.

    For a crossing, a turn that the plan lets yield to it is not a foe.
    """
    foes = [foe for first_link, foe in signal.foes if first_link == link]
    if link in signal.crossings:
        walk_states = [phase.state for phase in phases if phase.state[link] in GREEN]
        foes = [foe for foe in foes if not any(state[foe] in GREEN for state in walk_states)]
    elapsed_s = 0.0
    for phase_index in range(index, index + len(phases)):
        previous = phases[phase_index % len(phases)]
        current = phases[(phase_index + 1) % len(phases)]
        if any(get_priority(current.state[foe]) > get_priority(previous.state[foe]) for foe in foes):
            return round(elapsed_s, 3)
        if current.state[link] in GREEN:
            break
        elapsed_s += current.duration_s
    return math.inf
