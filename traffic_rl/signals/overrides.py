"""Replacement of a plan's yellows and all-reds by those of the timing options."""

from dataclasses import replace

from traffic_rl.scenario.network import Signal
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.signals.aspects import GREEN, YELLOW, get_intermediate_state, get_priority, is_steady_state, set_aspect
from traffic_rl.signals.nema import DEFAULT_MIN_GREEN_S, get_phase_times, is_coordinated
from traffic_rl.signals.sequence import to_static_sequence
from traffic_rl.signals.stages import find_stages
from traffic_rl.signals.timing import Timing

_EPSILON_S = 1e-6
_CYCLE_START_MARKER = (("first", ""),)
"""Temporary attributes that identify the plan's first phase while the sequence is rotated."""


def override_clearances(plan: Plan, signal: Signal, timing: Timing) -> Plan:
    """Return `plan` with the yellow and all-red of `timing`, or `plan` itself if `timing` sets neither.

    No crossing's clearance is shortened. Greens keep their durations, except in a coordinated NEMA plan, which keeps
    its splits and therefore its cycle.
    """
    if timing.yellow is None and timing.all_red is None:
        return plan
    if plan.kind == "NEMA":
        keep_split = is_coordinated(plan)
        return replace(
            plan, phases=tuple(_override_ring_phase(phase, signal, timing, keep_split) for phase in plan.phases)
        )
    phases = list(to_static_sequence(plan).phases)
    stages = find_stages(phases, signal)
    if not stages:
        return plan
    phases = _unroll_cycle(phases, stages[0].phase_indices[0])
    vehicle_links = sorted(signal.used - signal.crossings)
    if timing.yellow is not None:
        _set_yellow(phases, vehicle_links, signal, timing.yellow)
    if timing.all_red is not None:
        end_indices = range(1, len(phases) + 1)
        yellows_s = {link: max(_measure_yellow_s(phases, end, link) for end in end_indices) for link in vehicle_links}
        _set_all_red(phases, vehicle_links, signal, timing.all_red, {stage.state for stage in stages})
        _trim_yellows(phases, yellows_s)  # One link's all-red may fall within another's yellow.
    return replace(plan, phases=_restore_cycle(phases))


def _unroll_cycle(phases: list[Phase], first_index: int) -> list[Phase]:
    """Return one cycle from `first_index`, with that phase repeated at the end so that no clearance wraps around."""
    phases = [replace(phases[0], extra=_CYCLE_START_MARKER), *phases[1:]]
    return phases[first_index:] + phases[:first_index] + [replace(phases[first_index], extra=())]


def _restore_cycle(phases: list[Phase]) -> tuple[Phase, ...]:
    """Invert `_unroll_cycle`, and drop the phases of zero duration."""
    start_index = next(index for index, phase in enumerate(phases) if phase.extra)
    cycle = phases[start_index:-1] + phases[:start_index]
    return tuple(replace(phase, extra=()) for phase in cycle if phase.duration_s > _EPSILON_S)


def _override_ring_phase(phase: Phase, signal: Signal, timing: Timing, keep_split: bool) -> Phase:
    """Return the NEMA `phase` with the clearances of `timing`. With `keep_split`, its green absorbs the change."""
    _, planned_yellow_s, planned_red_s = get_phase_times(phase)
    yellow_s = timing.yellow or planned_yellow_s
    red_s = planned_red_s if timing.all_red is None else timing.all_red
    if any(phase.state[link] in GREEN for link in signal.crossings):
        red_s = max(red_s, planned_yellow_s + planned_red_s - yellow_s)
    if keep_split and phase.max_s:
        max_s = round(phase.max_s + planned_yellow_s + planned_red_s - yellow_s - red_s, 3)
        phase = replace(phase, max_s=max(max_s, phase.min_s or DEFAULT_MIN_GREEN_S))
    attributes = dict(phase.extra) | {"yellow": f"{yellow_s:g}", "red": f"{red_s:g}"}
    return replace(phase, extra=tuple(attributes.items()))


def _set_yellow(phases: list[Phase], vehicle_links: list[int], signal: Signal, yellow_s: float) -> None:
    """Edit `phases` so that every green of `vehicle_links` is followed by a yellow of `yellow_s`."""
    index = 1
    while index < len(phases):
        before = phases[index - 1].state
        after = phases[index].state
        green_to_red_links = [
            link for link in vehicle_links if before[link] in GREEN and after[link] not in GREEN + YELLOW
        ]
        yellow_end_links = [link for link in vehicle_links if before[link] in YELLOW and after[link] not in YELLOW]
        if green_to_red_links:
            state = set_aspect(get_intermediate_state(before, after), green_to_red_links, "y")
            phases.insert(index, Phase(yellow_s, state))
        elif yellow_end_links:
            planned_s = min(_measure_yellow_s(phases, index, link) for link in yellow_end_links)
            if planned_s < yellow_s or not _is_crossing_clearing(phases, index, signal):
                previous = phases[index - 1]
                phases[index - 1] = _retime_phase(previous, previous.duration_s + yellow_s - planned_s)
        index += 1
    _trim_yellows(phases, dict.fromkeys(vehicle_links, yellow_s))


def _trim_yellows(phases: list[Phase], yellows_s: dict[int, float]) -> None:
    """Edit `phases` so that each link turns red once its yellow has lasted `yellows_s[link]`."""
    for link, yellow_s in yellows_s.items():
        index = 0
        while index < len(phases):
            phase = phases[index]
            excess_s = min(phase.duration_s, _measure_yellow_s(phases, index + 1, link) - yellow_s)
            if excess_s > _EPSILON_S:
                phases[index] = _retime_phase(phase, phase.duration_s - excess_s)
                phases.insert(index + 1, Phase(excess_s, set_aspect(phase.state, [link], "r")))
                for later_index in range(index + 2, len(phases)):
                    later_phase = phases[later_index]
                    if later_phase.state[link] not in YELLOW:
                        break
                    phases[later_index] = replace(later_phase, state=set_aspect(later_phase.state, [link], "r"))
            index += 1
    phases[:-1] = [phase for phase in phases[:-1] if phase.duration_s > _EPSILON_S or phase.extra]


def _set_all_red(
    phases: list[Phase], vehicle_links: list[int], signal: Signal, all_red_s: float, stage_states: set[str]
) -> None:
    """Edit `phases` so that `all_red_s` passes from the end of a vehicle link's yellow to the next gain in priority."""
    red_s = None  # The time since a vehicle link last turned red; None once a green has started.
    index = 1
    while index < len(phases):
        before = phases[index - 1].state
        after = phases[index].state
        if any(_is_all_red_start(before[link], after[link]) for link in vehicle_links):
            red_s = 0.0
        gains_priority = any(get_priority(after[link]) > get_priority(before[link]) for link in signal.used)
        if gains_priority and red_s is not None:
            follows_all_red = red_s > 0 and is_steady_state(before) and before not in stage_states
            if follows_all_red and (red_s < all_red_s or not _is_crossing_clearing(phases, index, signal)):
                previous = phases[index - 1]
                phases[index - 1] = _retime_phase(previous, previous.duration_s + all_red_s - red_s)
            elif red_s < all_red_s:
                phases.insert(index, Phase(all_red_s - red_s, get_intermediate_state(before, after)))
                index += 1
            red_s = None
        if red_s is not None:
            red_s += phases[index].duration_s
        index += 1


def _is_all_red_start(before: str, after: str) -> bool:
    """Return whether a link turns red, or goes from yellow directly to green, between these two aspects."""
    turns_red = before in GREEN + YELLOW and after not in GREEN + YELLOW
    return turns_red or (before in YELLOW and after in GREEN)


def _retime_phase(phase: Phase, duration_s: float) -> Phase:
    """Return `phase` with a fixed duration of `duration_s`, clamped at 0."""
    return Phase(max(0.0, round(duration_s, 3)), phase.state, extra=phase.extra)


def _measure_yellow_s(phases: list[Phase], end_index: int, link: int) -> float:
    """Return how long `link` has been yellow at the start of phase `end_index`."""
    total_s = 0.0
    while end_index > 0 and phases[end_index - 1].state[link] in YELLOW:
        end_index -= 1
        total_s += phases[end_index].duration_s
    return total_s


def _is_crossing_clearing(phases: list[Phase], end_index: int, signal: Signal) -> bool:
    """Return whether a crossing has turned red before phase `end_index`, with no green having started since."""
    for index in range(end_index - 1, 0, -1):
        before = phases[index - 1].state
        after = phases[index].state
        if any(before[link] in GREEN and after[link] not in GREEN for link in signal.crossings):
            return True
        if any(before[link] not in GREEN and after[link] in GREEN for link in signal.used):
            break
    return False
