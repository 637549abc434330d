import numpy as np
import pytest

from traffic_rl.env.reward_transforms import (
    compute_lane_rewards,
    compute_mean_loss_rates,
    compute_root_loss,
    compute_root_loss_rewards,
)


def test_root_loss_reward_is_decrease_of_square_root():
    previous_root_loss = compute_root_loss(np.array([0.0, 40]), elapsed_s=5)
    root_loss = compute_root_loss(np.array([15.0, 0]), elapsed_s=5)
    assert previous_root_loss.tolist() == [1, 3]
    assert compute_root_loss_rewards(previous_root_loss, root_loss).tolist() == [-1, 2]


def test_mean_loss_rate_of_linear_ramp_is_its_midpoint():
    # The rate is 0, 1, 2, 3, 4 at steps of 0.5 s, and the loss sums the last four.
    loss_rates = np.array([[[0.0], [0]], [[3], [1]]])
    mean_rates = compute_mean_loss_rates(loss_rates, loss_s=np.array([[5.0]]), durations_s=np.array([2.0]), step_s=0.5)
    assert mean_rates.tolist() == [[2]]


def test_lane_rewards_scale_loss_and_centre_discharge():
    rewards = compute_lane_rewards(np.array([[10.0], [20]]), np.array([[3.0], [1]]), discounts=np.array([0.9]))
    assert rewards[:, 0] == pytest.approx(np.array([[-1, 1], [-2, -1]]))
