"""The safety constraints of a NEMA dual-ring program, whose phases each state a yellow and a red clearance."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
from sumolib.miscutils import parseTime

from traffic_rl.arrays import BoolArray, FloatArray, IntArray
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.audit.constraints import (
    DEMOTION,
    END,
    PERMISSIVE,
    PROMOTION,
    PROTECTED,
    START,
    STOPPED,
    AspectArrays,
    LinkArrays,
    SafetyConstraints,
)

type _BarrierGroup = list[list[int]]
"""The phase indices on one side of the barrier, by ring and in order."""

_ASPECT_PRECEDENCE = "rsoOgG"
"""Where two rings drive one link, the aspect that is later in this string is displayed."""
_TRUE_VALUES = ("true", "1", "yes", "on", "x", "t")


class _RingPairs(NamedTuple):
    """What the pairs of concurrent phases allow. The fields are as in `SafetyConstraints`."""

    allowed_priorities: IntArray
    stated_min_s: dict[str, float]
    allowed_demotions: BoolArray
    allowed_traps: BoolArray


def derive_ring_constraints(plan: Plan, links: LinkArrays) -> SafetyConstraints:
    """Return the constraints of the NEMA program `plan`."""
    aspects = AspectArrays([phase.state for phase in plan.phases])
    yellow_s = _read_phase_times_s(plan, "yellow")
    red_s = _read_phase_times_s(plan, "red")
    clearance_s = yellow_s + red_s
    min_green_s = np.array([phase.min_s or 0.0 for phase in plan.phases])
    max_green_s = np.array([phase.max_s or phase.duration_s for phase in plan.phases])
    groups = _split_at_barriers(plan)
    pairs = _analyze_ring_pairs(plan, aspects, groups, min_green_s)

    def reduce_by_link(phase_times_s: FloatArray) -> FloatArray:
        """Return, for each link, the minimum of `phase_times_s` over the phases in which it is green; else 0."""
        link_times_s: FloatArray = np.where(aspects.green, phase_times_s[:, None], np.inf).min(axis=0)
        return np.nan_to_num(link_times_s, posinf=0)

    link_clearance_s = reduce_by_link(clearance_s)[:, None]
    gap_s = np.zeros((2, 2, links.link_count, links.link_count))
    gap_s[END, START] = np.where(links.find_conflicts(pairs.allowed_priorities > STOPPED), link_clearance_s, 0.0)
    gap_s[END, PROMOTION] = gap_s[DEMOTION, START] = np.where(links.foe_matrix, link_clearance_s, 0.0)
    cycle_s = _compute_max_cycle_s(plan, groups, max_green_s, clearance_s)
    min_service_s = reduce_by_link(max_green_s + yellow_s).min(where=aspects.green.any(axis=0), initial=cycle_s)
    return SafetyConstraints(
        links=links,
        allowed_priorities=pairs.allowed_priorities,
        yellow_s=np.tile(np.where(links.crossing_mask, 0.0, reduce_by_link(yellow_s)), (2, 1)),
        red_amber_s=np.zeros(links.link_count),
        gap_s=gap_s,
        all_red_s=np.where(gap_s[END] > 0, reduce_by_link(red_s)[:, None], 0.0),
        allowed_demotions=pairs.allowed_demotions,
        allowed_traps=pairs.allowed_traps,
        shortest_green_s=reduce_by_link(min_green_s),
        stated_min_s=pairs.stated_min_s,
        longest_red_s=cycle_s - float(min_service_s),
        has_rings=True,
    )


def _read_phase_times_s(plan: Plan, attribute: str) -> FloatArray:
    return np.array([parseTime(dict(phase.extra).get(attribute, "0")) for phase in plan.phases], float)


def _analyze_ring_pairs(
    plan: Plan, aspects: AspectArrays, groups: list[_BarrierGroup], min_green_s: FloatArray
) -> _RingPairs:
    link_count = aspects.priorities.shape[1]
    allowed_priorities = []
    stated_min_s = {}
    allowed_demotions = np.zeros(link_count, bool)
    allowed_traps = np.zeros((link_count, link_count), bool)
    for rings in groups:
        for pair in map(list, product(*rings)):
            priorities = aspects.priorities[pair].max(axis=0)
            allowed_priorities.append(priorities)
            aspects_by_link = zip(*(plan.phases[index].state for index in pair), strict=True)
            state = "".join(max(link_aspects, key=_ASPECT_PRECEDENCE.find) for link_aspects in aspects_by_link)
            stated_min_s[state] = float(min_green_s[pair].max())
            allowed_demotions |= (priorities == PROTECTED) & (aspects.priorities[pair] == PERMISSIVE).any(axis=0)
            for ring, ending_index, other_index in zip(rings, pair, reversed(pair), strict=True):
                if ending_index not in (ring[-1], other_index):  # At the barrier, both rings end together.
                    is_permissive = aspects.priorities[ending_index] == PERMISSIVE
                    allowed_traps |= np.outer(is_permissive, aspects.green[other_index])
    return _RingPairs(np.array(allowed_priorities), stated_min_s, allowed_demotions, allowed_traps)


def _compute_max_cycle_s(
    plan: Plan, groups: list[_BarrierGroup], max_green_s: FloatArray, clearance_s: FloatArray
) -> float:
    """Return an upper bound on the cycle. `max_green_s` and `clearance_s` have one time per phase."""
    splits_s = max_green_s + clearance_s
    cycle_s = 0.0
    for rings in groups:
        cycle_s += max(splits_s[ring].sum() for ring in rings) + max(clearance_s[ring[-1]] for ring in rings)
    parameters = dict(plan.params)
    if parameters.get("coordinate-mode", "").lower() in _TRUE_VALUES:
        cycle_s = max(cycle_s, parseTime(parameters.get("total-cycle-length", "0")))
    return cycle_s


def _split_at_barriers(plan: Plan) -> list[_BarrierGroup]:
    """Return the barrier groups of `plan`. A phase belongs to the group of the next barrier in its ring."""
    phase_names = [dict(phase.extra).get("name", "") for phase in plan.phases]
    name_lists = {key: value.replace(" ", "").split(",") for key, value in plan.params}
    barriers = [
        name_lists.get("barrierPhases", []),
        name_lists.get("coordinatePhases") or name_lists.get("barrier2Phases", []),
    ]
    # By barrier index and ring index: (minus the distance to the barrier, phase index).
    groups: dict[int, dict[int, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    for ring_index, key in enumerate(("ring1", "ring2")):
        ring = [name for name in name_lists.get(key, ()) if name in phase_names]
        for index, name in enumerate(ring):
            rotated_ring = ring[index:] + ring[:index]
            barrier_distances = [
                (rotated_ring.index(barrier[ring_index]), barrier_index)
                for barrier_index, barrier in enumerate(barriers)
                if ring_index < len(barrier) and barrier[ring_index] in rotated_ring
            ]
            distance, barrier_index = min(barrier_distances, default=(len(ring) - index, 0))
            groups[barrier_index][ring_index].append((-distance, phase_names.index(name)))
    return [[[index for _, index in sorted(ring)] for ring in group.values()] for group in groups.values()]
