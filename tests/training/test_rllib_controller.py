"""An RLlib checkpoint selects the same actions as a controller as in RLlib's own env runner."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import ray
from controller_helpers import run_in_environment
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.connectors.env_to_module import FlattenObservations, MeanStdFilter, PrevActionsPrevRewards
from ray.rllib.core import DEFAULT_MODULE_ID
from ray.rllib.core.rl_module.default_model_config import DefaultModelConfig
from ray.tune.registry import register_env

import traffic_rl
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError
from traffic_rl.training import rllib_controller
from traffic_rl.training.multi_agent import register
from traffic_rl.training.rllib_controller import RllibController

OPTIONS = {"end": 100, "decision_interval": 5}
MODEL_CONFIG = DefaultModelConfig(fcnet_hiddens=[16], use_lstm=True, lstm_cell_size=8, max_seq_len=5)


def create_connectors(is_multi_agent):
    return lambda *_: [
        PrevActionsPrevRewards(multi_agent=is_multi_agent, n_prev_actions=2, n_prev_rewards=1),
        FlattenObservations(multi_agent=is_multi_agent),
        MeanStdFilter(multi_agent=is_multi_agent),
    ]


def build_config(scenario, is_multi_agent):
    config = (
        PPOConfig()
        .env_runners(num_env_runners=0, env_to_module_connector=create_connectors(is_multi_agent))
        .env_runners(episode_lookback_horizon=2)
        .rl_module(model_config=MODEL_CONFIG)
        .training(train_batch_size_per_learner=40, minibatch_size=20, num_epochs=1)
        .debugging(seed=1)
    )
    env_config = {"scenario": scenario, **OPTIONS}
    if not is_multi_agent:
        register_env("single-signal", lambda options: traffic_rl.gym_env(**options))
        return config.environment("single-signal", env_config=env_config)
    register()
    first_agent = load_layout(scenario).ids[0]
    return config.environment("traffic-rl", env_config=env_config).multi_agent(
        policies={"first", "others"}, policy_mapping_fn=lambda agent, *_: "first" if agent == first_agent else "others"
    )


def randomize_weights(algorithm):
    """Make the actions depend on the observation and the recurrent state, which the initial weights hardly do."""
    rng = np.random.default_rng(0)
    weights = {
        module_id: {name: rng.normal(0, "bias" not in name, array.shape).astype("f") for name, array in state.items()}
        for module_id, state in algorithm.learner_group.get_weights().items()
    }
    algorithm.learner_group.set_weights(weights)
    algorithm.env_runner.module.set_state(weights if algorithm.config.is_multi_agent else weights[DEFAULT_MODULE_ID])


def test_winner_of_the_tuner_example_is_in_the_report(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["own_tuner.py", "1"])
    result = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "own_tuner.py"))["result"]
    assert not ray.is_initialized()
    winner = result.summary.set_index("controller").loc["winner"]
    assert (winner.learned, winner.crashed, winner.violations) == (True, 0, 0)
    assert result.settings["timing"]["decision_interval"] == 5
    assert "winner=" in result.settings["command"]
    assert result.settings["policy_sha256"]["winner"] in result.report.read_text()


@pytest.mark.usefixtures("running_ray")
@pytest.mark.parametrize(("scenario", "is_multi_agent"), [("arterial", True), ("junction", False)])
def test_checkpoint_selects_the_actions_of_the_env_runner(scenario, is_multi_agent, tmp_path, monkeypatch):
    algorithm = build_config(scenario, is_multi_agent).build_algo()
    randomize_weights(algorithm)
    algorithm.env_runner.sample(num_episodes=1)  # Gives the filter its statistics.
    algorithm.save_to_path(tmp_path / "checkpoint")
    (episode,) = algorithm.env_runner.sample(num_episodes=1, explore=False)
    algorithm.stop()
    layout = load_layout(scenario, LayoutOptions(**OPTIONS))
    agent_episodes = episode.agent_episodes if is_multi_agent else {layout.ids[0]: episode}

    monkeypatch.setattr(rllib_controller, "_CHUNK_STEP_COUNT", 7)
    controller = RllibController(tmp_path / "checkpoint")
    assert controller.timing == layout.timing
    recorder = run_in_environment(controller, layout, agent_episodes[layout.ids[0]].get_infos(0)["seed"])
    for agent, agent_episode in agent_episodes.items():
        expected_actions = list(agent_episode.get_actions())
        assert len(set(expected_actions)) > 1
        assert [actions[agent] for actions in recorder.actions] == expected_actions
    with pytest.raises(InputError, match="takes observations of shape"):
        controller.check_layout(load_layout("cologne8"))


def test_incomplete_checkpoint_is_rejected():
    Path("checkpoint").mkdir()
    Path("checkpoint/rllib_checkpoint.json").write_text("{}")
    with pytest.raises(InputError, match="Give the whole checkpoint"):
        traffic_rl.evaluate("junction", "checkpoint")
