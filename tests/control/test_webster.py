from dataclasses import replace
from itertools import count, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenario_helpers import format_program, run_plain_sumo, write_crossroads, write_scenario
from signal_helpers import audit_plan, make_log, make_plan, make_signal
from signal_log_helpers import LoggedEpisode

from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.control.webster import retime_signals
from traffic_rl.control.webster.cache import compute_cache_path
from traffic_rl.control.webster.constraints import PlanTiming, TimingConstraints
from traffic_rl.control.webster.measurement import measure_plans
from traffic_rl.control.webster.model import NetworkDelayModel
from traffic_rl.control.webster.offsets import optimize_offsets
from traffic_rl.control.webster.search import (
    MAX_EPISODES,
    MAX_VEHICLE_STEPS,
    MIN_EPISODES,
    SearchBudget,
    compute_budget,
)
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.scenario.plans import write_plans
from traffic_rl.signals.model_builder import build_signal_model
from traffic_rl.signals.timing import Timing

EQUAL_SPLITS = [(40, "Gr"), (3, "yr"), (2, "rr"), (40, "rG"), (3, "ry"), (2, "rr")]


def format_flows(north_veh_h, west_veh_h):
    return "".join(
        f'<flow id="{origin}" from="{origin}C" to="C{destination}" end="300" vehsPerHour="{veh_h}" departSpeed="max"/>'
        for origin, destination, veh_h in (("N", "S", north_veh_h), ("W", "E", west_veh_h))
    )


def write_one_way_crossroads(demand, phases=EQUAL_SPLITS, directory="s", **options):
    return write_crossroads(directory, demand, one_way=True, additional=format_program(*phases), **options)


def build_delay_model(layout):
    constraints = [TimingConstraints(model) for model in layout.signals]
    return NetworkDelayModel(layout, constraints, measure_plans(layout, {}, 1))


def test_busy_street_gets_more_green_and_delay_matches_plain_sumo():
    config = write_one_way_crossroads(format_flows(150, 1100), [(40, "Gr", 'minDur="9"'), *EQUAL_SPLITS[1:]])
    layout = load_layout(config)
    plan = retime_signals(layout, 1)["C"]
    durations_s = [phase.duration_s for phase in plan.phases]
    assert [phase.state for phase in plan.phases] == [state for _, state in EQUAL_SPLITS]
    assert durations_s[1:3] == durations_s[4:] == [3, 2]
    assert 9 <= durations_s[0] < durations_s[3] / 2

    write_plans(Path("webster.add.xml"), [plan])
    sumo_delay_s = np.mean(run_plain_sumo(config, 1, ".", "-a", "s/n.add.xml,webster.add.xml"))
    (spec,) = build_controller_specs(["webster"], layout)
    assert sumo_delay_s == pytest.approx(evaluate_mean_delay(layout, (spec, 1)))
    assert sumo_delay_s < 0.6 * np.mean(run_plain_sumo(config, 1, "."))


def test_plans_are_cached_and_independent_of_worker_count():
    layout = load_layout(write_one_way_crossroads(format_flows(400, 700)), LayoutOptions(end=120))
    expected_plans = retime_signals(layout, 1)
    reports = []
    assert retime_signals(layout, progress=lambda *report: reports.append(report)) == expected_plans
    assert reports == []
    compute_cache_path(layout).write_text("<additional><tlLogic")
    assert retime_signals(layout, 2, lambda *report: reports.append(report)) == expected_plans
    assert reports


def test_cache_path_depends_on_inputs_and_options():
    config = write_one_way_crossroads(format_flows(400, 700))
    variants = [
        LayoutOptions(),
        LayoutOptions(end=200),
        LayoutOptions(begin=9),
        LayoutOptions(warm_up=9),
        LayoutOptions(demand_scale=2),
        LayoutOptions(yellow=4),
        LayoutOptions(min_green=6),
        LayoutOptions(max_wait=90),
    ]
    layouts = [load_layout(config, options) for options in variants]
    layouts.append(load_layout(write_one_way_crossroads(format_flows(400, 701), directory="t")))
    assert len(set(map(compute_cache_path, layouts))) == len(layouts)
    equivalent_layout = load_layout(config, LayoutOptions(decision_interval=2, min_green=5))
    assert compute_cache_path(equivalent_layout) == compute_cache_path(layouts[0])


def test_crossings_keep_walk_and_clearance_times():
    pedestrians = '<personFlow id="p" end="200" period="30"><walk from="WC" to="CE"/></personFlow>'
    demand = format_flows(60, 500) + pedestrians
    config = write_crossroads("s", demand, length=80, netconvert=["--sidewalks.guess", "--crossings.guess"])
    episode = LoggedEpisode(config, "webster")
    (model,) = episode.layout.signals
    variable_indices = {stage.phase_indices[0] for stage in model.stages}
    phase_pairs = zip(model.plan.phases, retime_signals(episode.layout)["C"].phases, strict=True)
    changed_indices = {index for index, (old, new) in enumerate(phase_pairs) if old.duration_s != new.duration_s}
    assert len(variable_indices) == 2
    assert changed_indices == variable_indices
    for link in model.signal.crossings:
        assert min(episode.measure_durations("G", slice(link, link + 1))) >= 7
    assert not episode.violations


def test_stage_within_crossing_clearance_keeps_crossing_time():
    """Crossing 3 conflicts only with link 2, so the second stage lies within its clearance."""
    signal = make_signal(4, foes=[(0, 2), (1, 2), (3, 2)], crossings=[3])
    plan = make_plan("20 GrrG, 15 GGrr, 1 yyrr, 20 rrGr, 3 rryr")
    constraints = TimingConstraints(build_signal_model(signal, plan, Timing(), 1.0))
    assert constraints.min_durations_s == pytest.approx([7, 12 / 1.07 - 1, 1, 5, 3])
    shortest_plan = constraints.build_plan(PlanTiming(tuple(constraints.compute_shortest_durations_s())))
    assert audit_plan(make_log(shortest_plan.phases, 3), signal, plan, Timing()) == []


def test_inserted_crossing_clearance_is_not_shortened():
    """Link 1 conflicts with crossing 3 and starts when the walk ends, so the signal model inserts a clearance."""
    signal = make_signal(4, foes=[(0, 2), (1, 2), (3, 2), (1, 3)], crossings=[3])
    plan = make_plan("20 GrrG, 15 GGrr, 1 yyrr, 20 rrGr, 3 rryr")
    constraints = TimingConstraints(build_signal_model(signal, plan, Timing(), 1.0))
    assert constraints.min_durations_s.tolist() == [7, 12, 5, 1, 5, 3]
    shortest_plan = constraints.build_plan(PlanTiming(tuple(constraints.compute_shortest_durations_s())))
    assert audit_plan(make_log(shortest_plan.phases, 3), signal, plan, Timing()) == []


def test_stage_across_cycle_boundary_is_merged_without_shifting_plan():
    plan = make_plan("10 Gr 4, 3 yr, 30 rG, 3 ry, 20 Gr 4", offset_s=7)
    constraints = TimingConstraints(build_signal_model(make_signal(2, [(0, 1)]), plan, Timing(), 1.0))
    assert constraints.min_durations_s.tolist() == [3, 5, 3, 8]
    assert constraints.compute_initial_timing() == PlanTiming((3, 30, 3, 30), 17)


def test_reds_meet_max_wait_even_if_original_plan_has_least_delay():
    phases = [(5, "Gr"), *EQUAL_SPLITS[1:3], (100, "rG"), *EQUAL_SPLITS[4:]]
    episode = LoggedEpisode(write_one_way_crossroads(format_flows(12, 1500), phases), "webster", max_wait=40)
    assert max(episode.measure_durations("r", slice(0, 1))) <= 40


def test_measured_demand_includes_vehicles_that_plan_does_not_serve():
    layout = load_layout(write_one_way_crossroads(format_flows(1200, 120), [(5, "Gr"), *EQUAL_SPLITS[1:]], length=50))
    measurement = measure_plans(layout, {}, 1)
    assert measurement.movements.demand.tolist() == [100, 10]
    assert measurement.mean_delay_s == pytest.approx(evaluate_mean_delay(layout, (ControllerSpec("unchanged"), 1)))
    assert measurement.movements.delay_s.sum() / 110 == pytest.approx(measurement.mean_delay_s, rel=0.05)


def test_splits_and_cycle_are_near_webster_formula():
    layout = load_layout(write_one_way_crossroads(format_flows(480, 840)))
    (timing,) = build_delay_model(layout).build_isolated_timing()
    flow_ratios = np.array([480, 840]) / 1800
    assert timing.cycle_s == pytest.approx((1.5 * 10 + 5) / (1 - flow_ratios.sum()), rel=0.25)
    assert timing.durations_s[0] / timing.durations_s[3] == pytest.approx(480 / 840, rel=0.15)


def test_one_way_street_gets_green_wave():
    positions_m = {"W": -200, "A": 0, "B": 250, "E": 450}
    nodes = "".join(
        f'<node id="{node}" x="{x}" y="0" type="{"traffic_light" if node in "AB" else "priority"}"/>'
        for node, x in positions_m.items()
    )
    nodes += "".join(
        f'<node id="{node}{side}" x="{positions_m[node]}" y="{y}"/>'
        for node in "AB"
        for side, y in (("n", 99), ("s", -99))
    )
    node_pairs = [("W", "A"), ("A", "B"), ("B", "E"), ("An", "A"), ("A", "As"), ("Bn", "B"), ("B", "Bs")]
    edges = "".join(f'<edge id="{start}{end}" from="{start}" to="{end}" speed="13.89"/>' for start, end in node_pairs)
    demand = "".join(
        f'<flow id="{origin}" from="{origin}" to="{destination}" end="300" period="7"/>'
        for origin, destination in [("WA", "BE"), ("AnA", "AAs"), ("BnB", "BBs")]
    )
    layout = load_layout(write_scenario("s", nodes, edges, demand))
    upstream, downstream = build_delay_model(layout).build_common_timing(60)
    assert upstream.durations_s == downstream.durations_s
    # The platoon starts from rest and disperses, so the best offset slightly exceeds the time at the speed limit.
    assert 0 < (downstream.offset_s - upstream.offset_s) % 60 - 250 / 13.89 < 8


@given(st.integers(0, 10**6))
def test_corridor_offsets_equal_brute_force(seed):
    costs = np.random.default_rng(seed).random((4, 6))
    sources = np.array([0, 1, 1, 2])
    targets = np.array([1, 0, 2, 1])

    def compute_total_cost(offsets):
        return costs[range(4), np.take(offsets, targets) - np.take(offsets, sources)].sum()

    offsets = optimize_offsets(sources, targets, costs, np.zeros(3, int), 1)
    expected_cost = min(map(compute_total_cost, product(range(6), repeat=3)))
    assert compute_total_cost(offsets) == pytest.approx(expected_cost)


def test_expensive_scenario_is_simulated_in_its_busiest_window():
    layout = load_layout(write_one_way_crossroads(format_flows(400, 700)))
    measurement = replace(measure_plans(layout, {}, 1), period_s=3600.0)
    assert compute_budget(layout, measurement) == SearchBudget(MAX_EPISODES, None)

    departures_s = np.sort(np.r_[np.arange(0, 86400, 10), np.arange(30000, 32000)])
    measurement = replace(measurement, vehicle_steps=MAX_VEHICLE_STEPS, period_s=86400.0, departures_s=departures_s)
    budget = compute_budget(layout, measurement)
    begin_s, end_s = budget.window
    assert budget.episode_count == MIN_EPISODES
    assert end_s - begin_s == pytest.approx(86400 / MIN_EPISODES, rel=0.01)
    assert begin_s < 30500
    assert end_s > 31500


def test_original_plan_is_kept_without_demand():
    plan = retime_signals(load_layout(write_one_way_crossroads("")), 1)["C"]
    assert plan.program == "webster"
    assert [(phase.duration_s, phase.state) for phase in plan.phases] == EQUAL_SPLITS


@pytest.mark.parametrize("max_wait", [None, 120])
def test_delay_model_work_does_not_grow_with_placeholder_durations(max_wait, monkeypatch):
    phases = [(1_000_000, "Gr"), (3, "yr"), (1_000_000, "rG"), (3, "ry")]
    layout = load_layout(write_one_way_crossroads(format_flows(400, 400), phases), LayoutOptions(max_wait=max_wait))
    call_indices = count()
    is_feasible = TimingConstraints.is_feasible

    def count_feasibility_check(constraints, durations_s):
        assert next(call_indices) < 5000
        return is_feasible(constraints, durations_s)

    monkeypatch.setattr(TimingConstraints, "is_feasible", count_feasibility_check)
    (constraints,) = map(TimingConstraints, layout.signals)
    measurement = measure_plans(layout, {"C": constraints.build_plan(constraints.compute_initial_timing())}, 101)
    (timing,) = NetworkDelayModel(layout, [constraints], measurement).build_isolated_timing()
    assert 16 <= timing.cycle_s <= 60
