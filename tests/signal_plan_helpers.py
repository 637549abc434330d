"""Random junctions, plans and time-of-day schedules for property tests."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from signal_helpers import make_signal

from traffic_rl.scenario.plans import Phase, Plan


class ClearanceStyle(NamedTuple):
    """The parameters that all transitions of a generated plan share."""

    yellows_s: np.ndarray
    red_amber_s: int
    all_red_s: int
    is_staggered: bool
    demotes_directly: bool


def generate_signal(rng):
    """Return a signal and its link count. Links 0 and 1 are always foes."""
    link_count = int(rng.integers(3, 10))
    crossings = {link for link in range(2, link_count) if rng.random() < 0.2}
    foes = {pair for pair in combinations(range(link_count), 2) if rng.random() < 0.45 and not set(pair) <= crossings}
    unused = {link for link in range(2, link_count - 1) if rng.random() < 0.08}
    foes = {pair for pair in foes | {(0, 1)} if not unused & set(pair)}
    return make_signal(link_count, foes, crossings, unused), link_count


def generate_stage_states(rng, signal, link_count):
    """Return two to five states. Foes are never both protected, and a crossing is never permissive."""
    states = []
    for index in range(rng.integers(2, 6)):
        aspects = ["r"] * link_count
        for link in [index % 2, *rng.permutation(range(2, link_count))]:
            has_green_foe = any(aspects[other] != "r" for other in range(link_count) if (link, other) in signal.foes)
            if not has_green_foe and (link < 2 or rng.random() < 0.75):
                aspects[link] = "G"
            elif has_green_foe and link not in signal.crossings and rng.random() < 0.3:
                aspects[link] = "g"
        states.append("".join(aspects))
    return states


def generate_stage_plan(rng, signal, link_count, states=None):
    """Return stages whose clearances differ by link: early ends, late starts, red-amber, no yellow, split phases."""
    states = states or generate_stage_states(rng, signal, link_count)
    if rng.random() < 0.3:
        yellows_s = rng.choice([3, 4, 5], link_count)
    else:
        yellows_s = np.full(link_count, rng.choice([0, 3, 3, 4]))
    yellows_s[list(signal.crossings)] = 0
    red_amber_s = rng.choice([0, 0, 1, 2])
    all_red_s = rng.choice([0, 1, 2, 3] if yellows_s.any() else [2, 3])
    is_staggered, demotes_directly, has_minimums = rng.random(3) < 0.35
    style = ClearanceStyle(yellows_s, red_amber_s, all_red_s, is_staggered, demotes_directly)
    phases = []
    for old_state, new_state in zip(states, states[1:] + states[:1], strict=True):
        for _ in range(rng.choice([1, 1, 2])):
            duration_s = int(rng.choice([5, 6, 12, 25]))
            minimum_s = min(duration_s, int(rng.choice([3, 5, 12]))) if has_minimums else None
            phases.append(Phase(duration_s, old_state, minimum_s))
        phases += generate_clearance_phases(rng, signal, old_state, new_state, style)
    rotation = rng.integers(len(phases))
    return Plan("C", tuple(phases[rotation:] + phases[:rotation]))


def generate_clearance_phases(rng, signal, old_state, new_state, style):
    """Return one-second phases that lead from `old_state` to `new_state`."""
    link_count = len(old_state)
    is_demoted = [old + new == "Gg" for old, new in zip(old_state, new_state, strict=True)]
    is_ending = [
        old_state[link] != "r" and (new_state[link] == "r" or (is_demoted[link] and not style.demotes_directly))
        for link in range(link_count)
    ]
    end_offsets_s = np.where(style.is_staggered, rng.integers(0, 4, link_count), 0)
    walk_clearance_s = np.where(any(is_ending[link] for link in signal.crossings), rng.choice([5, 9, 15]), 0)
    ends_s = end_offsets_s + walk_clearance_s
    ends_s[list(signal.crossings)] = 0
    reds_s = ends_s + style.yellows_s
    start_offsets_s = np.where(style.is_staggered, rng.integers(0, 3, link_count), 0)
    starts_s = max(reds_s[is_ending], default=3) + max(style.all_red_s, style.red_amber_s) + start_offsets_s

    def get_aspect(link, time_s):
        was_green = old_state[link] != "r"
        if time_s >= starts_s[link] or (is_demoted[link] and style.demotes_directly):
            return new_state[link]
        if was_green and (not is_ending[link] or time_s < ends_s[link]):
            return old_state[link]
        if was_green and time_s < reds_s[link]:
            return "y"
        has_red_amber = new_state[link] != "r" and link not in signal.crossings
        return "u" if has_red_amber and time_s >= starts_s[link] - style.red_amber_s else "r"

    return [
        Phase(1, "".join(get_aspect(link, time_s) for link in range(link_count))) for time_s in range(starts_s.max())
    ]


def generate_signal_group_plan(rng, signal, link_count):
    """Return a plan in which each link's green is scheduled independently, in an interval free of its foes."""
    cycle_s = int(rng.choice([60, 85, 110]))
    red_amber_s = int(rng.integers(2))
    aspects = np.full((link_count, cycle_s), "r")
    is_occupied = np.zeros((link_count, cycle_s), bool)
    for link in range(link_count):
        for green_s in sorted(rng.integers(5, 28, 30), reverse=True):
            if link in signal.crossings:
                sequence = "G" * green_s + "r" * 8
            else:
                sequence = "u" * red_amber_s + "G" * green_s + "yyyrr"
            times_s = (rng.integers(cycle_s) + np.arange(len(sequence))) % cycle_s
            if not any(is_occupied[other, times_s].any() for other in range(link) if (link, other) in signal.foes):
                aspects[link, times_s] = list(sequence)
                is_occupied[link, times_s] = True
                break
    return Plan("C", tuple(Phase(1, "".join(state)) for state in aspects.T))


def generate_ring_plan(rng):
    """Return a signal and a NEMA plan. Link n - 1 belongs to phase n, and the odd phases are left turns."""
    same_ring_pairs = [{1, 2}, {5, 6}, {3, 4}, {7, 8}]
    main_street_phases = {1, 2, 5, 6}
    foes = [
        (first - 1, second - 1)
        for first, second in combinations(range(1, 9), 2)
        if {first, second} in same_ring_pairs or (first in main_street_phases) != (second in main_street_phases)
    ]
    permissive_turns = {2: 5, 6: 1, 4: 7, 8: 3} if rng.random() < 0.5 else {}
    numbers = [number for number in range(1, 9) if number % 2 == 0 or rng.random() < 0.7]
    phases = []
    for number in numbers:
        aspects = {number: "G", permissive_turns.get(number): "g"}
        state = "".join(aspects.get(other, "r") for other in range(1, 9))
        attributes = (("name", str(number)), ("yellow", str(rng.integers(3, 6))), ("red", str(rng.integers(0, 3))))
        phases.append(Phase(99, state, int(rng.integers(4, 12)), int(rng.integers(15, 40)), attributes))
    ring1, ring2 = (
        ",".join(str(number if number in numbers else 0) for number in ring) for ring in (range(1, 5), range(5, 9))
    )
    parameters = (("ring1", ring1), ("ring2", ring2), ("barrierPhases", "4,8"), ("barrier2Phases", "2,6"))
    return make_signal(8, foes), Plan("C", tuple(phases), kind="NEMA", params=parameters)


def generate_stage_blocks(rng, signal, states, walk_choices_s=(9,)):
    """Return, for each state, its green, pedestrian clearance, yellow and all-red. Every green ends with its stage."""
    blocks = []
    for state in states:
        vehicle_state = "".join("r" if link in signal.crossings else aspect for link, aspect in enumerate(state))
        walk_s = int(rng.choice(walk_choices_s))
        green_s, yellow_s, all_red_s = rng.integers((6, 3, 1), (30, 6, 4)).tolist()
        yellow_state = vehicle_state.replace("G", "y").replace("g", "y")
        block = [Phase(green_s, vehicle_state), Phase(yellow_s, yellow_state), Phase(all_red_s, "r" * len(state))]
        blocks.append(block if vehicle_state == state else [Phase(walk_s, state), *block])
    return blocks


def join_blocks(blocks, **plan_fields):
    return Plan("C", tuple(phase for block in blocks for phase in block), **plan_fields)


def set_next(phase, indices):
    return replace(phase, extra=(("next", " ".join(map(str, indices))),))


def generate_branched_plan(rng, signal, link_count):
    """Return a plan whose stages may be skipped, with a loop of unsafe phases that ``next`` never reaches."""
    blocks = generate_stage_blocks(rng, signal, generate_stage_states(rng, signal, link_count))
    unreachable_index = int(rng.integers(1, len(blocks) + 1))
    unsafe_block = [Phase(3, "G" * link_count), Phase(1, "y" * link_count), Phase(20, "G" + "r" * (link_count - 1))]
    blocks.insert(unreachable_index, unsafe_block)
    starts = np.cumsum([0, *map(len, blocks)])[:-1].tolist()
    reachable_starts = starts[:unreachable_index] + starts[unreachable_index + 1 :]
    for index, block in enumerate(blocks):
        if index == unreachable_index:
            successors = [starts[index]]
        else:
            next_start = next((start for start in reachable_starts if start > starts[index]), reachable_starts[0])
            successors = [next_start, *rng.choice(reachable_starts, rng.integers(3))]
        block[-1] = set_next(block[-1], successors)
    return join_blocks(blocks, kind=str(rng.choice(["static", "actuated"])))


def generate_short_walk_plan(rng, signal, link_count):
    states = generate_stage_states(rng, signal, link_count)
    return join_blocks(generate_stage_blocks(rng, signal, states, walk_choices_s=(1, 2, 3, 5, 6)))


def generate_missing_clearance_plan(rng, signal, link_count):
    """Return a plan in which the first transition, and some others, have no yellow and at most 2 s of all-red."""
    blocks = generate_stage_blocks(rng, signal, generate_stage_states(rng, signal, link_count))
    for index, block in enumerate(blocks):
        if index == 0 or rng.random() < 0.5:
            short_all_red = replace(block[-1], duration_s=int(rng.integers(1, 3)))
            block[-2:] = [short_all_red] if rng.integers(2) else []
    return join_blocks(blocks)


def generate_lead_lag_plan(rng):
    """Return a signal with two through movements, their opposing turns and a side street, and a lead-lag plan."""
    signal = make_signal(5, [(0, 3), (1, 2), (0, 4), (1, 4), (2, 4), (3, 4)])
    turn_states = [[], ["GGrrr"], ["rrGGr"], ["rGrGr"]]
    lead, lag = (turn_states[index] for index in rng.permutation(4)[:2])
    return signal, join_blocks(generate_stage_blocks(rng, signal, [*lead, "GgGgr", *lag, "rrrrG"]))


PLAN_GENERATORS = {
    "stages": generate_stage_plan,
    "groups": generate_signal_group_plan,
    "branches": generate_branched_plan,
    "short walks": generate_short_walk_plan,
    "missing clearances": generate_missing_clearance_plan,
}


def generate_plan(kind, seed):
    """Return a signal and a plan. `kind` is "rings", "lead and lag" or a key of `PLAN_GENERATORS`."""
    rng = np.random.default_rng(seed)
    if kind == "rings":
        return generate_ring_plan(rng)
    if kind == "lead and lag":
        return generate_lead_lag_plan(rng)
    signal, link_count = generate_signal(rng)
    return signal, PLAN_GENERATORS[kind](rng, signal, link_count)


def generate_schedule(seed):
    """Return a signal and its (time_s, plan) pairs. Some programs differ only in their times."""
    rng = np.random.default_rng(seed)
    signal, link_count = generate_signal(rng)
    shared_states = generate_stage_states(rng, signal, link_count)
    generators = list(PLAN_GENERATORS.values())
    plans = []
    for index in range(rng.integers(2, 4)):
        if rng.random() < 0.4:
            plan = generate_stage_plan(rng, signal, link_count, shared_states)
        else:
            plan = generators[rng.integers(len(generators))](rng, signal, link_count)
        plans.append(replace(plan, program=str(index)))
    times_s = [0, *sorted(3 * rng.choice(np.arange(1, 200), len(plans), replace=False))]
    return signal, list(zip(times_s, [*plans, plans[0]], strict=True))
