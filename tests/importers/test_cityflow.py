"""The import of CityFlow's roadnet and flow files."""

import json
from pathlib import Path

import pytest
from cityflow_helpers import (
    FOUR_PHASES,
    LANE_SPEEDS_M_S,
    make_flow,
    make_road,
    make_road_link,
    make_roadnet,
    make_turning_flows,
    write_data_set,
)
from click.testing import CliRunner
from lxml import etree

from traffic_rl.api.build import build
from traffic_rl.cli import main
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode
from traffic_rl.importers.cityflow import reader
from traffic_rl.scenario.network_reader import read_network

PLAN_CASES = {
    "protected": (FOUR_PHASES, "NESW"),
    "permissive": ([(20, "WE EW WN ES WS EN"), (20, "NS SN NE SW NW SE")], "NESW"),
    "three legs": ([(20, "WE EW WS SE"), (15, "ES EW WS SE"), (20, "SW WS SE")], "ESW"),
    "crossing greens": ([(20, "WE NS WS NW EN SE"), (20, "EW SN"), (20, "WN ES NE SW")], "NESW"),
}


def build_data_set(roadnet, flows):
    """Build the directory ``out``, and return its notes as one text and its network."""
    result = build(cityflow=write_data_set(roadnet, flows), out="out")
    return " ".join(result.notes), read_network(result.folder / "scenario.net.xml")


def get_aspects(network, state):
    """Return the aspects in `state` of each movement at C, such as ``{"WE": {"G"}}``."""
    aspects = {}
    for link in network.signals["C"].connections:
        aspects.setdefault(link.source[0] + link.target[1], set()).add(state[link.index])
    return aspects


def read_vehicles():
    vehicles = etree.parse("out/scenario.rou.xml").iterfind("vehicle")
    return [(vehicle.get("id"), float(vehicle.get("depart")), vehicle[0].get("edges")) for vehicle in vehicles]


def add_second_intersection(roadnet):
    """Make E a real intersection without phases, with a short road to F and a detour over G. Both lead on to H."""
    roadnet["roads"] += [
        make_road("E", "F", (200, 0), (300, 30), (300, 30), (400, 0)),
        make_road("E", "G", (200, 0), (300, -200)),
        make_road("G", "F", (300, -200), (400, 0)),
        make_road("F", "H", (400, 0), (600, 0)),
    ]
    road_links = {
        "E": [make_road_link("turn_right", "CE", "EG"), make_road_link("go_straight", "CE", "EF")],
        "G": [make_road_link("turn_left", "EG", "GF")],
        "F": [make_road_link("turn_right", "GF", "FH"), make_road_link("go_straight", "EF", "FH")],
    }
    roadnet["intersections"] = [item for item in roadnet["intersections"] if item["id"] != "E"] + [
        {"id": name, "point": {"x": x, "y": y}, "virtual": name == "H", "roadLinks": road_links.get(name, [])}
        for name, x, y in (("E", 200, 0), ("F", 400, 0), ("G", 300, -200), ("H", 600, 0))
    ]
    return roadnet


def test_command_imports_lanes_links_phases_and_vehicle_parameters():
    write_data_set(make_roadnet(), [make_flow("WC CN")])
    result = CliRunner().invoke(main, ["build", "--cityflow", "roadnet.json", "flow.json", "--out", "out"])
    assert result.exit_code == 0, result.output
    assert "CityFlow has no yellow" in result.output
    assert "not comparable" in result.output

    network = read_network(Path("out/scenario.net.xml"))
    assert [lane.speed_m_s for lane in network.edges["WC"].lanes] == list(reversed(LANE_SPEEDS_M_S))
    links = [link for link in network.signals["C"].connections if link.source.startswith("WC")]
    assert sorted((link.source, link.target) for link in links) == [
        (f"WC_{from_lane}", f"C{leg}_{to_lane}") for from_lane, leg in enumerate("SEN") for to_lane in range(3)
    ]

    (plan,) = network.plans
    assert [phase.duration_s for phase in plan.phases] == [30, 3, 2, 25, 3, 2, 15, 3, 2, 12, 3, 2]
    for phase, (_, movements) in zip(plan.phases[::3], FOUR_PHASES[1:], strict=True):
        aspects = get_aspects(network, phase.state)
        assert {name for name in aspects if aspects[name] != {"r"}} == set(movements.split())
    assert [get_aspects(network, phase.state)["WE"] for phase in plan.phases[:3]] == [{"G"}, {"y"}, {"r"}]
    assert all(get_aspects(network, phase.state)["SE"] == {"g"} for phase in plan.phases)

    assert dict(etree.parse("out/scenario.rou.xml").find("vType").attrib) == {
        "id": "type_0",
        "length": "4.6",
        "width": "1.9",
        "minGap": "2.1",
        "maxSpeed": "11.111",
        "accel": "2.2",
        "decel": "4",
        "emergencyDecel": "6",
        "tau": "1.5",
    }


@pytest.mark.parametrize("case", PLAN_CASES)
def test_imported_plan_is_safe_and_serves_every_vehicle(case):
    phases, legs = PLAN_CASES[case]
    notes, network = build_data_set(make_roadnet(phases, legs), make_turning_flows(legs))
    assert ("conflicting through movements" in notes) == (case == "crossing greens")

    requests = etree.parse("out/scenario.net.xml").findall("junction[@id='C']/request")
    for phase in network.plans[0].phases:
        for link, foe in network.signals["C"].foes:
            aspects = phase.state[link] + phase.state[foe]
            assert aspects != "GG"
            if aspects == "gG":
                assert requests[link].get("response")[-1 - foe] == "1"

    layout = load_layout("out", LayoutOptions(end=400))
    assert layout.stage_counts.tolist() == [sum(time_s > 5 for time_s, _ in phases)]
    for controller in build_controller_specs(["fixed", "random"], layout):
        metrics = evaluate_episode(layout, EpisodeSpec(controller, 1)).metrics
        assert metrics["violations"] == 0
        assert metrics["arrived"] == 6 * len(legs) * (len(legs) - 1)


def test_flows_are_expanded_and_sorted():
    flows = [
        make_flow("WC CE", 3000, -1, 250),
        make_flow("NC CS", 10, 20, 5, headwayTime=0.5),
        make_flow("SC", 12, 12, 0),
        make_flow("EC CW", 0, 0.3, 0.1),
    ]
    notes, _ = build_data_set(make_roadnet(), flows)
    assert read_vehicles() == [
        *((f"flow_3_{index}", index / 10, "EC CW") for index in range(4)),
        ("flow_1_0", 10, "NC CS"),
        ("flow_2_0", 12, "SC"),
        ("flow_1_1", 15, "NC CS"),
        ("flow_1_2", 20, "NC CS"),
        *((f"flow_0_{index}", 3000 + 250 * index, "WC CE") for index in range(3)),
    ]
    assert [vehicle_type.get("tau") for vehicle_type in etree.parse("out/scenario.rou.xml").iter("vType")] == [
        "1.5",
        "1",
    ]
    assert "at 3,600 s" in notes
    assert "headwayTime" in notes


def test_anchor_roads_polylines_and_unsignalised_intersections():
    flows = [make_flow("WC FH"), make_flow("WC WC GF FH", 4000, 4000)]
    notes, network = build_data_set(add_second_intersection(make_roadnet()), flows)
    assert read_vehicles() == [("flow_0_0", 0, "WC CE EF FH"), ("flow_1_0", 4000, "WC CE EG GF FH")]
    assert etree.parse("out/scenario.sumocfg").find("time/end").get("value") == "4001"
    assert list(network.signals) == ["C"]
    assert "unsignalised: E, F, G." in notes
    assert "300.000,30.000" in network.edges["EF"].outline


def test_forbidden_ids_are_replaced_without_collisions():
    texts = [json.dumps(content) for content in (make_roadnet(), [make_flow("WC CE"), make_flow("NC CS")])]
    for old_id, new_id in (("C", ":Main & 1st"), ("WC", "a b"), ("NC", "a_b"), ("CE", "a;b"), ("CS", "南路")):
        texts = [text.replace(f'"{old_id}"', f'"{new_id}"') for text in texts]
    notes, network = build_data_set(*map(json.loads, texts))
    assert list(network.signals) == ["_Main___1st"]
    assert [route for _, _, route in read_vehicles()] == ["a_b_2 a_b_3", "a_b NanLu"]
    assert "'a b' is a_b_2" in notes


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        ((0,), [], "roadnet.json is not a CityFlow roadnet file. Give the roadnet file first"),
        ((0,), {"roads": []}, "intersections is missing"),
        ((0, "roads", 1, "lanes", 2, "maxSpeed"), -3, r"roads\[1\].lanes\[2\].maxSpeed is -3"),
        ((0, "roads", 0, "points", 0, "x"), float("nan"), "x is NaN"),
        ((0, "roads", 0, "points", 0, "y"), 0, "points of road 'NC' are all equal"),
        ((0, "roads", 0, "id"), "EC", "2 roads have the id 'EC'"),
        ((0, "roads", 0, "startIntersection"), "X", "'X', which does not exist"),
        ((0, "roads", 0, "startIntersection"), "C", "starts and ends at one intersection"),
        ((0, "intersections", 0, "virtual"), True, "has no signal"),
        ((0, "intersections", 0, "roadLinks", 0, "startRoad"), "CN", "no such road ends there"),
        ((0, "intersections", 0, "roadLinks", 0, "laneLinks", 0, "endLaneIndex"), 3, "lane 3 of 'CE'"),
        ((0, "intersections", 0, "trafficLight", "lightphases", 1, "availableRoadLinks"), [12], "the index 12"),
        ((1,), [], "has no flows"),
        ((1, 0, "route"), ["WC", "X"], "'X', which the roadnet lacks"),
        ((1, 0, "route"), ["CE", "WC"], "from road 'CE' to 'WC'"),
        ((1, 0, "interval"), 0, "interval is 0"),
        ((1, 0, "interval"), 1e-320, "300,000 vehicles"),
        ((1, 0, "endTime"), 5, "before its startTime"),
        ((1, 0, "endTime"), 1e12, "86400"),
    ],
)
def test_invalid_input_is_rejected_without_output(keys, value, message):
    parent = contents = [make_roadnet(), [make_flow("WC CE", 10, 20)]]
    for key in keys[:-1]:
        parent = parent[key]
    parent[keys[-1]] = value
    with pytest.raises(InputError, match=message):
        build_data_set(*contents)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"roads": [', "not valid JSON"),
        (b"\xff\x00\x80", "not valid JSON"),
        (b"[" * 200_001, "200,000 JSON values"),
        (b" " * 1_000_001, "limit of 1 MB"),
    ],
    ids=["truncated", "binary", "many values", "large"],
)
def test_unreadable_file_is_rejected(monkeypatch, content, message):
    monkeypatch.setattr(reader, "MAX_FILE_MB", 1)
    monkeypatch.setattr(reader, "MAX_VALUE_COUNT", 200_000)
    Path("roadnet.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        build(cityflow=("roadnet.json", "flow.json"), out="out")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cityflow": "roadnet.json"}, "Give two paths"),
        ({"cityflow": ("a.json", "b.json")}, "Cannot read a.json"),
        ({"cityflow": ("a.json", "b.json"), "counts": "counts.csv"}, "--counts does not apply"),
        ({"cityflow": ("a.json", "b.json"), "osm": "map.osm"}, "Give either"),
    ],
)
def test_invalid_options_are_rejected(options, message):
    with pytest.raises(InputError, match=message):
        build(**options)
