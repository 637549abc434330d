"""The RLlib adapter. None of these tests starts Ray."""

from contextlib import closing

import numpy as np
import pytest
import ray
import torch
from ray.rllib.env.env_context import EnvContext
from ray.rllib.utils.pre_checks.env import check_multiagent_environments
from ray.tune.registry import ENV_CREATOR, _global_registry

import traffic_rl
from traffic_rl.env.flat import compute_flat_size, unflatten
from traffic_rl.env.options import LayoutOptions, load_layout
from traffic_rl.errors import InputError
from traffic_rl.seeds import TRAINING_SEEDS
from traffic_rl.training.multi_agent import SignalMultiAgentEnv, register


def reset_and_get_seed(env, seed=None):
    _, infos = env.reset(seed=seed)
    return infos[env.agents[0]]["seed"]


def collect_runner_seeds(seed, **context):
    """Return SUMO's seeds under an env runner's calls: RLlib's check, a seeded reset, and unseeded resets."""
    with closing(SignalMultiAgentEnv(EnvContext({"scenario": "junction"}, **context))) as env:
        check_multiagent_environments(env)
        return [reset_and_get_seed(env, seed=seed), reset_and_get_seed(env), reset_and_get_seed(env)]


@pytest.mark.filterwarnings("error")
def test_rllib_check_passes_and_agent_order_is_stable():
    with closing(traffic_rl.rllib_env("arterial", end=3)) as env:
        check_multiagent_environments(env)
        assert reset_and_get_seed(env, seed=7) == 7
        results = [env.step({}) for _ in range(3)]
    assert all(list(observations) == env.layout.ids == env.agents for observations, *_ in results)
    assert [terminations["__all__"] for _, _, terminations, _, _ in results] == [False, False, False]
    assert [truncations["__all__"] for _, _, _, truncations, _ in results] == [False, False, True]


def test_runners_and_restarts_use_distinct_training_seeds():
    first_seeds = collect_runner_seeds(1, worker_index=1)
    assert collect_runner_seeds(1, worker_index=1) == first_seeds
    other_seeds = [collect_runner_seeds(1, worker_index=2)]
    other_seeds += [collect_runner_seeds(1, worker_index=1, recreated_worker=True) for _ in range(2)]
    other_seeds += [collect_runner_seeds(None, worker_index=1) for _ in range(2)]
    seeds = [seed for runner in (first_seeds, *other_seeds) for seed in runner]
    assert len(set(seeds)) == len(seeds)
    assert all(seed in TRAINING_SEEDS for seed in seeds)


def test_env_is_built_from_layout_or_registered_id():
    register()
    layout = load_layout("junction", LayoutOptions(decision_interval=5))
    create_env = _global_registry.get(ENV_CREATOR, "traffic-rl")
    assert create_env({"scenario": "junction", "decision_interval": 5}).layout.interval_s == 5
    assert SignalMultiAgentEnv(layout).layout is create_env({"scenario": layout}).layout is layout
    assert not ray.is_initialized()
    with pytest.raises(InputError, match="names no scenario"):
        create_env({})
    with pytest.raises(InputError, match="takes no yellow"):
        create_env({"scenario": layout, "yellow": 3})


@pytest.mark.parametrize("batch_shape", [(), (5,), (2, 3)])
def test_unflatten_accepts_arrays_and_tensors(batch_shape):
    flat = np.random.default_rng(0).random((*batch_shape, compute_flat_size(4, 3)))
    groups = unflatten(flat, 4, 3)
    assert groups[1].shape == (*batch_shape, 3, 4, 2)
    assert np.array_equal(np.concatenate([group.reshape(*batch_shape, -1) for group in groups], -1), flat)
    for group, tensor in zip(groups, unflatten(torch.from_numpy(flat), 4, 3), strict=True):
        assert torch.equal(tensor, torch.from_numpy(group))
    with pytest.raises(ValueError, match="3 lanes and 4 stages"):
        unflatten(flat, 3, 4)
