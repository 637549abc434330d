import json
import shutil
from collections import Counter
from dataclasses import replace

import pandas as pd
import pytest
from click.testing import CliRunner
from lxml import etree
from osm_helpers import FLOWS, make_crossroads, make_road, write_osm, write_wide_sheet

from traffic_rl.api.build import build
from traffic_rl.cli import main
from traffic_rl.errors import InputError
from traffic_rl.importers import demand
from traffic_rl.importers.fit import compute_geh
from traffic_rl.importers.osm.converter import MapConverter
from traffic_rl.importers.osm.reader import read_map
from traffic_rl.importers.timing_sheet import read_timing_sheet, write_timing_sheet
from traffic_rl.report.fit import draw_fit
from traffic_rl.scenario.config import load_scenario
from traffic_rl.scenario.geometry import compute_bearing_deg, compute_turn_deg
from traffic_rl.scenario.network_reader import read_network
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.tables import read_table

EXTRA_FLOWS = {"EBU": 24, "NB Peds": 40, "EBT trucks": 32}


@pytest.fixture(scope="module")
def scenario_directory(tmp_path_factory):
    """Half an hour at one crossroads, built once and then moved."""
    directory = tmp_path_factory.mktemp("build")
    write_osm(directory / "map.osm", make_crossroads(), {(0, 0)})
    (directory / "counts.csv").write_text(write_wide_sheet(FLOWS | EXTRA_FLOWS, times=("07:00", "07:15")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(directory / "cache"))
        build(osm=directory / "map.osm", counts=directory / "counts.csv", out=directory / "built", workers=1)
    return shutil.move(directory / "built", directory / "moved")


def read_trips(directory, tag="vehicle"):
    return etree.parse(directory / "scenario.rou.xml").findall(tag)


def test_plain_sumo_reproduces_counts_by_direction(scenario_directory, tmp_path):
    routes_path = tmp_path / "routes.xml"
    run_program(
        "sumo", ["-c", scenario_directory / "scenario.sumocfg", "--vehroute-output", routes_path, "--seed", "7"]
    )
    network = read_network(scenario_directory / "scenario.net.xml")
    simulated_veh_h = Counter()
    for route in etree.parse(routes_path).iterfind("vehicle/route"):
        edge_ids = route.get("edges").split()
        entry_deg = compute_bearing_deg(*network.edges[edge_ids[0]].shape[-2:])
        exit_deg = compute_bearing_deg(*network.edges[edge_ids[-1]].shape[-2:])
        direction = "NESW"[round(entry_deg / 90) % 4]
        turn = "TRUL"[round(compute_turn_deg(entry_deg, exit_deg) / 90) % 4]
        simulated_veh_h[f"{direction}B{turn}"] += 2
    assert simulated_veh_h.keys() == {*FLOWS, "EBU"}
    assert all(0.75 * flow <= simulated_veh_h[name] <= flow for name, flow in FLOWS.items())
    fit = read_table(scenario_directory / "fit.csv").set_index("movement")
    assert fit["counted_veh_h"]["eastbound through"] == 320
    assert fit["to_street"]["eastbound left"] == "North Street"
    assert (fit["geh"] < 5).all()
    assert fit["simulated_veh_h"].sum() < fit["counted_veh_h"].sum()  # Some trips are unfinished at the end.


def test_demand_covers_exactly_the_counted_period(scenario_directory):
    scenario = load_scenario(scenario_directory)
    vehicles = read_trips(scenario_directory)
    assert (scenario.begin_s, scenario.end_s) == (25_200, 27_000)
    interval_count = (sum(FLOWS.values()) + EXTRA_FLOWS["EBU"]) // 4
    assert Counter(float(item.get("depart")) // 900 for item in vehicles) == {28: interval_count, 29: interval_count}
    assert Counter(item.get("type") for item in vehicles)["truck"] == 16
    assert "not the city's" in scenario.notes[0]


def test_pedestrians_cross_the_counted_arm(scenario_directory):
    network = read_network(scenario_directory / "scenario.net.xml")
    walks = [person[0] for person in read_trips(scenario_directory, "person")]
    assert len(walks) == 20
    _, centre_y = next(junction.position for junction in network.junctions.values() if junction.is_signalised)
    for walk in walks:
        assert all(min(y for _, y in network.edges[walk.get(end)].shape) < centre_y - 100 for end in ("from", "to"))


def test_timing_sheet_becomes_the_plan(scenario_directory, tmp_path):
    (plan,) = read_timing_sheet(scenario_directory / "timing.csv")
    assert plan.phases == load_scenario(scenario_directory).get_initial_plan(plan.signal).phases
    edited_plan = replace(plan, offset_s=11, phases=(replace(plan.phases[0], duration_s=41), *plan.phases[1:]))
    write_timing_sheet(tmp_path / "city.csv", [edited_plan])
    result = build(net=scenario_directory / "scenario.net.xml", timing=tmp_path / "city.csv", out=tmp_path / "site")
    loaded_plan = load_scenario(result.folder).get_initial_plan(plan.signal)
    assert (loaded_plan.phases, loaded_plan.offset_s) == (edited_plan.phases, 11)
    assert "come from the timing sheet city.csv" in result.notes[0]
    assert "The demand is invented" in result.notes[1]
    assert result.fit is None


def test_invalid_timing_sheet_is_rejected(scenario_directory, tmp_path):
    (plan,) = read_timing_sheet(scenario_directory / "timing.csv")

    def make_single_phase_plan(state):
        return replace(plan, phases=(replace(plan.phases[0], state=state),))

    invalid_plans = {
        "no signal other": replace(plan, signal="other"),
        "have 2 letters": make_single_phase_plan("Gr"),
        "their paths cross": make_single_phase_plan("G" * len(plan.phases[0].state)),
    }
    for message, invalid_plan in invalid_plans.items():
        write_timing_sheet(tmp_path / "city.csv", [invalid_plan])
        with pytest.raises(InputError, match=message):
            build(net=scenario_directory / "scenario.net.xml", timing=tmp_path / "city.csv", out=tmp_path / "rejected")
    assert not (tmp_path / "rejected").exists()


def test_unbalanced_adjacent_counts_are_matched_and_missing_count_is_imputed(tmp_path, monkeypatch):
    monkeypatch.setattr(demand, "_INTERVALS_PER_BATCH", 1)  # The counts must also hold across batches.
    ways = [make_road("Mill Road", (-200, 0), (0, 0), (200, 0), (400, 0))]
    ways += [make_road(name, (x, -150), (x, 0), (x, 150)) for name, x in (("Ash Street", 0), ("Elm Street", 200))]
    write_osm(tmp_path / "map.osm", ways, {(0, 0), (200, 0)})
    MapConverter(read_map(tmp_path / "map.osm"), False, tmp_path).write_network(tmp_path / "two.net.xml")
    rows = ["Mill & Ash,07:00,60,20", "Mill & Ash,07:15,60,*", "Mill & Elm,07:00,90,10", "Mill & Elm,07:15,40,10"]
    (tmp_path / "counts.csv").write_text("\n".join(["site,time,EBT,NBT", *rows]))
    result = build(net=tmp_path / "two.net.xml", counts=tmp_path / "counts.csv", out=tmp_path / "site")
    routes = [f" {item[0].get('edges')} " for item in read_trips(result.folder)]
    route_counts = [
        sum(f" {row.from_edge} {row.to_edge} " in route for route in routes) for row in result.fit.itertuples()
    ]
    assert route_counts == [40, 120, 20, 130]
    assert list(result.fit["counted_veh_h"]) == [80, 240, 40, 260]
    assert any("northbound through at Ash Street & Mill Road is missing at 07:15" in note for note in result.notes)


def test_network_with_dangling_junction_is_rejected(scenario_directory, tmp_path):
    tree = etree.parse(scenario_directory / "scenario.net.xml")
    tree.getroot().remove(tree.find("junction[@type='dead_end']"))
    tree.write(tmp_path / "broken.net.xml")
    with pytest.raises(InputError, match=r"broken.net.xml is not a whole SUMO network \(junction .* is missing"):
        build(net=tmp_path / "broken.net.xml", out=tmp_path / "site")


def test_build_prints_count_summary(scenario_directory, tmp_path):
    (tmp_path / "counts.csv").write_text("Units: veh/h\nsite,time,EBT,EBT trucks\nMill & North,07:00-07:05,120,24\n")
    arguments = [
        "build",
        "--net",
        str(scenario_directory / "scenario.net.xml"),
        "--counts",
        "counts.csv",
        "--out",
        "site",
    ]
    lines = [line.strip() for line in CliRunner().invoke(main, arguments).output.splitlines()]
    start = lines.index("Read from the count sheet:") + 1
    assert lines[start : start + 6] == [
        "Period: 07:00 to 07:05",
        "Interval: 5 min (from the start and end of each row)",
        'Unit: vehicles per hour (from the title "veh/h")',
        "Classes: car 8, truck 2 (from the column headings)",
        'Junctions: 1 (from the column "site")',
        "Mill & North = Mill Road & North Street (id 104): 10 vehicles, 120 veh/h",
    ]


def test_fit_diagram_accepts_special_and_missing_street_names(scenario_directory, tmp_path):
    fit = read_table(scenario_directory / "fit.csv").assign(junction=r"$\bad$ <b>", geh=[float("nan"), *[9.0] * 12])
    draw_fit(pd.concat([fit, fit.assign(junction_id="second", from_street=None, to_street=None)]), tmp_path, True)
    assert etree.parse(tmp_path / "fit.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")


def test_geh_matches_known_values():
    assert compute_geh(150, 50) == 10
    assert compute_geh(0, 0) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "exactly one of"),
        ("--osm gone.osm", "Cannot read gone.osm"),
        ("--osm cut.osm", "cut.osm is not a whole OpenStreetMap"),
        ("--net cut.osm", "cut.osm is not a whole SUMO network"),
        ("--net map.osm", "a map goes to --osm"),
        ("--osm plain.osm", "plain.osm has no signalised junction"),
        ("--osm map.osm --counts counts.csv", "Elsewhere was not found"),
        ("--osm map.osm --period all", "Give --counts too"),
        ("--grid 2by2", "such as 3x4"),
        ("--grid 2x2 --counts counts.csv", "--counts does not apply to --grid"),
    ],
)
def test_failed_build_reports_cause_and_leaves_no_output(tmp_path, arguments, message):
    write_osm(tmp_path / "map.osm", make_crossroads(), {(0, 0)})
    write_osm(tmp_path / "plain.osm", make_crossroads(), set())
    (tmp_path / "cut.osm").write_text((tmp_path / "map.osm").read_text()[:500])
    (tmp_path / "counts.csv").write_text(write_wide_sheet(location="Elsewhere"))
    result = CliRunner().invoke(main, ["build", *arguments.split(), "--out", "new/site"])
    assert result.exit_code == 2, result.output
    assert message in result.output
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("arguments", "signal_count"), [("--grid 2x3 --inflow 120", 6), ("--arterial 2 --side-flow 120", 2)]
)
def test_build_generates_scenario(tmp_path, arguments, signal_count):
    command = ["build", *arguments.split(), "--out", "site"]
    assert CliRunner().invoke(main, command).exit_code == 0
    assert len(load_scenario(tmp_path / "site").selected_signals) == signal_count
    assert "120 veh/h" in " ".join(json.loads((tmp_path / "site" / "about.json").read_text())["notes"])
    assert "never overwritten" in CliRunner().invoke(main, command).output
