"""Signal plans from CityFlow's light phases, which state neither priorities nor clearances."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from traffic_rl.importers.cityflow.network import LaneConnection
from traffic_rl.importers.cityflow.reader import Intersection, LightPhase
from traffic_rl.importers.intergreens import LinkGeometry, create_intergreen_phases, list_link_geometries
from traffic_rl.scenario.network import Network, Signal
from traffic_rl.scenario.plans import Phase, Plan

MIN_ALL_RED_S = 2
_MAX_TRANSITION_S = 10
_RANKS = {"go_straight": 0, "turn_left": 1, "turn_right": 2, "turn_u": 3}
"""A movement yields to foes of a lower rank, as in CityFlow."""


@dataclass(frozen=True)
class ConvertedPlan:
    """A plan, and the facts about its conversion that the scenario's notes state."""

    plan: Plan
    has_transition_phase: bool
    has_conflicting_throughs: bool
    """Whether a phase serves through movements of different roads whose paths cross or merge."""
    has_unserved_links: bool


def convert_plan(
    intersection: Intersection,
    connections: Mapping[LaneConnection, Sequence[int]],
    signal: Signal,
    network: Network,
    responses: Sequence[Set[int]],
) -> ConvertedPlan:
    """Return the light phases of `intersection` in their order, each followed by a yellow and an all-red.

    Args:
        intersection: A signalised intersection.
        connections: Its lane links, with the indices of their road links.
        signal: Its signal in `network`, with one connection per link index.
        network: The draft network.
        responses: For each link index, the links to which it yields under netconvert's rules.
    """
    indices_by_lanes = {connection.lane_ids: indices for connection, indices in connections.items()}
    road_link_indices = [indices_by_lanes[link.source, link.target] for link in signal.connections]
    ranks = [_RANKS[intersection.road_links[indices[0]].type] for indices in road_link_indices]
    links = list_link_geometries(network, signal)
    phases, transition_s = _remove_transition_phases(intersection.phases)
    green_sets = [
        {index for index, indices in enumerate(road_link_indices) if available_indices.intersection(indices)}
        for available_indices in (set(phase.available_road_links) for phase in phases)
    ]
    states = _build_states(green_sets, links, ranks, responses)

    plan_phases = []
    for phase, state, next_state in zip(phases, states, [*states[1:], states[0]], strict=True):
        plan_phases.append(Phase(phase.time, state))
        if intergreen := create_intergreen_phases(state, next_state, links):
            yellow, all_red = intergreen
            if transition_s:
                all_red = replace(all_red, duration_s=max(transition_s - yellow.duration_s, MIN_ALL_RED_S))
            plan_phases += [yellow, all_red]
    return ConvertedPlan(
        plan=Plan(signal.id, tuple(plan_phases)),
        has_transition_phase=bool(transition_s),
        has_conflicting_throughs=any(
            ranks[first] == ranks[second] == _RANKS["go_straight"]
            and links[first].source_edge_id != links[second].source_edge_id
            and any({first, second} <= green_set for green_set in green_sets)
            for first, second in signal.foes
        ),
        has_unserved_links=set().union(*green_sets) != signal.used,
    )


def _remove_transition_phases(phases: Sequence[LightPhase]) -> tuple[list[LightPhase], float]:
    """Return `phases` without those that stand for a clearance, and the longest duration of those, or 0.

    A transition phase is short, and serves only movements that the phases before and after it both serve.
    """
    green_sets = [frozenset(phase.available_road_links) for phase in phases]
    distinct_sets = [green_set for index, green_set in enumerate(green_sets) if green_set != green_sets[index - 1]]
    transition_sets = {
        green_set
        for index, green_set in enumerate(distinct_sets)
        if green_set <= distinct_sets[index - 1] & distinct_sets[(index + 1) % len(distinct_sets)]
    }
    green_phases = []
    transition_s = 0.0
    for phase, green_set in zip(phases, green_sets, strict=True):
        if phase.time <= _MAX_TRANSITION_S and green_set in transition_sets:
            transition_s = max(transition_s, phase.time)
        else:
            green_phases.append(phase)
    if len({frozenset(phase.available_road_links) for phase in green_phases}) < 2:
        return list(phases), 0.0
    return green_phases, transition_s


def _build_states(
    green_sets: Sequence[set[int]], links: Sequence[LinkGeometry], ranks: Sequence[int], responses: Sequence[Set[int]]
) -> list[str]:
    """Return the state of each of `green_sets`. Of two foes that are green together, at least one is permissive."""

    def must_yield(index: int, foe: int) -> bool:
        return (ranks[index], foe in responses[index], index) > (ranks[foe], index in responses[foe], foe)

    permissive_sets = [
        {index for index in green_set if any(must_yield(index, foe) for foe in links[index].foes & green_set)}
        for green_set in green_sets
    ]
    # A change from protected to permissive needs a yellow, which would stop a movement that the file never stops.
    always_permissive = set.intersection(*green_sets) & set().union(*permissive_sets)
    return [
        "".join(
            ("g" if index in permissive_set | always_permissive else "G") if index in green_set else "r"
            for index in range(len(links))
        )
        for green_set, permissive_set in zip(green_sets, permissive_sets, strict=True)
    ]
