"""The commands of the Compose file, on machines that share neither a network stack nor a disk."""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pandas as pd
import pytest
import yaml
from cluster_helpers import TIMEOUT_S, Machine, count_iterations, wait_until
from scenario_helpers import read_tripinfo_delays, write_crossroads

import traffic_rl
from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.options import load_layout
from traffic_rl.training.scenario_bundle import ScenarioBundle

COMPOSE_FILE = Path(__file__).parents[2] / "docker" / "compose.yaml"
SERVICES = yaml.safe_load(COMPOSE_FILE.read_text())["services"]
DETECTOR = '<inductionLoop id="loop" lane="WC_0" pos="50" period="60" file="loop.xml"/>'
RULE = """
from switching_period import PERIOD_S
calls = []
def select(observations, infos):
    calls.append(None)
    return dict.fromkeys(infos, len(calls) // PERIOD_S % 2)
"""
# The time budget ends when the test creates the file `expired`, so the machine's load cannot affect the result.
DRIVER_SCRIPT = """
import sys
from pathlib import Path
from traffic_rl.cli import main
from traffic_rl.training import algorithm_spec, loop
from traffic_rl.training.settings import Settings
algorithm_spec.AlgorithmSpec.get_default_settings = lambda *_: Settings(batch_size=2048)
loop._MAX_VALIDATION_SEED_COUNT = 2
get_elapsed_s = loop.TrainingLoop._get_elapsed_s
loop.TrainingLoop._get_elapsed_s = lambda self: get_elapsed_s(self) + (6000 if Path("expired").exists() else 0)
main(sys.argv[2:])
"""


@pytest.mark.slow
def test_cluster_trains_on_driver_files_and_survives_worker_loss(tmp_path):
    token_variables = {"RAY_AUTH_TOKEN_PATH": str(tmp_path / "token")}
    (tmp_path / "hosts").write_text("127.0.0.1 localhost\n10.77.0.1 head\n")
    with ExitStack() as stack:
        hub, *machines = (
            stack.enter_context(closing(Machine(tmp_path / name))) for name in ("hub", "head", "one", "two", "driver")
        )
        head, *workers, driver = machines
        for host_id, machine in enumerate(machines, start=1):
            machine.connect_to_bridge(hub, host_id)
            machine.run_shell(f"mount --bind {tmp_path}/hosts /etc/hosts")
            if machine is not driver:
                machine.run_shell(f"mount -t tmpfs hidden {driver.directory}")
        config = write_crossroads(driver.directory / "private", additional=DETECTOR, config='<end value="200"/>')
        (config.parent / "switching_period.py").write_text("PERIOD_S = 17")
        (config.parent / "rule.py").write_text(RULE)
        controllers = f"fixed,{config.parent}/rule.py:select"
        workers[0].run_command("test", "-e", config, expected_status=1)

        def wait_for_node(machine, node):
            wait_until(lambda: "Ray runtime started" in node.log_path.read_text(), node)
            machine.run_command(*SERVICES["worker"]["healthcheck"]["test"][1:], **token_variables)

        wait_for_node(head, head.start_process(*SERVICES["head"]["command"], **token_variables))
        assert (tmp_path / "token").stat().st_mode & 0o077 == 0
        worker_command = SERVICES["worker"]["command"]
        output = workers[0].run_command(*worker_command, RAY_AUTH_TOKEN="wrong", expected_status=2)
        assert "refuses a machine without its token" in output
        nodes = [machine.start_process(*worker_command, **token_variables) for machine in workers]
        for machine, node in zip(workers, nodes, strict=True):
            wait_for_node(machine, node)

        options = ["--minutes=100", f"--controllers={controllers}", "--seeds=1,2", "--keep-sumo-output", "--out=out"]
        job = driver.start_process(
            "python", "-c", DRIVER_SCRIPT, *SERVICES["run"]["entrypoint"], config, *options, **token_variables
        )
        output_directory = driver.directory / "out"
        wait_until(lambda: count_iterations(output_directory) >= 2, job)
        progress_before = pd.read_csv(output_directory / "progress.csv")
        workers[0].close()
        wait_until(lambda: count_iterations(output_directory) >= len(progress_before) + 3, job)
        (driver.directory / "expired").touch()
        assert job.wait(TIMEOUT_S) == 0, job.log_path.read_text()
        assert "Traceback" not in job.log_path.read_text()

    progress_after = pd.read_csv(output_directory / "progress.csv")
    pd.testing.assert_frame_equal(progress_after[: len(progress_before)], progress_before)
    assert progress_after.decisions.diff()[1:].min() > 0
    local_episodes = traffic_rl.evaluate(config, f"{controllers},{output_directory}", "1,2", workers=1).episodes
    remote_episodes = pd.read_csv(output_directory / "episodes.csv")
    assert list(remote_episodes.mean_delay_s) == pytest.approx(list(local_episodes.mean_delay_s))
    delays_s = read_tripinfo_delays(output_directory / "sumo/trained/2/tripinfo.xml")
    assert sum(delays_s) / len(delays_s) == pytest.approx(remote_episodes.mean_delay_s.iloc[-1])
    assert "<interval" in (output_directory / "sumo/fixed/1/loop.xml").read_text()


def evaluate_fixed_plan(layout):
    (spec,) = build_controller_specs(["fixed"], layout)
    return evaluate_mean_delay(layout, (spec, 1))


def test_bundle_contains_files_referenced_by_additional_files(tmp_path):
    directory = tmp_path / "R&D"
    config = write_crossroads(directory, additional='<include href="more/signs.xml"/>')
    (directory / "more").mkdir()
    (directory / "more/signs.xml").write_text('<a><variableSpeedSign id="s" lanes="WC_0" file="../steps.xml"/></a>')
    (directory / "steps.xml").write_text('<vss><step time="0" speed="3"/></vss>')
    layout = load_layout(config)
    expected_delay_s = evaluate_fixed_plan(layout)
    assert expected_delay_s != evaluate_fixed_plan(load_layout(write_crossroads(tmp_path / "plain")))
    bundle = ScenarioBundle(layout)
    shutil.rmtree(directory)
    assert evaluate_fixed_plan(bundle.unpack(tmp_path / "unpacked")) == expected_delay_s
