"""Fixed-time plans with the common left-turn phasings, built on netconvert's conflict matrix."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from traffic_rl.scenario.generators.network import Link
from traffic_rl.scenario.generators.streets import LEFT, RIGHT, THROUGH, U_TURN, Road
from traffic_rl.scenario.plans import Phase, Plan

GREEN_ASPECTS = "Gg"
_PRIORITY_ORDER = (THROUGH, RIGHT, LEFT, U_TURN)
_YELLOW_TRANSITIONS = ("Gr", "Gs", "Gg", "gr", "gs")
"""The pairs of a link's current and next aspect that need a yellow between them."""
_MAX_GREEN_S = 60
"""Stated with a minimum green, unless the green itself is longer."""


class Phasing(Enum):
    """How the two approaches of one street are divided into stages."""

    PERMISSIVE = auto()
    LAGGING = auto()
    LEADING = auto()
    PROTECTED = auto()
    SPLIT = auto()
    """One approach at a time."""
    DUAL_RING = auto()
    """Both left turns, one approach, both through movements, the other approach."""


@dataclass(frozen=True)
class PhaseDurations:
    """The durations of a plan that do not depend on the demand."""

    yellow_s: float = 3
    all_red_s: float = 0
    red_amber_s: float = 0
    pedestrian_clearance_s: float = 5
    min_green_s: float | None = None


@dataclass(frozen=True)
class _StageSpec:
    """The vehicle links that are green in a stage."""

    link_indices: list[int]
    is_protected: bool = False
    """Whether the turns have green arrows, so that no crossing may be green."""


def group_approach_links(links: Sequence[Link]) -> dict[int, dict[Road, list[int]]]:
    """Return the indices of the vehicle links, by axis and approach."""
    links_by_axis: dict[int, dict[Road, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, link in enumerate(links):
        if link.turn:
            links_by_axis[link.turn.source.street.axis][link.turn.source].append(index)
    return dict(sorted(links_by_axis.items()))


def has_exclusive_lane(links: Sequence[Link], link: Link) -> bool:
    """Return whether the lane of `link` serves no other direction, except U-turns."""
    return all(
        other.direction in (link.direction, U_TURN)
        for other in links
        if other.turn and link.turn and (other.turn.source, other.lane_index) == (link.turn.source, link.lane_index)
    )


def build_stage_states(
    links: Sequence[Link], phasings: dict[int, Phasing], has_overlaps: bool = False, has_right_on_red: bool = False
) -> list[str]:
    """Return the state string of each stage.

    Args:
        links: The signal's links.
        phasings: The phasing of each axis.
        has_overlaps: Whether right turns are also green in every stage in which they have no green foe.
        has_right_on_red: Whether right turns may proceed on red after stopping.
    """
    stages = [
        stage
        for axis, approaches in group_approach_links(links).items()
        for stage in _list_axis_stages(links, list(approaches.values()), phasings[axis])
    ]
    return list(dict.fromkeys(_build_state(links, stage, has_overlaps, has_right_on_red) for stage in stages))


def _list_axis_stages(links: Sequence[Link], approaches: list[list[int]], phasing: Phasing) -> list[_StageSpec]:
    """Return the stages of one axis. `approaches` contains the link indices of each of its approaches."""
    all_links = _StageSpec([index for approach in approaches for index in approach])
    left_approaches = [approach for approach in approaches if any(links[index].direction == LEFT for index in approach)]
    if len(approaches) == 1 or not left_approaches or phasing is Phasing.PERMISSIVE:
        return [all_links]
    if phasing is Phasing.SPLIT:
        return [_StageSpec(approach) for approach in approaches]
    has_opposing_lefts = len(left_approaches) == 2
    left_indices = [
        index for approach in left_approaches for index in approach if links[index].direction in (LEFT, U_TURN)
    ]
    throughs = _StageSpec([index for index in all_links.link_indices if index not in left_indices])
    # If only one approach turns left, as at a T-junction, its other traffic need not stop during the arrow.
    lefts = _StageSpec(left_indices if has_opposing_lefts else left_approaches[0], is_protected=True)
    single_approaches = [_StageSpec(approach, is_protected=True) for approach in approaches]
    if phasing is Phasing.DUAL_RING and has_opposing_lefts:
        return [lefts, single_approaches[0], throughs, single_approaches[1]]
    return {
        Phasing.LAGGING: [all_links, lefts],
        Phasing.LEADING: [lefts, all_links],
        Phasing.PROTECTED: [throughs, lefts],
        Phasing.DUAL_RING: [lefts, throughs],
    }[phasing]


def _build_state(links: Sequence[Link], stage: _StageSpec, has_overlaps: bool, has_right_on_red: bool) -> str:
    """Return the state string of `stage`. Links become green in order of priority, and yield to earlier foes."""
    state = ["r"] * len(links)

    def has_green_foe(index: int) -> bool:
        return any(state[foe] in GREEN_ASPECTS for foe in links[index].foes)

    def is_yielding(index: int) -> bool:
        return state[index] in "gs" or (state[index] == "G" and links[index].direction == U_TURN)

    def is_crossing_blocked(crossing: Link) -> bool:
        turns = (links[foe].turn for foe in crossing.foes.intersection(stage.link_indices))
        return any(
            turn.direction == THROUGH or turn.source.edges[-1].id in crossing.crossed_edge_ids for turn in turns if turn
        )

    def rank_link(index: int) -> tuple[int, int]:
        link = links[index]
        same_direction_indices = [other for other in stage.link_indices if links[other].direction == link.direction]
        return _PRIORITY_ORDER.index(link.direction), len(link.yields_to.intersection(same_direction_indices))

    for index, link in enumerate(links):
        if not link.turn and not stage.is_protected and not is_crossing_blocked(link):
            state[index] = "G"
    for index in sorted(stage.link_indices, key=rank_link):
        state[index] = "g" if has_green_foe(index) else "G"
    for index, link in enumerate(links):
        if link.direction != RIGHT or state[index] != "r":
            continue
        if has_overlaps and not has_green_foe(index):
            state[index] = "G"
        elif has_right_on_red and not any(map(is_yielding, link.foes)):  # SUMO cannot order two yielding links.
            state[index] = "s"
    return "".join(state)


def build_fixed_time_plan(
    signal_id: str,
    links: Sequence[Link],
    states: Sequence[str],
    greens_s: Sequence[float],
    durations: PhaseDurations,
    offset_s: float = 0,
) -> Plan:
    """Return a plan of the stages in `states`, in order. A pedestrian clearance is added to a stage's green."""
    phases = []
    min_green_s = durations.min_green_s
    for state, next_state, green_s in zip(states, [*states[1:], states[0]], greens_s, strict=True):
        duration_s = max(green_s, min_green_s or 0)
        max_green_s = None if min_green_s is None else max(duration_s, _MAX_GREEN_S)
        phases.append(Phase(duration_s, state, min_green_s, max_green_s))
        phases += _build_transition_phases(links, state, next_state, durations)
    return Plan(signal_id, tuple(phase for phase in phases if phase.duration_s), offset_s=offset_s)


def _build_transition_phases(
    links: Sequence[Link], state: str, next_state: str, durations: PhaseDurations
) -> list[Phase]:
    """Return the pedestrian clearance, yellow, all-red and red-amber phases that lead to `next_state`."""
    vehicle_state = "".join(aspect if link.turn else "r" for link, aspect in zip(links, state, strict=True))
    yellow_state = "".join(
        "y" if aspect + next_aspect in _YELLOW_TRANSITIONS else aspect
        for aspect, next_aspect in zip(vehicle_state, next_state, strict=True)
    )
    red_state = yellow_state.replace("y", "r")
    red_amber_state = "".join(
        "u" if link.turn and aspect == "r" and next_aspect in GREEN_ASPECTS else aspect
        for link, aspect, next_aspect in zip(links, red_state, next_state, strict=True)
    )
    phases = []
    if vehicle_state != state:
        phases.append(Phase(durations.pedestrian_clearance_s, vehicle_state))
    if yellow_state != vehicle_state:
        phases += [Phase(durations.yellow_s, yellow_state), Phase(durations.all_red_s, red_state)]
    if red_amber_state != red_state:
        phases.append(Phase(durations.red_amber_s, red_amber_state))
    return phases
