"""A setting is either used, or rejected and omitted from the provenance."""

import pytest

import traffic_rl
from traffic_rl.env.options import load_layout
from traffic_rl.training.algorithm_spec import build_algorithm_spec
from traffic_rl.training.settings import Settings


class ZeroReward:
    def reward(self):
        return [0]


@pytest.mark.parametrize("reward", [ZeroReward, "queue", {"downstream": 0.5}])
def test_settings_accept_only_reward_weights(reward):
    with pytest.raises(traffic_rl.InputError, match="only the weights of the built-in reward"):
        Settings(reward=reward)


@pytest.mark.parametrize(
    ("algo", "per_signal", "name"), [("dqn", False, "clip"), ("appo", False, "gae_lambda"), ("ppo", True, "guidance")]
)
def test_ignored_setting_is_rejected_if_changed_and_never_recorded(algo, per_signal, name):
    with pytest.raises(traffic_rl.InputError, match=f"{algo} has no use for the setting '{name}'"):
        traffic_rl.train("junction", algo=algo, per_signal=per_signal, settings=Settings(**{name: 0.5}))
    algorithm = build_algorithm_spec(algo, per_signal, None, [load_layout("junction")])
    for settings in (Settings(), algorithm.get_default_settings()):
        recorded_settings = algorithm.describe_settings(settings)
        assert name not in recorded_settings
        assert recorded_settings["epochs"] == settings.epochs
