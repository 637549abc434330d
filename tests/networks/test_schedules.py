"""`Schedule` gives the program that SUMO runs, for any WAUT and begin time."""

from contextlib import closing

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scenario_helpers import format_program, write_crossroads

from traffic_rl.errors import InputError
from traffic_rl.scenario.additional import Schedule
from traffic_rl.scenario.config import load_scenario
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.simulation.simulator import Simulation, load_libsumo

PROGRAMS = "".join(format_program((9, "Gr"), (3, "yr"), (9, "rG"), (3, "ry"), name=name) for name in "abcd")
STEP_COUNT = 70


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    return write_crossroads(tmp_path_factory.mktemp("schedules"), "", one_way=True, config="")


def record_programs(sumo):
    programs = []
    for _ in range(STEP_COUNT):
        sumo.simulationStep()
        programs.append(sumo.trafficlight.getProgram("C"))
    return programs


@settings(max_examples=30)
@given(
    switches=st.lists(st.tuples(st.integers(0, 45), st.sampled_from(["b", "c", "d", "off"])), max_size=4),
    is_sorted=st.booleans(),
    reference_s=st.integers(0, 50),
    period_s=st.sampled_from([0, 20, 30]),
    begin_s=st.integers(0, 15) | st.integers(0, 70),
)
@example([(600, "b"), (3620, "c"), (7200, "d")], True, 0, 86400, 90000)
@example([(5, "b"), (15, "c")], True, 40, 30, 0)
def test_schedule_matches_sumo(config, switches, is_sorted, reference_s, period_s, begin_s):
    switches = sorted(switches) if is_sorted else switches
    body = "".join(f'<wautSwitch time="{time_s}" to="{name}"/>' for time_s, name in switches)
    config.with_name("n.add.xml").write_text(
        f'<additional>{PROGRAMS}<WAUT id="w" startProg="a" refTime="{reference_s}" period="{period_s}">{body}</WAUT>'
        '<wautJunction wautID="w" junctionID="C"/></additional>'
    )
    sumo = load_libsumo()
    sumo.start(["sumo", "-c", str(config), "--begin", str(begin_s), "-X", "never", "--no-warnings"])
    try:
        expected = record_programs(sumo)
    finally:
        sumo.close()

    scenario = load_scenario(config, begin=begin_s, end=begin_s + STEP_COUNT)
    schedule = scenario.schedules["C"]
    assert [schedule.get_program_at(begin_s + step) for step in range(STEP_COUNT)] == expected
    assert schedule.list_programs_between(scenario.begin_s, scenario.end_s) == list(dict.fromkeys(expected))
    with closing(Simulation(scenario, SimulationConfig(1))) as simulation:
        assert record_programs(simulation.sumo) == expected


def test_too_many_switches_are_rejected():
    with pytest.raises(InputError, match="more than 100,000 times"):
        Schedule("a", ((0.001, "b"),), period_s=0.002).get_switches(0, 3600)
