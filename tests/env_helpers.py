"""Helpers that run environments through their public API."""

import numpy as np


def iter_steps(env, seed=None, action_seed=0):
    """Yield the result of the reset and of each step, under seeded random actions that ignore the action mask."""
    rng = np.random.default_rng(action_seed)
    yield env.reset(seed=seed)
    while env.agents:
        yield env.step({agent: rng.integers(env.action_space(agent).n) for agent in env.agents})


def run_episode(env, seed=None):
    """Return all results of `iter_steps`."""
    return list(iter_steps(env, seed))


def get_rewards(results):
    """Return each step's rewards from the results of `run_episode`."""
    return [rewards for _, rewards, *_ in results[1:]]
