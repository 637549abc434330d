"""Conversion of any kind of signal program to a static sequence of phases."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.aspects import RED
from traffic_rl.signals.nema import flatten_rings


def to_static_sequence(plan: Plan) -> Plan:
    """Return the static program that runs the phases of `plan` in order, each for its stated duration.

    Branches (``next``) become one cycle that visits every phase to which the program can return. The rings of a NEMA
    program run in parallel at their maximum greens; if it is coordinated, at its stated cycle and offset.
    """
    if plan.kind == "NEMA":
        phases, offset_s = flatten_rings(plan)
    else:
        phases = [replace(plan.phases[index], extra=()) for index in _find_cycle(plan)]
        offset_s = plan.offset_s
    return Plan(plan.signal, tuple(phase for phase in phases if phase.duration_s > 0), plan.program, offset_s=offset_s)


def truncate_states(plan: Plan, link_count: int) -> Plan:
    """Return `plan` with `link_count` aspects per state. Programs of one signal may differ in unused trailing links."""
    return replace(plan, phases=tuple(replace(phase, state=phase.state[:link_count]) for phase in plan.phases))


def compute_longest_total_red_s(plan: Plan, links: Iterable[int]) -> float:
    """Return the longest total red among `links`, counting each phase of the cycle once however often it is visited."""
    phases = [plan.phases[index] for index in set(_find_cycle(plan))]
    return max((sum(phase.duration_s for phase in phases if phase.state[link] in RED) for link in links), default=0.0)


def _find_cycle(plan: Plan) -> list[int]:
    """Return the phase indices of one cycle that visits every recurrent phase."""
    successors = _list_successors(plan)
    indices = range(len(plan.phases))
    first_index = next(
        index
        for index in indices
        if (index == 0 or _find_path(successors, 0, {index})) and _find_path(successors, index, {index})
    )
    recurrent_indices = {index for index in indices if _find_path(successors, index, {first_index})}
    cycle = [first_index]
    while path := _find_path(successors, cycle[-1], recurrent_indices - set(cycle)):
        cycle += path
    return cycle + _find_path(successors, cycle[-1], {first_index})[:-1]


def _list_successors(plan: Plan) -> list[list[int]]:
    """Return the phases that may follow each phase. A static program takes only the first that ``next`` lists."""
    max_branch_count = 1 if plan.kind == "static" else None
    phase_count = len(plan.phases)
    successors = []
    for index, phase in enumerate(plan.phases):
        tokens = dict(phase.extra).get("next", "").split()[:max_branch_count]
        valid_indices = [int(token) for token in tokens if 0 <= int(token) < phase_count]
        successors.append(valid_indices or [(index + 1) % phase_count])
    return successors


def _find_path(successors: Sequence[Sequence[int]], start: int, targets: set[int]) -> list[int]:
    """Return the shortest path from `start` (excluded) to any of `targets` (included); empty if there is none."""
    paths = [[start]]
    visited = set()
    for path in paths:  # Breadth-first: the list grows during the iteration.
        for index in successors[path[-1]]:
            if index in targets:
                return [*path[1:], index]
            if index not in visited:
                visited.add(index)
                paths.append([*path, index])
    return []
