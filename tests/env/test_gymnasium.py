"""The registered id, vector environments, and Stable-Baselines3."""

import runpy
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common import env_checker
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

import traffic_rl
from traffic_rl.env.single import SignalGymEnv

ENV_ID = "traffic_rl:TrafficSignal-v0"
OPTIONS = {"decision_interval": 20}
ACTIONS = (0, 1, 1, 0, 1, 0)

pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


def run_actions(env, seed):
    """Return the rewards of `ACTIONS`, which are a whole episode, and its mean delay."""
    env.reset(seed=seed)
    results = [env.step(action) for action in ACTIONS]
    return [reward for _, reward, *_ in results], results[-1][4]["metrics"]["mean_delay_s"]


@pytest.fixture(scope="module")
def expected_by_seed(crossroads):
    with closing(traffic_rl.gym_env(crossroads, **OPTIONS)) as env:
        return {seed: run_actions(env, seed) for seed in (1, 2)}


def assert_vector_env_matches(vector_env, expected_by_seed):
    with closing(vector_env):
        vector_env.reset(seed=1)
        results = [vector_env.step(np.full(vector_env.num_envs, action)) for action in ACTIONS]
        for index in range(vector_env.num_envs):
            rewards = [rewards[index] for _, rewards, *_ in results]
            assert (rewards, results[-1][4]["metrics"]["mean_delay_s"][index]) == expected_by_seed[1 + index]
        *_, infos = vector_env.step(np.zeros(vector_env.num_envs, int))  # The automatic reset.
        assert not infos["time_s"].any()
        assert np.array_equal(vector_env.call("action_masks"), infos["action_mask"])


@pytest.mark.parametrize(
    "imports",
    ["import gymnasium, traffic_rl", "import sys, traffic_rl; assert 'numpy' not in sys.modules; import gymnasium"],
)
def test_id_is_registered_in_either_import_order(imports):
    subprocess.run([sys.executable, "-c", f"{imports}; gymnasium.spec('TrafficSignal-v0')"], check=True)


@pytest.mark.filterwarnings("error")
def test_make_returns_gym_env_that_passes_checkers(crossroads, expected_by_seed, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with closing(gymnasium.make(ENV_ID, scenario=crossroads, render_mode="rgb_array", **OPTIONS)) as env:
        assert isinstance(env.unwrapped, SignalGymEnv)
        assert run_actions(env, 1) == expected_by_seed[1]
        env_checker.check_env(env, skip_render_check=False)
        check_env(env.unwrapped)


def test_sync_vector_env_equals_single_envs(crossroads, expected_by_seed):
    assert_vector_env_matches(gymnasium.make_vec(ENV_ID, 2, "sync", scenario=crossroads, **OPTIONS), expected_by_seed)


@pytest.mark.parametrize(("context", "env_count"), [("fork", 2), ("forkserver", 1)])
def test_async_vector_env_equals_single_envs(crossroads, expected_by_seed, context, env_count):
    vector_env = gymnasium.make_vec(ENV_ID, env_count, "async", {"context": context}, scenario=crossroads, **OPTIONS)
    assert_vector_env_matches(vector_env, expected_by_seed)


def test_daemonic_fork_of_running_env_leaves_parent_episode_intact(crossroads, expected_by_seed):
    with closing(traffic_rl.gym_env(crossroads, **OPTIONS)) as env:
        env.reset(seed=2)
        with closing(SubprocVecEnv([lambda: env], "fork")) as vector_env:
            vector_env.seed(1)
            vector_env.reset()
            results = [vector_env.step(np.array([action])) for action in ACTIONS]
        assert [rewards[0] for _, rewards, *_ in results] == expected_by_seed[1][0]
        infos = [env.step(action)[4] for action in ACTIONS]
        assert infos[-1]["metrics"]["mean_delay_s"] == expected_by_seed[2][1]


def test_subproc_vec_env_returns_masks_frames_and_metrics(crossroads, expected_by_seed):
    create_vector_env = partial(SubprocVecEnv, start_method="fork")
    env_kwargs = {"scenario": crossroads, **OPTIONS}
    with closing(make_vec_env(ENV_ID, seed=1, env_kwargs=env_kwargs, vec_env_cls=create_vector_env)) as vector_env:
        observations = vector_env.reset()
        assert data_equivalence(get_action_masks(vector_env), observations["action_mask"].astype(bool))
        assert vector_env.render().ndim == 3
        *_, (info,) = [vector_env.step(np.array([action])) for action in ACTIONS][-1]
    expected_rewards, expected_delay_s = expected_by_seed[1]
    assert info["metrics"]["mean_delay_s"] == expected_delay_s
    assert info["episode"]["r"] == pytest.approx(sum(expected_rewards))


def test_maskable_ppo_example_evaluates_its_model(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["maskable_ppo.py", "480"])
    evaluation = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "maskable_ppo.py"))["evaluation"]
    episodes = evaluation.episodes[evaluation.episodes.controller == "maskable_ppo"]
    assert episodes.arrived.gt(0).tolist() == [True, True]
    assert episodes.violations.sum() == 0
    assert "maskable_ppo" in evaluation.report.read_text()
