"""Bad input exits 2 with one message that names the cause, and starts nothing."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from scenario_helpers import format_program, run_cli, write_crossroads

from traffic_rl.cli import main
from traffic_rl.scenario import network_reader

PHASES = [(30, "Gr"), (3, "yr"), (30, "rG"), (3, "ry")]
LOOP_ON_UNKNOWN_LANE = '<inductionLoop id="d" lane="no_0" pos="1" period="9" file="d.xml"/>'
LATE_UNKNOWN_TYPE = (
    '<trip id="a" depart="250" from="WC" to="CE"/><trip id="b" type="van" depart="290" from="WC" to="CE"/>'
)
WAUT = '<WAUT id="w" startProg="peak" refTime="0"/><wautJunction wautID="w" junctionID="C"/>'


def create_scenario_writer(**scenario_options):
    """Return a function that writes a scenario and returns the command's arguments."""
    return lambda: [write_crossroads("s", one_way=True, **scenario_options)]


def create_truncated_scenario_writer(file_name, byte_count):
    """Like `create_scenario_writer`, with `file_name` truncated to `byte_count` bytes, or deleted for 0."""

    def write_truncated_scenario():
        config = write_crossroads("s")
        path = Path("s", file_name)
        if byte_count:
            path.write_bytes(path.read_bytes()[:byte_count])
        else:
            path.unlink()
        return [config]

    return write_truncated_scenario


CASES = {
    "misspelt name": (lambda: ["cologen8"], "Did you mean 'cologne8'"),
    "missing configuration": (lambda: ["city.sumocfg"], "city.sumocfg does not exist"),
    "missing network": (create_truncated_scenario_writer("n.net.xml", 0), "n.net.xml does not exist"),
    "missing routes": (create_truncated_scenario_writer("n.rou.xml", 0), "n.rou.xml does not exist"),
    "truncated configuration": (
        create_truncated_scenario_writer("scenario.sumocfg", 50),
        "scenario.sumocfg is truncated",
    ),
    "truncated network": (create_truncated_scenario_writer("n.net.xml", 3000), "n.net.xml is truncated"),
    "truncated routes": (create_truncated_scenario_writer("n.rou.xml", 90), "n.rou.xml is truncated"),
    "unknown edge": (
        create_scenario_writer(demand='<vehicle id="a" depart="250"><route edges="WC X"/></vehicle>'),
        "unknown edge 'X'",
    ),
    "no signals": (create_scenario_writer(kind="priority"), "has no traffic signals"),
    "negative end": (lambda: ["junction", "--end", "-5"], "--end is -5, which is negative"),
    "negative yellow": (lambda: ["junction", "--yellow", "-3"], "--yellow is -3, which is negative"),
    "negative begin": (
        create_scenario_writer(config='<begin value="-0:01:00"/>'),
        "begin is -0:01:00, which is negative",
    ),
    "negative departure": (
        create_scenario_writer(demand='<trip id="a" depart="-5" from="WC" to="CE"/>'),
        "-5, which is negative",
    ),
    "negative phase": (create_scenario_writer(additional=format_program(*PHASES, (-3, "rr"))), 'duration="-3"'),
    "unknown signal": (lambda: ["junction", "--signals", "J2"], "has no signal 'J2'"),
    "short state": (create_scenario_writer(additional=format_program(*PHASES, (3, "r"))), "one letter per link"),
    "unknown program": (create_scenario_writer(additional=WAUT), "program 'peak', which is not loaded"),
}
SUMO_ERROR_CASES = {
    "unknown lane": (create_scenario_writer(additional=LOOP_ON_UNKNOWN_LANE), "'no_0' is not known"),
    "unknown type": (create_scenario_writer(demand=LATE_UNKNOWN_TYPE), "'van' for vehicle 'b' is not known"),
    "bad option": (create_scenario_writer(config='<scale value="x"/>'), "'x' is not a valid float"),
}


def assert_rejected(command, build_arguments, expected_cause):
    result = CliRunner().invoke(main, [command, *map(str, build_arguments())])
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert expected_cause in result.output
    assert not Path("results").exists()


@pytest.mark.parametrize("command", ["run", "inspect"])
@pytest.mark.parametrize("case", CASES)
def test_invalid_input_is_rejected_before_simulation(command, case):
    assert_rejected(command, *CASES[case])


@pytest.mark.parametrize("command", ["run", "evaluate", "inspect"])
@pytest.mark.parametrize("case", SUMO_ERROR_CASES)
def test_sumo_load_error_is_reported(command, case):
    assert_rejected(command, *SUMO_ERROR_CASES[case])


def test_sumo_load_error_is_printed_once():
    process = run_cli(
        "evaluate", write_crossroads("s", additional=LOOP_ON_UNKNOWN_LANE), "--controllers", "fixed", "--seeds", 1
    )
    assert (process.returncode, process.stderr.count("Error"), process.stderr.count("'no_0' is not known")) == (2, 1, 1)


def test_too_many_signals_are_rejected(monkeypatch):
    monkeypatch.setattr(network_reader, "MAX_SIGNALS", 8)
    assert_rejected("inspect", lambda: ["flow-grid0"], "more than 8 signals")
