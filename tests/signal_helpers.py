"""Helpers that run signals through the interlock without a simulator, and audit the result."""

import numpy as np

from traffic_rl.scenario.network import Connection, Signal
from traffic_rl.scenario.plans import Phase, Plan
from traffic_rl.signals.audit.plan_reader import derive_constraints
from traffic_rl.signals.audit.schedule import audit_schedule
from traffic_rl.signals.audit.state_log import StateLog
from traffic_rl.signals.missing_clearances import MIN_YELLOW_S
from traffic_rl.signals.plan_adjustment import adjust_plan
from traffic_rl.signals.scheduled_interlock import ScheduledInterlock
from traffic_rl.signals.timing import compute_decision_steps

CROSSING_LENGTH_M = 12.0


def make_signal(link_count, foes=(), crossings=(), unused=()):
    """Return signal "C". `foes` are unordered pairs of link indices, and `unused` links have no connection."""
    connections = []
    for link in range(link_count):
        if link not in unused:
            crossing_fields = (f"walk{link}", CROSSING_LENGTH_M) if link in crossings else ()
            connections.append(Connection(f"in{link}", f"out{link}", f"via{link}", "s", "C", link, *crossing_fields))
    ordered_foes = frozenset(pair for first, second in foes for pair in ((first, second), (second, first)))
    return Signal("C", tuple(connections), ordered_foes, (0, 0))


def make_plan(text, **plan_fields):
    """Parse phases such as "30 Gr, 3 yr": a duration, a state, and optionally a minimum duration."""
    phases = []
    for phase_text in text.split(","):
        duration_s, state, *minimum_s = phase_text.split()
        phases.append(Phase(float(duration_s), state, *map(float, minimum_s)))
    return Plan("C", tuple(phases), **plan_fields)


def make_log(phases, cycle_count=1):
    """Return the log of `cycle_count` repetitions of `phases`."""
    repeated_phases = phases * cycle_count
    times_s = np.cumsum([0, *(phase.duration_s for phase in repeated_phases)])
    return StateLog(times_s[:-1], [phase.state for phase in repeated_phases], times_s[-1])


def simulate_random_requests(
    models, timing, step_s, duration_s, seed=0, hold_probabilities=(0, 0.9, 1), blockage_probability=0.6
):
    """Return each signal's log under random requests, legal or not.

    Args:
        hold_probabilities: The probability of requesting the current stage, for equal parts of `duration_s`.
        blockage_probability: The probability that a check of the junction finds a stopped vehicle.
    """
    interval_steps = compute_decision_steps(timing, step_s)
    step_count = round(duration_s / step_s)
    rng = np.random.default_rng(seed)
    interlock = ScheduledInterlock(
        models,
        interval_steps,
        step_s,
        get_min_speed=lambda _: 0 if rng.random() < blockage_probability else np.inf,
        get_state=lambda signal_index: models[signal_index].stages[-1].state,
    )
    stage_counts = np.array([len(model.stages) for model in models])
    states_by_signal = [{} for _ in models]
    for step in range(step_count):
        if step % interval_steps == 0:
            mask = interlock.compute_mask(step)
            assert mask.any(axis=1).all()
            is_held = rng.random(len(models)) < hold_probabilities[step * len(hold_probabilities) // step_count]
            requests = np.where(is_held, interlock.stage, rng.integers(-1, stage_counts + 1))
            interlock.request_stages(requests, step, mask)
        for signal_index, state in interlock.pop_state_changes(step):
            states_by_signal[signal_index][step * step_s] = state
    return [StateLog(list(states), list(states.values()), step_count * step_s) for states in states_by_signal]


def audit_plan(log, signal, plan, timing, later_plans=()):
    """Return the violations in `log` against `plan`, and against each (time_s, plan) of `later_plans` from its time."""
    schedule = [
        (time_s, derive_constraints(signal, adjust_plan(scheduled_plan, signal, timing, MIN_YELLOW_S)))
        for time_s, scheduled_plan in ((0, plan), *later_plans)
    ]
    violations, _ = audit_schedule(log, schedule, timing)
    return violations


def get_kinds(violations):
    return {violation.kind for violation in violations}
