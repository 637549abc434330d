"""Per-movement metrics against SUMO's detectors, and against analytical answers."""

from pathlib import Path

import pytest
from lxml import etree
from scenario_helpers import format_program, read_tripinfo_delays, write_crossroads, write_scenario

import traffic_rl
from traffic_rl.scenario.sumo_tools import run_program

TURN_RATES_VEH_S = {("WC", "CE"): 0.1, ("WC", "CN"): 0.03, ("EC", "CW"): 0.12, ("NC", "CS"): 0.06, ("SC", "CE"): 0.04}


def evaluate_one_episode(config, controller="fixed", **options):
    return traffic_rl.evaluate(config, controller, 1, out="out", report=False, **options)


@pytest.mark.parametrize(("controller", "step"), [("fixed", 1), ("greedy", 1), ("fixed", 0.5)])
def test_counts_and_delay_match_sumo_detectors(controller, step):
    # Each turn has its own vehicle type, so that a detector can follow that turn alone.
    demand = "".join(
        f'<vType id="{from_edge}{to_edge}" speedDev="0.1"/>'
        f'<flow id="{from_edge}{to_edge}" type="{from_edge}{to_edge}" from="{from_edge}" '
        f'to="{to_edge}" end="1200" period="exp({rate})" departLane="best" departSpeed="max"/>'
        for (from_edge, to_edge), rate in TURN_RATES_VEH_S.items()
    )
    config = write_crossroads("s", demand, lanes=2, config=f'<end value="1500"/><step-length value="{step}"/>')
    network = etree.parse("s/n.net.xml")
    detectors = ""
    for from_edge, to_edge in TURN_RATES_VEH_S:
        # The detector follows a car until its back passes, which is when its front leaves the junction, 5 m on.
        internal_links = network.xpath(f'//connection[starts-with(@from, ":") and @to="{to_edge}" and not(@via)]')
        exits = "".join(
            f'<detExit lane="{link.get("from")}_{link.get("fromLane")}" pos="-5"/>' for link in internal_links
        )
        entries = f'<detEntry lane="{from_edge}_0" pos="7"/><detEntry lane="{from_edge}_1" pos="7"/>'
        settings = f'id="{from_edge} > {to_edge}" vTypes="{from_edge}{to_edge}" file="e3.xml" period="9999"'
        detectors += f"<entryExitDetector {settings}>{entries}{exits}</entryExitDetector>"
    Path("s/n.add.xml").write_text(f"<additional>{detectors}</additional>")
    movements = evaluate_one_episode(config, controller).tables["movement_episodes"].set_index("movement")
    detector_outputs = {
        item.get("id"): item for item in etree.parse(next(Path("out").rglob("e3.xml"))).iter("interval")
    }
    assert set(movements.index) == set(detector_outputs)
    for name, row in movements.iterrows():
        assert row.crossed_veh == int(detector_outputs[name].get("vehicleSum")) > 20
        assert row.control_delay_s - row.entry_wait_s == pytest.approx(
            float(detector_outputs[name].get("meanTimeLoss")), 0.05
        )
    assert movements.turn.to_dict() == {
        "WC > CE": "through", "WC > CN": "left", "EC > CW": "through", "NC > CS": "through", "SC > CE": "right"
    }  # fmt: skip
    assert movements.loc["SC > CE", ["direction", "road"]].tolist() == ["northbound", "side street"]
    assert movements.loc["WC > CN", ["direction", "road"]].tolist() == ["eastbound", "main street"]


def test_uniform_arrivals_give_theoretical_queue_and_arrivals_on_green():
    demand = """<vType id="t" sigma="0" speedDev="0"/>
    <flow id="f" type="t" from="WC" to="CE" end="1800" period="7" departSpeed="max"/>"""
    plan = format_program((54, "rG"), (3, "ry"), (40, "Gr"), (3, "yr"))
    result = evaluate_one_episode(
        write_crossroads("s", demand, one_way=True, additional=plan, config='<end value="1800"/>')
    )
    (row,) = result.tables["movements"].itertuples()
    assert row.arrivals_on_green_pct == pytest.approx(54, abs=2)
    assert row.p95_queue_veh == 6  # 46 s without green, and a vehicle every 7 s.
    assert row.volume_veh_h == pytest.approx(3600 / 7, abs=20)  # The period ends on a queue.
    # Webster's uniform delay, r² / (2 C (1 - q / s)), with a saturation headway of about 1.8 s.
    assert row.control_delay_s == pytest.approx(46**2 / (200 * (1 - 1.8 / 7)), rel=0.12)
    assert row.los == "B"


def test_vehicles_that_never_enter_count_at_their_movement():
    demand = '<flow id="f" end="200" number="100" from="WC" to="CE"/>'
    result = evaluate_one_episode(
        write_crossroads("s", demand, 50, one_way=True, additional=format_program((1000, "rr")))
    )
    (row,) = result.tables["movements"].itertuples()
    assert (row.due_veh, row.volume_veh_h, row.p95_queue_veh, row.los) == (100, 0, 100, "F")
    assert row.control_delay_s == pytest.approx(result.episodes.mean_delay_s[0], abs=1)
    last_sample = result.tables["queues"].iloc[-1]
    assert last_sample.standing_veh + last_sample.waiting_to_enter_veh == 100


def test_bus_stop_and_slow_bicycle_add_no_delay():
    demand = """<vType id="bus" vClass="bus" sigma="0"/><vType id="bike" vClass="bicycle" sigma="0"/>
    <trip id="bus" type="bus" depart="0" from="b" to="c" departSpeed="max">
    <stop lane="b_0" endPos="99" duration="90"/></trip>
    <trip id="bike" type="bike" depart="0" from="a" to="c" departSpeed="max"/>"""
    nodes = """<node id="A" x="-200" y="0"/><node id="B" x="0" y="200"/>
    <node id="C" x="0" y="0" type="traffic_light"/><node id="D" x="600" y="0"/>"""
    edges = """<edge id="a" from="A" to="C" speed="25"/><edge id="b" from="B" to="C"/>
    <edge id="c" from="C" to="D" speed="7"/>"""
    result = evaluate_one_episode(write_scenario("s", nodes, edges, demand, format_program((1000, "GG"))))
    delays_s = result.tables["movements"].set_index("from_edge").control_delay_s
    assert delays_s["a"] < 1.5
    assert delays_s["b"] < 15  # Braking for the stop and pulling away, as in SUMO's time loss.
    assert {"buses", "bicycles"} <= set(result.tables["groups"].group)


def test_measurement_preserves_traffic_and_scenario_route_output():
    config = write_crossroads(
        "s", config='<end value="300"/><vehroute-output value="mine.xml"/><device.rerouting.probability value="0.5"/>'
    )
    result = traffic_rl.evaluate(config, "fixed", "1-2", out="out", workers=1, keep_sumo_output=True, report=False)
    tripinfo_options = ["--tripinfo-output", "plain.xml", "--tripinfo-output.write-unfinished"]
    run_program("sumo", ["-c", config, "--seed", "1", *tripinfo_options, "-X", "never"])
    assert read_tripinfo_delays("out/sumo/fixed/1/tripinfo.xml")[:40] == read_tripinfo_delays("plain.xml")[:40]

    def read_routes(path):
        return [(item.get("id"), dict(item[0].attrib)) for item in etree.parse(path).iter("vehicle")]

    assert read_routes("out/sumo/fixed/1/mine.xml") == read_routes("s/mine.xml") != []
    emissions = list(etree.parse("out/sumo/fixed/1/tripinfo.xml").iter("emissions"))
    assert len(emissions) == result.episodes.demanded[0]
    assert result.summary.co2_kg[0] == pytest.approx(sum(float(item.get("CO2_abs")) for item in emissions) / 1e6)
    assert result.episodes.fuel_kg.isna().tolist() == [False, True]
