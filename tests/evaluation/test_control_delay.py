"""Control delay, volume, v/c and level of service where the queue is long, against known answers."""

import pandas as pd
import pytest
from lxml import etree
from measurement_helpers import measure_episode
from scenario_helpers import format_program, write_crossroads, write_scenario

STEADY_DRIVERS = '<vType id="DEFAULT_VEHTYPE" sigma="0" speedDev="0"/>'
PLAN = format_program((27, "rG"), (3, "ry"), (27, "Gr"), (3, "yr"))


def evaluate_uniform_flow(directory: str, flow_veh_h: float, end_s: int, **options) -> dict[str, pd.DataFrame]:
    demand = f'<flow id="f" from="WC" to="CE" end="900" vehsPerHour="{flow_veh_h}" departSpeed="max"/>'
    config = f'<end value="{end_s}"/>'
    path = write_crossroads(directory, STEADY_DRIVERS + demand, 400, one_way=True, additional=PLAN, config=config)
    return measure_episode(path, **options)


@pytest.fixture(scope="module")
def saturated(tmp_path_factory) -> tuple[dict[str, pd.DataFrame], list[float]]:
    """Return the tables of an oversaturated approach, and the arrival times in SUMO's tripinfo."""
    directory = tmp_path_factory.mktemp("saturated")
    tables = evaluate_uniform_flow(str(directory), 3000, 900, warm_up=600)
    trips = etree.parse(directory / "out/tripinfo.xml").iter("tripinfo")
    return tables, [float(trip.get("arrival")) for trip in trips]


def test_throughput_and_volume_count_vehicles_left_over_from_warm_up(saturated):
    tables, arrival_times_s = saturated
    arrival_count = sum(time_s >= 600 for time_s in arrival_times_s)
    (episode,) = tables["episodes"].itertuples()
    (movement,) = tables["movements"].itertuples()
    assert (episode.demanded, episode.arrived) == (250, 0)
    assert episode.throughput_veh_h == arrival_count * 12 > 900
    assert movement.volume_veh_h == pytest.approx(episode.throughput_veh_h, abs=12)
    assert tables["junctions"].volume_veh_h.item() == movement.volume_veh_h
    assert movement.p95_queue_veh > episode.demanded


@pytest.mark.parametrize(("ratio", "end_s"), [(0.5, 900), (0.93, 900), (1.08, 900), (1.08, 1800)])
def test_level_of_service_is_f_only_when_volume_exceeds_capacity(saturated, ratio, end_s):
    capacity_veh_h = saturated[0]["episodes"].throughput_veh_h.item()
    (movement,) = evaluate_uniform_flow("s", ratio * capacity_veh_h, end_s)["movements"].itertuples()
    assert movement.volume_capacity_ratio == pytest.approx(ratio, abs=0.05)
    assert movement.control_delay_s < 80
    assert (movement.los == "F") == (ratio > 1)


def evaluate_side_road(directory: str, main_flow_veh_h: int, plan: str) -> tuple[pd.Series, float]:
    """Return the signal's movement and the trip delay of vehicles that join at a stop sign 400 m before the signal."""
    nodes = """<node id="A" x="-600" y="0"/><node id="B" x="-400" y="0" type="priority_stop"/>
    <node id="S" x="-400" y="-100"/><node id="T" x="-400" y="100"/>
    <node id="C" x="0" y="0" type="traffic_light"/><node id="D" x="50" y="0"/>"""
    edges = """<edge id="side" from="A" to="B" priority="1"/><edge id="approach" from="B" to="C" priority="1"/>
    <edge id="main" from="S" to="B" priority="9"/><edge id="onward" from="B" to="T" priority="9"/>
    <edge id="exit" from="C" to="D"/>"""
    demand = f"""{STEADY_DRIVERS}<flow id="s" from="side" to="exit" end="400" period="4" departSpeed="max"/>
    <flow id="m" from="main" to="onward" end="200" vehsPerHour="{main_flow_veh_h}" departSpeed="max"/>"""
    config = write_scenario(directory, nodes, edges, demand, plan, '<end value="1000"/>')
    tables = measure_episode(config)
    trips = etree.parse(f"{directory}/out/tripinfo.xml").xpath('//tripinfo[starts-with(@id, "s.")]')
    delays_s = [float(trip.get("timeLoss")) + float(trip.get("departDelay")) for trip in trips]
    return tables["movements"].iloc[0], sum(delays_s) / len(delays_s)


def test_wait_at_upstream_stop_sign_is_not_control_delay():
    movement, trip_delay_s = evaluate_side_road("s", 1500, format_program((2000, "G")))
    assert trip_delay_s > 100
    assert movement.control_delay_s < 5


def test_queue_that_spills_back_through_upstream_stop_sign_is_control_delay():
    movement, trip_delay_s = evaluate_side_road("s", 1, format_program((2000, "r")))
    assert movement.due_veh == 100
    assert movement.control_delay_s == pytest.approx(trip_delay_s, rel=0.03)
