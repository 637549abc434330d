"""The readers of SUMO's outputs return the values that SUMO wrote."""

from pathlib import Path

import pytest
from scenario_helpers import format_program, write_crossroads

from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.simulation.output_readers import iter_vehicle_routes, read_signal_log, read_tripinfo

DEMAND = """<trip id="bus" depart="0" from="WC" to="CE"><stop lane="WC_0" endPos="100" duration="10"/></trip>
<trip id="at-red" depart="5" from="NC" to="CS"/>"""
SIGNAL_LOG_EVENT = '<timedEvent type="SaveTLSSwitchStates" dest="signals.xml"/>'


@pytest.fixture(autouse=True)
def sumo_outputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    additional = format_program((80, "rG"), (100, "ry")) + SIGNAL_LOG_EVENT
    config = write_crossroads(".", DEMAND, one_way=True, additional=additional, config='<end value="90"/>')
    tripinfo_arguments = ["--tripinfo-output", "tripinfo.xml", "--tripinfo-output.write-unfinished"]
    route_arguments = ["--vehroute-output", "routes.xml", "--vehroute-output.write-unfinished"]
    route_arguments += ["--vehroute-output.exit-times", "--vehroute-output.last-route"]
    run_program("sumo", ["-c", config, "-X", "never", *tripinfo_arguments, *route_arguments])


def test_tripinfo_has_arrived_and_running_vehicles():
    arrived, running = read_tripinfo(Path("tripinfo.xml")).vehicles
    assert (arrived.vehicle_id, arrived.depart_edge, arrived.stop_time_s) == ("bus", "WC", 10)
    assert arrived.arrival_s == arrived.duration_s > 0
    assert arrived.emissions_mg is None
    assert (running.vehicle_id, running.get_due_time_s(90), running.arrival_s) == ("at-red", 5, -1)


def test_routes_have_exit_times_and_stops():
    arrived, running = iter_vehicle_routes(Path("routes.xml"))
    (stop,) = arrived.stops
    assert arrived.edges == ["WC", "CE"]
    assert stop.start_s + 10 == stop.end_s < arrived.exit_times_s[0] < arrived.exit_times_s[1]
    assert (running.depart_s, running.exit_times_s, running.stops) == (5, [-1, -1], [])


def test_signal_log_has_each_state_change():
    assert read_signal_log(Path("signals.xml")) == {"C": [(0, "rG", "own"), (80, "ry", "own")]}
