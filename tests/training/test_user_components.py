"""A user's reward, observation, module and RLlib keys in training, and the policies that they produce."""

import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
import yaml
from gymnasium import spaces
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from scenario_helpers import write_crossroads

import traffic_rl
from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.learned import load_named_policy, load_policy_spec
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.env.reward import RewardWeights
from traffic_rl.errors import InputError
from traffic_rl.policy.checkpoint import read_tensors
from traffic_rl.training.algorithm_spec import build_algorithm_spec
from traffic_rl.training.components import load_user_components
from traffic_rl.training.env_runner_common import SamplingConfig
from traffic_rl.training.factory import create_trainer
from traffic_rl.training.padding import is_paddable, merge_spaces, pad_observation
from traffic_rl.training.sampled_scenario_env import SampledScenarioEnv
from traffic_rl.training.scenario_sampler import ListScenarioSampler
from traffic_rl.training.settings import Settings
from traffic_rl.training.trainer import DecisionQuota, ValidationEpisode

ROOT = Path(__file__).parents[2]
GRAPH_MODULE = f"{ROOT}/examples/graph_attention.py:GraphAttentionModule"
SMALL_SETTINGS = {"batch_size": 64, "epochs": 1}


class SignalIndexObservation:
    """Each signal observes its own index plus 1, repeated as many times."""

    def __init__(self, episode):
        self.signal_count = len(episode.layout.ids)

    @staticmethod
    def space(layout, row):
        return spaces.Box(0, np.inf, (row + 1,))

    def observe(self):
        return [np.full(size, size, np.float32) for size in range(1, self.signal_count + 1)]


class WrongSizeObservation(SignalIndexObservation):
    def observe(self):
        return [np.zeros(9)] * self.signal_count


class ActorOnlyModule(TorchRLModule):
    def setup(self):
        self.actor = torch.nn.LazyLinear(self.model_config.get("logit_count", self.action_space.n))

    def _forward(self, batch, **kwargs):
        return {"action_dist_inputs": self.actor(batch["obs"]["observation"])}


class NeighbourModule(ActorOnlyModule):
    neighbour_hops = 1
    uses_state = True


class StateReadingActor(NeighbourModule):
    def _forward(self, batch, **kwargs):
        return {"action_dist_inputs": self.actor(batch["obs"]["state"])}


class RecurrentModule(TorchRLModule, ValueFunctionAPI):
    def setup(self):
        self.gru = torch.nn.GRU(self.observation_space["observation"].shape[0], 8, batch_first=True)
        self.head = torch.nn.Linear(8, self.action_space.n + 1)

    def get_initial_state(self):
        return {"hidden": np.zeros(8, np.float32)}

    def _forward(self, batch, **kwargs):
        features, hidden = self.gru(batch["obs"]["observation"], batch["state_in"]["hidden"][None])
        outputs = self.head(features)
        return {"action_dist_inputs": outputs[..., 1:], "values": outputs[..., 0], "state_out": {"hidden": hidden[0]}}

    def compute_values(self, batch, embeddings=None):
        return self._forward(batch)["values"]


@pytest.fixture(scope="module")
def arterial():
    """Four signals in a row."""
    return load_layout("arterial", LayoutOptions(end=60, decision_interval=5))


@pytest.fixture
def local_sampling(running_ray, monkeypatch):
    """Make `train` sample in this process, because a remote worker takes seconds to start."""
    monkeypatch.setattr("traffic_rl.api.train.resolve_cluster_worker_count", lambda _: 0)


def open_trainer(algo, layout, per_signal=False, **components):
    algorithm = build_algorithm_spec(algo, per_signal, None, [layout], load_user_components(**components))
    settings = replace(algorithm.get_default_settings(), **SMALL_SETTINGS)
    return closing(create_trainer(algorithm, ListScenarioSampler([layout]), settings, 0, [0, 0]))


def open_training_env(layout, **components):
    algorithm = build_algorithm_spec("dqn", False, None, [layout], load_user_components(**components))
    config = SamplingConfig.create(ListScenarioSampler([layout]), Settings(fault_rate=0), [0])
    config = replace(config, components=algorithm.components, architecture=algorithm.architecture)
    return closing(SampledScenarioEnv(config.to_env_config()))


@pytest.mark.usefixtures("local_sampling")
def test_reward_determines_which_road_is_served():
    """Only one road has traffic. Rewarding either stage must keep it green, even where that maximizes the delay."""
    demand = '<flow id="we" from="WC" to="CE" end="100" period="4"/>'
    scenario = write_crossroads("roads", demand, length=80, one_way=True)
    options = {"end": 100, "decision_interval": 5}
    layout = load_layout(scenario, LayoutOptions(**options))
    settings = Settings(learning_rate=3e-3, discount=0.8, batch_size=64, minibatch_size=32, epochs=4, fault_rate=0)
    delays_s = []
    for stage in (0, 1):

        class StageReward:
            rewarded_stage = stage

            def __init__(self, episode):
                self.episode = episode

            def reward(self):
                return self.episode.observe().stage == self.rewarded_stage

        training = traffic_rl.train(scenario, steps=640, reward=StageReward, settings=settings, **options)
        assert read_tensors(training.folder / "policy.safetensors")[1]["format_version"] == "3"
        delays_s.append(evaluate_mean_delay(layout, (load_policy_spec(training.folder, layout), 1)))
    busy_stage = int(layout.service[0, :, [zone.lane for zone in layout.zones].index("WC_0"), 0].argmax())
    assert delays_s[busy_stage] < 5  # A permanent green gives 2 s.
    assert delays_s[1 - busy_stage] > 30


@pytest.mark.usefixtures("running_ray")
def test_reward_is_summed_over_held_decisions_without_shaping():
    layout = load_layout("junction", LayoutOptions(end=60))
    with open_training_env(layout, reward=lambda signal: 2.0) as env, open_training_env(layout) as default_env:
        for item in (env, default_env):
            item.reset()
        rewards = [env.step({"signal0": 0})[1] for _ in range(12)]
        for _ in range(12):
            default_env.step({"signal0": 0})
        assert rewards == [{"signal0": 10.0}] * 12
        assert env.pop_counters().lost_s == pytest.approx(default_env.pop_counters().lost_s)


@pytest.mark.usefixtures("running_ray")
def test_module_receives_requested_neighbourhood_and_state(arterial):
    with open_training_env(arterial, observation=SignalIndexObservation, module=NeighbourModule) as env:
        samples, _ = env.reset()
        assert all(env.observation_spaces[agent].contains(sample) for agent, sample in samples.items())
    first, second = samples["signal0"]["inputs"], samples["signal1"]["inputs"]
    assert first["signal_indices"].tolist() == [0, 1, -1]
    assert first["graph_observations"].tolist() == [[1, 0, 0, 0], [2, 2, 0, 0], [0, 0, 0, 0]]
    assert first["adjacency"].tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
    assert second["signal_indices"].tolist() == [1, 0, 2]
    assert second["adjacency"].tolist() == [[0, 1, 1], [1, 0, 0], [1, 0, 0]]
    assert second["state"].tolist() == [1, 2, 2, 3, 3, 3, 4, 4, 4, 4]
    with open_training_env(arterial, module=ActorOnlyModule) as env:
        assert env.reset()[0]["signal0"]["inputs"].keys() == {"observation", "action_mask"}


@pytest.mark.usefixtures("running_ray")
@pytest.mark.parametrize(
    ("algo", "per_signal", "components"),
    [
        ("appo", False, {"module": GRAPH_MODULE, "reward": "queue"}),
        ("dqn", False, {"module": GRAPH_MODULE}),
        ("dqn", False, {"module": RLModuleSpec(ActorOnlyModule)}),
        ("ppo", True, {"observation": SignalIndexObservation}),
        ("ppo", False, {"module": RecurrentModule}),
    ],
)
def test_module_trains_selects_legal_stages_and_is_saved(algo, per_signal, components, arterial, monkeypatch):
    original_step = SampledScenarioEnv.step

    def step_with_legal_actions(env, actions):
        assert all(
            mask[action]
            for mask, action in zip(env._env._last_result.action_masks, map(actions.get, env.agents), strict=True)
        )
        return original_step(env, actions)

    monkeypatch.setattr(SampledScenarioEnv, "step", step_with_legal_actions)
    with open_trainer(algo, arterial, per_signal, **components) as trainer:
        initial_weights = trainer.get_policy().weights
        trainer.train_iteration(1e-3, pause_sampling=True, quota=DecisionQuota(128, 128))
        policy = trainer.get_policy()
        delays_s = trainer.validate_policy(policy, [ValidationEpisode(0, 1)])
        state = trainer.get_state()
        trainer.set_state(initial_weights)
        trainer.set_state(state)
        np.testing.assert_equal(trainer.get_state(), state)
    assert all(np.any(weight != initial_weights[name]) for name, weight in policy.weights.items())
    policy.save(Path("policy.safetensors"))
    assert [evaluate_mean_delay(arterial, (load_policy_spec(Path(), arterial), 1))] == delays_s


@pytest.mark.usefixtures("local_sampling")
@pytest.mark.slow
def test_documented_components_train_resume_and_evaluate_in_new_process():
    (code,) = re.findall(r"^```py\n(.*?)^```", (ROOT / "docs/custom-training.md").read_text(), re.DOTALL | re.MULTILINE)
    Path("mine.py").write_text(code)
    components = {"reward": "mine.py:HaltedReward", "observation": "mine.py:HaltedCounts", "module": "mine.py:Network"}
    options = {"end": 60, "out": "out", "settings": Settings(**SMALL_SETTINGS), **components}
    update_counts = []
    for steps in (64, 128):
        training = traffic_rl.train("arterial", steps=steps, resume=steps > 64, **options)
        update_counts.append(read_tensors(Path("out/checkpoint.safetensors"))[0]["network.actor.weight/step"])
    assert training.progress.decisions.iloc[-1] == 128
    assert update_counts[1] == 2 * update_counts[0] > 0
    with pytest.raises(InputError, match="other 'components'"):
        traffic_rl.train("arterial", steps=256, resume=True, **options | {"reward": "queue"})

    Path("mine.py").unlink()
    Path("out").rename("moved")
    arguments = ["evaluate", "arterial", "--end=60", "--controllers=moved", "--seeds=1", "--workers=1", "--out=report"]
    subprocess.run([sys.executable, "-m", "traffic_rl", *arguments], check=True)
    assert pd.read_csv("report/episodes.csv").controller.tolist() == ["moved"]

    policy = load_named_policy("moved")
    continued = build_algorithm_spec("dqn", False, policy, [load_layout("arterial")])
    assert continued.components.describe() == {"observation": "HaltedCounts", "module": "Network"}
    with pytest.raises(InputError, match="than the policy's module was built for"):
        load_policy_spec("moved", load_layout("cologne8"))
    Path("moved/user_code/module.py").unlink()
    with pytest.raises(InputError, match="needs its module 'Network'"):
        load_named_policy("moved")


@pytest.mark.usefixtures("running_ray")
def test_example_experiment_tunes_graph_attention_module():
    experiment = yaml.safe_load((ROOT / "examples/graph_attention.yaml").read_text())
    experiment |= {"module": f"{ROOT}/examples/{experiment['module']}", "steps": 64, "controllers": ["fixed"]}
    experiment |= {"validation_seeds": 1, "evaluation_seeds": 1}
    experiment["space"] = {name: values[:1] for name, values in experiment["space"].items()}
    experiment["settings"] |= {"end": 60, **SMALL_SETTINGS}
    Path("experiment.yaml").write_text(yaml.safe_dump(experiment))
    tuning = traffic_rl.tune("experiment.yaml", workers=1)
    assert tuning.best == {"rllib.model_config.head_count": 1}
    assert load_named_policy(tuning.folder).architecture.model_config == {"head_count": 1}
    assert "tuned" in set(tuning.evaluations[0].episodes.controller)


@pytest.mark.usefixtures("running_ray")
def test_rllib_keys_override_config(arterial):
    with open_trainer(
        "ppo", arterial, rllib={"lr": 0.0, "lambda_": 0.5, "train_batch_size_per_learner": 20}
    ) as trainer:
        initial_weights = trainer.get_policy().weights
        assert trainer.train_iteration(1e-3, pause_sampling=True, quota=DecisionQuota(1, 80)).decision_count == 80
        assert trainer.algorithm.config.lambda_ == 0.5
        np.testing.assert_equal(trainer.get_policy().weights, initial_weights)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reward": "qeue"}, "Did you mean 'queue'"),
        ({"reward": lambda signal: 1 / 0}, "(?s)test_user_components.py.*ZeroDivisionError"),
        ({"observation": WrongSizeObservation}, r"has the shape \(9,\)"),
        ({"observation": SignalIndexObservation, "start": "pretrained"}, "do not fit your module or observation"),
        ({"module": dict}, "not an RLModule class"),
        ({"module": ActorOnlyModule}, "ppo needs a critic"),
        ({"module": ActorOnlyModule, "rllib": {"model_config.logit_count": 99}}, r"has the shape \(2, 99\)"),
        ({"module": StateReadingActor}, "KeyError: 'state'"),
        ({"module": RecurrentModule, "algo": "dqn"}, "cannot train a recurrent module"),
        ({"rllib": {"clip_parm": 0.1}}, "Did you mean 'clip_param'"),
        ({"rllib": {"num_env_runners": 3}}, "Use --workers"),
        ({"rllib": {"gamma": "high"}}, "Give a number"),
        ({"rllib": {"model_config.width": 3}}, "built-in network has no model_config"),
    ],
)
def test_invalid_component_is_rejected_before_training(arguments, message):
    with pytest.raises(InputError, match=message):
        traffic_rl.train("junction", out="out", **arguments)
    assert not Path("out").exists()


def test_reward_weights_keep_array_runner(arterial):
    weights = RewardWeights(downstream=0)
    algorithm = build_algorithm_spec("ppo", False, None, [arterial], load_user_components(weights))
    assert algorithm.uses_array_runner
    assert algorithm.describe_settings(Settings())["reward"]["downstream"] == 0


def test_nested_spaces_are_merged_and_padded():
    def build_space(size):
        return spaces.Dict(grid=spaces.Box(0, 1, (size, 3 - size)), pair=spaces.Tuple([spaces.Discrete(size)]))

    merged_space = merge_spaces([build_space(1), build_space(2)])
    padded = pad_observation({"grid": [[0.5, 1]], "pair": (0,)}, merged_space)
    assert merged_space.contains(padded)
    assert padded["grid"].tolist() == [[0.5, 1], [0, 0]]
    assert is_paddable(build_space(1), merged_space)
    assert not is_paddable(merged_space, build_space(2))
    with pytest.raises(InputError, match="same structure"):
        merge_spaces([build_space(1), spaces.Discrete(2)])
