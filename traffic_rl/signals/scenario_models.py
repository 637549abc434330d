"""Construction of the signal models of a scenario."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from traffic_rl.arrays import FloatArray
from traffic_rl.scenario.config import Scenario
from traffic_rl.scenario.network import Network, Signal
from traffic_rl.scenario.plans import Plan
from traffic_rl.scenario.sumocfg import is_enabled
from traffic_rl.signals.missing_clearances import compute_yellow_s
from traffic_rl.signals.plan_adjustment import extract_stages
from traffic_rl.signals.sequence import truncate_states
from traffic_rl.signals.signal_model import SignalModel
from traffic_rl.signals.stage_groups import SWITCHED_OFF_REASON, ScheduledPlan, build_scheduled_model
from traffic_rl.signals.timing import Timing, count_steps

_MAX_INNER_DISTANCE_M = 60.0
"""A stop line within this distance downstream of another of the same signal is an inner stop line."""
_INNER_SPEED_M_S = 7.0
_MIN_LANE_LENGTH_M = 1.0
_U_TURN = "t"

type _ModelCache = dict[Hashable, SignalModel | str]


def build_signal_models(scenario: Scenario, timing: Timing) -> tuple[list[SignalModel], dict[str, str]]:
    """Return the models of the signals that can be controlled, and by signal id why each other one cannot."""
    models = []
    uncontrolled_reasons = {}
    cache: _ModelCache = {}
    selected_ids = set(scenario.selected_signals)
    for signal_id, signal in scenario.network.signals.items():
        schedule = get_schedule(scenario, signal_id)
        result: SignalModel | str
        if signal.rail:
            result = f"it is {signal.rail}"
        elif signal_id not in selected_ids:
            result = "it is not named in --signals"
        elif not any(plan.phases for _, plan in schedule):
            result = SWITCHED_OFF_REASON
        else:
            result = _build_cached_model(scenario, signal, schedule, timing, cache)
        if isinstance(result, str):
            uncontrolled_reasons[signal_id] = result
        else:
            models.append(result)
    return models, uncontrolled_reasons


def get_schedule(scenario: Scenario, signal_id: str) -> list[ScheduledPlan]:
    """Return the programs that are active at `signal_id` during the period, in order."""
    off_plan = Plan(signal_id, (), "off")
    if signal_id not in scenario.schedules or is_enabled(scenario.settings, "tls.all-off"):
        return [(0, scenario.get_initial_plan(signal_id) or off_plan)]
    schedule = [
        (count_steps(time_s - scenario.begin_s, scenario.step_s), scenario.programs[signal_id].get(program, off_plan))
        for time_s, program in scenario.schedules[signal_id].get_switches(scenario.begin_s, scenario.end_s)
    ]
    link_count = min((len(plan.phases[0].state) for _, plan in schedule if plan.phases), default=0)
    return [(step, truncate_states(plan, link_count)) for step, plan in schedule]


def _build_cached_model(
    scenario: Scenario, signal: Signal, schedule: Sequence[ScheduledPlan], timing: Timing, cache: _ModelCache
) -> SignalModel | str:
    """Return the model of `signal`, or why it cannot be controlled. Identical signals share one entry of `cache`."""
    first_plan = next(plan for _, plan in schedule if plan.phases)
    inner_times_s = _compute_inner_times_s(signal, scenario.network, len(first_plan.phases[0].state))
    yellow_s = timing.yellow or compute_yellow_s(signal, scenario.network)
    plan_key = tuple(schedule) if len(schedule) > 1 else (first_plan.phases, first_plan.kind, first_plan.params)
    key = (plan_key, signal.pattern, inner_times_s.tobytes(), yellow_s)
    if key not in cache:
        cache[key] = build_scheduled_model(signal, schedule, timing, scenario.step_s, inner_times_s, yellow_s)
    result = cache[key]
    if isinstance(result, str):
        program_count = len(scenario.programs[signal.id])
        if program_count > 1:
            return f"{result} (program '{first_plan.program}', the active one of {program_count})"
        return result
    plan = result.plan
    if plan.signal != signal.id:  # The entry was built for another signal.
        offset_s = first_plan.offset_s
        if first_plan.kind == "NEMA":
            sequence, _ = extract_stages(first_plan, signal, timing, yellow_s)
            offset_s = sequence.offset_s
        plan = replace(plan, signal=signal.id, program=first_plan.program, offset_s=offset_s)
    return replace(result, signal=signal, plan=plan)


def _compute_inner_times_s(signal: Signal, network: Network, link_count: int) -> FloatArray:
    """Return, with shape (links, links), the driving time from each link's stop line to each inner one downstream."""
    times_s = np.zeros((link_count, link_count))
    for connection in signal.connections:
        if connection.crossing or connection.direction == _U_TURN:
            continue
        queue = [(connection.via or connection.target, 0.0)]
        for lane_id, start_distance_m in queue:  # Breadth-first: the list grows during the iteration.
            distance_m = start_distance_m + max(network.lanes[lane_id].length_m, _MIN_LANE_LENGTH_M)
            if distance_m >= _MAX_INNER_DISTANCE_M:
                continue
            for successor in network.leaving.get(lane_id, ()):
                if successor.signal == signal.id and successor.index != connection.index:
                    times_s[connection.index, successor.index] = distance_m / _INNER_SPEED_M_S
                elif successor.signal is None and successor.direction != _U_TURN:
                    queue.append((successor.via or successor.target, distance_m))
    return times_s
