"""The grid, arterial and random scenario generators."""

import json
import math
import runpy
import shutil
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from traffic_rl.errors import InputError
from traffic_rl.scenario.catalogue import BUNDLED_SCENARIO_DIRECTORY
from traffic_rl.scenario.config import load_scenario
from traffic_rl.scenario.generators import write_arterial, write_grid, write_random
from traffic_rl.scenario.generators.demand import compute_stage_flow_ratios, enumerate_routes
from traffic_rl.scenario.generators.network import build_draft_network, read_signal_links
from traffic_rl.scenario.generators.random_lattice import sample_network_profile
from traffic_rl.scenario.generators.random_streets import sample_street_layout
from traffic_rl.scenario.generators.random_traffic import sample_origin_weights, sample_turn_shares
from traffic_rl.scenario.generators.sampling import RandomSampler
from traffic_rl.scenario.generators.signal_plans import (
    PhaseDurations,
    Phasing,
    build_fixed_time_plan,
    build_stage_states,
)
from traffic_rl.scenario.generators.streets import LEFT, THROUGH, Carriageway, Node, Street, build_street_layout
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.signals.scenario_models import build_signal_models
from traffic_rl.signals.timing import Timing


def read_scenario_files(directory):
    return {
        str(path.relative_to(directory)): path.read_bytes() for path in directory.glob("*/*") if path.suffix != ".pyc"
    }


def run_sumo(config, output_directory, *options):
    """Run plain SUMO, assert that it reports no warning or collision, and return its tripinfo elements."""
    trips_path = output_directory / "trips.xml"
    statistics_path = output_directory / "statistics.xml"
    outputs = ["--tripinfo-output", trips_path, "--tripinfo-output.write-unfinished"]
    outputs += ["--statistic-output", statistics_path]
    log = run_program("sumo", ["-c", config, "--no-step-log", "--time-to-teleport", "-1", *outputs, *options])
    assert [line for line in log.splitlines() if "Warning" in line and "emergency braking" not in line] == []
    assert etree.parse(statistics_path).find("safety").get("collisions") == "0"
    return etree.parse(trips_path).findall("tripinfo")


def test_bundled_scenarios_equal_generator_output(tmp_path):
    runpy.run_path(str(BUNDLED_SCENARIO_DIRECTORY / "rebuild.py"))["write_scenarios"](tmp_path)
    generated = read_scenario_files(tmp_path)
    bundled = read_scenario_files(BUNDLED_SCENARIO_DIRECTORY)
    stale_files = [name for name in {*generated, *bundled} if generated.get(name) != bundled.get(name)]
    assert generated
    assert stale_files == [], "Run: python scenarios/rebuild.py"


def test_relocated_grid_has_the_flow_benchmark_parameters(tmp_path):
    write_grid(tmp_path / "original", 2, 3)
    directory = shutil.move(tmp_path / "original", tmp_path / "moved")
    network = etree.parse(directory / "scenario.net.xml")
    lanes = network.xpath("edge[not(@function)]/lane")
    assert Counter(float(lane.get("length")) for lane in lanes) == {300: 14 + 10, 100: 10}
    assert {lane.get("speed") for lane in lanes} == {"35.00"}
    assert set(network.xpath("connection/@dir")) == {"s"}
    assert network.xpath("tlLogic/phase/@duration") == ["31", "3", "31", "3"] * 6
    runs = [run_sumo(directory / "scenario.sumocfg", tmp_path, "--seed", seed) for seed in (1, 2)]
    for trips in runs:
        assert len(trips) == 10 * math.ceil(400 / 12)
        assert {trip.get("departSpeed") for trip in trips} == {"30.00"}
    assert [trip.get("timeLoss") for trip in runs[0]] != [trip.get("timeLoss") for trip in runs[1]]
    assert "demand is invented" in " ".join(json.loads((directory / "about.json").read_text())["notes"])


def test_grid_with_short_edges_and_low_speed_runs(tmp_path):
    options = {"entry_m": 50, "inner_m": 50, "lanes": 2, "speed_m_s": 10, "random_arrivals": True, "duration_s": 120}
    assert len(run_sumo(write_grid(tmp_path, 1, 2, **options), tmp_path)) == pytest.approx(6 * 10, abs=25)


def test_arterial_flow_is_constant_along_the_street(tmp_path):
    demand = etree.parse(write_arterial(tmp_path, 5, main_veh_h=1000, peak_share=0.7).with_name("scenario.rou.xml"))
    flows_veh_h = Counter()
    for flow in demand.iterfind("flow"):
        for route in demand.find(f"routeDistribution[@id='{flow.get('route')}']"):
            for edge in route.get("edges").split():
                flows_veh_h[edge] += 3600 * float(flow.get("period")[4:-1]) * float(route.get("probability"))
    for west, east in pairwise(["W", "J1", "J2", "J3", "J4", "J5", "E"]):
        assert flows_veh_h[f"{west}_{east}#0"] == pytest.approx(700, rel=0.01)
        assert flows_veh_h[f"{east}_{west}#0"] == pytest.approx(300, rel=0.01)


@pytest.mark.parametrize(
    ("generator", "sizes", "options", "cause"),
    [
        (write_grid, (0, 3), {}, "rows is 0"),
        (write_grid, (3, 2.5), {}, "columns is 2.5"),
        (write_grid, (50, 51), {}, "2,550 signals"),
        (write_grid, (2, 2), {"inner_m": math.nan}, "inner_m is nan"),
        (write_arterial, (2501,), {}, "1 to 2,500"),
        (write_arterial, (2,), {"duration_s": -1}, "duration_s is -1"),
    ],
)
def test_invalid_arguments_are_rejected_before_any_output(tmp_path, generator, sizes, options, cause):
    with pytest.raises(InputError, match=cause):
        generator(tmp_path / "out", *sizes, **options)
    assert not (tmp_path / "out").exists()


@pytest.fixture(scope="module")
def crossroads():
    """The links of four approaches, each with a right-and-through lane and a left-turn pocket."""
    centre = Node("C", 0, 0, has_signal=True)
    ends = [centre.create_offset_node(name, quarter * math.pi / 2, 200) for quarter, name in enumerate("ENWS")]
    approach = Carriageway(1, LEFT, 60)
    layout = build_street_layout(
        [Street(end, centre, index % 2, 13.89, approach, Carriageway()) for index, end in enumerate(ends)]
    )
    return read_signal_links(layout, build_draft_network(layout))["C"]


@pytest.mark.parametrize(
    ("phasing", "expected_east_west_states"),
    [  # Right, through and left of each approach.
        (Phasing.PERMISSIVE, ["GGgGGg"]),
        (Phasing.LAGGING, ["GGgGGg", "rrGrrG"]),
        (Phasing.LEADING, ["rrGrrG", "GGgGGg"]),
        (Phasing.PROTECTED, ["GGrGGr", "rrGrrG"]),
        (Phasing.SPLIT, ["GGGrrr", "rrrGGG"]),
        (Phasing.DUAL_RING, ["rrGrrG", "GGGrrr", "GGrGGr", "rrrGGG"]),
    ],
)
def test_phasing_gives_expected_stages(crossroads, phasing, expected_east_west_states):
    states = build_stage_states(crossroads, {0: phasing, 1: Phasing.PERMISSIVE})
    assert [state[3:6] + state[9:] for state in states] == [*expected_east_west_states, "rrrrrr"]


def test_lagging_left_stays_green_during_through_clearance(crossroads):
    states = build_stage_states(crossroads, {0: Phasing.LAGGING, 1: Phasing.PERMISSIVE})
    plan = build_fixed_time_plan("C", crossroads, states, (30, 6, 20), PhaseDurations(yellow_s=4, all_red_s=2))
    east = [(phase.state[3:6], phase.duration_s) for phase in plan.phases[:6]]
    assert east == [("GGg", 30), ("yyg", 4), ("rrg", 2), ("rrG", 6), ("rry", 4), ("rrr", 2)]


def test_stage_flow_ratios_are_websters_critical_flow_ratios(crossroads):
    flows_veh_h = {"E": 900, "W": 300, "N": 180, "S": 450}
    flows = {link.turn: flows_veh_h[link.turn.source.start.id] for link in crossroads if link.direction == THROUGH}
    states = build_stage_states(crossroads, dict.fromkeys((0, 1), Phasing.PERMISSIVE))
    assert compute_stage_flow_ratios(crossroads, states, flows, 1800) == pytest.approx([0.5, 0.25])


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.integers(0, 10**9))
def test_random_layout_is_within_limits_and_route_shares_sum_to_one(seed):
    rng = RandomSampler(seed)
    layout = sample_street_layout(rng, sample_network_profile(rng))
    lane_counts = Counter()
    for road, turns in layout.turns.items():
        if road.end.has_signal:
            lane_counts[road.end] += road.edges[-1].lane_count
            assert {lane for turn in turns for lane, _ in turn.lane_pairs} == set(range(road.edges[-1].lane_count))
    assert 1 <= len(lane_counts) <= 8
    assert max(lane_counts.values()) <= 16
    shares = sample_turn_shares(rng, layout)
    for origin in sample_origin_weights(rng, layout):
        assert sum(route.share for route in enumerate_routes(origin, layout, shares)) == pytest.approx(1)


def test_seed_determines_the_files(tmp_path):
    for name, seed in (("a", 3), ("b", 3), ("c", 4)):
        write_random(tmp_path / name / "scenario", seed)
    assert (
        read_scenario_files(tmp_path / "a")
        == read_scenario_files(tmp_path / "b")
        != read_scenario_files(tmp_path / "c")
    )


# These seeds cover crossings, five legs, one-way streets, U-turns, right on red, and opposing lefts whose paths cross.
@pytest.mark.parametrize("seed", [1, 4, 7, 11, 12, 17, 23, 33, 37, 45, 85, 102, 161])
def test_random_networks_are_safe_controllable_and_run_in_plain_sumo(tmp_path, seed):
    config = write_random(tmp_path, seed)
    models, uncontrolled = build_signal_models(load_scenario(config), Timing())
    assert not uncontrolled
    assert all(2 <= len(model.stages) <= 8 for model in models)
    network = etree.parse(tmp_path / "scenario.net.xml")
    for plan in network.iterfind("tlLogic"):
        requests = network.findall(f"junction[@id='{plan.get('id')}']/request")
        states = plan.xpath("phase/@state")
        assert all("G" in aspects or "g" in aspects for aspects in zip(*states, strict=True))
        for state in states:
            for aspect, request in zip(state, requests, strict=True):
                table = zip(state, request.get("foes")[::-1], request.get("response")[::-1], strict=True)
                for other, foe, yields in table:
                    if aspect in "Ggs" and other == "G" and foe == "1":
                        assert aspect != "G" and yields == "1"
    assert any(float(trip.get("arrival")) > 0 for trip in run_sumo(config, tmp_path, "--end", 300))
