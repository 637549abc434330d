"""Stages, transitions and the interlock, on plans with known answers."""

from dataclasses import replace

import numpy as np
import pytest
from signal_helpers import audit_plan, make_plan, make_signal, simulate_random_requests
from signal_plan_helpers import set_next

from traffic_rl.errors import InputError
from traffic_rl.scenario.catalogue import CATALOGUE
from traffic_rl.scenario.config import load_scenario
from traffic_rl.scenario.sumo_tools import get_sumo_home
from traffic_rl.signals.extension import ExtendingInterlock
from traffic_rl.signals.interlock import Interlock
from traffic_rl.signals.model_builder import build_signal_model
from traffic_rl.signals.scenario_models import build_signal_models
from traffic_rl.signals.timing import Timing

TWO_LINK_SIGNAL = make_signal(2, [(0, 1)])
THREE_LINK_SIGNAL = make_signal(3, [(0, 1), (0, 2), (1, 2)])
TWO_STAGE_PLAN = "30 Gr, 3 yr, 30 rG, 3 ry"
LAGGING_LEFT_PLAN = "29 Ggr, 5 ygr, 6 rGr, 5 ryr, 29 rrG, 5 rry"
GAME_CONFIGS = [get_sumo_home() / "tools" / "game" / f"{name}.sumocfg" for name in ("fokr_bs_demo", "fkk_in", "A10KW")]


def build_model(plan_text, signal=TWO_LINK_SIGNAL, **timing_options):
    return build_signal_model(signal, make_plan(plan_text), Timing(**timing_options), step_s=1)


def list_stage_states(model):
    return [stage.state for stage in model.stages]


@pytest.mark.parametrize(
    ("plan_text", "expected_states"),
    [
        ("30 Gr, 3 yr, 2 rr, 30 rG, 3 ry, 2 rr", ((0, "yr"), (3, "rr"), (5, "rG"))),
        ("30 Gr, 4 rr, 30 rG, 4 rr", ((0, "rr"), (4, "rG"))),
        ("30 Gr, 3 yr, 1 rr, 2 ru, 30 rG, 3 ry, 2 ur", ((0, "yr"), (3, "rr"), (4, "ru"), (6, "rG"))),
        ("1 Gr, 2 Gr, 9 Gr, 3 yr, 3 rG, 3 rG, 3 ry, 4 Gr", ((0, "yr"), (3, "rG"))),
    ],
    ids=["all-red", "no yellow", "red-amber", "split stages"],
)
def test_transition_keeps_the_planned_clearance(plan_text, expected_states):
    model = build_model(plan_text)
    assert list_stage_states(model) == ["Gr", "rG"]
    assert model.transitions[0, 1].states == expected_states


def test_transition_that_skips_a_stage_omits_its_time():
    model = build_model(LAGGING_LEFT_PLAN, THREE_LINK_SIGNAL)
    assert model.transitions[0, 2].states == ((0, "yyr"), (5, "rrG"))


def test_protected_turn_clears_before_it_becomes_permissive():
    model = build_model(LAGGING_LEFT_PLAN, THREE_LINK_SIGNAL)
    assert model.transitions[1, 0].states == ((0, "ryr"), (5, "Grr"), (6, "Ggr"))


def test_opposing_green_ends_with_a_permissive_turn():
    model = build_model("30 Ggr, 3 yyr, 30 rGr, 3 ryr, 30 GrG, 3 yry", make_signal(3, [(0, 1), (1, 2)]))
    assert model.transitions[0, 2].states[0] == (0, "yyr")


def test_inner_link_stays_green_to_empty_a_joined_signal():
    model = build_model("30 GGr, 3 yGr, 7 rGr, 3 ryr, 2 rrr, 20 rrG, 3 rry, 2 rrr", make_signal(3, [(1, 2)]))
    assert list_stage_states(model) == ["GGr", "rrG"]
    assert model.transitions[0, 1].states == ((0, "yGr"), (3, "rGr"), (10, "ryr"), (13, "rrr"), (15, "rrG"))


def test_stage_of_unused_links_is_neither_an_action_nor_a_clearance():
    model = build_model("30 Grr, 3 yrr, 24 rrG, 3 rry, 30 rGr, 3 ryr", make_signal(3, [(0, 1)], unused=[2]))
    assert list_stage_states(model) == ["Grr", "rGr"]
    assert model.transitions[0, 1].length_steps == 3


def test_cyclic_order_allows_only_the_planned_transitions():
    model = build_model(LAGGING_LEFT_PLAN, THREE_LINK_SIGNAL, order="cyclic")
    assert set(model.transitions) == {(0, 1), (1, 2), (2, 0)}


def test_merged_program_contributes_its_longer_clearances():
    night_plan = make_plan("9 Gr 9, 5 yr, 2 rr, 9 rG, 2 ry")
    model = build_signal_model(TWO_LINK_SIGNAL, make_plan(TWO_STAGE_PLAN), Timing(), 1, merged_plans=[night_plan])
    assert model.transitions[0, 1].states == ((0, "yr"), (5, "rr"), (7, "rG"))
    assert model.transitions[1, 0].length_steps == 3
    assert model.min_greens_s == (9, 5)


def test_stages_of_all_branches_are_found():
    plan = make_plan("30 Grr, 3 yrr, 9 rGr, 3 ryr, 3 yrr, 9 rrG, 3 rry", kind="actuated")
    phases = list(plan.phases)
    for index, successors in {0: [1, 4], 3: [0], 6: [0]}.items():
        phases[index] = set_next(phases[index], successors)
    plan = replace(plan, phases=tuple(phases))
    model = build_signal_model(THREE_LINK_SIGNAL, plan, Timing(), 1)
    assert set(list_stage_states(model)) == {"Grr", "rGr", "rrG"}
    (log,) = simulate_random_requests([model], Timing(), 1, 900)
    assert audit_plan(log, THREE_LINK_SIGNAL, plan, Timing()) == []


def test_plan_with_one_stage_is_not_controlled():
    assert build_model("80 GG, 3 yy, 5 rr") == "its plan has only one stage"


def test_infeasible_max_wait_is_rejected():
    with pytest.raises(InputError, match=r"--max-wait 10 cannot be kept at signal 'C'.* 35 s"):
        build_model("30 Gr 30, 3 yr, 2 rr, 30 rG 30, 3 ry", max_wait=10)


def test_every_link_is_served_without_any_switch_request():
    model = build_model(LAGGING_LEFT_PLAN, THREE_LINK_SIGNAL)
    (log,) = simulate_random_requests([model], Timing(), 1, 600, hold_probabilities=(1,))
    assert 100 < log.reds.durations_s.max() <= 120


@pytest.mark.parametrize(("blockage_probability", "expected_all_reds_s"), [(0, set()), (1, {15})])
def test_vehicle_in_the_junction_delays_the_next_green_by_at_most_15_s(blockage_probability, expected_all_reds_s):
    model = build_model("30 gr, 3 yr, 30 rG, 3 ry")
    (log,) = simulate_random_requests(
        [model], Timing(), 1, 300, hold_probabilities=(0,), blockage_probability=blockage_probability
    )
    all_reds = log.find_intervals(log.aspects.red.all(axis=1, keepdims=True))
    assert set(all_reds.durations_s[all_reds.stop_indices < len(log.states)]) == expected_all_reds_s


@pytest.mark.parametrize(("speeds_m_s", "green_step"), [([5], 13), ([2, 5, 7, 9], 16), ([0, 0, np.inf], 15)])
def test_extension_starts_below_crawl_speed_and_ends_at_clearing_speed(speeds_m_s, green_step):
    speeds = iter(speeds_m_s)
    interlock = ExtendingInterlock([build_model(TWO_STAGE_PLAN)], 1, 1, lambda _: next(speeds))
    interlock.request_stages(np.array([1]), 10, interlock.compute_mask(10))
    states = {step: state for step in range(10, 30) for _, state in interlock.pop_state_changes(step)}
    assert states[10] == "yr"
    assert states[green_step] == "rG"
    assert interlock.ready_step[0] == green_step + 5


def test_restricted_mask_overrides_a_hold_request():
    interlock = Interlock([build_model(TWO_STAGE_PLAN)], 1)
    assert interlock.compute_mask(10).all()
    assert interlock.request_stages(np.array([0]), 10, np.array([[False, True]])) == [0]
    assert interlock.stage[0] == 1


def test_overlapping_signal_groups_replay_their_plan():
    scenario = load_scenario(GAME_CONFIGS[0])
    (model,), uncontrolled = build_signal_models(scenario, Timing())
    (log,) = simulate_random_requests(
        [model], Timing(), scenario.step_s, 200, hold_probabilities=(0,), blockage_probability=0
    )
    assert model.follows_plan
    assert uncontrolled == {}
    assert set(log.states) == {phase.state for phase in scenario.get_initial_plan("38").phases}


@pytest.mark.parametrize("source", [*CATALOGUE, *GAME_CONFIGS], ids=lambda source: getattr(source, "stem", source))
def test_real_plans_are_all_controlled_and_safe(source):
    scenario = load_scenario(source)
    for timing in (Timing(), Timing(5, yellow=3), Timing(10, yellow=4, all_red=2, order="cyclic")):
        models, uncontrolled = build_signal_models(scenario, timing)
        assert uncontrolled == {}
        distinct_models = list({id(model.transitions): model for model in models}.values())
        logs = simulate_random_requests(distinct_models, timing, scenario.step_s, 600)
        for model, log in zip(distinct_models, logs, strict=True):
            assert audit_plan(log, model.signal, scenario.get_initial_plan(model.signal.id), timing) == []
