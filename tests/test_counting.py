"""Every vehicle is counted, and the metrics equal SUMO's."""

import numpy as np
import pytest
from measurement_helpers import measure_episode
from scenario_helpers import format_program, read_tripinfo_delays, run_plain_sumo, write_crossroads

import traffic_rl
from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.process_pool import ProcessPool
from traffic_rl.scenario.catalogue import CATALOGUE

PERMANENT_RED = format_program((1000, "rr"))
BLOCKED_DEMAND = {
    "vehicle": "".join(
        f'<vehicle id="{index}" depart="{2 * index}"><route edges="WC CE"/></vehicle>' for index in range(100)
    ),
    "trip": "".join(f'<trip id="{index}" depart="{2 * index}" from="WC" to="CE"/>' for index in range(100)),
    "flow": '<flow id="f" begin="0" end="200" number="100" from="WC" to="CE"/>',
}


def evaluate_one_episode(scenario, controller="fixed", **options):
    return traffic_rl.evaluate(scenario, controller, 1, **options).episodes.iloc[0]


@pytest.mark.parametrize("name", ["cologne1", pytest.param("arterial4x4", marks=pytest.mark.slow)])
def test_fixed_controller_and_delay_match_plain_sumo(name, tmp_path):
    row = evaluate_one_episode(name, out="out", keep_sumo_output=True)
    expected_delays = run_plain_sumo(CATALOGUE[name].config, 1, tmp_path)
    assert sorted(read_tripinfo_delays("out/sumo/fixed/1/tripinfo.xml")) == sorted(expected_delays)
    assert row.demanded == len(expected_delays) == row.arrived + row.running + row.waiting_to_enter + row.discarded
    assert (row.mean_delay_s, row.p95_delay_s) == pytest.approx(
        (np.mean(expected_delays), np.percentile(expected_delays, 95))
    )
    assert (row.waiting_to_enter > 800) == (name == "arterial4x4")


@pytest.mark.parametrize("element_tag", BLOCKED_DEMAND)
@pytest.mark.parametrize("extra_options", ["", '<max-depart-delay value="20"/>'])
def test_all_blocked_vehicles_are_counted(element_tag, extra_options):
    config = write_crossroads(
        "s",
        BLOCKED_DEMAND[element_tag],
        50,
        one_way=True,
        additional=PERMANENT_RED,
        config=f'<end value="300"/>{extra_options}',
    )
    row = evaluate_one_episode(config)
    assert (row.demanded, row.arrived, row.discarded > 0) == (100, 0, bool(extra_options))
    # Due at 99 s on average, so 201 s each, less the few seconds that the first ones spend driving to the stop line.
    assert 200.5 < row.mean_delay_s < 201


def test_vehicles_due_during_warm_up_are_excluded():
    row = evaluate_one_episode(
        write_crossroads("s", BLOCKED_DEMAND["trip"], 50, one_way=True, additional=PERMANENT_RED), warm_up=100
    )
    assert (row.demanded, row.mean_delay_s) == (50, pytest.approx(151))


def test_scheduled_stop_is_not_delay():
    bus = '<trip id="bus" depart="0" from="WC" to="CE"><stop lane="WC_0" endPos="100" duration="90"/></trip>'
    row = evaluate_one_episode(write_crossroads("s", bus, one_way=True, additional=format_program((1000, "rG"))))
    assert row.mean_travel_time_s > 120
    assert row.mean_delay_s < 15


@pytest.mark.slow
def test_results_are_independent_of_worker_count():
    config = write_crossroads("s")
    serial = traffic_rl.evaluate(config, "fixed,random,greedy", "1-2", workers=1).episodes
    parallel = traffic_rl.evaluate(config, "fixed,random,greedy", "1-2", workers=2).episodes
    assert serial.equals(parallel)
    assert serial.mean_delay_s.nunique() == 6


def test_episode_is_independent_of_previous_episodes_on_worker():
    """cologne1 has a tie that SUMO breaks by memory address."""
    layout = load_layout("cologne1", LayoutOptions(end=26400))
    with ProcessPool(layout, 1) as pool:
        delays = pool.map_tasks(
            evaluate_mean_delay, [(ControllerSpec("fixed", is_retimed=False), seed) for seed in (1, 2) * 6]
        )
    assert len(set(delays[::2])) == len(set(delays[1::2])) == 1


def test_triggered_vehicle_is_demanded_only_after_boarding():
    demand = """<vehicle id="idle" depart="triggered"><route edges="NC CS"/></vehicle>
    <vehicle id="unloaded" depart="containerTriggered"><route edges="NC CS"/></vehicle>
    <vehicle id="boarded" depart="triggered"><route edges="WC CE"/></vehicle>
    <vehicle id="blocked" depart="triggered" departPos="5"><route edges="NC CS"/></vehicle>
    <trip id="blocker" depart="0" departPos="5" from="NC" to="CS"><stop lane="NC_0" endPos="6" duration="999"/></trip>
    <person id="first" depart="100"><ride from="WC" to="CE" lines="boarded"/></person>
    <person id="second" depart="120" departPos="5"><ride from="NC" to="CS" lines="blocked"/></person>"""
    config = write_crossroads("s", demand, one_way=True, additional=format_program((1000, "rG")))
    (row,) = measure_episode(config)["episodes"].itertuples()
    assert (row.demanded, row.arrived, row.running, row.waiting_to_enter) == (3, 1, 1, 1)
    assert row.max_delay_s == 300 - 120
