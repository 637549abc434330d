"""A user's function or object as a controller."""

import hashlib
import random
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from controller_helpers import Recorder, run_in_environment
from gymnasium.spaces import Discrete

import traffic_rl
from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.factory import build_controller_specs, resolve_controller_names
from traffic_rl.control.user_controller import build_user_spec
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError
from traffic_rl.evaluation.findings import select_primary_controller, summarize_delay
from traffic_rl.evaluation.stress import NOT_APPLIED, Condition
from traffic_rl.sensors.faults import SensorFaults

EXAMPLE = Path(__file__).parents[2] / "examples" / "self_organising.py"
GREEDY_RULE = """
import numpy as np
from traffic_rl.env.flat import unflatten
from traffic_rl.env.observation import BANDS, CURRENT, HALTED, MOVING, NEAR_BANDS

class LongestQueue:
    def reset(self, env):
        self.layout = env.layout

    def select_actions(self, observations, infos):
        vectors = np.array([item["observation"] for item in observations.values()])
        lanes, service, stages = unflatten(vectors, self.layout.lanes, self.layout.stages)
        counts = np.expm1(lanes[..., : 3 * BANDS])
        halted, moving = counts[..., HALTED::3].sum(2), counts[..., MOVING : 3 * NEAR_BANDS : 3].sum(2)
        weights = service @ np.array([1, 0.7])
        halted, moving = np.matvec(weights, halted), np.matvec(weights, moving)
        scores = halted + moving + stages[..., CURRENT] * (3 * moving + 1e-3)
        masks = [info["action_mask"] for info in infos.values()]
        return dict(zip(infos, np.where(masks, scores, -np.inf).argmax(1)))
"""


@pytest.fixture(scope="module")
def layout():
    return load_layout("arterial", LayoutOptions(end=60))


class StageObservation:
    def __init__(self, episode):
        self.episode = episode

    @staticmethod
    def space(layout, row):
        return Discrete(layout.stages)

    def observe(self):
        return self.episode.interlock.stage.copy()


class Alternating:
    def __init__(self, observation=None):
        self.observation = observation

    def select_actions(self, observations, infos):
        return {agent: int(info["time_s"]) // 15 % 2 for agent, info in infos.items()}


def get_sumo_rl_observation():
    from sumo_rl.environment.observations import DefaultObservationFunction

    return DefaultObservationFunction


@pytest.mark.parametrize("get_observation", [lambda: None, lambda: StageObservation, get_sumo_rl_observation])
def test_controller_receives_what_the_environment_returns(layout, get_observation):
    expected = run_in_environment(Alternating(get_observation()), layout, seed=3)
    recorder = Recorder(Alternating(get_observation()))
    evaluate_mean_delay(layout, (build_user_spec(None, recorder, layout), 3))
    assert len(recorder.inputs) == 60
    np.testing.assert_equal(recorder.inputs, expected.inputs)


def test_file_is_evaluated_by_one_command_that_the_report_repeats():
    Path("rule.py").write_text(GREEDY_RULE)
    names = f"greedy,rule.py:LongestQueue,sotl={EXAMPLE}:SelfOrganising,fixed"
    arguments = ["evaluate", "junction", "--controllers", names, "--seeds", "1", "--end", "300"]
    code = (
        "import sys, traffic_rl.cli as c; c.main(standalone_mode=False); assert not {'ray', 'torch'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code, *arguments, "--workers", "1", "--out", "out"], check=True)
    summary = pd.read_csv("out/summary.csv").set_index("controller")
    assert summary.mean_delay_s["LongestQueue"] == summary.mean_delay_s["greedy"]
    assert summary.mean_delay_s["sotl"] < summary.mean_delay_s["fixed"]
    assert summary.violations.sum() == 0
    assert summary.user_defined.tolist() == [False, True, True, False]
    assert set(summary.best_baseline) == {"greedy"}
    findings = summarize_delay(summary.drop("sotl").reset_index())
    assert [finding.topic for finding in findings] == ["Against fixed", "Against the best baseline"]
    assert all(finding.text.startswith("LongestQueue ") for finding in findings)
    assert select_primary_controller(summary.assign(mean_delay_s=[1, 3, 2, 4]).reset_index()) == "sotl"
    page = Path("out/report.html").read_text()
    assert shlex.join(["traffic-rl", *arguments[:6]]) in page
    assert hashlib.sha256(GREEDY_RULE.encode()).hexdigest() in page
    assert len(EXAMPLE.read_text().splitlines()) <= 20


def test_objects_repeat_and_keep_no_state_between_episodes():
    class Counting:
        call_count = 0

        def select_actions(self, observations, infos):
            Counting.call_count += 1
            assert Counting.call_count == infos[next(iter(infos))]["time_s"] + 1
            return {}

    def select_randomly(observations, infos):
        return {agent: random.randrange(2) + np.random.randint(2) for agent in infos}

    controllers = {"a": select_randomly, "b": select_randomly, "c": Counting(), "d": lambda *_: {}, "base": "greedy"}
    result = traffic_rl.evaluate("junction", controllers, "1,2", end=90, workers=1, report=False)
    delays = result.episodes.pivot(index="seed", columns="controller", values="mean_delay_s")
    assert delays.a.equals(delays.b)
    assert delays.c.equals(delays.d)
    assert not delays.a.equals(delays.c)
    assert result.episodes.violations.sum() == 0
    assert set(result.summary.best_baseline) == {"base"}
    assert set(result.settings["policy_sha256"]) == {"a", "b", "c", "d"}
    assert "d=FILE.py:NAME,base=greedy" in result.settings["command"]
    assert "# a was a Python object" in result.settings["command"]


def test_global_generators_are_restored(layout):
    states = (random.getstate(), np.random.get_state())
    evaluate_mean_delay(layout, (build_user_spec(None, Alternating, layout), 1))
    np.testing.assert_equal((random.getstate(), np.random.get_state()), states)


def test_exception_is_shown_with_the_users_traceback():
    Path("rule.py").write_text("def select(observations, infos):\n    return {'signal': 1 / 0}\n")
    with pytest.raises(InputError) as error:
        traffic_rl.evaluate("junction", "rule.py:select", 4, end=60, workers=1, out="out")
    lines = str(error.value).splitlines()
    assert lines[0] == "The controller 'select', on seed 4 at 0 s, failed."
    assert lines[2].endswith('rule.py", line 2, in select')
    assert lines[-1] == "ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    ("select_actions", "message"),
    [
        (lambda *_: None, "It returned None"),
        (lambda *_: {"absent": 0}, "There is no agent 'absent'"),
        (lambda _, infos: dict.fromkeys(infos, 0.5), "Give the index of a stage"),
    ],
)
def test_invalid_actions_are_rejected(layout, select_actions, message):
    with pytest.raises(InputError, match=message):
        evaluate_mean_delay(layout, (build_user_spec("mine", select_actions, layout), 1))


@pytest.mark.parametrize(
    ("controllers", "message"),
    [
        ([3], "Give a function select_actions"),
        ([lambda observations: {}], r"must take \(observations, infos\)"),
        ([Recorder], "must take no arguments"),
        ([Alternating(observation=3)], "observation= is 3"),
        ({"fixed": Alternating}, "belongs to a built-in controller"),
        ({"a": Alternating, "A": "greedy"}, "belongs to another controller"),
        ({"../a": Alternating}, "cannot name a directory"),
        (str(EXAMPLE), "Name the controller in it"),
    ],
)
def test_invalid_controller_is_rejected_before_any_episode(layout, controllers, message):
    with pytest.raises(InputError, match=message):
        build_controller_specs(resolve_controller_names(controllers, layout), layout)


def test_existing_path_may_contain_commas_and_equals_signs(layout):
    Path("PPO_gamma=0.9,lr=0.1/checkpoint").mkdir(parents=True)
    names = ["fixed", "PPO_gamma=0.9,lr=0.1/checkpoint", "best=PPO_gamma=0.9,lr=0.1/checkpoint", "greedy"]
    assert resolve_controller_names(",".join(names), layout) == names


def test_sensor_faults_do_not_apply_to_a_sumo_rl_observation(layout):
    spec = build_user_spec(None, Alternating(get_sumo_rl_observation()), layout)
    condition = Condition("missed", "sensors", "", faults=SensorFaults(missed=0.1))
    assert condition.get_applicability(spec, layout) == NOT_APPLIED
