"""``traffic-rl inspect``."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from matplotlib.image import imread
from scenario_helpers import format_program, write_crossroads

import traffic_rl
from traffic_rl.cli import main
from traffic_rl.errors import InputError
from traffic_rl.scenario.sumo_tools import get_sumo_home
from traffic_rl.tables import read_table


def run_inspect(*arguments):
    """Return the output of the command, with its whitespace collapsed."""
    result = CliRunner().invoke(main, ["inspect", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0
    return " ".join(result.output.split())


def test_output_lists_stages_clearances_minimums_and_zones():
    program = format_program((30, "Gr", 'minDur="12"'), (4, "yr"), (2, "rr"), (20, "rG"), (3, "ry"), (1, "rr"))
    output = run_inspect(write_crossroads("s", length=100, one_way=True, additional=program))
    assert "0 Gr 30 12 4 2 6 1 rG 20 5 3 1 4" in output
    assert "Detection zones: 2 lanes, 93 to 96 m long" in output
    (output_directory,) = Path("results").iterdir()
    assert read_table(output_directory / "switches.csv").aspects[0] == "0 s yr, 4 s rr, 6 s rG"
    assert imread(output_directory / "stages.png").std() > 0.05


def test_tables_list_walk_and_pedestrian_clearance():
    config = write_crossroads("s", netconvert=["--sidewalks.guess", "--crossings.guess"])
    tables = traffic_rl.inspect(config, out="out").tables
    assert set(tables["stages"].min_green_s) == {7}
    assert set(tables["stages"].walk_clearance_s) == {8}
    assert (tables["zones"].kind == "crossing").sum() == 4


def test_identical_signals_are_printed_once():
    output = run_inspect("flow-grid1", "--out", "out")
    assert output.count("Program") == 1
    assert output.count("and 17 more") == 1
    assert len(read_table("out/signals.csv")) == 25


def test_uncontrolled_signal_is_printed_with_its_reason():
    output = run_inspect(get_sumo_home() / "tools" / "game" / "bs3d.sumocfg")
    assert "0 of 1 signals controlled" in output
    assert "only one stage (program '3', the active one of 4)" in output


def test_unknown_keyword_is_rejected_with_a_suggestion():
    with pytest.raises(InputError, match=r"no option 'yelow'.*'yellow'"):
        traffic_rl.inspect("junction", yelow=4)
