"""Property tests: for any junction, plan and sequence of requests, the audit finds no violation."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from signal_helpers import audit_plan, get_kinds, make_log, make_signal, simulate_random_requests
from signal_plan_helpers import generate_plan, generate_schedule, generate_stage_blocks, join_blocks

from traffic_rl.errors import InputError
from traffic_rl.signals.audit.checks import audit_log
from traffic_rl.signals.audit.plan_reader import derive_constraints
from traffic_rl.signals.audit.state_log import StateLog
from traffic_rl.signals.missing_clearances import MIN_YELLOW_S
from traffic_rl.signals.model_builder import build_signal_model
from traffic_rl.signals.overrides import override_clearances
from traffic_rl.signals.plan_adjustment import adjust_plan
from traffic_rl.signals.stage_groups import build_scheduled_model
from traffic_rl.signals.timing import Timing

EXAMPLE_COUNT = 150
SEEDS = st.integers(0, 10**6)
STEP_LENGTHS_S = st.sampled_from([1, 1, 0.3])
TIMINGS = st.builds(
    Timing,
    decision_interval=st.sampled_from([1, 2, 5, 10]),
    yellow=st.sampled_from([None, None, 2, 4]),
    all_red=st.sampled_from([None, None, 0, 2]),
    min_green=st.sampled_from([5, 5, 8]),
    max_wait=st.sampled_from([None, None, 90]),
    order=st.sampled_from(["free", "free", "cyclic"]),
)


def assert_random_requests_are_safe(kind, seed, timing, step_s):
    signal, plan = generate_plan(kind, seed)
    try:
        model = build_signal_model(signal, plan, timing, step_s)
    except InputError:
        assert timing.max_wait
        return
    if isinstance(model, str):
        assert "one stage" in model or (timing.decision_interval > 2 and "--max-wait" in model)
        return
    (log,) = simulate_random_requests(
        [model], timing, step_s, 700, seed, hold_probabilities=(0, 0, 0.9, 1), blockage_probability=seed % 3 / 2
    )
    assert len(set(log.states)) > 2
    assert audit_plan(log, signal, plan, timing) == []
    constraints = derive_constraints(signal, adjust_plan(plan, signal, timing, MIN_YELLOW_S))
    assert audit_log(make_log(model.plan.phases, 3), constraints, timing, program_step_s=0.001) == []


def find_violation_kinds(phases, signal, plan, later_plans=()):
    return get_kinds(audit_plan(make_log(phases, 12), signal, plan, Timing(), later_plans))


def measure_shortest_gap_s(log, ending_link, starting_link):
    """Return the shortest time from one link's green to the other's, up to 12 s: a longer gap may contain a stage."""
    greens = log.find_intervals(log.aspects.green)
    end_times_s = log.times_s[greens.stop_indices[greens.links == ending_link]]
    gaps_s = greens.start_times_s[greens.links == starting_link] - end_times_s[:, None]
    return gaps_s.min(where=gaps_s >= 0, initial=12)


@settings(max_examples=EXAMPLE_COUNT)
@given(st.sampled_from(["stages", "groups", "rings"]), SEEDS, TIMINGS, STEP_LENGTHS_S)
def test_no_request_violates_a_rule(kind, seed, timing, step_s):
    assert_random_requests_are_safe(kind, seed, timing, step_s)


@settings(max_examples=EXAMPLE_COUNT // 3)
@given(
    st.sampled_from(["branches", "short walks", "missing clearances", "lead and lag"]), SEEDS, TIMINGS, STEP_LENGTHS_S
)
def test_interlock_and_audit_agree_on_irregular_plans(kind, seed, timing, step_s):
    assert_random_requests_are_safe(kind, seed, timing, step_s)


@settings(max_examples=EXAMPLE_COUNT // 5)
@given(SEEDS, TIMINGS, STEP_LENGTHS_S)
def test_interlock_and_audit_agree_on_time_of_day_schedules(seed, timing, step_s):
    signal, schedule = generate_schedule(seed)
    scheduled_plans = [(round(time_s / step_s), plan) for time_s, plan in schedule]
    try:
        model = build_scheduled_model(signal, scheduled_plans, timing, step_s)
    except InputError:
        assert timing.max_wait
        return
    if isinstance(model, str) or any(group.model is None for group in model.groups):
        return  # One of the programs needs SUMO, which this test does not run.
    (log,) = simulate_random_requests(
        [model], timing, step_s, 800, seed, hold_probabilities=(0, 0.9, 1, 1), blockage_probability=seed % 3 / 2
    )
    (_, first_plan), *later_plans = schedule
    assert audit_plan(log, signal, first_plan, timing, later_plans) == []


@pytest.mark.parametrize("seed", range(10))
def test_unreachable_phases_yield_no_stage_and_fail_the_audit(seed):
    signal, plan = generate_plan("branches", seed)
    unreachable_state = "G" * len(plan.phases[0].state)
    model = build_signal_model(signal, plan, Timing(), 1)
    assert unreachable_state not in {phase.state for phase in model.plan.phases}
    assert "greens together" in find_violation_kinds(plan.phases, signal, plan)


@pytest.mark.parametrize("seed", range(10))
def test_audit_detects_missing_clearances_in_the_plan_itself(seed):
    signal, plan = generate_plan("missing clearances", seed)
    violations = audit_log(make_log(plan.phases, 2), derive_constraints(signal, plan), Timing(), program_step_s=1)
    assert "no clearance" in get_kinds(violations)


@pytest.mark.parametrize("seed", range(10))
def test_audit_detects_an_all_red_replaced_by_yellow(seed):
    signal, plan = generate_plan("lead and lag", seed)
    phases = [
        replace(phase, state=plan.phases[index - 1].state) if set(phase.state) == {"r"} else phase
        for index, phase in enumerate(plan.phases)
    ]
    assert find_violation_kinds(phases, signal, plan) - find_violation_kinds(plan.phases, signal, plan) == {"all-red"}


@pytest.mark.parametrize("seed", range(10))
def test_short_walk_keeps_the_planned_all_red_and_audit_detects_a_shorter_walk(seed):
    signal = make_signal(4, [(0, 1), (0, 3), (1, 2)], crossings=[2, 3])
    rng = np.random.default_rng(seed)
    blocks = generate_stage_blocks(rng, signal, ["GrGr", "rGrG"], walk_choices_s=(1, 2, 3, 5, 6))
    plan = join_blocks(blocks)
    model = build_signal_model(signal, plan, Timing(), 1)
    for index, block in enumerate(blocks):
        assert model.transitions[index, 1 - index].length_steps == sum(phase.duration_s for phase in block[1:])
    shortened_phases = [replace(plan.phases[0], duration_s=0.5), *plan.phases[1:]]
    constraints = derive_constraints(signal, plan)
    violations = audit_log(make_log(shortened_phases, 2), constraints, Timing(), program_step_s=0.1)
    assert {(violation.kind, violation.link) for violation in violations} == {("walk", 2)}


@pytest.mark.parametrize("seed", range(10))
def test_audit_detects_a_late_or_abrupt_program_change(seed):
    rng = np.random.default_rng(seed)
    signal = make_signal(3, [(0, 1), (0, 2), (1, 2)])
    old_plan = join_blocks(generate_stage_blocks(rng, signal, ["Grr", "rGr"]))
    new_plan = join_blocks(generate_stage_blocks(rng, signal, ["Grr", "rrG"]))
    late_change_kinds = find_violation_kinds(old_plan.phases, signal, old_plan, [(40, new_plan)])
    assert {"maximum wait", "greens together"} <= late_change_kinds
    abrupt_log = StateLog([0, 20, 40, 46, 50], ["rGr", "rrG", "rry", "rrr", "Grr"], 60)
    assert "no clearance" in get_kinds(audit_plan(abrupt_log, signal, old_plan, Timing(), [(20, new_plan)]))


@settings(max_examples=EXAMPLE_COUNT)
@given(st.sampled_from(["stages", "groups"]), SEEDS, st.sampled_from([2, 4, 6]), st.integers(0, 3))
def test_clearance_options_set_every_yellow_and_all_red(kind, seed, yellow_s, all_red_s):
    signal, plan = generate_plan(kind, seed)
    overridden_plan = override_clearances(plan, signal, Timing(yellow=yellow_s, all_red=all_red_s))
    log = make_log(overridden_plan.phases, 3)
    original_log = make_log(plan.phases, 3)
    vehicle_links = sorted(signal.used - signal.crossings)
    yellows = log.find_intervals(log.aspects.yellow)
    is_complete = (yellows.start_indices > 0) & (yellows.stop_indices < len(log.states))
    assert set(yellows.durations_s[is_complete & np.isin(yellows.links, vehicle_links)].round(3)) <= {yellow_s}
    original_green = original_log.aspects.green
    for ending_link, starting_link in signal.foes:
        gap_s = measure_shortest_gap_s(log, ending_link, starting_link)
        if ending_link in signal.crossings:
            assert gap_s >= measure_shortest_gap_s(original_log, ending_link, starting_link)
        elif not (original_green[:, ending_link] & original_green[:, starting_link]).any():
            assert gap_s >= yellow_s + all_red_s
