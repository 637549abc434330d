"""Each stress condition has its stated effect on every controller to which it applies."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest
from scenario_helpers import format_program, run_cli, write_crossroads

import traffic_rl
from traffic_rl.api.report import report
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.options import load_layout
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode
from traffic_rl.sensors.faults import SensorFaults
from traffic_rl.tables import read_table

PHASES = ((25, "rG", 'minDur="5" maxDur="50"'), (3, "ry"), (25, "Gr", 'minDur="5" maxDur="50"'), (3, "yr"))
DEMAND = """<flow id="we" from="WC" to="CE" end="600" period="exp(0.2)" departSpeed="max"/>
<flow id="ns" from="NC" to="CS" end="600" period="exp(0.05)" departSpeed="max"/>"""


def write_junction(directory, kind="static"):
    return write_crossroads(
        directory, DEMAND, one_way=True, additional=format_program(*PHASES, kind=kind), config='<end value="600"/>'
    )


class StressRun(NamedTuple):
    output_directory: Path
    summary: pd.DataFrame
    stdout: str


@pytest.fixture(scope="module")
def stress_run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("stress")
    output_directory = directory / "out"
    options = ["--controllers", "fixed,actuated,greedy", "--seeds", "1", "--workers", "1", "--out", output_directory]
    process = run_cli("stress", write_junction(directory / "s"), *options)
    assert process.returncode == 0, process.stderr
    summary = read_table(output_directory / "summary.csv").set_index(["controller", "condition"])
    return StressRun(output_directory, summary, process.stdout)


def test_demand_drivers_and_breakdown_change_traffic(stress_run):
    fixed = stress_run.summary.loc["fixed"]
    delays_s = fixed.mean_delay_s
    demanded = fixed.demanded
    for factor in (0.6, 1.6):
        assert demanded[f"demand x{factor}"] == pytest.approx(factor * demanded["nominal"], rel=0.2)
    assert delays_s["brisk drivers"] < delays_s["nominal"] < delays_s["cautious drivers"]
    assert demanded["blocked lane"] == demanded["nominal"]
    assert delays_s["blocked lane"] > 2 * delays_s["nominal"]
    assert "WC_0" in fixed.description["blocked lane"]
    assert "demand unserved" in fixed.breaks["demand x1.6"]


@pytest.mark.parametrize("fault", ["10% missed", "2 s late", "stuck on", "stuck off"])
def test_sensor_faults_apply_to_every_controller_with_sensors(stress_run, fault):
    rows = stress_run.summary.xs(fault, level="condition")
    assert rows.applied.to_dict() == {"fixed": "no sensors", "actuated": "yes", "greedy": "yes"}
    assert (rows.mean_delay_s_vs_nominal != 0).to_dict() == {"fixed": False, "actuated": True, "greedy": True}
    assert rows.longest_wait_s.max() <= 120


def test_terminal_and_rebuilt_report_list_failed_conditions(stress_run):
    directory, _, stdout = stress_run
    assert max(len(line) for line in stdout.splitlines()[:-1]) <= 80
    assert "fixed: Breaks in" in stdout
    assert report(directory).report.read_text() == (directory / "report.html").read_text()


def test_overriding_induction_loops_without_fault_preserves_delay():
    layout = load_layout(write_junction("s"))
    (actuated,) = build_controller_specs(["actuated"], layout)
    nominal = evaluate_episode(layout, EpisodeSpec(actuated, 1))
    overridden = evaluate_episode(layout, EpisodeSpec(actuated, 1, SensorFaults(missed=1e-12)))
    assert overridden.applied
    assert overridden.metrics["mean_delay_s"] == nominal.metrics["mean_delay_s"]


def test_each_detector_runs_every_stuck_fault_and_reports_unapplied_ones():
    result = traffic_rl.stress(
        write_junction("s", "delay_based"), "existing,pretrained", 1, each_detector=True, workers=1, end=300
    )
    rows = result.summary.set_index(["controller", "condition"])
    stuck = [f"stuck {state}: {lane}" for state in ("on", "off") for lane in ("NC_0", "WC_0")]
    assert list(rows.loc["pretrained"].index) == ["nominal", *stuck]
    assert rows.loc["existing"].applied.tolist() == ["yes"] + ["no"] * 4
    assert rows.loc["pretrained"].violations.sum() == 0
    assert "existing: stuck on: NC_0" in result.report.read_text()
