"""`train` and `run` as a user starts, stops and resumes them."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from cluster_helpers import (
    TIMEOUT_S,
    Machine,
    Workspace,
    count_iterations,
    find_processes,
    find_ray_directories,
    wait_until,
)
from scenario_helpers import write_crossroads

import traffic_rl
from traffic_rl.cli import main
from traffic_rl.control.learned import load_named_policy
from traffic_rl.policy.checkpoint import Policy, read_tensors
from traffic_rl.training import cluster

# Imports the CLI, and makes batches and validations small enough for a test.
SCRIPT_PREAMBLE = """
from traffic_rl.cli import main
from traffic_rl.training import algorithm_spec, loop, settings
algorithm_spec.AlgorithmSpec.get_default_settings = lambda *_: settings.Settings(batch_size=512)
loop._MAX_VALIDATION_SEED_COUNT = 2
"""


@pytest.mark.slow
def test_training_resumes_after_sigkill_and_stops_cleanly_on_sigint(tmp_path):
    config = write_crossroads(tmp_path / "crossroads", config='<end value="100"/>')
    command = [sys.executable, "-c", f"{SCRIPT_PREAMBLE}main()", "train", config, "--minutes=100", "--workers=1"]
    with closing(Workspace(tmp_path / "workspace")) as workspace:
        first_run = workspace.start_process(*command)
        (output_directory,) = wait_until(lambda: list(workspace.directory.glob("results/*")), first_run)
        wait_until(lambda: count_iterations(output_directory) >= 6, first_run)
        (ray_directory,) = find_ray_directories(find_processes(workspace.directory))
        first_run.kill()
        # Ray's two idle agents take a minute to exit.
        wait_until(lambda: len(find_processes(workspace.directory)) <= 2)
        workspace.close()
        shutil.rmtree(ray_directory)
        progress_before = pd.read_csv(output_directory / "progress.csv")
        state_before, _ = read_tensors(output_directory / "checkpoint.safetensors")

        second_run = workspace.start_process(*command, "--resume")
        wait_until(lambda: count_iterations(output_directory) >= len(progress_before) + 3, second_run)
        (ray_directory,) = find_ray_directories(find_processes(workspace.directory))
        os.killpg(second_run.pid, signal.SIGINT)
        assert second_run.wait(TIMEOUT_S) == 130
        wait_until(lambda: not find_processes(workspace.directory))

    progress_after = pd.read_csv(output_directory / "progress.csv")
    pd.testing.assert_frame_equal(progress_after[: len(progress_before)], progress_before)
    assert progress_after.wall_s.is_monotonic_increasing
    assert progress_after.simulated_s.is_monotonic_increasing
    step_count = read_tensors(output_directory / "checkpoint.safetensors")[0]["score_weight/step"]
    assert step_count > state_before["score_weight/step"] > 0
    assert load_named_policy(output_directory).settings["validation_delay_s"] == pytest.approx(
        progress_after.validation_delay_s.min()
    )
    *progress_lines, last_line = filter(None, second_run.log_path.read_text().splitlines())
    assert all(line.startswith("Training: ") for line in progress_lines)
    assert last_line.startswith(f"Stopped. The best policy so far is in results/{output_directory.name}.")
    assert not ray_directory.exists()
    assert {path.name for path in workspace.directory.iterdir()} == {"results"}


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed.")
def test_runs_stay_on_loopback_after_user_imported_ray(tmp_path):
    """Two runs in one process. The first completes, and only the main process of the second is interrupted."""
    config = write_crossroads(tmp_path / "crossroads", config='<end value="100"/>')
    script = f"""import os, ray, traffic_rl{SCRIPT_PREAMBLE}
variables = dict(os.environ)
traffic_rl.run({str(config)!r}, 0.05, controllers="fixed", seeds="1,2", workers=1, out="first")
assert not ray.is_initialized() and not [name for name in os.environ if "RAY" in name and name not in variables]
open("pid", "w").write(str(os.getpid()))
main(["run", {str(config)!r}, "--minutes=100", "--workers=1", "--out=second"])"""
    strace_command = [
        "strace",
        "-fqq",
        "--seccomp-bpf",
        "-e",
        "trace=connect,sendto,sendmsg,sendmmsg,bind",
        "-o",
        "trace",
    ]
    with closing(Machine(tmp_path / "hub")) as hub, closing(Machine(tmp_path / "workspace")) as machine:
        machine.connect_to_bridge(hub, 1)
        process = machine.start_process(*strace_command, "python", "-c", script)
        wait_until(lambda: count_iterations(machine.directory / "second") >= 2, process)
        listening = [line.split()[4] for line in machine.run_command("ss", "-Htuln").splitlines()]
        machine.run_shell("kill -INT $(cat pid)")
        assert process.wait(TIMEOUT_S) == 130, process.log_path.read_text()  # strace ends only once every process has.

    loopback = r"\[?(::ffff:)?127\.0\.0\.1\]?|\[?::1\]?"
    assert listening
    assert all(re.fullmatch(loopback, item.rpartition(":")[0]) for item in listening), listening
    # A bind to port 0 is how Ray finds a free port; whether anything listens is checked above.
    calls = re.findall(r'(\w+)\(.*_port=htons\((\d+)\).*?"([\da-f.:]+)"', (machine.directory / "trace").read_text())
    assert "connect" in {call for call, _, _ in calls}
    assert not {
        (call, port, host)
        for call, port, host in calls
        if not re.fullmatch(loopback, host) and (call, port) != ("bind", "0")
    }
    first_directory = machine.directory / "first"
    assert list(pd.read_csv(first_directory / "episodes.csv").controller) == ["fixed", "fixed", "trained", "trained"]
    assert all((first_directory / name).exists() for name in ("summary.csv", "progress.csv", "policy.safetensors"))
    assert json.loads((first_directory / "training.json").read_text())["scenarios"][0]["sha256"]
    assert load_named_policy(machine.directory / "second").settings["validation_delay_s"] > 0
    assert "The best policy so far is in second" in process.log_path.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train", "Name one or more scenarios"),
        ("train junctoin", "Did you mean 'junction'?"),
        ("train junction --minutes 0", "--minutes is 0"),
        ("train junction --minutes nan", "--minutes is nan"),
        ("train junction --steps 0", "--steps is 0"),
        ("train junction --steps 100 --minutes 1", "--steps replaces --minutes"),
        ("run junction --steps 100 --minutes 2.5", "--steps replaces --minutes"),
        ("train junction --reward missing.py:reward", "Cannot read missing.py"),
        ("train junction --observation missing.py:observe", "Cannot read missing.py"),
        ("run junction --module missing.py:Module", "Cannot read missing.py"),
        ("train junction --workers 0", "--workers is 0"),
        ("train junction --seed -1", "--seed is -1"),
        ("train junction --algo sac", "'sac' is not one of"),
        ("train junction --from nowhere", "nowhere is missing or damaged"),
        ("train junction --from per_signal", "one network per signal"),
        ("train junction --from per_signal --per-signal", "one network per signal"),
        ("train junction arterial --per-signal", "belongs to one scenario"),
        ("train --generated 4 --algo dqn", "observations of one size"),
        ("train --generated 4 --yellow 3", "Leave out yellow"),
        ("train junction --out per_signal", "never overwritten"),
        ("train junction --resume", "Name the directory with --out"),
        ("train junction --resume --out per_signal", "begun with other 'scenarios'"),
        ("train junction --address ray://head:10001", "Give the Ray head's host and port"),
        ("run junction --controllers fixd", "Did you mean 'fixed'?"),
        ("run junction --controllers per_signal", "has one policy per signal"),
        ("run junction --seeds one", "--seeds contains 'one'"),
    ],
)
def test_invalid_input_is_rejected_before_ray_starts(arguments, message, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "isolate_ray", lambda *_, **__: pytest.fail("Ray was started."))
    (tmp_path / "per_signal").mkdir()
    (tmp_path / "per_signal/training.json").write_text("{}")
    weights = {name: np.stack([weight]) for name, weight in load_named_policy("pretrained").weights.items()}
    Policy(weights, signal_ids=("elsewhere",)).save(tmp_path / "per_signal/policy.safetensors")
    result = CliRunner().invoke(main, arguments.split())
    assert result.exit_code == 2, result.output
    assert message in result.output
    assert not (tmp_path / "results").exists()


def test_address_without_listener_is_rejected(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(traffic_rl.InputError, match="No Ray head answers"):
            traffic_rl.train("junction", address=f"127.0.0.1:{unused.getsockname()[1]}")
    assert not (tmp_path / "results").exists()


def test_input_validation_imports_neither_ray_nor_pytorch():
    modules = ", ".join(f"traffic_rl.api.{name}" for name in ("run", "tune"))
    code = f"import sys, {modules}; assert not {{'ray', 'torch'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
