"""Plans for an imported map: netconvert's stages, with yellow, all-red and pedestrian times from the geometry."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from traffic_rl.importers.intergreens import (
    LinkGeometry,
    create_intergreen_phases,
    get_green_links,
    list_link_geometries,
)
from traffic_rl.scenario.network import Network
from traffic_rl.scenario.plans import Phase, Plan

MIN_WALK_S = 7
_MAIN_GREEN_S = 25
_TURN_GREEN_S = 8
_WALKING_SPEED_M_S = 1.07


def compute_pedestrian_clearance_s(length_m: float) -> int:
    """Return the MUTCD clearance time for a crossing of `length_m`."""
    return math.ceil(length_m / _WALKING_SPEED_M_S)


@dataclass
class _Stage:
    state: list[str]
    is_main: bool
    """False for a stage that only protects turns which the previous stage permitted, and for an exclusive walk."""

    @property
    def green_links(self) -> set[int]:
        return get_green_links(self.state)


def create_draft_plans(network: Network) -> list[Plan]:
    """Return a plan per program of `network`, which must have one connection per link index, as netconvert builds."""
    return [
        _create_plan(program, list_link_geometries(network, network.signals[program.signal]))
        for program in network.plans
    ]


def _create_plan(program: Plan, links: Sequence[LinkGeometry]) -> Plan:
    stages = _extract_vehicle_stages(program, links)
    _add_crossings(stages, links)
    phases: list[Phase] = []
    for stage, next_stage in zip(stages, stages[1:] + stages[:1], strict=True):
        phases += _create_green_phases(stage, links)
        phases += create_intergreen_phases(phases[-1].state, next_stage.state, links)
    return Plan(program.signal, tuple(phases))


def _extract_vehicle_stages(program: Plan, links: Sequence[LinkGeometry]) -> list[_Stage]:
    """Return the stages of netconvert's `program`, with every crossing red."""
    stages: list[_Stage] = []
    for phase in program.phases:
        state = ["r" if link.is_crossing else phase.state[link.index] for link in links]
        green_links = get_green_links(state)
        previous_green_links = stages[-1].green_links if stages else set()
        # Equal green links mean the same stage, after its walk has ended.
        if "y" in state or not green_links or green_links == previous_green_links:
            continue
        is_main = not green_links <= previous_green_links
        # netconvert also protects turns that no through traffic opposes. Such a stage is dropped.
        is_opposed = any(
            links[foe].is_straight for index in green_links for foe in links[index].foes & previous_green_links
        )
        if is_main or is_opposed:
            stages.append(_Stage(state, is_main))
    return stages


def _add_crossings(stages: list[_Stage], links: Sequence[LinkGeometry]) -> None:
    """Add each crossing to the compatible main stage with the fewest foes, or else to an exclusive pedestrian stage."""
    exclusive_stage = _Stage(["r"] * len(links), is_main=False)
    for crossing in (link for link in links if link.is_crossing):
        incompatible_links = {
            index
            for index in crossing.foes
            if links[index].is_straight or links[index].source_edge_id in crossing.crossed_edge_ids
        }
        candidates = [stage for stage in stages if stage.is_main and not incompatible_links & stage.green_links]
        stage = min(candidates, key=lambda stage: len(crossing.foes & stage.green_links), default=exclusive_stage)
        for index in crossing.foes & stage.green_links:
            stage.state[index] = "g"
        stage.state[crossing.index] = "G"
    if exclusive_stage.green_links:
        stages.append(exclusive_stage)


def _create_green_phases(stage: _Stage, links: Sequence[LinkGeometry]) -> list[Phase]:
    """Return the stage's green: one phase, or a walk and a pedestrian clearance if it has crossings."""
    green_s = _MAIN_GREEN_S if stage.is_main else _TURN_GREEN_S
    state = "".join(stage.state)
    crossings = [link for link in links if link.is_crossing and state[link.index] == "G"]
    if not crossings:
        return [Phase(green_s, state)]
    clearance_s = max(compute_pedestrian_clearance_s(link.length_m) for link in crossings)
    clearance_state = "".join("r" if link.is_crossing else state[link.index] for link in links)
    return [
        Phase(max(MIN_WALK_S, green_s - clearance_s), state, min_s=MIN_WALK_S),
        Phase(clearance_s, clearance_state, min_s=clearance_s),
    ]
