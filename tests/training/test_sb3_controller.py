"""A Stable-Baselines3 model selects the same actions as a controller as through its own `predict`."""

import zipfile
from pathlib import Path

import numpy as np
import pytest
from controller_helpers import run_in_environment
from gymnasium.wrappers import FlattenObservation
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import traffic_rl
from traffic_rl.control.factory import build_controller_specs
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError
from traffic_rl.training.sb3_controller import Sb3Controller

OPTIONS = {"end": 200, "decision_interval": 5}


def create_env(**options):
    return traffic_rl.gym_env("junction", **OPTIONS, **options)


def create_sumo_rl_env():
    from sumo_rl.environment.observations import DefaultObservationFunction

    return create_env(observation=DefaultObservationFunction)


def predict_episode(model, env):
    observation, info = env.reset(seed=1)
    actions = []
    state = None
    is_truncated = False
    while not is_truncated:
        keywords = {"action_masks": info["action_mask"]} if isinstance(model, MaskablePPO) else {}
        if normalization := model.get_vec_normalize_env():
            observation = normalization.normalize_obs(observation)
        action, state = model.predict(observation, state, deterministic=True, **keywords)
        actions.append(int(action))
        observation, _, _, is_truncated, info = env.step(actions[-1])
    env.close()
    return actions


def select_episode(controller):
    layout = load_layout("junction", LayoutOptions(**OPTIONS))
    controller.check_layout(layout)
    return [actions[layout.ids[0]] for actions in run_in_environment(controller, layout, 1).actions]


def randomize_weights(model):
    """Make the actions depend on the observation, which the initial weights hardly do."""
    for name, parameter in model.policy.named_parameters():
        parameter.data.normal_(std=0.0 if "bias" in name else 0.3)


@pytest.mark.parametrize(
    ("algorithm", "policy", "make_env", "keywords"),
    [
        (MaskablePPO, "MultiInputPolicy", create_env, {}),
        (RecurrentPPO, "MlpLstmPolicy", lambda: FlattenObservation(create_env()), {}),
        (DQN, "MlpPolicy", create_sumo_rl_env, {"buffer_size": 10}),
    ],
)
def test_saved_model_selects_its_own_actions(algorithm, policy, make_env, keywords):
    env = make_env()
    model = algorithm(policy, env, seed=1, **keywords)
    randomize_weights(model)
    model.save("model")
    expected_actions = predict_episode(model, env)
    assert len(set(expected_actions)) > 1
    assert select_episode(Sb3Controller("model.zip")) == expected_actions


def test_normalization_is_applied():
    env = FlattenObservation(create_env())
    normalization = VecNormalize(DummyVecEnv([lambda: env]))
    normalization.obs_rms.update(np.random.default_rng(0).random((9, *env.observation_space.shape)))
    model = PPO("MlpPolicy", normalization, seed=1)
    randomize_weights(model)
    model.save("model")
    normalization.save("statistics.pkl")
    expected_actions = predict_episode(model, env)
    assert select_episode(Sb3Controller(model)) == expected_actions
    assert select_episode(Sb3Controller("model.zip", normalization="statistics.pkl")) == expected_actions
    assert select_episode(Sb3Controller("model.zip")) != expected_actions


def test_model_and_its_file_are_evaluated_alike():
    model = MaskablePPO("MultiInputPolicy", create_env(), seed=1)
    model.save("saved")
    result = traffic_rl.evaluate("junction", [model, "saved.zip"], 1, end=100, workers=1, report=False)
    assert result.summary.controller.tolist() == ["MaskablePPO", "saved"]
    assert result.summary.mean_delay_s.nunique() == 1
    assert result.summary.learned.all()
    assert result.settings["timing"]["decision_interval"] == 5
    with pytest.raises(InputError, match=r"saved\.zip takes observations of shape"):
        build_controller_specs(["saved.zip"], load_layout("cologne8"))


def test_other_archives_are_rejected():
    zipfile.ZipFile("empty.zip", "w").close()
    Path("text.zip").write_text("text")
    for name, message in (("empty.zip", "is not a Stable-Baselines3 model"), ("text.zip", "Cannot read text.zip")):
        with pytest.raises(InputError, match=message):
            traffic_rl.evaluate("junction", name)
