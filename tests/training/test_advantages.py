import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from traffic_rl.training.advantages import compute_gae, compute_td_errors


def compute_advantages(rewards, values, discount, gae_lambda):
    return compute_gae(compute_td_errors(rewards, values, discount), discount * gae_lambda)


def test_gae_matches_known_answer():
    # The TD errors are 1 + 10 - 10 and 2 + 20 - 20. The first advantage includes a quarter of the second TD error.
    assert compute_advantages(np.array([1.0, 2]), np.array([10.0, 20, 40]), 0.5, 0.5).tolist() == [1.5, 2]


def test_lambda_one_ignores_intermediate_values():
    assert compute_advantages(np.array([1.0, 2, 4]), np.array([3.0, 99, 99, 16]), 0.5, 1)[0] == 1 + 1 + 1 + 2 - 3


def test_truncated_rollout_is_bootstrapped():
    """With a constant reward and its true value, every advantage is 0, even at the end of the rollout."""
    advantages = compute_advantages(np.full((50, 2), -1.0), np.full((51, 2), -10.0), 0.9, 0.95)
    assert advantages == pytest.approx(0, abs=1e-9)


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_gae_equals_backward_recursion_with_per_lane_factors(seed, step_count):
    rng = np.random.default_rng(seed)
    rewards = rng.normal(size=(step_count, 3))
    values = rng.normal(size=(step_count + 1, 3))
    discount, gae_lambda = rng.random((2, 3))
    advantages = compute_advantages(rewards, values, discount, gae_lambda)
    expected = 0.0
    for step in reversed(range(step_count)):
        expected = rewards[step] + discount * values[step + 1] - values[step] + discount * gae_lambda * expected
        assert advantages[step] == pytest.approx(expected, abs=1e-8)
