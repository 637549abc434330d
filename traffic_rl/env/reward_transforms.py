"""Transformations of `TimeLossReward` for learning.

RLlib's multi-agent algorithms learn from `compute_root_loss_rewards`. The array PPO learns from `compute_lane_rewards`,
and applies the reward's credit matrices to the lanes' advantages instead of to their losses.
"""

import numpy as np

from traffic_rl.arrays import FloatArray


def compute_root_loss(loss_s: FloatArray, elapsed_s: float) -> FloatArray:
    """Return ``sqrt(1 + loss_s / elapsed_s)``, which is 1 without any loss.

    Args:
        loss_s: Shape (signals,). The negative of the reward, summed over `elapsed_s`.
        elapsed_s: The simulated time that `loss_s` covers.
    """
    root_loss: FloatArray = np.sqrt(1 + loss_s / elapsed_s)
    return root_loss


def compute_root_loss_rewards(previous_root_loss: FloatArray, root_loss: FloatArray) -> FloatArray:
    """Return the decrease of `compute_root_loss` between two consecutive steps.

    A signal's loss rate ranges from zero to hundreds of vehicles, whereas this reward stays of order 1 in congestion.
    With any discount, its return is proportional to that of the negative root loss, plus a term that no action changes.
    """
    return previous_root_loss - root_loss


def compute_mean_loss_rates(
    loss_rates: FloatArray, loss_s: FloatArray, durations_s: FloatArray, step_s: float
) -> FloatArray:
    """Return each decision interval's mean loss rate, shape (steps, zones), by the trapezoidal rule.

    Args:
        loss_rates: Shape (steps + 1, 2, zones). The rates at the decisions.
        loss_s: Shape (steps, zones). The loss summed over each interval's simulation steps.
        durations_s: Shape (steps,). The last interval of an episode may be shorter than the others.
        step_s: The duration of a simulation step.
    """
    endpoint_correction_s: FloatArray = np.diff(loss_rates.sum(axis=1), axis=0) * step_s / 2
    return (loss_s - endpoint_correction_s) / durations_s[:, None]


def compute_lane_rewards(
    mean_loss_rates: FloatArray, discharge_counts: FloatArray, discounts: FloatArray
) -> FloatArray:
    """Return each lane's loss reward and discharge reward, shape (steps, zones, 2), in the order of the critic's heads.

    The loss reward is scaled by ``1 - discount``, so its return is the negative of the mean number of delayed vehicles
    over the discount's horizon. The discharge reward is centred on the lane's mean, so its return is the number of
    extra vehicles served.

    Args:
        mean_loss_rates: Shape (steps, zones), from `compute_mean_loss_rates`.
        discharge_counts: Shape (steps, zones). The vehicles that left each zone.
        discounts: Shape (zones,). The discount per step.
    """
    loss_rewards = -(1 - discounts) * mean_loss_rates
    discharge_rewards = discharge_counts - discharge_counts.mean(axis=0)
    return np.stack([loss_rewards, discharge_rewards], axis=2)
