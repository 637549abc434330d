"""Every algorithm behind the `Trainer` protocol, also with workers that are slow, are killed or raise."""

import os
import runpy
import signal
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import ray
import torch
from click.testing import CliRunner
from cluster_helpers import wait_until
from ray.rllib.algorithms.algorithm_config import AlgorithmConfig
from scenario_helpers import write_crossroads

from traffic_rl.cli import main
from traffic_rl.control.episode_runner import evaluate_mean_delay
from traffic_rl.control.learned import load_named_policy, load_policy_spec
from traffic_rl.env.episode import Episode
from traffic_rl.env.feature_builder import FeatureBuilder
from traffic_rl.env.flat import FlatObservation
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.policy.numpy_policy import NumpyPolicy
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.training.algorithm_spec import build_algorithm_spec
from traffic_rl.training.env_runner_common import SamplingConfig
from traffic_rl.training.factory import create_trainer
from traffic_rl.training.flat_modules import QScorer
from traffic_rl.training.ray_internals import get_local_learner
from traffic_rl.training.sampled_scenario_env import SampledScenarioEnv
from traffic_rl.training.scenario_bundle import ScenarioBundle
from traffic_rl.training.scenario_sampler import ListScenarioSampler
from traffic_rl.training.settings import Settings
from traffic_rl.training.trainer import ValidationEpisode

pytestmark = pytest.mark.usefixtures("running_ray")
VALIDATION_EPISODE = ValidationEpisode(scenario_index=0, seed=1)


def open_trainer(algo, layouts, per_signal=False, initial_policy=None, worker_count=0, sampler=None, **overrides):
    algorithm = build_algorithm_spec(algo, per_signal, initial_policy, layouts)
    settings = replace(algorithm.get_default_settings(), **overrides)
    trainer = create_trainer(algorithm, sampler or ListScenarioSampler(layouts), settings, worker_count, [0, 0])
    if initial_policy:
        trainer.set_state(algorithm.initial_policy.weights)
    return closing(trainer)


def validate_current_policy(trainer):
    (delay_s,) = trainer.validate_policy(trainer.get_policy(), [VALIDATION_EPISODE])
    return delay_s


@pytest.fixture(autouse=True)
def short_iterations(monkeypatch):
    """Make each iteration one of RLlib's, so that no result depends on wall time."""
    monkeypatch.setattr("traffic_rl.training.multi_agent_trainer._MIN_ITERATION_DURATION_S", 0)


@pytest.mark.parametrize(("algo", "per_signal"), [("ppo", True), ("appo", False), ("dqn", False)])
def test_algorithm_learns_to_serve_only_road_with_traffic(algo, per_signal, tmp_path):
    demand = '<flow id="we" from="WC" to="CE" end="200" period="4"/>'
    config = write_crossroads(tmp_path, demand, length=80, one_way=True)
    layout = load_layout(config, LayoutOptions(end=200, decision_interval=5))
    with open_trainer(algo, [layout], per_signal, fault_rate=0, batch_size=64, epochs=4, learning_rate=2e-3) as trainer:
        untrained_delay_s = validate_current_policy(trainer)
        for _ in range(12):
            for _ in range(8):
                trainer.train_iteration(1.5e-3, pause_sampling=False)
            delay_s = validate_current_policy(trainer)
            if delay_s < 5:
                break
    assert delay_s < 5 < untrained_delay_s / 2  # A permanent green gives 2 s.


@pytest.mark.parametrize(
    ("algo", "per_signal"),
    [("ppo", False), pytest.param("ppo", True, marks=pytest.mark.slow), ("appo", True), ("dqn", False)],
)
def test_state_round_trips_and_saved_policy_matches_validation(algo, per_signal, tmp_path):
    names = ["arterial"] if per_signal else ["arterial", "junction"]
    layouts = [load_layout(name, LayoutOptions(end=40)) for name in names]
    initial_policy = load_named_policy("pretrained")
    with open_trainer(algo, layouts, per_signal, initial_policy, batch_size=64, minibatch_size=16) as trainer:
        initial_weights = trainer.get_state()["score_weight"].reshape(-1)
        assert np.array_equal(initial_weights[:4], initial_policy.weights["score_weight"][:4, 0])
        for _ in range(3):
            assert trainer.train_iteration(1e-3, pause_sampling=False).simulated_s > 0
        state = trainer.get_state()
        policy = trainer.get_policy()
        delay_s = validate_current_policy(trainer)
    assert state["score_weight/exp_avg_sq"].any()
    assert policy.signal_ids == (tuple(layouts[0].ids) if per_signal else ())
    assert len(np.unique(policy.weights["score_weight"][..., 0, 0])) == max(len(policy.signal_ids), 1)
    policy.save(tmp_path / "policy.safetensors")
    assert evaluate_mean_delay(layouts[0], (load_policy_spec(tmp_path, layouts[0]), VALIDATION_EPISODE.seed)) == delay_s
    with open_trainer(algo, layouts, per_signal, batch_size=64, minibatch_size=16) as restored_trainer:
        restored_trainer.set_state(state)
        np.testing.assert_equal(restored_trainer.get_state(), state)
        for _ in range(3):
            restored_trainer.train_iteration(1e-3, pause_sampling=False)
        assert np.all(restored_trainer.get_state()["score_weight/step"] > state["score_weight/step"])


@pytest.mark.parametrize(
    ("per_signal", "steps_per_round", "update_counts"),
    [(False, None, [3, 6]), (False, 24, [3, 9]), (False, 1, [3, 6]), (True, None, [3])],
)
def test_dqn_makes_epochs_updates_per_batch(per_signal, steps_per_round, update_counts):
    """The scenario has four signals. A round of 24 steps holds one and a half batches, as with many workers."""
    layout = load_layout("arterial", LayoutOptions(end=60))
    with open_trainer("dqn", [layout], per_signal, batch_size=64, minibatch_size=16, epochs=3) as trainer:
        if steps_per_round:
            trainer.algorithm.env_runner.config.get_rollout_fragment_length = lambda _: steps_per_round
        decision_count = 0
        for expected_count in update_counts:
            decision_count += trainer.train_iteration(1e-3, pause_sampling=False).decision_count
            assert np.all(trainer.get_state()["score_weight/step"] == expected_count)
    assert decision_count == update_counts[-1] // 3 * 64 * (4 if per_signal else 1)


def test_closing_trainer_restores_denormal_arithmetic():
    with open_trainer("ppo", [load_layout("junction", LayoutOptions(end=40))]):
        pass
    assert sys.float_info.min / 2 > 0


def test_train_reports_when_no_update_was_made(monkeypatch):
    # A remote worker takes seconds to start.
    monkeypatch.setattr("traffic_rl.api.train.resolve_cluster_worker_count", lambda _: 0)
    scenario = write_crossroads("roads", config='<end value="20"/>')
    result = CliRunner().invoke(main, ["train", str(scenario), "--minutes=0.0001", "--workers=1", "--out=out"])
    assert result.exit_code == 0, result.output
    assert "Nothing was learned" in result.output
    assert "best policy" not in result.output
    np.testing.assert_equal(load_named_policy("out").weights, load_named_policy("pretrained").weights)


def test_q_values_match_policy_logits_and_exploration_is_legal():
    layout = load_layout("arterial", LayoutOptions(end=60))
    weights = load_named_policy("pretrained").weights
    module = QScorer(model_config={})
    module.set_state(weights)
    policy = NumpyPolicy(layout, weights)
    feature_builder = FeatureBuilder(layout)
    with closing(Episode(layout, SimulationConfig(1))) as episode:
        flat_observation = FlatObservation(episode)
        while not episode.finished:
            observation = episode.observe()
            features = feature_builder.build_features(observation)
            logits = np.where(features.mask, policy.compute_logits(features, observation.stage), -np.inf)
            samples = flat_observation.observe()
            batch = {"obs": {key: torch.tensor(np.stack([sample[key] for sample in samples])) for key in samples[0]}}
            q_values = module.compute_q_values(batch)["qf_preds"].detach().numpy()
            np.testing.assert_allclose(q_values - q_values.max(1)[:, None], logits - logits.max(1)[:, None], atol=1e-3)
            actions = module.forward_exploration(batch)["actions"].numpy()
            assert features.mask[np.arange(len(actions)), actions].all()
            episode.step(actions)


def test_padding_does_not_change_q_values(tmp_path):
    small_layout = load_layout(write_crossroads(tmp_path, one_way=True))
    module = QScorer(model_config={})

    def compute_q_values(layouts):
        config = SamplingConfig.create(ListScenarioSampler(layouts), Settings(fault_rate=0), [0])
        with closing(SampledScenarioEnv(config.to_env_config())) as env:
            object.__setattr__(env.scenario_sampler, "sample_scenario", lambda _: small_layout)
            env.reset()
            env._env.reset(seed=1)
            for _ in range(6):
                observation = env.step({"signal0": 0})[0]["signal0"]
            assert env.observation_spaces["signal0"].contains(observation)
        batch = {"obs": {key: torch.tensor(array[None]) for key, array in observation.items()}}
        return module.compute_q_values(batch)["qf_preds"][0].detach().numpy()

    unpadded = compute_q_values([small_layout])
    padded = compute_q_values([small_layout, load_layout("arterial")])
    assert len(padded) > 2
    np.testing.assert_allclose(padded, [*unpadded, *[-np.inf] * (len(padded) - 2)], atol=1e-5)


def create_faulty_sampler(layouts, trigger_directory):
    """Return a sampler that injects the fault that a file in `trigger_directory` names, and deletes that file."""

    def inject_fault():
        for trigger_path in trigger_directory.iterdir():
            trigger_path.unlink()
            if trigger_path.name == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if trigger_path.name == "exception":
                raise KeyError("injected exception")
            time.sleep(2)

    class FaultySampler(ListScenarioSampler):  # A local class is pickled by value, so workers need not import it.
        def sample_scenario(self, rng):
            inject_fault()
            return self.layouts[0]

        def get_validation_layout(self, index):
            inject_fault()
            return self.layouts[index]

    return FaultySampler(layouts)


@pytest.mark.parametrize(
    ("algo", "faults"), [("ppo", ["delay", "kill"]), ("dqn", ["delay", "kill"]), ("appo", ["kill"])]
)
@pytest.mark.slow
def test_worker_failure_is_tolerated_and_worker_exception_is_raised(algo, faults, tmp_path, monkeypatch):
    original_init = AlgorithmConfig.__init__

    def init_with_short_timeout(self, *args, **kwargs):
        """Simulate episodes that take minutes: RLlib drops the samples that arrive after this timeout."""
        original_init(self, *args, **kwargs)
        self.sample_timeout_s = 1

    monkeypatch.setattr(AlgorithmConfig, "__init__", init_with_short_timeout)
    trigger_directory = tmp_path / "triggers"
    trigger_directory.mkdir()
    layouts = [load_layout(write_crossroads(tmp_path / "crossroads"), LayoutOptions(end=40))]
    sampler = create_faulty_sampler(layouts, trigger_directory)
    with open_trainer(algo, layouts, worker_count=1, sampler=sampler, batch_size=64) as trainer:

        def train_iteration():
            return trainer.train_iteration(1e-3, pause_sampling=True)

        for fault in faults:
            (trigger_directory / fault).touch()
            wait_until(lambda: train_iteration().decision_count > 0 and not list(trigger_directory.iterdir()))
        assert train_iteration().decision_count > 0
        episodes = [ValidationEpisode(0, seed) for seed in (1, 2)]
        delays_s = trainer.validate_policy(trainer.get_policy(), episodes)
        assert len(delays_s) == 2
        if algo == "ppo":  # The episode of a worker that is killed during validation is submitted again.
            (trigger_directory / "kill").touch()
            assert trainer.validate_policy(trainer.get_policy(), episodes) == delays_s
            assert not list(trigger_directory.iterdir())
        (trigger_directory / "exception").touch()
        with pytest.raises(RuntimeError, match="injected exception"):
            for _ in range(5):  # APPO's workers sample ahead of the learner.
                train_iteration()


def test_bundle_is_serialized_without_its_unpacked_layout():
    bundle = ScenarioBundle(load_layout("junction"))
    assert bundle.layout.scenario.files[0].is_file()
    assert "layout" in vars(bundle)
    assert "layout" not in vars(ray.get(ray.put(bundle)))


def test_exception_in_appo_learner_thread_is_raised():
    with open_trainer("appo", [load_layout("junction", LayoutOptions(end=40))], batch_size=64) as trainer:
        get_local_learner(trainer.algorithm).compute_losses = lambda **_: 1 / 0
        with pytest.raises(ZeroDivisionError):
            for _ in range(5):
                trainer.train_iteration(1e-3, pause_sampling=False)


def test_example_trains_from_plain_rllib_config(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("ray.tune.trainable.trainable.DEFAULT_STORAGE_PATH", str(tmp_path))
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "own_rllib_config.py"))
    assert "Iteration 2: mean return -" in capsys.readouterr().out
