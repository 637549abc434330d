"""All of a model's demand is simulated, in any order, at any clock time and at any scale."""

import gzip
from collections import Counter
from pathlib import Path

import pytest
from lxml import etree
from scenario_helpers import (
    format_program,
    read_tripinfo_delays,
    run_existing_programs,
    run_plain_sumo,
    write_crossroads,
)

from traffic_rl.scenario.config import load_scenario
from traffic_rl.scenario.sumo_tools import run_program

BUS_STOP = '<busStop id="s" lane="WC_0" startPos="20" endPos="50"/>'
CARS = '<flow id="car" from="NC" to="CS" end="200" period="20"/>'


def count_vehicles_by_flow(tripinfo_path):
    return Counter(trip.get("id").split(".")[0] for trip in etree.parse(tripinfo_path).iter("tripinfo"))


def test_unsorted_demand_equals_sorted_demand():
    elements = [
        '<vType id="van" length="7"/>',
        '<flow id="a" from="WC" to="CE" begin="0" end="60" period="6"/>',
        '<person id="p" depart="5"><walk from="WC" to="CE"/></person>',
        '<trip id="b" type="van" depart="0:00:20" from="NC" to="CS"/>',
        '<interval begin="30" end="90"><flow id="c" from="NC" to="CS" period="5"/></interval>',
        '<personFlow id="q" begin="40" end="60" number="2"><walk from="NC" to="CS"/></personFlow>',
        '<vehicle id="d" depart="70"><route edges="WC CE"/></vehicle>',
    ]
    config = write_crossroads("s", "".join(elements), netconvert=["--sidewalks.guess", "--crossings.guess"])
    expected_delays = run_plain_sumo(config, 1, ".")
    assert load_scenario(config).notes == ()

    reordered = [elements[index] for index in (6, 5, 0, 3, 4)]
    Path("s/early.xml").write_bytes(gzip.compress(f"<routes>{elements[2]}{elements[1]}</routes>".encode()))
    Path("s/n.rou.xml").write_text(f'<routes>{"".join(reordered)}<include href="early.xml"/></routes>')
    result, tripinfo_path = run_existing_programs(config)
    assert (result.metrics["demanded"], result.metrics["pedestrians"], result.warnings) == (24, 3, [])
    assert read_tripinfo_delays(tripinfo_path) == expected_delays
    assert "n.rou.xml is not sorted" in load_scenario(config).notes[0]


def test_triggered_person_follows_its_vehicle_when_sorted():
    demand = """<trip id="late" depart="250" from="NC" to="CS"/><trip id="car" depart="10" from="WC" to="CE"/>
    <trip id="other" depart="240" from="NC" to="CS"/>
    <person id="p" depart="triggered"><ride from="WC" to="CE" lines="car"/></person>"""
    _, tripinfo_path = run_existing_programs(write_crossroads("s", demand))
    assert [ride.get("vehicle") for ride in etree.parse(tripinfo_path).iter("ride")] == ["car"]


def test_period_begins_with_the_demand_unless_begin_is_set():
    flow = '<flow id="f" from="WC" to="CE" begin="{}" end="{}" period="6"/>'
    config = write_crossroads("s", flow.format(0, 120), config="")
    expected_metrics = run_existing_programs(config)[0].metrics
    Path("s/n.rou.xml").write_text(f"<routes>{flow.format(25200, 25320)}</routes>")
    assert run_existing_programs(config)[0].metrics == pytest.approx(expected_metrics, nan_ok=True)
    assert [load_scenario(config, **options).begin_s for options in ({}, {"begin": 0}, {"end": 900})] == [25200, 0, 0]


def test_schedule_runs_from_time_zero_when_the_period_begins_with_the_demand():
    programs = "".join(format_program((30, "Gr"), (3, "yr"), (30, "rG"), (3, "ry"), name=name) for name in "ab")
    waut = """<WAUT id="w" startProg="a" period="1000"><wautSwitch time="100" to="a"/><wautSwitch time="600" to="b"/>
    </WAUT><wautJunction wautID="w" junctionID="C"/>"""
    demand = '<flow id="f" from="WC" to="CE" begin="1500" end="1700" period="6"/>'
    config = write_crossroads("s", demand, one_way=True, additional=programs + waut, config="")
    assert load_scenario(config).schedules["C"].get_switches(1500, 2000) == [(1500, "a"), (1600, "b")]


def test_period_begins_at_the_time_of_a_loaded_state():
    config = write_crossroads("s", CARS)
    run_program("sumo", ["-c", config, "-X", "never", "--save-state.times", "100", "--save-state.files", "s/state.xml"])
    config.write_text(config.read_text().replace("<end", '<load-state value="state.xml"/><end'))
    assert load_scenario(config).begin_s == 100


def test_episode_without_an_end_does_not_wait_for_an_unboarded_vehicle():
    demand = '<trip id="t" depart="triggered" from="NC" to="CS"/><trip id="a" depart="0" from="WC" to="CE"/>'
    assert run_existing_programs(write_crossroads("s", demand, config=""))[0].metrics["throughput_veh_h"] > 3600 / 120


TIMETABLES = {
    "exclusive type": '<vType id="bus" vClass="bus"/><flow id="bus" type="bus" line="1" from="WC" to="CE" {times}/>',
    "default type": '<flow id="bus" line="1" from="WC" to="CE" {times}/>',
    "stops without a line": '<route id="r" edges="WC CE"><stop busStop="s" duration="1"/></route>'
    '<flow id="bus" route="r" {times}/>',
    "shared distribution": '<vTypeDistribution id="mix"><vType id="x"/><vType id="y" length="9"/></vTypeDistribution>'
    '<trip id="late" type="mix" depart="0" from="NC" to="CS"/><flow id="bus" type="mix" line="1" from="WC" to="CE" '
    "{times}/>",
    "vehicles": "".join(
        f'<trip id="bus.{index}" line="1" depart="{20 * index}" from="WC" to="CE"/>' for index in range(10)
    ),
}


@pytest.mark.parametrize("name", TIMETABLES)
def test_demand_scale_does_not_scale_the_timetable(name):
    demand = TIMETABLES[name].format(times='end="200" period="20"') + CARS
    config = write_crossroads("s", demand, one_way=True, additional=BUS_STOP)
    for demand_scale, demand_factor, expected_car_count in ((1, 0.7, 7), (1.1, 3, 33)):
        counts = count_vehicles_by_flow(
            run_existing_programs(config, {"demand_scale": demand_scale}, demand_factor=demand_factor)[1]
        )
        assert counts["bus"] == 10
        assert counts["car"] == pytest.approx(expected_car_count, abs=1)


ACCEPTED_BY_SUMO = {
    "trailing space": ('<trip id="a" depart="0" from=" WC" to="CE "/>', ""),
    "district edges": ('<trip id="a" depart="0" from="W-source" to="E-sink"/>', '<junction-taz value="true"/>'),
    "jump": (
        '<vehicle id="a" depart="0"><route edges="WC NC CS"/><stop lane="WC_0" duration="1" jump="1"/></vehicle>',
        "",
    ),
    "rerouted": ('<vehicle id="a" depart="0" reroute="true"><route edges="WC NC CS"/></vehicle>', ""),
    "disconnected before the begin": (
        '<vehicle id="a" depart="0"><route edges="WC NC"/></vehicle><trip id="b" depart="9" from="WC" to="CE"/>',
        '<begin value="5"/>',
    ),
    "nested root": ('<routes><trip id="a" depart="0" from="WC" to="CE"/></routes>', ""),
    "no internal links": (CARS, '<no-internal-links value="true"/>'),
}


@pytest.mark.parametrize("name", ACCEPTED_BY_SUMO)
def test_input_that_plain_sumo_accepts_gives_its_result(name):
    demand, options = ACCEPTED_BY_SUMO[name]
    config = write_crossroads("s", demand, config=f'{options}<end value="120"/>')
    assert read_tripinfo_delays(run_existing_programs(config, detailed=True)[1]) == run_plain_sumo(config, 1, ".") != []
