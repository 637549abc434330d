"""The handover between time-of-day programs: every green ends, and the new stage starts from all-red.

A handover is an exit transition, whose `ready_step` is the step at which the junction is clear, followed by an entry
transition.
"""

from dataclasses import replace

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.scenario.network import Signal
from traffic_rl.signals.clearance import Clearances
from traffic_rl.signals.missing_clearances import WALKING_SPEED_M_S
from traffic_rl.signals.stages import Stage
from traffic_rl.signals.timing import count_steps
from traffic_rl.signals.transitions import StageTransition, build_transition

_MIN_ALL_RED_S = 1.0
_TAKEOVER_ALL_RED_S = 2.0


def build_exit(
    stage: Stage,
    clearances: Clearances,
    emptying_times_s: FloatArray,
    min_green_s: float,
    step_s: float,
    follows_plan: bool,
) -> StageTransition:
    """Return the transition from `stage` to all-red.

    With `follows_plan`, a green or a clearance may have started just before `stage`, so the transition waits for it.
    """
    transition = build_transition(stage, _make_all_red(stage), clearances, emptying_times_s, 0.0, step_s)
    vehicle_foes = clearances.foe_matrix & ~clearances.crossing_mask[:, None]
    all_red_s = max(_MIN_ALL_RED_S, float(clearances.all_red_s.max(where=vehicle_foes, initial=0)))
    ready_step = max(transition.ready_step, transition.length_steps + count_steps(all_red_s, step_s))
    if not follows_plan:
        return replace(transition, ready_step=ready_step)
    delay_steps = count_steps(max(min_green_s, float(clearances.walk_s.max())), step_s)
    return replace(
        transition,
        states=tuple((step + delay_steps, state) for step, state in transition.states),
        red_steps=transition.red_steps + delay_steps,
        ready_step=max(ready_step + delay_steps, count_steps(float(clearances.intergreen_s.max()), step_s)),
    )


def build_entry(stage: Stage, clearances: Clearances, min_green_s: float, step_s: float) -> StageTransition:
    """Return the transition from all-red to `stage`."""
    emptying_times_s = np.zeros_like(clearances.end_lag_s)
    return build_transition(_make_all_red(stage), stage, clearances, emptying_times_s, min_green_s, step_s)


def build_takeover(signal: Signal, link_count: int, yellow_s: float, step_s: float) -> StageTransition:
    """Return the exit from a program that SUMO runs. Its first state has a yellow on every vehicle link."""
    yellow_steps = count_steps(yellow_s, step_s)
    yellow_state = "".join("r" if link in signal.crossings else "y" for link in range(link_count))
    crossing_time_s = max(connection.crossing_m for connection in signal.connections) / WALKING_SPEED_M_S
    return StageTransition(
        states=((0, yellow_state), (yellow_steps, "r" * link_count)),
        red_steps=np.full(link_count, yellow_steps),
        green_steps=np.zeros(link_count, int),
        ready_step=max(yellow_steps + count_steps(_TAKEOVER_ALL_RED_S, step_s), count_steps(crossing_time_s, step_s)),
        transient_mask=np.zeros(link_count, bool),
    )


def join_transitions(exit_transition: StageTransition, entry_transition: StageTransition) -> StageTransition:
    """Return `exit_transition` followed by `entry_transition`."""
    entry_step = exit_transition.ready_step
    entry_states = [(entry_step + step, state) for step, state in entry_transition.states]
    return replace(
        exit_transition,
        states=(*exit_transition.states, *entry_states),
        green_steps=entry_transition.green_steps + entry_step,
        ready_step=entry_step + entry_transition.ready_step,
    )


def _make_all_red(stage: Stage) -> Stage:
    return Stage("r" * len(stage.state), (), 0.0, 0.0)
