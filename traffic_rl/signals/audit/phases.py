"""The safety constraints of a program of phases: the minimum of each time over every path through it."""

from typing import NamedTuple

import numpy as np

from traffic_rl.arrays import BoolArray, FloatArray
from traffic_rl.scenario.plans import Plan
from traffic_rl.signals.audit.constraints import (
    DEMOTION,
    END,
    PERMISSIVE,
    PROMOTION,
    PROTECTED,
    START,
    LinkArrays,
    SafetyConstraints,
    find_concurrent_pairs,
    find_priority_losses,
)
from traffic_rl.signals.audit.phase_graph import PhaseGraph


class _PlannedLosses(NamedTuple):
    """What follows the priority losses of a plan. A time is the plan's shortest, and infinite if it never occurs."""

    yellow_s: FloatArray
    """As `SafetyConstraints.yellow_s`, and so 0 for a link that never ends."""
    gap_s: FloatArray
    """Shape (loss kind, gain kind, links, links)."""
    is_clearance: BoolArray
    """Whether each time of `gap_s` is pure clearance."""
    all_red_s: FloatArray
    """Shape (gain kind, links, links)."""
    demotions: BoolArray
    traps: BoolArray


def derive_phase_constraints(plan: Plan, links: LinkArrays) -> SafetyConstraints:
    """Return the constraints of `plan`, which is not a NEMA program."""
    graph = PhaseGraph(plan, links)
    red_amber_s, shortest_green_s = _measure_green_starts(graph)
    losses = _measure_losses(graph)
    gap_s, all_red_s = _compute_required_gaps(losses, links, graph.aspects.green)
    is_served = links.used_mask & graph.aspects.green.any(axis=0)
    return SafetyConstraints(
        links=links,
        allowed_priorities=graph.aspects.priorities,
        yellow_s=losses.yellow_s,
        red_amber_s=red_amber_s,
        gap_s=gap_s,
        all_red_s=all_red_s,
        allowed_demotions=losses.demotions,
        allowed_traps=losses.traps,
        shortest_green_s=shortest_green_s,
        stated_min_s=_collect_stated_minimums_s(graph),
        longest_red_s=float(_find_longest_reds_s(graph).max(where=is_served, initial=0)),
    )


def _measure_green_starts(graph: PhaseGraph) -> tuple[FloatArray, FloatArray]:
    """Return each link's shortest red-amber and shortest green; 0 and infinity for a link that never starts."""
    aspects = graph.aspects
    red_amber_s, green_s = np.full((2, graph.links.link_count), np.inf)
    for source, target in graph.edges:
        is_starting = aspects.green[target] & ~aspects.green[source]
        if is_starting.any():
            preceding_s = graph.measure_min_intervals_s(source, aspects.red_amber, graph.predecessors)
            np.minimum(red_amber_s, preceding_s, out=red_amber_s, where=is_starting)
            following_s = graph.measure_min_intervals_s(target, aspects.green, graph.successors)
            np.minimum(green_s, following_s, out=green_s, where=is_starting)
    return np.nan_to_num(red_amber_s, posinf=0), green_s


def _measure_losses(graph: PhaseGraph) -> _PlannedLosses:
    aspects = graph.aspects
    link_count = graph.links.link_count
    yellow_s = np.full((2, link_count), np.inf)
    gap_s = np.full((2, 2, link_count, link_count), np.inf)
    is_clearance = np.zeros((2, 2, link_count, link_count), bool)
    all_red_s = np.full((2, link_count, link_count), np.inf)
    demotions = np.zeros(link_count, bool)
    traps = np.zeros((link_count, link_count), bool)
    for source, target in graph.edges:
        old_priorities = aspects.priorities[source]
        losses = find_priority_losses(old_priorities, aspects.priorities[target])
        if not losses.any():
            continue
        is_ending = losses[END]
        edge_yellow_s = graph.measure_min_intervals_s(target, aspects.yellow, graph.successors)
        ends_by_priority = is_ending & (old_priorities == [[PERMISSIVE], [PROTECTED]])
        np.minimum(yellow_s, edge_yellow_s, out=yellow_s, where=ends_by_priority)
        demotions |= losses[DEMOTION]
        traps |= np.outer(is_ending & (old_priorities == PERMISSIVE), aspects.green[source] & aspects.green[target])

        edge_gap_s, is_edge_clearance = graph.measure_gaps(source, target)
        edge_gap_s = edge_gap_s[:, None, :]
        edge_all_red_s = edge_gap_s - np.where(is_ending, edge_yellow_s, 0)[:, None]
        np.minimum(all_red_s, edge_all_red_s, out=all_red_s, where=is_ending[:, None])
        is_shorter = losses[:, None, :, None] & (edge_gap_s < gap_s)
        gap_s = np.where(is_shorter, edge_gap_s, gap_s)
        is_link_clearance = is_edge_clearance[graph.links.crossing_mask.astype(int)].swapaxes(0, 1)
        is_clearance = np.where(is_shorter, is_link_clearance, is_clearance)
    # A link that ends from only one priority needs the same yellow after the other.
    yellow_s = np.nan_to_num(np.where(np.isinf(yellow_s), yellow_s[::-1], yellow_s), posinf=0)
    return _PlannedLosses(yellow_s, gap_s, is_clearance, all_red_s, demotions, traps)


def _collect_stated_minimums_s(graph: PhaseGraph) -> dict[str, float]:
    """Return `SafetyConstraints.stated_min_s`."""
    minimums_s: dict[str, float] = {}
    for index in np.flatnonzero(graph.aspects.is_steady).tolist():
        state = graph.phases[index].state
        minimum_s = sum(graph.phases[other].min_s or 0 for other in graph.find_equal_phases(index))
        minimums_s[state] = min(minimums_s.get(state, minimum_s), minimum_s)
    return minimums_s


def _find_longest_reds_s(graph: PhaseGraph) -> FloatArray:
    """Return each link's longest red. With branches, that is the sum of the phases in which the link is red."""
    durations_s: FloatArray = np.array([phase.duration_s for phase in graph.phases])
    is_red = graph.aspects.red
    if any(len(successors) > 1 for successors in graph.successors):
        total_red_s: FloatArray = durations_s @ is_red
        return total_red_s
    red_s = np.zeros(graph.links.link_count)
    longest_red_s = np.zeros(graph.links.link_count)
    index = 0
    for _ in range(2 * len(durations_s)):  # Two cycles, since a red may span the end of the first.
        red_s = np.where(is_red[index], red_s + durations_s[index], 0.0)
        longest_red_s = np.maximum(longest_red_s, red_s)
        index = graph.successors[index][0]
    return longest_red_s


def _compute_required_gaps(
    planned: _PlannedLosses, links: LinkArrays, green: BoolArray
) -> tuple[FloatArray, FloatArray]:
    """Return `SafetyConstraints.gap_s` and `SafetyConstraints.all_red_s`. `green` has shape (phases, links).

    A gap that is pure clearance is required in full. In one that serves other traffic, the ending link keeps its
    shortest clearance, and the starting link the shortest all-red that precedes it in the plan.
    """
    conflicts = links.find_conflicts(green)
    is_checked = np.array([[conflicts, links.foe_matrix], [links.foe_matrix, links.foe_matrix]])
    is_clearance = planned.is_clearance & is_checked

    clearance_s = np.where(is_clearance[END], planned.gap_s[END], np.inf).min(axis=0)
    # A crossing's gap to a link that does not cross it is no evidence of the time that pedestrians need.
    foe_clearance_s = clearance_s.min(axis=1, where=links.foe_matrix, initial=np.inf, keepdims=True)
    is_crossing_foe = links.crossing_mask[:, None] & links.foe_matrix
    shortest_clearance_s = np.where(is_crossing_foe, foe_clearance_s, clearance_s.min(axis=1, keepdims=True))
    crossing_times_s = np.where(find_concurrent_pairs(green), 0.0, links.crossing_times_s[:, None])
    exit_clearance_s = np.where(np.isfinite(shortest_clearance_s), shortest_clearance_s, crossing_times_s)

    vehicle_conflicts = conflicts & links.vehicle_mask[:, None]
    entry_all_red_s = planned.all_red_s[START].min(axis=0, where=vehicle_conflicts, initial=np.inf)
    follows_clearance = (is_clearance[END, START] & vehicle_conflicts).any(axis=0)
    entry_all_red_s = np.where(follows_clearance, np.maximum(entry_all_red_s, 0), 0)

    yellow_s = planned.yellow_s.min(axis=0)[:, None]
    default_gap_s = np.zeros_like(planned.gap_s)
    default_gap_s[END, PROMOTION] = yellow_s
    default_gap_s[END, START] = np.maximum(exit_clearance_s, yellow_s + entry_all_red_s)
    gap_s = np.where(is_clearance, planned.gap_s, np.minimum(default_gap_s, planned.gap_s))

    default_all_red_s = np.array([entry_all_red_s, np.zeros_like(entry_all_red_s)])[:, None, :]
    all_red_s = np.where(is_clearance[END], planned.all_red_s, np.minimum(default_all_red_s, planned.all_red_s))
    return gap_s * is_checked, np.maximum(all_red_s, 0) * is_checked[END] * links.vehicle_mask[:, None]
