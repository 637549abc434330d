"""NEMA dual-ring programs: their concurrent phase pairs, and one cycle as a static sequence."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from sumolib.miscutils import parseTime

from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.scenario.sumocfg import is_enabled
from traffic_rl.signals.aspects import GREEN

type _Ring = list[Phase]
"""The phases of one ring on one side of the barrier, in order."""
type _BarrierGroup = list[_Ring]
"""The rings on one side of the barrier."""

DEFAULT_MIN_GREEN_S = 1.0
"""The lower bound on a shortened green whose phase states no minimum."""
_ASPECT_PRECEDENCE = "rusyYoOgG"
"""Where two rings drive one link, the aspect that is later in this string is displayed."""


class PhaseTimes(NamedTuple):
    """The times that a NEMA phase states."""

    max_green_s: float
    yellow_s: float
    red_s: float

    @property
    def clearance_s(self) -> float:
        return self.yellow_s + self.red_s


def get_phase_times(phase: Phase) -> PhaseTimes:
    """Return the maximum green, the yellow and the red clearance of the NEMA `phase`."""
    attributes = dict(phase.extra)
    return PhaseTimes(
        max_green_s=phase.max_s or phase.duration_s,
        yellow_s=parseTime(attributes.get("yellow", "0")),
        red_s=parseTime(attributes.get("red", "0")),
    )


def is_coordinated(plan: Plan) -> bool:
    """Return whether `plan` is a NEMA program with a fixed cycle and an offset."""
    return plan.kind == "NEMA" and is_enabled(dict(plan.params), "coordinate-mode")


def list_ring_pairs(plan: Plan) -> list[Phase]:
    """Return every pair of phases that a NEMA program may run together, in ring order. Other programs have none."""
    if plan.kind != "NEMA":
        return []
    return [
        Phase(0, _merge_states([phase.state for phase in pair]), max(phase.min_s or 0 for phase in pair))
        for group in _split_at_barriers(plan)
        for pair in product(*group)
    ]


def flatten_rings(plan: Plan) -> tuple[list[Phase], float]:
    """Return one cycle of a NEMA program, starting with the barrier group of the coordinated phases, and its offset."""
    groups = _split_at_barriers(plan)
    green_ends_s = [
        max(_get_last_start_s(ring) + get_phase_times(ring[-1]).max_green_s for ring in group) for group in groups
    ]
    clearances_s = [max(get_phase_times(ring[-1]).clearance_s for ring in group) for group in groups]
    offset_s = 0.0  # SUMO ignores the offset of an uncoordinated program.
    if groups and is_coordinated(plan):
        parameters = dict(plan.params)
        if cycle_s := parseTime(parameters.get("total-cycle-length") or parameters.get("cycle-length") or "0"):
            # The coordinated phases absorb the difference between the stated cycle and the sum of the splits.
            min_end_s = max(_get_last_start_s(ring) + (ring[-1].min_s or DEFAULT_MIN_GREEN_S) for ring in groups[0])
            green_ends_s[0] = max(cycle_s - sum(green_ends_s[1:]) - sum(clearances_s), min_end_s)
        if parameters.get("controllerType", "TS2").lower().endswith("170"):
            reference_s = green_ends_s[0] + get_phase_times(groups[0][0][-1]).clearance_s
        else:
            reference_s = min(map(_get_last_start_s, groups[0]))
        offset_s = round((plan.offset_s - reference_s) % (sum(green_ends_s) + sum(clearances_s)), 3)
    phases = [
        phase
        for group, green_end_s, clearance_s in zip(groups, green_ends_s, clearances_s, strict=True)
        for phase in _flatten_group(group, green_end_s, green_end_s + clearance_s)
    ]
    return phases, offset_s


def _split_at_barriers(plan: Plan) -> list[_BarrierGroup]:
    """Return the non-empty barrier groups of `plan`."""
    parameters = dict(plan.params)
    phases_by_name = {dict(phase.extra).get("name"): phase for phase in plan.phases}
    barriers = [
        parameters.get("barrierPhases", ""),
        parameters.get("coordinatePhases") or parameters.get("barrier2Phases", ""),
    ]
    groups: list[_BarrierGroup] = [[], []]
    for ring_index, key in enumerate(("ring1", "ring2")):
        names = [name.strip() for name in parameters.get(key, "").split(",") if name.strip() in phases_by_name]
        first_barrier, second_barrier = ([*text.replace(" ", "").split(","), ""][ring_index] for text in barriers)
        if first_barrier in names:
            rotation = names.index(first_barrier) + 1
            names = names[rotation:] + names[:rotation]
        split_index = names.index(second_barrier) + 1 if second_barrier in names else 0
        for group, group_names in zip(groups, (names[:split_index], names[split_index:]), strict=True):
            if group_names:
                group.append([phases_by_name[name] for name in group_names])
    return [group for group in groups if group]


def _get_last_start_s(ring: _Ring) -> float:
    """Return the time from the start of `ring` to the green of its last phase."""
    return sum(sum(get_phase_times(phase)) for phase in ring[:-1])


def _flatten_group(group: _BarrierGroup, green_end_s: float, duration_s: float) -> Iterator[Phase]:
    """Yield the static phases of `group`, which lasts `duration_s`. Each ring's last green ends at `green_end_s`."""
    intervals: list[tuple[float, float, str]] = []
    for ring in group:
        start_s = 0.0
        for phase in ring:
            green_s, yellow_s, red_s = get_phase_times(phase)
            end_s = green_end_s if phase is ring[-1] else start_s + green_s
            yellow_state = "".join("y" if aspect in GREEN else aspect for aspect in phase.state)
            intervals += [(start_s, end_s, phase.state), (end_s, end_s + yellow_s, yellow_state)]
            start_s = end_s + yellow_s + red_s
    boundaries_s = {round(time_s, 3) for interval in intervals for time_s in interval[:2]} | {round(duration_s, 3)}
    all_red_state = "r" * len(group[0][0].state)
    for start_s, end_s in pairwise(sorted(boundaries_s)):
        midpoint_s = (start_s + end_s) / 2
        states = [state for from_s, to_s, state in intervals if from_s < midpoint_s < to_s]
        yield Phase(end_s - start_s, _merge_states(states or [all_red_state]))


def _merge_states(states: list[str]) -> str:
    """Return the state that is displayed while all of `states` are active."""
    return "".join(max(aspects, key=_ASPECT_PRECEDENCE.find) for aspects in zip(*states, strict=True))
