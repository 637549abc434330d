"""The samples that `RolloutSampler` gives the learner."""

from contextlib import closing

import numpy as np
import pytest
import torch
from ray.rllib.core.columns import Columns
from scenario_helpers import format_program, write_crossroads

from traffic_rl.control.episode_runner import run_episode
from traffic_rl.control.learned import load_named_policy
from traffic_rl.control.protocol import ControllerSpec
from traffic_rl.env.episode import Episode
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.env.reward import TimeLossReward
from traffic_rl.policy.network import initialize_weights
from traffic_rl.simulation.config import SimulationConfig
from traffic_rl.training.credit_assignment import estimate_advantages
from traffic_rl.training.ppo.batch import concatenate_fragments
from traffic_rl.training.ppo.rollouts import RolloutSampler
from traffic_rl.training.rl_module import LANE_VALUES, StageScorer
from traffic_rl.training.scenario_sampler import ListScenarioSampler, RandomScenarioSampler
from traffic_rl.training.settings import Settings


def sample_batch(scenario_sampler, decision_count, seed=0):
    rng = np.random.default_rng(seed)
    with closing(RolloutSampler(scenario_sampler, Settings(), rng)) as sampler:
        return concatenate_fragments(sampler.sample(initialize_weights(0), decision_count), rng)


def test_learner_reproduces_logits_and_values_of_sampler(monkeypatch):
    """Junctions of several shapes are padded into one batch."""

    def replace_targets_with_values(layout, credit, measurements, critic, settings):
        estimates = estimate_advantages(layout, credit, measurements, critic, settings)
        return estimates._replace(value_targets=critic(estimates.privileged_features))

    monkeypatch.setattr("traffic_rl.training.ppo.rollouts.estimate_advantages", replace_targets_with_values)
    layouts = [load_layout(write_crossroads("crossroads")), load_layout("cologne3", LayoutOptions(end=25500))]
    batch = sample_batch(ListScenarioSampler(layouts), 900)
    lane_counts = batch.service.any(axis=(1, 3)).sum(axis=1)
    assert len(set(lane_counts)) > 2
    assert batch.mask[np.arange(batch.sample_count), batch.actions].all()
    observations = {name: torch.tensor(array) for name, array in batch.observations.items()}
    with torch.no_grad():
        outputs = StageScorer(model_config={}).forward_train({Columns.OBS: observations})
    log_probabilities = outputs[Columns.ACTION_DIST_INPUTS].log_softmax(dim=1).numpy()
    assert log_probabilities[batch.mask] == pytest.approx(batch.log_probabilities[batch.mask], abs=1e-5)
    assert outputs[LANE_VALUES].numpy() == pytest.approx(batch.value_targets, abs=1e-4)


def test_sample_weights_compensate_for_subsampling():
    rng = np.random.default_rng(0)
    layout = load_layout("arterial", LayoutOptions(end=900))
    with closing(RolloutSampler(ListScenarioSampler([layout]), Settings(), rng)) as sampler:
        fragments = sampler.sample(load_named_policy("pretrained").weights, 6000)
    batch = concatenate_fragments(fragments, rng)
    signal_step_count = len(layout.ids) * sum(fragment.step_count for fragment in fragments)
    assert batch.sample_count < signal_step_count / 2
    assert batch.sample_weights.sum() == pytest.approx(signal_step_count, rel=0.05)


def test_samples_from_generated_networks_depend_only_on_seed():
    first, repeated, other = (sample_batch(RandomScenarioSampler(3), 300, seed).advantages for seed in (1, 1, 2))
    assert np.array_equal(first, repeated)
    assert not np.array_equal(first, other)


def test_rewards_sum_to_delay_that_sumo_reports(tmp_path):
    """The queue is longer than its road, so much of the delay is that of vehicles waiting to enter."""
    demand = '<vType id="car" sigma="0" speedDev="0"/><flow id="f" type="car" end="60" number="30" from="WC" to="CE"/>'
    program = format_program((30, "Gr"), (3, "yr"), (30, "rG"), (3, "ry"))
    layout = load_layout(write_crossroads("crossroads", demand, 80, one_way=True, additional=program))
    rewards = []
    with closing(Episode(layout, SimulationConfig(1, record_directory=tmp_path))) as episode:
        reward = TimeLossReward(episode)

        class LateSwitchController:
            def select_stages(self, observation):
                rewards.append(reward.reward()[0])
                return np.array([int(observation.step > 80)])

        trips = run_episode(episode, ControllerSpec("late", lambda *_: LateSwitchController()), tmp_path)
    assert trips.delay_s.mean() > 60
    assert -sum(rewards) == pytest.approx(trips.delay_s.sum(), rel=0.03)
