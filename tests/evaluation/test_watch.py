"""`watch` displays the same episode that `evaluate` measures."""

import os
import shutil
import subprocess
import sys

import pytest
from scenario_helpers import run_cli, write_crossroads

from traffic_rl.api.watch import record_programs, watch
from traffic_rl.control.factory import build_controller_specs, resolve_controller_names
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.options import load_layout
from traffic_rl.evaluation.episodes import EpisodeSpec, evaluate_episode


@pytest.mark.parametrize(
    "times", ['<end value="300"/>', '<begin value="77"/><end value="300"/><step-length value="0.3"/>']
)
def test_recorded_programs_reproduce_traffic(times):
    layout = load_layout(write_crossroads("s", config=times))
    (greedy,) = build_controller_specs(["greedy"], layout)
    recorded = ControllerSpec("recorded", programs=record_programs(layout, greedy, 3))
    live = evaluate_episode(layout, EpisodeSpec(greedy, 3)).metrics
    replayed = evaluate_episode(layout, EpisodeSpec(recorded, 3)).metrics
    assert len(recorded.programs["C"][0].phases) > 10
    assert (replayed["mean_delay_s"], replayed["arrived"]) == (live["mean_delay_s"], live["arrived"])


def test_users_controller_is_replayed(monkeypatch):
    def alternate(observations, infos):
        return {"C": int(infos["C"]["time_s"]) // 20 % 2}

    calls = []
    monkeypatch.setattr("traffic_rl.api.watch.require_display", lambda: None)
    monkeypatch.setattr("traffic_rl.api.watch.run_gui", lambda *arguments: calls.append(arguments))
    config = write_crossroads("s", config='<end value="100"/>')
    watch(config, alternate, seed=3)
    layout = load_layout(config)
    (spec,) = build_controller_specs(resolve_controller_names([alternate], layout), layout)
    assert calls[0][2] == record_programs(layout, spec, 3)


def test_missing_display_is_reported():
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    process = run_cli("watch", write_crossroads("s"), "--controller", "greedy", env=environment)
    assert process.returncode == 2
    assert "no display" in process.stderr
    assert "Traceback" not in process.stderr


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_gui_runs_to_end_and_exits():
    command = [
        sys.executable,
        "-m",
        "traffic_rl",
        "watch",
        write_crossroads("s"),
        "--controller",
        "greedy",
        "--end",
        "30",
    ]
    process = subprocess.run(
        ["xvfb-run", "-a", *command, "--speed", "1000"], capture_output=True, text=True, timeout=300
    )
    assert process.returncode == 0, process.stderr
