"""Every catalogue entry runs, and the list describes it."""

import re

import pytest
from click.testing import CliRunner

from traffic_rl.cli.scenarios import command
from traffic_rl.scenario.catalogue import CATALOGUE
from traffic_rl.scenario.config import load_scenario
from traffic_rl.scenario.sumo_tools import run_program
from traffic_rl.scenario.volume import estimate_vehicle_count


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_entry_runs_in_plain_sumo(name, tmp_path):
    entry = CATALOGUE[name]
    assert (entry.config is None) == bool(entry.options)
    options = {"configuration-file": entry.config} if entry.config else entry.options
    options = {**options, "end": load_scenario(name).begin_s + 60}
    arguments = [f"--{option}={value}" for option, value in options.items()]
    output = run_program("sumo", [*arguments, "--duration-log.statistics"], cwd=tmp_path)
    assert int(re.search(r"Inserted: (\d+)", output)[1]) > 0


@pytest.mark.parametrize(
    ("name", "period", "expected_count"),
    [
        ("junction", {}, 1500 + 2 * 260),
        ("junction", {"begin": 1800}, 750 + 260),
        ("flow-grid0", {}, 12 * 300 * 400 / 3600),
        ("single-intersection", {"end": 100}, (0.2 + 0.5) * 100),
        ("4x4loop", {}, 200),
        ("4x4loop", {"begin": 1}, 0),
    ],
)
def test_vehicle_count_estimate_matches_demand(name, period, expected_count):
    assert estimate_vehicle_count(load_scenario(name, **period)) == expected_count


def test_list_shows_size_source_and_licence():
    result = CliRunner().invoke(command)
    rows = {line.split()[0]: line.split()[1:] for line in result.output.splitlines()[1:]}
    assert result.exit_code == 0
    assert list(rows) == list(CATALOGUE)
    assert rows["cologne8"][:6] == ["8", "2,046", "25200-28800", "RESCO", "CC", "BY-NC-SA"]
